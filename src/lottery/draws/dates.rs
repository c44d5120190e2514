//! Finds where a table keeps its dates, and which comes first, the day or the month.

use itertools::Itertools;
use jiff::civil::Date;

use super::cell::Value;
use super::spelling::{Spelled, month_named};
use crate::error::{Result, bail};
use crate::io::table::{Row, Table};
use crate::io::text::Text;

/// How many rows decide where the dates are.
const SAMPLE: usize = 300;
pub(super) const WIDEST: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum DateOrder {
    /// Day, month, year
    Dmy,
    /// Month, day, year
    Mdy,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Source {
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

impl Source {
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
        let cell = best((0..width).map(Self::Cell).collect());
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
                "{a} has the day first and {b} the month: mend one, or say which to keep with --dates dmy or --dates mdy"
            )
        }
        (Some(day_first), None, Some(DateOrder::Mdy)) => {
            bail!("{day_first} has the day first: use --dates dmy")
        }
        (None, Some(month_first), Some(DateOrder::Dmy)) => {
            bail!("{month_first} has the month first: use --dates mdy")
        }
        (_, _, Some(given)) => Ok(Some(given)),
        (Some(_), None, None) => Ok(Some(DateOrder::Dmy)),
        (None, Some(_), None) => Ok(Some(DateOrder::Mdy)),
        (None, None, None) => match find(|date| date.first != date.second) {
            Some(date) => bail!(
                "day and month cannot be told apart in {date}: add --dates dmy or --dates mdy"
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
    for (number, line) in text.lines() {
        let words = line
            .split([' ', '\t', ',', ';'])
            .map(|word| word.trim_end_matches('-'))
            .filter(|word| !word.is_empty())
            .take(WIDEST)
            .collect_vec();
        let mut windows = (0..words.len().min(8))
            .flat_map(|start| (start + 1..=words.len().min(start + 3)).map(move |end| start..end));
        let is_date = |span: &std::ops::Range<usize>| {
            let has_month = words[span.clone()]
                .iter()
                .any(|word| month_named(word.trim_end_matches('.')).is_some());
            (span.len() == 1 || has_month)
                && Spelled::parse(&words[span.clone()].join(" ")).is_some()
        };
        match windows.find(is_date) {
            Some(span) => {
                let date = words[span.clone()].join(" ");
                let rest = words[..span.start].iter().chain(&words[span.end..]).copied();
                table.push(number, [date.as_str()].into_iter().chain(rest));
            }
            None => table.push(number, [line]),
        }
    }
    table
}
