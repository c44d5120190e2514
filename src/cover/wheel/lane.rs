//! A lane is one thread's share of a round. It tries new symmetry groups, and works on the
//! candidates, which are the best wheels so far.

use std::sync::Arc;

use itertools::Itertools;

use super::families::some_group;
use super::geometry::hyperplane_wheel;
use super::greedy::greedy_wheel;
use super::guarantee::{Guarantee, MOST_DRAWS};
use super::limits::Limits;
use super::orbits::{least_order, wheel_of_orbits};
use super::swaps::{can_polish, polished};
use super::symmetry::Symmetry;
use crate::cover::picks::{MOST_ITEMS, Picks, first};
use crate::cover::worker::Worker;
use crate::error::Result;

const MOST_CANDIDATES: usize = 12;
/// Fewer candidates are kept when they are large, so that together they have about this many
/// tickets at most.
const MOST_KEPT_TICKETS: usize = 1_000_000;
const LARGEST_GROUP: usize = 13_000;
/// The most orbits of draws that a search with a group may have to cover. More would take too much
/// memory.
const MOST_ROWS: u64 = 500_000;

/// How a wheel was first made. The wheels that descend from it compete for one place among the
/// candidates, so that they cannot crowd out all others.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Greedy,
    Hyperplanes,
    Recipe(usize),
    Group(usize),
}

/// A wheel that is worth more work.
#[derive(Clone)]
pub(super) struct Candidate {
    pub(super) tickets: Arc<Vec<Picks>>,
    pub(super) origin: Origin,
    /// A symmetry group of the wheel: each element maps its tickets onto its tickets.
    group: Option<Arc<Symmetry>>,
}

impl Candidate {
    pub(super) fn new(tickets: Vec<Picks>, origin: Origin) -> Self {
        Self { tickets: Arc::new(tickets), origin, group: None }
    }
}

/// The wheels that are worth more work, smallest first.
#[derive(Clone, Default)]
pub(super) struct Candidates(Vec<Candidate>);

impl Candidates {
    pub(super) fn best(&self) -> Option<&Candidate> {
        self.0.first()
    }

    pub(super) fn insert(&mut self, candidate: Candidate) {
        let is_same_kind = |other: &Candidate| {
            other.origin == candidate.origin && other.group.is_some() == candidate.group.is_some()
        };
        if self
            .0
            .iter()
            .any(|other| is_same_kind(other) && other.tickets.len() < candidate.tickets.len())
        {
            return;
        }
        self.0.retain(|other| !is_same_kind(other));
        let place = self.0.partition_point(|other| other.tickets.len() < candidate.tickets.len());
        self.0.insert(place, candidate);
        self.0.truncate((MOST_KEPT_TICKETS / self.0[0].tickets.len()).clamp(1, MOST_CANDIDATES));
    }
}

/// The fewest steps in which an attempt at a guarantee can get anywhere.
pub(super) fn least_budget(goal: Guarantee) -> u64 {
    goal.draws() * 60
}

pub(super) struct Lane<'a, 'p> {
    pub(super) goal: Guarantee,
    pub(super) candidates: Candidates,
    pub(super) worker: &'a mut Worker<'p>,
    /// What this lane has added to the candidates.
    pub(super) found: Vec<Candidate>,
}

impl Lane<'_, '_> {
    /// Makes the wheels that need no search.
    pub(super) fn start(&mut self) -> Result<()> {
        if self.candidates.best().is_none() || self.can_improve() {
            let greedy = greedy_wheel(self.goal, self.worker)?;
            self.keep(Candidate::new(greedy, Origin::Greedy));
        }
        if !self.is_done()
            && let Some(planes) = hyperplane_wheel(self.goal)
        {
            self.keep(Candidate::new(planes, Origin::Hyperplanes));
        }
        self.worker.spend(100_000)
    }

    pub(super) fn run(&mut self, quota: u64) -> Result<()> {
        let budget = (quota / 2).max(least_budget(self.goal));
        while self.worker.spent() < quota && !self.is_done() {
            // Each kind of attempt gets an equal share of the steps, however long one takes.
            let until = self.worker.spent() + quota / 4;
            let explores = self.worker.one_in(2) || !self.can_improve();
            while self.worker.spent() < until.min(quota) && !self.is_done() {
                self.worker.spend(1000)?;
                let (best_size, lower_bound) = (self.smallest(), self.goal.lower_bound());
                let limits = Limits { budget, best_size, lower_bound };
                if explores { self.explore(limits)? } else { self.improve(limits)? }
            }
        }
        Ok(())
    }

