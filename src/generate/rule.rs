//! What can be asked of a row.

use itertools::Itertools;

use super::ranges::Ranges;

/// Something that is true or false of a row. A [`Sieve`](super::Sieve) keeps or drops the rows of
/// which it is true. Items and positions count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Rule(pub(super) Condition);

/// Every set of items here ascends, and has no item twice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Condition {
    Sum(Ranges),
    Gap(Ranges),
    /// Sets of items, each with how many of them the row may hold. Every set must pass.
    Counts(Vec<(Vec<usize>, Ranges)>),
    /// One of the positions holds one of the items.
    At(Vec<usize>, Vec<usize>),
    /// How many positions must hold their own item, and each position's own item.
    Fixed(Ranges, Vec<usize>),
    Next(Vec<usize>, Vec<usize>),
    Before(Vec<usize>, Vec<usize>),
    Together(Vec<usize>),
}

fn set(items: impl IntoIterator<Item = usize>) -> Vec<usize> {
    items.into_iter().sorted_unstable().dedup().collect()
}

impl Rule {
    /// The values of the row's items add up to one of `totals`.
    pub fn sum(totals: impl Into<Ranges>) -> Self {
        Self(Condition::Sum(totals.into()))
    }

    /// With the row's values in ascending order, each exceeds the one before by one of `steps`. It
    /// is for [`Sieve::choose`](super::Sieve::choose).
    pub fn gap(steps: impl Into<Ranges>) -> Self {
        Self(Condition::Gap(steps.into()))
    }

    /// The row holds all of `items`. An item that is named twice must be there twice.
    pub fn has(items: impl IntoIterator<Item = usize>) -> Self {
        Self::has_one_of_each(items.into_iter().map(|item| vec![item]))
    }

    /// Like [`Self::has`], where any item of a set will do.
    pub(crate) fn has_one_of_each(sets: impl IntoIterator<Item = Vec<usize>>) -> Self {
        let sets = sets.into_iter().map(set).sorted().dedup_with_count();
        Self(Condition::Counts(
            sets.map(|(times, items)| (items, (times as i64..).into())).collect(),
        ))
    }

    /// The number of positions that hold one of `items` is in `many`.
    pub fn count(many: impl Into<Ranges>, items: impl IntoIterator<Item = usize>) -> Self {
        Self(Condition::Counts(vec![(set(items), many.into())]))
    }

    /// The row has this position, and one of `items` is there.
    pub fn at(position: usize, items: impl IntoIterator<Item = usize>) -> Self {
        Self::at_any([position], items)
    }

    /// Like [`Self::at`], where any of `positions` will do.
    pub(crate) fn at_any(
        positions: impl IntoIterator<Item = usize>,
        items: impl IntoIterator<Item = usize>,
    ) -> Self {
        Self(Condition::At(set(positions), set(items)))
    }

    /// The number of positions at which the row agrees with `original` is in `many`. It is for
    /// [`Sieve::arrange`](super::Sieve::arrange), where 0 gives derangements.
    pub fn fixed(many: impl Into<Ranges>, original: impl IntoIterator<Item = usize>) -> Self {
        Self(Condition::Fixed(many.into(), original.into_iter().collect()))
    }

    /// Somewhere `a` and `b` are side by side, either way round. It is for
    /// [`Sieve::arrange`](super::Sieve::arrange).
    pub fn next(a: usize, b: usize) -> Self {
        Self::any_next(vec![a], vec![b])
    }

    /// Like [`Self::next`], where any item of each set will do.
    pub(crate) fn any_next(a: Vec<usize>, b: Vec<usize>) -> Self {
        Self(Condition::Next(set(a), set(b)))
    }

    /// The row holds both, and its first `a` comes earlier than its first `b`. It is for
    /// [`Sieve::arrange`](super::Sieve::arrange).
    pub fn before(a: usize, b: usize) -> Self {
        Self::any_before(vec![a], vec![b])
    }

    /// Like [`Self::before`], where any item of each set will do.
    pub(crate) fn any_before(a: Vec<usize>, b: Vec<usize>) -> Self {
        Self(Condition::Before(set(a), set(b)))
    }

    /// One group holds all of `items`. It is for [`Sieve::split`](super::Sieve::split).
    pub fn together(items: impl IntoIterator<Item = usize>) -> Self {
        Self(Condition::Together(set(items)))
    }
}

impl Condition {
    /// The sets of items that it names.
    pub(super) fn sets(&self) -> Vec<&[usize]> {
        match self {
            Self::Sum(_) | Self::Gap(_) => Vec::new(),
            Self::Counts(counts) => counts.iter().map(|count| &count.0[..]).collect(),
            Self::At(_, items) | Self::Fixed(_, items) | Self::Together(items) => vec![items],
            Self::Next(a, b) | Self::Before(a, b) => vec![a, b],
        }
    }
}
