//! Workbooks: .xlsx, .xls and .ods.

use std::borrow::Cow;
use std::io::Cursor;

use calamine::{
    Data, DataRef, ExcelDateTime, Ods, OdsError, Range, Reader, SheetType, SheetVisible, Style,
    Xls, XlsError, XlsOptions, Xlsx, XlsxError,
};

use super::unpacked::{self, ODS_CELLS, damaged};
use crate::error::{Error, Result, bail, fault};
use crate::io::contained::contained;
use crate::io::text::tidy;
use crate::progress::Progress;
use crate::table::grid::{MOST_CELLS, Table, too_large};
use crate::table::sheet::{Markup, Sheet, refuse_many_sheets};

/// No spreadsheet has more.
const MOST_COLUMNS: usize = 16_384;

pub(in crate::table) fn read(bytes: &[u8], progress: &Progress) -> Result<Vec<Sheet>> {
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
    table: impl Fn(&mut B, &str) -> Result<Table>,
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
        let table = if has_cells { table(&mut book, &about.name)? } else { Table::default() };
        size = table.added_to(size)?;
        let mut sheet = Sheet::marked(about.name, Markup::Workbook, table);
        sheet.is_hidden = about.visible != SheetVisible::Visible;
        Ok(sheet)
    };
    all.into_iter().map(sheet).collect()
}

fn of_range(range: Option<Range<Data>>) -> Result<Table> {
    let (range, mut filling) = (range.ok_or_else(damaged)?, Filling::default());
    let (top, left) = range.start().unwrap_or_default();
    for (row, column, value) in range.used_cells() {
        let value = match value {
            Data::String(text) | Data::DateTimeIso(text) => DataRef::SharedString(text),
            Data::Float(number) => DataRef::Float(*number),
            Data::DateTime(moment) => DataRef::DateTime(*moment),
            other => DataRef::String(other.to_string()),
        };
        filling.put((top + row as u32, left + column as u32), &text_of(&value))?;
    }
    filling.finish()
}

/// Cell by cell, so that one far corner does not take the memory of the whole rectangle.
fn streamed(book: &mut Xlsx<Cursor<&[u8]>>, name: &str, progress: &Progress) -> Result<Table> {
    let mut cells = book.worksheet_cells_reader(name).map_err(|_| damaged())?;
    let (mut filling, mut reached) = (Filling::default(), 0);
    progress.start(cells.dimensions().end.0.into());
    // A cell that holds 7 and shows 007 means what it shows.
    let zeros = |style: &Style| {
        let code = style.number_format.as_ref().map_or("", |format| &format.format_code);
        if code.len() < 20 && code.bytes().all(|byte| byte == b'0') { code.len() } else { 0 }
    };
    let widths: Vec<usize> = cells.styles().iter().map(zeros).collect();
    while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(|_| damaged())? {
        let row = cell.get_position().0;
        progress.advance(row.saturating_sub(std::mem::replace(&mut reached, row)).into())?;
        let text = match (cell.get_value(), widths.get(style)) {
            (DataRef::Float(number), Some(&width @ 2..)) if number.fract() == 0.0 => {
                format!("{number:0width$}").into()
            }
            (value, _) => text_of(value),
        };
        filling.put(cell.get_position(), &text)?;
    }
    filling.finish()
}

/// Gathers cells into rows.
#[derive(Default)]
struct Filling {
    table: Table,
    row: u32,
    cells: Vec<String>,
}

impl Filling {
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

fn text_of<'a>(value: &'a DataRef) -> Cow<'a, str> {
    match value {
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            tidy(text)
        }
        DataRef::SharedString(text) => tidy(text),
        DataRef::Int(number) => number.to_string().into(),
        DataRef::Float(number) if number.fract() == 0.0 => number.to_string().into(),
        // A spreadsheet shows 15 digits, and so hides that 0.1 + 0.2 is 0.30000000000000004.
        DataRef::Float(number) => {
            format!("{number:.14e}").parse().unwrap_or(*number).to_string().into()
        }
        DataRef::Bool(truth) => truth.to_string().into(),
        DataRef::DateTime(moment) => moment_text(moment).into(),
        DataRef::Error(error) => error.to_string().into(),
        DataRef::Empty => "".into(),
    }
}

fn moment_text(moment: &ExcelDateTime) -> String {
    let (year, month, day, hour, minute, ..) = moment.to_ymd_hms_milli();
    match (moment.is_duration() || moment.as_f64() < 1.0, (hour, minute)) {
        (true, _) => format!("{hour}:{minute:02}"),
        (false, (0, 0)) => format!("{year}-{month:02}-{day:02}"),
        (false, _) => format!("{year}-{month:02}-{day:02} {hour}:{minute:02}"),
    }
}
