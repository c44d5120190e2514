//! The tree of splits: every item in one of several groups, which have no order.
//!
//! A split is made one group at a time, each starting with the lowest item that is left. The ways
//! to split what is left depend only on how many items there are, which groups are still due, and
//! which *bound* items are among them. An item is bound while some rule names it and all of that
//! rule's items are left. So two people who must be apart are ordinary once either has a group.
//! Where rules are joined by `or`, it also matters which of their parts have come true.

use std::collections::HashMap;
use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::cursor::{Situation, Tree};
use super::due::{Due, Plan};
use super::join::{Join, Outcomes};
use super::problem::Problem;
use crate::error::Result;
use crate::generate::count::binomial;
use crate::generate::rule::Condition;
use crate::generate::{BigUint, bits};
use crate::progress::Progress;

/// Stands between the groups in a row of [`Sieve::split`](super::Sieve::split).
pub const GROUP_BREAK: usize = usize::MAX;
/// Rules can name this many items, each of which has a bit.
pub(crate) const MOST_NAMED: usize = NamedItems::BITS as usize;
type NamedItems = u128;

/// What is left to split.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Pending {
    bound: NamedItems,
    items: usize,
    due: Due,
    held: Held,
}

/// A bit for each leaf of a join, which is on once a group has held all of its items.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Held(u128);

impl Outcomes for Held {
    fn get(&self, leaf: usize) -> Option<bool> {
        Some(self.0 >> leaf & 1 == 1)
    }
}

/// A group that may take more items.
#[derive(Clone, Copy)]
struct OpenGroup {
    /// What was left before the group began.
    from: Pending,
    size: usize,
    /// The smallest and the largest size that it may end with.
    least: usize,
    most: usize,
    members: NamedItems,
    /// The bound items that may still join, and the number of others that may.
    candidates: NamedItems,
    others: usize,
}

struct Splitter {
    plan: Plan,
    /// Each item's bit, or 0.
    bits: Vec<NamedItems>,
    /// For each bit, the items that must be in its group.
    partners: Vec<NamedItems>,
    /// The items of each rule, with true if it keeps rows and false if it drops them.
    rules: Vec<(NamedItems, bool)>,
    /// The rules that are joins, and the items of each of their leaves.
    joins: Vec<(Join, bool)>,
    leaves: Vec<NamedItems>,
    /// The number of splits of every remainder that can occur. It is empty if counting ran out of
    /// memory.
    counts: HashMap<Pending, BigUint>,
}

type EachEnding<'a> = &'a mut dyn FnMut(usize, Pending) -> ControlFlow<Pending>;

impl Splitter {
    /// Returns the splitter, and what is pending before any group is made.
    fn new(problem: &Problem) -> (Self, Pending) {
        let mut bits = vec![0; problem.items()];
        let named = problem.leaves().flat_map(Condition::sets).flatten().sorted().dedup();
        named.enumerate().for_each(|(bit, &item)| bits[item] = 1 << bit);
        let named = |leaf: &Condition| leaf.sets().concat().iter().map(|&item| bits[item]).sum();
        let (mut rules, mut joins, mut leaves) = (Vec::new(), Vec::new(), Vec::new());
        for (rule, keep) in &problem.rules {
            let mut add = |leaf: &Condition| {
                leaves.push(named(leaf));
                leaves.len() - 1
            };
            match rule {
                Condition::Together(_) => rules.push((named(rule), *keep)),
                _ => joins.push((Join::new(rule, &mut add), *keep)),
            }
        }
        let mut partners: Vec<NamedItems> = (0..MOST_NAMED).map(|bit| 1 << bit).collect();
        for &(items, _) in rules.iter().filter(|rule| rule.1) {
            let joined = bits::members(items).fold(0, |joined, bit| joined | partners[bit]);
            bits::members(joined).for_each(|bit| partners[bit] = joined);
        }
        let (plan, counts) = (problem.plan(), HashMap::new());
        let due = plan.whole;
        let splitter = Self { plan, bits, partners, rules, joins, leaves, counts };
        let (bound, held) = (splitter.bound_in(NamedItems::MAX), Held::default());
        (splitter, Pending { bound, items: problem.items(), due, held })
    }

