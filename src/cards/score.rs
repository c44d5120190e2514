//! What a hand is worth in a game.

/// A result and its tie-break. The better hand has the greater score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Score(u32);

impl Score {
    /// Tie-breaks are dense, so that odds can be tallied in an array.
    const TIE_BITS: u32 = 12;

    pub(crate) const NOTHING: Self = Self(0);

    #[inline]
    pub(super) const fn new(result: usize, tie_break: usize) -> Self {
        Self((result << Self::TIE_BITS | tie_break) as u32)
    }

    /// The place in the game's list of results.
    #[inline]
    pub(crate) fn result(self) -> usize {
        self.index() >> Self::TIE_BITS
    }

    pub(super) fn tie_break(self) -> usize {
        self.index() % (1 << Self::TIE_BITS)
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}
