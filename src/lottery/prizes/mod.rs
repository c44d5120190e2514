//! Prize tables, which are data: see `assets/prizes.toml`.

mod file;
mod migrate;

use std::collections::BTreeMap;

use itertools::Itertools;

use self::file::GamePrizes;
use super::bet::{Bet, BetName, Terms};
use super::play::Play;
use crate::digits::Digits;
use crate::error::{Result, bail};
use crate::io::show::quoted;
use crate::named::named_enum;

named_enum! {
    /// A table that comes with kombo, beside the default.
    pub(crate) enum Shipped as "prize table" {
        Texas = "texas": "Texas Pick 3, with Fireball",
        Singapore = "singapore-4d": "Singapore 4D: big, small and iBet",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Prizes(BTreeMap<Digits, GamePrizes>);

impl Prizes {
    pub(crate) fn built_in(shipped: Option<Shipped>) -> Self {
        let text = match shipped {
            None => include_str!("../../../assets/prizes.toml"),
            Some(Shipped::Texas) => include_str!("../../../assets/prizes/texas.toml"),
            Some(Shipped::Singapore) => include_str!("../../../assets/prizes/singapore-4d.toml"),
        };
        Self::parse(text).expect("the built-in tables are valid")
    }

    pub(crate) fn parse(text: &str) -> Result<Self> {
        let games = file::parse(text)?;
        if games.is_empty() {
            bail!("no prize is given: start a game with [digits.3], then straight = 500");
        }
        Ok(Self(games))
    }

    /// The length of its game, if it has only one.
    pub(crate) fn only_game(&self) -> Option<Digits> {
        self.0.keys().copied().exactly_one().ok()
    }

    /// How many numbers are drawn in each tier.
    pub(crate) fn tiers(&self, digits: Digits) -> &[usize] {
        self.0.get(&digits).map_or(&[1], |game| &game.tiers)
    }

    fn named(&self, digits: Digits) -> impl Iterator<Item = (&BetName, &Terms)> {
        self.0.get(&digits).into_iter().flat_map(|game| &game.bets)
    }

    /// The bets to offer. A game with tiers has only its own.
    pub(crate) fn bets(&self, digits: Digits) -> Vec<Bet> {
        let usual = BetName::usual().filter(|_| self.tiers(digits).len() == 1);
        let own = self.named(digits).sorted_by_key(|bet| bet.1.play as u8).map(|bet| bet.0.clone());
        usual.chain(own).unique().filter_map(|name| self.bet(digits, &name).ok()).collect()
    }

    /// Whether any bet of the game can have a Fireball.
    pub(crate) fn has_fireball(&self, digits: Digits) -> bool {
        self.bets(digits).iter().any(Bet::takes_fireball)
    }

    /// The bet of this name. A usual bet always exists, though its prizes may be unknown. In a game
    /// with tiers, a usual name stands for the table's first bet that wins in the same way.
    pub(crate) fn bet(&self, digits: Digits, name: &BetName) -> Result<Bet> {
        let (tiers, name) = (self.tiers(digits).to_vec(), &self.in_full(digits, name));
        let find = |name: &BetName| {
            let is_alike = |bet: &(_, &Terms)| tiers.len() > 1 && Some(bet.1.play) == name.play();
            self.named(digits).find(|bet| bet.0 == name).or(self.named(digits).find(is_alike))
        };
        let usual = |play: Play| {
            find(&play.into()).map_or(Terms { play, ..Terms::default() }, |bet| bet.1.clone())
        };
        let (name, mut parts) = match (find(name), name.play()) {
            (Some((own, terms)), _) => (own, vec![terms.clone()]),
            (None, Some(play)) => (name, vec![usual(play)]),
            _ if name.is_usual() && tiers.len() == 1 => {
                (name, vec![usual(Play::Straight), usual(Play::Box)])
            }
            _ => bail!(
                Prizes => "the prize table has no {digits}-digit bet {}: choose from {}, or give another table",
                quoted(&name.to_string()),
                self.bets(digits).iter().map(|bet| &bet.name).join(", ")
            ),
        };
        // A number with one arrangement cannot be boxed, so its prize is the straight one.
        let straight = usual(Play::Straight);
        for part in parts.iter_mut().filter(|part| part.play == Play::Box) {
            part.pays = straight.pays.clone().into_iter().chain(part.pays.clone()).collect();
            if !part.fireball.is_empty() {
                let own = std::mem::take(&mut part.fireball);
                part.fireball = straight.fireball.clone().into_iter().chain(own).collect();
            }
        }
        Ok(Bet { name: name.clone(), digits, parts, tiers })
    }

    /// In 4D `b` and `s` are big and small. Elsewhere they are box and straight.
    fn in_full(&self, digits: Digits, name: &BetName) -> BetName {
        let (own, usual) = match &*name.to_string() {
            "b" => ("big", Play::Box),
            "s" => ("small", Play::Straight),
            _ => return name.clone(),
        };
        let named =
            |text: &str| self.named(digits).map(|bet| bet.0).find(|bet| bet.to_string() == text);
        named(&name.to_string()).or(named(own)).cloned().unwrap_or(usual.into())
    }

    /// The bet that corresponds to `name` among those that win by `play`. For `small` and a box,
    /// that is `ibet-small`.
    pub(crate) fn counterpart(&self, digits: Digits, name: &BetName, play: Play) -> BetName {
        let of = |play| self.named(digits).filter(move |bet| bet.1.play == play).map(|bet| bet.0);
        let own = self.named(digits).find(|bet| bet.0 == name && !name.is_usual());
        let place = own.and_then(|bet| of(bet.1.play).position(|other| other == name));
        place.and_then(|place| of(play).nth(place)).cloned().unwrap_or(play.into())
    }
}
