//! Lays cards, backs and the legend out on pages. Lengths are in millimetres.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;

use super::art::{Art, EM};
use super::blank;
use super::card::{Mark, PackedCard, PlacedFace};
use super::face_cache::{DrawnFace, FaceDrawer};
use super::pack::Packer;
use super::printing::Printing;
use super::words::caption;
use crate::dobble::Page;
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
    pub(super) drawer: Arc<FaceDrawer>,
    progress: &'a Progress,
    /// Faces that are held here, so that they survive when the cache is emptied.
    held: HashMap<FaceId, Arc<DrawnFace>>,
    cut_line: Option<Arc<Art>>,
    credit: Arc<Art>,
}

impl<'a> Typesetter<'a> {
    pub(super) fn new(printing: &'a Printing, progress: &'a Progress) -> Result<Self> {
        let design = &printing.design;
        let drawer = printing.cache.drawer(&design.fonts)?;
        let cut_line =
            (!design.no_cut_lines).then(|| blank::cut_line(design).map(Arc::new)).transpose()?;
        let credit = Arc::new(caption(CREDIT, &drawer.fonts)?);
        Ok(Self { printing, drawer, progress, held: HashMap::new(), cut_line, credit })
    }

    /// Draws every face, used or not, and refuses two symbols that look the same.
    pub(super) fn check_all(&mut self) -> Result<()> {
        let (printing, symbols) = (self.printing, &self.printing.deck.symbols);
        let faces = printing.all_faces().collect_vec();
        let draw = |&face: &FaceId| {
            self.progress.advance(1)?;
            let drawn = self.drawer.draw(&printing.face_key(face), self.progress)?;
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
            None => self.drawer.draw(&self.printing.face_key(*face), self.progress),
        })
    }

    pub(super) fn card(&self, card: usize) -> Result<PackedCard> {
        let (plan, design) = (&self.printing.plans[card], &self.printing.design);
        self.progress.advance(1)?;
        let drawn = self.draw(&plan.faces)?;
        let packer =
            Packer { silhouettes: drawn.iter().map(|drawn| &drawn.silhouette).collect(), design };
        let packed = packer.pack(plan.seed, self.progress)?;
        let coverage = packer.coverage(&packed);
        let faces = itertools::izip!(&plan.faces, drawn, packed).map(|(&id, drawn, placed)| {
            let (at, radius) =
                (placed.at.map(|at| at * design.reach()), placed.radius * design.reach());
            PlacedFace { id, drawn, at, radius, turn: placed.turn }
        });
        Ok(PackedCard { faces: faces.collect(), coverage })
    }

    pub(super) fn pages(&self, contents: &[Page]) -> Result<Vec<PrintedPage>> {
        let design = &self.printing.design;
        let has_backs = contents.iter().any(|page| matches!(page, Page::Backs(_)));
        let back = has_backs
            .then(|| blank::back(design, &self.drawer, self.progress).map(Arc::new))
            .transpose()?;
        let (middles, [width, height]) = (design.middles(), design.page());
        in_order(contents, |contents| {
            let mut page = PrintedPage { marks: Vec::new(), coverage: 0.0 };
            match contents {
                Page::Cards(cards) => self.set_cards(&mut page, cards.clone())?,
                Page::Backs(count) => {
                    for (art, [x, y]) in itertools::iproduct!(&back, &middles[..*count]) {
                        page.marks.push(Mark::centred(art, [width - x, *y], 1.0));
                    }
                }
                Page::Legend(range) => {
                    self.set_legend(&mut page, &self.printing.used[range.clone()])?
                }
            }
            if page.marks.iter().any(|mark| mark.art.has_emoji) {
                let foot = [width / 2.0, height - BORDER + 2.0];
                page.marks.insert(0, Mark::centred(&self.credit, foot, 2.0 / EM));
            }
            Ok(page)
        })
    }

    fn set_cards(&self, page: &mut PrintedPage, range: Range<usize>) -> Result<()> {
        let cards = in_order(&self.printing.cards[range.clone()], |&card| self.card(card))?;
        for (at, card, middle) in itertools::izip!(range, cards, self.printing.design.middles()) {
            let numbered = |mark| Mark { card: Some(at + 1), ..mark };
            page.marks.extend(self.cut_line.iter().map(|art| Mark::centred(art, middle, 1.0)));
            page.marks.extend(card.faces.iter().map(|face| numbered(face.mark(middle))));
            page.coverage += card.coverage;
        }
        Ok(())
    }

    /// Each symbol's faces side by side, over its name.
    fn set_legend(&self, page: &mut PrintedPage, listed: &[usize]) -> Result<()> {
        let (symbols, fonts) = (&self.printing.deck.symbols, &self.drawer.fonts);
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
