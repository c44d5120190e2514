//! One playing card, and a set of cards as bits.

mod face;
mod hand;

use std::fmt;

pub(crate) use self::face::{Face, Printed};
pub(crate) use self::hand::{Hand, JOINS, is_gap, split_rank};
use crate::generate::members;

pub(crate) const DECK: usize = 52;

/// A card's place in the deck `2c 2d 2h 2s 3c … As`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Card(u8);

impl Card {
    pub(crate) const RANKS: &str = "23456789TJQKA";
    pub(crate) const RANK_NAMES: [&str; 13] = [
        "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen",
        "king", "ace",
    ];
    pub(crate) const SUITS: &str = "cdhs";
    pub(crate) const JACK: usize = 9;
    pub(crate) const QUEEN: usize = 10;
    pub(crate) const ACE: usize = 12;

    /// Ranks run from 0 (a two) to 12 (an ace), and suits from 0 (clubs) to 3 (spades).
    pub(crate) fn new(rank: usize, suit: usize) -> Self {
        Self::at(rank * 4 + suit)
    }

    pub(crate) fn at(index: usize) -> Self {
        assert!(index < DECK);
        Self(index as u8)
    }

    pub(crate) fn deck() -> impl Iterator<Item = Self> + Clone {
        (0..DECK).map(Self::at)
    }

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    pub(crate) fn rank(self) -> usize {
        self.index() / 4
    }

    pub(crate) fn suit(self) -> usize {
        self.index() % 4
    }

    /// What the card adds to a sum: an ace 1, a face 10.
    pub(crate) fn pips(self) -> usize {
        if self.rank() == Self::ACE { 1 } else { (self.rank() + 2).min(10) }
    }

    /// The rank where the ace is the lowest: from 0 (an ace) to 12 (a king).
    pub(crate) fn low_rank(self) -> usize {
        (self.rank() + 1) % 13
    }

    pub(crate) fn rank_letter(self) -> char {
        Self::RANKS.as_bytes()[self.rank()].into()
    }

    pub(crate) fn suit_sign(self) -> char {
        ['♣', '♦', '♥', '♠'][self.suit()]
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.rank_letter(), char::from(Self::SUITS.as_bytes()[self.suit()]))
    }
}

/// Sixteen bits for each suit, with a bit for each rank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct CardSet(pub(crate) u64);

impl CardSet {
    pub(crate) const NONE: Self = Self(0);

    /// The cards of one suit that have these ranks.
    #[inline]
    pub(crate) fn in_suit(ranks: usize, suit: usize) -> Self {
        Self((ranks as u64) << (suit * 16))
    }

    #[inline]
    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The cards that are not in the set, in the deck's order.
    pub(crate) fn absent(self) -> impl Iterator<Item = Card> {
        Card::deck().filter(move |&card| !self.contains(card))
    }

    /// Each card that is not in the set, as a set of its own.
    pub(crate) fn others(self) -> Vec<Self> {
        self.absent().map(Self::of).collect()
    }

    /// Visits this set joined with each choice of `draw` cards from `stock`. Each level of the
    /// recursion adds just one card, where a generator of indices would rebuild the whole set.
    pub(crate) fn each_draw(self, stock: &[Self], draw: usize, visit: &mut impl FnMut(Self)) {
        match draw {
            0 => visit(self),
            1 => stock.iter().for_each(|&card| visit(self.and(card))),
            _ => {
                for (place, &card) in stock.iter().enumerate() {
                    self.and(card).each_draw(&stock[place + 1..], draw - 1, visit);
                }
            }
        }
    }

    #[inline]
    pub(crate) fn of(card: Card) -> Self {
        Self(1 << (card.suit() * 16 + card.rank()))
    }

    #[inline]
    pub(crate) fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline]
    pub(crate) fn contains(self, card: Card) -> bool {
        self.0 & Self::of(card).0 != 0
    }

    /// The ranks held in each suit.
    #[inline]
    pub(crate) fn suits(self) -> [usize; 4] {
        [0, 16, 32, 48].map(|shift| (self.0 >> shift) as usize & 0x1fff)
    }

    #[inline]
    pub(crate) fn cards(self) -> impl Iterator<Item = Card> + Clone {
        members(self.0).map(|bit| Card((bit % 16 * 4 + bit / 16) as u8))
    }
}

impl<'a> FromIterator<&'a Card> for CardSet {
    fn from_iter<I: IntoIterator<Item = &'a Card>>(cards: I) -> Self {
        cards.into_iter().fold(Self::default(), |set, &card| set.and(Self::of(card)))
    }
}
