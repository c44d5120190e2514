//! Lottery numbers as rows, and their summary.

use std::sync::Arc;

use rust_decimal::Decimal;

use crate::error::{Note, Result, Setting};
use crate::generate::BigUint;
use crate::io::show::counted;
use crate::lottery::boxes::Boxes;
use crate::lottery::history::History;
use crate::lottery::money::{Bet, Stake, Wager};
use crate::lottery::pattern;
use crate::lottery::prizes::Prizes;
use crate::lottery::selection::Selection;
use crate::progress::Progress;
use crate::query::column::{Cell, Column, ColumnKind};
use crate::query::report::Report;
use crate::query::resolver::Resolver;
use crate::query::rows::{RowSource, Rows, not_listed};

pub(crate) struct Numbers {
    pub(crate) selection: Arc<Selection>,
    /// How many different numbers and patterns the list file gave.
    pub(crate) listed: usize,
    pub(crate) boxed: bool,
    pub(super) bet: Bet,
    pub(super) stake: Stake,
    pub(super) prizes: Arc<Prizes>,
    pub(super) history: Option<Arc<History>>,
}

impl Numbers {
    pub(crate) fn history(&self) -> Option<&History> {
        self.history.as_deref()
    }

    pub(crate) fn wager(&self, bet: Bet) -> Wager<'_> {
        Wager { selection: &self.selection, prizes: &self.prizes, bet, stake: self.stake }
    }

    pub(crate) fn number(&self, row: &[usize]) -> usize {
        if self.boxed {
            self.selection.boxes[row[0]].0.number()
        } else {
            self.selection.straights.nth(row[0])
        }
    }

    /// The rank of a number, or among boxes that of its box.
    pub(crate) fn rank(&self, number: usize) -> Option<usize> {
        if self.boxed {
            let wanted = Boxes::of(self.selection.digits).form(number);
            self.selection.boxes.iter().position(|listed| listed.0 == wanted)
        } else {
            self.selection.straights.rank(number)
        }
    }

    pub(crate) fn summary(&self, resolver: &Resolver) -> Report {
        let wager = self.wager(self.bet);
        let known = |amount: Option<Decimal>| amount.map_or(Cell::Empty, Cell::Exact);
        let mut figures = vec![
            ("straights", Cell::count(self.selection.straights.len())),
            ("boxes", Cell::count(self.selection.boxes.len())),
            ("covered", Cell::count(self.selection.covered())),
            ("cost", Cell::Exact(wager.cost())),
            ("chance", Cell::Exact(wager.chance())),
            ("expected_return", known(wager.expected_return())),
        ];
        if let Some(history) = self.history() {
            figures.extend([
                ("draws", Cell::count(history.draws)),
                ("history_cost", Cell::Exact(wager.cost_over(history))),
                ("history_paid", known(wager.paid(history))),
            ]);
        }
        resolver.note(self.caveats());
        Report::of_figures(figures)
    }

    /// What must be said beside the money.
    fn caveats(&self) -> Vec<Note> {
        let wager = self.wager(self.bet);
        let about_prizes =
            |text: &str| Note { setting: Some(Setting::Prizes), ..text.to_owned().into() };
        let mut caveats = Vec::new();
        if wager.unboxable() > 0 {
            let numbers = counted(wager.unboxable(), "number");
            caveats.push(
                format!("{numbers} with one arrangement cannot be boxed: priced straight").into(),
            );
        }
        if wager.expected_return().is_none() {
            caveats.push(about_prizes(
                "the prize table has no prize for this bet, so there is no return: give one",
            ));
        }
        if *self.prizes == Prizes::default() {
            caveats.push(about_prizes("prizes differ by lottery: give your own"));
        }
        caveats
    }
}

impl Rows for Numbers {
    fn source(&self) -> RowSource {
        let Selection { boxes, straights, .. } = &*self.selection;
        RowSource::numbered(if self.boxed { boxes.len() } else { straights.len() })
    }

    fn columns(&self) -> Vec<Column> {
        use ColumnKind::{Label, Number, Text};
        let digits = self.selection.digits.get();
        let class = if digits < 4 { "single" } else { "double-double" };
        let mut columns = vec![
            Column::new("number", Label, digits),
            Column::new("sum", Number, 2).priority(3),
            Column::new("root", Number, 1).priority(7),
            Column::new("class", Text, class.len()).shrinking_to("single".len()).priority(4),
            Column::new("ways", Number, 3).priority(6),
            Column::new("box", Text, digits).priority(5),
        ];
        if self.history.is_some() {
            columns.push(Column::new("hits", Number, 5).shrinking_to(4).priority(1));
            columns.push(Column::new("last", Text, "2019-04-01".len()).priority(2));
        }
        columns
    }

    fn cells(&self, row: &[usize]) -> Vec<Cell<'_>> {
        let (number, digits) = (self.number(row), self.selection.digits);
        let form = Boxes::of(digits).form(number);
        let class = match form.class().to_string() {
            name if name == "double-double" => {
                Cell::Phrased(name.clone(), vec![name, "2+2".into()])
            }
            name => Cell::Text(name.into()),
        };
        let mut cells = vec![
            Cell::Text(digits.spell(number).into()),
            Cell::count(form.sum()),
            Cell::count(form.root()),
            class,
            Cell::count(form.ways()),
            Cell::Text(digits.spell(form.number()).into()),
        ];
        if let Some(hits) = self.history().map(|history| history.hits(number, self.boxed)) {
            cells.push(Cell::count(hits.map_or(0, |hits| hits.count)));
            cells.push(hits.and_then(|hits| hits.last).map_or(Cell::Empty, Cell::Day));
        }
        cells
    }

    fn separator(&self) -> &'static str {
        ""
    }

    /// A digit at a time, so that a dash as the separator gives `1-2-3`.
    fn parts(&self, row: &[usize], each: &mut dyn FnMut(&str)) {
        let spelled = self.selection.digits.spell(self.number(row));
        (0..spelled.len()).for_each(|place| each(&spelled[place..=place]));
    }

    fn find(&self, text: &str, _: &Progress) -> Result<BigUint> {
        let digits = self.selection.digits;
        let number = match pattern::parse_line(text, Some(digits)).as_deref() {
            Ok([pattern]) => pattern.to_string().parse::<usize>().ok(),
            _ => None,
        };
        let Some(number) = number else {
            return Err(not_listed(text, &format!("a row is a number of {digits} digits")));
        };
        self.rank(number).map(BigUint::from).ok_or_else(|| not_listed(text, ""))
    }
}
