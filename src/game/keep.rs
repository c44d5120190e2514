//! Which cards to throw before drawing again.

use std::cmp::Ordering;

use itertools::Itertools;

use super::judge::{Judge, parted};
use super::odds::{Odds, Start};
use super::rules::{Game, Outcome};
use crate::cards::equity::Method;
use crate::error::{Result, bail};
use crate::generate::BigUint;
use crate::io::show::{at_most, quoted};
use crate::progress::Progress;

/// What the throws are ranked by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Aim {
    Points,
    /// The chance of this outcome or a better one.
    AtLeast(Outcome),
}

impl Aim {
    /// The aim that a person named: a hand, or in a total a number of points.
    pub(crate) fn named(game: &Game, name: &str) -> Result<Self> {
        let (name, hands) = (name.trim(), &game.design.hands);
        let plain = |name: &str| name.to_lowercase().replace(['-', '_'], " ");
        let exactly = hands.iter().position(|hand| hand.name == name);
        match exactly.or_else(|| hands.iter().position(|hand| plain(&hand.name) == plain(name))) {
            _ if game.is_total() => match name.parse() {
                Ok(points) => Ok(Self::AtLeast(points)),
                Err(_) => {
                    bail!("in a total no hand is better than another: aim at a number of points")
                }
            },
            Some(hand) => Ok(Self::AtLeast(game.outcome_of(hand))),
            None => {
                let names = at_most(20, hands.iter().map(|hand| quoted(&hand.name)), hands.len());
                bail!("{} is not a hand of this game: choose from {names}", quoted(name))
            }
        }
    }

    /// The mean points, or in a game with none, to better the hand that the cards make now.
    pub(crate) fn usual(game: &Game, cards: &[usize], progress: &Progress) -> Result<Self> {
        if game.has_points() {
            return Ok(Self::Points);
        }
        let now = Judge::new(game, progress).outcome(cards)?;
        Ok(Self::AtLeast((now + 1).min(game.outcome_of(0))))
    }

    pub(crate) fn meaning(self, game: &Game) -> String {
        match self {
            Self::Points => "the mean points".into(),
            Self::AtLeast(points) if game.is_total() => {
                format!("the chance of {points} points or more")
            }
            Self::AtLeast(hand) => {
                format!("the chance of {} or better", quoted(&game.name_of(hand)))
            }
        }
    }

    pub(crate) fn compare(self, game: &Game, a: &Odds, b: &Odds) -> Ordering {
        match self {
            Self::Points => a.mean(game).cmp(&b.mean(game)),
            Self::AtLeast(outcome) => {
                let scaled = |a: &Odds, b: &Odds| BigUint::from(a.at_least(outcome)) * b.deals();
                scaled(a, b).cmp(&scaled(b, a))
            }
        }
    }
}

/// Some cards to keep, and how the deal can end once the others are replaced.
pub(crate) struct Throw {
    pub(crate) start: Start,
    pub(crate) odds: Odds,
}

/// Every different way to throw up to `draw` of a whole deal's cards, the fewest first.
/// A throw with few draws stays exact even where the others are estimates.
pub(crate) fn throws(
    game: &Game,
    cards: &[usize],
    draw: usize,
    method: Method,
    progress: &Progress,
) -> Result<Vec<Throw>> {
    let start = |places: Vec<usize>| {
        let (thrown, held) = parted(cards, &places);
        Start { held, thrown }
    };
    let sizes = 0..=draw.min(game.deck.len() - cards.len());
    let starts = sizes.flat_map(|size| (0..cards.len()).combinations(size)).map(start);
    let starts =
        starts.unique_by(|it| it.thrown.iter().copied().sorted().collect_vec()).collect_vec();
    let odds = Odds::of_each(game, &starts, method, progress)?;
    Ok(starts.into_iter().zip(odds).map(|(start, odds)| Throw { start, odds }).collect())
}
