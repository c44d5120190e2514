//! A prize table as it is written. In version 1 a game has only `straight` and `box`.

use std::collections::BTreeMap;

use rust_decimal::Decimal;
use serde::Deserialize;
use toml::{Spanned, Value};

use crate::error::{Error, Result, bail, fault};
use crate::io::show::quoted;
use crate::io::versioned::{self, Version};
use crate::lottery::amount::parse_amount;
use crate::lottery::bet::{BetName, Payouts, Terms};
use crate::lottery::boxes::Boxes;
use crate::lottery::draws::TIERS;
use crate::lottery::number::Digits;
use crate::lottery::play::Play;
use crate::named::Named;

/// No lottery draws more numbers in one tier.
const MOST_IN_A_TIER: i64 = 100;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct GamePrizes {
    /// How many numbers are drawn in each tier.
    pub(super) tiers: Vec<usize>,
    pub(super) bets: BTreeMap<BetName, Terms>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a prize table")]
struct PrizeFile<const N: u8, Game> {
    #[serde(rename = "version")]
    _version: Option<Version<N>>,
    #[serde(default = "BTreeMap::new")]
    digits: BTreeMap<String, Game>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a game: write [digits.3], then straight = 500")]
struct FirstGame {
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

/// Reads each game that has a prize. A file that gives no version is of version 1.
pub(super) fn parse(text: &str) -> Result<BTreeMap<Digits, GamePrizes>> {
    let version = versioned::parse::<toml::Table, 2>(text)?.remove("version");
    let games: BTreeMap<_, _> = match version {
        None | Some(Value::Integer(1)) => {
            let games = versioned::parse::<PrizeFile<1, FirstGame>, 1>(text).map_err(|error| {
                let names_a_bet = error.to_string().contains("expected `straight` or `box`");
                if names_a_bet {
                    fault!("{error}: for other bets, write version = 2")
                } else {
                    error
                }
            });
            let games = games?.digits.into_iter();
            games.map(|(digits, game)| first(digits.parse()?, game)).collect()
        }
        Some(_) => {
            let games = versioned::parse::<PrizeFile<2, _>, 2>(text)?.digits.into_iter();
            games.map(|(digits, game)| second(digits.parse()?, game, text)).collect::<Result<_>>()
        }
    }?;
    Ok(games.into_iter().filter(|(_, game): &(_, GamePrizes)| !game.bets.is_empty()).collect())
}

fn first(digits: Digits, game: FirstGame) -> Result<(Digits, GamePrizes)> {
    let straight = game.straight.into_iter().map(|prize| (1, vec![prize.0])).collect();
    let boxed =
        game.boxed.into_iter().map(|(key, prize)| Ok((ways(&key, digits, 2)?, vec![prize.0])));
    let bets = [(Play::Straight, straight), (Play::Box, boxed.collect::<Result<Payouts>>()?)];
    let bets = bets.into_iter().filter(|bet| !bet.1.is_empty());
    let bets =
        bets.map(|(play, pays)| (play.into(), Terms { play, pays, fireball: Payouts::new() }));
    Ok((digits, GamePrizes { tiers: vec![1], bets: bets.collect() }))
}

/// Reads a game of version 2, in which every key but `tiers` is the name of a bet.
fn second(
    digits: Digits,
    mut keys: BTreeMap<String, Spanned<Value>>,
    text: &str,
) -> Result<(Digits, GamePrizes)> {
    let on_its_line = |value: &Spanned<Value>| {
        let line = text.get(..value.span().start).unwrap_or_default().matches('\n').count() + 1;
        move |error| fault!("line {line}: {error}")
    };
    let tiers = match keys.remove("tiers") {
        Some(value) => tiers(value.get_ref()).map_err(on_its_line(&value))?,
        None => vec![1],
    };
    let bet = |(name, value): (String, Spanned<Value>)| {
        let read = name.parse().and_then(|name| {
            terms(&name, value.get_ref().clone(), digits, tiers.len()).map(|terms| (name, terms))
        });
        read.map_err(on_its_line(&value))
    };
    let bets = keys.into_iter().map(bet).collect::<Result<_>>()?;
    Ok((digits, GamePrizes { tiers, bets }))
}

fn tiers(value: &Value) -> Result<Vec<usize>> {
    let count = |value: &Value| {
        value.as_integer().filter(|count| (1..=MOST_IN_A_TIER).contains(count)).map(|n| n as usize)
    };
    let counts: Option<Vec<usize>> =
        value.as_array().and_then(|all| all.iter().map(count).collect());
    counts.filter(|counts| (1..=TIERS).contains(&counts.len())).ok_or_else(|| {
        fault!("tiers says how many numbers each of up to 5 tiers has: write [1, 1, 1, 10, 10]")
    })
}

/// Either the prizes alone, or a table of `wins`, `pays` and `fireball`.
fn terms(name: &BetName, value: Value, digits: Digits, tiers: usize) -> Result<Terms> {
    let mut fields = match value {
        Value::Table(fields) if fields.keys().any(|key| key.parse::<usize>().is_err()) => fields,
        prizes => toml::Table::from_iter([("pays".to_owned(), prizes)]),
    };
    let wins = fields.remove("wins").map(|wins| Play::named(wins.as_str().unwrap_or_default()));
    let play = match (name.play(), wins.transpose()?) {
        _ if *name == BetName::straight_box() => {
            bail!("straight-box is half straight and half box: give the prizes of those two")
        }
        (Some(named), Some(wins)) if named != wins => {
            bail!("{name} cannot win as {}: give the bet another name", wins.name())
        }
        (Some(play), _) | (_, Some(play)) => play,
        (None, None) => {
            bail!("say how {name} wins: write {name} = {{ wins = \"straight\", pays = 500 }}")
        }
    };
    let mut read = |key, tiers| fields.remove(key).map(|value| pays(value, play, digits, tiers));
    let (pays, fireball) = (read("pays", tiers), read("fireball", 1));
    match (pays, fields.keys().next()) {
        (_, Some(other)) => bail!("a bet has wins, pays and fireball, and no {}", quoted(other)),
        (None, None) => bail!("say what {name} pays: add pays = 500"),
        _ if fireball.is_some() && tiers > 1 => {
            bail!("a game with tiers has no Fireball: remove it")
        }
        (Some(pays), None) => {
            Ok(Terms { play, pays: pays?, fireball: fireball.transpose()?.unwrap_or_default() })
        }
    }
}

fn pays(value: Value, play: Play, digits: Digits, tiers: usize) -> Result<Payouts> {
    let by_tier = |value| match value {
        Value::Array(prizes) if !(1..=tiers).contains(&prizes.len()) => {
            bail!(
                "give a prize for each tier, of which the game has {tiers}, or add tiers = [1, 1, 1]"
            )
        }
        Value::Array(prizes) => prizes.into_iter().map(|one| Ok(Prize::try_from(one)?.0)).collect(),
        one => Ok(vec![Prize::try_from(one)?.0]),
    };
    match (play, value) {
        (Play::Box, Value::Table(all)) => all
            .into_iter()
            .map(|(key, value)| Ok((ways(&key, digits, 1)?, by_tier(value)?)))
            .collect(),
        (Play::Box, _) => bail!("a box pays by its number of ways: write {{ 3 = 160, 6 = 80 }}"),
        (_, value) => Ok(Payouts::from([(1, by_tier(value)?)])),
    }
}

fn ways(key: &str, digits: Digits, least: usize) -> Result<usize> {
    let exists = |ways: &usize| {
        *ways >= least && Boxes::of(digits).forms.iter().any(|form| form.ways() == *ways)
    };
    key.parse().ok().filter(exists).ok_or_else(|| {
        fault!("no {digits}-digit box has {} ways: write box = {{ 3 = 160, 6 = 80 }}", quoted(key))
    })
}
