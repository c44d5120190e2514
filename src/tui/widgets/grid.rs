//! A list of short rows, set side by side so that as many show as fit.

use std::cell::Cell;

use num_traits::ToPrimitive;
use ratatui::layout::Rect;

use super::list::ListView;
use super::{Canvas, Click, cut_left, span};
use crate::tui::theme::{CURSOR, KEY, MARK, STRONG};

/// The grid's layout in the last frame, which the arrow keys follow.
#[derive(Default)]
pub(crate) struct Grid {
    columns: Cell<usize>,
    /// The first line on the screen, counted in the whole grid.
    top: Cell<usize>,
}

impl Grid {
    pub(crate) fn columns(&self) -> usize {
        self.columns.get().max(1)
    }

    /// `format` gives a row's text, which is `width` wide.
    pub(crate) fn draw(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        view: &ListView,
        (width, focused): (usize, bool),
        format: impl Fn(&[usize]) -> String,
    ) {
        let (Some(cursor), Some(len)) = (view.cursor().to_usize(), view.len().to_usize()) else {
            return;
        };
        // Numbers line up best if a line holds a multiple of five.
        let fitting = (usize::from(area.width) / (width + 1)).max(1);
        let columns = if fitting > 10 { fitting / 5 * 5 } else { fitting };
        let (lines, line) = (usize::from(area.height).max(1), cursor / columns);
        let last_top = len.div_ceil(columns).saturating_sub(lines);
        let top = self.top.get().clamp((line + 1).saturating_sub(lines), line).min(last_top);
        self.columns.set(columns);
        self.top.set(top);
        canvas.page = Some(columns * lines);

        let (range, pitch) = (view.range(), (usize::from(area.width) / columns).min(width + 3));
        let (mut walker, mut rank) = (view.walker(), top * columns);
        let mut next = walker.seek(&rank.into());
        for mut rest in area.rows() {
            for _ in 0..columns {
                let Some(row) = next else { break };
                let is_marked = range.as_ref().is_some_and(|range| range.holds(&rank.into()));
                let (sign, style) = match is_marked {
                    _ if rank == cursor => (span("▶", KEY), if focused { CURSOR } else { KEY }),
                    true => (span("┃", MARK), MARK),
                    false => (span(" ", STRONG), STRONG),
                };
                let place = cut_left(&mut rest, pitch as u16);
                canvas.line(place, vec![sign, span(format(row), style)]);
                canvas.clickable(place, Click::Along(rank as isize - cursor as isize));
                (rank, next) = (rank + 1, walker.next());
            }
        }
        view.scrollbar(canvas, area, columns * lines);
    }
}
