//! The choices that make a list of a person's own items.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::names::Names;
use super::rule::{ItemRule, ItemWord, Subject};
use super::set::{ItemSet, ItemSource, Items};
use super::sizes::{Grouping, Shape, Sizes};
use crate::error::Result;
use crate::io::strings::Strings;
use crate::read::items::{TableColumns, ValueUse};
use crate::resolver::Resolver;
use crate::rule::Test;

/// The most items in a row.
pub(super) const MAX_ROW: usize = 1000;

/// A question about a person's own items. A choice that the shape does not use is kept, in case the
/// shape changes back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ItemsSpec {
    pub(crate) items: ItemSet,
    pub(crate) shape: Shape,
    /// The items in a row of `choose` or `arrange`.
    pub(crate) size: Sizes,
    /// Whether an item may be taken again.
    #[serde(default)]
    pub(crate) repeat: bool,
    #[serde(default)]
    pub(crate) groups: Grouping,
    #[serde(default)]
    pub(crate) columns: TableColumns,
    /// Empty, or one for each item as it was given.
    #[serde(default)]
    pub(crate) values: Arc<Strings>,
    /// Empty, or one for all the items, or one for each.
    #[serde(default)]
    pub(crate) copies: Vec<usize>,
    /// Whether each row shows how many real draws give it.
    #[serde(default)]
    pub(crate) ways: bool,
    #[serde(default)]
    pub(crate) rules: Vec<ItemRule>,
}

impl ItemsSpec {
    /// Groups of different items, with no rules.
    pub(crate) fn choose(size: impl Into<Sizes>, items: ItemSet) -> Self {
        Self {
            items,
            shape: Shape::Choose,
            size: size.into(),
            repeat: false,
            groups: Grouping::Any,
            columns: TableColumns::default(),
            values: Arc::default(),
            copies: Vec::new(),
            ways: false,
            rules: Vec::new(),
        }
    }

    /// The same spec without the choices that have no effect now.
    pub(crate) fn in_force(&self) -> Self {
        let mut spec = self.clone();
        spec.rules.retain(|rule| rule.on);
        if !self.shape.takes_some() {
            (spec.size, spec.repeat, spec.copies) = (Sizes::ALL, false, Vec::new());
        }
        if !self.shape.has_sums() {
            spec.values = Arc::default();
        }
        if self.shape != Shape::Split {
            spec.groups = Grouping::Any;
        }
        if let (ItemSet::From(from), false) = (&mut spec.items, self.shape == Shape::Cross) {
            from.how.columns = None;
        }
        if self.shape == Shape::Cross || !matches!(self.items, ItemSet::From(_)) {
            spec.columns = TableColumns::default();
        } else if !self.shape.has_sums() || self.values.len() > 0 {
            spec.columns.value = None;
        }
        spec
    }

    pub(crate) fn read_items(&self, resolver: &Resolver) -> Result<Arc<Items>> {
        let spec = self.in_force();
        let value_use = match () {
            () if !spec.shape.has_sums() || spec.values.len() > 0 => ValueUse::Unused,
            // Only a table with no named value reads differently for a sum. Others stay cached.
            () if !matches!(spec.items, ItemSet::From(_)) || spec.columns.value.is_some() => {
                ValueUse::Shown
            }
            () if spec.uses(ItemWord::Sum) => ValueUse::Summed,
            () => ValueUse::Shown,
        };
        let Self { items: set, shape, columns, values, copies, .. } = spec;
        let as_lists = shape == Shape::Cross;
        ItemSource { set, as_lists, columns, value_use, values, copies }.read(resolver)
    }

    /// The items as one list, whatever the shape, and without values or copies.
    pub(crate) fn read_names(&self, resolver: &Resolver) -> Result<Arc<Items>> {
        let (mut set, mut columns) = (self.items.clone(), TableColumns::default());
        if let ItemSet::From(from) = &mut set {
            (from.how.columns, columns.item) = (None, self.columns.item.clone());
        }
        let (value_use, values, copies) = (ValueUse::Unused, Arc::default(), Vec::new());
        ItemSource { set, as_lists: false, columns, value_use, values, copies }.read(resolver)
    }

    pub(crate) fn has_several_sizes(&self) -> bool {
        self.shape.takes_some() && self.size.single().is_none()
    }

    pub(super) fn uses(&self, kind: ItemWord) -> bool {
        self.rules.iter().any(|rule| rule.on && rule.test.word == kind)
    }

    pub(crate) fn subject<'a>(&self, items: &'a Items) -> Subject<'a> {
        let repeat = self.repeat && self.shape.takes_some();
        let most = if repeat { MAX_ROW } else { items.len() }.min(*self.size.range().end());
        let sizes = match self.shape {
            Shape::Cross => items.lists.len()..=items.lists.len(),
            _ => self.size.least..=most,
        };
        let is_range = matches!(self.items, ItemSet::Range(_));
        Subject { items, names: Names::new(items), shape: self.shape, sizes, repeat, is_range }
    }

    /// Says why a rule cannot apply to these items in this shape, if it cannot.
    pub(crate) fn check_rule(&self, items: &Items, rule: &Test<ItemWord>) -> Result<()> {
        self.subject(items).read(rule).map(drop)
    }
}
