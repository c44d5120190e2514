//! Poker: the best five of five to seven cards. Hold'em and Omaha are poker with a board.

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::game::{Game, GameRef, Shared};
use crate::cards::equity::Showdown;
use crate::cards::odds::{Odds, Unfinished};
use crate::cards::{Card, CardSet, Deal, Score, poker};
use crate::error::Result;
use crate::progress::Progress;

pub(super) fn game() -> GameRef {
    let about = "The best five of 5 to 7 cards";
    Arc::new(Poker { name: "poker", title: "Poker", about, showdown: None })
}

pub(super) struct Poker {
    pub(super) name: &'static str,
    pub(super) title: &'static str,
    pub(super) about: &'static str,
    pub(super) showdown: Option<Showdown>,
}

impl Game for Poker {
    fn name(&self) -> &'static str {
        self.name
    }

    fn title(&self) -> Cow<'_, str> {
        self.title.into()
    }

    fn about(&self) -> &'static str {
        self.about
    }

    fn results(&self) -> usize {
        poker::RESULTS.len()
    }

    fn result_name(&self, result: usize) -> Cow<'static, str> {
        poker::RESULTS[result].into()
    }

    fn phrases(&self, score: Score) -> Vec<String> {
        poker::phrases(score)
    }

    fn sizes(&self) -> RangeInclusive<usize> {
        self.showdown.map_or(5..=7, |rules| rules.hole() + 3..=rules.hole() + 5)
    }

    fn subset_size(&self) -> Option<usize> {
        Some(5)
    }

    fn shared(&self) -> Option<Shared> {
        self.showdown.map(|rules| Shared { after: rules.hole(), names: ["board"; 2] })
    }

    fn showdown(&self) -> Option<Showdown> {
        self.showdown
    }

    fn score(&self, own: CardSet, board: CardSet) -> Score {
        self.showdown.unwrap_or(Showdown::AnyFive).score(own, board)
    }

    fn rate(&self, subset: &[Card], deal: &Deal) -> Option<Score> {
        let is_a_hand = match self.showdown {
            Some(Showdown::TwoOfFour) => {
                let own = subset.iter().filter(|card| deal.hand().contains(card)).count();
                (own, subset.len()) == (2, 5)
            }
            _ => (5..=7).contains(&subset.len()),
        };
        is_a_hand.then(|| poker::evaluate(subset.iter().collect()))
    }

    fn counts_by_ranks(&self) -> bool {
        self.showdown != Some(Showdown::TwoOfFour)
    }

    fn count(&self, hand: Unfinished, progress: &Progress) -> Result<Odds> {
        match self.counts_by_ranks() {
            true => Ok(hand.by_ranks(self.results(), 5, poker::unsuited, poker::suited)),
            false => hand.one_by_one(self.results(), |own, board| self.score(own, board), progress),
        }
    }
}
