//! OpenDocument workbooks. calamine gives neither a cell's shown text nor the hidden rows of these,
//! and spreads every repeated cell out in memory, so their XML is read here.

use std::collections::HashSet;

use itertools::Itertools;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::archive::{Archive, attribute, attributes, unpack};
use super::book::{Book, damaged, locked};
use super::shown::{Shown, duration, like_saved};
use crate::error::Result;
use crate::io::format::MOST_COLUMNS;
use crate::progress::Progress;
use crate::read::table::too_large;
use crate::read::text::tidy;

pub(super) const MANIFEST: &str = "META-INF/manifest.xml";

pub(super) fn read(mut archive: Archive, book: &mut Book, progress: &Progress) -> Result<()> {
    let mut content = Content::default();
    unpack(&mut archive, progress, |file, event| match event {
        Event::Start(tag) if tag.local_name().as_ref() == "encryption-data" => Err(locked()),
        event if file == "content.xml" => content.take(event, book, progress),
        _ => Ok(()),
    })?;
    if content.is_whole { Ok(()) } else { Err(damaged()) }
}

#[derive(Default)]
struct Content {
    /// The name of the latest style, and those of the styles that hide a sheet.
    style: String,
    hiding_styles: HashSet<String>,
    /// The sheet's name, and whether it is hidden.
    sheet: (String, bool),
    /// The current row and cell, each with how often it is repeated.
    rows: std::ops::Range<usize>,
    columns: std::ops::Range<usize>,
    is_row_hidden: bool,
    /// The filled cells of the row so far, with their columns.
    cells: Vec<(std::ops::Range<usize>, Shown<'static>)>,
    /// The tag of the open cell, and the text that was saved for it.
    cell: Option<BytesStart<'static>>,
    text: String,
    /// How deep the reader is in a comment or a drawing, whose text is not the cell's.
    aside: usize,
    is_whole: bool,
}

impl Content {
    fn take(&mut self, event: Event, book: &mut Book, progress: &Progress) -> Result<()> {
        match event {
            Event::Start(_) if self.aside > 0 => self.aside += 1,
            Event::End(_) if self.aside > 0 => self.aside -= 1,
            _ if self.aside > 0 => {}
            Event::Start(tag) => self.open(tag),
            Event::Text(text) => self.text += &text.xml10_content(),
            Event::GeneralRef(name) => {
                self.text +=
                    &unescape(&format!("&{};", name.xml10_content())).map_err(|_| damaged())?;
            }
            Event::End(tag) => match tag.name().as_ref() {
                "table:table-cell" | "table:covered-table-cell" => self.end_cell(book)?,
                "table:table-row" => self.end_row(book, progress)?,
                "table:table" => book.end_sheet(std::mem::take(&mut self.sheet.0), self.sheet.1)?,
                "office:spreadsheet" => self.is_whole = true,
                _ => {}
            },
            _ => {}
        }
        Ok(())
    }

    fn open(&mut self, tag: BytesStart) {
        let get = |name| attribute(&tag, name).unwrap_or_default();
        let after = |end: usize, name| end..end.saturating_add(get(name).parse().unwrap_or(1));
        match tag.name().as_ref() {
            "style:style" => self.style = get("name").into(),
            "style:table-properties" if get("display") == "false" => {
                self.hiding_styles.insert(std::mem::take(&mut self.style));
            }
            "table:table" => {
                self.sheet = (get("name").into(), self.hiding_styles.contains(&*get("style-name")));
                self.rows = 0..0;
            }
            "table:table-row" => {
                (self.rows, self.columns) = (after(self.rows.end, "number-rows-repeated"), 0..0);
                self.is_row_hidden = matches!(&*get("visibility"), "filter" | "collapse");
            }
            "table:table-cell" | "table:covered-table-cell" => {
                self.columns = after(self.columns.end, "number-columns-repeated");
                self.cell = Some(tag.to_owned());
                self.text.clear();
            }
            "text:p" | "text:line-break" => self.text.push('\n'),
            "text:tab" => self.text.push('\t'),
            "text:s" => self.text += &" ".repeat(get("c").parse().unwrap_or(1).min(16)),
            // A link to another file holds a copy of its table.
            "office:annotation" | "table:dde-links" => self.aside = 1,
            name => self.aside = usize::from(name.starts_with("draw:")),
        }
    }

    fn end_cell(&mut self, book: &mut Book) -> Result<()> {
        let Some(tag) = self.cell.take() else { return Ok(()) };
        let saved = self.text.trim();
        let value = attributes(&tag).find_map(|(name, value)| match name {
            "value" => Some(like_saved(value.parse().ok()?, saved)),
            "time-value" => duration(&value).map(Shown::from),
            "date-value" | "boolean-value" => Some(value.into_owned().into()),
            // A failed formula has no value, but has its error as its text.
            "string-value" if !value.is_empty() => Some(tidy(&value).into_owned().into()),
            _ => None,
        });
        let is_error = || attributes(&tag).contains(&("value-type", "error".into()));
        match value.filter(|_| !is_error()).unwrap_or_else(|| tidy(saved).into_owned().into()) {
            shown if shown.text.is_empty() => {
                let is_unsaved = self.text.is_empty() && attribute(&tag, "formula").is_some();
                book.unsaved =
                    book.unsaved.or(is_unsaved.then_some((self.rows.start, self.columns.start)));
            }
            _ if self.cells.len() > MOST_COLUMNS => return Err(too_large()),
            shown => self.cells.push((self.columns.clone(), shown)),
        }
        Ok(())
    }

    fn end_row(&mut self, book: &mut Book, progress: &Progress) -> Result<()> {
        self.cells.retain(|cell| !cell.0.is_empty());
        for row in self.rows.clone().take_while(|_| !self.cells.is_empty()) {
            progress.check()?;
            book.hidden_rows.extend(self.is_row_hidden.then_some(row));
            for (columns, shown) in &self.cells {
                columns.clone().try_for_each(|column| book.put(row, column, shown))?;
            }
        }
        self.cells.clear();
        Ok(())
    }
}
