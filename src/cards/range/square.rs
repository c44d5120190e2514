//! The 13x13 grid in which players picture a range.

use std::fmt;

use itertools::iproduct;

use crate::cards::{Card, CardSet};

/// A square of the 13x13 grid: a pair, or two ranks that are suited or offsuit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Square {
    pub(super) high: usize,
    pub(super) low: usize,
    pub(super) suited: bool,
}

impl Square {
    /// Aces come first both ways, and suited hands stand above the diagonal of pairs.
    pub(crate) fn at(row: usize, column: usize) -> Self {
        let (high, low) = (Card::ACE - row.min(column), Card::ACE - row.max(column));
        Self { high, low, suited: column > row }
    }

    pub(crate) fn hands(self) -> impl Iterator<Item = CardSet> {
        let fits = move |&(a, b): &(usize, usize)| match self.high == self.low {
            true => a < b,
            false => (a == b) == self.suited,
        };
        let hand = move |(a, b)| [Card::new(self.high, a), Card::new(self.low, b)].iter().collect();
        iproduct!(0..4, 0..4).filter(fits).map(hand)
    }
}

pub(super) fn letter(rank: usize) -> char {
    Card::new(rank, 0).rank_letter()
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let suits = if self.high == self.low { "" } else { ["o", "s"][usize::from(self.suited)] };
        write!(f, "{}{}{suits}", letter(self.high), letter(self.low))
    }
}
