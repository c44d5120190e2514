//! The automaton for a rule about groups, where a group is the items that share a value.
//!
//! Its first slot is the largest group or run so far. The rest are *entries* of two slots, in
//! descending order: a group and its size, or the first group of a run and its length. A group is
//! *closed* once none of its items can come. Only its size then matters, not which group it was, so
//! that three kings and three sevens lead to the same state.

use std::sync::Arc;

use itertools::Itertools;

use super::problem::Problem;
use crate::generate::rule::Figure;

/// Stands in an entry for any closed group.
const CLOSED: u32 = u32::MAX;
const EMPTY: [u32; 2] = [0, 0];

#[derive(Debug)]
pub(super) struct GroupAutomaton {
    figure: Figure,
    group_of: Arc<[Option<u32>]>,
    /// For each group, the item after its last.
    ends: Vec<usize>,
    /// No figure of a row is larger.
    most: usize,
    entries: usize,
}

impl GroupAutomaton {
    pub(super) fn new(figure: &Figure, group_of: &Arc<[Option<u32>]>, problem: &Problem) -> Self {
        let groups = group_of.iter().flatten().max().map_or(0, |&last| last as usize + 2);
        let (mut ends, mut stocks) = (vec![0; groups], vec![0usize; groups]);
        for (item, group) in group_of.iter().enumerate() {
            if let Some(group) = group.map(|group| group as usize) {
                ends[group] = item + 1;
                stocks[group] = stocks[group].saturating_add(problem.most_uses(item));
            }
        }
        let used = ends.iter().filter(|&&end| end > 0).count();
        let most = match figure {
            Figure::Run(_) => used,
            _ => stocks.into_iter().max().unwrap_or(0),
        };
        let (figure, group_of) = (figure.clone(), group_of.clone());
        Self { figure, group_of, ends, most, entries: used.min(*problem.sizes.end()) }
    }

    pub(super) fn slots(&self) -> usize {
        1 + 2 * self.entries
    }

    pub(super) fn read(&self, slots: &mut [u32], item: usize) {
        let Some(group) = self.group_of[item] else { return };
        let (best, entries) = slots.split_at_mut(1);
        let entries = entries.as_chunks_mut::<2>().0;
        let mut new = [group, 1];
        let is_run = matches!(self.figure, Figure::Run(_));
        for entry in entries.iter_mut().filter(|entry| **entry != EMPTY) {
            let [first, size] = *entry;
            match is_run {
                false if first == group => new[1] += size,
                true if (first..first + size).contains(&group) => return,
                true if first == group + 1 || first + size == group => {
                    new = [new[0].min(first), new[1] + size];
                }
                _ => continue,
            }
            *entry = EMPTY;
        }
        // There is room, because a row has no more entries than items or than groups.
        entries.iter_mut().filter(|entry| **entry == EMPTY).take(1).for_each(|entry| *entry = new);
        best[0] = best[0].max(new[1]);
    }

    /// Forgets what no longer matters, and gives the outcome if that is certain. `left` items are to
    /// come, none lower than `from`.
    pub(super) fn settle(&self, slots: &mut [u32], left: usize, from: usize) -> Option<bool> {
        let (best, entries) = slots.split_at_mut(1);
        let (best, entries) = (&mut best[0], entries.as_chunks_mut::<2>().0);
        let is_open = |group: u32| self.ends.get(group as usize).is_some_and(|&end| end > from);
        let mut keep = |change: &dyn Fn([u32; 2]) -> Option<[u32; 2]>| {
            for entry in entries.iter_mut().filter(|entry| **entry != EMPTY) {
                *entry = change(*entry).unwrap_or(EMPTY);
            }
            entries.sort_unstable_by(|a, b| b.cmp(a));
        };
        let (wanted, held) = match &self.figure {
            Figure::Class(classes) => {
                *best = 0;
                keep(&|[group, size]| match is_open(group) {
                    true => Some([group, size]),
                    false => (size > 1).then_some([CLOSED, size]),
                });
                return class_outcome(classes, entries, left);
            }
            Figure::Same(wanted) => {
                let harmless = wanted.band((*best).into()).1;
                let matters = |size: u32| (size as usize + left).min(self.most) as i64 > harmless;
                keep(&|entry| Some(entry).filter(|&[group, size]| is_open(group) && matters(size)));
                (wanted, entries.iter().map(|entry| entry[1]).max().unwrap_or(0))
            }
            Figure::Run(wanted) => {
                let may_grow =
                    |&[first, size]: &[u32; 2]| is_open(first - 1) || is_open(first + size);
                keep(&|entry| Some(entry).filter(may_grow));
                // Open runs can join each other only if another item comes.
                (wanted, entries.iter().filter(|_| left > 0).map(|entry| entry[1]).sum())
            }
        };
        let (low, high) = (i64::from(*best), (held as usize + left).min(self.most) as i64);
        *best = wanted.band(low).0.max(0) as u32;
        wanted.verdict(low, high.max(low))
    }
}

/// Whether groups of these sizes end as one of `classes` with `left` more items, if that is certain.
fn class_outcome(classes: &[Vec<usize>], entries: &[[u32; 2]], left: usize) -> Option<bool> {
    let (closed, open) = entries.split_at(entries.partition_point(|entry| entry[0] == CLOSED));
    let open = open.iter().map(|entry| entry[1] as usize).sorted_unstable_by(|a, b| b.cmp(a));
    let is_in_reach = |class: &Vec<usize>| {
        let (mut closed, mut open) = (closed.iter().peekable(), open.as_slice().iter());
        // The largest open groups grow into the largest sizes that no closed group has.
        let mut due =
            class.iter().filter(|&&size| closed.next_if(|it| it[1] as usize == size).is_none());
        let lacking =
            due.try_fold(0, |sum, size| Some(sum + size.checked_sub(*open.next().unwrap_or(&0))?));
        lacking.is_some_and(|lacking| lacking <= left)
            && closed.next().is_none()
            && open.all(|&size| size < 2)
    };
    let is_possible = classes.iter().any(is_in_reach);
    (left == 0 || !is_possible).then_some(is_possible)
}
