//! Three-card poker: the best three of three to seven cards, and whether to play three.

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::game::{Game, GameRef};
use crate::cards::advice::{Advice, Course, Detail, Spread};
use crate::cards::odds::{Odds, Unfinished};
use crate::cards::ranks::{self, RankCounts, best_three, highest, name, plural, top_of};
use crate::cards::{Card, CardSet, Hand, Score};
use crate::error::Result;
use crate::io::ratio::Mean;
use crate::progress::Progress;

pub(super) fn game() -> GameRef {
    Arc::new(ThreeCard)
}

struct ThreeCard;

/// Each result, and the bonus that it earns on the ante.
const RESULTS: [(&str, i64); 6] = [
    ("high card", 0),
    ("pair", 0),
    ("flush", 0),
    ("straight", 1),
    ("three of a kind", 4),
    ("straight flush", 5),
];

#[inline(always)]
fn straights(set: usize) -> usize {
    ranks::runs(ranks::with_low_ace(set), 3)
}

/// The best three of three or more ranks in one suit.
fn suited(set: usize) -> Score {
    match straights(set) {
        0 => Score::new(2, best_three(set)),
        starts => Score::new(5, highest(starts)),
    }
}

#[inline(always)]
fn unsuited(counts: RankCounts) -> Score {
    let [any, twice, thrice, _] = counts.repeats();
    if thrice != 0 {
        Score::new(4, highest(thrice))
    } else if straights(any) != 0 {
        Score::new(3, highest(straights(any)))
    } else if twice != 0 {
        Score::new(1, highest(twice) * 13 + highest(any ^ (1 << highest(twice))))
    } else {
        Score::new(0, best_three(any))
    }
}

impl Game for ThreeCard {
    fn name(&self) -> &'static str {
        "three-card"
    }

    fn title(&self) -> Cow<'_, str> {
        "Three-card poker".into()
    }

    fn about(&self) -> &'static str {
        "Three-card poker: your best three, or play or fold"
    }

    fn results(&self) -> usize {
        RESULTS.len()
    }

    fn result_name(&self, result: usize) -> Cow<'static, str> {
        RESULTS[result].0.into()
    }

    fn phrases(&self, score: Score) -> Vec<String> {
        let (kind, tie) = (RESULTS[score.result()].0, score.tie_break());
        let detail = match score.result() {
            0 => name(top_of(tie, 3)).to_owned(),
            1 => plural(tie / 13),
            2 => format!("{} high", name(top_of(tie, 3))),
            4 => plural(tie),
            _ => format!("{} high", name(tie + 1)),
        };
        let brief = kind.replace("straight f", "str. f").replace("three of a kind", "trips");
        vec![format!("{kind}, {detail}"), kind.into(), brief]
    }

    fn sizes(&self) -> RangeInclusive<usize> {
        3..=7
    }

    fn score(&self, cards: CardSet, _: CardSet) -> Score {
        let flushes = cards.suits().into_iter().filter(|&suit| ranks::size(suit) >= 3);
        flushes.map(suited).fold(unsuited(RankCounts::of(cards)), Score::max)
    }

    fn counts_by_ranks(&self) -> bool {
        true
    }

    fn count(&self, hand: Unfinished, _: &Progress) -> Result<Odds> {
        Ok(hand.by_ranks(self.results(), 3, unsuited, suited))
    }

    fn advice(&self) -> Option<Advice> {
        let meaning = "expected profit in antes; the dealer needs queen high, and the ante bonus is 5, 4 and 1";
        Some(Advice { hand_size: 3, question: "play or fold", meaning: meaning.into() })
    }

    fn choices(&self, hand: &Hand) -> Vec<Course> {
        let (held, mut counts) = (hand.set(), [0; 4]);
        let ours = self.score(held, CardSet::NONE);
        let queen_high = Score::new(0, ranks::ways(Card::QUEEN, 3));
        CardSet::NONE.each_draw(&held.others(), 3, &mut |dealer| {
            let theirs = self.score(dealer, CardSet::NONE);
            counts[match theirs {
                _ if theirs < queen_high => 1,
                _ if theirs < ours => 0,
                _ if theirs == ours => 2,
                _ => 3,
            }] += 1;
        });
        // Playing doubles the stake, but against a dealer who is too low only the ante is paid.
        let ends = [("you win", 2), ("dealer too low", 1), ("a tie", 0), ("you lose", -2)];
        let (bonus, outcomes) = (RESULTS[ours.result()].1, counts.iter().sum());
        let total =
            ends.iter().zip(counts).map(|(end, count)| (end.1 + bonus) * count as i64).sum();
        let spread = Spread::Named(ends.iter().map(|end| end.0.into()).zip(counts).collect());
        let choice = |word, kept: &[Card], worth, outlook| Course {
            worth,
            kept: kept.to_vec(),
            details: vec![("keep", Detail::Word(word)), ("expected", Detail::Mean(worth, 6))],
            outlook,
        };
        let (playing, folding) = (Mean { total, outcomes }, Mean { total: -1, outcomes: 1 });
        vec![
            choice("play", hand, playing, ("How playing can end".into(), Some(spread))),
            choice("fold", &[], folding, ("Folding loses the ante".into(), None)),
        ]
    }
}
