//! The tree of splits that have equal items or rules about each group, and of any split by its spread.
//!
//! A split is made one group at a time, each starting with the first item that is left. Where items
//! are equal, no group may come before the one above it, so splits that look alike come once. The
//! tree counts nothing: [`super::team_counts`] does that apart from it.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::best::Costed;
use super::cursor::Tree;
use super::due::{Due, Plan};
use super::problem::Problem;
use super::reach::{NO_SUMS, extremes, widened};
use super::splits::GROUP_BREAK;
use super::team_rules::{Failed, TeamRules};
use crate::generate::common_step;
use crate::generate::rule::Values;

/// With more items than this, the search for fair groups places those of most value first.
const MOST_IN_ORDER: usize = 12;

/// Some values by the places of their items, and those places from the lowest value to the highest.
struct Column(Vec<i64>, Vec<usize>);

struct Given {
    plan: Plan,
    rules: TeamRules,
    /// The item at each place. The tree takes them in this order.
    items: Vec<usize>,
    /// One for each quota, and then for the values of a spread.
    columns: Vec<Column>,
}

/// A size that a group may have, what is then due, and the fewest and the most groups of that.
type Size = (usize, Due, (usize, usize));

/// A group that is being made.
#[derive(Clone)]
struct Open {
    /// Where it starts in the row, and what was left before it.
    start: usize,
    items: usize,
    failed: Failed,
    sizes: Arc<[Size]>,
    /// The sum of what was left, in each column.
    totals: Vec<i64>,
    /// The lowest and the highest sum of the earlier groups, in the last column.
    ends: (i64, i64),
}

/// Choice 0 ends the group, and starts the next with the first item left. Any other choice c adds the
/// item at place c - 1.
#[derive(Clone)]
pub(super) struct TeamWalk {
    given: Arc<Given>,
    row: Vec<usize>,
    /// The copies that are left at each place.
    left: Vec<usize>,
    /// At a whole row the last has no items.
    groups: Vec<Open>,
}

pub(crate) fn groups_in(row: &[usize]) -> impl Iterator<Item = &[usize]> {
    row.split(|&item| item == GROUP_BREAK)
}

/// The row of a split with these groups, in the usual order.
pub(crate) fn row_of_groups(groups: impl IntoIterator<Item = impl AsRef<[usize]>>) -> Vec<usize> {
    let sorted = |group: &[usize]| group.iter().copied().sorted_unstable().collect_vec();
    let groups = groups.into_iter().map(|group| sorted(group.as_ref()));
    groups.sorted_unstable().collect_vec().join(&GROUP_BREAK)
}

impl TeamWalk {
    pub(super) fn new(problem: &Problem) -> Self {
        Self::in_order(problem, (0..problem.items()).collect(), None)
    }

    fn in_order(problem: &Problem, items: Vec<usize>, spread: Option<Values>) -> Self {
        let rules = TeamRules::new(problem);
        let column = |values: &Values| {
            let values = items.iter().map(|&item| values[item]).collect_vec();
            Column(
                values.clone(),
                (0..values.len()).sorted_by_key(|&place| values[place]).collect(),
            )
        };
        let columns =
            rules.quotas.iter().map(|quota| &quota.values).chain(&spread).map(column).collect();
        let left = items.iter().map(|&item| problem.copies[item]).collect();
        let given = Arc::new(Given { plan: problem.plan(), rules, items, columns });
        Self { given, row: Vec::new(), left, groups: Vec::new() }
    }

    pub(super) fn by_spread(
        problem: &Problem,
        values: &[i64],
        is_reversed: bool,
    ) -> Box<dyn Costed> {
        let is_long = problem.all_copies() > MOST_IN_ORDER;
        let items =
            (0..problem.items()).sorted_by_key(|&item| if is_long { -values[item] } else { 0 });
        let step = common_step(values.iter().copied());
        let walk = Self::in_order(
            problem,
            items.collect(),
            Some(values.iter().map(|it| it / step).collect()),
        );
        Box::new(Spread { walk, is_reversed })
    }

    /// The places in the open group, and in the one before it.
    fn last_two(&self) -> [&[usize]; 2] {
        match &self.groups[..] {
            [.., before, open] => {
                [&self.row[open.start..], &self.row[before.start..open.start - 1]]
            }
            _ => [&self.row, &[]],
        }
    }

    /// The lowest and the highest sum that the open group can have at this size.
    fn reach(
        &self,
        Column(values, order): &Column,
        group: &[usize],
        size: usize,
    ) -> Option<(i64, i64)> {
        let (sum, from) =
            (group.iter().map(|&place| values[place]).sum::<i64>(), group[group.len() - 1]);
        let stock =
            |place: usize| (values[place], if place >= from { self.left[place] } else { 0 });
        let ends = Some(extremes(order, stock, size.checked_sub(group.len())?))
            .filter(|&it| it != NO_SUMS)?;
        Some((sum + ends.0, sum + ends.1))
    }

    /// Whether the open group can still be filled.
    fn is_open(&self) -> bool {
        let ([group, before], Some(open)) = (self.last_two(), self.groups.last()) else {
            return false;
        };
        let Given { rules, columns, .. } = &*self.given;
        let spare: usize = self.left[group[group.len() - 1]..].iter().sum();
        let fits = |&(size, _, later): &Size| {
            (group.len()..=group.len() + spare).contains(&size)
                && rules.quotas.iter().zip(columns).zip(&open.totals).all(
                    |((quota, column), &total)| {
                        let (window, ends) =
                            (quota.window(total, later), self.reach(column, group, size));
                        let ends = ends.map(|ends| (ends.0.max(window.0), ends.1.min(window.1)));
                        ends.is_some_and(|(low, high)| low <= high && quota.wanted.meets(low, high))
                    },
                )
        };
        (group >= before || before.starts_with(group)) && open.sizes.iter().any(fits)
    }

