//! A short list whose cells are all worked out at once.

use crate::query::column::{Cell, Column, ColumnKind};
use crate::query::rows::Rows;
use crate::source::RowSource;

pub(super) type Row = Vec<Cell<'static>>;

pub(crate) struct Table<T = ()> {
    pub(super) columns: Vec<Column>,
    pub(super) rows: Vec<Row>,
    /// The parts of each row in plain text.
    pub(super) plain: Vec<Vec<String>>,
    /// How many rows at the top have a star.
    pub(super) best: usize,
    pub(super) aside: Option<String>,
    /// What the rows were made from, for the Hand pane to draw.
    pub(crate) data: T,
}

impl<T> Table<T> {
    pub(super) fn new(columns: Vec<Column>, rows: Vec<Row>, data: T) -> Self {
        Self {
            columns,
            plain: rows.iter().map(rounded).collect(),
            rows,
            best: 0,
            aside: None,
            data,
        }
    }
}

pub(super) fn rounded(row: &Row) -> Vec<String> {
    row.iter().map(|cell| cell.rounded().into()).collect()
}

/// A column that is as wide as the widest of its cells, which stand at `at` in the rows.
pub(super) fn fitted(rows: &[Row], at: usize, name: &'static str, kind: ColumnKind) -> Column {
    Column::new(name, kind, rows.iter().map(|row| row[at].widest()).max().unwrap_or(0))
}

impl<T: Send + Sync + 'static> Rows for Table<T> {
    fn source(&self) -> RowSource {
        RowSource::numbered(self.rows.len())
    }

    fn columns(&self) -> Vec<Column> {
        self.columns.clone()
    }

    fn cells(&self, row: &[usize]) -> Vec<Cell<'_>> {
        self.rows[row[0]].clone()
    }

    fn separator(&self) -> &'static str {
        "\t"
    }

    fn parts(&self, row: &[usize], each: &mut dyn FnMut(&str)) {
        self.plain[row[0]].iter().for_each(|part| each(part));
    }

    fn aside(&self) -> Option<String> {
        self.aside.clone()
    }

    fn is_best(&self, row: &[usize]) -> bool {
        row[0] < self.best
    }
}
