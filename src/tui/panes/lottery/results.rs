//! Draws the listed numbers, and the histogram of their sums.

use itertools::Itertools;
use ratatui::layout::Rect;

use super::{LotteryPane, SLOT};
use crate::lottery::boxes::Boxes;
use crate::tui::jobs::Jobs;
use crate::tui::theme::{FAINT, PLAIN};
use crate::tui::widgets::table::{self, Look};
use crate::tui::widgets::{Canvas, chart, cut_bottom, waiting};

impl LotteryPane {
    pub(super) fn draw_results(&self, canvas: &mut Canvas, area: Rect, jobs: &Jobs) {
        let focused = !self.place.in_editor;
        let mut inner =
            canvas.panel(area, if self.spec.boxed { "Boxes" } else { "Straights" }, focused);
        let Some(numbers) = self.numbers() else {
            canvas.paragraph(inner, waiting(jobs, SLOT), FAINT);
            return;
        };
        canvas.caption(inner, &self.list.position("row", inner.width));
        let Some(row) = self.list.current() else {
            let why =
                "No number is left. Space turns off a filter, and x resets a line of the editor.";
            canvas.paragraph(inner, why, PLAIN);
            return;
        };
        if inner.height >= 14 {
            let height = (inner.height / 4).min(9);
            let mut place = cut_bottom(&mut inner, height + 1);
            chart::sums_heading(canvas, &mut place);
            let sums = numbers.selection.sums(numbers.boxed).into_iter().map(|count| count as u64);
            let sum = Boxes::of(numbers.selection.digits).form(numbers.number(row)).sum();
            chart::columns(canvas, place, &sums.collect_vec(), Some(sum));
        }
        table::draw(canvas, inner, &self.list, &Look { focused, header: true, ..Look::default() });
    }
}
