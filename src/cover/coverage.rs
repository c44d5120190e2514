//! Tries tickets against every draw.

use super::guarantee::Guarantee;
use super::numbering::{Numbering, Ticks};
use super::picks::Picks;
use super::terms::WheelTerms;
use crate::error::Result;
use crate::progress::Progress;

pub(crate) struct Coverage {
    /// The number of draws in which some ticket has the guaranteed match.
    pub(crate) covered: u64,
    /// One of the other draws, if there are any.
    pub(crate) missed: Option<Picks>,
}

impl Coverage {
    pub(crate) fn of(terms: WheelTerms, tickets: &[Picks], progress: &Progress) -> Result<Self> {
        let Guarantee { items, matched, drawn, .. } = terms.guarantee();
        let draws = Numbering::new(items, drawn);
        let mut covered = Ticks::new(draws.len());
        for &ticket in tickets {
            progress.check()?;
            if covered.missing() == 0 {
                break;
            }
            draws.each_near(ticket, matched, |_, number| _ = covered.tick(number));
        }
        let missed = covered.gaps(0).next().map(|number| draws.set(number));
        Ok(Self { covered: (draws.len() - covered.missing()) as u64, missed })
    }
}
