//! `cards`.

use super::Next;
use super::list::Browsable;
use crate::cards::Hand;
use crate::cards::games::{self, GAMES};
use crate::error::{Result, fault};
use crate::progress::Progress;
use crate::query::Query;
use crate::query::cards::{CardsQuery, SubsetOptions, Wanted};

#[derive(clap::Subcommand)]
pub(super) enum Cards {
    /// The result, then the subsets that earn it
    #[command(
        after_help = "Examples:\n  kombo cards score cribbage 5c 5d 5h Js 5s\n  kombo cards score poker Ah 2c 3d 4s 5h"
    )]
    Score(Common),
    /// Every possible hand, counted by result; given some cards, every way that they can end
    #[command(
        after_help = "Examples:\n  kombo cards odds poker --size 7\n  kombo cards odds poker As Ks --size 7"
    )]
    Odds {
        /// The number of cards held [default: 3 for three-card, else 5]
        #[arg(long, value_name = "N")]
        size: Option<usize>,
        #[command(flatten)]
        common: Common,
    },
    /// Every choice of cards to keep, best first
    #[command(
        after_help = "Examples:\n  kombo cards keep cribbage Ac 2d 3h 4s 5c 6d\n  kombo cards keep video-poker Ts Js Qs Ks 2h"
    )]
    Keep(Common),
    /// A hand's subsets; CSV and JSON add what each scores
    #[command(
        after_help = "Example:\n  kombo cards subsets three-card As Ks Qs 7h 7d --sort --format csv"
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
        common: Common,
    },
}

#[derive(clap::Args)]
pub(super) struct Common {
    /// The game that scores the cards
    #[arg(ignore_case = true, value_parser = GAMES.map(|game| game.name()))]
    game: String,
    /// Such as As Td 10h or A♠; in cribbage the last is the starter
    cards: Vec<String>,
    /// In cribbage: the hand is the crib, where a flush needs all five
    #[arg(long)]
    crib: bool,
    #[command(flatten)]
    list: Browsable,
}

impl Cards {
    pub(super) fn run(self) -> Result<Next> {
        let (Self::Score(common)
        | Self::Keep(common)
        | Self::Odds { common, .. }
        | Self::Subsets { common, .. }) = &self;
        let mut game = games::named(&common.game)?;
        if common.crib {
            game = game
                .with_crib(true)
                .ok_or_else(|| fault!("{} has no crib: drop --crib", game.name()))?;
        }
        let hand = Hand::parse(&common.cards.join(" "))?;
        let (wanted, common) = match self {
            Self::Score(common) => (Wanted::Score, common),
            Self::Keep(common) => (Wanted::Keep, common),
            Self::Odds { size, common } => {
                (Wanted::Odds(size.unwrap_or(*game.sizes().start())), common)
            }
            Self::Subsets { k, sort, scoring, common } => (
                Wanted::Subsets(SubsetOptions {
                    size: k.or(game.subset_size()),
                    sorted: sort,
                    only_scoring: scoring,
                }),
                common,
            ),
        };
        let meaning = game
            .advice()
            .filter(|_| matches!(wanted, Wanted::Keep))
            .map(|advice| advice.meaning.to_owned());
        let query = CardsQuery { game, hand, wanted };
        let rows = query.clone().rows(&Progress::default())?;
        common.list.deliver(&*rows, Query::Cards(query), meaning.as_slice())
    }
}
