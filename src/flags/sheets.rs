//! `dobble print`.

use std::path::PathBuf;

use super::choice::one_of;
use super::deck::DeckFlags;
use crate::dobble::print::{CardShape, Design, Paper};
use crate::dobble::size::Size;
use crate::error::{Result, fault};
use crate::io::show::quoted;
use crate::named::Named;
use crate::query::dobble::{DeckSpec, SymbolSet};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kombo dobble print -o deck.pdf
  kombo dobble print --symbols photos -o deck.pdf --backs
  kombo dobble print 6 --symbols words -o deck.svg --paper letter")]
pub(super) struct PrintFlags {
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
    design: SheetFlags,
}

// The interface takes these too, after a file's name.
#[derive(clap::Args)]
#[command(next_help_heading = "The sheets")]
pub(crate) struct SheetFlags {
    /// The size of the sheets
    #[arg(long, value_parser = one_of::<Paper>(), ignore_case = true, default_value = Design::default().paper.name())]
    paper: Paper,
    /// A card's width in millimetres
    #[arg(long, visible_alias = "size", value_name = "MM", value_parser = millimetres, default_value_t = Design::default().card_size)]
    card_size: f32,
    /// The shape of a card
    #[arg(long, value_parser = one_of::<CardShape>(), ignore_case = true, default_value = Design::default().shape.name())]
    shape: CardShape,
    /// The empty rim of a card in millimetres
    #[arg(long, value_name = "MM", value_parser = millimetres, allow_negative_numbers = true, default_value_t = Design::default().margin)]
    margin: f32,
    /// Leave out the line around each card
    #[arg(long)]
    no_cut_lines: bool,
    /// After each page its backs, mirrored for duplex on the long edge
    #[arg(long)]
    backs: bool,
    /// End with every symbol and its name
    #[arg(long)]
    legend: bool,
    /// A TTF or OTF font to try first for words; may be repeated
    #[arg(long = "font", value_name = "FILE")]
    fonts: Vec<PathBuf>,
}

fn millimetres(text: &str) -> Result<f32> {
    let number = text.trim_end_matches("mm").trim().parse();
    number.map_err(|_| fault!("{} is not a length: write millimetres, as in 85", quoted(text)))
}

impl From<SheetFlags> for Design {
    fn from(flags: SheetFlags) -> Self {
        let SheetFlags { paper, card_size, shape, margin, no_cut_lines, backs, legend, fonts } =
            flags;
        Self { paper, card_size, shape, margin, no_cut_lines, backs, legend, fonts }
    }
}

/// A deck to print, and where to.
pub(crate) struct PrintCall {
    pub(crate) deck: DeckSpec,
    /// If not, the symbols should decide it.
    pub(crate) names_a_size: bool,
    pub(crate) design: Design,
    pub(crate) output: PathBuf,
    pub(crate) force: bool,
}

impl PrintFlags {
    pub(super) fn call(self) -> Result<PrintCall> {
        let Self { size, output, force, seed, deck, design } = self;
        let deck = deck.spec(size.unwrap_or(Size::RETAIL), SymbolSet::Emoji, seed)?;
        Ok(PrintCall { deck, names_a_size: size.is_some(), design: design.into(), output, force })
    }
}
