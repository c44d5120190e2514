//! What can be asked of a row.

use std::sync::Arc;

use itertools::Itertools;

use super::ranges::Ranges;

/// Something that is true or false of a row. A [`Sieve`](super::Sieve) keeps or drops the rows of
/// which it is true. Items and positions count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Rule(pub(crate) Condition);

/// Each item's value.
pub(super) type Values = Arc<[i64]>;

/// Every set of items here ascends, and has no item twice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Condition {
    /// Here and for a gap, a rule with no values of its own gets the sieve's when that is checked.
    Sum(Ranges, Values),
    Gap(Ranges, Values),
    /// Some items, and how many of them the row may hold.
    Count(Vec<usize>, Ranges),
    /// A figure of the row's groups, and the group of each item that has one.
    Grouped(Figure, Arc<[Option<u32>]>),
    /// One of the positions holds one of the items.
    At(Vec<usize>, Vec<usize>),
    /// How many positions must hold their own item, and each position's own item.
    Fixed(Ranges, Vec<usize>),
    /// Likewise where an item of the same group will do: each position's group, and each item's.
    Alike(Ranges, Values, Values),
    /// The length of the shortest cycle, where position 0 is item 0's own, and so on.
    Cycle(Ranges),
    Next(Vec<usize>, Vec<usize>),
    Before(Vec<usize>, Vec<usize>),
    Together(Vec<usize>),
    /// Every group of a split passes this.
    Every(Box<Self>),
    Not(Box<Self>),
    All(Vec<Self>),
    Any(Vec<Self>),
}

/// What is asked of a row's groups, where a group is the items that share a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Figure {
    /// The size of the largest group.
    Same(Ranges),
    /// The sizes of the groups of two or more, largest first, are one of these lists.
    Class(Vec<Vec<usize>>),
    /// The length of the longest run of consecutive values.
    Run(Ranges),
}

fn set(items: impl IntoIterator<Item = usize>) -> Vec<usize> {
    items.into_iter().sorted_unstable().dedup().collect()
}

impl Rule {
    /// The values of the row's items add up to one of `totals`.
    pub fn sum(totals: impl Into<Ranges>) -> Self {
        Self(Condition::Sum(totals.into(), [].into()))
    }

    /// With the row's values in ascending order, each exceeds the one before by one of `steps`. It
    /// is for [`Sieve::choose`](super::Sieve::choose).
    pub fn gap(steps: impl Into<Ranges>) -> Self {
        Self(Condition::Gap(steps.into(), [].into()))
    }

    /// The row holds all of `items`. An item that is named twice must be there twice.
    pub fn has(items: impl IntoIterator<Item = usize>) -> Self {
        Self::has_one_of_each(items.into_iter().map(|item| vec![item]))
    }

    /// Like [`Self::has`], where any item of a set will do.
    pub(crate) fn has_one_of_each(sets: impl IntoIterator<Item = Vec<usize>>) -> Self {
        let sets = sets.into_iter().map(set).sorted().dedup_with_count();
        Self::all(sets.map(|(times, items)| Self::count(times as i64.., items)))
    }

