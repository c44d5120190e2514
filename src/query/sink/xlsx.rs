//! An Excel workbook. Rows wait in a temporary file, and no byte goes out before the last.

use std::io::{self, Write};

use jiff::civil::Date;
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook, Worksheet, XlsxError};
use unicode_width::UnicodeWidthStr;

use super::Sink;
use super::fields::{each_field, headers};
use crate::error::{Error, Result, bail, fault};
use crate::generate::BigUint;
use crate::io::contained::contained;
use crate::io::format::{MOST_COLUMNS, spreadsheet_value};
use crate::io::show::{counted, grouped, quoted};
use crate::io::writer::WriteWith;
use crate::progress::Progress;
use crate::query::column::{Cell, Column, ColumnKind};
use crate::query::rows::Rows;

/// Excel's own limits. The header takes one of the rows.
const MOST_ROWS: u32 = 1_048_576;
const LONGEST_TEXT: usize = 32_767;
/// The widest column, in characters. Longer text is kept whole, but does not push the other columns
/// out of sight.
const WIDEST_COLUMN: usize = 60;

pub(super) struct XlsxSink {
    workbook: Workbook,
    columns: Vec<Column>,
    /// For each column, whether its values are to be numbers.
    numeric: Vec<bool>,
    page: Page,
}

/// The worksheet as it fills.
struct Page {
    sheet: Worksheet,
    rows: u32,
    fields: Vec<Field>,
    /// A cell in this format stays text even when someone edits it.
    as_text: Format,
    as_date: Format,
}

struct Field {
    is_numeric: bool,
    width: usize,
}

impl XlsxSink {
    pub(super) fn new(rows: &dyn Rows) -> Result<Self> {
        let mut workbook = Workbook::new();
        let page = Page {
            sheet: workbook.new_worksheet_with_low_memory().map_err(failed)?,
            rows: 0,
            fields: Vec::new(),
            as_text: Format::new().set_num_format("@"),
            as_date: Format::new().set_num_format("yyyy-mm-dd"),
        };
        let columns = rows.columns();
        let is_numeric = |(at, column): (usize, &Column)| {
            matches!(column.kind, ColumnKind::Number | ColumnKind::Bits { .. })
                || rows.are_numbers(at)
        };
        let numeric = columns.iter().enumerate().map(is_numeric).collect();
        Ok(Self { workbook, columns, numeric, page })
    }
}

impl Page {
    fn put(&mut self, at: usize, text: &str, cell: &Cell) -> Result<()> {
        let (row, column, field) = (self.rows, at as u16, &mut self.fields[at]);
        if text.len() > LONGEST_TEXT && text.encode_utf16().count() > LONGEST_TEXT {
            bail!(
                "{} is over Excel's limit of 32,767 characters in a cell: write CSV instead",
                quoted(text)
            );
        }
        field.width = field.width.max(text[..text.floor_char_boundary(WIDEST_COLUMN * 4)].width());
        let (day, number) = match cell {
            Cell::Day(day) => (excel_date(*day), None),
            _ => (None, field.is_numeric.then(|| spreadsheet_value(text)).flatten()),
        };
        let written = match (day, number) {
            _ if text.is_empty() => return Ok(()),
            (Some(day), _) => {
                self.sheet.write_datetime_with_format(row, column, day, &self.as_date)
            }
            (_, Some(number)) => self.sheet.write_number(row, column, number),
            _ => self.sheet.write_string_with_format(row, column, text, &self.as_text),
        };
        written.map(drop).map_err(failed)
    }
}

impl Sink for XlsxSink {
    fn begin(&mut self, _: &mut Vec<u8>, size: Option<&BigUint>) -> Result<()> {
        let width = self.columns.iter().map(|column| column.spread().unwrap_or(1)).sum::<usize>();
        if let Some(size) = size.filter(|&size| *size >= MOST_ROWS.into()) {
            return Err(too_long(&counted(size, "row")));
        } else if width > MOST_COLUMNS {
            bail!("{} columns are over Excel's limit of 16,384: write CSV instead", grouped(width));
        }
        let (bold, page) = (self.page.as_text.clone().set_bold(), &mut self.page);
        page.sheet.set_freeze_panes(1, 0).map_err(failed)?;
        for (at, (name, column)) in (0..).zip(headers(&self.columns)) {
            page.sheet.write_string_with_format(0, at, &name, &bold).map_err(failed)?;
            page.fields.push(Field { is_numeric: self.numeric[column], width: name.width() });
        }
        Ok(())
    }

    fn row(&mut self, rows: &dyn Rows, row: &[usize], _: &mut Vec<u8>) -> Result<()> {
        self.page.rows += 1;
        if self.page.rows == MOST_ROWS {
            return Err(too_long("more rows than that"));
        }
        let (cells, mut at, mut outcome) = (rows.cells(row), 0, Ok(()));
        let fill = || {
            each_field(&self.columns, &cells, |text, cell| {
                if outcome.is_ok() {
                    outcome = self.page.put(at, text, cell);
                }
                at += 1;
            })
        };
        contained(fill).ok_or_else(no_room).and(outcome)
    }

    fn finish(&mut self, out: &mut Vec<u8>, progress: &Progress) -> Result<()> {
        let mut sheet = std::mem::take(&mut self.page.sheet);
        for (at, field) in (0..).zip(&self.page.fields) {
            let width = field.width.min(WIDEST_COLUMN) as f64 + 2.0;
            sheet.set_column_width(at, width).map_err(failed)?;
        }
        self.workbook.push_worksheet(sheet);
        // A cancelled write fails only once, because the archive closes itself when it is dropped, and
        // would complain on stderr if it could not.
        let mut watched = Some(progress);
        let mut out =
            WriteWith(|bytes| match watched.take_if(|progress| progress.check().is_err()) {
                Some(_) => Err(io::Error::other("cancelled")),
                None => out.write_all(bytes),
            });
        let saved = contained(|| self.workbook.save_to_writer(&mut out));
        progress.check()?;
        saved.ok_or_else(no_room)?.map_err(failed)
    }
}

fn excel_date(day: Date) -> Option<ExcelDateTime> {
    ExcelDateTime::from_ymd(day.year() as u16, day.month() as u8, day.day() as u8).ok()
}

fn too_long(size: &str) -> Error {
    fault!(
        "Excel holds 1,048,576 rows, one of them the header, and the list has {size}: write a part of it, or write CSV"
    )
}

/// The error for a temporary file that cannot be written, which the library may report by
/// panicking.
fn no_room() -> Error {
    let folder = std::env::temp_dir();
    fault!(
        "cannot keep the workbook's rows in {}: free some space there, or set TMPDIR",
        folder.display()
    )
}

fn failed(error: XlsxError) -> Error {
    match error {
        XlsxError::TempFileError(..) | XlsxError::IoError(_) => no_room(),
        other => fault!("cannot make the workbook: {other}; write CSV instead"),
    }
}
