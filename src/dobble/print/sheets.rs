//! Lays cards, backs and the legend out on pages. Lengths are in millimetres.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;

use super::art::{Art, EM};
use super::blank;
use super::card::{LaidCard, Mark};
use super::face_cache::{DrawnFace, FaceCache, FontFaces};
use super::printing::{PageContents, Printing};
use super::silhouette::Point;
use super::words::caption;
use crate::dobble::design::BORDER;
use crate::dobble::symbols::FaceId;
use crate::error::{Result, bail};
use crate::io::show::{clip, quoted, visible};
use crate::progress::Progress;

const CREDIT: &str = "Emoji art: Twemoji, © Twitter, Inc. and other contributors, CC BY 4.0";

pub(super) struct PrintedPage {
    pub(super) marks: Vec<Mark>,
    /// The inked share of each card on the page, added up.
    pub(super) coverage: f32,
}

/// Makes the pages of a printing. A print and a preview differ only in which they ask for.
pub(super) struct Typesetter<'a> {
    pub(super) printing: &'a Printing,
    pub(super) font_faces: Arc<FontFaces>,
    progress: &'a Progress,
    /// Faces that are held here, so that they survive when the gallery empties its cache.
    held: HashMap<FaceId, Arc<DrawnFace>>,
    cut_line: Option<Arc<Art>>,
    credit: Arc<Art>,
}

impl<'a> Typesetter<'a> {
    pub(super) fn new(
        printing: &'a Printing,
        face_cache: &FaceCache,
        progress: &'a Progress,
    ) -> Result<Self> {
        let (design, font_faces) =
            (&printing.design, face_cache.font_faces(&printing.design.fonts)?);
        let cut_line =
            (!design.no_cut_lines).then(|| blank::cut_line(design).map(Arc::new)).transpose()?;
        let credit = Arc::new(caption(CREDIT, &font_faces.fonts)?);
        Ok(Self { printing, font_faces, progress, held: HashMap::new(), cut_line, credit })
    }

    /// Draws every face, used or not, and refuses two symbols that look the same.
    pub(super) fn check_all(&mut self) -> Result<()> {
        let (printing, symbols) = (self.printing, &self.printing.edition.symbols);
        let faces = printing.all_faces().collect_vec();
        let draw = |&face: &FaceId| {
            self.progress.advance(1)?;
            let drawn = self.font_faces.draw(&printing.face_key(face), self.progress)?;
            let is_used = printing.used.binary_search(&face.symbol).is_ok();
            Ok((drawn.silhouette.fingerprint, is_used.then_some(drawn)))
        };
        let label = |face: FaceId| match printing.face_key(face).label() {
            label if symbols.has_two_faces(face.symbol) => {
                format!("{label} of {}", quoted(&symbols.name(face.symbol)))
            }
            label => label,
        };
        let mut seen = HashMap::new();
        for (face, (fingerprint, kept)) in faces.iter().copied().zip(in_order(&faces, draw)?) {
            let twin = *seen.entry(fingerprint).or_insert(face);
            if twin.symbol != face.symbol {
                bail!("{} and {} look identical: replace one of them", label(twin), label(face));
            }
            self.held.extend(kept.map(|drawn| (face, drawn)));
        }
        Ok(())
    }

    pub(super) fn draw(&self, faces: &[FaceId]) -> Result<Vec<Arc<DrawnFace>>> {
        in_order(faces, |face| match self.held.get(face) {
            Some(drawn) => Ok(drawn.clone()),
            None => self.font_faces.draw(&self.printing.face_key(*face), self.progress),
        })
    }

    pub(super) fn card(&self, card: usize) -> Result<LaidCard> {
        let plan = &self.printing.plans[card];
        self.progress.advance(1)?;
        LaidCard::new(plan, &self.draw(&plan.faces)?, &self.printing.design, self.progress)
    }

