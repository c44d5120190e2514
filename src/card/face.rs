//! What is printed on a card of any deck.

use std::fmt;
use std::sync::Arc;

use super::Card;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Face {
    Standard(Card),
    Other(Arc<Printed>),
}

/// A card of a person's own deck. One that has only a name has that as its rank.
#[derive(Debug, PartialEq)]
pub(crate) struct Printed {
    pub(crate) rank: String,
    pub(crate) suit: String,
    /// The two as the screen shows them, and as it does where room is short.
    pub(crate) shown: [[String; 2]; 2],
}

impl Face {
    pub(crate) fn named(name: &str, short: &str) -> Self {
        let shown = [name, short].map(|name| [name.into(), String::new()]);
        Self::Other(Arc::new(Printed { rank: name.into(), suit: String::new(), shown }))
    }

    /// What stands between these cards so that they can be told apart.
    pub(crate) fn gap(faces: &[Self]) -> &'static str {
        let has_spaces = |face: &Self| match face {
            Self::Standard(_) => false,
            Self::Other(card) => {
                [&card.rank, &card.suit].iter().any(|it| it.contains(char::is_whitespace))
            }
        };
        if faces.iter().any(has_spaces) { ", " } else { " " }
    }

    /// Its rank and its suit as the screen shows them.
    pub(crate) fn shown(&self, is_short: bool) -> [String; 2] {
        match self {
            Self::Standard(card) => [card.rank_letter(), card.suit_sign()].map(String::from),
            Self::Other(card) => card.shown[usize::from(is_short)].clone(),
        }
    }
}

impl From<Card> for Face {
    fn from(card: Card) -> Self {
        Self::Standard(card)
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Standard(card) => card.fmt(f),
            Self::Other(card) => write!(f, "{}{}", card.rank, card.suit),
        }
    }
}
