//! The value behind the pane for a person's own items.

use std::path::PathBuf;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::place::Place;
use crate::io::show::clip;
use crate::named::{Named, named_enum};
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
    /// Whether a wheel is still being sought, so that the best so far may be shown. If not, only
    /// the wheel for the whole effort is shown.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) searching: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ItemLine {
    Items,
    Shape,
    Size,
    Guarantee,
    Keys,
    Effort,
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

    /// The shape, and the first items unless they are in a file.
    pub(super) fn gist(&self) -> String {
        let Some(spec) = &self.spec else { return String::new() };
        let items = match &spec.items {
            ItemSet::Words(words) => words.iter().take(9).join(" "),
            ItemSet::Chars(text) | ItemSet::Range(text) => text.clone(),
            ItemSet::Deck => "cards".into(),
            ItemSet::From(_) => String::new(),
        };
        format!("{} {}", spec.shape.name(), clip(&items, 60))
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
