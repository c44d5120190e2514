//! A game: its balls, its price and its prizes, from a name, a spelling or a file.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::sync::Arc;

use itertools::{Itertools, iproduct};
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};
use toml::{Spanned, Value};

use super::system::{self, Match};
use crate::error::{Error, Result, bail, fault};
use crate::io::show::{quoted, visible};
use crate::io::versioned::{self, UpTo, line_at};
use crate::lottery::amount::{parse_amount, text_of};
use crate::lottery::window::Since;
use crate::named::{Named, named_enum, stored_as_text};
use crate::read::amount::{is_currency, parse_value};
use crate::read::input::Input;
use crate::read::lotto::{Drums, Extra, Slip};
use crate::resolver::{Cost, Resolver};

const MOST_PRIZE: u64 = 100_000_000_000;

named_enum! {
    pub(crate) enum BuiltIn as "game" {
        Powerball = "powerball": "5 of 69, and 1 of 26",
        MegaMillions = "mega-millions": "5 of 70, and 1 of 24",
        EuroMillions = "euromillions": "5 of 50, and 2 of 12",
    }
}

const FILES: [&str; 3] = [
    include_str!("../../assets/lotto/powerball.toml"),
    include_str!("../../assets/lotto/mega-millions.toml"),
    include_str!("../../assets/lotto/euromillions.toml"),
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "the name of a lotto game, its balls such as 6/49, or a file")]
pub(crate) enum GameSource {
    BuiltIn(BuiltIn),
    Spelled(Drums),
    File(Input),
}

impl Default for GameSource {
    fn default() -> Self {
        Self::BuiltIn(BuiltIn::default())
    }
}

/// People write `Mega Millions`, `mega-millions` and `megamillions` alike.
fn bare(name: &str) -> String {
    name.to_lowercase().replace([' ', '-', '_'], "")
}

/// A name or a spelling.
impl FromStr for GameSource {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match BuiltIn::all().find(|game| bare(game.name()) == bare(text)) {
            Some(game) => Ok(Self::BuiltIn(game)),
            None if text.trim().starts_with(|c: char| c.is_ascii_digit()) => {
                text.parse().map(Self::Spelled)
            }
            None => bail!(
                "{} is not a lotto game: write {}, balls such as 6/49, 5/69+1/26 or 6/49+bonus, or a game's file",
                quoted(text),
                BuiltIn::all().map(Named::name).join(", ")
            ),
        }
    }
}

impl GameSource {
    /// The built-in game whose name is somewhere in `text`.
    pub(crate) fn named_in(text: &str) -> Option<Self> {
        let text = bare(text);
        BuiltIn::all().find(|game| text.contains(&bare(game.name()))).map(Self::BuiltIn)
    }

