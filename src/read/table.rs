//! Rows of text cells.

use std::borrow::Cow;
use std::hash::Hash;

use itertools::Itertools;

use crate::error::{Error, Result, bail, fault};
use crate::io::strings::Strings;

/// How many rows decide a guess about a table. Enough that titles and mistakes cannot outvote the
/// data, and few enough that guessing takes no time.
pub(crate) const SAMPLE: usize = 400;
/// How many columns a guess looks at. No published history has more, and a person can name any.
pub(crate) const WIDEST: usize = 100;
/// A small file can stand for a huge table, through merged or repeated cells. These limits keep a
/// table within a few hundred megabytes.
pub(super) const MOST_CELLS: usize = 20_000_000;
pub(super) const MOST_UNPACKED: usize = 256 << 20;

pub(super) fn too_large() -> Error {
    fault!(
        "it is past the limit of 256 MiB or 20,000,000 cells: save the rows that you want as CSV"
    )
}

/// A row is gathered cell by cell before it joins its table, at many times the memory.
pub(super) fn refuse_wide(cells: usize, line: usize) -> Result<()> {
    if cells > 100_000 {
        bail!("line {line} has a row of more than the limit of 100,000 cells: use a part of it");
    }
    Ok(())
}

/// The cells and the bytes of all the tables in a document.
#[derive(Default)]
pub(super) struct Size(usize, usize);

impl Size {
    pub(super) fn add(&mut self, cells: usize, bytes: usize) -> Result<()> {
        *self = Self(self.0.saturating_add(cells), self.1.saturating_add(bytes));
        if self.0 > MOST_CELLS || self.1 > MOST_UNPACKED { Err(too_large()) } else { Ok(()) }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Table {
    cells: Strings,
    /// Each row's line number, and where its cells end.
    rows: Vec<(u32, u32)>,
    /// The row that the format itself calls a header.
    header: Option<usize>,
    /// If the table is one list of plain values, the row at which the list starts.
    list: Option<usize>,
}

/// One row that is not blank. Its cells are trimmed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Row<'a> {
    table: &'a Table,
    /// Its place among the table's rows, from 0.
    pub(crate) at: usize,
    /// Its line in the file, or its row in a workbook, from 1.
    pub(crate) line: usize,
    start: u32,
    len: u32,
}

impl<'a> Row<'a> {
    pub(crate) fn len(&self) -> usize {
        self.len as usize
    }

    /// A cell, or `""` beyond the row's end.
    pub(crate) fn get(&self, column: usize) -> &'a str {
        if column < self.len() { self.table.cells.get(self.start as usize + column) } else { "" }
    }

    pub(crate) fn cells(self) -> impl Iterator<Item = &'a str> + Clone {
        (0..self.len()).map(move |column| self.get(column))
    }

    pub(crate) fn filled(self) -> impl Iterator<Item = &'a str> + Clone {
        self.cells().filter(|cell| !cell.is_empty())
    }

    /// Its first cell that has something. A sheet's table need not start in the first column.
    pub(crate) fn first(self) -> &'a str {
        self.filled().next().unwrap_or_default()
    }

    /// The nearest row above it that is not blank.
    pub(crate) fn above(self) -> Option<Self> {
        self.at.checked_sub(1).map(|at| self.table.row(at))
    }

    /// Whether the format calls it a header, as it does JSON's keys and HTML's `th`.
    pub(crate) fn is_marked_header(&self) -> bool {
        self.table.header == Some(self.at)
    }

    /// Its first cells, to name it in a message.
    pub(crate) fn start(self) -> String {
        self.filled().take(9).map(|cell| &cell[..cell.floor_char_boundary(200)]).join(" ")
    }
}

impl Table {
    /// Adds a row, unless it is blank.
    pub(crate) fn push(&mut self, line: usize, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        let (mut blanks, mut any) = (0, false);
        for cell in cells {
            let cell = cell.as_ref().trim();
            if cell.is_empty() && !any {
                blanks += 1;
                continue;
            }
            (0..std::mem::take(&mut blanks)).for_each(|_| self.cells.push(""));
            self.cells.push(cell);
            any = true;
        }
        if any {
            self.rows.push((line as u32, self.cells.len() as u32));
        }
    }

    /// Calls the last row the header, unless there is one already.
    pub(super) fn mark_header(&mut self) {
        self.header = self.header.or(self.rows.len().checked_sub(1));
    }

    /// Says that the rows to come hold one list. What stands just above is then its header.
    pub(super) fn start_list(&mut self) {
        self.mark_header();
        self.list = Some(self.len());
    }

    pub(super) fn is_one_list(&self) -> bool {
        self.list.is_some()
    }

    /// A list with a row for each of its values, however many stood on a line.
    pub(super) fn upright(&self) -> Cow<'_, Self> {
        let Some(start) = self.list else { return Cow::Borrowed(self) };
        let mut table = Self::default();
        self.rows().take(start).for_each(|row| table.push(row.line, row.cells()));
        table.start_list();
        for row in self.rows().skip(start) {
            row.cells().for_each(|value| table.push(row.line, [value]));
        }
        Cow::Owned(table)
    }

    pub(super) fn refuse_huge(&self) -> Result<()> {
        Size::default().add(self.cells.len(), self.cells.bytes())
    }

    pub(crate) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(crate) fn row(&self, at: usize) -> Row<'_> {
        let start = if at == 0 { 0 } else { self.rows[at - 1].1 };
        let (line, end) = self.rows[at];
        Row { table: self, at, line: line as usize, start, len: end - start }
    }

    pub(crate) fn rows(
        &self,
    ) -> impl DoubleEndedIterator<Item = Row<'_>> + ExactSizeIterator + Clone {
        (0..self.len()).map(|at| self.row(at))
    }

    /// How many cells most of its first rows fill.
    pub(crate) fn usual_width(&self) -> usize {
        commonest(self.rows().take(SAMPLE).map(|row| row.filled().count())).unwrap_or(0)
    }
}

/// The value that comes most often, and the larger on a tie.
pub(crate) fn commonest<T: Copy + Hash + Ord>(values: impl Iterator<Item = T>) -> Option<T> {
    values.counts().into_iter().max_by_key(|&(value, count)| (count, value)).map(|found| found.0)
}
