//! The columns that a history adds to a list.

use crate::lottery::history::History;
use crate::lottery::play::Play;
use crate::query::column::{Cell, Column, ColumnKind};

pub(super) fn columns(history: Option<&History>) -> Vec<Column> {
    if history.is_none() {
        return Vec::new();
    }
    vec![
        Column::new("hits", ColumnKind::Number, 5).shrinking_to(4).priority(1),
        Column::new("last", ColumnKind::Text, "2019-04-01".len()).priority(2),
        Column::new("skip", ColumnKind::Number, 6).shrinking_to(4).priority(1),
    ]
}

pub(super) fn cells(history: Option<&History>, play: Play, number: usize) -> Vec<Cell<'static>> {
    let Some(history) = history else { return Vec::new() };
    vec![
        Cell::count(history.count(play, number)),
        history.last(play, number).map_or(Cell::Empty, Cell::Day),
        history.skip(play, number).map_or(Cell::Empty, Cell::count),
    ]
}
