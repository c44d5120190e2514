//! The list of how often a deal comes to each hand or total.

use std::sync::Arc;

use itertools::Itertools;

use crate::cards::equity::Method;
use crate::error::{Note, Result};
use crate::game::{Game, Odds, Start};
use crate::io::show::{self, grouped};
use crate::query::column::ColumnKind::{Number, Text};
use crate::query::column::{Cell, Column};
use crate::query::margin::{caveat, margin_cell, margin_column, plus_or_minus};
use crate::query::report::{Report, Row, fitted};
use crate::resolver::Resolver;

pub(crate) type CountedRows = Report<Counted>;

#[derive(Clone)]
pub(crate) struct Counted {
    pub(crate) game: Arc<Game>,
    pub(crate) odds: Odds,
    /// The sentences that follow the table.
    pub(crate) remarks: Vec<String>,
}

impl Counted {
    fn widest_margin(&self) -> Option<f64> {
        self.odds.ways.values().filter_map(|&ways| self.odds.margin(ways)).reduce(f64::max)
    }

    pub(super) fn caveat(&self) -> Option<Note> {
        self.widest_margin().map(|margin| caveat(self.odds.deals().into(), margin))
    }

    /// A few words on how the figures were reached.
    pub(crate) fn basis(&self) -> String {
        let deals = show::fitted(self.odds.deals(), 15);
        match self.widest_margin().map(plus_or_minus) {
            Some(margin) => format!("estimate {margin} · {deals} deals"),
            None => format!("exact · {deals} deals"),
        }
    }
}

/// A figure, with a `~` for a person to see if it is an estimate.
pub(super) fn marked(figure: Cell<'static>, odds: &Odds) -> Cell<'static> {
    match odds.is_estimate {
        true => Cell::Phrased(figure.in_full().into(), vec![format!("~{}", figure.rounded())]),
        false => figure,
    }
}

/// A list whose plain text is as the screen has it, where an estimate is marked.
pub(super) fn as_shown<T>(columns: Vec<Column>, rows: Vec<Row>, data: T) -> Report<T> {
    let text = |cell: &Cell| match cell {
        Cell::Phrased(_, phrases) => phrases[0].clone(),
        other => other.rounded().into_owned(),
    };
    let plain = rows.iter().map(|row| row.iter().map(text).collect_vec()).collect_vec();
    Report::of_rows(columns, rows, data).worded_as(plain)
}

pub(super) fn table(
    game: Arc<Game>,
    held: Vec<usize>,
    method: Method,
    resolver: &Resolver,
) -> Result<CountedRows> {
    let is_of_all = held.is_empty();
    let odds = Odds::of(&game, Start { held, thrown: Vec::new() }, method, resolver.progress)?;
    let deals = odds.deals();
    let row = |(outcome, ways): (_, u128)| {
        let (name, share) =
            (Cell::text(game.name_of(outcome)), Cell::Chance(ways.into(), deals.into()));
        // The deals of a sample are no count of anything, so an estimate has its margin instead.
        match odds.margin(ways) {
            Some(margin) => vec![name, marked(share, &odds), margin_cell(margin)],
            None => vec![name, Cell::Huge(ways.into()), share],
        }
    };
    let rows = odds.listed(&game).into_iter().map(row).collect_vec();
    let result =
        fitted(&rows, 0, "result", if game.is_total() { Number } else { Text }).shrinking_to(12);
    let columns = match odds.is_estimate {
        true => vec![result, fitted(&rows, 1, "share", Number), margin_column()],
        false => {
            let hands = Column::new("hands", Number, grouped(deals).len()).shrinking_to(9);
            vec![result, hands.priority(2), fitted(&rows, 2, "share", Number).priority(1)]
        }
    };
    let mean = || match (odds.mean(&game), odds.margin_of_mean(&game)) {
        (mean, Some(margin)) => {
            format!("The mean is ~{:.3} ±{:.3} points.", mean.round_dp(3), margin + 5e-4)
        }
        (mean, None) => format!("The mean is {} points.", mean.round_dp(6).normalize()),
    };
    let mut remarks = Vec::from_iter(game.has_points().then(mean));
    if is_of_all {
        remarks.extend(odds.remarks(&game, resolver)?);
    }
    let remark = Some(remarks.join("\n")).filter(|it| !it.is_empty());
    Ok(Report { remark, ..as_shown(columns, rows, Counted { game, odds, remarks }) })
}
