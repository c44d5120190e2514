//! A lane is one thread's share of a round. It tries new symmetry groups, and works on the leads,
//! which are the best wheels so far.

use std::sync::Arc;

use itertools::Itertools;

use super::demand::Patience;
use super::geometry::hyperplane_wheel;
use super::greedy::greedy_wheel;
use super::guarantee::{Guarantee, MOST_DRAWS};
use super::labour::Labour;
use super::orbits::{least_order, wheel_of_orbits};
use super::picks::{MOST_ITEMS, Picks, first};
use super::supply::some_group;
use super::swaps::{can_polish, polished};
use super::symmetry::Symmetry;
use crate::error::Result;

const MOST_LEADS: usize = 12;
/// Fewer leads are kept when they are large, so that together they have about this many tickets at
/// most.
const MOST_KEPT_TICKETS: usize = 1_000_000;
const LARGEST_GROUP: usize = 13_000;
/// The most orbits of draws that a search with a group may have to cover. More would take too much
/// memory.
const MOST_ROWS: u64 = 500_000;

/// How a wheel was first made. The wheels that descend from it compete for one place among the
/// leads, so that they cannot crowd out all others.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Descent {
    Greedy,
    Hyperplanes,
    Recipe(usize),
    Group(usize),
}

/// A wheel that is worth more work.
#[derive(Clone)]
pub(super) struct Lead {
    pub(super) tickets: Arc<Vec<Picks>>,
    pub(super) descent: Descent,
    /// A symmetry group of the wheel: each element maps its tickets onto its tickets.
    group: Option<Arc<Symmetry>>,
}

impl Lead {
    pub(super) fn new(tickets: Vec<Picks>, descent: Descent) -> Self {
        Self { tickets: Arc::new(tickets), descent, group: None }
    }
}

/// The wheels that are worth more work, smallest first.
#[derive(Clone, Default)]
pub(super) struct Leads(Vec<Lead>);

impl Leads {
    pub(super) fn best(&self) -> Option<&Lead> {
        self.0.first()
    }

    pub(super) fn offer(&mut self, lead: Lead) {
        let is_kin = |other: &Lead| {
            other.descent == lead.descent && other.group.is_some() == lead.group.is_some()
        };
        if self.0.iter().any(|other| is_kin(other) && other.tickets.len() < lead.tickets.len()) {
            return;
        }
        self.0.retain(|other| !is_kin(other));
        let place = self.0.partition_point(|other| other.tickets.len() < lead.tickets.len());
        self.0.insert(place, lead);
        self.0.truncate((MOST_KEPT_TICKETS / self.0[0].tickets.len()).clamp(1, MOST_LEADS));
    }
}

/// The fewest steps in which an attempt at a guarantee can get anywhere.
pub(super) fn least_budget(goal: Guarantee) -> u64 {
    goal.draws() * 60
}

pub(super) struct Lane<'a> {
    pub(super) goal: Guarantee,
    pub(super) leads: Leads,
    pub(super) labour: Labour<'a>,
    /// What this lane has added to the leads.
    pub(super) found: Vec<Lead>,
}

