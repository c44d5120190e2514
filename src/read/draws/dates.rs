//! Finds where a table keeps its dates, and which comes first, the day or the month.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use jiff::civil::Date;

use super::candidate::Dated;
use super::cell::{Value, holds_numbers};
use super::headers;
use crate::error::{Error, Result, bail, fault};
use crate::io::show::{Skipped, counted, quoted};
use crate::named::{named_enum, stored_as_text};
use crate::read::date::{WrittenDate, month_named};
use crate::read::words::Words;
use crate::read::{ColumnGroup, ColumnList, Frame, Row, SAMPLE, TOP, Table, WIDEST};

named_enum! {
    pub(crate) enum DateOrder as "date order" {
        Dmy = "dmy": "Day, month, year",
        Mdy = "mdy": "Month, day, year",
        Ymd = "ymd": "Year, month, day, where the year has two digits",
    }
}

/// Where a person says that the dates are: in one column, in three, or in none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct DateColumns(pub(crate) Vec<usize>);

impl DateColumns {
    pub(super) fn cells(&self, table: &Table) -> Result<Option<DateCells>> {
        match self.0.len() {
            0 => Ok(None),
            1 | 3 => DateCells::among(table, &|column| self.0.contains(&column), true).map(Some).ok_or_else(
                || fault!(DateColumns => "column {self} holds no dates: name another, or none,"),
            ),
            _ => bail!(DateColumns => "a date is in one column, or in three for its day, month and year: name those"),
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
    /// A date in three columns. If `certain`, `first` is the month; otherwise it may be the day.
    Split {
        year: usize,
        first: usize,
        second: usize,
        certain: bool,
    },
}

impl DateCells {
    /// Finds the dates among the columns that are not known to hold `draws`.
    pub(super) fn find(table: &Table, draws: Option<&ColumnList>) -> Option<Self> {
        Self::among(table, &|column| !draws.is_some_and(|draws| draws.has(column)), false)
    }

    /// If the columns were `named` by a person, any date in them will do.
    fn among(table: &Table, is_open: &dyn Fn(usize) -> bool, named: bool) -> Option<Self> {
        let rows = table.rows().take(SAMPLE).collect_vec();
        let width = rows.iter().map(Row::len).max()?.min(WIDEST);
        let with_numbers =
            rows.iter().filter(|row| row.cells().take(WIDEST).any(holds_numbers)).count();
        let dated = |source: Self| {
            rows.iter().filter(move |&&row| row.filled().count() > 1 && source.read(row).is_some())
        };
        // On a tie the earlier candidate wins.
        let best = |sources: Vec<Self>| {
            let open =
                sources.into_iter().filter(|source| source.columns().into_iter().all(is_open));
            let scored = open.map(|source| (dated(source).count(), source));
            scored.filter(|scored| scored.0 > 0).rev().max_by_key(|scored| scored.0)
        };
        let covers = |&(hits, source): &(usize, Self)| {
            named
                || hits * 2 >= with_numbers
                || (hits > 1 && source.is_merged(rows.iter().copied()))
        };
        let under = |word: &str| {
            let is_named = |cell: &str| Words::of(cell).has(word);
            rows.iter().take(TOP).find_map(|row| row.cells().take(WIDEST).position(is_named))
        };
        let is_another_day = |&column: &usize| {
            let cells = rows.iter().map(|row| row.get(column));
            cells
                .take_while(|cell| WrittenDate::parse(cell).is_none())
                .last()
                .is_some_and(headers::names_another_day)
        };
        // A draw's serial number can pass for a date such as 01012024.
        let is_bare = |column| rows.iter().any(|row| Value::of(row.get(column)).number().is_some());
        let columns = (0..width).sorted_by_cached_key(|&at| (is_another_day(&at), is_bare(at)));
        let cell = best(columns.map(Self::Cell).collect());
        if let Some((_, source)) = cell.filter(|found| found.0 * 2 >= rows.len()) {
            return Some(source);
        }
        if let (Some(year), Some(first), Some(second)) =
            (under("year"), under("month"), under("day"))
            && [year, first, second].iter().all_unique()
            && let Some((_, source)) =
                best(vec![Self::Split { year, first, second, certain: true }])
        {
            return Some(source);
        }
        let mut sources = Vec::new();
        for year in 0..width {
            // Years repeat from row to row, which tells them from rounds such as 2001, 2002 and
            // 2003.
            let years =
                rows.iter().filter_map(|row| Value::of(row.get(year)).number()).collect_vec();
            let repeats = years.iter().tuple_windows().filter(|(a, b)| a == b).count();
            if named || years.len() < 3 || repeats > 0 {
                let before = |first| Self::Split { year, first, second: year - 1, certain: false };
                let after = |first, second| Self::Split { year, first, second, certain: true };
                sources.extend(year.checked_sub(2).map(before));
                sources.extend([after(year + 1, year + 2), after(year + 2, year + 1)]);
            }
        }
        // Spreadsheet day numbers could as well count the draws, so they are looked for only under
        // a date header, in the first column of a table with no header, or where the person said.
        let headless = rows[0].cells().any(|cell| Value::of(cell).number().is_some());
        sources.extend(under(headers::DATES).or(headless.then_some(0)).map(Self::Serial));
        sources.extend((0..width).filter(|_| named).map(Self::Serial));
        // One written date may be a title's, but two are not chance.
        let cell =
            cell.filter(|found| covers(found) || (found.0 > 1 && !is_bare(found.1.columns()[0])));
        [best(sources).filter(covers), cell]
            .into_iter()
            .flatten()
            .max_by_key(|found| found.0)
            .map(|found| found.1)
    }

    pub(super) fn is_blank(self, row: Row) -> bool {
        match self {
            Self::Cell(column) | Self::Serial(column) => row.get(column).is_empty(),
            Self::Split { year, first, second, .. } => {
                [year, first, second].iter().all(|&at| row.get(at).is_empty())
            }
        }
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

    pub(super) fn columns(self) -> Vec<usize> {
        match self {
            Self::Cell(column) | Self::Serial(column) => vec![column],
            Self::Split { year, first, second, .. } => {
                [year, first, second].into_iter().sorted().collect()
            }
        }
    }

    pub(super) fn read(self, row: Row) -> Option<WrittenDate> {
        let number = |column| Value::of(row.get(column)).number();
        match self {
            Self::Cell(column) => WrittenDate::parse(row.get(column)),
            Self::Serial(column) => WrittenDate::from_serial(number(column)?),
            Self::Split { year, first, second, certain } => {
                let year = number(year).filter(|year| (1900..2200).contains(year))?;
                match (month_named(row.get(first)), month_named(row.get(second))) {
                    (Some(month), _) => WrittenDate::new(year, month, number(second)?, true),
                    (_, Some(month)) => WrittenDate::new(year, month, number(first)?, true),
                    _ => WrittenDate::new(year, number(first)?, number(second)?, certain),
                }
            }
        }
    }
}

/// For each column of draws in `fields`, the column of its dates if that is not `source`. Some
/// pages are printed in blocks side by side, each with its own dates before its draws.
pub(super) fn of_blocks(
    frame: &Frame,
    source: Option<DateCells>,
    fields: &ColumnList,
) -> Vec<Option<usize>> {
    let Some(source) = source else { return vec![None; fields.0.len()] };
    let rows = frame.body().take(SAMPLE).collect_vec();
    let name = |column: usize| frame.name(column);
    let holds_dates = |&column: &usize| {
        let filled = rows.iter().map(|row| row.get(column)).filter(|cell| !cell.is_empty());
        let dates = filled.clone().filter_map(WrittenDate::parse).count();
        dates > 0 && dates * 2 >= filled.count()
    };
    let heads_a_block = |&column: &usize| {
        let is_alike =
            name(column) == name(source.columns()[0]) || Words::of(name(column)).has("date");
        holds_dates(&column) && is_alike && !headers::names_another_day(name(column))
    };
    let starts = fields.0.iter().map(|field| field.first().min(WIDEST));
    let (first, last) = starts.clone().minmax().into_option().unwrap_or_default();
    let dates_lead = source.columns()[0] < first && !(last..WIDEST).any(|at| heads_a_block(&at));
    // The blocks before the first draws were left out, and may have dates under the same header.
    let own = source.columns()[0];
    let is_twin = |&at: &usize| heads_a_block(&at) && name(at) == name(own);
    let earlier = (own + 2..first).rfind(is_twin);
    starts
        .map(|start| (first..start).rfind(heads_a_block).filter(|_| dates_lead).or(earlier))
        .collect()
}

/// The body's rows with their dates.
#[derive(Default)]
pub(super) struct DatedRows<'a> {
    pub(super) rows: Vec<Dated<'a>>,
    pub(super) order: Option<DateOrder>,
    /// How the dates were read, for the summary: ` (day first)`, for example.
    pub(super) how: &'static str,
    pub(super) notes: Vec<String>,
    /// Whether no row was left out.
    pub(super) is_whole: bool,
}

pub(super) fn of_rows<'a>(
    frame: &Frame<'a>,
    source: Option<DateCells>,
    given: Option<DateOrder>,
    are_needed: bool,
) -> Result<DatedRows<'a>> {
    let Some(source) = source else {
        let rows = frame.body().map(|row| (row, None)).collect();
        return Ok(DatedRows { rows, is_whole: true, ..DatedRows::default() });
    };
    let (mut written, mut undated, mut carried) = (Vec::new(), Skipped::default(), 0);
    let carries = source.is_merged(frame.body());
    for row in frame.body() {
        let above =
            written.last().filter(|_| carries && source.is_blank(row)).map(|&(_, date)| date);
        carried += usize::from(above.is_some());
        match above.or_else(|| source.read(row)) {
            Some(date) => written.push((row, date)),
            None => undated.add_with(row.line, || row.start()),
        }
    }
    let order = if are_needed { order(&written, given)? } else { None };
    let dated = written.into_iter().filter_map(|(row, date)| match resolve(date, order) {
        None if are_needed => {
            undated.add(row.line, row.get(source.columns()[0]));
            None
        }
        date => Some((row, date.filter(|_| are_needed))),
    });
    let rows = dated.collect();
    let how = match (source, order) {
        (DateCells::Serial(_), _) => " (spreadsheet day numbers)",
        (_, Some(DateOrder::Dmy)) => " (day first)",
        (_, Some(DateOrder::Mdy)) => " (month first)",
        (_, Some(DateOrder::Ymd)) => " (year first)",
        (_, None) => "",
    };
    let carried = (carried > 0).then(|| {
        format!("used the date from the row above for {} without one", counted(carried, "row"))
    });
    let notes = carried.into_iter().chain(undated.note("row", "with no readable date")).collect();
    Ok(DatedRows { rows, order, how, notes, is_whole: undated.is_empty() })
}

