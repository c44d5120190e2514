//! Counts a deck's faults, card by card, each against the cards after it.

use std::collections::HashMap;

use itertools::Itertools;

use crate::dobble::incidence::Incidence;
use crate::io::show::counted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FaultKind {
    WrongSize,
    Repeated,
    NoneShared,
    SeveralShared,
}

impl FaultKind {
    pub(super) const ALL: [Self; 4] =
        [Self::WrongSize, Self::Repeated, Self::NoneShared, Self::SeveralShared];

    pub(super) fn of_pair(deck: &Incidence, a: usize, b: usize, shared: u16) -> Option<Self> {
        let size = deck.cards[a].len();
        match shared {
            _ if usize::from(shared) == size && size == deck.cards[b].len() => Some(Self::Repeated),
            0 => Some(Self::NoneShared),
            1 => None,
            _ => Some(Self::SeveralShared),
        }
    }

    pub(super) fn heading(self, count: usize) -> String {
        let (noun, what) = match self {
            Self::WrongSize => ("card", "of the wrong size"),
            Self::Repeated => ("pair", "of the same card twice"),
            Self::NoneShared => ("pair", "with no shared symbol"),
            Self::SeveralShared => ("pair", "with several shared symbols"),
        };
        format!("{} {what}:", counted(count, noun))
    }
}

pub(super) struct FaultTally<'a> {
    deck: &'a Incidence,
    /// The faults of each kind so far.
    pub(super) totals: [usize; 4],
    /// How many faults each card has a part in. It is complete for the cards that have been taken.
    pub(super) by_card: Vec<usize>,
    /// How many symbols the current card shares with each later one. Between cards it is all zeros.
    shared: Vec<u16>,
    /// How many cards went through [`Self::take_in_bulk`], and for each symbol, how many of them
    /// had it as their commonest. Such a card does not update `by_card` for the later cards that
    /// share nothing with it, so each later card works that out from these.
    in_bulk: usize,
    commonest_of: Vec<usize>,
    /// For each card, how many cards taken in bulk share a symbol with it, though not their
    /// commonest.
    reached: Vec<usize>,
    /// For each card with fewer than two symbols, how many copies of it have been taken, and how
    /// many there are in all.
    twins: HashMap<&'a [usize], (usize, usize)>,
}

impl<'a> FaultTally<'a> {
    pub(super) fn new(deck: &'a Incidence) -> Self {
        let count = deck.cards.len();
        let small = deck.cards.iter().map(Vec::as_slice).filter(|card| card.len() <= 1).counts();
        Self {
            deck,
            totals: [0; 4],
            by_card: vec![0; count],
            shared: vec![0; count],
            in_bulk: 0,
            commonest_of: vec![0; deck.holders.len()],
            reached: vec![0; count],
            twins: small.into_iter().map(|(card, all)| (card, (0, all))).collect(),
        }
    }

    /// The cards must be taken in order.
    pub(super) fn take(&mut self, card: usize) {
        let (deck, symbols) = (self.deck, &self.deck.cards[card]);
        let sharing: usize = symbols.iter().map(|&symbol| self.commonest_of[symbol]).sum();
        self.by_card[card] += self.in_bulk - sharing - self.reached[card];
        if symbols.len() != deck.size {
            self.add(FaultKind::WrongSize, card, 1);
        }
        let later = |&symbol: &usize| deck.holders_from(symbol, card + 1).len();
        let commonest = symbols.iter().copied().max_by_key(later);
        let others: usize = symbols.iter().filter(|&&at| Some(at) != commonest).map(later).sum();
        match others * 16 <= deck.cards.len() - card {
            true => self.take_in_bulk(card, commonest),
            false => self.take_pair_by_pair(card),
        }
    }

    fn add(&mut self, kind: FaultKind, card: usize, faults: usize) {
        self.totals[kind as usize] += faults;
        self.by_card[card] += faults;
    }

