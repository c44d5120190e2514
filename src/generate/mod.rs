//! Lazy, seekable generators over indices.
//!
//! A generator is a list that is never built. It knows its exact length, steps either way in
//! place, and jumps to any row. Rows are slices of indices, in lexicographic order; look them up
//! in your own items.
//!
//! | | Order does not matter | Order matters |
//! |---|---|---|
//! | Each item once | [`Combinations`] | [`Permutations`] |
//! | Items may repeat | [`CombinationsWithRepetition`] | [`Product`] |
//! | Some items are equal | [`MultisetCombinations`] | [`MultisetPermutations`] |
//!
//! A [`Sieve`] adds ranges of sizes, splits into groups, and [`Rule`]s such as a sum. Its
//! generator, [`Ruled`], still counts, steps and seeks.
//!
//! ```
//! use kombo::generate::{BigUint, Combinations, Generator};
//!
//! let mut hands = Combinations::new(52, 5);
//! assert_eq!(hands.len(), &BigUint::from(2_598_960u32));
//! assert_eq!(hands.next(), Some(&[0, 1, 2, 3, 4][..]));
//!
//! let millionth = hands.seek(&BigUint::from(999_999u32)).unwrap().to_vec();
//! assert_eq!(hands.rank(&millionth), Some(BigUint::from(999_999u32)));
//! ```

mod bits;
mod combinadic;
mod combinations;
mod count;
mod multiset_combinations;
mod multiset_permutations;
mod permutations;
mod product;
mod ranges;
mod rule;
mod sieve;
mod stock;
mod verdict;
mod walk;

pub(crate) use bits::members;
pub use combinations::{Combinations, CombinationsWithRepetition};
pub(crate) use count::{binomial, common_step};
pub use multiset_combinations::MultisetCombinations;
pub use multiset_permutations::MultisetPermutations;
pub use num_bigint::BigUint;
pub use permutations::Permutations;
pub use product::Product;
pub use ranges::Ranges;
pub use rule::Rule;
pub(crate) use rule::{Condition, Figure};
pub use sieve::{GROUP_BREAK, Groups, Ruled, Sieve, SieveError};
pub(crate) use sieve::{
    Goal, HeadWalk, MOST_NAMED, MOST_TO_SPLIT, Problem, Ranking, Search, Sifted, Situation,
    TABLE_BYTES, Unit, groups_in, row_of_groups,
};
pub(crate) use verdict::sorted;

/// A position in a list of rows that is never built.
///
/// A new generator stands before its first row. A move that would leave the list returns `None`
/// and changes nothing. In every generator here but [`Ruled`], [`next`](Self::next) and
/// [`prev`](Self::prev) never allocate.
pub trait Generator {
    /// The exact number of rows.
    fn len(&self) -> &BigUint;

    /// Whether there are no rows. A list of one empty row is not empty.
    fn is_empty(&self) -> bool {
        *self.len() == BigUint::ZERO
    }

    /// The row that the generator stands on, or `None` before the first move.
    fn current(&self) -> Option<&[usize]>;

    /// Moves to the next row and lends it.
    fn next(&mut self) -> Option<&[usize]>;

    /// Moves to the previous row and lends it.
    fn prev(&mut self) -> Option<&[usize]>;

    /// Moves to the row that has `rank` rows before it, and lends it.
    fn seek(&mut self, rank: &BigUint) -> Option<&[usize]>;

    /// How many rows come before `row`, or `None` if it is not in the list.
    fn rank(&self, row: &[usize]) -> Option<BigUint>;
}

/// A plain [`Iterator`] over the rows after a generator's position. It allocates each row.
///
/// ```
/// use kombo::generate::Permutations;
///
/// let rows: Vec<_> = Permutations::new(3, 2).into_iter().take(3).collect();
/// assert_eq!(rows, [[0, 1], [0, 2], [1, 0]]);
/// ```
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct IntoIter<G>(G);

impl<G: Generator> Iterator for IntoIter<G> {
    type Item = Vec<usize>;

    fn next(&mut self) -> Option<Vec<usize>> {
        self.0.next().map(<[usize]>::to_vec)
    }

    /// Seeks, so `skip` and `nth` cost the same for any distance.
    fn nth(&mut self, n: usize) -> Option<Vec<usize>> {
        let passed = self.0.current().and_then(|row| self.0.rank(row));
        let target = passed.map_or(BigUint::ZERO, |rank| rank + 1u32) + n;
        if target >= *self.0.len() && !self.0.is_empty() {
            self.0.seek(&(self.0.len() - 1u32));
            return None;
        }
        self.0.seek(&target).map(<[usize]>::to_vec)
    }
}

impl<G: Generator> std::iter::FusedIterator for IntoIter<G> {}
