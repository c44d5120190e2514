//! The cards on the table: what each player holds, the board, and the cards that are out of play.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::range::{RANDOM, Range};
use super::{Card, CardSet, Hand};
use crate::error::{Result, bail};
use crate::io::show::quoted;
use crate::named::stored_as_text;

/// What is known of one player's cards.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Holding {
    /// The known cards, which may be all, some or none. The rest are dealt at random.
    Cards(Hand),
    Range(Range),
}

/// Stands for a card that is dealt at random.
pub(crate) const UNKNOWN: &str = "Xx";

impl Default for Holding {
    fn default() -> Self {
        Self::Cards(Hand::default())
    }
}

impl Holding {
    pub(crate) fn known(&self) -> &[Card] {
        match self {
            Self::Cards(cards) => cards,
            Self::Range(_) => &[],
        }
    }

    pub(crate) fn range(&self) -> Option<&Range> {
        match self {
            Self::Cards(_) => None,
            Self::Range(range) => Some(range),
        }
    }

    /// The holding as one word, padded with `Xx` to the `size` cards that a player has.
    pub(crate) fn to_text(&self, size: usize) -> String {
        match self {
            Self::Cards(cards) if !cards.is_empty() => {
                cards.iter().join("") + &UNKNOWN.repeat(size.saturating_sub(cards.len()))
            }
            other => other.to_string(),
        }
    }

    /// The inverse of `Display`. A comma tells the range `AsKs,QhQd` from a hand of four cards.
    fn stored(text: &str) -> Result<Self> {
        match Hand::parse(text) {
            Ok(cards) if !text.contains(',') => Ok(Self::Cards(cards)),
            _ if text == RANDOM => Ok(Self::default()),
            _ => Range::parse(text).map(Self::from),
        }
    }
}

/// A range of one hand becomes that hand. An empty range, or `random`, becomes unknown cards.
impl From<Range> for Holding {
    fn from(range: Range) -> Self {
        match range.hands(CardSet::NONE).take(2).collect_vec()[..] {
            [] => Self::default(),
            [(only, _)] => Self::Cards(only.cards().sorted().rev().collect()),
            _ if range.to_string() == RANDOM => Self::default(),
            _ => Self::Range(range),
        }
    }
}

impl fmt::Display for Holding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Cards(cards) if cards.is_empty() => f.write_str(RANDOM),
            Self::Cards(cards) => cards.fmt(f),
            Self::Range(range) => range.fmt(f),
        }
    }
}

stored_as_text!(Holding, ToString::to_string, Holding::stored);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Deal {
    /// The first player is the user.
    pub(crate) players: Vec<Holding>,
    /// The cards that all players share.
    pub(crate) board: Hand,
    /// Cards that nobody holds and that cannot come.
    pub(crate) dead: Hand,
}

impl Deal {
    /// The first player's known cards.
    pub(crate) fn hand(&self) -> &[Card] {
        self.players.first().map_or(&[], Holding::known)
    }

    /// The first player's range, if they have one.
    pub(crate) fn range(&self) -> Option<&Range> {
        self.players.first()?.range()
    }

    /// The first player's known cards, and then the board.
    pub(crate) fn cards(&self) -> Hand {
        self.hand().iter().chain(&*self.board).copied().collect()
    }

    /// Every card whose place is known.
    pub(crate) fn seen(&self) -> CardSet {
        let held = self.players.iter().flat_map(Holding::known);
        held.chain(&*self.board).chain(&*self.dead).collect()
    }

    /// Says so if every hand of some range needs a card that is somewhere else.
    pub(crate) fn check_ranges(&self) -> Result<()> {
        let mut ranges = self.players.iter().filter_map(Holding::range);
        if let Some(range) = ranges.find(|range| range.hands(self.seen()).next().is_none()) {
            let range = quoted(&range.to_string());
            bail!("every hand of {range} needs a card that is somewhere else: widen that range");
        }
        Ok(())
    }

    /// Puts a card back in the deck, wherever it is.
    pub(crate) fn remove(&mut self, card: Card) {
        for player in &mut self.players {
            if let Holding::Cards(cards) = player {
                cards.remove(card);
            }
        }
        self.board.remove(card);
        self.dead.remove(card);
    }
}
