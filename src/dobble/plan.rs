//! Which decks a number of pictures allows.

use super::deck::{most_cards, symbols_needed};
use super::size::{FullDeck, Size};
use crate::error::{Result, bail};

#[derive(Debug)]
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
    // Larger cards than these would be so few that they could not even make the deck of pairs.
    let sizes = Size::all().take_while(|size| size.get() * (size.get() + 1) / 2 <= pool);
    let choice = |size: Size| {
        let cards = most_cards(size, pool);
        let missing =
            (size.full_deck() == FullDeck::Known).then(|| size.full().saturating_sub(pool));
        Choice { size, cards, symbols: symbols_needed(size, cards).unwrap_or(pool), missing }
    };
    Ok(sizes.map(choice).collect())
}

/// The size that gives the most cards.
pub(crate) fn largest(pool: usize) -> Result<Size> {
    let best = plan(pool)?.into_iter().max_by_key(|choice| (choice.cards, choice.size));
    Ok(best.map_or(Size::RETAIL, |choice| choice.size))
}
