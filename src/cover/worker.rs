//! The search counts its work in steps and never reads a clock, so that it gives the same wheel
//! on every machine. A step takes about a nanosecond.

use super::picks::{Picks, count_of, members};
use crate::error::Result;
use crate::progress::Progress;
use crate::random::Random;

/// The steps that one thread has spent, and its source of random numbers.
pub(super) struct Worker<'a> {
    spent: u64,
    random: Random,
    progress: &'a Progress,
    /// The steps that have been reported. None while progress is counted in covered draws instead.
    reported: Option<u64>,
}

impl<'a> Worker<'a> {
    pub(super) fn new(random: Random, progress: &'a Progress) -> Self {
        Self { spent: 0, random, progress, reported: None }
    }

    pub(super) fn reporting_steps(self, is_on: bool) -> Self {
        Self { reported: is_on.then_some(0), ..self }
    }

    /// Notes that a first wheel covers so many more draws.
    pub(super) fn cover(&self, draws: usize) -> Result<()> {
        self.progress.advance(if self.reported.is_none() { draws as u64 } else { 0 })
    }

    pub(super) fn spent(&self) -> u64 {
        self.spent
    }

    /// Counts steps of work. Fails once the work is cancelled.
    #[inline]
    pub(super) fn spend(&mut self, steps: u64) -> Result<()> {
        self.spent += steps;
        match &mut self.reported {
            // Threads that reported every step would hold each other up.
            Some(reported) if self.spent - *reported > 1 << 20 => {
                self.progress.advance(self.spent - std::mem::replace(reported, self.spent))
            }
            _ => self.progress.check(),
        }
    }

    pub(super) fn below(&mut self, bound: usize) -> usize {
        self.random.below_small(bound)
    }

    pub(super) fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    pub(super) fn pick<'b, T>(&mut self, choices: &'b [T]) -> Option<&'b T> {
        choices.get(self.below(choices.len().max(1)))
    }

    pub(super) fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).rev().for_each(|last| items.swap(last, self.below(last + 1)));
    }

    /// A random part of `whole` with `size` items, or all of it if it has fewer.
    pub(super) fn part_of(&mut self, whole: Picks, size: usize) -> Picks {
        (0..size.min(count_of(whole))).fold(0, |part, _| {
            let left = whole & !part;
            members(left).nth(self.below(count_of(left))).map_or(part, |item| part | 1 << item)
        })
    }
}

/// When a local search gives up.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    /// The steps that one attempt is meant to take.
    pub(super) budget: u64,
    /// The size of the smallest wheel so far.
    pub(super) best_size: usize,
    pub(super) lower_bound: usize,
}

impl Limits {
    /// Whether to keep searching from a wheel of `size` tickets, given the steps since the start
    /// and since that wheel was found. A wheel that is far larger than the best gets few steps.
    pub(super) fn lasts(self, size: usize, since_start: u64, since_found: u64) -> bool {
        let share = match size.saturating_sub(1) * 100 / self.best_size {
            0..=101 => 2,
            102..=109 => 8,
            110..=124 => 32,
            _ => 128,
        };
        size > self.lower_bound
            && since_start < 2 * self.budget
            && since_found < self.budget / share
    }
}
