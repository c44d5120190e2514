//! A row as the fields of a spreadsheet, where each value of a cell gets a column of its own.

use crate::query::column::{Cell, Column};

/// The header of each field, with the place of the column that it belongs to.
pub(super) fn headers(columns: &[Column]) -> impl Iterator<Item = (String, usize)> {
    columns.iter().enumerate().flat_map(|(at, column)| {
        let name = move |place| match column.spread() {
            Some(_) => format!("{}{place}", column.name),
            None => column.name.to_string(),
        };
        (1..=column.spread().unwrap_or(1)).map(move |place| (name(place), at))
    })
}

/// Gives each field's text, with the cell that it is from. A short row's last fields are empty.
pub(super) fn each_field(columns: &[Column], cells: &[Cell], mut take: impl FnMut(&str, &Cell)) {
    for (cell, column) in cells.iter().zip(columns) {
        let mut taken = 0;
        let mut give = |text: &str| {
            take(text, cell);
            taken += 1;
        };
        match cell {
            Cell::Several(values) => values.iter().for_each(|value| give(value)),
            Cell::Groups(groups, sep) => groups.iter().for_each(|group| give(&group.join(sep))),
            cell => give(&cell.in_full()),
        }
        (taken..column.spread().unwrap_or(1)).for_each(|_| take("", &Cell::Empty));
    }
}
