//! `cards`.

use std::path::PathBuf;

use itertools::Itertools;

use super::choice::{one_of, one_where};
use super::design::{self, Asked, DrawFlags, NamedGame};
use super::game::{self, PaysFlag, SwitchFlags};
use super::line::CommandLine;
use super::list::{Browsable, ListCall};
use super::rules::{RuleFlags, with_rules};
use crate::cards::equity::Method;
use crate::cards::games::GameId;
use crate::cards::range::Range;
use crate::cards::{Deal, GameSpec, Hand, Holding};
use crate::error::{Result, bail};
use crate::io::show::{counted, quoted};
use crate::named::Named;
use crate::query::Spec;
use crate::query::cards::{CardsSpec, Question, SubsetOptions, showdown_in};
use crate::random::Seed;
use crate::resolver::Resolver;

#[derive(clap::Subcommand)]
pub(super) enum CardsVerb {
    /// Who wins at hold'em or Omaha: each player's share of the pot
    #[command(
        after_help = "A hold'em range is AKs, AKo, AK, 44+, A2s+, 76s+, 33-JJ, JTs-76s or random, joined by commas.\nGive hands a weight with AKs:0.5 or '[50]AKs,QQ[/50]'.\n\nExamples:\n  kombo cards equity holdem AsKs QQ+,AK --board 2s7sJd\n  kombo cards equity holdem AhKh QsQd --board QhJh2c --next\n  kombo cards equity omaha AsAhKsKh JdTd9c8c"
    )]
    Equity(EquityFlags),
    /// The result, then the subsets that earn it
    #[command(
        after_help = "Examples:\n  kombo cards score cribbage 5c 5d 5h Js 5s\n  kombo cards score holdem AsKs --board QsJsTs\n  kombo cards score gin Ac 2c 3c 4c 5c 3d 4d 2h 3h 4h"
    )]
    Score(HandFlags),
    /// Every possible hand, counted by result; given some cards or a hold'em range, every way that
    /// they can end
    #[command(
        after_help = "Examples:\n  kombo cards odds poker --size 7\n  kombo cards odds poker As Ks --size 7\n  kombo cards odds holdem QQ+,AK --board Kh9h4c\n  kombo cards odds short-deck As Ks"
    )]
    Odds {
        /// The number of cards held [default: the game's own, with a whole board]
        #[arg(long, value_name = "N")]
        size: Option<usize>,
        /// In a game file: count every deal, even where that is slow and kombo would sample
        #[arg(long)]
        exact: bool,
        #[command(flatten)]
        common: HandFlags,
    },
    /// Every choice of cards to keep, best first
    #[command(
        after_help = "Examples:\n  kombo cards keep cribbage Ac 2d 3h 4s 5c 6d --dealer\n  kombo cards keep video-poker Ts Js Qs Ks 2h --pays deuces-full\n  kombo cards keep three-card Qs 6h 4d\n  kombo cards keep jokers joker As Ks 7h 7d --draw 3 --make flush"
    )]
    Keep {
        #[command(flatten)]
        draw: DrawFlags,
        #[command(flatten)]
        common: HandFlags,
    },
    /// What a video-poker machine pays back, with best play
    #[command(after_help = "Example:\n  kombo cards return --pays jacks-8-5")]
    Return {
        #[arg(hide = true, default_value = "video-poker", ignore_case = true, value_parser = one_of::<GameId>())]
        game: GameId,
        #[command(flatten)]
        pays: PaysFlag,
        #[command(flatten)]
        list: Browsable,
    },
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
        rules: RuleFlags,
        #[command(flatten)]
        common: HandFlags,
    },
}

#[derive(clap::Args)]
pub(super) struct HandFlags {
    #[arg(value_name = "GAME|FILE", help = design::game_help(), value_parser = design::GameParser, hide_possible_values = true)]
    game: PathBuf,
    /// Such as As Td 10h or A♠; the player's own come first
    cards: Vec<String>,
    /// In hold'em and Omaha: the shared cards, as one word
    #[arg(long, value_name = "CARDS")]
    board: Option<String>,
    #[command(flatten)]
    switches: SwitchFlags,
    #[command(flatten)]
    pays: PaysFlag,
    #[command(flatten)]
    list: Browsable,
}

