//! The deck of a person's own game as items, so that its rules mean what they mean elsewhere.

use std::ops::RangeInclusive;

use itertools::Itertools;
use rust_decimal::Decimal;

use super::columns::{RANK, SUIT};
use super::names::Names;
use super::rule::Subject;
use super::set::Items;
use super::sizes::Shape;
use super::words::ItemWord;
use crate::error::Result;
use crate::generate::Rule;
use crate::read::{ItemColumn, Listing};
use crate::rule::Formula;

impl Items {
    /// A card of each rank in each suit, rank by rank. `values` has one for each rank.
    pub(crate) fn of_ranks(
        ranks: &[String],
        suits: &[String],
        values: Option<&[Decimal]>,
    ) -> Result<Self> {
        let cards = (0..ranks.len()).cartesian_product(0..suits.len().max(1));
        let parts = cards
            .clone()
            .map(|(rank, suit)| [ranks[rank].as_str(), suits.get(suit).map_or("", String::as_str)]);
        let column = |(at, name): (usize, &str)| ItemColumn {
            name: name.into(),
            cells: parts.clone().map(|parts| parts[at]).collect(),
        };
        let names = [RANK].into_iter().chain(suits.first().map(|_| SUIT));
        let listing = Listing {
            values: values.map(|values| cards.map(|(rank, _)| values[rank]).collect()),
            columns: names.enumerate().map(column).collect(),
            ..Listing::of(parts.clone().map(|parts| parts.concat()).collect())
        };
        let mut items = Self::new(listing, &[], &[])?;
        items.ranks = ranks.to_vec();
        Ok(items)
    }

    pub(crate) fn with_rank(&self, rank: &str) -> Result<Vec<usize>> {
        self.column(RANK)?.having(rank)
    }

    /// What a rule means for subsets of so many of these cards.
    pub(crate) fn meaning(
        &self,
        rule: &Formula<ItemWord>,
        sizes: RangeInclusive<usize>,
        also_low: &[usize],
    ) -> Result<Rule> {
        // Cards that share nothing else can still be the same card.
        let repeat = self.columns().all(|column| column.is_distinct());
        let (names, shape) = (Names::new(self), Shape::Choose);
        Subject { items: self, names, shape, sizes, repeat, is_range: false, also_low }.read(rule)
    }
}
