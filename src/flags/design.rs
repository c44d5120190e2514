//! The parts of `cards` that are about a game file.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::builder::{PathBufValueParser, PossibleValue, TypedValueParser};
use itertools::Itertools;

use super::game::is_a_file;
use super::line::CommandLine;
use super::rules::with_rules;
use crate::cards::equity::Method;
use crate::cards::games::GameId;
use crate::error::{Result, bail};
use crate::game::{Design, Example, Game, file};
use crate::io::show::quoted;
use crate::items::ItemRule;
use crate::named::Named;
use crate::query::cards::SubsetOptions;
use crate::query::game::{DesignQuestion, DesignSpec};
use crate::random::Seed;
use crate::read::input::Input;
use crate::resolver::Resolver;

fn names() -> impl Iterator<Item = &'static str> {
    GameId::all().map(Named::name).chain(Example::all().map(Named::name))
}

pub(super) fn game_help() -> String {
    format!("A game file of your own, or one of {}", names().join(", "))
}

/// Takes any path, and offers the games' names to a shell that completes a word.
#[derive(Clone)]
pub(super) struct GameParser;

impl TypedValueParser for GameParser {
    type Value = PathBuf;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<PathBuf, clap::Error> {
        PathBufValueParser::new().parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(names().map(PossibleValue::new)))
    }
}

pub(super) enum NamedGame {
    BuiltIn(GameId),
    /// A design, and its file if it can be read again.
    Own(Arc<Design>, Option<PathBuf>),
}

impl NamedGame {
    pub(super) fn find(given: &Path, resolver: &Resolver) -> Result<Self> {
        let (name, with_ending) = (given.to_string_lossy(), given.with_extension("toml"));
        let path = match (GameId::named(&name), Example::named(&name)) {
            (Ok(game), _) => return Ok(Self::BuiltIn(game)),
            (_, Ok(example)) => return Ok(Self::Own(example.design(), None)),
            _ if is_a_file(given) => given,
            _ if with_ending.is_file() => &with_ending,
            _ => bail!(
                "{} is not a game: choose from {}, or name a game file",
                quoted(&name),
                names().join(", ")
            ),
        };
        let input = Input::named(path, Default::default())?;
        Ok(Self::Own(file::read(&input, resolver)?, input.path().map(Path::to_owned)))
    }
}

#[derive(clap::Args)]
pub(super) struct DrawFlags {
    /// In a game file: the most cards that may be thrown and drawn again [default: all]
    #[arg(long, value_name = "N")]
    draw: Option<usize>,
    /// In a game file: rank by the chance of this hand or better, or of so many points or more
    /// [default: the mean points, or with no points the chance of a better hand]
    #[arg(long, value_name = "HAND", allow_negative_numbers = true)]
    make: Option<String>,
    /// In a game file: count every draw, even where that is slow and kombo would sample
    #[arg(long)]
    exact: bool,
}

impl DrawFlags {
    pub(super) fn refuse_for(&self, game: GameId) -> Result<()> {
        match self.draw.map(|_| "draw").or(self.make.as_ref().map(|_| "make")) {
            Some(flag) => bail!("--{flag} is for a game file, not {}: drop it", game.name()),
            None => Ok(()),
        }
    }
}

/// A question about a hand, before its game is known.
pub(super) enum Asked {
    Score,
    Keep(DrawFlags),
    /// The size of a hand, and whether the count must be exact.
    Odds(Option<usize>, bool),
    Subsets(SubsetOptions, Vec<ItemRule>),
}

pub(super) fn spec(
    (mut design, mut file): (Arc<Design>, Option<PathBuf>),
    asked: Asked,
    cards: &[String],
    seed: Option<Seed>,
    resolver: &Resolver,
) -> Result<DesignSpec> {
    if let Asked::Odds(Some(size), _) = asked
        && size != design.deal
    {
        (Arc::make_mut(&mut design).deal, file) = (size, None);
    }
    let game = Game::of(&design, resolver)?;
    // Resolving the spec gives the deck's notes again.
    resolver.take_notes();
    let cards = game.deck.names(&game.parse_cards(&cards.join(game.deck.gap()))?);
    let question = match asked {
        Asked::Score => DesignQuestion::Score,
        Asked::Odds(_, exact) => DesignQuestion::Odds(Method { exact, seed }),
        Asked::Keep(DrawFlags { draw, make, exact }) => {
            DesignQuestion::Keep { draw, make, method: Method { exact, seed } }
        }
        Asked::Subsets(options, rules) => {
            let size = options.size.or(design.subset_size());
            DesignQuestion::Subsets(SubsetOptions { size, ..options }, rules)
        }
    };
    Ok(DesignSpec { design, file, cards, question })
}

pub(super) fn command(spec: &DesignSpec) -> CommandLine {
    let DesignSpec { design, file, cards, question } = spec;
    let line = |verb: &str| {
        let line = CommandLine::new(&[&"cards", &verb]);
        let input = match (file, Example::of(design)) {
            (Some(path), _) => Ok(Input::file(path.clone())),
            (None, Some(example)) => return line.operands([example.name()]).operands(cards),
            (None, None) => Input::pasted(file::text(design, Path::new("")).trim_end()),
        };
        match input {
            Ok(input) => line.reading(None, Some(&input)).operands(cards),
            Err(_) => line.refused("its game is in no file"),
        }
    };
    // The seed is written with the list's flags.
    match question {
        DesignQuestion::Score => line("score"),
        DesignQuestion::Odds(method) => line("odds").switch("--exact", method.exact),
        DesignQuestion::Keep { draw, make, method } => line("keep")
            .option("--draw", *draw)
            .option("--make", make.as_ref())
            .switch("--exact", method.exact),
        DesignQuestion::Subsets(SubsetOptions { size, sorted, only_scoring }, rules) => {
            let line = line("subsets").option("-k", *size).switch("--sort", *sorted);
            with_rules(line.switch("--scoring", *only_scoring), rules)
        }
    }
}
