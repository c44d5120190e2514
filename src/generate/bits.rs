//! Sets of small numbers as the bits of one word.

use num_traits::PrimInt;

/// The places of the bits that are on, the lowest first.
#[inline]
pub(crate) fn members<Set: PrimInt>(mut set: Set) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (!set.is_zero()).then(|| set.trailing_zeros() as usize)?;
        set = set & (set - Set::one());
        Some(lowest)
    })
}
