//! A list of figures: odds, advice, a summary.

use itertools::Itertools;

use super::{Command, ItemColumns, Layout, Rows, Source};
use crate::io::format::Cell;

/// A row as plain text, in parts, and as a value for each column.
type Line = (Vec<String>, Vec<Cell>);

pub(crate) struct Report {
    command: Command,
    columns: Vec<&'static str>,
    sep: &'static str,
    len: usize,
    line: Box<dyn Fn(usize) -> Line + Send + Sync>,
}

impl Report {
    /// `sep` stands between the parts of a plain row.
    pub(super) fn new(
        command: Command,
        columns: &[&'static str],
        sep: &'static str,
        len: usize,
        line: impl Fn(usize) -> Line + Send + Sync + 'static,
    ) -> Self {
        Self { command, columns: columns.to_vec(), sep, len, line: Box::new(line) }
    }

    pub(crate) fn parts(&self, row: &[usize]) -> Vec<String> {
        (self.line)(row[0]).0
    }

    /// One row of named values. In plain text each has its own line.
    pub(super) fn of_figures(command: Command, figures: Vec<(&'static str, Cell)>) -> Self {
        let columns = figures.iter().map(|figure| figure.0).collect_vec();
        Self::new(command, &columns, "\n", 1, move |_| {
            let given = figures.iter().filter(|figure| figure.1 != Cell::Empty);
            let lines =
                given.map(|(name, value)| format!("{} {}", name.replace('_', " "), value.as_str()));
            (lines.collect(), figures.iter().map(|figure| figure.1.clone()).collect())
        })
    }
}

impl Rows for Report {
    fn source(&self) -> Source {
        Source::numbered(self.len)
    }

    fn layout(&self) -> Layout {
        Layout { items: ItemColumns::None, columns: self.columns.clone(), sep: self.sep }
    }

    fn command(&self) -> Command {
        self.command.clone()
    }

    fn items(&self, row: &[usize], each: &mut dyn FnMut(&str)) {
        self.parts(row).iter().for_each(|part| each(part));
    }

    fn cells(&self, row: &[usize]) -> Vec<Cell> {
        (self.line)(row[0]).1
    }
}
