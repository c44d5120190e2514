//! What a person may ask of a suite.

use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::draft::Draft;
use super::model::Model;
use super::rules::Rules;
use super::tuples::{Item, MOST_STRENGTH, OPEN, Row, Tuples, chosen, counts};
use crate::cover::worker::Worker;
use crate::error::{Note, Result, bail};
use crate::generate::Problem;
use crate::io::show::{Skipped, counted, grouped};
use crate::items::{Items, Prepared};
use crate::random::Random;
use crate::read::input::{Input, Noted};
use crate::read::suite;
use crate::resolver::Resolver;

const MOST_TUPLES: u128 = 50_000_000;
/// These limit the rows that a suite is sure to need, and the tuples in them all.
const MOST_ROWS: usize = 1_000_000;
const MOST_IN_ALL_ROWS: usize = 1_000_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SuiteChoices {
    /// Every way to take values from so many lists must be in some row.
    pub(crate) strength: usize,
    /// Tests that exist already.
    pub(crate) include: Option<Input>,
}

impl Default for SuiteChoices {
    fn default() -> Self {
        Self { strength: 2, include: None }
    }
}

/// What a tuple of this strength is called.
pub(crate) fn tuple_noun(strength: usize) -> &'static str {
    ["value", "pair", "triple"].get(strength.wrapping_sub(1)).unwrap_or(&"combination")
}

pub(crate) struct SuiteTerms {
    pub(super) model: Model,
    pub(super) items: Arc<Items>,
    /// The whole list, whose own test of a row is the last word on the rules.
    pub(super) problem: Problem,
}

/// The rows of a file that the rules allow, and the others.
pub(super) struct Tests {
    pub(super) rows: Vec<Row>,
    pub(super) barred: Skipped,
}

impl SuiteTerms {
    pub(in crate::cover) fn new(
        choices: &SuiteChoices,
        list: &Prepared,
        resolver: &Resolver,
    ) -> Result<Noted<Self>> {
        let sizes = list.items.lists.iter().map(|list| list.1.len()).collect_vec();
        refuse_large(&sizes, choices.strength)?;
        let tuples = Tuples::new(&sizes, choices.strength);
        let model = Model {
            rules: Rules::new(list.problem.demands(), &tuples),
            tuples,
            included: Vec::new(),
        };
        let mut terms = Self { model, items: list.items.clone(), problem: list.problem.clone() };
        let Some(file) = &choices.include else {
            return Ok(Noted { value: terms, notes: Vec::new() });
        };
        let Noted { value: Tests { rows, barred }, mut notes } = terms.read(file, resolver)?;
        let given = rows.len();
        terms.model.included = rows.into_iter().unique().collect();
        let twice = Some(given - terms.model.included.len()).filter(|&twice| twice > 0);
        let twice = twice
            .map(|twice| format!("skipped {} that an earlier one repeats", counted(twice, "test")));
        let left_out = barred.note("test", "that the rules do not allow").into_iter().chain(twice);
        notes.extend(file.own(left_out.map(Note::from).collect()));
        Ok(Noted { value: terms, notes })
    }

    pub(super) fn read(&self, file: &Input, resolver: &Resolver) -> Result<Noted<Tests>> {
        let Items { names, lists, .. } = &*self.items;
        let Noted { value: tests, notes } =
            file.read(resolver, |reading| suite::read(reading, names, lists))?;
        if tests.len().saturating_mul(self.model.tuples.in_a_row) > MOST_IN_ALL_ROWS {
            let (tests, noun) = (counted(tests.len(), "test"), self.noun());
            bail!(
                "{tests} hold more than the limit of 1,000,000,000 {noun}s between them: use fewer"
            );
        }
        let mut worker = Worker::new(Random::new(0), resolver.progress);
        let mut draft = Draft::new(&self.model.tuples, &self.model.rules, &mut worker)?;
        let (mut rows, mut barred) = (Vec::new(), Skipped::default());
        for (line, values) in tests {
            let row =
                values.iter().map(|value| value.map_or(OPEN, |item| item as Item)).collect_vec();
            draft.clear();
            match draft.fix(&chosen(&row), &mut worker)? {
                true => rows.push(row),
                false => barred
                    .add_with(line, || values.iter().flatten().map(|&it| names.get(it)).join(" ")),
            }
        }
        Ok(Noted { value: Tests { rows, barred }, notes })
    }

    pub(super) fn noun(&self) -> &'static str {
        tuple_noun(self.model.tuples.strength)
    }

    /// `os=mac db=lite`
    pub(super) fn name(&self, number: usize) -> String {
        let values = self.model.tuples.tuple(number).into_iter();
        values.map(|item| self.items.with_list(item as usize)).join(self.items.gap())
    }
}

fn refuse_large(sizes: &[usize], strength: usize) -> Result<()> {
    let (lists, noun) = (sizes.len(), tuple_noun(strength));
    if !(1..=MOST_STRENGTH).contains(&strength) {
        bail!(
            "a suite has a strength from 1 to {MOST_STRENGTH}, not {strength}: 2 covers every pair"
        );
    } else if strength > lists {
        bail!(
            "a strength of {strength} needs as many lists, and there are only {lists}: lower it, or add a list"
        );
    }
    let why_not = |sizes: &[usize], strength: usize| {
        let tuples = counts(sizes.iter().copied())[strength];
        let longest = sizes.iter().sorted().rev().take(strength);
        let rows = longest.fold(1usize, |rows, &size| rows.saturating_mul(size));
        let in_a_row = counts(sizes.iter().map(|_| 1))[strength];
        if tuples > MOST_TUPLES {
            Some(format!(
                "there are {} {noun}s to cover, and the limit is 50,000,000",
                grouped(tuples)
            ))
        } else if rows > MOST_ROWS {
            Some(format!(
                "a suite would have at least {} rows, and the limit is 1,000,000",
                grouped(rows)
            ))
        } else if rows as u128 * in_a_row > MOST_IN_ALL_ROWS as u128 {
            let each = counted(in_a_row, noun);
            Some(format!(
                "a suite would have at least {} rows of {each} each, and the limit is 1,000,000,000 in all",
                grouped(rows)
            ))
        } else {
            None
        }
    };
    let Some(why) = why_not(sizes, strength) else { return Ok(()) };
    let weaker = (1..strength).rfind(|&weaker| why_not(sizes, weaker).is_none());
    let fewer =
        (strength..lists).take_while(|&fewer| why_not(&sizes[..fewer], strength).is_none()).last();
    let weaker = weaker.map(|weaker| format!("a strength of {weaker}"));
    let fewer = fewer.map(|fewer| format!("the first {}", counted(fewer, "list")));
    match weaker.into_iter().chain(fewer).join(", or ") {
        cures if cures.is_empty() => bail!("{why}: use shorter lists"),
        cures => bail!("{why}: {cures} would fit"),
    }
}
