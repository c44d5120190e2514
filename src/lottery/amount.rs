//! Amounts of money, as they are read and shown.

use rust_decimal::{Decimal, RoundingStrategy};

use crate::io::show::grouped;

/// An amount from 0 to `most`, with at most four decimals.
pub(super) fn parse_amount(text: &str, most: u64) -> Option<Decimal> {
    let amount = Decimal::from_str_exact(text).ok()?.normalize();
    (!amount.is_sign_negative() && amount <= most.into() && amount.scale() <= 4).then_some(amount)
}

/// `$1,250`, or `$0.48`: rounded to cents, for the screen only.
pub(crate) fn dollars(amount: Decimal) -> String {
    let cents = amount.round_dp_with_strategy(2, RoundingStrategy::MidpointAwayFromZero);
    let text = format!("{cents:.2}");
    match text.split_once('.').unwrap_or((&text, "00")) {
        (whole, "00") => format!("${}", grouped(whole)),
        (whole, cents) => format!("${}.{cents}", grouped(whole)),
    }
}
