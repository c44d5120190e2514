//! The rows that a question about items gives, and the engine that makes them.

use std::any::Any;
use std::sync::Arc;

use super::find::Finder;
use super::plain::Unruled;
use super::prepared::Prepared;
use super::search::{ItemSearch, different_rows};
use super::set::{Items, shown_width};
use super::sizes::Shape;
use super::spec::ItemsSpec;
use crate::error::Result;
use crate::generate::{BigUint, Generator, Ruled, Sifted, TABLE_BYTES, Unit};
use crate::io::show::BETWEEN_GROUPS;
use crate::progress::Progress;
use crate::resolver::{Cost, Resolver};
use crate::source::{Fetched, Sample, Walker, held, none_holds};

pub(crate) enum Engine {
    Plain(Unruled),
    Ruled(Ruled),
    Search(Arc<ItemSearch>),
    /// A few rows of a list that were chosen for some purpose, as a wheel's tickets are.
    Chosen {
        rows: Fetched,
        /// What they achieve, in a sentence.
        description: String,
        by: Arc<dyn Any + Send + Sync>,
    },
}

pub(crate) struct ItemRows {
    pub(crate) prepared: Prepared,
    pub(crate) engine: Engine,
    /// If rows show their chance, the draws that are given for each size, from the smallest.
    pub(crate) draws: Vec<BigUint>,
}

impl ItemsSpec {
    pub(crate) fn resolve(&self, resolver: &Resolver) -> Result<ItemRows> {
        let prepared = self.prepare(resolver)?;
        let Prepared { spec, items, sieve, problem, .. } = &prepared;
        let (ordered, repeat) = (spec.shape == Shape::Arrange, spec.repeat);
        let size = spec.size.single().filter(|_| spec.rules.is_empty());
        let unruled = size.map(|k| Unruled { items: items.clone(), k, ordered, repeat });
        let engine = if let Some(unruled) = unruled.filter(|list| list.is_practical(list.k)) {
            // Counting the rows of many equal items takes a table of long numbers.
            resolver.afford(Cost::Long.moment_or(items.counts.is_none() || items.len() <= 40))?;
            Engine::Plain(unruled)
        } else {
            let sift = |budget| problem.sift(budget, resolver.progress);
            let is_counted = |made: &Sifted| matches!(made, Sifted::Counted(_));
            match prepared.within_budget(resolver, sift, is_counted)? {
                Sifted::Counted(ruled) => Engine::Ruled(ruled),
                Sifted::Uncounted(search) => {
                    let note = "too large to count at once, so a search finds the rows";
                    resolver.note([note.to_owned()]);
                    Engine::Search(Arc::new(ItemSearch::new(
                        sieve.clone(),
                        problem.clone(),
                        search,
                    )))
                }
            }
        };
        let draws =
            spec.ways.then(|| prepared.count_each_size(prepared.given, Unit::Draws, resolver));
        let draws = draws.transpose()?.flatten().unwrap_or_default();
        Ok(ItemRows { prepared, engine, draws })
    }
}

impl ItemRows {
    /// What chose its rows, if that is of this type.
    pub(crate) fn chosen<C: Any>(&self) -> Option<&C> {
        if let Engine::Chosen { by, .. } = &self.engine { by.downcast_ref() } else { None }
    }

    pub(crate) fn items(&self) -> &Items {
        &self.prepared.items
    }

    /// The spec, without the choices that have no effect.
    pub(crate) fn spec(&self) -> &ItemsSpec {
        &self.prepared.spec
    }

    /// The formula for the number of rows, without its value, if there is one.
    pub(crate) fn formula(&self) -> Option<String> {
        if let Engine::Plain(unruled) = &self.engine { Some(unruled.formula()) } else { None }
    }

    /// The list as a generator, or else the search that must first be run to its end.
    pub(crate) fn ready_walker(&self) -> Result<Box<dyn Walker>, &Arc<ItemSearch>> {
        Ok(match &self.engine {
            Engine::Plain(unruled) => unruled.walker_of(unruled.k),
            Engine::Ruled(ruled) => Box::new(ruled.clone()),
            Engine::Search(search) => Box::new(search.finished.get().ok_or(search)?.clone()),
            Engine::Chosen { rows, .. } => Box::new(rows.clone()),
        })
    }

    fn walker(&self, progress: &Progress) -> Result<Box<dyn Walker>> {
        self.ready_walker().or_else(|search| Ok(Box::new(search.finish(progress)?.clone()) as _))
    }

    /// Whether a random row should be dealt, because some rows are drawn more often than others.
    pub(crate) fn has_likelier_rows(&self) -> bool {
        self.spec().shape.takes_some() && self.prepared.problem.has_weights()
    }

    /// A sample that is found by trial, if that is quicker than seeking each of its rows.
    pub(crate) fn sample_by_trial(
        &self,
        sample: Sample,
        resolver: &Resolver,
    ) -> Result<Option<Fetched>> {
        let Engine::Ruled(ruled) = &self.engine else { return Ok(None) };
        if !ruled.seeks_slowly() || *ruled.len() < BigUint::from(sample.rows) * 2u32 {
            return Ok(None);
        }
        resolver.afford(Cost::Long)?;
        let (Prepared { sieve, problem, .. }, progress) = (&self.prepared, resolver.progress);
        Ok(different_rows(sieve, problem.search(0, progress)?, sample, progress)?.map(held))
    }

    /// How many draws give a row, and how many of its size are given.
    pub(crate) fn chance_of(&self, row: &[usize]) -> (BigUint, Option<&BigUint>) {
        let place =
            if self.spec().has_several_sizes() { row.len() - self.spec().size.least } else { 0 };
        (self.prepared.problem.ways(row), self.draws.get(place))
    }

    /// The rank of the row that is written as `text`, perhaps with `sep` between its items.
    pub(crate) fn rank(
        &self,
        text: &str,
        sep: Option<&str>,
        progress: &Progress,
    ) -> Result<BigUint> {
        Finder::new(&self.prepared).rank(text, sep, &|| self.walker(progress))
    }

    /// The rank of the next row after `from` that holds the items in `text`, if a table gives it.
    pub(crate) fn next_with(
        &self,
        text: &str,
        from: &[usize],
        forward: bool,
        resolver: &Resolver,
    ) -> Result<Option<BigUint>> {
        let part = Finder::new(&self.prepared).part(text);
        let part = part.filter(|_| !matches!(self.engine, Engine::Chosen { .. }));
        let narrowed = part.map(|part| self.prepared.sieve.clone().keep(part.rule()).checked());
        let Some(Ok(narrowed)) = narrowed else { return Ok(None) };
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
        let (Prepared { items, width, .. }, gap) =
            (&self.prepared, self.prepared.separator().len());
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