    /// The group that follows the open one, if that can end here.
    fn next_group(&self) -> Option<Open> {
        let (Given { plan, rules, items, columns }, [group, before]) =
            (&*self.given, self.last_two());
        let (due, failed, ends) = match self.groups.last() {
            None => (plan.whole, Failed::default(), NO_SUMS),
            Some(open) => {
                let due =
                    open.sizes.iter().find(|size| size.0 == group.len() && group >= before)?.1;
                let failed = rules.after(open.failed, group.iter().map(|&place| items[place]))?;
                let sum =
                    columns.last().map_or(0, |it| group.iter().map(|&place| it.0[place]).sum());
                (due, failed, (open.ends.0.min(sum), open.ends.1.max(sum)))
            }
        };
        let items: usize = self.left.iter().sum();
        let size = |(size, due): (usize, Due)| (size, due, plan.groups(items - size, due));
        let total = |column: &Column| {
            column.0.iter().zip(&self.left).map(|(value, &left)| value * left as i64).sum()
        };
        (items > 0 || (due == 0 && rules.pass(failed))).then(|| Open {
            start: self.row.len() + usize::from(!self.row.is_empty()),
            items,
            failed,
            sizes: plan.sizes(items, due).filter(|size| size.0 <= items).map(size).collect(),
            totals: columns.iter().map(total).collect(),
            ends,
        })
    }
}

impl Tree for TeamWalk {
    fn row(&self) -> &[usize] {
        &self.row
    }

    fn is_row(&self) -> bool {
        self.groups.last().is_some_and(|open| open.items == 0)
    }

    fn choices(&self) -> Range<usize> {
        match self.groups.last() {
            Some(open) if open.items == 0 => 0..0,
            Some(open) if open.sizes.iter().any(|size| size.0 > self.row.len() - open.start) => {
                0..self.left.len() + 1
            }
            _ => 0..1,
        }
    }

    fn enter(&mut self, choice: usize) -> bool {
        let place = match choice.checked_sub(1) {
            Some(place) if self.left[place] > 0 && Some(&place) >= self.row.last() => place,
            Some(_) => return false,
            None => {
                let Some(open) = self.next_group() else { return false };
                self.groups.push(open);
                let Some(first) = self.left.iter().position(|&left| left > 0) else { return true };
                self.row.extend(self.row.first().map(|_| GROUP_BREAK));
                first
            }
        };
        self.row.push(place);
        self.left[place] -= 1;
        self.is_open() || {
            self.leave(choice);
            false
        }
    }

    fn leave(&mut self, choice: usize) {
        let ended = self.groups.pop_if(|_| choice == 0);
        if ended.is_none_or(|open| open.items > 0)
            && let Some(place) = self.row.pop()
        {
            self.left[place] += 1;
            self.row.pop_if(|last| *last == GROUP_BREAK);
        }
    }

    fn toward(&self, row: &[usize]) -> Option<usize> {
        let item =
            row.get(self.row.len()).filter(|&&item| item != GROUP_BREAK && !self.row.is_empty());
        Some(item.map_or(0, |item| item + 1))
    }
}

/// Splits whose cost is their spread, or with `is_reversed` its negative.
#[derive(Clone)]
struct Spread {
    walk: TeamWalk,
    is_reversed: bool,
}

impl Spread {
    /// The least spread if the open group has a sum from `low` to `high`, and leaves the rest of
    /// `total` to so many groups. Of those, one has at most their mean and one at least.
    fn least_with(
        ends: (i64, i64),
        (low, high): (i64, i64),
        total: i64,
        groups: (usize, usize),
    ) -> i64 {
        let (mut smallest, mut largest) = (ends.0.min(high), ends.1.max(low));
        if let (later @ 1.., true) = (groups.0 as i64, groups.0 == groups.1) {
            smallest =
                smallest.min((total - low).div_euclid(later)).min(total.div_euclid(later + 1));
            largest =
                largest.max(-(high - total).div_euclid(later)).max(-(-total).div_euclid(later + 1));
        }
        (largest - smallest).max(0)
    }
}

impl Costed for Spread {
    fn tree(&mut self) -> &mut dyn Tree {
        &mut self.walk
    }

    fn least(&self, floor: i64) -> Option<i64> {
        let (walk, open) = (&self.walk, self.walk.groups.last()?);
        let (column, total) = (walk.given.columns.last()?, *open.totals.last()?);
        if walk.is_row() {
            let spread = open.ends.1.saturating_sub(open.ends.0).max(0);
            return Some(if self.is_reversed { -spread } else { spread })
                .filter(|&cost| cost >= floor);
        }
        let [group, _] = walk.last_two();
        let of_size = |&(size, due, later): &Size| {
            let own = walk.reach(column, group, size)?;
            if !self.is_reversed {
                return Some(Self::least_with(open.ends, own, total, later));
            }
            let stock = |place: usize| (column.0[place], walk.left[place]);
            let others = walk
                .given
                .plan
                .sizes(open.items - size, due)
                .map(|it| extremes(&column.1, stock, it.0));
            let (low, high) = others.chain([open.ends]).fold(own, |all, it| widened(all, it, 0));
            Some(low - high)
        };
        open.sizes.iter().filter_map(of_size).min().map(|least| least.max(floor))
    }

    fn row(&self) -> Vec<usize> {
        let items =
            |group: &[usize]| group.iter().map(|&at| self.walk.given.items[at]).collect_vec();
        row_of_groups(groups_in(&self.walk.row).map(items))
    }

    fn fork(&self) -> Box<dyn Costed> {
        Box::new(self.clone())
    }
}
