//! Checks a wheel that was made elsewhere.

use itertools::Itertools;

use super::guarantee::Guarantee;
use super::matches::{Coverage, match_table};
use super::picks::{Picks, gather, members};
use super::sentences::{SAME_RETURN, describe, promise, sentence};
use super::spec::WheelSpec;
use crate::error::Result;
use crate::io::show::{counted, grouped, percent};
use crate::items::Finder;
use crate::progress::Progress;
use crate::read::input::{Input, Noted};
use crate::read::wheel::Wheel;
use crate::resolver::Resolver;

pub(crate) struct WheelCheck {
    pub(crate) is_kept: bool,
    /// What was found, in a sentence or two.
    pub(crate) verdict: String,
    goal: Guarantee,
    tickets: Vec<Picks>,
}

impl WheelSpec {
    /// Tries the tickets in a file against this wheel's guarantee.
    pub(crate) fn check(&self, file: &Input, resolver: &Resolver) -> Result<WheelCheck> {
        let (prepared, terms) = self.prepare(resolver)?;
        let (goal, progress) = (terms.guarantee(), resolver.progress);
        let (finder, names) = (Finder::new(&prepared), prepared.items.names.iter().collect());
        let wheel = Wheel { size: goal.size, names, items_in: &|text| finder.items_in(text) };
        let Noted { value: tickets, notes } =
            file.read(resolver, |reading| wheel.read(reading, gather))?;
        resolver.note(notes);
        let Coverage { covered, missed } = Coverage::of(goal, &tickets, progress)?;
        let count = tickets.len();
        let verdict = match missed {
            None => describe(terms, count),
            Some(draw) => format!(
                "{} {} not guarantee {}: {} of the {} draws are covered ({}), and no ticket holds {} of {}",
                counted(count, "ticket"),
                if count == 1 { "does" } else { "do" },
                promise(goal),
                grouped(covered),
                grouped(goal.draws()),
                percent(covered, goal.draws()),
                goal.matched,
                members(draw).map(|at| prepared.items.names.get(at)).join(prepared.items.gap())
            ),
        };
        Ok(WheelCheck { is_kept: missed.is_none(), verdict, goal, tickets })
    }
}

impl WheelCheck {
    /// The lines of a summary, in plain text.
    pub(crate) fn summary(&self, progress: &Progress) -> Result<Vec<String>> {
        let table = match_table(self.goal, &self.tickets, self.is_kept, progress)?;
        Ok(table.iter().map(sentence).chain([SAME_RETURN.to_owned()]).collect())
    }
}
