//! A workbook's cell as the text that a spreadsheet shows for it.

use std::borrow::Cow;

use calamine::{DataRef, ExcelDateTime, Style};
use rust_decimal::{Decimal, RoundingStrategy};

use crate::read::text::tidy;

/// What a number's format does to its digits. Its currency and its commas do not matter.
#[derive(Clone, Copy, Default)]
pub(super) struct NumberFormat {
    /// The format `000` shows 7 as `007`.
    width: usize,
    /// The format `0.00` shows 3.1 as `3.10`.
    decimals: u32,
}

impl NumberFormat {
    /// A format with this many digits or more is ignored, as no number has so many.
    const MOST: usize = 20;

    pub(super) fn of(style: &Style) -> Self {
        Self::of_code(style.number_format.as_ref().map_or("", |format| &format.format_code))
    }

    fn of_code(code: &str) -> Self {
        let positive = code.split(';').next().unwrap_or_default();
        let after_point = positive.split_once("0.").map_or("", |parts| parts.1);
        let rest = after_point.trim_start_matches('0');
        let decimals = after_point.len() - rest.len();
        // These scale the number, or show further digits.
        let is_fixed = !positive.contains('%') && !rest.starts_with(['#', '?', 'E', 'e', ',']);
        let is_padded = code.len() < Self::MOST && code.bytes().all(|byte| byte == b'0');
        Self {
            width: if is_padded { code.len() } else { 0 },
            decimals: if is_fixed && decimals < Self::MOST { decimals as u32 } else { 0 },
        }
    }

    /// The text, and whether it is rounded.
    pub(super) fn show<'a>(self, value: &'a DataRef) -> (Cow<'a, str>, bool) {
        let (Self { width, decimals }, text) = (self, text_of(value));
        match value {
            DataRef::Float(number) if number.fract() == 0.0 && width > 1 => {
                (format!("{number:0width$}").into(), false)
            }
            DataRef::Float(number) if number.fract() != 0.0 && decimals > 0 => {
                let Ok(exact) = text.parse::<Decimal>() else { return (text, false) };
                let mut shown =
                    exact.round_dp_with_strategy(decimals, RoundingStrategy::MidpointAwayFromZero);
                shown.rescale(decimals);
                (shown.to_string().into(), shown != exact)
            }
            _ => (text, false),
        }
    }
}

pub(super) fn text_of<'a>(value: &'a DataRef) -> Cow<'a, str> {
    match value {
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            tidy(text)
        }
        DataRef::SharedString(text) => tidy(text),
        DataRef::Int(number) => number.to_string().into(),
        DataRef::Float(number) if number.fract() == 0.0 => number.to_string().into(),
        // A spreadsheet shows 15 digits, and so hides that 0.1 + 0.2 is 0.30000000000000004.
        DataRef::Float(number) => {
            format!("{number:.14e}").parse().unwrap_or(*number).to_string().into()
        }
        DataRef::Bool(truth) => truth.to_string().into(),
        DataRef::DateTime(moment) => moment_text(moment).into(),
        DataRef::Error(error) => error.to_string().into(),
        DataRef::Empty => "".into(),
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_has_the_digits_that_its_format_shows() {
        for (code, number, text, is_rounded) in [
            ("000", 7.0, "007", false),
            ("0.00", 3.1, "3.10", false),
            ("0.00", 407.0, "407", false),
            ("$#,##0.00_);($#,##0.00)", 1152.0875, "1152.09", true),
            ("0.00", 1.005, "1.01", true),
            ("0.0%", 0.175, "0.175", false),
            ("0.00E+00", 0.00125, "0.00125", false),
            ("0.0##", 1.255, "1.255", false),
            ("General", 0.1 + 0.2, "0.3", false),
        ] {
            let value = DataRef::Float(number);
            assert_eq!(
                NumberFormat::of_code(code).show(&value),
                (text.into(), is_rounded),
                "{code}"
            );
        }
    }
}
