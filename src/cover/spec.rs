//! The choices that make a short list, and the way from them to its rows.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::rounds::{HowMany, RoundsChoices, RoundsTerms};
use super::search::{Cover, Found, Terms};
use super::stored::{Known, Stored};
use super::suite::{SuiteChoices, SuiteTerms};
use super::verdict::Verdict;
use super::wheel::{WheelChoices, WheelTerms, drawn_in, tally};
use crate::error::{Note, Result, bail};
use crate::generate::groups_in;
use crate::items::{Engine, ItemRows, ItemsSpec, Prepared, Shape};
use crate::random::Seed;
use crate::read::input::{Input, Noted};
use crate::read::items::TableColumns;
use crate::resolver::{Cost, Resolver};
use crate::rule::Verb;
use crate::source::Fetched;

/// The default effort, which takes about three seconds on two cores.
pub(crate) const USUAL_EFFORT: u32 = 100;
/// The terms of so many items can be worked out within a frame.
const FEW_ITEMS: usize = 200;

/// How hard to search, and with which random choices.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Effort {
    pub(crate) effort: u32,
    pub(crate) seed: Seed,
}

impl Default for Effort {
    fn default() -> Self {
        Self { effort: USUAL_EFFORT, seed: Seed(0) }
    }
}

/// What the rows are to achieve.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Aim {
    Wheel(WheelChoices),
    Suite(SuiteChoices),
    Rounds(RoundsChoices),
}

impl Aim {
    /// What a search looks for.
    pub(crate) fn better(&self) -> &'static str {
        match self {
            Self::Wheel(_) => "a smaller wheel",
            Self::Suite(_) => "a smaller suite",
            Self::Rounds(RoundsChoices { count: HowMany::Max, .. }) => "more rounds",
            Self::Rounds(_) => "fewer repeats",
        }
    }
}

/// A question whose answer is a few rows of a list.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CoverSpec {
    /// The list of every row that may be chosen.
    pub(crate) list: ItemsSpec,
    pub(crate) aim: Aim,
    pub(crate) search: Effort,
    pub(crate) known: Known,
    /// A draw to hold a wheel's tickets against. The search does not depend on it.
    pub(crate) drawn: Option<String>,
}

/// All that a search depends on. A wheel is the same whatever its items are called.
#[derive(Clone, PartialEq)]
enum Question {
    Wheel(WheelTerms),
    Other(Box<(ItemsSpec, Aim)>),
}

struct Asked {
    prepared: Prepared,
    question: Question,
    terms: Arc<dyn Terms>,
}

impl CoverSpec {
    /// It takes from `list` only what the aim has a use for.
    pub(crate) fn new(list: &ItemsSpec, aim: Aim, search: Effort) -> Self {
        let unsorted = |shape| ItemsSpec { shape, sort: None, ways: false, ..list.clone() };
        let list = match aim {
            Aim::Wheel(_) => {
                let columns =
                    TableColumns { item: list.columns.item.clone(), ..TableColumns::default() };
                ItemsSpec { columns, ..ItemsSpec::choose(list.size, list.items.clone()) }
            }
            Aim::Suite(_) => unsorted(Shape::Cross),
            Aim::Rounds(_) => unsorted(Shape::Split),
        };
        let mut list = list.in_force();
        // Rows that are given are the rows that there are, as no chance is taken.
        list.rules
            .iter_mut()
            .filter(|it| it.verb == Verb::Given)
            .for_each(|it| it.verb = Verb::Keep);
        Self { list, aim, search, known: Known::default(), drawn: None }
    }

    pub(crate) fn with_effort(&self, effort: u32) -> Self {
        Self::new(&self.list, self.aim.clone(), Effort { effort, ..self.search })
    }

    /// Reads the items and the rules of the whole list.
    pub(crate) fn prepare(&self, resolver: &Resolver) -> Result<Prepared> {
        let mut list = self.list.clone();
        let items = match self.aim {
            Aim::Wheel(_) => list.read_names(resolver)?,
            _ => list.read_items(resolver)?,
        };
        match (&self.aim, &list.groups) {
            (Aim::Wheel(wheel), _) => _ = wheel.terms(&items, list.size)?,
            (Aim::Rounds(_), _) => list.groups = RoundsChoices::groups(&items, &list.groups)?,
            (Aim::Suite(_), _) => {}
        }
        list.prepare_with(items, resolver)
    }

