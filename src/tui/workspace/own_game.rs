//! The part of the Hand pane's value that is a card game of the person's own.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::game::{Design, Game};
use crate::progress::Progress;
use crate::query::cards::SubsetOptions;
use crate::resolver::{Cache, Cost, Resolver};

/// It is kept while a built-in game is played, in case the person goes back.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct OwnGame {
    pub(crate) is_on: bool,
    pub(crate) design: Arc<Design>,
    /// The file that it was read from or written to, which it follows.
    pub(crate) file: Option<PathBuf>,
    /// The hand, by name. A card that the deck has lost stays here, in case it comes back.
    pub(crate) cards: Vec<String>,
    /// None for the size that its hands have.
    pub(crate) subset_size: Option<usize>,
    /// The most cards to throw, and what to aim at.
    pub(crate) draw: Option<usize>,
    pub(crate) make: Option<String>,
    /// The games that were left for another while no file had them.
    pub(crate) unwritten: Vec<Arc<Design>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct OwnPlace {
    /// The column and the row of the grid's cursor.
    pub(crate) pointed: (usize, usize),
    /// The hand whose lines are shown in the form.
    pub(crate) open: Option<usize>,
    /// Whether the game differed from its file when that was last read. If so, a later run keeps it
    /// and does not take the file's.
    pub(crate) is_edited: bool,
}

impl OwnGame {
    pub(crate) fn design_mut(&mut self) -> &mut Design {
        Arc::make_mut(&mut self.design)
    }

    pub(super) fn check(&self) -> Result<()> {
        let (cache, progress) = (Cache::default(), Progress::default());
        match self
            .is_on
            .then(|| Game::of(&self.design, &Resolver::new(&cache, Cost::Moment, &progress)))
        {
            Some(Err(Error::TooSlow) | Ok(_)) | None => Ok(()),
            Some(Err(error)) => Err(error),
        }
    }

    pub(super) fn paths_mut(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        let designs = std::iter::once(&mut self.design).chain(&mut self.unwritten);
        let with_tables = designs.filter(|design| design.deck.file.is_some());
        self.file.iter_mut().chain(with_tables.flat_map(|it| &mut Arc::make_mut(it).deck.file))
    }

    /// The files whose changes it follows.
    pub(crate) fn followed(&self) -> Vec<PathBuf> {
        self.file.iter().chain(&self.design.deck.file).filter(|_| self.is_on).cloned().collect()
    }

    /// None for each of the several sizes that its hands have.
    pub(crate) fn subset_size(&self) -> Option<usize> {
        self.subset_size.map(|size| size.min(self.design.deal)).or(self.design.subset_size())
    }

    /// Where subsets of several sizes are listed, most score nothing, and those are hidden.
    pub(crate) fn usual_subsets(&self) -> SubsetOptions {
        let size = self.design.subset_size();
        SubsetOptions { size, sorted: false, only_scoring: size.is_none() }
    }
}
