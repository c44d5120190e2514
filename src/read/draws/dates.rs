//! Finds where a table keeps its dates.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::cell::{Value, holds_numbers};
use super::headers;
use crate::error::{Error, Result, bail, fault};
use crate::io::show::quoted;
use crate::named::stored_as_text;
use crate::read::date::{DateOrder, WrittenDate, month_named};
use crate::read::remarks::is_an_error;
use crate::read::words::Words;
use crate::read::{ColumnGroup, ColumnList, Frame, Row, SAMPLE, Table, WIDEST, shape_of};

/// Where a person says that the dates are: in one column, in three, or in none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct DateColumns(pub(crate) Vec<usize>);

impl DateColumns {
    pub(super) fn cells(&self, table: &Table) -> Result<Option<DateCells>> {
        match self.0.len() {
            0 => Ok(None),
            1 | 3 => DateCells::among(table, |at| self.0.contains(at), true).map(Some).ok_or_else(
                || fault!(DateColumns => "column {self} holds no dates: name another, or none,"),
            ),
            _ => {
                bail!(DateColumns => "a date is in one column, or in three for its day, month and year: name those")
            }
        }
    }
}

impl FromStr for DateColumns {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.parse::<ColumnList>() {
            _ if text.eq_ignore_ascii_case("none") => Ok(Self(Vec::new())),
            Ok(list) => Ok(Self(list.all().collect())),
            Err(_) => bail!("{} is not where dates are: write 1, 2+3+4 or none", quoted(text)),
        }
    }
}

impl fmt::Display for DateColumns {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.0.is_empty() { f.write_str("none") } else { ColumnGroup(self.0.clone()).fmt(f) }
    }
}

stored_as_text!(DateColumns);

#[derive(Clone, Copy, Debug)]
pub(super) enum DateCells {
    Cell(usize),
    Serial(usize),
    /// Three columns, in an order that makes a date of them.
    Split([usize; 3]),
}

impl DateCells {
    /// Finds the dates among the columns that are not known to hold `draws`.
    pub(super) fn find(table: &Table, draws: Option<&ColumnList>) -> Option<Self> {
        Self::among(table, |&at| !draws.is_some_and(|draws| draws.has(at)), false)
    }

    /// If the columns were `named` by a person, any date in them will do.
    fn among(table: &Table, is_open: impl Fn(&usize) -> bool, named: bool) -> Option<Self> {
        let rows = table.rows().take(SAMPLE).collect_vec();
        let width = rows.iter().map(Row::len).max()?.min(WIDEST);
        let has_figures =
            shape_of(table, |it| holds_numbers(it) || WrittenDate::parse(it).is_some());
        let frame = Frame::find(table, |row| row.at >= SAMPLE || has_figures(row));
        let under = |word| frame.names().iter().take(WIDEST).position(|it| Words::of(it).has(word));
        let numbers = |at: usize| rows.iter().filter_map(move |row| Value::of(row.get(at)).whole());
        // A draw's serial number can pass for a date such as 01012024.
        let is_bare = |&at: &usize| numbers(at).next().is_some();
        let mut sources = (0..width).sorted_by_cached_key(is_bare).map(Self::Cell).collect_vec();
        if let [Some(year), Some(month), Some(day)] = ["year", "month", "day"].map(under) {
            sources.push(Self::Split([year, month, day]));
        }
        // Years repeat from row to row, which tells them from rounds such as 2001, 2002 and 2003.
        let repeats = |at| numbers(at).tuple_windows().any(|(a, b)| a == b);
        let years = (0..width).filter(|&at| numbers(at).any(|year| year >= 1000));
        for year in years.filter(|&at| named || numbers(at).count() < 3 || repeats(at)) {
            sources.extend(year.checked_sub(2).map(|first| Self::Split([first, first + 1, year])));
            sources.push(Self::Split([year, year + 1, year + 2]));
            sources.push(Self::Split([year, year + 2, year + 1]));
        }
        // Spreadsheet day numbers could as well count the draws, so they are looked for only under
        // a date header, in the first column of a table with no header, or where the person said.
        let is_headless = rows[0].cells().any(|cell| Value::of(cell).whole().is_some());
        // `Day` may also stand over the draws of the day, but those jump about.
        let is_steady = |&at: &usize| {
            numbers(at).tuple_windows().map(|(a, b)| a.abs_diff(b) <= 7).dedup().eq([true])
        };
        let serial = under(headers::DATES).or(under("day").filter(is_steady));
        sources.extend(serial.or(is_headless.then_some(0)).map(Self::Serial));
        sources.extend((0..width).filter(|_| named).map(Self::Serial));

        let has_numbers = |row: &&Row| row.cells().take(WIDEST).any(holds_numbers);
        let with_numbers = rows.iter().filter(has_numbers).count();
        let merit = |source: Self| {
            let first = source.columns()[0];
            let is_named = Words::of(frame.name(first)).has(headers::DATES);
            let has_a_date =
                |row| source.read(row).is_some() || (is_named && source.any(row, is_an_error));
            let hits =
                rows.iter().filter(|&&row| row.filled().count() > 1 && has_a_date(row)).count();
            let is_one_cell = matches!(source, Self::Cell(_));
            // One written date may be a title's, but two are not chance.
            let is_sure =
                || (is_one_cell && !is_bare(&first)) || source.is_merged(rows.iter().copied());
            let covers = hits > 0 && (named || hits * 2 >= with_numbers || (hits > 1 && is_sure()));
            let is_own = !headers::names_another_day(frame.name(first));
            covers.then_some(((is_own, is_one_cell && hits * 2 >= rows.len(), hits), source))
        };
        sources.retain(|it| it.columns().iter().all(&is_open) && it.columns().iter().all_unique());
        // On a tie the earlier one wins.
        sources.into_iter().filter_map(merit).rev().max_by_key(|it| it.0).map(|it| it.1)
    }

