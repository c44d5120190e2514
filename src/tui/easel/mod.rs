//! Puts pictures where a pane asked for them. Each is painted on a thread, and the pane's text
//! stands in for it until then.

#[cfg(feature = "print")]
mod blocks;
#[cfg(feature = "print")]
mod paint;

use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect, Size};
use ratatui::text::Line;

use super::graphics::Graphics;
use super::theme::{BAD, FAINT};
use super::widgets::sketch::{Hung, Sketch};
use super::widgets::{Canvas, Hit, row_of, span};
use crate::error::{Error, Result, bail};
use crate::flags::{Reader, error_text};
use crate::progress::Progress;
use crate::query::{Cache, Cost, Resolver};

/// How long the last picture may stand in for the next, which saves a flash of text between them.
const GRACE: Duration = Duration::from_millis(150);

/// Everything that decides how a picture looks. If any of it changes, the picture is painted again.
#[derive(Clone, PartialEq)]
struct Commission {
    sketch: Sketch,
    room: Size,
    graphics: Graphics,
    /// How often the window has been resized, and files read again.
    epochs: [u64; 2],
}

/// A picture as cells, with what a click on each does. Both start at the top left corner.
struct Painting {
    cells: Buffer,
    hits: Vec<Hit>,
}

/// The painting of one picture, to be done on a thread.
pub(super) struct Sitting {
    place: usize,
    commission: Commission,
    progress: Progress,
    cache: Cache,
}

pub(super) struct Painted {
    place: usize,
    commission: Commission,
    outcome: Result<Painting>,
}

impl Sitting {
    pub(super) fn run(self) -> Painted {
        let Self { place, commission, progress, cache } = self;
        let outcome =
            paint::paint(&commission, place, &Resolver::new(&cache, Cost::Long, &progress));
        Painted { place, commission, outcome }
    }
}

#[cfg(not(feature = "print"))]
mod paint {
    pub(super) fn paint(
        _: &super::Commission,
        _: usize,
        _: &super::Resolver,
    ) -> super::Result<super::Painting> {
        super::bail!("this kombo was built without the feature print")
    }
}

/// One of the places for a picture. It has one thread at most, however fast the keys come.
#[derive(Default)]
struct Peg {
    under_way: Option<(Commission, Progress)>,
    done: Option<Painted>,
    /// When `done` arrived, or was last the wanted picture. [`GRACE`] counts from then.
    fresh_at: Option<Instant>,
}

impl Drop for Peg {
    fn drop(&mut self) {
        self.cancel();
    }
}

impl Peg {
    fn cancel(&self) {
        self.under_way.iter().for_each(|(_, progress)| progress.cancel());
    }
}

/// What the event loop must do for the easel.
pub(super) enum Errand {
    AskTheTerminal,
    Paint(Box<Sitting>),
}

pub(super) struct Easel {
    /// Whether pictures are switched on. None if they cannot be shown at all.
    is_on: Option<bool>,
    /// None until the terminal has been asked.
    graphics: Option<Graphics>,
    resizes: u64,
    pegs: Vec<Peg>,
}

impl Easel {
    pub(super) fn new(is_on: Option<bool>) -> Self {
        Self { is_on, graphics: None, resizes: 0, pegs: Vec::new() }
    }

