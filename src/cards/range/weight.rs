//! How often a player holds a hand of a range, beside one that they always hold.

use std::fmt;

use rust_decimal::Decimal;

/// From 0 to 1. It is a decimal, so that a weight counts exactly as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct HandWeight(Decimal);

/// Enough for a float printed in full. With more, the weight of every way that a range can end
/// would not fit in a `Decimal`.
const MOST_PLACES: u32 = 18;

impl HandWeight {
    pub(crate) const NONE: Self = Self(Decimal::ZERO);
    pub(crate) const FULL: Self = Self(Decimal::ONE);

    /// Reads `0.5` or `50%`.
    pub(super) fn parse(text: &str) -> Result<Self, &'static str> {
        match text.strip_suffix('%') {
            Some(percent) => Self::parse_percent(percent),
            None => {
                Self::parse_shifted(text, 0, "a weight is from 0 to 1, as in AKs:0.5 or AKs:50%")
            }
        }
    }

    pub(super) fn parse_percent(text: &str) -> Result<Self, &'static str> {
        Self::parse_shifted(text, 2, "a weight in percent is from 0 to 100, as in [50]AKs[/50]")
    }

    /// Reads a number, and moves its point `shift` places to the left.
    fn parse_shifted(text: &str, shift: u32, form: &'static str) -> Result<Self, &'static str> {
        const TOO_FINE: &str = "a weight has at most 18 decimals, so round it";
        let read = Decimal::from_str_exact(text).or_else(|_| Decimal::from_scientific(text));
        let is_a_fraction = text.parse::<f64>().is_ok_and(|rough| (0.0..1.0).contains(&rough));
        let number = read.map_err(|_| if is_a_fraction { TOO_FINE } else { form })?.normalize();
        if !(Decimal::ZERO..=10u32.pow(shift).into()).contains(&number) {
            Err(form)
        } else if number.scale() + shift > MOST_PLACES {
            Err(TOO_FINE)
        } else {
            Ok(Self((number * Decimal::new(1, shift)).normalize()))
        }
    }

    pub(crate) fn get(self) -> Decimal {
        self.0
    }

    pub(super) fn places(self) -> u32 {
        self.0.scale()
    }

    /// The weight as a whole number of `10^-places`, where it has no more decimals than that.
    pub(super) fn in_units(self, places: u32) -> u64 {
        self.0.mantissa() as u64 * 10u64.pow(places - self.places())
    }
}

/// What follows a term: `:0.5`, or nothing for the full weight.
impl fmt::Display for HandWeight {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if *self == Self::FULL { Ok(()) } else { write!(f, ":{}", self.0) }
    }
}
