//! The values of items.

use itertools::Itertools;
use rust_decimal::Decimal;

use crate::error::{Result, bail, fault};
use crate::io::show::quoted;
use crate::io::strings::Strings;
use crate::rule::numbers::in_units;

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
