//! The choices that make a deck, or a search for one.

use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::deck::Deck;
use super::faces::DeckFaces;
use super::notation::{CardWriter, Notation};
use super::plan;
use super::search::Goal;
use super::size::Size;
use super::symbols::{FaceId, OwnSymbol, SymbolSet, Symbols};
use crate::error::{Result, bail};
use crate::io::show::{at_most, clip, counted, grouped};
use crate::random::Seed;
use crate::resolver::{Cost, Resolver};
use crate::source::Stream;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct DeckSpec {
    pub(crate) size: Size,
    /// How many symbols to use. The default is all of a person's own, or else as many as a full
    /// deck needs.
    pub(crate) pool: Option<usize>,
    /// How many cards to make. The default is as many as possible.
    pub(crate) cards: Option<usize>,
    pub(crate) symbols: SymbolSet,
    /// Shuffles the cards and the symbols.
    pub(crate) seed: Option<Seed>,
    pub(crate) notation: Notation,
}

impl Default for DeckSpec {
    fn default() -> Self {
        let (symbols, notation) = (SymbolSet::Emoji, Notation::Symbols);
        Self { size: Size::RETAIL, pool: None, cards: None, symbols, seed: None, notation }
    }
}

impl DeckSpec {
    /// The symbols, and how many of them there are to use.
    fn read_symbols(&self, resolver: &Resolver) -> Result<(Symbols, usize)> {
        let symbols = self.symbols.read(resolver)?;
        let pool = self.pool.or(symbols.count()).unwrap_or(self.size.full());
        match symbols.count() {
            Some(count) if count < pool => bail!(
                "a pool of {} is more than your {}: lower it, or add symbols",
                grouped(pool),
                counted(count, "symbol")
            ),
            _ => Ok((symbols, pool)),
        }
    }

    pub(crate) fn deck(&self, resolver: &Resolver) -> Result<BuiltDeck> {
        let Self { size, cards, seed, notation, .. } = *self;
        let (symbols, pool) = self.read_symbols(resolver)?;
        let cost = Cost::Short.moment_or(Deck::is_quick(size, pool, cards));
        let deck = resolver.cached((size, pool, cards, seed), cost, || {
            Deck::build(size, pool, cards, seed.map(|seed| seed.0))
        })?;
        let has_faces = (0..deck.symbols()).any(|symbol| symbols.has_two_faces(symbol));
        let writer = CardWriter::new(symbols, notation, deck.symbols());
        let mut built = BuiltDeck { writer, deck, with_faces: None };
        resolver.note((!built.deck.is_full()).then(|| built.deck.verdict()));
        resolver.note(built.unused_by_name());
        if has_faces {
            let faces = self.faces(&built, resolver)?;
            resolver.note(faces.note());
            built.with_faces = Some(faces);
        }
        Ok(built)
    }

    /// Every card of this spec's `built` deck, with the faces that it shows.
    pub(super) fn faces(&self, built: &BuiltDeck, resolver: &Resolver) -> Result<Arc<DeckFaces>> {
        let cost = Cost::Short.moment_or(built.deck.len() <= 200);
        resolver.cached(Self { notation: Notation::Symbols, ..self.clone() }, cost, || {
            Ok(DeckFaces::new(built.writer.symbols.clone(), built.deck.cards()))
        })
    }

    /// Changes the card size to the one that gives the most cards, if the number of symbols is
    /// limited.
    pub(crate) fn at_its_largest(self, resolver: &Resolver) -> Result<Self> {
        match self.pool.or(self.symbols.read(resolver)?.count()) {
            Some(pool) => Ok(Self { size: plan::largest(pool)?, ..self }),
            None => Ok(self),
        }
    }

    pub(crate) fn search(&self, resolver: &Resolver) -> Result<Search> {
        let (symbols, pool) = self.read_symbols(resolver)?;
        let pool = self.pool.unwrap_or(pool.min(self.size.full()));
        let goal = Goal::new(self.size, Some(pool), self.cards)?;
        resolver.note(goal.warning());
        Ok(Search { writer: CardWriter::new(symbols, self.notation, goal.pool), goal })
    }
}

/// A search, and how its cards are written.
pub(crate) struct Search {
    pub(crate) goal: Goal,
    pub(crate) writer: CardWriter,
}

/// A deck with its symbols.
#[derive(Clone)]
pub(crate) struct BuiltDeck {
    pub(crate) deck: Arc<Deck>,
    pub(crate) writer: CardWriter,
    /// The face that each card shows of each symbol. None unless some symbol has two faces.
    with_faces: Option<Arc<DeckFaces>>,
}

impl BuiltDeck {
    pub(crate) fn faces(&self, card: usize) -> Vec<FaceId> {
        let first = |symbol| FaceId { symbol, is_second: false };
        match &self.with_faces {
            Some(faces) => faces.cards[card].clone(),
            None => self.deck.card(card).into_iter().map(first).collect(),
        }
    }

    /// Those of a person's own symbols that the deck leaves out.
    fn spare(&self) -> &[OwnSymbol] {
        self.writer.symbols.own().get(self.deck.symbols()..).unwrap_or_default()
    }

    /// Says how many symbols are left out, and what would use them.
    pub(crate) fn unused(&self) -> Option<String> {
        let spare = Some(self.spare()).filter(|spare| !spare.is_empty())?;
        let are_pictures =
            spare.iter().all(|symbol| symbol.first.picture.is_some() && symbol.second.is_none());
        let count = counted(spare.len(), if are_pictures { "picture" } else { "symbol" });
        let verb = if spare.len() == 1 { "is" } else { "are" };
        let way = plan::way_to_more(self.deck.symbols() + spare.len(), self.deck.len());
        Some([format!("{count} {verb} unused")].into_iter().chain(way).join("; "))
    }

    fn unused_by_name(&self) -> Option<String> {
        /// This is enough to name every spare pupil when the symbols are a school class.
        const MOST_NAMED: usize = 30;
        let spare = self.spare();
        let name = |symbol: &OwnSymbol| clip(&symbol.label(), 40).into_owned();
        let names = at_most(MOST_NAMED, spare.iter().map(name), spare.len());
        Some(format!("{}. Left out: {names}", self.unused()?))
    }
}
