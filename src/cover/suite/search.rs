//! Shares the work between a few suites that began in different ways.

use std::sync::Arc;

use super::algebra::Start;
use super::audit::Audit;
use super::greedy::completed;
use super::model::Model;
use super::order::best_first;
use super::shrink::{Attempt, MOST_SHRUNK, Shrinker};
use super::terms::SuiteTerms;
use super::tuples::{Item, Row};
use super::verified::Suite;
use crate::cover::lanes::Lanes;
use crate::cover::search::{Cost, Found, Search, Terms};
use crate::cover::worker::Worker;
use crate::error::Result;
use crate::progress::Progress;
use crate::random::Seed;

/// With more tuples, only one lane fits in memory.
const MOST_FOR_TWO: usize = 16_000_000;

/// The work on one start.
#[derive(Clone)]
struct Line {
    start: Start,
    /// None until it has been completed.
    attempt: Option<Attempt>,
    /// The rows of its smallest suite, and the steps since that was found.
    size: usize,
    idle: u64,
}

#[derive(Clone)]
struct SuiteSearch {
    terms: Arc<SuiteTerms>,
    lanes: Lanes,
    lines: Vec<Line>,
    best: Vec<Row>,
    /// No suite has fewer rows.
    fewest: usize,
}

impl Line {
    fn new(start: Start) -> Self {
        Self { start, attempt: None, size: 0, idle: 0 }
    }

    /// Gives a smaller suite than it had, if it finds one.
    fn work(
        &mut self,
        model: &Model,
        fewest: usize,
        quota: u64,
        worker: &mut Worker,
    ) -> Result<Option<Vec<Row>>> {
        let tuples = &model.tuples;
        let found = match self.attempt.take() {
            None => {
                let rows = completed(model, &self.start.rows(tuples), worker)?;
                self.attempt = Some(Attempt::from_suite(rows.clone()));
                Some(rows)
            }
            Some(attempt) => {
                let until = quota.max(4 * Shrinker::steps_to_start(attempt.rows.len(), tuples));
                let shrinker = Shrinker::new(attempt, model, worker)?;
                let (found, attempt) = shrinker.run(fewest, until, worker)?;
                self.attempt = Some(attempt);
                found
            }
        };
        self.idle = if found.is_some() { 0 } else { self.idle + worker.spent() };
        self.size = found.as_ref().map_or(self.size, Vec::len);
        Ok(found)
    }
}

impl Terms for SuiteTerms {
    fn search(self: Arc<Self>, seed: Seed, progress: &Progress) -> Result<Box<dyn Search>> {
        Ok(Box::new(SuiteSearch::new(self, seed, progress)?))
    }

    fn verified(
        self: Arc<Self>,
        rows: Vec<Vec<usize>>,
        progress: &Progress,
    ) -> Result<Option<Arc<dyn Found>>> {
        let lists = &self.items.lists;
        let narrowed = |mut row: Vec<usize>| {
            row.sort_unstable();
            let fits = row.len() == lists.len()
                && row.iter().zip(lists).all(|(item, list)| list.1.contains(item));
            fits.then(|| row.into_iter().map(|item| item as Item).collect())
        };
        let rows = rows.into_iter().map(narrowed).collect::<Option<_>>();
        rows.map_or(Ok(None), |rows| Suite::verified(self, rows, progress))
    }
}

impl SuiteSearch {
    /// Makes a first suite.
    fn new(terms: Arc<SuiteTerms>, seed: Seed, progress: &Progress) -> Result<Self> {
        let (model, lanes, lines) = (&terms.model, Lanes::new(seed), vec![Line::new(Start::Empty)]);
        let mut search = Self { terms: terms.clone(), lanes, lines, best: Vec::new(), fewest: 0 };
        progress.start_stage(Some("making a first suite"), model.tuples.len as u64);
        search.run_round(&[0], 0, progress)?;
        if model.included.is_empty() {
            let starts = Start::all(&model.tuples, search.best.len());
            search.lines.extend(starts.into_iter().map(Line::new));
        }
        search.fewest = Audit::of(&search.best, model, progress)?.lower_bound(model);
        Ok(search)
    }

    /// Runs a lane for the line at each of these places.
    fn run_round(&mut self, places: &[usize], quota: u64, progress: &Progress) -> Result<()> {
        let lanes = self.lanes.run(places, quota, progress, |&at, worker| {
            let mut line = self.lines[at].clone();
            let found = line.work(&self.terms.model, self.fewest, quota, worker)?;
            Ok((line, found))
        })?;
        for (&at, ((line, found), _)) in places.iter().zip(lanes) {
            self.lines[at] = line;
            if let Some(rows) =
                found.filter(|it| self.best.is_empty() || it.len() < self.best.len())
            {
                self.best = rows;
            }
        }
        Ok(())
    }
}

impl Search for SuiteSearch {
    fn boxed(&self) -> Box<dyn Search> {
        Box::new(self.clone())
    }

    fn spent(&self) -> u64 {
        self.lanes.spent
    }

    fn work(&mut self, quota: u64, progress: &Progress) -> Result<()> {
        self.lines.retain(|line| line.size <= MOST_SHRUNK);
        if self.lines.len() == 1 && self.best.len() <= MOST_SHRUNK {
            self.lines.push(Line::new(Start::Empty));
        }
        // A start that is untried goes first. A suite that has stopped shrinking gives way to a larger one.
        let turn = |line: &Line| (line.size as u128 + 1).pow(4) * u128::from(line.idle + quota / 2);
        let mut order: Vec<_> = (0..self.lines.len()).collect();
        order.sort_by_key(|&at| turn(&self.lines[at]));
        order.truncate(if self.terms.model.tuples.len > MOST_FOR_TWO { 1 } else { 2 });
        self.run_round(&order, quota, progress)
    }

    fn cost(&self) -> Cost {
        (self.best.len() as i64, 0)
    }

    fn is_finished(&self) -> bool {
        let are_all_tried = self.lines.iter().all(|line| line.attempt.is_some());
        self.best.len() <= self.fewest || (self.best.len() > MOST_SHRUNK && are_all_tried)
    }

    fn found(&self, progress: &Progress) -> Result<Option<Arc<dyn Found>>> {
        let model = &self.terms.model;
        let rows = best_first(&self.best, model.included.len(), &model.tuples, progress)?;
        Suite::verified(self.terms.clone(), rows, progress)
    }
}
