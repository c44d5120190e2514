//! What every kind of search offers, and the loop that runs one up to some effort.

use std::any::Any;
use std::sync::Arc;

use super::stored;
use crate::error::{Result, fault};
use crate::progress::Progress;
use crate::random::Seed;

/// The stage of the work whose progress is the share of the effort that has been spent.
pub(crate) const SEARCHING: &str = "searching";
/// The steps in one unit of effort.
pub(super) const PER_EFFORT: u64 = 40_000_000;
/// A lane's steps in a round of work grow with the steps so far, between these.
pub(super) const LEAST_QUOTA: u64 = 2_000_000;
const MOST_QUOTA: u64 = 400_000_000;

/// Less is better. The second figure decides between answers that are equal in the first.
pub(super) type Cost = (i64, i64);

/// A question that is within the limits.
pub(super) trait Terms: Send + Sync {
    /// Makes a first answer.
    fn search(self: Arc<Self>, seed: Seed, progress: &Progress) -> Result<Box<dyn Search>>;

    /// These very rows, if they are an answer.
    fn verified(
        self: Arc<Self>,
        rows: Vec<Vec<usize>>,
        progress: &Progress,
    ) -> Result<Option<Arc<dyn Found>>>;
}

pub(super) trait Search: Send + Sync {
    fn boxed(&self) -> Box<dyn Search>;

    /// The steps since the first answer.
    fn spent(&self) -> u64;

    /// Runs a few lanes side by side, each for about `quota` steps.
    fn work(&mut self, quota: u64, progress: &Progress) -> Result<()>;

    fn cost(&self) -> Cost;

    /// Whether more work cannot help.
    fn is_finished(&self) -> bool;

    /// Its best answer, unless that fails its check.
    fn found(&self, progress: &Progress) -> Result<Option<Arc<dyn Found>>>;
}

/// Rows that have been checked in full.
pub(crate) trait Found: Any + Send + Sync {
    fn len(&self) -> usize;

    fn row(&self, at: usize) -> Vec<usize>;

    fn cost(&self) -> Cost {
        (self.len() as i64, 0)
    }

    /// Whether it meets its bound.
    fn is_optimal(&self) -> bool;

    /// How good it is, such as `14 tickets`.
    fn size(&self) -> String;

    /// What it achieves, in a sentence.
    fn describe(&self) -> String;
}

/// An answer, and where its search stood.
pub(super) struct Cover {
    terms: Arc<dyn Terms>,
    seed: Seed,
    /// None if the rows were stored.
    search: Option<Box<dyn Search>>,
    pub(super) found: Arc<dyn Found>,
    /// The rows as a workspace stores them, unless they are too many.
    pub(super) text: Option<Arc<str>>,
}

/// Works until it has spent `most` effort, or is finished, or costs less than `enough`. It stops
/// only where the effort rises, so the answer for one effort is always on the way to that for a
/// greater one.
fn run(
    search: &mut dyn Search,
    most: u32,
    enough: Option<Cost>,
    progress: &Progress,
) -> Result<()> {
    let effort = |search: &dyn Search| search.spent() / PER_EFFORT;
    while effort(search) < most.into() && !search.is_finished() && Some(search.cost()) >= enough {
        let before = effort(search);
        progress.start_stage(Some(SEARCHING), u64::from(most) * PER_EFFORT);
        progress.advance(search.spent())?;
        while effort(search) == before && !search.is_finished() {
            search.work((search.spent() / 40).clamp(LEAST_QUOTA, MOST_QUOTA), progress)?;
        }
    }
    Ok(())
}

impl Cover {
    /// The best that this much effort finds.
    pub(super) fn new(
        terms: Arc<dyn Terms>,
        seed: Seed,
        effort: u32,
        progress: &Progress,
    ) -> Result<Self> {
        let mut search = terms.clone().search(seed, progress)?;
        run(&mut *search, effort, None, progress)?;
        Self::reached(terms, seed, search, progress)
    }

    pub(super) fn of(terms: Arc<dyn Terms>, seed: Seed, found: Arc<dyn Found>) -> Self {
        Self {
            terms,
            seed,
            search: None,
            text: stored::text_of((0..found.len()).map(|at| found.row(at))),
            found,
        }
    }

    fn reached(
        terms: Arc<dyn Terms>,
        seed: Seed,
        search: Box<dyn Search>,
        progress: &Progress,
    ) -> Result<Self> {
        let bug = || {
            fault!("the search made rows that fail their check, which is a bug: try another seed")
        };
        let found = search.found(progress)?.ok_or_else(bug)?;
        Ok(Self { search: Some(search), ..Self::of(terms, seed, found) })
    }

    /// The next better answer on the way to `most` effort, or these rows again if there is none. With
    /// it comes an effort that gives it.
    pub(super) fn improved(&self, most: u32, progress: &Progress) -> Result<(Self, u32)> {
        let (terms, seed, cost) = (self.terms.clone(), self.seed, self.found.cost());
        let mut search = match &self.search {
            Some(search) => search.boxed(),
            None => terms.clone().search(seed, progress)?,
        };
        run(&mut *search, most, Some(cost), progress)?;
        let spent =
            u32::try_from(search.spent() / PER_EFFORT).ok().filter(|_| !search.is_finished());
        let cover = match search.cost() < cost {
            true => Self::reached(terms, seed, search, progress)?,
            false => Self {
                terms,
                seed,
                search: Some(search),
                found: self.found.clone(),
                text: self.text.clone(),
            },
        };
        Ok((cover, spent.map_or(most, |spent| spent.min(most))))
    }
}
