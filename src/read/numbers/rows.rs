//! Writes a table's rows as the lines that a person would type.

use std::borrow::Cow;
use std::iter::repeat_n;

use itertools::Itertools;

use super::columns::{BETS, Choice, Doubt, Role, has_names};
use super::game::{Game, stake_in};
use super::lines::holds_numbers;
use super::ticket::{LONGEST, NUMBERS, Ticket, holds_tickets};
use crate::error::{Result, bail};
use crate::io::format::{is_digits, with_quotes};
use crate::io::show::{Skipped, quoted};
use crate::read::amount::{DecimalMark, Notation};
use crate::read::header::Wanted;
use crate::read::remarks::{is_an_error, is_summary};
use crate::read::text::Text;
use crate::read::words::Words;
use crate::read::{ColumnGroup, ColumnList, Frame, LeftOut, Reading, Row, Table};
use crate::read::{SAMPLE, WIDEST, list_in};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    List,
    Tickets,
    /// Only the first tickets, for a guess.
    Sample,
}

/// The frame of a table that has a header. A first row of patterns only looks like one.
pub(super) fn headed(table: &Table, game: Game) -> Option<Frame<'_>> {
    let frame = Frame::of(table, Wanted { headings: &[NUMBERS, BETS], ..Wanted::default() });
    let header = frame.header()?;
    let is_data = holds_numbers(&header.filled().take(WIDEST).join(", "), game, false);
    has_names(&frame, is_data).then_some(frame)
}

fn framed(table: &Table, game: Game, purpose: Purpose) -> (Frame<'_>, Choice) {
    let has_numbers = |cell: &str| {
        is_an_error(cell) || (cell.contains(char::is_numeric) && holds_numbers(cell, game, true))
    };
    let is_data = |row: Row| match row.filled().exactly_one() {
        _ if row.is_marked_header() || is_summary(row) => false,
        Ok(line) if purpose != Purpose::List && holds_tickets(line, game) => true,
        _ => row.filled().take(WIDEST).any(has_numbers),
    };
    let frame = headed(table, game).unwrap_or_else(|| Frame::find(table, is_data));
    let choose = if purpose == Purpose::List { Choice::of_list } else { Choice::of_tickets };
    let choice = choose(&frame, game);
    (frame, choice)
}

/// The sheet's own text, unless it has columns that need telling apart.
pub(super) fn text_of<'a>(
    reading: &mut Reading<'a>,
    game: Game,
    purpose: Purpose,
) -> Result<(Cow<'a, Text>, Option<Doubt>)> {
    let (sheet, columns, is_list) = (reading.sheet, reading.columns, purpose == Purpose::List);
    if let Some(text) = if is_list { sheet.text() } else { sheet.plain() }
        && columns.is_none()
        && !framed(sheet.top().table(), game, purpose).1.is_needed
        && !has_an_error(text.body())
    {
        return Ok((Cow::Borrowed(text), None));
    }
    let table = if is_list { Cow::Borrowed(reading.table()?) } else { reading.table()?.upright() };
    let (frame, choice) = framed(&table, game, purpose);
    // Bare numbers above a list's header are no title.
    let is_bare = |row: &Row| is_list && row.filled().flat_map(|it| it.split(' ')).all(is_digits);
    let (above, frame) = frame.without_titles(is_bare);
    reading.frame(&frame)?;
    let used = columns.cloned().unwrap_or_else(|| ColumnList::each(choice.used));
    reading.note(choice.notes.into_iter().filter(|_| columns.is_none()));
    reading.schema.used = used.clone();
    reading.account_for(&frame, LeftOut::default())?;

    let role = |group: &ColumnGroup| match group.0[..] {
        [at] if !choice.roles.is_empty() => choice.roles.get(at).map_or(Role::Detail, |it| *it),
        _ => Role::Number,
    };
    let groups = used.0.iter().map(|group| (role(group), group)).collect_vec();
    let stakes = groups.iter().filter(|it| matches!(it.0, Role::Detail | Role::StakeOf(_)));
    let stakes = stakes.flat_map(|it| frame.body().take(SAMPLE).map(|row| row.get(it.1.first())));
    let (given, notation) = (reading.decimal, Notation::of(stakes, reading.decimal));
    reading.note(notation.notes().chain(notation.both_readings()));
    // A cell that holds only an amount gets the sign that a line would have.
    let detail = |cell: &str| {
        let stake = |mark| stake_in(cell.trim_matches(['-', '(', ')']), mark);
        let point = if given == Some(DecimalMark::Comma) { "," } else { "." };
        let stake = stake(Some(notation.mark)).or(stake(given));
        stake.map_or(cell.to_owned(), |stake| format!("${stake}").replace('.', point))
    };
    let (mut empty, mut count) = (Skipped::default(), 0);
    let rows = frame.body().take(if purpose == Purpose::Sample { SAMPLE } else { usize::MAX });
    let lines = reading.progress.over(table.len(), rows).map(|row| {
        let row = row?;
        let (lines, copies) = format(row, &groups, game, detail)?;
        if lines.is_empty() {
            empty.add_with(row.line, || row.start());
        }
        count += lines.iter().map(|line| copies * (1 + line.len() / LONGEST)).sum::<usize>();
        let lines = lines.into_iter().flat_map(move |line| repeat_n((row.line, line), copies));
        Ticket::refuse_too_many(if is_list { 0 } else { count }).map(|()| lines)
    });
    let above = above.iter().map(|row| (row.line, row.filled().join(", ")));
    let text = lines.flatten_ok().process_results(|lines| Text::of_lines(above.chain(lines)))?;
    reading.note(empty.note("row", "with no number"));
    Ok((Cow::Owned(text), choice.doubt.filter(|_| columns.is_none())))
}

