//! Poker: the best five of five to seven cards. Hold'em and Omaha are poker with a board.

use super::game::{Game, Info, Shared};
use crate::cards::equity::Showdown;
use crate::cards::odds::{Odds, Unfinished};
use crate::cards::{Card, CardSet, Deal, Score, poker};
use crate::error::Result;
use crate::progress::Progress;

pub(super) struct Poker(&'static Info);

pub(super) const POKER: Poker = Poker(&Info {
    name: "poker",
    title: "Poker",
    about: "The best five of 5 to 7 cards",
    results: &poker::RESULTS,
    sizes: 5..=7,
    counts_by_ranks: true,
    ..Info::PLAIN
});

pub(super) const HOLDEM: Poker = Poker(&Info {
    name: "holdem",
    title: "Hold'em",
    about: "Who wins at Texas hold'em, by cards or ranges",
    sizes: 5..=7,
    shared: Some(Shared { after: 2, names: ["board"; 2] }),
    showdown: Some(Showdown::AnyFive),
    ..*POKER.0
});

pub(super) const OMAHA: Poker = Poker(&Info {
    name: "omaha",
    title: "Omaha",
    about: "Who wins at Omaha, with four cards each",
    sizes: 7..=9,
    shared: Some(Shared { after: 4, names: ["board"; 2] }),
    showdown: Some(Showdown::TwoOfFour),
    counts_by_ranks: false,
    ..*POKER.0
});

impl Game for Poker {
    fn info(&self) -> &Info {
        self.0
    }

    fn phrases(&self, score: Score) -> Vec<String> {
        poker::phrases(score)
    }

    fn score(&self, own: CardSet, board: CardSet) -> Score {
        self.0.showdown.unwrap_or(Showdown::AnyFive).score(own, board)
    }

    fn rate(&self, subset: &[Card], deal: &Deal) -> Option<Score> {
        let is_a_hand = match self.0.showdown {
            Some(Showdown::TwoOfFour) => {
                let own = subset.iter().filter(|card| deal.hand().contains(card)).count();
                (own, subset.len()) == (2, 5)
            }
            _ => (5..=7).contains(&subset.len()),
        };
        is_a_hand.then(|| poker::evaluate(subset.iter().collect()))
    }

    fn count(&self, hand: Unfinished, progress: &Progress) -> Result<Odds> {
        match self.0.counts_by_ranks {
            true => Ok(hand.by_ranks(self.results(), 5, poker::unsuited, poker::suited)),
            false => hand.one_by_one(self.results(), |own, board| self.score(own, board), progress),
        }
    }
}
