//! Recuts a deck that is laid out in another way, so that it has a card in each row and a symbol in
//! each cell.

use std::borrow::Cow;
use std::sync::Arc;

use itertools::Itertools;

use super::cards::{ALL_BUT_VALID, card_numbers};
use super::lines::{self, CARDS_COMPARED, validity, validity_of};
use crate::error::{Result, bail};
use crate::io::show::quoted;
use crate::read::listing::MAX_ITEMS;
use crate::read::text::Text;
use crate::read::{
    ColumnList, Document, Frame, LeftOut, Reading, Row, Table, WIDEST, is_remark, labels, list_in,
};

/// Under this share of right pairs, a reading is not what was meant.
pub(super) const BROKEN: f64 = 0.5;
/// A table with a whole card in one cell has at most a number, a name and a remark beside it.
const MOST_COLUMNS: usize = 4;

/// A sheet's cells, without the label before each card.
pub(super) fn cells<'a>(reading: &Reading<'a>, notes: &mut Vec<String>) -> Result<Cow<'a, Table>> {
    match reading.sheet.plain() {
        Some(text) => of_text(text, notes).map(Cow::Owned),
        None => reading.table().map(Cow::Borrowed),
    }
}

fn of_text(text: &Text, notes: &mut Vec<String>) -> Result<Table> {
    let cut = |text, notes: &mut Vec<String>| {
        let (table, how) = lines::cells(text)?;
        notes.extend(how.map(str::to_owned));
        Ok(table)
    };
    let unpacked = dictionary(text);
    let text = unpacked.as_ref().unwrap_or(text);
    if let Some(cards) = paragraphs(text) {
        notes.push("read each paragraph as a card".into());
        return Ok(cards);
    }
    let Some(unlabelled) = labels::on_every_line(text) else { return cut(text, notes) };
    // A bullet may stand before a card's name.
    let unlabelled = labels::on_every_line(&unlabelled.text).unwrap_or(unlabelled);
    notes.push("left out the label before each card".into());
    // Behind the labels there may be lists in brackets.
    let document = Document::of_text(Arc::new(unlabelled.text), &Default::default())?;
    let sheet = &document.sheets()[0];
    sheet.plain().map_or_else(|| Ok(sheet.table().clone()), |text| cut(text, notes))
}

/// A line for each card of a dictionary such as `{0: [1, 2], 1: [1, 3]}`.
fn dictionary(text: &Text) -> Option<Text> {
    let inside = text.body().trim().strip_prefix('{')?.strip_suffix('}')?;
    let card = |entry: &str| {
        let symbols = entry.split_once(':')?.1.trim();
        symbols.starts_with(['[', '{', '(']).then(|| symbols.to_owned())
    };
    let entries = inside.split_inclusive([']', '}', ')']).filter(|entry| entry.contains(':'));
    let cards: Vec<_> = entries.take(MAX_ITEMS + 1).map(card).collect::<Option<_>>()?;
    let lines = (1..).zip(cards).map(|(line, card)| (line, format!("{line}: {card}")));
    Some(Text::of_lines(lines)).filter(|lines| lines.lines().nth(2).is_some())
}

/// A row for each paragraph, if the deck is all but valid with a symbol on each line.
fn paragraphs(text: &Text) -> Option<Table> {
    /// How many lines are searched for the first blank one. No printable card has more.
    const LONGEST: usize = 200;
    let numbers = text.lines().map(|line| line.0);
    numbers.take(LONGEST).tuple_windows().find(|(line, next)| line + 1 < *next)?;
    let (lines, mut cards) = (text.lines().collect_vec(), Table::default());
    for card in lines.chunk_by(|line, next| line.0 + 1 == next.0) {
        cards.push(card[0].0, card.iter().map(|line| line.1.trim_start_matches("- ")));
    }
    // The first paragraph may be a title.
    (cards.len() > 3 && validity_of(cards.rows().skip(1)) > ALL_BUT_VALID).then_some(cards)
}

