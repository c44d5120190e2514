//! What a table says of its items beside their names and values: their copies, and the columns that
//! rules may ask about.

use itertools::Itertools;
use rust_decimal::prelude::ToPrimitive;

use super::deck_list::{MAIN, ZONES};
use crate::error::{Result, bail};
use crate::io::format::unguarded;
use crate::io::show::{Skipped, first_few, quoted};
use crate::read::amount::parse_value;
use crate::read::words::Words;
use crate::read::{Frame, ItemColumn, Reading, Row, Schema, column_name};

/// The most cells that are kept. Any further columns are left out.
const MOST_CELLS: usize = 4_000_000;

/// Each row's copies, if a column has them. Rows with none are removed, and so are those of a
/// sideboard.
pub(super) fn copies(
    rows: &mut Vec<Row>,
    frame: &Frame,
    reading: &mut Reading,
) -> Result<Vec<usize>> {
    let Some(at) = reading.schema.copies else { return Ok(Vec::new()) };
    let (mut all, mut skipped) = (Vec::new(), Skipped::default());
    let is_headed = |&at: &usize| Words::of(frame.name(at)).has_only("board section zone");
    let board = frame.filled_columns().into_iter().find(is_headed);
    let is_beside = |row: &Row| board.is_some_and(|at| Words::of(row.get(at)).has_only(ZONES));
    // Seats may be in the sections Side and Front, so a deck must also have its main part.
    let is_main = |row: &Row| board.is_some_and(|at| Words::of(row.get(at)).has(MAIN));
    let (has_boards, mut beside) = (rows.iter().any(is_main), Skipped::default());
    for row in std::mem::take(rows) {
        if has_boards && is_beside(&row) {
            beside.add_with(row.line, || row.start());
            continue;
        }
        let number = parse_value(row.get(at).trim_matches(['x', 'X', '×']));
        match number.filter(|number| number.is_integer()).and_then(|number| number.to_usize()) {
            Some(0) => skipped.add_with(row.line, || row.start()),
            Some(copies) => {
                rows.push(row);
                all.push(copies);
            }
            None => bail!(
                Copies => "line {} has {} in column {}, which is no number of copies: mend it, or give 1 for every item",
                row.line,
                quoted(row.get(at)),
                column_name(at, frame.name(at))
            ),
        }
    }
    reading.note(skipped.note("row", "with no copies"));
    reading.note(beside.note("row", "beside the deck, such as a sideboard"));
    Ok(all)
}

/// The cells of every column that has some. One with no header goes by its number.
pub(super) fn columns(rows: &[Row], frame: &Frame, schema: &mut Schema) -> Vec<ItemColumn> {
    schema.kept = frame.filled_columns();
    schema.kept.truncate(MOST_CELLS / rows.len().max(1));
    let column = |&at: &usize| ItemColumn {
        name: Some(frame.name(at))
            .filter(|name| !name.is_empty())
            .map_or((at + 1).to_string(), str::to_owned),
        cells: rows.iter().map(|row| unguarded(row.get(at))).collect(),
    };
    schema.kept.iter().filter(|&&at| Some(at) != schema.copies).map(column).collect()
}

pub(super) fn notes(frame: &Frame, schema: &Schema) -> Vec<String> {
    let name = |at: usize| column_name(at, frame.name(at));
    let in_use =
        schema.used.all().chain(schema.beside.iter().copied()).chain(schema.copies).collect_vec();
    let others =
        schema.kept.iter().filter(|at| !in_use.contains(at)).map(|&at| name(at)).collect_vec();
    let noun = if others.len() == 1 { "column" } else { "columns" };
    let kept = format!("kept {noun} {} for rules", first_few(&others, others.len()));
    let copies = schema.copies.map(|at| format!("took the copies from column {}", name(at)));
    copies.into_iter().chain(Some(kept).filter(|_| !others.is_empty())).collect()
}
