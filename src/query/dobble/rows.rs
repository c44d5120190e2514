//! A deck's cards and a search's sets as rows.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::Arc;

use itertools::Itertools;

use crate::dobble::deck::Deck;
use crate::dobble::edition::Edition;
use crate::dobble::notation::Notation;
use crate::dobble::search::Goal;
use crate::dobble::symbols::{FaceId, OwnSymbol, Symbols, identity};
use crate::dobble::{plan, primes};
use crate::error::Result;
use crate::generate::{BigUint, Combinations};
use crate::io::format::{needs_quotes, quoted_if_needed};
use crate::io::show::{clip, counted, grouped};
use crate::progress::Progress;
use crate::query::column::{Cell, Column, ColumnKind};
use crate::query::rows::{Rows, first_where};
use crate::source::{RowSource, Stream, Visitor};
use crate::table::typed::split_typed;

/// A column of symbols takes whatever room there is.
pub(super) const ANY_WIDTH: usize = 1000;

/// Spells a card in one notation.
pub(crate) struct CardWriter {
    pub(crate) symbols: Symbols,
    pub(crate) notation: Notation,
    pub(crate) primes: Vec<u32>,
    /// What stands between a card's symbols.
    pub(crate) sep: &'static str,
}

impl CardWriter {
    /// For cards that use the first `count` symbols.
    pub(super) fn new(symbols: Symbols, notation: Notation, count: usize) -> Self {
        let is_awkward = |name: &String| name.contains(' ') || needs_quotes(name);
        let awkward = notation == Notation::Symbols
            && symbols.custom().is_some_and(|custom| custom.names[..count].iter().any(is_awkward));
        Self {
            symbols,
            notation,
            primes: primes::first(count),
            sep: if awkward { ", " } else { " " },
        }
    }

    pub(crate) fn product(&self, card: &[usize]) -> BigUint {
        primes::product(card, &self.primes)
    }

    fn parts(&self, card: &[usize]) -> Vec<Cow<'_, str>> {
        match self.notation {
            Notation::Symbols => card.iter().map(|&symbol| self.symbols.name(symbol)).collect(),
            Notation::Primes => vec![self.product(card).to_string().into()],
            Notation::Matrix => {
                let mut bits = vec![Cow::from("0"); self.primes.len()];
                card.iter().for_each(|&symbol| bits[symbol] = "1".into());
                bits
            }
        }
    }

    fn push_line(&self, card: &[usize], sep: &str, out: &mut String) {
        let (mut gap, quotes) = ("", sep == ", ");
        for part in self.parts(card) {
            let part = if quotes { quoted_if_needed(&part) } else { Cow::from(&*part) };
            out.extend([std::mem::replace(&mut gap, sep), &part]);
        }
    }

    pub(crate) fn line(&self, card: &[usize]) -> String {
        let mut line = String::new();
        self.push_line(card, self.sep, &mut line);
        line
    }
}

pub(crate) struct DeckRows {
    pub(crate) deck: Arc<Deck>,
    pub(crate) writer: CardWriter,
    /// The face that each card shows of each symbol. None unless some symbol has two faces.
    pub(super) with_faces: Option<Arc<Edition>>,
}

impl DeckRows {
    pub(crate) fn faces(&self, card: usize) -> Vec<FaceId> {
        let first = |symbol| FaceId { symbol, is_second: false };
        match &self.with_faces {
            Some(edition) => edition.cards[card].clone(),
            None => self.deck.card(card).into_iter().map(first).collect(),
        }
    }

    /// Those of a person's own symbols that the deck leaves out.
    fn spare(&self) -> &[OwnSymbol] {
        self.writer
            .symbols
            .custom()
            .and_then(|custom| custom.all.get(self.deck.symbols()..))
            .unwrap_or_default()
    }

    /// Says how many symbols are left out, and what would use them.
    pub(crate) fn unused(&self) -> Option<String> {
        let spare = Some(self.spare()).filter(|spare| !spare.is_empty())?;
        let are_pictures =
            spare.iter().all(|symbol| symbol.first.picture.is_some() && symbol.second.is_none());
        let count = counted(spare.len(), if are_pictures { "picture" } else { "symbol" });
        let verb = if spare.len() == 1 { "is" } else { "are" };
        let way = plan::way_to_more(self.deck.symbols() + spare.len(), self.deck.len());
        Some(format!(
            "{count} {verb} unused{}",
            way.map(|way| format!("; {way}")).unwrap_or_default()
        ))
    }

    pub(super) fn unused_by_name(&self) -> Option<String> {
        /// This is enough to name every spare pupil when the symbols are a school class.
        const MOST_NAMED: usize = 30;
        let spare = self.spare();
        let mut names = spare
            .iter()
            .take(MOST_NAMED)
            .map(|symbol| clip(&symbol.label(), 40).into_owned())
            .join(", ");
        if spare.len() > MOST_NAMED {
            names += &format!(" and {} more", grouped(spare.len() - MOST_NAMED));
        }
        Some(format!("{}. Left out: {names}", self.unused()?))
    }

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

impl Rows for DeckRows {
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
        matches!(
            (&self.writer.symbols, self.writer.notation),
            (Symbols::Numbers, Notation::Symbols)
        )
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

/// A row is a set of cards: their symbols end to end.
pub(crate) struct SearchRows {
    pub(crate) goal: Goal,
    pub(crate) writer: CardWriter,
}

impl SearchRows {
    fn cards(&self, row: &[usize]) -> Vec<Cow<'_, str>> {
        let cards = row.chunks(self.goal.size.get());
        if self.writer.notation == Notation::Primes {
            let products = cards.map(|card| self.writer.product(card)).sorted();
            return products.map(|product| product.to_string().into()).collect();
        }
        cards.map(|card| self.writer.line(card).into()).collect()
    }
}

impl Stream for Goal {
    fn visit(&self, after: &[usize], progress: &Progress, visitor: Visitor) -> Result<()> {
        self.each_set(after, progress, visitor)
    }

    fn count(&self, progress: &Progress) -> Result<BigUint> {
        Goal::count(self, progress).map(BigUint::from)
    }

    fn warning(&self) -> Option<String> {
        Goal::warning(self)
    }
}

impl Rows for SearchRows {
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
