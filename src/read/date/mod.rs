//! Dates and times as people write them. This picks out their words, and jiff parses those.

mod months;

use itertools::Itertools;
use jiff::Span;
use jiff::civil::{Date, Time, date};
use jiff::fmt::strtime::{self, BrokenDownTime};

pub(crate) use self::months::month_named;
use crate::named::named_enum;
use crate::read::text::plain_text;

named_enum! {
    pub(crate) enum DateOrder as "date order" {
        Dmy = "dmy": "Day, month, year",
        Mdy = "mdy": "Month, day, year",
        Ymd = "ymd": "Year, month, day, where the year has two digits",
    }
}

impl DateOrder {
    pub(crate) fn in_words(self) -> &'static str {
        ["day first", "month first", "year first"][self as usize]
    }
}

/// The year before the first of each era, in Japan and in Taiwan.
const ERAS: [(&str, u16); 5] =
    [("令和", 2018), ("平成", 1988), ("昭和", 1925), ("民國", TAIWAN), ("民国", TAIWAN)];
const TAIWAN: u16 = 1911;
/// A date beside one of these is that of a footer, not of a draw.
const ASIDES: [&str; 6] = ["total", "printed", "updated", "exported", "generated", "page"];

/// A date whose day, month and year may not be told apart yet.
#[derive(Clone, Copy, Debug)]
pub(in crate::read) struct WrittenDate {
    /// The day that it is in each [`DateOrder`], if the calendar has one.
    pub(in crate::read) days: [Option<Date>; 3],
    /// Whether all three parts are short, so that the first could as well be the year.
    pub(in crate::read) is_short: bool,
}

impl WrittenDate {
    /// Reads `2019-06-08`, `6/8/19`, `Sat. Jun 08, 2019`, `8th June 2019` or `20190608`, with or
    /// without a weekday, a time or a word such as `Evening`.
    pub(in crate::read) fn parse(cell: &str) -> Option<Self> {
        const MONTH: usize = 0;
        let cell = (6..=60).contains(&cell.len()).then(|| plain_text(cell))?;
        let parts = parts(&cell)?;
        if let [all] = parts[..] {
            let all = matches!(all.len(), 7 | 8).then(|| format!("{all:0>8}"))?;
            return Self::of(&all, &["%Y%m%d"]).or_else(|| Self::of(&all, &["%d%m%Y", "%m%d%Y"]));
        }
        // A month before a whole date is really a weekday: `mar.` is also short for mardi.
        let is_month = |part: &str| part.starts_with(char::is_alphabetic);
        let parts = &parts[usize::from(parts.len() == 4 && is_month(parts[0]))..];
        let [first, second, third] = *parts else { return None };
        let era = ERAS.iter().find(|era| !cell.is_ascii() && cell.contains(era.0)).map(|era| era.1);
        let in_era = |start: u16| {
            let year = start + first.parse::<u16>().ok()?;
            Self::of(&[&year.to_string(), second, third].join(" "), &["%Y %m %d"])
        };
        let lengths = [first, second, third].map(|it| if is_month(it) { MONTH } else { it.len() });
        let formats: &[&str] = match lengths {
            [1..=3, 1..=2, 1..=2] if era.is_some() => return in_era(era?),
            [3, 2, 2] if ("100".."150").contains(&first) && cell.matches('/').count() == 2 => {
                return in_era(TAIWAN);
            }
            [2, 1..=2, 1..=2] if cell.contains(['年', '년']) => &["%y %m %d"],
            [4, 1..=2, 1..=2] => &["%Y %m %d"],
            [4, MONTH, 1..=2] => &["%Y %b %d"],
            [MONTH, 1..=2, 4] => &["%b %d %Y"],
            [MONTH, 1..=2, 2] => &["%b %d %y"],
            [1..=2, MONTH, 4] => &["%d %b %Y"],
            [1..=2, MONTH, 2] => &["%d %b %y"],
            [1..=2, 1..=2, 4] => &["%d %m %Y", "%m %d %Y"],
            [1..=2, 1..=2, 2] => &["%d %m %y", "%m %d %y", "%y %m %d"],
            _ => return None,
        };
        Self::of(&parts.join(" "), formats)
    }

    /// There is one format for each [`DateOrder`] that the text allows, or one for them all.
    fn of(text: &str, formats: &[&str]) -> Option<Self> {
        let (mut days, mut is_a_date) = ([None; 3], false);
        for (day, format) in days.iter_mut().zip(formats) {
            let fields = strtime::parse(format, text).ok();
            let fields = fields.filter(|it| matches!(it.year(), Some(1900..2200)));
            is_a_date |= fields.is_some();
            *day = fields.and_then(|fields| fields.to_date().ok());
        }
        let days = if formats.len() == 1 { [days[0]; 3] } else { days };
        is_a_date.then_some(Self { days, is_short: formats.len() == 3 })
    }

