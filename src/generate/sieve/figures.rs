//! Figures about a list with rules, for which its rows need not be listed.

use std::ops::ControlFlow;

use super::boards::Board;
use super::derangements::FixedWalk;
use super::engine::Sifted;
use super::kinds::Kinds;
use super::problem::{Form, Problem, Unit};
use super::ruled::Ruled;
use super::table::{TableUse, Tables};
use super::team_counts::TeamCounts;
use crate::error::Result;
use crate::generate::rule::Condition;
use crate::generate::{BigUint, Generator};
use crate::progress::Progress;

/// Trial and error is quick while one in so many draws passes.
const RARE: u32 = 2000;

impl Problem {
    /// The number of rows, if a formula or a table of `budget` bytes gives it.
    pub(crate) fn count(&self, budget: usize, progress: &Progress) -> Result<Option<BigUint>> {
        let mut total = BigUint::ZERO;
        let add = &mut |count| total += count;
        Ok(self.each_count(Unit::Rows, budget, progress, add)?.then_some(total))
    }

    /// Like [`Self::count`], in either unit and for each size.
    pub(crate) fn count_each_size(
        &self,
        unit: Unit,
        budget: usize,
        progress: &Progress,
    ) -> Result<Option<Vec<BigUint>>> {
        let mut counts = Vec::new();
        Ok(self.each_count(unit, budget, progress, &mut |one| counts.push(one))?.then_some(counts))
    }

    /// The draws that pass, if their table fits in `budget` bytes. A split has no such table. If
    /// the table is large and many draws pass, there is none either, as trial and error is quicker.
    pub(crate) fn draws(&self, mut budget: usize, progress: &Progress) -> Result<Option<Draws>> {
        if let Some(small) = self.worth_a_table().filter(|&small| small < budget) {
            let draws = |of: &Self| -> Result<Option<BigUint>> {
                Ok(of.count_each_size(Unit::Draws, small, progress)?.map(|all| all.iter().sum()))
            };
            let share = draws(self)?.zip(draws(&self.first_rules(0))?);
            budget = share.filter(|(kept, all)| kept * RARE >= *all).map_or(budget, |_| small);
        }
        let tables = Tables::new(self, TableUse::Drawing, budget, progress)?;
        Ok(tables.and_then(|tables| Some(Draws { len: tables.count()?, tables })))
    }

    /// What counts and draws a split that has equal items or rules about each group, if it fits.
    pub(crate) fn team_counts(
        &self,
        budget: usize,
        progress: &Progress,
    ) -> Result<Option<TeamCounts>> {
        if self.is_for_teams() { TeamCounts::new(self, budget, progress) } else { Ok(None) }
    }

    /// The count of each size by any means, which may be a search of every row.
    pub(crate) fn count_in_full(
        &self,
        unit: Unit,
        budget: usize,
        progress: &Progress,
    ) -> Result<Vec<BigUint>> {
        if let Some(counts) = self.count_each_size(unit, budget, progress)? {
            return Ok(counts);
        }
        let (search, sizes) = (self.search(budget, progress)?, self.sizes.clone());
        if unit == Unit::Rows || !self.has_weights() {
            let mut ruled = search.finish(progress)?;
            let starts = sizes.skip(1).map(|size| rows_shorter_than(size, &mut ruled));
            let mut bounds: Vec<_> = std::iter::once(BigUint::ZERO).chain(starts).collect();
            bounds.push(ruled.len().clone());
            let counts = bounds.windows(2).map(|pair| &pair[1] - &pair[0]);
            return Ok(counts.take(self.sizes.clone().count()).collect());
        }
        let mut draws = vec![BigUint::ZERO; sizes.count()];
        progress.start(0);
        search.visit(None, u64::MAX, progress, &mut |row| {
            draws[row.len() - self.sizes.start()] += self.ways(row);
            progress.advance(1).map(ControlFlow::Continue)
        })?;
        Ok(draws)
    }

