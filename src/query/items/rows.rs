//! A person's own items as rows.

use std::borrow::Cow;
use std::sync::Arc;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::dealing::deal;
use super::figures::Figures;
use super::find::Finder;
use super::outline::Outline;
use super::plain::Unruled;
use super::search::ItemSearch;
use super::set::{Items, shown_width};
use super::sizes::Shape;
use super::spec::ItemsSpec;
use super::wheel::describe;
use crate::error::Result;
use crate::generate::{BigUint, GROUP_BREAK, Generator, Ruled, Sifted, TABLE_BYTES, Unit};
use crate::io::ratio::chance;
use crate::io::show::fitted;
use crate::progress::Progress;
use crate::query::column::{BETWEEN_GROUPS, Cell, Column, ColumnKind};
use crate::query::order::{Fetched, Sample};
use crate::query::resolver::{Cost, Resolver};
use crate::query::rows::{RowSource, RowTest, Rows, Walker, none_holds};
use crate::random::Seed;
use crate::wheel::{Wheel, members};

/// The widest that the screen makes a list's column in `cross`.
const WIDEST_LIST: usize = 24;

pub(in crate::query) enum Engine {
    Plain(Unruled),
    Ruled(Ruled),
    Search(Arc<ItemSearch>),
    Wheel(Arc<Wheel>),
}

pub(crate) struct ItemRows {
    outline: Outline,
    engine: Engine,
    /// If rows show their chance, the draws before rules for each size, from the smallest.
    draws: Vec<BigUint>,
}

impl ItemsSpec {
    pub(crate) fn resolve(&self, resolver: &Resolver) -> Result<ItemRows> {
        let outline = self.outline(resolver)?;
        let Outline { spec, items, sieve, .. } = &outline;
        let (ordered, repeat) = (spec.shape == Shape::Arrange, spec.repeat);
        let size = spec.size.single().filter(|_| spec.rules.is_empty());
        let unruled = size.map(|k| Unruled { items: items.clone(), k, ordered, repeat });
        let engine = if let Some(terms) = outline.terms {
            Engine::Wheel(spec.wheel.wheel(terms, resolver)?)
        } else if let Some(unruled) = unruled.filter(|list| list.is_practical(list.k)) {
            // Counting the rows of many equal items takes a table of long numbers.
            resolver.afford(Cost::Long.moment_or(items.counts.is_none() || items.len() <= 40))?;
            Engine::Plain(unruled)
        } else {
            let sift = |budget| sieve.sift(budget, resolver.progress);
            match outline
                .within_budget(resolver, sift, |made| matches!(made, Sifted::Counted(_)))?
            {
                Sifted::Counted(ruled) => Engine::Ruled(ruled),
                Sifted::Sought(hunt) => {
                    let note = "too large to count at once, so a search finds the rows";
                    resolver.note([note.to_owned()]);
                    Engine::Search(Arc::new(ItemSearch::new(sieve.clone(), hunt)))
                }
            }
        };
        let draws = spec.ways.then(|| outline.count_each_size(0, Unit::Draws, resolver));
        let draws = draws.transpose()?.flatten().unwrap_or_default();
        Ok(ItemRows { outline, engine, draws })
    }
}

impl ItemRows {
    pub(crate) fn items(&self) -> &Items {
        &self.outline.items
    }

    /// The most items in a row.
    pub(in crate::query) fn longest(&self) -> usize {
        self.outline.longest
    }

    /// The spec, without the choices that have no effect.
    pub(crate) fn spec(&self) -> &ItemsSpec {
        &self.outline.spec
    }

    pub(in crate::query) fn engine(&self) -> &Engine {
        &self.engine
    }

    /// Whether its rows have neither groups nor chances.
    pub(in crate::query) fn has_only_items_and_sums(&self) -> bool {
        !self.spec().ways && self.spec().shape != Shape::Split
    }

    pub(in crate::query) fn has_sums(&self) -> bool {
        self.outline.sums.is_some()
    }

