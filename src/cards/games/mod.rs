//! The games. Adding one takes a file, and a line in `GAMES`.

mod cribbage;
mod game;
mod gin;
mod niuniu;
mod poker;
mod three_card;
mod video_poker;

use std::sync::{Arc, LazyLock};

pub(crate) use self::game::{Game, GameRef, Switch, Topic};
use crate::named::{Named, stored_by_name};
use crate::rule::sentences::listed;

/// Each game's usual rules.
static GAMES: LazyLock<Vec<GameRef>> = LazyLock::new(|| {
    vec![
        Arc::new(three_card::ThreeCard),
        Arc::new(poker::POKER),
        Arc::new(poker::HOLDEM),
        Arc::new(poker::OMAHA),
        Arc::new(niuniu::Niuniu),
        Arc::new(cribbage::Cribbage::default()),
        Arc::new(video_poker::VideoPoker::default()),
        Arc::new(gin::Gin),
    ]
});

/// One of the games, as a value that can be compared and stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct GameId(usize);

impl GameId {
    /// Its rules with no option set.
    pub(crate) fn usual_rules(self) -> &'static GameRef {
        &GAMES[self.0]
    }

    /// The names of the games that pass `test`, as in `holdem or omaha`.
    pub(crate) fn those(test: impl Fn(&dyn Game) -> bool) -> String {
        let games = GAMES.iter().filter(|game| test(&***game));
        listed(games.map(|game| game.name().to_owned()), "or")
    }
}

impl Named for GameId {
    const NOUN: &str = "game";

    fn all() -> impl Iterator<Item = Self> + Clone {
        (0..GAMES.len()).map(Self)
    }

    fn name(self) -> &'static str {
        self.usual_rules().name()
    }

    fn about(self) -> &'static str {
        self.usual_rules().info().about
    }
}

stored_by_name!(GameId);

#[cfg(test)]
mod tests;
