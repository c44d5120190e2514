//! A workbook's cell as the text that a spreadsheet shows for it.
//!
//! Two things are not taken from a cell's format, because they differ from country to country and
//! would have to be guessed back: how a date is written, and the marks within an amount.

use std::borrow::Cow;

use calamine::{DataRef, ExcelDateTime};
use jiff::SignedDuration;
use ssfmt::ast::DigitPlaceholder::{Hash, Zero};
use ssfmt::ast::FormatPart::{self, DecimalPoint, Digit, Fraction, Percent, Scientific};
use ssfmt::{FormatOptions, NumberFormat};

use crate::read::amount::{is_a_currency, is_currency};
use crate::read::text::tidy;

/// ssfmt shows no more decimals than this rightly.
const MOST_DECIMALS: usize = 10;
/// Excel allows no longer format, and each cell takes time by its length.
const LONGEST_FORMAT: usize = 255;

pub(super) struct Shown<'a> {
    pub(super) text: Cow<'a, str>,
    pub(super) is_rounded: bool,
}

impl From<String> for Shown<'_> {
    fn from(text: String) -> Self {
        Self { text: text.into(), is_rounded: false }
    }
}

impl Shown<'_> {
    /// Amounts keep their currencies, so that two different ones are never added.
    fn in_currency(self, currency: &str) -> Self {
        match currency.chars().count() {
            0 => self,
            1 => Self {
                text: format!("{currency}{}", self.text)
                    .replace(&format!("{currency}-"), &format!("-{currency}"))
                    .into(),
                ..self
            },
            _ => Self { text: format!("{} {currency}", self.text).into(), ..self },
        }
    }
}

/// The currency in a cell's format or in its text. In `[$€-407]` the dollar is only a mark.
fn currency_of(text: &str) -> String {
    let text = text.replace("[$", " ");
    let mut words = text.split(|c: char| !c.is_alphabetic() && !is_currency(c));
    words.find(|word| !word.is_empty() && is_a_currency(word)).unwrap_or_default().to_owned()
}

pub(super) struct Format {
    format: NumberFormat,
    options: FormatOptions,
    decimals: usize,
    is_percent: bool,
    /// Whether it spells out a code, such as `0000`, `0-0-0` or `"No. "000`, and not an amount.
    is_code: bool,
    currency: String,
}

/// A cell's text under its format, if it has one.
pub(super) fn shown<'a>(value: &'a DataRef, format: Option<&Format>) -> Shown<'a> {
    let number = if let DataRef::Float(number) = value { Some(*number) } else { None };
    let Some((format, number)) = format.zip(number) else { return stored(value) };
    format.show(number).unwrap_or_else(|| stored(value)).in_currency(&format.currency)
}

impl Format {
    /// None if the format leaves the stored number as it is.
    pub(super) fn of(code: &str) -> Option<Self> {
        let code = Some(code).filter(|code| code.len() <= LONGEST_FORMAT)?;
        let mut format = NumberFormat::parse(code).ok().filter(|it| !it.is_date_format())?;
        let parts = &format.sections().first()?.parts;
        let is_digit = |part: &&FormatPart| matches!(part, Digit(_));
        if !parts.iter().any(|part| is_digit(&part))
            || parts.iter().any(|part| matches!(part, Scientific { .. } | Fraction { .. }))
        {
            return None;
        }
        let is_percent = parts.contains(&Percent);
        let is_code =
            parts.iter().filter(|part| part.is_numeric_part()).all(|it| *it == Digit(Zero))
                && parts.iter().filter(is_digit).count() > 1;
        let decimals = parts.iter().skip_while(|part| **part != DecimalPoint).filter(is_digit);
        let decimals: String =
            decimals.map(|part| if *part == Digit(Hash) { '#' } else { '0' }).collect();
        if !is_code {
            let (point, sign) =
                (if decimals.is_empty() { "" } else { "." }, if is_percent { "%" } else { "" });
            format = NumberFormat::parse(&format!("0{point}{decimals}{sign}")).ok()?;
        }
        let (options, decimals) = (FormatOptions::default(), decimals.len());
        (decimals <= MOST_DECIMALS).then_some(Self {
            format,
            options,
            decimals,
            is_percent,
            is_code,
            currency: if is_code { String::new() } else { currency_of(code) },
        })
    }

