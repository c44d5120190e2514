//! Draws a table that is being opened: each column's role, its first rows, and what would be read.

use itertools::Itertools;
use ratatui::layout::Rect;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use crate::flags::{Reader, error_text, note_text};
use crate::io::show::{clip, visible};
use crate::named::Named;
use crate::preview::{Preview, Role};
use crate::tui::overlay::TableView;
use crate::tui::pane::Answer;
use crate::tui::paths::short_name;
use crate::tui::theme::{BAD, CURSOR, FAINT, GOOD, KEY, PLAIN, STRONG};
use crate::tui::widgets::{Canvas, Click, cut_bottom, cut_left, cut_top, span, wrapped};

/// A longer cell is cut, so that it does not push the other columns out of sight.
const WIDEST: usize = 24;
const GAP: u16 = 2;

/// What the status line says about the place of the cursor.
pub(super) fn hint(view: &TableView<Answer>) -> String {
    let role = view.preview.roles.get(view.column).map(|role| role.about());
    let about = view.setting.map(Named::about).or(role);
    about.map(|about| format!("{about}. ↑ and ↓ change it.")).unwrap_or_default()
}

pub(super) fn draw(canvas: &mut Canvas, area: Rect, view: &TableView<Answer>) {
    let Preview { draft, outcome, notes, .. } = &view.preview;
    let mut inner =
        canvas.overlay(area, &format!("{}: {}", draft.purpose.about(), short_name(&draft.from)));
    let (verdict, style) = match outcome {
        _ if view.is_stale => ("Reading…".to_owned(), FAINT),
        Ok(summary) => (format!("✓ {summary}"), GOOD),
        Err(error) => (format!("✗ {}", error_text(error, Reader::Table)), BAD),
    };
    let notes = notes.iter().filter(|note| outcome.is_ok() && !note.is_about_roles);
    let notes = notes.map(|note| note_text(note, None, Reader::Table)).join("; ");
    let rows = |text: &str, most: u16| (wrapped(text, inner.width.into()).len() as u16).min(most);
    let (for_verdict, for_notes) =
        (rows(&verdict, if outcome.is_ok() { 1 } else { 3 }), rows(&notes, inner.height / 6));
    // The height stays the same through a change, so that the rows do not jump.
    let height = (for_verdict + for_notes).max(inner.height / 6 + 1) + 1;
    let mut bottom = cut_bottom(&mut inner, height);
    canvas.rule(cut_top(&mut bottom, 1));
    let place = cut_top(&mut bottom, for_verdict);
    match verdict.strip_prefix("✗ ") {
        Some(error) => canvas.error(place, error),
        None => _ = canvas.paragraph(place, &verdict, style),
    }
    canvas.paragraph(bottom, &notes, PLAIN);
    settings(canvas, &mut inner, view);
    columns(canvas, inner, view);
}

/// Draws the settings on as many lines as they need, with a blank line below.
fn settings(canvas: &mut Canvas, area: &mut Rect, view: &TableView<Answer>) {
    let mut line = Rect::default();
    for (setting, value) in view.preview.settings() {
        let style = if view.setting == Some(setting) { CURSOR } else { KEY };
        let spans = vec![
            span(format!("{} ", setting.name()), PLAIN),
            span(format!("‹{}›", clip(&value, WIDEST)), style),
        ];
        let text = Line::from(spans);
        if usize::from(line.width) < text.width() {
            line = cut_top(area, 1);
        }
        let place = cut_left(&mut line, text.width() as u16 + GAP + 1);
        canvas.line(place, text);
        canvas.clickable(place, Click::TableSetting(setting));
    }
    cut_top(area, line.height);
}

fn columns(canvas: &mut Canvas, mut area: Rect, view: &TableView<Answer>) {
    let Preview { schema, roles, .. } = &view.preview;
    let cell = |row: &'_ Vec<String>, column: usize| {
        row.get(column).map(|cell| visible(cell).into_owned()).unwrap_or_default()
    };
    let header = Some(&schema.names).filter(|names| !names.is_empty());
    let rows = header.into_iter().chain(&schema.rows).take(usize::from(area.height)).collect_vec();
    let label = |column: usize| format!("‹{}›", roles[column].name());
    let width = |column: usize| {
        let widest = rows.iter().map(|row| cell(row, column).width()).max().unwrap_or(0);
        widest.min(WIDEST).max(label(column).width()) as u16
    };
    // Scroll just far enough to show the cursor's column.
    let fits = |first: &usize| {
        (*first..=view.column).map(|column| width(column) + GAP).sum::<u16>() <= area.width + GAP
    };
    let first =
        (0..view.column.min(roles.len())).rev().take_while(fits).last().unwrap_or(view.column);
    let (whole, mut last) = (area, first);
    for (column, role) in roles.iter().enumerate().skip(first) {
        if area.width < label(column).width() as u16 {
            break;
        }
        let mut place = cut_left(&mut area, width(column));
        cut_left(&mut area, GAP);
        canvas.clickable(place, Click::Column(column));
        let is_used = ![Role::LeftOut, Role::ForRules].contains(role);
        let [role, name, data] = if is_used { [KEY, STRONG, PLAIN] } else { [PLAIN, FAINT, FAINT] };
        let role = if (view.column, view.setting) == (column, None) { CURSOR } else { role };
        canvas.line(cut_top(&mut place, 1), span((column + 1).to_string(), FAINT));
        canvas.line(cut_top(&mut place, 1), span(label(column), role));
        for (at, (line, row)) in place.rows().zip(&rows).enumerate() {
            canvas.line(
                line,
                span(cell(row, column), if at == 0 && header.is_some() { name } else { data }),
            );
        }
        last = column + 1;
    }
    if first > 0 || last < roles.len() {
        let more = format!("columns {}-{last} of {}", first + 1, roles.len());
        canvas.line(
            Rect { y: whole.y.saturating_sub(1), height: 1, ..whole },
            Line::from(span(format!(" {more} "), PLAIN)).right_aligned(),
        );
    }
}