    /// Reads a spreadsheet's count of days since 30 December 1899, for the years 1970 to 2077.
    pub(in crate::read) fn from_serial(serial: u32) -> Option<Self> {
        let days = (25_569..65_000).contains(&serial).then(|| Span::new().days(serial))?;
        Some(Self { days: [date(1899, 12, 30).checked_add(days).ok(); 3], is_short: false })
    }

    /// With no `order`, the day and the month must be known to make no difference.
    pub(in crate::read) fn day(self, order: Option<DateOrder>) -> Option<Date> {
        self.days[order.unwrap_or_default() as usize]
    }
}

/// The numbers and the names of months in a cell, up to its time of day.
fn parts(cell: &str) -> Option<Vec<&str>> {
    let is_digit = |c: char| c.is_ascii_digit();
    let (mut parts, mut rest) = (Vec::new(), cell);
    while let Some(start) = rest.find(char::is_alphanumeric) {
        rest = &rest[start..];
        let is_number = rest.starts_with(is_digit);
        let end = rest.find(|c: char| !c.is_alphanumeric() || is_digit(c) != is_number);
        let word;
        (word, rest) = rest.split_at(end.unwrap_or(rest.len()));
        let is_hour = rest.strip_prefix(':').is_some_and(|minute| minute.starts_with(is_digit));
        match word {
            _ if is_number && is_hour && !parts.is_empty() => break,
            _ if is_number => parts.push(word),
            _ if ASIDES.iter().any(|aside| word.eq_ignore_ascii_case(aside)) => return None,
            // An era's first year has a word for its number.
            _ if word.ends_with("元年") => parts.push("1"),
            _ => parts.extend(months::in_english(word)),
        }
    }
    Some(parts)
}

/// The date that a person typed, unless its day and its month could be either way round.
pub(crate) fn plain_date(text: &str) -> Option<Date> {
    let date = WrittenDate::parse(text).filter(|date| !date.is_short)?;
    date.days.into_iter().flatten().all_equal_value().ok()
}

/// Reads `18:59`, `6:59 PM` or `7pm`, perhaps after a date.
pub(super) fn time_in(text: &str) -> Option<Time> {
    let is_digit = |c: char| c.is_ascii_digit();
    let end_of_hour = text.find(':').or_else(|| Some(text.rfind(is_digit)? + 1))?;
    let time = &text[text[..end_of_hour].trim_end_matches(is_digit).len()..];
    let read = |format: &&str| {
        let (fields, length) = BrokenDownTime::parse_prefix(format, time).ok()?;
        fields.to_time().ok().filter(|_| length == time.len() || time.contains(':'))
    };
    let has_a_half = time.contains(['m', 'M']);
    let formats = ["%I:%M %p", "%I:%M:%S %p", "%I %p", "%H:%M"];
    formats[if has_a_half { 0 } else { 3 }..].iter().find_map(read)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_its_day() {
        for text in [
            "2019-06-18",
            "2019/6/18 9:30 PM",
            "2019-06-18T21:30:00.000Z",
            "20190618",
            "6182019",
            "18062019",
            "18.06.2019 Abend",
            "Tue. Jun 18, 2019",
            "18th June 2019",
            "18-Jun-19",
            "2019-Jun-18",
            "mar. 18 juin 2019",
            "18 de junho de 2019",
            "２０１９年６月１８日",
            "19년 6월 18일",
            "令和元年6月18日",
            "民國108年6月18日",
            "108/06/18",
        ] {
            assert_eq!(plain_date(text), Some(date(2019, 6, 18)), "{text}");
        }
        for text in
            ["2019-02-30", "6/8/2019", "18/6/19", "1819-06-18", "Printed 2019-06-18", "123456"]
        {
            assert_eq!(plain_date(text), None, "{text}");
        }
    }

    #[test]
    fn every_spelling_gives_its_time() {
        for text in
            ["19:00", "7:00 PM", "7:00:00pm", "7pm", "7 PM", "3/14/2021 7:00 pm", "19:00 MST"]
        {
            assert_eq!(time_in(text), Time::new(19, 0, 0, 0).ok(), "{text}");
        }
        for text in ["7", "25:00", "Day: 0,4,6", "3 amigos", "é1é"] {
            assert_eq!(time_in(text), None, "{text}");
        }
    }
}
