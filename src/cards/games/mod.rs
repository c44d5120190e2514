//! The games. Adding one takes a file and a line in [`GAMES`].

mod cribbage;
mod niuniu;
mod poker;
mod three_card;
mod video_poker;

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::odds::{self, Odds};
use super::{Card, CardSet, Hand, Score};
use crate::error::{Result, bail, fault};
use crate::io::show::counted;
use crate::named::{Named, stored_by_name};
use crate::progress::Progress;

pub(crate) type GameRef = &'static dyn Game;

static GAMES: &[GameRef] = &[
    &three_card::ThreeCard,
    &poker::Poker,
    &niuniu::Niuniu,
    &cribbage::Cribbage { crib: false },
    &video_poker::VideoPoker,
];

/// One of [`GAMES`], as a value that can be compared and stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct GameId(usize);

impl GameId {
    /// Its rules, or with `crib` those for its crib.
    pub(crate) fn rules(self, crib: bool) -> Result<GameRef> {
        match self.usual_rules() {
            game if !crib => Ok(game),
            game => game.with_crib().ok_or_else(|| fault!("{} has no crib", game.name())),
        }
    }

    pub(crate) fn usual_rules(self) -> GameRef {
        GAMES[self.0]
    }
}

impl Named for GameId {
    const NOUN: &str = "game";

    fn all() -> impl Iterator<Item = Self> {
        (0..GAMES.len()).map(Self)
    }

    fn name(self) -> &'static str {
        self.usual_rules().name()
    }

    fn about(self) -> &'static str {
        self.usual_rules().about()
    }
}

stored_by_name!(GameId);

/// A choice of cards to keep, worth `total / outcomes` on average.
#[derive(Clone, Debug)]
pub(crate) struct Keep {
    pub(crate) places: Vec<usize>,
    pub(crate) total: u64,
    pub(crate) outcomes: u64,
}

/// What a game can advise on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Advice {
    pub(crate) hand_size: usize,
    /// What the expected value measures.
    pub(crate) meaning: &'static str,
    choices: fn(&Hand) -> Vec<Keep>,
}

pub(crate) trait Game: Sync {
    fn name(&self) -> &'static str;

    fn title(&self) -> &'static str;

    /// A few words for the menu of games.
    fn about(&self) -> &'static str;

    /// Every result, worst first.
    fn results(&self) -> &'static [&'static str];

    /// Scores a hand of a size in [`Self::sizes`].
    fn score(&self, cards: CardSet, starter: Option<Card>) -> Score;

    fn sizes(&self) -> RangeInclusive<usize> {
        5..=5
    }

    /// The size of the subsets that decide a hand, or None where all sizes count.
    fn subset_size(&self) -> Option<usize> {
        Some(*self.sizes().start())
    }

    /// Whether the usual table of odds starts with the best result.
    fn lists_best_first(&self) -> bool {
        true
    }

    /// Whether the last card is a starter.
    fn has_starter(&self) -> bool {
        false
    }

    /// The same game with the hand in the crib.
    fn with_crib(&self) -> Option<GameRef> {
        None
    }

    /// What `subset` is worth within `hand`, if the game gives it a meaning.
    fn rate(&self, subset: &[Card], _hand: &[Card]) -> Option<Score> {
        self.score_hand(subset).ok()
    }

    /// How a rating reads beside its subset.
    fn describe(&self, score: Score, _subset: &[Card], _hand: &[Card]) -> String {
        self.results()[score.result()].to_owned()
    }

    fn advice(&self) -> Option<Advice> {
        None
    }

    // The methods below are the same for every game. They stand here so that each game gets its
    // own copy, with `score` inlined.

    fn score_hand(&self, cards: &[Card]) -> Result<Score, usize> {
        if !self.sizes().contains(&cards.len()) {
            return Err(cards.len());
        }
        Ok(self.score(cards.iter().collect(), cards.last().copied()))
    }

    /// Every way to add `draw` cards, at least one, to `held`.
    fn count(&self, held: CardSet, draw: usize, progress: &Progress) -> Result<Odds> {
        let score = |cards, starter| self.score(cards, starter);
        odds::count(self.results().len(), self.has_starter(), score, held, draw, progress)
    }
}

impl dyn Game {
    /// `poker takes 5 to 7 cards`.
    pub(crate) fn takes(&self) -> String {
        let (least, most) = self.sizes().into_inner();
        let range = if least == most { String::new() } else { format!("{least} to ") };
        let starter = if self.has_starter() { ", the starter last" } else { "" };
        format!("{} takes {range}{most} cards{starter}", self.name())
    }

    /// Whether it can say what to keep of so many cards.
    pub(crate) fn advises_on(&self, cards: usize) -> bool {
        self.advice().is_some_and(|advice| advice.hand_size == cards)
    }

    pub(crate) fn result_of(&self, hand: &[Card]) -> Result<Score> {
        self.score_hand(hand).map_err(|size| fault!("{}, not {size}", self.takes()))
    }

    /// The subsets, as places in `hand`, that earn its result.
    pub(crate) fn earning(&self, hand: &Hand) -> Result<Vec<(Vec<usize>, Score)>> {
        let whole = self.result_of(hand)?;
        let sizes = self.subset_size().map_or(1..=hand.len(), |size| size..=size);
        let subsets = sizes.flat_map(|size| (0..hand.len()).combinations(size));
        let rated = subsets.filter_map(|places| {
            let score = self.rate(&hand.pick(&places), hand)?;
            Some((places, score))
        });
        let earns = |score: Score| match self.subset_size() {
            Some(_) => score == whole,
            None => score.result() > 0,
        };
        Ok(rated.filter(|(_, score)| earns(*score)).collect())
    }

    /// Its advice, if it has any for a hand of this size.
    pub(crate) fn advice_on(&self, hand: &Hand) -> Result<Advice> {
        let Some(advice) = self.advice() else {
            let games = GAMES.iter().filter(|game| game.advice().is_some());
            let names = games.map(|game| game.name()).join(" and ");
            bail!("{} has nothing to discard: advice is for {names}", self.name());
        };
        if hand.len() != advice.hand_size {
            let wanted = counted(advice.hand_size, "card");
            bail!("advice for {} takes {wanted}, not {}", self.name(), hand.len());
        }
        Ok(advice)
    }

    /// Every choice of cards to keep, best first.
    pub(crate) fn keeps(&self, hand: &Hand) -> Result<Vec<Keep>> {
        let mut keeps = (self.advice_on(hand)?.choices)(hand);
        keeps.sort_by(|a, b| (b.total * a.outcomes).cmp(&(a.total * b.outcomes)));
        Ok(keeps)
    }
}

#[cfg(test)]
mod tests;
