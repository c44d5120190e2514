//! A prize table as it is written.

use std::collections::BTreeMap;

use itertools::Itertools;
use rust_decimal::Decimal;
use serde::Deserialize;
use toml::{Spanned, Value};

use super::migrate::{self, GameKeys};
use crate::digits::Digits;
use crate::error::{Error, Result, bail, fault};
use crate::io::show::quoted;
use crate::io::versioned::{self, UpTo};
use crate::lottery::amount::{parse_amount, text_of};
use crate::lottery::bet::{BetName, Payouts, Terms};
use crate::lottery::boxes::Boxes;
use crate::lottery::play::Play;
use crate::named::Named;
use crate::read::draws::TIERS;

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
struct PrizeFile {
    version: Option<UpTo<2>>,
    #[serde(default)]
    digits: BTreeMap<String, GameKeys>,
}

/// Reads each game that has a prize. A file that gives no version is of version 1.
pub(super) fn parse(text: &str) -> Result<BTreeMap<Digits, GamePrizes>> {
    let PrizeFile { version, digits } = versioned::parse::<_, 2>(text)?;
    let read = |(digits, mut keys): (String, GameKeys)| {
        if version != Some(UpTo(2)) {
            migrate::from_version_1(&mut keys, text)?;
        }
        game(digits.parse()?, keys, text)
    };
    digits.into_iter().map(read).filter_ok(|game| !game.1.bets.is_empty()).collect()
}

/// A prize is bounded, so that every sum of money stays within a `Decimal`'s 28 exact digits.
fn prize(value: Value) -> Result<Decimal> {
    parse_amount(&text_of(&value), 100_000_000)
        .ok_or_else(|| fault!("a prize is an amount from 0 to 100000000, with at most 4 decimals"))
}

/// Reads a game, in which every key but `tiers` is the name of a bet.
fn game(digits: Digits, mut keys: GameKeys, text: &str) -> Result<(Digits, GamePrizes)> {
    let on_its_line = |value: &Spanned<Value>| {
        let line = versioned::line_at(text, value.span().start);
        move |error: Error| error.on_line(line)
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
        Value::Array(prizes) => prizes.into_iter().map(prize).collect(),
        one => Ok(vec![prize(one)?]),
    };
    match (play, value) {
        (Play::Box, Value::Table(all)) => {
            all.into_iter().map(|(key, value)| Ok((ways(&key, digits)?, by_tier(value)?))).collect()
        }
        (Play::Box, _) => bail!("a box pays by its number of ways: write {{ 3 = 160, 6 = 80 }}"),
        (_, value) => Ok(Payouts::from([(1, by_tier(value)?)])),
    }
}

fn ways(key: &str, digits: Digits) -> Result<usize> {
    let exists = |ways: &usize| Boxes::of(digits).forms.iter().any(|form| form.ways() == *ways);
    key.parse().ok().filter(exists).ok_or_else(|| {
        fault!("no {digits}-digit box has {} ways: write box = {{ 3 = 160, 6 = 80 }}", quoted(key))
    })
}
