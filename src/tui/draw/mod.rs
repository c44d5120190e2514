//! One frame: the tabs, a pane, the status line, the key bar, and what lies over them.

mod bars;
mod overlays;
mod table;

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::commands::Scope;
use super::overlay::{Overlay, Prompt};
use super::painter::{Painter, PainterWork};
use super::pane::{Ctx, Pane, Tone};
use super::theme::{BAD, FAINT, GOOD, PLAIN};
use super::widgets::{Canvas, Hit, cut_bottom, cut_top, wrapped};
use super::workspace::Tab;

const SMALLEST: (u16, u16) = (60, 16);

pub(super) struct Scene<'a> {
    pub(super) pane: &'a dyn Pane,
    pub(super) tab: Tab,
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
    pub(super) help_overflow: usize,
    pub(super) painter_work: Vec<PainterWork>,
}

pub(super) fn draw(scene: &Scene, painter: &mut Painter, frame: &mut Frame) -> Shown {
    let (Scene { pane, ctx, scopes, .. }, mut area) = (scene, frame.area());
    let mut canvas = Canvas::new(frame.buffer_mut(), ctx.now);
    if area.width < SMALLEST.0 || area.height < SMALLEST.1 {
        let note = format!(
            "Window too small: kombo needs {}x{}, and this is {}x{}.",
            SMALLEST.0, SMALLEST.1, area.width, area.height
        );
        canvas.paragraph(area, &note, PLAIN);
        return Shown::default();
    }
    bars::keys(&mut canvas, cut_bottom(&mut area, 1), scopes);
    let above_keys = area;
    bars::tabs(&mut canvas, cut_top(&mut area, 1), scene.tab, ctx, scopes, scene.playing);
    let (message, style) = message(scene);
    let lines =
        wrapped(&message, usize::from(area.width) - 2).len().clamp(1, usize::from(area.height) / 4);
    let status = cut_bottom(&mut area, lines as u16);
    canvas.paragraph(Rect { x: status.x + 1, width: status.width - 2, ..status }, &message, style);
    let has_prompt = ctx.overlays.iter().any(|layer| matches!(layer.overlay, Overlay::Prompt(_)));
    let prompt_line = cut_bottom(&mut area, has_prompt.into());
    pane.draw(&mut canvas, area, &ctx.jobs);

    let (mut cursor, mut help_overflow) = (None, 0);
    for layer in &ctx.overlays {
        cursor = match &layer.overlay {
            Overlay::Prompt(prompt) => Some(overlays::prompt(&mut canvas, prompt_line, prompt)),
            Overlay::Menu(menu) => overlays::menu(&mut canvas, area, menu),
            Overlay::Table(view) => {
                table::draw(&mut canvas, area, view);
                None
            }
            Overlay::Help(scroll, scopes) => {
                help_overflow = overlays::help(&mut canvas, above_keys, *scroll, scopes);
                None
            }
        };
    }
    let painter_work = painter.show(&mut canvas, &ctx.cache, ctx.epoch);
    let shown = Shown { hits: canvas.hits, page: canvas.page, help_overflow, painter_work };
    cursor.into_iter().for_each(|cursor| frame.set_cursor_position(cursor));
    shown
}

/// What the status line says.
fn message(Scene { pane, ctx, .. }: &Scene) -> (String, Style) {
    let mut overlays = ctx.overlays.iter().rev().map(|layer| &layer.overlay);
    match (overlays.find(|overlay| !matches!(overlay, Overlay::Help(..))), &ctx.status) {
        (Some(Overlay::Prompt(Prompt { fault: Some(fault), .. })), _) => {
            (format!("✗ {}", fault.0), BAD)
        }
        (Some(Overlay::Prompt(Prompt { matches: Some(matches), .. })), _) => {
            (matches.clone(), PLAIN)
        }
        (Some(Overlay::Prompt(prompt)), _) => (prompt.hint.clone(), FAINT),
        (_, Some((Tone::Fault, text))) => (format!("✗ {text}"), BAD),
        (_, Some((Tone::Done, text))) => (format!("✓ {text}"), GOOD),
        (_, Some((Tone::Note, text))) => (text.clone(), PLAIN),
        (Some(Overlay::Menu(menu)), None) => (menu.note.clone(), PLAIN),
        (Some(Overlay::Table(view)), None) => (table::hint(view), PLAIN),
        _ => (pane.hint(), FAINT),
    }
}
