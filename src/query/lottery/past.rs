//! A history by itself: its draws, and its charts.

use std::sync::Arc;

use rust_decimal::Decimal;

use crate::error::Result;
use crate::lottery::HistorySpec;
use crate::lottery::charts::{Census, Chart, Tallied, expected_text};
use crate::lottery::history::History;
use crate::lottery::window::Window;
use crate::query::column::{Cell, Column, ColumnKind};
use crate::query::report::Report;
use crate::query::rows::Rows;
use crate::query::sorting::sorted;
use crate::resolver::{Cost, Resolver};
use crate::source::RowSource;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DrawsSpec {
    pub(crate) history: HistorySpec,
    pub(crate) window: Window,
    /// The name of a column.
    pub(crate) sort: Option<String>,
}

impl DrawsSpec {
    /// The draws as read, in file order.
    pub(crate) fn resolve(&self, resolver: &Resolver) -> Result<Report> {
        let read = self.history.draws(self.window, false, resolver)?;
        let columns = vec![
            Column::new("date", ColumnKind::Text, "2019-04-01".len()),
            Column::new("number", ColumnKind::Label, read.digits.get()),
        ];
        let len = read.draws.len();
        let draw = move |row: usize| (read.draws[row].0, read.digits.format(read.draws[row].1));
        let cells = {
            let draw = draw.clone();
            move |row| {
                let (date, number) = draw(row);
                vec![date.map_or(Cell::Empty, Cell::Day), Cell::Text(number.into())]
            }
        };
        let report = Report::new(columns, " ", len, cells).worded(move |row| {
            let (date, number) = draw(row);
            date.map(|date| date.to_string()).into_iter().chain([number]).collect()
        });
        let source = sorted(&report, len, self.sort.as_deref())?;
        Ok(report.in_order(source))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ChartSpec {
    pub(crate) draws: DrawsSpec,
    pub(crate) chart: Chart,
}

impl ChartSpec {
    pub(crate) fn resolve(&self, resolver: &Resolver) -> Result<ChartRows> {
        let DrawsSpec { history, window, sort } = &self.draws;
        let history = history.read(*window, resolver)?;
        resolver.afford(Cost::Long.moment_or(history.draws() <= 50_000))?;
        let census = Census::of(self.chart, &history);
        let len = census.rows.len();
        let rows = ChartRows { census, history, source: RowSource::numbered(len) };
        Ok(ChartRows { source: sorted(&rows, len, sort.as_deref())?, ..rows })
    }
}

pub(crate) struct ChartRows {
    pub(crate) census: Census,
    pub(crate) history: Arc<History>,
    source: RowSource,
}

impl ChartRows {
    /// What a row stands for, and what its count is called.
    pub(crate) fn nouns(&self) -> [&'static str; 2] {
        match self.census.chart {
            Chart::Digits => ["digit", "draws"],
            Chart::Pairs => ["pair", "hits"],
            Chart::Sums => ["sum", "hits"],
            Chart::Boxes => ["box", "hits"],
        }
    }

    /// Every digit has the same expected count, so the chart of digits has no column for it.
    fn lists_expected(&self) -> bool {
        self.census.chart != Chart::Digits
    }
}

impl Rows for ChartRows {
    fn source(&self) -> RowSource {
        self.source.clone()
    }

    fn columns(&self) -> Vec<Column> {
        let [label, count] = self.nouns();
        let is_text = matches!(self.census.chart, Chart::Pairs | Chart::Boxes);
        let label =
            Column::new(label, if is_text { ColumnKind::Label } else { ColumnKind::Number }, 6);
        let names = [Some(count), self.lists_expected().then_some("expected"), Some("skip")];
        let names =
            self.census.places.iter().cloned().chain(names.into_iter().flatten().map(Into::into));
        [label]
            .into_iter()
            .chain(names.map(|name: String| Column::new(name, ColumnKind::Number, 6)))
            .collect()
    }

    fn cells(&self, row: &[usize]) -> Vec<Cell<'_>> {
        let Tallied { label, in_place, count, expected, skip } = &self.census.rows[row[0]];
        let mut cells = vec![match self.census.chart {
            Chart::Pairs | Chart::Boxes => Cell::Text(label.into()),
            Chart::Digits | Chart::Sums => Cell::count(row[0]),
        }];
        cells.extend(in_place.iter().chain([count]).map(|&count| Cell::count(count)));
        // An expected count is a whole number of millionths, so this is exact.
        let expected = Decimal::new((expected * 1e6).round() as i64, 6).normalize();
        cells.extend(self.lists_expected().then_some(Cell::Exact(expected)));
        cells.push(skip.map_or(Cell::Empty, Cell::count));
        cells
    }

    fn separator(&self) -> &'static str {
        "\t"
    }

    fn parts(&self, row: &[usize], each: &mut dyn FnMut(&str)) {
        let row @ Tallied { label, in_place, count, expected, skip } = &self.census.rows[row[0]];
        each(label);
        if !in_place.is_empty() {
            each(&self.census.in_places(row));
        }
        each(&format!("{} {count} (expected {})", self.nouns()[1], expected_text(*expected)));
        each(&skip.map_or("did not fall".to_owned(), |skip| format!("skip {skip}")));
    }

    fn remark(&self) -> Option<String> {
        Some(self.census.fairness.to_string())
    }
}