impl Lane<'_> {
    /// Makes the wheels that need no search.
    pub(super) fn open(&mut self) -> Result<()> {
        if self.leads.best().is_none() || self.has_leads_to_follow() {
            let greedy = greedy_wheel(self.goal, &mut self.labour)?;
            self.keep(Lead::new(greedy, Descent::Greedy));
        }
        if let Some(planes) = (!self.is_done()).then(|| hyperplane_wheel(self.goal)).flatten() {
            self.keep(Lead::new(planes, Descent::Hyperplanes));
        }
        self.labour.spend(100_000)
    }

    pub(super) fn run(&mut self, quota: u64) -> Result<()> {
        let budget = (quota / 2).max(least_budget(self.goal));
        while self.labour.spent() < quota && !self.is_done() {
            // Each kind of attempt gets an equal share of the steps, however long one takes.
            let until = self.labour.spent() + quota / 4;
            let explores = self.labour.one_in(2) || !self.has_leads_to_follow();
            while self.labour.spent() < until.min(quota) && !self.is_done() {
                self.labour.spend(1000)?;
                let (rival, lower_bound) = (self.smallest(), self.goal.lower_bound());
                let patience = Patience { budget, rival, lower_bound };
                if explores { self.explore(patience)? } else { self.follow(patience)? }
            }
        }
        Ok(())
    }

    fn smallest(&self) -> usize {
        self.leads.best().map_or(usize::MAX, |lead| lead.tickets.len())
    }

    fn is_done(&self) -> bool {
        self.smallest() <= self.goal.lower_bound()
    }

    fn has_leads_to_follow(&self) -> bool {
        can_polish(self.goal, self.smallest())
    }

    fn keep(&mut self, lead: Lead) {
        if lead.tickets.len() / 2 < self.smallest() {
            self.leads.offer(lead.clone());
            self.found
                .retain(|old| self.leads.0.iter().any(|at| Arc::ptr_eq(&at.tickets, &old.tickets)));
            self.found.push(lead);
        }
    }

    /// Searches with a new random group. Now and then it adds an item or two, because a larger
    /// guarantee may have a far better wheel, which is still good once those items are taken out.
    fn explore(&mut self, patience: Patience) -> Result<()> {
        let (goal, labour) = (self.goal, &mut self.labour);
        let extra = [0, 0, 0, 0, 0, 0, 0, 1, 1, 2][labour.below(10)];
        let wider = Guarantee { items: (goal.items + extra).min(MOST_ITEMS), ..goal };
        let wider = if wider.draws() <= MOST_DRAWS { wider } else { goal };
        let least = least_order(wider, patience.budget).min(patience.rival / 4).clamp(2, 1000);
        let least = least.max((wider.draws() / MOST_ROWS) as usize);
        let top = (patience.rival * 16).clamp(least * 4, LARGEST_GROUP);
        let most = (least << (1 + labour.below((top / least).ilog2() as usize + 1))).min(top);
        let group = some_group(wider.items, most, labour)?;
        let fixed = group.item_orbits().iter().filter(|orbit| orbit.is_power_of_two()).count();
        if group.order() < least || fixed > 1 + wider.items / 6 {
            return Ok(());
        }
        let Some(tickets) = wheel_of_orbits(wider, &group, &[], patience, labour)? else {
            return Ok(());
        };
        let descent = Descent::Group(labour.below(1 << 30));
        if wider == goal {
            self.keep(Lead { group: Some(Arc::new(group)), ..Lead::new(tickets, descent) });
        } else if tickets.len() <= patience.rival + patience.rival / 4 {
            let narrowed = tickets.iter().map(|ticket| goal.filled(ticket & first(goal.items)));
            let lead = Lead::new(narrowed.unique().collect(), descent);
            self.polish(&lead, Patience { budget: patience.budget / 4, ..patience })?;
            self.keep(lead);
        }
        Ok(())
    }

    /// Works on one of the leads, most often a small one: with its group again, with a part of
    /// that group, or with none.
    fn follow(&mut self, patience: Patience) -> Result<()> {
        let (goal, labour, leads) = (self.goal, &mut self.labour, &self.leads.0);
        let lead = leads[labour.below(leads.len()).min(labour.below(leads.len()))].clone();
        let group = match (&lead.group, labour.below(4)) {
            (Some(group), 0) => group.clone(),
            (Some(group), 1 | 2) => Arc::new(group.subgroup(4, group.order() / 2, labour)?),
            _ => return self.polish(&lead, patience),
        };
        if group.order() == 1 || group.order() < least_order(goal, patience.budget) / 4 {
            return self.polish(&lead, patience);
        } else if goal.draws() / group.order() as u64 <= MOST_ROWS
            && let Some(tickets) = wheel_of_orbits(goal, &group, &lead.tickets, patience, labour)?
            && tickets.len() < lead.tickets.len()
        {
            self.keep(Lead { group: Some(group), ..Lead::new(tickets, lead.descent) });
        }
        Ok(())
    }

    fn polish(&mut self, lead: &Lead, patience: Patience) -> Result<()> {
        match polished(self.goal, &lead.tickets, patience, &mut self.labour)? {
            Some(tickets) if tickets.len() < lead.tickets.len() => {
                self.keep(Lead::new(tickets, lead.descent));
            }
            _ => {}
        }
        Ok(())
    }
}
