//! A part of a whole, for numbers of any size.

use std::cmp::Ordering;

use num_bigint::BigUint;

use super::show::{decimal, fitted, grouped};

/// A share with more zeros after its point than this is written like `1.2345e-68`.
const MOST_ZEROS: usize = 15;

/// `part / whole` times `10^shift`, with `places` decimals, or more if needed to show `digits`
/// significant digits. A part that is less than the whole is never rounded up to it.
fn share(part: &BigUint, whole: &BigUint, shift: usize, places: usize, digits: usize) -> String {
    let whole = whole.max(&BigUint::ONE).clone();
    let zeros =
        if *part == BigUint::ZERO { 0 } else { ((&whole - 1u32) / part).to_string().len() - 1 };
    let places = (places + shift).max(zeros + digits);
    let all = BigUint::from(10u32).pow(places as u32);
    let rounded = (part * &all * 2u32 + &whole) / (&whole * 2u32);
    let text = if *part < whole { rounded.min(all - 1u32) } else { rounded }.to_string();
    if zeros > MOST_ZEROS || (shift > 0 && zeros > shift + 5) {
        return format!("{}.{}e-{}", &text[..1], &text[1..digits], places + 1 - text.len() - shift);
    }
    let text = format!("{text:0>0$}", places - shift + 1);
    let (units, decimals) = text.split_at(text.len() - (places - shift));
    format!("{units}.{decimals}")
}

/// As a share of 1, with at least `places` decimals.
pub(crate) fn chance(part: &BigUint, whole: &BigUint, places: usize) -> String {
    share(part, whole, 0, places, places - 1)
}

pub(crate) fn big_percent(part: &BigUint, whole: &BigUint) -> String {
    share(part, whole, 2, 2, 2) + "%"
}

/// With six decimals.
pub(crate) fn precise_percent(part: &BigUint, whole: &BigUint) -> String {
    share(part, whole, 2, 6, 2) + "%"
}

/// `1 in 56.66`, unless the part is nothing or the whole.
pub(crate) fn one_in(part: &BigUint, whole: &BigUint) -> Option<String> {
    if *part == BigUint::ZERO || part == whole {
        return None;
    }
    let rounded = |scale: u32| (whole * scale * 2u32 + part) / (part * 2u32);
    let hundredths = rounded(100);
    Some(match whole % part == BigUint::ZERO || hundredths >= 1_000_000u32.into() {
        true => format!("1 in {}", fitted(rounded(1), 19)),
        false => format!("1 in {}.{:02}", grouped(&hundredths / 100u32), hundredths % 100u32),
    })
}

/// A total, and the number of equally likely outcomes that it is shared among.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mean {
    pub(crate) total: i64,
    pub(crate) outcomes: u64,
}

impl Mean {
    pub(crate) fn rounded(self, places: u32) -> String {
        let size = decimal(self.total.unsigned_abs(), self.outcomes, places);
        let is_negative = self.total < 0 && size.contains(|digit| !"0.".contains(digit));
        if is_negative { format!("-{size}") } else { size }
    }

    pub(crate) fn compare(self, other: Self) -> Ordering {
        let scaled = |a: Self, b: Self| i128::from(a.total) * i128::from(b.outcomes);
        scaled(self, other).cmp(&scaled(other, self))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(part: u128, whole: u128) -> String {
        let (part, whole) = (&part.into(), &whole.into());
        let odds = one_in(part, whole).unwrap_or_default();
        format!("{} {} {odds}", chance(part, whole, 6), big_percent(part, whole))
    }

    #[test]
    fn a_share_is_never_rounded_to_nothing_or_to_all() {
        assert_eq!(shown(246_820, 13_983_816), "0.017650 1.77% 1 in 56.66");
        assert_eq!(shown(1, 13_983_816), "0.000000071511 0.0000072% 1 in 13,983,816");
        assert_eq!(shown(1, 1000), "0.0010000 0.10% 1 in 1,000");
        assert_eq!(shown(3, 10u128.pow(30)), "3.0000e-30 3.0e-28% 1 in 3.33e29");
        assert_eq!(shown(999_999_999, 1_000_000_000), "0.999999 99.99% 1 in 1.00");
        assert_eq!(shown(5, 5), "1.000000 100.00% ");
        assert_eq!(shown(0, 5), "0.000000 0.00% ");
    }
}
