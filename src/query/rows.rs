//! What the list widget, the clipboard and the file writer know of a list.

use std::ops::ControlFlow;

use super::Command;
use super::items::ItemsQuery;
use super::scan::{self, Span};
use crate::dobble::search::Goal;
use crate::error::{Error, Result};
use crate::generate::{BigUint, Generator, Product};
use crate::io::format::Cell;
use crate::io::show::quoted;
use crate::progress::Progress;

/// A generator that can be copied where it stands.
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

/// Where rows of indices come from.
pub(crate) enum Source {
    Generator(Box<dyn Walker>),
    /// Its length is known only at its end, and it cannot jump.
    Search(Goal),
}

impl Source {
    pub(crate) fn of(generator: impl Walker + 'static) -> Self {
        Self::Generator(Box::new(generator))
    }

    /// The rows `[0]` to `[len - 1]`.
    pub(crate) fn numbered(len: usize) -> Self {
        Self::of(Product::new(&[len]))
    }
}

/// How a row's items stand in CSV and JSON.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ItemColumns {
    None,
    /// In one cell of this name.
    Together(&'static str),
    /// `item1,item2` in CSV, and the array `items` in JSON.
    Each {
        name: &'static str,
        count: usize,
        numeric: bool,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub(crate) items: ItemColumns,
    pub(crate) columns: Vec<&'static str>,
    /// Between items in plain text, unless the user says otherwise.
    pub(crate) sep: &'static str,
}

pub(crate) trait Rows: Send + Sync {
    fn source(&self) -> Source;

    fn layout(&self) -> Layout;

    /// The command that prints this list.
    fn command(&self) -> Command;

    fn items(&self, row: &[usize], each: &mut dyn FnMut(&str));

    /// A value for each of the layout's columns.
    fn cells(&self, _row: &[usize]) -> Vec<Cell> {
        Vec::new()
    }

    fn plain(&self, row: &[usize], sep: &str, out: &mut String) {
        let mut gap = "";
        self.items(row, &mut |item| out.extend([std::mem::replace(&mut gap, sep), item]));
    }

    /// The rank of the row that `text` spells, or [`Error::No`].
    fn find(&self, text: &str, progress: &Progress) -> Result<BigUint> {
        let sep = self.layout().sep;
        let mut plain = String::new();
        first_where(self, text, progress, |row| {
            plain.clear();
            self.plain(row, sep, &mut plain);
            let label = plain.split('\t').next().unwrap_or_default();
            [label, &plain].iter().any(|whole| whole.split_whitespace().eq(text.split_whitespace()))
        })
    }

    /// Like [`Self::find`], for someone at the keyboard: a part of a long row will do.
    fn find_typed(&self, text: &str, progress: &Progress) -> Result<BigUint> {
        self.find(text, progress)
    }

    /// Lists of items have a faster way to plain text.
    fn as_items(&self) -> Option<&ItemsQuery> {
        None
    }
}

/// The rank of the first row that passes `test`, which looks for `text`.
pub(super) fn first_where<R: Rows + ?Sized>(
    rows: &R,
    text: &str,
    progress: &Progress,
    mut test: impl FnMut(&[usize]) -> bool,
) -> Result<BigUint> {
    let (mut rank, mut found) = (0u64, false);
    scan::visit(rows.source(), &Span::default(), progress, &mut |row| {
        found = test(row);
        rank += u64::from(!found);
        progress.check()?;
        Ok(if found { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;
    if found { Ok(rank.into()) } else { Err(not_listed(text, "")) }
}

pub(crate) fn not_listed(text: &str, why: &str) -> Error {
    let colon = if why.is_empty() { "" } else { ": " };
    Error::No(format!("{} is not in the list{colon}{why}", quoted(text)))
}
