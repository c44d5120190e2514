//! The ways to give items, and the items that they give.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::numbers::Amounts;
use crate::card::Card;
use crate::error::{Note, Result, bail, fault};
use crate::io::format::spreadsheet_value;
use crate::io::show::{counted, grouped, quoted};
use crate::io::strings::Strings;
use crate::read::amount::{Notation, is_amount};
use crate::read::input::{Contents, Input, Noted};
use crate::read::items::{TableColumns, ValueUse};
use crate::read::typed::{
    MAX_ITEMS, at_commas, items_of, named_list, parse_range, run, too_many_items, unquoted,
};
use crate::read::{Listing, Reading, lists};
use crate::resolver::{Cost, Resolver};

const MAX_ITEMS_WITH_EQUALS: usize = 10_000;
/// Up to this many items can be read within a frame.
pub(super) const FEW_ITEMS: usize = 5000;
/// The most screen columns of one item that are shown.
pub(crate) const WIDEST_ITEM: usize = 120;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ItemSet {
    /// For `cross`, each is a list such as `os=linux,mac`.
    Words(Arc<Strings>),
    /// Each character is an item.
    Chars(String),
    /// `1-49`, `-5-5`, or `01-49` to keep two digits.
    Range(String),
    Deck,
    /// An item a line, or a table.
    From(Input),
}

/// Every choice that decides what the items are.
#[derive(Clone, PartialEq)]
pub(super) struct ItemSource {
    pub(super) set: ItemSet,
    pub(super) as_lists: bool,
    pub(super) columns: TableColumns,
    pub(super) value_use: ValueUse,
    pub(super) values: Arc<Strings>,
    pub(super) copies: Vec<usize>,
}

impl ItemSource {
    pub(super) fn read(self, resolver: &Resolver) -> Result<Arc<Items>> {
        let is_small = match &self.set {
            ItemSet::Words(words) => words.len() <= FEW_ITEMS,
            ItemSet::Chars(text) => text.len() <= FEW_ITEMS,
            ItemSet::Range(text) => {
                parse_range(text).is_none_or(|(low, high)| high.abs_diff(low) <= FEW_ITEMS as u128)
            }
            ItemSet::Deck => true,
            ItemSet::From(_) => false,
        };
        let items = resolver.cached(self.clone(), Cost::Short.moment_or(is_small), || {
            Items::new(self.valued(self.listing(resolver)?)?, &self.copies)
        })?;
        resolver.note(items.notes.clone());
        Ok(items)
    }

    fn listing(&self, resolver: &Resolver) -> Result<Listing> {
        let named = |names: &mut dyn Iterator<Item = &str>| {
            Listing::of(names.take(MAX_ITEMS + 1).collect())
        };
        match &self.set {
            ItemSet::Words(words) if words.len() == 0 => bail!("there are no items: list some"),
            ItemSet::Words(words) if self.as_lists => lists_in_words(words),
            ItemSet::From(from) => {
                let is_text = !self.as_lists && from.how.sheet.is_none();
                // Items may be any lines at all, even those of broken JSON.
                let is_no_table = || self.columns.is_empty() && from.document(resolver).is_err();
                let listing = match from.contents(resolver)? {
                    Contents::Text(text)
                        if is_text && (self.columns.is_lines() || is_no_table()) =>
                    {
                        let lines = named(&mut text.lines().map(|line| line.1));
                        Listing { notes: from.own(text.notes.clone()), ..lines }
                    }
                    _ => {
                        let read = |reading: &mut Reading| match self.as_lists {
                            true => lists::read(reading),
                            false => self.columns.read(reading, self.value_use),
                        };
                        let Noted { value, notes } = from.read(resolver, read)?;
                        Listing { notes, ..value }
                    }
                };
                match listing.names.len() {
                    0 => Err(from.blame(fault!("there are no items: write one a line"))),
                    _ => Ok(listing),
                }
            }
            _ if self.as_lists => {
                bail!("cross takes lists: write them like os=linux,mac db=pg,lite")
            }
            ItemSet::Words(words) => Ok(named(&mut words.iter())),
            ItemSet::Chars(text) => Ok(named(&mut text.graphemes(true))),
            ItemSet::Range(text) => Ok(Listing::of(run(text)?.collect())),
            ItemSet::Deck => Ok(Listing::of(Card::deck().map(|card| card.to_string()).collect())),
        }
    }

