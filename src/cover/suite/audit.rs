//! Which tuples some rows hold, which they miss, and which the rules keep out of every row.

use itertools::Itertools;

use super::algebra::rows_for_halves;
use super::draft::Draft;
use super::model::Model;
use super::tuples::{Row, chosen};
use crate::cover::bit_set::BitSet;
use crate::cover::worker::Worker;
use crate::error::Result;
use crate::progress::Progress;
use crate::random::Random;

/// The bound looks at the tuples among so many of the longest lists.
const LISTS_FOR_BOUND: usize = 12;

pub(super) struct Audit {
    /// For each row, how many tuples it and the rows before it hold.
    pub(super) covered: Vec<usize>,
    /// The numbers of the other tuples, in order.
    pub(super) missed: Vec<u32>,
    pub(super) impossible: Vec<u32>,
}

impl Audit {
    pub(super) fn of(
        rows: &[Row],
        Model { tuples, rules, .. }: &Model,
        progress: &Progress,
    ) -> Result<Self> {
        let (mut held, mut covered) = (BitSet::new(tuples.len), Vec::new());
        progress.start_stage(Some("checking the suite"), rows.len() as u64);
        for row in rows {
            tuples.each(&chosen(row), |number, _| _ = held.insert(number));
            covered.push(tuples.len - held.missing());
            progress.advance(1)?;
        }
        let mut worker = Worker::new(Random::new(0), progress);
        let mut draft = Draft::new(tuples, rules, &mut worker)?;
        let (mut missed, mut impossible) = (Vec::new(), Vec::new());
        for number in held.gaps(0) {
            progress.check()?;
            draft.clear();
            let is_possible =
                rules.all.is_empty() || draft.fix(&tuples.tuple(number), &mut worker)?;
            if is_possible { &mut missed } else { &mut impossible }.push(number as u32);
        }
        Ok(Self { covered, missed, impossible })
    }

    pub(super) fn held(&self) -> usize {
        self.covered.last().copied().unwrap_or(0)
    }

    /// No suite has fewer rows. docs/suites.md gives the reason for each bound.
    pub(super) fn lower_bound(&self, Model { tuples, included, .. }: &Model) -> usize {
        let (size, strength) = (|list: &usize| tuples.lists[*list].len(), tuples.strength);
        let (longest, sizes) = tuples.longest_first();
        let lists_of =
            |&number: &u32| tuples.tuple(number as usize).into_iter().map(|it| tuples.list_of(it));
        let barred = self.impossible.iter().map(|number| lists_of(number).collect_vec()).counts();
        let possible = |lists: Vec<usize>| {
            lists.iter().map(size).product::<usize>() - barred.get(&lists).unwrap_or(&0)
        };
        let some = longest.iter().copied().take(LISTS_FOR_BOUND).sorted();
        let by_lists = some.combinations(strength).map(possible).fold(included.len(), usize::max);
        if strength < 2 || !barred.is_empty() {
            return by_lists;
        }
        // The rows that share their values in the other lists must cover the pairs of the rest.
        let (others, rest) = sizes.split_at(strength - 2);
        let squares =
            (rest.get(rest[0] + 1) == Some(&rest[0]) && rest[0] > 1).then(|| rest[0].pow(2) + 1);
        let halves = Some(rest.iter().filter(|&&size| size > 1).count()).filter(|&lists| lists > 1);
        let pairs = squares.max(halves.map(rows_for_halves)).unwrap_or(0);
        by_lists.max(others.iter().product::<usize>() * pairs)
    }
}
