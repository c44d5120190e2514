//! Derangements in which some items are barred from further positions, as couples are in a Secret
//! Santa.
//!
//! Mark each barred pair of a position and an item on a board. If j rooks can stand on marked
//! squares in R(j) ways, no two in a line, then the rows that use no marked square number
//! R(0)·A(0) - R(1)·A(1) + …, where A(j) counts the ways to fill the other positions freely. The
//! board falls into *families* that share no line, and its R is the product of theirs.

use std::ops::Range;

use itertools::Itertools;
use num_bigint::BigInt;

use crate::generate::BigUint;
use crate::generate::count::falling;

/// A family's rook numbers take time exponential in its size.
const LARGEST_FAMILY: usize = 8;

pub(super) struct Families {
    /// The members of each family, ascending. A member stands for both a position and its own item.
    members: Vec<Vec<usize>>,
    /// For each position, the items that are barred from it, its own among them.
    barred: Vec<Vec<usize>>,
}

/// The rook numbers of every family that has a marked square left, sorted.
pub(super) type RookNumbers = Vec<Vec<u64>>;

impl Families {
    /// `bars` are positions, with the items that none of them may hold. None if a family is too
    /// large.
    pub(super) fn new(items: usize, bars: &[(&[usize], &[usize])]) -> Option<Self> {
        let (mut family, mut barred) =
            ((0..items).collect_vec(), (0..items).map(|own| vec![own]).collect_vec());
        for &(positions, others) in bars.iter().filter(|bar| !bar.1.is_empty()) {
            for &position in positions.iter().filter(|&&position| position < items) {
                let joined = others.iter().map(|&item| family[item]).collect_vec();
                let own = family[position];
                family.iter_mut().filter(|name| joined.contains(name)).for_each(|name| *name = own);
                barred[position].extend(others);
                if family.iter().filter(|&&name| name == own).count() > LARGEST_FAMILY {
                    return None;
                }
            }
        }
        let members = family.into_iter().zip(0..).into_group_map().into_values().collect();
        Some(Self { members, barred })
    }

    pub(super) fn bars(&self, position: usize, item: usize) -> bool {
        self.barred[position].contains(&item)
    }

    /// With more unused items than this, any start of a row can be finished. That is Hall's
    /// theorem: no position bars more than half of them, and no item is barred more often.
    pub(super) fn most_to_get_stuck(&self) -> usize {
        2 * self.members.iter().map(Vec::len).max().unwrap_or(0)
    }

    pub(super) fn rook_numbers(&self, open: Range<usize>, is_used: &[bool]) -> RookNumbers {
        let of_family = |members: &Vec<usize>| {
            // The ways to put rooks on exactly each set of the family's items.
            let mut ways = vec![0u64; 1 << members.len()];
            ways[0] = 1;
            for &position in members.iter().filter(|position| open.contains(position)) {
                let marked =
                    members.iter().positions(|&item| !is_used[item] && self.bars(position, item));
                for (set, bit) in (0..ways.len()).rev().cartesian_product(marked) {
                    ways[set] += if set >> bit & 1 == 1 { ways[set ^ 1 << bit] } else { 0 };
                }
            }
            let mut numbers = vec![0; members.len() + 1];
            ways.iter()
                .enumerate()
                .for_each(|(set, ways)| numbers[set.count_ones() as usize] += ways);
            numbers.retain(|&ways| ways > 0);
            numbers
        };
        self.members.iter().map(of_family).filter(|numbers| numbers.len() > 1).sorted().collect()
    }
}

/// The ways to fill `positions` from `items` with none on a marked square.
pub(super) fn avoiding(families: &RookNumbers, positions: usize, items: usize) -> BigUint {
    let whole = families.iter().fold(vec![BigUint::ONE], |whole, family| {
        let mut product = vec![BigUint::ZERO; whole.len() + family.len() - 1];
        for (i, j) in (0..whole.len()).cartesian_product(0..family.len()) {
            product[i + j] += &whole[i] * family[j];
        }
        product
    });
    // Horner's rule, because A(j) is (items - j) times A(j + 1).
    let last = whole.len() - 1;
    let signed = whole.into_iter().enumerate().fold(BigInt::ZERO, |sum, (j, ways)| {
        let (sum, ways) = (sum * (items + 1 - j), BigInt::from(ways));
        if j % 2 == 0 { sum + ways } else { sum - ways }
    });
    signed.into_parts().1 * falling(items - last, positions - last)
}
