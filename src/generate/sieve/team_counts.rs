//! Counts the splits that have equal items or rules about each group, and draws them at random.
//!
//! Different items that no rule tells apart are one **kind**, and a set of equal items is a kind of
//! its own. A split is counted by the group that holds some one item, and then the splits of what is
//! left. Once only equal items are left, the groups that hold the first of those come in order.

use std::collections::HashMap;

use itertools::Itertools;

use super::classes::alike;
use super::due::{Due, Plan};
use super::problem::Problem;
use super::team_rules::{Failed, TeamRules};
use super::teams::row_of_groups;
use crate::error::Result;
use crate::generate::BigUint;
use crate::generate::count::{binomial, holding};
use crate::progress::Progress;

/// What is left to split.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Pending {
    /// How many there are of each kind.
    left: Vec<u16>,
    due: Due,
    failed: Failed,
    /// The last group, if the next must not come before it.
    floor: Vec<u16>,
}

/// A group that can be made next: how many of each kind it has, in how many ways, and what is left.
type Step = (Vec<u16>, BigUint, Pending);

pub(crate) struct TeamCounts {
    plan: Plan,
    rules: TeamRules,
    /// Each kind's items. The kinds of different items come first, and there are `single` of those.
    kinds: Vec<Vec<usize>>,
    single: usize,
    whole: Pending,
    counts: HashMap<Pending, BigUint>,
}

/// A group that is being filled, kind by kind.
struct Filling<'a> {
    from: &'a Pending,
    /// The kind of the item that it must hold.
    first: usize,
    group: Vec<u16>,
    due: Due,
    /// The sums that it may have in each quota.
    windows: Vec<(i64, i64)>,
    steps: Vec<Step>,
    room: &'a mut usize,
}

impl TeamCounts {
    /// None if that takes over `budget` bytes. Work is charged to those too, so they bound the time.
    pub(super) fn new(
        problem: &Problem,
        mut budget: usize,
        progress: &Progress,
    ) -> Result<Option<Self>> {
        let classes = alike(problem, |item| (problem.copies[item] != 1).then_some(item));
        let members = (0..problem.items()).flat_map(|item| vec![item; problem.copies[item]]);
        let is_equal = |items: &Vec<usize>| problem.copies[items[0]] > 1;
        let kinds = members.into_group_map_by(|&item| classes[item]).into_values();
        let kinds = kinds.sorted_by_key(|items| (is_equal(items), items[0])).collect_vec();
        let (plan, left) = (problem.plan(), kinds.iter().map(|items| items.len() as u16).collect());
        let whole = Pending { left, due: plan.whole, failed: Failed::default(), floor: Vec::new() };
        let (rules, single) = (TeamRules::new(problem), kinds.partition_point(|it| !is_equal(it)));
        let mut counts =
            Self { plan, rules, kinds, single, whole: whole.clone(), counts: HashMap::new() };
        Ok(counts.count(whole, &mut budget, progress)?.then_some(counts))
    }

    pub(crate) fn len(&self) -> &BigUint {
        &self.counts[&self.whole]
    }

    fn count(&mut self, from: Pending, room: &mut usize, progress: &Progress) -> Result<bool> {
        progress.check()?;
        let is_whole = from.left.iter().all(|&left| left == 0);
        let mut count = BigUint::from(is_whole && from.due == 0 && self.rules.pass(from.failed));
        for (_, ways, next) in self.steps(&from, room) {
            if *room == 0
                || !(self.counts.contains_key(&next) || self.count(next.clone(), room, progress)?)
            {
                return Ok(false);
            }
            count += ways * &self.counts[&next];
        }
        *room = room.saturating_sub(150 + 4 * self.kinds.len() + count.bits() as usize / 8);
        self.counts.insert(from, count);
        Ok(*room > 0)
    }

