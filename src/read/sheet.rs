//! One table of a document, in whichever format it came.

use std::borrow::Cow;
use std::sync::{Arc, LazyLock, OnceLock};

use super::plain;
use super::table::{Row, SAMPLE, Table};
use crate::error::{Result, bail};
use crate::progress::Progress;
use crate::read::text::Text;

/// What marked a sheet's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Markup {
    /// Nothing but separators or spaces, which may as well be a part of the text.
    Plain,
    /// Lists as programs print them: `['a', 'b']` or `(0, 1)`.
    Brackets,
    Json,
    Markdown,
    Html,
    Workbook,
}

#[derive(Debug)]
pub(crate) struct Sheet {
    pub(super) name: String,
    pub(super) is_hidden: bool,
    pub(crate) markup: Markup,
    /// What was assumed about its cells.
    pub(super) notes: Vec<String>,
    text: Option<Arc<Text>>,
    /// Plain text is split only for a reader that asks.
    table: OnceLock<Table>,
    top: OnceLock<Option<Box<Self>>>,
}

impl Sheet {
    pub(super) fn marked(name: String, markup: Markup, table: Table) -> Self {
        let (table, top) = (table.into(), OnceLock::new());
        Self { name, is_hidden: false, markup, notes: Vec::new(), text: None, table, top }
    }

    /// With the table that its brackets give, if it has any.
    pub(super) fn of_text(text: Arc<Text>, bracketed: Option<Table>) -> Self {
        let markup = if bracketed.is_some() { Markup::Brackets } else { Markup::Plain };
        let table = bracketed.map_or_else(OnceLock::new, OnceLock::from);
        Self { text: Some(text), table, ..Self::marked(String::new(), markup, Table::default()) }
    }

    /// Adds rows to a sheet that has markup.
    pub(super) fn extend<'a>(&mut self, rows: impl Iterator<Item = Row<'a>>) {
        if let Some(table) = self.table.get_mut() {
            rows.for_each(|row| table.push(row.line, row.cells()));
        }
    }

    /// Its text, where that can also be read line by line.
    pub(crate) fn text(&self) -> Option<&Text> {
        self.text.as_deref()
    }

    /// Its text, if nothing marks cells in it.
    pub(crate) fn plain(&self) -> Option<&Text> {
        self.text().filter(|_| self.markup == Markup::Plain)
    }

    /// The table of a sheet that is short or has markup, such as the [`Self::top`].
    pub(crate) fn table(&self) -> &Table {
        static EMPTY: LazyLock<Table> = LazyLock::new(Table::default);
        self.split(&Progress::default()).unwrap_or(&EMPTY)
    }

    pub(super) fn split(&self, progress: &Progress) -> Result<&Table> {
        match (self.table.get(), self.text()) {
            (None, Some(text)) => {
                plain::split(text, progress).map(|all| self.table.get_or_init(|| all))
            }
            _ => Ok(self.table.get_or_init(Table::default)),
        }
    }

    /// The start of plain text as a sheet of its own, for a guess that need not split it all.
    pub(crate) fn start(&self) -> Option<Self> {
        const MOST_BYTES: usize = 1000;
        // The tabs that start a line are its empty cells, so they stay.
        let lines = (1..)
            .zip(self.plain()?.body().lines())
            .filter(|line| !line.1.trim().is_empty())
            .take(SAMPLE);
        let lines =
            lines.map(|(number, line)| (number, &line[..line.floor_char_boundary(MOST_BYTES)]));
        Some(Self::of_text(Arc::new(Text::of_lines(lines)), None))
    }

    /// The sheet to guess from: the start of plain text, and otherwise the whole.
    pub(crate) fn top(&self) -> &Self {
        self.top.get_or_init(|| self.start().map(Box::new)).as_deref().unwrap_or(self)
    }

    /// Like [`Self::table`], but a lone list such as `["a", "b"]` stands as a column.
    pub(crate) fn upright(&self) -> Cow<'_, Table> {
        self.table().upright()
    }

    /// Whether it is one pair of brackets around plain values.
    pub(crate) fn is_one_list(&self) -> bool {
        self.markup != Markup::Plain && self.table().is_one_list()
    }

    /// Whether a person would call it a table: it has markup, or most lines have several cells.
    pub(crate) fn is_a_table(&self) -> bool {
        self.plain()
            .is_none_or(|text| text.lines().nth(1).is_some() && plain::separator(text).is_some())
    }
}

/// Each sheet is tried in turn, so their number must be bounded. People's files have a few dozen.
pub(super) fn refuse_many_sheets(count: usize) -> Result<()> {
    if count > 1000 {
        bail!("it has more than the limit of 1,000 tables: save the one that you want by itself");
    }
    Ok(())
}
