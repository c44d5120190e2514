//! The ways in which a ticket can match a drawn number.

use super::boxes::Boxes;
use crate::digits::Digits;
use crate::named::named_enum;

named_enum! {
    pub(crate) enum Play as "way to win" {
        Straight = "straight": "Wins on the exact order",
        Box = "box": "Wins on any order",
        FrontPair = "front-pair": "Wins on the first two digits",
        BackPair = "back-pair": "Wins on the last two digits",
    }
}

impl Play {
    pub(crate) fn is_pair(self) -> bool {
        matches!(self, Self::FrontPair | Self::BackPair)
    }

    /// A ticket wins on the numbers that have the same key as its own.
    pub(crate) fn key(self, digits: Digits, number: usize) -> usize {
        match self {
            Self::Straight => number,
            Self::Box => Boxes::of(digits).index(number),
            Self::FrontPair => number / (digits.space() / 100),
            Self::BackPair => number % 100,
        }
    }

    /// How many numbers a ticket wins on.
    pub(crate) fn ways(self, digits: Digits, number: usize) -> usize {
        match self {
            Self::Straight => 1,
            Self::Box => Boxes::of(digits).form(number).ways(),
            Self::FrontPair | Self::BackPair => digits.space() / 100,
        }
    }

    /// A ticket's number, with `x` for each digit that does not count.
    pub(crate) fn format(self, digits: Digits, number: usize) -> String {
        let (pair, width) = (|| format!("{:02}", self.key(digits, number)), digits.get());
        match self {
            Self::Straight | Self::Box => digits.format(number),
            Self::FrontPair => format!("{:x<width$}", pair()),
            Self::BackPair => format!("{:x>width$}", pair()),
        }
    }
}
