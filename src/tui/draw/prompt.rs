//! Draws a line that is being typed.

use std::ops::Range;

use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use tui_input::Input;
use unicode_width::UnicodeWidthStr;

use crate::io::show::visible;
use crate::tui::overlay::Prompt;
use crate::tui::pane::Answer;
use crate::tui::theme::{BAD, CURSOR, KEY, PLAIN};
use crate::tui::widgets::{Canvas, span};

/// Returns where the terminal's cursor goes.
pub(super) fn draw(canvas: &mut Canvas, area: Rect, prompt: &Prompt<Answer>) -> Position {
    let marked = match &prompt.fault {
        _ if prompt.is_selected => (0..prompt.text().len(), CURSOR),
        Some((_, Some(fault))) => (fault.clone(), BAD.underlined()),
        _ => (0..0, PLAIN),
    };
    input_line(canvas, area, &format!(" {} › ", prompt.label), &prompt.input, marked)
}

/// The part of a line around its cursor, with some of its bytes in another style.
pub(super) fn input_line(
    canvas: &mut Canvas,
    area: Rect,
    label: &str,
    input: &Input,
    (marked, style): (Range<usize>, Style),
) -> Position {
    let room = usize::from(area.width).saturating_sub(label.width() + 1);
    let text = input.value();
    let cursor = text.char_indices().nth(input.cursor()).map_or(text.len(), |(at, _)| at);
    let starts = text[..cursor].char_indices().rev().map(|(at, _)| at).take(room * 2);
    let start = starts
        .take_while(|&at| visible(&text[at..cursor]).width() <= room)
        .last()
        .unwrap_or(cursor);
    let end = text[cursor..].char_indices().nth(room * 2).map_or(text.len(), |(at, _)| cursor + at);
    let [from, to] = [marked.start, marked.end].map(|at| at.clamp(start, end));
    let parts = [
        (label, KEY),
        (&text[start..from], PLAIN),
        (&text[from..to], style),
        (&text[to..end], PLAIN),
    ];
    canvas.line(area, parts.map(|(part, style)| span(part, style)).to_vec());
    Position::new(area.x + (label.width() + visible(&text[start..cursor]).width()) as u16, area.y)
}