    fn valued(&self, mut listing: Listing) -> Result<Listing> {
        let (items, values) = (listing.names.len(), self.values.len());
        if values > 0 && values != items {
            let (values, items) = (counted(values, "value"), counted(items, "item"));
            bail!(Values => "{values} for {items}: give one for each, in the same order,");
        } else if values > 0 {
            listing.notation = Notation::of(self.values.iter(), None);
            let values = self.values.iter().map(|text| listing.notation.read(text));
            listing.values = Some(values.try_collect()?);
        } else if listing.values.is_none() && listing.names.iter().take(1).all(is_amount) {
            let given = if let ItemSet::From(from) = &self.set { from.how.decimal } else { None };
            listing.notation = Notation::of(listing.names.iter(), given);
        }
        Ok(listing)
    }
}

/// Reads words such as `os=linux,mac`. A list with no name is named by its place.
fn lists_in_words(words: &Strings) -> Result<Listing> {
    let mut listing = Listing::default();
    for (at, word) in words.iter().enumerate() {
        let (name, values) = match named_list(word) {
            Some((name, values)) => (unquoted(name.trim()).into_owned(), values),
            None => (format!("item{}", at + 1), word),
        };
        listing.add_list(&name, items_of(&at_commas(values)?)?.iter());
        if listing.names.len() > MAX_ITEMS {
            return Err(too_many_items());
        }
    }
    Ok(listing)
}

/// Two items are equal if they have the same name and the same value, and are in the same list.
#[derive(Debug)]
pub(crate) struct Items {
    /// The different items, in order of first appearance.
    pub(crate) names: Strings,
    /// How many there are of each, if any is there twice.
    pub(crate) counts: Option<Vec<usize>>,
    /// Every item as it was given, repeats included, if any is there twice.
    order: Option<Vec<usize>>,
    /// The values that were given to them, if any were.
    pub(crate) values: Option<Vec<Decimal>>,
    /// For `cross`: each list's name and its items.
    pub(crate) lists: Vec<(String, Range<usize>)>,
    /// The width of the widest item on the screen.
    pub(crate) widest: usize,
    has_spaces: bool,
    pub(super) notation: Notation,
    notes: Vec<Note>,
}

