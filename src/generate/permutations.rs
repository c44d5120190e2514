//! Permutations and k-permutations.

use super::stock::{Ranking, Stock};
use super::walk::{Walk, generator};
use super::{BigUint, count};

/// The ways to line up `k` of `n` items: n(n-1)…(n-k+1) rows. It keeps a word for each item.
///
/// ```
/// use kombo::generate::{Generator, Permutations};
///
/// let all = Permutations::new(21, 21);
/// assert_eq!(all.len().to_string(), "51090942171709440000");
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Permutations(Walk<Stock<Lehmer>>);
generator!(Permutations);

impl Permutations {
    /// `k` = `n` arranges all the items. `k` = 0 gives one empty row, and `k` above `n` none.
    pub fn new(n: usize, k: usize) -> Self {
        Self(Walk::new(Stock::new(vec![1; n], Lehmer { n }), count::falling(n, k), k))
    }
}

/// A rank's digit at place i, in radix n - i, counts the unused items below the one there.
/// Among three items [1, 2, 0] has the digits 1, 1, 0 and the rank (1·2 + 1)·1 + 0 = 3.
#[derive(Clone, Debug)]
struct Lehmer {
    n: usize,
}

impl Ranking for Lehmer {
    fn unrank(&self, rank: &BigUint, row: &mut [usize]) {
        count::to_digits(rank, |place| self.n - place, row);
        for place in (0..row.len()).rev() {
            let taken = row[place];
            for later in &mut row[place + 1..] {
                *later += usize::from(*later >= taken);
            }
        }
    }

    fn rank(&self, row: &[usize]) -> Option<BigUint> {
        row.iter().enumerate().try_fold(BigUint::ZERO, |rank, (place, &item)| {
            let before = &row[..place];
            if item >= self.n || before.contains(&item) {
                return None;
            }
            let used_below = before.iter().filter(|&&other| other < item).count();
            Some(rank * (self.n - place) + (item - used_below))
        })
    }
}
