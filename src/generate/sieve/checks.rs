//! The rules as small automata that read a row one item at a time. Only the sum that the table
//! keeps is left out.
//!
//! An automaton's state is a few numbers, its *slots*, and most have one. For `count` that is how
//! many of its items have come so far. Once the outcome is certain, the slots hold only that
//! outcome, so that more partial rows share a state.

use std::ops::Range;

use itertools::Itertools;

use super::boards::shortest_cycle;
use super::groups::GroupAutomaton;
use super::join::{Join, Outcomes};
use super::problem::Problem;
use crate::generate::Ranges;
use crate::generate::rule::{Condition, Values};

const TRUE: u32 = u32::MAX;
const FALSE: u32 = u32::MAX - 1;

/// The items that a rule names. `most_uses_from[i]` counts the copies of item `i` and the later
/// ones.
#[derive(Debug)]
struct Members {
    items: Vec<usize>,
    most_uses_from: Vec<usize>,
}

impl Members {
    fn has(&self, item: usize) -> bool {
        self.items.binary_search(&item).is_ok()
    }

    /// The most of these items that the rest of the row can hold.
    fn to_come(&self, prefix: &Prefix) -> usize {
        let first = self.items.partition_point(|&item| item < prefix.from);
        let used = prefix.row.iter().filter(|&&item| item >= prefix.from && self.has(item));
        (self.most_uses_from[first] - used.count()).min(prefix.left)
    }
}

#[derive(Debug)]
enum Automaton {
    Count(Members, Ranges),
    /// Each position's group, each item's, and how many positions must hold an item of their own group.
    Fixed(Values, Values, Ranges),
    /// It reads the whole row.
    Cycle(Ranges),
    At(Vec<usize>, Members),
    /// The slot has one bit for each of the two sets, which is on if the last item was in that set.
    Next(Members, Members),
    /// The slot is 1 once an item of the first set has come.
    Before(Members, Members),
    /// For values that only rise, or only fall. The slot is the last item plus 1, or 0 if any item
    /// may follow.
    Gap(Ranges, Values),
    /// For values in no order, of which any two may end up neighbours. It reads the whole row.
    ScatteredGap(Ranges, Values),
    /// A sum in a join, or of other values than the table's. Its second and third slot hold the sum
    /// so far. It comes with the lowest and the highest value of each item and those after it.
    Sum(Ranges, Values, Vec<(i64, i64)>),
    Groups(GroupAutomaton),
}

/// The start of a row, and what it leaves open.
pub(super) struct Prefix<'a> {
    /// How many positions are filled, and how many are still to fill.
    pub(super) position: usize,
    pub(super) left: usize,
    /// No later item is lower.
    pub(super) from: usize,
    /// The row so far. It may be left empty unless [`Checks::needs_row`] is true.
    pub(super) row: &'a [usize],
}

#[derive(Debug)]
pub(super) struct Checks {
    /// Each automaton, with the place of its slots.
    automata: Vec<(Automaton, Range<usize>)>,
    /// Each rule as a join of automata, and whether it keeps rows or drops them.
    rules: Vec<(Join, bool)>,
}

impl Checks {
    pub(super) fn new(problem: &Problem) -> Self {
        let (mut automata, mut end) = (Vec::new(), 0);
        let mut add = |leaf: &Condition| {
            let (automaton, start) = (Automaton::new(leaf, problem), end);
            end += match &automaton {
                Automaton::Sum(..) => 3,
                Automaton::Groups(groups) => groups.slots(),
                _ => 1,
            };
            automata.push((automaton, start..end));
            automata.len() - 1
        };
        let rules = problem.rules.iter().filter(|rule| problem.tabled(&rule.0).is_none());
        let rules = rules.map(|(rule, keep)| (Join::new(rule, &mut add), *keep)).collect();
        Self { automata, rules }
    }

    /// The slots before a row's first item.
    pub(super) fn start(&self) -> Vec<u32> {
        vec![0; self.automata.last().map_or(0, |last| last.1.end)]
    }

    pub(super) fn needs_row(&self, slots: &[u32]) -> bool {
        let mut open = self.automata.iter().filter(|(_, own)| slots[own.start] < FALSE);
        open.any(|pair| matches!(pair.0, Automaton::ScatteredGap(..)))
    }

