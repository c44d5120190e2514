//! The flags that say what a Dobble deck is made of.

use std::path::{Path, PathBuf};

use super::files::FileFlags;
use super::line::CommandLine;
use crate::dobble::notation::Notation;
use crate::dobble::size::Size;
use crate::dobble::{DeckSpec, SymbolSet};
use crate::error::{Result, bail};
use crate::io::show::quoted;
use crate::random::Seed;
use crate::read::FaceColumns;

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
    /// One symbol of your own: a word, an emoji or a picture; repeat the flag for each
    #[arg(long, value_name = "NAME", conflicts_with = "symbols")]
    symbol: Vec<String>,
    /// The columns of a table of symbols: 1,2 for two faces, 2 for one, or lines for whole lines
    #[arg(long, value_name = "COLUMNS", conflicts_with = "columns")]
    faces: Option<FaceColumns>,
    #[command(flatten)]
    pub(super) files: FileFlags,
}

impl DeckFlags {
    /// The symbols that the flags name, if any. `files` says how to read a file of them.
    pub(super) fn symbols(&self, files: &FileFlags) -> Result<Option<SymbolSet>> {
        let mut symbols = match &self.symbols {
            Some(set) => Some(symbol_set(set, files)?),
            None if self.symbol.is_empty() => None,
            None => Some(SymbolSet::typed(self.symbol.iter().map(String::as_str))),
        };
        match &mut symbols {
            Some(SymbolSet::From(from)) if !from.path().is_some_and(Path::is_dir) => {
                from.how.faces = self.faces;
            }
            _ if self.faces.is_some() => {
                bail!("--faces says how to read a table: add --symbols FILE")
            }
            Some(SymbolSet::From(_)) => {}
            _ => files.refuse_unused("--symbols FILE")?,
        }
        Ok(symbols)
    }

    pub(super) fn spec(
        &self,
        size: Size,
        default: SymbolSet,
        seed: Option<u64>,
    ) -> Result<DeckSpec> {
        let symbols = self.symbols(&self.files)?.unwrap_or(default);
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

pub(super) fn command(
    line: CommandLine,
    pool: Option<usize>,
    cards: Option<usize>,
    symbols: &SymbolSet,
) -> CommandLine {
    let line = line.option("--pool", pool).option("--cards", cards);
    match symbols {
        SymbolSet::Numbers => line,
        SymbolSet::Emoji | SymbolSet::Words => line.option("--symbols", Some(symbols.name())),
        SymbolSet::Typed(all) => {
            all.iter().fold(line, |line, symbol| line.option("--symbol", Some(symbol.to_text())))
        }
        SymbolSet::From(from) => line.reading(Some("--symbols"), Some(from)),
    }
}
