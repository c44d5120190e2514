//! How often a deal comes to each outcome: counted if that is in reach, and else from a sample.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;
use rayon::prelude::*;
use rust_decimal::Decimal;
use rustc_hash::FxHashMap;

use super::deals::{Deals, choose};
use super::judge::{Cards, Judge};
use super::rules::{Game, Outcome};
use crate::cards::equity::Method;
use crate::error::Result;
use crate::progress::Progress;
use crate::random::{Random, Seed};

/// The most steps that are spent on an exact answer, and those spent on a sample. Work is counted
/// and never timed, so every machine makes the same choice.
const MOST_WORK: f64 = 1e9;
const SAMPLE_WORK: f64 = 2e8;
/// A sample is made of batches, each from its own stream of random numbers.
const BATCH: usize = 100;
const MOST_BATCHES: usize = 10_000;
/// Judging so many deals shows what judging them all would cost.
const TRIAL: usize = 20;
const STAGE: &str = "counting deals";

/// The start of a deal. The cards that are `thrown` are not in it, and cannot be drawn.
#[derive(Clone, Default)]
pub(crate) struct Start {
    pub(crate) held: Vec<usize>,
    pub(crate) thrown: Vec<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Odds {
    /// The deals that come to each outcome, for those that any does.
    pub(crate) ways: BTreeMap<Outcome, u128>,
    /// Whether those deals are a sample.
    pub(crate) is_estimate: bool,
    /// In a total: which hands some deal makes.
    pub(super) made: Vec<bool>,
}

/// A start, and what can be drawn to it.
struct Draw {
    /// The held cards that are no jokers, and the number of those that are.
    held: Cards,
    jokers: usize,
    /// The cards that can be drawn, with any jokers last, and the number of those jokers.
    stock: Vec<usize>,
    wild: usize,
    size: usize,
}

impl Draw {
    fn new(game: &Game, Start { held, thrown }: &Start) -> Self {
        let (joker, stock) = (game.deck.joker(), game.deck.without(&[&held[..], thrown].concat()));
        let plain: Cards = held.iter().copied().filter(|&card| card != joker).collect();
        let wild = stock.iter().filter(|&&card| card == joker).count();
        let size = game.design.deal - held.len();
        Self { held: plain, jokers: held.len() - plain.len(), stock, wild, size }
    }

    fn deals(&self, game: &Game) -> Deals {
        Deals::new(game, &self.held, &self.stock, self.size)
    }

    /// Each number of jokers that can be drawn, with its share of all draws.
    fn jokers_drawn(&self) -> impl Iterator<Item = (usize, f64)> {
        let all = choose(self.stock.len(), self.size) as f64;
        (0..=self.wild.min(self.size)).map(move |drawn| {
            let plain = choose(self.stock.len() - self.wild, self.size - drawn);
            (drawn, (choose(self.wild, drawn) * plain) as f64 / all)
        })
    }

    /// Judges so many random deals, as `judge` is given each one's cards and number of jokers.
    fn sample(&self, deals: usize, random: &mut Random, mut judge: impl FnMut(&[usize], usize)) {
        let mut places = (0..self.stock.len()).collect_vec();
        for _ in 0..deals {
            let (mut cards, mut jokers) = (self.held, self.jokers);
            for at in 0..self.size {
                places.swap(at, at + random.below_small(self.stock.len() - at));
                match places[at] < self.stock.len() - self.wild {
                    true => cards.push(self.stock[places[at]]),
                    false => jokers += 1,
                }
            }
            judge(&cards, jokers);
        }
    }
}

/// None if the deals are to be counted, and else the batches in the sample of each start.
fn batches(game: &Game, starts: &[Start], progress: &Progress) -> Result<Option<usize>> {
    let (mut to_count, mut in_a_sample) = (0.0, 0.0);
    for start in starts {
        progress.check()?;
        let draw = Draw::new(game, start);
        let visits = draw.deals(game).visits;
        for (drawn, share) in draw.jokers_drawn().filter(|drawn| drawn.1 > 0.0) {
            let stand_ins = game.stand_ins(draw.jokers + drawn)?;
            to_count += visits[draw.size - drawn] * stand_ins;
            in_a_sample += share * stand_ins * BATCH as f64;
        }
    }
    let (mut judge, any) = (Judge::new(game, progress), Draw::new(game, &Start::default()));
    any.sample(TRIAL, &mut Random::new(0), |cards, jokers| {
        // The stand-ins of a total have been allowed for, so here each joker is one card.
        let (stand_ins, jokers) = if game.is_total() { (jokers, 0) } else { (0, jokers) };
        judge.outcome_with(&[cards, &vec![0; stand_ins]].concat(), jokers);
    });
    let work = |batches: usize| judge.work_for(in_a_sample * batches as f64);
    let sizes =
        std::iter::successors(Some(MOST_BATCHES), |size| Some(size / 10).filter(|&it| it > 0));
    let batches = { sizes }.find(|&batches| work(batches) <= SAMPLE_WORK).unwrap_or(1);
    Ok((judge.work_for(to_count) > MOST_WORK.max(work(batches))).then_some(batches))
}

type Tally = FxHashMap<Outcome, u128>;

impl Odds {
    pub(crate) fn of(
        game: &Game,
        start: Start,
        method: Method,
        progress: &Progress,
    ) -> Result<Self> {
        Ok(Self::of_each(game, &[start], method, progress)?.remove(0))
    }

