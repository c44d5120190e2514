//! The table of a wheel's matches. Its tickets are rows of items.

use itertools::Itertools;

use super::column::{Cell, Column, ColumnKind};
use super::report::Report;
use crate::cover::{MatchLine, SAME_RETURN, WheelSpec, sentence};
use crate::error::Result;
use crate::resolver::Resolver;

impl WheelSpec {
    /// How well the best ticket does, for each number of items that may be drawn.
    pub(super) fn summary(&self, resolver: &Resolver) -> Result<Report> {
        let wheel = self.wheel(resolver)?;
        resolver.note([wheel.describe()]);
        Ok(report(wheel.matches(resolver.progress)?))
    }
}

/// A row for each line, and a column for the chance that each match is the best.
fn report(lines: Vec<MatchLine>) -> Report {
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
