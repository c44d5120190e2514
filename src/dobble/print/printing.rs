//! Which cards are printed, and what each page holds.

use std::sync::Arc;

use itertools::Itertools;

use super::face_cache::{FaceCache, FaceKey};
use super::listed;
use super::pack::{self, CardPlan};
use super::upside_down::DeckWords;
use super::words::Lettering;
use crate::dobble::design::Design;
use crate::dobble::faces::DeckFaces;
use crate::dobble::symbols::FaceId;
use crate::dobble::{CardSource, Page, PictureOf, PrintSpec};
use crate::error::Result;
use crate::resolver::{Cost, Resolver};

#[derive(Clone)]
pub(crate) struct Printing {
    pub(crate) deck: Arc<DeckFaces>,
    pub(super) design: Design,
    /// The cards that are printed.
    pub(crate) cards: Vec<usize>,
    /// One for every card of the deck.
    pub(super) plans: Arc<[CardPlan]>,
    /// The deck's symbols, in order.
    pub(super) used: Vec<usize>,
    words: Arc<DeckWords>,
    /// The most that a picture keeps along a side.
    pixels: u32,
    /// Previews and prints share it until the files are read again.
    pub(super) cache: Arc<FaceCache>,
}

impl Printing {
    pub(crate) fn new(spec: &PrintSpec, resolver: &Resolver) -> Result<Self> {
        let (deck, first_card, seed) = match &spec.source {
            CardSource::Built(deck) => {
                let built = deck.deck(resolver)?;
                // A size that cannot be printed is refused before its cards are listed.
                spec.design.check(deck.size.get())?;
                (deck.faces(&built, resolver)?, 0, deck.seed)
            }
            CardSource::Checked { deck, symbols, only_missing, seed } => {
                let findings = deck.resolve(resolver)?;
                listed::refuse_unprintable(&findings, *only_missing)?;
                let given = symbols.as_ref().map(|set| set.read(resolver)).transpose()?;
                let faces = resolver.cached(spec.source.clone(), Cost::Short, || {
                    listed::faces(&findings, given, *only_missing, deck.from.folder())
                })?;
                resolver.note(faces.note());
                spec.design.check(findings.cards()[0].len())?;
                resolver.note(only_missing.then(|| findings.outlook.clone()));
                (faces, if *only_missing { findings.cards().len() } else { 0 }, *seed)
            }
        };
        let used =
            deck.cards.iter().flatten().map(|face| face.symbol).unique().sorted().collect_vec();
        let faces = used.iter().flat_map(|&symbol| deck.symbols.faces_of(symbol));
        let words = faces.map(|id| deck.symbols.face(id)).filter(|face| face.picture.is_none());
        let is_wanted =
            |card: &usize| spec.only.as_ref().is_none_or(|only| only.binary_search(card).is_ok());
        Ok(Self {
            cards: (first_card..deck.cards.len()).filter(is_wanted).collect(),
            plans: pack::plan_deck(&deck.cards, seed.map_or(0, |seed| seed.0)).into(),
            words: Arc::new(DeckWords::new(words.map(|face| face.name))),
            pixels: spec.design.pixels(deck.cards[0].len()),
            cache: resolver.cached((), Cost::Nothing, || Ok(FaceCache::default()))?,
            design: spec.design.clone(),
            used,
            deck,
        })
    }

    pub(crate) fn pages(&self) -> Vec<Page> {
        let ranges =
            |all, each| (0..all).step_by(each).map(move |at| at..usize::min(all, at + each));
        let mut pages = Vec::new();
        for cards in ranges(self.cards.len(), self.design.middles().len()) {
            pages.push(Page::Cards(cards.clone()));
            pages.extend(self.design.backs.then_some(Page::Backs(cards.len())));
        }
        if self.design.legend {
            let [columns, rows] = self.legend_grid();
            pages.extend(ranges(self.used.len(), columns * rows).map(Page::Legend));
        }
        pages
    }

    /// The width and height of what a picture shows, in any unit. A symbol has its faces side by
    /// side.
    pub(crate) fn proportions(&self, of: &PictureOf) -> [f32; 2] {
        match *of {
            PictureOf::Card { .. } => [1.0, 1.0],
            PictureOf::Page(_) => self.design.page(),
            PictureOf::Symbol(symbol) => [self.deck.symbols.faces_of(symbol).count() as f32, 1.0],
        }
    }

    /// The columns and rows of a page of the legend.
    pub(super) fn legend_grid(&self) -> [usize; 2] {
        let has_pairs = self.used.iter().any(|&symbol| self.deck.symbols.has_two_faces(symbol));
        [if has_pairs { 3 } else { 7 }, 9]
    }

    /// The faces of the deck's symbols. For a person's own symbols it includes the unused ones.
    pub(super) fn all_faces(&self) -> impl Iterator<Item = FaceId> {
        let symbols = &self.deck.symbols;
        let all = symbols.count().map_or_else(|| self.used.clone(), |count| (0..count).collect());
        all.into_iter().flat_map(|symbol| symbols.faces_of(symbol))
    }

    pub(super) fn face_key(&self, id: FaceId) -> FaceKey {
        let face = self.deck.symbols.face(id);
        match face.picture {
            Some(path) => FaceKey::Picture { name: face.name, path, pixels: self.pixels },
            None => {
                let lettering = Lettering::of(&face.name, id, self.design.ink, &self.words);
                FaceKey::Word(face.name, lettering)
            }
        }
    }
}
