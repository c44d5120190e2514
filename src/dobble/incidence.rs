//! A deck in two forms: the symbols of each card, and the cards of each symbol.

use itertools::Itertools;

use crate::read::commonest;

#[derive(Clone, Debug)]
pub(super) struct Incidence {
    /// Each card's different symbols, ascending.
    pub(super) cards: Vec<Vec<usize>>,
    /// Each symbol's cards, ascending.
    pub(super) holders: Vec<Vec<u32>>,
    /// The commonest size of card.
    pub(super) size: usize,
}

impl Incidence {
    pub(super) fn new(cards: Vec<Vec<usize>>) -> Self {
        let mut holders = vec![Vec::new(); cards.iter().flatten().max().map_or(0, |top| top + 1)];
        for (card, symbols) in (0..).zip(&cards) {
            symbols.iter().for_each(|&symbol| holders[symbol].push(card));
        }
        let size = commonest(cards.iter().map(Vec::len)).unwrap_or(0);
        Self { cards, holders, size }
    }

    /// Counts the symbols that `card` shares with each card from `first` on. This takes a step for
    /// each shared symbol, which is far fewer than comparing the cards symbol by symbol.
    pub(super) fn count_shared(&self, card: usize, first: usize, shared: &mut [u16]) {
        shared[first..].fill(0);
        for &symbol in &self.cards[card] {
            let later = self.holders_from(symbol, first);
            later.iter().for_each(|&other| shared[other as usize] += 1);
        }
    }

    /// The cards from `first` on that have a symbol.
    pub(super) fn holders_from(&self, symbol: usize, first: usize) -> &[u32] {
        let holders = &self.holders[symbol];
        &holders[holders.partition_point(|&other| (other as usize) < first)..]
    }

    /// The symbols that are on some card.
    pub(super) fn used(&self) -> impl Iterator<Item = usize> {
        self.holders.iter().positions(|cards| !cards.is_empty())
    }
}
