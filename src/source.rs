//! Where rows of indices come from: a generator, a stream, or a function of their rank.

use std::ops::ControlFlow::{self, Continue};
use std::sync::Arc;

use num_traits::ToPrimitive;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, bail};
use crate::generate::{BigUint, Generator, Product};
use crate::io::show::{counted, grouped, quoted};
use crate::progress::Progress;
use crate::random::Seed;

/// A generator that can be cloned along with its position.
pub(crate) trait Walker: Generator + Send + Sync {
    fn fork(&self) -> Box<dyn Walker>;
}

impl<G: Generator + Clone + Send + Sync + 'static> Walker for G {
    fn fork(&self) -> Box<dyn Walker> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Walker> {
    fn clone(&self) -> Self {
        self.fork()
    }
}

/// Takes each row in turn, and says whether it wants another.
pub(crate) type Visitor<'a> = &'a mut dyn FnMut(&[usize]) -> Result<ControlFlow<()>>;

/// A list that runs only forwards, and learns its length only at its end.
pub(crate) trait Stream: Send + Sync {
    /// Visits the rows that follow the row `after`, or all of them if that is empty.
    fn visit(&self, after: &[usize], progress: &Progress, visitor: Visitor) -> Result<()>;

    fn count(&self, progress: &Progress) -> Result<BigUint>;

    /// Says so if it is known that no row will ever come.
    fn warning(&self) -> Option<String> {
        None
    }

    /// Runs to its end and gives a generator, if it has a way of its own to do that.
    fn to_walker(&self, _progress: &Progress) -> Option<Result<Box<dyn Walker>>> {
        None
    }

    /// A uniform sample in the order drawn, if it can draw one without running to its end.
    fn sample(
        &self,
        _rows: usize,
        _seed: Seed,
        _progress: &Progress,
    ) -> Result<Option<Vec<Vec<usize>>>> {
        Ok(None)
    }

    /// The number of rows, if that is known without any work.
    fn known_count(&self) -> Option<&BigUint> {
        None
    }

    /// Up to `wanted` rows after those that are `known`, for a screen to list. It soon gives up, unless
    /// it `is_patient` and has no way to take the search up again.
    fn more(
        &self,
        _known: &[Vec<usize>],
        _wanted: usize,
        _is_patient: bool,
        _progress: &Progress,
    ) -> Result<More> {
        Ok(More::default())
    }

    /// In a list whose best rows come first, the best that has been found for the next row.
    fn best_so_far(&self) -> Option<Vec<usize>> {
        None
    }
}

/// The next rows of a stream.
#[derive(Default)]
pub(crate) struct More {
    pub(crate) rows: Vec<Vec<usize>>,
    /// If no row is proved to come next, the best so far.
    pub(crate) unproved: Option<Vec<usize>>,
    /// Whether the stream has no others.
    pub(crate) is_all: bool,
}

pub(crate) type RowTest = Box<dyn Fn(&[usize]) -> bool>;

/// Where rows of indices come from.
#[derive(Clone)]
pub(crate) enum RowSource {
    /// A generator, positioned before its first row.
    Walker(Box<dyn Walker>),
    Stream(Arc<dyn Stream>),
}

impl RowSource {
    pub(crate) fn of(generator: impl Walker + 'static) -> Self {
        Self::Walker(Box::new(generator))
    }

    /// The rows `[0]` to `[len - 1]`.
    pub(crate) fn numbered(len: usize) -> Self {
        Self::of(Product::new(&[len]))
    }

    pub(crate) fn known_len(&self) -> Option<&BigUint> {
        match self {
            Self::Walker(walker) => Some(walker.len()),
            Self::Stream(_) => None,
        }
    }

    pub(crate) fn count(&self, progress: &Progress) -> Result<BigUint> {
        match self {
            Self::Walker(walker) => Ok(walker.len().clone()),
            Self::Stream(stream) => stream.count(progress),
        }
    }

    /// Turns a stream into a generator, if it can become one.
    pub(crate) fn seeking(self, progress: &Progress) -> Result<Self> {
        let Self::Stream(stream) = &self else { return Ok(self) };
        Ok(stream.to_walker(progress).transpose()?.map_or(self, Self::Walker))
    }

