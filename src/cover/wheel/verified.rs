//! A wheel that has been tried against every draw. No other kind leaves this module.

use std::cmp::Reverse;
use std::sync::Arc;

use super::matches::{Coverage, MatchLine, match_table};
use super::sentences::describe;
use super::terms::WheelTerms;
use crate::cover::picks::{Picks, members};
use crate::cover::search::Found;
use crate::error::Result;
use crate::io::show::counted;
use crate::progress::Progress;

pub(crate) struct Wheel {
    terms: WheelTerms,
    /// In dictionary order.
    tickets: Vec<Picks>,
}

impl Wheel {
    pub(super) fn verified(
        terms: WheelTerms,
        mut tickets: Vec<Picks>,
        progress: &Progress,
    ) -> Result<Option<Arc<dyn Found>>> {
        tickets.sort_unstable_by_key(|ticket| Reverse(ticket.reverse_bits()));
        let is_kept = Coverage::of(terms.guarantee(), &tickets, progress)?.missed.is_none();
        Ok(is_kept.then(|| Arc::new(Self { terms, tickets }) as _))
    }

    pub(crate) fn terms(&self) -> WheelTerms {
        self.terms
    }

    pub(crate) fn matches(&self, progress: &Progress) -> Result<Vec<MatchLine>> {
        match_table(self.terms.guarantee(), &self.tickets, true, progress)
    }
}

impl Found for Wheel {
    fn len(&self) -> usize {
        self.tickets.len()
    }

    fn row(&self, at: usize) -> Vec<usize> {
        members(self.tickets[at]).collect()
    }

    fn is_optimal(&self) -> bool {
        self.len() <= self.terms.lower_bound()
    }

    fn size(&self) -> String {
        counted(self.len(), "ticket")
    }

    fn describe(&self) -> String {
        describe(self.terms, self.len())
    }
}
