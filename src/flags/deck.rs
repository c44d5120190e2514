//! The flags that say what a Dobble deck is made of.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::files::FileFlags;
use super::line::CommandLine;
use crate::dobble::notation::Notation;
use crate::dobble::size::Size;
use crate::error::{Result, bail};
use crate::io::show::quoted;
use crate::query::dobble::{DeckSpec, SymbolSet};
use crate::random::Seed;

#[derive(clap::Args)]
pub(super) struct DeckFlags {
    /// The symbols available [default: N²-N+1, or all of your own]
    #[arg(long, value_name = "S")]
    pool: Option<usize>,
    /// The cards wanted [default: as many as possible; in a search N²-N+1]
    #[arg(long, value_name = "M")]
    cards: Option<usize>,
    /// numbers, emoji, words, a file of symbols, or a folder of pictures
    #[arg(long, value_name = "SET")]
    symbols: Option<PathBuf>,
    /// One symbol of your own; repeat the flag for each
    #[arg(long, value_name = "NAME", conflicts_with = "symbols")]
    symbol: Vec<String>,
    #[command(flatten)]
    files: FileFlags,
}

impl DeckFlags {
    pub(super) fn spec(
        &self,
        size: Size,
        default: SymbolSet,
        seed: Option<u64>,
    ) -> Result<DeckSpec> {
        let symbols = match &self.symbols {
            Some(set) => symbol_set(set, &self.files)?,
            None if self.symbol.is_empty() => default,
            None => SymbolSet::Typed(Arc::new(self.symbol.iter().collect())),
        };
        if !matches!(symbols, SymbolSet::From(_)) {
            self.files.refuse_unused("--symbols FILE")?;
        }
        let (pool, cards, seed) = (self.pool, self.cards, seed.map(Seed));
        Ok(DeckSpec { size, pool, cards, symbols, seed, notation: Notation::Symbols })
    }
}

fn symbol_set(set: &Path, files: &FileFlags) -> Result<SymbolSet> {
    match SymbolSet::BUILT_IN.into_iter().find(|built_in| set.as_os_str() == built_in.name()) {
        Some(built_in) => Ok(built_in),
        None if set != "-" && !set.exists() => bail!(
            "{} is not numbers, emoji or words, and no such file or folder exists",
            quoted(&set.to_string_lossy())
        ),
        None => files.open(set).map(SymbolSet::From),
    }
}

pub(super) fn spell(
    line: CommandLine,
    pool: Option<usize>,
    cards: Option<usize>,
    symbols: &SymbolSet,
) -> CommandLine {
    let line = line.option("--pool", pool).option("--cards", cards);
    match symbols {
        SymbolSet::Numbers => line,
        SymbolSet::Emoji | SymbolSet::Words => line.option("--symbols", Some(symbols.name())),
        SymbolSet::Typed(names) => {
            names.iter().fold(line, |line, name| line.option("--symbol", Some(name)))
        }
        SymbolSet::From(from) => line.reading(Some("--symbols"), "", Some(from)),
    }
}
