//! The choices that make a deck, or a search for one.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::rows::{DeckRows, SearchRows, Speller};
use crate::dobble::deck::Deck;
use crate::dobble::notation::Notation;
use crate::dobble::search::Goal;
use crate::dobble::size::Size;
use crate::dobble::symbols::Symbols;
use crate::dobble::word_list;
use crate::error::{Note, Result, bail};
use crate::io::show::{counted, grouped};
use crate::io::strings::Strings;
use crate::query::input::{Input, Noted};
use crate::query::resolver::{Cost, Resolver};
use crate::random::Seed;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum SymbolSet {
    Numbers,
    Emoji,
    Words,
    Typed(Arc<Strings>),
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

    pub(crate) fn path_mut(&mut self) -> Option<&mut PathBuf> {
        match self {
            Self::From(from) => from.path_mut(),
            _ => None,
        }
    }

    pub(crate) fn read(&self, resolver: &Resolver) -> Result<Symbols> {
        let symbols = match self {
            Self::Numbers => return Ok(Symbols::Numbers),
            Self::Emoji => return Ok(Symbols::Emoji),
            Self::Words => return Ok(Symbols::Words),
            Self::Typed(names) => {
                let cost = Cost::Short.moment_or(names.len() <= 1000);
                resolver.cached(self.clone(), cost, || Symbols::typed(names.iter()))?
            }
            Self::From(from) => {
                let read = resolver.cached(self.clone(), Cost::Short, || {
                    match from.path().filter(|path| path.is_dir()) {
                        Some(folder) => {
                            let value =
                                Symbols::pictures_in(folder).map_err(|error| from.blame(error))?;
                            Ok(Noted {
                                notes: value.notes().iter().cloned().map(Note::from).collect(),
                                value,
                            })
                        }
                        None => from.read(resolver, word_list::read),
                    }
                })?;
                resolver.note(read.notes.clone());
                return Ok(read.value.clone());
            }
        };
        Ok(Symbols::clone(&symbols))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct DeckSpec {
    pub(crate) size: Size,
    /// The symbols to use. By default all of one's own, or those of a full deck.
    pub(crate) pool: Option<usize>,
    /// By default as many as there can be.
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
        let rows =
            DeckRows { speller: Speller::new(symbols, notation, deck.symbols()), deck, seed };
        resolver.note((!rows.deck.is_full()).then(|| rows.deck.verdict()));
        resolver.note(rows.unused());
        Ok(rows)
    }

    pub(crate) fn search(&self, resolver: &Resolver) -> Result<SearchRows> {
        let (symbols, pool) = self.read_symbols(resolver)?;
        let pool = self.pool.unwrap_or(pool.min(self.size.full()));
        let goal = Goal::new(self.size, Some(pool), self.cards)?;
        resolver.note(goal.warning());
        Ok(SearchRows { speller: Speller::new(symbols, self.notation, goal.pool), goal })
    }
}
