//! A short list in the order of one of its columns.

use std::cmp::Ordering;

use itertools::Itertools;

use super::column::Cell;
use super::rows::Rows;
use crate::error::Result;
use crate::named::column_named;
use crate::source::{Fetched, RowSource};

/// The rows `[0]` to `[len - 1]`, with the lowest value first and empty cells last.
pub(super) fn sorted(rows: &dyn Rows, len: usize, column: Option<&str>) -> Result<RowSource> {
    let Some(wanted) = column else { return Ok(RowSource::numbered(len)) };
    let names = rows.columns().into_iter().map(|column| column.name).collect_vec();
    let at = column_named(&names, wanted)?;
    let cells = (0..len).map(|row| rows.cells(&[row]).swap_remove(at)).collect_vec();
    let order = (0..len).sorted_by(|&a, &b| compare(&cells[a], &cells[b])).collect_vec();
    Ok(RowSource::of(Fetched::new(len, move |place| vec![order[place]])))
}

fn compare(a: &Cell, b: &Cell) -> Ordering {
    match (a, b) {
        (Cell::Whole(a), Cell::Whole(b)) => a.cmp(b),
        (Cell::Exact(a), Cell::Exact(b)) => a.cmp(b),
        (Cell::Day(a), Cell::Day(b)) => a.cmp(b),
        _ => (*a == Cell::Empty, a.in_full()).cmp(&(*b == Cell::Empty, b.in_full())),
    }
}
