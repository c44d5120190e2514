//! Rank and unrank for combinations, through the combinatorial number system.
//!
//! The number of rows after the row `c` is `Σ C(n-1-c[i], k-i)`. For `[1, 3]` among C(5, 2) that
//! is C(3, 2) + C(1, 1) = 4, so its rank is 10 - 1 - 4 = 5. Unranking repeatedly takes the largest
//! term that fits.

use std::ops::SubAssign;

use num_traits::{ToPrimitive, Zero};

use super::BigUint;
use super::count::{falling, small_binomial};

/// A machine word while the list's length fits one, and a big integer beyond.
trait Count: Ord + Clone + Zero + for<'a> SubAssign<&'a Self> {
    /// The natural logarithm of `self / other`, roughly.
    fn ln_ratio(&self, other: &Self) -> f64;
    /// C(to, r), given that `self` is C(from, r) and both are positive.
    fn moved(&self, from: usize, to: usize, r: usize) -> Self;
    /// C(m, r - 1), given that `self` is C(m, r) and positive.
    fn lowered(&self, m: usize, r: usize) -> Self;
}

impl Count for u64 {
    fn ln_ratio(&self, other: &Self) -> f64 {
        (*self as f64 / *other as f64).ln()
    }
    fn moved(&self, _: usize, to: usize, r: usize) -> Self {
        small_binomial(to, r).unwrap_or(u64::MAX)
    }
    fn lowered(&self, m: usize, r: usize) -> Self {
        (u128::from(*self) * r as u128 / (m - r + 1) as u128) as u64
    }
}

impl Count for BigUint {
    fn ln_ratio(&self, other: &Self) -> f64 {
        let split = |value: &BigUint| {
            let shift = value.bits().saturating_sub(64);
            ((value >> shift).to_f64().unwrap_or(1.0), shift as f64)
        };
        let ((a, a_shift), (b, b_shift)) = (split(self), split(other));
        (a / b).ln() + (a_shift - b_shift) * std::f64::consts::LN_2
    }
    fn moved(&self, from: usize, to: usize, r: usize) -> Self {
        // The two falling factorials share most factors, so only the others are multiplied.
        let (low, high) = (from.min(to), from.max(to));
        let terms = (high - low).min(r);
        let (big, small) = (falling(high, terms), falling(low - r + terms, terms));
        if to < from { self * small / big } else { self * big / small }
    }
    fn lowered(&self, m: usize, r: usize) -> Self {
        self * r / (m - r + 1)
    }
}

pub(super) fn unrank(n: usize, len: &BigUint, rank: &BigUint, row: &mut [usize]) {
    match len.to_u64().zip(rank.to_u64()) {
        Some((len, rank)) => from_rows_after(n, len, len - 1 - rank, row),
        None => from_rows_after(n, len.clone(), len - 1u32 - rank, row),
    }
}

fn from_rows_after<C: Count>(n: usize, len: C, mut after: C, row: &mut [usize]) {
    // `term` is C(m, r), and exceeds `after` at the top of the loop.
    let (mut m, mut term) = (n, len);
    let k = row.len();
    for (slot, r) in row.iter_mut().zip((1..=k).rev()) {
        if after.is_zero() {
            *slot = n - r;
            continue;
        }
        (m, term) = largest_term(m, r, &term, &after);
        after -= &term;
        term = term.lowered(m, r);
        *slot = n - 1 - m;
    }
}

/// The largest m below `above` with C(m, r) at most `limit`, and that C(m, r).
fn largest_term<C: Count>(above: usize, r: usize, term: &C, limit: &C) -> (usize, C) {
    // C(m, r) grows like (m - (r-1)/2)^r. Floats only guess; the loops make it exact.
    let middle = (r - 1) as f64 / 2.0;
    let guess = (above as f64 - middle) * (limit.ln_ratio(term) / r as f64).exp() + middle;
    let mut m = (guess as usize).clamp(r, above - 1);
    let mut term = term.moved(above, m, r);
    while term <= *limit {
        let higher = term.moved(m, m + 1, r);
        if higher > *limit {
            return (m, term);
        }
        (m, term) = (m + 1, higher);
    }
    while term > *limit {
        (m, term) = (m - 1, term.moved(m, m - 1, r));
    }
    (m, term)
}

/// `row` is strictly increasing and below `n`.
pub(super) fn rank(n: usize, len: &BigUint, row: &[usize]) -> BigUint {
    match len.to_u64() {
        Some(len) => (rows_through(n, len, row) - 1).into(),
        None => rows_through(n, len.clone(), row) - 1u32,
    }
}

fn rows_through<C: Count>(n: usize, len: C, row: &[usize]) -> C {
    let (mut from, mut term, mut through) = (n, len.clone(), len);
    for (index, r) in row.iter().zip((1..=row.len()).rev()) {
        let m = n - 1 - index;
        if m < r {
            break;
        }
        term = term.moved(from, m, r);
        through -= &term;
        (from, term) = (m, term.lowered(m, r));
    }
    through
}
