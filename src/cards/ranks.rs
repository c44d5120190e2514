//! Look-ups on a set of ranks held as 13 bits, shared by the poker-like games.

use super::CardSet;

const SETS: usize = 1 << 13;

/// Fills a table, at compile time, with `$value` for each set of ranks.
macro_rules! table {
    ($kind:ty, |$set:ident| $value:expr) => {{
        let mut table = [0; SETS];
        let mut $set = 0;
        while $set < SETS {
            table[$set] = $value as $kind;
            $set += 1;
        }
        table
    }};
}

// A table, because the baseline x86-64 has no instruction that counts bits.
static SIZE: [u8; SETS] = table!(u8, |set| set.count_ones());
static BEST_2: [u16; SETS] = table!(u16, |set| order_of_best(set, 2));
static BEST_3: [u16; SETS] = table!(u16, |set| order_of_best(set, 3));
static BEST_5: [u16; SETS] = table!(u16, |set| order_of_best(set, 5));

/// The place of the `keep` highest ranks among all sets of that many, compared from the top.
const fn order_of_best(mut set: usize, keep: u32) -> usize {
    while set.count_ones() > keep {
        set &= set - 1;
    }
    // The combinatorial number system: the i-th lowest rank r adds C(r, i).
    let (mut order, mut i) = (0, 0);
    while set != 0 {
        i += 1;
        let (rank, mut term, mut j) = (set.trailing_zeros() as usize, 1, 0);
        while j < i {
            term = term * (rank - j) / (j + 1);
            j += 1;
            if term == 0 {
                break;
            }
        }
        order += term;
        set &= set - 1;
    }
    order
}

#[inline]
pub(super) fn size(set: usize) -> usize {
    SIZE[set % SETS].into()
}

/// Below 78.
#[inline]
pub(super) fn best_two(set: usize) -> usize {
    BEST_2[set % SETS].into()
}

/// Below 286.
#[inline]
pub(super) fn best_three(set: usize) -> usize {
    BEST_3[set % SETS].into()
}

/// Below 1,287.
#[inline]
pub(super) fn best_five(set: usize) -> usize {
    BEST_5[set % SETS].into()
}

#[inline]
pub(super) fn highest(set: usize) -> usize {
    (set | 1).ilog2() as usize
}

/// The set with the ace copied below the two, which moves every rank up one bit.
#[inline]
pub(super) fn with_low_ace(set: usize) -> usize {
    set << 1 | set >> 12
}

/// A bit at the low end of each `length` ranks in a row.
#[inline]
pub(super) fn runs(set: usize, length: usize) -> usize {
    (1..length).fold(set, |starts, step| starts & set >> step)
}

/// The ranks held at least once, twice, three times and four times.
#[inline]
pub(super) fn repeats(cards: CardSet) -> [usize; 4] {
    let [c, d, h, s] = cards.suits();
    let (both, either) = ((c & d, h & s), (c | d, h | s));
    [
        either.0 | either.1,
        both.0 | both.1 | (either.0 & either.1),
        (both.0 & either.1) | (both.1 & either.0),
        both.0 & both.1,
    ]
}
