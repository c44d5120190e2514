//! Tells a 0/1 matrix from a deck of names.

use crate::dobble::symbols::MAX_SYMBOLS;
use crate::io::table::Row;

/// Where the marks of a 0/1 matrix are.
pub(super) struct Matrix {
    pub(super) above: usize,
    pub(super) width: usize,
    pub(super) labels: Vec<usize>,
}

impl Matrix {
    /// A card of names has at most one `0` and one `1`; a matrix has little else.
    pub(super) fn find(rows: &[Row]) -> Option<Self> {
        let is_marks = |row: &Row| {
            let (marks, others) =
                row.filled().fold((0, 0), |(marks, others), cell| match bit(cell) {
                    Some(_) => (marks + 1, others),
                    None => (marks, others + 1),
                });
            let ones = row.cells().filter(|cell| bit(cell) == Some(true)).take(2).count();
            others <= 2 && (ones == 2 || marks > 2)
        };
        let above = rows.iter().position(is_marks)?;
        let body = &rows[above..];
        let marked = body.iter().take(100).filter(|row| is_marks(row)).count();
        if marked * 2 < rows.len().min(100) {
            return None;
        }
        let width = body.iter().map(Row::len).max()?.min(MAX_SYMBOLS);
        let is_label = |&column: &usize| {
            body.iter().take(100).filter(|row| bit(row.get(column)).is_none()).count() * 2
                > body.len().min(100)
        };
        Some(Self { above, width, labels: (0..width).filter(is_label).collect() })
    }
}

pub(super) fn bit(cell: &str) -> Option<bool> {
    match cell {
        "" | "0" | "." | "FALSE" | "false" | "False" => Some(false),
        "1" | "TRUE" | "true" | "True" | "x" | "X" => Some(true),
        _ if !cell.contains(['.', '+']) => None,
        _ => cell.parse().ok().filter(|&value: &f64| value == 0.0 || value == 1.0).map(|v| v > 0.0),
    }
}
