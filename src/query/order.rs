//! A list's rows in another order: reversed, or as a random sample.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow::{Break, Continue};
use std::sync::{Arc, Mutex};

use num_traits::ToPrimitive;
use serde::{Deserialize, Serialize};

use super::rows::Rows;
use crate::error::Result;
use crate::generate::{BigUint, Generator};
use crate::lock::locked;
use crate::progress::Progress;
use crate::random::Random;
use crate::resolver::{Cost, Resolver};
use crate::source::{Fetched, RowSource, Sample, Stream, Walker, held};

/// A sample is drawn first, and then reversed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Order {
    pub(crate) reverse: bool,
    pub(crate) sample: Option<Sample>,
}

/// The ranks that a sample drew.
pub(super) type SampledRanks = Arc<Vec<BigUint>>;

impl Order {
    pub(crate) fn is_natural(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn apply(
        &self,
        rows: &dyn Rows,
        resolver: &Resolver,
    ) -> Result<(RowSource, Option<SampledRanks>)> {
        let dealt = self.sample.and_then(|sample| rows.dealt(sample.rows, sample.seed, resolver));
        let (mut source, mut sample) = match dealt {
            Some(dealt) => (dealt?, None),
            None => (rows.source(), self.sample),
        };
        if let RowSource::Stream(stream) = &source
            && !self.is_natural()
        {
            resolver.afford(Cost::Long)?;
            let drawn =
                sample.map(|sample| stream.sample(sample.rows, sample.seed, resolver.progress));
            (source, sample) = match drawn.transpose()?.flatten() {
                Some(rows) => (RowSource::of(held(rows)), None),
                None => (source.seeking(resolver.progress)?, sample),
            };
        }
        let drawn = sample.map(|sample| sample.draw(&source, resolver)).transpose()?;
        if let Some(ranks) = &drawn {
            source = RowSource::of(picked(source, ranks.clone(), resolver.progress)?);
        }
        if self.reverse {
            source = RowSource::of(Reversed(match source {
                RowSource::Walker(walker) => walker,
                RowSource::Stream(stream) => Box::new(seekable(stream, resolver.progress)?),
            }));
        }
        Ok((source, drawn))
    }
}

impl Sample {
    fn draw(self, source: &RowSource, resolver: &Resolver) -> Result<SampledRanks> {
        let len = source.count(resolver.progress)?;
        let wanted = len.to_usize().map_or(self.rows, |len| len.min(self.rows));
        Self::refuse_huge(wanted, len.bits())?;
        resolver.afford(Cost::Long.moment_or(wanted <= 1000))?;
        resolver.progress.start(wanted as u64);
        let (mut random, mut seen) = (Random::new(self.seed.0), HashSet::new());
        let draws = std::iter::repeat_with(|| random.below_big(&len));
        let ranks = draws.filter(|rank| seen.insert(rank.clone())).take(wanted);
        ranks
            .map(|rank| resolver.progress.advance(1).map(|()| rank))
            .collect::<Result<_>>()
            .map(Arc::new)
    }
}

/// The rows at `ranks`. A stream is run once, and those rows are kept.
fn picked(source: RowSource, ranks: SampledRanks, progress: &Progress) -> Result<Fetched> {
    let len = ranks.len();
    let stream = match source {
        RowSource::Stream(stream) => stream,
        RowSource::Walker(walker) => {
            let walker = Mutex::new(walker);
            return Ok(Fetched::new(len, move |at| {
                let mut walker = locked(&walker);
                walker.seek(&ranks[at]).unwrap_or_default().to_vec()
            }));
        }
    };
    let mut places: HashMap<u64, usize> =
        ranks.iter().filter_map(BigUint::to_u64).zip(0..).collect();
    let (mut rows, mut rank) = (vec![Vec::new(); len], 0);
    stream.visit(&[], progress, &mut |row| {
        places.remove(&rank).into_iter().for_each(|at| rows[at] = row.to_vec());
        rank += 1;
        Ok(if places.is_empty() { Break(()) } else { Continue(()) })
    })?;
    Ok(held(rows))
}

/// Makes a stream seekable by running it once and keeping every 1,024th row. Any row is then a
/// short run from one of those.
fn seekable(stream: Arc<dyn Stream>, progress: &Progress) -> Result<Fetched> {
    const RUN: usize = 1024;
    let (mut marks, mut len) = (vec![Vec::new()], 0);
    stream.visit(&[], progress, &mut |row| {
        len += 1;
        marks.extend((len % RUN == 0).then(|| row.to_vec()));
        Ok(Continue(()))
    })?;
    let latest = Mutex::new((usize::MAX, Vec::new()));
    Ok(Fetched::new(len, move |at| {
        let (mark, rows) = &mut *locked(&latest);
        if std::mem::replace(mark, at / RUN) != at / RUN {
            rows.clear();
            let wanted = RUN.min(len - *mark * RUN);
            let run = stream.visit(&marks[*mark], &Progress::default(), &mut |row| {
                rows.push(row.to_vec());
                Ok(if rows.len() == wanted { Break(()) } else { Continue(()) })
            });
            run.expect("nothing can cancel a run that has been made once before");
        }
        rows[at % RUN].clone()
    }))
}

#[derive(Clone)]
struct Reversed(Box<dyn Walker>);

impl Reversed {
    fn mirrored(&self, rank: &BigUint) -> Option<BigUint> {
        (rank < self.len()).then(|| self.len() - 1u32 - rank)
    }
}

impl Generator for Reversed {
    fn len(&self) -> &BigUint {
        self.0.len()
    }

    fn current(&self) -> Option<&[usize]> {
        self.0.current()
    }

    fn next(&mut self) -> Option<&[usize]> {
        if self.current().is_some() { self.0.prev() } else { self.seek(&BigUint::ZERO) }
    }

    fn prev(&mut self) -> Option<&[usize]> {
        self.current()?;
        self.0.next()
    }

    fn seek(&mut self, rank: &BigUint) -> Option<&[usize]> {
        self.0.seek(&self.mirrored(rank)?)
    }

    fn rank(&self, row: &[usize]) -> Option<BigUint> {
        self.mirrored(&self.0.rank(row)?)
    }
}
