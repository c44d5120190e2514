//! Cards as products of primes: symbol i is the i-th prime, and a gcd finds the shared symbol.

use num_bigint::BigUint;

/// The first `count` primes.
pub(crate) fn first(count: usize) -> Vec<u32> {
    // The n-th prime is below n·log₂ n from n = 5 on.
    let limit = count * (count.max(2).ilog2() as usize + 1) + 16;
    let mut composite = vec![false; limit];
    let mut primes = Vec::with_capacity(count);
    for number in 2..limit {
        if !composite[number] && primes.len() < count {
            primes.push(number as u32);
            (number.saturating_mul(number)..limit)
                .step_by(number)
                .for_each(|multiple| composite[multiple] = true);
        }
    }
    primes
}

pub(crate) fn product(symbols: &[usize], primes: &[u32]) -> BigUint {
    symbols.iter().map(|&symbol| primes[symbol]).product()
}

/// The symbols of a card, a repeated prime as often as it divides. None if it has other factors.
pub(crate) fn factor(card: &BigUint, primes: &[u32]) -> Option<Vec<usize>> {
    let (mut rest, mut symbols) = (card.clone(), Vec::new());
    // One long division serves three primes, as each is below 2²¹.
    for (chunk, three) in primes.chunks(3).enumerate() {
        if rest <= BigUint::ONE {
            break;
        }
        let modulus: u64 = three.iter().copied().map(u64::from).product();
        let step = |carry: u64, word: u64| {
            ((u128::from(carry) << 64 | u128::from(word)) % u128::from(modulus)) as u64
        };
        let remainder = rest.iter_u64_digits().rev().fold(0, step);
        for (place, &prime) in three.iter().enumerate() {
            while remainder.is_multiple_of(prime.into()) && &rest % prime == BigUint::ZERO {
                rest /= prime;
                symbols.push(chunk * 3 + place);
            }
        }
    }
    (rest == BigUint::ONE).then_some(symbols)
}
