//! The ways that a date is written.

use std::collections::HashMap;
use std::iter::repeat;
use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::read::text::plain_text;

/// In English, German, French, Spanish, Italian, Portuguese and Dutch, without accents.
const MONTHS: [&str; 12] = [
    "january janner janvier enero gennaio janeiro januari",
    "february fevrier febrero febbraio fevereiro februari",
    "march marz maerz mrz mars marzo marco maart mrt",
    "april avril abril aprile",
    "may mai mayo maggio maio mei",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august aout agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember decembre diciembre dicembre dezembro",
];
/// The year before the first of each era, in Japan and in Taiwan.
const ERAS: [(&str, u32); 5] =
    [("令和", 2018), ("平成", 1988), ("昭和", 1925), ("民國", TAIWAN), ("民国", TAIWAN)];
const TAIWAN: u32 = 1911;
/// A date beside one of these is that of a footer, not of a draw.
const ASIDES: [&str; 6] = ["total", "printed", "updated", "exported", "generated", "page"];

/// A date whose day and month may not be told apart yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::read) struct WrittenDate {
    pub(in crate::read) year: u32,
    /// In the order written, or month and day if `certain`.
    pub(in crate::read) first: u32,
    pub(in crate::read) second: u32,
    pub(in crate::read) certain: bool,
    /// Whether all three parts are short, so that the first could as well be the year.
    pub(in crate::read) is_short: bool,
}

#[derive(Clone, Copy)]
enum Part {
    Number(u32, usize),
    Month(u32),
}

/// The month of `Jun`, `Sept` or `février`, from 1.
pub(crate) fn month_named(word: &str) -> Option<u32> {
    static STARTS: LazyLock<HashMap<&str, u32>> = LazyLock::new(|| {
        let names =
            (1..).zip(MONTHS).flat_map(|(month, names)| names.split(' ').zip(repeat(month)));
        let starts =
            names.flat_map(|(name, month)| (3..=name.len()).map(move |end| (&name[..end], month)));
        // `jui` is the start of both juin and juillet.
        starts.filter(|start| start.0 != "jui").collect()
    });
    if !(3..=12).contains(&word.len()) || !word.starts_with(char::is_alphabetic) {
        return None;
    } else if word.is_ascii() {
        return STARTS.get(word.to_ascii_lowercase().as_str()).copied();
    }
    let bare: String = word.nfd().filter(|&c| !is_combining_mark(c)).collect();
    STARTS.get(bare.to_lowercase().as_str()).copied()
}

/// Two-digit years run from 1970 to 2069.
fn full_year(number: u32, length: usize) -> Option<u32> {
    match length {
        2 => Some(number + if number < 70 { 2000 } else { 1900 }),
        4 => (1900..2200).contains(&number).then_some(number),
        _ => None,
    }
}

impl WrittenDate {
    pub(in crate::read) fn new(year: u32, first: u32, second: u32, certain: bool) -> Option<Self> {
        let month = if certain { first } else { first.min(second) };
        let valid = month <= 12 && (1..=31).contains(&first) && (1..=31).contains(&second);
        valid.then_some(Self { year, first, second, certain, is_short: false })
    }

    /// Reads `2019-06-08`, `6/8/19`, `Sat. Jun 08, 2019`, `8th June 2019` or `20190608`, with or
    /// without a weekday, a time or a word such as `Evening`.
    pub(in crate::read) fn parse(cell: &str) -> Option<Self> {
        if cell.len() < 6 || cell.len() > 60 {
            return None;
        }
        let cell = plain_text(cell);
        let mut parts = Vec::with_capacity(4);
        let mut rest = cell.as_ref();
        let era = ERAS.iter().find(|era| !cell.is_ascii() && cell.contains(era.0)).map(|era| era.1);
        // An era's first year has a word for its number.
        parts.extend(era.filter(|_| cell.contains("元年")).map(|_| Part::Number(1, 1)));
        while let Some(start) = rest.find(|c: char| c.is_alphanumeric()) {
            rest = &rest[start..];
            let numeric = rest.starts_with(|c: char| c.is_ascii_digit());
            let same = |c: char| c.is_alphanumeric() && c.is_ascii_digit() == numeric;
            let (word, after) = rest.split_at(rest.find(|c| !same(c)).unwrap_or(rest.len()));
            let is_hour = after
                .strip_prefix(':')
                .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
            if numeric && is_hour && !parts.is_empty() {
                break;
            } else if ASIDES.iter().any(|aside| word.eq_ignore_ascii_case(aside)) {
                return None;
            } else if numeric {
                parts.push(Part::Number(word.parse().ok()?, word.len()));
            } else {
                parts.extend(month_named(word).map(Part::Month));
            }
            rest = after;
        }
        use Part::{Month, Number};
        // A first month before a whole date is really a weekday: `mar.` is also short for mardi.
        if let [Month(_), _, _, _] = parts[..] {
            parts.remove(0);
        }
        match parts[..] {
            [Number(year, ..=3), Number(month, ..=2), Number(day, ..=2)] if era.is_some() => {
                Self::new(era? + year, month, day, true)
            }
            [Number(year @ 100..150, 3), Number(month, 2), Number(day, 2)]
                if cell.matches('/').count() == 2 =>
            {
                Self::new(TAIWAN + year, month, day, true)
            }
            [Number(year, 2), Number(month, ..=2), Number(day, ..=2)]
                if cell.contains(['年', '년']) =>
            {
                Self::new(full_year(year, 2)?, month, day, true)
            }
            [Number(all, 7..=8)] => full_year(all / 10_000, 4)
                .and_then(|year| Self::new(year, all / 100 % 100, all % 100, true))
                .or_else(|| {
                    Self::new(
                        full_year(all % 10_000, 4)?,
                        all / 1_000_000,
                        all / 10_000 % 100,
                        false,
                    )
                }),
            [Number(year, 4), Number(month, ..=2) | Month(month), Number(day, ..=2)] => {
                Self::new(full_year(year, 4)?, month, day, true)
            }
            [Month(month), Number(day, ..=2), Number(year, length)]
            | [Number(day, ..=2), Month(month), Number(year, length)] => {
                Self::new(full_year(year, length)?, month, day, true)
            }
            [Number(first, ..=2), Number(second, ..=2), Number(year, length)] => {
                let date = Self::new(full_year(year, length)?, first, second, false)?;
                Some(Self { is_short: length == 2, ..date })
            }
            _ => None,
        }
    }

    /// `24/03/20` as 20 March 2024. Any other date stays as it is.
    pub(in crate::read) fn year_first(self) -> Option<Self> {
        match self.is_short {
            true => Self::new(full_year(self.first, 2)?, self.second, self.year % 100, true),
            false => Some(self),
        }
    }

    /// Reads a spreadsheet's count of days since 30 December 1899, for the years 1970 to 2077.
    pub(in crate::read) fn from_serial(serial: u32) -> Option<Self> {
        let days = (25_569..65_000).contains(&serial).then(|| jiff::Span::new().days(serial))?;
        let date = jiff::civil::date(1899, 12, 30).checked_add(days).ok()?;
        Self::new(date.year() as u32, date.month() as u32, date.day() as u32, true)
    }
}