    fn bound_in(&self, left: NamedItems) -> NamedItems {
        let each = self.rules.iter().map(|rule| rule.0).chain(self.leaves.iter().copied());
        each.filter(|items| items & !left == 0).fold(0, |bound, items| bound | items)
    }

    /// Whether the joins pass, if no more of their leaves come true.
    fn passes(&self, mut held: Held) -> bool {
        self.joins.iter().all(|(join, keep)| join.settle(&mut held) == Some(*keep))
    }

    /// A group with no members and no candidates yet.
    fn empty_group(&self, from: Pending) -> OpenGroup {
        let (least, most) = self
            .plan
            .sizes(from.items, from.due)
            .map(|size| size.0)
            .minmax()
            .into_option()
            .unwrap_or((1, 0));
        OpenGroup { from, size: 0, least, most, members: 0, candidates: 0, others: 0 }
    }

    /// Gives `each` every way to end a group: how many of the other items join, and what is left.
    fn each_ending(&self, group: OpenGroup, each: EachEnding) -> ControlFlow<Pending> {
        let needed =
            bits::members(group.members).fold(0, |needed, bit| needed | self.partners[bit]);
        self.joined_by(group, needed & !group.members, each)
    }

    /// Like [`Self::each_ending`], after adding the items `joining` to the group.
    fn joined_by(
        &self,
        mut group: OpenGroup,
        joining: NamedItems,
        each: EachEnding,
    ) -> ControlFlow<Pending> {
        let is_possible = joining & !group.candidates == 0;
        group.members |= joining;
        group.candidates &= !joining;
        group.size += joining.count_ones() as usize;
        let is_forbidden =
            self.rules.iter().any(|&(items, keep)| !keep && items & !group.members == 0);
        if !is_possible || is_forbidden || group.size > group.most {
            return Continue(());
        }
        let OpenGroup { from, size: least, members, others, .. } = group;
        let bound = self.bound_in(from.bound & !members);
        let leaves = self.leaves.iter().positions(|items| items & !members == 0);
        let held = Held(leaves.fold(from.held.0, |held, leaf| held | 1 << leaf));
        for (size, due) in self
            .plan
            .sizes(from.items, from.due)
            .filter(|size| (least..=least + others).contains(&size.0))
        {
            each(size - least, Pending { bound, items: from.items - size, due, held })?;
        }
        while group.candidates != 0 && group.size < group.most {
            let joining = self.partners[group.candidates.trailing_zeros() as usize];
            self.joined_by(group, joining, each)?;
            group.candidates &= !joining;
        }
        Continue(())
    }

    /// Counts the splits of `from` and of everything that can be left of it. Returns false if
    /// `room` runs out. That budget is in bytes, and work is charged to it too, so it also bounds
    /// the time.
    fn count(&mut self, from: Pending, room: &mut usize, progress: &Progress) -> Result<bool> {
        let others = from.items - from.bound.count_ones() as usize;
        let lowest = from.bound & from.bound.wrapping_neg();
        let start = |members: NamedItems, others| {
            let candidates = from.bound & !members;
            OpenGroup { size: 1, members, candidates, others, ..self.empty_group(from) }
        };
        // The lowest item left may be bound or not. Either start gives the same count, but they
        // leave different things, and a walk may come to any of those.
        let starts = [
            (lowest != 0).then(|| start(lowest, others)),
            others.checked_sub(1).map(|others| start(0, others)),
        ];
        let mut count = BigUint::from(from.items == 0 && from.due == 0 && self.passes(from.held));
        for group in starts.into_iter().flatten() {
            let mut endings: HashMap<(usize, Pending), u64> = HashMap::new();
            let fits = self.each_ending(group, &mut |others, left| {
                let times = endings.entry((others, left)).or_default();
                *times += 1;
                *room = room.saturating_sub(if *times == 1 { 12 } else { 4 });
                if *room == 0 { Break(left) } else { Continue(()) }
            });
            progress.check()?;
            let mut by_others = Vec::new();
            for ((others, left), times) in endings {
                if fits.is_break()
                    || !(self.counts.contains_key(&left) || self.count(left, room, progress)?)
                {
                    return Ok(false);
                }
                by_others.resize(by_others.len().max(others + 1), BigUint::ZERO);
                by_others[others] += &self.counts[&left] * times;
            }
            count = weighed(group.others, by_others);
        }
        *room = room.saturating_sub(100 + count.bits() as usize / 8);
        self.counts.insert(from, count);
        Ok(*room > 0)
    }
}

