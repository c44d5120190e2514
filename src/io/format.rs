//! The output formats, and how a value is spelled in each.

use std::path::Path;

use crate::error::{Result, bail};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// A row a line
    #[default]
    Plain,
    /// With a header and every column
    Csv,
    /// JSON Lines: an object a row
    Json,
}

/// A file name's ending, in lower case.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().map(|ending| ending.to_string_lossy().to_lowercase()).unwrap_or_default()
}

impl Format {
    /// Refuses a name that promises what a list is not.
    pub(crate) fn for_file(path: &Path) -> Result<Self> {
        Ok(match extension(path).as_str() {
            "csv" => Self::Csv,
            "json" | "jsonl" | "ndjson" => Self::Json,
            kind @ ("pdf" | "svg" | "png" | "xls" | "xlsx" | "ods" | "doc" | "docx") => {
                bail!(
                    "a list cannot be written as .{kind}: use .txt, .csv or .json, or dobble print for sheets of cards"
                )
            }
            _ => Self::Plain,
        })
    }
}

/// A value beside a row's items.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Cell {
    Text(String),
    /// In decimal, so that no digit is lost to a float.
    Number(String),
    Empty,
}

impl Cell {
    pub(crate) fn text(value: impl ToString) -> Self {
        Self::Text(value.to_string())
    }

    pub(crate) fn number(value: impl ToString) -> Self {
        Self::Number(value.to_string())
    }

    pub(crate) fn as_str(&self) -> &str {
        match self {
            Self::Text(text) | Self::Number(text) => text,
            Self::Empty => "",
        }
    }

    pub(crate) fn push_json(&self, out: &mut Vec<u8>) {
        match self {
            Self::Text(text) => push_json_string(out, text),
            Self::Number(digits) => out.extend(digits.as_bytes()),
            Self::Empty => out.extend(b"null"),
        }
    }
}

pub(crate) fn push_json_string(out: &mut Vec<u8>, text: &str) {
    serde_json::to_writer(out, text).expect("a string and a Vec cannot fail");
}

/// Whether a spreadsheet would run this cell. A signed number is only a number.
pub(crate) fn is_formula(cell: &str) -> bool {
    let signed_number = cell.strip_prefix(['-', '+']).is_some_and(|rest| {
        rest.starts_with(|c: char| c.is_ascii_digit())
            && rest.bytes().all(|b| b.is_ascii_digit() || b == b'.')
    });
    let risky =
        cell.starts_with(['\t', '\r']) || cell.trim_start().starts_with(['=', '+', '-', '@']);
    risky && !signed_number
}

/// Adds a field to a CSV record, behind an apostrophe if it would be a formula.
pub(crate) fn push_csv_field(record: &mut csv::ByteRecord, cell: &str) {
    if is_formula(cell) {
        record.push_field(format!("'{cell}").as_bytes());
    } else {
        record.push_field(cell.as_bytes());
    }
}

/// Undoes [`push_csv_field`].
pub(crate) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(cell)
}

/// A name among others with commas between: in quotes if a reader could take it for several.
pub(crate) fn quoted_if_needed(name: &str) -> std::borrow::Cow<'_, str> {
    if needs_quotes(name) {
        format!("\"{}\"", name.replace('"', "\"\"")).into()
    } else {
        name.into()
    }
}

pub(crate) fn needs_quotes(name: &str) -> bool {
    name.contains([',', ';', '|', '\t', '"'])
}
