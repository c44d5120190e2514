//! Groups and arrangements of a person's own items.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use super::typed::{join_typed, parse_range, spell_out, split_typed};
use super::{Command, ItemColumns, Layout, Rows, Source, Walker, not_listed};
use crate::cards::{Card, Hand};
use crate::error::{Error, Result, bail, fault};
use crate::generate::*;
use crate::io::show::{grouped, quoted};
use crate::io::strings::Strings;
use crate::io::text::Text;
use crate::progress::Progress;
use crate::stdin::is_stdin;

const MAX_ITEMS: usize = 100_000;
const MAX_ITEMS_WITH_EQUALS: usize = 200;
pub(crate) const MAX_ROW: usize = 1000;

/// How the items were given, so that they can be given again.
#[derive(Clone, Debug)]
enum Origin {
    Words,
    Chars(String),
    Range(String),
    Deck,
    File(PathBuf),
}

#[derive(Debug)]
pub(crate) struct Items {
    /// The different items, in order of first appearance.
    names: Strings,
    /// How many there are of each, if any is there twice.
    counts: Option<Vec<usize>>,
    origin: Origin,
}

impl Items {
    fn new<'a>(all: impl Iterator<Item = &'a str>, origin: Origin) -> Result<Self> {
        let all: Strings = all.take(MAX_ITEMS + 1).collect();
        if all.len() > MAX_ITEMS {
            bail!("there are more than the limit of 100,000 items: use fewer");
        }
        // Sorting indices finds a repeat in a fraction of a hash table's memory.
        let sorted = (0..all.len() as u32).sorted_unstable_by_key(|&at| all.get(at as usize));
        let repeat = sorted.map(|at| all.get(at as usize)).tuple_windows().find(|(a, b)| a == b);
        match repeat {
            None => Ok(Self { names: all, counts: None, origin }),
            Some((name, _)) if all.len() > MAX_ITEMS_WITH_EQUALS => bail!(
                "{} is there twice, and when items are equal the limit is 200 items, not {}: remove the repeats",
                quoted(name),
                grouped(all.len())
            ),
            Some(_) => {
                let counts = all.iter().counts();
                let names: Strings = all.iter().unique().collect();
                Ok(Self {
                    counts: Some(names.iter().map(|name| counts[name]).collect()),
                    names,
                    origin,
                })
            }
        }
    }

    pub(crate) fn words<'a>(words: impl Iterator<Item = &'a str>) -> Result<Self> {
        Self::new(words, Origin::Words)
    }

    pub(crate) fn chars(text: &str) -> Result<Self> {
        Self::new(text.graphemes(true), Origin::Chars(text.to_owned()))
    }

    /// `1-49`, `-5-5`, or `01-49` to keep two digits.
    pub(crate) fn range(text: &str) -> Result<Self> {
        let (low, high) = parse_range(text)
            .ok_or_else(|| fault!("{} is not a range: write it like 1-49", quoted(text)))?;
        if low > high {
            bail!("{low}-{high} runs backwards: write {high}-{low}");
        } else if high.abs_diff(low) >= MAX_ITEMS as u128 {
            bail!("{low}-{high} has more than the limit of 100,000 items: use a shorter range");
        }
        let width =
            if text.starts_with('0') { text.find(['-', '–']).unwrap_or(0).min(40) } else { 0 };
        let names = (low..=high).map(|number| format!("{number:0width$}")).collect();
        Ok(Self { names, counts: None, origin: Origin::Range(text.to_owned()) })
    }

    pub(crate) fn deck() -> Self {
        Self {
            names: Card::deck().map(|card| card.to_string()).collect(),
            counts: None,
            origin: Origin::Deck,
        }
    }

    /// An item a line, and what the reader had to say.
    pub(crate) fn read(path: &Path) -> Result<(Self, Vec<String>)> {
        let text = Text::read(path)?;
        if text.lines().next().is_none() {
            return Err(fault!("there are no items: write one a line").in_file(path));
        }
        let origin = if is_stdin(path) || !path.is_file() {
            Origin::Words
        } else {
            Origin::File(path.into())
        };
        let items =
            Self::new(text.lines().map(|line| line.1), origin).map_err(|e| e.in_file(path))?;
        Ok((items, text.notes))
    }

    /// Typed or pasted: a range, or items on lines, between commas or between spaces.
    pub(crate) fn typed(text: &str) -> Result<Self> {
        if parse_range(text.trim()).is_some() {
            return Self::range(text.trim());
        }
        Self::words(split_typed(text)?.iter())
    }

    /// The inverse of [`Self::typed`].
    pub(crate) fn to_typed(&self) -> String {
        match &self.origin {
            Origin::Range(range) => range.clone(),
            _ => join_typed(self.all()),
        }
    }

    pub(crate) fn names(&self) -> &Strings {
        &self.names
    }

    /// Repeats included.
    pub(crate) fn len(&self) -> usize {
        self.counts.as_ref().map_or(self.names.len(), |counts| counts.iter().sum())
    }

    fn all(&self) -> impl Iterator<Item = &str> + Clone {
        let times = |kind: usize| self.counts.as_ref().map_or(1, |counts| counts[kind]);
        self.names
            .iter()
            .enumerate()
            .flat_map(move |(kind, name)| std::iter::repeat_n(name, times(kind)))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct ItemsQuery {
    pub(crate) items: Arc<Items>,
    pub(super) k: usize,
    pub(crate) ordered: bool,
    pub(crate) repeat: bool,
}

impl ItemsQuery {
    pub(crate) fn new(items: Arc<Items>, k: usize, ordered: bool, repeat: bool) -> Result<Self> {
        if k > MAX_ROW && (repeat || k <= items.len()) {
            bail!("a row has a limit of 1,000 items, not {}: choose fewer", grouped(k));
        }
        Ok(Self { items, k, ordered, repeat })
    }

    pub(crate) fn size(&self) -> usize {
        self.k
    }

    /// The same list with rows of `k` items.
    pub(super) fn walker_of(&self, k: usize) -> Box<dyn Walker> {
        let n = self.items.names.len();
        match (self.ordered, self.repeat, &self.items.counts) {
            (false, true, _) => Box::new(CombinationsWithRepetition::new(n, k)),
            (true, true, _) => Box::new(Product::power(n, k)),
            (false, false, None) => Box::new(Combinations::new(n, k)),
            (true, false, None) => Box::new(Permutations::new(n, k)),
            (false, false, Some(counts)) => Box::new(MultisetCombinations::new(counts, k)),
            (true, false, Some(counts)) => Box::new(MultisetPermutations::new(counts, k)),
        }
    }

    /// Whether any start of a row goes on with every ending from [`Self::lowest_after`] on.
    pub(super) fn has_free_tails(&self) -> bool {
        self.repeat || (!self.ordered && self.items.counts.is_none())
    }

    pub(super) fn lowest_after(&self, head: &[usize]) -> usize {
        head.last().filter(|_| !self.ordered).map_or(0, |last| last + usize::from(!self.repeat))
    }

    /// The starts of `length` items that leave room for `tail` more, given free tails.
    pub(super) fn heads(&self, length: usize, tail: usize) -> Box<dyn Walker> {
        if self.repeat {
            self.walker_of(length)
        } else {
            Box::new(Combinations::new(self.items.names.len() - tail, length))
        }
    }

    /// How the length comes about, without its value.
    pub(crate) fn formula(&self) -> String {
        let (n, k) = (self.items.names.len(), self.k);
        match (self.ordered, self.repeat, &self.items.counts) {
            (false, true, _) => format!("C({n}+{k}-1,{k})"),
            (true, true, _) => format!("{n}^{k}"),
            (false, false, None) => choose_formula(n, k),
            (true, false, None) if k > n => format!("P({n},{k})"),
            (true, false, None) => format!("P({n},{k}) = {n}!/{}!", n - k),
            (true, false, Some(counts)) if k == self.items.len() => {
                format!(
                    "{k}!/({})",
                    counts.iter().filter(|&&c| c > 1).map(|c| format!("{c}!")).join("·")
                )
            }
            (_, false, Some(counts)) => format!("{k} of the multiset {}", counts.iter().join("+")),
        }
    }

    /// A range's row as `01 09 14` or `1-9-14`.
    fn as_on_a_ticket(&self, text: &str) -> Option<Vec<usize>> {
        let Origin::Range(range) = &self.items.origin else { return None };
        let low = usize::try_from(parse_range(range)?.0).ok()?;
        let words = text.split([' ', ',']).filter(|word| !["", "-"].contains(word));
        let place = |number: &str| {
            number.parse::<usize>().ok()?.checked_sub(low).filter(|&at| at < self.items.len())
        };
        words.flat_map(|word| word.split('-')).map(place).collect()
    }

    fn parse_row(&self, text: &str) -> Result<Vec<usize>> {
        if let Origin::Deck = self.items.origin {
            let cards = text
                .split([' ', ','])
                .map(Hand::parse)
                .map_ok(|hand| hand.iter().map(|card| card.index()).collect_vec());
            return cards
                .flatten_ok()
                .try_collect()
                .map_err(|error: Error| not_listed(text, &error.to_string()));
        }
        if let Some(row) = self.as_on_a_ticket(text) {
            return Ok(row);
        }
        let index: HashMap<&str, usize> = self.items.names.iter().zip(0..).collect();
        let composed: String = text.nfc().collect();
        let glued = matches!(self.items.origin, Origin::Chars(_));
        let row =
            [text, &composed].into_iter().find_map(|text| spell_out(text, self.k, &index, glued));
        row.ok_or_else(|| {
            let unknown = text.split([' ', ',']).find(|word| {
                !word.is_empty() && !self.items.names.iter().any(|name| name.contains(word))
            });
            match unknown.filter(|_| !glued) {
                Some(word) => not_listed(text, &format!("{} is not an item", quoted(word))),
                None => not_listed(text, &format!("a row has {} of the items", self.k)),
            }
        })
    }
}

pub(crate) fn choose_formula(n: usize, k: usize) -> String {
    match n.checked_sub(k) {
        Some(rest) => format!("C({n},{k}) = {n}!/({k}!·{rest}!)"),
        None => format!("C({n},{k})"),
    }
}

impl Rows for ItemsQuery {
    fn source(&self) -> Source {
        Source::Generator(self.walker_of(self.k))
    }

    fn layout(&self) -> Layout {
        let items = ItemColumns::Each { name: "item", count: self.k.min(MAX_ROW), numeric: false };
        let sep = if matches!(self.items.origin, Origin::Chars(_)) { "" } else { " " };
        Layout { items, columns: Vec::new(), sep }
    }

    fn command(&self) -> Command {
        let command = if self.ordered {
            Command::new(&[&"arrange", &"-k", &self.k])
        } else {
            Command::new(&[&"choose", &self.k])
        };
        let command = match &self.items.origin {
            Origin::Words => command.operands(self.items.all()),
            Origin::Chars(text) => command.option("--chars", Some(text)),
            Origin::Range(range) => command.option("--range", Some(range)),
            Origin::Deck => command.switch("--deck", true),
            Origin::File(path) => command.option("--from", Some(path.display())),
        };
        command.switch("--repeat", self.repeat)
    }

    fn items(&self, row: &[usize], each: &mut dyn FnMut(&str)) {
        row.iter().for_each(|&item| each(self.items.names.get(item)));
    }

    fn find(&self, text: &str, _: &Progress) -> Result<BigUint> {
        let mut row = self.parse_row(text)?;
        if !self.ordered {
            row.sort_unstable();
        }
        let why = if row.len() == self.k {
            "it uses an item too often".into()
        } else {
            format!("a row has {} of the items", self.k)
        };
        self.walker_of(self.k).rank(&row).ok_or_else(|| not_listed(text, &why))
    }

    fn as_items(&self) -> Option<&ItemsQuery> {
        Some(self)
    }
}
