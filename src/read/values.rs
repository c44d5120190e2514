//! The values beside a list of items, without the totals and the balances among them.

use std::borrow::Cow;

use itertools::Itertools;
use rust_decimal::Decimal;

use super::listing::Listing;
use crate::error::{Error, Note, Setting, fault};
use crate::io::show::{Skipped, first_few, quoted};
use crate::read::amount::{DecimalMark, Notation, is_amount};
use crate::read::remarks::{is_nothing, is_summary, mentions_a_total, names_a_summary};
use crate::read::words::Words;
use crate::read::{Frame, Row, WIDEST, column_name};

/// Takes each line's name and amount. A fault comes with the place of its line.
pub(super) fn read(
    lines: &[(&str, &str)],
    mark: Option<DecimalMark>,
) -> Result<Listing, (usize, Error)> {
    let notation = Notation::of(lines.iter().map(|line| line.1), mark);
    let (mut listing, mut values, mut totals) = (Listing::default(), Vec::new(), Vec::new());
    // The sums of all the lines so far, and of those since the last total.
    let mut sums = [Some(Decimal::ZERO); 2];
    for (at, &(name, amount)) in lines.iter().enumerate() {
        let value = match amount {
            "" => Err(fault!("{} has no value: give it one, or delete its row", quoted(name))),
            amount => notation.read(amount),
        };
        let value = value.map_err(|error| (at, error))?;
        // A subtotal may follow a single line, but in a list of only two lines neither is a total.
        let is_a_sum = at > 0 && lines.len() > 2 && sums.contains(&Some(value));
        // A last line that is named only as a total is one, even if it is out of date.
        let is_at_an_end = at > 1 && at + 1 == lines.len();
        let is_a_balance = Words::of(name).each().count() > 1 && !mentions_a_total(name);
        if (is_a_sum && may_be_a_total(name, &lines[..at]))
            || ((is_at_an_end || is_a_balance) && names_a_summary(name))
        {
            totals.push(name);
            sums[1] = Some(Decimal::ZERO);
        } else {
            listing.names.push(name);
            listing.amounts.push(amount);
            values.push(value);
            sums = sums.map(|sum| sum?.checked_add(value));
        }
    }
    let names = first_few(totals.iter().map(|name| quoted(name)), totals.len());
    let what = if totals.len() == 1 { "is a total" } else { "are totals" };
    let totals = (!totals.is_empty()).then(|| format!("left out {names}, which {what}").into());
    let notes = notes(&notation).chain(totals).collect();
    Ok(Listing { values: Some(values), notation, notes, ..listing })
}

/// What was assumed about the way that some amounts are written.
pub(super) fn notes(notation: &Notation) -> impl Iterator<Item = Note> {
    let doubt = notation.both_readings().map(|text| {
        let text = format!("{text}: say which is the decimal mark");
        Note { setting: Some(Setting::Decimal), ..text.into() }
    });
    notation.notes().map(Note::from).chain(doubt)
}

/// `Acme Total`, `Subtotal Acme` and `Total for Acme` are totals. `Total Acme` is one only under a
/// line that names Acme, because `Total Energies` is a company.
fn may_be_a_total(name: &str, above: &[(&str, &str)]) -> bool {
    let (first, rest) = name.split_once(' ').unwrap_or((name, ""));
    let is_of_a_group = || {
        let group = rest.trim_start_matches(['-', '–', ' ']).to_lowercase();
        let mut above = above.iter().rev().take(crate::read::SAMPLE);
        first.ends_with(':')
            || ["for ", "of ", "(", "- "].iter().any(|start| rest.starts_with(start))
            || above.any(|line| line.0.to_lowercase().contains(&group))
    };
    mentions_a_total(name)
        && (!Words::of(first).has_only("total sum") || names_a_summary(name) || is_of_a_group())
}

/// Drops the rows that have no amount in `column` for a good reason: they are balances, or a
/// column that is never filled with it has theirs, as Credit does beside Debit. Gives the note.
pub(super) fn drop_other_side(rows: &mut Vec<Row>, column: usize, frame: &Frame) -> Option<String> {
    // Some banks write a zero on the other side, but elsewhere that is a value like any other.
    let is_a_side =
        Words::of(frame.name(column)).has("debit credit withdrawal deposit paid soll haben");
    let is_set =
        |row: &Row, at| is_amount(row.get(at)) && row.get(at).contains(|c| matches!(c, '1'..='9'));
    let lacks = |row: &Row| {
        is_nothing(row.get(column))
            || (is_a_side && is_amount(row.get(column)) && !is_set(row, column))
    };
    let lacking = rows.iter().filter(|row| lacks(row)).collect_vec();
    let is_other_side = |&at: &usize| {
        lacking.iter().any(|row| is_set(row, at))
            && !rows.iter().any(|row| is_set(row, at) && !lacks(row))
    };
    let sides = (0..WIDEST).filter(is_other_side).collect_vec();
    // A statement may carry a long description over to a line with no date and no figure.
    let is_run_on = |row: &Row| !sides.is_empty() && row.filled().count() == 1;
    let is_elsewhere = |row: &mut Row| {
        lacks(row)
            && (sides.iter().any(|&at| is_set(row, at)) || is_summary(*row) || is_run_on(row))
    };
    let mut dropped = Skipped::default();
    rows.extract_if(.., is_elsewhere).for_each(|row| dropped.add_with(row.line, || row.start()));
    dropped
        .note("row", &format!("with nothing in column {}", column_name(column, frame.name(column))))
}

/// The amounts in `column`. If they have no signs, and another column says which are debits and
/// which are credits, each gets that mark.
pub(super) fn with_sides<'a>(rows: &[Row<'a>], column: usize, frame: &Frame) -> Vec<Cow<'a, str>> {
    let side = |row: &Row, at| {
        let (cell, heading) = (row.get(at).to_lowercase(), frame.name(at));
        // A lone letter may be a grade or a size.
        let is_headed = || {
            Words::of(heading).has("dc dr cr debit credit sh soll haben") || heading.contains('/')
        };
        match cell.trim_end_matches('.') {
            "dr" | "debit" | "soll" | "af" => Some("DR"),
            "cr" | "credit" | "haben" | "bij" => Some("CR"),
            "d" | "s" if is_headed() => Some("DR"),
            "c" | "h" if is_headed() => Some("CR"),
            _ => None,
        }
    };
    let marked = |at| {
        let sides: Vec<_> = rows.iter().map(|row| side(row, at)).collect::<Option<_>>()?;
        let amounts =
            rows.iter().zip(&sides).map(|(row, side)| format!("{} {side}", row.get(column)));
        let amounts = amounts.map(Cow::from).collect_vec();
        let is_unsigned =
            |amount: &Cow<str>| is_amount(amount) && !amount.contains(['-', '−', '(']);
        Some(amounts).filter(|amounts| !sides.iter().all_equal() && amounts.iter().all(is_unsigned))
    };
    (0..WIDEST)
        .find_map(marked)
        .unwrap_or_else(|| rows.iter().map(|row| row.get(column).into()).collect())
}

/// The different currencies that a column names, if there are several.
pub(super) fn currencies(rows: &[Row], frame: &Frame) -> Option<Vec<String>> {
    let is_currency =
        |name: &String| Words::of(name).has_only("currency ccy währung devise moneda");
    let at = frame.names().iter().position(is_currency)?;
    let codes = rows.iter().map(|row| row.get(at).to_uppercase()).filter(|code| !code.is_empty());
    Some(codes.unique().collect_vec()).filter(|codes| codes.len() > 1)
}
