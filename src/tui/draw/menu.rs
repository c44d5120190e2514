//! Draws a menu, the palette or the help.

use ratatui::layout::{self, Constraint, Position, Rect};
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use super::prompt::input_line;
use crate::io::show::clip;
use crate::tui::commands::Command;
use crate::tui::overlay::{Entry, Layout, Menu};
use crate::tui::pane::Answer;
use crate::tui::theme::{CURSOR, KEY, PLAIN, STRONG};
use crate::tui::widgets::{Canvas, Click, cut_top, padded, span};

/// A longer name than this shifts only its own explanation, instead of widening the column.
const WIDEST_NAME: usize = 27;
/// The width of a column of the help, and of the keys in it.
const HELP_COLUMN: usize = 38;
const HELP_KEYS: usize = 9;

/// Returns where the terminal's cursor goes, if the menu is being typed in.
pub(super) fn draw(canvas: &mut Canvas, area: Rect, menu: &Menu<Answer>) -> Option<Position> {
    let widest = |part: fn(&Entry<Answer>) -> &str| {
        menu.entries.iter().map(|entry| part(entry).width()).max().unwrap_or(0)
    };
    let (count, names) = (menu.entries.len(), widest(|entry| &entry.name));
    let marks = if menu.entries.iter().any(|entry| entry.is_current) { 2 } else { 0 };
    let is_doubled = menu.layout == Layout::Keys && usize::from(area.width) >= 2 * HELP_COLUMN + 4;
    let columns = 1 + usize::from(is_doubled);
    let (width, height) = match menu.layout {
        Layout::Fitted => ((marks + names + widest(|entry| &entry.about) + 8).max(30), count + 2),
        Layout::Search => (110, 30),
        Layout::Keys => (columns * HELP_COLUMN + 4, count.div_ceil(columns) + 2),
    };
    let place = area.centered(Constraint::Length(width as u16), Constraint::Length(height as u16));
    let mut inner = canvas.overlay(place, menu.title);
    let cursor = search_line(canvas, &mut inner, menu);
    if menu.shown.is_empty() {
        canvas.paragraph(inner, menu.if_none, PLAIN);
    }
    let parts = layout::Layout::horizontal(vec![Constraint::Fill(1); columns]).split(inner);
    let room = columns * usize::from(inner.height);
    let first = (menu.chosen + 1).saturating_sub(room);
    let lines = parts.iter().flat_map(|part| part.rows());
    for (line, (place, &at)) in lines.zip(menu.shown.iter().enumerate().skip(first)) {
        let (entry, is_chosen) = (&menu.entries[at], place == menu.chosen);
        let spans = match menu.layout {
            Layout::Keys => {
                vec![span(format!("{:>HELP_KEYS$} ", entry.keys), KEY), span(&entry.name, PLAIN)]
            }
            _ => entry_spans(entry, is_chosen, [marks, names.min(WIDEST_NAME), line.width.into()]),
        };
        canvas.line(line, spans);
        if is_chosen {
            canvas.restyle(line, CURSOR);
        }
        canvas.clickable(line, Click::Entry(place));
    }
    if first + room < menu.shown.len() {
        let margin = Rect::new(inner.right(), inner.bottom().saturating_sub(1), 1, 1);
        canvas.line(margin, span("↓", KEY));
        canvas.clickable(margin, Click::Run(Command::PageDown));
    }
    cursor
}

/// Draws what has been typed: on a line of its own in a large menu, and else in the border.
fn search_line(canvas: &mut Canvas, inner: &mut Rect, menu: &Menu<Answer>) -> Option<Position> {
    let line = match menu.layout {
        Layout::Search => {
            canvas.caption(*inner, &format!("{} of {}", menu.shown.len(), menu.entries.len()));
            let line = cut_top(inner, 1);
            canvas.rule(cut_top(inner, 1));
            line
        }
        _ if menu.search.value().is_empty() => {
            canvas.caption(*inner, "type to narrow");
            return None;
        }
        _ => {
            let room = usize::from(inner.width).saturating_sub(2);
            canvas.caption(*inner, &" ".repeat(room.min(menu.search.value().width() + 3)));
            Rect { y: inner.bottom(), height: 1, ..*inner }
        }
    };
    Some(input_line(canvas, line, "› ", &menu.search, (0..0, PLAIN)))
}

fn entry_spans(
    Entry { name, about, keys, is_current, .. }: &Entry<Answer>,
    is_chosen: bool,
    [marks, names, width]: [usize; 3],
) -> Vec<Span<'static>> {
    let (sign, mark) = (if is_chosen { "▶" } else { " " }, if *is_current { "●" } else { "" });
    let name = span(format!("{sign} {mark:marks$}{}  ", padded(name, names)), STRONG);
    let keys = span(if keys.is_empty() { String::new() } else { format!(" {keys}") }, KEY);
    let room = width.saturating_sub(name.width() + keys.width());
    vec![name, span(padded(&clip(about, room), room), PLAIN), keys]
}
