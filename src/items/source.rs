//! From a way of giving items to the items themselves.

use std::sync::Arc;

use itertools::Itertools;
use unicode_segmentation::UnicodeSegmentation;

use super::set::{FEW_ITEMS, ItemSet, Items};
use super::values;
use crate::card::Card;
use crate::error::{Result, bail, fault};
use crate::io::show::counted;
use crate::io::strings::Strings;
use crate::read::amount::{Notation, is_amount};
use crate::read::input::{Contents, Noted};
use crate::read::items::{TableColumns, ValueUse};
use crate::read::typed::{MAX_ITEMS, at_commas, items_of, named_list, parse_range, run, unquoted};
use crate::read::{Listing, Reading, lists};
use crate::resolver::{Cost, Resolver};

/// Every choice that decides what the items are.
#[derive(Clone, PartialEq)]
pub(super) struct ItemSource {
    pub(super) set: ItemSet,
    pub(super) as_lists: bool,
    pub(super) columns: TableColumns,
    pub(super) value_use: ValueUse,
    pub(super) values: Arc<Strings>,
    pub(super) copies: Vec<usize>,
    /// The columns in which items must agree to be equal.
    pub(super) telling: Vec<usize>,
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
            let mut items =
                Items::new(self.valued(self.listing(resolver)?)?, &self.copies, &self.telling)?;
            if values::are_named(&self.values) {
                items.give_values(&self.values)?;
            }
            Ok(items)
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
        if values::are_named(&self.values) {
            listing.values = None;
        } else if values > 0 && values != items {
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
        listing.add_list(&name, items_of(&at_commas(values)?)?.iter())?;
    }
    Ok(listing)
}