    /// Returns what to tell the person.
    pub(super) fn switch(&mut self) -> Result<&'static str> {
        let Some(is_on) = &mut self.is_on else {
            bail!(
                "pictures need colour and the feature print: start kombo without --ascii and NO_COLOR"
            );
        };
        *is_on ^= true;
        Ok(match self.graphics {
            _ if !*is_on => "Cards are shown as text",
            Some(Graphics { protocol: None, .. }) => {
                "This terminal shows no pictures, so only photos are drawn, in half blocks"
            }
            _ => "Cards are shown as pictures",
        })
    }

    pub(super) fn learn(&mut self, graphics: Graphics) {
        self.graphics = Some(graphics);
    }

    /// Marks every picture as out of date, because the size of a cell may have changed with the
    /// window's.
    pub(super) fn note_resize(&mut self) {
        self.resizes += 1;
    }

    pub(super) fn is_busy(&self) -> bool {
        self.pegs.iter().any(|peg| peg.under_way.is_some())
    }

    pub(super) fn take_in(&mut self, painted: Painted, now: Instant) {
        let peg = &mut self.pegs[painted.place];
        peg.under_way = None;
        if !matches!(painted.outcome, Err(Error::Cancelled)) {
            (peg.done, peg.fresh_at) = (Some(painted), Some(now));
        }
    }

    /// Draws the pictures that are ready, and returns the errands that will paint the others.
    pub(super) fn show(&mut self, canvas: &mut Canvas, cache: &Cache, epoch: u64) -> Vec<Errand> {
        let (mut hung, mut errands) = (std::mem::take(&mut canvas.hung), Vec::new());
        hung.retain(|_| self.is_on == Some(true));
        if !hung.is_empty() && self.graphics.is_none() {
            self.learn(Graphics::default());
            errands.push(Errand::AskTheTerminal);
        }
        let graphics = self.graphics.unwrap_or_default();
        hung.retain(|hung| hung.sketch.has_photos || graphics.protocol.is_some());
        self.pegs.resize_with(self.pegs.len().max(hung.len()), Peg::default);
        for peg in &mut self.pegs[hung.len()..] {
            peg.cancel();
            peg.fresh_at = None;
        }
        for (place, (peg, Hung { area, sketch, is_covered })) in
            self.pegs.iter_mut().zip(hung).enumerate()
        {
            let wanted = Commission {
                sketch,
                room: area.as_size(),
                graphics,
                epochs: [self.resizes, epoch],
            };
            let is_ready = peg.done.as_ref().is_some_and(|done| done.commission == wanted);
            match &peg.under_way {
                // Let another card of the same deck finish. Otherwise no picture would appear while
                // a key is held down.
                Some((commission, _))
                    if is_ready || commission.sketch.spec != wanted.sketch.spec =>
                {
                    peg.cancel()
                }
                None if !is_ready => {
                    let progress = Progress::default();
                    peg.under_way = Some((wanted.clone(), progress.clone()));
                    let sitting =
                        Sitting { place, commission: wanted, progress, cache: cache.clone() };
                    errands.push(Errand::Paint(Box::new(sitting)));
                    // The last picture was the right one until now.
                    peg.fresh_at = peg.fresh_at.map(|_| canvas.now);
                }
                _ => {}
            }
            if is_covered {
                peg.fresh_at = None;
            } else {
                peg.draw(canvas, area, is_ready);
            }
        }
        errands
    }
}

impl Peg {
    fn draw(&mut self, canvas: &mut Canvas, area: Rect, is_ready: bool) {
        let now = canvas.now;
        self.fresh_at =
            if is_ready { Some(now) } else { self.fresh_at.filter(|&at| now - at < GRACE) };
        let fits = |size: Size| size.width <= area.width && size.height <= area.height;
        match self.done.as_ref().filter(|_| self.fresh_at.is_some()).map(|done| &done.outcome) {
            Some(Ok(Painting { cells, hits })) if fits(cells.area.as_size()) => {
                let [width, height] = [cells.area.width, cells.area.height].map(Constraint::Length);
                let place = area.centered(width, height);
                canvas.clear(area);
                canvas.paste(place, cells);
                for Hit { area, click } in hits.iter().filter(|_| is_ready) {
                    canvas.clickable(
                        Rect { x: place.x + area.x, y: place.y + area.y, ..*area },
                        *click,
                    );
                }
            }
            Some(Err(error)) if is_ready => {
                canvas.clear(area);
                let mut area = Rect { width: area.width - 1, ..area };
                canvas.flow(&mut area, &format!("✗ {}", error_text(error, Reader::Screen)), BAD);
                canvas.flow(&mut area, "i shows it as text", FAINT);
            }
            _ => {
                let row = row_of(area, usize::from(area.height) - 1);
                canvas.line(row, Line::from(span(" drawing… ", FAINT)).centered());
            }
        }
    }
}
