//! Symbols per card, and whether a full deck of that size exists.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, bail, fault};
use crate::field::prime_power;
use crate::io::show::quoted;

/// Symbols per card: 2 to 130.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "usize")]
pub(crate) struct Size(usize);

impl Size {
    pub(crate) const MOST: usize = 130;
    pub(crate) const RETAIL: Self = Self(8);

    pub(crate) fn new(size: usize) -> Result<Self> {
        if !(2..=Self::MOST).contains(&size) {
            bail!("a card has 2 to {} symbols, not {size}", Self::MOST);
        }
        Ok(Self(size))
    }

    pub(crate) fn all() -> impl DoubleEndedIterator<Item = Self> {
        (2..=Self::MOST).map(Self)
    }

    pub(crate) fn get(self) -> usize {
        self.0
    }

    /// The cards of a full deck, and also its symbols: n² - n + 1.
    pub(crate) fn full(self) -> usize {
        self.0 * self.0 - self.0 + 1
    }

    /// A full deck is a projective plane whose order is one less than the size. One is known for
    /// each power of a prime.
    pub(crate) fn has_full_deck(self) -> bool {
        self.0 == 2 || prime_power(self.0 - 1).is_some()
    }

    /// Why no full deck can be built, if none can.
    pub(crate) fn obstacle(self) -> Option<String> {
        let order = self.0 - 1;
        let is_two_squares =
            (0..=order.isqrt()).any(|a| (order - a * a).isqrt().pow(2) == order - a * a);
        let why = if self.has_full_deck() {
            return None;
        } else if matches!(order % 4, 1 | 2) && !is_two_squares {
            format!("is impossible (Bruck-Ryser: {order} is not a sum of two squares)")
        } else if order == 10 {
            format!("is impossible (computer proof: no plane has order {order})")
        } else {
            format!("is an open problem (no plane of order {order} is known)")
        };
        Some(format!("a full deck with {self} symbols a card {why}"))
    }
}

impl TryFrom<usize> for Size {
    type Error = Error;

    fn try_from(size: usize) -> Result<Self> {
        Self::new(size)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::new(
            text.parse().map_err(|_| {
                fault!("a card has 2 to {} symbols, not {}", Self::MOST, quoted(text))
            })?,
        )
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
