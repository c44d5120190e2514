//! What a tall window shows under a short list.

use itertools::Itertools;
use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use crate::generate::groups_in;
use crate::io::show::{clip, counted};
use crate::items::{ItemRows, Shape};
use crate::tui::theme::{ACCENT, FAINT, PLAIN, STRONG};
use crate::tui::widgets::list::ListView;
use crate::tui::widgets::values::shown;
use crate::tui::widgets::{Canvas, chart, cut_top, padded, span};

/// Where every row has every item, it spreads the cursor's row out. Otherwise it charts how many
/// rows hold each item.
pub(super) fn draw(canvas: &mut Canvas, mut area: Rect, rows: &ItemRows, list: &ListView) {
    let (Some(row), names) = (list.current(), &rows.items().names) else { return };
    let name = |item| clip(&shown(names.get(item)), 24).into_owned();
    let parts = match rows.spec().shape {
        Shape::Split => groups_in(row).collect_vec(),
        Shape::Arrange if row.len() >= names.len() => row.chunks(1).collect(),
        _ => Vec::new(),
    };
    let title = if parts.is_empty() { "rows that hold each item" } else { "this row" };
    chart::heading(canvas, &mut area, title);
    cut_top(&mut area, 1);
    let lines = if parts.is_empty() { names.len() } else { parts.len() };
    let places = area.rows().step_by(if lines * 2 <= area.height.into() { 2 } else { 1 });
    if !parts.is_empty() {
        for (place, (part, number)) in places.zip(parts.iter().zip(1..)) {
            let items = part.iter().map(|&item| name(item)).join(", ");
            canvas.line(place, vec![span(format!("{number:>4}  "), FAINT), span(items, STRONG)]);
        }
        return;
    }
    let all = list.all_rows();
    let counts = all.iter().flat_map(|row| row.iter().copied().unique()).counts();
    let items = counts.keys().copied().sorted_by_key(|item| (usize::MAX - counts[item], *item));
    let widest = counts.keys().map(|&item| name(item).width()).max().unwrap_or(0);
    let cells = usize::from(area.width).saturating_sub(widest + 14);
    for (place, item) in places.zip(items) {
        let (label, count) = (name(item), counts[&item]);
        let line = vec![
            span(padded(&label, widest + 2), STRONG),
            span(chart::gauge(count as f64 / all.len() as f64, cells), ACCENT),
            span(format!("{:>10}", counted(count, "row")), PLAIN),
        ];
        canvas.line(place, line);
    }
}
