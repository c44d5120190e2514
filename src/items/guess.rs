//! Which columns of a table hold the items and their values, where the person has not said.

use itertools::Itertools;

use super::amounts::is_amount;
use super::numbers::CURRENCIES;
use crate::table::header::Words;
use crate::table::{
    Frame, Row, SAMPLE, Sheet, Table, WIDEST, named_header, row_numbers, separator,
};

/// A header is looked for among so many rows, because titles may stand above it.
pub(super) const HEADER_ROWS: usize = 20;
/// A column with one of these in its header is likely to have amounts.
const AMOUNT_WORDS: &str = "amount total price cost value balance";
/// The numbers under one of these only name their rows.
const LABEL_WORDS: &str = "# id no nr number ref reference invoice code date year phone zip";
/// These head the columns of a table of words, beside those that every reader knows.
const HEADER_WORDS: &str = "id player student person guest member employee product card team \
    group role position email city country category type description notes";

/// Whether a sheet has an item on each line, and no columns. In a list such as `Doe, Jane` a space
/// follows every comma, and there is neither a header nor a column of amounts.
pub(super) fn is_a_list(sheet: &Sheet) -> bool {
    let Some(start) = sheet.start() else { return false };
    let (Some(text), table) = (start.text(), start.table()) else { return false };
    let lines = || text.lines().map(|line| line.1);
    let is_prose = |line: &str| line.split(',').skip(1).all(|rest| rest.starts_with(' '));
    let names_columns =
        start.is_a_table() && lines().take(1).any(|line| line.contains(',') && !is_amount(line));
    match separator(text) {
        // These are amounts with commas of their own, unless the first line names two columns.
        _ if lines().skip(1).all(is_amount) && !names_columns => true,
        _ if table.usual_width() > 1 && (1..width(table)).any(|at| has_amounts(table, at)) => false,
        None => true,
        Some(b',') => lines().all(is_prose) && header_of_words(table).is_none(),
        Some(_) => false,
    }
}

fn width(table: &Table) -> usize {
    table.rows().take(HEADER_ROWS).map(|row| row.len()).max().unwrap_or(0).min(WIDEST)
}

/// The columns that most of the first rows fill.
pub(super) fn filled_columns(table: &Table) -> impl Iterator<Item = usize> + Clone {
    let filled =
        |column| table.rows().take(HEADER_ROWS).filter(|row| !row.get(column).is_empty()).count();
    (0..width(table)).filter(move |&column| filled(column) * 2 > table.len().min(HEADER_ROWS))
}

/// The column that is headed `name`, `item` or `invoice`, or else the first that is more than the
/// number or the amount of its row.
pub(super) fn item_column(table: &Table) -> Option<usize> {
    let amounts = filled_columns(table).find(|&column| has_amounts(table, column));
    let header = header_of_words(table).or_else(|| header_over(table, amounts?));
    let heading = |column| Words::of(header.map_or("", |row| row.get(column)));
    let rows = table.rows().skip_while(|row| !is_amount(row.first())).take(SAMPLE);
    let is_numbered = row_numbers(rows.take_while(|row| is_amount(row.first())));
    let (mut columns, first) = (filled_columns(table), filled_columns(table).next()?);
    let is_beside = has_amounts(table, first)
        && (is_numbered || heading(first).has_only("id") || has_money(table, first));
    let named = columns.clone().find(|&column| heading(column).has_only("name item invoice"));
    named
        .or_else(|| columns.find(|&column| is_beside && !has_amounts(table, column)))
        .or(Some(first))
}

/// The columns that may hold the items' values, the likeliest last. Those with money in them win
/// over other numbers, and a column of items that is money has its own values.
pub(super) fn value_columns(table: &Table, item: usize) -> Vec<usize> {
    if has_amounts(table, item) && has_money(table, item) {
        return vec![item];
    }
    let is_label = |column| {
        let heading = Words::of(heading(table, column));
        !has_money(table, column) && (heading.has(LABEL_WORDS) || (column == 0 && item > 0))
    };
    let numbers = (0..width(table)).filter(|&column| column != item && has_amounts(table, column));
    let mut best = numbers
        .filter(|&column| !is_label(column))
        .max_set_by_key(|&column| has_money(table, column));
    best.sort_by_key(|&column| signs_of_money(table, column));
    best
}

