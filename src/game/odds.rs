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
use crate::io::ratio::big_percent;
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

/// Takes a deal's cards that are no jokers, its number of jokers, and the deals that it stands for.
type Visit<'a> = &'a mut dyn FnMut(&[usize], usize, u128) -> Result<()>;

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
        let stock = game.deck.without(&[&held[..], thrown].concat());
        let wild = stock.iter().filter(|&&card| card == game.deck.joker()).count();
        let (plain, jokers) = game.apart(held);
        Self { held: plain, jokers, stock, wild, size: game.design.deal - held.len() }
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

    /// Visits this thread's share of all the deals. It has a ticket for each number of jokers.
    fn count(&self, deals: &Deals, tickets: &[AtomicUsize], visit: Visit) -> Result<()> {
        tickets.iter().enumerate().try_for_each(|(drawn, tickets)| {
            let (jokers, times) = (self.jokers + drawn, choose(self.wild, drawn));
            deals.walk(self.held, self.size - drawn, tickets, &mut |cards, ways| {
                visit(cards, jokers, ways * times)
            })
        })
    }

    /// Visits this thread's share of a sample.
    fn sample_batches(
        &self,
        batches: usize,
        method: Method,
        tickets: &AtomicUsize,
        visit: Visit,
    ) -> Result<()> {
        let own = std::iter::repeat_with(|| tickets.fetch_add(1, Relaxed));
        own.take_while(|&batch| batch < batches).try_for_each(|batch| {
            self.sample(BATCH, Random::stream(method.seed.unwrap_or(Seed(0)), batch as u64), visit)
        })
    }

    fn sample(&self, deals: usize, mut random: Random, visit: Visit) -> Result<()> {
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
            visit(&cards, jokers, 1)?;
        }
        Ok(())
    }
}

/// For each start, None if its deals are to be counted, and else the batches in its sample.
fn batches(game: &Game, starts: &[Start], progress: &Progress) -> Result<Vec<Option<usize>>> {
    // These are the deals that are judged to count a start, and for one batch of it.
    let judged = |start: &Start| {
        progress.check()?;
        let (draw, mut judged) = (Draw::new(game, start), [0.0; 2]);
        let visits = draw.deals(game).visits;
        for (drawn, share) in draw.jokers_drawn().filter(|drawn| drawn.1 > 0.0) {
            let stand_ins = game.stand_ins(draw.jokers + drawn)?;
            judged[0] += visits[draw.size - drawn] * stand_ins;
            judged[1] += share * stand_ins * BATCH as f64;
        }
        Ok(judged)
    };
    let judged = starts.iter().map(judged).collect::<Result<Vec<_>>>()?;
    let [to_count, in_a_sample] = [0, 1].map(|at| judged.iter().map(|it| it[at]).sum::<f64>());
    let (mut judge, any) = (Judge::new(game, progress), Draw::new(game, &Start::default()));
    any.sample(TRIAL, Random::new(0), &mut |cards, jokers, _| {
        // The stand-ins of a total have been allowed for, so here each joker is one card.
        let (stand_ins, jokers) = if game.is_total() { (jokers, 0) } else { (0, jokers) };
        judge.outcome_with(&[cards, &vec![0; stand_ins]].concat(), jokers);
        progress.check()
    })?;
    let work = |batches: usize| judge.work_for(in_a_sample * batches as f64);
    let sizes =
        std::iter::successors(Some(MOST_BATCHES), |size| Some(size / 10).filter(|&it| it > 0));
    let batches = { sizes }.find(|&batches| work(batches) <= SAMPLE_WORK).unwrap_or(1);
    let is_in_reach = judge.work_for(to_count) <= MOST_WORK.max(work(batches));
    // A start with few deals is counted even while others are sampled.
    let of_start = |[all, batch]: [f64; 2]| !is_in_reach && all > 5.0 * batch * batches as f64;
    Ok(judged.into_iter().map(|judged| of_start(judged).then_some(batches)).collect())
}

/// One thread's deals. Progress is counted in millionths of `all`.
struct Tally<'a> {
    ways: FxHashMap<Outcome, u128>,
    unreported: f64,
    all: f64,
    progress: &'a Progress,
}

impl Tally<'_> {
    fn add(&mut self, outcome: Outcome, ways: u128) -> Result<()> {
        *self.ways.entry(outcome).or_default() += ways;
        self.unreported += ways as f64;
        if self.unreported * 1e3 >= self.all { self.report() } else { self.progress.check() }
    }

    fn report(&mut self) -> Result<()> {
        self.progress.advance((std::mem::take(&mut self.unreported) / self.all * 1e6) as u64)
    }
}

impl Odds {
    pub(crate) fn of(
        game: &Game,
        start: Start,
        method: Method,
        progress: &Progress,
    ) -> Result<Self> {
        Ok(Self::of_each(game, &[start], method, progress)?.remove(0))
    }

    /// The odds from each start.
    pub(super) fn of_each(
        game: &Game,
        starts: &[Start],
        method: Method,
        progress: &Progress,
    ) -> Result<Vec<Self>> {
        let mut plan = batches(game, starts, progress)?;
        plan.iter_mut().for_each(|batches| _ = batches.take_if(|_| method.exact));
        let draws = starts.iter().map(|start| Draw::new(game, start)).zip(plan);
        let size = |(draw, batches): (Draw, Option<usize>)| match batches {
            Some(batches) => (batches * BATCH) as f64,
            None => choose(draw.stock.len(), draw.size) as f64,
        };
        let all: f64 = draws.clone().map(size).sum();
        progress.start_stage(Some(STAGE), 1_000_000);
        let threads = 0..rayon::current_num_threads();
        let mut judges = threads.map(|_| Judge::new(game, progress)).collect_vec();
        let odds = |(draw, batches): (Draw, Option<usize>)| {
            let deals = batches.is_none().then(|| draw.deals(game).ready());
            let tickets = draw.jokers_drawn().map(|_| AtomicUsize::new(0)).collect_vec();
            let share = |judge: &mut Judge| {
                let mut tally = Tally { ways: Default::default(), unreported: 0.0, all, progress };
                let mut add = |cards: &[usize], jokers, ways| {
                    tally.add(judge.outcome_with(cards, jokers), ways)
                };
                match &deals {
                    Some(deals) => draw.count(deals, &tickets, &mut add)?,
                    None => {
                        draw.sample_batches(batches.unwrap_or(0), method, &tickets[0], &mut add)?
                    }
                }
                tally.report().map(|()| tally.ways)
            };
            let tallies = judges.par_iter_mut().map(share).collect::<Result<Vec<_>>>()?;
            let mut odds = Self { is_estimate: batches.is_some(), ..Self::default() };
            for (outcome, ways) in tallies.into_iter().flatten().filter(|it| it.1 > 0) {
                *odds.ways.entry(outcome).or_default() += ways;
            }
            let is_made = |hand| judges.iter().any(|judge| judge.made[hand]);
            Ok(Self { made: (0..game.patterns.len()).map(is_made).collect(), ..odds })
        };
        draws.map(odds).collect()
    }

    pub(crate) fn deals(&self) -> u128 {
        self.ways.values().sum()
    }

    /// What stands before each of its figures, for a person to see that they are estimates.
    pub(crate) fn sign(&self) -> &'static str {
        if self.is_estimate { "~" } else { "" }
    }

    /// The share of so many of its deals, as the screen shows it.
    pub(crate) fn percent(&self, ways: u128) -> String {
        format!("{}{}", self.sign(), big_percent(&ways.into(), &self.deals().into()))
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