    /// The odds from each start. Either all are exact or none is.
    pub(super) fn of_each(
        game: &Game,
        starts: &[Start],
        method: Method,
        progress: &Progress,
    ) -> Result<Vec<Self>> {
        let batches = batches(game, starts, progress)?.filter(|_| !method.exact);
        let threads = 0..rayon::current_num_threads();
        let mut judges = threads.map(|_| Judge::new(game, progress)).collect_vec();
        let mut share_out = |work: &(dyn Fn(&mut Judge, &mut Tally) -> Result<()> + Sync)| {
            let own = |judge: &mut Judge| {
                let mut tally = Tally::default();
                work(judge, &mut tally).and_then(|()| progress.check()).map(|()| tally)
            };
            let tallies = judges.par_iter_mut().map(own).collect::<Result<Vec<_>>>()?;
            let mut odds = Self { is_estimate: batches.is_some(), ..Self::default() };
            for (outcome, ways) in tallies.into_iter().flatten().filter(|it| it.1 > 0) {
                *odds.ways.entry(outcome).or_default() += ways;
            }
            let is_made = |hand| judges.iter().any(|judge| judge.made[hand]);
            Ok(Self { made: (0..game.patterns.len()).map(is_made).collect(), ..odds })
        };
        let draws = starts.iter().map(|start| Draw::new(game, start));
        if let Some(batches) = batches {
            progress.start_stage(Some("dealing at random"), (batches * starts.len()) as u64);
            let seed = method.seed.unwrap_or(Seed(0));
            let sample = |draw: Draw| {
                let tickets = AtomicUsize::new(0);
                share_out(&|judge, tally| {
                    while let Some(batch) =
                        Some(tickets.fetch_add(1, Relaxed)).filter(|&it| it < batches)
                    {
                        draw.sample(
                            BATCH,
                            &mut Random::stream(seed, batch as u64),
                            |cards, jokers| {
                                *tally.entry(judge.outcome_with(cards, jokers)).or_default() += 1
                            },
                        );
                        progress.advance(1)?;
                    }
                    Ok(())
                })
            };
            return draws.map(sample).collect();
        }
        // Progress is counted in millionths of all the deals.
        let all: f64 = draws.clone().map(|draw| choose(draw.stock.len(), draw.size) as f64).sum();
        progress.start_stage(Some(STAGE), 1_000_000);
        let count = |draw: Draw| {
            let deals = draw.deals(game).ready();
            let tickets = draw.jokers_drawn().map(|_| AtomicUsize::new(0)).collect_vec();
            share_out(&|judge, tally| {
                let mut done = 0.0;
                for (drawn, tickets) in tickets.iter().enumerate() {
                    let times = choose(draw.wild, drawn);
                    deals.walk(draw.held, draw.size - drawn, tickets, &mut |cards, ways| {
                        let outcome = judge.outcome_with(cards, draw.jokers + drawn);
                        *tally.entry(outcome).or_default() += ways * times;
                        done += (ways * times) as f64;
                        match done * 1e3 >= all {
                            true => {
                                progress.advance((std::mem::take(&mut done) / all * 1e6) as u64)
                            }
                            false => progress.check(),
                        }
                    })?;
                }
                progress.advance((done / all * 1e6) as u64)
            })
        };
        draws.map(count).collect()
    }

    pub(crate) fn deals(&self) -> u128 {
        self.ways.values().sum()
    }

    /// The deals that come to this outcome or a better one.
    pub(crate) fn at_least(&self, outcome: Outcome) -> u128 {
        self.ways.range(outcome..).map(|ways| ways.1).sum()
    }

    /// Each outcome with its deals, the best first. Every hand is listed, but only the totals that
    /// some deal has.
    pub(crate) fn listed(&self, game: &Game) -> Vec<(Outcome, u128)> {
        let with_ways = |outcome| (outcome, self.ways.get(&outcome).copied().unwrap_or(0));
        match game.is_total() {
            true => self.ways.keys().rev().copied().map(with_ways).collect(),
            false => (0..=game.outcome_of(0)).rev().map(with_ways).collect(),
        }
    }

    /// The mean points of a deal, rounded to twelve places.
    pub(crate) fn mean(&self, game: &Game) -> Decimal {
        let points =
            |(&outcome, &ways): (&Outcome, &u128)| BigInt::from(ways) * game.points_of(outcome);
        let (total, deals) =
            (self.ways.iter().map(points).sum::<BigInt>(), BigInt::from(self.deals()));
        let units = (total * 2_000_000_000_000u64 + &deals).div_floor(&(deals * 2));
        Decimal::from_i128_with_scale(units.try_into().unwrap_or_default(), 12)
    }

    /// In a sample: how far the true share of so many of its deals may be from theirs, at 95%
    /// confidence. This is the wider side of Wilson's interval, which holds for rare outcomes too.
    pub(crate) fn margin(&self, ways: u128) -> Option<f64> {
        let (all, z) = (self.deals() as f64, 1.96f64);
        let (share, pull) = (ways as f64 / all, z * z / all);
        let spread = z * (share * (1.0 - share) / all + pull / all / 4.0).sqrt();
        self.is_estimate.then(|| (spread + pull * (0.5 - share).abs()) / (1.0 + pull))
    }

    /// Likewise for the mean points.
    pub(crate) fn margin_of_mean(&self, game: &Game) -> Option<f64> {
        let all = self.deals() as f64;
        let moment = |power| {
            let part = |(&outcome, &ways): (&Outcome, &u128)| {
                (game.points_of(outcome) as f64).powi(power) * ways as f64
            };
            self.ways.iter().map(part).sum::<f64>() / all
        };
        self.is_estimate.then(|| 1.96 * ((moment(2) - moment(1).powi(2)).max(0.0) / all).sqrt())
    }
}
