//! Stepping through arrangements of a limited stock, shared by both kinds of permutation.

use std::sync::Arc;

use super::BigUint;
use super::walk::Scheme;

/// The ranks of one kind of arrangement. See [`Scheme`] for what the arguments may be.
pub(super) trait Ranking {
    fn unrank(&self, rank: &BigUint, row: &mut [usize]);
    fn rank(&self, row: &[usize]) -> Option<BigUint>;
}

#[derive(Clone, Debug)]
pub(super) struct Stock<R> {
    ranking: Arc<R>,
    /// How many of each kind the current row leaves unused.
    left: Box<[usize]>,
    /// False until there is a row whose items have been taken out.
    lent: bool,
}

impl<R> Stock<R> {
    pub(super) fn new(counts: Vec<usize>, ranking: R) -> Self {
        Self { ranking: Arc::new(ranking), left: counts.into(), lent: false }
    }

    fn take_back(&mut self, row: &[usize]) {
        if std::mem::replace(&mut self.lent, true) {
            row.iter().for_each(|&kind| self.left[kind] += 1);
        }
    }

    /// Fills with the lowest kinds left, or with `FORWARD` false the highest.
    fn fill<const FORWARD: bool>(&mut self, slots: &mut [usize]) {
        let mut kind = if FORWARD { 0 } else { self.left.len().saturating_sub(1) };
        for slot in slots {
            while self.left[kind] == 0 {
                kind = if FORWARD { kind + 1 } else { kind - 1 };
            }
            self.left[kind] -= 1;
            *slot = kind;
        }
    }

    /// Moves to the next or the previous row. It returns items to the stock from the right, until
    /// one can be swapped for the next higher or lower kind that is left.
    #[inline]
    fn step<const FORWARD: bool>(&mut self, row: &mut [usize]) -> bool {
        for place in (0..row.len()).rev() {
            let old = row[place];
            self.left[old] += 1;
            let new = if FORWARD {
                (old + 1..self.left.len()).find(|&kind| self.left[kind] > 0)
            } else {
                (0..old).rfind(|&kind| self.left[kind] > 0)
            };
            if let Some(new) = new {
                self.left[new] -= 1;
                row[place] = new;
                self.fill::<FORWARD>(&mut row[place + 1..]);
                return true;
            }
        }
        row.iter().for_each(|&kind| self.left[kind] -= 1);
        false
    }
}

impl<R: Ranking> Scheme for Stock<R> {
    fn first(&mut self, row: &mut [usize]) {
        self.take_back(row);
        self.fill::<true>(row);
    }

    fn last(&mut self, row: &mut [usize]) {
        self.take_back(row);
        self.fill::<false>(row);
    }

    #[inline]
    fn successor(&mut self, row: &mut [usize]) -> bool {
        self.step::<true>(row)
    }

    fn predecessor(&mut self, row: &mut [usize]) -> bool {
        self.step::<false>(row)
    }

    fn unrank(&mut self, _: &BigUint, rank: &BigUint, row: &mut [usize]) {
        self.take_back(row);
        self.ranking.unrank(rank, row);
        row.iter().for_each(|&kind| self.left[kind] -= 1);
    }

    fn rank(&self, _: &BigUint, row: &[usize]) -> Option<BigUint> {
        self.ranking.rank(row)
    }
}
