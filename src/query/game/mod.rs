//! The questions about a card game that a person describes.

mod keep;
mod odds;
mod subsets;

use std::path::PathBuf;
use std::sync::Arc;

pub(crate) use self::keep::ThrowRows;
pub(crate) use self::odds::{Counted, CountedRows};
pub(crate) use self::subsets::ScoreRows;
use self::subsets::ScoredSubsets;
use super::cards::SubsetOptions;
use super::rows::Rows;
use crate::cards::equity::Method;
use crate::error::{Result, bail};
use crate::game::{Aim, Design, Game};
use crate::items::ItemRule;
use crate::resolver::{Cost, Resolver};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DesignSpec {
    /// A game is small, so unlike other files it is held.
    pub(crate) design: Arc<Design>,
    /// A file that has the same game, for a command to name.
    pub(crate) file: Option<PathBuf>,
    /// The names of the cards that are known.
    pub(crate) cards: Vec<String>,
    pub(crate) question: DesignQuestion,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum DesignQuestion {
    Subsets(SubsetOptions, Vec<ItemRule>),
    Score,
    Odds(Method),
    /// The most cards that may be thrown, if not all, and the hand or the total to aim at.
    Keep {
        draw: Option<usize>,
        make: Option<String>,
        method: Method,
    },
}

impl DesignQuestion {
    pub(crate) fn method(&self) -> Option<Method> {
        match *self {
            Self::Odds(method) | Self::Keep { method, .. } => Some(method),
            _ => None,
        }
    }
}

impl DesignSpec {
    pub(super) fn resolve(&self, resolver: &Resolver) -> Result<Arc<dyn Rows>> {
        let (game, progress) = (Game::of(&self.design, resolver)?, resolver.progress);
        let (cards, deal) = (game.deck.those_of(&self.cards), self.design.deal);
        let needs_all =
            matches!(self.question, DesignQuestion::Score | DesignQuestion::Keep { .. });
        if cards.len() > deal || (needs_all && cards.len() < deal) {
            bail!("{}, not {}: give a whole deal, or ask for the odds", game.takes(), cards.len());
        }
        let key = Self { file: None, ..self.clone() };
        // What a joker can stand for may take a search.
        let is_quick =
            !cards.contains(&game.deck.joker()) && self.design.hands.len() << cards.len() <= 5000;
        let cost = Cost::Short.moment_or(is_quick);
        Ok(match &self.question {
            DesignQuestion::Subsets(options, rules) => resolver
                .cached(key, cost, || ScoredSubsets::new(game, cards, *options, rules, progress))?,
            DesignQuestion::Score => {
                resolver.cached(key, cost, || subsets::score_table(&game, cards, progress))?
            }
            DesignQuestion::Odds(method) => {
                let rows = resolver
                    .cached(key, Cost::Long, || odds::table(game, cards, *method, resolver))?;
                resolver.note(rows.data.caveat());
                rows
            }
            DesignQuestion::Keep { draw, make, method } => {
                let draw = draw.unwrap_or(deal);
                if draw > deal {
                    bail!("{}, so at most {deal} can be drawn again, not {draw}", game.takes());
                }
                let aim = make.as_ref().map(|name| Aim::named(&game, name)).transpose()?;
                let rows = resolver.cached(key, Cost::Long, || {
                    let aim = aim.map_or_else(|| Aim::usual(&game, &cards, progress), Ok)?;
                    keep::table(&game, &cards, (draw, aim), *method, progress)
                })?;
                resolver.note([rows.data.meaning.clone()]);
                rows
            }
        })
    }
}
