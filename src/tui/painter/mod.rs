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

#[cfg(feature = "print")]
use self::paint::paint;
use super::graphics::Graphics;
use super::theme::FAINT;
use super::widgets::picture::{Picture, PlacedPicture};
use super::widgets::{Canvas, Hit, row_of, span};
use crate::error::{Error, Result, bail};
use crate::flags::{Reader, error_text};
use crate::progress::Progress;
use crate::resolver::{Cache, Cost, Resolver};

/// How long the last picture may stand in for the next, which saves a flash of text between them.
const GRACE: Duration = Duration::from_millis(150);

/// Everything that decides how a picture looks. If any of it changes, the picture is painted again.
#[derive(Clone, PartialEq)]
struct PictureKey {
    /// Which of the places for a picture it is in.
    place: usize,
    picture: Picture,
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
pub(super) struct PaintJob {
    key: PictureKey,
    progress: Progress,
    cache: Cache,
}

pub(super) struct Painted {
    key: PictureKey,
    outcome: Result<Painting>,
}

impl PaintJob {
    pub(super) fn run(self) -> Painted {
        let resolver = Resolver::new(&self.cache, Cost::Long, &self.progress);
        Painted { outcome: paint(&self.key, &resolver), key: self.key }
    }
}

#[cfg(not(feature = "print"))]
fn paint(_: &PictureKey, _: &Resolver) -> Result<Painting> {
    bail!("this kombo was built without the feature print")
}

/// One of the places for a picture. It has one thread at most, however fast the keys come.
#[derive(Default)]
struct Slot {
    under_way: Option<(PictureKey, Progress)>,
    done: Option<Painted>,
    /// When `done` arrived, or was last the wanted picture. [`GRACE`] counts from then.
    fresh_at: Option<Instant>,
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.cancel();
    }
}

/// What the event loop must do for the painter.
pub(super) enum PainterWork {
    AskTheTerminal,
    Paint(Box<PaintJob>),
}

pub(super) struct Painter {
    /// Whether pictures are switched on. None if they cannot be shown at all.
    is_on: Option<bool>,
    /// None until the terminal has been asked.
    graphics: Option<Graphics>,
    resizes: u64,
    slots: Vec<Slot>,
}

impl Painter {
    pub(super) fn new(is_on: Option<bool>) -> Self {
        Self { is_on, graphics: None, resizes: 0, slots: Vec::new() }
    }

    pub(super) fn is_on(&self) -> bool {
        self.is_on == Some(true)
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
        self.slots.iter().any(|slot| slot.under_way.is_some())
    }

    pub(super) fn take_in(&mut self, painted: Painted, now: Instant) {
        let slot = &mut self.slots[painted.key.place];
        slot.under_way = None;
        if !matches!(painted.outcome, Err(Error::Cancelled)) {
            (slot.done, slot.fresh_at) = (Some(painted), Some(now));
        }
    }

    /// Draws the pictures that are ready, and returns the work that will paint the others.
    pub(super) fn show(
        &mut self,
        canvas: &mut Canvas,
        cache: &Cache,
        epoch: u64,
    ) -> Vec<PainterWork> {
        let (mut pictures, mut work) = (std::mem::take(&mut canvas.pictures), Vec::new());
        pictures.retain(|_| self.is_on == Some(true));
        if !pictures.is_empty() && self.graphics.is_none() {
            self.learn(Graphics::default());
            work.push(PainterWork::AskTheTerminal);
        }
        let graphics = self.graphics.unwrap_or_default();
        pictures.retain(|placed| placed.picture.has_photos || graphics.protocol.is_some());
        self.slots.resize_with(self.slots.len().max(pictures.len()), Slot::default);
        for slot in &mut self.slots[pictures.len()..] {
            slot.cancel();
            slot.fresh_at = None;
        }
        let epochs = [self.resizes, epoch];
        for (place, PlacedPicture { area, picture, is_covered }) in pictures.into_iter().enumerate()
        {
            let slot = &mut self.slots[place];
            let wanted = PictureKey { place, picture, room: area.as_size(), graphics, epochs };
            let is_ready = slot.done.as_ref().is_some_and(|done| done.key == wanted);
            match &slot.under_way {
                // Let another card of the same deck finish. Otherwise no picture would appear while
                // a key is held down.
                Some((key, _)) if is_ready || key.picture.spec != wanted.picture.spec => {
                    slot.cancel()
                }
                None if !is_ready => {
                    let progress = Progress::default();
                    slot.under_way = Some((wanted.clone(), progress.clone()));
                    let job = PaintJob { key: wanted, progress, cache: cache.clone() };
                    work.push(PainterWork::Paint(Box::new(job)));
                    // The last picture was the right one until now.
                    slot.fresh_at = slot.fresh_at.map(|_| canvas.now);
                }
                _ => {}
            }
            if is_covered {
                slot.fresh_at = None;
            } else {
                slot.draw(canvas, area, is_ready);
            }
        }
        work
    }
}

impl Slot {
    fn cancel(&self) {
        self.under_way.iter().for_each(|(_, progress)| progress.cancel());
    }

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
                    let area = Rect { x: place.x + area.x, y: place.y + area.y, ..*area };
                    canvas.clickable(area, *click);
                }
            }
            Some(Err(error)) if is_ready => {
                canvas.clear(area);
                let mut area = Rect { width: area.width - 1, ..area };
                canvas.footnote(&mut area, "For text, switch Pictures off, under a", FAINT);
                canvas.error(area, &error_text(error, Reader::Screen));
            }
            _ => {
                let row = row_of(area, usize::from(area.height) - 1);
                canvas.line(row, Line::from(span(" drawing… ", FAINT)).centered());
            }
        }
    }
}
