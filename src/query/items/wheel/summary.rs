//! What is said about a wheel: its promise, its size, and the table of its matches.

use itertools::Itertools;

use crate::io::show::{counted, grouped, percent};
use crate::query::column::{Cell, Column, ColumnKind};
use crate::query::report::Report;
use crate::wheel::{Guarantee, MatchLine, WheelTerms};

pub(crate) const SAME_RETURN: &str =
    "A wheel does not change the return on a ticket: it only spreads your matches evenly.";

/// `4 right if 5 of the 12 items are drawn`
pub(in crate::query) fn promise(goal: Guarantee) -> String {
    let verb = if goal.drawn == 1 { "is" } else { "are" };
    let items = counted(goal.items, "item");
    format!("{} right if {} of the {items} {verb} drawn", goal.matched, goal.drawn)
}

/// Says how a wheel of this size compares with the full list and the lower bound.
fn standing(terms: WheelTerms, tickets: usize) -> String {
    let (bound, all) = (terms.lower_bound(), grouped(terms.guarantee().full_list()));
    let keyed = if terms.keys() == 0 { "" } else { " with these keys" };
    let optimal = if tickets == bound { ", so this wheel is optimal" } else { "" };
    format!("the full list has {all}, and the lower bound{keyed} is {}{optimal}", grouped(bound))
}

pub(in crate::query) fn describe(terms: WheelTerms, tickets: usize) -> String {
    let verb = if tickets == 1 { "guarantees" } else { "guarantee" };
    let (promise, standing) = (promise(terms.guarantee()), standing(terms, tickets));
    format!("{} {verb} {promise}; {standing}", counted(tickets, "ticket"))
}

/// `5 drawn: 4 right guaranteed; 5 right in 10.61%`
pub(in crate::query) fn sentence(line: &MatchLine) -> String {
    let (about, note) = if line.is_estimate { ("about ", " (estimates)") } else { ("", "") };
    let chance = |(best, draws)| format!("{best} right in {about}{}", percent(draws, line.total()));
    let better = line.better().map(chance).join(", ");
    let gap = if better.is_empty() { "" } else { "; " };
    format!("{} drawn: {} right guaranteed{gap}{better}{note}", line.drawn, line.guaranteed)
}

/// A row for each line, and a column for the chance that each match is the best.
pub(in crate::query) fn report(lines: Vec<MatchLine>) -> Report {
    let most = lines.iter().map(|line| line.draws.len() - 1).max().unwrap_or(0);
    let names = ["drawn".to_owned(), "guaranteed".to_owned()].into_iter();
    let names = names.chain((1..=most).map(|best| format!("right_{best}")));
    let columns = names.map(|name| Column::new(name, ColumnKind::Number, 10));
    let columns = columns.chain([Column::new("method", ColumnKind::Text, 8)]).collect();
    let sentences = lines.iter().map(sentence).collect_vec();
    let cells = move |at: usize| {
        let line = &lines[at];
        let chance = |best| match line.better().find(|better| better.0 == best) {
            Some((_, draws)) => Cell::Share(draws, line.total()),
            None => Cell::Empty,
        };
        let method = Cell::text(if line.is_estimate { "estimate" } else { "exact" });
        let start = [line.drawn, line.guaranteed].map(Cell::count);
        start.into_iter().chain((1..=most).map(chance)).chain([method]).collect()
    };
    let table = Report::new(columns, " ", sentences.len(), cells);
    table.worded(move |at| vec![sentences[at].clone()]).remarking(SAME_RETURN)
}
