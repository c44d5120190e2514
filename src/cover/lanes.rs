//! Runs a search on several threads. The work goes in rounds of a few **lanes**. What a lane does
//! follows from the seed and the rounds before, and never from the other lanes of its round, so the
//! number of threads cannot matter.

use rayon::prelude::*;

use super::worker::Worker;
use crate::error::Result;
use crate::progress::Progress;
use crate::random::{Random, Seed};

#[derive(Clone)]
pub(super) struct Lanes {
    seed: Seed,
    /// How many have run. Each has its own stream of random numbers.
    done: u64,
    /// The steps since the first answer.
    pub(super) spent: u64,
}

impl Lanes {
    pub(super) fn new(seed: Seed) -> Self {
        Self { seed, done: 0, spent: 0 }
    }

    /// The worker of the next lane.
    pub(super) fn next<'a>(&mut self, progress: &'a Progress) -> Worker<'a> {
        self.done += 1;
        Worker::new(Random::stream(self.seed, self.done - 1), progress)
    }

    /// A worker to plan the next round, whose random numbers no lane has.
    pub(super) fn planner<'a>(&self, progress: &'a Progress) -> Worker<'a> {
        Worker::new(Random::stream(self.seed, !self.done), progress)
    }

    /// Runs a lane for each job, and gives what each found with the steps that it took. A round with
    /// no `quota` makes the first answer, so its steps are no part of the effort.
    pub(super) fn run<J: Sync, T: Send>(
        &mut self,
        jobs: &[J],
        quota: u64,
        progress: &Progress,
        work: impl Fn(&J, &mut Worker) -> Result<T> + Sync,
    ) -> Result<Vec<(T, u64)>> {
        let workers: Vec<_> =
            jobs.iter().map(|_| self.next(progress).reporting_steps(quota > 0)).collect();
        let lanes = jobs.par_iter().zip(workers);
        let lanes = lanes.map(|(job, mut worker)| Ok((work(job, &mut worker)?, worker.spent())));
        let found: Vec<_> = lanes.collect::<Result<_>>()?;
        if quota > 0 {
            self.spent += found.iter().map(|lane| lane.1).sum::<u64>();
        }
        Ok(found)
    }
}