impl Items {
    /// `copies` is empty, or has one number for all the items, or one for each.
    fn new(listing: Listing, copies: &[usize]) -> Result<Self> {
        let Listing { names, values, lists, notes, notation, .. } = listing;
        let given = names.len();
        if given > MAX_ITEMS {
            return Err(too_many_items());
        } else if copies.len() > 1 && copies.len() != given {
            let (numbers, items) = (copies.len(), counted(given, "item"));
            bail!(Copies => "{numbers} numbers of copies for {items}: give one for each, or one for all,");
        } else if let Some((name, _)) = lists.iter().find(|list| list.1 == 0) {
            bail!("the list {} has no values: give it some, or leave it out", quoted(name));
        } else if let Some(name) = lists.iter().map(|list| &list.0).duplicates().next() {
            bail!("two lists are named {}: rename one", quoted(name));
        }
        let list_of =
            lists.iter().enumerate().flat_map(|(at, list)| vec![at; list.1]).collect_vec();
        let key = |at: usize| (list_of.get(at), names.get(at), values.as_ref().map(|all| all[at]));
        let copies = |at: usize| copies.get(at).or(copies.first()).map_or(1, |&copies| copies);
        let total = (0..given).map(copies).fold(0, usize::saturating_add);
        // Sorting indices finds a repeat in a fraction of a hash table's memory.
        let sorted = (0..given as u32).sorted_unstable_by_key(|&at| key(at as usize));
        let repeat = sorted.map(|at| key(at as usize)).tuple_windows().find(|(a, b)| a == b);
        let (firsts, order) = match repeat {
            None if total == given => (None, None),
            _ if total > MAX_ITEMS_WITH_EQUALS => {
                let twice =
                    repeat.map(|(key, _)| format!("{} is there twice, and ", quoted(key.1)));
                bail!(
                    "{}when items are equal the limit is 10,000 items, not {}: use fewer repeats",
                    twice.unwrap_or_default(),
                    grouped(total)
                )
            }
            _ => {
                let firsts = (0..given).unique_by(|&at| key(at)).collect_vec();
                let kinds: HashMap<_, _> = firsts.iter().map(|&at| key(at)).zip(0..).collect();
                let order = (0..given).flat_map(|at| vec![kinds[&key(at)]; copies(at)]);
                (Some(firsts), Some(order.collect_vec()))
            }
        };
        let kinds_before =
            |at: usize| firsts.as_ref().map_or(at, |all| all.partition_point(|&first| first < at));
        let lists = lists.into_iter().scan(0, |end, (name, len)| {
            *end += len;
            Some((name, kinds_before(*end - len)..kinds_before(*end)))
        });
        let lists = lists.collect();
        let (names, values) = match &firsts {
            None => (names, values),
            Some(firsts) => (
                firsts.iter().map(|&at| names.get(at)).collect(),
                values.map(|all| firsts.iter().map(|&at| all[at]).collect()),
            ),
        };
        let counts = order
            .as_ref()
            .map(|order| order.iter().sorted().dedup_with_count().map(|run| run.0).collect());
        let widest = names.iter().map(shown_width).max().unwrap_or(0);
        let has_spaces = names.iter().any(|name| name.contains(char::is_whitespace));
        Ok(Self { has_spaces, names, counts, order, values, lists, widest, notes, notation })
    }

    /// The number of items, repeats included.
    pub(crate) fn len(&self) -> usize {
        self.order.as_ref().map_or(self.names.len(), Vec::len)
    }

    /// How many there are of each of the different items.
    pub(crate) fn copies(&self) -> Vec<usize> {
        self.counts.clone().unwrap_or_else(|| vec![1; self.len()])
    }

    /// Fails if two items are equal. `shape` names what needs them to differ, such as `a split`.
    pub(crate) fn refuse_equals(&self, shape: &str) -> Result<()> {
        let Some(twice) = self.counts.iter().flatten().position(|&copies| copies > 1) else {
            return Ok(());
        };
        let name = quoted(self.names.get(twice));
        bail!(
            "{name} is there twice, and {shape} needs different items: rename one, or leave it out"
        )
    }

    /// What stands between items so that they can be told apart.
    pub(crate) fn gap(&self) -> &'static str {
        if self.has_spaces { ", " } else { " " }
    }

    /// Whether these items are all numbers that a spreadsheet would show just as they are written.
    pub(crate) fn are_numbers(&self, items: Range<usize>) -> bool {
        let is_number = |name: &str| {
            spreadsheet_value(name).is_some() && !(name.contains('.') && name.ends_with('0'))
        };
        items.map(|item| self.names.get(item)).all(is_number)
    }

    /// Every item as it was given, repeats included.
    pub(super) fn in_order(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.len()).map(|at| self.order.as_ref().map_or(at, |order| order[at]))
    }

    /// An item that is a number is its own value, unless the items were given others.
    pub(super) fn all_values(&self) -> Result<Vec<Decimal>> {
        self.notation.refuse_mixed_with("")?;
        let own = |name| match self.notation.value(name) {
            Some(value) => Ok(value),
            None => bail!(Values => "{} is not a number: give the items values", quoted(name)),
        };
        self.values.clone().map_or_else(|| self.names.iter().map(own).collect(), Ok)
    }

    pub(super) fn amounts(&self) -> Result<Amounts> {
        Amounts::new(&self.all_values()?)
    }
}

/// The width of an item on the screen, up to [`WIDEST_ITEM`].
pub(crate) fn shown_width(name: &str) -> usize {
    let width = match &name[..name.floor_char_boundary(WIDEST_ITEM * 8)] {
        start if start.is_ascii() => start.len(),
        start => start.replace('\u{fe0f}', "").width(),
    };
    width.min(WIDEST_ITEM)
}
