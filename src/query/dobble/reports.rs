//! The decks that some symbols allow, and the report on a person's own deck.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::rows::ANY_WIDTH;
use crate::dobble::check::{Findings, check};
use crate::dobble::plan::{self, Choice};
use crate::dobble::read::ListedDeck;
use crate::error::{Note, Result};
use crate::input::{Input, Noted};
use crate::query::column::{Cell, Column, ColumnKind};
use crate::query::report::{Report, number_columns};
use crate::query::rows::Rows;
use crate::resolver::{Cost, Resolver};
use crate::source::RowSource;

pub(crate) fn plan_table(pool: usize) -> Result<Report> {
    let choices: Arc<[Choice]> = plan::plan(pool)?.into();
    let columns = number_columns(&["size", "cards", "symbols", "full_deck", "more_needed"]);
    let shared = choices.clone();
    let cells = move |row: usize| {
        let Choice { size, cards, symbols, missing } = shared[row];
        let cells = [size.get(), cards, symbols, size.full()].map(Cell::count).into_iter();
        cells.chain([missing.map_or(Cell::Empty, Cell::count)]).collect()
    };
    let report = Report::new(columns, ": ", choices.len(), cells);
    Ok(report.worded(move |row| choices[row].in_words().into()))
}

/// A deck to check.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CheckSpec {
    pub(crate) from: Input,
    /// Whether each number is a card, as a product of primes.
    #[serde(default)]
    pub(crate) primes: bool,
}

/// A row for each line of the whole report.
pub(crate) struct CheckRows {
    pub(crate) findings: Findings,
    notes: Vec<Note>,
}

impl CheckSpec {
    pub(crate) fn resolve(&self, resolver: &Resolver) -> Result<Arc<CheckRows>> {
        let rows = resolver.cached(self.clone(), Cost::Short, || {
            let Noted { value: deck, mut notes } =
                self.from.read(resolver, |reading| ListedDeck::read(reading, self.primes))?;
            let findings = check(deck, resolver.progress)?;
            notes.extend(findings.warnings().into_iter().map(Note::from));
            Ok(CheckRows { findings, notes })
        })?;
        resolver.note(rows.notes.clone());
        Ok(rows)
    }
}

impl Rows for CheckRows {
    fn source(&self) -> RowSource {
        RowSource::numbered(self.findings.len(true))
    }

    fn columns(&self) -> Vec<Column> {
        vec![Column::new("report", ColumnKind::Text, ANY_WIDTH).shrinking_to(10)]
    }

    fn cells(&self, row: &[usize]) -> Vec<Cell<'_>> {
        vec![Cell::Text(self.findings.line(row[0], true).into())]
    }
}