    fn add_pair(&mut self, card: usize, other: usize, shared: u16) {
        if let Some(kind) = FaultKind::of_pair(self.deck, card, other, shared) {
            self.add(kind, card, 1);
            self.by_card[other] += 1;
        }
    }

    fn take_pair_by_pair(&mut self, card: usize) {
        let later = card + 1..self.shared.len();
        self.deck.count_shared(card, later.start, &mut self.shared);
        if self.shared[later.clone()].iter().fold(0, |bad, count| bad | (count ^ 1)) != 0 {
            later.clone().for_each(|other| self.add_pair(card, other, self.shared[other]));
        }
        self.shared[later].fill(0);
    }

    /// For a card that meets few others except by its commonest symbol. Only those few are looked
    /// at, which keeps a long list of such cards from taking quadratic time.
    fn take_in_bulk(&mut self, card: usize, commonest: Option<usize>) {
        let (deck, symbols, mut met) = (self.deck, &self.deck.cards[card], Vec::new());
        for &symbol in symbols.iter().filter(|&&symbol| Some(symbol) != commonest) {
            for other in deck.holders_from(symbol, card + 1).iter().map(|&other| other as usize) {
                met.extend((self.shared[other] == 0).then_some(other));
                self.shared[other] += 1;
            }
        }
        let holders = commonest.map_or(0, |symbol| deck.holders_from(symbol, card + 1).len());
        let mut strangers = deck.cards.len() - card - 1 - holders;
        for other in met {
            let has_it = commonest.is_some_and(|at| deck.cards[other].binary_search(&at).is_ok());
            let shared = std::mem::take(&mut self.shared[other]) + u16::from(has_it);
            self.add_pair(card, other, shared);
            self.reached[other] += usize::from(!has_it);
            strangers -= usize::from(!has_it);
        }
        if let Some((earlier, all)) = self.twins.get_mut(&symbols[..]) {
            let (earlier, later) = (std::mem::replace(earlier, *earlier + 1), *all - *earlier);
            self.add(FaultKind::Repeated, card, later);
            // Two empty cards have been counted already, as sharing nothing.
            match commonest {
                Some(_) => self.by_card[card] += earlier,
                None => strangers -= later,
            }
        }
        self.add(FaultKind::NoneShared, card, strangers);
        self.in_bulk += 1;
        commonest.into_iter().for_each(|symbol| self.commonest_of[symbol] += 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn the_counts_are_those_of_comparing_every_pair() {
        let mut random = Random::new(1);
        for _ in 0..200 {
            let (symbols, largest) = (2 + random.below(400), 1 + random.below(4));
            let symbol = |random: &mut Random| random.below(symbols) * random.below(2);
            let card = |_| {
                let size = random.below(largest + 1);
                (0..size).map(|_| symbol(&mut random)).sorted().dedup().collect_vec()
            };
            let cards = (0..70).map(card).collect_vec();
            let holding =
                |symbol| (0..70).filter(|&at| cards[at as usize].contains(&symbol)).collect();
            let deck =
                Incidence { holders: (0..symbols).map(holding).collect(), cards, size: largest };

            let (mut totals, mut by_card, cards) = ([0; 4], vec![0; 70], &deck.cards);
            for card in (0..70).filter(|&card| cards[card].len() != largest) {
                totals[FaultKind::WrongSize as usize] += 1;
                by_card[card] += 1;
            }
            for [a, b] in (0..70).array_combinations() {
                let kind = match cards[a].iter().filter(|symbol| cards[b].contains(symbol)).count()
                {
                    _ if cards[a] == cards[b] => FaultKind::Repeated,
                    0 => FaultKind::NoneShared,
                    1 => continue,
                    _ => FaultKind::SeveralShared,
                };
                totals[kind as usize] += 1;
                [a, b].into_iter().for_each(|card| by_card[card] += 1);
            }
            let mut tally = FaultTally::new(&deck);
            (0..70).for_each(|card| tally.take(card));
            assert_eq!((tally.totals, tally.by_card), (totals, by_card));
        }
    }
}
