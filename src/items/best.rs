//! A list whose best rows come first, and what is said about a sum that has no row or very many.

use std::sync::{Mutex, MutexGuard};

use itertools::Itertools;

use super::numbers::too_many_digits;
use super::prepared::Prepared;
use super::sizes::Shape;
use super::sort::{Sort, SortBy};
use super::spec::ItemsSpec;
use super::words::{ItemRule, ItemWord};
use crate::error::Result;
use crate::generate::{BigUint, Goal, Problem, Ranking, TABLE_BYTES, Unit, binomial, common_step};
use crate::io::show::{clip, visible};
use crate::lock::locked;
use crate::progress::Progress;
use crate::resolver::Resolver;
use crate::rule::Verb;
use crate::source::{More, Stream, Visitor};

/// The steps of a search between two looks at it, which take some tenths of a second.
const SLICE: u64 = 3_000_000;
/// The most bytes for the graph of the rules that are no sums.
const GRAPH_BYTES: usize = 48 << 20;

pub(crate) struct BestFirst {
    problem: Problem,
    /// The number of rows, if that was quick to find.
    len: Option<BigUint>,
    /// The search, and the rows that it has given to be browsed.
    found: Mutex<(Ranking, Vec<Vec<usize>>)>,
}

impl BestFirst {
    pub(super) fn new(
        prepared: &Prepared,
        len: Option<BigUint>,
        progress: &Progress,
    ) -> Result<Self> {
        let found = Mutex::new((prepared.ranking(progress)?, Vec::new()));
        Ok(Self { problem: prepared.problem.clone(), len, found })
    }

    fn found(&self) -> MutexGuard<'_, (Ranking, Vec<Vec<usize>>)> {
        locked(&self.found)
    }
}

impl Stream for BestFirst {
    fn visit(&self, after: &[usize], progress: &Progress, visitor: Visitor) -> Result<()> {
        let (mut ranking, known) = self.found().clone();
        let rest = std::iter::from_fn(|| ranking.next(&mut { u64::MAX }, progress).transpose());
        let mut is_due = after.is_empty();
        for row in known.into_iter().map(Ok).chain(rest) {
            let row = row?;
            if is_due && visitor(&row)?.is_break() {
                break;
            }
            is_due |= row == after;
        }
        Ok(())
    }

    fn count(&self, progress: &Progress) -> Result<BigUint> {
        let count = || self.problem.count_in_full(Unit::Rows, TABLE_BYTES, progress);
        self.len.clone().map_or_else(|| Ok(count()?.iter().sum()), Ok)
    }

    fn known_count(&self) -> Option<&BigUint> {
        self.len.as_ref()
    }

    fn more(
        &self,
        known: &[Vec<usize>],
        wanted: usize,
        _: bool,
        progress: &Progress,
    ) -> Result<More> {
        let ((ranking, rows), mut steps) = (&mut *self.found(), SLICE);
        while rows.len() < known.len() + wanted
            && let Some(row) = ranking.next(&mut steps, progress)?
        {
            rows.push(row);
        }
        let rows = rows.get(known.len()..).unwrap_or_default().to_vec();
        let unproved = ranking.best_so_far().filter(|_| rows.is_empty()).map(Vec::from);
        Ok(More { rows, unproved, is_all: ranking.is_done() })
    }

    fn best_so_far(&self) -> Option<Vec<usize>> {
        self.found().0.best_so_far().map(Vec::from)
    }
}

impl Prepared {
    fn ranking(&self, progress: &Progress) -> Result<Ranking> {
        let values = self.sums.as_ref().map_or(&[][..], |sums| &sums.units);
        let goal = (self.goal.unwrap_or(Goal::Sum), self.is_reversed());
        self.problem.ranking(goal, values, GRAPH_BYTES, progress)?.ok_or_else(too_many_digits)
    }

    pub(crate) fn in_usual_order(&self) -> Self {
        Self { goal: None, ..self.clone() }
    }

    fn is_reversed(&self) -> bool {
        self.spec.sort.as_ref().is_some_and(|sort| sort.is_reversed)
    }

    /// Puts some rows in the list's order. Equal ones stay as they are.
    pub(crate) fn sort(&self, rows: &mut [Vec<usize>]) {
        let Some((goal, sums)) = self.goal.zip(self.sums.as_ref()) else { return };
        rows.sort_by_cached_key(|row| {
            let figure = sums.figure(goal, row);
            let cost = if goal == Goal::Sum { figure } else { figure.abs() };
            if self.is_reversed() { -cost } else { cost }
        });
    }

    /// The same question with the rows nearest to a rule's one sum, in place of those that have it.
    fn nearest_instead(&self, resolver: &Resolver) -> Option<Self> {
        let as_sort = |rule: &ItemRule| {
            let test = rule
                .formula
                .single()
                .filter(|it| it.word == ItemWord::Sum && rule.verb == Verb::Keep)?;
            Some(Sort::near(&test.values)).filter(|sort| sort.check(&self.items).is_ok())
        };
        let (at, sort) = self.spec.rules.iter().map(as_sort).find_position(Option::is_some)?;
        let mut spec = ItemsSpec { sort, ..self.spec.clone() };
        spec.rules.remove(at);
        spec.prepare_with(self.items.clone(), resolver).ok().filter(|it| it.goal.is_some())
    }

    /// For a list with no rows: which row comes nearest, if a rule wants one exact sum.
    pub(crate) fn nearest(&self, resolver: &Resolver) -> Result<Option<String>> {
        let Some(near) = self.nearest_instead(resolver) else { return Ok(None) };
        let mut ranking = near.ranking(resolver.progress)?;
        let proved = ranking.next(&mut { 3 * SLICE }, resolver.progress)?;
        let which = if proved.is_some() { "nearest" } else { "nearest that was found" };
        let row = proved.or(ranking.best_so_far().map(Vec::from));
        Ok(row.zip(near.sums.as_ref()).map(|(row, sums)| {
            let names = row.iter().map(|&item| self.items.names.get(item)).join(self.separator());
            let names = if row.is_empty() {
                "no items".into()
            } else {
                visible(&clip(&names, 200)).into_owned()
            };
            format!("the {which} is {}, from {names}", sums.value(sums.total(&row)))
        }))
    }

    /// Whether a sum is sought among so many amounts that some set is all but sure to fit it by chance.
    pub(super) fn fits_by_chance(&self, resolver: &Resolver) -> bool {
        let is_near = matches!(self.spec.sort, Some(Sort { by: SortBy::Near(_), .. }));
        let is_open = self.spec.shape == Shape::Choose
            && !self.spec.repeat
            && (30..=5000).contains(&self.items.len());
        let near = (is_open && !is_near).then(|| self.nearest_instead(resolver)).flatten();
        let Self { goal: Some(Goal::Near(target)), sums: Some(sums), spec, .. } =
            near.as_ref().unwrap_or(self)
        else {
            return false;
        };
        let small = sums
            .units
            .iter()
            .map(|unit| unit.abs())
            .filter(|&unit| unit <= target.abs())
            .collect_vec();
        let step = common_step(small.iter().copied());
        // Sets of about the right size far outnumber the sums that they can have.
        let mean = small.iter().map(|&unit| unit as f64).sum::<f64>() / small.len() as f64;
        let (size, sums) =
            ((target.abs() as f64 / mean) as usize, target.unsigned_abs() / step as u64);
        is_open
            && sums >= 1000
            && spec.size.range().contains(&size)
            && binomial(small.len(), size) > BigUint::from(sums) * 100u32
    }
}
