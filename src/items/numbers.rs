//! The values of items.

use itertools::Itertools;
use rust_decimal::Decimal;

use crate::error::{Result, bail, fault};
use crate::io::show::quoted;
use crate::io::strings::Strings;
use crate::io::text::plain_text;
use crate::rule::numbers::in_units;

pub(crate) const CURRENCIES: [char; 6] = ['$', '€', '£', '¥', '₹', '₩'];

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
pub(crate) struct Amounts {
    pub(crate) units: Vec<i64>,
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

    /// What these items add up to, in units.
    pub(crate) fn total(&self, items: &[usize]) -> i64 {
        items.iter().map(|&item| self.units[item]).sum()
    }

    pub(crate) fn value(&self, units: i64) -> Decimal {
        Decimal::new(units, self.places)
    }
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
}
