//! Combinations of items of which some are equal.

use std::iter::repeat_n;
use std::sync::Arc;

use super::BigUint;
use super::walk::{Scheme, Walk, generator};

/// The ways to choose `k` items from a multiset. A row lists kinds and never decreases, so equal
/// items never give a row twice. It keeps a table of kinds × `k` counts.
///
/// ```
/// use kombo::generate::MultisetCombinations;
///
/// // Two of a, a, b.
/// let rows: Vec<_> = MultisetCombinations::new(&[2, 1], 2).into_iter().collect();
/// assert_eq!(rows, [[0, 0], [0, 1]]);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct MultisetCombinations(Walk<Sorted>);
generator!(MultisetCombinations);

impl MultisetCombinations {
    /// There are `counts[i]` items of kind `i`.
    pub fn new(counts: &[usize], k: usize) -> Self {
        let counts: Vec<usize> = counts.iter().map(|&count| count.min(k)).collect();
        if counts.iter().fold(0usize, |sum, &count| sum.saturating_add(count)) < k {
            return Self(Walk::new(Sorted::default(), BigUint::ZERO, k));
        }
        let mut ways = vec![vec![BigUint::ZERO; k + 1]; counts.len() + 1];
        ways[counts.len()][0] = BigUint::ONE;
        for (kind, &count) in counts.iter().enumerate().rev() {
            let mut window = BigUint::ZERO;
            for r in 0..=k {
                window += &ways[kind + 1][r];
                if r > count {
                    window -= &ways[kind + 1][r - count - 1];
                }
                ways[kind][r] = window.clone();
            }
        }
        let items = counts.iter().enumerate().flat_map(|(kind, &count)| repeat_n(kind, count));
        let len = ways[0][k].clone();
        let scheme = Sorted { items: items.collect(), counts: counts.into(), ways: ways.into() };
        Self(Walk::new(scheme, len, k))
    }
}

#[derive(Clone, Debug, Default)]
struct Sorted {
    counts: Arc<[usize]>,
    /// Every item's kind, ascending.
    items: Arc<[usize]>,
    /// `ways[kind][r]` counts the choices of r items from that kind and the later ones.
    ways: Arc<[Vec<BigUint>]>,
}

impl Scheme for Sorted {
    fn first(&mut self, row: &mut [usize]) {
        row.copy_from_slice(&self.items[..row.len()]);
    }

    fn last(&mut self, row: &mut [usize]) {
        row.copy_from_slice(&self.items[self.items.len() - row.len()..]);
    }

    fn successor(&mut self, row: &mut [usize]) -> bool {
        let highest = &self.items[self.items.len() - row.len()..];
        let Some(place) = row.iter().zip(highest).rposition(|(kind, top)| kind < top) else {
            return false;
        };
        let from = self.items.partition_point(|&kind| kind <= row[place]);
        let tail = &mut row[place..];
        tail.copy_from_slice(&self.items[from..from + tail.len()]);
        true
    }

    fn predecessor(&mut self, row: &mut [usize]) -> bool {
        for place in (0..row.len()).rev() {
            let lower_items = self.items.partition_point(|&kind| kind < row[place]);
            let Some(&lower) = self.items[..lower_items].last() else { continue };
            let used = row[..place].iter().rev().take_while(|&&kind| kind == lower).count();
            if (place == 0 || row[place - 1] <= lower) && used < self.counts[lower] {
                row[place] = lower;
                self.last(&mut row[place + 1..]);
                return true;
            }
        }
        false
    }

    /// Rows that hold more of an early kind come first.
    fn unrank(&mut self, _: &BigUint, rank: &BigUint, mut row: &mut [usize]) {
        let mut rank = rank.clone();
        for (kind, &count) in self.counts.iter().enumerate() {
            let mut taken = count.min(row.len());
            while rank >= self.ways[kind + 1][row.len() - taken] {
                rank -= &self.ways[kind + 1][row.len() - taken];
                taken -= 1;
            }
            row[..taken].fill(kind);
            row = &mut row[taken..];
        }
    }

    fn rank(&self, _: &BigUint, mut row: &[usize]) -> Option<BigUint> {
        let mut rank = BigUint::ZERO;
        for (kind, &count) in self.counts.iter().enumerate() {
            let taken = row.iter().take(count).take_while(|&&item| item == kind).count();
            for more in taken + 1..=count.min(row.len()) {
                rank += &self.ways[kind + 1][row.len() - more];
            }
            row = &row[taken..];
        }
        row.is_empty().then_some(rank)
    }
}
