//! `cards`.

use super::choice::one_of;
use super::filters::{FilterFlags, spell_rules};
use super::line::CommandLine;
use super::list::{Browsable, ListCall};
use crate::cards::Hand;
use crate::cards::games::GameId;
use crate::error::{Result, fault};
use crate::named::Named;
use crate::query::Spec;
use crate::query::cards::{CardsSpec, Question, SubsetOptions};

#[derive(clap::Subcommand)]
pub(super) enum CardsVerb {
    /// The result, then the subsets that earn it
    #[command(
        after_help = "Examples:\n  kombo cards score cribbage 5c 5d 5h Js 5s\n  kombo cards score poker Ah 2c 3d 4s 5h"
    )]
    Score(HandFlags),
    /// Every possible hand, counted by result; given some cards, every way that they can end
    #[command(
        after_help = "Examples:\n  kombo cards odds poker --size 7\n  kombo cards odds poker As Ks --size 7"
    )]
    Odds {
        /// The number of cards held [default: 3 for three-card, else 5]
        #[arg(long, value_name = "N")]
        size: Option<usize>,
        #[command(flatten)]
        common: HandFlags,
    },
    /// Every choice of cards to keep, best first
    #[command(
        after_help = "Examples:\n  kombo cards keep cribbage Ac 2d 3h 4s 5c 6d\n  kombo cards keep video-poker Ts Js Qs Ks 2h"
    )]
    Keep(HandFlags),
    /// A hand's subsets; CSV and JSON add what each scores
    #[command(
        after_help = "Rules are those of choose. An ace counts 1, and a jack, queen or king 10.\n\nExamples:\n  kombo cards subsets three-card As Ks Qs 7h 7d --sort --format csv\n  kombo cards subsets cribbage 5c 5d 5h Js 5s --keep sum=15"
    )]
    Subsets {
        /// Cards in a subset [default: the game's own]
        #[arg(short)]
        k: Option<usize>,
        /// Best first
        #[arg(long)]
        sort: bool,
        /// Only those that score
        #[arg(long)]
        scoring: bool,
        #[command(flatten)]
        rules: FilterFlags,
        #[command(flatten)]
        common: HandFlags,
    },
}

#[derive(clap::Args)]
pub(super) struct HandFlags {
    /// The game that scores the cards
    #[arg(ignore_case = true, value_parser = one_of::<GameId>())]
    game: GameId,
    /// Such as As Td 10h or A♠; in cribbage the last is the starter
    cards: Vec<String>,
    /// In cribbage: the hand is the crib, where a flush needs all five
    #[arg(long)]
    crib: bool,
    #[command(flatten)]
    list: Browsable,
}

impl CardsVerb {
    pub(super) fn call(self) -> Result<ListCall> {
        let mut rules = Vec::new();
        let (question, HandFlags { game, cards, crib, list }) = match self {
            Self::Score(common) => (Question::Score, common),
            Self::Keep(common) => (Question::Keep, common),
            Self::Odds { size, common } => {
                (Question::Odds(size.unwrap_or(*common.game.usual_rules().sizes().start())), common)
            }
            Self::Subsets { k, sort, scoring, rules: given, common } => {
                rules = given.rules()?;
                let size = k.or(common.game.usual_rules().subset_size());
                (
                    Question::Subsets(SubsetOptions { size, sorted: sort, only_scoring: scoring }),
                    common,
                )
            }
        };
        game.rules(crib).map_err(|error| fault!("{error}: drop --crib"))?;
        let hand = Hand::parse(&cards.join(" "))?;
        Ok(list.call(Spec::Cards(CardsSpec { game, crib, hand, question, rules })))
    }
}

pub(super) fn spell(spec: &CardsSpec) -> CommandLine {
    let CardsSpec { game, crib, hand, question, rules } = spec;
    let line = |verb: &str| {
        CommandLine::new(&[&"cards", &verb, &game.name()])
            .operands(hand.iter())
            .switch("--crib", *crib)
    };
    match *question {
        Question::Score => line("score"),
        Question::Keep => line("keep"),
        Question::Odds(size) => line("odds").option("--size", Some(size)),
        Question::Subsets(SubsetOptions { size, sorted, only_scoring }) => {
            let line = line("subsets").switch("--sort", sorted).switch("--scoring", only_scoring);
            let line = spell_rules(line, rules);
            match game.usual_rules().subset_size() {
                usual if usual == size => line,
                _ if size.is_none() => {
                    line.refused("this game's subsets come in one size at a time")
                }
                _ => line.option("-k", size),
            }
        }
    }
}