/// The sum of C(n, k) times the kth of `terms`.
fn weighed(n: usize, terms: Vec<BigUint>) -> BigUint {
    let first = terms.iter().position(|term| *term != BigUint::ZERO).unwrap_or(0);
    let (mut sum, mut ways) = (BigUint::ZERO, binomial(n, first));
    for (k, term) in terms.into_iter().enumerate().skip(first) {
        sum += term * &ways;
        ways = ways * (n - k) / (k + 1);
    }
    sum
}

/// Choice 0 ends the group, and starts the next with the lowest item left, or with all of them if it
/// must be the last. Any other choice c adds item c - 1 to the group.
#[derive(Clone)]
pub(super) struct SplitWalk {
    splitter: Arc<Splitter>,
    whole: Pending,
    row: Vec<usize>,
    is_used: Vec<bool>,
    /// The open group at each node on the path below the root. At a whole row its size is 0, and its
    /// `from` has the items that came last all at once. Those are not marked as used.
    groups: Vec<OpenGroup>,
}

impl SplitWalk {
    /// The tree is counted if that takes at most `budget` bytes.
    pub(super) fn new(problem: &Problem, mut budget: usize, progress: &Progress) -> Result<Self> {
        let (mut splitter, whole) = Splitter::new(problem);
        if !splitter.count(whole, &mut budget, progress)? {
            splitter.counts = HashMap::new();
        }
        let (splitter, is_used) = (Arc::new(splitter), vec![false; whole.items]);
        Ok(Self { splitter, whole, row: Vec::new(), is_used, groups: Vec::new() })
    }

    /// The group with `item` added, if some split goes on that way.
    fn with(&self, group: OpenGroup, item: usize) -> Option<OpenGroup> {
        let (splitter, bound) = (&self.splitter, group.from.bound);
        let (bits, is_used) = (&splitter.bits[item + 1..], &self.is_used[item + 1..]);
        // No bound item has been used, but for this group's members, which all come before `item`.
        let candidates =
            if bound == 0 { 0 } else { bits.iter().fold(0, |all, bit| all | bit & bound) };
        let others = is_used.iter().filter(|&&it| !it).count() - candidates.count_ones() as usize;
        let members = group.members | splitter.bits[item] & bound;
        let group = OpenGroup { size: group.size + 1, members, candidates, others, ..group };
        // With no rule left and one size due, it is enough that there are items to fill the group.
        match bound == 0 && group.least == group.most {
            true => (group.size + others >= group.least).then_some(group),
            false => self.first_ending(group).map(|_| group),
        }
    }

    /// What is left by the first way to end a group after which the rest may be split.
    fn first_ending(&self, group: OpenGroup) -> Option<Pending> {
        if group.size + group.others + (group.candidates.count_ones() as usize) < group.least {
            return None;
        }
        let found = self.splitter.each_ending(group, &mut |_, left| {
            let is_dead = match left.bound {
                0 => !self.splitter.passes(left.held),
                _ => self.splitter.counts.get(&left) == Some(&BigUint::ZERO),
            };
            if is_dead { Continue(()) } else { Break(left) }
        });
        found.break_value()
    }

