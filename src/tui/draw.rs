//! The frame around the panes: tabs, status line, footer, and what lies over them.

use std::time::Duration;

use itertools::Itertools;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::keys::{self, Action, Scope};
use super::pane::{Answer, Ctx, Pane, Tone};
use super::prompt::{Menu, Prompt};
use super::theme::{BAD, CURSOR, FAINT, GOOD, KEY, PLAIN, STRONG};
use super::widgets::{Canvas, Hit, cut_bottom, cut_top, row_of, span, wrapped};
use crate::io::show::visible;

const PANES: [&str; 4] = ["Hand", "Subsets", "Lottery", "Dobble"];
const SMALLEST: (u16, u16) = (60, 16);

pub(super) struct View<'a> {
    pub(super) pane: &'a dyn Pane,
    pub(super) focus: usize,
    pub(super) ctx: &'a Ctx,
    pub(super) scopes: Vec<Scope>,
    /// How far the help is scrolled, and what it is about.
    pub(super) help: Option<(usize, Vec<Scope>)>,
    /// Rows a second.
    pub(super) playing: Option<u32>,
}

/// What the next update needs to know of this frame.
#[derive(Default)]
pub(super) struct Shown {
    pub(super) hits: Vec<Hit>,
    pub(super) page: Option<usize>,
    pub(super) help_overflow: usize,
}

pub(super) fn draw(view: &View, frame: &mut Frame) -> Shown {
    let mut area = frame.area();
    let mut canvas = Canvas::new(frame.buffer_mut(), view.ctx.now);
    if area.width < SMALLEST.0 || area.height < SMALLEST.1 {
        let note = format!(
            "Window too small: kombo needs {}x{}, and this is {}x{}.",
            SMALLEST.0, SMALLEST.1, area.width, area.height
        );
        canvas.paragraph(area, &note, PLAIN);
        return Shown::default();
    }
    let whole = area;
    tabs(&mut canvas, cut_top(&mut area, 1), view);
    let footer_area = cut_bottom(&mut area, 1);
    let (message, style) = match (&view.ctx.prompt, &view.ctx.status) {
        (Some(Prompt { fault: Some(fault), .. }), _) => (format!("✗ {}", fault.0), BAD),
        (Some(prompt), _) => (prompt.hint.clone(), FAINT),
        (None, Some((Tone::Fault, text))) => (format!("✗ {text}"), BAD),
        (None, Some((Tone::Done, text))) => (format!("✓ {text}"), GOOD),
        (None, Some((Tone::Note, text))) => (text.clone(), PLAIN),
        (None, None) if view.ctx.menu.is_some() => (String::new(), PLAIN),
        (None, None) => (view.pane.hint(), FAINT),
    };
    let lines =
        wrapped(&message, usize::from(area.width) - 2).len().clamp(1, usize::from(area.height) / 4);
    let status = cut_bottom(&mut area, lines as u16);
    canvas.paragraph(Rect { x: status.x + 1, width: status.width - 2, ..status }, &message, style);
    let cursor = view
        .ctx
        .prompt
        .as_ref()
        .map(|prompt| input_line(&mut canvas, cut_bottom(&mut area, 1), prompt));
    footer(&mut canvas, footer_area, &view.scopes);
    view.pane.draw(&mut canvas, area, &view.ctx.jobs);

    if let Some(open) = &view.ctx.menu {
        menu(&mut canvas, area, open);
    }
    let help_overflow = view.help.as_ref().map_or(0, |(scroll, scopes)| {
        help(&mut canvas, Rect { height: whole.height - 1, ..whole }, *scroll, scopes)
    });
    let shown = Shown { hits: canvas.hits, page: canvas.page, help_overflow };
    if let Some(cursor) = cursor.filter(|_| view.help.is_none()) {
        frame.set_cursor_position(cursor);
    }
    shown
}

fn tabs(canvas: &mut Canvas, area: Rect, view: &View) {
    let mut x = area.x + 1;
    for (pane, name) in PANES.into_iter().enumerate() {
        let place = Rect { x, width: name.len() as u16 + 4, ..area };
        let [key, rest] = if pane == view.focus { [CURSOR.patch(STRONG); 2] } else { [KEY, PLAIN] };
        canvas.line(
            place,
            vec![span(format!(" {}", pane + 1), key), span(format!(" {name} "), rest)],
        );
        canvas.clickable(place, Action::Focus(pane));
        x = place.right();
    }
    // A job that is over in a blink would only flicker.
    let job =
        view.ctx.jobs.latest().filter(|job| view.ctx.now - job.started > Duration::from_millis(90));
    let activity = match (job, view.playing) {
        (Some(job), _) => {
            let share =
                job.progress.percent().map_or("…".to_owned(), |percent| format!(" {percent}%"));
            span(format!("{}{share} · Esc cancels ", job.label), KEY)
        }
        (None, Some(speed)) => span(format!("▶ playing {speed}/s · < > speed "), KEY),
        (None, None) => span("kombo ", FAINT),
    };
    canvas.line(Rect { x, width: area.right() - x, ..area }, Line::from(activity).right_aligned());
}