    fn smallest(&self) -> usize {
        self.candidates.best().map_or(usize::MAX, |candidate| candidate.tickets.len())
    }

    fn is_done(&self) -> bool {
        self.smallest() <= self.goal.lower_bound()
    }

    fn can_improve(&self) -> bool {
        can_polish(self.goal, self.smallest())
    }

    fn keep(&mut self, candidate: Candidate) {
        if candidate.tickets.len() / 2 < self.smallest() {
            self.candidates.insert(candidate.clone());
            let kept = &self.candidates.0;
            self.found.retain(|old| kept.iter().any(|at| Arc::ptr_eq(&at.tickets, &old.tickets)));
            self.found.push(candidate);
        }
    }

    /// Searches with a new random group. Now and then it adds an item or two, because a larger
    /// guarantee may have a far better wheel, which is still good once those items are taken out.
    fn explore(&mut self, limits: Limits) -> Result<()> {
        let (goal, worker) = (self.goal, &mut *self.worker);
        let extra = [0, 0, 0, 0, 0, 0, 0, 1, 1, 2][worker.below(10)];
        let wider = Guarantee { items: (goal.items + extra).min(MOST_ITEMS), ..goal };
        let wider = if wider.draws() <= MOST_DRAWS { wider } else { goal };
        let least = least_order(wider, limits.budget).min(limits.best_size / 4).clamp(2, 1000);
        let least = least.max((wider.draws() / MOST_ROWS) as usize);
        let top = (limits.best_size * 16).clamp(least * 4, LARGEST_GROUP);
        let most = (least << (1 + worker.below((top / least).ilog2() as usize + 1))).min(top);
        let group = some_group(wider.items, most, worker)?;
        let fixed = group.item_orbits().iter().filter(|orbit| orbit.is_power_of_two()).count();
        if group.order() < least || fixed > 1 + wider.items / 6 {
            return Ok(());
        }
        let Some(tickets) = wheel_of_orbits(wider, &group, &[], limits, worker)? else {
            return Ok(());
        };
        let origin = Origin::Group(worker.below(1 << 30));
        if wider == goal {
            self.keep(Candidate {
                group: Some(Arc::new(group)),
                ..Candidate::new(tickets, origin)
            });
        } else if tickets.len() <= limits.best_size + limits.best_size / 4 {
            let narrowed = tickets.iter().map(|ticket| goal.filled(ticket & first(goal.items)));
            let candidate = Candidate::new(narrowed.unique().collect(), origin);
            self.polish(&candidate, Limits { budget: limits.budget / 4, ..limits })?;
            self.keep(candidate);
        }
        Ok(())
    }

    /// Works on one of the candidates, most often a small one: with its group again, with a part of
    /// that group, or with none.
    fn improve(&mut self, limits: Limits) -> Result<()> {
        let (goal, worker, candidates) = (self.goal, &mut *self.worker, &self.candidates.0);
        let candidate =
            candidates[worker.below(candidates.len()).min(worker.below(candidates.len()))].clone();
        let group = match (&candidate.group, worker.below(4)) {
            (Some(group), 0) => group.clone(),
            (Some(group), 1 | 2) => Arc::new(group.subgroup(4, group.order() / 2, worker)?),
            _ => return self.polish(&candidate, limits),
        };
        if group.order() == 1 || group.order() < least_order(goal, limits.budget) / 4 {
            return self.polish(&candidate, limits);
        } else if goal.draws() / group.order() as u64 <= MOST_ROWS
            && let Some(tickets) =
                wheel_of_orbits(goal, &group, &candidate.tickets, limits, worker)?
            && tickets.len() < candidate.tickets.len()
        {
            self.keep(Candidate {
                group: Some(group),
                ..Candidate::new(tickets, candidate.origin)
            });
        }
        Ok(())
    }

    fn polish(&mut self, candidate: &Candidate, limits: Limits) -> Result<()> {
        if can_polish(self.goal, candidate.tickets.len()) {
            let tickets = polished(self.goal, &candidate.tickets, limits, self.worker)?;
            if tickets.len() < candidate.tickets.len() {
                self.keep(Candidate::new(tickets, candidate.origin));
            }
        }
        Ok(())
    }
}
