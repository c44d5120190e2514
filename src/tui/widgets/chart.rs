//! Bar charts, horizontal and vertical.

use itertools::Itertools;
use ratatui::layout::Rect;

use super::{Canvas, cut_bottom, cut_top, span, spread};
use crate::cards::advice::Spread;
use crate::io::show::{grouped, percent};
use crate::items::SumChart;
use crate::tui::theme::{ACCENT, FAINT, GOOD, PLAIN};

/// The length of a bar in eighths of a cell, where `most` fills `cells`. It rounds up, so any value
/// above 0 shows.
fn eighths(value: u64, most: u64, cells: usize) -> usize {
    (value * cells as u64 * 8).div_ceil(most.max(1)) as usize
}

pub(crate) fn outcomes(canvas: &mut Canvas, area: Rect, spread: &Spread, marked: Option<usize>) {
    match spread {
        Spread::Named(counts) => bars(canvas, area, counts, marked),
        Spread::Points(counts) => columns(canvas, area, counts, marked),
    }
}

/// A bar of `cells` that is filled to `share`.
pub(crate) fn gauge(share: f64, cells: usize) -> String {
    let length = (share * cells as f64).round() as usize;
    format!(
        "{:cells$}",
        if length == 0 && share > 0.0 { "╴".to_owned() } else { "▆".repeat(length) }
    )
}

/// A row for each named count, with its share. If they do not all fit, those around `marked`.
fn bars(canvas: &mut Canvas, area: Rect, counts: &[(String, u64)], marked: Option<usize>) {
    let total: u64 = counts.iter().map(|count| count.1).sum();
    let most = counts.iter().map(|count| count.1).max().unwrap_or(0);
    let names = counts.iter().map(|count| count.0.len()).max().unwrap_or(0);
    let shares = counts.iter().map(|count| percent(count.1, total).len()).max().unwrap_or(0);
    let figures = if area.width >= 56 { grouped(most).len() + 2 } else { 0 };
    let cells = usize::from(area.width).saturating_sub(names + shares + figures + 4);

    let room = usize::from(area.height);
    let pitch = if room >= counts.len() * 2 + 2 { 2 } else { 1 };
    let first = marked
        .unwrap_or(counts.len())
        .saturating_sub(room / 2)
        .min(counts.len().saturating_sub(room));
    for (row, (at, &(ref name, count))) in
        area.rows().step_by(pitch).zip(counts.iter().enumerate().skip(first))
    {
        let is_marked = marked == Some(at);
        let text = if is_marked {
            GOOD
        } else if count == 0 {
            FAINT
        } else {
            PLAIN
        };
        let is_edge = (at == first && first > 0, at + 1 == first + room && at + 1 < counts.len());
        let sign = match is_edge {
            _ if is_marked => "▶",
            (true, _) => "↑",
            (_, true) => "↓",
            _ => " ",
        };
        let length = eighths(count, most, cells);
        // Full blocks would run into the bars above and below.
        let bar = if (1..4).contains(&length) {
            "╴".to_owned()
        } else {
            "▆".repeat((length + 4) / 8)
        };
        let figure =
            if figures > 0 { format!("{:>figures$}", grouped(count)) } else { String::new() };
        canvas.line(
            row,
            vec![
                span(format!("{sign} {name:names$} "), text),
                span(format!("{bar:cells$}"), if is_marked { GOOD } else { ACCENT }),
                span(figure, FAINT),
                span(format!(" {:>shares$}", percent(count, total)), text),
            ],
        );
    }
}

/// A column for each count. Neighbours merge where room is short. Returns how many counts a
/// column has, and how wide it is.
fn standing(
    canvas: &mut Canvas,
    area: Rect,
    counts: &[u64],
    marked: Option<usize>,
) -> (usize, usize) {
    let merged = counts.len().div_ceil(usize::from(area.width).max(1)).max(1);
    let heights: Vec<u64> = counts.chunks(merged).map(|part| part.iter().sum()).collect();
    let marked_column = marked.map(|marked| marked / merged);
    let pitch = (usize::from(area.width) / heights.len().max(1)).clamp(1, 4);
    let most = heights.iter().copied().max().unwrap_or(0);
    for (level, row) in area.rows().rev().enumerate() {
        let cell = |(at, &count): (usize, &u64)| {
            let fill = eighths(count, most, area.height.into()).saturating_sub(level * 8).min(8);
            let block =
                [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"][fill].repeat((pitch - 1).max(1));
            span(format!("{block:pitch$}"), if marked_column == Some(at) { GOOD } else { ACCENT })
        };
        canvas.line(row, heights.iter().enumerate().map(cell).collect_vec());
    }
    (merged, pitch)
}

/// Takes the line that heads a chart of sums off `area`.
pub(crate) fn sums_heading(canvas: &mut Canvas, area: &mut Rect) {
    let rule = format!("─ sums {}", "─".repeat(usize::from(area.width).saturating_sub(7)));
    canvas.line(cut_top(area, 1), span(rule, FAINT));
}

/// The sums of rows of items, with the lowest and the highest under their columns.
pub(crate) fn sums(canvas: &mut Canvas, mut area: Rect, chart: &SumChart) {
    sums_heading(canvas, &mut area);
    let (axis, counts) = (cut_bottom(&mut area, 1), &chart.bars);
    // Columns may cover different numbers of counts, so each shows their mean. Sums would look
    // ragged.
    let columns = counts.len().min(area.width.into());
    let mean = |column: usize| {
        let own = &counts[column * counts.len() / columns..(column + 1) * counts.len() / columns];
        (own.iter().sum::<u64>() * 64).div_ceil(own.len() as u64)
    };
    let pitch = standing(canvas, area, &(0..columns).map(mean).collect_vec(), None).1;
    let [low, high] = [chart.lowest, chart.highest].map(|sum| span(sum.to_string(), FAINT));
    let width = (columns * pitch - usize::from(pitch > 1)).max(low.width() + high.width() + 1);
    canvas.line(axis, spread(low, high, width));
}

/// A column for each count, over an axis numbered from 0.
pub(crate) fn columns(canvas: &mut Canvas, mut area: Rect, counts: &[u64], marked: Option<usize>) {
    let axis = cut_bottom(&mut area, 1);
    let (merged, pitch) = standing(canvas, area, counts, marked);
    let mut label = |value: usize, text: String, style| {
        let x = axis.x + (value / merged * pitch) as u16;
        canvas.line(
            Rect { x, width: text.chars().count() as u16, ..axis }.intersection(axis),
            span(text, style),
        );
    };
    let is_clear = |value: &usize| {
        marked.is_none_or(|marked| {
            marked.abs_diff(*value) * pitch / merged > 2 + usize::from(*value > marked)
        })
    };
    (0..counts.len())
        .step_by(5 * merged)
        .filter(is_clear)
        .for_each(|value| label(value, value.to_string(), FAINT));
    marked.into_iter().for_each(|value| label(value, format!("▲{value}"), GOOD));
}