/// The order that the file's dates prove, checked against the one `given`. None if the order makes
/// no difference.
fn order(dated: &[(Row, WrittenDate)], given: Option<DateOrder>) -> Result<Option<DateOrder>> {
    let find = |test: fn(&WrittenDate) -> bool| {
        let (row, date) = dated.iter().find(|(_, date)| !date.certain && test(date))?;
        Some(format!("{}/{}/{} on line {}", date.first, date.second, date.year, row.line))
    };
    let unsure = || dated.iter().map(|dated| dated.1).filter(|date| !date.certain);
    match unsure().find(|date| !date.is_short) {
        Some(_) if given == Some(DateOrder::Ymd) => {
            bail!(DateOrder => "its dates end in a year of four digits: say which comes first")
        }
        None if given.is_none() && have_the_year_first(unsure()) => {
            return Ok(Some(DateOrder::Ymd));
        }
        _ => {}
    }
    match (find(|date| date.first > 12), find(|date| date.second > 12), given) {
        (Some(a), Some(b), None) => {
            bail!(
                DateOrder => "{a} has the day first and {b} the month: correct one, or say which comes first"
            )
        }
        (Some(day_first), None, Some(DateOrder::Mdy)) => {
            bail!(DayFirst => "{day_first} has the day first: read all dates that way")
        }
        (None, Some(month_first), Some(DateOrder::Dmy)) => {
            bail!(MonthFirst => "{month_first} has the month first: read all dates that way")
        }
        (_, _, Some(given)) => Ok(Some(given)),
        (Some(_), None, None) => Ok(Some(DateOrder::Dmy)),
        (None, Some(_), None) => Ok(Some(DateOrder::Mdy)),
        (None, None, None) => match find(|date| date.first != date.second) {
            Some(date) => bail!(
                DateOrder => "day and month cannot be told apart in {date}: say which is first"
            ),
            None => Ok(None),
        },
    }
}

