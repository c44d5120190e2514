//! Three-card poker: the best three of three to seven cards.

use std::ops::RangeInclusive;

use super::{Game, Score};
use crate::cards::ranks::{self, best_three, highest};
use crate::cards::{Card, CardSet};

pub(super) struct ThreeCard;

impl Game for ThreeCard {
    fn name(&self) -> &'static str {
        "three-card"
    }

    fn title(&self) -> &'static str {
        "Three-card poker"
    }

    fn about(&self) -> &'static str {
        "Three-card poker: the best three of your cards"
    }

    fn results(&self) -> &'static [&'static str] {
        &["high card", "pair", "flush", "straight", "three of a kind", "straight flush"]
    }

    fn sizes(&self) -> RangeInclusive<usize> {
        3..=7
    }

    #[inline(always)]
    fn score(&self, cards: CardSet, _: Option<Card>) -> Score {
        let straights = |set| ranks::runs(ranks::with_low_ace(set), 3);
        let suits = cards.suits();
        let suited = suits.iter().fold(0, |starts, &suit| starts | straights(suit));
        let [any, twice, thrice, _] = ranks::repeats(cards);
        if suited != 0 {
            return Score::new(5, highest(suited));
        } else if thrice != 0 {
            return Score::new(4, highest(thrice));
        } else if straights(any) != 0 {
            return Score::new(3, highest(straights(any)));
        }
        let flushes = suits.into_iter().filter(|&suit| ranks::size(suit) >= 3);
        match flushes.map(best_three).max() {
            Some(order) => Score::new(2, order),
            None if twice == 0 => Score::new(0, best_three(any)),
            None => Score::new(1, highest(twice) * 13 + highest(any ^ (1 << highest(twice)))),
        }
    }
}
