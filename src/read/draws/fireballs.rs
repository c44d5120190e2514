//! The Fireball digit that goes with a draw: in the draw's own cell, or in a column after it.

use itertools::Itertools;

use super::cell::Value;
use super::column::Column;
use crate::read::words::Words;
use crate::read::{Frame, Row, SAMPLE, WIDEST};

const HEADERS: &str = "fireball fire fb wild";

fn digit(cell: &str) -> Option<u8> {
    Value::of(cell).whole().filter(|&digit| digit < 10).map(|digit| digit as u8)
}

/// For each column of draws, the column of its Fireballs if it has one. With no header, that
/// follows a word such as `FB`, or is a last column of digits after the sum, as Texas has it.
pub(super) fn columns(frame: &Frame, draws: &[Column]) -> Vec<Option<usize>> {
    let starts = draws.iter().map(|it| it.cells.first()).collect_vec();
    let own = |column: &Column| {
        let last = column.cells.0.iter().copied().max()?;
        let mut after =
            last + 1..starts.iter().copied().filter(|&next| next > last).min().unwrap_or(WIDEST);
        if frame.header().is_some() {
            return after.find(|&at| Words::of(frame.name(at)).has(HEADERS));
        }
        let is_a_label = |row: Row| Words::of(row.get(last + 1)).has(HEADERS);
        if frame.body().any(is_a_label) {
            return Some(last + 2);
        }
        let rows = || frame.body().step_by(frame.body().count() / SAMPLE + 1);
        let sum = |row: Row| {
            column.cells.0.iter().filter_map(|&at| digit(row.get(at))).map(u32::from).sum()
        };
        let is_laid_out = |row: Row| {
            (row.get(last + 1).is_empty() || Value::of(row.get(last + 1)).whole() == Some(sum(row)))
                && (row.get(last + 2).is_empty() || digit(row.get(last + 2)).is_some())
                && row.cells().skip(last + 3).all(str::is_empty)
        };
        let has_one = || frame.body().any(|row| !row.get(last + 2).is_empty());
        (draws.len() == 1 && column.cells.0.len() > 1 && rows().all(is_laid_out) && has_one())
            .then_some(last + 2)
    };
    draws.iter().map(own).collect()
}

/// `cell` is the draw's. If that `has_a_bonus`, the Fireball is its last digit.
pub(super) fn of(row: Row, column: Option<usize>, cell: &str, has_a_bonus: bool) -> Option<u8> {
    match column {
        Some(at) => digit(row.get(at)),
        None if has_a_bonus => cell.bytes().rfind(u8::is_ascii_digit).map(|digit| digit - b'0'),
        None => None,
    }
}
