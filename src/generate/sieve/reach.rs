//! Which sums the rest of a row can have, without a table of counts.
//!
//! Every answer may allow too much, and never too little. The lowest and the highest sum come from
//! the values in their order. Between those, sums lie on a grid: with values that differ only by
//! whole dollars, three of them always end in the same cents. Short endings are listed one by one.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::cursor::Tree;
use super::problem::{Form, Problem};
use crate::generate::rule::Values;
use crate::generate::{Ranges, common_step};

/// The lowest and the highest sum of no ending at all.
pub(super) const NO_SUMS: (i64, i64) = (i64::MAX, i64::MIN);
/// The most entries in a table of extremes, and the most additions that list short endings.
const MOST_TABLED: usize = 1_100_000;
const MOST_ADDED: usize = 700_000;
/// A search among listed endings looks at no more than this many that start too early.
const MOST_PASSED: usize = 48;

/// `known`, widened to take in `others` plus a value.
#[inline]
pub(super) fn widened(known: (i64, i64), others: (i64, i64), value: i64) -> (i64, i64) {
    match others {
        NO_SUMS => known,
        (low, high) => (known.0.min(low + value), known.1.max(high + value)),
    }
}

/// What is left of a row.
#[derive(Clone, Copy)]
pub(super) struct Rest<'a> {
    /// How many positions are filled, and how many are still to fill.
    pub(super) position: usize,
    pub(super) left: usize,
    /// No later item is lower.
    pub(super) from: usize,
    /// How often the row has each item.
    pub(super) uses: &'a [usize],
}

/// The lowest and the highest sum of some values over the endings of a row.
pub(super) enum Extremes {
    /// The items from the lowest value to the highest.
    Sorted(Arc<[i64]>, Vec<usize>),
    /// In `choose`: for each first item, those of every number of items up to this many.
    ByItem(Vec<(i64, i64)>, usize),
    /// In `cross`: those of each list and the lists after it.
    ByList(Vec<(i64, i64)>),
}

impl Extremes {
    /// With `is_tabled` it takes longer to make, and answers at once.
    pub(super) fn new(problem: &Problem, values: &Arc<[i64]>, is_tabled: bool) -> Self {
        let width = problem.sizes.end().saturating_add(1);
        match &problem.form {
            Form::Cross(starts) => {
                let mut lists = vec![(0, 0)];
                for (&end, &start) in starts.iter().rev().tuple_windows() {
                    let (low, high) =
                        values[start..end].iter().minmax().into_option().unwrap_or((&0, &0));
                    lists.push(lists.last().map_or((0, 0), |rest| (rest.0 + low, rest.1 + high)));
                }
                lists.reverse();
                Self::ByList(lists)
            }
            Form::Choose if is_tabled && width.saturating_mul(values.len() + 1) <= MOST_TABLED => {
                let mut table = vec![NO_SUMS; width * (values.len() + 1)];
                table.iter_mut().step_by(width).for_each(|empty| *empty = (0, 0));
                for (item, left) in (0..values.len()).rev().cartesian_product(1..width) {
                    // An ending is lowest or highest with all the copies that it can take, with none, or
                    // with just enough, which the same item's shorter ending allows for.
                    let (uses, mut ends) =
                        (problem.most_uses(item), table[(item + 1) * width + left]);
                    let next = if uses >= left { item } else { item + 1 };
                    for times in
                        (1..=if uses >= left { 1 } else { uses }).filter(|&times| times <= left)
                    {
                        let rest = table[next * width + left - times];
                        ends = widened(ends, rest, values[item] * times as i64);
                    }
                    table[item * width + left] = ends;
                }
                Self::ByItem(table, width)
            }
            _ => Self::Sorted(
                values.clone(),
                (0..values.len()).sorted_by_key(|&it| values[it]).collect(),
            ),
        }
    }

