//! The ways to give items, and the items that they give.

use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::cards::Card;
use crate::error::{Result, bail, fault};
use crate::io::show::{grouped, quoted};
use crate::io::strings::Strings;
use crate::query::input::Input;
use crate::query::resolver::{Cost, Resolver};
use crate::query::typed::{MAX_ITEMS, join_typed, parse_range, split_typed, too_many_items};

const MAX_ITEMS_WITH_EQUALS: usize = 200;
/// The most screen columns of one item that are shown.
pub(crate) const WIDEST_ITEM: usize = 120;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ItemSet {
    Words(Arc<Strings>),
    /// Each character is an item.
    Chars(String),
    /// `1-49`, `-5-5`, or `01-49` to keep two digits.
    Range(String),
    Deck,
    /// An item a line.
    From(Input),
}

impl ItemSet {
    /// Typed or pasted: a range, or items on lines, between commas or between spaces. None if
    /// there is no item in the text.
    pub(crate) fn typed(text: &str) -> Result<Option<Self>> {
        if parse_range(text.trim()).is_some() {
            return Ok(Some(Self::Range(text.trim().to_owned())));
        }
        let words = split_typed(text)?;
        Ok((words.len() > 0).then(|| Self::Words(Arc::new(words))))
    }

    pub(crate) fn read(&self, resolver: &Resolver) -> Result<Arc<Items>> {
        let is_small = match self {
            Self::Words(words) => words.len() <= 5000,
            Self::Chars(text) => text.len() <= 5000,
            Self::Range(text) => {
                parse_range(text).is_none_or(|(low, high)| high.abs_diff(low) <= 5000)
            }
            Self::Deck => true,
            Self::From(_) => false,
        };
        let items =
            resolver.cached(self.clone(), Cost::Short.moment_or(is_small), || match self {
                Self::Words(words) if words.len() == 0 => bail!("there are no items: list some"),
                Self::Words(words) => Items::new(words.iter()),
                Self::Chars(text) => Items::new(text.graphemes(true)),
                Self::Range(text) => range(text).map(|names| Items::different(names, None)),
                Self::Deck => {
                    Ok(Items::different(Card::deck().map(|card| card.to_string()).collect(), None))
                }
                Self::From(from) => from.read(|text| {
                    if text.lines().next().is_none() {
                        bail!("there are no items: write one a line");
                    }
                    let items = Items::new(text.lines().map(|line| line.1))?;
                    Ok(Items { notes: text.notes.clone(), ..items })
                }),
            })?;
        resolver.note(items.notes.clone());
        if items.len() == 1 && items.names.get(0).trim_matches(',').contains(',') {
            let note = "that is one item: put spaces between items, or in a file a line for each";
            resolver.note([note.to_owned()]);
        }
        Ok(items)
    }
}

fn range(text: &str) -> Result<Strings> {
    let (low, high) = parse_range(text)
        .ok_or_else(|| fault!("{} is not a range: write it like 1-49", quoted(text)))?;
    if low > high {
        bail!("{low}-{high} runs backwards: write {high}-{low}");
    } else if high.abs_diff(low) >= MAX_ITEMS as u128 {
        bail!("{low}-{high} has more than the limit of 100,000 items: use a shorter range");
    }
    let width =
        if text.starts_with('0') { text.find(['-', '–']).unwrap_or(0).min(40) } else { 0 };
    Ok((low..=high).map(|number| format!("{number:0width$}")).collect())
}

#[derive(Debug)]
pub(crate) struct Items {
    /// The different items, in order of first appearance.
    pub(crate) names: Strings,
    /// How many there are of each, if any is there twice.
    pub(super) counts: Option<Vec<usize>>,
    /// The screen columns of the widest.
    pub(super) widest: usize,
    notes: Vec<String>,
}

impl Items {
    fn new<'a>(all: impl Iterator<Item = &'a str>) -> Result<Self> {
        let all: Strings = all.take(MAX_ITEMS + 1).collect();
        if all.len() > MAX_ITEMS {
            return Err(too_many_items());
        }
        // Sorting indices finds a repeat in a fraction of a hash table's memory.
        let sorted = (0..all.len() as u32).sorted_unstable_by_key(|&at| all.get(at as usize));
        let repeat = sorted.map(|at| all.get(at as usize)).tuple_windows().find(|(a, b)| a == b);
        match repeat {
            None => Ok(Self::different(all, None)),
            Some((name, _)) if all.len() > MAX_ITEMS_WITH_EQUALS => bail!(
                "{} is there twice, and when items are equal the limit is 200 items, not {}: remove the repeats",
                quoted(name),
                grouped(all.len())
            ),
            Some(_) => {
                let counts = all.iter().counts();
                let names: Strings = all.iter().unique().collect();
                let counts = names.iter().map(|name| counts[name]).collect();
                Ok(Self::different(names, Some(counts)))
            }
        }
    }

    fn different(names: Strings, counts: Option<Vec<usize>>) -> Self {
        let width = |name: &str| match &name[..name.floor_char_boundary(WIDEST_ITEM * 8)] {
            start if start.is_ascii() => start.len(),
            start => start.replace('\u{fe0f}', "").width(),
        };
        let widest = names.iter().map(width).max().unwrap_or(0).min(WIDEST_ITEM);
        Self { names, counts, widest, notes: Vec::new() }
    }

    /// Repeats included.
    pub(crate) fn len(&self) -> usize {
        self.counts.as_ref().map_or(self.names.len(), |counts| counts.iter().sum())
    }

    /// One line that [`ItemSet::typed`] reads as the same items.
    pub(crate) fn to_typed(&self) -> String {
        let times = |kind: usize| self.counts.as_ref().map_or(1, |counts| counts[kind]);
        let names = self.names.iter().enumerate();
        join_typed(names.flat_map(|(kind, name)| std::iter::repeat_n(name, times(kind))))
    }
}