/// A symbol in each cell, if one column has a whole card in each of its cells.
pub(super) fn spread(table: &Table, reading: &mut Reading) -> Result<Option<Table>> {
    let sample =
        table.rows().take(CARDS_COMPARED).filter(|row| !row.is_marked_header()).collect_vec();
    let columns = match reading.columns {
        Some(given) => Vec::from_iter(given.all().exactly_one().ok()),
        None => (0..sample.iter().map(Row::len).max().unwrap_or(0).min(WIDEST)).collect(),
    };
    let list = |row: Row, column| list_in(row.get(column)).filter(|list| list.len() > 1);
    let keys = table.rows().take(CARDS_COMPARED).find(Row::is_marked_header);
    let is_named = |column: usize| keys.is_some_and(|row| row.get(column).contains("symbol"));
    let is_lists = |column: &&usize| {
        let lists = sample.iter().filter(|&&row| list(row, **column).is_some()).count();
        lists * 2 > sample.len() || (lists > 0 && is_named(**column))
    };
    // Names such as `(a b)` are in brackets too, but then they are in every column.
    let lists = columns.iter().filter(is_lists).collect_vec();
    let by_name = |column: &&&usize| is_named(***column);
    if let Some(&&column) =
        lists.iter().find(by_name).or(lists.first().filter(|_| lists.len() == 1 || keys.is_some()))
    {
        // In one array, some cards may be records and some bare lists.
        let is_bare = |row: Row| keys.is_some_and(|keys| row.len() > keys.len());
        let symbols = |row: Row| {
            list_in(row.get(column))
                .or_else(|| is_bare(row).then(|| row.cells().map(str::to_owned).collect()))
        };
        let is_cut_off = |row: Row| row.get(0).starts_with('{');
        let frame = Frame::find(table, |row| {
            keys.is_none_or(|keys| row.at > keys.at) && (symbols(row).is_some() || is_cut_off(row))
        });
        take(&frame, column, reading)?;
        let mut cards = Table::default();
        for row in frame.body() {
            let Some(symbols) = symbols(row) else {
                let (line, start) = (row.line, quoted(&row.start()));
                bail!(
                    "line {line} is not a card: write its symbols as the others are, not {start}"
                );
            };
            cards.push(row.line, symbols);
        }
        return Ok(Some(cards));
    }
    let is_narrow =
        table.usual_width() <= MOST_COLUMNS && validity_of(sample.iter().copied()) < BROKEN;
    if !(is_narrow || reading.columns.is_some()) {
        return Ok(None);
    }
    let is_filled = |column: &usize| sample.iter().any(|row| !row.get(*column).is_empty());
    let left = (0..WIDEST).find(is_filled).unwrap_or(0);
    for column in columns.into_iter().filter(is_filled).take(MOST_COLUMNS * 2) {
        let text = |rows: &mut dyn Iterator<Item = Row>| {
            Text::of_lines(rows.map(|row| (row.line, row.get(column))))
        };
        let start = of_text(&text(&mut sample.iter().copied()), &mut Vec::new())?;
        // Any column to its left must be the cards' names, which no symbol could be mistaken for.
        let mut names = sample.iter().map(|row| row.get(left)).filter(|cell| !cell.is_empty());
        let is_named = left == column || names.all_unique();
        // The labels `Card 1` and `Card 2` share one word too.
        let is_labels = start.usual_width() < 3 && start.rows().skip(1).map(Row::first).all_equal();
        let is_valid =
            start.len() > 3 && validity_of(start.rows().skip(1)) > BROKEN && is_named && !is_labels;
        let has_gaps = |row: &&Row| row.get(column).contains(|c: char| !c.is_ascii_alphanumeric());
        let is_split = sample.iter().filter(has_gaps).count() * 2 > sample.len();
        let is_cards =
            is_split && start.usual_width() > 1 && (is_valid || reading.columns.is_some());
        if is_cards {
            let frame =
                Frame::find(table, |row| !row.is_marked_header() && !row.get(column).is_empty());
            take(&frame, column, reading)?;
            let mut notes = Vec::new();
            let cards = of_text(&text(&mut frame.body()), &mut notes)?;
            reading.note(notes);
            return Ok(Some(cards));
        }
    }
    Ok(None)
}

fn take(frame: &Frame, column: usize, reading: &mut Reading) -> Result<()> {
    reading.frame(frame)?;
    reading.schema.used = ColumnList::each([column]);
    reading.account_for(frame, LeftOut::default())?;
    Ok(())
}

/// A row for each column, if the deck is broken by rows and all but valid by columns.
pub(super) fn turned(table: &Table, reading: &mut Reading) -> Result<Option<Table>> {
    // With cards in columns, the rows are a card's symbols, and no printable card has more.
    const MOST_ROWS: usize = 200;
    let width = table.usual_width();
    if table.len() > MOST_ROWS || width < 3 {
        return Ok(None);
    }
    let is_full = |row: Row| row.filled().count() * 2 > width;
    let mut frame = Frame::find(table, is_full);
    let rows = frame.header().into_iter().chain(frame.body()).collect_vec();
    let used = reading.columns.cloned().unwrap_or_else(|| ColumnList::each(frame.filled_columns()));
    // The first row and the first column may be labels.
    let by_columns = |top: usize| {
        let card = |column| {
            rows[top..].iter().map(move |row| row.get(column)).filter(|name| !name.is_empty())
        };
        let has_no_repeats = used.all().skip(1).filter(|&column| card(column).all_unique()).count()
            * 2
            > used.0.len();
        let skipped = usize::from(used.0.len() > 3);
        if has_no_repeats { validity(used.all().skip(skipped).map(card)) } else { 0.0 }
    };
    let by_rows =
        |left: usize| validity(frame.body().skip(1).map(move |row| row.filled().skip(left)));
    let repeats = frame.body().filter(|row| !row.filled().skip(1).all_unique()).count();
    let is_broken = repeats * 2 > frame.body().count()
        || by_rows(0).max(by_rows(1)).max(validity_of(frame.body())) < BROKEN;
    if rows.len() < 2 || !is_broken || by_columns(0).max(by_columns(1)) <= ALL_BUT_VALID {
        return Ok(None);
    }
    let turn = |rows: &[Row]| {
        let mut cards = Table::default();
        used.all().for_each(|at| cards.push(at + 1, rows.iter().map(|row| row.get(at))));
        cards
    };
    let mut cards = turn(&rows);
    if card_numbers(&Frame::find(&cards, |row| !is_remark(row) || row.len() > 1)).is_some() {
        frame = Frame::find(table, |row| row.at > rows[0].at && is_full(row));
        cards = turn(&rows[1..]);
    }
    reading.frame(&frame)?;
    reading.schema.used = used;
    reading
        .note(["each column is a card, so a line that is named below means a column".to_owned()]);
    reading.account_for(&frame, LeftOut::default())?;
    Ok(Some(cards))
}
