//! Combinations, with and without repetition.

use super::walk::{Scheme, Walk, generator};
use super::{BigUint, binomial, combinadic};

/// The ways to choose `k` of `n` items: C(n, k) strictly increasing rows.
///
/// ```
/// use kombo::generate::Combinations;
///
/// let rows: Vec<_> = Combinations::new(3, 2).into_iter().collect();
/// assert_eq!(rows, [[0, 1], [0, 2], [1, 2]]);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Combinations(Walk<Rising<1>>);
generator!(Combinations);

impl Combinations {
    /// `k` = 0 gives one empty row, and `k` above `n` gives none.
    #[inline]
    pub fn new(n: usize, k: usize) -> Self {
        Self(Walk::new(Rising { n }, binomial(n, k), k))
    }
}

/// The ways to choose `k` of `n` items when an item may be taken again: C(n+k-1, k) rows that
/// never decrease.
///
/// ```
/// use kombo::generate::CombinationsWithRepetition;
///
/// let rows: Vec<_> = CombinationsWithRepetition::new(2, 2).into_iter().collect();
/// assert_eq!(rows, [[0, 0], [0, 1], [1, 1]]);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct CombinationsWithRepetition(Walk<Rising<0>>);
generator!(CombinationsWithRepetition);

impl CombinationsWithRepetition {
    /// `k` = 0 gives one empty row.
    ///
    /// # Panics
    /// If `n + k` overflows `usize`.
    pub fn new(n: usize, k: usize) -> Self {
        let spread = n.checked_add(k.saturating_sub(1)).expect("n + k fits in usize");
        Self(Walk::new(Rising { n }, binomial(spread, k), k))
    }
}

/// Rows below `n` in which each index exceeds the one before by at least `GAP`.
#[derive(Clone, Debug)]
struct Rising<const GAP: usize> {
    n: usize,
}

impl<const GAP: usize> Rising<GAP> {
    /// The highest index that leaves room for `behind` more indices after it.
    #[inline]
    fn ceiling(&self, behind: usize) -> usize {
        self.n - 1 - behind * GAP
    }

    /// Adding this to the index at `place` makes any row strictly increasing.
    fn spread(place: usize) -> usize {
        place * (1 - GAP)
    }

    fn spread_n(&self, k: usize) -> usize {
        self.n + Self::spread(k.saturating_sub(1))
    }
}

impl<const GAP: usize> Scheme for Rising<GAP> {
    #[inline]
    fn first(&mut self, row: &mut [usize]) {
        for (place, index) in row.iter_mut().enumerate() {
            *index = place * GAP;
        }
    }

    fn last(&mut self, row: &mut [usize]) {
        for (behind, index) in row.iter_mut().rev().enumerate() {
            *index = self.ceiling(behind);
        }
    }

    /// Raises the rightmost index that has room, and packs the rest behind it.
    #[inline]
    fn successor(&mut self, row: &mut [usize]) -> bool {
        if let Some(last) = row.last_mut()
            && *last + 1 < self.n
        {
            *last += 1;
            return true;
        }
        let k = row.len();
        let Some(place) = (0..k).rfind(|&i| row[i] < self.ceiling(k - 1 - i)) else {
            return false;
        };
        row[place] += 1;
        for i in place + 1..k {
            row[i] = row[i - 1] + GAP;
        }
        true
    }

    fn predecessor(&mut self, row: &mut [usize]) -> bool {
        let floor = |i: usize| if i == 0 { 0 } else { row[i - 1] + GAP };
        let Some(place) = (0..row.len()).rfind(|&i| row[i] > floor(i)) else {
            return false;
        };
        row[place] -= 1;
        self.last(&mut row[place + 1..]);
        true
    }

    fn unrank(&mut self, len: &BigUint, rank: &BigUint, row: &mut [usize]) {
        combinadic::unrank(self.spread_n(row.len()), len, rank, row);
        for (place, index) in row.iter_mut().enumerate() {
            *index -= Self::spread(place);
        }
    }

    fn rank(&self, len: &BigUint, row: &[usize]) -> Option<BigUint> {
        if row.iter().any(|&index| index >= self.n) || !row.is_sorted_by(|a, b| a + GAP <= *b) {
            return None;
        }
        let spread: Vec<_> = row.iter().enumerate().map(|(i, x)| x + Self::spread(i)).collect();
        Some(combinadic::rank(self.spread_n(row.len()), len, &spread))
    }
}
