//! Exact counts, by multiplying up: factorials overflow a word at 21 items.

use num_integer::Integer;

use super::BigUint;

/// C(n, k), if it fits in a word.
#[inline]
pub(super) fn small_binomial(n: usize, k: usize) -> Option<u64> {
    if k > n {
        return Some(0);
    }
    let (n, k) = (n as u64, k.min(n - k) as u64);
    // After step i the value is C(n - k + i, i), so every division is exact.
    (1..=k).try_fold(1u64, |value, i| match value.checked_mul(n - k + i) {
        Some(product) => Some(product / i),
        None => u64::try_from(u128::from(value) * u128::from(n - k + i) / u128::from(i)).ok(),
    })
}

/// C(n, k).
pub(crate) fn binomial(n: usize, k: usize) -> BigUint {
    small_binomial(n, k).map(BigUint::from).unwrap_or_else(|| {
        let k = k.min(n - k);
        falling(n, k) / falling(k, k)
    })
}

/// n(n-1)…(n-k+1).
pub(super) fn falling(n: usize, k: usize) -> BigUint {
    if k > n { BigUint::ZERO } else { product((0..k).map(|i| n - i)) }
}

/// Multiplies in a word for as long as that fits, which saves most big multiplications.
pub(super) fn product(factors: impl IntoIterator<Item = usize>) -> BigUint {
    let mut total = BigUint::ONE;
    let mut word = 1u64;
    for factor in factors {
        word = word.checked_mul(factor as u64).unwrap_or_else(|| {
            total *= word;
            factor as u64
        });
    }
    total * word
}

/// Writes `rank` in mixed radix, most significant digit first.
pub(super) fn to_digits(rank: &BigUint, radix: impl Fn(usize) -> usize, digits: &mut [usize]) {
    let mut rest = rank.clone();
    for (place, digit) in digits.iter_mut().enumerate().rev() {
        let (quotient, remainder) = rest.div_rem(&radix(place).into());
        *digit = remainder.iter_u64_digits().next().unwrap_or(0) as usize;
        rest = quotient;
    }
}

/// Each branch comes with its number of rows. Gives the one that has the row of this rank, which
/// becomes the row's rank within that branch.
pub(super) fn holding<T>(
    rank: &mut BigUint,
    branches: impl Iterator<Item = (T, BigUint)>,
) -> Option<T> {
    for (branch, count) in branches {
        if *rank < count {
            return Some(branch);
        }
        *rank -= count;
    }
    None
}

/// The largest number that divides them all, or 1 if all are 0.
pub(crate) fn common_step(numbers: impl Iterator<Item = i64>) -> i64 {
    numbers.fold(0, |step: i64, number| step.gcd(&number)).max(1)
}
