//! Niuniu: three cards make a multiple of ten, and the other two name the bull.

use super::{Game, Score};
use crate::cards::{Card, CardSet};

pub(super) struct Niuniu;

/// With a triple at a multiple of ten, the other two cards end as the whole sum does.
fn bull(sum: usize) -> Score {
    Score::new((sum + 9) % 10 + 1, 0)
}

fn pips(cards: &[Card]) -> usize {
    cards.iter().map(|card| card.pips()).sum()
}

impl Game for Niuniu {
    fn name(&self) -> &'static str {
        "niuniu"
    }

    fn title(&self) -> &'static str {
        "Niuniu"
    }

    fn about(&self) -> &'static str {
        "Bull: three cards make tens, and two score"
    }

    fn results(&self) -> &'static [&'static str] {
        &[
            "no bull",
            "bull 1",
            "bull 2",
            "bull 3",
            "bull 4",
            "bull 5",
            "bull 6",
            "bull 7",
            "bull 8",
            "bull 9",
            "bull bull",
        ]
    }

    fn subset_size(&self) -> Option<usize> {
        Some(3)
    }

    fn lists_best_first(&self) -> bool {
        false
    }

    #[inline]
    fn score(&self, cards: CardSet, _: Option<Card>) -> Score {
        // Bit s of each mask says that one, two or three of the cards so far sum to s.
        let (mut sum, mut ones, mut twos, mut threes) = (0, 0u32, 0u32, 0u32);
        for pips in cards.cards().map(Card::pips) {
            threes |= twos << pips;
            twos |= ones << pips;
            ones |= 1 << pips;
            sum += pips;
        }
        if threes & (1 << 10 | 1 << 20 | 1 << 30) != 0 { bull(sum) } else { Score::new(0, 0) }
    }

    fn rate(&self, subset: &[Card], hand: &[Card]) -> Option<Score> {
        if subset.len() == 3 && hand.len() == 5 {
            return pips(subset).is_multiple_of(10).then(|| bull(pips(hand)));
        }
        self.score_hand(subset).ok()
    }
}