    fn show(&self, number: f64) -> Option<Shown<'static>> {
        let units = number * 10f64.powi(self.decimals as i32 + 2 * i32::from(self.is_percent));
        // A whole number may be a draw, so it gets no decimals. Past 14 digits, rounding is noise.
        if (number.fract() == 0.0 && !self.is_code && !self.is_percent) || units.abs() >= 1e14 {
            return None;
        }
        // 1.005 is stored as a hair less, and a spreadsheet still rounds it up.
        let nudged = if units.round() == 0.0 { 0.0 } else { number * (1.0 + 2.0 * f64::EPSILON) };
        let text = self.format.try_format(nudged, &self.options).ok()?;
        let text = if self.is_code { &tidy(&text) } else { text.trim_end_matches('.') };
        Some(Shown {
            text: text.replace(".%", "%").into(),
            is_rounded: differs(units, units.round()),
        })
    }
}

fn differs(a: f64, b: f64) -> bool {
    (a - b).abs() > a.abs() * 1e-14
}

/// A number with the digits of the text that was saved beside it, whichever country's marks that has.
pub(super) fn like_saved(number: f64, saved: &str) -> Shown<'static> {
    let digits: String = saved.chars().filter(char::is_ascii_digit).collect();
    let (units, is_percent) = (digits.parse().unwrap_or(f64::NAN), saved.contains('%'));
    let is_spelt = (digits.len() > 1 && digits.starts_with('0')) || saved.contains('-');
    if is_spelt && number == units && !saved.contains(['.', ',', '%']) {
        return tidy(saved).into_owned().into();
    }
    let (value, sign) = if is_percent { (number * 100.0, "%") } else { (number, "") };
    let scaled = |decimals: usize| value.abs() * 10f64.powi(decimals as i32);
    match (0..=MOST_DECIMALS).find(|&decimals| (scaled(decimals) - units).abs() < 0.500_001) {
        Some(decimals) if (is_percent || number.fract() != 0.0) && units < 1e14 => {
            let shown = if units == 0.0 { 0.0 } else { units.copysign(value) };
            let text = format!("{:.decimals$}{sign}", shown / 10f64.powi(decimals as i32));
            Shown { text: text.into(), is_rounded: differs(scaled(decimals), units) }
        }
        _ => number_text(number).into(),
    }
    .in_currency(&currency_of(saved))
}

pub(super) fn stored<'a>(value: &'a DataRef) -> Shown<'a> {
    let text = match value {
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            tidy(text)
        }
        DataRef::SharedString(text) => tidy(text),
        DataRef::Int(number) => number.to_string().into(),
        DataRef::Float(number) => number_text(*number).into(),
        DataRef::Bool(truth) => truth.to_string().into(),
        DataRef::DateTime(moment) => moment_text(moment).into(),
        DataRef::Error(error) => error.to_string().into(),
        DataRef::Empty => "".into(),
    };
    Shown { text, is_rounded: false }
}

fn number_text(number: f64) -> String {
    if number.fract() == 0.0 {
        return number.to_string();
    }
    // A spreadsheet shows 15 digits, and so hides that 0.1 + 0.2 is 0.30000000000000004.
    format!("{number:.14e}").parse().unwrap_or(number).to_string()
}