    /// Makes choice 0.
    fn next_group(&mut self) -> Option<()> {
        let from = match self.groups.last() {
            Some(&group) => self.first_ending(OpenGroup { candidates: 0, others: 0, ..group })?,
            None => self.whole,
        };
        let empty = self.splitter.empty_group(from);
        let gap = (!self.row.is_empty() && from.items > 0).then_some(GROUP_BREAK);
        if empty.least < from.items {
            let item = self.is_used.iter().position(|&is_used| !is_used)?;
            let group = self.with(empty, item)?;
            self.row.extend(gap);
            self.add(group, item);
            return Some(());
        }
        let is_whole = match (from.items, from.bound) {
            (0, _) => from.due == 0,
            (_, 0) if gap.is_some() => empty.most == from.items,
            (size, members) => self.first_ending(OpenGroup { size, members, ..empty }).is_some(),
        };
        is_whole.then(|| {
            self.row.extend(gap);
            let mut len = self.row.len();
            // Writing every item, and keeping only the unused, spares the processor a guess at each.
            self.row.resize(len + from.items + 1, 0);
            for (item, &is_used) in self.is_used.iter().enumerate() {
                self.row[len] = item;
                len += usize::from(!is_used);
            }
            self.row.pop();
            self.groups.push(empty);
        })
    }

    fn add(&mut self, group: OpenGroup, item: usize) {
        self.row.push(item);
        self.is_used[item] = true;
        self.groups.push(group);
    }
}

impl Tree for SplitWalk {
    fn row(&self) -> &[usize] {
        &self.row
    }

    fn is_row(&self) -> bool {
        self.groups.last().is_some_and(|group| group.size == 0)
    }

    fn choices(&self) -> Range<usize> {
        match self.groups.last() {
            Some(group) if group.size == 0 => 0..0,
            Some(group) if group.size < group.most => {
                // The next item must leave enough after it to fill the group.
                let mut unused = (0..self.is_used.len()).rev().filter(|&item| !self.is_used[item]);
                let end = unused
                    .nth(group.least.saturating_sub(group.size + 1))
                    .map_or(1, |item| item + 2);
                // A group that cannot end yet goes on only with an item after its last.
                self.row.last().filter(|_| group.size < group.least).map_or(0, |last| last + 2)..end
            }
            _ => 0..1,
        }
    }

    fn enter(&mut self, choice: usize) -> bool {
        match (choice.checked_sub(1), self.groups.last()) {
            (None, _) => self.next_group().is_some(),
            (Some(item), Some(&group)) if !self.is_used[item] && Some(&item) > self.row.last() => {
                self.with(group, item).map(|group| self.add(group, item)).is_some()
            }
            _ => false,
        }
    }

    fn leave(&mut self, _: usize) {
        match self.groups.pop() {
            Some(group) if group.size == 0 => self.row.truncate(self.row.len() - group.from.items),
            _ => self.row.pop().into_iter().for_each(|item| self.is_used[item] = false),
        }
        self.row.pop_if(|last| *last == GROUP_BREAK);
    }

    fn toward(&self, row: &[usize]) -> Option<usize> {
        let item =
            row.get(self.row.len()).filter(|&&item| item != GROUP_BREAK && !self.row.is_empty());
        Some(item.map_or(0, |item| item + 1))
    }

    fn situation(&self) -> Option<Situation> {
        let OpenGroup { from, size, .. } = self.groups.last()?;
        let is_free = *size > 0 && from.bound == 0 && from.held == Held::default();
        let place = size * self.is_used.len() + self.row.last()?;
        place.try_into().ok().zip(from.due.try_into().ok()).filter(|_| is_free)
    }

    fn is_counted(&self) -> bool {
        self.is_row() || !self.splitter.counts.is_empty()
    }

    fn count(&mut self) -> BigUint {
        let counts = &self.splitter.counts;
        let group = match self.groups.last() {
            None => return counts.get(&self.whole).cloned().unwrap_or_default(),
            Some(group) if group.size == 0 => return BigUint::ONE,
            Some(&group) => group,
        };
        let mut by_others = Vec::new();
        _ = self.splitter.each_ending(group, &mut |others, left| {
            by_others.resize(by_others.len().max(others + 1), BigUint::ZERO);
            by_others[others] += &counts[&left];
            Continue(())
        });
        weighed(group.others, by_others)
    }
}
