//! What to print: which cards, and on what sheets.

use super::reports::CheckSpec;
use super::spec::{DeckSpec, SymbolSet};
use crate::dobble::design::Design;
use crate::random::Seed;

/// A deck that kombo builds, or one that a person listed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum CardSource {
    Built(DeckSpec),
    Checked {
        deck: CheckSpec,
        /// What the deck's names stand for. By default each stands for itself.
        symbols: Option<SymbolSet>,
        only_missing: bool,
        seed: Option<Seed>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PrintSpec {
    pub(crate) source: CardSource,
    pub(crate) design: Design,
    /// Some of the cards, in rising order, instead of all.
    pub(crate) only: Option<Vec<usize>>,
}
