//! A deck's symbols as rows, used or not.

use std::sync::Arc;

use super::rows::{ANY_WIDTH, DeckRows};
use super::spec::DeckSpec;
use crate::dobble::symbols::{OwnSymbol, Symbols};
use crate::error::Result;
use crate::query::column::{Cell, Column, ColumnKind};
use crate::query::rows::Rows;
use crate::resolver::{Cost, Resolver};
use crate::source::RowSource;

pub(crate) struct SymbolRows {
    pub(crate) deck: DeckRows,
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

    pub(crate) fn all(&self) -> Vec<OwnSymbol> {
        (0..self.len()).map(|symbol| self.symbols().get(symbol).into_owned()).collect()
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
