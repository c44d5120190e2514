//! Draws prompts, menus, the palette and the help.

use std::ops::Range;

use itertools::Itertools;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use tui_input::Input;
use unicode_width::UnicodeWidthStr;

use crate::io::show::{clip, visible};
use crate::tui::commands::Scope;
use crate::tui::keys::bindings;
use crate::tui::overlay::{Entry, Menu, Prompt};
use crate::tui::pane::Answer;
use crate::tui::theme::{BAD, CURSOR, FAINT, KEY, PLAIN, STRONG};
use crate::tui::widgets::{Canvas, Click, cut_top, row_of, span};

/// Returns where the terminal's cursor goes.
pub(super) fn prompt(canvas: &mut Canvas, area: Rect, prompt: &Prompt<Answer>) -> Position {
    let marked = match &prompt.fault {
        _ if prompt.is_selected => (0..prompt.text().len(), CURSOR),
        Some((_, Some(fault))) => (fault.clone(), BAD.underlined()),
        _ => (0..0, PLAIN),
    };
    input_line(canvas, area, &format!(" {} › ", prompt.label), &prompt.input, marked)
}

/// The part of a line around its cursor, with some of its bytes in another style.
fn input_line(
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

/// `format!` pads by characters, and an emoji takes two columns.
fn padded(text: &str, width: usize) -> String {
    text.to_owned() + &" ".repeat(width.saturating_sub(text.width()))
}

fn centred(area: Rect, width: usize, height: usize) -> Rect {
    area.centered(Constraint::Length(width as u16), Constraint::Length(height as u16))
}

/// Returns where the terminal's cursor goes, if the menu is typed in.
pub(super) fn menu(canvas: &mut Canvas, area: Rect, menu: &Menu<Answer>) -> Option<Position> {
    /// A longer name than this shifts only its own explanation, instead of widening the column.
    const WIDEST_NAME: usize = 19;
    let widest = |part: fn(&Entry<Answer>) -> &str| {
        menu.entries.iter().map(|entry| part(entry).width()).max().unwrap_or(0)
    };
    let names = widest(|entry| &entry.name).min(WIDEST_NAME);
    let marks = if menu.entries.iter().any(|entry| entry.is_current) { 2 } else { 0 };
    let size = match menu.search {
        Some(_) => (usize::from(area.width).min(110), usize::from(area.height).min(30)),
        None => (marks + names + widest(|entry| &entry.about) + 8, menu.entries.len() + 2),
    };
    let mut inner = canvas.overlay(centred(area, size.0, size.1), menu.title);
    let cursor = menu.search.as_ref().map(|input| {
        canvas.caption(inner, &format!("{} of {}", menu.shown.len(), menu.entries.len()));
        let cursor = input_line(canvas, cut_top(&mut inner, 1), "› ", input, (0..0, PLAIN));
        canvas.rule(cut_top(&mut inner, 1));
        cursor
    });
    if menu.shown.is_empty() {
        canvas.paragraph(inner, menu.if_none, PLAIN);
    }
    let first = (menu.chosen + 1).saturating_sub(inner.height.into());
    for (line, (place, &at)) in inner.rows().zip(menu.shown.iter().enumerate().skip(first)) {
        let Entry { name, about, keys, is_current, .. } = &menu.entries[at];
        let (sign, mark) =
            (if place == menu.chosen { "▶" } else { " " }, if *is_current { "●" } else { "" });
        let name = span(format!("{sign} {mark:marks$}{}  ", padded(name, names)), STRONG);
        let keys = span(if keys.is_empty() { String::new() } else { format!(" {keys}") }, KEY);
        let room = usize::from(line.width).saturating_sub(name.width() + keys.width());
        canvas.line(line, vec![name, span(padded(&clip(about, room), room), PLAIN), keys]);
        if place == menu.chosen {
            canvas.restyle(line, CURSOR);
        }
        canvas.clickable(line, Click::Entry(place));
    }
    cursor
}

/// Returns how far it can be scrolled.
pub(super) fn help(canvas: &mut Canvas, area: Rect, scroll: usize, scopes: &[Scope]) -> usize {
    let mut lines: Vec<Line> = Vec::new();
    for group in bindings(scopes).chunk_by(|a, b| a.scope == b.scope) {
        lines.extend((!lines.is_empty()).then(Line::default));
        lines.push(span(format!(" {}", group[0].scope.title()), STRONG).into());
        lines.extend(group.iter().map(|binding| {
            let keys = match binding.keys {
                [] => span(format!("{:>12}  ", "in Ctrl-P"), FAINT),
                _ => span(format!("{:>12}  ", binding.key_names()), KEY),
            };
            Line::from(vec![keys, span(binding.sentence, PLAIN)])
        }));
    }
    let columns = if area.width >= 124 && lines.len() + 2 > area.height.into() { 2 } else { 1 };
    let height = lines.len().div_ceil(columns);
    let overflow = (height + 2).saturating_sub(area.height.into());
    let title = if scroll < overflow { "Keys · ↓ for more" } else { "Keys" };
    let inner = canvas.overlay(centred(area, 60 * columns + 4, height + 2), title);
    let parts = Layout::horizontal(vec![Constraint::Fill(1); columns]).split(inner);
    for (area, part) in parts.iter().zip(lines.chunks(height).collect_vec()) {
        for (row, line) in part.iter().skip(scroll.min(overflow)).enumerate() {
            canvas.line(row_of(*area, row), line.clone());
        }
    }
    overflow
}
