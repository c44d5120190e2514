//! A suite whose every row and every tuple has been checked. No other kind leaves this module.

use std::sync::Arc;

use super::audit::Audit;
use super::terms::SuiteTerms;
use super::tuples::{Item, OPEN, Row};
use crate::cover::search::Found;
use crate::error::Result;
use crate::io::show::{counted, grouped};
use crate::progress::Progress;

pub(crate) struct Suite {
    terms: Arc<SuiteTerms>,
    rows: Vec<Row>,
    audit: Audit,
    pub(crate) lower_bound: usize,
}

impl Suite {
    pub(super) fn verified(
        terms: Arc<SuiteTerms>,
        rows: Vec<Row>,
        progress: &Progress,
    ) -> Result<Option<Arc<dyn Found>>> {
        let (model, mut list) = (&terms.model, terms.problem.search(0, progress)?);
        let is_kept = |(row, given): (&Row, &Row)| {
            row.iter().zip(given).all(|(it, given)| [*it, OPEN].contains(given))
        };
        let has_included =
            rows.len() >= model.included.len() && rows.iter().zip(&model.included).all(is_kept);
        let has_rules = !model.rules.all.is_empty();
        if !has_included || (has_rules && !rows.iter().all(|row| list.has(&widened(row)))) {
            return Ok(None);
        }
        let audit = Audit::of(&rows, model, progress)?;
        let lower_bound = audit.lower_bound(model);
        Ok(audit.missed.is_empty().then(|| Arc::new(Self { terms, rows, audit, lower_bound }) as _))
    }

    /// What its tuples are called, such as `pair`.
    pub(crate) fn noun(&self) -> &'static str {
        self.terms.noun()
    }

    /// For each row, how many tuples it and the rows before it hold.
    pub(crate) fn covered(&self) -> &[usize] {
        &self.audit.covered
    }

    pub(crate) fn tuples(&self) -> usize {
        self.audit.held()
    }

    /// The tuples that no row may hold.
    pub(crate) fn impossible(&self) -> impl ExactSizeIterator<Item = String> {
        self.audit.impossible.iter().map(|&number| self.terms.name(number as usize))
    }
}

fn widened(row: &[Item]) -> Vec<usize> {
    row.iter().map(|&item| item as usize).collect()
}

/// What `tests` that miss nothing achieve, in a sentence.
pub(super) fn describe(tests: usize, (audit, bound): (&Audit, usize), noun: &str) -> String {
    let (verb, all) = (if tests == 1 { "covers" } else { "cover" }, counted(audit.held(), noun));
    let allowed = match audit.impossible.len() {
        0 => String::new(),
        barred => format!(" that the rules allow, which leave out {}", grouped(barred)),
    };
    let optimal = if tests == bound { ", so this suite is optimal" } else { "" };
    format!(
        "{} {verb} all {all}{allowed}; the lower bound is {}{optimal}",
        counted(tests, "test"),
        grouped(bound)
    )
}

impl Found for Suite {
    fn len(&self) -> usize {
        self.rows.len()
    }

    fn row(&self, at: usize) -> Vec<usize> {
        widened(&self.rows[at])
    }

    fn is_optimal(&self) -> bool {
        self.len() <= self.lower_bound
    }

    fn size(&self) -> String {
        counted(self.len(), "test")
    }

    fn describe(&self) -> String {
        let sentence = describe(self.len(), (&self.audit, self.lower_bound), self.noun());
        match self.terms.model.included.len() {
            0 => sentence,
            kept => format!(
                "{} included and {} new: {sentence}",
                grouped(kept),
                grouped(self.len() - kept)
            ),
        }
    }
}
