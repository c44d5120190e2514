//! Three-card poker: the best three of three to seven cards, and whether to play three.

use super::game::{Game, Info};
use crate::cards::advice::{Advice, Chart, Choice, Detail};
use crate::cards::odds::{Odds, Unfinished};
use crate::cards::ranks::{self, RankCounts, best_three, highest, name, plural, top_of};
use crate::cards::{Card, CardSet, Hand, Score};
use crate::error::Result;
use crate::io::ratio::Mean;
use crate::progress::Progress;

pub(super) struct ThreeCard;

const RESULTS: [&str; 6] =
    ["high card", "pair", "flush", "straight", "three of a kind", "straight flush"];

/// The bonus that each result earns on the ante.
const BONUSES: [i64; 6] = [0, 0, 0, 1, 4, 5];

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
    fn info(&self) -> &Info {
        &Info {
            name: "three-card",
            title: "Three-card poker",
            about: "Three-card poker: your best three, or play or fold",
            results: &RESULTS,
            sizes: 3..=7,
            subset_size: Some(3),
            counts_by_ranks: true,
            ..Info::PLAIN
        }
    }

    fn phrases(&self, score: Score) -> Vec<String> {
        let (kind, tie) = (RESULTS[score.result()], score.tie_break());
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

    fn score(&self, cards: CardSet, _: CardSet) -> Score {
        let flushes = cards.suits().into_iter().filter(|&suit| ranks::size(suit) >= 3);
        flushes.map(suited).fold(unsuited(RankCounts::of(cards)), Score::max)
    }

    fn count(&self, hand: Unfinished, _: &Progress) -> Result<Odds> {
        Ok(hand.by_ranks(self.results(), 3, unsuited, suited))
    }

    fn advice(&self) -> Option<Advice> {
        let meaning = "expected profit in antes; the dealer needs queen high, and the ante bonus is 5, 4 and 1";
        Some(Advice { hand_size: 3, question: "play or fold", meaning: meaning.into() })
    }

    fn choices(&self, hand: &Hand) -> Vec<Choice> {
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
        let (bonus, outcomes) = (BONUSES[ours.result()], counts.iter().sum());
        let total =
            ends.iter().zip(counts).map(|(end, count)| (end.1 + bonus) * count as i64).sum();
        let names = ends.iter().map(|end| end.0.into()).collect();
        let chart = Chart { names, counts: counts.into(), marked: None };
        let choice = |word, kept: &[Card], worth, outlook| Choice {
            worth,
            kept: kept.to_vec(),
            details: vec![("keep", Detail::Word(word)), ("expected", Detail::Mean(worth, 6))],
            outlook,
        };
        let (playing, folding) = (Mean { total, outcomes }, Mean { total: -1, outcomes: 1 });
        vec![
            choice("play", hand, playing, ("How playing can end".into(), Some(chart))),
            choice("fold", &[], folding, ("Folding loses the ante".into(), None)),
        ]
    }
}
