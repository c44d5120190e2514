//! Shares the work between a guarantee and the smaller ones that its wheel could be made from.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;

use super::guarantee::Guarantee;
use super::lane::{Candidate, Candidates, Lane, Origin, least_budget};
use super::recipes::{Part, SPLIT, can_halve, recipes, split};
use super::terms::WheelTerms;
use super::verified::Wheel;
use crate::cover::lanes::Lanes;
use crate::cover::picks::{Picks, count_of, gather};
use crate::cover::search::{Cost, Found, LEAST_QUOTA, PER_EFFORT, Search, Terms};
use crate::error::Result;
use crate::progress::Progress;
use crate::random::Seed;

/// The work on one guarantee.
#[derive(Clone, Default)]
struct GoalState {
    candidates: Candidates,
    spent: u64,
}

#[derive(Clone)]
struct WheelSearch {
    terms: WheelTerms,
    /// What the items other than the keys must guarantee.
    goal: Guarantee,
    lanes: Lanes,
    states: BTreeMap<Guarantee, GoalState>,
    /// The smallest wheel so far. Another of the same size does not replace it.
    best: Arc<Vec<Picks>>,
}

impl Terms for WheelTerms {
    fn search(self: Arc<Self>, seed: Seed, progress: &Progress) -> Result<Box<dyn Search>> {
        Ok(Box::new(WheelSearch::new(*self, seed, progress)?))
    }

    fn verified(
        self: Arc<Self>,
        rows: Vec<Vec<usize>>,
        progress: &Progress,
    ) -> Result<Option<Arc<dyn Found>>> {
        let goal = self.guarantee();
        let ticket = |row: Vec<usize>| {
            let ticket = row.iter().all(|&item| item < goal.items).then(|| gather(row));
            ticket.filter(|&it| count_of(it) == goal.size && it & self.keys() == self.keys())
        };
        let tickets = rows.into_iter().map(ticket).collect::<Option<_>>();
        tickets.map_or(Ok(None), |tickets| Wheel::verified(*self, tickets, progress))
    }
}

impl Search for WheelSearch {
    fn boxed(&self) -> Box<dyn Search> {
        Box::new(self.clone())
    }

    fn spent(&self) -> u64 {
        self.lanes.spent
    }

    fn work(&mut self, quota: u64, progress: &Progress) -> Result<()> {
        self.run_round(&self.plan(quota, progress), quota, progress)
    }

    fn cost(&self) -> Cost {
        (self.best.len() as i64, 0)
    }

    fn is_finished(&self) -> bool {
        self.best.len() <= self.goal.lower_bound()
    }

    fn found(&self, progress: &Progress) -> Result<Option<Arc<dyn Found>>> {
        Wheel::verified(self.terms, self.terms.with_keys(&self.best), progress)
    }
}

impl WheelSearch {
    /// Makes a first wheel.
    fn new(terms: WheelTerms, seed: Seed, progress: &Progress) -> Result<Self> {
        let (goal, (states, best)) = (terms.without_keys(), Default::default());
        let mut search = Self { terms, goal, lanes: Lanes::new(seed), states, best };
        // Where there are many draws, wheels of parts are both quicker and smaller.
        let parts = match goal.draws() > 100_000 && can_halve(goal) && !goal.is_trivial() {
            true => split(goal, |part| search.expected_size(part)),
            false => Vec::new(),
        };
        let parts = parts.iter().map(|part| part.goal).sorted().dedup().collect_vec();
        let parts = if parts.is_empty() { vec![goal] } else { parts };
        let draws = parts.iter().map(|part| part.draws()).sum();
        progress.start_stage(Some("making a first wheel"), draws);
        search.run_round(&parts, 0, progress)?;
        Ok(search)
    }

    fn size(&self, goal: Guarantee) -> Option<usize> {
        self.wheel(goal).map(|wheel| wheel.len())
    }

    fn wheel(&self, goal: Guarantee) -> Option<Arc<Vec<Picks>>> {
        match goal.is_trivial() {
            true => Some(Arc::new(vec![goal.filled(0)])),
            false => Some(self.states.get(&goal)?.candidates.best()?.tickets.clone()),
        }
    }

    fn spent_on(&self, goal: Guarantee) -> u64 {
        self.states.get(&goal).map_or(0, |state| state.spent)
    }

