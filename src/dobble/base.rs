//! The valid decks that all others are cut from.

use itertools::Itertools;

use super::field::Field;
use super::search::deepest_path;
use super::size::Size;

#[derive(Debug)]
pub(super) enum Base {
    /// The projective plane over a field of order q. Index 0 is the point where the vertical lines
    /// meet, 1 + m the point where those of slope m do, and 1 + q + x·q + y the point (x, y).
    /// Lines are numbered alike: (m, c) is y = m·x - c. That is symmetric in point and line, so
    /// the cards that hold symbol i have the numbers of the symbols on card i.
    Plane(Field),
    /// Each card's symbols, and each symbol's cards.
    Listed(Vec<Vec<usize>>, Vec<Vec<usize>>),
}

impl Base {
    pub(super) fn plane(size: Size) -> Option<Self> {
        Field::new(size.get() - 1).map(Self::Plane)
    }

    /// n + 1 cards with a symbol for each pair: the fewest symbols that so few cards can have.
    pub(super) fn pairs(size: Size) -> Self {
        let mut cards = vec![Vec::new(); size.get() + 1];
        for (symbol, pair) in (0..cards.len()).array_combinations::<2>().enumerate() {
            pair.into_iter().for_each(|card| cards[card].push(symbol));
        }
        Self::listed(cards)
    }

    pub(super) fn searched(size: Size) -> Option<Self> {
        deepest_path(size).map(Self::listed)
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
            Self::Plane(field) => [field.order() * (field.order() + 1) + 1; 2].into(),
            Self::Listed(cards, holders) => (cards.len(), holders.len()),
        }
    }

    /// Ascending.
    pub(super) fn card(&self, index: usize) -> Vec<usize> {
        let field = match self {
            Self::Plane(field) => field,
            Self::Listed(cards, _) => return cards[index].clone(),
        };
        let q = field.order();
        if index <= q {
            return std::iter::once(0).chain(1 + index * q..=q + index * q).collect();
        }
        let (m, c) = ((index - 1) / q - 1, (index - 1) % q);
        let points = (0..q).map(|x| 1 + q + x * q + field.subtract(field.multiply(m, x), c));
        std::iter::once(1 + m).chain(points).collect()
    }

    fn holders(&self, symbol: usize) -> Vec<usize> {
        match self {
            Self::Plane(_) => self.card(symbol),
            Self::Listed(_, holders) => holders[symbol].clone(),
        }
    }

    /// Symbols of which no three share a card: the parabola y = x² and its point at infinity.
    /// Leaving these out costs the fewest cards, as every two of them lose one card together.
    fn arc(&self) -> Vec<usize> {
        let Self::Plane(field) = self else { return Vec::new() };
        let q = field.order();
        (0..q).map(|x| 1 + q + x * q + field.multiply(x, x)).chain([0]).collect()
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