#[derive(clap::Args)]
pub(super) struct EquityFlags {
    /// The game that the players are in
    #[arg(ignore_case = true, value_parser = one_where(|game: &GameId| game.usual_rules().showdown().is_some()))]
    game: GameId,
    /// 2 to 9 of them, each one word: cards such as AsKs, random, or in hold'em a range
    #[arg(value_name = "PLAYER", required = true)]
    players: Vec<String>,
    /// The shared cards so far, as one word
    #[arg(long, value_name = "CARDS")]
    board: Option<String>,
    /// Cards that cannot come, as one word
    #[arg(long, value_name = "CARDS")]
    dead: Option<String>,
    /// On the flop or the turn: list each next card, with the first player's equity after it
    #[arg(long)]
    next: bool,
    /// Count every showdown, even where that is slow and kombo would sample
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    list: Browsable,
}

fn cards_in(flag: Option<String>) -> Result<Hand> {
    Hand::parse(&flag.unwrap_or_default())
}

/// Reads any number of cards, or in a game with a showdown whatever else a player may hold.
fn read_player(game: GameId, text: &str) -> Result<Holding> {
    let cards = Hand::parse(text);
    // Cards may also be a list of hands, as in `AsKs,QdQc`.
    let is_a_list = text.contains(',') && Range::parse(text).is_ok();
    match game.usual_rules().showdown() {
        Some(rules) if cards.is_err() || (rules.takes_ranges() && is_a_list) => {
            rules.read_player(text, true)
        }
        _ => cards.map(Holding::Cards),
    }
}

impl EquityFlags {
    fn call(self) -> Result<ListCall> {
        let Self { game, players, board, dead, next, exact, list } = self;
        let rules = showdown_in(game)?;
        // A loose comma could join two parts of a range or separate two players, so it is refused.
        if let Some(word) = players.iter().find(|word| word.starts_with(',') || word.ends_with(','))
        {
            let cure =
                "join a range with no spaces, like QQ+,AK, and put only a space between players";
            bail!("{} has a loose comma: {cure}", quoted(word));
        }
        let players = players.iter().filter(|word| !["v", "vs"].contains(&word.as_str()));
        let players = players.map(|word| rules.read_player(word, false)).try_collect()?;
        let deal = Deal { players, board: cards_in(board)?, dead: cards_in(dead)? };
        let hint = (1..3).contains(&deal.board.len()).then(|| {
            let cards = counted(deal.board.len(), "card");
            format!("the board has only {cards}: write a whole flop as one word, like 2s7sJd")
        });
        let method = Method { exact, seed: list.flags.seed.map(Seed) };
        let question = if next { Question::NextCard(method) } else { Question::Equity(method) };
        let game = GameSpec { id: game, ..GameSpec::default() };
        let spec = CardsSpec { game, deal, question, rules: Vec::new() };
        Ok(ListCall { hints: hint.into_iter().collect(), ..list.call(Spec::Cards(spec)) })
    }
}

