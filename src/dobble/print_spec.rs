//! What to print: which cards, and on what sheets.

use std::ops::Range;

use super::check::CheckSpec;
use super::design::Design;
use super::spec::DeckSpec;
use super::symbols::SymbolSet;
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

/// What one page holds. A range counts among the printed cards, or among the deck's symbols.
#[cfg_attr(not(feature = "print"), expect(dead_code))]
pub(crate) enum Page {
    Cards(Range<usize>),
    /// This many card backs.
    Backs(usize),
    Legend(Range<usize>),
}

/// The part of a print that the screen shows.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum PictureOf {
    Card {
        card: usize,
        /// The symbol that glows.
        halo: Option<usize>,
        /// The key that a click on each symbol presses.
        keys: Vec<(usize, char)>,
        shows_keys: bool,
    },
    Page(usize),
    Symbol(usize),
}
