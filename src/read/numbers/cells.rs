//! A list that is a table: a history, or numbers with other columns beside them.

use itertools::Itertools;

use super::words::{each_word, without_bet};
use crate::digits::Digits;
use crate::error::{Result, Setting};
use crate::io::format::is_digits;
use crate::read::draws::{Dates, Draws, OtherColumns};
use crate::read::text::Text;
use crate::read::words::Words;
use crate::read::{
    ColumnList, Frame, LeftOut, Reading, Row, SAMPLE, Sheet, TOP, Table, WIDEST, commonest,
    list_in, row_numbers, shape_of,
};

/// The headers of columns that say how a ticket is played, and hold no tickets.
const BETS: &str = "stake bet wager cost price amount qty quantity times type per $";
/// With fewer rows, a column of short numbers may be tickets that have lost their zeros.
const FEWEST_STAKES: usize = 3;

/// The draws, if the sheet is a history. A sheet that could as well be tickets, with dates among
/// them or in several columns, counts as a history only if reading it as one loses no number.
pub(super) fn as_history(reading: &mut Reading, known: Option<Digits>) -> Result<Option<Draws>> {
    let (sheet, columns) = (reading.sheet, reading.columns);
    let start = sheet.top();
    let dates = Dates::of(sheet);
    let is_own_list = number_header(start.table()).is_some_and(|header| is_named(header.first()));
    if is_own_list || has_patterns(start) || (dates.is_none() && columns.is_some()) {
        return Ok(None);
    }
    let attempt = |sheet, digits| {
        let mut attempt = Reading { columns, ..Reading::new(sheet, reading.progress) };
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
            || bet_header(start.table()).is_some()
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
    draws.map(Some)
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

/// A header such as `Ticket,Stake`.
fn bet_header(table: &Table) -> Option<Row<'_>> {
    let is_header = |row: &Row| {
        let names = || row.filled().take(WIDEST);
        names().any(names_a_bet) && !names().all(names_a_bet) && !names().any(is_digits)
    };
    table.rows().take(TOP).find(is_header)
}

fn names_a_bet(header: &str) -> bool {
    Words::of(header).has_only(BETS)
}

/// The columns of stakes or counts, whose numbers are all shorter than the tickets. Tickets that
/// have lost their zeros are short too, but they seldom repeat, and a table that keeps `007` has
/// lost no zeros.
fn stakes<'a>(rows: impl Iterator<Item = Row<'a>> + Clone) -> Vec<usize> {
    let rows = rows.filter(|row| row.filled().count() > 1).take(SAMPLE).collect_vec();
    let numbers =
        |at: usize| rows.iter().map(move |row| row.get(at)).filter(|cell| is_digits(cell));
    let columns = 0..rows.iter().map(Row::len).max().unwrap_or(0).min(WIDEST);
    let usual = |at| commonest(numbers(at).map(str::len));
    let Some(full @ 3..) = columns.clone().filter_map(usual).max() else { return Vec::new() };
    let keeps_zeros =
        columns.clone().flat_map(numbers).any(|cell| cell.len() == full && cell.starts_with('0'));
    let is_stakes = |&at: &usize| {
        let count = numbers(at).count();
        count >= FEWEST_STAKES.max(rows.len() / 2)
            && numbers(at).all(|cell| cell.len() < full)
            && (keeps_zeros || numbers(at).unique().count() * 3 <= count * 2)
    };
    columns.filter(is_stakes).collect()
}

/// The cells that hold numbers, with each row on its line. None for text that is no table.
pub(super) fn as_text(reading: &mut Reading) -> Result<Option<Text>> {
    let (sheet, top) = (reading.sheet, reading.sheet.top().table());
    let is_numbered = |rows: Vec<Row>| {
        let has_a_ticket = |row: &Row| row.filled().nth(1).is_some_and(|cell| cell.len() > 1);
        row_numbers(rows.iter().copied()) && rows.iter().all(has_a_ticket)
    };
    let is_wide = |row: &Row| row.filled().count() > 1;
    let has_labels = is_numbered(top.rows().filter(is_wide).collect());
    let has_stakes = bet_header(top).is_some() || !stakes(top.rows()).is_empty();
    let has_frame = number_header(top).is_some() || has_labels || has_stakes;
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
    let any_header = header.or(bet_header(table));
    let frame = match any_header {
        Some(_) => Frame::under(table, any_header),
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
    let is_numbered = is_numbered(frame.body().collect());
    let stakes = stakes(frame.body());
    let is_ticket = |at: &usize| !names_a_bet(frame.name(*at)) && !stakes.contains(at);
    reading.schema.used = match (reading.columns, header) {
        (Some(given), _) => given.clone(),
        (None, Some(header)) => ColumnList::each(header.cells().positions(is_named)),
        (None, None) => {
            ColumnList::each(filled.into_iter().skip(is_numbered.into()).filter(is_ticket))
        }
    };
    let used = reading.schema.used.clone();
    let format = |row: Row| {
        let cell = |column: &usize| match list_in(row.get(*column)) {
            Some(values) if values.iter().all(|value| value.len() == 1) => values.join("-"),
            Some(values) => values.join(", "),
            None => row.get(*column).to_owned(),
        };
        (row.line, used.0.iter().map(|group| group.0.iter().map(cell).join("-")).join(", "))
    };
    // Bare numbers above the header are tickets, not a title.
    let (above, frame) = frame.without_titles(|row| {
        any_header.is_some() && row.filled().flat_map(str::split_whitespace).all(is_digits)
    });
    let above = above.into_iter().map(|row| (row.line, row.filled().join(", ")));
    let text = Text::of_lines(above.chain(frame.body().map(format)));
    reading.account_for(&frame, LeftOut::default())?;
    Ok(Some(text))
}
