//! Arrangements of items of which some are equal.

use super::BigUint;
use super::count::falling;
use super::stock::{Ranking, Stock};
use super::walk::{Walk, generator};

/// The ways to line up `k` items of a multiset. A row lists kinds, so equal items never give a
/// row twice. Seeking takes time cubic in the number of items at worst.
///
/// ```
/// use kombo::generate::{Generator, MultisetPermutations};
///
/// // The letters M, I, S and P of MISSISSIPPI.
/// let words = MultisetPermutations::new(&[1, 4, 4, 2], 11);
/// assert_eq!(words.len().to_string(), "34650");
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct MultisetPermutations(Walk<Stock<Rest>>);
generator!(MultisetPermutations);

impl MultisetPermutations {
    /// There are `counts[i]` items of kind `i`.
    pub fn new(counts: &[usize], k: usize) -> Self {
        let counts: Vec<usize> = counts.iter().map(|&count| count.min(k)).collect();
        let whole = Rest::new(counts.clone(), k);
        let len = whole.rows();
        Self(Walk::new(Stock::new(counts, whole), len, k))
    }
}

impl Ranking for Rest {
    fn unrank(&self, rank: &BigUint, row: &mut [usize]) {
        let (mut rest, mut rank) = (self.clone(), rank.clone());
        let mut holds_rank = |_, rows: &BigUint| {
            let inside = rank < *rows;
            if !inside {
                rank -= rows;
            }
            inside
        };
        for slot in row {
            *slot = rest.take(&mut holds_rank).expect("the rank is below the length");
        }
    }

    fn rank(&self, row: &[usize]) -> Option<BigUint> {
        let (mut rest, mut rank) = (self.clone(), BigUint::ZERO);
        for &item in row {
            rest.take(|kind, rows| {
                if kind != item {
                    rank += rows;
                }
                kind == item
            })?;
        }
        Some(rank)
    }
}

/// Counts the ways to finish a row from the items that are left.
///
/// With c items of each kind, r places can be filled in `r!·[xʳ] Π Σⱼ xʲ/j!` ways (j ≤ c).
/// Counting instead by the d items left out, and scaling to stay in integers, that is
/// `r!/Πc! · [xᵈ] Π Fc`, where Fc = Σⱼ c(c-1)…(c-j+1) xʲ. While a row is filled d never changes,
/// and for a full anagram it is 0, which leaves the multinomial coefficient.
#[derive(Clone, Debug)]
struct Rest {
    counts: Vec<usize>,
    places: usize,
    /// Π Fc up to xᵈ. Empty when there are too few items for a row.
    series: Vec<BigUint>,
    /// `places`! and Πc!.
    orders: BigUint,
    swaps: BigUint,
}

impl Rest {
    fn new(counts: Vec<usize>, mut places: usize) -> Self {
        let total = counts.iter().copied().fold(0, usize::saturating_add);
        let (mut series, mut swaps) = (Vec::new(), BigUint::ONE);
        if let Some(spare) = total.checked_sub(places) {
            series = vec![BigUint::ZERO; spare + 1];
            series[0] = BigUint::ONE;
            for &count in &counts {
                multiply(&mut series, count);
                swaps *= falling(count, count);
            }
        } else {
            places = 0;
        }
        Self { counts, places, series, orders: falling(places, places), swaps }
    }

    fn rows(&self) -> BigUint {
        self.series.last().map_or(BigUint::ZERO, |top| top * &self.orders / &self.swaps)
    }

    /// Offers each kind to `accept` in turn, with the number of rows that continue with that kind.
    /// Removes an item of the first kind that is accepted.
    fn take(&mut self, mut accept: impl FnMut(usize, &BigUint) -> bool) -> Option<usize> {
        self.orders /= self.places;
        self.places -= 1;
        // Kinds with equal counts lead to equally many rows.
        let mut known: Vec<(usize, Vec<BigUint>, BigUint)> = Vec::new();
        for (kind, &count) in self.counts.iter().enumerate().filter(|(_, count)| **count > 0) {
            let at = known.iter().position(|entry| entry.0 == count).unwrap_or_else(|| {
                let series = with_one_fewer(&self.series, count);
                let rows = &series[series.len() - 1] * count * &self.orders / &self.swaps;
                known.push((count, series, rows));
                known.len() - 1
            });
            if accept(kind, &known[at].2) {
                self.series = known.swap_remove(at).1;
                self.swaps /= count;
                self.counts[kind] -= 1;
                return Some(kind);
            }
        }
        None
    }
}

/// Σ c(c-1)…(c-j+1) · series[d-j] over j from 1, by Horner's rule and divided by c.
fn carried(series: &[BigUint], d: usize, count: usize) -> BigUint {
    let mut sum = BigUint::ZERO;
    for j in (1..=count.min(d)).rev() {
        sum *= count - j;
        sum += &series[d - j];
    }
    sum
}

/// Multiplies by Fc.
fn multiply(series: &mut [BigUint], count: usize) {
    for d in (1..series.len()).rev() {
        let carry = carried(series, d, count) * count;
        series[d] += carry;
    }
}

/// Replaces a factor Fc by Fc-1.
fn with_one_fewer(series: &[BigUint], count: usize) -> Vec<BigUint> {
    // Fc = 1 + c·x·Fc-1, so dividing by Fc yields the new series along the way, one place late.
    let mut quotient = Vec::with_capacity(series.len());
    let mut result = Vec::with_capacity(series.len());
    let mut carry = BigUint::ZERO;
    for (d, term) in series.iter().enumerate() {
        quotient.push(term - carry * count);
        carry = carried(&quotient, d + 1, count);
        result.push(carry.clone());
    }
    result
}
