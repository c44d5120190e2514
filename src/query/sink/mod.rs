//! The output formats. Adding one takes a [`Sink`] and a line in [`FORMATS`].

use std::io::Write;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::column::{Cell, Column, ColumnKind};
use super::rows::Rows;
use crate::error::{Error, Result, bail};
use crate::io::format::{extension, guarded, push_json_string};
use crate::named::{Named, stored_by_name};

/// Text goes out in pieces of about this size, each ending with a whole row.
pub(super) const CHUNK: usize = 1 << 16;

/// Turns rows into the bytes of one format. Each method adds to `out`, and the caller may empty
/// `out` between calls.
pub(super) trait Sink {
    fn begin(&mut self, _out: &mut Vec<u8>) -> Result<()> {
        Ok(())
    }

    fn row(&mut self, rows: &dyn Rows, row: &[usize], out: &mut Vec<u8>) -> Result<()>;

    fn finish(&mut self, _out: &mut Vec<u8>) -> Result<()> {
        Ok(())
    }
}

struct FormatEntry {
    name: &'static str,
    about: &'static str,
    /// The endings of the file names that ask for it.
    endings: &'static [&'static str],
    sink: fn(&dyn Rows, &Style) -> Box<dyn Sink>,
}

static FORMATS: &[FormatEntry] = &[
    FormatEntry { name: "plain", about: "A row a line", endings: &["txt"], sink: PlainSink::boxed },
    FormatEntry {
        name: "csv",
        about: "With a header and every column",
        endings: &["csv"],
        sink: CsvSink::boxed,
    },
    FormatEntry {
        name: "json",
        about: "JSON Lines: an object a row",
        endings: &["json", "jsonl", "ndjson"],
        sink: JsonSink::boxed,
    },
];

/// One of [`FORMATS`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Format(usize);

impl Format {
    pub(crate) const PLAIN: Self = Self(0);

    /// The format that a file's name asks for. Refuses a name that promises what a list is not.
    pub(crate) fn for_file(path: &Path) -> Result<Self> {
        let ending = extension(path);
        match Self::all().find(|format| FORMATS[format.0].endings.contains(&&*ending)) {
            None if ["pdf", "svg", "png", "xls", "xlsx", "ods", "doc", "docx"]
                .contains(&&*ending) =>
            {
                let known = Self::endings();
                bail!(
                    "a list cannot be written as .{ending}: use {known}, or dobble print for sheets of cards"
                )
            }
            format => Ok(format.unwrap_or(Self::PLAIN)),
        }
    }

    /// `.txt, .csv, .json`.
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

    fn all() -> impl Iterator<Item = Self> {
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
}

impl Style {
    /// Without the separators, where the format has no use for them.
    pub(crate) fn in_force(&self) -> Self {
        match self.format {
            Format::PLAIN => self.clone(),
            format => Self { format, ..Self::default() },
        }
    }

    /// What stands between parts, between rows and after the last row in plain text.
    pub(super) fn separators(&self, rows: &dyn Rows) -> [&str; 3] {
        let end = if self.null { "\0" } else { "\n" };
        [self.sep.as_deref().unwrap_or(rows.separator()), self.join.as_deref().unwrap_or(end), end]
    }

    pub(super) fn sink(&self, rows: &dyn Rows) -> Box<dyn Sink> {
        (FORMATS[self.format.0].sink)(rows, self)
    }
}

struct PlainSink {
    sep: String,
    join: String,
    end: String,
    /// Whether a joined row is waiting for the next, or for its line end.
    open: bool,
    line: String,
}

impl PlainSink {
    fn boxed(rows: &dyn Rows, style: &Style) -> Box<dyn Sink> {
        let [sep, join, end] = style.separators(rows).map(str::to_owned);
        Box::new(Self { sep, join, end, open: false, line: String::new() })
    }
}

impl Sink for PlainSink {
    fn row(&mut self, rows: &dyn Rows, row: &[usize], out: &mut Vec<u8>) -> Result<()> {
        if self.open {
            out.extend(self.join.as_bytes());
        }
        self.line.clear();
        rows.plain(row, &self.sep, &mut self.line);
        out.extend(self.line.as_bytes());
        self.open = self.join != self.end;
        out.extend(self.end.bytes().filter(|_| !self.open));
        Ok(())
    }