fn moment_text(moment: &ExcelDateTime) -> String {
    let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
    let seconds = if second > 0 { format!(":{second:02}") } else { String::new() };
    match (moment.is_duration() || moment.as_f64() < 1.0, (hour, minute, second)) {
        (true, _) => format!(
            "{}:{minute:02}{seconds}",
            u64::from(moment.as_f64() as u32) * 24 + u64::from(hour)
        ),
        (false, (0, 0, 0)) => format!("{year}-{month:02}-{day:02}"),
        (false, _) => format!("{year}-{month:02}-{day:02} {hour}:{minute:02}{seconds}"),
    }
}

/// `PT09H30M00S` as `09:30`.
pub(super) fn duration(iso: &str) -> Option<String> {
    let time = iso.parse::<SignedDuration>().ok()?;
    let (sign, all) = (if time.is_negative() { "-" } else { "" }, time.as_secs().unsigned_abs());
    let seconds = if all % 60 > 0 { format!(":{:02}", all % 60) } else { String::new() };
    Some(format!("{sign}{:02}:{:02}{seconds}", all / 3600, all / 60 % 60))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_has_the_digits_that_its_format_shows() {
        for (code, number, text, is_rounded) in [
            ("000", 7.0, "007", false),
            ("000", 0.0, "000", false),
            ("0-0-0-0", 407.0, "0-4-0-7", false),
            (r"0\-0\-0\-0", 4071.0, "4-0-7-1", false),
            (r#""INV-"0000"#, 42.0, "INV-0042", false),
            ("0", 2.5, "3", true),
            ("0", -0.2, "0", true),
            ("0.00", 3.1, "3.10", false),
            ("0.00", 407.0, "407", false),
            ("#,##0", 4071.0, "4071", false),
            ("#.00", 0.5, "0.50", false),
            ("$#,##0.00_);($#,##0.00)", 1152.0875, "$1152.09", true),
            ("$#,##0.00_);[Red]($#,##0.00)", -1152.5, "-$1152.50", false),
            (r#"_-* #,##0.00\ [$€-407]_-;\-* #,##0.00\ [$€-407]_-;_-* "-"??_-"#, 0.0, "€0", false),
            (r#"#,##0.00\ [$€-407]"#, 12.5, "€12.50", false),
            ("[$-409]0.00", 12.5, "12.50", false),
            ("[$CHF-807] #,##0.00", 12.5, "12.50 CHF", false),
            ("0.00", 1.005, "1.01", true),
            ("0.0%", 0.175, "17.5%", false),
            ("0%", 1.0, "100%", false),
            ("0.##%", 0.07, "7%", false),
            ("0.00E+00", 0.00125, "0.00125", false),
            ("# ?/?", 0.25, "0.25", false),
            ("0.0##", 1.255, "1.255", false),
            ("0.##", 5.001, "5", true),
            ("0.00", 123456789012345.5, "123456789012346", false),
            ("@", 1.5, "1.5", false),
            ("General", 0.1 + 0.2, "0.3", false),
        ] {
            let value = DataRef::Float(number);
            let shown = shown(&value, Format::of(code).as_ref());
            assert_eq!((&*shown.text, shown.is_rounded), (text, is_rounded), "{code}");
        }
    }

    #[test]
    fn saved_text_gives_its_digits_in_any_country() {
        for (saved, number, text, is_rounded) in [
            ("0042", 42.0, "0042", false),
            ("4-0-7-1", 4071.0, "4-0-7-1", false),
            ("4.071", 4071.0, "4071", false),
            ("0,00 €", 0.0, "€0", false),
            ("1.152,09 €", 1152.0875, "€1152.09", true),
            ("($1,152.50)", -1152.5, "-$1152.50", false),
            ("17,5 %", 0.175, "17.5%", false),
            ("0.05", 0.05, "0.05", false),
            ("3", 2.5, "3", true),
            ("1.25E-03", 0.00125, "0.00125", false),
            ("1/4", 0.25, "0.25", false),
            ("###", 1.5, "1.5", false),
        ] {
            let shown = like_saved(number, saved);
            assert_eq!((&*shown.text, shown.is_rounded), (text, is_rounded), "{saved}");
        }
    }
}
