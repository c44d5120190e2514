//! A lotto's history by itself: its draws, and the chart of its balls.

use std::sync::Arc;

use crate::error::Result;
use crate::lottery::charts::Frequency;
use crate::lotto::{BallChart, LottoSpec};
use crate::query::column::{Cell, Column, ColumnKind};
use crate::query::lottery::dated;
use crate::query::report::{Report, number_columns};
use crate::query::sorting::sorted;
use crate::resolver::Resolver;

/// The oldest first.
pub(super) fn draws(spec: &LottoSpec, resolver: &Resolver) -> Result<Report> {
    let draws = spec.draws(&*spec.game.read(resolver)?, resolver)?;
    let column = Column::new("balls", ColumnKind::Text, 26).shrinking_to(12);
    Ok(dated(column, draws.len(), move |at| (draws[at].date, draws[at].slip.to_string())))
}

pub(super) fn chart(spec: &LottoSpec, resolver: &Resolver) -> Result<Report<Arc<BallChart>>> {
    let chart = Arc::new(spec.chart(resolver)?);
    let cells = |row: &Frequency| {
        let (drum, ball) =
            row.label.strip_prefix('+').map_or(("main", &*row.label), |ball| ("extra", ball));
        let [count, expected, skip] = row.cells();
        vec![Cell::Whole(ball.parse().unwrap_or(0)), count, expected, skip, Cell::text(drum)]
    };
    let mut columns = number_columns(&["ball", "draws", "expected", "skip"]);
    columns.push(Column::new("drum", ColumnKind::Text, 5));
    let rows = chart.rows.iter().map(cells).collect();
    let (len, remark) = (chart.rows.len(), Some(chart.fairness.to_string()));
    let table = Report::of_rows(columns, rows, chart.clone()).worded(move |at| {
        let row = &chart.rows[at];
        [row.label.clone()].into_iter().chain(row.in_words("draws")).collect()
    });
    Ok(Report { source: sorted(&table, len, spec.sort.as_deref())?, remark, ..table })
}