/// As many keys as fit, with copy, help and quit always last.
fn footer(canvas: &mut Canvas, area: Rect, scopes: &[Scope]) {
    let shown = keys::bindings(scopes).into_iter().filter(|binding| !binding.footer.is_empty());
    let (last, first): (Vec<_>, Vec<_>) = shown.partition(|binding| binding.is_essential());
    let spell = |binding: &keys::Binding| {
        [
            span(format!(" {}", binding.short_keys()), KEY),
            span(format!(" {} ", binding.footer), PLAIN),
        ]
    };
    let width = |spans: &[Span]| spans.iter().map(Span::width).sum::<usize>();
    let ending = last.into_iter().flat_map(spell).collect_vec();
    let mut spans = Vec::new();
    for entry in first.into_iter().map(spell) {
        if width(&spans) + width(&entry) + width(&ending) <= usize::from(area.width) {
            spans.extend(entry);
        }
    }
    canvas.line(area, [spans, ending].concat());
}

/// Returns where the terminal's cursor goes.
fn input_line(canvas: &mut Canvas, area: Rect, prompt: &Prompt<Answer>) -> Position {
    let label = format!(" {} › ", prompt.label);
    let room = usize::from(area.width).saturating_sub(label.width() + 1);
    let text = prompt.input.value();
    let cursor = text.char_indices().nth(prompt.input.cursor()).map_or(text.len(), |(at, _)| at);
    let starts = text[..cursor].char_indices().rev().map(|(at, _)| at).take(room * 2);
    let start = starts
        .take_while(|&at| visible(&text[at..cursor]).width() <= room)
        .last()
        .unwrap_or(cursor);
    let end = text[cursor..].char_indices().nth(room * 2).map_or(text.len(), |(at, _)| cursor + at);
    let fault = prompt.fault.as_ref().and_then(|fault| fault.1.clone()).unwrap_or(0..0);
    let [from, to] = [fault.start, fault.end].map(|at| at.clamp(start, end));
    let x = label.width() + visible(&text[start..cursor]).width();
    let parts =
        [(&text[start..from], PLAIN), (&text[from..to], BAD.underlined()), (&text[to..end], PLAIN)];
    canvas.line(
        area,
        [span(label, KEY)]
            .into_iter()
            .chain(parts.map(|(part, style)| span(part, style)))
            .collect_vec(),
    );
    Position::new(area.x + x as u16, area.y)
}

fn centred(area: Rect, width: usize, height: usize) -> Rect {
    area.centered(Constraint::Length(width as u16), Constraint::Length(height as u16))
}

fn menu(canvas: &mut Canvas, area: Rect, menu: &Menu<Answer>) {
    let names = menu.entries.iter().map(|entry| entry.0.width()).max().unwrap_or(0);
    let notes = menu.entries.iter().map(|entry| entry.1.width()).max().unwrap_or(0);
    let inner =
        canvas.overlay(centred(area, names + notes + 8, menu.entries.len() + 2), menu.title);
    let first = (menu.chosen + 1).saturating_sub(inner.height.into());
    for (line, (at, (name, note, _))) in
        inner.rows().zip(menu.entries.iter().enumerate().skip(first))
    {
        let sign = if at == menu.chosen { "▶" } else { " " };
        canvas
            .line(line, vec![span(format!("{sign} {name:names$}  "), STRONG), span(*note, PLAIN)]);
        if at == menu.chosen {
            canvas.restyle(line, CURSOR);
        }
        canvas.clickable(line, Action::Cell(0, at));
    }
}

/// Returns how far it can be scrolled.
fn help(canvas: &mut Canvas, area: Rect, scroll: usize, scopes: &[Scope]) -> usize {
    let mut lines: Vec<Line> = Vec::new();
    for group in keys::bindings(scopes).chunk_by(|a, b| a.scope == b.scope) {
        lines.extend((!lines.is_empty()).then(Line::default));
        lines.push(span(format!(" {}", group[0].scope.title()), STRONG).into());
        for binding in group {
            lines.push(
                vec![
                    span(format!("{:>14}  ", binding.keys(usize::MAX)), KEY),
                    span(binding.help, PLAIN),
                ]
                .into(),
            );
        }
    }
    let columns = if area.width >= 136 && lines.len() + 2 > area.height.into() { 2 } else { 1 };
    let height = lines.len().div_ceil(columns);
    let overflow = (height + 2).saturating_sub(area.height.into());
    let title = if scroll < overflow { "Keys · ↓ for more" } else { "Keys" };
    let inner = canvas.overlay(centred(area, 76 * columns, height + 2), title);
    for (area, part) in Layout::horizontal(vec![Constraint::Fill(1); columns])
        .split(inner)
        .iter()
        .zip(lines.chunks(height))
    {
        for (row, line) in part.iter().skip(scroll.min(overflow)).enumerate() {
            canvas.line(row_of(*area, row), line.clone());
        }
    }
    overflow
}
