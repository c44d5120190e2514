//! Gathers a workbook's cells into rows and sheets.

use std::collections::HashSet;

use itertools::Itertools;

use super::shown::Shown;
use crate::error::{Error, Result, fault};
use crate::io::bytes::MAX_BYTES;
use crate::io::format::MOST_COLUMNS;
use crate::io::show::{Skipped, counted};
use crate::read::sheet::{Markup, Sheet, refuse_many_sheets};
use crate::read::table::{MOST_CELLS, Size, Table, too_large};

pub(super) fn damaged() -> Error {
    fault!(
        "it is a damaged workbook, or an archive of something else: open it in a spreadsheet, and save it again as .xlsx or CSV"
    )
}

pub(super) fn locked() -> Error {
    fault!("the workbook is locked with a password: save a copy without one")
}

/// Rows and columns count from 0.
#[derive(Default)]
pub(super) struct Book {
    pub(super) sheets: Vec<Sheet>,
    /// The rows of the current sheet that a filter or a person has hidden.
    pub(super) hidden_rows: HashSet<usize>,
    /// The place in it of a formula that was never worked out, as programs write them.
    pub(super) unsaved: Option<(usize, usize)>,
    table: Table,
    skipped: Skipped,
    rounded: usize,
    row: usize,
    cells: Vec<String>,
    row_bytes: usize,
    size: Size,
}

impl Book {
    pub(super) fn put(&mut self, row: usize, column: usize, cell: &Shown) -> Result<()> {
        if cell.text.is_empty() {
            return Ok(());
        } else if row != self.row {
            self.end_row()?;
            self.row = row;
        }
        self.row_bytes += cell.text.len();
        if column >= MOST_COLUMNS || row > MOST_CELLS || self.row_bytes > MAX_BYTES {
            return Err(too_large());
        }
        self.rounded += usize::from(cell.is_rounded && !self.hidden_rows.contains(&row));
        self.cells.resize(self.cells.len().max(column + 1), String::new());
        self.cells[column] = cell.text.to_string();
        Ok(())
    }

    fn end_row(&mut self) -> Result<()> {
        self.size.add(self.cells.len(), std::mem::take(&mut self.row_bytes))?;
        let mut filled = self.cells.iter().filter(|cell| !cell.trim().is_empty()).peekable();
        if !self.hidden_rows.contains(&self.row) {
            self.table.push(self.row + 1, &self.cells);
        } else if filled.peek().is_some() {
            self.skipped.add_with(self.row + 1, || filled.take(9).join(" "));
        }
        self.cells.clear();
        Ok(())
    }

    pub(super) fn end_sheet(&mut self, name: String, is_hidden: bool) -> Result<()> {
        self.end_row()?;
        let Self { sheets, size, table, skipped, rounded, unsaved, .. } = std::mem::take(self);
        *self = Self { sheets, size, ..Self::default() };
        let hidden = skipped.note("row", "that the sheet hides or filters out");
        let rounded = (rounded > 0)
            .then(|| format!("rounded {} as the sheet shows", counted(rounded, "number")));
        let unsaved = unsaved.map(|(row, column)| {
            format!(
                "formulas such as that in line {}, column {} have no saved value, and so are empty: \
                 save the workbook again in a spreadsheet",
                row + 1,
                column + 1
            )
        });
        let mut sheet = Sheet::marked(name, Markup::Workbook, table);
        sheet.is_hidden = is_hidden;
        sheet.notes.extend([hidden, rounded, unsaved].into_iter().flatten());
        self.sheets.push(sheet);
        refuse_many_sheets(self.sheets.len())
    }
}
