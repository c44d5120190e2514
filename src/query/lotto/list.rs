//! The tickets that could be played.

use itertools::Itertools;
use num_traits::ToPrimitive;

use crate::error::Result;
use crate::generate::BigUint;
use crate::io::ratio::one_in;
use crate::io::strings::Strings;
use crate::lotto::TicketList;
use crate::progress::Progress;
use crate::query::column::{Cell, Column, ColumnKind};
use crate::query::items::write_crossed;
use crate::query::layout::Pieces;
use crate::query::report::Report;
use crate::query::rows::{Export, Rows};
use crate::read::lotto::{Balls, Pool, Written};
use crate::resolver::Resolver;
use crate::source::{RowSource, not_listed};

const PLUS: &str = " + ";

impl Rows for TicketList {
    fn source(&self) -> RowSource {
        self.source()
    }

    fn columns(&self) -> Vec<Column> {
        let column = |name, Pool { pick: count, .. }| {
            Column::new(
                name,
                ColumnKind::Items { count, widest: 2, gap: " " },
                (count * 3 - 1).max(6),
            )
        };
        let extra = self.game.drums.own_extras().map(|pool| column("extra", pool));
        [column("ball", self.game.drums.main)].into_iter().chain(extra).collect()
    }

    fn are_numbers(&self, _: usize) -> bool {
        true
    }

    fn cells(&self, row: &[usize]) -> Vec<Cell<'_>> {
        let (ticket, cell) = (self.ticket(row), |balls: Balls| {
            Cell::Several(balls.iter().map(|it| it.to_string().into()).collect())
        });
        [ticket.main, ticket.extra].into_iter().filter(|balls| balls.len() > 0).map(cell).collect()
    }

    fn plain(&self, row: &[usize], sep: &str, out: &mut String) {
        let ticket = self.ticket(row);
        *out += &[ticket.main, ticket.extra]
            .iter()
            .filter(|it| it.len() > 0)
            .map(|it| it.iter().join(sep))
            .join(PLUS);
    }

    fn is_heavy(&self) -> bool {
        self.main.is_heavy()
    }

    fn find(&self, text: &str, _: &Progress) -> Result<BigUint> {
        let ticket = Written::picks(text, self.game.drums)?;
        let rank = match self.source() {
            _ if self.game.tickets_in(ticket) != 1 => {
                return Err(not_listed(
                    text,
                    &format!("it is not one whole ticket of {}", self.game.drums),
                ));
            }
            RowSource::Walker(walker) => walker.rank(&self.row(ticket)),
            RowSource::Stream(_) => None,
        };
        rank.ok_or_else(|| not_listed(text, "a rule or your numbers leave it out"))
    }

    fn write_quickly(&self, export: &mut Export) -> Result<bool> {
        if self.game.drums.own_extras().is_none() {
            return self.main.write_quickly(export);
        }
        let Pool { pick, low, high } = self.game.drums.main;
        let names: Strings = (low..=high).map(|it| it.to_string()).collect();
        // JSON closes one array and opens another between the two kinds of ball.
        let layout = (export.layout)(&Pieces {
            names: &names,
            lists: &[],
            has_sums: false,
            has_ways: false,
            within_groups: None,
        });
        let Some(layout) = layout.filter(|it| it.open.is_empty() && !export.is_sample) else {
            return Ok(false);
        };
        let between = if layout.fields == 0 { PLUS } else { &layout.sep };
        let mut tails = self
            .extras
            .iter()
            .map(|own| format!("{between}{}{}", own.iter().join(&layout.sep), layout.join))
            .collect_vec();
        if export.is_reversed {
            tails.reverse();
        }
        write_crossed((self.main_source.clone(), pick), &tails, &layout, export)
    }
}

/// What it would cost to play them all.
pub(super) fn summary(list: &TicketList, resolver: &Resolver) -> Result<Report> {
    let (tickets, all) =
        (list.source().count(resolver.progress)?, BigUint::from(list.game.tickets()));
    let cost = tickets.to_u64().and_then(|tickets| list.game.cost(tickets));
    resolver.note(one_in(&tickets, &all).map(|odds| {
        format!(
            "the chance that one of them has every ball right is {odds}, as for any so many tickets"
        )
    }));
    Ok(Report::of_figures(vec![
        ("tickets", Cell::Huge(tickets.clone())),
        ("of", Cell::Huge(all.clone())),
        ("cost", cost.map_or(Cell::Empty, Cell::Exact)),
        ("jackpot_chance", Cell::Chance(tickets, all)),
    ]))
}
