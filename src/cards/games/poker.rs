//! Poker: the best five of five to seven cards.

use std::ops::RangeInclusive;

use super::{Game, Score};
use crate::cards::ranks::{self, best_five, best_three, best_two, highest};
use crate::cards::{Card, CardSet};

pub(super) struct Poker;

const RESULTS: [&str; 10] = [
    "high card",
    "pair",
    "two pair",
    "three of a kind",
    "straight",
    "flush",
    "full house",
    "four of a kind",
    "straight flush",
    "royal flush",
];

/// In the order of [`RESULTS`].
#[derive(Clone, Copy)]
enum Kind {
    HighCard,
    Pair,
    TwoPair,
    Trips,
    Straight,
    Flush,
    FullHouse,
    Quads,
    StraightFlush,
    RoyalFlush,
}

impl Kind {
    #[inline]
    const fn with(self, tie_break: usize) -> Score {
        Score::new(self as usize, tie_break)
    }
}

/// The worst pair of this rank.
pub(super) const fn pair_of(rank: usize) -> Score {
    Kind::Pair.with(rank * 286)
}

#[inline(always)]
pub(super) fn evaluate(cards: CardSet) -> Score {
    let straights = |set| ranks::runs(ranks::with_low_ace(set), 5);
    // Seven cards that hold a flush have too few left for a full house or four of a kind.
    if let Some(suit) = cards.suits().into_iter().find(|&suit| ranks::size(suit) >= 5) {
        return match straights(suit) {
            0 => Kind::Flush.with(best_five(suit)),
            starts if highest(starts) == 9 => Kind::RoyalFlush.with(0),
            starts => Kind::StraightFlush.with(highest(starts)),
        };
    }
    let [any, twice, thrice, all] = ranks::repeats(cards);
    if thrice != 0 {
        let top = highest(if all != 0 { all } else { thrice });
        let others = !(1 << top);
        if all != 0 {
            return Kind::Quads.with(top * 13 + highest(any & others));
        } else if twice & others != 0 {
            return Kind::FullHouse.with(top * 13 + highest(twice & others));
        } else if straights(any) == 0 {
            return Kind::Trips.with(top * 78 + best_two(any & others));
        }
    }
    if straights(any) != 0 {
        Kind::Straight.with(highest(straights(any)))
    } else if twice == 0 {
        Kind::HighCard.with(best_five(any))
    } else if twice.is_power_of_two() {
        Kind::Pair.with(highest(twice) * 286 + best_three(any ^ twice))
    } else {
        let pairs = if ranks::size(twice) > 2 { twice & (twice - 1) } else { twice };
        Kind::TwoPair.with(best_two(pairs) * 13 + highest(any ^ pairs))
    }
}

impl Game for Poker {
    fn name(&self) -> &'static str {
        "poker"
    }

    fn title(&self) -> &'static str {
        "Poker"
    }

    fn about(&self) -> &'static str {
        "The best five of 5 to 7 cards"
    }

    fn results(&self) -> &'static [&'static str] {
        &RESULTS
    }

    fn sizes(&self) -> RangeInclusive<usize> {
        5..=7
    }

    #[inline(always)]
    fn score(&self, cards: CardSet, _: Option<Card>) -> Score {
        evaluate(cards)
    }
}