    /// Every fault in the choices is found here, before the search.
    fn asked(&self, resolver: &Resolver) -> Result<Asked> {
        let (prepared, key) = (self.prepare(resolver)?, (self.list.clone(), self.aim.clone()));
        let cost = |file: &Option<_>| {
            Cost::Short.moment_or(file.is_none() && prepared.items.len() <= FEW_ITEMS)
        };
        let noted: Arc<(Arc<dyn Terms>, Vec<Note>)> = match &self.aim {
            Aim::Wheel(wheel) => {
                let terms = wheel.terms(&prepared.items, self.list.size)?;
                return Ok(Asked {
                    prepared,
                    question: Question::Wheel(terms),
                    terms: Arc::new(terms),
                });
            }
            Aim::Suite(suite) => resolver.cached(key.clone(), cost(&suite.include), || {
                SuiteTerms::new(suite, &prepared, resolver).map(shared)
            })?,
            Aim::Rounds(rounds) => resolver.cached(key.clone(), cost(&rounds.include), || {
                RoundsTerms::new(rounds, &prepared, resolver).map(shared)
            })?,
        };
        resolver.note(noted.1.clone());
        Ok(Asked { prepared, question: Question::Other(key.into()), terms: noted.0.clone() })
    }

    fn cover(&self, asked: &Asked, resolver: &Resolver) -> Result<Arc<Cover>> {
        let (Effort { effort, seed }, progress) = (self.search, resolver.progress);
        resolver.cached((asked.question.clone(), self.search), Cost::Long, || {
            let terms = asked.terms.clone();
            if let Some(stored) = &self.known.0 {
                let rows = stored.rows(&asked.prepared.items);
                match rows.map(|rows| terms.clone().verified(rows, progress)).transpose()?.flatten()
                {
                    Some(found) => return Ok(Cover::of(terms, seed, found)),
                    None => resolver.note([
                        "the rows that were saved no longer fit the question, so these are new"
                            .to_owned(),
                    ]),
                }
            }
            Cover::new(terms, seed, effort, progress)
        })
    }

    pub(crate) fn found(&self, resolver: &Resolver) -> Result<Arc<dyn Found>> {
        Ok(self.cover(&self.asked(resolver)?, resolver)?.found.clone())
    }

    /// Its rows for a workspace, unless they are too many.
    pub(crate) fn stored(&self, resolver: &Resolver) -> Result<Option<Stored>> {
        let asked = self.asked(resolver)?;
        let text = self.cover(&asked, resolver)?.text.clone();
        Ok(text.map(|rows| Stored::new(&asked.prepared.items, rows)))
    }

    pub(crate) fn resolve(&self, resolver: &Resolver) -> Result<ItemRows> {
        let asked = self.asked(resolver)?;
        let drawn = self
            .drawn
            .as_ref()
            .map(|text| drawn_in(text, &asked.prepared.items, self.list.size.least, resolver));
        let drawn = drawn.transpose()?;
        let (found, mut prepared) = (self.cover(&asked, resolver)?.found.clone(), asked.prepared);
        if let Aim::Rounds(_) = self.aim {
            // A round that has been played may have had more groups.
            let groups = (0..found.len()).map(|at| groups_in(&found.row(at)).count());
            prepared.width = groups.fold(prepared.width, usize::max);
        }
        let tally = drawn.as_ref().map(|drawn| format!(". {}", tally(&*found, drawn)));
        let (by, description) = (found.clone(), found.describe() + &tally.unwrap_or_default());
        let rows = Fetched::new(found.len(), move |at| found.row(at));
        Ok(ItemRows {
            prepared,
            engine: Engine::Chosen { rows, description, by, drawn },
            draws: Vec::new(),
        })
    }

    /// Continues this search until its rows get better, or it has spent `most` effort. Returns the
    /// question that those rows answer, and leaves them in the cache.
    pub(crate) fn searched_on(&self, most: u32, resolver: &Resolver) -> Result<Self> {
        let asked = self.asked(resolver)?;
        let (cover, effort) = self.cover(&asked, resolver)?.improved(most, resolver.progress)?;
        let reached = self.with_effort(effort);
        resolver.remember((asked.question, reached.search), Arc::new(cover));
        Ok(reached)
    }

    /// Tries the rows in a file against the aim. A wheel's details are a summary of its matches.
    pub(crate) fn check(
        &self,
        file: &Input,
        with_summary: bool,
        resolver: &Resolver,
    ) -> Result<Verdict> {
        let prepared = self.prepare(resolver)?;
        match &self.aim {
            Aim::Wheel(wheel) => wheel.check(&prepared, file, with_summary, resolver),
            Aim::Suite(suite) => suite.check(&prepared, file, resolver),
            Aim::Rounds(_) => bail!("rounds are checked by including them, and asking for no more"),
        }
    }
}

fn shared(Noted { value, notes }: Noted<impl Terms + 'static>) -> (Arc<dyn Terms>, Vec<Note>) {
    (Arc::new(value), notes)
}
