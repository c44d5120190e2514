//! A person's own items as rows.

mod fast;
mod summary;

use std::collections::HashMap;
use std::ops::ControlFlow::Continue;
use std::sync::Arc;

use itertools::Itertools;
use rust_decimal::Decimal;
use unicode_width::UnicodeWidthStr;

pub(super) use self::fast::write_crossed;
use super::column::{Cell, Column, ColumnKind};
use super::cover::by_person;
use super::order::Order;
use super::rows::{Export, Rows};
use crate::cover::Rounds;
use crate::error::Result;
use crate::generate::{BigUint, GROUP_BREAK, Goal, groups_in};
use crate::io::ratio::chance;
use crate::io::show::{BETWEEN_GROUPS, fitted};
use crate::items::{Engine, Finder, ItemRows, Prepared, Shape, deal, shown_width};
use crate::progress::Progress;
use crate::random::Seed;
use crate::resolver::Resolver;
use crate::source::{RowSource, RowTest, Sample, held};

/// The widest that the screen makes a list's column in `cross`.
const WIDEST_LIST: usize = 24;

/// A sample is drawn from the list in its usual order, and then sorted.
fn sorted_sample(prepared: &Prepared, sample: Sample, resolver: &Resolver) -> Result<RowSource> {
    let usual = prepared.in_usual_order().rows(true, resolver)?;
    let (drawn, _) = Order { reverse: false, sample: Some(sample) }.apply(&usual, resolver)?;
    let mut rows = Vec::new();
    drawn.visit(&BigUint::ZERO, resolver.progress, &mut |row| {
        rows.push(row.to_vec());
        resolver.progress.check().map(Continue)
    })?;
    prepared.sort(&mut rows);
    Ok(RowSource::of(held(rows)))
}

impl ItemRows {
    /// A column for each place, headed by the item that has it in the list.
    fn places(&self) -> Vec<Column> {
        let (items, mut seen) = (self.items(), HashMap::new());
        let column = |item: usize| {
            let times =
                *seen.entry(items.names.get(item)).and_modify(|times| *times += 1).or_insert(1);
            let name = items.names.get(item).to_owned()
                + &if times > 1 { format!(" {times}") } else { String::new() };
            Column::new(name, ColumnKind::Text, items.widest.clamp(1, WIDEST_LIST)).priority(1)
        };
        items.in_order().take(self.prepared.width).map(column).collect()
    }

    /// A row's sum or those of its groups, and then its difference or its spread if it has one.
    fn figures(&self, row: &[usize]) -> Option<(Vec<Decimal>, Option<Decimal>)> {
        let (sums, is_split) = (self.prepared.sums.as_ref()?, self.spec().shape == Shape::Split);
        let goal = if is_split {
            Some(Goal::Spread)
        } else {
            self.prepared.goal.filter(|&it| it != Goal::Sum)
        };
        let totals = sums.totals(row).into_iter().map(|total| sums.value(total));
        Some((totals.collect(), goal.map(|goal| sums.value(sums.figure(goal, row)))))
    }
}

impl Rows for ItemRows {
    fn source(&self) -> RowSource {
        self.row_source()
    }

    fn dealt(&self, rows: usize, seed: Seed, resolver: &Resolver) -> Option<Result<RowSource>> {
        let sample = Sample { rows, seed };
        if self.prepared.goal.is_some() {
            return Some(sorted_sample(&self.prepared, sample, resolver));
        }
        let dealt = match self.items().has_copies {
            true => Some(deal(&self.prepared, sample, resolver)),
            false => self.sample_by_trial(sample, resolver).transpose(),
        };
        dealt.map(|rows| rows.map(RowSource::of))
    }

