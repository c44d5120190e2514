//! A printed page as an outline, for a terminal that shows no pictures.

use itertools::Itertools;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Color;
use ratatui::widgets::canvas;

use super::Canvas;

/// Draws the page as large as fits, with closed shapes on it. Returns the room that it took.
pub(crate) fn draw(
    canvas: &mut Canvas,
    area: Rect,
    [width, height]: [f32; 2],
    shapes: &[Vec<[f32; 2]>],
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
    area
}
