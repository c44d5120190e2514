//! The values behind the panes for a person's own items and for Dobble.

use std::path::{Path, PathBuf};

use num_traits::ToPrimitive;
use serde::{Deserialize, Serialize};

use super::place::Place;
use crate::dobble::search::tree::Bookmark;
use crate::named::named_enum;
use crate::query::dobble::{CheckSpec, DeckSpec, SymbolSet};
use crate::query::items::{ItemSet, ItemsSpec, Shape};
use crate::query::order::Order;
use crate::query::{ListSpec, Spec};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ItemsState {
    /// None while the tab shows the hand's subsets.
    pub(crate) spec: Option<ItemsSpec>,
    pub(crate) order: Order,
    pub(crate) place: Place,
    /// The cursor's line of the question, unless the cursor is in the rows.
    pub(crate) line: Option<ItemLine>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ItemLine {
    Items,
    Shape,
    Size,
    Option(ItemOption),
    MoreOptions,
    Rule(usize),
    AddRule,
}

named_enum! {
    pub(crate) enum ItemOption as "option" {
        Repeat = "repeat": "An item may be taken again",
        Letters = "letters": "Each letter of the text is an item",
        Columns = "columns": "Read the file as a table",
        Values = "values": "Give each item a value, for sums",
        Copies = "copies": "Have several of each item",
        Ways = "ways": "Show how many real draws give each row",
    }
}

impl ItemsState {
    pub(crate) fn list(&self) -> Option<ListSpec> {
        self.spec.clone().map(|spec| ListSpec { spec: Spec::Items(spec), order: self.order })
    }

    /// Whether the two would take the same items from one file.
    pub(crate) fn reads_alike(&self, other: &Self) -> bool {
        let way = |spec: &ItemsSpec| (spec.shape == Shape::Cross, spec.in_force().columns);
        self.spec.as_ref().map(way) == other.spec.as_ref().map(way)
    }

    pub(super) fn path_mut(&mut self) -> Option<&mut PathBuf> {
        match &mut self.spec.as_mut()?.items {
            ItemSet::From(from) => from.path_mut(),
            _ => None,
        }
    }
}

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
    pub(crate) order: Order,
    pub(crate) place: DobblePlace,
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
    /// A complete set, counted from 1, that the search has yet to set out for.
    #[serde(skip)]
    pub(crate) wanted_set: Option<u64>,
}

impl DobbleState {
    pub(super) fn of(deck: DeckSpec, search: bool, order: Order, list: Place) -> Self {
        let set = list.cursor.0.to_u64().unwrap_or(u64::MAX).saturating_add(1);
        let is_tree = search && order.is_natural();
        let wanted_set = (is_tree && list != Place::default()).then_some(set);
        Self {
            deck,
            search,
            order,
            place: DobblePlace { list, wanted_set, ..Default::default() },
            ..Self::default()
        }
    }

    pub(crate) fn list(&self) -> ListSpec {
        let spec = match &self.check {
            Some(check) => Spec::Check(check.clone()),
            None if self.search => Spec::Search(self.deck.clone()),
            None => Spec::Deck(self.deck.clone()),
        };
        ListSpec { spec, order: self.order }
    }

    pub(super) fn paths_mut(&mut self) -> Vec<&mut PathBuf> {
        let check = self.check.as_mut().and_then(|check| check.from.path_mut());
        let spare = self.spare_symbols.as_mut().and_then(SymbolSet::path_mut);
        [check, self.deck.symbols.path_mut(), spare].into_iter().flatten().collect()
    }

    /// Does without a file. Symbols from it stay in the menu, in case it comes back.
    pub(super) fn forget(&mut self, path: &Path) {
        self.check.take_if(|check| check.from.path() == Some(path));
        if self.deck.symbols.path_mut().is_some_and(|used| used == path) {
            self.spare_symbols = Some(std::mem::replace(&mut self.deck.symbols, SymbolSet::Emoji));
        }
    }
}
