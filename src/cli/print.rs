//! `dobble print`.

use std::path::PathBuf;

use super::dobble::{DeckFlags, deck_notes};
use super::{Next, output, say};
use crate::dobble::deck::Deck;
use crate::dobble::plan;
use crate::dobble::print::Design;
use crate::dobble::size::Size;
use crate::dobble::symbols::Symbols;
use crate::error::{Result, bail};
use crate::query::dobble::DeckQuery;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kombo dobble print -o deck.pdf
  kombo dobble print --symbols photos -o deck.pdf --backs
  kombo dobble print 6 --symbols words -o deck.svg --paper letter")]
pub(super) struct Print {
    /// Symbols per card [default: 8, or what makes the most cards of your own symbols]
    #[arg(value_name = "N")]
    size: Option<Size>,
    /// A .pdf, or .svg for a file a page
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
    /// Shuffles cards and symbols, and lays them out anew
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    deck: DeckFlags,
    #[command(flatten)]
    design: Design,
}

impl Print {
    pub(super) fn run(self) -> Result<Next> {
        let size = |pool: Option<usize>| {
            self.size.map_or_else(|| pool.map_or(Ok(Size::RETAIL), plan::largest), Ok)
        };
        let query = self.deck.query(Symbols::Emoji, self.seed, size)?;
        if self.size.is_some() {
            refuse_too_few(&query)?;
        }
        let rows = query.deck()?;
        let printing = rows.printing(self.design)?;
        let done =
            output::with_progress(|progress| printing.write(&self.output, self.force, progress))?;
        deck_notes(&rows).iter().chain([&done]).for_each(|note| say(note));
        Ok(Next::Done)
    }
}

/// Paper is not spent on a short deck unless that was asked for.
fn refuse_too_few(query: &DeckQuery) -> Result<()> {
    let (size, Some(count), None, None) =
        (query.size, query.symbols.count(), query.pool, query.cards)
    else {
        return Ok(());
    };
    match Deck::build(size, size.full(), None, None)?.symbols() {
        needed if count < needed => bail!(
            "too few symbols: a deck of {size} a card needs {needed}, and there are {count}; add {}, leave out the {size}, or give --pool {count} for a shorter deck",
            needed - count
        ),
        _ => Ok(()),
    }
}
