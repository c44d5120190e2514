//! Figures about a list with rules, for which its rows need not be listed.

use std::ops::{ControlFlow, RangeInclusive};

use super::derangements::FixedWalk;
use super::problem::{Form, Problem, Unit};
use super::search::Search;
use super::table::{TableUse, Tables};
use super::{Ruled, Sieve, Sifted, search, sift};
use crate::error::Result;
use crate::generate::count::falling;
use crate::generate::rule::Claim;
use crate::generate::{BigUint, Generator};
use crate::progress::Progress;

/// A search of up to this many steps ends within seconds.
const BEARABLE_STEPS: f64 = 1e8;

impl Sieve {
    /// The same shape with only its first `rules` rules.
    pub(crate) fn first_rules(&self, rules: usize) -> Self {
        let mut fewer = self.clone();
        fewer.0.rules.truncate(rules);
        fewer
    }

    /// The same shape and rules, for rows of only these sizes.
    pub(crate) fn of_sizes(&self, sizes: RangeInclusive<usize>) -> Self {
        Self(Problem { sizes, ..self.0.clone() })
    }

    /// The sizes that a row which passes may have.
    pub(crate) fn sizes(&self) -> Result<RangeInclusive<usize>> {
        Ok(self.problem()?.sizes)
    }

    /// Whether some row stands for more than one draw. [`Unit`] says what a draw is.
    pub(crate) fn has_weights(&self) -> bool {
        self.0.has_weights()
    }

    /// How many draws give `row`.
    pub(crate) fn ways(&self, row: &[usize]) -> BigUint {
        self.0.ways(row)
    }

    /// The count, if a formula or a table of `budget` bytes gives it.
    pub(crate) fn count(
        &self,
        unit: Unit,
        budget: usize,
        progress: &Progress,
    ) -> Result<Option<BigUint>> {
        count(&self.problem()?, unit, budget, progress)
    }

    /// Like [`Self::count`], for each of [`Self::sizes`].
    pub(crate) fn count_each_size(
        &self,
        unit: Unit,
        budget: usize,
        progress: &Progress,
    ) -> Result<Option<Vec<BigUint>>> {
        let (problem, mut counts) = (self.problem()?, Vec::new());
        let each = &mut |count| counts.push(count);
        Ok(count_each_size(&problem, unit, budget, progress, each)?.then_some(counts))
    }

    /// The draws that pass, if their table fits in `budget` bytes. A split has no such table.
    pub(crate) fn draws(&self, budget: usize, progress: &Progress) -> Result<Option<Draws>> {
        let tables = Tables::new(&self.problem()?, TableUse::Drawing, budget, progress)?;
        Ok(tables.and_then(|tables| Some(Draws { len: tables.count()?, tables })))
    }

    /// A search that has no table, and so is ready at once to say whether a row passes.
    pub(crate) fn checker(&self) -> Result<Search> {
        Ok(search(&self.problem()?, 0, &Progress::default())?.0)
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
        let problem = self.problem()?;
        let (search, sizes) = (search(&problem, budget, progress)?.0, problem.sizes.clone());
        if unit == Unit::Rows || !problem.has_weights() {
            let mut ruled = search.finish(progress)?;
            let starts = sizes.skip(1).map(|size| rows_shorter_than(size, &mut ruled));
            let mut bounds: Vec<_> = std::iter::once(BigUint::ZERO).chain(starts).collect();
            bounds.push(ruled.len().clone());
            let counts = bounds.windows(2).map(|pair| &pair[1] - &pair[0]);
            return Ok(counts.take(problem.sizes.count()).collect());
        }
        let mut draws = vec![BigUint::ZERO; sizes.count()];
        progress.start(0);
        search.visit(None, u64::MAX, progress, &mut |row| {
            draws[row.len() - problem.sizes.start()] += problem.ways(row);
            progress.advance(1).map(ControlFlow::Continue)
        })?;
        Ok(draws)
    }

    /// Calls `each` with every sum that some row has, ascending, and its count. It makes no calls
    /// if the table would take over `budget` bytes.
    pub(crate) fn each_sum(
        &self,
        unit: Unit,
        budget: usize,
        progress: &Progress,
        each: &mut dyn FnMut(i64, BigUint),
    ) -> Result<()> {
        let tables = Tables::new(
            &as_rolls(&self.problem()?, unit),
            TableUse::Charting(unit),
            budget,
            progress,
        )?;
        let sums = tables.as_ref().and_then(Tables::each_sum);
        sums.into_iter().flatten().for_each(|(sum, count)| each(sum, count));
        Ok(())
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

impl Search {
    /// Whether the search is known to end within seconds.
    pub(crate) fn is_short(&self) -> bool {
        self.steps.is_some_and(|steps| steps <= BEARABLE_STEPS)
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

fn is_unordered(rule: &(Claim, bool)) -> bool {
    matches!(rule.0, Claim::Sum(_) | Claim::Counts(_))
}

/// The same draws as rows in order, if they are like rolls of dice. That table is far smaller,
/// because it need not know how often an item has come.
fn as_rolls(problem: &Problem, unit: Unit) -> Problem {
    let are_rolls = unit == Unit::Draws && problem.repeat && problem.rules.iter().all(is_unordered);
    Problem {
        form: if are_rolls { Form::Arrange } else { problem.form.clone() },
        ..problem.clone()
    }
}

fn count(
    problem: &Problem,
    unit: Unit,
    budget: usize,
    progress: &Progress,
) -> Result<Option<BigUint>> {
    let mut total = BigUint::ZERO;
    let is_counted = count_each_size(problem, unit, budget, progress, &mut |count| total += count)?;
    Ok(is_counted.then_some(total))
}

/// Gives `each` the count of every size, smallest first. Returns false if that would take a search.
fn count_each_size(
    problem: &Problem,
    unit: Unit,
    budget: usize,
    progress: &Progress,
    each: &mut dyn FnMut(BigUint),
) -> Result<bool> {
    let unit = if problem.has_weights() { unit } else { Unit::Rows };
    if let Some(counts) = problem.rules.is_empty().then(|| problem.by_formula(unit)).flatten() {
        counts.for_each(each);
        return Ok(true);
    }
    let has_own_tree = matches!(problem.form, Form::Split(_)) || FixedWalk::new(problem).is_some();
    // Where no rule is about order, every order of a group passes if the group does.
    let goes_by_groups = problem.form == Form::Arrange
        && !problem.repeat
        && problem.is_distinct()
        && problem.rules.iter().all(is_unordered);
    if !has_own_tree && !goes_by_groups {
        let tables =
            Tables::new(&as_rolls(problem, unit), TableUse::Counting(unit), budget, progress)?;
        let counts = tables.as_ref().and_then(Tables::count_of_each_size);
        return Ok(counts.map(|counts| counts.for_each(each)).is_some());
    }
    for size in problem.sizes.clone() {
        let sized = Problem { sizes: size..=size, ..problem.clone() };
        let counted = match has_own_tree {
            true => match sift(&sized, budget, progress)? {
                Sifted::Counted(ruled) => Some(ruled.len().clone()),
                Sifted::Sought(_) => None,
            },
            false => count(&Problem { form: Form::Choose, ..sized }, unit, budget, progress)?
                .map(|groups| groups * falling(size, size)),
        };
        let Some(counted) = counted else { return Ok(false) };
        each(counted);
    }
    Ok(true)
}
