//! A list of figures that a function gives row by row: a score, advice, a summary.

use super::column::{Cell, Column, ColumnKind};
use super::rows::Rows;
use crate::source::RowSource;

type PerRow<T> = Box<dyn Fn(usize) -> T + Send + Sync>;

pub(super) type Row = Vec<Cell<'static>>;

pub(crate) struct Report<T = ()> {
    pub(super) columns: Vec<Column>,
    pub(super) sep: &'static str,
    pub(super) source: RowSource,
    pub(super) cells: PerRow<Row>,
    /// The parts of a plain row, where those are not simply its cells.
    pub(super) wording: Option<PerRow<Vec<String>>>,
    /// How many rows at the top have a star.
    pub(super) best: usize,
    pub(super) remark: Option<String>,
    pub(super) aside: Option<String>,
    /// What the rows were made from, for a pane to draw.
    pub(crate) data: T,
}

impl Report {
    /// `sep` stands between the parts of a plain row.
    pub(super) fn new(
        columns: Vec<Column>,
        sep: &'static str,
        len: usize,
        cells: impl Fn(usize) -> Row + Send + Sync + 'static,
    ) -> Self {
        Self::with_data(columns, sep, len, Box::new(cells), ())
    }

    /// One row of named numbers. In plain text each has its own line.
    pub(super) fn of_figures(figures: Vec<(&'static str, Cell<'static>)>) -> Self {
        Self::naming(figures, Vec::new())
    }

    /// Likewise, where some figures name what they count: on lines under them, or in one more column.
    pub(super) fn naming(
        figures: Vec<(&'static str, Cell<'static>)>,
        named: Vec<(&str, Vec<String>)>,
    ) -> Self {
        let mut lines = Vec::new();
        for (name, value) in figures.iter().filter(|figure| figure.1 != Cell::Empty) {
            lines.push(format!("{} {}", name.replace('_', " "), value.in_full()));
            let own = named.iter().filter(|it| it.0 == *name).flat_map(|it| &it.1);
            lines.extend(own.map(|thing| format!("  {thing}")));
        }
        let (names, mut cells): (Vec<_>, Vec<_>) = figures.into_iter().unzip();
        let mut columns = number_columns(&names);
        for (name, things) in named {
            columns.push(Column::new(format!("{name}_names"), ColumnKind::Text, 20));
            cells.push(Cell::text(things.join("; ")));
        }
        Self::new(columns, "\n", 1, move |_| cells.clone()).worded(move |_| lines.clone())
    }
}

impl<T> Report<T> {
    fn with_data(
        columns: Vec<Column>,
        sep: &'static str,
        len: usize,
        cells: PerRow<Row>,
        data: T,
    ) -> Self {
        let source = RowSource::numbered(len);
        Self {
            columns,
            sep,
            source,
            cells,
            wording: None,
            best: 0,
            remark: None,
            aside: None,
            data,
        }
    }

    /// A short list whose cells were all worked out from `data`.
    pub(super) fn of_rows(columns: Vec<Column>, rows: Vec<Row>, data: T) -> Self {
        Self::with_data(columns, "\t", rows.len(), Box::new(move |row| rows[row].clone()), data)
    }

    pub(super) fn worded_as(self, rows: Vec<Vec<String>>) -> Self {
        self.worded(move |row| rows[row].clone())
    }

    pub(super) fn worded(
        self,
        parts: impl Fn(usize) -> Vec<String> + Send + Sync + 'static,
    ) -> Self {
        Self { wording: Some(Box::new(parts)), ..self }
    }
}

/// A column that is as wide as the widest of its cells, which stand at `at` in the rows.
pub(super) fn fitted(rows: &[Row], at: usize, name: &'static str, kind: ColumnKind) -> Column {
    Column::new(name, kind, rows.iter().map(|row| row[at].widest()).max().unwrap_or(0))
}

pub(super) fn number_columns(names: &[&'static str]) -> Vec<Column> {
    names.iter().map(|&name| Column::new(name, ColumnKind::Number, name.len())).collect()
}

impl<T: Send + Sync + 'static> Rows for Report<T> {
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
        self.remark.clone()
    }

    fn aside(&self) -> Option<String> {
        self.aside.clone()
    }

    fn is_best(&self, row: &[usize]) -> bool {
        row[0] < self.best
    }
}