    fn finish(&mut self, out: &mut Vec<u8>) -> Result<()> {
        out.extend(self.end.bytes().filter(|_| self.open));
        Ok(())
    }
}

struct CsvSink {
    /// At first it holds the header.
    record: csv::ByteRecord,
    writer: csv::Writer<Spool>,
    /// How many fields each column has.
    spreads: Vec<usize>,
}

/// Lets the bytes be taken out from behind the CSV writer's shared reference.
#[derive(Default)]
struct Spool(std::cell::RefCell<Vec<u8>>);

impl Write for Spool {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.get_mut().write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

impl CsvSink {
    fn boxed(rows: &dyn Rows, _: &Style) -> Box<dyn Sink> {
        let (mut record, columns) = (csv::ByteRecord::new(), rows.columns());
        for column in &columns {
            match column.spread() {
                Some(count) => record.extend((1..=count).map(|n| format!("{}{n}", column.name))),
                None => record.push_field(guarded(&column.name).as_bytes()),
            }
        }
        let spreads = columns.iter().map(|column| column.spread().unwrap_or(1)).collect();
        Box::new(Self { record, spreads, writer: csv::Writer::from_writer(Spool::default()) })
    }

    fn end_record(&mut self, out: &mut Vec<u8>) -> Result<()> {
        self.writer.write_byte_record(&self.record).map_err(|error| Error::Write(error.into()))?;
        self.writer.flush()?;
        out.append(&mut self.writer.get_ref().0.borrow_mut());
        self.record.clear();
        Ok(())
    }
}

impl Sink for CsvSink {
    fn begin(&mut self, out: &mut Vec<u8>) -> Result<()> {
        self.end_record(out)
    }

    fn row(&mut self, rows: &dyn Rows, row: &[usize], out: &mut Vec<u8>) -> Result<()> {
        for (cell, spread) in rows.cells(row).iter().zip(&self.spreads) {
            let end = self.record.len() + spread;
            let mut push = |text: &str| self.record.push_field(guarded(text).as_bytes());
            match cell {
                Cell::Several(values) => values.iter().for_each(|value| push(value)),
                Cell::Groups(groups, sep) => groups.iter().for_each(|group| push(&group.join(sep))),
                cell => push(&cell.in_full()),
            }
            // A short row leaves the rest of its fields empty.
            (self.record.len()..end).for_each(|_| self.record.push_field(b""));
        }
        self.end_record(out)
    }
}

/// Each column, with its key already spelled.
struct JsonSink(Vec<(Column, String)>);

impl JsonSink {
    fn boxed(rows: &dyn Rows, _: &Style) -> Box<dyn Sink> {
        let keyed = |column: Column| {
            let key = format!("{}:", serde_json::Value::from(column.title()));
            (column, key)
        };
        Box::new(Self(rows.columns().into_iter().map(keyed).collect()))
    }
}

impl Sink for JsonSink {
    fn row(&mut self, rows: &dyn Rows, row: &[usize], out: &mut Vec<u8>) -> Result<()> {
        out.push(b'{');
        for (at, ((column, key), cell)) in self.0.iter().zip(rows.cells(row)).enumerate() {
            out.extend((at > 0).then_some(b','));
            out.extend(key.as_bytes());
            let push = |out: &mut Vec<u8>, text: &str| match column.kind {
                ColumnKind::Number | ColumnKind::Bits { .. } => out.extend(text.as_bytes()),
                _ => push_json_string(out, text),
            };
            match &cell {
                Cell::Empty => out.extend(b"null"),
                Cell::Several(values) => push_array(out, values, |out, value| push(out, value)),
                Cell::Groups(groups, _) => push_array(out, groups, |out, group| {
                    push_array(out, group, |out, value| push(out, value))
                }),
                cell => push(out, &cell.in_full()),
            }
        }
        out.extend(b"}\n");
        Ok(())
    }
}

fn push_array<T>(out: &mut Vec<u8>, values: &[T], push: impl Fn(&mut Vec<u8>, &T)) {
    out.push(b'[');
    for (at, value) in values.iter().enumerate() {
        out.extend((at > 0).then_some(b','));
        push(out, value);
    }
    out.push(b']');
}
