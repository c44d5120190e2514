//! The length of a game's numbers, and sets of digits.

pub(crate) mod pattern;

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, bail, fault};
use crate::generate::members;
use crate::io::show::{counted, quoted};
use crate::named::stored_as_text;

/// How many digits a number has: 2 to 6.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "usize")]
pub(crate) struct Digits(u8);

impl Digits {
    pub(crate) const MOST: usize = 6;
    pub(crate) const TWO: Self = Self(2);
    pub(crate) const THREE: Self = Self(3);

    pub(crate) fn new(count: usize) -> Result<Self> {
        if !(2..=Self::MOST).contains(&count) {
            bail!("a number has 2 to 6 digits, not {count}");
        }
        Ok(Self(count as u8))
    }

    pub(crate) fn get(self) -> usize {
        self.0.into()
    }

    /// How many numbers there are.
    pub(crate) fn space(self) -> usize {
        10usize.pow(self.0.into())
    }

    /// What a digit is worth in each position, from the first.
    pub(crate) fn strides(self) -> impl Iterator<Item = usize> + Clone {
        (0..self.0.into()).rev().map(|power| 10usize.pow(power))
    }

    /// A number with its leading zeros.
    pub(crate) fn format(self, number: usize) -> String {
        format!("{number:0width$}", width = self.get())
    }
}

impl TryFrom<usize> for Digits {
    type Error = Error;

    fn try_from(count: usize) -> Result<Self> {
        Self::new(count)
    }
}

impl FromStr for Digits {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::new(
            text.parse().map_err(|_| fault!("a number has 2 to 6 digits, not {}", quoted(text)))?,
        )
    }
}

impl fmt::Display for Digits {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Some of the digits 0 to 9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct DigitSet(u16);

impl DigitSet {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self(0x3ff);
    pub(crate) const EVEN: Self = Self(0x155);
    pub(crate) const ODD: Self = Self(0x2aa);
    pub(crate) const LOW: Self = Self(0x1f);
    pub(crate) const HIGH: Self = Self(0x3e0);

    pub(crate) fn only(digit: usize) -> Self {
        Self(1 << digit)
    }

    pub(crate) fn passing(test: impl Fn(usize) -> bool) -> Self {
        Self((0..10).fold(0, |bits, digit| bits | u16::from(test(digit)) << digit))
    }

    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(crate) fn contains(self, digit: usize) -> bool {
        self.0 >> digit & 1 == 1
    }

    pub(crate) fn toggled(self, digit: usize) -> Self {
        Self(self.0 ^ 1 << digit)
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// With `by` added to each digit. After 9 comes 0.
    pub(crate) fn shifted(self, by: usize) -> Self {
        Self((self.0 << by | self.0 >> (10 - by)) & Self::ALL.0)
    }

    pub(crate) fn complement(self) -> Self {
        Self(self.0 ^ Self::ALL.0)
    }

    pub(crate) fn digits(self) -> impl Iterator<Item = usize> {
        members(self.0)
    }

    /// Reads `137`, `0-4`, `1,3,7` or `^0`.
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let body = text.strip_prefix('^').unwrap_or(text);
        let (mut set, mut at) = (Self::NONE, text.len() - body.len());
        while let Some(c) = text[at..].chars().next() {
            let (low, high, length) = match text.as_bytes()[at..] {
                [b',' | b' ', ..] => (1, 0, 1),
                [low @ b'0'..=b'9', b'-', high @ b'0'..=b'9', ..] if low > high => {
                    let (low, high) = (char::from(low), char::from(high));
                    let message = format!("{low}-{high} runs backwards: write {high}-{low}");
                    return Err(Error::at(text, at..at + 3, message));
                }
                [low @ b'0'..=b'9', b'-', high @ b'0'..=b'9', ..] => (low - b'0', high - b'0', 3),
                [digit @ b'0'..=b'9', ..] => (digit - b'0', digit - b'0', 1),
                _ => {
                    let message = format!(
                        "{} is out of place: list digits, as in 137 or 0-4",
                        quoted(&c.to_string())
                    );
                    return Err(Error::at(text, at..at + c.len_utf8(), message));
                }
            };
            (low..=high).for_each(|digit| set.0 |= 1 << digit);
            at += length;
        }
        match if body.len() < text.len() { set.complement() } else { set } {
            Self::NONE => {
                Err(Error::at(text, 0..text.len(), "no digit is left: allow at least one"))
            }
            set => Ok(set),
        }
    }
}

/// The digits in order: `02468`.
impl fmt::Display for DigitSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.digits().try_for_each(|digit| write!(f, "{digit}"))
    }
}

stored_as_text!(DigitSet, ToString::to_string, DigitSet::parse);

/// The note on numbers that were padded to the game's length, if there are any.
pub(crate) fn restored_zeros(count: usize, noun: &str) -> Option<String> {
    (count > 0).then(|| format!("restored the leading zeros of {}", counted(count, noun)))
}

/// The length that a name such as `Pick 3` or `DAILY4` gives its game.
pub(crate) fn named_length(text: &str) -> Option<usize> {
    let text = text.to_lowercase();
    ["pick", "daily", "cash", "win", "play", "dc", "lucky"].iter().find_map(|word| {
        text.match_indices(word).find_map(|(at, _)| {
            let rest = text[at + word.len()..].trim_start_matches([' ', '-', '_']).as_bytes();
            let alone = !rest.get(1).is_some_and(u8::is_ascii_digit);
            rest.first()
                .filter(|digit| alone && (b'2'..=b'6').contains(digit))
                .map(|d| usize::from(d - b'0'))
        })
    })
}
