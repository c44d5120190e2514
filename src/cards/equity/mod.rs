//! Who wins at hold'em or Omaha, and how often.
//!
//! A **showdown** is one way to give every player a hand and finish the board. A player's
//! **equity** is their mean share of the pot over all showdowns, with a tie shared equally. A
//! showdown counts as the product of the weights that its hands have in their ranges.

mod boards;
mod exact;
mod matchups;
mod outcome;
mod sample;
mod showdown;
mod winners;

use num_traits::Zero;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub(crate) use self::outcome::Equity;
pub(crate) use self::showdown::{BOARD, MOST_PLAYERS, Showdown};
use super::{Card, Deal};
use crate::error::{Result, fault};
use crate::progress::Progress;
use crate::random::Seed;

/// How to get an answer where counting every showdown is slow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Method {
    /// Whether to count every showdown anyway, instead of sampling.
    pub(crate) exact: bool,
    /// The seed of the sample. None gives the same sample every time.
    pub(crate) seed: Option<Seed>,
}

/// The most work that is spent on an exact answer. A unit of work takes about a nanosecond on one
/// core. Work is counted and never timed, so every machine makes the same choice between counting
/// and sampling.
const MOST_WORK: f64 = 5e9;

/// What one answer adds to the progress.
const STEPS: u64 = 1 << 20;

/// The equity of each player in a deal that [`Showdown::check`] has passed.
pub(crate) fn of(
    rules: Showdown,
    deal: &Deal,
    method: Method,
    progress: &Progress,
) -> Result<Equity> {
    progress.start(STEPS);
    let equity = one_of(1, rules, deal, method, progress)?;
    equity.ok_or_else(|| fault!("{NO_DEAL}"))
}

const NO_DEAL: &str =
    "these players need the same cards, so no deal was found: widen a range, or remove a player";

/// The equity after each card that can come next on the board.
pub(crate) fn after_each_card(
    rules: Showdown,
    deal: &Deal,
    method: Method,
    progress: &Progress,
) -> Result<Vec<(Card, Equity)>> {
    let cards: Vec<Card> = deal.seen().absent().collect();
    progress.start(STEPS * cards.len() as u64);
    let after = |&card: &Card| {
        let mut deal = deal.clone();
        deal.board.push(card);
        Ok(one_of(cards.len(), rules, &deal, method, progress)?.map(|equity| (card, equity)))
    };
    // Only two cards are worked on at a time, because each needs its own table of matchups.
    let mut found = Vec::new();
    for two in cards.chunks(2) {
        found.extend(two.par_iter().map(after).collect::<Result<Vec<_>>>()?.into_iter().flatten());
    }
    if found.is_empty() { Err(fault!("{NO_DEAL}")) } else { Ok(found) }
}

/// One equity out of `answers` that share the budget of work. None if no deal is possible.
fn one_of(
    answers: usize,
    rules: Showdown,
    deal: &Deal,
    method: Method,
    progress: &Progress,
) -> Result<Option<Equity>> {
    if deal.check_ranges().is_err() {
        return Ok(None);
    }
    let most_work = if method.exact { f64::INFINITY } else { MOST_WORK / answers as f64 };
    let equity = match exact::count(rules, deal, most_work, progress)? {
        Some(equity) => equity,
        None => {
            let (deals, seed) = (rules.sample_size() / answers.min(10), method.seed);
            sample::play(rules, deal, deals, seed.unwrap_or(Seed(0)), progress)?
        }
    };
    Ok(Some(equity).filter(|equity| !equity.showdowns().is_zero()))
}

#[cfg(test)]
mod tests;
