//! The order of poker hands, which poker, hold'em, Omaha and video poker share.

use super::ranks::{
    self, RankCounts, best_five, best_three, best_two, highest, name, plural, top_of,
};
use super::{CardSet, Score};

pub(super) const RESULTS: [&str; 10] = [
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
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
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
    pub(super) fn of(score: Score) -> Self {
        use Kind::*;
        [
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
        ][score.result()]
    }

    #[inline]
    const fn with(self, tie_break: usize) -> Score {
        Score::new(self as usize, tie_break)
    }
}

#[inline(always)]
fn straights(set: usize) -> usize {
    ranks::runs(ranks::with_low_ace(set), 5)
}

/// The best five of five to seven cards.
#[inline(always)]
pub(super) fn evaluate(cards: CardSet) -> Score {
    // Seven cards that hold a flush have too few left for a full house or four of a kind.
    match cards.suits().into_iter().find(|&suit| ranks::size(suit) >= 5) {
        Some(suit) => suited(suit),
        None => unsuited(RankCounts::of(cards)),
    }
}

/// The best five of five or more ranks in one suit.
#[inline(always)]
pub(super) fn suited(set: usize) -> Score {
    match straights(set) {
        0 => Kind::Flush.with(best_five(set)),
        starts if highest(starts) == 9 => Kind::RoyalFlush.with(0),
        starts => Kind::StraightFlush.with(highest(starts)),
    }
}

/// The best five, if they are not a flush.
#[inline(always)]
pub(super) fn unsuited(counts: RankCounts) -> Score {
    let [any, twice, thrice, all] = counts.repeats();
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

/// Ways to name a score, the fullest first.
pub(super) fn phrases(score: Score) -> Vec<String> {
    let (kind, tie) = (RESULTS[score.result()], score.tie_break());
    let high = |rank| format!("{} high", name(rank));
    let (detail, brief) = match Kind::of(score) {
        Kind::HighCard => (name(top_of(tie, 5)).to_owned(), None),
        Kind::Pair => (plural(tie / 286), None),
        Kind::TwoPair => {
            let top = top_of(tie / 13, 2);
            (format!("{} and {}", plural(top), plural(tie / 13 - ranks::ways(top, 2))), None)
        }
        Kind::Trips => (plural(tie / 78), Some("trips")),
        Kind::Straight => (high(tie + 3), None),
        Kind::Flush => (high(top_of(tie, 5)), None),
        Kind::FullHouse => (format!("{} over {}", plural(tie / 13), plural(tie % 13)), None),
        Kind::Quads => (plural(tie / 13), Some("quads")),
        Kind::StraightFlush => (high(tie + 3), Some("str. flush")),
        Kind::RoyalFlush => return vec![kind.into(), "royal".into()],
    };
    let mut phrases = vec![format!("{kind}, {detail}"), kind.into()];
    phrases.extend(brief.map(String::from));
    phrases
}
