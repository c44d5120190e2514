//! What is said about a wheel, a suite or rounds in place of their rows, which are rows of items.

use std::any::Any;

use itertools::Itertools;

use super::column::{Cell, Column, ColumnKind};
use super::report::Report;
use crate::cover::{
    CoverSpec, Found, MatchLine, Rounds, SAME_RETURN, Suite, Wheel, first_named, sentence,
};
use crate::error::Result;
use crate::items::Prepared;
use crate::read::rounds::BYE;
use crate::resolver::Resolver;

/// A summary names so many of the pairs that it counts.
const MOST_NAMED: usize = 1000;

impl CoverSpec {
    pub(super) fn summary(&self, resolver: &Resolver) -> Result<Report> {
        let found = self.found(resolver)?;
        resolver.note([found.describe()]);
        let any: &dyn Any = &*found;
        Ok(match (any.downcast_ref::<Wheel>(), any.downcast_ref(), any.downcast_ref()) {
            (_, Some(suite), _) => of_suite(suite, &self.prepare(resolver)?, resolver)?,
            (.., Some(rounds)) => of_rounds(rounds),
            (wheel, ..) => of_wheel(
                wheel.map(|it| it.matches(resolver.progress)).transpose()?.unwrap_or_default(),
            ),
        })
    }
}

fn of_suite(suite: &Suite, list: &Prepared, resolver: &Resolver) -> Result<Report> {
    let impossible = suite.impossible().len();
    let figures = vec![
        ("rows", Cell::count(suite.len())),
        ("lower_bound", Cell::count(suite.lower_bound)),
        ("full_list", list.count_if_quick(resolver)?.map_or(Cell::Empty, Cell::Huge)),
        (
            "before_rules",
            list.count(0, resolver)?
                .filter(|_| !list.spec.rules.is_empty())
                .map_or(Cell::Empty, Cell::Huge),
        ),
        ("covered", Cell::count(suite.tuples())),
        ("impossible", Cell::count(impossible)),
    ];
    let named = first_named(MOST_NAMED, suite.impossible(), impossible);
    Ok(Report::naming(figures, vec![("impossible", named)]))
}

fn of_rounds(rounds: &Rounds) -> Report {
    let names = rounds.names().collect_vec();
    let gap = if names.iter().any(|name| name.contains(' ')) { ", " } else { " " };
    let pairs =
        || (0..rounds.people()).array_combinations().filter(|&[a, b]| !rounds.are_partners(a, b));
    let name = |[a, b]: [usize; 2]| match rounds.times_met(a, b) {
        0 => [names[a], names[b]].join(gap),
        times => format!("{}{gap}{} ({times} times)", names[a], names[b]),
    };
    let again = || pairs().filter(|&[a, b]| rounds.times_met(a, b) > 1);
    let never = pairs().filter(|&[a, b]| rounds.times_met(a, b) == 0);
    let figures = vec![
        ("rounds", Cell::count(rounds.len())),
        ("repeats", Cell::count(rounds.repeats)),
        ("lower_bound_on_repeats", Cell::count(rounds.fewest_repeats)),
        ("upper_bound_on_rounds", Cell::count(rounds.most_rounds)),
        ("never_meet", Cell::count(rounds.strangers)),
    ];
    let again = first_named(MOST_NAMED, again().map(name), again().count());
    let never = first_named(MOST_NAMED, never.map(name), rounds.strangers);
    Report::naming(figures, vec![("repeats", again), ("never_meet", never)])
}

/// A line for each person and a column for each of these rounds, with the number of their group.
pub(super) fn by_person(rounds: &Rounds, wanted: &[usize]) -> Report {
    let mut rows = rounds.names().map(|name| vec![Cell::text(name)]).collect_vec();
    let mut columns = vec![Column::new("person", ColumnKind::Text, 20)];
    for &round in wanted {
        columns.push(Column::new(format!("round{}", round + 1), ColumnKind::Number, 7));
        rows.iter_mut().for_each(|row| row.push(Cell::Empty));
        let mut numbers = 1..;
        for group in rounds.groups(round) {
            let is_a_bye = group.len() == 1 && (rounds.has_byes() || round < rounds.played());
            let label =
                if is_a_bye { Cell::text(BYE) } else { Cell::count(numbers.next().unwrap_or(0)) };
            group.into_iter().for_each(|person| rows[person][columns.len() - 1] = label.clone());
        }
    }
    Report::of_rows(columns, rows, ())
}

/// A row for each number that may be drawn, and a column for the chance that each match is the best.
fn of_wheel(lines: Vec<MatchLine>) -> Report {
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
    Report {
        remark: Some(SAME_RETURN.into()),
        ..table.worded(move |at| vec![sentences[at].clone()])
    }
}
