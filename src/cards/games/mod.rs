//! The games. Adding one takes a file, which is named here twice.

mod cribbage;
mod game;
mod gin;
mod holdem;
mod niuniu;
mod omaha;
mod poker;
mod three_card;
mod video_poker;

use std::sync::LazyLock;

pub(crate) use self::game::{Game, GameRef, Switch, Topic};
use crate::named::{Named, stored_by_name};

/// Each game's usual rules.
static GAMES: LazyLock<Vec<GameRef>> = LazyLock::new(|| {
    vec![
        three_card::game(),
        poker::game(),
        holdem::game(),
        omaha::game(),
        niuniu::game(),
        cribbage::game(),
        video_poker::game(),
        gin::game(),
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
        let mut names: Vec<_> =
            GAMES.iter().filter(|game| test(&***game)).map(|game| game.name()).collect();
        let last = names.pop().unwrap_or_default();
        if names.is_empty() { last.to_owned() } else { format!("{} or {last}", names.join(", ")) }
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
        self.usual_rules().about()
    }
}

stored_by_name!(GameId);

#[cfg(test)]
mod tests;