    /// What these items add up to, in the smallest unit of the values.
    pub(in crate::query) fn units(&self, items: &[usize]) -> i64 {
        self.outline.sums.as_ref().map_or(0, |sums| items.iter().map(|&at| sums.units[at]).sum())
    }

    pub(in crate::query) fn sum(&self, units: i64) -> String {
        self.outline.sums.as_ref().map_or(String::new(), |sums| sums.value(units).to_string())
    }

    /// The formula for the number of rows, without its value, if there is one.
    pub(crate) fn formula(&self) -> Option<String> {
        match &self.engine {
            Engine::Plain(unruled) => Some(unruled.formula()),
            _ => None,
        }
    }

    /// `rows` is the length of the list.
    pub(in crate::query) fn figures(&self, rows: BigUint, resolver: &Resolver) -> Result<Figures> {
        match self.wheel() {
            Some(wheel) => Figures::of_wheel(wheel, resolver),
            None => Figures::new(&self.outline, rows, resolver),
        }
    }

    pub(crate) fn wheel(&self) -> Option<&Wheel> {
        if let Engine::Wheel(wheel) = &self.engine { Some(wheel) } else { None }
    }

    fn walker(&self, progress: &Progress) -> Result<Box<dyn Walker>> {
        Ok(match &self.engine {
            Engine::Plain(unruled) => unruled.walker_of(unruled.k),
            Engine::Ruled(ruled) => Box::new(ruled.clone()),
            Engine::Search(search) => Box::new(search.finish(progress)?.clone()),
            Engine::Wheel(wheel) => Box::new(tickets_of(wheel)),
        })
    }

    /// How many draws there are of a row's size, before rules.
    fn draws_like(&self, row: &[usize]) -> Option<&BigUint> {
        let is_mixed = self.outline.spec.has_several_sizes();
        self.draws.get(if is_mixed { row.len() - self.spec().size.least } else { 0 })
    }