    /// The number of positions that hold one of `items` is in `many`.
    pub fn count(many: impl Into<Ranges>, items: impl IntoIterator<Item = usize>) -> Self {
        Self(Condition::Count(set(items), many.into()))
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

    /// Like [`Self::fixed`], where an item may stand in the place of any other in its group.
    pub(crate) fn fixed_by_group(many: Ranges, original: Vec<usize>, groups: &[i64]) -> Self {
        let homes = original.iter().map(|&item| groups[item]).collect_vec();
        if many.single() != Some(0) {
            return Self(Condition::Alike(many, homes.into(), groups.into()));
        }
        // With none in place these are bars, which have quick ways to be counted.
        let places = homes.iter().zip(0..).into_group_map().into_iter().sorted();
        let bar = |(group, places): (_, Vec<usize>)| {
            Self::at_any(places, groups.iter().positions(|other| other == group)).not()
        };
        Self::all(
            [Self::fixed(0, original)]
                .into_iter()
                .chain(places.filter(|it| it.1.len() > 1).map(bar)),
        )
    }

    /// The shortest cycle of an arrangement of every item has one of these lengths.
    pub(crate) fn cycle(lengths: Ranges) -> Self {
        Self(Condition::Cycle(lengths))
    }

    /// No group of a split holds two of `items`.
    pub(crate) fn apart(items: Vec<usize>) -> Self {
        Self(Condition::Every(Self::count(..=1, items).0.into()))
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

    /// The same sum or gap, of these values in place of the sieve's.
    pub(crate) fn of_values(mut self, values: &[i64]) -> Self {
        if let Condition::Sum(_, own) | Condition::Gap(_, own) = &mut self.0 {
            *own = values.into();
        }
        self
    }

    /// A rule about the groups of items that share a value. An item with none is in no group.
    pub(crate) fn grouped(figure: Figure, values: &[Option<i64>]) -> Self {
        // Groups are numbered from 1 in the order of their values, and skip a number where the
        // values do, so that consecutive values have consecutive groups.
        let distinct = values.iter().flatten().copied().sorted_unstable().dedup().collect_vec();
        let mut groups = vec![1];
        for (low, high) in distinct.iter().tuple_windows() {
            groups.push(groups[groups.len() - 1] + if low + 1 == *high { 1 } else { 2 });
        }
        let group = |value: i64| groups[distinct.partition_point(|&other| other < value)];
        Self(Condition::Grouped(figure, values.iter().map(|value| value.map(group)).collect()))
    }

    pub(crate) fn not(self) -> Self {
        Self(match self.0 {
            Condition::Sum(totals, values) => Condition::Sum(totals.complement(), values),
            other => Condition::Not(other.into()),
        })
    }

    pub(crate) fn all(rules: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(rules, Condition::All, |all, totals| all.and(&totals))
    }

    pub(crate) fn any(rules: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(rules, Condition::Any, Ranges::or)
    }

    /// Sums of the same values become one sum, which is far cheaper to count than a join.
    fn joined(
        rules: impl IntoIterator<Item = Self>,
        join: fn(Vec<Condition>) -> Condition,
        merge: fn(Ranges, Ranges) -> Ranges,
    ) -> Self {
        let parts = rules.into_iter().map(|rule| rule.0);
        let parts = parts.sorted_by_key(|part| matches!(part, Condition::Sum(..)));
        let parts = parts.coalesce(|a, b| match (a, b) {
            (Condition::Sum(a, values), Condition::Sum(b, same)) if values == same => {
                Ok(Condition::Sum(merge(a, b), values))
            }
            apart => Err(apart),
        });
        Self(parts.exactly_one().unwrap_or_else(|parts| join(parts.collect())))
    }
}

impl Condition {
    /// The sets of items that it names, unless it is a join.
    pub(super) fn sets(&self) -> Vec<&[usize]> {
        match self {
            Self::Count(items, _)
            | Self::At(_, items)
            | Self::Fixed(_, items)
            | Self::Together(items) => vec![items],
            Self::Next(a, b) | Self::Before(a, b) => vec![a, b],
            _ => Vec::new(),
        }
    }

    /// The conditions in it that are no joins.
    pub(super) fn leaves(&self) -> Vec<&Self> {
        match self {
            Self::Not(part) | Self::Every(part) => part.leaves(),
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::leaves).collect(),
            leaf => vec![leaf],
        }
    }

    /// The same joins of other leaves.
    pub(super) fn map(&self, change: &dyn Fn(&Self) -> Self) -> Self {
        self.map_joined(&|part| match part {
            Self::Every(test) => Self::Every(test.map(change).into()),
            leaf => change(leaf),
        })
    }

    /// Like [`Self::map`], where a test of every group is one leaf.
    pub(super) fn map_joined(&self, change: &dyn Fn(&Self) -> Self) -> Self {
        let each = |parts: &[Self]| parts.iter().map(|part| part.map_joined(change)).collect();
        match self {
            Self::Not(part) => Self::Not(part.map_joined(change).into()),
            Self::All(parts) => Self::All(each(parts)),
            Self::Any(parts) => Self::Any(each(parts)),
            leaf => change(leaf),
        }
    }

    /// The simplest conditions that each must be true or false for this one to be as `wanted`.
    pub(crate) fn demands(self, wanted: bool) -> Vec<(Self, bool)> {
        match (self, wanted) {
            (Self::Not(part), _) => part.demands(!wanted),
            (Self::All(parts), true) | (Self::Any(parts), false) => {
                parts.into_iter().flat_map(|part| part.demands(wanted)).collect()
            }
            demand => vec![demand],
        }
    }
}
