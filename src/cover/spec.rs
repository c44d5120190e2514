//! The choices that make a wheel, and the way from them to its tickets.

use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::guarantee::Guarantee;
use super::picks::members;
use super::terms::WheelTerms;
use super::verified::Wheel;
use crate::error::{Result, bail, fault};
use crate::io::show::quoted;
use crate::items::{Engine, ItemRows, Items, ItemsSpec, Names, Prepared, Sizes};
use crate::random::Seed;
use crate::read::items::TableColumns;
use crate::resolver::{Cost, Resolver};
use crate::source::Fetched;

/// The default effort, which takes about three seconds on two cores.
pub(crate) const USUAL_EFFORT: u32 = 100;

/// A question whose answer is a wheel.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct WheelSpec {
    /// The list of every possible ticket, which has only items and a size.
    pub(crate) tickets: ItemsSpec,
    pub(crate) choices: WheelChoices,
}

/// What a wheel must promise, and how to search for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct WheelChoices {
    /// Some ticket must hold this many of the items that are drawn.
    #[serde(rename = "match")]
    pub(crate) matched: usize,
    /// How many items are drawn. None means the same as `matched`.
    #[serde(rename = "if")]
    pub(crate) drawn: Option<usize>,
    /// The items that are on every ticket, as they were typed.
    pub(crate) keys: String,
    pub(crate) effort: u32,
    pub(crate) seed: Seed,
}

impl Default for WheelChoices {
    fn default() -> Self {
        Self { matched: 3, drawn: None, keys: String::new(), effort: USUAL_EFFORT, seed: Seed(0) }
    }
}

impl WheelChoices {
    pub(crate) fn drawn(&self) -> usize {
        self.drawn.unwrap_or(self.matched)
    }

    /// Checks these choices against the items. Every fault in them is found here, before the
    /// search.
    pub(crate) fn terms(&self, items: &Items, size: Sizes) -> Result<WheelTerms> {
        items.refuse_equals("a wheel")?;
        let Some(size) = size.single() else {
            bail!("the tickets of a wheel have one size, not {size}: give a number");
        };
        if items.len() == 1 && size > 1 {
            let item = quoted(items.names.get(0));
            bail!(
                "{item} is the only item: give each by itself, or a range of numbers such as 1-12"
            );
        }
        let guarantee =
            Guarantee { items: items.len(), size, matched: self.matched, drawn: self.drawn() };
        let terms = WheelTerms::new(guarantee, &[])?;
        if self.keys.trim().is_empty() {
            return Ok(terms);
        }
        let keys = Names::new(items).each(&self.keys, true);
        let keys = keys.map_err(|error| fault!("in the keys, {error}"))?.concat();
        if let Some(&twice) = keys.iter().duplicates().next() {
            bail!("{} is among the keys twice: name it once", quoted(items.names.get(twice)));
        }
        WheelTerms::new(guarantee, &keys)
    }
}

impl WheelSpec {
    /// A wheel with the items and the size of `list`.
    pub(crate) fn new(list: &ItemsSpec, choices: WheelChoices) -> Self {
        let columns = TableColumns { item: list.columns.item.clone(), ..TableColumns::default() };
        let tickets = ItemsSpec { columns, ..ItemsSpec::choose(list.size, list.items.clone()) };
        Self { tickets: tickets.in_force(), choices }
    }

    pub(super) fn prepare(&self, resolver: &Resolver) -> Result<(Prepared, WheelTerms)> {
        let items = self.tickets.read_names(resolver)?;
        let terms = self.choices.terms(&items, self.tickets.size)?;
        Ok((self.tickets.prepare_with(items, resolver)?, terms))
    }

    pub(crate) fn wheel(&self, resolver: &Resolver) -> Result<Arc<Wheel>> {
        self.wheel_for(self.prepare(resolver)?.1, self.choices.effort, resolver)
    }

    fn wheel_for(&self, terms: WheelTerms, effort: u32, resolver: &Resolver) -> Result<Arc<Wheel>> {
        let seed = self.choices.seed;
        resolver.cached((terms, seed, effort), Cost::Long, || {
            Wheel::new(terms, seed, effort.into(), resolver.progress)
        })
    }

    pub(crate) fn resolve(&self, resolver: &Resolver) -> Result<ItemRows> {
        let (prepared, terms) = self.prepare(resolver)?;
        let wheel = self.wheel_for(terms, self.choices.effort, resolver)?;
        let tickets = wheel.tickets().clone();
        let rows = Fetched::new(tickets.len(), move |at| members(tickets[at]).collect());
        let engine = Engine::Chosen { rows, description: wheel.describe(), by: wheel };
        Ok(ItemRows { prepared, engine, draws: Vec::new() })
    }

    /// Continues the search from the wheel for the effort `reached`, until the wheel shrinks or the
    /// effort is spent. Returns the effort of the new wheel, and leaves that wheel in the cache.
    pub(crate) fn search_on(&self, reached: u32, resolver: &Resolver) -> Result<u32> {
        let (terms, most) = (self.prepare(resolver)?.1, self.choices.effort);
        let wheel =
            self.wheel_for(terms, reached, resolver)?.improved(most.into(), resolver.progress)?;
        let spent = u32::try_from(wheel.effort()).ok().filter(|_| !wheel.is_optimal());
        let effort = spent.map_or(most, |spent| spent.min(most));
        resolver.remember((terms, self.choices.seed, effort), Arc::new(wheel));
        Ok(effort)
    }
}
