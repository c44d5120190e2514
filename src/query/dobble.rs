//! Dobble decks, their symbols, searches, plans and checks as rows.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::Arc;

use itertools::Itertools;

use super::column::{Cell, Column, ColumnKind};
use super::report::{Report, number_columns};
use super::rows::{Rows, first_where};
use crate::dobble::check::Findings;
use crate::dobble::notation::{CardWriter, Notation};
use crate::dobble::plan::{self, Choice};
use crate::dobble::symbols::{Symbols, identity};
use crate::dobble::{BuiltDeck, DeckSpec, Search};
use crate::error::Result;
use crate::generate::{BigUint, Combinations};
use crate::progress::Progress;
use crate::read::typed::split_typed;
use crate::resolver::{Cost, Resolver};
use crate::source::RowSource;

/// A column of symbols takes whatever room there is.
const ANY_WIDTH: usize = 1000;

impl BuiltDeck {
    /// The rank of the first card that has the symbols named in `text`. With `whole`, the text must
    /// name the whole card.
    fn card_with(&self, text: &str, whole: bool, progress: &Progress) -> Result<BigUint> {
        let CardWriter { symbols, notation, .. } = &self.writer;
        let typed = split_typed(text)?;
        let names: HashSet<Cow<str>> = typed.iter().map(identity).collect();
        let is_named = |&symbol: &usize| {
            names.contains(&identity(&symbols.name(symbol)))
                || symbols.caption(symbol).is_some_and(|word| names.contains(word))
        };
        let wanted = (0..self.deck.symbols()).filter(is_named).collect_vec();
        let named = wanted.len() == names.len()
            && (!whole || (wanted.len() == self.deck.size.get() && *notation == Notation::Symbols));
        first_where(self, text, progress, |row| match self.deck.card(row[0]) {
            card if named => wanted.iter().all(|symbol| card.contains(symbol)),
            card => self.writer.line(&card) == text.trim(),
        })
    }
}

impl Rows for BuiltDeck {
    fn source(&self) -> RowSource {
        RowSource::numbered(self.deck.len())
    }

    fn columns(&self) -> Vec<Column> {
        let (name, kind) = match self.writer.notation {
            Notation::Symbols => ("symbol", ColumnKind::Symbols { count: self.deck.size.get() }),
            Notation::Matrix => ("symbol", ColumnKind::Bits { count: self.deck.symbols() }),
            // A product is too long for the number types of other programs.
            Notation::Primes => ("product", ColumnKind::Text),
        };
        vec![Column::new(name, kind, ANY_WIDTH).shrinking_to(4)]
    }

    fn are_numbers(&self, _: usize) -> bool {
        matches!(self.writer.symbols, Symbols::Numbers) && self.writer.notation == Notation::Symbols
    }

    fn cells(&self, row: &[usize]) -> Vec<Cell<'_>> {
        let parts = self.writer.parts(&self.deck.card(row[0]));
        match self.writer.notation {
            Notation::Primes => parts.into_iter().map(Cell::Text).collect(),
            _ => vec![Cell::Several(parts)],
        }
    }

    fn separator(&self) -> &'static str {
        self.writer.sep
    }

    fn plain(&self, row: &[usize], sep: &str, out: &mut String) {
        self.writer.push_line(&self.deck.card(row[0]), sep, out);
    }

    fn find(&self, text: &str, progress: &Progress) -> Result<BigUint> {
        self.card_with(text, true, progress)
    }

    fn find_typed(&self, text: &str, progress: &Progress) -> Result<BigUint> {
        self.card_with(text, false, progress)
    }
}

impl Search {
    fn cards(&self, row: &[usize]) -> Vec<Cow<'_, str>> {
        let cards = row.chunks(self.goal.size.get());
        if self.writer.notation == Notation::Primes {
            let products = cards.map(|card| self.writer.product(card)).sorted();
            return products.map(|product| product.to_string().into()).collect();
        }
        cards.map(|card| self.writer.line(card).into()).collect()
    }
}

