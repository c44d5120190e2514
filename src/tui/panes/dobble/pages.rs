//! What the print form prints: its pages, its file and its command.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::DobblePane;
use crate::dobble::design::Design;
use crate::error::{Error, Result, bail};
use crate::query::dobble::{CardSource, DeckRows, PrintSpec};
use crate::resolver::Resolver;
use crate::tui::jobs::JobSlot;
use crate::tui::pane::Ctx;
use crate::tui::workspace::file::absolute;
use crate::tui::workspace::{PaneId, Panel};

const SLOT: JobSlot = JobSlot::Figures(PaneId::Dobble);

/// Which cards go on which page.
pub(super) struct PageCount {
    wanted: (Arc<PrintSpec>, u64),
    /// The pages that were last counted, and their spec. While a job counts again, that is not the
    /// wanted spec.
    pub(super) counted: Option<(Arc<PrintSpec>, Result<Pages>)>,
}

/// The pages that a print would have.
pub(super) struct Pages {
    pub(super) cards: usize,
    pub(super) pages: Vec<Page>,
    pub(super) has_photos: bool,
}

/// What one page holds: so many cards, backs, or symbols of the legend.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "print"), expect(dead_code))]
pub(super) enum Page {
    Cards(usize),
    Backs(usize),
    Legend(usize),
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
            let source = CardSource::Checked {
                deck,
                symbols,
                only_missing: state.print.only_missing,
                seed: None,
            };
            return Ok(PrintSpec { source, design, only: None });
        }
        let (list, mut cards) = (self.list.ready()?, Vec::new());
        let Some(rows) = list.rows_as::<DeckRows>() else {
            bail!("only a deck can be printed: press Esc, and then P");
        };
        list.visit(&self.list.range().unwrap_or_default(), &Default::default(), &mut |row| {
            cards.push(row[0]);
            Ok(ControlFlow::Continue(()))
        })?;
        cards.sort_unstable();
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
}

#[cfg(feature = "print")]
fn pages_of(spec: &PrintSpec, resolver: &Resolver) -> Result<Pages> {
    use crate::dobble::print::PageContents;

    let printing = spec.printing(resolver)?;
    let contents = |page| match page {
        PageContents::Cards { cards, .. } => Page::Cards(cards.len()),
        PageContents::Backs(count) => Page::Backs(count),
        PageContents::Legend(symbols) => Page::Legend(symbols.len()),
    };
    let has_photos = printing.edition.symbols.has_pictures();
    Ok(Pages {
        cards: printing.card_count(),
        pages: printing.pages().into_iter().map(contents).collect(),
        has_photos,
    })
}

#[cfg(feature = "print")]
impl DobblePane<'_> {
    pub(super) fn print(&self, path: PathBuf, ctx: &mut Ctx) -> Result<()> {
        use crate::tui::pane::notes_text;
        use crate::tui::paths::shown_path;
        use crate::tui::writing;

        let spec = self.print_spec()?;
        let prepare = move |resolver: &Resolver| {
            let printing = spec.printing(resolver)?;
            // The notes on how files were read were shown when those were opened.
            let mut notes = resolver.take_notes();
            notes.retain(|note| note.file.is_none());
            Ok((printing.files(&path)?, printing, path, notes_text(&notes)))
        };
        ctx.start(
            JobSlot::Load,
            "reading",
            prepare,
            |_: &mut DobblePane, (files, printing, path, notes), ctx| {
                let write = move |replace, resolver: &Resolver| {
                    let face_cache = crate::query::dobble::face_cache(resolver)?;
                    let mut said = printing.write(
                        &path,
                        replace,
                        face_cache,
                        resolver.progress,
                        shown_path,
                    )?;
                    said.extend((!notes.is_empty()).then(|| notes.clone()));
                    Ok(writing::done(said.join("; ")))
                };
                writing::start(files, ctx, Arc::new(write))
            },
        );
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
