//! The value behind the pane for a person's own items.

use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::place::{FormPlace, Place};
use crate::cover::{WheelChoices, WheelSpec};
use crate::error::Result;
use crate::io::show::clip;
use crate::items::{ItemSet, Items, ItemsSpec, Shape};
use crate::named::Named;
use crate::query::order::Order;
use crate::query::{ListSpec, Spec};
use crate::read::items::TableColumns;
use crate::resolver::Resolver;

/// New items start in rows as long as the demo's subsets.
pub(crate) const FIRST_SIZE: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Asked {
    /// There are no items, so the tab shows the hand's subsets.
    Nothing,
    List,
    Wheel,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ItemsState {
    pub(crate) asked: Asked,
    /// A wheel takes the items and the size from this, and leaves the rest for the next list.
    pub(crate) spec: ItemsSpec,
    pub(crate) wheel: WheelChoices,
    pub(crate) order: Order,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ItemsPlace {
    pub(crate) list: Place,
    pub(crate) form: FormPlace,
    /// Whether a wheel is still being sought, so that the best so far may be shown. If not, only
    /// the wheel for the whole effort is shown.
    pub(crate) searching: bool,
}

impl Default for ItemsState {
    fn default() -> Self {
        let spec = ItemsSpec::choose(FIRST_SIZE, ItemSet::Chars(String::new()));
        Self {
            asked: Asked::Nothing,
            spec,
            wheel: WheelChoices::default(),
            order: Order::default(),
        }
    }
}

impl ItemsState {
    pub(crate) fn is_wheel(&self) -> bool {
        self.asked == Asked::Wheel
    }

    pub(crate) fn wheel_spec(&self, effort: u32) -> WheelSpec {
        WheelSpec::new(&self.spec, WheelChoices { effort, ..self.wheel.clone() })
    }

    pub(crate) fn list(&self) -> Option<ListSpec> {
        let mut order = self.order;
        let spec = match self.asked {
            Asked::Nothing => return None,
            Asked::List => {
                // A sorted list is not turned round, but searched from its other end.
                let mut spec = self.spec.clone();
                if let Some(sort) = spec.sort.as_mut().filter(|sort| sort.fits(self.spec.shape)) {
                    sort.is_reversed = std::mem::take(&mut order.reverse);
                }
                Spec::Items(spec)
            }
            Asked::Wheel => Spec::Wheel(self.wheel_spec(self.wheel.effort)),
        };
        Some(ListSpec { spec, order })
    }

    pub(crate) fn read_items(&self, resolver: &Resolver) -> Result<Arc<Items>> {
        if self.is_wheel() {
            self.spec.read_names(resolver)
        } else {
            self.spec.read_items(resolver)
        }
    }

    /// The same without the choices that must match its items one for one.
    pub(crate) fn bare(&self) -> Self {
        let mut bare = self.clone();
        (bare.spec.values, bare.spec.copies) = Default::default();
        bare
    }

    pub(crate) fn shape_name(&self) -> &'static str {
        if self.is_wheel() { "wheel" } else { self.spec.shape.name() }
    }

    /// The shape, and the first items unless they are in a file.
    pub(super) fn gist(&self) -> String {
        let items = match &self.spec.items {
            _ if self.asked == Asked::Nothing => return String::new(),
            ItemSet::Words(words) => words.iter().take(9).join(" "),
            ItemSet::Chars(text) | ItemSet::Range(text) => text.clone(),
            ItemSet::Deck => "cards".into(),
            ItemSet::From(_) => String::new(),
        };
        format!("{} {}", self.shape_name(), clip(&items, 60))
    }

    /// Whether the two would take the same items from one file.
    pub(crate) fn reads_alike(&self, other: &Self) -> bool {
        let way = |state: &Self| {
            let TableColumns { item, value, .. } = state.spec.in_force().columns;
            (state.spec.shape == Shape::Cross, item, value.filter(|_| !state.is_wheel()))
        };
        way(self) == way(other)
    }

    pub(super) fn path_mut(&mut self) -> Option<&mut PathBuf> {
        if let ItemSet::From(from) = &mut self.spec.items { from.path_mut() } else { None }
    }
}
