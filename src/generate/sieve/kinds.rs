//! Counting by kinds, for rules that ignore the order of a row.
//!
//! A *kind* is the items that no rule tells apart. It matters only how many of each kind a row has,
//! so rows are counted as choices among kinds, each weighed by its number of ways. A deck of 60 with
//! a rule about lands has two kinds. Kinds that share a group stand together, so that each group
//! closes early, and then counts only by its size.

use std::cmp::Reverse;
use std::sync::Arc;

use itertools::Itertools;

use super::classes::alike;
use super::problem::{Form, Problem, Unit};
use super::table::{TableUse, Tables};
use super::weights::{Supply, Weights};
use crate::error::Result;
use crate::generate::BigUint;
use crate::generate::count::falling;
use crate::generate::rule::Condition;
use crate::progress::Progress;

pub(super) struct Kinds {
    pub(super) problem: Problem,
    /// The same rules, with kinds for items.
    of_kinds: Problem,
    pub(super) kind_of: Vec<usize>,
    /// Each kind's supply, and its items in ascending order.
    kinds: Vec<(Supply, Vec<usize>)>,
    is_ordered: bool,
}

/// The rows of one size that start with `row`, and go on with no item lower than `from`.
#[derive(Clone, Copy)]
pub(super) struct Start<'a> {
    pub(super) size: usize,
    pub(super) row: &'a [usize],
    pub(super) from: usize,
}

impl Problem {
    pub(super) fn has_groups(&self) -> bool {
        self.leaves().any(|leaf| matches!(leaf, Condition::Grouped(..)))
    }

    pub(crate) fn ignores_order(&self) -> bool {
        use Condition::{Count, Gap, Grouped, Sum};
        self.leaves().all(|leaf| matches!(leaf, Sum(..) | Gap(..) | Count(..) | Grouped(..)))
    }
}

impl Kinds {
    /// None if the order of a row matters, or if a table of positions is the smaller. That is so
    /// where no item runs out and no rule is about groups. With `by_value`, values part the kinds
    /// even if no rule is about them.
    pub(super) fn new(problem: &Problem, unit: Unit, by_value: bool) -> Option<Self> {
        let longest = *problem.sizes.end();
        let supply = |item: usize| match (unit, problem.copies[item]) {
            (Unit::Draws, copies) if problem.repeat => Supply::Endless(copies),
            (Unit::Draws, copies) | (_, copies @ 0) => Supply::Once(copies),
            _ if problem.repeat => Supply::Endless(1),
            (_, 1) => Supply::Once(1),
            (_, copies) if copies >= longest => Supply::Endless(1),
            (_, copies) => Supply::Copies(copies),
        };
        let runs_out = (0..problem.items()).any(|item| !matches!(supply(item), Supply::Endless(_)));
        if !matches!(problem.form, Form::Choose | Form::Arrange)
            || !problem.ignores_order()
            || !(runs_out || problem.has_groups())
        {
            return None;
        }
        let classes = alike(problem, |item| {
            let stock = match (unit, supply(item)) {
                (Unit::Draws, _) => None,
                (_, supply @ Supply::Copies(_)) => Some((supply, item)),
                (_, supply) => Some((supply, 0)),
            };
            (stock, problem.values.get(item).filter(|_| by_value))
        });
        let members = (0..problem.items()).into_group_map_by(|&item| classes[item]).into_values();
        let orders = orders(problem);
        let members = members.sorted_by_cached_key(|items| {
            (orders.iter().map(|order| order[items[0]]).collect_vec(), items[0])
        });
        let merged = |a, b| match (a, b) {
            (Supply::Once(a), Supply::Once(b)) => Supply::Once(a.saturating_add(b)),
            (Supply::Endless(a), Supply::Endless(b)) => Supply::Endless(a.saturating_add(b)),
            (one, _) => one,
        };
        let kinds = members.filter_map(|items| {
            Some((items.iter().map(|&item| supply(item)).reduce(merged)?, items))
        });
        let (kinds, mut kind_of) = (kinds.collect_vec(), vec![0; problem.items()]);
        for (kind, (_, items)) in kinds.iter().enumerate() {
            items.iter().for_each(|&item| kind_of[item] = kind);
        }
        let of_kinds =
            of_kinds(problem, &kinds.iter().map(|kind| kind.1[0]).collect_vec(), &kind_of);
        let is_ordered = problem.counts_orders(unit);
        Some(Self { problem: problem.clone(), of_kinds, kind_of, kinds, is_ordered })
    }

    pub(super) fn len(&self) -> usize {
        self.kinds.len()
    }

