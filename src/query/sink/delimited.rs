//! CSV and TSV.

use std::borrow::Cow;

use super::Sink;
use super::fields::{each_field, headers};
use crate::error::Result;
use crate::generate::BigUint;
use crate::io::format::{SPREADSHEET_DIGITS, guarded, is_changed_by_a_spreadsheet, with_quotes};
use crate::query::column::Column;
use crate::query::layout::{Layout, Pieces};
use crate::query::rows::Rows;

pub(super) struct DelimitedSink {
    columns: Vec<Column>,
    separator: char,
    bom: bool,
    fragile: Option<String>,
}

impl DelimitedSink {
    pub(super) fn new(rows: &dyn Rows, separator: char, bom: bool) -> Self {
        Self { columns: rows.columns(), separator, bom, fragile: None }
    }
}

/// A field as it stands in the file.
fn escaped(text: &str, separator: char) -> Cow<'_, str> {
    let text = guarded(text);
    let is_special = |byte| matches!(byte, b'"' | b'\r' | b'\n') || char::from(byte) == separator;
    if text.bytes().any(is_special) { with_quotes(&text).into() } else { text }
}

/// Adds a field, with a separator after it.
fn push_field(text: &str, separator: char, out: &mut Vec<u8>) {
    out.extend(escaped(text, separator).as_bytes());
    out.push(separator as u8);
}

/// Ends the record that began at `start`. An empty one gets quotes, or readers would skip it.
fn end_record(start: usize, out: &mut Vec<u8>) {
    // The last field has no separator after it.
    out.truncate(out.len().saturating_sub(1).max(start));
    out.extend(if out.len() == start { "\"\"\n" } else { "\n" }.as_bytes());
}

impl Sink for DelimitedSink {
    fn begin(&mut self, out: &mut Vec<u8>, _: Option<&BigUint>) -> Result<()> {
        out.extend("\u{feff}".bytes().filter(|_| self.bom));
        let start = out.len();
        headers(&self.columns).for_each(|(name, _)| push_field(&name, self.separator, out));
        end_record(start, out);
        Ok(())
    }

    fn row(&mut self, rows: &dyn Rows, row: &[usize], out: &mut Vec<u8>) -> Result<()> {
        let start = out.len();
        each_field(&self.columns, &rows.cells(row), |text, _| {
            if self.fragile.is_none() && is_changed_by_a_spreadsheet(text) {
                self.fragile = Some(text.to_owned());
            }
            push_field(text, self.separator, out);
        });
        end_record(start, out);
        Ok(())
    }

    fn layout(&mut self, items: &Pieces) -> Option<Layout> {
        // Two cases must go row by row: CSV quotes a row's only field if it is empty, and a long
        // sum may be a value that a spreadsheet would change.
        let has_long_sums = items.has_sums && self.columns.last()?.width > SPREADSHEET_DIGITS;
        if headers(&self.columns).count() < 2 || has_long_sums {
            return None;
        }
        let (names, sep) = (items.names, self.separator.to_string());
        self.fragile =
            names.iter().find(|name| is_changed_by_a_spreadsheet(name)).map(String::from);
        Some(Layout {
            names: names.iter().map(|name| escaped(name, self.separator)).collect(),
            fields: self.columns[0].spread().unwrap_or(0),
            before_sum: items.has_sums.then(|| sep.clone()),
            sep,
            join: "\n".into(),
            end: "\n".into(),
            ..Layout::default()
        })
    }

    fn fragile_value(&self) -> Option<&str> {
        self.fragile.as_deref()
    }
}
