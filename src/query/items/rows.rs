//! Groups and arrangements of items as rows.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::set::{ItemSet, Items};
use crate::cards::Hand;
use crate::error::{Error, Result};
use crate::generate::*;
use crate::io::show::quoted;
use crate::progress::Progress;
use crate::query::column::{Cell, Column, ColumnKind};
use crate::query::rows::{RowSource, Rows, Walker, not_listed};
use crate::query::typed::{parse_range, spell_out};

pub(crate) struct ItemRows {
    pub(crate) items: Arc<Items>,
    /// How the items were given, which decides how a row may be typed.
    pub(super) set: ItemSet,
    /// The items in a row.
    pub(crate) k: usize,
    /// The columns of a CSV header: `k`, unless that is absurd.
    pub(super) spread: usize,
    pub(super) ordered: bool,
    pub(super) repeat: bool,
}

impl ItemRows {
    /// The same list with rows of `k` items.
    pub(in crate::query) fn walker_of(&self, k: usize) -> Box<dyn Walker> {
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
    pub(in crate::query) fn has_free_tails(&self) -> bool {
        self.repeat || (!self.ordered && self.items.counts.is_none())
    }

    pub(in crate::query) fn lowest_after(&self, head: &[usize]) -> usize {
        head.last().filter(|_| !self.ordered).map_or(0, |last| last + usize::from(!self.repeat))
    }

    /// The starts of `length` items that leave room for `tail` more, given free tails.
    pub(in crate::query) fn heads(&self, length: usize, tail: usize) -> Box<dyn Walker> {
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
        let ItemSet::Range(range) = &self.set else { return None };
        let low = usize::try_from(parse_range(range)?.0).ok()?;
        let words = text.split([' ', ',']).filter(|word| !["", "-"].contains(word));
        let place = |number: &str| {
            number.parse::<usize>().ok()?.checked_sub(low).filter(|&at| at < self.items.len())
        };
        words.flat_map(|word| word.split('-')).map(place).collect()
    }

    fn parse_row(&self, text: &str) -> Result<Vec<usize>> {
        if let ItemSet::Deck = self.set {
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
        let glued = self.separator().is_empty();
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

impl Rows for ItemRows {
    fn source(&self) -> RowSource {
        RowSource::Walker(self.walker_of(self.k))
    }

    fn columns(&self) -> Vec<Column> {
        let (count, widest, gap) = (self.spread, self.items.widest, self.separator().len());
        let width = (count * (widest + gap))
            .saturating_sub(gap)
            .max("(the empty row)".len() * usize::from(count == 0));
        vec![Column::new("item", ColumnKind::Items { count, widest }, width).shrinking_to(4)]
    }

    fn cells(&self, row: &[usize]) -> Vec<Cell<'_>> {
        vec![Cell::Several(row.iter().map(|&item| self.items.names.get(item).into()).collect())]
    }

    fn separator(&self) -> &'static str {
        if matches!(self.set, ItemSet::Chars(_)) { "" } else { " " }
    }

    fn parts(&self, row: &[usize], each: &mut dyn FnMut(&str)) {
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
}
