//! A small set of symbols or cards, in `W` words.

use std::ops::{BitAnd, BitOr, Sub};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bits<const W: usize>([u64; W]);

impl<const W: usize> Bits<W> {
    pub(super) const NONE: Self = Self([0; W]);

    #[inline]
    pub(super) fn one(bit: usize) -> Self {
        Self(std::array::from_fn(|word| u64::from(word == bit / 64) << (bit % 64)))
    }

    /// All the bits below `end`.
    #[inline]
    pub(super) fn below(end: usize) -> Self {
        Self(std::array::from_fn(|word| match end.saturating_sub(word * 64) {
            64.. => u64::MAX,
            bits => (1 << bits) - 1,
        }))
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub(super) fn first(self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(word * 64 + self.0[word].trailing_zeros() as usize)
    }

    #[inline]
    pub(super) fn last(self) -> Option<usize> {
        let word = self.0.iter().rposition(|&word| word != 0)?;
        Some(word * 64 + self.0[word].ilog2() as usize)
    }

    #[inline]
    pub(super) fn without_first(mut self) -> Self {
        if let Some(word) = self.0.iter_mut().find(|word| **word != 0) {
            *word &= *word - 1;
        }
        self
    }

    #[inline]
    pub(super) fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || self.first().inspect(|_| self = self.without_first()))
    }
}

impl<const W: usize> FromIterator<usize> for Bits<W> {
    fn from_iter<I: IntoIterator<Item = usize>>(bits: I) -> Self {
        bits.into_iter().fold(Self::NONE, |set, bit| set | Self::one(bit))
    }
}

macro_rules! wordwise {
    ($operator:ident, $method:ident, $apply:expr) => {
        impl<const W: usize> $operator for Bits<W> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|word| $apply(self.0[word], other.0[word])))
            }
        }
    };
}
wordwise!(BitAnd, bitand, |a: u64, b: u64| a & b);
wordwise!(BitOr, bitor, |a: u64, b: u64| a | b);
wordwise!(Sub, sub, |a: u64, b: u64| a & !b);
