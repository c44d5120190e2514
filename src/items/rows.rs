//! The rows that a question about items gives, and the engine that makes them.

use std::any::Any;
use std::sync::Arc;

use super::find::Finder;
use super::outline::Outline;
use super::plain::Unruled;
use super::search::ItemSearch;
use super::set::{Items, shown_width};
use super::sizes::Shape;
use super::spec::ItemsSpec;
use crate::error::Result;
use crate::generate::{BigUint, Generator, Ruled, Sifted, TABLE_BYTES, Unit};
use crate::io::show::BETWEEN_GROUPS;
use crate::progress::Progress;
use crate::resolver::{Cost, Resolver};
use crate::source::{Fetched, Walker, none_holds};

pub(crate) enum Engine {
    Plain(Unruled),
    Ruled(Ruled),
    Search(Arc<ItemSearch>),
    Chosen(Arc<dyn ChosenRows>),
}

/// A few rows of a list that were chosen for some purpose, as a wheel's tickets are.
pub(crate) trait ChosenRows: Any + Send + Sync {
    fn rows(&self) -> Fetched;

    /// What they achieve, in a sentence.
    fn describe(&self) -> String;
}

pub(crate) struct ItemRows {
    pub(crate) outline: Outline,
    pub(crate) engine: Engine,
    /// If rows show their chance, the draws before rules for each size, from the smallest.
    pub(crate) draws: Vec<BigUint>,
}

impl ItemsSpec {
    pub(crate) fn resolve(&self, resolver: &Resolver) -> Result<ItemRows> {
        let outline = self.outline(resolver)?;
        let Outline { spec, items, sieve, .. } = &outline;
        let (ordered, repeat) = (spec.shape == Shape::Arrange, spec.repeat);
        let size = spec.size.single().filter(|_| spec.rules.is_empty());
        let unruled = size.map(|k| Unruled { items: items.clone(), k, ordered, repeat });
        let engine = if let Some(unruled) = unruled.filter(|list| list.is_practical(list.k)) {
            // Counting the rows of many equal items takes a table of long numbers.
            resolver.afford(Cost::Long.moment_or(items.counts.is_none() || items.len() <= 40))?;
            Engine::Plain(unruled)
        } else {
            let sift = |budget| sieve.sift(budget, resolver.progress);
            match outline
                .within_budget(resolver, sift, |made| matches!(made, Sifted::Counted(_)))?
            {
                Sifted::Counted(ruled) => Engine::Ruled(ruled),
                Sifted::Sought(search) => {
                    let note = "too large to count at once, so a search finds the rows";
                    resolver.note([note.to_owned()]);
                    Engine::Search(Arc::new(ItemSearch::new(sieve.clone(), search)))
                }
            }
        };
        let draws = spec.ways.then(|| outline.count_each_size(0, Unit::Draws, resolver));
        let draws = draws.transpose()?.flatten().unwrap_or_default();
        Ok(ItemRows { outline, engine, draws })
    }
}

impl ItemRows {
    pub(crate) fn of_chosen(outline: Outline, chosen: Arc<dyn ChosenRows>) -> Self {
        Self { outline, engine: Engine::Chosen(chosen), draws: Vec::new() }
    }

    /// What chose its rows, if that is of this type.
    pub(crate) fn chosen<C: ChosenRows>(&self) -> Option<&C> {
        let Engine::Chosen(chosen) = &self.engine else { return None };
        (&**chosen as &dyn Any).downcast_ref()
    }

    pub(crate) fn items(&self) -> &Items {
        &self.outline.items
    }

    /// The most items in a row.
    pub(crate) fn longest(&self) -> usize {
        self.outline.longest
    }

    /// The spec, without the choices that have no effect.
    pub(crate) fn spec(&self) -> &ItemsSpec {
        &self.outline.spec
    }

    /// What these items add up to, in the smallest unit of the values.
    pub(crate) fn units(&self, items: &[usize]) -> i64 {
        self.outline.sums.as_ref().map_or(0, |sums| items.iter().map(|&at| sums.units[at]).sum())
    }

    pub(crate) fn sum(&self, units: i64) -> String {
        self.outline.sums.as_ref().map_or(String::new(), |sums| sums.value(units).to_string())
    }

    /// The formula for the number of rows, without its value, if there is one.
    pub(crate) fn formula(&self) -> Option<String> {
        match &self.engine {
            Engine::Plain(unruled) => Some(unruled.formula()),
            _ => None,
        }
    }

    pub(crate) fn walker(&self, progress: &Progress) -> Result<Box<dyn Walker>> {
        Ok(match &self.engine {
            Engine::Plain(unruled) => unruled.walker_of(unruled.k),
            Engine::Ruled(ruled) => Box::new(ruled.clone()),
            Engine::Search(search) => Box::new(search.finish(progress)?.clone()),
            Engine::Chosen(chosen) => Box::new(chosen.rows()),
        })
    }

    /// How many draws there are of a row's size, before rules.
    pub(crate) fn draws_like(&self, row: &[usize]) -> Option<&BigUint> {
        let is_mixed = self.outline.spec.has_several_sizes();
        self.draws.get(if is_mixed { row.len() - self.spec().size.least } else { 0 })
    }

    /// What stands between a row's items in plain text.
    pub(crate) fn gap(&self) -> &'static str {
        self.spec().separator(self.items())
    }

    pub(crate) fn finder(&self) -> Finder<'_> {
        Finder::new(&self.outline, self.gap())
    }

    /// The rank of the next row after `from` that holds the items in `text`, if a table gives it.
    pub(crate) fn next_with(
        &self,
        text: &str,
        from: &[usize],
        forward: bool,
        resolver: &Resolver,
    ) -> Result<Option<BigUint>> {
        let part = self.finder().part(text).filter(|_| !matches!(self.engine, Engine::Chosen(_)));
        let Some(part) = part else { return Ok(None) };
        let narrowed = self.outline.sieve.clone().keep(part.rule());
        if narrowed.longest().is_err() {
            return Ok(None);
        }
        let Sifted::Counted(mut narrowed) = narrowed.sift(TABLE_BYTES, resolver.progress)? else {
            return Ok(None);
        };
        let (len, (before, is_one)) = (narrowed.len().clone(), narrowed.place(from));
        if narrowed.is_empty() {
            return Err(none_holds(text));
        }
        let next = if forward { before + u32::from(is_one) } else { before + &len - 1u32 };
        let walker = self.walker(resolver.progress)?;
        Ok(narrowed.seek(&(next % len)).and_then(|row| walker.rank(row)))
    }

    /// The screen columns of the widest row's items.
    pub(crate) fn row_width(&self) -> usize {
        let (Outline { items, width, .. }, gap) = (&self.outline, self.gap().len());
        match self.spec().shape {
            Shape::Split => {
                let names: usize = items.names.iter().map(|name| shown_width(name) + gap).sum();
                names + width.saturating_sub(1) * (BETWEEN_GROUPS.len() - gap)
                    - gap * items.len().min(1)
            }
            _ => {
                let empty = "(the empty row)".len() * usize::from(self.spec().size.least == 0);
                (width * (items.widest + gap)).saturating_sub(gap).max(empty)
            }
        }
    }
}
