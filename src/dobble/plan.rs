//! Which decks a number of pictures allows.

use super::deck::{most_cards, symbols_needed};
use super::size::Size;
use crate::error::{Result, bail};
use crate::io::show::{counted, grouped};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice {
    pub(crate) size: Size,
    pub(crate) cards: usize,
    pub(crate) symbols: usize,
    /// The pictures still needed for the full deck, where one is known.
    pub(crate) missing: Option<usize>,
}

/// Each size that gives a game, smallest first.
pub(crate) fn plan(pool: usize) -> Result<Vec<Choice>> {
    if pool < 3 {
        bail!("the smallest deck needs 3 symbols, and there are only {pool}");
    }
    // For larger cards there are too few symbols even for the deck of pairs, which has n + 1 cards.
    let sizes = Size::all().take_while(|size| size.get() * (size.get() + 1) / 2 <= pool);
    let choice = |size: Size| {
        let cards = most_cards(size, pool);
        let missing = size.has_full_deck().then(|| size.full().saturating_sub(pool));
        Choice { size, cards, symbols: symbols_needed(size, cards).unwrap_or(pool), missing }
    };
    Ok(sizes.map(choice).collect())
}

/// The size that gives the most cards.
pub(crate) fn largest(pool: usize) -> Result<Size> {
    let best = plan(pool)?.into_iter().max_by_key(|choice| (choice.cards, choice.size));
    Ok(best.map_or(Size::RETAIL, |choice| choice.size))
}

/// Advice on getting more than `cards` cards from `pool` symbols: the largest full deck that they
/// allow, or else how many more symbols the next full deck needs.
pub(crate) fn way_to_more(pool: usize, cards: usize) -> Option<String> {
    let full = || Size::all().filter(|size| size.has_full_deck());
    let deck = |size: Size| format!("a deck of {}", counted(size.full(), "card"));
    match full().rfind(|size| size.full() <= pool).filter(|size| size.full() > cards) {
        Some(size) => Some(format!("with {size} on a card they make {}", deck(size))),
        None => full().find(|size| size.full() > pool).map(|size| match size.full() - pool {
            1 => format!("1 more makes {}", deck(size)),
            more => format!("{} more make {}", grouped(more), deck(size)),
        }),
    }
}

impl Choice {
    /// The deck, and how far it is from a full one.
    pub(crate) fn in_words(&self) -> [String; 2] {
        let Self { size, cards, symbols, missing } = *self;
        let outlook = match missing {
            Some(0) => "a full deck".to_owned(),
            Some(more) => {
                format!("{} for the full {}", counted(more, "more picture"), grouped(size.full()))
            }
            None => size.obstacle().unwrap_or_default(),
        };
        let (cards, symbols) = (counted(cards, "card"), counted(symbols, "picture"));
        [format!("{cards} of {size}, using {symbols}"), outlook]
    }
}
