//! Checks a suite that was made elsewhere.

use super::audit::Audit;
use super::terms::{SuiteChoices, SuiteTerms, Tests};
use super::verified::describe;
use crate::cover::verdict::{Verdict, first_named};
use crate::error::Result;
use crate::io::show::{counted, grouped};
use crate::items::Prepared;
use crate::read::input::{Input, Noted};
use crate::resolver::Resolver;

/// So many of the tuples that it misses are named.
const MOST_NAMED: usize = 10_000;

impl SuiteChoices {
    /// A test that the rules do not allow covers nothing, and fails the check.
    pub(in crate::cover) fn check(
        &self,
        list: &Prepared,
        file: &Input,
        resolver: &Resolver,
    ) -> Result<Verdict> {
        let terms = SuiteTerms::new(&Self { include: None, ..*self }, list, resolver)?.value;
        let Noted { value: Tests { rows, barred }, notes } = terms.read(file, resolver)?;
        resolver.note(notes);
        let audit = Audit::of(&rows, &terms.model, resolver.progress)?;
        let (tests, missed) = (rows.len(), audit.missed.len());
        let mut sentence = match missed {
            0 => describe(tests, (&audit, audit.lower_bound(&terms.model)), terms.noun()),
            _ => format!(
                "{} {} {} of the {}",
                counted(tests, "test"),
                if tests == 1 { "misses" } else { "miss" },
                grouped(missed),
                counted(audit.held() + missed, terms.noun())
            ),
        };
        sentence
            .extend(barred.note("test", "that the rules do not allow").map(|it| format!("; {it}")));
        let named = audit.missed.iter().map(|&number| terms.name(number as usize));
        let details = first_named(MOST_NAMED, named, missed);
        Ok(Verdict { is_kept: missed == 0 && barred.is_empty(), sentence, details })
    }
}