    fn steps(&self, from: &Pending, room: &mut usize) -> Vec<Step> {
        let Some(first) = from.left.iter().position(|&left| left > 0) else { return Vec::new() };
        let items: usize = from.left.iter().map(|&left| usize::from(left)).sum();
        let (group, windows, steps) = (vec![0; self.kinds.len()], Vec::new(), Vec::new());
        let mut filling = Filling { from, first, group, due: 0, windows, steps, room };
        for (size, due) in self.plan.sizes(items, from.due).filter(|size| size.0 <= items) {
            let later = self.plan.groups(items - size, due);
            let quotas = self.rules.quotas.iter();
            let windows = quotas.map(|it| {
                it.window(self.members(&from.left).map(|item| it.values[item]).sum(), later)
            });
            (filling.due, filling.windows) = (due, windows.collect());
            self.fill(&mut filling, first, size, items);
        }
        filling.steps
    }

    /// Some items that stand for so many of each kind.
    fn members<'a>(&'a self, many: &'a [u16]) -> impl Iterator<Item = usize> + Clone + 'a {
        self.kinds.iter().zip(many).flat_map(|(items, &many)| &items[..many.into()]).copied()
    }

    /// Adds `size` more items to a group, from the `spare` that are of this kind or a later one.
    fn fill(&self, filling: &mut Filling, kind: usize, size: usize, spare: usize) {
        *filling.room = filling.room.saturating_sub(1 + self.kinds.len() / 8);
        if size == 0 {
            let step = self.step(filling);
            *filling.room =
                filling.room.saturating_sub(step.iter().len() * (16 + self.kinds.len()));
            return filling.steps.extend(step);
        }
        let left = usize::from(filling.from.left[kind]);
        let least = size.saturating_sub(spare - left).max((kind == filling.first).into());
        for many in least..=left.min(size) {
            if *filling.room > 0 {
                filling.group[kind] = many as u16;
                self.fill(filling, kind + 1, size - many, spare - left);
            }
        }
        filling.group[kind] = 0;
    }

    /// The step of a full group, if it passes.
    fn step(&self, Filling { from, first, group, due, windows, .. }: &Filling) -> Option<Step> {
        let members = self.members(group);
        let leaves_enough = self.rules.quotas.iter().zip(windows).all(|(quota, &(low, high))| {
            (low..=high).contains(&members.clone().map(|item| quota.values[item]).sum())
        });
        let failed = (leaves_enough && *group >= from.floor)
            .then(|| self.rules.after(from.failed, members))??;
        let of_kind = |kind: usize| {
            let taken = usize::from(kind == *first);
            binomial(usize::from(from.left[kind]) - taken, usize::from(group[kind]) - taken)
        };
        let ways = (0..self.single).filter(|&kind| group[kind] > 0).map(of_kind).product();
        let left = from.left.iter().zip(group).map(|(left, taken)| left - taken).collect_vec();
        let floor =
            if *first >= self.single && left[*first] > 0 { group.clone() } else { Vec::new() };
        Some((group.clone(), ways, Pending { left, due: *due, failed, floor }))
    }

    /// A row at random, where `below` gives a number under any bound. There must be a row.
    pub(crate) fn draw(&self, below: &mut dyn FnMut(&BigUint) -> BigUint) -> Vec<usize> {
        let (mut from, mut kinds, mut groups) =
            (self.whole.clone(), self.kinds.clone(), Vec::new());
        loop {
            let (mut number, mut group) = (below(&self.counts[&from]), Vec::new());
            let steps =
                self.steps(&from, &mut { usize::MAX }).into_iter().map(|(taken, ways, next)| {
                    let rows = ways * &self.counts[&next];
                    ((taken, next), rows)
                });
            let Some((taken, next)) = holding(&mut number, steps) else {
                return row_of_groups(groups);
            };
            // The group was counted as the one that holds the first item.
            for (items, &many) in kinds.iter_mut().zip(&taken) {
                for _ in 0..many {
                    let at =
                        if group.is_empty() { BigUint::ZERO } else { below(&items.len().into()) };
                    group.push(items.remove(at.try_into().unwrap_or(0)));
                }
            }
            groups.push(group);
            from = next;
        }
    }
}
