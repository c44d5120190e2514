//! The chance that a real draw passes the rules: one line, or a chart for a range of sizes.

use itertools::Itertools;
use num_traits::ToPrimitive;
use ratatui::layout::Rect;

use crate::generate::BigUint;
use crate::io::ratio::{big_percent, one_in};
use crate::items::{Figures, ItemRows};
use crate::tui::theme::{ACCENT, FAINT, KEY, PLAIN, STRONG};
use crate::tui::widgets::{Canvas, chart, cut_bottom, span};

/// Takes its rows off the bottom of `area`. The chart shows and marks `size`.
pub(super) fn draw(
    canvas: &mut Canvas,
    area: &mut Rect,
    figures: Option<&Figures>,
    rows: &ItemRows,
    size: usize,
) {
    let chances = figures.map_or(&[][..], |figures| &figures.chances);
    let has_given = rows.prepared.given > 0;
    if !rows.spec().has_several_sizes() || chances.is_empty() {
        let place = cut_bottom(area, 1);
        if let [(_, (kept, all))] = chances {
            let chance = format!("chance {}", big_percent(kept, all));
            let text = [chance].into_iter().chain(one_in(kept, all)).join(" · ");
            let among = " of given draws";
            let among = if has_given && text.len() + among.len() <= place.width.into() {
                among
            } else {
                ""
            };
            canvas.line(place, vec![span(text, STRONG), span(among, FAINT)]);
        }
        return;
    }
    let most = usize::from(area.height / 2).max(1).min(chances.len());
    let mut place = cut_bottom(area, most as u16 + 1);
    let title = if has_given { "chance by size, of given draws" } else { "chance by size" };
    chart::heading(canvas, &mut place, title);
    let first = chances.partition_point(|chance| chance.0 <= size).saturating_sub(most);
    let shown = &chances[first..first + most];
    let percents = shown.iter().map(|(_, (kept, all))| big_percent(kept, all)).collect_vec();
    let digits = shown[most - 1].0.to_string().len();
    let widest = percents.iter().map(|text| text.chars().count()).max().unwrap_or(0);
    let cells = usize::from(place.width).saturating_sub(digits + widest + 4);
    for (row, ((own, (kept, all)), percent)) in place.rows().zip(shown.iter().zip(percents)) {
        let (sign, style) = if *own == size { ("▶", STRONG) } else { (" ", PLAIN) };
        let line = vec![
            span(sign, KEY),
            span(format!(" {own:>digits$} "), style),
            span(chart::gauge(share(kept, all), cells), ACCENT),
            span(format!(" {percent:>widest$}"), style),
        ];
        canvas.line(row, line);
    }
}

/// Either number may be too large for a float.
fn share(part: &BigUint, whole: &BigUint) -> f64 {
    (part * 10_000u32 / whole).to_f64().unwrap_or(0.0) / 10_000.0
}
