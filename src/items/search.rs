//! A list whose table of counts is too large, as a stream.

use std::collections::HashSet;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::OnceLock;

use super::dealing::MOST_MISSES;
use crate::error::Result;
use crate::generate::{BigUint, Generator, Problem, Ruled, Search, Sieve, Sifted, TABLE_BYTES};
use crate::progress::Progress;
use crate::random::{Random, Seed};
use crate::source::{More, Sample, Stream, Visitor, Walker};

/// The most steps of the search that are spent to find some rows to browse.
const OPENING_HOPS: u64 = 1 << 20;
/// Counting the splits under rules about each group is tried first with this many bytes.
const FIRST_BYTES: usize = 2 << 20;
/// A sample of up to so many rows is drawn by trial and error.
const MOST_DRAWN: usize = 100_000;

pub(crate) struct ItemSearch {
    sieve: Sieve,
    problem: Problem,
    search: Search,
    /// Whether only a small table was tried for it.
    is_hasty: bool,
    /// The list as a generator, once the search has been run to its end.
    pub(super) finished: OnceLock<Ruled>,
}

impl ItemSearch {
    pub(super) fn new(sieve: Sieve, problem: Problem, search: Search, is_hasty: bool) -> Self {
        Self { sieve, problem, search, is_hasty, finished: OnceLock::new() }
    }

    pub(super) fn finish(&self, progress: &Progress) -> Result<&Ruled> {
        if let Some(ruled) = self.finished.get() {
            return Ok(ruled);
        }
        let ruled =
            match self.is_hasty.then(|| self.problem.sift(TABLE_BYTES, progress)).transpose()? {
                Some(Sifted::Counted(ruled)) => ruled,
                Some(Sifted::Uncounted(search)) => search.finish(progress)?,
                None => self.search.finish(progress)?,
            };
        Ok(self.finished.get_or_init(|| ruled))
    }

    /// Draws splits by their counts, if those fit in `budget` bytes and there are enough.
    fn teams(
        &self,
        Sample { rows, seed }: Sample,
        budget: usize,
        progress: &Progress,
    ) -> Result<Option<Vec<Vec<usize>>>> {
        let counts = self.problem.team_counts(budget, progress)?;
        let Some(counts) = counts.filter(|counts| *counts.len() >= rows.into()) else {
            return Ok(None);
        };
        let (mut random, mut seen) = (Random::new(seed.0), HashSet::new());
        let draws = std::iter::repeat_with(|| counts.draw(&mut |bound| random.below_big(bound)));
        progress.start(rows as u64);
        let different = draws.filter(|row| seen.insert(row.clone())).take(rows);
        different.map(|row| progress.advance(1).map(|()| row)).collect::<Result<_>>().map(Some)
    }
}

impl Stream for ItemSearch {
    fn visit(&self, after: &[usize], progress: &Progress, visitor: Visitor) -> Result<()> {
        let after = Some(after).filter(|row| !row.is_empty());
        self.search.visit(after, u64::MAX, progress, visitor)
    }

    /// Counting alone needs far less memory than seeking, so it may not have to search.
    fn count(&self, progress: &Progress) -> Result<BigUint> {
        if let Some(len) = &self.search.len {
            return Ok(len.clone());
        }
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
        let sample = Sample { rows: wanted, seed };
        if self.search.is_short && !self.is_hasty {
            return Ok(None);
        } else if let rows @ Some(_) = self.teams(sample, FIRST_BYTES, progress)? {
            return Ok(rows);
        }
        let shape = self.sieve.under_first_rules(0);
        for looser in shape.into_iter().chain(self.problem.without_cycles()) {
            if let rows @ Some(_) = different_rows(&looser, self.search.clone(), sample, progress)?
            {
                return Ok(rows);
            }
        }
        self.teams(sample, TABLE_BYTES, progress)
    }

    fn known_count(&self) -> Option<&BigUint> {
        self.search.len.as_ref()
    }

    fn more(
        &self,
        known: &[Vec<usize>],
        wanted: usize,
        is_patient: bool,
        progress: &Progress,
    ) -> Result<More> {
        let (mut rows, mut is_all) = (Vec::<Vec<usize>>::new(), false);
        for (hops, wanted) in
            [(u64::MAX, 1), (OPENING_HOPS, wanted)].into_iter().skip((!is_patient).into())
        {
            let after = rows.last().or(known.last()).cloned();
            self.search.visit(after.as_deref(), hops, progress, &mut |row| {
                rows.push(row.to_vec());
                Ok(if rows.len() >= wanted { Break(()) } else { Continue(()) })
            })?;
            is_all |= hops == u64::MAX && rows.is_empty();
            if is_all {
                break;
            }
        }
        Ok(More { rows, unproved: None, is_all })
    }
}

/// Draws random rows of a looser list and keeps those that `search` has, which is uniform. None if too
/// few pass.
pub(super) fn different_rows(
    looser: &Problem,
    mut search: Search,
    Sample { rows: wanted, seed }: Sample,
    progress: &Progress,
) -> Result<Option<Vec<Vec<usize>>>> {
    let shape = (wanted <= MOST_DRAWN).then(|| looser.sift(TABLE_BYTES, progress)).transpose()?;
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