    pub(super) fn columns(self) -> Vec<usize> {
        match self {
            Self::Cell(column) | Self::Serial(column) => vec![column],
            Self::Split(columns) => columns.into_iter().sorted().collect(),
        }
    }

    /// Whether `test` holds for one of its cells in a row.
    pub(super) fn any(self, row: Row, test: impl Fn(&str) -> bool) -> bool {
        match self {
            Self::Cell(column) | Self::Serial(column) => test(row.get(column)),
            Self::Split(columns) => columns.iter().any(|&at| test(row.get(at))),
        }
    }

    pub(super) fn is_blank(self, row: Row) -> bool {
        !self.any(row, |cell| !cell.is_empty())
    }

    /// Whether the dates were in merged cells. Those are saved with the date on a day's first row
    /// only, so many rows lack one. A row of totals lacks a date too, but there is only one such
    /// row.
    pub(super) fn is_merged<'a>(self, rows: impl Iterator<Item = Row<'a>>) -> bool {
        let is_bare = |row: Row| self.is_blank(row) && row.cells().take(WIDEST).any(holds_numbers);
        let (bare, all) =
            rows.fold((0, 0), |(bare, all), row| (bare + usize::from(is_bare(row)), all + 1));
        bare > 1 && bare * 5 > all
    }

    pub(super) fn text(self, row: Row) -> String {
        self.columns().iter().map(|&at| row.get(at)).join("/")
    }

    /// Says where the dates are, with those of any other `blocks`, and how they were read.
    pub(super) fn describe(self, blocks: &[usize], order: Option<DateOrder>) -> String {
        let how = match (self, order) {
            (Self::Serial(_), _) => " (spreadsheet day numbers)",
            (_, Some(order)) => &format!(" ({})", order.in_words()),
            (_, None) => "",
        };
        let blocks = blocks.iter().map(|at| format!(",{}", at + 1)).join("");
        format!("dates from {}{blocks}{how}", ColumnGroup(self.columns()))
    }

    pub(super) fn read(self, row: Row) -> Option<WrittenDate> {
        let number = |column| Value::of(row.get(column)).whole();
        match self {
            Self::Cell(column) => WrittenDate::parse(row.get(column)),
            Self::Serial(column) => WrittenDate::from_serial(number(column)?),
            Self::Split(columns @ [first, _, last]) => {
                number(first).max(number(last)).filter(|&year| year >= 1000)?;
                let part = |at: usize| match number(at) {
                    Some(number) => Some(number.to_string()),
                    None => month_named(row.get(at)).map(|_| row.get(at).to_owned()),
                };
                let [first, second, third] = columns.map(part);
                WrittenDate::parse(&[first?, second?, third?].join(" "))
            }
        }
    }

    /// For each column of `draws`, the column of its dates if those are not these. Some pages are
    /// printed in blocks side by side, each with its own dates before its draws.
    pub(super) fn of_blocks(self, frame: &Frame, draws: &ColumnList) -> Vec<Option<usize>> {
        let (rows, own) = (frame.body().take(SAMPLE).collect_vec(), self.columns()[0]);
        let heads_a_block = |&at: &usize| {
            let filled = rows.iter().map(|row| row.get(at)).filter(|cell| !cell.is_empty());
            let (dates, name) =
                (filled.clone().filter_map(WrittenDate::parse).count(), frame.name(at));
            let is_alike = name == frame.name(own) || Words::of(name).has("date");
            dates * 2 >= filled.count().max(1) && is_alike && !headers::names_another_day(name)
        };
        let heads = (own + 1..WIDEST).filter(heads_a_block).collect_vec();
        let starts = draws.0.iter().map(ColumnGroup::first);
        let (first, last) = starts.clone().minmax().into_option().unwrap_or_default();
        let dates_lead = own < first && heads.last() < Some(&last);
        // The blocks before the first draws were left out, and may have dates under the same header.
        let is_own = |at: usize| match at < first {
            true => at > own + 1 && frame.name(at) == frame.name(own),
            false => dates_lead,
        };
        starts.map(|start| heads.iter().copied().rfind(|&at| at < start && is_own(at))).collect()
    }
}