    fn columns(&self) -> Vec<Column> {
        let Prepared { spec, items, width, longest, sums, .. } = &self.prepared;
        let (count, gap) = (*width, self.separator());
        // The sums of the groups give way before the groups do.
        let least = if spec.shape == Shape::Split { self.row_width().min(24) } else { 8 };
        let whole =
            |name, kind| vec![Column::new(name, kind, self.row_width()).shrinking_to(least)];
        let list = |(name, own): &(String, std::ops::Range<usize>)| {
            let widest = own.clone().map(|item| shown_width(items.names.get(item))).max();
            let width = widest.unwrap_or(0).max(name.width()).clamp(1, WIDEST_LIST);
            Column::new(name.clone(), ColumnKind::Text, width)
        };
        let mut columns = match spec.shape {
            Shape::Cross => items.lists.iter().map(list).collect(),
            _ if spec.places => self.places(),
            Shape::Split => whole("group", ColumnKind::Symbols { count }),
            _ => whole("item", ColumnKind::Items { count, widest: items.widest, gap }),
        };
        let number = |name: &str, width| Column::new(name.to_owned(), ColumnKind::Number, width);
        if let Some(sums) = sums {
            let ends = sums.units.iter().minmax().into_option().unwrap_or((&0, &0));
            let width = |unit: &i64| sums.value(unit * *longest as i64).to_string().len();
            let width = width(ends.0).max(width(ends.1));
            match (spec.shape, self.prepared.goal) {
                (Shape::Split, _) => {
                    columns.extend(
                        (1..=count).map(|at| number(&format!("sum{at}"), width).priority(3)),
                    );
                    columns.push(number("spread", width.min(6)));
                }
                (_, Some(Goal::Near(_))) => columns
                    .extend([number("sum", width).priority(1), number("difference", width + 1)]),
                _ => columns.push(number("sum", width)),
            }
        }
        columns.extend(self.right(&[]).map(|_| number("right", 5)));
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
            _ if self.spec().places && column >= self.prepared.width => None,
            _ => Some(0..items.names.len()),
        };
        own.is_some_and(|own| items.are_numbers(own))
    }

    fn cells(&self, row: &[usize]) -> Vec<Cell<'_>> {
        let Prepared { spec, items, width, .. } = &self.prepared;
        let names = |row: &[usize]| row.iter().map(|&at| items.names.get(at).into()).collect_vec();
        let mut cells = match spec.shape {
            Shape::Cross => names(row).into_iter().map(Cell::Text).collect(),
            _ if spec.places => {
                names(row).into_iter().map(Cell::Text).pad_using(*width, |_| Cell::Empty).collect()
            }
            Shape::Split => {
                let groups = groups_in(row).map(names);
                vec![Cell::Groups(groups.collect(), self.separator())]
            }
            _ => vec![Cell::Several(names(row))],
        };
        if let Some((sums, figure)) = self.figures(row) {
            let columns = if spec.shape == Shape::Split { *width } else { 1 };
            cells.extend(sums.into_iter().map(Cell::Exact).pad_using(columns, |_| Cell::Empty));
            cells.extend(figure.map(Cell::Exact));
        }
        cells.extend(self.right(row).map(Cell::count));
        if spec.ways {
            let (ways, draws) = self.chance_of(row);
            let chance = draws.map_or(Cell::Empty, |all| Cell::Chance(ways.clone(), all.clone()));
            cells.extend([Cell::Huge(ways), chance]);
        }
        cells
    }

    fn separator(&self) -> &'static str {
        if self.spec().places { " → " } else { self.prepared.separator() }
    }

    fn plain(&self, row: &[usize], sep: &str, out: &mut String) {
        let (mut gap, mut owners) = ("", self.items().in_order());
        for &item in row {
            let name = |item| self.items().names.get(item);
            match item {
                _ if let Some(owner) = self.spec().places.then(|| owners.next()).flatten() => {
                    out.extend([std::mem::replace(&mut gap, "\n"), name(owner), sep, name(item)])
                }
                GROUP_BREAK => gap = BETWEEN_GROUPS,
                _ => out.extend([std::mem::replace(&mut gap, sep), name(item)]),
            }
        }
        if let Some((sums, figure)) = self.prepared.goal.and_then(|_| self.figures(row)) {
            *out += &format!("\t{}", sums.iter().join(BETWEEN_GROUPS));
            out.extend(figure.map(|figure| format!("\t{figure}")));
        }
        out.extend(self.right(row).map(|right| format!("\t{right} right")));
        if self.spec().ways {
            let (ways, draws) = self.chance_of(row);
            let chance = draws.map(|draws| format!("\t{}", chance(&ways, draws, 6)));
            out.extend([format!("\t{ways}"), chance.unwrap_or_default()]);
        }
    }

    fn has_tall_rows(&self) -> bool {
        self.spec().places
    }

    fn aside(&self) -> Option<String> {
        let Engine::Chosen { description, .. } = &self.engine else { return None };
        Some(description.clone())
    }

    fn turned(&self, ranks: &dyn Fn() -> Vec<usize>) -> Option<Arc<dyn Rows>> {
        Some(Arc::new(by_person(self.chosen::<Rounds>()?, &ranks())))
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
        if self.right(&[]).is_some() { Ok(false) } else { fast::write(self, export) }
    }
}
