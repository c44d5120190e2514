//! Niuniu: three cards make a multiple of ten, and the other two name the bull.

use super::game::{Game, Info};
use crate::cards::ranks::{self, highest};
use crate::cards::{Card, CardSet, Deal, Score};

pub(super) struct Niuniu;

const RESULTS: [&str; 11] = [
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
];

impl Game for Niuniu {
    fn info(&self) -> &Info {
        &Info {
            name: "niuniu",
            title: "Niuniu",
            about: "Bull: three cards make tens, and two score",
            results: &RESULTS,
            lists_best_first: false,
            subset_size: Some(3),
            ..Info::PLAIN
        }
    }

    fn phrases(&self, score: Score) -> Vec<String> {
        let (bull, top) = (self.result_name(score.result()), (score.tie_break() + 12) % 13);
        vec![format!("{bull}, {} high", ranks::name(top)), bull.into()]
    }

    fn tie_breaker(&self, hand: &[Card]) -> Option<(Card, String)> {
        let top = *hand.iter().max_by_key(|card| card.low_rank())?;
        Some((top, format!("{} high", ranks::name(top.rank()))))
    }

    #[inline]
    fn score(&self, cards: CardSet, _: CardSet) -> Score {
        // Bit s of each mask says that one, two or three of the cards so far sum to s.
        let (mut sum, mut ones, mut twos, mut threes) = (0, 0u32, 0u32, 0u32);
        for pips in cards.cards().map(Card::pips) {
            threes |= twos << pips;
            twos |= ones << pips;
            ones |= 1 << pips;
            sum += pips;
        }
        // If three cards make a multiple of ten, the other two have the same last digit as the
        // whole sum.
        let bull = if threes & (1 << 10 | 1 << 20 | 1 << 30) != 0 { (sum + 9) % 10 + 1 } else { 0 };
        // Equal bulls compare by their highest card, and here an ace is the lowest.
        let any = cards.suits().into_iter().fold(0, |any, suit| any | suit);
        Score::new(bull, highest(ranks::ace_low(any)))
    }

    fn rate(&self, subset: &[Card], deal: &Deal) -> Option<Score> {
        if subset.len() == 3 && deal.hand().len() == 5 {
            let pips: usize = subset.iter().map(|card| card.pips()).sum();
            return self.score_alone(deal.hand()).filter(|_| pips.is_multiple_of(10));
        }
        self.score_alone(subset)
    }
}
