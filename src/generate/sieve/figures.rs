//! Figures about a list with rules, for which its rows need not be listed.

use std::ops::ControlFlow;

use super::derangements::FixedWalk;
use super::hunt::Hunt;
use super::problem::{Form, Problem, Unit};
use super::table::{TableUse, Tables};
use super::{Sieve, Sifted, hunt, sift};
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

    /// The count by any means, which may be a search of every row.
    pub(crate) fn count_in_full(
        &self,
        unit: Unit,
        budget: usize,
        progress: &Progress,
    ) -> Result<BigUint> {
        let problem = self.problem()?;
        if let Some(count) = count(&problem, unit, budget, progress)? {
            return Ok(count);
        }
        let (hunt, mut draws) = (hunt(&problem, budget, progress)?.0, BigUint::ZERO);
        if unit == Unit::Rows || !problem.has_weights() {
            return Ok(hunt.finish(progress)?.len().clone());
        }
        progress.start(0);
        hunt.visit(None, u64::MAX, progress, &mut |row| {
            draws += problem.ways(row);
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
        let tables = Tables::new(&self.problem()?, TableUse::Charting(unit), budget, progress)?;
        let sums = tables.as_ref().and_then(Tables::each_sum);
        sums.into_iter().flatten().for_each(|(sum, count)| each(sum, count));
        Ok(())
    }
}

impl Hunt {
    /// Whether the search is known to end within seconds.
    pub(crate) fn is_short(&self) -> bool {
        self.steps.is_some_and(|steps| steps <= BEARABLE_STEPS)
    }
}

fn count(
    problem: &Problem,
    unit: Unit,
    budget: usize,
    progress: &Progress,
) -> Result<Option<BigUint>> {
    let unit = if problem.has_weights() { unit } else { Unit::Rows };
    let is_unordered = |rule: &(Claim, bool)| matches!(rule.0, Claim::Sum(_) | Claim::Counts(_));
    let is_plain_arrangement =
        problem.form == Form::Arrange && !problem.repeat && problem.is_distinct();
    if let Some(count) = problem.rules.is_empty().then(|| problem.by_formula(unit)).flatten() {
        Ok(Some(count))
    } else if matches!(problem.form, Form::Split(_)) || FixedWalk::new(problem).is_some() {
        Ok(match sift(problem, budget, progress)? {
            Sifted::Counted(ruled) => Some(ruled.len().clone()),
            Sifted::Sought(_) => None,
        })
    } else if is_plain_arrangement && problem.rules.iter().all(is_unordered) {
        // Where no rule is about order, every order of a group passes if the group does.
        let of_size = |size| {
            let groups = Problem { form: Form::Choose, sizes: size..=size, ..problem.clone() };
            Ok(count(&groups, unit, budget, progress)?.map(|groups| groups * falling(size, size)))
        };
        problem.sizes.clone().map(of_size).sum()
    } else {
        Ok(Tables::new(problem, TableUse::Counting(unit), budget, progress)?
            .and_then(|tables| tables.count()))
    }
}
