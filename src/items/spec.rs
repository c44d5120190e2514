//! The choices that make a list of a person's own items.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::columns::folded;
use super::names::Names;
use super::numbers::parse_copies;
use super::rule::Subject;
use super::set::{ItemSet, Items};
use super::sizes::{Grouping, Shape, Sizes};
use super::sort::Sort;
use super::source::ItemSource;
use super::words::{ItemRule, ItemWord};
use crate::error::Result;
use crate::io::strings::Strings;
use crate::read::items::{NO_COPIES, TableColumns, ValueUse};
use crate::read::typed::unquoted;
use crate::resolver::Resolver;
use crate::rule::{Formula, Test, Verb};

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
    /// Empty, or one for each item as it was given, or some by name, such as `K=3`.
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
    /// None for the usual order.
    #[serde(default)]
    pub(crate) sort: Option<Sort>,
    /// Whether each item of an arrangement is shown beside the one whose place it has.
    #[serde(default)]
    pub(crate) places: bool,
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
            sort: None,
            places: false,
        }
    }

    /// The same spec without the choices that have no effect now, and with its given rules first.
    pub(crate) fn in_force(&self) -> Self {
        let mut spec = self.clone();
        spec.rules.retain(|rule| rule.on);
        spec.rules.sort_by_key(|rule| rule.verb != Verb::Given);
        spec.columns.copies.take_if(|_| !self.shape.takes_some() || !self.copies.is_empty());
        if !self.shape.takes_some() {
            (spec.size, spec.repeat, spec.copies) = (Sizes::ALL, false, Vec::new());
        }
        spec.sort.take_if(|sort| !sort.fits(self.shape));
        spec.places &= self.shape == Shape::Arrange;
        if self.shape != Shape::Split {
            spec.groups = Grouping::Any;
        }
        if let (ItemSet::From(from), false) = (&mut spec.items, self.shape == Shape::Cross) {
            from.how.columns = None;
        }
        if self.shape == Shape::Cross || !matches!(self.items, ItemSet::From(_)) {
            spec.columns = TableColumns::default();
        } else if self.values.len() > 0 {
            spec.columns.value = None;
        }
        spec
    }

    /// Takes numbers of copies, or the name of their column if the items are in a file.
    pub(crate) fn set_copies(&mut self, text: &str, has_a_file: bool) -> Result<()> {
        let is_a_column = has_a_file && text.contains(|c: char| c.is_alphabetic() || c == '#');
        self.copies = if is_a_column { Vec::new() } else { parse_copies(text)? };
        self.columns.copies = is_a_column.then(|| text.trim().to_owned());
        Ok(())
    }

    pub(crate) fn read_items(&self, resolver: &Resolver) -> Result<Arc<Items>> {
        let spec = self.in_force();
        let value_use = match () {
            () if !spec.has_use_for_values() || spec.values.len() > 0 => ValueUse::Unused,
            // Only a table with no named value reads differently for a sum. Others stay cached.
            () if !matches!(spec.items, ItemSet::From(_)) || spec.columns.value.is_some() => {
                ValueUse::Shown
            }
            () if spec.summed().contains(&None) => ValueUse::Summed,
            () => ValueUse::Shown,
        };
        let Self { items: set, shape, mut columns, values, copies, .. } = spec;
        if !shape.takes_some() || !copies.is_empty() {
            columns.copies = Some(NO_COPIES.into());
        }
        let (as_lists, telling) = (shape == Shape::Cross, Vec::new());
        let source = ItemSource { set, as_lists, columns, value_use, values, copies, telling };
        let items = source.clone().read(resolver)?;
        // Items that only differ in some column are equal, until a rule asks about that column.
        let is_asked = |&at: &usize| {
            let name = folded(&items.columns[at].name);
            let is_sorted_by =
                self.summed().into_iter().flatten().any(|it| folded(&unquoted(it)) == name);
            is_sorted_by || self.tests().any(|test| test.may_ask_about(&name))
        };
        match items.mixed.iter().copied().filter(is_asked).collect::<Vec<_>>() {
            telling if telling.is_empty() => Ok(items),
            telling => ItemSource { telling, ..source }.read(resolver),
        }
    }

    /// The items as one list, whatever the shape, and without values or copies.
    pub(crate) fn read_names(&self, resolver: &Resolver) -> Result<Arc<Items>> {
        let (mut set, mut columns) = (self.items.clone(), TableColumns::default());
        columns.copies = Some(NO_COPIES.into());
        if let ItemSet::From(from) = &mut set {
            (from.how.columns, columns.item) = (None, self.columns.item.clone());
        }
        let (value_use, (values, copies, telling)) = (ValueUse::Unused, Default::default());
        ItemSource { set, as_lists: false, columns, value_use, values, copies, telling }
            .read(resolver)
    }

    pub(crate) fn has_several_sizes(&self) -> bool {
        self.shape.takes_some() && self.size.single().is_none()
    }

    /// The tests of the rules that are on.
    fn tests(&self) -> impl Iterator<Item = &Test<ItemWord>> {
        self.rules.iter().filter(|rule| rule.on).flat_map(|rule| rule.formula.tests())
    }

    /// The column of each sum that the order or a rule asks about, which is None for the items' values.
    pub(super) fn summed(&self) -> Vec<Option<&str>> {
        let sorted =
            self.sort.iter().filter(|sort| sort.fits(self.shape)).map(|it| it.column.as_deref());
        let sums = self.tests().filter(|test| test.word == ItemWord::Sum).filter_map(Test::column);
        sorted.chain(sums).collect()
    }

    /// The column whose sum each row shows: the order's, or the first that a rule adds up if none
    /// adds up the values.
    pub(crate) fn shown_column(&self) -> Option<&str> {
        let summed = self.summed();
        summed.first().copied().flatten().filter(|_| self.sort.is_some() || !summed.contains(&None))
    }

    /// Whether it is a split with a rule that every group must pass.
    pub(crate) fn has_rules_of_groups(&self) -> bool {
        self.shape == Shape::Split && self.tests().any(|test| test.word.fits(Shape::Choose))
    }

    /// A split takes no values from its table until something asks for them.
    fn has_use_for_values(&self) -> bool {
        let asks =
            self.tests().any(|test| test.column() == Some(None)) || self.summed().contains(&None);
        self.shape != Shape::Split || self.columns.value.is_some() || asks
    }

    /// How many rules apply before the one at `at`. Given rules apply first.
    pub(crate) fn rules_before(&self, at: usize) -> usize {
        let turn = |at: usize| (self.rules[at].verb != Verb::Given, at);
        (0..self.rules.len())
            .filter(|&other| self.rules[other].on && turn(other) < turn(at))
            .count()
    }

    pub(crate) fn subject<'a>(&self, items: &'a Items) -> Subject<'a> {
        let repeat = self.repeat && self.shape.takes_some();
        let most = if repeat { MAX_ROW } else { items.len() }.min(*self.size.range().end());
        let sizes = match self.shape {
            Shape::Cross => items.lists.len()..=items.lists.len(),
            _ => self.size.least..=most,
        };
        let is_range = matches!(self.items, ItemSet::Range(_));
        let (names, shape) = (Names::new(items), self.shape);
        Subject { items, names, shape, sizes, repeat, is_range, also_low: &[] }
    }

    /// Says why a rule cannot apply to these items in this shape, if it cannot.
    pub(crate) fn check_rule(&self, items: &Items, rule: &Formula<ItemWord>) -> Result<()> {
        self.subject(items).read(rule).map(drop)
    }
}