    /// An estimate of the size that more work could reach. It approaches the present size as work
    /// on the guarantee adds up. None if a first attempt would take too large a share of the work.
    fn expected_size(&self, goal: Guarantee) -> Option<usize> {
        let bound = goal.lower_bound();
        // The bounds are much weaker where not every drawn item must match.
        let usual = match goal.matched {
            _ if goal.drawn == goal.matched => bound,
            ..=2 => bound + bound / 4,
            _ => bound + bound * 3 / 4,
        };
        let Some(size) = self.size(goal) else {
            return (least_budget(goal) <= (self.lanes.spent / 8).max(PER_EFFORT)).then_some(usual);
        };
        let room = size.saturating_sub(usual).max((size - bound).div_ceil(4));
        let tries = self.spent_on(goal) / (least_budget(goal) * 10).max(LEAST_QUOTA * 8);
        Some(size - (room as u64 * 3 / (3 + tries)) as usize)
    }

    /// The guarantee for each lane of the next round.
    fn plan(&self, quota: u64, progress: &Progress) -> Vec<Guarantee> {
        let mut worker = self.lanes.planner(progress);
        let mut promising = recipes(self.goal, |part| self.expected_size(part));
        promising.retain(|parts| {
            let size: Option<usize> = parts.iter().map(|part| self.expected_size(part.goal)).sum();
            size.is_some_and(|size| size < self.best.len())
        });
        let is_unfinished = |part: &Guarantee| self.size(*part) != Some(part.lower_bound());
        let parts = promising.iter().flatten().map(|part| part.goal).filter(is_unfinished);
        let parts = parts.collect_vec();
        let candidate = self.states.get(&self.goal).and_then(|state| state.candidates.best());
        let candidate = candidate.filter(|_| can_halve(self.goal));
        // A wheel made of parts has few symmetries, so if it is the best, the parts get most of the
        // work.
        let is_split = candidate.is_some_and(|candidate| candidate.origin == Origin::Recipe(SPLIT));
        let eighths = if is_split { 1 } else { 6 };
        let (mut own, mut all) = (self.spent_on(self.goal), self.lanes.spent);
        // Each lane holds a few bytes for every draw.
        let lanes = if self.goal.draws() > 1_000_000 { 2 } else { 4 };
        let choose = |_| {
            let cost = quota.max(least_budget(self.goal) * 2);
            all += quota;
            match worker.pick(&parts) {
                Some(&part) if (own + cost) * 8 > all * eighths => part,
                _ => {
                    own += cost;
                    self.goal
                }
            }
        };
        (0..lanes).map(choose).collect()
    }

    /// Runs a lane for each guarantee.
    fn run_round(&mut self, goals: &[Guarantee], quota: u64, progress: &Progress) -> Result<()> {
        let lanes = self.lanes.run(goals, quota, progress, |&goal, worker| {
            let GoalState { candidates, spent } =
                self.states.get(&goal).cloned().unwrap_or_default();
            let mut lane = Lane { goal, candidates, worker, found: vec![] };
            if spent == 0 {
                lane.start()?;
            }
            lane.run(quota)?;
            Ok(lane.found)
        })?;
        let has_parts_changed =
            goals.iter().zip(&lanes).any(|(goal, lane)| *goal != self.goal && !lane.0.is_empty());
        for (goal, (found, spent)) in goals.iter().zip(lanes) {
            let state = self.states.entry(*goal).or_default();
            found.into_iter().for_each(|candidate| state.candidates.insert(candidate));
            state.spent += spent;
        }
        if has_parts_changed {
            let all = recipes(self.goal, |part| self.size(part));
            all.iter().enumerate().for_each(|(at, parts)| _ = self.assemble(parts, at));
        }
        if let Some(wheel) = self.wheel(self.goal)
            && (self.best.is_empty() || wheel.len() < self.best.len())
        {
            self.best = wheel;
        }
        Ok(())
    }

    /// Adds a recipe's wheel to the candidates, if its parts are all in hand.
    fn assemble(&mut self, parts: &[Part], recipe: usize) -> Option<()> {
        let wheels: Vec<_> =
            parts.iter().map(|part| self.wheel(part.goal)).collect::<Option<_>>()?;
        let size: usize = wheels.iter().map(|wheel| wheel.len()).sum();
        if size == 0 || self.size(self.goal).is_some_and(|best| size > best + best / 4) {
            return None;
        }
        let (goal, pairs) = (self.goal, parts.iter().zip(&wheels));
        let tickets =
            pairs.flat_map(|(part, wheel)| wheel.iter().map(|&at| part.ticket_of(goal, at)));
        let candidate =
            Candidate::new(tickets.sorted_unstable().dedup().collect(), Origin::Recipe(recipe));
        self.states.entry(goal).or_default().candidates.insert(candidate);
        Some(())
    }
}