/// A column whose header speaks of amounts, even if its cells cannot be read as any.
pub(super) fn headed_like_amounts(table: &Table) -> Option<usize> {
    top_row(table)?.cells().take(WIDEST).position(|name| Words::of(name).has_only(AMOUNT_WORDS))
}

/// Whether a column's numbers are there only to tell its rows apart.
pub(super) fn has_serial_numbers(table: &Table, column: usize) -> bool {
    Words::of(heading(table, column)).has("invoice id ref reference")
}

fn has_money(table: &Table, column: usize) -> bool {
    signs_of_money(table, column) != (false, false)
}

/// Whether a column's header speaks of amounts, and whether its cells look like money.
fn signs_of_money(table: &Table, column: usize) -> (bool, bool) {
    let heading = Words::of(heading(table, column));
    let is_named = heading.has(AMOUNT_WORDS);
    if !is_named && heading.has_only(LABEL_WORDS) {
        return (false, false);
    }
    let has_marks =
        |cell: &str| is_amount(cell) && (cell.contains(['.', ',']) || cell.contains(CURRENCIES));
    (is_named, table.rows().take(HEADER_ROWS).any(|row| has_marks(row.get(column))))
}

/// Whether at least half of a column's first cells are amounts, so that one slip does not hide it.
pub(super) fn has_amounts(table: &Table, column: usize) -> bool {
    let cells = table.rows().take(HEADER_ROWS * 2).map(|row| row.get(column));
    let cells = cells.filter(|cell| !cell.is_empty());
    let amounts = cells.clone().filter(|cell| is_amount(cell)).count();
    amounts > 0 && amounts * 2 >= cells.count()
}

/// The header above a column's first amount.
pub(super) fn header_over(table: &Table, column: usize) -> Option<Row<'_>> {
    let frame = Frame::find(table, |row| is_amount(row.get(column)) && !row.is_marked_header());
    // Take the upper candidate. A first row of data with a mistyped amount looks like a header too,
    // but stands under the real one.
    frame.body().next().and(frame.headers().find(|row| !row.get(column).is_empty()))
}

/// What [`header_over`] calls a column, or nothing.
pub(super) fn heading(table: &Table, column: usize) -> &str {
    header_over(table, column).map_or("", |row| row.get(column))
}

/// The first row that is as wide as the table. Only titles stand above it.
pub(super) fn top_row(table: &Table) -> Option<Row<'_>> {
    let width = table.usual_width();
    table.rows().take(HEADER_ROWS).find(|row| row.filled().count() >= width)
}

/// A header that its words or the format give away.
pub(super) fn header_of_words(table: &Table) -> Option<Row<'_>> {
    let is_named = |row: &Row| {
        let is_heading =
            |cell| Words::of(cell).has_only(HEADER_WORDS) && !Words::of(cell).has_a_number();
        row.filled().count() > 1 && row.filled().take(WIDEST).any(is_heading)
    };
    named_header(table).or_else(|| top_row(table).filter(is_named))
}

/// Whether a row is unlike all those under it: it lacks their digits in some column, or has another
/// letter case in every column.
pub(super) fn stands_out(table: &Table, top: Row) -> bool {
    let differs = |column, kind: &dyn Fn(&str) -> (bool, bool)| {
        let mut below =
            table.rows().skip(top.at + 1).take(HEADER_ROWS).map(|row| kind(row.get(column)));
        below.all_equal_value().is_ok_and(|usual| usual != kind(top.get(column)))
    };
    let marks = |cell: &str| (cell.contains(|c: char| c.is_ascii_digit()), cell.contains('@'));
    let case =
        |cell: &str| (cell.starts_with(char::is_uppercase), cell.contains(char::is_lowercase));
    table.len() > top.at + 2
        && (filled_columns(table)
            .any(|column| marks(top.get(column)) == (false, false) && differs(column, &marks))
            || filled_columns(table).all(|column| differs(column, &case)))
}
