//! What the table widget, the clipboard and the file writer know of a list.

use std::any::Any;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

use super::column::{Cell, Column};
use super::resolver::Resolver;
use crate::error::{Error, Result};
use crate::generate::{BigUint, Generator, Product};
use crate::io::show::quoted;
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

    /// The first few rows, for a screen that lists them while the rest are counted.
    fn opening(&self, _progress: &Progress) -> Result<Vec<Vec<usize>>> {
        Ok(Vec::new())
    }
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
    pub(super) fn seeking(self, progress: &Progress) -> Result<Self> {
        let Self::Stream(stream) = &self else { return Ok(self) };
        Ok(stream.to_walker(progress).transpose()?.map_or(self, Self::Walker))
    }

    /// Visits the rows after the first `skip`.
    pub(super) fn visit(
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

/// The answer to a spec.
///
/// A row is a slice of indices from [`Self::source`], which means nothing until one of the other
/// methods spells it. They spell only the row that they are given, so a list is as cheap to show
/// as the rows on the screen.
pub(crate) trait Rows: Any + Send + Sync {
    fn source(&self) -> RowSource;

    /// A sample of real draws, if these rows are drawn from things that have copies.
    fn dealt(&self, _rows: usize, _seed: Seed, _resolver: &Resolver) -> Option<Result<RowSource>> {
        None
    }

    fn columns(&self) -> Vec<Column>;

    /// Whether a column's items or symbols are all numbers, so a workbook can store them as
    /// numbers.
    fn are_numbers(&self, _column: usize) -> bool {
        false
    }

    /// A value for each column.
    fn cells(&self, row: &[usize]) -> Vec<Cell<'_>>;

    /// What stands between a row's parts in plain text, unless the user says otherwise.
    fn separator(&self) -> &'static str {
        " "
    }

    /// The parts of a row in plain text, which may leave columns out.
    fn parts(&self, row: &[usize], each: &mut dyn FnMut(&str)) {
        self.cells(row).iter().for_each(|cell| each(&cell.rounded()));
    }

    fn plain(&self, row: &[usize], sep: &str, out: &mut String) {
        let mut gap = "";
        self.parts(row, &mut |part| out.extend([std::mem::replace(&mut gap, sep), part]));
    }

    /// A line about the whole list, which follows it in plain text.
    fn remark(&self) -> Option<String> {
        None
    }

    /// A line about the whole list, which the command line prints on stderr.
    fn aside(&self) -> Option<String> {
        None
    }

    /// Whether a seek in it, or freeing it, may take longer than a frame.
    fn is_heavy(&self) -> bool {
        false
    }

    /// Whether the screen gives this row a star.
    fn is_best(&self, _row: &[usize]) -> bool {
        false
    }

    /// The rank of the first row that has a star, if one has.
    fn first_best(&self) -> Option<usize> {
        self.is_best(&[0]).then_some(0)
    }

    /// The rank of the row that `text` spells, or [`Error::No`].
    fn find(&self, text: &str, progress: &Progress) -> Result<BigUint> {
        let mut plain = String::new();
        first_where(self, text, progress, |row| {
            plain.clear();
            self.plain(row, self.separator(), &mut plain);
            let label = plain.split('\t').next().unwrap_or_default();
            [label, &plain].iter().any(|whole| whole.split_whitespace().eq(text.split_whitespace()))
        })
    }

    /// Like [`Self::find`], for a row that has `sep` between its parts.
    fn find_with(&self, text: &str, sep: &str, progress: &Progress) -> Result<BigUint> {
        match sep {
            "" => self.find(text, progress),
            _ => self.find(&text.replace(sep, self.separator()), progress),
        }
    }

    /// Like [`Self::find`], for someone at the keyboard: a part of a long row will do.
    fn find_typed(&self, text: &str, progress: &Progress) -> Result<BigUint> {
        self.find(text, progress)
    }

    /// If `text` names some of a row's items, a test for the rows that hold them.
    fn holding(&self, _text: &str) -> Option<RowTest> {
        None
    }

    /// The rank of the next row that holds the items in `text`, going `forward` or back from the
    /// row `from` and wrapping at the ends. None if the only way to tell is to test every row.
    fn next_holding(
        &self,
        _text: &str,
        _from: &[usize],
        _forward: bool,
        _resolver: &Resolver,
    ) -> Result<Option<BigUint>> {
        Ok(None)
    }
}

pub(super) fn none_holds(text: &str) -> Error {
    Error::No(format!("no row holds {}", quoted(text)))
}

/// The rank of the first row that passes `test`, which looks for `text`.
pub(super) fn first_where<R: Rows + ?Sized>(
    rows: &R,
    text: &str,
    progress: &Progress,
    mut test: impl FnMut(&[usize]) -> bool,
) -> Result<BigUint> {
    let (mut rank, mut found) = (0u64, false);
    rows.source().visit(&BigUint::ZERO, progress, &mut |row| {
        found = test(row);
        rank += u64::from(!found);
        progress.check()?;
        Ok(if found { Break(()) } else { Continue(()) })
    })?;
    if found { Ok(rank.into()) } else { Err(not_listed(text, "")) }
}

pub(super) fn not_listed(text: &str, why: &str) -> Error {
    let colon = if why.is_empty() { "" } else { ": " };
    Error::No(format!("{} is not in the list{colon}{why}", quoted(text)))
}
