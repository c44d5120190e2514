//! A history by itself: its draws, and its charts.

use std::sync::Arc;

use rust_decimal::Decimal;

use crate::error::Result;
use crate::lottery::charts::{Chart, Frequencies, Frequency, expected_text};
use crate::lottery::history::History;
use crate::lottery::{ChartSpec, DrawsSpec};
use crate::query::column::{Cell, Column, ColumnKind};
use crate::query::report::Report;
use crate::query::rows::Rows;
use crate::query::sorting::sorted;
use crate::resolver::{Cost, Resolver};
use crate::source::RowSource;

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
        let copy = draw.clone();
        let cells = move |row| {
            let (date, number) = copy(row);
            vec![date.map_or(Cell::Empty, Cell::Day), Cell::Text(number.into())]
        };
        let report = Report::new(columns, " ", len, cells).worded(move |row| {
            let (date, number) = draw(row);
            date.map(|date| date.to_string()).into_iter().chain([number]).collect()
        });
        let source = sorted(&report, len, self.sort.as_deref())?;
        Ok(Report { source, ..report })
    }
}

impl ChartSpec {
    pub(crate) fn resolve(&self, resolver: &Resolver) -> Result<ChartRows> {
        let DrawsSpec { history, window, sort } = &self.draws;
        let history = history.read(*window, resolver)?;
        resolver.afford(Cost::Long.moment_or(history.draws() <= 50_000))?;
        let data = Frequencies::of(self.chart, &history);
        let len = data.rows.len();
        let rows = ChartRows { data, history, source: RowSource::numbered(len) };
        Ok(ChartRows { source: sorted(&rows, len, sort.as_deref())?, ..rows })
    }
}

pub(crate) struct ChartRows {
    pub(crate) data: Frequencies,
    pub(crate) history: Arc<History>,
    source: RowSource,
}

impl ChartRows {
    /// What a row stands for, and what its count is called.
    pub(crate) fn nouns(&self) -> [&'static str; 2] {
        match self.data.chart {
            Chart::Digits => ["digit", "draws"],
            Chart::Pairs => ["pair", "hits"],
            Chart::Sums => ["sum", "hits"],
            Chart::Boxes => ["box", "hits"],
        }
    }

    /// Every digit has the same expected count, so the chart of digits has no column for it.
    fn lists_expected(&self) -> bool {
        self.data.chart != Chart::Digits
    }
}

impl Rows for ChartRows {
    fn source(&self) -> RowSource {
        self.source.clone()
    }

    fn columns(&self) -> Vec<Column> {
        let [label, count] = self.nouns();
        let is_text = matches!(self.data.chart, Chart::Pairs | Chart::Boxes);
        let kind = if is_text { ColumnKind::Label } else { ColumnKind::Number };
        let totals = [Some(count), self.lists_expected().then_some("expected"), Some("skip")];
        let names = self.data.places.iter().map(|name| &**name).chain(totals.into_iter().flatten());
        let figures = names.map(|name| Column::new(name.to_owned(), ColumnKind::Number, 6));
        [Column::new(label, kind, 6)].into_iter().chain(figures).collect()
    }

    fn cells(&self, row: &[usize]) -> Vec<Cell<'_>> {
        let Frequency { label, in_place, count, expected, skip } = &self.data.rows[row[0]];
        let mut cells = vec![match self.data.chart {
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
        let row @ Frequency { label, in_place, count, expected, skip } = &self.data.rows[row[0]];
        each(label);
        if !in_place.is_empty() {
            each(&self.data.in_places(row));
        }
        each(&format!("{} {count} (expected {})", self.nouns()[1], expected_text(*expected)));
        each(&skip.map_or("did not fall".to_owned(), |skip| format!("skip {skip}")));
    }

    fn remark(&self) -> Option<String> {
        Some(self.data.fairness.to_string())
    }
}
