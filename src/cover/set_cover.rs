//! A local search for a cheap set of columns that together cover every row.

use super::demand::{Bag, Demand, Patience, Reliance};
use super::labour::Labour;
use crate::error::Result;

/// Among more chosen columns than this, the one to drop is the best of a sample.
const MOST_COMPARED: usize = 200;

/// Many lists of numbers in one array.
#[derive(Default)]
pub(super) struct Rosters {
    ends: Vec<u32>,
    entries: Vec<u32>,
}

impl Rosters {
    pub(super) fn push(&mut self, list: &[u32]) {
        self.entries.extend(list);
        self.ends.push(self.entries.len() as u32);
    }

    pub(super) fn entries(&self) -> usize {
        self.entries.len()
    }

    fn get(&self, list: usize) -> &[u32] {
        let start = list.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.entries[start as usize..self.ends[list] as usize]
    }

    /// For each number below `bound`, the lists that hold it.
    fn transposed(&self, bound: usize) -> Self {
        let mut ends = vec![0; bound];
        self.entries.iter().for_each(|&entry| ends[entry as usize] += 1);
        let mut total = 0;
        // Each entry of `ends` begins at its list's start, and reaches the end as the list is
        // filled.
        ends.iter_mut().for_each(|end| total += std::mem::replace(end, total));
        let mut entries = vec![0; self.entries()];
        for list in 0..self.ends.len() {
            for &entry in self.get(list) {
                entries[ends[entry as usize] as usize] = list as u32;
                ends[entry as usize] += 1;
            }
        }
        Self { ends, entries }
    }
}

pub(super) struct CoverSearch<'a> {
    costs: &'a [usize],
    rows_of: &'a Rosters,
    columns_of: Rosters,
    demand: Demand,
    chosen: Bag,
    cost: usize,
    /// For a chosen column, the weight that it alone covers.
    losses: Vec<i64>,
    /// Room to add up what each column would gain.
    gains: Vec<i64>,
    /// The turn until which a column stays as it is, so that no move is undone at once.
    resting: Vec<u64>,
    turn: u64,
}

impl<'a> CoverSearch<'a> {
    pub(super) fn new(costs: &'a [usize], rows_of: &'a Rosters, rows: usize) -> Self {
        Self {
            costs,
            rows_of,
            columns_of: rows_of.transposed(rows),
            demand: Demand::new(rows),
            chosen: Bag::empty(costs.len()),
            cost: 0,
            losses: vec![0; costs.len()],
            gains: vec![0; costs.len()],
            resting: vec![0; costs.len()],
            turn: 0,
        }
    }

    /// The cheapest cover found. The search begins with the first `start` columns chosen.
    pub(super) fn run(
        mut self,
        start: usize,
        patience: Patience,
        labour: &mut Labour,
    ) -> Result<Option<Vec<u32>>> {
        let began = labour.spent();
        labour.spend(self.rows_of.entries() as u64 * 4)?;
        (0..start).try_for_each(|column| self.add(column, labour))?;
        let (mut best, mut record, mut found) = (None, usize::MAX, labour.spent());
        loop {
            self.turn += 1;
            match self.demand.some_open(labour) {
                None => {
                    (best, record) = (Some(self.chosen.members().to_vec()), self.cost);
                    labour.spend(self.chosen.members().len() as u64 / 4)?;
                    found = labour.spent();
                }
                Some(row) => {
                    let Some(column) = self.best_for(row, record, labour)? else { return Ok(best) };
                    self.add(column, labour)?;
                }
            }
            while self.cost >= record {
                let Some(column) = self.least_needed(labour)? else { return Ok(best) };
                self.remove(column, labour)?;
            }
            let (since_start, since_found) = (labour.spent() - began, labour.spent() - found);
            if best.is_some() {
                self.demand.press();
                labour.spend(40 + self.demand.open().len() as u64)?;
            }
            let goes_on = match best {
                Some(_) => patience.lasts(record, since_start, since_found),
                None => since_start < 2 * patience.budget,
            };
            if !goes_on {
                return Ok(best);
            }
        }
    }

    fn add(&mut self, column: usize, labour: &mut Labour) -> Result<()> {
        self.chosen.insert(column);
        (self.cost, self.resting[column]) = (self.cost + self.costs[column], self.turn + 1);
        self.losses[column] = 0;
        for &row in self.rows_of.get(column) {
            if let Some(Reliance { owner, change }) = self.demand.cover(row as usize, column) {
                self.losses[owner] += change;
            }
        }
        labour.spend(self.rows_of.get(column).len() as u64 * 5)
    }

    fn remove(&mut self, column: usize, labour: &mut Labour) -> Result<()> {
        self.chosen.remove(column);
        self.cost -= self.costs[column];
        self.resting[column] = self.turn + 2 + labour.below(3) as u64;
        for &row in self.rows_of.get(column) {
            if let Some(Reliance { owner, change }) = self.demand.uncover(row as usize, column) {
                self.losses[owner] += change;
            }
        }
        labour.spend(self.rows_of.get(column).len() as u64 * 5)
    }

    /// Of the columns, the one with the highest score for its cost. One that is resting comes
    /// last, and a tie goes to the one that has not moved for longer.
    fn highest(
        &self,
        columns: impl Iterator<Item = u32>,
        score: impl Fn(usize) -> i64,
    ) -> Option<usize> {
        let mut best = None;
        for column in columns.map(|column| column as usize) {
            let (resting, worth) = (self.resting[column], score(column) as f64);
            let key = (resting <= self.turn, worth / self.costs[column] as f64, !resting);
            if best.is_none_or(|(best, _)| key > best) {
                best = Some((key, column));
            }
        }
        best.map(|(_, column)| column)
    }

    /// The column to add for an open row, among those that cost less than `record`.
    fn best_for(
        &mut self,
        row: usize,
        record: usize,
        labour: &mut Labour,
    ) -> Result<Option<usize>> {
        let (choices, open) = (self.columns_of.get(row), self.demand.open());
        let mut steps = choices.len() * 5;
        // The gains can be summed by column or by open row, and either may be far quicker.
        if open.len() * self.costs.len() < self.rows_of.entries() {
            choices.iter().for_each(|&column| self.gains[column as usize] = 0);
            for &row in open {
                let (gain, columns) = (self.demand.gain(row), self.columns_of.get(row as usize));
                for &column in columns {
                    self.gains[column as usize] = self.gains[column as usize].wrapping_add(gain);
                }
                steps += 8 + columns.len() * 2 / 3;
            }
        } else {
            for &column in choices {
                let rows = self.rows_of.get(column as usize);
                self.gains[column as usize] = rows.iter().map(|&row| self.demand.gain(row)).sum();
                steps += 8 + rows.len();
            }
        }
        labour.spend(steps as u64)?;
        let affordable = choices.iter().copied().filter(|&at| self.costs[at as usize] < record);
        Ok(self.highest(affordable, |column| self.gains[column]))
    }

    fn least_needed(&self, labour: &mut Labour) -> Result<Option<usize>> {
        let (chosen, score) = (self.chosen.members(), |column: usize| -self.losses[column]);
        labour.spend(chosen.len().min(MOST_COMPARED) as u64 * 4)?;
        let start = if chosen.len() > MOST_COMPARED { labour.below(chosen.len()) } else { 0 };
        let sample = chosen[start..].iter().chain(&chosen[..start]).take(MOST_COMPARED);
        Ok(self.highest(sample.copied(), score))
    }
}
