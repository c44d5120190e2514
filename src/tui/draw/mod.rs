//! One frame: the tabs, a pane, the status line, the footer, and what lies over them.

mod bars;
mod menu;
mod prompt;
mod table;

use ratatui::Frame;
use ratatui::layout::Rect;

use super::commands::Scope;
use super::form::HasForm;
use super::overlay::{Overlay, Prompt};
use super::painter::{Painter, PainterWork};
use super::pane::{Ctx, Tone};
use super::theme::{GOOD, PLAIN};
use super::widgets::{Canvas, Click, Hit, cut_bottom, cut_top, wrapped};
use super::workspace::Tab;

const SMALLEST: (u16, u16) = (60, 16);

pub(super) struct Scene<'a> {
    pub(super) pane: &'a dyn HasForm,
    pub(super) tab: Tab,
    pub(super) has_items: bool,
    pub(super) ctx: &'a Ctx,
    pub(super) scopes: Vec<Scope>,
    /// Rows a second.
    pub(super) playing: Option<u32>,
}

/// What the next update needs to know of this frame.
#[derive(Default)]
pub(super) struct Shown {
    pub(super) hits: Vec<Hit>,
    pub(super) page: Option<usize>,
    pub(super) painter_work: Vec<PainterWork>,
}

pub(super) fn draw(scene: &Scene, painter: &mut Painter, frame: &mut Frame) -> Shown {
    let (Scene { pane, ctx, .. }, mut area) = (scene, frame.area());
    let mut canvas = Canvas::new(frame.buffer_mut(), ctx.now);
    if area.width < SMALLEST.0 || area.height < SMALLEST.1 {
        let note = format!(
            "Window too small: kombo needs {}x{}, and this is {}x{}.",
            SMALLEST.0, SMALLEST.1, area.width, area.height
        );
        canvas.paragraph(area, &note, PLAIN);
        return Shown::default();
    }
    let (footer, tabs) = (cut_bottom(&mut area, 1), cut_top(&mut area, 1));
    let (tone, message) = message(scene);
    let width = area.width - 2;
    let signed = format!("{}{message}", if tone == Tone::Note { "" } else { "✓ " });
    let lines = wrapped(&signed, width.into()).len().clamp(1, usize::from(area.height) / 4);
    let status = Rect { x: area.x + 1, width, ..cut_bottom(&mut area, lines as u16) };
    match tone {
        Tone::Fault => canvas.error(status, &message),
        Tone::Done => _ = canvas.paragraph(status, &signed, GOOD),
        Tone::Note => _ = canvas.paragraph(status, &message, PLAIN),
    }
    let prompt_line = cut_bottom(&mut area, ctx.overlays.iter().any(|it| it.is_prompt()).into());
    pane.draw(&mut canvas, area, &ctx.jobs);

    let mut cursor = None;
    for layer in &ctx.overlays {
        cursor = match &layer.overlay {
            Overlay::Prompt(prompt) => {
                canvas.clickable(prompt_line.union(status), Click::Overlay);
                Some(prompt::draw(&mut canvas, prompt_line, prompt))
            }
            Overlay::Menu(menu) => menu::draw(&mut canvas, area, menu),
            Overlay::Table(view) => {
                table::draw(&mut canvas, area, view);
                None
            }
        };
    }
    bars::tabs(&mut canvas, tabs, scene);
    bars::footer(&mut canvas, footer, scene);
    let painter_work = painter.show(&mut canvas, &ctx.cache, ctx.epoch);
    let shown = Shown { hits: canvas.hits, page: canvas.page, painter_work };
    cursor.into_iter().for_each(|cursor| frame.set_cursor_position(cursor));
    shown
}

/// What the status line says.
fn message(Scene { pane, ctx, .. }: &Scene) -> (Tone, String) {
    let note = match (ctx.overlays.last().map(|layer| &layer.overlay), &ctx.status) {
        (Some(Overlay::Prompt(Prompt { fault: Some(fault), .. })), _) => {
            return (Tone::Fault, fault.0.clone());
        }
        (Some(Overlay::Prompt(prompt)), _) => {
            prompt.matches.as_ref().unwrap_or(&prompt.hint).clone()
        }
        (_, Some(status)) => return status.clone(),
        (Some(Overlay::Menu(menu)), None) => menu.note.clone(),
        (Some(Overlay::Table(view)), None) => table::hint(view),
        (None, None) => pane.hint(),
    };
    (Tone::Note, note)
}
