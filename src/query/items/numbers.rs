//! The values of items, and the numbers in a rule.

use std::ops::RangeInclusive;

use itertools::Itertools;
use rust_decimal::Decimal;

use crate::error::{Result, bail, fault};
use crate::generate::Ranges;
use crate::io::show::quoted;
use crate::io::strings::Strings;
use crate::io::text::plain_text;

pub(super) const CURRENCIES: [char; 6] = ['$', '€', '£', '¥', '₹', '₩'];

/// A number as people write an amount: `7`, `-2.5`, `$1,250.00`, or `(12.00)` for a credit.
pub(crate) fn parse_value(text: &str) -> Option<Decimal> {
    let text = plain_text(text.trim());
    // A spreadsheet may write 1250 as 1.25E+03.
    if text.contains("E+") || text.contains("E-") {
        return Decimal::from_scientific(&text).ok();
    }
    let credit = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let text = credit.unwrap_or(&text).trim_matches(CURRENCIES).trim();
    let unsigned = text.strip_prefix(['-', '−', '+']).filter(|_| credit.is_none());
    let is_negative = credit.is_some() || text.starts_with(['-', '−']);
    let number = unsigned.unwrap_or(text).trim_start_matches(CURRENCIES);
    let (whole, decimals) = number.split_once('.').unwrap_or((number, ""));
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let (first, thousands) = whole.split_once(',').unwrap_or((whole, "000"));
    let is_grouped = (first.len() == whole.len()
        || ((1..=3).contains(&first.len()) && !first.starts_with('0')))
        && thousands.split(',').all(|group| group.len() == 3 && is_digits(group));
    if number.len() > 60 || !(is_grouped && is_digits(first) && is_digits(decimals)) {
        return None;
    }
    let value = Decimal::from_str_exact(&number.replace(',', "")).ok()?;
    Some(if is_negative && !value.is_zero() { -value } else { value })
}

/// `3,5,8`, or with spaces where the values have commas of their own: `1,250.00 980.50`.
pub(crate) fn split_values(text: &str) -> Strings {
    match text.split_whitespace().nth(1) {
        Some(_) => text.split_whitespace().map(|word| word.trim_end_matches(',')).collect(),
        None => text.trim().split(',').filter(|_| !text.trim().is_empty()).collect(),
    }
}

pub(crate) fn parse_copies(text: &str) -> Result<Vec<usize>> {
    let copies = |word: &str| match word.parse() {
        Ok(copies @ 1..) => Ok(copies),
        _ => bail!(
            "{} is not a number of copies: write whole numbers from 1, as in 4,56",
            quoted(word)
        ),
    };
    split_values(text).iter().map(copies).collect()
}

/// Values as whole numbers of their smallest decimal place, so that sums are exact.
#[derive(Debug)]
pub(super) struct Amounts {
    pub(super) units: Vec<i64>,
    pub(super) places: u32,
}

pub(super) fn too_many_digits() -> crate::error::Error {
    fault!("the values have too many digits to add up exactly: round them to 15 digits or fewer")
}

impl Amounts {
    pub(super) fn new(values: &[Decimal]) -> Result<Self> {
        let places = values.iter().map(Decimal::scale).max().unwrap_or(0);
        let units = values.iter().map(|&value| i64::try_from(in_units(value, places).0));
        Ok(Self { units: units.try_collect().map_err(|_| too_many_digits())?, places })
    }

    pub(super) fn value(&self, units: i64) -> Decimal {
        Decimal::new(units, self.places)
    }
}

/// Converts a value to units of `places` decimals. Returns it rounded down, and rounded up.
fn in_units(value: Decimal, places: u32) -> (i128, i128) {
    let units = value.mantissa().saturating_mul(10i128.pow(places.saturating_sub(value.scale())));
    let finer = 10i128.pow(value.scale().saturating_sub(places));
    (units.div_euclid(finer), units.div_euclid(finer) + i128::from(units.rem_euclid(finer) > 0))
}

/// Reads `3`, `10-15`, `2..` or `-5..5` as units of `places` decimals. `value` reads each end.
pub(super) fn parse_span(
    text: &str,
    places: u32,
    value: impl Fn(&str) -> Option<Decimal>,
) -> Result<RangeInclusive<i64>> {
    let text = text.trim();
    let dash = text.char_indices().skip(1).find(|&(_, c)| c == '-' || c == '–');
    let dashed = dash.map(|(at, dash)| (&text[..at], &text[at + dash.len_utf8()..]));
    let (low, high) = text.split_once("..").or(dashed).unwrap_or((text, text));
    let end = |end: &str| match value(end) {
        None if end.trim().is_empty() && text.contains("..") && text != ".." => Ok(None),
        None => bail!(
            "{} is not a number or a range: write 3, 10-15, 1,4,7, 2.. or -5..5",
            quoted(text)
        ),
        value => Ok(value),
    };
    let (low, high) = (end(low)?, end(high)?);
    if let Some((low, high)) = low.zip(high).filter(|(low, high)| low > high) {
        bail!("{} runs backwards: write {high}..{low}", quoted(text));
    }
    let bounded = |units: i128| units.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
    let low = low.map_or(i64::MIN, |low| bounded(in_units(low, places).1));
    Ok(low..=high.map_or(i64::MAX, |high| bounded(in_units(high, places).0)))
}

/// Reads spans with commas between them, such as `1,4-5,7..`.
pub(super) fn parse_ranges(text: &str, places: u32) -> Result<Ranges> {
    text.split(',').map(|part| parse_span(part, places, parse_value)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_are_read_as_people_write_them() {
        let read = |text| parse_value(text).map(|value| value.to_string()).unwrap_or_default();
        let good = ["07", "-2.5", "$1,250.00", "-$3", "(12.00)", "5 €", "−1", ".5", "-0", "+4"];
        assert_eq!(
            good.map(read),
            ["7", "-2.5", "1250.00", "-3", "-12.00", "5", "-1", "0.5", "0", "4"]
        );
        for bad in
            ["", ".", "-", "1,25", "0,250", "1.250,00", "1_000", "1e3", "1234,567", "--1", "(-1)"]
        {
            assert_eq!(parse_value(bad), None, "{bad}");
        }
    }

    #[test]
    fn ranges_are_rounded_inwards_to_the_values_own_places() {
        let read = |text| parse_ranges(text, 2).unwrap();
        assert_eq!(read("1,4-5,7.."), Ranges::from(100).or(400..=500).or(700..));
        assert_eq!(read("-5..5"), read("-5-5"));
        assert_eq!(read("..-0.015"), Ranges::from(..=-2));
        assert_eq!(read("0.005"), Ranges::default());
        for bad in ["", "..", "5-", "9-3", "a", "1,,2"] {
            assert!(parse_ranges(bad, 0).is_err(), "{bad}");
        }
    }
}
