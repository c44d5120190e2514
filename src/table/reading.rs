//! One attempt to read a sheet: what was asked for, what was decided, and what must be said.

use std::collections::HashSet;

use itertools::Itertools;

use super::columns::{ColumnList, column_name};
use super::frame::Frame;
use super::grid::{Row, WIDEST};
use super::sheet::Sheet;
use crate::error::{Note, Result, Setting};
use crate::io::show::first_few;

/// As many rows as a tall window shows.
const SHOWN_ROWS: usize = 50;
/// How many bytes of a cell are kept for showing. No column on a screen is wider.
const SHOWN_CELL: usize = 200;

/// Which columns a reader uses, with enough of the table to show that to a person. A reader fills
/// it in as it goes, so that after a refusal it holds whatever was known by then.
#[derive(Clone, Debug, Default)]
pub(crate) struct Schema {
    pub(crate) names: Vec<String>,
    pub(crate) rows: Vec<Vec<String>>,
    /// The columns that hold the data itself: draws, numbers, items or symbols.
    pub(crate) used: ColumnList,
    /// The columns that go with those: a draw's date, or an item's value.
    pub(crate) beside: Vec<usize>,
}

pub(crate) struct Reading<'a> {
    pub(crate) sheet: &'a Sheet,
    /// The columns that the person named. They always win over a guess.
    pub(crate) columns: Option<&'a ColumnList>,
    pub(crate) schema: Schema,
    /// Whether the sheet barely looks like what was wanted, so that a likelier sheet should win.
    pub(crate) is_doubtful: bool,
    pub(crate) notes: Vec<Note>,
}

impl<'a> Reading<'a> {
    pub(crate) fn new(sheet: &'a Sheet, columns: Option<&'a ColumnList>) -> Self {
        Self { sheet, columns, schema: Schema::default(), is_doubtful: false, notes: Vec::new() }
    }

    pub(crate) fn note(&mut self, notes: impl IntoIterator<Item = String>) {
        self.notes.extend(notes.into_iter().map(Note::from));
    }

    /// A note that ends with what to do about it.
    pub(crate) fn advise(&mut self, text: String, setting: Setting) {
        self.notes.push(Note { setting: Some(setting), ..text.into() });
    }

    /// Takes this as the table that is being read, and checks the named columns against it.
    pub(crate) fn frame(&mut self, frame: &Frame) -> Result<()> {
        self.schema.show(frame.names(), frame.body());
        let Some(columns) = self.columns else { return Ok(()) };
        self.schema.used = columns.clone();
        columns.refuse_beyond(frame.body().chain(frame.header()))
    }

    /// Names each line around the body, and each column that has something and is not in use.
    pub(crate) fn account_for(&mut self, frame: &Frame, left_out: LeftOut) {
        let Schema { used, beside, .. } = &self.schema;
        let mut unused = frame.filled_columns();
        let in_use: HashSet<usize> = used.all().chain(beside.iter().copied()).collect();
        unused.retain(|column| !in_use.contains(column));
        let why = |column| left_out.0.iter().find(|it| it.0 == column).map_or("", |it| it.1);
        let mut groups = Vec::new();
        for reason in unused.iter().map(|&at| why(at)).unique().sorted_by_key(|it| it.is_empty()) {
            let columns = unused.iter().filter(|&&column| why(column) == reason);
            let names = columns.clone().map(|&column| column_name(column, frame.name(column)));
            let names = first_few(names, columns.count());
            groups.push(if reason.is_empty() { names } else { format!("{names} ({reason})") });
        }
        if !groups.is_empty() {
            let noun = if unused.len() == 1 { "column" } else { "columns" };
            self.note([format!("left out {noun} {}", groups.join(", "))]);
        }
        self.note(frame.notes());
    }
}

impl Schema {
    pub(crate) fn show<'a>(&mut self, names: &[String], rows: impl Iterator<Item = Row<'a>>) {
        let cut = |cell: &str| cell[..cell.floor_char_boundary(SHOWN_CELL)].to_owned();
        self.names = names.iter().take(WIDEST).map(|name| cut(name)).collect();
        self.rows =
            rows.take(SHOWN_ROWS).map(|row| row.cells().take(WIDEST).map(cut).collect()).collect();
    }

    pub(crate) fn width(&self) -> usize {
        self.rows.iter().map(Vec::len).fold(self.names.len(), usize::max)
    }
}

/// The reasons why columns were left out, for those that have a particular one.
#[derive(Default)]
pub(crate) struct LeftOut(Vec<(usize, &'static str)>);

impl LeftOut {
    pub(crate) fn add(&mut self, columns: &[usize], why: &'static str) {
        self.0.extend(columns.iter().map(|&column| (column, why)));
    }
}
