//! A printed page as an outline with its symbols as text, for a terminal that shows no pictures.

use itertools::Itertools;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Color;
use ratatui::text::Line;
use ratatui::widgets::canvas;
use unicode_width::UnicodeWidthStr;

use super::{Canvas, span};
use crate::tui::theme::PLAIN;

/// Draws the page as large as fits, with closed shapes on it, and in each its `words`. Returns the
/// room that it took.
pub(crate) fn draw(
    canvas: &mut Canvas,
    area: Rect,
    [width, height]: [f32; 2],
    shapes: &[Vec<[f32; 2]>],
    words: &[Vec<String>],
) -> Rect {
    // A cell is twice as high as it is wide.
    let zoom = (f32::from(area.width) / width).min(2.0 * f32::from(area.height) / height);
    let [columns, rows] =
        [width * zoom, height * zoom / 2.0].map(|side| Constraint::Length(side.round() as u16));
    let (area, edge) = (
        area.centered(columns, rows),
        vec![[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]],
    );
    let page =
        canvas::Canvas::default().x_bounds([0.0, width.into()]).y_bounds([0.0, height.into()]);
    let paint = |paint: &mut canvas::Context| {
        for (from, to) in
            shapes.iter().chain([&edge]).flat_map(|shape| shape.iter().circular_tuple_windows())
        {
            let [x1, y1, x2, y2] =
                [from[0], height - from[1], to[0], height - to[1]].map(f64::from);
            paint.draw(&canvas::Line::new(x1, y1, x2, y2, Color::Reset));
        }
    };
    if area.width > 1 && area.height > 1 {
        canvas.render(page.paint(paint), area);
    }
    for (shape, words) in shapes.iter().zip(words) {
        let extent = |axis: usize, scale: f32| {
            let ends = shape.iter().map(|point| point[axis] * scale).minmax().into_option();
            let (low, high) = ends.unwrap_or_default();
            // A square that fits inside a circle has 71% of its width.
            let inside = ((high - low) * 0.74).round().max(1.0);
            (((low + high - inside) / 2.0).round() as u16, inside as u16)
        };
        let (x, columns) = extent(0, f32::from(area.width) / width);
        let (y, rows) = extent(1, f32::from(area.height) / height);
        fill(canvas, Rect::new(area.x + x, area.y + y, columns, rows).intersection(area), words);
    }
    area
}

/// Sets words in the middle of `area`, on as many of its rows as they can be spread over.
fn fill(canvas: &mut Canvas, area: Rect, words: &[String]) {
    let (room, rows) = (usize::from(area.width), usize::from(area.height).max(1));
    let most = words.len().div_ceil(rows.min(words.len().isqrt() + 1));
    let mut lines: Vec<Vec<&str>> = Vec::new();
    for word in words {
        match lines.last_mut() {
            Some(line) if line.len() < most && line.join(" ").width() + word.width() < room => {
                line.push(word)
            }
            _ => lines.push(vec![word]),
        }
    }
    let shown = lines.len().min(rows);
    let place = area.centered_vertically(Constraint::Length(shown as u16));
    for (at, (row, line)) in place.rows().zip(&lines).enumerate() {
        let more = if at + 1 == shown && shown < lines.len() { "…" } else { "" };
        canvas.line(row, Line::from(span(line.join(" ") + more, PLAIN)).centered());
    }
}
