//! Which cards are printed, and what each page holds.

use std::sync::Arc;

use itertools::Itertools;

use super::face_cache::FaceKey;
use super::pack::{self, CardPlan};
use super::upside_down::DeckWords;
use super::words::Lettering;
use crate::dobble::design::Design;
use crate::dobble::edition::Edition;
use crate::dobble::symbols::FaceId;
use crate::error::Result;
use crate::random::Seed;

#[derive(Clone)]
pub(crate) struct Printing {
    pub(crate) edition: Arc<Edition>,
    pub(super) design: Design,
    /// The cards that are printed.
    pub(super) cards: Vec<usize>,
    /// One for every card of the deck.
    pub(super) plans: Arc<[CardPlan]>,
    /// The deck's symbols, in order.
    pub(super) used: Vec<usize>,
    words: Arc<DeckWords>,
    /// The most that a picture keeps along a side.
    pixels: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PageContents<'a> {
    /// `before` is how many cards the earlier pages have.
    Cards {
        cards: &'a [usize],
        before: usize,
    },
    /// A page of this many card backs.
    Backs(usize),
    Legend(&'a [usize]),
}

impl Printing {
    pub(crate) fn new(edition: Arc<Edition>, design: Design, seed: Option<Seed>) -> Result<Self> {
        let per_card = edition.cards.iter().map(Vec::len).max().unwrap_or(1);
        design.check(per_card)?;
        let used =
            edition.cards.iter().flatten().map(|face| face.symbol).unique().sorted().collect_vec();
        let faces = used.iter().flat_map(|&symbol| edition.symbols.faces_of(symbol));
        let words = faces.map(|id| edition.symbols.face(id)).filter(|face| face.picture.is_none());
        Ok(Self {
            cards: (0..edition.cards.len()).collect(),
            plans: pack::plan_deck(&edition.cards, seed.map_or(0, |seed| seed.0)).into(),
            words: Arc::new(DeckWords::new(words.map(|face| face.name))),
            pixels: design.pixels(per_card),
            used,
            edition,
            design,
        })
    }

    /// Keeps only some cards, so that lost or spoilt ones can be printed again.
    pub(crate) fn keep_only(&mut self, wanted: impl Fn(usize) -> bool) {
        self.cards.retain(|&card| wanted(card));
    }

    pub(crate) fn card_count(&self) -> usize {
        self.cards.len()
    }

    pub(crate) fn pages(&self) -> Vec<PageContents<'_>> {
        let (per_page, mut pages) = (self.design.middles().len(), Vec::new());
        for (page, cards) in self.cards.chunks(per_page).enumerate() {
            pages.push(PageContents::Cards { cards, before: page * per_page });
            pages.extend(self.design.backs.then_some(PageContents::Backs(cards.len())));
        }
        if self.design.legend {
            pages.extend(
                self.used.chunks(self.legend_grid().iter().product()).map(PageContents::Legend),
            );
        }
        pages
    }

    /// The columns and rows of a page of the legend.
    pub(super) fn legend_grid(&self) -> [usize; 2] {
        let has_pairs = self.used.iter().any(|&symbol| self.edition.symbols.has_two_faces(symbol));
        [if has_pairs { 3 } else { 7 }, 9]
    }

    /// The faces of the deck's symbols. For a person's own symbols it includes the unused ones.
    pub(super) fn all_faces(&self) -> impl Iterator<Item = FaceId> {
        let symbols = &self.edition.symbols;
        let all = symbols.count().map_or_else(|| self.used.clone(), |count| (0..count).collect());
        all.into_iter().flat_map(|symbol| symbols.faces_of(symbol))
    }

    pub(super) fn face_key(&self, id: FaceId) -> FaceKey {
        let face = self.edition.symbols.face(id);
        match face.picture {
            Some(path) => FaceKey::Picture { name: face.name, path, pixels: self.pixels },
            None => {
                let lettering = Lettering::of(&face.name, id, self.design.ink, &self.words);
                FaceKey::Word(face.name, lettering)
            }
        }
    }
}
