//! A list that is a table: a history, or numbers with other columns beside them.

use itertools::Itertools;

use super::words::{each_word, without_bet};
use crate::error::{Error, Result, Setting};
use crate::io::format::is_digits;
use crate::io::text::Text;
use crate::lottery::draws::{Dates, Draws, OtherColumns};
use crate::lottery::number::Digits;
use crate::table::{
    ColumnList, Frame, LeftOut, Reading, Row, SAMPLE, Sheet, Table, WIDEST, list_in, row_numbers,
    shape_of,
};

/// A header stands within so many rows of the top.
const TOP: usize = 10;

/// The draws, if the sheet is a history. Where it could as well be tickets with dates among them, or
/// in several columns, it is one only if that loses none of them.
pub(super) fn as_history(reading: &mut Reading, known: Option<Digits>) -> Result<Option<Draws>> {
    let (sheet, columns) = (reading.sheet, reading.columns);
    let start = sheet.start();
    let start = start.as_ref().unwrap_or(sheet);
    let dates = Dates::of(sheet);
    let is_own_list = number_header(start.table()).is_some_and(|header| is_named(header.first()));
    if is_own_list || has_patterns(start) || (dates.is_none() && columns.is_some()) {
        return Ok(None);
    }
    let attempt = |sheet, digits| {
        let mut attempt = Reading::new(sheet, columns);
        (Draws::numbers(&mut attempt, digits), attempt.schema, attempt.notes)
    };
    if dates.is_none() {
        let is_history = |digits| {
            // A title's year beside a column of tickets is no game.
            let is_undated = |read: &Draws| {
                let fills_the_rows = read.draws.len() * 2 > start.table().len();
                !read.is_dated && read.others == OtherColumns::Unlike && fills_the_rows
            };
            attempt(start, digits).0.is_ok_and(|read| read.is_whole && is_undated(&read))
        };
        if start.table().len() < 3
            || has_bets(start)
            || !(is_history(None)
                || (known.is_some()
                    && start.table().row(0).cells().all(|cell| !is_digits(cell))
                    && is_history(known)))
        {
            return Ok(None);
        }
    }
    let (draws, schema, notes) = attempt(sheet, known);
    let are_tickets = match &draws {
        Ok(read) => !read.is_whole && dates != Some(Dates::InAColumn),
        // Tickets in order look like the draws' own numbering. Lone digits are never tickets.
        Err(_) => {
            schema.used.0.is_empty()
                && schema.rows.iter().flatten().all(|cell| cell.len() != 1)
                && attempt(sheet, None)
                    .0
                    .is_err_and(|error| error.setting() == Some(Setting::Columns))
        }
    };
    if are_tickets && columns.is_none() {
        return Ok(None);
    }
    reading.schema = schema;
    reading.schema.beside.clear();
    reading.notes.extend(notes);
    let for_a_list =
        |setting| if setting == Setting::Columns { Setting::ListColumns } else { setting };
    reading.notes.iter_mut().for_each(|note| note.setting = note.setting.map(for_a_list));
    draws.map(Some).map_err(|error| match error {
        Error::Unsettled(text, setting) => Error::Unsettled(text, for_a_list(setting)),
        other => other,
    })
}

/// Whether it has a wildcard, which no draw does.
fn has_patterns(sheet: &Sheet) -> bool {
    let mut found = false;
    each_word(first_cells(sheet).map(|cell| (0, cell)), None, |word| {
        let is_long = word.slots.is_some_and(|slots| slots.len() > 2);
        found |= is_long && word.text.contains(['x', 'X', '*', '?']) && !word.in_prose;
    });
    found
}

/// Whether a number has its bet after it, as a ticket may.
fn has_bets(sheet: &Sheet) -> bool {
    first_cells(sheet).any(|cell| without_bet(&cell.replace(' ', "")).is_some())
}

fn first_cells(sheet: &Sheet) -> impl Iterator<Item = &str> {
    sheet.table().rows().take(SAMPLE).flat_map(|row| row.filled().take(WIDEST))
}

fn is_named(cell: &str) -> bool {
    cell.eq_ignore_ascii_case("number")
}

/// The header of a table that has a column `number`, as kombo writes it.
fn number_header(table: &Table) -> Option<Row<'_>> {
    let is_header = |row: &Row| {
        (row.filled().count() > 1 || row.is_marked_header())
            && row.cells().take(WIDEST).any(is_named)
    };
    table.rows().take(TOP).find(is_header)
}

/// The cells that hold numbers, with each row on its line. None for text that is no table.
pub(super) fn as_text(reading: &mut Reading) -> Result<Option<Text>> {
    let (sheet, start) = (reading.sheet, reading.sheet.start());
    let top = start.as_ref().unwrap_or(sheet).table();
    let is_numbered = |rows: Vec<Row>| {
        let has_a_ticket = |row: &Row| row.filled().nth(1).is_some_and(|cell| cell.len() > 1);
        row_numbers(rows.iter().copied()) && rows.iter().all(has_a_ticket)
    };
    let is_wide = |row: &Row| row.filled().count() > 1;
    let has_labels = is_numbered(top.rows().filter(is_wide).collect());
    let has_frame = number_header(top).is_some() || has_labels;
    if sheet.text().is_some() && reading.columns.is_none() && !has_frame {
        return Ok(None);
    }
    let table = sheet.table();
    let header = number_header(table);
    let has_digits = |cell: &str| cell.contains(|c: char| c.is_ascii_digit());
    let starts_with_one = |cell: &str| {
        cell.trim_start_matches(['[', '(', '\'', '"', ' ', 'x', 'X', '*'])
            .starts_with(|c: char| c.is_ascii_digit())
    };
    let like_the_rest = shape_of(table, starts_with_one);
    let frame = match header {
        Some(_) => Frame::under(table, header),
        None if has_labels => Frame::find(table, |row| is_wide(&row) || is_digits(row.first())),
        // A short last row of a grid is data, and so is any row that starts with a number.
        None => Frame::find(table, |row| {
            like_the_rest(row)
                || (!row.is_marked_header()
                    && row.filled().any(starts_with_one)
                    && (row.at > 0 || row.filled().all(has_digits)))
        }),
    };
    reading.frame(&frame)?;
    let mut filled = frame.filled_columns();
    filled.retain(|&column| frame.body().any(|row| has_digits(row.get(column))));
    reading.schema.used = match (reading.columns, header) {
        (Some(given), _) => given.clone(),
        (None, Some(header)) => ColumnList::each(header.cells().positions(is_named)),
        (None, None) if is_numbered(frame.body().collect()) => {
            ColumnList::each(filled.into_iter().skip(1))
        }
        (None, None) => ColumnList::each(filled),
    };
    let used = reading.schema.used.clone();
    let spell = |row: Row| {
        let cell = |column: &usize| match list_in(row.get(*column)) {
            Some(values) if values.iter().all(|value| value.len() == 1) => values.join("-"),
            Some(values) => values.join(", "),
            None => row.get(*column).to_owned(),
        };
        (row.line, used.0.iter().map(|group| group.0.iter().map(cell).join("-")).join(", "))
    };
    // Bare numbers above the header are tickets, not a title.
    let (above, frame) = frame.without_titles(|row| {
        header.is_some() && row.filled().flat_map(str::split_whitespace).all(is_digits)
    });
    let above = above.into_iter().map(|row| (row.line, row.filled().join(", ")));
    let text = Text::of_lines(above.chain(frame.body().map(spell)));
    reading.account_for(&frame, LeftOut::default());
    Ok(Some(text))
}