    pub(super) fn pages(&self, contents: &[PageContents]) -> Result<Vec<PrintedPage>> {
        let design = &self.printing.design;
        let has_backs = contents.iter().any(|page| matches!(page, PageContents::Backs(_)));
        let back = has_backs
            .then(|| blank::back(design, &self.font_faces, self.progress).map(Arc::new))
            .transpose()?;
        let (middles, [width, height]) = (design.middles(), design.page());
        in_order(contents, |contents| {
            let mut page = PrintedPage { marks: Vec::new(), coverage: 0.0 };
            match *contents {
                PageContents::Cards { cards, before } => {
                    self.set_cards(&mut page, cards, before, &middles)?
                }
                PageContents::Backs(count) => {
                    let mirrored = itertools::iproduct!(&back, &middles[..count]);
                    page.marks.extend(
                        mirrored.map(|(art, [x, y])| Mark::centred(art, [width - x, *y], 1.0)),
                    );
                }
                PageContents::Legend(symbols) => self.set_legend(&mut page, symbols)?,
            }
            if page.marks.iter().any(|mark| mark.art.has_emoji) {
                page.marks.insert(
                    0,
                    Mark::centred(&self.credit, [width / 2.0, height - BORDER + 2.0], 2.0 / EM),
                );
            }
            Ok(page)
        })
    }

    fn set_cards(
        &self,
        page: &mut PrintedPage,
        cards: &[usize],
        before: usize,
        middles: &[Point],
    ) -> Result<()> {
        let laid = in_order(cards, |&card| self.card(card))?;
        for (number, (card, &middle)) in (before + 1..).zip(laid.iter().zip(middles)) {
            page.marks.extend(self.cut_line.iter().map(|art| Mark::centred(art, middle, 1.0)));
            page.marks.extend(
                card.spots.iter().map(|spot| Mark { card: Some(number), ..spot.mark(middle) }),
            );
            page.coverage += card.coverage;
        }
        Ok(())
    }

    /// Each symbol's faces side by side, over its name.
    fn set_legend(&self, page: &mut PrintedPage, listed: &[usize]) -> Result<()> {
        let (symbols, fonts) = (&self.printing.edition.symbols, &self.font_faces.fonts);
        let (grid, size) = (self.printing.legend_grid(), self.printing.design.page());
        let cell = [0, 1].map(|axis| (size[axis] - 2.5 * BORDER) / grid[axis] as f32);
        let radius = 0.4 * (size[0] - 2.5 * BORDER) / 7.0;
        for (place, &symbol) in listed.iter().enumerate() {
            let x = 1.25 * BORDER + ((place % grid[0]) as f32 + 0.5) * cell[0];
            let y = 1.25 * BORDER + (place / grid[0]) as f32 * cell[1] + radius;
            let faces = self.draw(&symbols.faces_of(symbol).collect_vec())?;
            for (at, drawn) in faces.iter().enumerate() {
                let aside = (2 * at + 1) as f32 - faces.len() as f32;
                page.marks.push(Mark::within(drawn, [x + aside * 1.1 * radius, y], radius, 0.0));
            }
            let name =
                symbols.caption(symbol).map_or_else(|| symbols.get(symbol).label(), Into::into);
            // The name is only a label here, so the symbol's number will do if no font has its
            // letters.
            let label = caption(&clip(&visible(&name), 24 * faces.len()), fonts)
                .or_else(|_| caption(&(symbol + 1).to_string(), fonts))?;
            let zoom = (2.8 / EM).min(cell[0] / label.size()[0]);
            page.marks.push(Mark::centred(&Arc::new(label), [x, y + radius + 2.5], zoom));
        }
        Ok(())
    }
}

/// Shares work among the cores, and names the same fault every time: the first in order.
fn in_order<T: Sync, U: Send>(
    all: &[T],
    work: impl Fn(&T) -> Result<U> + Send + Sync,
) -> Result<Vec<U>> {
    all.par_iter().map(work).collect::<Vec<_>>().into_iter().collect()
}
