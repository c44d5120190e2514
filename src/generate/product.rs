//! Cartesian products.

use super::walk::{Scheme, Walk, generator};
use super::{BigUint, count};

/// Every way to take one index from each of several ranges, counted like an odometer.
///
/// ```
/// use kombo::generate::Product;
///
/// let rows: Vec<_> = Product::new(&[2, 3]).into_iter().skip(2).take(2).collect();
/// assert_eq!(rows, [[0, 2], [1, 0]]);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Product(Walk<Odometer>);
generator!(Product);

impl Product {
    /// Place `i` runs below `sizes[i]`. No places give one empty row; a size of 0 gives none.
    pub fn new(sizes: &[usize]) -> Self {
        let len = count::product(sizes.iter().copied());
        Self(Walk::new(Odometer { sizes: sizes.into() }, len, sizes.len()))
    }

    /// The nᵏ arrangements of `k` of `n` items when an item may be taken again.
    pub fn power(n: usize, k: usize) -> Self {
        Self::new(&vec![n; k])
    }
}

#[derive(Clone, Debug)]
struct Odometer {
    sizes: Box<[usize]>,
}

impl Odometer {
    fn fill_highest(&self, row: &mut [usize], from: usize) {
        for (index, size) in row.iter_mut().zip(&self.sizes).skip(from) {
            *index = size - 1;
        }
    }
}

impl Scheme for Odometer {
    fn first(&mut self, row: &mut [usize]) {
        row.fill(0);
    }

    fn last(&mut self, row: &mut [usize]) {
        self.fill_highest(row, 0);
    }

    #[inline]
    fn successor(&mut self, row: &mut [usize]) -> bool {
        let Some(place) = row.iter().zip(&self.sizes).rposition(|(i, size)| i + 1 < *size) else {
            return false;
        };
        row[place] += 1;
        row[place + 1..].fill(0);
        true
    }

    fn predecessor(&mut self, row: &mut [usize]) -> bool {
        let Some(place) = row.iter().rposition(|&index| index > 0) else {
            return false;
        };
        row[place] -= 1;
        self.fill_highest(row, place + 1);
        true
    }

    fn unrank(&mut self, _: &BigUint, rank: &BigUint, row: &mut [usize]) {
        count::to_digits(rank, |place| self.sizes[place], row);
    }

    fn rank(&self, _: &BigUint, row: &[usize]) -> Option<BigUint> {
        let mut places = row.iter().zip(&self.sizes);
        places.try_fold(BigUint::ZERO, |rank, (&i, &size)| (i < size).then(|| rank * size + i))
    }
}