/// Whether a text has a failed formula, which only a table's columns can tell to be in use.
fn has_an_error(text: &str) -> bool {
    (text.contains('#') || text.contains("Err:"))
        && text.split([',', ';', '|', '\t', '\n', ' ', '"']).any(is_an_error)
}

/// What some cells of a row hold between them.
fn typed(row: Row, group: &ColumnGroup) -> String {
    let cell = |&at: &usize| match (row.get(at), list_in(row.get(at))) {
        (_, Some(values)) if values.iter().all(|value| value.len() == 1) => values.join("-"),
        (_, Some(values)) => values.join(", "),
        // The quotes keep `1,234` together.
        (cell, None) if cell.split_once(',').is_some_and(|it| it.1.len() == 3) => with_quotes(cell),
        (cell, None) => cell.strip_suffix(".0").unwrap_or(cell).to_owned(),
    };
    // A missing digit must not pass for a lost zero.
    let has_a_gap = group.0.iter().any(|&at| row.get(at).is_empty());
    group.0.iter().map(cell).join(if has_a_gap { "_" } else { "" })
}

/// A line for each of the row's bets, and how often it was bought. A row with no number gives none.
fn format(
    row: Row,
    groups: &[(Role, &ColumnGroup)],
    game: Game,
    detail: impl Fn(&str) -> String,
) -> Result<(Vec<String>, usize)> {
    let numbers = groups.iter().filter(|it| it.0 == Role::Number);
    let (count, numbers) = (numbers.clone().count(), numbers.map(|it| typed(row, it.1)).join(", "));
    if count == groups.len() && numbers.contains(char::is_alphanumeric) {
        return Ok((vec![numbers], 1));
    } else if count > 0 && !holds_tickets(&numbers, game) {
        return Ok((Vec::new(), 0));
    }
    let (mut details, mut bets, mut copies, line) = (Vec::new(), Vec::new(), 1, row.line);
    for (role, cell) in groups.iter().map(|it| (it.0, row.get(it.1.first()))) {
        let is_something = |c: char| c.is_alphanumeric() && c != '0';
        match role {
            Role::Number => {}
            Role::Detail => details.push(detail(cell)),
            Role::Copies | Role::NumberOf(_) if cell.is_empty() => {}
            Role::NumberOf(bet) => bets.push(format!("{cell} {bet}")),
            Role::Copies => match cell.trim_end_matches(".0").parse() {
                Ok(count @ 1..=100) => copies = count,
                _ => {
                    bail!("line {line}: {} is not a quantity: give one from 1 to 100", quoted(cell))
                }
            },
            _ if !cell.contains(is_something) || Words::of(cell).has("no n false") => {}
            Role::Cents => details.push(format!("{}c", cell.trim_end_matches(['c', '¢']))),
            Role::Chooses(bet) => bets.push(bet.to_owned()),
            Role::StakeOf(bet) => bets.push(format!("{bet} {}", detail(cell))),
            Role::Fireball => details.push("fireball".into()),
        }
    }
    if bets.is_empty() && groups.iter().any(|group| matches!(group.0, Role::StakeOf(_))) {
        bail!("line {line} has no stake under any bet: give it one, or delete the row");
    }
    // A ticket that says no to a box is a straight, whatever the bet of the others.
    let is_unboxed = groups.iter().any(|group| group.0 == Role::Chooses(game.any_order));
    bets.resize(bets.len().max(1), if is_unboxed { game.exact_order } else { "" }.to_owned());
    let line = |bet: &String| format!("{numbers} {bet} {}", details.join(" "));
    Ok((bets.iter().map(line).collect(), copies))
}
