//! Counts every way that a hand can end.

use rayon::prelude::*;

use super::{Card, CardSet, Score};
use crate::error::Result;
use crate::generate::binomial;
use crate::progress::Progress;

/// How many hands reach each score, tie-breaks included.
#[derive(Clone, Debug)]
pub(crate) struct Odds(Vec<u32>);

impl Odds {
    fn none(results: usize) -> Self {
        Self(vec![0; Score::new(results, 0).index()])
    }

    pub(crate) fn total(&self) -> u64 {
        sum(&self.0)
    }

    pub(crate) fn hands_with(&self, result: usize) -> u64 {
        sum(&self.0[Score::new(result, 0).index()..Score::new(result + 1, 0).index()])
    }

    pub(crate) fn hands_below(&self, score: Score) -> u64 {
        sum(&self.0[..score.index()])
    }
}

fn sum(counts: &[u32]) -> u64 {
    counts.iter().copied().map(u64::from).sum()
}

/// Scores `held` with every choice of `draw` more cards. Where the game has a starter, each
/// drawn card takes its turn as that.
pub(super) fn count(
    results: usize,
    has_starter: bool,
    score: impl Fn(CardSet, Option<Card>) -> Score + Sync,
    held: CardSet,
    draw: usize,
    progress: &Progress,
) -> Result<Odds> {
    let stock = stock_without(held);
    progress.start(binomial(stock.len(), draw).try_into().unwrap_or(0));
    let share = |first: usize| -> Result<Odds> {
        let mut odds = Odds::none(results);
        let (start, rest) = (held.and(stock[first]), &stock[first + 1..]);
        let mut tally = |cards: CardSet| {
            if has_starter {
                for starter in cards.without(held).cards() {
                    odds.0[score(cards, Some(starter)).index()] += 1;
                }
            } else {
                odds.0[score(cards, None).index()] += 1;
            }
        };
        progress.check()?;
        each_draw(start, rest, draw - 1, &mut tally);
        progress.advance(binomial(rest.len(), draw - 1).try_into().unwrap_or(0))?;
        Ok(odds)
    };
    let add = |mut a: Odds, b: Odds| {
        a.0.iter_mut().zip(b.0).for_each(|(a, b)| *a += b);
        Ok(a)
    };
    (0..stock.len())
        .into_par_iter()
        .with_max_len(1)
        .map(share)
        .try_reduce(|| Odds::none(results), add)
}

pub(super) fn stock_without(seen: CardSet) -> Vec<CardSet> {
    Card::deck().filter(|&card| !seen.contains(card)).map(CardSet::of).collect()
}

/// Visits `held` with each choice of `draw` cards from `stock`. Each level adds one card to the
/// set that it was given, which is why this is not a generator of indices.
pub(super) fn each_draw(
    held: CardSet,
    stock: &[CardSet],
    draw: usize,
    visit: &mut impl FnMut(CardSet),
) {
    match draw {
        0 => visit(held),
        1 => stock.iter().for_each(|&card| visit(held.and(card))),
        _ => {
            for (place, &card) in stock.iter().enumerate() {
                each_draw(held.and(card), &stock[place + 1..], draw - 1, visit);
            }
        }
    }
}