    /// Every sum of `values` that some row has, ascending, with its count. There are none if the
    /// table would take over `budget` bytes.
    pub(crate) fn count_each_sum(
        &self,
        (values, unit): (&[i64], Unit),
        budget: usize,
        progress: &Progress,
    ) -> Result<Vec<(i64, BigUint)>> {
        let problem = Self { values: values.into(), ..self.as_rolls(unit) };
        let tables = match Kinds::new(&problem, unit, true) {
            _ if self.overflows(values) || problem.outgrows_a_table(false) => None,
            Some(kinds) => kinds.chart(budget, progress)?,
            None => Tables::new(&problem, TableUse::Charting(unit), budget, progress)?,
        };
        Ok(tables.as_ref().and_then(Tables::each_sum).map_or(Vec::new(), Vec::from_iter))
    }

    /// Gives `each` the count of every size, smallest first. Returns false if that would take a
    /// search.
    fn each_count(
        &self,
        unit: Unit,
        budget: usize,
        progress: &Progress,
        each: &mut dyn FnMut(BigUint),
    ) -> Result<bool> {
        let unit = if self.has_weights() { unit } else { Unit::Rows };
        if let Some(counts) = self.rules.is_empty().then(|| self.by_formula(unit)).flatten() {
            counts.for_each(each);
            return Ok(true);
        }
        if let Some(counts) = self.count_without_sets(budget, progress)? {
            counts.into_iter().for_each(each);
            return Ok(true);
        }
        let board = Board::new(self);
        if self.is_for_teams() {
            return Ok(self
                .team_counts(budget, progress)?
                .map(|it| each(it.len().clone()))
                .is_some());
        } else if let Some(board) = board.as_ref().filter(|board| board.cycles.is_some()) {
            return Ok(board.count_cycles(budget, progress)?.map(each).is_some());
        } else if self.outgrows_a_table(false) {
            return Ok(false);
        }
        let has_a_tree =
            board.is_some_and(|board| board.fits(budget)) || FixedWalk::new(self).is_some();
        if matches!(self.form, Form::Split(_)) || has_a_tree {
            for size in self.sizes.clone() {
                let sized = Self { sizes: size..=size, ..self.clone() };
                let Sifted::Counted(ruled) = sized.sift(budget, progress)? else {
                    return Ok(false);
                };
                each(ruled.len().clone());
            }
            return Ok(true);
        }
        let counts = match Kinds::new(self, unit, false) {
            Some(kinds) => kinds.counts(None, TableUse::Counting(Unit::Draws), budget, progress)?,
            None => Tables::new(&self.as_rolls(unit), TableUse::Counting(unit), budget, progress)?
                .and_then(|tables| Some(tables.count_of_each_size()?.collect())),
        };
        Ok(counts.map(|counts| counts.into_iter().for_each(each)).is_some())
    }

    /// The same draws as rows in order, if they are like rolls of dice. That table is far smaller,
    /// because it need not know how often an item has come.
    fn as_rolls(&self, unit: Unit) -> Self {
        let is_plain = |leaf: &Condition| matches!(leaf, Condition::Sum(..) | Condition::Count(..));
        let are_rolls = unit == Unit::Draws && self.repeat && self.leaves().all(is_plain);
        Self { form: if are_rolls { Form::Arrange } else { self.form.clone() }, ..self.clone() }
    }
}

/// The draws that pass some rules, numbered from 0. [`Unit`] says what a draw is.
pub(crate) struct Draws {
    tables: Tables,
    pub(crate) len: BigUint,
}

impl Draws {
    /// The row that a draw gives. Its number must be below `len`.
    pub(crate) fn row(&self, number: BigUint) -> Vec<usize> {
        self.tables.row_of_draw(number)
    }
}

/// Shorter rows come first, so halving finds where those of `size` begin.
fn rows_shorter_than(size: usize, ruled: &mut Ruled) -> BigUint {
    let (mut low, mut high) = (BigUint::ZERO, ruled.len().clone());
    while low < high {
        let middle = (&low + &high) / 2u32;
        match ruled.seek(&middle).is_some_and(|row| row.len() < size) {
            true => low = middle + 1u32,
            false => high = middle,
        }
    }
    low
}
