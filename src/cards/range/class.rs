//! The two-card hands that have the same ranks, such as `AKs`.

use std::fmt;

use itertools::iproduct;

use crate::cards::{Card, CardSet};

/// `QQ`, `AKs`, `AKo` or `AK`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct HandClass {
    pub(super) high: usize,
    pub(super) low: usize,
    /// None for a pair, or if the hand may be suited or offsuit.
    pub(super) suited: Option<bool>,
}

impl HandClass {
    /// A square of the 13x13 grid in which players picture a range. Aces come first both ways, and
    /// suited hands stand above the diagonal of pairs.
    pub(crate) fn at(row: usize, column: usize) -> Self {
        let (high, low) = (Card::ACE - row.min(column), Card::ACE - row.max(column));
        Self { high, low, suited: (row != column).then_some(column > row) }
    }

    /// Its hands, the suited ones first.
    pub(crate) fn hands(self) -> impl Iterator<Item = CardSet> {
        let Self { high, low, suited } = self;
        let fits = move |&(a, b): &_| suited != Some(a != b) && (high != low || a < b);
        let offsuit = iproduct!(0..4, 0..4).filter(|(a, b)| a != b);
        let hand = move |(a, b)| [Card::new(high, a), Card::new(low, b)].iter().collect();
        (0..4).map(|suit| (suit, suit)).chain(offsuit).filter(fits).map(hand)
    }
}

impl fmt::Display for HandClass {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [high, low] = [self.high, self.low].map(|rank| Card::new(rank, 0).rank_letter());
        write!(f, "{high}{low}{}", self.suited.map_or("", |suited| if suited { "s" } else { "o" }))
    }
}
