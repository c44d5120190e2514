//! Finds where a table keeps its dates, and which comes first, the day or the month.

use std::iter::from_fn;
use std::ops::Range;

use itertools::Itertools;
use jiff::civil::Date;

use super::cell::Value;
use super::field::DrawCells;
use super::headers;
use super::spelling::{Spelled, month_named};
use crate::error::{Result, bail};
use crate::io::table::{Row, Table};
use crate::io::text::Text;
use crate::named::named_enum;

/// How many rows decide where the dates are.
const SAMPLE: usize = 300;
pub(super) const WIDEST: usize = 100;

named_enum! {
    pub(crate) enum DateOrder as "date order" {
        Dmy = "dmy": "Day, month, year",
        Mdy = "mdy": "Month, day, year",
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum DateCells {
    Cell(usize),
    Serial(usize),
    /// With `certain`, `first` is the month.
    Split {
        year: usize,
        first: usize,
        second: usize,
        certain: bool,
    },
}

impl DateCells {
    pub(super) fn find(table: &Table) -> Option<Self> {
        let rows = table.rows().take(SAMPLE).collect_vec();
        let width = rows.iter().map(Row::len).max()?.min(WIDEST);
        let hits = |source: Self| {
            rows.iter()
                .filter(|&&row| row.filled().count() > 1 && source.read(row).is_some())
                .count()
        };
        let named = |word: &str| {
            let names = |cell: &str| cell.to_lowercase().split([' ', '_']).any(|part| part == word);
            rows.iter().take(10).find_map(|row| row.cells().position(names))
        };
        // On a tie the earlier candidate wins.
        let best = |sources: Vec<Self>| {
            let scored = sources.into_iter().map(|source| (hits(source), source));
            scored.filter(|scored| scored.0 > 0).rev().max_by_key(|scored| scored.0)
        };
        let is_another_day = |&column: &usize| {
            let above = rows
                .iter()
                .map(|row| row.get(column))
                .take_while(|cell| Spelled::parse(cell).is_none());
            above.last().is_some_and(|name| headers::names_another_day(&name.to_lowercase()))
        };
        // A draw's serial number can pass for a date such as 01012024.
        let is_bare = |column| rows.iter().any(|row| Value::of(row.get(column)).number().is_some());
        let columns = (0..width).sorted_by_cached_key(|&at| (is_another_day(&at), is_bare(at)));
        let cell = best(columns.map(Self::Cell).collect());
        if let Some((hits, source)) = cell
            && hits * 2 >= rows.len()
        {
            return Some(source);
        }
        if let (Some(year), Some(first), Some(second)) =
            (named("year"), named("month"), named("day"))
            && [year, first, second].iter().all_unique()
        {
            return Some(Self::Split { year, first, second, certain: true });
        }
        let mut sources: Vec<Self> = cell.map(|cell| cell.1).into_iter().collect();
        for year in 0..width {
            let before = year.checked_sub(2).map(|first| Self::Split {
                year,
                first,
                second: year - 1,
                certain: false,
            });
            let after = |first, second| Self::Split { year, first, second, certain: true };
            sources.extend(
                before.into_iter().chain([after(year + 1, year + 2), after(year + 2, year + 1)]),
            );
        }
        // Unnamed, a column of such numbers could as well count the draws.
        let headless = rows[0].cells().any(|cell| Value::of(cell).number().is_some());
        sources.extend(named("date").or(headless.then_some(0)).map(Self::Serial));
        best(sources).map(|found| found.1)
    }

    pub(super) fn columns(self) -> Vec<usize> {
        match self {
            Self::Cell(column) | Self::Serial(column) => vec![column],
            Self::Split { year, first, second, .. } => {
                [year, first, second].into_iter().sorted().collect()
            }
        }
    }

    pub(super) fn read(self, row: Row) -> Option<Spelled> {
        let number = |column| Value::of(row.get(column)).number();
        match self {
            Self::Cell(column) => Spelled::parse(row.get(column)),
            Self::Serial(column) => Spelled::from_serial(number(column)?),
            Self::Split { year, first, second, certain } => {
                let year = number(year).filter(|year| (1900..2200).contains(year))?;
                match (month_named(row.get(first)), month_named(row.get(second))) {
                    (Some(month), _) => Spelled::new(year, month, number(second)?, true),
                    (_, Some(month)) => Spelled::new(year, month, number(first)?, true),
                    _ => Spelled::new(year, number(first)?, number(second)?, certain),
                }
            }
        }
    }
}

/// For each field, the column of its dates where that is not `source`: pages are also printed in
/// blocks side by side, each with dates of its own before its draws.
pub(super) fn of_blocks(
    table: &Table,
    source: DateCells,
    fields: &[DrawCells],
    names: &[String],
) -> Vec<Option<usize>> {
    let rows = table.rows().take(SAMPLE).collect_vec();
    let name = |column: usize| names.get(column).map_or("", String::as_str);
    let holds_dates = |&column: &usize| {
        let filled = rows.iter().map(|row| row.get(column)).filter(|cell| !cell.is_empty());
        let dates = filled.clone().filter_map(Spelled::parse).count();
        dates > 0 && dates * 2 >= filled.count()
    };
    let heads_a_block = |&column: &usize| {
        let is_alike = name(column) == name(source.columns()[0]) || name(column).contains("date");
        holds_dates(&column) && is_alike && !headers::names_another_day(name(column))
    };
    let starts = fields.iter().map(|field| field.0[0].min(WIDEST));
    let (first, last) = starts.clone().minmax().into_option().unwrap_or_default();
    let dates_lead = source.columns()[0] < first && !(last..WIDEST).any(|at| heads_a_block(&at));
    starts.map(|start| (first..start).rfind(heads_a_block).filter(|_| dates_lead)).collect()
}

/// The order that the file's dates prove, checked against the one `given`. None if it is moot.
pub(super) fn order(
    dated: &[(Row, Spelled)],
    given: Option<DateOrder>,
) -> Result<Option<DateOrder>> {
    let find = |test: fn(&Spelled) -> bool| {
        let (row, date) = dated.iter().find(|(_, date)| !date.certain && test(date))?;
        Some(format!("{}/{}/{} on line {}", date.first, date.second, date.year, row.line))
    };
    match (find(|date| date.first > 12), find(|date| date.second > 12), given) {
        (Some(a), Some(b), None) => {
            bail!(
                DateOrder => "{a} has the day first and {b} the month: mend one, or say which to keep"
            )
        }
        (Some(day_first), None, Some(DateOrder::Mdy)) => {
            bail!(DayFirst => "{day_first} has the day first: read it so")
        }
        (None, Some(month_first), Some(DateOrder::Dmy)) => {
            bail!(MonthFirst => "{month_first} has the month first: read it so")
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

/// None for a day that the calendar lacks.
pub(super) fn resolve(date: Spelled, order: Option<DateOrder>) -> Option<Date> {
    let day_first = !date.certain && order == Some(DateOrder::Dmy);
    let (month, day) =
        if day_first { (date.second, date.first) } else { (date.first, date.second) };
    Date::new(date.year as i16, month as i8, day as i8).ok()
}

/// For lines with no column structure: the date, wherever it stands, and then each other word.
pub(super) fn split_loosely(text: &Text) -> Table {
    let mut table = Table::default();
    let mut lines = text.lines().peekable();
    while let Some((number, line)) = lines.next() {
        let mut cells = words(line);
        let is_date = |span: &Range<usize>| {
            let span = &cells[span.clone()];
            match span {
                [word] => Spelled::parse(word).is_some(),
                [.., last] if last.starts_with(|c: char| c.is_ascii_digit()) => {
                    span.iter().any(|word| month_named(word.trim_end_matches('.')).is_some())
                        && Spelled::parse(&span.join(" ")).is_some()
                }
                _ => false,
            }
        };
        // As long as `1 de enero de 2024`.
        let spans = (0..8).cartesian_product(1..=5).map(|(start, length)| start..start + length);
        let Some(span) = spans.filter(|span| span.end <= cells.len()).find(is_date) else {
            table.push(number, [line]);
            continue;
        };
        let date = cells.drain(span).join(" ");
        // A web page may put the digits under their date.
        if !cells.iter().any(|word| word.contains(|c: char| c.is_ascii_digit())) {
            let is_digits = |line: &(usize, &str)| {
                Spelled::parse(line.1).is_none() && !line.1.contains(char::is_alphabetic)
            };
            cells = from_fn(|| lines.next_if(is_digits))
                .take(WIDEST)
                .flat_map(|line| words(line.1))
                .collect();
        }
        table.push(number, [date.as_str()].into_iter().chain(cells));
    }
    table
}

fn words(line: &str) -> Vec<&str> {
    let words = line.split([' ', '\t', ',', ';']).map(|word| word.trim_end_matches(['-', ':']));
    words.filter(|word| !word.is_empty()).take(WIDEST).collect()
}
