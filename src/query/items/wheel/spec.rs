//! The choices that make a wheel, and the way from them to its tickets.

use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::error::{Result, bail, fault};
use crate::io::show::quoted;
use crate::query::items::names::Names;
use crate::query::items::set::Items;
use crate::query::items::sizes::Sizes;
use crate::query::resolver::{Cost, Resolver};
use crate::random::Seed;
use crate::wheel::{Guarantee, Wheel, WheelTerms};

/// The default effort, which takes about three seconds on two cores.
pub(crate) const USUAL_EFFORT: u32 = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct WheelSpec {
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

impl Default for WheelSpec {
    fn default() -> Self {
        Self { matched: 3, drawn: None, keys: String::new(), effort: USUAL_EFFORT, seed: Seed(0) }
    }
}

impl WheelSpec {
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

    pub(in crate::query) fn wheel(
        &self,
        terms: WheelTerms,
        resolver: &Resolver,
    ) -> Result<Arc<Wheel>> {
        resolver.cached((terms, self.seed, self.effort), Cost::Long, || {
            Wheel::new(terms, self.seed, self.effort.into(), resolver.progress)
        })
    }

    /// Continues the search from the wheel for the effort `reached`, until the wheel shrinks or
    /// `self.effort` is spent. Returns the effort of the new wheel, and leaves that wheel in the
    /// cache.
    pub(crate) fn search_on(
        &self,
        terms: WheelTerms,
        reached: u32,
        resolver: &Resolver,
    ) -> Result<u32> {
        let before = Self { effort: reached, ..self.clone() }.wheel(terms, resolver)?;
        let wheel = before.improved(self.effort.into(), resolver.progress)?;
        let spent = u32::try_from(wheel.effort()).ok().filter(|_| !wheel.is_optimal());
        let effort = spent.map_or(self.effort, |spent| spent.min(self.effort));
        resolver.remember((terms, self.seed, effort), Arc::new(wheel));
        Ok(effort)
    }
}