    /// From this position on, no automaton tells one position from another.
    pub(super) fn horizon(&self) -> usize {
        let reach = |(automaton, _): &(Automaton, _)| match automaton {
            Automaton::At(wanted, _) => wanted.last().map_or(0, |last| last.saturating_add(1)),
            Automaton::Fixed(homes, ..) => homes.len(),
            _ => 0,
        };
        self.automata.iter().map(reach).max().unwrap_or(0)
    }

    pub(super) fn read(&self, slots: &mut [u32], position: usize, item: usize) {
        for (automaton, own) in &self.automata {
            if slots[own.start] < FALSE {
                automaton.read(&mut slots[own.clone()], position, item);
            }
        }
    }

    /// Notes each outcome that is certain. Returns false if the row can no longer pass. At the end
    /// of a row, true means that it has passed.
    pub(super) fn settle(&self, slots: &mut [u32], prefix: &Prefix) -> bool {
        let mut leaves = Slots { checks: self, slots };
        for (leaf, (automaton, own)) in self.automata.iter().enumerate() {
            if leaves.slots[own.start] < FALSE
                && let Some(outcome) = automaton.settle(&mut leaves.slots[own.clone()], prefix)
            {
                leaves.fix(leaf, outcome);
            }
        }
        self.rules.iter().all(|(rule, keep)| rule.settle(&mut leaves) != Some(!keep))
    }
}

struct Slots<'a> {
    checks: &'a Checks,
    slots: &'a mut [u32],
}

impl Outcomes for Slots<'_> {
    fn get(&self, leaf: usize) -> Option<bool> {
        let slot = self.slots[self.checks.automata[leaf].1.start];
        (slot >= FALSE).then_some(slot == TRUE)
    }

    fn fix(&mut self, leaf: usize, is_true: bool) {
        let own = &mut self.slots[self.checks.automata[leaf].1.clone()];
        own.fill(0);
        own[0] = outcome(is_true);
    }
}

impl Automaton {
    fn new(leaf: &Condition, problem: &Problem) -> Self {
        let members = |items: &[usize]| Members {
            items: items.to_vec(),
            most_uses_from: problem.most_uses_from(items.iter().copied()),
        };
        match leaf.clone() {
            Condition::Count(items, many) => Self::Count(members(&items), many),
            Condition::Fixed(many, homes) => {
                // Each item is a group of its own.
                let homes = homes.iter().map(|&item| item as i64).collect();
                Self::Fixed(homes, (0..problem.items() as i64).collect(), many)
            }
            Condition::Alike(many, homes, groups) => Self::Fixed(homes, groups, many),
            Condition::Cycle(lengths) => Self::Cycle(lengths),
            Condition::At(places, items) => Self::At(places, members(&items)),
            Condition::Next(a, b) => Self::Next(members(&a), members(&b)),
            Condition::Before(a, b) => Self::Before(members(&a), members(&b)),
            Condition::Gap(steps, values) => {
                match values.is_sorted() || values.iter().rev().is_sorted() {
                    true => Self::Gap(steps, values),
                    false => Self::ScatteredGap(steps, values),
                }
            }
            Condition::Sum(totals, values) => {
                let widen = |ends: &mut (i64, i64), &value: &i64| {
                    *ends = (ends.0.min(value), ends.1.max(value));
                    Some(*ends)
                };
                let mut ends = values.iter().rev().scan((i64::MAX, i64::MIN), widen).collect_vec();
                ends.reverse();
                Self::Sum(totals, values, ends)
            }
            Condition::Grouped(figure, groups) => {
                Self::Groups(GroupAutomaton::new(&figure, &groups, problem))
            }
            Condition::Together(_)
            | Condition::Every(_)
            | Condition::Not(_)
            | Condition::All(_)
            | Condition::Any(_) => {
                unreachable!("a split has no automata, and a join is no leaf")
            }
        }
    }

