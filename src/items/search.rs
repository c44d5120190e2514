//! A list whose table of counts is too large, as a stream.

use std::collections::HashSet;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::OnceLock;

use super::dealing::MOST_MISSES;
use crate::error::Result;
use crate::generate::{BigUint, Generator, Problem, Ruled, Search, Sieve, Sifted, TABLE_BYTES};
use crate::progress::Progress;
use crate::random::{Random, Seed};
use crate::source::{Sample, Stream, Visitor, Walker};

/// The most rows that can be browsed before the search has ended, and the most steps of the search
/// that are spent to find them.
const OPENING_ROWS: usize = 1000;
const OPENING_HOPS: u64 = 1 << 20;
/// A sample of up to so many rows is drawn by trial and error.
const MOST_DRAWN: usize = 100_000;

pub(crate) struct ItemSearch {
    sieve: Sieve,
    problem: Problem,
    search: Search,
    /// The list as a generator, once the search has been run to its end.
    pub(super) finished: OnceLock<Ruled>,
}

impl ItemSearch {
    pub(super) fn new(sieve: Sieve, problem: Problem, search: Search) -> Self {
        Self { sieve, problem, search, finished: OnceLock::new() }
    }

    pub(super) fn finish(&self, progress: &Progress) -> Result<&Ruled> {
        if let Some(ruled) = self.finished.get() {
            return Ok(ruled);
        }
        let ruled = self.search.finish(progress)?;
        Ok(self.finished.get_or_init(|| ruled))
    }
}

impl Stream for ItemSearch {
    fn visit(&self, after: &[usize], progress: &Progress, visitor: Visitor) -> Result<()> {
        let after = Some(after).filter(|row| !row.is_empty());
        self.search.visit(after, u64::MAX, progress, visitor)
    }

    /// Counting alone needs far less memory than seeking, so it may not have to search.
    fn count(&self, progress: &Progress) -> Result<BigUint> {
        let is_quicker = !self.search.is_short && self.finished.get().is_none();
        let counted = is_quicker.then(|| self.problem.count(TABLE_BYTES, progress));
        match counted.transpose()?.flatten() {
            Some(count) => Ok(count),
            None => Ok(self.finish(progress)?.len().clone()),
        }
    }

    fn to_walker(&self, progress: &Progress) -> Option<Result<Box<dyn Walker>>> {
        Some(self.finish(progress).map(|ruled| Box::new(ruled.clone()) as _))
    }

    fn sample(
        &self,
        wanted: usize,
        seed: Seed,
        progress: &Progress,
    ) -> Result<Option<Vec<Vec<usize>>>> {
        match self.search.is_short {
            true => Ok(None),
            false => different_rows(
                &self.sieve,
                self.search.clone(),
                Sample { rows: wanted, seed },
                progress,
            ),
        }
    }

    fn opening(&self, progress: &Progress) -> Result<Vec<Vec<usize>>> {
        let mut rows = Vec::new();
        self.search.visit(None, OPENING_HOPS, progress, &mut |row| {
            rows.push(row.to_vec());
            Ok(if rows.len() == OPENING_ROWS { Break(()) } else { Continue(()) })
        })?;
        Ok(rows)
    }
}

/// Draws random rows of the shape and keeps those that `search` has, which is uniform. None if too
/// few pass.
pub(super) fn different_rows(
    sieve: &Sieve,
    mut search: Search,
    Sample { rows: wanted, seed }: Sample,
    progress: &Progress,
) -> Result<Option<Vec<Vec<usize>>>> {
    let shape = sieve.first_rules(0).checked().ok().filter(|_| wanted <= MOST_DRAWN);
    let shape = shape.map(|shape| shape.sift(TABLE_BYTES, progress)).transpose()?;
    let Some(Sifted::Counted(mut shape)) = shape else {
        return Ok(None);
    };
    let len = shape.len().clone();
    let (mut random, mut seen, mut rows) = (Random::new(seed.0), HashSet::new(), Vec::new());
    let mut misses = 0;
    progress.start(wanted as u64);
    while rows.len() < wanted && misses < MOST_MISSES && !shape.is_empty() {
        let rank = random.below_big(&len);
        let row = shape.seek(&rank).filter(|row| search.has(row) && seen.insert(rank));
        misses = if row.is_some() { 0 } else { misses + 1 };
        progress.advance(row.is_some().into())?;
        rows.extend(row.map(<[usize]>::to_vec));
    }
    Ok(Some(rows).filter(|rows| rows.len() == wanted))
}
