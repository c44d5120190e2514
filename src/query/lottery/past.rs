//! A history by itself: its draws, and its charts.

use std::sync::Arc;

use jiff::civil::Date;
use rust_decimal::Decimal;

use crate::error::Result;
use crate::lottery::charts::{Chart, Frequencies, Frequency, expected_text};
use crate::lottery::{ChartSpec, DrawsSpec};
use crate::query::column::{Cell, Column, ColumnKind};
use crate::query::report::Report;
use crate::query::sorting::sorted;
use crate::resolver::{Cost, Resolver};

/// Past draws of digits or of balls. `draw` gives a row's date, and the text for the column `drawn`.
pub(in crate::query) fn dated(
    drawn: Column,
    len: usize,
    draw: impl Fn(usize) -> (Option<Date>, String) + Clone + Send + Sync + 'static,
) -> Report {
    let columns = vec![Column::new("date", ColumnKind::Text, "2019-04-01".len()), drawn];
    let copy = draw.clone();
    let cells = move |row| {
        let (date, text) = copy(row);
        vec![date.map_or(Cell::Empty, Cell::Day), Cell::Text(text.into())]
    };
    Report::new(columns, " ", len, cells).worded(move |row| {
        let (date, text) = draw(row);
        date.map(|date| date.to_string()).into_iter().chain([text]).collect()
    })
}

impl DrawsSpec {
    /// The draws as read, in file order.
    pub(crate) fn resolve(&self, resolver: &Resolver) -> Result<Report> {
        let read = self.history.draws(self.window, false, resolver)?;
        let column = Column::new("number", ColumnKind::Label, read.digits.get());
        let len = read.draws.len();
        let draw = move |row: usize| (read.draws[row].0, read.digits.format(read.draws[row].1));
        let report = dated(column, len, draw);
        Ok(Report { source: sorted(&report, len, self.sort.as_deref())?, ..report })
    }
}

impl Frequency {
    /// Its count, its expected count and its skip.
    pub(in crate::query) fn cells(&self) -> [Cell<'static>; 3] {
        // An expected count of digits is a whole number of millionths, so that is exact.
        let expected = Decimal::new((self.expected * 1e6).round() as i64, 6).normalize();
        [Cell::count(self.count), Cell::Exact(expected), self.skip.map_or(Cell::Empty, Cell::count)]
    }

    /// The same in plain text, where the count is called `noun`.
    pub(in crate::query) fn in_words(&self, noun: &str) -> [String; 2] {
        [
            format!("{noun} {} (expected {})", self.count, expected_text(self.expected)),
            self.skip.map_or("did not fall".to_owned(), |skip| format!("skip {skip}")),
        ]
    }
}

pub(crate) type ChartRows = Report<Arc<Frequencies>>;

impl ChartSpec {
    pub(crate) fn resolve(&self, resolver: &Resolver) -> Result<ChartRows> {
        let DrawsSpec { history, window, sort } = &self.draws;
        let history = history.read(*window, resolver)?;
        resolver.afford(Cost::Long.moment_or(history.draws() <= 50_000))?;
        let data = Arc::new(Frequencies::of(self.chart, history));
        let [label, noun] = self.chart.nouns();
        let is_text = matches!(self.chart, Chart::Pairs | Chart::Boxes);
        // Every digit has the same expected count, so the chart of digits has no column for it.
        let lists_expected = self.chart != Chart::Digits;

        let kind = if is_text { ColumnKind::Label } else { ColumnKind::Number };
        let totals = [Some(noun), lists_expected.then_some("expected"), Some("skip")];
        let names = data.places.iter().map(|name| &**name).chain(totals.into_iter().flatten());
        let figures = names.map(|name| Column::new(name.to_owned(), ColumnKind::Number, 6));
        let columns = [Column::new(label, kind, 6)].into_iter().chain(figures).collect();
        let cells = |(at, row): (usize, &Frequency)| {
            let [count, expected, skip] = row.cells();
            let mut cells = vec![if is_text { Cell::text(&row.label) } else { Cell::count(at) }];
            cells.extend(row.in_place.iter().copied().map(Cell::count).chain([count]));
            cells.extend(lists_expected.then_some(expected).into_iter().chain([skip]));
            cells
        };
        let rows = data.rows.iter().enumerate().map(cells).collect();
        let (len, remark) = (data.rows.len(), Some(data.fairness.to_string()));
        let table = Report::of_rows(columns, rows, data.clone()).worded(move |at| {
            let row = &data.rows[at];
            let places = (!row.in_place.is_empty()).then(|| data.in_places(row));
            [row.label.clone()].into_iter().chain(places).chain(row.in_words(noun)).collect()
        });
        Ok(Report { source: sorted(&table, len, sort.as_deref())?, remark, ..table })
    }
}
