//! Shares the work between a few suites that began in different ways.

use rayon::prelude::*;

use super::algebra::Start;
use super::draft::Draft;
use super::greedy::{Row, completed};
use super::rules::Rules;
use super::shrink::{Attempt, MOST_SHRUNK, Shrinker};
use super::tuples::Tuples;
use crate::cover::worker::Worker;
use crate::error::Result;
use crate::progress::Progress;
use crate::random::{Random, Seed};

/// With more tuples, only one lane fits in memory.
const MOST_FOR_TWO: usize = 16_000_000;

/// What is to be covered, and what the rows must be like.
pub(super) struct Model {
    pub(super) tuples: Tuples,
    pub(super) rules: Rules,
    /// The tests that exist already, which come first. They may have open values.
    pub(super) included: Vec<Row>,
}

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
pub(super) struct Lanes {
    seed: Seed,
    lanes_run: u64,
    lines: Vec<Line>,
    pub(super) best: Vec<Row>,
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
        let Model { tuples, rules, included } = model;
        let found = match self.attempt.take() {
            None => {
                let rows = completed(
                    [included, &self.start.rows(tuples)],
                    tuples,
                    Draft::new(tuples, rules, worker)?,
                    worker,
                )?;
                self.attempt = Some(Attempt::from_suite(rows.clone()));
                Some(rows)
            }
            Some(attempt) => {
                let until = quota.max(4 * Shrinker::steps_to_start(attempt.rows.len(), tuples));
                let shrinker = Shrinker::new(attempt, (tuples, rules, included), worker)?;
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

impl Lanes {
    /// Makes a first suite.
    pub(super) fn new(model: &Model, seed: Seed, progress: &Progress) -> Result<Self> {
        let mut lanes =
            Self { seed, lanes_run: 0, lines: vec![Line::new(Start::Empty)], best: Vec::new() };
        progress.start_stage(Some("making a first suite"), model.tuples.len as u64);
        lanes.run(&[0], model, (0, 0), progress)?;
        if model.included.is_empty() {
            lanes
                .lines
                .extend(Start::all(&model.tuples, lanes.best.len()).into_iter().map(Line::new));
        }
        Ok(lanes)
    }

    pub(super) fn can_shrink(&self) -> bool {
        self.best.len() <= MOST_SHRUNK || self.lines.iter().any(|line| line.attempt.is_none())
    }

    /// Runs a round, and gives the steps that it took.
    pub(super) fn work(
        &mut self,
        model: &Model,
        fewest: usize,
        quota: u64,
        progress: &Progress,
    ) -> Result<u64> {
        self.lines.retain(|line| line.size <= MOST_SHRUNK);
        if self.lines.len() == 1 && self.best.len() <= MOST_SHRUNK {
            self.lines.push(Line::new(Start::Empty));
        }
        // A start that is untried goes first. A suite that has stopped shrinking gives way to a larger one.
        let turn = |line: &Line| (line.size as u128 + 1).pow(4) * u128::from(line.idle + quota / 2);
        let mut order: Vec<_> = (0..self.lines.len()).collect();
        order.sort_by_key(|&at| turn(&self.lines[at]));
        let lanes = if model.tuples.len > MOST_FOR_TWO { 1 } else { 2 };
        order.truncate(lanes);
        self.run(&order, model, (fewest, quota), progress)
    }

    fn run(
        &mut self,
        lines: &[usize],
        model: &Model,
        (fewest, quota): (usize, u64),
        progress: &Progress,
    ) -> Result<u64> {
        let run = |(lane, &at): (usize, &usize)| {
            let random = Random::stream(self.seed, self.lanes_run + lane as u64);
            let mut worker = Worker::new(random, progress).reporting_steps(quota > 0);
            let mut line = self.lines[at].clone();
            let found = line.work(model, fewest, quota, &mut worker)?;
            Ok((line, found, worker.spent()))
        };
        let done: Vec<_> = lines.par_iter().enumerate().map(run).collect::<Result<_>>()?;
        self.lanes_run += lines.len() as u64;
        let mut steps = 0;
        for (&at, (line, found, spent)) in lines.iter().zip(done) {
            (self.lines[at], steps) = (line, steps + spent);
            if let Some(rows) =
                found.filter(|it| self.best.is_empty() || it.len() < self.best.len())
            {
                self.best = rows;
            }
        }
        Ok(steps)
    }
}
