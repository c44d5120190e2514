//! The questions about cards.

mod equity;
mod hand;
mod odds;
mod subsets;

use std::sync::Arc;

pub(crate) use self::equity::{EquityRows, NextCards};
pub(crate) use self::hand::ChoiceRows;
pub(super) use self::hand::{score_report, scored_columns};
pub(crate) use self::odds::OddsRows;
use self::subsets::MOST_SCORED;
pub(crate) use self::subsets::{SubsetOptions, Subsets};
use super::rows::Rows;
use crate::cards::equity::{self as showdowns, Method, Showdown};
use crate::cards::games::{GameId, Topic};
use crate::cards::{Deal, GameSpec};
use crate::error::{Result, bail, fault};
use crate::io::show::{counted, grouped};
use crate::items::ItemRule;
use crate::named::Named;
use crate::resolver::{Cost, Resolver};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CardsSpec {
    pub(crate) game: GameSpec,
    pub(crate) deal: Deal,
    pub(crate) question: Question,
    /// The rules that a subset must pass. They are empty for every other question.
    pub(crate) rules: Vec<ItemRule>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Question {
    Subsets(SubsetOptions),
    Score,
    /// The odds over every hand of this size that holds the given cards, or a hand of the
    /// given range.
    Odds(usize),
    Keep,
    /// What a machine pays back with best play.
    Return,
    /// Each player's share of the pot.
    Equity(Method),
    /// The first player's share after each card that can come next.
    NextCard(Method),
}

impl Question {
    /// The topic of the switches that can change this question's answer.
    pub(crate) fn topic(self) -> Topic {
        if self == Self::Keep { Topic::Advice } else { Topic::Scores }
    }

    pub(crate) fn method(self) -> Option<Method> {
        match self {
            Self::Equity(method) | Self::NextCard(method) => Some(method),
            _ => None,
        }
    }
}

/// How a game's players are compared, if it has several.
pub(crate) fn showdown_in(game: GameId) -> Result<Showdown> {
    game.usual_rules().showdown().ok_or_else(|| {
        let games = GameId::those(|game| game.showdown().is_some());
        fault!("{} has no board that players share: choose {games}", game.name())
    })
}

impl CardsSpec {
    /// Says why the question has no answer for this deal, if it has none.
    pub(crate) fn check(&self) -> Result<()> {
        self.game.check()?;
        let (game, deal) = (self.game.id.usual_rules(), &self.deal);
        let (name, cards) = (game.name(), deal.cards().len());
        if let Some(card) = deal.hand().iter().find(|card| deal.board.contains(card)) {
            bail!("{card} is both in the hand and on the board: a deck has each card once");
        }
        match self.question {
            Question::Subsets(options @ SubsetOptions { size, sorted, only_scoring })
                if (sorted || only_scoring || size.is_none())
                    && options.scorable(cards).is_none() =>
            {
                let most = grouped(MOST_SCORED);
                bail!(
                    "there are over {most} subsets, too many to sort or sift: use a smaller hand, or smaller subsets"
                )
            }
            Question::Subsets(_) => Ok(()),
            Question::Odds(size) => game.unfinished(deal, size).map(drop),
            Question::Score => game.result_of(deal).map(drop),
            Question::Keep => match game.advice().map(|advice| advice.hand_size) {
                Some(size) if size == cards => Ok(()),
                Some(size) if game.sizes().contains(&cards) => {
                    bail!(
                        "advice for {name} takes {size} cards, not {cards}: for that many cards, ask for the score"
                    )
                }
                Some(size) => {
                    bail!("advice for {name} takes {}, not {cards}", counted(size, "card"))
                }
                None => {
                    let games = GameId::those(|game| game.advice().is_some());
                    bail!("{name} has nothing to discard: advice is for {games}")
                }
            },
            Question::Return if game.pays().is_some() => Ok(()),
            Question::Return => {
                let games = GameId::those(|game| game.pays().is_some());
                bail!("{name} has no pay table: choose {games}")
            }
            Question::NextCard(_) if !(3..=4).contains(&deal.board.len()) => bail!(
                "the next card follows a flop or a turn: give a board of 3 or 4 cards, not {}",
                deal.board.len()
            ),
            Question::Equity(_) | Question::NextCard(_) => showdown_in(self.game.id)?.check(deal),
        }
    }

    pub(super) fn resolve(&self, resolver: &Resolver) -> Result<Arc<dyn Rows>> {
        self.check()?;
        let (game, deal) = (self.game.resolve(resolver)?, &self.deal);
        Ok(match self.question {
            Question::Subsets(options) => {
                let is_small =
                    options.scorable(deal.cards().len()).is_none_or(|count| count <= 5000);
                let is_about_values = |rule: &ItemRule| {
                    rule.formula.tests().iter().any(|test| test.column() == Some(None))
                };
                if self.rules.iter().any(is_about_values) {
                    resolver.note(["an ace counts 1, and a jack, queen or king 10".to_owned()]);
                }
                let cost = if self.rules.is_empty() { Cost::Long } else { Cost::Short };
                resolver.cached(self.clone(), cost.moment_or(is_small), || {
                    Subsets::new(game, deal.clone(), options, &self.rules, resolver)
                })?
            }
            Question::Score => Arc::new(hand::score_table(&*game, deal)?),
            Question::Odds(size) => {
                let count = || odds::odds_table(&*game, deal, size, resolver.progress);
                // Counting all hands is the slowest, so it gets its own type of cache key, where
                // other counts cannot evict it.
                match (deal.cards().len(), deal.range()) {
                    (0, None) => resolver.cached((self.game.clone(), size), Cost::Long, count)?,
                    _ => resolver.cached(self.clone(), Cost::Long, count)?,
                }
            }
            Question::Keep => {
                resolver.note(game.advice().map(|advice| advice.meaning));
                let choices = || Ok(hand::choice_table(&*game, &deal.cards()));
                resolver.cached(self.clone(), Cost::Long, choices)?
            }
            Question::Return => {
                let table = game.pays().ok_or_else(|| fault!("there is no pay table"))?;
                resolver.note([format!("{} with best play; {}", table.name(), table.proviso())]);
                let report = || hand::return_table(table, resolver.progress);
                resolver.cached(self.game.clone(), Cost::Long, report)?
            }
            Question::Equity(method) => {
                let rows = self.equity(method, resolver)?;
                resolver.note(rows.caveat());
                rows
            }
            Question::NextCard(method) => {
                let rows = resolver.cached(self.clone(), Cost::Long, || {
                    let (rules, now) = (showdown_in(self.game.id)?, self.equity(method, resolver)?);
                    let after = showdowns::after_each_card(rules, deal, method, resolver.progress)?;
                    Ok(equity::next_card_table(&*game, deal, &now.data, &after))
                })?;
                resolver.note(rows.data.caveat.clone());
                rows
            }
        })
    }

    fn equity(&self, method: Method, resolver: &Resolver) -> Result<Arc<EquityRows>> {
        let rules = showdown_in(self.game.id)?;
        resolver.cached((rules, self.deal.clone(), method), Cost::Long, || {
            let equity = showdowns::of(rules, &self.deal, method, resolver.progress)?;
            Ok(equity::equity_table(rules, &self.deal, equity))
        })
    }
}
