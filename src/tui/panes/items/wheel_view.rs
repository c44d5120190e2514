//! Draws what is said about a wheel: its size and its matches.

use itertools::Itertools;
use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::cover::{MatchLine, SAME_RETURN, Wheel};
use crate::io::show::{counted, fitted, grouped, percent};
use crate::tui::theme::{FAINT, PLAIN, STRONG};
use crate::tui::widgets::{Canvas, cut_top, span, wrapped};

pub(super) fn totals(wheel: &Wheel) -> Vec<Line<'static>> {
    let (terms, tickets) = (wheel.terms(), counted(wheel.tickets().len(), "ticket"));
    let bound = match wheel.is_optimal() {
        true => "optimal: it meets the lower bound".to_owned(),
        false => format!("lower bound {}", grouped(terms.lower_bound())),
    };
    let total = format!("{tickets} of {} possible", fitted(terms.guarantee().full_list(), 11));
    vec![span(bound, FAINT).into(), span(total, STRONG).into()]
}

/// The table of matches, as far as it fits. The lines for the most drawn matter most.
pub(super) fn draw_matches(canvas: &mut Canvas, mut area: Rect, table: &[MatchLine]) {
    let (width, caveat) = (usize::from(area.width), wrapped(SAME_RETURN, area.width.into()));
    let room = usize::from(area.height).saturating_sub(caveat.len() + 2).min(table.len());
    if room == 0 {
        return;
    }
    cut_top(&mut area, 1);
    let shown = &table[table.len() - room..];
    let is_estimate = shown.iter().any(|line| line.is_estimate);
    let better = if is_estimate { "sometimes (~ estimated)" } else { "sometimes" };
    canvas.line(cut_top(&mut area, 1), span(format!("drawn always  {better}"), FAINT));
    for line in shown {
        let about = if line.is_estimate { "~" } else { "" };
        let chance = |(best, draws)| format!("{best}: {about}{}", percent(draws, line.total()));
        let mut left = width.saturating_sub(12);
        let chances = line.better().map(chance).map(|text| {
            left = left.saturating_sub(text.len() + 2);
            if left > 0 { text } else { "…".to_owned() }
        });
        let chances = chances.dedup().join("  ");
        let spans = [
            span(format!("{:5}", line.drawn), PLAIN),
            span(format!("{:7}", line.guaranteed), STRONG),
            span(format!("  {chances}"), PLAIN),
        ];
        canvas.line(cut_top(&mut area, 1), spans.to_vec());
    }
    canvas.paragraph(area, SAME_RETURN, FAINT);
}
