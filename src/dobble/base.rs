//! The valid decks that all others are cut from.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;

use super::incidence::Incidence;
use super::net::Net;
use super::search::deepest_path;
use super::size::Size;

#[derive(Debug)]
pub(super) struct Base {
    cards: Cards,
    order: OnceLock<Vec<(usize, usize)>>,
}

#[derive(Debug)]
enum Cards {
    /// A card is a line and a symbol a point.
    Net(Net),
    Listed(Incidence),
}

impl Base {
    fn new(cards: Cards) -> Arc<Self> {
        Arc::new(Self { cards, order: OnceLock::new() })
    }

    /// The projective plane of this size. Where there is none, a short search finds more cards than
    /// a net has, so a net is used only for sizes that are too large to search.
    pub(super) fn best(size: Size) -> Option<Arc<Self>> {
        // Planning asks for each many times.
        static BEST: [OnceLock<Option<Arc<Base>>>; Size::MOST + 1] = [const { OnceLock::new() }; _];
        let find = || match Net::new(size.get() - 1) {
            Some(net) if net.is_plane() => Some(Cards::Net(net)),
            net => {
                deepest_path(size).map(Incidence::new).map(Cards::Listed).or(net.map(Cards::Net))
            }
        };
        BEST[size.get()].get_or_init(|| find().map(Self::new)).clone()
    }

    /// n + 1 cards with a symbol for each pair: the fewest symbols that so few cards can have.
    pub(super) fn pairs(size: Size) -> Arc<Self> {
        let mut cards = vec![Vec::new(); size.get() + 1];
        for (symbol, pair) in (0..cards.len()).array_combinations::<2>().enumerate() {
            pair.into_iter().for_each(|card| cards[card].push(symbol));
        }
        Self::new(Cards::Listed(Incidence::new(cards)))
    }

    /// How many cards and symbols it has.
    pub(super) fn extent(&self) -> (usize, usize) {
        match &self.cards {
            Cards::Net(net) => (net.lines(), net.points()),
            Cards::Listed(deck) => (deck.cards.len(), deck.holders.len()),
        }
    }

    /// Ascending.
    pub(super) fn card(&self, index: usize) -> Vec<usize> {
        match &self.cards {
            Cards::Net(net) => net.points_on(index),
            Cards::Listed(deck) => deck.cards[index].clone(),
        }
    }

    fn holders(&self, symbol: usize) -> Vec<usize> {
        match &self.cards {
            Cards::Net(net) => net.lines_through(symbol),
            Cards::Listed(deck) => deck.holders[symbol].iter().map(|&card| card as usize).collect(),
        }
    }

    /// Symbols of which no three share a card. Leaving these out costs the fewest cards, because
    /// every two of them have a card in common, which is lost only once.
    fn arc(&self) -> Vec<usize> {
        match &self.cards {
            Cards::Net(net) if net.is_plane() => net.arc(),
            _ => Vec::new(),
        }
    }

    /// The cards in an order of which each start uses few symbols, each with how many are used so
    /// far.
    pub(super) fn order(&self) -> &[(usize, usize)] {
        self.order.get_or_init(|| self.find_order())
    }

    /// Works from the end, dropping the rarest symbol and its cards.
    fn find_order(&self) -> Vec<(usize, usize)> {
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
