//! The output formats. Adding one takes a [`Sink`] and a line in [`FORMATS`].

mod delimited;
mod fields;
mod json;
mod plain;
mod xlsx;

use std::path::Path;

use serde::{Deserialize, Serialize};

use self::delimited::DelimitedSink;
use self::json::JsonSink;
use self::plain::PlainSink;
use self::xlsx::XlsxSink;
use super::layout::{Layout, Pieces};
use super::rows::Rows;
use crate::error::{Result, bail};
use crate::generate::BigUint;
use crate::io::format::extension;
use crate::named::{Named, stored_by_name};
use crate::progress::Progress;

/// Text goes out in pieces of about this size, each ending with a whole row.
pub(super) const CHUNK: usize = 1 << 16;

/// Turns rows into the bytes of one format. Each method adds to `out`, and the caller may empty
/// `out` between calls.
pub(super) trait Sink {
    /// `size` is the number of rows to come, if that is known.
    fn begin(&mut self, _out: &mut Vec<u8>, _size: Option<&BigUint>) -> Result<()> {
        Ok(())
    }

    fn row(&mut self, rows: &dyn Rows, row: &[usize], out: &mut Vec<u8>) -> Result<()>;

    /// The pieces of these rows, if [`Self::row`] would only put such pieces together. A caller
    /// that gets them may write the rows itself.
    fn layout(&mut self, _items: &Pieces) -> Option<Layout> {
        None
    }

    fn finish(&mut self, _out: &mut Vec<u8>, _progress: &Progress) -> Result<()> {
        Ok(())
    }

    /// The first value so far that a spreadsheet would change on opening this format.
    fn fragile_value(&self) -> Option<&str> {
        None
    }
}

type NewSink = fn(&dyn Rows, &Style) -> Result<Box<dyn Sink>>;

struct FormatEntry {
    name: &'static str,
    about: &'static str,
    /// The endings of the file names that ask for it.
    endings: &'static [&'static str],
    sink: NewSink,
}

static FORMATS: &[FormatEntry] = &[
    FormatEntry { name: "plain", about: "A row a line", endings: &["txt"], sink: PlainSink::boxed },
    FormatEntry {
        name: "csv",
        about: "With a header and every column",
        endings: &["csv"],
        sink: DelimitedSink::with_commas,
    },
    FormatEntry {
        name: "json",
        about: "JSON Lines: an object a row",
        endings: &["jsonl", "ndjson"],
        sink: JsonSink::as_lines,
    },
    FormatEntry {
        name: "tsv",
        about: "With tabs, so that a paste fills a spreadsheet's columns",
        endings: &["tsv"],
        sink: DelimitedSink::with_tabs,
    },
    FormatEntry {
        name: "xlsx",
        about: "An Excel workbook, which keeps the zeros of 007",
        endings: &["xlsx"],
        sink: XlsxSink::boxed,
    },
    FormatEntry {
        name: "json-array",
        about: "One JSON array, as a .json file holds",
        endings: &["json"],
        sink: JsonSink::as_an_array,
    },
];

/// One of [`FORMATS`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Format(usize);

impl Format {
    pub(crate) const PLAIN: Self = Self(0);
    pub(crate) const CSV: Self = Self(1);
    const JSON: Self = Self(2);
    const TSV: Self = Self(3);
    const XLSX: Self = Self(4);
    const JSON_ARRAY: Self = Self(5);

    /// Only text can go to a terminal or a clipboard.
    pub(crate) fn is_text(self) -> bool {
        self != Self::XLSX
    }

    /// The format that a file's ending asks for. Refuses endings such as `.pdf`, whose format kombo
    /// cannot write a list in.
    pub(crate) fn for_file(path: &Path) -> Result<Self> {
        let ending = extension(path);
        match Self::all().find(|format| FORMATS[format.0].endings.contains(&&*ending)) {
            None if ["pdf", "svg", "png", "xls", "ods", "doc", "docx"].contains(&&*ending) => {
                let known = Self::endings();
                bail!(
                    "a list cannot be written as .{ending}: use {known}, or dobble print for sheets of cards"
                )
            }
            format => Ok(format.unwrap_or(Self::PLAIN)),
        }
    }

    /// This format as the file `path` must hold it. Programs refuse JSON Lines in a `.json` file.
    pub(crate) fn in_file(self, path: &Path) -> Self {
        if self == Self::JSON && extension(path) == "json" { Self::JSON_ARRAY } else { self }
    }

    /// `.txt, .csv` and so on.
    pub(crate) fn endings() -> String {
        FORMATS
            .iter()
            .map(|format| format!(".{}", format.endings[0]))
            .collect::<Vec<_>>()
            .join(", ")
    }
}

impl Named for Format {
    const NOUN: &str = "format";

    fn all() -> impl Iterator<Item = Self> + Clone {
        (0..FORMATS.len()).map(Self)
    }

    fn name(self) -> &'static str {
        FORMATS[self.0].name
    }

    fn about(self) -> &'static str {
        FORMATS[self.0].about
    }
}

stored_by_name!(Format);

/// How rows are written.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Style {
    pub(crate) format: Format,
    /// In plain text only: between a row's parts, and between rows.
    pub(crate) sep: Option<String>,
    pub(crate) join: Option<String>,
    /// In plain text only: a NUL ends each row, in place of a line end. No clipboard takes that.
    #[serde(skip)]
    pub(crate) null: bool,
    /// In CSV and TSV only: a byte order mark comes first, by which Excel knows UTF-8.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) bom: bool,
}

impl Style {
    /// The same style without the choices that its format does not use.
    pub(crate) fn in_force(&self) -> Self {
        match self.format {
            Format::PLAIN => Self { bom: false, ..self.clone() },
            format @ (Format::CSV | Format::TSV) => {
                Self { format, bom: self.bom, ..Self::default() }
            }
            format => Self { format, ..Self::default() },
        }
    }

    /// What stands between parts, between rows and after the last row in plain text.
    fn separators(&self, rows: &dyn Rows) -> [&str; 3] {
        let end = if self.null { "\0" } else { "\n" };
        [self.sep.as_deref().unwrap_or(rows.separator()), self.join.as_deref().unwrap_or(end), end]
    }

    pub(super) fn sink(&self, rows: &dyn Rows) -> Result<Box<dyn Sink>> {
        (FORMATS[self.format.0].sink)(rows, self)
    }
}
