//! Draws a form, scrolled to show its cursor.

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::Form;
use super::line::{Line, Room, Value};
use crate::tui::jobs::Jobs;
use crate::tui::theme::{CURSOR, KEY, PLAIN};
use crate::tui::widgets::{Canvas, Click, cut_left, cut_top, span};
use crate::tui::workspace::LineName;

impl Form<'_> {
    /// Takes its rows off the top of `area`, and marks the lines that are `faulty`.
    pub(crate) fn draw(
        &self,
        canvas: &mut Canvas,
        area: &mut Rect,
        jobs: &Jobs,
        faulty: &[LineName],
    ) {
        let (count, height) = (self.len(), usize::from(area.height));
        let is_roomy =
            count + self.lines.iter().filter(|line| line.starts_a_group).count() <= height;
        let cursor = self.lines.iter().position(|line| line.name == self.place.line).unwrap_or(0);
        // The line under the cursor's shows too.
        let first = (cursor + 2).min(count).saturating_sub(height).min(cursor);
        let margin = cut_left(area, if self.has_a_pointer { 2 } else { 0 });
        for (at, line) in self.lines.iter().enumerate().skip(first) {
            cut_top(area, u16::from(is_roomy && line.starts_a_group));
            let has_cursor = self.place.focused() == Some(&line.name);
            let place = match &line.value {
                Value::Text(rows) => {
                    let indent = if line.label.is_empty() { 0 } else { self.label_width };
                    let width = usize::from(area.width).saturating_sub(indent);
                    let spare = height.saturating_sub(count + 1);
                    let rows = rows(&Room { width, spare, jobs, now: canvas.now });
                    let place = cut_top(area, rows.len().max(1) as u16);
                    for (row, text) in place.rows().zip(rows) {
                        let label = if row.y == place.y { &line.label } else { "" };
                        canvas.line(
                            row,
                            [vec![span(format!("{label:indent$}"), PLAIN)], text].concat(),
                        );
                    }
                    canvas.clickable(place, Click::Line(at, 0));
                    place
                }
                Value::Cells(..) => cut_top(area, 1),
            };
            let pointed = self.draw_cells(canvas, place, at, line).unwrap_or(place);
            if faulty.contains(&line.name) {
                canvas.mark_fault(place);
            }
            if has_cursor {
                canvas.line(Rect { y: place.y, height: 1, ..margin }, span("▶", KEY));
                canvas.restyle(pointed, CURSOR);
            }
            if place.height > 0 && area.height == 0 && at + 1 < count {
                canvas.line(Rect { x: place.right(), width: 1, ..place }, span("↓", KEY));
            }
        }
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
            if !line.is_heading() {
                canvas.clickable(place, Click::Line(at, column));
            }
            if column == cursor {
                pointed = Some(Rect { width: place.width.min(cell.width() as u16), ..place });
            }
        }
        pointed
    }
}
