//! The valid decks that all others are cut from.

use itertools::Itertools;

use super::net::Net;
use super::search::deepest_path;
use super::size::Size;

#[derive(Debug)]
pub(super) enum Base {
    /// A card is a line and a symbol a point.
    Net(Net),
    /// Each card's symbols, and each symbol's cards.
    Listed(Vec<Vec<usize>>, Vec<Vec<usize>>),
}

impl Base {
    /// The projective plane of this size. Where there is none, a short search finds more cards than
    /// a net has, so a net is used only for sizes that are too large to search.
    pub(super) fn best(size: Size) -> Option<Self> {
        match Net::new(size.get() - 1) {
            Some(net) if net.is_plane() => Some(Self::Net(net)),
            net => deepest_path(size).map(Self::listed).or(net.map(Self::Net)),
        }
    }

    /// n + 1 cards with a symbol for each pair: the fewest symbols that so few cards can have.
    pub(super) fn pairs(size: Size) -> Self {
        let mut cards = vec![Vec::new(); size.get() + 1];
        for (symbol, pair) in (0..cards.len()).array_combinations::<2>().enumerate() {
            pair.into_iter().for_each(|card| cards[card].push(symbol));
        }
        Self::listed(cards)
    }

    fn listed(cards: Vec<Vec<usize>>) -> Self {
        let mut holders = vec![Vec::new(); cards.iter().flatten().max().map_or(0, |top| top + 1)];
        for (card, symbols) in cards.iter().enumerate() {
            symbols.iter().for_each(|&symbol| holders[symbol].push(card));
        }
        Self::Listed(cards, holders)
    }

    /// How many cards and symbols it has.
    pub(super) fn extent(&self) -> (usize, usize) {
        match self {
            Self::Net(net) => (net.lines(), net.points()),
            Self::Listed(cards, holders) => (cards.len(), holders.len()),
        }
    }

    /// Ascending.
    pub(super) fn card(&self, index: usize) -> Vec<usize> {
        match self {
            Self::Net(net) => net.points_on(index),
            Self::Listed(cards, _) => cards[index].clone(),
        }
    }

    fn holders(&self, symbol: usize) -> Vec<usize> {
        match self {
            Self::Net(net) => net.lines_through(symbol),
            Self::Listed(_, holders) => holders[symbol].clone(),
        }
    }

    /// Symbols of which no three share a card. Leaving these out costs the fewest cards, because
    /// every two of them have a card in common, which is lost only once.
    fn arc(&self) -> Vec<usize> {
        match self {
            Self::Net(net) if net.is_plane() => net.arc(),
            _ => Vec::new(),
        }
    }

    /// Orders the cards so that each start of the order uses few symbols, and gives each card with
    /// the symbols used so far. It works from the end, dropping the rarest symbol and its cards.
    pub(super) fn thrifty_order(&self) -> Vec<(usize, usize)> {
        let (cards, symbols) = self.extent();
        let mut counts = vec![0u8; symbols];
        (0..cards).flat_map(|card| self.card(card)).for_each(|symbol| counts[symbol] += 1);
        let mut used = counts.iter().filter(|&&count| count > 0).count();
        let (mut dropped, mut order, mut arc) = (vec![false; cards], Vec::new(), self.arc());
        while used > 0 {
            let least = counts.iter().map(|count| count.wrapping_sub(1)).min().unwrap_or(0) + 1;
            let rarest = arc.pop().or_else(|| counts.iter().rposition(|&count| count == least));
            for card in self.holders(rarest.unwrap_or(0)) {
                if !std::mem::replace(&mut dropped[card], true) {
                    order.push((card, used));
                    for symbol in self.card(card) {
                        counts[symbol] -= 1;
                        used -= usize::from(counts[symbol] == 0);
                    }
                }
            }
        }
        order.reverse();
        order
    }
}
