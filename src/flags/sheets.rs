//! `dobble print`.

use std::path::{Path, PathBuf};

use super::choice::{one_of, unless_default};
use super::deck::{self, DeckFlags};
use super::files::FileFlags;
use super::line::CommandLine;
use crate::dobble::deck::Deck;
use crate::dobble::design::{CardShape, Design, Ink, Paper, millimetres};
use crate::dobble::size::Size;
use crate::dobble::{CardSource, CheckSpec, DeckSpec, PrintSpec, SymbolSet};
use crate::error::{Result, bail};
use crate::named::Named;
use crate::resolver::Resolver;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kombo dobble print -o deck.pdf
  kombo dobble print --symbols photos -o deck.pdf --backs
  kombo dobble print 6 --symbols words -o deck.svg --paper letter
  kombo dobble print --symbols words.csv --ink black --legend -o deck.pdf
  kombo dobble print --from deck.txt --missing -o lost.pdf")]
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
    /// Print this deck, as check reads it; --symbols then gives its names their pictures
    #[arg(long = "from", value_name = "FILE", conflicts_with_all = ["size", "pool", "cards"])]
    listed: Option<PathBuf>,
    /// With --from: only the cards that complete the deck
    #[arg(long, requires = "listed")]
    missing: bool,
    /// With --from: each number is a card, as a product of primes
    #[arg(long, requires = "listed")]
    primes: bool,
    #[command(flatten)]
    deck: DeckFlags,
    #[command(flatten)]
    design: SheetFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The sheets")]
struct SheetFlags {
    /// The size of the sheets [default: that of your locale's country]
    #[arg(long, value_parser = one_of::<Paper>(), ignore_case = true)]
    paper: Option<Paper>,
    /// A card's width in millimetres; for a hexagon, from corner to corner
    #[arg(long, value_name = "MM", value_parser = millimetres, default_value_t = Design::default().card_size)]
    card_size: f32,
    /// The shape of a card
    #[arg(long, value_parser = one_of::<CardShape>(), ignore_case = true, default_value = Design::default().shape.name())]
    shape: CardShape,
    /// The empty rim of a card in millimetres
    #[arg(long, value_name = "MM", value_parser = millimetres, allow_negative_numbers = true, default_value_t = Design::default().margin)]
    margin: f32,
    /// Turn no symbol
    #[arg(long)]
    upright: bool,
    /// The colour of words
    #[arg(long, value_parser = one_of::<Ink>(), ignore_case = true, default_value = Ink::default().name())]
    ink: Ink,
    /// Leave out the line around each card
    #[arg(long)]
    no_cut_lines: bool,
    /// After each page its backs, mirrored for duplex on the long edge
    #[arg(long)]
    backs: bool,
    /// Print backs with this picture on them
    #[arg(long, value_name = "PICTURE")]
    back: Option<PathBuf>,
    /// End with every symbol and its name
    #[arg(long)]
    legend: bool,
    /// A TTF or OTF font to try first for words; may be repeated
    #[arg(long = "font", value_name = "FILE")]
    fonts: Vec<PathBuf>,
}

impl From<SheetFlags> for Design {
    fn from(flags: SheetFlags) -> Self {
        Self {
            paper: Some(flags.paper.unwrap_or_else(Paper::of_locale)),
            card_size: flags.card_size,
            shape: flags.shape,
            margin: flags.margin,
            upright: flags.upright,
            ink: flags.ink,
            no_cut_lines: flags.no_cut_lines,
            backs: flags.backs || flags.back.is_some(),
            back: flags.back,
            legend: flags.legend,
            fonts: flags.fonts,
        }
    }
}

/// Cards to print, and where to.
pub(crate) struct PrintCall {
    pub(crate) spec: PrintSpec,
    pub(crate) output: PathBuf,
    pub(crate) force: bool,
}