/// A row is a set of cards: their symbols end to end.
impl Rows for Search {
    fn source(&self) -> RowSource {
        match self.goal.cards {
            // A single card is always a valid set, so these rows need no search and can seek.
            1 => RowSource::of(Combinations::new(self.goal.pool, self.goal.size.get())),
            _ => RowSource::Stream(Arc::new(self.goal)),
        }
    }

    fn columns(&self) -> Vec<Column> {
        let kind = ColumnKind::Symbols { count: self.goal.cards };
        vec![Column::new("card", kind, ANY_WIDTH).shrinking_to(4)]
    }

    fn cells(&self, row: &[usize]) -> Vec<Cell<'_>> {
        vec![Cell::Several(self.cards(row))]
    }

    fn separator(&self) -> &'static str {
        if self.writer.notation == Notation::Primes { " " } else { " | " }
    }

    fn parts(&self, row: &[usize], each: &mut dyn FnMut(&str)) {
        self.cards(row).iter().for_each(|card| each(card));
    }
}

/// A deck's symbols, used or not.
pub(crate) struct SymbolRows {
    pub(crate) deck: BuiltDeck,
    /// How many cards each symbol in use is on.
    counts: Arc<Vec<usize>>,
}

impl SymbolRows {
    pub(crate) fn of(spec: &DeckSpec, resolver: &Resolver) -> Result<Self> {
        let rows = spec.deck(resolver)?;
        let (deck, cost) = (&rows.deck, Cost::Short.moment_or(rows.deck.len() <= 200));
        let counts = resolver.cached((deck.size, deck.len(), spec.seed), cost, || {
            let mut counts = vec![0; deck.symbols()];
            deck.cards().flatten().for_each(|symbol| counts[symbol] += 1);
            Ok(counts)
        })?;
        Ok(Self { deck: rows, counts })
    }

    pub(crate) fn symbols(&self) -> &Symbols {
        &self.deck.writer.symbols
    }

    /// The number of rows. A built-in set is endless, so only its symbols that are in use are
    /// listed.
    pub(crate) fn len(&self) -> usize {
        self.symbols().count().unwrap_or(self.counts.len())
    }

    pub(crate) fn cards_with(&self, symbol: usize) -> usize {
        self.counts.get(symbol).copied().unwrap_or(0)
    }
}

impl Rows for SymbolRows {
    fn source(&self) -> RowSource {
        RowSource::numbered(self.len())
    }

    fn columns(&self) -> Vec<Column> {
        let symbol = Column::new("symbol", ColumnKind::Text, ANY_WIDTH).shrinking_to(10);
        vec![symbol, Column::new("cards", ColumnKind::Number, 5)]
    }

    fn cells(&self, row: &[usize]) -> Vec<Cell<'_>> {
        let written = self.symbols().get(row[0]).to_text();
        vec![Cell::Text(written.into()), Cell::count(self.cards_with(row[0]))]
    }

    /// Plain rows are a file of symbols, which can be edited and read again.
    fn parts(&self, row: &[usize], each: &mut dyn FnMut(&str)) {
        each(&self.symbols().get(row[0]).to_text());
    }
}

pub(super) fn plan_table(pool: usize) -> Result<Report> {
    let choices: Arc<[Choice]> = plan::plan(pool)?.into();
    let columns = number_columns(&["size", "cards", "symbols", "full_deck", "more_needed"]);
    let shared = choices.clone();
    let cells = move |row: usize| {
        let Choice { size, cards, symbols, missing } = shared[row];
        let cells = [size.get(), cards, symbols, size.full()].map(Cell::count).into_iter();
        cells.chain([missing.map_or(Cell::Empty, Cell::count)]).collect()
    };
    let report = Report::new(columns, ": ", choices.len(), cells);
    Ok(report.worded(move |row| choices[row].in_words().into()))
}

/// A row for each line of the whole report.
impl Rows for Findings {
    fn source(&self) -> RowSource {
        RowSource::numbered(self.len(true))
    }

    fn columns(&self) -> Vec<Column> {
        vec![Column::new("report", ColumnKind::Text, ANY_WIDTH).shrinking_to(10)]
    }

    fn cells(&self, row: &[usize]) -> Vec<Cell<'_>> {
        vec![Cell::Text(self.line(row[0], true).into())]
    }
}