    fn finder(&self) -> Finder<'_> {
        Finder::new(&self.outline, self.separator())
    }

    fn names(&self, row: &[usize]) -> Vec<Cow<'_, str>> {
        row.iter().map(|&item| self.items().names.get(item).into()).collect()
    }

    /// A row's items as text, in their groups if it has any.
    fn push_items(&self, row: &[usize], sep: &str, out: &mut String) {
        let mut gap = "";
        for &item in row {
            match item {
                GROUP_BREAK => gap = BETWEEN_GROUPS,
                _ => out.extend([std::mem::replace(&mut gap, sep), self.items().names.get(item)]),
            }
        }
    }

    /// The screen columns of the widest row's items.
    pub(crate) fn row_width(&self) -> usize {
        let (Outline { items, width, .. }, gap) = (&self.outline, self.separator().len());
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

fn tickets_of(wheel: &Wheel) -> Fetched {
    let tickets = wheel.tickets().clone();
    Fetched::new(tickets.len(), move |at| members(tickets[at]).collect())
}

impl Rows for ItemRows {
    fn source(&self) -> RowSource {
        match &self.engine {
            Engine::Plain(unruled) => RowSource::Walker(unruled.walker_of(unruled.k)),
            Engine::Ruled(ruled) => RowSource::of(ruled.clone()),
            Engine::Search(search) => match search.finished.get() {
                Some(ruled) => RowSource::of(ruled.clone()),
                None => RowSource::Stream(search.clone()),
            },
            Engine::Wheel(wheel) => RowSource::of(tickets_of(wheel)),
        }
    }

    fn dealt(&self, rows: usize, seed: Seed, resolver: &Resolver) -> Option<Result<RowSource>> {
        let has_copies = !self.spec().copies.is_empty();
        has_copies.then(|| deal(&self.outline, Sample { rows, seed }, resolver).map(RowSource::of))
    }

    fn columns(&self) -> Vec<Column> {
        let Outline { spec, items, width: count, longest, sums, .. } = &self.outline;
        let whole = |name, kind| vec![Column::new(name, kind, self.row_width()).shrinking_to(8)];
        let list = |(name, own): &(String, std::ops::Range<usize>)| {
            let widest = own.clone().map(|item| shown_width(items.names.get(item))).max();
            let width = widest.unwrap_or(0).max(name.width()).clamp(1, WIDEST_LIST);
            Column::new(name.clone(), ColumnKind::Text, width)
        };
        let mut columns = match spec.shape {
            Shape::Cross => items.lists.iter().map(list).collect(),
            Shape::Split => whole("group", ColumnKind::Symbols { count: *count }),
            _ => whole(
                "item",
                ColumnKind::Items { count: *count, widest: items.widest, gap: self.separator() },
            ),
        };
        let number = |name, width| Column::new(name, ColumnKind::Number, width);
        if let Some(sums) = sums {
            let ends = sums.units.iter().minmax().into_option().unwrap_or((&0, &0));
            let width = |unit: &i64| sums.value(unit * *longest as i64).to_string().len();
            columns.push(number("sum", width(ends.0).max(width(ends.1))));
        }
        if spec.ways {
            let width = self.draws.iter().max().map_or(9, |draws| fitted(draws, 11).len());
            columns.extend([
                number("ways", width).priority(1),
                number("chance", width.clamp(7, 11)).priority(2),
            ]);
        }
        columns
    }

    fn are_numbers(&self, column: usize) -> bool {
        let items = self.items();
        match self.outline.spec.shape {
            Shape::Cross => {
                items.lists.get(column).is_some_and(|list| items.are_numbers(list.1.clone()))
            }
            Shape::Split => false,
            _ => items.are_numbers(0..items.names.len()),
        }
    }

    fn cells(&self, row: &[usize]) -> Vec<Cell<'_>> {
        let Outline { spec, sieve, sums, .. } = &self.outline;
        let mut cells = match spec.shape {
            Shape::Cross => self.names(row).into_iter().map(Cell::Text).collect(),
            Shape::Split => {
                let groups = row.split(|&item| item == GROUP_BREAK).map(|group| self.names(group));
                vec![Cell::Groups(groups.collect(), self.separator())]
            }
            _ => vec![Cell::Several(self.names(row))],
        };
        if let Some(sums) = sums {
            cells.push(Cell::Exact(sums.value(self.units(row))));
        }
        if spec.ways {
            let ways = sieve.ways(row);
            let chance = self
                .draws_like(row)
                .cloned()
                .map_or(Cell::Empty, |draws| Cell::Chance(ways.clone(), draws));
            cells.extend([Cell::Huge(ways), chance]);
        }
        cells
    }

    fn separator(&self) -> &'static str {
        self.spec().separator(self.items())
    }

    fn plain(&self, row: &[usize], sep: &str, out: &mut String) {
        self.push_items(row, sep, out);
        if self.spec().ways {
            let ways = self.outline.sieve.ways(row);
            let chance = self.draws_like(row).map(|draws| format!("\t{}", chance(&ways, draws, 6)));
            out.extend([format!("\t{ways}"), chance.unwrap_or_default()]);
        }
    }

    fn aside(&self) -> Option<String> {
        self.wheel().map(|wheel| describe(wheel.terms(), wheel.tickets().len()))
    }

    fn is_heavy(&self) -> bool {
        !matches!(self.engine, Engine::Plain(_)) || self.items().counts.is_some()
    }

    fn find(&self, text: &str, progress: &Progress) -> Result<BigUint> {
        self.finder().rank(text, None, || self.walker(progress))
    }

    fn find_with(&self, text: &str, sep: &str, progress: &Progress) -> Result<BigUint> {
        self.finder().rank(text, Some(sep), || self.walker(progress))
    }

    fn holding(&self, text: &str) -> Option<RowTest> {
        Some(self.finder().part(text)?.into_test())
    }

    fn next_holding(
        &self,
        text: &str,
        from: &[usize],
        forward: bool,
        resolver: &Resolver,
    ) -> Result<Option<BigUint>> {
        let part = self.finder().part(text).filter(|_| self.wheel().is_none());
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
}