    /// Visits the rows after the first `skip`.
    pub(crate) fn visit(
        &self,
        skip: &BigUint,
        progress: &Progress,
        visitor: Visitor,
    ) -> Result<()> {
        match self {
            Self::Walker(walker) => {
                let mut walker = walker.clone();
                let mut next = walker.seek(skip);
                while let Some(row) = next
                    && visitor(row)?.is_continue()
                {
                    next = walker.next();
                }
                Ok(())
            }
            Self::Stream(stream) => {
                let (skip, mut passed) = (u64::try_from(skip).unwrap_or(u64::MAX), 0);
                stream.visit(&[], progress, &mut |row| {
                    passed += 1;
                    if passed > skip { visitor(row) } else { Ok(Continue(())) }
                })
            }
        }
    }
}

pub(crate) fn held(rows: Vec<Vec<usize>>) -> Fetched {
    Fetched::new(rows.len(), move |at| rows[at].clone())
}

/// Rows that a function gives by their rank.
#[derive(Clone)]
pub(crate) struct Fetched {
    len: BigUint,
    fetch: Arc<dyn Fn(usize) -> Vec<usize> + Send + Sync>,
    current: Option<(usize, Vec<usize>)>,
}

impl Fetched {
    pub(crate) fn new(
        len: usize,
        fetch: impl Fn(usize) -> Vec<usize> + Send + Sync + 'static,
    ) -> Self {
        Self { len: len.into(), fetch: Arc::new(fetch), current: None }
    }

    fn go_to(&mut self, at: usize) -> Option<&[usize]> {
        (at < self.len.to_usize()?).then(|| &self.current.insert((at, (self.fetch)(at))).1[..])
    }
}

impl Generator for Fetched {
    fn len(&self) -> &BigUint {
        &self.len
    }

    fn current(&self) -> Option<&[usize]> {
        self.current.as_ref().map(|current| &current.1[..])
    }

    fn next(&mut self) -> Option<&[usize]> {
        self.go_to(self.current.as_ref().map_or(0, |current| current.0 + 1))
    }

    fn prev(&mut self) -> Option<&[usize]> {
        self.go_to(self.current.as_ref()?.0.checked_sub(1)?)
    }

    fn seek(&mut self, rank: &BigUint) -> Option<&[usize]> {
        self.go_to(rank.to_usize()?)
    }

    fn rank(&self, row: &[usize]) -> Option<BigUint> {
        (0..self.len.to_usize()?).find(|&at| (self.fetch)(at) == row).map(BigUint::from)
    }
}

/// A sample of different rows, each equally likely, in the order drawn. If the list has fewer than
/// `rows`, the sample has them all. A sample of real draws is the other kind.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Sample {
    pub(crate) rows: usize,
    pub(crate) seed: Seed,
}

impl Sample {
    /// Fails if a list of `len` rows is too short for the whole sample.
    pub(crate) fn refuse_short(self, len: &BigUint) -> Result<()> {
        if *len == BigUint::ZERO && self.rows > 0 {
            bail!("there is no row to sample: loosen the rules, or check the size");
        } else if *len < self.rows.into() {
            let (wanted, len) = (grouped(self.rows), counted(len, "row"));
            bail!("cannot sample {wanted} from {len}: ask for at most that many");
        }
        Ok(())
    }

    /// A number of so many bits is kept for each row, and this limit bounds their memory.
    pub(crate) fn refuse_huge(rows: usize, bits: u64) -> Result<()> {
        let most = (1 << 28) / bits.max(64) as usize;
        if rows > most {
            bail!("a sample of this list has a limit of {}: ask for fewer", counted(most, "row"));
        }
        Ok(())
    }
}

pub(crate) fn none_holds(text: &str) -> Error {
    Error::No(format!("no row holds {}", quoted(text)))
}

pub(crate) fn not_listed(text: &str, why: &str) -> Error {
    let colon = if why.is_empty() { "" } else { ": " };
    Error::No(format!("{} is not in the list{colon}{why}", quoted(text)))
}