    /// The table of all rows, or of those with one `start`.
    fn table(
        &self,
        (start, is_ordered): (Option<Start>, bool),
        purpose: TableUse,
        budget: usize,
        progress: &Progress,
    ) -> Result<Option<Tables>> {
        let (row, from) = start.map_or((&[][..], 0), |start| (start.row, start.from));
        let sizes = start.map_or(self.problem.sizes.clone(), |start| start.size..=start.size);
        let mut kinds = self
            .kinds
            .iter()
            .map(|(supply, items)| {
                let passed = items.partition_point(|&item| item < from);
                let supply = match *supply {
                    Supply::Once(all) => Supply::Once(all.saturating_sub(passed)),
                    Supply::Endless(all) => Supply::Endless(all - passed),
                    Supply::Copies(all) => Supply::Copies(if passed > 0 { 0 } else { all }),
                };
                (supply, 0)
            })
            .collect_vec();
        for &item in row {
            let (supply, held) = &mut kinds[self.kind_of[item]];
            *held += 1;
            if let (Supply::Once(left) | Supply::Copies(left), true) = (supply, item >= from) {
                *left -= 1;
            }
        }
        // The weights alone may be too large, if many kinds never run out.
        let endless = kinds.iter().filter(|kind| matches!(kind.0, Supply::Endless(_))).count();
        if endless.saturating_mul(*sizes.end()) > budget / 40 {
            return Ok(None);
        }
        let weights = Weights::new(&kinds, sizes.end() - row.len(), is_ordered);
        let (copies, weights) = (weights.limits().collect(), Some(Arc::new(weights)));
        Tables::new(
            &Problem { copies, sizes, weights, ..self.of_kinds.clone() },
            purpose,
            budget,
            progress,
        )
    }

    /// The count of each size, or of the one size of `start`. None if the table does not fit.
    pub(super) fn counts(
        &self,
        start: Option<Start>,
        purpose: TableUse,
        budget: usize,
        progress: &Progress,
    ) -> Result<Option<Vec<BigUint>>> {
        // Different items can stand in any order, so it is enough to count their groups.
        let by_groups =
            self.is_ordered && self.kinds.iter().all(|kind| matches!(kind.0, Supply::Once(_)));
        let tables =
            self.table((start, self.is_ordered && !by_groups), purpose, budget, progress)?;
        let least = start.map_or(*self.problem.sizes.start(), |start| start.size - start.row.len());
        let in_order = |(count, free)| if by_groups { count * falling(free, free) } else { count };
        let counts = tables.as_ref().and_then(Tables::count_of_each_size);
        Ok(counts.map(|counts| counts.zip(least..=usize::MAX).map(in_order).collect()))
    }

    /// The table with the count of every sum.
    pub(super) fn chart(&self, budget: usize, progress: &Progress) -> Result<Option<Tables>> {
        self.table((None, self.is_ordered), TableUse::Charting(Unit::Draws), budget, progress)
    }
}

/// What the kinds are sorted by. Only the first of these closes its groups early, so that is the one
/// with the most groups.
fn orders(problem: &Problem) -> Vec<Vec<i64>> {
    let orders = problem.leaves().filter_map(|leaf| match leaf {
        Condition::Gap(_, values) => Some(values.to_vec()),
        Condition::Grouped(_, groups) => {
            Some(groups.iter().map(|group| group.map_or(0, i64::from)).collect())
        }
        _ => None,
    });
    orders.unique().sorted_by_cached_key(|order| Reverse(order.iter().unique().count())).collect()
}

/// The problem of choosing among kinds, each of which is like one of the items in `samples`.
fn of_kinds(problem: &Problem, samples: &[usize], kind_of: &[usize]) -> Problem {
    fn pick<T: Copy>(all: &[T], samples: &[usize]) -> Arc<[T]> {
        samples.iter().filter_map(|&item| all.get(item).copied()).collect()
    }
    let of_leaf = |leaf: &Condition| match leaf.clone() {
        Condition::Sum(totals, values) => Condition::Sum(totals, pick(&values, samples)),
        Condition::Gap(steps, values) => Condition::Gap(steps, pick(&values, samples)),
        Condition::Grouped(figure, groups) => Condition::Grouped(figure, pick(&groups, samples)),
        Condition::Count(items, many) => Condition::Count(
            items.iter().map(|&item| kind_of[item]).sorted().dedup().collect(),
            many,
        ),
        other => other,
    };
    let rules = problem.rules.iter().map(|(rule, keep)| (rule.map(&of_leaf), *keep)).collect();
    let values = pick(&problem.values, samples);
    Problem { form: Form::Choose, repeat: false, values, rules, ..problem.clone() }
}
