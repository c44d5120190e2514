//! The rows of a list as pictures of their cards, for a window with room to spare.

use itertools::Itertools;
use num_traits::ToPrimitive;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use super::cards::{CardPlace, fan};
use super::list::ListView;
use super::{Canvas, Click, cut_top, span, table};
use crate::card::Face;
use crate::query::Cell;
use crate::tui::theme::{CURSOR, GOOD, PLAIN};

/// The columns that a card takes and the rows of a tile, for each size of card, the largest first.
const SIZES: [(usize, u16); 4] = [(12, 9), (10, 8), (8, 7), (6, 6)];

/// Draws as many rows as fit, the cursor's among them, each over its last cell.
pub(crate) fn draw(canvas: &mut Canvas, area: Rect, view: &ListView) {
    let (Some(rows), Some(cursor)) = (view.rows(), view.cursor().to_usize()) else { return };
    let cards = rows.columns().first().map_or(1, |column| column.width.div_ceil(3).max(2));
    let len = view.len().to_usize().unwrap_or(usize::MAX);
    let grids = SIZES.map(|(width, height)| {
        (usize::from(area.width) / (cards * width + 2), usize::from(area.height / height), height)
    });
    let all_fit = grids.iter().find(|(across, down, _)| across * down >= len);
    let &(across, down, height) = all_fit.unwrap_or(&grids[SIZES.len() - 1]);
    let Some(page) = cursor.checked_div(across * down) else { return };
    let (mut walker, mut rank) = (view.walker(), page * across * down);
    let mut next = walker.seek(&rank.into());
    let lines = Layout::vertical(vec![Constraint::Fill(1); down.min(len.div_ceil(across))]);
    for line in lines.split(area).iter() {
        for &tile in Layout::horizontal(vec![Constraint::Fill(1); across]).split(*line).iter() {
            let Some(row) = next else { return };
            let (cells, mut rest) = (rows.cells(row), tile);
            if let Some(Cell::Cards(cards)) = cells.first() {
                let place = |card: &Face| CardPlace::of(Some(card.clone()), rank == cursor);
                fan(canvas, cut_top(&mut rest, height - 1), &cards.iter().map(place).collect_vec());
            }
            let style = if rank == cursor {
                CURSOR
            } else if rows.is_best(row) {
                GOOD
            } else {
                PLAIN
            };
            let name = cells.last().map(table::in_full).unwrap_or_default();
            canvas.line(cut_top(&mut rest, 1), Line::from(span(name, style)).centered());
            canvas.clickable(tile, Click::Rows(rank as isize - cursor as isize));
            (rank, next) = (rank + 1, walker.next());
        }
    }
}
