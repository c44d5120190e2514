//! In how many ways a row can take so many items of each kind.

use crate::generate::BigUint;
use crate::generate::count::binomial;

/// What a kind has to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Supply {
    /// So many different items, each once.
    Once(usize),
    /// So many different items, each any number of times.
    Endless(usize),
    /// So many copies of one item.
    Copies(usize),
}

impl Supply {
    /// The factor and the divisor that turn the ways to take so many items into those for one more.
    pub(super) fn growth(self, taken: usize, is_ordered: bool) -> (usize, usize) {
        match (self, is_ordered) {
            (Self::Once(items), true) => (items - taken, 1),
            (Self::Once(items), false) => (items - taken, taken + 1),
            (Self::Endless(items), true) => (items, 1),
            (Self::Endless(items), false) => (items + taken, taken + 1),
            (Self::Copies(copies), _) => (usize::from(taken < copies), 1),
        }
    }

    /// The ways to take 0, 1, 2 and so on of its items, up to `most`.
    fn ways(self, most: usize, is_ordered: bool) -> Vec<BigUint> {
        let mut ways = vec![BigUint::ONE];
        for taken in 0..most {
            let (by, over) = self.growth(taken, is_ordered);
            if by == 0 {
                break;
            }
            ways.push(&ways[taken] * by / over);
        }
        ways
    }
}

#[derive(Debug)]
pub(super) struct Weights {
    /// For each kind, the ways to add so many of its items to those that the row starts with.
    ways: Vec<Vec<BigUint>>,
    /// How many items of each kind the row starts with, and how many of all later kinds.
    held: Vec<(usize, usize)>,
    is_ordered: bool,
}

impl Weights {
    /// Each kind comes with how many of it the row starts with. Up to `most` items are added.
    pub(super) fn new(kinds: &[(Supply, usize)], most: usize, is_ordered: bool) -> Self {
        let mut later: usize = kinds.iter().map(|kind| kind.1).sum();
        let held = kinds.iter().map(|&(_, held)| {
            later -= held;
            (held, later)
        });
        let ways = kinds.iter().map(|kind| kind.0.ways(most, is_ordered)).collect();
        Self { ways, held: held.collect(), is_ordered }
    }

    /// The most items of each kind that a row can have.
    pub(super) fn limits(&self) -> impl Iterator<Item = usize> {
        self.ways.iter().zip(&self.held).map(|(ways, held)| held.0 + ways.len() - 1)
    }

    /// The ways for a row to have `times` items of a kind, and `others` of the later kinds. In an
    /// ordered row, those that are added also choose their positions among the free ones.
    pub(super) fn of(&self, kind: usize, times: usize, others: usize) -> BigUint {
        let (held, later) = self.held[kind];
        match (times.checked_sub(held), others.checked_sub(later)) {
            (Some(added), Some(free)) if self.is_ordered => {
                binomial(added + free, added) * &self.ways[kind][added]
            }
            (Some(added), Some(_)) => self.ways[kind][added].clone(),
            _ => BigUint::ZERO,
        }
    }
}
