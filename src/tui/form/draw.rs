//! Draws a form, scrolled to show its cursor.

use itertools::Itertools;
use ratatui::layout::Rect;
use ratatui::text::Span;

use super::Form;
use super::line::{Line, Room, Value};
use super::rules::VERB_WIDTH;
use crate::tui::commands::Command;
use crate::tui::jobs::Jobs;
use crate::tui::theme::{ACCENT, CURSOR, KEY, PLAIN};
use crate::tui::widgets::{Canvas, Click, cut_left, cut_top, span};
use crate::tui::workspace::LineName;

/// The columns that `- +` takes at the end of a line.
const STEPPER: u16 = 4;
/// In a wide form it stands only so far from the start of its value.
const WIDEST_NUMBER: u16 = 24;

impl Form<'_> {
    /// Takes its rows off the top of `area`, and marks the lines that are `faulty`.
    pub(crate) fn draw(
        &self,
        canvas: &mut Canvas,
        area: &mut Rect,
        jobs: &Jobs,
        faulty: &[LineName],
    ) {
        let lines = self.lines.iter().enumerate().filter(|line| line.1.takes_a_row()).collect_vec();
        let (count, height) = (lines.len(), usize::from(area.height));
        let is_roomy = count + lines.iter().filter(|line| line.1.starts_a_group).count() <= height;
        let cursor = lines.iter().position(|line| line.1.name == self.place.line).unwrap_or(0);
        // The line under the cursor's shows too.
        let first = (cursor + 2).min(count).saturating_sub(height).min(cursor);
        if count > height {
            canvas.clickable(*area, Click::LongForm);
        }
        for (row, &(at, line)) in lines.iter().enumerate().skip(first) {
            cut_top(area, u16::from(is_roomy && line.starts_a_group));
            let place = self.draw_text(canvas, area, at, (height.saturating_sub(count + 1), jobs));
            let pointed = self.draw_cells(canvas, place, at, line).unwrap_or(place);
            if faulty.contains(&line.name) {
                canvas.mark_fault(place);
            }
            if self.is_on(&line.name) {
                canvas.restyle(pointed, CURSOR);
            }
            let beyond = match () {
                () if row == first && first > 0 => Some(("↑", lines[row - 1].0)),
                () if area.height == 0 && row + 1 < count => Some(("↓", lines[row + 1].0)),
                () => None,
            };
            if let Some((sign, at)) = beyond.filter(|_| !faulty.contains(&line.name)) {
                let margin = Rect { x: place.right(), width: 1, ..place };
                canvas.line(margin, span(sign, KEY));
                canvas.clickable(margin, Click::Line(at, 0, None));
            }
        }
    }

    /// Says in the bottom border of the panel around `inner` that `a` shows more lines, or fewer.
    /// It leaves the first `taken` columns alone.
    pub(crate) fn draw_more(&self, canvas: &mut Canvas, inner: Rect, taken: usize) {
        let words = match () {
            () if self.is_tall => return,
            () if self.place.shows_all => ["fewer settings", "fewer"],
            () if self.hidden.is_empty() => return,
            () => ["more settings", "settings"],
        };
        let room = usize::from(inner.width).saturating_sub(taken + 3);
        if let Some(words) = words.into_iter().find(|words| words.len() <= room) {
            let border = Rect { y: inner.bottom(), height: 1, width: inner.width + 1, ..inner };
            canvas.offer(border, Command::Settings, words);
        }
    }

    /// Takes the rows of the line at `at` off `area`, and draws it if it is text.
    fn draw_text(
        &self,
        canvas: &mut Canvas,
        area: &mut Rect,
        at: usize,
        (spare, jobs): (usize, &Jobs),
    ) -> Rect {
        let line = &self.lines[at];
        let Value::Text(rows) = &line.value else { return cut_top(area, 1) };
        let indent = if line.label.is_empty() { 0 } else { self.label_width() };
        let own = match line.takes(Command::Larger) {
            true => area.width.saturating_sub(STEPPER).min(indent as u16 + WIDEST_NUMBER),
            false => area.width,
        };
        let width = usize::from(own).saturating_sub(indent);
        let rows = rows(&Room { width, spare, jobs, now: canvas.now });
        let place = cut_top(area, rows.len().max(1) as u16);
        for (row, text) in place.rows().zip(rows) {
            let label = if row.y == place.y { &line.label } else { "" };
            let mut spans = [vec![span(format!("{label:indent$}"), PLAIN)], text].concat();
            spans.extend(line.menu.as_ref().map(|_| span(" ▾", ACCENT)));
            canvas.line(Rect { width: own, ..row }, spans);
        }
        let click = |command| Click::Line(at, 0, Some(command));
        canvas.clickable(place, click(Command::Accept));
        if let LineName::Rule(_) = line.name {
            canvas.clickable(Rect { width: VERB_WIDTH, ..place }, click(Command::Switch));
        }
        let mut end = Rect { x: place.x + own, width: place.width - own, ..place };
        for (sign, command) in [(" -", Command::Smaller), (" +", Command::Larger)] {
            let button = cut_left(&mut end, STEPPER / 2);
            canvas.line(button, span(sign, KEY));
            canvas.clickable(button, click(command));
        }
        place
    }

    /// Draws a line's cells, if it has any. Returns where the one in the cursor's column is.
    fn draw_cells(
        &self,
        canvas: &mut Canvas,
        mut row: Rect,
        at: usize,
        line: &Line,
    ) -> Option<Rect> {
        let Value::Cells(cells, indent, pitch) = &line.value else { return None };
        let whole = row.width;
        let room = |cell: &Span| pitch(whole, cell.width() as u16);
        canvas.line(cut_left(&mut row, *indent), span(&line.label, PLAIN));
        // A long row scrolls far enough to show the cursor.
        let cursor =
            if self.place.line == line.name { self.place.column.min(cells.len() - 1) } else { 0 };
        let fits =
            |&from: &usize| cells[from..=cursor].iter().map(room).sum::<u16>() <= row.width + 1;
        let (first, mut pointed) = ((0..cursor).find(fits).unwrap_or(cursor), None);
        for (column, cell) in cells.iter().enumerate().skip(first) {
            let place = cut_left(&mut row, room(cell));
            canvas.line(place, cell.clone());
            canvas.clickable(place, Click::Line(at, column, Some(line.click)));
            if column == cursor {
                pointed = Some(Rect { width: place.width.min(cell.width() as u16), ..place });
            }
        }
        pointed
    }
}
