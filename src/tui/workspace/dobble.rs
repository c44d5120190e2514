//! The value behind the Dobble pane.

use std::path::PathBuf;

use num_traits::ToPrimitive;
use serde::{Deserialize, Serialize};

use super::place::{FormPlace, Place};
use crate::dobble::design::Design;
use crate::dobble::search::tree::Bookmark;
use crate::dobble::{CheckSpec, DeckSpec, SymbolSet};
use crate::error::{Result, bail};
use crate::query::order::Order;
use crate::query::{ListSpec, Spec};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct DobbleState {
    pub(crate) deck: DeckSpec,
    /// Whether the search for such a deck is shown instead of the deck.
    pub(crate) search: bool,
    /// A person's own deck, whose report covers the rest while it is open.
    pub(crate) check: Option<CheckSpec>,
    /// A person's own symbols, kept while a built-in set is in use.
    pub(crate) spare_symbols: Option<SymbolSet>,
    /// What is open in place of the cards or the report.
    pub(crate) panel: Option<Panel>,
    pub(crate) print: PrintState,
    pub(crate) order: Order,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Panel {
    Symbols,
    Print,
}

/// The print form.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct PrintState {
    pub(crate) design: Design,
    /// By default `deck.pdf` in the working folder.
    pub(crate) file: Option<PathBuf>,
    /// For a checked deck: only the cards that complete it.
    pub(crate) only_missing: bool,
    /// For a checked deck: its names stand for the pane's symbols.
    pub(crate) with_symbols: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct DobblePlace {
    pub(crate) list: Place,
    /// The second card of the pair, unless that is the one after the cursor's.
    pub(crate) pinned: Option<usize>,
    /// The matrix's cursor.
    pub(crate) symbol: usize,
    pub(crate) tree: Bookmark,
    /// In the print form, and the page that it shows.
    pub(crate) form: FormPlace,
    pub(crate) page: usize,
    /// The number of a complete set, from 1, that the search should run to at the next sync.
    #[serde(skip)]
    pub(crate) wanted_set: Option<u64>,
}

impl DobblePlace {
    /// In the tree of a search, a row of the list is a complete set to run to.
    pub(super) fn of(list: Place, is_tree: bool) -> Self {
        let set = list.cursor.0.to_u64().unwrap_or(u64::MAX).saturating_add(1);
        let wanted_set = (is_tree && list != Place::default()).then_some(set);
        Self { list, wanted_set, ..Self::default() }
    }
}

impl DobbleState {
    pub(crate) fn list(&self) -> ListSpec {
        let spec = match &self.check {
            Some(check) => Spec::Check(check.clone()),
            None if self.search => Spec::Search(self.deck.clone()),
            None if self.panel == Some(Panel::Symbols) => Spec::Symbols(self.deck.clone()),
            None => Spec::Deck(self.deck.clone()),
        };
        ListSpec { spec, order: self.order }
    }

    pub(super) fn check(&self) -> Result<()> {
        match self.panel {
            Some(_) if self.search && self.check.is_none() => {
                bail!("Dobble's search has no panel: remove one of the two")
            }
            Some(Panel::Symbols) if self.check.is_some() => {
                bail!("a checked deck has no symbols to edit: remove its panel")
            }
            _ => Ok(()),
        }
    }

    pub(super) fn paths_mut(&mut self) -> Vec<&mut PathBuf> {
        let check = self.check.as_mut().and_then(|check| check.from.path_mut());
        let symbols = [&mut self.deck.symbols].into_iter().chain(&mut self.spare_symbols);
        let PrintState { design: Design { back, fonts, .. }, file, .. } = &mut self.print;
        check
            .into_iter()
            .chain(symbols.flat_map(SymbolSet::paths_mut))
            .chain(back)
            .chain(fonts)
            .chain(file)
            .collect()
    }
}