    pub(crate) fn read(&self, resolver: &Resolver) -> Result<Arc<Game>> {
        resolver.cached(self.clone(), Cost::Short.moment_or(!matches!(self, Self::File(_))), || {
            match self {
                Self::BuiltIn(game) => Game::parse(FILES[*game as usize]),
                Self::Spelled(drums) => Ok(Game::spelled(*drums)),
                Self::File(from) => from.read_text(resolver, |text| Game::parse(text.body())),
            }
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Prize {
    Fixed(Decimal),
    Jackpot,
    /// It depends on sales.
    Varies,
    /// Only the game's balls are known.
    Unknown,
}

/// What a winning ticket is paid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Worth {
    Exactly(Decimal),
    /// Its multiplier is not known.
    AtLeast(Decimal),
    Unsure(Prize),
}

/// The amount of a jackpot, such as `500M` or `$1.2 billion`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Jackpot(pub(crate) Decimal);

impl FromStr for Jackpot {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let lower = text.trim().trim_matches(is_currency).trim().to_lowercase();
        let number = lower.trim_end_matches(char::is_alphabetic);
        let scale: Option<u32> = match &lower[number.len()..] {
            "" => Some(1),
            "k" => Some(1000),
            "m" | "million" => Some(1_000_000),
            "b" | "bn" | "billion" => Some(1_000_000_000),
            _ => None,
        };
        let amount = parse_value(number.trim())
            .zip(scale)
            .and_then(|(amount, scale)| amount.checked_mul(scale.into()));
        let amount = amount.and_then(|amount| parse_amount(&amount.to_string(), MOST_PRIZE));
        amount.map(Self).ok_or_else(|| {
            fault!(
                "{} is not a jackpot: write it like 250000000 or 250M, up to 100 billion",
                quoted(text)
            )
        })
    }
}

stored_as_text!(Jackpot, |it: &Jackpot| it.0.to_string(), str::parse::<Jackpot>);

#[derive(Debug)]
pub(crate) struct Tier {
    pub(crate) name: String,
    pub(crate) prize: Prize,
    /// How many of all the tickets win it in any one draw.
    pub(crate) ways: u64,
}

#[derive(Debug)]
pub(crate) struct Game {
    pub(crate) name: String,
    pub(crate) drums: Drums,
    /// The day of the first draw with these balls.
    pub(crate) since: Option<Since>,
    pub(crate) currency: String,
    pub(crate) price: Option<Decimal>,
    /// Each ticket is given one of these, in so many cases. It multiplies the fixed prizes.
    pub(crate) multipliers: BTreeMap<u32, u32>,
    pub(crate) tiers: Vec<Tier>,
    tier_of: BTreeMap<Match, usize>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GameFile {
    #[serde(rename = "version")]
    _version: UpTo<1>,
    name: Option<String>,
    balls: Drums,
    since: Option<Spanned<Value>>,
    #[serde(default)]
    currency: String,
    price: Option<Spanned<Value>>,
    multipliers: Option<Spanned<BTreeMap<String, u32>>>,
    #[serde(default)]
    prizes: BTreeMap<Spanned<String>, Value>,
}

/// Whether some TOML is meant as a lotto game's file.
pub(crate) fn is_a_game(text: &str) -> bool {
    text.lines().any(|line| line.split_once('=').is_some_and(|it| it.0.trim() == "balls"))
}

impl Game {
    /// Fails if `ticket` has a multiplier that this game lacks.
    pub(super) fn refuse_multiplier(
        &self,
        times: Option<u32>,
        ticket: impl std::fmt::Display,
    ) -> Result<()> {
        let Self { name, multipliers, .. } = self;
        match times.filter(|times| !multipliers.contains_key(times)) {
            None => Ok(()),
            Some(_) if multipliers.is_empty() => bail!(
                "{ticket} has a multiplier, and kombo knows none for {name}: remove it, or for two of a ticket write (2 tickets)"
            ),
            Some(_) => bail!(
                "{ticket} has a multiplier that {name} lacks: write one of {}",
                multipliers.keys().join(", ")
            ),
        }
    }

    fn new(drums: Drums, tiers: Vec<(String, Prize)>) -> Result<Self> {
        let (extras, mut tier_of) = (most_extras(drums), BTreeMap::new());
        // A tier with no plus takes whatever the others leave of its matches.
        for (at, (name, _)) in tiers.iter().enumerate().sorted_by_key(|it| !it.1.0.contains('+')) {
            let (main, extra) = parse_tier(name, drums)?;
            let own = (0..=extras).filter(|it| {
                extra.is_none_or(|extra| extra == *it) && !tier_of.contains_key(&(main, *it))
            });
            match own.collect_vec() {
                own if own.is_empty() => {
                    bail!("the tier {} is there twice: remove one", quoted(name))
                }
                own => tier_of.extend(own.into_iter().map(|extra| ((main, extra), at))),
            }
        }
        let mut tiers =
            tiers.into_iter().map(|(name, prize)| Tier { name, prize, ways: 0 }).collect_vec();
        for outcome in system::outcomes(drums, system::every_ball(drums), system::some_draw(drums))
        {
            if let Some(&tier) = tier_of.get(&outcome.right) {
                tiers[tier].ways += outcome.tickets();
            }
        }
        let (since, currency, price, multipliers) = Default::default();
        Ok(Self {
            name: drums.to_string(),
            drums,
            since,
            currency,
            price,
            multipliers,
            tiers,
            tier_of,
        })
    }

    /// With no prizes to go by, the tiers are the usual ones. A bonus ball counts beside all but one
    /// right, and beside two.
    fn spelled(drums: Drums) -> Self {
        let pick = drums.main.pick;
        let all = iproduct!((0..=pick).rev(), (0..=most_extras(drums)).rev());
        let name = |(main, extra): Match| match drums.extra {
            Extra::Pool(_) => (extra > 0 || main >= pick.min(2)).then(|| format!("{main}+{extra}")),
            _ if main < pick.min(2) => None,
            _ if extra == 0 => Some(main.to_string()),
            _ => (main < pick && [pick - 1, 2].contains(&main)).then(|| format!("{main}+B")),
        };
        Self::new(drums, all.filter_map(name).map(|name| (name, Prize::Unknown)).collect())
            .expect("these tiers fit the balls")
    }

    fn parse(text: &str) -> Result<Self> {
        let file: GameFile = versioned::parse::<_, 1>(text)?;
        let at = |span: std::ops::Range<usize>| {
            move |error: Error| error.on_line(line_at(text, span.start))
        };
        let amount = |value: &Value, most, other: &str| {
            parse_amount(&text_of(value), most).ok_or_else(|| {
                fault!(
                    "{} is not an amount up to {most}: write a number{other}",
                    quoted(&text_of(value))
                )
            })
        };
        let tier = |(name, prize): (&Spanned<String>, &Value)| {
            let prize = match text_of(prize).to_lowercase().as_str() {
                "jackpot" => Ok(Prize::Jackpot),
                "varies" => Ok(Prize::Varies),
                _ => amount(prize, MOST_PRIZE, r#", "jackpot" or "varies""#).map(Prize::Fixed),
            };
            parse_tier(name.get_ref(), file.balls)
                .and(prize)
                .map(|prize| (name.get_ref().replace(' ', "").to_uppercase(), prize))
                .map_err(at(name.span()))
        };
        let tiers: Vec<_> =
            file.prizes.iter().sorted_by_key(|it| it.0.span().start).map(tier).try_collect()?;
        let game = if tiers.is_empty() {
            Self::spelled(file.balls)
        } else {
            Self::new(file.balls, tiers)?
        };
        let multipliers = file.multipliers.map(|all| {
            let each = |(times, &cases): (&String, &u32)| {
                Some((
                    times.parse().ok().filter(|it| (1..=100).contains(it))?,
                    Some(cases).filter(|it| (1..=10_000).contains(it))?,
                ))
            };
            let fault = || {
                at(all.span())(fault!(
                    "give each multiplier from 1 to 100 its cases, as in {{ 2 = 15, 3 = 10 }}"
                ))
            };
            all.get_ref().iter().map(each).collect::<Option<_>>().ok_or_else(fault)
        });
        Ok(Self {
            name: file.name.map_or(game.name.clone(), |name| visible(&name).into_owned()),
            since: file
                .since
                .map(|day| text_of(day.get_ref()).parse().map_err(at(day.span())))
                .transpose()?,
            currency: visible(&file.currency).into_owned(),
            price: file
                .price
                .map(|price| amount(price.get_ref(), 10_000, "").map_err(at(price.span())))
                .transpose()?,
            multipliers: multipliers.transpose()?.unwrap_or_default(),
            ..game
        })
    }

    pub(super) fn tier(&self, right: Match) -> Option<usize> {
        self.tier_of.get(&right).copied()
    }

    pub(crate) fn tickets(&self) -> u64 {
        self.tickets_in(system::every_ball(self.drums))
    }

    /// How many tickets these numbers stand for.
    pub(crate) fn tickets_in(&self, slip: Slip) -> u64 {
        system::whole(self.drums, slip).tickets()
    }

    /// What so many tickets cost, if the price is known.
    pub(crate) fn cost(&self, tickets: u64) -> Option<Decimal> {
        Some((self.price? * Decimal::from(tickets)).normalize())
    }

    pub(crate) fn has_prizes(&self) -> bool {
        self.tiers.iter().any(|tier| tier.prize != Prize::Unknown)
    }

    /// The lowest multiplier and the highest, which are 1 if it has none.
    pub(crate) fn multiplier_range(&self) -> (u32, u32) {
        self.multipliers.keys().copied().minmax().into_option().unwrap_or((1, 1))
    }

    /// What a prize pays on a ticket with this multiplier.
    pub(crate) fn worth(&self, prize: Prize, times: Option<u32>) -> Worth {
        let (Prize::Fixed(amount), (least, most)) = (prize, self.multiplier_range()) else {
            return Worth::Unsure(prize);
        };
        let amount = amount * Decimal::from(times.unwrap_or(least));
        if times.is_none() && least < most {
            Worth::AtLeast(amount)
        } else {
            Worth::Exactly(amount)
        }
    }

    /// What a ticket wins on average, leaving out the prizes that are not known.
    pub(crate) fn expected_return(&self, Jackpot(jackpot): Jackpot) -> Decimal {
        let cases = self.multipliers.values().sum::<u32>();
        let times = self.multipliers.iter().map(|(times, cases)| times * cases).sum::<u32>();
        let mean = Decimal::from(times).checked_div(cases.into()).unwrap_or(Decimal::ONE);
        let top = self.tiers.iter().position(|tier| tier.prize == Prize::Jackpot).unwrap_or(0);
        let share = |(at, tier): (usize, &Tier)| {
            let prize = match tier.prize {
                Prize::Fixed(prize) => prize * mean,
                Prize::Jackpot | Prize::Unknown if at == top => jackpot,
                _ => Decimal::ZERO,
            };
            prize * Decimal::from(tier.ways) / Decimal::from(self.tickets())
        };
        self.tiers.iter().enumerate().map(share).sum::<Decimal>().round_dp(6).normalize()
    }
}

fn most_extras(drums: Drums) -> usize {
    drums.own_extras().map_or(usize::from(drums.extra != Extra::None), |pool| pool.pick)
}

/// `5`, `5+1` or `5+B`.
fn parse_tier(name: &str, drums: Drums) -> Result<(usize, Option<usize>)> {
    let plain = name.to_lowercase().replace(' ', "").replace("bonus", "1").replace('b', "1");
    let numbers: Option<Vec<usize>> = plain.split('+').map(|number| number.parse().ok()).collect();
    match numbers.as_deref() {
        Some(&[main]) if main <= drums.main.pick => Ok((main, None)),
        Some(&[main, extra]) if main <= drums.main.pick && extra <= most_extras(drums) => {
            Ok((main, Some(extra)))
        }
        _ => bail!(
            "{} is not a tier of {drums}: write the balls that are right, as in 4, 4+1 or 4+B",
            quoted(name)
        ),
    }
}
