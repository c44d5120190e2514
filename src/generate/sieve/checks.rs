//! Every rule but the sum, as small automata that read a row one item at a time.
//!
//! An automaton's whole state is one number, its *slot*. For `count` that is how many of its items
//! have come so far. Once the outcome is certain, the slot holds only that outcome, so that more
//! partial rows share a state.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::problem::Problem;
use crate::generate::Ranges;
use crate::generate::rule::Condition;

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
    Fixed(Vec<usize>, Ranges),
    At(Vec<usize>, Members),
    /// The slot has one bit for each of the two sets, which is on if the last item was in that set.
    Next(Members, Members),
    /// The slot is 1 once an item of the first set has come.
    Before(Members, Members),
    /// For values that only rise, or only fall. The slot is the last item plus 1, or 0 if any item
    /// may follow.
    Gap(Ranges),
    /// For values in no order, of which any two may end up neighbours. It reads the whole row.
    ScatteredGap(Ranges),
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
    automata: Vec<Automaton>,
    /// For each rule, the automata that must all end true for it to be true, and whether the rule
    /// keeps rows or drops them.
    rules: Vec<(Range<usize>, bool)>,
    values: Arc<[i64]>,
}

impl Checks {
    pub(super) fn new(problem: &Problem) -> Self {
        let (mut automata, mut rules, values) = (Vec::new(), Vec::new(), problem.values.clone());
        let members = |items: &[usize]| Members {
            items: items.to_vec(),
            most_uses_from: problem.most_uses_from(items.iter().copied()),
        };
        let count =
            |(items, many): &(Vec<_>, Ranges)| Automaton::Count(members(items), many.clone());
        let is_monotonic = || values.is_sorted() || values.iter().rev().is_sorted();
        for (condition, keep) in &problem.rules {
            let first = automata.len();
            automata.extend(match condition {
                Condition::Sum(_) | Condition::Together(_) => continue,
                Condition::Counts(counts) => counts.iter().map(count).collect(),
                Condition::Fixed(many, homes) => {
                    vec![Automaton::Fixed(homes.clone(), many.clone())]
                }
                Condition::At(places, items) => vec![Automaton::At(places.clone(), members(items))],
                Condition::Next(a, b) => vec![Automaton::Next(members(a), members(b))],
                Condition::Before(a, b) => vec![Automaton::Before(members(a), members(b))],
                Condition::Gap(steps) if is_monotonic() => vec![Automaton::Gap(steps.clone())],
                Condition::Gap(steps) => vec![Automaton::ScatteredGap(steps.clone())],
            });
            rules.push((first..automata.len(), *keep));
        }
        Self { automata, rules, values }
    }

    /// The slots before a row's first item.
    pub(super) fn start(&self) -> Vec<u32> {
        vec![0; self.automata.len()]
    }

    pub(super) fn needs_row(&self, slots: &[u32]) -> bool {
        let mut open = self.automata.iter().zip(slots).filter(|pair| *pair.1 < FALSE);
        open.any(|pair| matches!(pair.0, Automaton::ScatteredGap(_)))
    }

    /// From this position on, no automaton tells one position from another.
    pub(super) fn horizon(&self) -> usize {
        let reach = |automaton: &Automaton| match automaton {
            Automaton::At(wanted, _) => wanted.last().map_or(0, |last| last.saturating_add(1)),
            Automaton::Fixed(homes, _) => homes.len(),
            _ => 0,
        };
        self.automata.iter().map(reach).max().unwrap_or(0)
    }

