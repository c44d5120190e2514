//! Seeking in a list whose table is too large, but whose rows can be counted by kinds.
//!
//! To find the row of some rank, count the rows under each possible first item, and go on in the
//! same way from the one that has it. Each count makes a small table of its own.

use std::collections::HashMap;
use std::sync::Mutex;

use itertools::Itertools;

use super::kinds::{Kinds, Start};
use super::problem::{Form, Unit};
use super::table::TableUse;
use crate::error::Result;
use crate::generate::BigUint;
use crate::generate::count::holding;
use crate::lock::locked;
use crate::progress::Progress;

/// The most counts that are remembered.
const MOST_KNOWN: usize = 50_000;

/// The parts of a [`Start`].
type Key = (usize, Vec<usize>, usize);

pub(super) struct Ranks {
    kinds: Kinds,
    /// The rows of each size.
    counts: Vec<BigUint>,
    /// The counts so far. Rows that are near each other ask for mostly the same ones.
    known: Mutex<HashMap<Key, BigUint>>,
}

impl Ranks {
    /// None unless all the tables for one seek would together fit in `budget` bytes. That keeps a
    /// seek quick.
    pub(super) fn new(kinds: Kinds, budget: usize, progress: &Progress) -> Result<Option<Self>> {
        let problem = &kinds.problem;
        let a_position = match problem.form {
            Form::Choose => problem.items().max(1).ilog2() as usize + 2,
            _ => kinds.len(),
        };
        let tables = a_position.saturating_mul(*problem.sizes.end()).max(1);
        // A table for drawing frees nothing, so its size measures the work.
        let counts = kinds.counts(None, TableUse::Drawing, budget / tables, progress)?;
        let ranks = counts.map(|counts| Self { kinds, counts, known: Mutex::default() });
        // Whoever shows the list starts at its top, and should find that ready.
        ranks
            .iter()
            .filter(|ranks| ranks.len() > BigUint::ZERO)
            .for_each(|it| _ = it.row(BigUint::ZERO));
        Ok(ranks)
    }

    pub(super) fn len(&self) -> BigUint {
        self.counts.iter().sum()
    }

    fn is_choose(&self) -> bool {
        self.kinds.problem.form == Form::Choose
    }

    fn count(&self, start: Start) -> BigUint {
        // In an arrangement, any item of a kind leaves the same rows to come.
        let kind = |&item: &usize| if self.is_choose() { item } else { self.kinds.kind_of[item] };
        let key = (start.size, start.row.iter().map(kind).sorted_unstable().collect(), start.from);
        let known = || locked(&self.known);
        if let Some(count) = known().get(&key) {
            return count.clone();
        }
        let (purpose, progress) = (TableUse::Counting(Unit::Draws), Progress::default());
        let counts = self.kinds.counts(Some(start), purpose, usize::MAX, &progress);
        let count: BigUint = counts.ok().flatten().into_iter().flatten().sum();
        let mut known = known();
        if known.len() == MOST_KNOWN {
            known.clear();
        }
        known.insert(key, count.clone());
        count
    }

    /// In an arrangement, each item that may follow `row`, with the rows that go on that way.
    fn branches(&self, size: usize, row: &[usize]) -> impl Iterator<Item = (usize, BigUint)> {
        let (problem, uses) = (&self.kinds.problem, row.iter().copied().counts());
        let is_left = move |item: &usize| problem.most_uses(*item) > *uses.get(item).unwrap_or(&0);
        let mut of_kind = HashMap::new();
        (0..problem.items()).filter(is_left).map(move |item| {
            let count = || self.count(Start { size, row: &[row, &[item]].concat(), from: 0 });
            (item, of_kind.entry(self.kinds.kind_of[item]).or_insert_with(count).clone())
        })
    }

    /// The row that has `rank` others before it. There must be one.
    pub(super) fn row(&self, mut rank: BigUint) -> Vec<usize> {
        let sizes = self.kinds.problem.sizes.clone().zip(self.counts.iter().cloned());
        let why = "the branches have all the rows";
        let (size, mut row) = (holding(&mut rank, sizes).expect(why), Vec::new());
        while row.len() < size {
            let item = match self.is_choose() {
                true => self.next_chosen(size, &row, &mut rank),
                false => holding(&mut rank, self.branches(size, &row)).expect(why),
            };
            row.push(item);
        }
        row
    }

    /// Finds a combination's next item by halving. `rank` becomes the row's rank under that item.
    fn next_chosen(&self, size: usize, row: &[usize], rank: &mut BigUint) -> usize {
        let (mut low, mut high) = (row.last().copied().unwrap_or(0), self.kinds.problem.items());
        while high - low > 1 {
            let middle = low.midpoint(high);
            match self.rows_before(size, row, middle) <= *rank {
                true => low = middle,
                false => high = middle,
            }
        }
        *rank -= self.rows_before(size, row, low);
        low
    }

    /// The rows that start with `row`, and go on with an item lower than `item`.
    fn rows_before(&self, size: usize, row: &[usize], item: usize) -> BigUint {
        let from = |from| self.count(Start { size, row, from });
        match self.is_choose() {
            true => from(row.last().copied().unwrap_or(0)) - from(item),
            false => self.branches(size, row).take_while(|it| it.0 < item).map(|it| it.1).sum(),
        }
    }

    /// The rows before those that have this size and start with `row`. Only its last item may be
    /// one that cannot stand there.
    pub(super) fn rank(&self, size: usize, row: &[usize]) -> BigUint {
        let shorter =
            self.counts[..size - self.kinds.problem.sizes.start()].iter().sum::<BigUint>();
        (0..row.len()).fold(shorter, |rank, at| rank + self.rows_before(size, &row[..at], row[at]))
    }
}
