//! The values of items.

use itertools::Itertools;
use rust_decimal::Decimal;

use crate::error::{Result, bail, fault};
use crate::io::format::is_digits;
use crate::io::show::quoted;
use crate::io::strings::Strings;
use crate::read::amount::{LONGEST_AMOUNT, is_amount};
use crate::read::typed::cut;
use crate::rule::numbers::in_units;

/// `3,5,8`, or with spaces where the values have commas of their own: `1,250.00 980.50`. Values by
/// name, such as `A=4,K=3`, each end with their amount.
pub(crate) fn split_values(text: &str) -> Strings {
    if text.contains('=') {
        let ends_a_value = |at: usize, c: char| {
            let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
            let amount = before.rsplit_once('=').map_or("", |pair| pair.1).trim();
            // The comma in `A=1,250,B=3` is a part of the amount, as no `=` follows before the next.
            let goes_on = c == ',' && after.split([',', ' ']).next().is_some_and(is_digits);
            (c == ',' || c == ' ') && !goes_on && amount.len() < LONGEST_AMOUNT && is_amount(amount)
        };
        let parts = cut(text, ends_a_value).unwrap_or(vec![text]);
        return parts
            .iter()
            .map(|part| part.trim_start_matches([',', ' ']))
            .filter(|it| !it.is_empty())
            .collect();
    }
    match text.split_whitespace().nth(1) {
        Some(_) => text.split_whitespace().map(|word| word.trim_end_matches(',')).collect(),
        None => text.trim().split(',').filter(|_| !text.trim().is_empty()).collect(),
    }
}

/// A text that [`split_values`] reads back, with `between` the values if that will do.
pub(crate) fn join_values<'a>(
    values: impl Iterator<Item = &'a str> + Clone,
    between: &str,
) -> String {
    let has_commas = values.clone().any(|value| value.contains(','));
    { values }.join(if has_commas { " " } else { between })
}

pub(super) fn parse_copies(text: &str) -> Result<Vec<usize>> {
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
#[derive(Clone, Debug)]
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
