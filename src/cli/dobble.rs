//! `dobble`.

use std::path::PathBuf;

use super::list::{Browsable, ListFlags};
use super::{Next, output, say};
use crate::dobble::check::check;
use crate::dobble::read::ListedDeck;
use crate::dobble::size::Size;
use crate::dobble::symbols::Symbols;
use crate::error::{Error, Result};
use crate::io::text::Text;
use crate::progress::Progress;
use crate::query::Query;
use crate::query::dobble::{DeckQuery, DeckRows, View, plan_table};

#[derive(clap::Subcommand)]
pub(super) enum Dobble {
    /// The largest valid deck that we can build, a card a line
    #[command(
        after_help = "Examples:\n  kombo dobble deck 8 --symbols emoji\n  kombo dobble deck 6 --pool 30 --seed 1"
    )]
    Deck(Listing),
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
    Search(Listing),
    /// Check a deck, and list the cards that complete it
    #[command(
        after_help = "Examples:\n  kombo dobble check deck.txt\n  kombo dobble check deck.txt --missing"
    )]
    Check {
        /// Lines of names, a 0/1 matrix, CSV, JSON Lines or primes; - for stdin
        file: PathBuf,
        /// Each number is a card: a product of primes
        #[arg(long)]
        primes: bool,
        /// Print only the cards that complete it
        #[arg(long)]
        missing: bool,
    },
    /// Sheets of cards to print and cut, as PDF or SVG
    #[cfg(feature = "print")]
    Print(super::print::Print),
}

// What a deck is made of.
#[derive(clap::Args)]
pub(super) struct DeckFlags {
    /// The symbols available [default: N²-N+1, or all of your own]
    #[arg(long, value_name = "S")]
    pool: Option<usize>,
    /// The cards wanted [default: as many as possible; in a search N²-N+1]
    #[arg(long, value_name = "M")]
    cards: Option<usize>,
    /// numbers, emoji, words, a file with a symbol a line, or a folder of pictures
    #[arg(long, value_name = "SET")]
    symbols: Option<PathBuf>,
    /// One symbol of your own; repeat the flag for each
    #[arg(long, value_name = "NAME", conflicts_with = "symbols")]
    symbol: Vec<String>,
}

impl DeckFlags {
    /// `size` is told how many symbols there are, where that is known.
    pub(super) fn query(
        &self,
        default: Symbols,
        seed: Option<u64>,
        size: impl FnOnce(Option<usize>) -> Result<Size>,
    ) -> Result<DeckQuery> {
        let symbols = match &self.symbols {
            Some(set) => Symbols::open(set)?,
            None if self.symbol.is_empty() => default,
            None => Symbols::typed(self.symbol.iter().map(String::as_str))?,
        };
        let size = size(self.pool.or(symbols.count()))?;
        Ok(DeckQuery {
            size,
            pool: self.pool,
            cards: self.cards,
            symbols,
            seed,
            view: View::Symbols,
        })
    }
}

#[derive(clap::Args)]
pub(super) struct Listing {
    /// Symbols per card
    #[arg(value_name = "N")]
    size: Size,
    #[command(flatten)]
    deck: DeckFlags,
    /// How a card is spelled
    #[arg(long, value_enum, default_value_t)]
    view: View,
    #[command(flatten)]
    list: Browsable,
}

impl Listing {
    fn query(&self) -> Result<DeckQuery> {
        let default = if self.list.is_interactive() { Symbols::Emoji } else { Symbols::Numbers };
        Ok(DeckQuery {
            view: self.view,
            ..self.deck.query(default, self.list.flags.seed, |_| Ok(self.size))?
        })
    }
}

impl Dobble {
    pub(super) fn run(self) -> Result<Next> {
        match self {
            Self::Deck(listing) => {
                let rows = listing.query()?.deck()?;
                listing.list.deliver(&rows, Query::Deck(rows.query.clone()), &deck_notes(&rows))
            }
            Self::Search(listing) => {
                let rows = listing.query()?.search()?;
                let notes = [rows.query.symbols.notes(), rows.goal.warning().as_slice()].concat();
                let slow = "still searching: a search has no short cut to its end, which may be years away; Ctrl-C stops it";
                let _notice = listing.list.flags.needs_the_end().then(|| output::say_if_slow(slow));
                listing.list.deliver(&rows, Query::Search(rows.query.clone()), &notes)
            }
            Self::Plan { pool, list } => list.print(&plan_table(pool)?, &[]),
            Self::Check { file, primes, missing } => {
                let deck =
                    ListedDeck::parse(&Text::read(&file)?, primes).map_err(|e| e.in_file(&file))?;
                run_check(&deck, missing)
            }
            #[cfg(feature = "print")]
            Self::Print(print) => print.run(),
        }
    }
}

/// What reading the symbols had to say, why the deck is not full, and how many symbols it leaves out.
pub(super) fn deck_notes(rows: &DeckRows) -> Vec<String> {
    let mut notes = rows.query.symbols.notes().to_vec();
    notes.extend((!rows.deck.is_full()).then(|| rows.deck.verdict()));
    notes.extend(rows.unused());
    notes
}

fn run_check(deck: &ListedDeck, only_missing: bool) -> Result<Next> {
    let report = check(deck, &Progress::default())?;
    deck.notes.iter().chain(&report.warnings).for_each(|note| say(note));
    let text = |lines: &[String]| lines.iter().flat_map(|line| [line, "\n"]).collect::<String>();
    match (only_missing, &report.missing) {
        (false, _) => {
            output::print(text(&report.all_lines()).as_bytes())?;
            Ok(if report.valid { Next::Done } else { Next::No })
        }
        (true, Some(cards)) => {
            say(&report.outlook);
            output::print(text(cards).as_bytes())
        }
        (true, None) => Err(Error::No(report.all_lines().join("\n"))),
    }
}
