//! What the print form prints: its pages, their preview, its file and its command.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;
use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use super::{DobblePane, numbers_in};
use crate::dobble::design::Design;
use crate::dobble::faces::DeckFaces;
use crate::dobble::{BuiltDeck, CardSource, Page, PictureOf, PrintSpec};
use crate::error::{Error, Result, bail};
use crate::flags::{Reader, error_text};
use crate::io::show::{counted, grouped};
use crate::resolver::Resolver;
use crate::tui::jobs::{JobSlot, Jobs};
use crate::tui::pane::Ctx;
use crate::tui::theme::FAINT;
use crate::tui::widgets::picture::Picture;
use crate::tui::widgets::{Canvas, paper, row_of, span};
use crate::tui::workspace::file::absolute;
use crate::tui::workspace::{PaneId, Panel};

const SLOT: JobSlot = JobSlot::Figures(PaneId::Dobble);

/// Which cards go on which page.
pub(super) struct PageCount {
    wanted: (Arc<PrintSpec>, u64),
    /// The pages that were last counted, and their spec. While a job counts again, that is not the
    /// wanted spec.
    counted: Option<(Arc<PrintSpec>, Result<Pages>)>,
}

/// The pages that a print would have.
pub(super) struct Pages {
    /// The cards that are printed, as their numbers in `faces`.
    pub(super) cards: Vec<usize>,
    pub(super) pages: Vec<Page>,
    faces: Arc<DeckFaces>,
}

impl DobblePane<'_> {
    pub(super) fn design(&self) -> Design {
        let design = &self.state.print.design;
        Design { paper: design.paper.or(Some(self.usual_paper)), ..design.clone() }
    }

    pub(super) fn file(&self) -> PathBuf {
        self.state.print.file.clone().unwrap_or_else(|| absolute(Path::new("deck.pdf")))
    }

    /// The checked deck, or else the cards that are listed, or those of the range.
    pub(super) fn print_spec(&self) -> Result<PrintSpec> {
        let (state, design) = (&self.state, self.design());
        if let Some(deck) = state.check.clone() {
            let symbols = state.print.with_symbols.then(|| self.shown_symbols());
            let only_missing = state.print.only_missing;
            let source = CardSource::Checked { deck, symbols, only_missing, seed: None };
            return Ok(PrintSpec { source, design, only: None });
        }
        let list = self.list.ready()?;
        let Some(rows) = list.rows_as::<BuiltDeck>() else {
            bail!("only a deck can be printed: choose the view cards first");
        };
        let cards = numbers_in(&list, &self.list.range().unwrap_or_default())?;
        let only = (cards.len() < rows.deck.len()).then_some(cards);
        Ok(PrintSpec { source: CardSource::Built(self.shown_deck()), design, only })
    }

    pub(super) fn sync_pages(&mut self, ctx: &mut Ctx) -> Result<()> {
        if !self.is_in(Panel::Print) || self.list.ready().is_err() {
            self.page_count = None;
            ctx.jobs.stop(SLOT);
            return Ok(());
        }
        let wanted = (Arc::new(self.print_spec()?), ctx.epoch);
        let old = self.page_count.take();
        let is_counted =
            |old: &PageCount| old.counted.as_ref().is_some_and(|counted| counted.0 == wanted.0);
        if old.as_ref().is_none_or(|old| {
            old.wanted != wanted || !(is_counted(old) || ctx.jobs.get(SLOT).is_some())
        }) {
            let spec = wanted.0.clone();
            let count = move |resolver: &Resolver| match pages_of(&spec, resolver) {
                Err(Error::Cancelled) => Err(Error::Cancelled),
                outcome => Ok((spec, outcome)),
            };
            ctx.start(SLOT, "counting pages", count, |pane: &mut DobblePane, counted, _| {
                if let Some(page_count) = &mut pane.page_count {
                    page_count.counted = Some(counted);
                }
                Ok(())
            });
        }
        self.page_count = Some(PageCount { wanted, counted: old.and_then(|old| old.counted) });
        Ok(())
    }

    /// The pages that were last counted.
    pub(super) fn pages(&self) -> Option<&Pages> {
        self.page_count.as_ref()?.counted.as_ref()?.1.as_ref().ok()
    }

    pub(super) fn draw_pages(&self, canvas: &mut Canvas, area: Rect, jobs: &Jobs) {
        let inner = self.right_side(canvas, area, "Preview");
        match self.page_count.as_ref().and_then(|page_count| page_count.counted.as_ref()) {
            None if jobs.fault(PaneId::Dobble).is_some() => {
                canvas.waiting(inner, jobs, super::SLOT)
            }
            None => _ = canvas.paragraph(inner, "Working…", FAINT),
            Some((_, Err(error))) => {
                canvas.error(inner, &error_text(error, Reader::Screen));
            }
            Some((spec, Ok(all @ Pages { pages, faces, .. }))) => {
                let page = self.place.page.min(pages.len().saturating_sub(1));
                let Some(contents) = pages.get(page) else { return };
                let holds = draw_outline(canvas, inner, &spec.design, contents, all);
                let place = format!("page {} of {}", grouped(page + 1), grouped(pages.len()));
                canvas.caption(inner, &format!("{place}: {holds}"));
                let (spec, of) = (spec.clone(), PictureOf::Page(page));
                canvas.picture(
                    inner,
                    Some(Picture { spec, of, has_photos: faces.symbols.has_pictures() }),
                );
            }
        }
    }
}

