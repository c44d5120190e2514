//! A list of figures that a function gives row by row: a score, advice, a summary.

use super::column::{Cell, Column, ColumnKind};
use super::rows::Rows;
use crate::source::RowSource;

type PerRow<T> = Box<dyn Fn(usize) -> T + Send + Sync>;

pub(crate) struct Report {
    columns: Vec<Column>,
    sep: &'static str,
    source: RowSource,
    cells: PerRow<Vec<Cell<'static>>>,
    /// The parts of a plain row, where those are not simply its cells.
    wording: Option<PerRow<Vec<String>>>,
    /// How many rows at the top have a star.
    best: usize,
    remark: Option<&'static str>,
}

impl Report {
    /// `sep` stands between the parts of a plain row.
    pub(super) fn new(
        columns: Vec<Column>,
        sep: &'static str,
        len: usize,
        cells: impl Fn(usize) -> Vec<Cell<'static>> + Send + Sync + 'static,
    ) -> Self {
        Self {
            columns,
            sep,
            source: RowSource::numbered(len),
            cells: Box::new(cells),
            wording: None,
            best: 0,
            remark: None,
        }
    }

    pub(super) fn worded(
        self,
        parts: impl Fn(usize) -> Vec<String> + Send + Sync + 'static,
    ) -> Self {
        Self { wording: Some(Box::new(parts)), ..self }
    }

    pub(super) fn in_order(self, source: RowSource) -> Self {
        Self { source, ..self }
    }

    pub(super) fn starring(self, best: usize) -> Self {
        Self { best, ..self }
    }

    pub(super) fn remarking(self, remark: &'static str) -> Self {
        Self { remark: Some(remark), ..self }
    }

    /// One row of named numbers. In plain text each has its own line.
    pub(super) fn of_figures(figures: Vec<(&'static str, Cell<'static>)>) -> Self {
        let given = figures.iter().filter(|figure| figure.1 != Cell::Empty);
        let lines: Vec<String> = given
            .map(|(name, value)| format!("{} {}", name.replace('_', " "), value.in_full()))
            .collect();
        let (names, cells): (Vec<_>, Vec<_>) = figures.into_iter().unzip();
        Self::new(number_columns(&names), "\n", 1, move |_| cells.clone())
            .worded(move |_| lines.clone())
    }
}

pub(super) fn number_columns(names: &[&'static str]) -> Vec<Column> {
    names.iter().map(|&name| Column::new(name, ColumnKind::Number, name.len())).collect()
}

impl Rows for Report {
    fn source(&self) -> RowSource {
        self.source.clone()
    }

    fn columns(&self) -> Vec<Column> {
        self.columns.clone()
    }

    fn cells(&self, row: &[usize]) -> Vec<Cell<'_>> {
        (self.cells)(row[0])
    }

    fn separator(&self) -> &'static str {
        self.sep
    }

    fn parts(&self, row: &[usize], each: &mut dyn FnMut(&str)) {
        match &self.wording {
            Some(wording) => wording(row[0]).iter().for_each(|part| each(part)),
            None => self.cells(row).iter().for_each(|cell| each(&cell.rounded())),
        }
    }

    fn remark(&self) -> Option<String> {
        self.remark.map(String::from)
    }

    fn is_best(&self, row: &[usize]) -> bool {
        row[0] < self.best
    }
}
