//! Amounts of money, as they are read and shown.

use std::fmt;
use std::str::FromStr;

use rust_decimal::{Decimal, RoundingStrategy};
use toml::Value;

use crate::error::{Error, Result, fault};
use crate::io::show::{grouped, quoted};
use crate::named::stored_as_text;
use crate::read::numbers::stake_in;

/// A value in TOML, without quotes. A float's shortest form is the one that was written.
pub(crate) fn text_of(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

/// An amount from 0 to `most`, with at most four decimals.
pub(crate) fn parse_amount(text: &str, most: u64) -> Option<Decimal> {
    within(Decimal::from_str_exact(text).ok()?.normalize(), most)
}

fn within(amount: Decimal, most: u64) -> Option<Decimal> {
    (!amount.is_sign_negative() && amount <= most.into() && amount.scale() <= 4).then_some(amount)
}

/// `$1,250`, or `$0.48`: rounded to cents, for the screen only.
pub(crate) fn money(currency: &str, amount: Decimal) -> String {
    let cents = amount.round_dp_with_strategy(2, RoundingStrategy::MidpointAwayFromZero);
    let text = format!("{cents:.2}");
    match text.split_once('.').unwrap_or((&text, "00")) {
        (whole, "00") => format!("{currency}{}", grouped(whole)),
        (whole, cents) => format!("{currency}{}.{cents}", grouped(whole)),
    }
}

pub(crate) fn dollars(amount: Decimal) -> String {
    money("$", amount)
}

/// `$80` or `$0.50`, with every digit.
pub(crate) fn exact_dollars(amount: Decimal) -> String {
    if amount.scale() == 1 { format!("${amount}0") } else { format!("${amount}") }
}

/// The money on one ticket.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stake(pub(crate) Decimal);

impl Default for Stake {
    fn default() -> Self {
        Self(Decimal::ONE)
    }
}

fn not_a_stake(text: &str) -> Error {
    fault!("{} is not a stake: give an amount above 0 and up to 10000, such as 0.50", quoted(text))
}

impl TryFrom<Decimal> for Stake {
    type Error = Error;

    fn try_from(amount: Decimal) -> Result<Self> {
        let stake = within(amount, 10_000).filter(|amount| !amount.is_zero());
        stake.map(Self).ok_or_else(|| not_a_stake(&amount.to_string()))
    }
}

impl FromStr for Stake {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let stake = stake_in(text.trim(), None).and_then(|amount| amount.try_into().ok());
        stake.ok_or_else(|| not_a_stake(text))
    }
}

impl fmt::Display for Stake {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

stored_as_text!(Stake);
