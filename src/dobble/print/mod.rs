//! Sheets of cards to print and cut. Each symbol becomes a piece of art with a silhouette, the
//! silhouettes are packed on each card, and a page is a list of placed art.

mod art;
mod design;
mod fonts;
mod pack;
mod pdf;
mod picture;
mod sheets;
mod silhouette;
mod svg;
mod words;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;

use self::art::Art;
pub(crate) use self::design::{CardShape, Design, Paper};
use self::fonts::Fonts;
use self::pack::Packer;
use self::sheets::Sheets;
use self::silhouette::Silhouette;
use super::deck::Deck;
use super::symbols::Symbols;
use crate::error::{Result, bail, fault};
use crate::io::file;
use crate::io::format::extension;
use crate::io::show::{counted, quoted};
use crate::progress::Progress;

pub(crate) struct Printing {
    deck: Arc<Deck>,
    /// The cards that are printed.
    cards: Vec<usize>,
    symbols: Symbols,
    design: Design,
    seed: u64,
}

impl Printing {
    pub(crate) fn new(
        deck: Arc<Deck>,
        symbols: Symbols,
        design: Design,
        seed: Option<u64>,
    ) -> Result<Self> {
        design.check(deck.size.get())?;
        Ok(Self {
            cards: (0..deck.len()).collect(),
            deck,
            symbols,
            design,
            seed: seed.unwrap_or(0),
        })
    }

    /// To print again what was lost or spoilt.
    pub(crate) fn keep_only(&mut self, wanted: impl Fn(usize) -> bool) {
        self.cards.retain(|&card| wanted(card));
    }

    /// The files that the name `path` stands for: one PDF, or an SVG for each page.
    pub(crate) fn files(&self, path: &Path) -> Result<Vec<PathBuf>> {
        let pages = sheets::page_count(&self.design, self.cards.len(), self.deck.symbols());
        let numbered = |page: usize| {
            let mut name = path.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-{page:0width$}.svg", width = pages.to_string().len()));
            path.with_file_name(name)
        };
        match extension(path).as_str() {
            "svg" if pages > 1 => Ok((1..=pages).map(numbered).collect()),
            "svg" | "pdf" => Ok(vec![path.into()]),
            _ => {
                bail!("{} has no format to print in: end the name in .pdf or .svg", path.display())
            }
        }
    }

    /// Writes every file or none, and says what it wrote.
    pub(crate) fn write(&self, path: &Path, replace: bool, progress: &Progress) -> Result<String> {
        let files = self.files(path)?;
        files.iter().filter(|_| !replace).try_for_each(|path| file::refuse_taken(path))?;
        let cards = self.cards.iter().map(|&card| self.deck.card(card)).collect_vec();
        check_pairs(&cards, self.deck.symbols())?;

        progress.start((self.symbol_count() + cards.len()) as u64);
        let fonts = Fonts::new(&self.design.fonts)?;
        let (arts, silhouettes): (Vec<Art>, Vec<Silhouette>) =
            self.draw_symbols(&fonts, progress)?.into_iter().unzip();
        let packer = Packer::new(&silhouettes, &self.design);
        let packed = packer.pack_deck(&cards, self.seed, progress)?;
        let coverage =
            packed.iter().map(|card| packer.coverage(card)).sum::<f32>() / cards.len() as f32;
        let sheets = Sheets::new(&self.design, arts, &silhouettes, &packed, &self.symbols, &fonts)?;

        let fill = |(page, path): (usize, &PathBuf)| {
            progress.check()?;
            let bytes = if extension(path) == "pdf" {
                pdf::document(&sheets)?
            } else {
                svg::page(&sheets, page).into_bytes()
            };
            file::stage(path, replace, |out| Ok(out.write_all(&bytes)?)).map(|staged| staged.0)
        };
        let staged: Vec<_> = files.iter().enumerate().map(fill).try_collect()?;
        progress.check()?;
        staged.into_iter().try_for_each(file::Staged::commit)?;
        let names = [&files[0], &files[files.len() - 1]]
            .into_iter()
            .dedup()
            .map(|path| path.display())
            .join(" … ");
        let (cards, pages) = (counted(cards.len(), "card"), counted(sheets.pages.len(), "page"));
        Ok(format!(
            "Wrote {cards} on {pages} to {names}; symbols cover {:.1}% of a card",
            coverage * 100.0
        ))
    }

    /// All of a person's own are checked, used or not.
    fn symbol_count(&self) -> usize {
        self.symbols.count().unwrap_or(self.deck.symbols())
    }

    fn draw_symbols(&self, fonts: &Fonts, progress: &Progress) -> Result<Vec<(Art, Silhouette)>> {
        let pictures = self.symbols.custom().map_or(&[][..], |custom| &custom.pictures);
        let names = (0..self.symbol_count()).map(|symbol| self.symbols.name(symbol)).collect_vec();
        let (lettering, pixels) =
            (words::Lettering::new(fonts, &names), self.design.pixels(self.deck.size.get()));
        let label = |symbol: usize| {
            pictures
                .get(symbol)
                .map_or_else(|| quoted(&names[symbol]), |path| path.display().to_string())
        };
        let draw = |symbol: usize| {
            progress.advance(1)?;
            let art = match pictures.get(symbol) {
                Some(path) => picture::read(path, &names[symbol], pixels, fonts)
                    .map_err(|error| error.in_file(path))?,
                None => lettering.symbol(symbol)?,
            };
            let blank = || fault!("{} is blank: every symbol must show something", label(symbol));
            let silhouette = Silhouette::of(&art).ok_or_else(blank)?;
            Ok((
                silhouette.fingerprint,
                (symbol < self.deck.symbols()).then_some((art, silhouette)),
            ))
        };
        // Gathered in order, so that the same fault is named every time.
        let drawn: Vec<Result<_>> = (0..names.len()).into_par_iter().map(draw).collect();
        let (mut seen, mut used) = (HashMap::new(), Vec::new());
        for (symbol, outcome) in drawn.into_iter().enumerate() {
            let (fingerprint, kept) = outcome?;
            if let Some(twin) = seen.insert(fingerprint, symbol) {
                bail!("{} and {} look identical: replace one of them", label(twin), label(symbol));
            }
            used.extend(kept);
        }
        Ok(used)
    }
}

/// Paper is dearer than a second look: every two cards must share exactly one symbol.
fn check_pairs(cards: &[Vec<usize>], symbols: usize) -> Result<()> {
    let mut holders = vec![Vec::new(); symbols];
    for (card, held) in cards.iter().enumerate() {
        let mut shared = vec![0; card];
        held.iter()
            .flat_map(|&symbol| &holders[symbol])
            .for_each(|&earlier: &usize| shared[earlier] += 1);
        if let Some((earlier, count)) = shared.iter().find_position(|&&count| count != 1) {
            bail!(
                "cards {} and {} share {count} symbols, which is a fault in kombo: try another size",
                earlier + 1,
                card + 1
            );
        }
        held.iter().for_each(|&symbol| holders[symbol].push(card));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_broken_deck_is_not_printed() {
        assert!(check_pairs(&[vec![0, 1], vec![0, 2], vec![1, 2]], 3).is_ok());
        let error = check_pairs(&[vec![0, 1], vec![1, 2], vec![2, 3]], 4).unwrap_err();
        assert!(error.to_string().starts_with("cards 1 and 3 share 0"));
    }
}
