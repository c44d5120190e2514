//! A bet as a prize table defines it: how it wins, and what a stake of 1 then pays.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use rust_decimal::Decimal;

use super::history::History;
use super::play::Play;
use crate::digits::Digits;
use crate::error::{Error, Result, bail};
use crate::io::show::quoted;
use crate::named::{Named, stored_as_text};

/// Half of the stake is a straight bet, and half a box bet.
const STRAIGHT_BOX: &str = "straight-box";

/// One of the usual bets, or a name that a prize table gives, such as `big`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct BetName(Arc<str>);

impl BetName {
    pub(crate) fn straight_box() -> Self {
        Self(STRAIGHT_BOX.into())
    }

    /// The bets that mean the same under any table.
    pub(crate) fn usual() -> impl Iterator<Item = Self> {
        let plays = || Play::all().map(Self::from);
        plays().take(2).chain([Self::straight_box()]).chain(plays().skip(2))
    }

    pub(crate) fn is_usual(&self) -> bool {
        self.play().is_some() || *self == Self::straight_box()
    }

    /// The way of winning that has this name, if one does.
    pub(crate) fn play(&self) -> Option<Play> {
        Play::all().find(|play| play.name() == &*self.0)
    }
}

impl Default for BetName {
    fn default() -> Self {
        Play::Straight.into()
    }
}

impl From<Play> for BetName {
    fn from(play: Play) -> Self {
        Self(play.name().into())
    }
}

impl FromStr for BetName {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_a_name = text.starts_with(char::is_alphabetic)
            && text.len() <= 40
            && text.chars().all(|c| c.is_alphanumeric() || c == '-');
        if !is_a_name {
            bail!("{} is not the name of a bet: write one like box or front-pair", quoted(text));
        }
        Ok(Self(text.to_lowercase().into()))
    }
}

impl fmt::Display for BetName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

stored_as_text!(BetName);

/// The prize in each tier, keyed by a box's number of ways. Any other bet uses the key 1.
pub(crate) type Payouts = BTreeMap<usize, Vec<Decimal>>;

/// One way of winning, with its prizes. A prize that is missing is unknown, not zero.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Terms {
    pub(crate) play: Play,
    pub(super) pays: Payouts,
    /// What it pays for each match that the Fireball digit makes.
    pub(super) fireball: Payouts,
}

impl Terms {
    /// The prizes for a ticket on this number.
    pub(super) fn prizes(
        &self,
        digits: Digits,
        number: usize,
        fireball: bool,
    ) -> Option<&[Decimal]> {
        let ways = if self.play == Play::Box { self.play.ways(digits, number) } else { 1 };
        if fireball { &self.fireball } else { &self.pays }.get(&ways).map(Vec::as_slice)
    }

    /// What a ticket on `number` would have won in `history`. An unknown prize counts as zero.
    pub(super) fn paid(&self, number: usize, history: &History, fireball: bool) -> Decimal {
        let Some(hits) = history.hits(self.play, number) else { return Decimal::ZERO };
        let prizes = self.prizes(history.digits, number, fireball).unwrap_or_default();
        let tiers = prizes.iter().zip(hits.by_tier).filter(|tier| tier.1 > 0);
        tiers.map(|(prize, times)| prize * Decimal::from(times)).sum()
    }

    /// Whether a match in this tier wins anything. The first always does.
    pub(super) fn pays_in(&self, tier: usize) -> bool {
        tier == 0 || self.pays.values().any(|prizes| prizes.get(tier) > Some(&Decimal::ZERO))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bet {
    pub(crate) name: BetName,
    pub(crate) digits: Digits,
    /// The ways in which the bet wins. They share the stake equally.
    pub(super) parts: Vec<Terms>,
    /// How many numbers are drawn in each tier.
    pub(super) tiers: Vec<usize>,
}

impl Bet {
    /// What one ticket stands for: a straight, a box or a pair.
    pub(crate) fn unit(&self) -> Play {
        self.parts[0].play
    }

    /// The way of playing that wins most often.
    pub(crate) fn widest(&self) -> Play {
        self.parts[self.parts.len() - 1].play
    }

    pub(crate) fn about(&self) -> &'static str {
        match self.parts[..] {
            [ref only] => only.play.about(),
            _ => "Half on the exact order, and half on any order",
        }
    }

    pub(crate) fn takes_fireball(&self) -> bool {
        self.parts.iter().all(|part| !part.fireball.is_empty())
    }

    pub(crate) fn has_prizes(&self) -> bool {
        self.parts.iter().all(|part| !part.pays.is_empty())
    }

    /// The mean of `figure` over the bet's parts.
    pub(super) fn shared(&self, figure: impl Fn(&Terms) -> Option<Decimal>) -> Option<Decimal> {
        match self.parts[..] {
            [ref only] => figure(only),
            _ => Some(self.parts.iter().map(figure).sum::<Option<Decimal>>()? / Decimal::TWO),
        }
    }

    /// What a stake of 1 wins in total if every number is drawn once in each place of a draw.
    /// Divided by the count of numbers, that is the expected return. None if the table lacks a
    /// needed prize.
    pub(super) fn return_on_all(&self, number: usize, fireball: bool) -> Option<Decimal> {
        self.shared(|part| {
            let prizes = part.prizes(self.digits, number, false)?.iter().zip(&self.tiers);
            let mut sum: Decimal = prizes.map(|(prize, &drawn)| prize * Decimal::from(drawn)).sum();
            if fireball {
                // Putting a random digit in one position leaves every number as likely as before.
                sum +=
                    part.prizes(self.digits, number, true)?[0] * Decimal::from(self.digits.get());
            }
            Some(sum * Decimal::from(part.play.ways(self.digits, number)))
        })
    }
}
