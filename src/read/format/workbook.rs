//! Workbooks: .xlsx, .xls and .ods.

use std::io::Cursor;

use calamine::{
    Data, DataRef, Ods, OdsError, Range, Reader, SheetType, SheetVisible, Xls, XlsError,
    XlsOptions, Xlsx, XlsxError,
};

use super::shown::{NumberFormat, text_of};
use super::unpacked::{self, ODS_CELLS, damaged};
use crate::error::{Error, Result, bail, fault};
use crate::io::contained::contained;
use crate::io::format::MOST_COLUMNS;
use crate::io::show::counted;
use crate::progress::Progress;
use crate::read::sheet::{Markup, Sheet, refuse_many_sheets};
use crate::read::table::{MOST_CELLS, Table, too_large};

/// How many cells are searched for a formula with no saved value. A program that saves no values
/// will have left such a formula early on.
const CELLS_FOR_FORMULAS: usize = 50_000;

/// A sheet's cells, and what was assumed about them.
type Cells = (Table, Vec<String>);

pub(in crate::read) fn read(bytes: &[u8], progress: &Progress) -> Result<Vec<Sheet>> {
    let open = || {
        let source = Cursor::new(bytes);
        if !bytes.starts_with(b"PK") {
            let mut options = XlsOptions::default();
            options.max_cells = MOST_CELLS;
            let book =
                Xls::new_with_options(source.clone(), options).map_err(|error| match error {
                    XlsError::CellLimitExceeded { .. } => too_large(),
                    XlsError::Password => locked(),
                    // A locked .xlsx is kept in the wrapping of an .xls.
                    _ if matches!(Xlsx::new(source), Err(XlsxError::Password)) => locked(),
                    _ => damaged(),
                });
            sheets(book?, |book, name| of_range(book.worksheet_range(name).ok()))
        } else if unpacked::check(bytes, progress)?.iter().any(|name| name == ODS_CELLS) {
            let refused = |error| if let OdsError::Password = error { locked() } else { damaged() };
            sheets(Ods::new(source).map_err(refused)?, |book, name| {
                of_range(book.worksheet_range(name).ok())
            })
        } else {
            sheets(Xlsx::new(source).map_err(|_| damaged())?, |book, name| {
                streamed(book, name, progress)
            })
        }
    };
    contained(open).ok_or_else(damaged)?
}

fn locked() -> Error {
    fault!("the workbook is locked with a password: save a copy without one")
}

fn sheets<'a, B: Reader<Cursor<&'a [u8]>>>(
    mut book: B,
    table: impl Fn(&mut B, &str) -> Result<Cells>,
) -> Result<Vec<Sheet>> {
    let all = book.sheets_metadata().to_vec();
    refuse_many_sheets(all.len())?;
    if all.is_empty() {
        bail!("the workbook has no sheet: save it again as .xlsx or CSV");
    }
    let mut size = (0, 0);
    let sheet = |about: calamine::Sheet| {
        // A chart stays as an empty sheet, so that the others keep their numbers.
        let has_cells = about.typ == SheetType::WorkSheet;
        let (table, notes) =
            if has_cells { table(&mut book, &about.name)? } else { Cells::default() };
        size = table.added_to(size)?;
        let mut sheet = Sheet::marked(about.name, Markup::Workbook, table);
        (sheet.is_hidden, sheet.notes) = (about.visible != SheetVisible::Visible, notes);
        Ok(sheet)
    };
    all.into_iter().map(sheet).collect()
}

fn of_range(range: Option<Range<Data>>) -> Result<Cells> {
    let (range, mut builder) = (range.ok_or_else(damaged)?, TableBuilder::default());
    let (top, left) = range.start().unwrap_or_default();
    for (row, column, value) in range.used_cells() {
        let value = match value {
            Data::String(text) | Data::DateTimeIso(text) => DataRef::SharedString(text),
            Data::Float(number) => DataRef::Float(*number),
            Data::DateTime(moment) => DataRef::DateTime(*moment),
            other => DataRef::String(other.to_string()),
        };
        builder.put((top + row as u32, left + column as u32), &text_of(&value))?;
    }
    Ok((builder.finish()?, Vec::new()))
}

/// Cell by cell, so that one far corner does not take the memory of the whole rectangle.
fn streamed(book: &mut Xlsx<Cursor<&[u8]>>, name: &str, progress: &Progress) -> Result<Cells> {
    let mut cells = book.worksheet_cells_reader(name).map_err(|_| damaged())?;
    let (mut builder, mut reached) = (TableBuilder::default(), 0);
    progress.start(cells.dimensions().end.0.into());
    let formats: Vec<NumberFormat> = cells.styles().iter().map(NumberFormat::of).collect();
    let (mut rounded, mut has_blanks) = (0, false);
    while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(|_| damaged())? {
        let row = cell.get_position().0;
        progress.advance(row.saturating_sub(std::mem::replace(&mut reached, row)).into())?;
        let (text, is_rounded) =
            formats.get(style).copied().unwrap_or_default().show(cell.get_value());
        rounded += usize::from(is_rounded);
        has_blanks |= text.is_empty();
        builder.put(cell.get_position(), &text)?;
    }
    drop(cells);
    let rounded =
        (rounded > 0).then(|| format!("rounded {} as the sheet shows", counted(rounded, "number")));
    let unsaved = has_blanks.then(|| unsaved_formula(book, name)).flatten().map(|(row, column)| {
        format!(
            "formulas such as that in line {}, column {} have no saved value, and so are empty: \
             save the workbook again in a spreadsheet",
            row + 1,
            column + 1
        )
    });
    Ok((builder.finish()?, rounded.into_iter().chain(unsaved).collect()))
}

/// The place of a formula that was never worked out, as programs write them.
fn unsaved_formula(book: &mut Xlsx<Cursor<&[u8]>>, name: &str) -> Option<(u64, u64)> {
    let mut reader = book.worksheet_cells_reader(name).ok()?;
    let cells = std::iter::from_fn(|| reader.next_cell_with_formula().ok()?);
    let mut cells = cells.take(CELLS_FOR_FORMULAS);
    let cell = cells.find(|cell| cell.formula.is_some() && cell.value == DataRef::Empty)?;
    Some((cell.pos.0.into(), cell.pos.1.into()))
}

/// Gathers cells into rows.
#[derive(Default)]
struct TableBuilder {
    table: Table,
    row: u32,
    cells: Vec<String>,
}

impl TableBuilder {
    fn put(&mut self, (row, column): (u32, u32), text: &str) -> Result<()> {
        let column = column as usize;
        if text.is_empty() {
            return Ok(());
        } else if column >= MOST_COLUMNS || row as usize > MOST_CELLS {
            return Err(damaged());
        } else if row != self.row {
            self.end_row()?;
            self.row = row;
        }
        self.cells.resize(self.cells.len().max(column + 1), String::new());
        self.cells[column] = text.to_owned();
        Ok(())
    }

    fn end_row(&mut self) -> Result<()> {
        self.table.push(self.row as usize + 1, self.cells.drain(..));
        self.table.refuse_huge()
    }

    fn finish(mut self) -> Result<Table> {
        self.end_row().map(|()| self.table)
    }
}
