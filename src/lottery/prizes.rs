//! Prize tables, which are data: see `assets/prizes.toml`.

use std::collections::BTreeMap;
use std::path::Path;

use rust_decimal::Decimal;
use toml::{Table, Value};

use super::boxes::Boxes;
use super::number::Digits;
use crate::error::{Result, bail, fault};
use crate::io::show::quoted;
use crate::io::text::Text;

const VERSION: i64 = 1;

/// What a stake of 1 pays, by length and by ways. A straight is stored as 1-way.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Prizes(BTreeMap<(Digits, usize), Decimal>);

impl Default for Prizes {
    fn default() -> Self {
        Self::parse(include_str!("../../assets/prizes.toml")).expect("the built-in table is valid")
    }
}

impl Prizes {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        Self::parse(Text::read(path)?.body()).map_err(|error| error.in_file(path))
    }

    pub(crate) fn parse(text: &str) -> Result<Self> {
        let table: Table = text.parse().map_err(|error: toml::de::Error| {
            let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or("");
            fault!("line {} is not TOML: {}", before.matches('\n').count() + 1, error.message())
        })?;
        let mut prizes = Self(BTreeMap::new());
        for (key, value) in &table {
            match key.as_str() {
                "version" if value.as_integer() == Some(VERSION) => {}
                "version" if value.is_integer() => {
                    bail!("this kombo reads prize tables of version {VERSION}: upgrade it")
                }
                "version" => bail!("the version is a bare number: write version = {VERSION}"),
                "digits" => entries(value, "digits")?
                    .iter()
                    .try_for_each(|(digits, game)| prizes.add_game(digits, game))?,
                _ => bail!(
                    "{} is not known: start a game with [digits.3], then straight = 500",
                    quoted(key)
                ),
            }
        }
        if prizes.0.is_empty() {
            bail!("no prize is given: start a game with [digits.3], then straight = 500");
        }
        Ok(prizes)
    }

    fn add_game(&mut self, digits: &str, game: &Value) -> Result<()> {
        let digits: Digits = digits.parse()?;
        for (bet, value) in entries(game, &format!("digits.{digits}"))? {
            let name = format!("digits.{digits}.{bet}");
            match bet.as_str() {
                "straight" => drop(self.0.insert((digits, 1), amount(value, &name)?)),
                "box" => {
                    for (key, prize) in entries(value, &name)? {
                        let exists = |ways: &usize| {
                            *ways > 1
                                && Boxes::of(digits).forms.iter().any(|form| form.ways() == *ways)
                        };
                        let Some(ways) = key.parse().ok().filter(exists) else {
                            bail!(
                                "{name}: no {digits}-digit box has {} ways; write box = {{ 3 = 160, 6 = 80 }}",
                                quoted(key)
                            );
                        };
                        self.0.insert((digits, ways), amount(prize, &format!("{name}.{ways}"))?);
                    }
                }
                _ => bail!("{} is not a bet: use straight or box", quoted(&name)),
            }
        }
        Ok(())
    }

    /// A 1-way number cannot be boxed, so its prize is the straight one.
    pub(crate) fn for_ways(&self, digits: Digits, ways: usize) -> Option<Decimal> {
        self.0.get(&(digits, ways)).copied()
    }
}

fn entries<'a>(value: &'a Value, name: &str) -> Result<&'a Table> {
    value
        .as_table()
        .ok_or_else(|| fault!("{name} must be a table: write [{name}], with its entries below"))
}

/// Bounded, so that every sum of money stays within a `Decimal`'s 28 exact digits.
fn amount(value: &Value, name: &str) -> Result<Decimal> {
    // A float's shortest spelling is the one that was written.
    let text = match value {
        Value::Integer(whole) => whole.to_string(),
        Value::Float(float) => float.to_string(),
        other => other.as_str().unwrap_or_default().to_owned(),
    };
    super::money::parse_amount(&text, 100_000_000).ok_or_else(|| {
        fault!("{name} must be an amount from 0 to 100000000, with at most 4 decimals")
    })
}
