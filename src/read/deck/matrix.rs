//! Tells a 0/1 matrix from a deck of names.

use itertools::Itertools;

use crate::read::listing::MAX_ITEMS;
use crate::read::{Frame, Row, SAMPLE, Table};

/// A row may have a number and a name beside its marks.
const MOST_LABELS: usize = 2;

/// How many of a row's filled cells are marks, if few enough are not.
fn marks(row: Row) -> Option<usize> {
    let marks = row.filled().filter(|cell| bit(cell).is_some()).count();
    (row.filled().count() - marks <= MOST_LABELS).then_some(marks)
}

/// The rows of marks, if the table is a matrix. A card of names has at most one `0` and one `1`,
/// and a matrix has little else.
pub(super) fn frame(table: &Table) -> Option<Frame<'_>> {
    let is_marks = |row: Row| {
        let ones = row.cells().filter(|cell| bit(cell) == Some(true)).take(2).count();
        !row.is_marked_header() && marks(row).is_some_and(|marks| ones == 2 || marks > 2)
    };
    let first = table.rows().take(SAMPLE).position(is_marks)?;
    let marked = table.rows().take(SAMPLE).filter(|&row| is_marks(row)).count();
    // A last card that has lost most of its marks is still a card.
    let is_card = |row: Row| row.at >= first && marks(row).is_some_and(|marks| marks > 0);
    (marked * 2 >= table.len().min(SAMPLE)).then(|| Frame::find(table, is_card))
}

/// The columns that do not hold labels.
pub(super) fn columns(frame: &Frame) -> Vec<usize> {
    let width = frame.body().map(|row| row.len()).max().unwrap_or(0).min(MAX_ITEMS);
    let rows = frame.body().take(SAMPLE).collect_vec();
    let is_label = |&column: &usize| {
        rows.iter().filter(|row| bit(row.get(column)).is_none()).count() * 2 > rows.len()
    };
    (0..width).filter(|column| !is_label(column)).collect()
}

pub(super) fn bit(cell: &str) -> Option<bool> {
    match cell {
        "" | "0" | "." | "FALSE" | "false" | "False" => Some(false),
        "1" | "TRUE" | "true" | "True" | "x" | "X" => Some(true),
        _ if !cell.contains(['.', '+']) => None,
        _ => cell.parse().ok().filter(|&value: &f64| value == 0.0 || value == 1.0).map(|v| v > 0.0),
    }
}