    fn read(&self, slots: &mut [u32], position: usize, item: usize) {
        let slot = slots[0];
        slots[0] = match self {
            Self::Count(members, _) => slot + u32::from(members.has(item)),
            Self::Fixed(homes, groups, _) => {
                slot + u32::from(homes.get(position) == Some(&groups[item]))
            }
            Self::At(wanted, members) if members.has(item) && wanted.contains(&position) => TRUE,
            Self::Next(a, b) => {
                let (is_a, is_b) = (u32::from(a.has(item)), u32::from(b.has(item)));
                if slot & (is_b | is_a << 1) != 0 { TRUE } else { is_a | is_b << 1 }
            }
            Self::Before(_, b) if b.has(item) => outcome(slot == 1),
            Self::Before(a, _) => slot | u32::from(a.has(item)),
            Self::Gap(steps, values) if slot > 0 && !steps.contains(step(values, slot, item)) => {
                FALSE
            }
            Self::Gap(..) => item as u32 + 1,
            Self::At(..) | Self::ScatteredGap(..) | Self::Cycle(_) => slot,
            Self::Sum(_, values, _) => {
                let sum = sum_in(slots) + values[item];
                return slots.copy_from_slice(&[0, (sum >> 32) as u32, sum as u32]);
            }
            Self::Groups(groups) => return groups.read(slots, item),
        };
    }

    /// Its outcome, if that is certain.
    fn settle(&self, slots: &mut [u32], prefix: &Prefix) -> Option<bool> {
        let slot = slots[0];
        let counting = |many: &Ranges, more: usize| {
            many.verdict(slot.into(), i64::from(slot).saturating_add_unsigned(more as u64))
        };
        let comes = |members: &Members| members.to_come(prefix) > 0;
        let open_if = |may_be_true: bool| (!may_be_true).then_some(false);
        let Prefix { position, left, from, row } = *prefix;
        match self {
            Self::Count(members, many) => {
                let unseen = members.most_uses_from[0] - slot as usize;
                counting(many, members.to_come(prefix).min(unseen))
            }
            Self::Fixed(homes, _, many) => {
                counting(many, homes.len().saturating_sub(position).min(left))
            }
            Self::Cycle(lengths) => {
                let shortest = shortest_cycle(row).unwrap_or(position + left) as i64;
                lengths.verdict(if left == 0 { shortest } else { 1 }, shortest)
            }
            Self::At(wanted, members) => open_if(
                wanted.iter().any(|at| (position..position + left).contains(at)) && comes(members),
            ),
            Self::Next(a, b) => {
                open_if((comes(a) && (slot & 2 != 0 || comes(b))) || (slot & 1 != 0 && comes(b)))
            }
            Self::Before(a, b) => open_if(comes(b) && (slot == 1 || comes(a))),
            Self::Gap(..) if left == 0 => Some(true),
            Self::Gap(steps, values) if slot > 0 && from < values.len() => {
                let verdict = steps.verdict(step(values, slot, from), i64::MAX);
                slots[0] = if verdict == Some(true) { 0 } else { slot };
                open_if(verdict != Some(false))
            }
            Self::Gap(..) => None,
            Self::ScatteredGap(steps, values) => {
                let values = row.iter().map(|&item| values[item]).sorted_unstable();
                let mut gaps = values.tuple_windows().map(|(low, high)| high - low);
                match left {
                    0 => Some(gaps.all(|gap| steps.contains(gap))),
                    // A later item may split a gap, but cannot widen it.
                    _ => open_if(gaps.all(|gap| steps.meets(0, gap))),
                }
            }
            Self::Sum(totals, _, ends) => {
                let (sum, (low, high)) = (sum_in(slots), ends.get(from).unwrap_or(&(0, 0)));
                totals.verdict(sum + low * left as i64, sum + high * left as i64)
            }
            Self::Groups(groups) => groups.settle(slots, left, from),
        }
    }
}

/// How far an item's value is from that of the item in a gap's slot.
fn step(values: &[i64], slot: u32, item: usize) -> i64 {
    (values[item] - values[slot as usize - 1]).abs()
}

fn sum_in(slots: &[u32]) -> i64 {
    i64::from(slots[1]) << 32 | i64::from(slots[2])
}

fn outcome(is_true: bool) -> u32 {
    if is_true { TRUE } else { FALSE }
}
