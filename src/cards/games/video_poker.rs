//! Video poker: 9/6 Jacks or Better.

use itertools::Itertools;

use super::{Advice, Game, Keep, Score, poker};
use crate::cards::odds::{each_draw, stock_without};
use crate::cards::{Card, CardSet, Hand};

pub(super) struct VideoPoker;

/// Coins for each one bet, in the order of the results.
const PAYS: [u64; 10] = [0, 1, 2, 3, 4, 6, 9, 25, 50, 800];

impl Game for VideoPoker {
    fn name(&self) -> &'static str {
        "video-poker"
    }

    fn title(&self) -> &'static str {
        "9/6 Jacks or Better"
    }

    fn about(&self) -> &'static str {
        "9/6 Jacks or Better, and what to hold"
    }

    fn results(&self) -> &'static [&'static str] {
        &[
            "nothing",
            "jacks or better",
            "two pair",
            "three of a kind",
            "straight",
            "flush",
            "full house",
            "four of a kind",
            "straight flush",
            "royal flush",
        ]
    }

    #[inline]
    fn score(&self, cards: CardSet, _: Option<Card>) -> Score {
        let score = poker::evaluate(cards);
        if (poker::pair_of(0)..poker::pair_of(Card::JACK)).contains(&score) {
            // A low pair pays nothing, but still ranks above the 1,287 sets of high cards.
            Score::new(0, 1287 + score.index() - poker::pair_of(0).index())
        } else {
            score
        }
    }

    fn advice(&self) -> Option<Advice> {
        let meaning = "expected return for each coin bet, over every draw";
        Some(Advice { hand_size: 5, meaning, choices: holds })
    }
}

fn holds(hand: &Hand) -> Vec<Keep> {
    let stock = stock_without(hand.set());
    let hold = |places: Vec<usize>| {
        let (mut total, mut outcomes) = (0, 0);
        each_draw(hand.pick(&places).iter().collect(), &stock, 5 - places.len(), &mut |cards| {
            total += PAYS[VideoPoker.score(cards, None).result()];
            outcomes += 1;
        });
        Keep { places, total, outcomes }
    };
    (0..=5).rev().flat_map(|size| (0..5).combinations(size)).map(hold).collect()
}
