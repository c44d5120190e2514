//! Draws the two grids that cards are picked from: the deck, and a hold'em range.

use num_traits::ToPrimitive;
use ratatui::layout::Rect;

use super::HandPane;
use crate::cards::range::{HandClass, Range, RangeSize};
use crate::cards::{Card, CardSet};
use crate::tui::theme::{ACCENT, CURSOR, FAINT, GOOD, MARK};
use crate::tui::widgets::deck::{DeckGrid, Spot};
use crate::tui::widgets::{Canvas, Click, cut_left, span};

/// A bar as high as the mean weight of some hands, or nothing if all have the full weight.
fn weight_bar(held: &RangeSize) -> &'static str {
    const BARS: [&str; 7] = ["▁", "▂", "▃", "▄", "▅", "▆", "▇"];
    let eighths = held.weight.to_f64().unwrap_or(0.0) * 8.0 / held.hands as f64;
    if held.is_weighted() { BARS[(eighths.round() as usize).clamp(1, 7) - 1] } else { "" }
}

impl HandPane<'_> {
    /// `own` are the cards of the hand or row that is being filled.
    pub(super) fn draw_deck(&self, canvas: &mut Canvas, area: Rect, own: &[Card], taken: CardSet) {
        let spot = |card: Card| Spot {
            face: card.into(),
            held: own.contains(&card).into(),
            is_taken: taken.contains(card),
        };
        // Spades, the last suit, are the top row.
        let rows =
            (0..4).rev().map(|suit| (0..13).map(|rank| spot(Card::new(rank, suit))).collect());
        let pointed = (self.place.pointed.rank(), 3 - self.place.pointed.suit());
        let grid =
            DeckGrid { rows: rows.collect(), most_held: 1, pointed, is_lit: self.is_in_grid() };
        grid.draw(canvas, area);
    }

    /// A square in the range is a solid block, and one partly in it is in lower case. A bar
    /// after a square is as high as its hands' weight. Narrow squares leave out the s or o, which
    /// their side of the diagonal tells.
    pub(super) fn draw_range(
        &self,
        canvas: &mut Canvas,
        mut area: Rect,
        range: &Range,
        is_edited: bool,
    ) {
        // The last square needs room after it only for a bar.
        let width = area.width + u16::from(range.places() == 0);
        let pitch = (width / 13).clamp(3, 5);
        let (letters, margin) = (pitch.min(4) - 1, width.saturating_sub(pitch * 13) / 2);
        cut_left(&mut area, margin);
        // In a short window the rows around the cursor show.
        let hidden = 13u16.saturating_sub(area.height) as u8;
        let first = (self.place.square.0 % 13).saturating_sub(area.height as u8 / 2).min(hidden);
        for (mut line, row) in area.rows().zip(first..13) {
            for column in 0..13 {
                let (cell, square) =
                    (cut_left(&mut line, pitch), HandClass::at(row.into(), column.into()));
                let name: String = square.to_string().chars().take(letters.into()).collect();
                let is_pointed =
                    is_edited && self.is_in_grid() && self.place.square == (row, column);
                let held = range.size_in(square, CardSet::NONE);
                let (text, style) = match held.hands {
                    0 => (name, FAINT),
                    has if has < square.hands().count() => (name.to_lowercase(), MARK.underlined()),
                    _ => (name, if row < column { ACCENT.reversed() } else { CURSOR }),
                };
                let text = span(format!("{text:0$}", usize::from(letters)), style);
                canvas.line(cell, vec![text, span(weight_bar(&held), MARK)]);
                if is_pointed {
                    canvas.line(Rect { x: cell.x - 1, width: 1, ..cell }, span("▶", GOOD));
                }
                if is_edited {
                    canvas.clickable(cell, Click::Square(row, column));
                }
            }
        }
    }
}