    #[inline]
    pub(super) fn of(&self, problem: &Problem, rest: Rest) -> (i64, i64) {
        match self {
            _ if rest.left == 0 => (0, 0),
            Self::ByList(lists) => lists[rest.position],
            Self::ByItem(table, width) => table[rest.from * width + rest.left],
            Self::Sorted(values, order) => {
                let spare = |item: usize| match item >= rest.from {
                    true => problem.most_uses(item) - rest.uses[item],
                    false => 0,
                };
                extremes(order, |item| (values[item], spare(item)), rest.left)
            }
        }
    }
}

/// The lowest and the highest sum of `left` copies. `order` has the items from the lowest value to
/// the highest, and `stock` gives an item's value and its spare copies.
#[inline]
pub(super) fn extremes(
    order: &[usize],
    stock: impl Fn(usize) -> (i64, usize),
    left: usize,
) -> (i64, i64) {
    let first = |items: &mut dyn Iterator<Item = &usize>| {
        let (mut sum, mut left) = (0, left);
        while left > 0 {
            let (value, spare) = stock(*items.next()?);
            (sum, left) = (sum + value * spare.min(left) as i64, left - spare.min(left));
        }
        Some(sum)
    };
    first(&mut order.iter()).zip(first(&mut order.iter().rev())).unwrap_or(NO_SUMS)
}

/// The largest number that divides the difference of any two values, or 1 if all are equal.
fn step_between(values: &[i64]) -> i64 {
    common_step(values.iter().map(|value| value - values[0]))
}

/// The sums that lie between the extremes.
pub(super) struct Grid {
    /// Every value is `base` and some multiple of `step`.
    base: i64,
    step: i64,
    /// For each length from 1, each sum of an ending, with the latest item that such an ending can
    /// start at. They ascend.
    endings: Vec<Vec<(i64, u32)>>,
}

impl Grid {
    pub(super) fn new(problem: &Problem, values: &[i64], lists_endings: bool) -> Self {
        let (base, step) = (values.first().copied().unwrap_or(0), step_between(values));
        let (mut endings, mut added) = (Vec::new(), 0);
        let mut shorter = vec![(0, u32::MAX)];
        while lists_endings && endings.len() + 1 < *problem.sizes.end() {
            added += shorter.iter().map(|it| (it.1 as usize).min(values.len()) + 1).sum::<usize>();
            if added > MOST_ADDED || shorter.is_empty() {
                break;
            }
            let mut latest = FxHashMap::default();
            for &(sum, first) in &shorter {
                let may_lead = |&item: &usize| item < first as usize || problem.most_uses(item) > 1;
                for item in (0..values.len().min(first as usize + 1)).filter(may_lead) {
                    let known = latest.entry(sum + values[item]).or_insert(0);
                    *known = (item as u32).max(*known);
                }
            }
            shorter = latest.into_iter().sorted_unstable_by_key(|ending| ending.0).collect();
            endings.push(shorter.clone());
        }
        Self { base, step, endings }
    }

    /// No ending has a sum from `bound` up to this, or with `up` false down to it.
    #[inline]
    fn next(&self, bound: i64, up: bool, left: usize, from: usize) -> Option<i64> {
        let Some(endings) = self.endings.get(left.wrapping_sub(1)) else {
            let past = if self.step == 1 {
                0
            } else {
                (bound - self.base * left as i64).rem_euclid(self.step)
            };
            return Some(if up && past > 0 { bound - past + self.step } else { bound - past });
        };
        let fits = |(passed, ending): &(usize, &(i64, u32))| {
            ending.1 as usize >= from || *passed == MOST_PASSED
        };
        let (below, above) =
            endings.split_at(endings.partition_point(|it| it.0 < bound + i64::from(!up)));
        match up {
            true => above.iter().enumerate().find(fits),
            false => below.iter().rev().enumerate().find(fits),
        }
        .map(|(_, ending)| ending.0)
    }
}

