//! The counts and the money of a list, in place of its rows.

use rust_decimal::Decimal;

use crate::io::show::counted;
use crate::lottery::{Account, PastWinnings};
use crate::query::column::Cell;
use crate::query::report::Report;
use crate::resolver::Resolver;

impl Account {
    pub(crate) fn summary(&self, resolver: &Resolver) -> Report {
        let known = |amount: Option<Decimal>| amount.map_or(Cell::Empty, Cell::Exact);
        let mut figures = match &self.selection {
            Some(selection) => vec![
                ("straights", Cell::count(selection.len())),
                ("boxes", Cell::count(selection.boxes.len())),
                ("covered", Cell::count(selection.covered())),
            ],
            None => vec![("tickets", Cell::count(self.tickets.len()))],
        };
        figures.extend([
            ("cost", Cell::Exact(self.quote.cost)),
            ("chance", Cell::Exact(self.quote.chance)),
            ("expected_return", known(self.quote.expected_return)),
        ]);
        if self.quote.unboxable > 0 {
            let numbers = counted(self.quote.unboxable, "number");
            let text = format!("{numbers} with one arrangement cannot be boxed: priced straight");
            resolver.note([text]);
        }
        if let Some(PastWinnings { history, cost, paid, notes, .. }) = &self.past {
            figures.extend([
                ("draws", Cell::count(history.draws())),
                ("history_cost", Cell::Exact(*cost)),
                ("history_paid", known(paid.ok())),
            ]);
            resolver.note(notes.clone());
        }
        figures.extend(self.winners.as_ref().map(|_| ("paid", known(self.paid()))));
        resolver.note(self.notes.clone());
        Report::of_figures(figures)
    }
}
