//! One attempt to read a sheet: what was asked for, what was decided, and what must be said.

use std::collections::HashSet;

use itertools::Itertools;

use super::amount::DecimalMark;
use super::columns::{ColumnList, FaceColumns, column_name};
use super::encoding::Charset;
use super::frame::Frame;
use super::remarks::is_an_error;
use super::sheet::Sheet;
use super::table::{Row, Table, WIDEST};
use crate::error::{Note, Result, Setting, bail};
use crate::io::show::first_few;
use crate::progress::Progress;

/// As many rows as a tall window shows.
const SHOWN_ROWS: usize = 50;
/// How many bytes of a cell are kept for showing. No column on a screen is wider.
const SHOWN_CELL: usize = 200;

/// What the person has said about how to read a file. Anything unsaid is guessed from the file.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct HowToRead {
    /// A name, or a number from 1.
    pub(crate) sheet: Option<String>,
    pub(crate) encoding: Option<Charset>,
    pub(crate) decimal: Option<DecimalMark>,
    pub(crate) columns: Option<ColumnList>,
    /// For a list of Dobble symbols.
    pub(crate) faces: Option<FaceColumns>,
}

#[cfg(feature = "print")]
impl HowToRead {
    pub(crate) fn is_only_about_faces(&self) -> bool {
        *self == Self { faces: self.faces, ..Self::default() }
    }
}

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
    /// For items: the column of their copies, and the columns that rules may ask about.
    pub(crate) copies: Option<usize>,
    pub(crate) kept: Vec<usize>,
    /// Whether `names` is a header beyond doubt.
    pub(crate) is_header_sure: bool,
}

pub(crate) struct Reading<'a> {
    pub(crate) sheet: &'a Sheet,
    /// The columns that the person named. They always win over a guess.
    pub(crate) columns: Option<&'a ColumnList>,
    pub(crate) decimal: Option<DecimalMark>,
    pub(crate) progress: &'a Progress,
    pub(crate) schema: Schema,
    /// Whether the sheet barely looks like what was wanted, so that a likelier sheet should win.
    pub(crate) is_doubtful: bool,
    pub(crate) notes: Vec<Note>,
}

impl<'a> Reading<'a> {
    /// With nothing said about how to read it.
    pub(crate) fn new(sheet: &'a Sheet, progress: &'a Progress) -> Self {
        let (columns, decimal, schema, is_doubtful, notes) = Default::default();
        Self { sheet, columns, decimal, progress, schema, is_doubtful, notes }
    }

    /// The whole of the sheet, which may be slow to split. Guesses need only its top.
    pub(crate) fn table(&self) -> Result<&'a Table> {
        self.sheet.split(self.progress)
    }

    pub(crate) fn note(&mut self, notes: impl IntoIterator<Item = String>) {
        self.notes.extend(notes.into_iter().map(Note::from));
    }

    /// Notes that only say which columns were read.
    pub(crate) fn note_roles(&mut self, notes: impl IntoIterator<Item = String>) {
        self.notes
            .extend(notes.into_iter().map(|text| Note { is_about_roles: true, ..text.into() }));
    }

    /// A note that ends with what to do about it.
    pub(crate) fn advise(&mut self, text: String, setting: Setting) {
        self.notes.push(Note { setting: Some(setting), ..text.into() });
    }

    /// Takes this as the table that is being read, and checks the named columns against it.
    pub(crate) fn frame(&mut self, frame: &Frame) -> Result<()> {
        self.schema.show(frame.names(), frame.body());
        self.schema.is_header_sure = frame.is_header_sure();
        let Some(columns) = self.columns else { return Ok(()) };
        self.schema.used = columns.clone();
        columns.refuse_beyond(frame.body().chain(frame.header()))
    }

    /// Refuses a failed formula in any of these columns, because it stands for an unknown value.
    pub(crate) fn refuse_errors(&self, frame: &Frame, columns: &[usize]) -> Result<()> {
        for row in frame.body() {
            let mut within = columns.iter().take_while(|&&at| at < row.len().max(WIDEST));
            if let Some(&at) = within.find(|&&at| is_an_error(row.get(at))) {
                let (line, column) = (row.line, column_name(at, frame.name(at)));
                bail!(
                    "line {line}, column {column}, has the error {}: mend its formula, or delete its row",
                    row.get(at)
                );
            }
        }
        Ok(())
    }

    /// Names each line around the body, and each column that has something and is not in use. A
    /// column in use must have no failed formula.
    pub(crate) fn account_for(&mut self, frame: &Frame, left_out: LeftOut) -> Result<()> {
        let Schema { used, beside, kept, .. } = &self.schema;
        let mut unused = frame.filled_columns();
        let in_use: HashSet<usize> = used.all().chain(beside.iter().copied()).collect();
        self.refuse_errors(frame, &in_use.iter().copied().sorted().collect_vec())?;
        unused.retain(|column| !in_use.contains(column) && !kept.contains(column));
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
        Ok(())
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
