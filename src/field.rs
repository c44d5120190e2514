//! The finite field GF(pᵏ). Arithmetic mod q is a field only for a prime q: mod 4, 2·2 = 0, and
//! two lines of a plane would meet twice.

/// `(p, k)` if `q` is pᵏ for a prime p.
pub(crate) fn prime_power(q: usize) -> Option<(usize, u32)> {
    let p = (2..=q).find(|p| q.is_multiple_of(*p))?;
    (p.pow(q.ilog(p)) == q).then_some((p, q.ilog(p)))
}

/// An element is a polynomial over GF(p), stored as the number with its coefficients as digits.
#[derive(Debug)]
pub(crate) struct FiniteField {
    order: usize,
    prime: usize,
    products: Vec<u8>,
    differences: Vec<u8>,
}

impl FiniteField {
    /// The fields of the prime powers whose product is `order`.
    pub(crate) fn factors(order: usize) -> Option<Vec<Self>> {
        let is_whole_power = |&q: &usize| {
            order.is_multiple_of(q)
                && prime_power(q).is_some_and(|(p, _)| !(order / q).is_multiple_of(p))
        };
        (2..=order).rev().filter(is_whole_power).map(Self::new).collect()
    }

    /// None unless the order is a prime power up to 256.
    pub(crate) fn new(order: usize) -> Option<Self> {
        let (p, k) = prime_power(order).filter(|_| order <= 256)?;
        // a + times·b, digit by digit.
        let add = |a: usize, b: usize, times: usize| -> usize {
            (0..k)
                .map(|i| p.pow(i))
                .map(|place| (a / place + times * (b / place)) % p * place)
                .sum()
        };
        // The powers of x when xᵏ is replaced by `rule`. A rule under which they run through every
        // non-zero element makes a field, and gives its logarithms.
        let powers_under = |rule: usize| {
            let times_x = |&a: &usize| Some(add(a * p % order, rule, a * p / order));
            let powers: Vec<usize> = std::iter::successors(Some(1), times_x).take(order).collect();
            (powers[1..].iter().position(|&power| power == 1) == Some(order - 2)).then_some(powers)
        };
        let powers = (1..order).find_map(powers_under)?;
        let mut products = vec![0; order * order];
        for (i, j) in itertools::iproduct!(0..order - 1, 0..order - 1) {
            products[powers[i] * order + powers[j]] = powers[(i + j) % (order - 1)] as u8;
        }
        let differences =
            itertools::iproduct!(0..order, 0..order).map(|(a, b)| add(a, b, p - 1) as u8);
        Some(Self { order, prime: p, products, differences: differences.collect() })
    }

    pub(crate) fn order(&self) -> usize {
        self.order
    }

    pub(crate) fn multiply(&self, a: usize, b: usize) -> usize {
        self.products[a * self.order + b].into()
    }

    pub(crate) fn add(&self, a: usize, b: usize) -> usize {
        self.subtract(a, self.subtract(0, b))
    }

    /// aᵖ, which keeps both sums and products.
    pub(crate) fn frobenius(&self, a: usize) -> usize {
        (1..self.prime).fold(a, |power, _| self.multiply(power, a))
    }

    pub(crate) fn subtract(&self, a: usize, b: usize) -> usize {
        self.differences[a * self.order + b].into()
    }
}
