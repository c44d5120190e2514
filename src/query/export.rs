//! Writes rows as plain text, CSV or JSON Lines.

use std::io::Write;
use std::ops::ControlFlow;

use num_traits::ToPrimitive;

use super::scan::{self, Span};
use super::{ItemColumns, Layout, Rows, fast};
use crate::error::{Error, Result, bail};
use crate::io::format::{Format, push_csv_field, push_json_string};
use crate::io::show::counted;
use crate::progress::Progress;

/// Rows go out in pieces of about this size, each ending with a whole row.
pub(super) const CHUNK: usize = 1 << 16;

#[derive(Clone, Debug, Default)]
pub(crate) struct Style {
    pub(crate) format: Format,
    /// Between a plain row's items, and between plain rows.
    pub(crate) sep: Option<String>,
    pub(crate) join: Option<String>,
}

/// Refuses rows that would fill a disk or a terminal.
pub(crate) fn refuse_endless(rows: &dyn Rows, span: &Span, cure: &str) -> Result<()> {
    if let Some(size) = rows.source().known_len().map(|len| span.size(len))
        && size > 10_000_000_000u64.into()
    {
        bail!("the list has {}, over the limit of 10,000,000,000: {cure}", counted(size, "row"));
    }
    Ok(())
}

/// Returns how many rows it wrote.
pub(crate) fn write(
    rows: &dyn Rows,
    span: &Span,
    style: &Style,
    progress: &Progress,
    out: &mut dyn Write,
) -> Result<u64> {
    let (source, layout) = (rows.source(), rows.layout());
    let size = source.known_len().map(|len| span.size(len).to_u64().unwrap_or(u64::MAX));
    progress.start(size.unwrap_or(0));
    let sep = style.sep.as_deref().unwrap_or(layout.sep);
    let join = style.join.as_deref().unwrap_or("\n");
    if let (Format::Plain, Some(items), Some(size @ 1..), None) =
        (style.format, rows.as_items(), size, &span.sample)
        && !span.reverse
        && fast::write(items, &span.skip, size, [sep, join], progress, out)?
    {
        out.flush()?;
        return Ok(size);
    }

    let mut encoder = Encoder::new(rows, layout, style.format, [sep, join])?;
    let mut written = 0;
    scan::visit(source, span, progress, &mut |row| {
        encoder.push(row)?;
        written += 1;
        // A search may be slow, so its first finds are not kept waiting.
        if encoder.text.len() >= CHUNK || (size.is_none() && written < 1000) {
            out.write_all(&encoder.text)?;
            encoder.text.clear();
            progress.advance(written - progress.done().min(written))?;
        }
        progress.check().map(ControlFlow::Continue)
    })?;
    out.write_all(&encoder.finish())?;
    out.flush()?;
    Ok(written)
}

struct Encoder<'a> {
    rows: &'a dyn Rows,
    layout: Layout,
    format: Format,
    sep: &'a str,
    join: &'a str,
    /// Whether a joined row is waiting for the next, or for its line end.
    open: bool,
    text: Vec<u8>,
    line: String,
    record: csv::ByteRecord,
    csv: csv::Writer<Spool>,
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

impl<'a> Encoder<'a> {
    fn new(
        rows: &'a dyn Rows,
        layout: Layout,
        format: Format,
        [sep, join]: [&'a str; 2],
    ) -> Result<Self> {
        let mut record = csv::ByteRecord::new();
        match layout.items {
            ItemColumns::None => {}
            ItemColumns::Together(name) => record.push_field(name.as_bytes()),
            ItemColumns::Each { name, count, .. } => {
                record.extend((1..=count).map(|n| format!("{name}{n}")))
            }
        }
        record.extend(&layout.columns);
        let csv = csv::Writer::from_writer(Spool::default());
        let mut encoder = Self {
            rows,
            layout,
            format,
            sep,
            join,
            open: false,
            text: Vec::new(),
            line: String::new(),
            record,
            csv,
        };
        if format == Format::Csv {
            encoder.end_record()?;
        }
        Ok(encoder)
    }

    fn push(&mut self, row: &[usize]) -> Result<()> {
        self.line.clear();
        match (self.format, self.layout.items) {
            (Format::Plain, _) => self.rows.plain(row, self.sep, &mut self.line),
            (_, ItemColumns::Together(_)) => self.rows.plain(row, self.layout.sep, &mut self.line),
            _ => {}
        }
        match self.format {
            Format::Plain => self.push_plain(),
            Format::Csv => self.push_csv(row)?,
            Format::Json => self.push_json(row),
        }
        Ok(())
    }

    fn push_plain(&mut self) {
        if self.open {
            self.text.extend(self.join.as_bytes());
        }
        self.text.extend(self.line.as_bytes());
        self.open = self.join != "\n";
        if !self.open {
            self.text.push(b'\n');
        }
    }

    fn push_csv(&mut self, row: &[usize]) -> Result<()> {
        match self.layout.items {
            ItemColumns::None => {}
            ItemColumns::Together(_) => push_csv_field(&mut self.record, &self.line),
            ItemColumns::Each { .. } => {
                self.rows.items(row, &mut |item| push_csv_field(&mut self.record, item))
            }
        }
        self.rows
            .cells(row)
            .iter()
            .for_each(|cell| push_csv_field(&mut self.record, cell.as_str()));
        self.end_record()
    }

    fn end_record(&mut self) -> Result<()> {
        self.csv.write_byte_record(&self.record).map_err(|error| Error::Write(error.into()))?;
        self.csv.flush()?;
        self.text.append(&mut self.csv.get_ref().0.borrow_mut());
        self.record.clear();
        Ok(())
    }

    fn push_json(&mut self, row: &[usize]) {
        let text = &mut self.text;
        text.push(b'{');
        match self.layout.items {
            ItemColumns::None => {}
            ItemColumns::Together(name) => {
                push_json_string(text, name);
                text.push(b':');
                push_json_string(text, &self.line);
            }
            ItemColumns::Each { name, numeric, .. } => {
                text.extend([b"\"", name.as_bytes(), b"s\":["].into_iter().flatten());
                let mut first = true;
                self.rows.items(row, &mut |item| {
                    text.extend((!std::mem::take(&mut first)).then_some(b','));
                    if numeric {
                        text.extend(item.as_bytes())
                    } else {
                        push_json_string(text, item)
                    }
                });
                text.push(b']');
            }
        }
        for (key, cell) in self.layout.columns.iter().zip(self.rows.cells(row)) {
            if text.last() != Some(&b'{') {
                text.push(b',');
            }
            push_json_string(text, key);
            text.push(b':');
            cell.push_json(text);
        }
        text.extend(b"}\n");
    }

    fn finish(mut self) -> Vec<u8> {
        self.text.extend(self.open.then_some(b'\n'));
        self.text
    }
}