/// The sums that a row can still come to.
#[derive(Clone, Copy)]
pub(super) struct Reach<'a> {
    pub(super) grid: &'a Grid,
    /// The sum so far, and the extremes of the ending.
    pub(super) sum: i64,
    pub(super) ends: (i64, i64),
    pub(super) left: usize,
    pub(super) from: usize,
}

impl Reach<'_> {
    /// The lowest `wanted` sum from `low` to `high` that may be in reach, or with `up` false the highest.
    #[inline]
    pub(super) fn first(&self, wanted: &Ranges, (low, high): (i64, i64), up: bool) -> Option<i64> {
        let Self { grid, sum, ends, left, from } = *self;
        if ends == NO_SUMS {
            return None;
        }
        let (low, high) = (low.max(sum + ends.0), high.min(sum + ends.1));
        let within = |span: (i64, i64)| {
            let (low, high) = (span.0.max(low), span.1.min(high));
            let next = grid.next(if up { low } else { high } - sum, up, left, from)? + sum;
            (low..=high).contains(&next).then_some(next)
        };
        let mut spans = wanted.spans_in(low, high).filter(|_| low <= high);
        if up { spans.find_map(within) } else { spans.filter_map(within).last() }
    }

    #[inline]
    pub(super) fn meets(&self, wanted: &Ranges) -> bool {
        self.first(wanted, (i64::MIN, i64::MAX), true).is_some()
    }
}

impl Problem {
    /// In `choose` under a sum: about how many sums a table would have in all, and in its fullest
    /// layer, which is all that a count holds at once. The states of other rules would add to these.
    pub(super) fn sums_in_table(&self) -> Option<[f64; 2]> {
        let (wanted, longest) = (self.sums()?.ends()?, *self.sizes.end());
        let values =
            (0..self.items()).flat_map(|it| vec![self.values[it]; self.most_uses(it).min(longest)]);
        let values = (self.form == Form::Choose && !self.repeat)
            .then(|| values.sorted_unstable().collect_vec())?;
        let step = step_between(&values);
        let different = values.iter().dedup().count() as f64;
        let [lows, highs] = [false, true].map(|is_high| {
            let ordered = (0..values.len())
                .map(|at| values[if is_high { values.len() - 1 - at } else { at }]);
            let sums = ordered
                .scan(0.0, |sum, value| Some(*sum + value as f64).inspect(|next| *sum = *next));
            [0.0].into_iter().chain(sums).take(longest + 1).collect_vec()
        });
        let (mut layer, mut subsets, mut multisets) = (0.0, 1.0, 1.0);
        for left in 1..lows.len() {
            subsets *= (values.len() + 1 - left) as f64 / left as f64;
            multisets *= (different + left as f64 - 1.0) / left as f64;
            // An ending is kept only if some start brings it to a wanted sum.
            let starts = self.sizes.start().saturating_sub(left)..=lows.len() - 1 - left;
            let lowest = lows.get(starts.clone())?.iter().copied().fold(f64::MAX, f64::min);
            let highest = highs[starts].iter().copied().fold(f64::MIN, f64::max);
            let width = highs[left].min(wanted.1 as f64 - lowest)
                - lows[left].max(wanted.0 as f64 - highest);
            layer += (width.max(0.0) / step as f64).min(subsets).min(multisets);
        }
        // Later items have fewer endings, which a quarter allows for.
        Some([layer * self.items() as f64 / 4.0, layer])
    }
}

/// A tree that knows the lowest and the highest sum of any values over the endings from its node.
pub(super) trait Summed: Tree + Clone + 'static {
    type Extremes: Send + Sync;

    /// With `is_tabled` they take longer to make, and answer at once.
    fn extremes(&self, values: &Values, is_tabled: bool) -> Self::Extremes;

    fn ends(&self, extremes: &Self::Extremes) -> (i64, i64);

    /// The items still to come, and the lowest that any can be.
    fn left_and_from(&self) -> (usize, usize);
}