impl CardsVerb {
    pub(super) fn call(self, resolver: &Resolver) -> Result<ListCall> {
        let (asked, HandFlags { game, cards, board, switches, pays, list }) = match self {
            Self::Equity(flags) => return flags.call(),
            Self::Return { game, pays, list } => {
                let game = GameSpec { id: game, pays: pays.pays()?, ..GameSpec::default() };
                let (deal, rules) = Default::default();
                let spec = CardsSpec { game, deal, question: Question::Return, rules };
                return Ok(list.call(Spec::Cards(spec)));
            }
            Self::Score(common) => (Asked::Score, common),
            Self::Keep { draw, common } => (Asked::Keep(draw), common),
            Self::Odds { size, exact, common } => (Asked::Odds(size, exact), common),
            Self::Subsets { k, sort, scoring, rules, common } => {
                let options = SubsetOptions { size: k, sorted: sort, only_scoring: scoring };
                (Asked::Subsets(options, rules.rules()?), common)
            }
        };
        let game = match NamedGame::find(&game, resolver)? {
            NamedGame::BuiltIn(game) => game,
            NamedGame::Own(design, file) => {
                if let Some(flag) = board.map(|_| "board").or(switches.first(&pays)) {
                    bail!("--{flag} is not for a game file: drop it");
                }
                let seed = list.flags.seed.map(Seed);
                let spec = design::spec((design, file), asked, &cards, seed, resolver)?;
                return Ok(list.call(Spec::Game(spec)));
            }
        };
        let (usual, mut rules) = (game.usual_rules(), Vec::new());
        let question = match asked {
            Asked::Score => Question::Score,
            Asked::Keep(draw) => draw.refuse_for(game).map(|()| Question::Keep)?,
            Asked::Odds(size, _) => Question::Odds(size.unwrap_or(usual.usual_size())),
            Asked::Subsets(options, given) => {
                rules = given;
                Question::Subsets(SubsetOptions {
                    size: options.size.or(usual.subset_size()),
                    ..options
                })
            }
        };
        let player = read_player(game, &cards.join(" "))?;
        if let Some(range) = player.range().filter(|_| !matches!(question, Question::Odds(_))) {
            let range = quoted(&range.to_string());
            bail!(
                "{range} is a range: give one hand, like AsKs, or ask for its odds or its equity"
            );
        }
        let hand: Hand = player.known().iter().copied().collect();
        let deal = match board {
            None if usual.showdown().is_none() => usual.deal(&hand),
            _ if usual.showdown().is_none() => bail!("{}: drop --board", usual.takes()),
            _ if usual.info().shared.is_some_and(|shared| hand.len() > shared.after) => {
                bail!("{}: write the board as one word after --board, like 2s7sJd", usual.takes())
            }
            _ => Deal { players: vec![player], board: cards_in(board)?, ..Deal::default() },
        };
        let (game, hints) = switches.game(game, pays, question.topic())?;
        Ok(ListCall { hints, ..list.call(Spec::Cards(CardsSpec { game, deal, question, rules })) })
    }
}

pub(super) fn command(spec: &CardsSpec) -> CommandLine {
    let CardsSpec { game, deal, question, rules } = spec;
    let (usual, Deal { players, board, dead }) = (game.id.usual_rules(), deal);
    let word = |cards: &Hand| Some(cards.iter().join("")).filter(|word| !word.is_empty());
    let start =
        |verb: &str| game::command(CommandLine::new(&[&"cards", &verb, &game.id.name()]), game);
    let line = |verb: &str| match usual.showdown() {
        Some(_) => start(verb).operands(deal.hand()).option("--board", word(board)),
        None => start(verb).operands(deal.cards().iter()),
    };
    match *question {
        Question::Score => line("score"),
        Question::Keep => line("keep"),
        Question::Return => game::command(CommandLine::new(&[&"cards", &"return"]), game),
        Question::Odds(size) => match deal.range() {
            Some(range) => start("odds").operands([range]).option("--board", word(board)),
            None => line("odds"),
        }
        .option("--size", Some(size)),
        // The seed is written with the list's flags.
        Question::Equity(Method { exact, seed: _ })
        | Question::NextCard(Method { exact, seed: _ }) => {
            let hole = usual.showdown().map_or(0, |rules| rules.hole());
            start("equity")
                .operands(players.iter().map(|player| player.to_text(hole)))
                .option("--board", word(board))
                .option("--dead", word(dead))
                .switch("--next", matches!(question, Question::NextCard(_)))
                .switch("--exact", exact)
        }
        Question::Subsets(SubsetOptions { size, sorted, only_scoring }) => {
            let line = line("subsets").switch("--sort", sorted).switch("--scoring", only_scoring);
            let line = with_rules(line, rules);
            match usual.subset_size() {
                usual if usual == size => line,
                _ if size.is_none() => {
                    line.refused("this game's subsets come in one size at a time")
                }
                _ => line.option("-k", size),
            }
        }
    }
}
