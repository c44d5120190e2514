//! `dobble`.

use std::path::PathBuf;

use super::Invocation;
use super::choice::{one_of, unless_default};
use super::deck::{self, DeckFlags};
use super::files::FileFlags;
use super::line::CommandLine;
use super::list::{Browsable, ListFlags};
use crate::dobble::notation::Notation;
use crate::dobble::size::Size;
use crate::dobble::{CheckSpec, DeckSpec, SymbolSet};
use crate::error::Result;
use crate::named::Named;
use crate::query::Spec;
use crate::resolver::Resolver;

#[derive(clap::Subcommand)]
pub(super) enum DobbleVerb {
    /// The largest valid deck that kombo can build, a card a line
    #[command(
        after_help = "Examples:\n  kombo dobble deck 8 --symbols emoji\n  kombo dobble deck 6 --pool 30 --seed 1"
    )]
    Deck(CardListFlags),
    /// A deck's symbols, used or not, as a file that you can edit and give to --symbols
    #[command(
        after_help = "Examples:\n  kombo dobble symbols --symbols emoji > mine.txt\n  kombo dobble symbols --symbols photos --format csv"
    )]
    Symbols {
        /// Symbols per card [default: 8, or what makes the most cards of your own symbols]
        #[arg(value_name = "N")]
        size: Option<Size>,
        #[command(flatten)]
        deck: DeckFlags,
        #[command(flatten)]
        list: Browsable,
    },
    /// The decks that S symbols allow
    #[command(after_help = "Example:\n  kombo dobble plan 30")]
    Plan {
        /// How many pictures you have
        #[arg(value_name = "S")]
        pool: usize,
        #[command(flatten)]
        list: ListFlags,
    },
    /// Every set of M cards in which each two share one symbol
    #[command(
        after_help = "Examples:\n  kombo dobble search 2 --view primes\n  kombo dobble search 4 --count"
    )]
    Search(CardListFlags),
    /// Check a deck, and list the cards that complete it
    #[command(
        after_help = "Examples:\n  kombo dobble check deck.txt\n  kombo dobble check deck.txt --missing"
    )]
    Check {
        /// Names, a 0/1 matrix or primes, as text, JSON, a web page or a workbook; - for stdin
        file: PathBuf,
        /// Each number is a card: a product of primes
        #[arg(long)]
        primes: bool,
        /// Print only the cards that complete it
        #[arg(long)]
        missing: bool,
        /// List every fault, and not only the first five of each kind
        #[arg(long, conflicts_with = "missing")]
        all: bool,
        #[command(flatten)]
        files: FileFlags,
    },
    /// Sheets of cards to print and cut, as PDF or SVG
    #[cfg(feature = "print")]
    Print(super::sheets::PrintFlags),
}

#[derive(clap::Args)]
pub(super) struct CardListFlags {
    /// Symbols per card
    #[arg(value_name = "N")]
    size: Size,
    #[command(flatten)]
    deck: DeckFlags,
    /// How a card is spelled
    #[arg(long, value_parser = one_of::<Notation>(), default_value = Notation::default().name())]
    view: Notation,
    #[command(flatten)]
    list: Browsable,
}

impl CardListFlags {
    fn call(self, seed: Option<u64>, wrap: fn(DeckSpec) -> Spec) -> Result<Invocation> {
        let default = if self.list.interactive { SymbolSet::Emoji } else { SymbolSet::Numbers };
        let spec = DeckSpec { notation: self.view, ..self.deck.spec(self.size, default, seed)? };
        Ok(self.list.call(wrap(spec)).into())
    }
}

impl DobbleVerb {
    pub(super) fn invocation(self, resolver: &Resolver) -> Result<Invocation> {
        match self {
            Self::Symbols { size, deck, list } => {
                let spec =
                    deck.spec(size.unwrap_or(Size::RETAIL), SymbolSet::Emoji, list.flags.seed)?;
                let spec = if size.is_some() { spec } else { spec.at_its_largest(resolver)? };
                Ok(list.call(Spec::Symbols(spec)).into())
            }
            Self::Deck(flags) => {
                let seed = flags.list.flags.seed;
                flags.call(seed, Spec::Deck)
            }
            Self::Search(flags) => flags.call(None, Spec::Search),
            Self::Plan { pool, list } => Ok(list.call(Spec::Plan(pool)).into()),
            Self::Check { file, primes, missing, all, files } => Ok(Invocation::Check {
                deck: CheckSpec { from: files.open(&file)?, primes },
                missing,
                all,
            }),
            #[cfg(feature = "print")]
            Self::Print(flags) => {
                flags.call(resolver).map(|call| Invocation::Print(Box::new(call)))
            }
        }
    }
}

/// The command for a deck or a search. The list's flags give the seed, because a sample shares it.
pub(super) fn command(verb: &str, spec: &DeckSpec) -> CommandLine {
    let DeckSpec { size, pool, cards, symbols, seed: _, notation } = spec;
    deck::command(CommandLine::new(&[&"dobble", &verb, size]), *pool, *cards, symbols)
        .option("--view", unless_default(*notation))
}

/// `dobble symbols` uses emoji by default, so numbers must be named.
pub(super) fn symbols_command(spec: &DeckSpec) -> CommandLine {
    let numbers = (spec.symbols == SymbolSet::Numbers).then(|| spec.symbols.name());
    command("symbols", spec).option("--symbols", numbers)
}

pub(super) fn check_command(CheckSpec { from, primes }: &CheckSpec) -> CommandLine {
    CommandLine::new(&[&"dobble", &"check"])
        .reading(None, Some(from))
        .switch("--primes", *primes)
        .switch("--all", true)
}