impl PrintFlags {
    pub(super) fn call(self, resolver: &Resolver) -> Result<PrintCall> {
        let Self { size, output, force, seed, listed, missing, primes, deck, design } = self;
        let source = match listed {
            // Here the flags for reading a file are about the deck.
            Some(file) => CardSource::Checked {
                deck: CheckSpec { from: deck.files.open(&file)?, primes },
                symbols: deck.symbols(&FileFlags::default())?,
                only_missing: missing,
                seed: seed.map(crate::random::Seed),
            },
            None => {
                let spec = deck.spec(size.unwrap_or(Size::RETAIL), SymbolSet::Emoji, seed)?;
                CardSource::Built(match size {
                    Some(_) => unless_short(spec, resolver)?,
                    None => spec.at_its_largest(resolver)?,
                })
            }
        };
        let spec = PrintSpec { source, design: design.into(), only: None };
        Ok(PrintCall { spec, output, force })
    }
}

/// Refuses to print fewer cards than the size allows, unless `--pool` or `--cards` asks for that.
fn unless_short(spec: DeckSpec, resolver: &Resolver) -> Result<DeckSpec> {
    let (size, count) = (spec.size, spec.symbols.read(resolver)?.count());
    if let (None, None, Some(count)) = (spec.pool, spec.cards, count) {
        let needed = Deck::build(size, size.full(), None, None)?.symbols();
        if count < needed {
            bail!(
                "too few symbols: a deck of {size} a card needs {needed}, and there are {count}; add {}, leave out the {size}, or give --pool {count} for a shorter deck",
                needed - count
            );
        }
    }
    Ok(spec)
}

/// The command that prints these very sheets, or why there is none.
pub(crate) fn command_to_print(
    spec: &PrintSpec,
    output: &Path,
    resolver: &Resolver,
) -> Result<String> {
    if spec.only.is_some() {
        bail!("a command prints a whole deck, and here only some cards are chosen");
    }
    let (line, symbols, seed) = match &spec.source {
        CardSource::Built(DeckSpec { size, pool, cards, symbols, seed, .. }) => {
            // With too few symbols for a full deck, the command needs --pool. See `unless_short`.
            let short = symbols.read(resolver)?.count().filter(|&count| count < size.full());
            let line = CommandLine::new(&[&"dobble", &"print", size]);
            (deck::command(line, pool.or(short), *cards, symbols), Some(symbols), seed)
        }
        CardSource::Checked { deck, symbols, only_missing, seed } => {
            if matches!(symbols, Some(SymbolSet::From(from)) if !from.how.is_only_about_faces()) {
                bail!("beside --from, a command cannot say how to read a file of symbols");
            }
            let line = CommandLine::new(&[&"dobble", &"print"])
                .reading(Some("--from"), Some(&deck.from))
                .switch("--primes", deck.primes)
                .switch("--missing", *only_missing);
            let line = symbols.iter().fold(line, |line, set| deck::command(line, None, None, set));
            (line, symbols.as_ref(), seed)
        }
    };
    let Design {
        paper,
        card_size,
        shape,
        margin,
        upright,
        ink,
        no_cut_lines,
        backs,
        back,
        legend,
        fonts,
    } = &spec.design;
    let (usual, back) = (Design::default(), back.as_ref().filter(|_| *backs));
    let line = line
        .option("--symbols", symbols.filter(|set| **set == SymbolSet::Numbers).map(SymbolSet::name))
        .option("--seed", seed.map(|seed| seed.0))
        .option("--paper", paper.map(Paper::name))
        .option("--card-size", Some(card_size).filter(|&&size| size != usual.card_size))
        .option("--shape", unless_default(*shape))
        .option("--margin", Some(margin).filter(|&&margin| margin != usual.margin))
        .switch("--upright", *upright)
        .option("--ink", unless_default(*ink))
        .switch("--no-cut-lines", *no_cut_lines)
        .switch("--backs", *backs && back.is_none())
        .switch("--legend", *legend);
    let line = back.iter().fold(line, |line, back| line.path("--back", back));
    fonts.iter().fold(line, |line, font| line.path("--font", font)).path("-o", output).finish()
}
