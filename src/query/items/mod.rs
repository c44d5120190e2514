//! A person's own items as rows.

mod fast;
mod summary;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::column::{Cell, Column, ColumnKind};
use super::rows::{Export, Rows};
use crate::error::Result;
use crate::generate::{BigUint, GROUP_BREAK};
use crate::io::ratio::chance;
use crate::io::show::{BETWEEN_GROUPS, fitted};
use crate::items::{Engine, Finder, ItemRows, Prepared, Shape, deal, shown_width};
use crate::progress::Progress;
use crate::random::Seed;
use crate::resolver::Resolver;
use crate::source::{RowSource, RowTest, Sample};

/// The widest that the screen makes a list's column in `cross`.
const WIDEST_LIST: usize = 24;

impl Rows for ItemRows {
    fn source(&self) -> RowSource {
        self.ready_walker()
            .map_or_else(|search| RowSource::Stream(search.clone()), RowSource::Walker)
    }

    fn dealt(&self, rows: usize, seed: Seed, resolver: &Resolver) -> Option<Result<RowSource>> {
        let sample = Sample { rows, seed };
        let dealt = match self.items().has_copies {
            true => Some(deal(&self.prepared, sample, resolver)),
            false => self.sample_by_trial(sample, resolver).transpose(),
        };
        dealt.map(|rows| rows.map(RowSource::of))
    }

    fn columns(&self) -> Vec<Column> {
        let Prepared { spec, items, width, longest, sums, .. } = &self.prepared;
        let (count, gap) = (*width, self.separator());
        let whole = |name, kind| vec![Column::new(name, kind, self.row_width()).shrinking_to(8)];
        let list = |(name, own): &(String, std::ops::Range<usize>)| {
            let widest = own.clone().map(|item| shown_width(items.names.get(item))).max();
            let width = widest.unwrap_or(0).max(name.width()).clamp(1, WIDEST_LIST);
            Column::new(name.clone(), ColumnKind::Text, width)
        };
        let mut columns = match spec.shape {
            Shape::Cross => items.lists.iter().map(list).collect(),
            Shape::Split => whole("group", ColumnKind::Symbols { count }),
            _ => whole("item", ColumnKind::Items { count, widest: items.widest, gap }),
        };
        let number = |name, width| Column::new(name, ColumnKind::Number, width);
        if let Some(sums) = sums {
            let ends = sums.units.iter().minmax().into_option().unwrap_or((&0, &0));
            let width = |unit: &i64| sums.value(unit * *longest as i64).to_string().len();
            columns.push(number("sum", width(ends.0).max(width(ends.1))));
        }
        if spec.ways {
            let width = self.draws.iter().max().map_or(9, |draws| fitted(draws, 11).len());
            columns.push(number("ways", width).priority(1));
            columns.push(number("chance", width.clamp(7, 11)).priority(2));
        }
        columns
    }

    fn are_numbers(&self, column: usize) -> bool {
        let items = self.items();
        let own = match self.spec().shape {
            Shape::Cross => items.lists.get(column).map(|list| list.1.clone()),
            Shape::Split => None,
            _ => Some(0..items.names.len()),
        };
        own.is_some_and(|own| items.are_numbers(own))
    }

    fn cells(&self, row: &[usize]) -> Vec<Cell<'_>> {
        let Prepared { spec, items, sums, .. } = &self.prepared;
        let names = |row: &[usize]| row.iter().map(|&at| items.names.get(at).into()).collect_vec();
        let mut cells = match spec.shape {
            Shape::Cross => names(row).into_iter().map(Cell::Text).collect(),
            Shape::Split => {
                let groups = row.split(|&item| item == GROUP_BREAK).map(names);
                vec![Cell::Groups(groups.collect(), self.separator())]
            }
            _ => vec![Cell::Several(names(row))],
        };
        if let Some(sums) = sums {
            cells.push(Cell::Exact(sums.value(sums.total(row))));
        }
        if spec.ways {
            let (ways, draws) = self.chance_of(row);
            let chance = draws.map_or(Cell::Empty, |all| Cell::Chance(ways.clone(), all.clone()));
            cells.extend([Cell::Huge(ways), chance]);
        }
        cells
    }

    fn separator(&self) -> &'static str {
        self.prepared.separator()
    }

    fn plain(&self, row: &[usize], sep: &str, out: &mut String) {
        let mut gap = "";
        for &item in row {
            match item {
                GROUP_BREAK => gap = BETWEEN_GROUPS,
                _ => out.extend([std::mem::replace(&mut gap, sep), self.items().names.get(item)]),
            }
        }
        if self.spec().ways {
            let (ways, draws) = self.chance_of(row);
            let chance = draws.map(|draws| format!("\t{}", chance(&ways, draws, 6)));
            out.extend([format!("\t{ways}"), chance.unwrap_or_default()]);
        }
    }

    fn aside(&self) -> Option<String> {
        let Engine::Chosen { description, .. } = &self.engine else { return None };
        Some(description.clone())
    }

    fn is_heavy(&self) -> bool {
        !matches!(self.engine, Engine::Plain(_)) || self.items().counts.is_some()
    }

    fn find(&self, text: &str, progress: &Progress) -> Result<BigUint> {
        self.rank(text, None, progress)
    }

    fn find_with(&self, text: &str, sep: &str, progress: &Progress) -> Result<BigUint> {
        self.rank(text, Some(sep), progress)
    }

    fn holding(&self, text: &str) -> Option<RowTest> {
        Some(Finder::new(&self.prepared).part(text)?.into_test())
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
