//! The choices that make a deck, or a search for one.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::rows::{CardWriter, DeckRows, SearchRows};
use crate::dobble::deck::Deck;
use crate::dobble::edition::Edition;
use crate::dobble::notation::Notation;
use crate::dobble::plan;
use crate::dobble::search::Goal;
use crate::dobble::size::Size;
use crate::dobble::symbols::word_list::WordList;
use crate::dobble::symbols::{OwnSymbol, Symbols, pictures_in};
use crate::error::{Result, bail};
use crate::input::{Input, Noted};
use crate::io::show::{counted, grouped};
use crate::random::Seed;
use crate::resolver::{Cost, Resolver};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum SymbolSet {
    Numbers,
    Emoji,
    Words,
    Typed(Arc<Vec<OwnSymbol>>),
    /// A symbol a line, or a folder of pictures.
    From(Input),
}

impl SymbolSet {
    pub(crate) const BUILT_IN: [Self; 3] = [Self::Emoji, Self::Words, Self::Numbers];

    pub(crate) fn is_built_in(&self) -> bool {
        Self::BUILT_IN.contains(self)
    }

    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Numbers => "numbers",
            Self::Emoji => "emoji",
            Self::Words => "words",
            Self::Typed(_) | Self::From(_) => "your own",
        }
    }

    /// Symbols as a person types them. Pictures are named from the working folder.
    pub(crate) fn typed<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        Self::Typed(Arc::new(names.map(|name| OwnSymbol::parse(name, Path::new(""))).collect()))
    }

    pub(crate) fn paths_mut(&mut self) -> Vec<&mut PathBuf> {
        match self {
            Self::From(from) => from.path_mut().into_iter().collect(),
            // `make_mut` copies a shared list, so skip it when there is no picture's path to
            // change.
            Self::Typed(all) => match all.iter().any(OwnSymbol::has_a_picture) {
                true => Arc::make_mut(all).iter_mut().flat_map(OwnSymbol::paths_mut).collect(),
                false => Vec::new(),
            },
            _ => Vec::new(),
        }
    }

    pub(crate) fn read(&self, resolver: &Resolver) -> Result<Symbols> {
        let unnoted = |value| Noted { value, notes: Vec::new() };
        let read = match self {
            Self::Numbers => return Ok(Symbols::Numbers),
            Self::Emoji => return Ok(Symbols::Emoji),
            Self::Words => return Ok(Symbols::Words),
            Self::Typed(all) => {
                let cost = Cost::Short.moment_or(all.len() <= 1000);
                resolver.cached(self.clone(), cost, || {
                    Symbols::listed(all.iter().cloned()).map(unnoted)
                })?
            }
            Self::From(from) => resolver.cached(self.clone(), Cost::Short, || {
                match from.path().filter(|path| path.is_dir()) {
                    Some(folder) => {
                        pictures_in(folder).map(unnoted).map_err(|error| from.blame(error))
                    }
                    None => from.read(resolver, |reading| WordList::of(from).read(reading)),
                }
            })?,
        };
        resolver.note(read.notes.clone());
        resolver.note(read.value.notes().to_vec());
        Ok(read.value.clone())
    }
}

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

    pub(crate) fn deck(&self, resolver: &Resolver) -> Result<DeckRows> {
        let Self { size, cards, seed, notation, .. } = *self;
        let (symbols, pool) = self.read_symbols(resolver)?;
        let cost = Cost::Short.moment_or(Deck::is_quick(size, pool, cards));
        let deck = resolver.cached((size, pool, cards, seed), cost, || {
            Deck::build(size, pool, cards, seed.map(|seed| seed.0))
        })?;
        let has_faces = (0..deck.symbols()).any(|symbol| symbols.has_two_faces(symbol));
        let writer = CardWriter::new(symbols, notation, deck.symbols());
        let mut rows = DeckRows { writer, deck, with_faces: None };
        resolver.note((!rows.deck.is_full()).then(|| rows.deck.verdict()));
        resolver.note(rows.unused_by_name());
        if has_faces {
            let edition = self.edition(&rows, resolver)?;
            resolver.note(edition.note_on_faces());
            rows.with_faces = Some(edition);
        }
        Ok(rows)
    }

    /// Every card of this spec's `rows`, with the faces that it shows.
    pub(super) fn edition(&self, rows: &DeckRows, resolver: &Resolver) -> Result<Arc<Edition>> {
        let cost = Cost::Short.moment_or(rows.deck.len() <= 200);
        resolver.cached(Self { notation: Notation::Symbols, ..self.clone() }, cost, || {
            Ok(Edition::new(rows.writer.symbols.clone(), rows.deck.cards()))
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

    pub(crate) fn search(&self, resolver: &Resolver) -> Result<SearchRows> {
        let (symbols, pool) = self.read_symbols(resolver)?;
        let pool = self.pool.unwrap_or(pool.min(self.size.full()));
        let goal = Goal::new(self.size, Some(pool), self.cards)?;
        resolver.note(goal.warning());
        Ok(SearchRows { writer: CardWriter::new(symbols, self.notation, goal.pool), goal })
    }
}