/// Returns what the page holds, in words.
fn draw_outline(
    canvas: &mut Canvas,
    area: Rect,
    design: &Design,
    contents: &Page,
    all: &Pages,
) -> String {
    let (page, outline) = (design.page(), design.outline(0.0));
    let (count, holds) = match contents {
        Page::Cards(cards) => (cards.len(), counted(cards.len(), "card")),
        Page::Backs(count) => (*count, counted(count, "back")),
        Page::Legend(_) => (0, "the legend".to_owned()),
    };
    let card = |[x, y]: [f32; 2]| {
        let x = if matches!(contents, Page::Backs(_)) { page[0] - x } else { x };
        outline.iter().map(|point| [x + point[0], y + point[1]]).collect()
    };
    let cards = design.middles().into_iter().take(count).map(card).collect_vec();
    let on_card = |at: usize| {
        let faces = all.faces.cards[all.cards[at]].iter();
        faces.map(|&face| all.faces.symbols.face(face).label().into_owned()).collect()
    };
    let words =
        if let Page::Cards(own) = contents { own.clone().map(on_card).collect() } else { vec![] };
    let area = paper::draw(canvas, area, page, &cards, &words).inner(Margin::new(1, 0));
    if let Page::Legend(symbols) = contents {
        let count = Line::from(span(counted(symbols.len(), "symbol"), FAINT));
        canvas.line(row_of(area, (area.height / 2).into()), count.centered());
    }
    holds
}

#[cfg(feature = "print")]
fn pages_of(spec: &PrintSpec, resolver: &Resolver) -> Result<Pages> {
    let printing = crate::dobble::print::Printing::new(spec, resolver)?;
    Ok(Pages { pages: printing.pages(), cards: printing.cards, faces: printing.deck })
}

#[cfg(feature = "print")]
impl DobblePane<'_> {
    pub(super) fn print(&self, path: PathBuf, ctx: &mut Ctx) -> Result<()> {
        use crate::tui::pane::notes_text;
        use crate::tui::paths::shown_path;
        use crate::tui::writing;

        let spec = self.print_spec()?;
        let prepare = move |resolver: &Resolver| {
            let printing = crate::dobble::print::Printing::new(&spec, resolver)?;
            // The notes on how files were read were shown when those were opened.
            let mut notes = resolver.take_notes();
            notes.retain(|note| note.file.is_none());
            let (files, notes) = (printing.files(&path)?, notes_text(&notes));
            let write = move |replace, resolver: &Resolver| {
                let mut said = printing.write(&path, replace, resolver.progress, shown_path)?;
                said.extend((!notes.is_empty()).then(|| notes.clone()));
                Ok(writing::done(said.join("; ")))
            };
            Ok((files, Arc::new(write)))
        };
        ctx.start(JobSlot::Load, "reading", prepare, |_: &mut DobblePane, (files, write), ctx| {
            writing::start(files, ctx, write)
        });
        Ok(())
    }

    pub(super) fn print_command(&self, ctx: &Ctx) -> Result<String> {
        let (spec, file) = (self.print_spec()?, self.file());
        ctx.at_once(|resolver| crate::flags::command_to_print(&spec, &file, resolver))
    }
}

#[cfg(not(feature = "print"))]
const NO_PRINT: &str = "this kombo was built without the feature print: build it again with that";

#[cfg(not(feature = "print"))]
fn pages_of(_: &PrintSpec, _: &Resolver) -> Result<Pages> {
    bail!("{NO_PRINT}")
}

#[cfg(not(feature = "print"))]
impl DobblePane<'_> {
    pub(super) fn print(&self, _: PathBuf, _: &mut Ctx) -> Result<()> {
        bail!("{NO_PRINT}")
    }

    pub(super) fn print_command(&self, _: &Ctx) -> Result<String> {
        bail!("{NO_PRINT}")
    }
}
