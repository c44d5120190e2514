//! The game files that come with kombo.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::design::Design;
use super::file;
use crate::cards::games::GameId;
use crate::named::Named;
use crate::progress::Progress;
use crate::resolver::{Cache, Cost, Resolver};

macro_rules! text_of {
    ($name:literal) => {
        include_str!(concat!("../../assets/games/", $name, ".toml"))
    };
}

/// Each name is a file in `assets/games`.
macro_rules! examples {
    ($($name:literal $about:literal)+) => { [$(($name, $about, text_of!($name))),+] };
}

static EXAMPLES: [(&str, &str, &str); 4] = examples! {
    "jokers" "Poker with two jokers"
    "short-deck" "Seven cards from the sixes up"
    "niuniu-specials" "Niuniu with its special hands"
    "seasons" "An invented game, which adds up points"
};

fn parsed(text: &str) -> Arc<Design> {
    let (cache, progress) = (Cache::default(), Progress::default());
    file::parse(text, Path::new(""), &Resolver::new(&cache, Cost::Long, &progress))
        .expect("a test reads every game")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Example(usize);

impl Example {
    pub(crate) fn design(self) -> Arc<Design> {
        static READ: [OnceLock<Arc<Design>>; EXAMPLES.len()] = [const { OnceLock::new() }; _];
        READ[self.0].get_or_init(|| parsed(EXAMPLES[self.0].2)).clone()
    }

    /// The example that a design is, if it is one.
    pub(crate) fn of(design: &Design) -> Option<Self> {
        let may_be =
            |example: &Self| EXAMPLES[example.0].2.contains(&format!("\nname = {:?}", design.name));
        Self::all().filter(may_be).find(|example| *example.design() == *design)
    }
}

impl Named for Example {
    const NOUN: &str = "game";

    fn all() -> impl Iterator<Item = Self> + Clone {
        (0..EXAMPLES.len()).map(Self)
    }

    fn name(self) -> &'static str {
        EXAMPLES[self.0].0
    }

    fn about(self) -> &'static str {
        EXAMPLES[self.0].1
    }
}

/// As much of a built-in game as a file can say, for a new game to start from, and what it lacks.
pub(crate) fn like_built_in(game: GameId) -> (Arc<Design>, &'static str) {
    let (text, lacks) = match game.name() {
        "three-card" => (text_of!("built-in/three-card"), "tie-breaks"),
        "niuniu" => (text_of!("built-in/niuniu"), "tie-breaks"),
        "cribbage" => (text_of!("built-in/cribbage"), "a starter, and so nobs and a flush of four"),
        "gin" => (text_of!("built-in/gin"), "deadwood: it scores every meld of three"),
        "poker" => (text_of!("built-in/poker"), "tie-breaks"),
        _ => (text_of!("built-in/poker"), "all but the hands of poker"),
    };
    (parsed(text), lacks)
}
