//! The tickets that win, or with no draw the tickets as they were read.

use std::sync::Arc;

use itertools::Itertools;

use super::odds::{prize_cell, prize_text};
use crate::io::show::counted;
use crate::lotto::{Check, Win};
use crate::query::column::{Cell, Column, ColumnKind};
use crate::query::report::Report;
use crate::query::rows::Rows;
use crate::read::lotto::Slip;
use crate::resolver::Resolver;
use crate::source::RowSource;

pub(crate) struct WinRows(pub(crate) Arc<Check>);

impl WinRows {
    fn is_dated(&self) -> bool {
        self.0.draws.first().is_some_and(|draw| draw.date.is_some())
    }
}

impl Rows for WinRows {
    fn source(&self) -> RowSource {
        RowSource::numbered(self.0.len() as usize)
    }

    fn columns(&self) -> Vec<Column> {
        let (drums, has_draws) = (self.0.game.drums, !self.0.draws.is_empty());
        let balls = drums.main.pick + drums.extras_on_a_ticket();
        let width = balls * if has_draws { 4 } else { 3 } + 1;
        let mut columns = Vec::from_iter(
            self.is_dated().then(|| Column::new("date", ColumnKind::Text, 10).priority(2)),
        );
        columns.push(Column::new("ticket", ColumnKind::Text, width).shrinking_to(width - 2));
        if has_draws {
            let prize = Column::new(
                "prize",
                ColumnKind::Number,
                if self.0.game.has_prizes() { 16 } else { 0 },
            );
            columns.push(Column::new("tier", ColumnKind::Text, 4).priority(1));
            columns.push(prize.shrinking_to(10).priority(1));
        }
        let name = Column::new("name", ColumnKind::Text, self.0.widest_name.clamp(4, 20));
        columns.extend((self.0.widest_name > 0).then(|| name.shrinking_to(4).priority(2)));
        columns.extend(has_draws.then(|| Column::new("right", ColumnKind::Text, 0)));
        columns.push(Column::new("line", ColumnKind::Number, 4).priority(3));
        columns
    }

    fn cells(&self, row: &[usize]) -> Vec<Cell<'_>> {
        let (Win { entry, ticket, won }, game) = (self.0.row(row[0] as u64), &self.0.game);
        let (name, line) =
            ((self.0.widest_name > 0).then(|| Cell::text(&entry.name)), Cell::count(entry.line));
        let Some((draw, tier, worth)) = won else {
            return [Cell::text(ticket)].into_iter().chain(name).chain([line]).collect();
        };
        let bonuses = game.drums.bonuses(ticket, draw.slip);
        // A game with bonus balls has no extra ones on its tickets.
        let extra = if bonuses.len() > 0 { bonuses } else { ticket.extra.and(draw.slip.extra) };
        let right = Slip { main: ticket.main.and(draw.slip.main), extra };
        let marked = ticket.marked(right, bonuses);
        let (ticket, tier) =
            (Cell::Phrased(ticket.to_string(), vec![marked]), Cell::text(&game.tiers[tier].name));
        // A plus at the start would make a spreadsheet take the cell for a formula.
        let right = Cell::text(if right.main.len() == 0 {
            format!("none {right}")
        } else {
            right.to_string()
        });
        draw.date
            .map(Cell::Day)
            .into_iter()
            .chain([ticket, tier, prize_cell(worth, game)])
            .chain(name)
            .chain([right, line])
            .collect()
    }

    fn separator(&self) -> &'static str {
        "\t"
    }

    fn parts(&self, row: &[usize], each: &mut dyn FnMut(&str)) {
        let cells = self.cells(row);
        let shown = cells.len() - if self.0.draws.is_empty() { 1 } else { 2 };
        cells[..shown]
            .iter()
            .filter_map(prize_text)
            .filter(|it| !it.is_empty())
            .for_each(|part| each(&part));
    }

    fn aside(&self) -> Option<String> {
        let tickets = counted(self.0.tickets, "ticket");
        (self.0.len() == 0).then(|| format!("no win for the {tickets}"))
    }
}

pub(super) fn summary(check: &Check, has_history: bool, resolver: &Resolver) -> Report {
    let mut figures = vec![("tickets", Cell::Whole(check.tickets))];
    figures.extend(has_history.then(|| ("draws", Cell::count(check.draws.len()))));
    figures.push(("cost", check.cost().map_or(Cell::Empty, Cell::Exact)));
    if !check.game.has_prizes() {
        resolver.note([format!(
            "kombo knows no prizes for {}: to count them, write a game file",
            check.game.name
        )]);
    }
    if check.draws.is_empty() {
        return Report::of_figures(figures);
    }
    let paid = if check.game.has_prizes() { Cell::Exact(check.paid) } else { Cell::Empty };
    let (exactly, at_least) =
        if check.unsure == 0 { (paid, Cell::Empty) } else { (Cell::Empty, paid) };
    let unsure = Some(check.unsure).filter(|&wins| wins > 0 && check.game.has_prizes());
    figures.extend([
        ("wins", Cell::Whole(check.len())),
        ("paid", exactly),
        ("paid_at_least", at_least),
        ("wins_of_unknown_amount", unsure.map_or(Cell::Empty, Cell::Whole)),
    ]);
    let tiers = check.wins_by_tier().map(|(tier, wins)| format!("{wins} with {tier}")).join(", ");
    Report { aside: Some(tiers).filter(|it| !it.is_empty()), ..Report::of_figures(figures) }
}
