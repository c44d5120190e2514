//! Bar charts, lying and standing.

use itertools::Itertools;
use ratatui::layout::Rect;

use super::{Canvas, cut_bottom, span};
use crate::io::show::{grouped, percent};
use crate::tui::theme::{ACCENT, FAINT, GOOD, PLAIN};

/// `value` of `most` on a scale of `cells`, in eighths. Anything above nothing shows.
fn eighths(value: u64, most: u64, cells: usize) -> usize {
    (value * cells as u64 * 8).div_ceil(most.max(1)) as usize
}

/// A row for each named count, with its share. If they do not all fit, those around `marked`.
pub(crate) fn bars(canvas: &mut Canvas, area: Rect, counts: &[(&str, u64)], marked: Option<usize>) {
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
    for (row, (at, &(name, count))) in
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

/// A column for each count, over an axis numbered from 0. Neighbours merge where room is short.
pub(crate) fn columns(canvas: &mut Canvas, mut area: Rect, counts: &[u64], marked: Option<usize>) {
    let axis = cut_bottom(&mut area, 1);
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
