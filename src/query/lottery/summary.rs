//! The counts and the money of a list, in place of its rows.

use rust_decimal::Decimal;

use crate::io::show::counted;
use crate::lottery::{Account, PastWinnings, Unpriced};
use crate::query::column::Cell;
use crate::query::report::Report;
use crate::resolver::Resolver;

const HINDSIGHT: &str = "the list was chosen by looking at past draws, so what it paid on them says nothing of the next";

impl Account {
    pub(crate) fn summary(&self, resolver: &Resolver) -> Report {
        let known = |amount: Option<Decimal>| amount.map_or(Cell::Empty, Cell::Exact);
        let mut figures = match &self.selection {
            Some(selection) => vec![
                ("straights", Cell::count(selection.straights.len())),
                ("boxes", Cell::count(selection.boxes.len())),
                ("covered", Cell::count(selection.covered())),
            ],
            None => vec![("tickets", Cell::count(self.quote.tickets))],
        };
        figures.extend([
            ("cost", Cell::Exact(self.quote.cost)),
            ("chance", Cell::Exact(self.quote.chance)),
            ("expected_return", known(self.quote.expected_return)),
        ]);
        if self.quote.unboxable > 0 {
            let numbers = counted(self.quote.unboxable, "number");
            resolver
                .note([format!("{numbers} with one arrangement cannot be boxed: priced straight")]);
        }
        if let Some(PastWinnings { history, cost, paid, is_hindsight }) = &self.past {
            figures.extend([
                ("draws", Cell::count(history.draws())),
                ("history_cost", Cell::Exact(*cost)),
                ("history_paid", known(paid.ok())),
            ]);
            resolver.note(is_hindsight.then_some(HINDSIGHT.to_owned()));
            resolver.note(paid.err().and_then(Unpriced::note));
            if self.prizes.tiers(history.digits).len() > 1 && !history.has_tiers() {
                resolver.note([
                    "the history has one number a draw, so only first prizes count".to_owned()
                ]);
            }
        }
        figures.extend(self.winners.as_ref().map(|_| ("paid", known(self.paid()))));
        resolver.note(self.about_prizes.clone());
        Report::of_figures(figures)
    }
}
