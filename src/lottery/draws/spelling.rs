//! The ways that a date is written.

use super::cell::plain_text;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// A date whose day and month may not be told apart yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Spelled {
    pub(super) year: u32,
    /// In the order written, or month and day if `certain`.
    pub(super) first: u32,
    pub(super) second: u32,
    pub(super) certain: bool,
}

#[derive(Clone, Copy)]
enum Part {
    Number(u32, usize),
    Month(u32),
}

/// The month of `Jun`, `Sept` or `june`, from 1.
pub(super) fn month_named(word: &str) -> Option<u32> {
    let named = |month: &&str| {
        month.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
    };
    MONTHS.iter().position(named).filter(|_| word.len() >= 3).map(|month| month as u32 + 1)
}

/// Two-digit years run from 1970 to 2069.
fn full_year(number: u32, length: usize) -> Option<u32> {
    match length {
        2 => Some(number + if number < 70 { 2000 } else { 1900 }),
        4 => (1900..2200).contains(&number).then_some(number),
        _ => None,
    }
}

impl Spelled {
    pub(super) fn new(year: u32, first: u32, second: u32, certain: bool) -> Option<Self> {
        let month = if certain { first } else { first.min(second) };
        let valid = month <= 12 && (1..=31).contains(&first) && (1..=31).contains(&second);
        valid.then_some(Self { year, first, second, certain })
    }

    /// Reads `2019-06-08`, `6/8/19`, `Sat. Jun 08, 2019`, `8th June 2019` or `20190608`, with or
    /// without a weekday, a time or a word such as `Evening`.
    pub(super) fn parse(cell: &str) -> Option<Self> {
        if cell.len() < 6 || cell.len() > 60 {
            return None;
        }
        let cell = plain_text(cell);
        let mut parts = Vec::with_capacity(4);
        let mut rest = cell.as_ref();
        while let Some(start) = rest.find(|c: char| c.is_alphanumeric()) {
            rest = &rest[start..];
            let numeric = rest.starts_with(|c: char| c.is_ascii_digit());
            let same = |c: char| c.is_alphanumeric() && c.is_ascii_digit() == numeric;
            let (word, after) = rest.split_at(rest.find(|c| !same(c)).unwrap_or(rest.len()));
            if numeric && after.starts_with(':') && !parts.is_empty() {
                break;
            } else if numeric {
                parts.push(Part::Number(word.parse().ok()?, word.len()));
            } else {
                parts.extend(month_named(word).map(Part::Month));
            }
            rest = after;
        }
        use Part::{Month, Number};
        match parts[..] {
            [Number(all, 8)] => {
                Self::new(full_year(all / 10_000, 4)?, all / 100 % 100, all % 100, true)
            }
            [Number(year, 4), Number(month, ..=2) | Month(month), Number(day, ..=2)] => {
                Self::new(full_year(year, 4)?, month, day, true)
            }
            [Month(month), Number(day, ..=2), Number(year, length)]
            | [Number(day, ..=2), Month(month), Number(year, length)] => {
                Self::new(full_year(year, length)?, month, day, true)
            }
            [Number(first, ..=2), Number(second, ..=2), Number(year, length)] => {
                Self::new(full_year(year, length)?, first, second, false)
            }
            _ => None,
        }
    }

    /// A spreadsheet's count of days since 30 December 1899, between 1970 and 2078.
    pub(super) fn from_serial(serial: u32) -> Option<Self> {
        let days = (25_569..65_000).contains(&serial).then(|| jiff::Span::new().days(serial))?;
        let date = jiff::civil::date(1899, 12, 30).checked_add(days).ok()?;
        Self::new(date.year() as u32, date.month() as u32, date.day() as u32, true)
    }
}
