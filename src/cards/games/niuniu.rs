//! Niuniu: three cards make a multiple of ten, and the other two name the bull.

use std::borrow::Cow;
use std::sync::Arc;

use super::game::{Game, GameRef};
use crate::cards::ranks::{self, highest};
use crate::cards::{Card, CardSet, Deal, Score};

pub(super) fn game() -> GameRef {
    Arc::new(Niuniu)
}

struct Niuniu;

impl Game for Niuniu {
    fn name(&self) -> &'static str {
        "niuniu"
    }

    fn title(&self) -> Cow<'_, str> {
        "Niuniu".into()
    }

    fn about(&self) -> &'static str {
        "Bull: three cards make tens, and two score"
    }

    fn results(&self) -> usize {
        11
    }

    fn result_name(&self, result: usize) -> Cow<'static, str> {
        match result {
            0 => "no bull".into(),
            10 => "bull bull".into(),
            bull => format!("bull {bull}").into(),
        }
    }

    fn phrases(&self, score: Score) -> Vec<String> {
        let (bull, top) = (self.result_name(score.result()), (score.tie_break() + 12) % 13);
        vec![format!("{bull}, {} high", ranks::name(top)), bull.into()]
    }

    fn decider(&self, hand: &[Card]) -> Option<(Card, String)> {
        let top = *hand.iter().max_by_key(|card| card.low_rank())?;
        Some((top, format!("{} high", ranks::name(top.rank()))))
    }

    fn subset_size(&self) -> Option<usize> {
        Some(3)
    }

    fn lists_best_first(&self) -> bool {
        false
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
