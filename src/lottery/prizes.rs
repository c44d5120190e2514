//! Prize tables, which are data: see `assets/prizes.toml`.

use std::collections::BTreeMap;

use rust_decimal::Decimal;
use serde::Deserialize;
use toml::Value;

use super::amount::parse_amount;
use super::boxes::Boxes;
use super::number::Digits;
use crate::error::{Error, Result, bail, fault};
use crate::io::show::quoted;
use crate::io::versioned::{self, Version};

/// A prize table as it is written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a prize table")]
struct PrizeFile {
    #[serde(rename = "version")]
    _version: Option<Version<1>>,
    #[serde(default)]
    digits: BTreeMap<String, GamePrizes>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a game: write [digits.3], then straight = 500")]
struct GamePrizes {
    straight: Option<Prize>,
    /// By the number of ways.
    #[serde(default, rename = "box")]
    boxed: BTreeMap<String, Prize>,
}

#[derive(Deserialize)]
#[serde(try_from = "Value")]
struct Prize(Decimal);

impl TryFrom<Value> for Prize {
    type Error = Error;

    /// A prize is bounded, so that every sum of money stays within a `Decimal`'s 28 exact digits.
    fn try_from(value: Value) -> Result<Self> {
        // A float's shortest spelling is the one that was written.
        let text = match value {
            Value::Integer(whole) => whole.to_string(),
            Value::Float(float) => float.to_string(),
            other => other.as_str().unwrap_or_default().to_owned(),
        };
        parse_amount(&text, 100_000_000).map(Self).ok_or_else(|| {
            fault!("a prize is an amount from 0 to 100000000, with at most 4 decimals")
        })
    }
}

/// What a stake of 1 pays, by length and by ways. A straight is stored as 1-way.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Prizes(BTreeMap<(Digits, usize), Decimal>);

impl Default for Prizes {
    fn default() -> Self {
        Self::parse(include_str!("../../assets/prizes.toml")).expect("the built-in table is valid")
    }
}

impl Prizes {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let file = versioned::parse::<PrizeFile, 1>(text)?;
        let mut prizes = Self(BTreeMap::new());
        for (digits, game) in file.digits {
            prizes.add_game(digits.parse()?, game)?;
        }
        if prizes.0.is_empty() {
            bail!("no prize is given: start a game with [digits.3], then straight = 500");
        }
        Ok(prizes)
    }

    fn add_game(&mut self, digits: Digits, game: GamePrizes) -> Result<()> {
        self.0.extend(game.straight.map(|prize| ((digits, 1), prize.0)));
        let exists = |ways: &usize| {
            *ways > 1 && Boxes::of(digits).forms.iter().any(|form| form.ways() == *ways)
        };
        for (key, prize) in game.boxed {
            let Some(ways) = key.parse().ok().filter(exists) else {
                bail!(
                    "no {digits}-digit box has {} ways: write box = {{ 3 = 160, 6 = 80 }}",
                    quoted(&key)
                );
            };
            self.0.insert((digits, ways), prize.0);
        }
        Ok(())
    }

    /// A 1-way number cannot be boxed, so its prize is the straight one.
    pub(crate) fn for_ways(&self, digits: Digits, ways: usize) -> Option<Decimal> {
        self.0.get(&(digits, ways)).copied()
    }
}
