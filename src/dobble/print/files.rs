//! Writes a printing to its files: all of them, or none.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::printing::Printing;
use super::sheets::Typesetter;
use super::{pdf, svg};
use crate::dobble::incidence::Incidence;
use crate::error::{Result, bail};
use crate::io::file;
use crate::io::format::{extension, is_digits};
use crate::io::show::{at_most, counted};
use crate::progress::Progress;

impl Printing {
    /// The files that the name `path` stands for: one PDF, or an SVG for each page.
    pub(crate) fn files(&self, path: &Path) -> Result<Vec<PathBuf>> {
        let pages = self.pages().len();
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

    /// Returns a sentence on what was written, and then any warning. `name` writes a file's path
    /// for that sentence.
    pub(crate) fn write(
        &self,
        path: &Path,
        replace: bool,
        progress: &Progress,
        name: fn(&Path) -> String,
    ) -> Result<Vec<String>> {
        let (files, is_pdf) = (self.files(path)?, extension(path) == "pdf");
        if self.cards.is_empty() {
            bail!("there is no card to print");
        }
        files.iter().filter(|_| !replace).try_for_each(|path| file::refuse_taken(path))?;
        let (printing, size) = (self.clone(), self.design.page());
        let (pages, document) = progress.abandonable(move |progress| {
            let symbols_of =
                |&card: &usize| printing.deck.cards[card].iter().map(|face| face.symbol).collect();
            check_pairs(printing.cards.iter().map(symbols_of).collect())?;
            progress.start((printing.all_faces().count() + printing.cards.len()) as u64);
            let mut typesetter = Typesetter::new(&printing, progress)?;
            typesetter.check_all()?;
            let pages = typesetter.pages(&printing.pages())?;
            let document =
                is_pdf.then(|| pdf::document(&printing.design, &pages, progress)).transpose()?;
            Ok((pages, document))
        })?;
        let mut staged = Vec::new();
        for (path, page) in files.iter().zip(&pages) {
            progress.check()?;
            let (file, ()) = file::stage(path, replace, |out| match &document {
                Some(bytes) => Ok(out.write_all(bytes)?),
                None => Ok(out.write_all(svg::page(size, page).as_bytes())?),
            })?;
            staged.push(file);
        }
        progress.check()?;
        file::commit_all(staged)?;

        let ends = [&files[0], &files[files.len() - 1]];
        let names = ends.into_iter().dedup().map(|path| name(path)).join(" … ");
        let coverage =
            pages.iter().map(|page| page.coverage).sum::<f32>() / self.cards.len() as f32;
        let (cards, pages) = (counted(self.cards.len(), "card"), counted(pages.len(), "page"));
        let paper = self.design.paper.unwrap_or_default().label();
        let wrote = format!(
            "Wrote {cards} on {pages} of {paper} to {names}; symbols cover {:.1}% of a card",
            coverage * 100.0
        );
        let warning = if is_pdf { None } else { older_pages(path, &files) };
        Ok([wrote].into_iter().chain(warning).collect())
    }
}

/// A warning about the SVG pages under the name `path` that are not among `files`.
fn older_pages(path: &Path, files: &[PathBuf]) -> Option<String> {
    let stem = path.file_stem()?.to_string_lossy();
    let is_page = |name: &String| {
        let rest = name.strip_prefix(&*stem).and_then(|rest| rest.strip_suffix(".svg"));
        rest.is_some_and(|rest| rest.is_empty() || rest.strip_prefix('-').is_some_and(is_digits))
    };
    let names = file::folder_of(path).read_dir().ok()?.flatten().map(|entry| entry.file_name());
    let older = names.filter(|name| !files.contains(&path.with_file_name(name)));
    let older = older.map(|name| name.to_string_lossy().into_owned());
    let older = older.filter(is_page).sorted().collect_vec();
    let names = at_most(20, &older, older.len());
    let count = counted(older.len(), "older page");
    (!older.is_empty()).then(|| {
        format!("warning: the folder also has {count} of this name, to delete or move: {names}")
    })
}

/// Checks once more that every two cards share exactly one symbol, before any paper is spent.
fn check_pairs(cards: Vec<Vec<usize>>) -> Result<()> {
    let (mut shared, deck) = (vec![0; cards.len()], Incidence::new(cards));
    for card in 0..shared.len() {
        deck.count_shared(card, card + 1, &mut shared);
        if let Some(other) = (card + 1..shared.len()).find(|&other| shared[other] != 1) {
            let (a, b, count) = (card + 1, other + 1, shared[other]);
            bail!(
                "cards {a} and {b} share {count} symbols, which is a fault in kombo: try another size"
            );
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_broken_deck_is_not_printed() {
        assert!(check_pairs(vec![vec![0, 1], vec![0, 2], vec![1, 2]]).is_ok());
        let error = check_pairs(vec![vec![0, 1], vec![1, 2], vec![2, 3]]).unwrap_err();
        assert!(error.to_string().starts_with("cards 1 and 3 share 0"));
    }
}
