//! A person's own items as rows.

mod fast;
mod summary;

use std::borrow::Cow;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::column::{Cell, Column, ColumnKind};
use super::rows::{Export, Rows};
use crate::error::Result;
use crate::generate::{BigUint, GROUP_BREAK};
use crate::io::ratio::chance;
use crate::io::show::{BETWEEN_GROUPS, fitted};
use crate::items::{Engine, ItemRows, Outline, Shape, deal, shown_width};
use crate::progress::Progress;
use crate::random::Seed;
use crate::resolver::Resolver;
use crate::source::{RowSource, RowTest, Sample};

/// The widest that the screen makes a list's column in `cross`.
const WIDEST_LIST: usize = 24;

impl ItemRows {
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
            Engine::Chosen(chosen) => RowSource::of(chosen.rows()),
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
        self.gap()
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
        if let Engine::Chosen(chosen) = &self.engine { Some(chosen.describe()) } else { None }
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
        self.next_with(text, from, forward, resolver)
    }

    fn write_quickly(&self, export: &mut Export) -> Result<bool> {
        fast::write(self, export)
    }
}
