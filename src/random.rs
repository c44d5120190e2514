//! Seeded randomness. Only ChaCha's raw words are used, because rand's own range and shuffle
//! methods may change between versions, and a seed must always give the same rows.

use num_bigint::BigUint;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::named::stored_as_text;

/// It is stored as text, because TOML's integers stop short of the largest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Seed(pub(crate) u64);

impl Seed {
    /// Another on every call.
    pub(crate) fn fresh() -> Self {
        Self(rand::random())
    }
}

stored_as_text!(Seed, |seed: &Seed| seed.0.to_string(), |text: &str| text.parse().map(Seed));

#[derive(Clone, Debug)]
pub(crate) struct Random(ChaCha8Rng);

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    /// One of many independent streams that follow from a seed.
    pub(crate) fn stream(seed: Seed, stream: u64) -> Self {
        let mut random = Self::new(seed.0);
        random.0.set_stream(stream);
        random
    }

    /// Uniform below `bound`, which is from 1 to 2^32. It is much quicker than [`Self::below`],
    /// and gives other numbers. Neither can replace the other, because a workspace stores only the
    /// seed of a wheel, which draws with this, or of a sample or a deck, which draw with that.
    #[inline]
    pub(crate) fn below_small(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        loop {
            // The low half says whether this word is one of the few that would favour a result.
            let scaled = u64::from(self.0.next_u32()) * bound;
            let low = scaled % (1 << 32);
            if low >= bound || low >= (1 << 32) % bound {
                return (scaled >> 32) as usize;
            }
        }
    }

    /// A seed that is short enough to read and type.
    pub(crate) fn seed(&mut self) -> Seed {
        Seed(self.below(10_000) as u64)
    }

    /// Uniform below `bound`, which is positive.
    pub(crate) fn below_big(&mut self, bound: &BigUint) -> BigUint {
        let words = bound.bits().div_ceil(32);
        loop {
            let draw = BigUint::new((0..words).map(|_| self.0.next_u32()).collect());
            let draw = draw >> (words * 32 - bound.bits());
            if draw < *bound {
                return draw;
            }
        }
    }

    /// Uniform below `bound`, which is positive.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        self.below_big(&bound.into()).iter_u64_digits().next().unwrap_or(0) as usize
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
