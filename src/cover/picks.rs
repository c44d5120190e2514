//! Sets of items as bits: tickets, draws and their parts.

use std::sync::LazyLock;

pub(super) use crate::generate::members;

/// Bit `i` stands for item `i`.
pub(crate) type Picks = u64;

pub(super) const MOST_ITEMS: usize = Picks::BITS as usize;

pub(super) fn count_of(picks: Picks) -> usize {
    picks.count_ones() as usize
}

/// The items below `count`.
pub(super) fn first(count: usize) -> Picks {
    Picks::MAX.unbounded_shr((MOST_ITEMS - count) as u32)
}

pub(crate) fn gather(items: impl IntoIterator<Item = usize>) -> Picks {
    items.into_iter().fold(0, |picks, item| picks | 1 << item)
}

/// The ways to choose `size` of up to 64 items.
pub(super) fn ways(items: usize, size: usize) -> u64 {
    static PASCAL: LazyLock<Vec<[u64; MOST_ITEMS + 1]>> = LazyLock::new(|| {
        let below = |row: &[u64; MOST_ITEMS + 1]| {
            Some(std::array::from_fn(|at| if at == 0 { 1 } else { row[at - 1] + row[at] }))
        };
        let top = std::array::from_fn(|at| u64::from(at == 0));
        std::iter::successors(Some(top), below).take(MOST_ITEMS + 1).collect()
    });
    PASCAL[items].get(size).copied().unwrap_or(0)
}

/// Every set of `size` items, in rising order as numbers.
pub(super) fn all_of(items: usize, size: usize) -> impl Iterator<Item = Picks> {
    let next = |&set: &Picks| {
        let carried = set.wrapping_add(set & set.wrapping_neg());
        Some(carried | (set ^ carried).unbounded_shr(set.trailing_zeros() + 2))
    };
    std::iter::successors(Some(first(size)), next).take(ways(items, size) as usize)
}

/// Visits each part of `whole` that has `size` items.
#[inline]
pub(super) fn each_part(whole: Picks, size: usize, visit: &mut impl FnMut(Picks)) {
    // Flipping the fewer bits wastes less time in branches that cannot be completed.
    match count_of(whole).checked_sub(size) {
        Some(others) if others < size => flip_each(whole, others, whole, visit),
        Some(_) => flip_each(whole, size, 0, visit),
        None => {}
    }
}

fn flip_each(mut rest: Picks, count: usize, base: Picks, visit: &mut impl FnMut(Picks)) {
    if count == 0 {
        return visit(base);
    }
    while rest != 0 {
        let lowest = rest & rest.wrapping_neg();
        rest ^= lowest;
        match count {
            1 => visit(base ^ lowest),
            _ => flip_each(rest, count - 1, base ^ lowest, visit),
        }
    }
}