    pub(super) fn read(&self, slots: &mut [u32], position: usize, item: usize) {
        for (automaton, slot) in self.automata.iter().zip(slots).filter(|pair| *pair.1 < FALSE) {
            *slot = match automaton {
                Automaton::Count(members, _) => *slot + u32::from(members.has(item)),
                Automaton::Fixed(homes, _) => *slot + u32::from(homes.get(position) == Some(&item)),
                Automaton::At(wanted, members)
                    if members.has(item) && wanted.contains(&position) =>
                {
                    TRUE
                }
                Automaton::Next(a, b) => {
                    let (is_a, is_b) = (u32::from(a.has(item)), u32::from(b.has(item)));
                    if *slot & (is_b | is_a << 1) != 0 { TRUE } else { is_a | is_b << 1 }
                }
                Automaton::Before(_, b) if b.has(item) => outcome(*slot == 1),
                Automaton::Before(a, _) => *slot | u32::from(a.has(item)),
                Automaton::Gap(steps) if *slot > 0 && !steps.contains(self.step(*slot, item)) => {
                    FALSE
                }
                Automaton::Gap(_) => item as u32 + 1,
                Automaton::At(..) | Automaton::ScatteredGap(_) => *slot,
            };
        }
    }

    fn step(&self, slot: u32, item: usize) -> i64 {
        (self.values[item] - self.values[slot as usize - 1]).abs()
    }

    /// Notes each outcome that is certain. Returns false if the row can no longer pass. At the end
    /// of a row, true means that it has passed.
    pub(super) fn settle(&self, slots: &mut [u32], prefix: &Prefix) -> bool {
        for (automaton, slot) in self.automata.iter().zip(&mut *slots) {
            if *slot < FALSE {
                *slot = self.settled(automaton, *slot, prefix);
            }
        }
        self.rules.iter().all(|(own, keep)| {
            let own = &mut slots[own.clone()];
            if own.contains(&FALSE) {
                own.fill(FALSE);
                return !keep;
            }
            *keep || own.iter().any(|&slot| slot != TRUE)
        })
    }

    fn settled(&self, automaton: &Automaton, slot: u32, prefix: &Prefix) -> u32 {
        let counting = |many: &Ranges, more: usize| {
            let (low, high) =
                (i64::from(slot), i64::from(slot).saturating_add_unsigned(more as u64));
            match (many.covers(low, high), many.meets(low, high)) {
                (true, _) => TRUE,
                (_, true) => slot,
                _ => FALSE,
            }
        };
        let comes = |members: &Members| members.to_come(prefix) > 0;
        let open_if = |may_be_true: bool| if may_be_true { slot } else { FALSE };
        let Prefix { position, left, from, row } = *prefix;
        match automaton {
            Automaton::Count(members, many) => {
                let unseen = members.most_uses_from[0] - slot as usize;
                counting(many, members.to_come(prefix).min(unseen))
            }
            Automaton::Fixed(homes, many) => {
                counting(many, homes.len().saturating_sub(position).min(left))
            }
            Automaton::At(wanted, members) => open_if(
                wanted.iter().any(|at| (position..position + left).contains(at)) && comes(members),
            ),
            Automaton::Next(a, b) => {
                open_if((comes(a) && (slot & 2 != 0 || comes(b))) || (slot & 1 != 0 && comes(b)))
            }
            Automaton::Before(a, b) => open_if(comes(b) && (slot == 1 || comes(a))),
            Automaton::Gap(_) if left == 0 => TRUE,
            Automaton::Gap(steps) if slot > 0 && from < self.values.len() => {
                let least = self.step(slot, from);
                if steps.covers(least, i64::MAX) {
                    0
                } else {
                    open_if(steps.meets(least, i64::MAX))
                }
            }
            Automaton::Gap(_) => slot,
            Automaton::ScatteredGap(steps) => {
                let values = row.iter().map(|&item| self.values[item]).sorted_unstable();
                let mut gaps = values.tuple_windows().map(|(low, high)| high - low);
                match left {
                    0 => outcome(gaps.all(|gap| steps.contains(gap))),
                    // A later item may split a gap, but cannot widen it.
                    _ => open_if(gaps.all(|gap| steps.meets(0, gap))),
                }
            }
        }
    }
}

fn outcome(is_true: bool) -> u32 {
    if is_true { TRUE } else { FALSE }
}
