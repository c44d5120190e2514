//! A wheel that has been tried against every draw. No other kind leaves this module.

use std::cmp::Reverse;
use std::sync::Arc;

use super::matches::{Coverage, MatchLine, match_table};
use super::picks::Picks;
use super::search::WheelSearch;
use super::sentences::describe;
use super::terms::WheelTerms;
use crate::error::{Result, bail};
use crate::progress::Progress;
use crate::random::Seed;

#[derive(Clone)]
pub(crate) struct Wheel {
    terms: WheelTerms,
    /// Where the search stood, so that it can go on from there.
    search: WheelSearch,
    /// In dictionary order.
    tickets: Arc<Vec<Picks>>,
}

impl Wheel {
    /// The smallest wheel that this much effort finds.
    pub(crate) fn new(
        terms: WheelTerms,
        seed: Seed,
        effort: u64,
        progress: &Progress,
    ) -> Result<Self> {
        let mut search = WheelSearch::new(terms.without_keys(), seed, progress)?;
        search.run(effort, 0, progress)?;
        Self::verified(terms, search, progress)
    }

    /// The next smaller wheel on the way to `effort`, or these tickets again if there is none.
    pub(crate) fn improved(&self, effort: u64, progress: &Progress) -> Result<Self> {
        let mut search = self.search.clone();
        search.run(effort, self.tickets.len(), progress)?;
        if search.best().len() < self.tickets.len() {
            return Self::verified(self.terms, search, progress);
        }
        Ok(Self { search, ..self.clone() })
    }

    fn verified(terms: WheelTerms, search: WheelSearch, progress: &Progress) -> Result<Self> {
        let mut tickets = terms.with_keys(search.best());
        tickets.sort_unstable_by_key(|ticket| Reverse(ticket.reverse_bits()));
        if Coverage::of(terms.guarantee(), &tickets, progress)?.missed.is_some() {
            bail!("the search made a wheel that misses a draw, which is a bug: try another seed");
        }
        Ok(Self { terms, search, tickets: Arc::new(tickets) })
    }

    pub(crate) fn terms(&self) -> WheelTerms {
        self.terms
    }

    pub(crate) fn tickets(&self) -> &Arc<Vec<Picks>> {
        &self.tickets
    }

    /// The effort spent so far. A search with that effort gives these tickets.
    pub(crate) fn effort(&self) -> u64 {
        self.search.effort()
    }

    pub(crate) fn matches(&self, progress: &Progress) -> Result<Vec<MatchLine>> {
        match_table(self.terms().guarantee(), self.tickets(), true, progress)
    }

    /// What it achieves, in a sentence.
    pub(crate) fn describe(&self) -> String {
        describe(self.terms, self.tickets.len())
    }

    /// Whether it meets the lower bound.
    pub(crate) fn is_optimal(&self) -> bool {
        self.search.is_optimal()
    }
}