/// Whether dates such as `24/03/20` start with the year. The day changes far more often than the
/// year, so a last part that keeps changing is the day.
fn have_the_year_first(dates: impl Iterator<Item = WrittenDate> + Clone) -> bool {
    let changes = |part: fn(WrittenDate) -> u32| dates.clone().map(part).dedup().count();
    let (first, second) = (changes(|date| date.first), changes(|date| date.second));
    changes(|date| date.year) > first.max(second).max(1) * 2
        && dates.clone().all(|date| date.year_first().is_some())
}

/// None for a day that the calendar lacks.
pub(super) fn resolve(date: WrittenDate, order: Option<DateOrder>) -> Option<Date> {
    let date = if order == Some(DateOrder::Ymd) { date.year_first()? } else { date };
    let day_first = !date.certain && order == Some(DateOrder::Dmy);
    let (month, day) =
        if day_first { (date.second, date.first) } else { (date.first, date.second) };
    Date::new(date.year as i16, month as i8, day as i8).ok()
}

/// The date that a person typed, unless its day and its month could be either way round.
pub(crate) fn plain_date(text: &str) -> Option<Date> {
    let date = WrittenDate::parse(text).filter(|date| !date.is_short)?;
    let readings = [DateOrder::Dmy, DateOrder::Mdy].map(|order| resolve(date, Some(order)));
    readings.into_iter().flatten().all_equal_value().ok()
}
