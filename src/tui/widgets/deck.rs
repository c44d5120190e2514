//! The grid that cards are picked from. It has the shape of the deck, and scrolls if that is large.

use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::chart::visible_rows;
use super::{Canvas, Click, cut_left, padded, span};
use crate::card::Face;
use crate::io::show::clip;
use crate::tui::theme::{CURSOR, FAINT, KEY, PLAIN, STRONG, suit_style};

/// The name of a suit is cut to this width.
const WIDEST_SUIT: usize = 9;

pub(crate) struct Spot {
    pub(crate) face: Face,
    /// How many of the card are in the hand, and whether it is somewhere else.
    pub(crate) held: usize,
    pub(crate) is_taken: bool,
}

pub(crate) struct DeckGrid {
    /// A row's cards have one suit. None is empty.
    pub(crate) rows: Vec<Vec<Spot>>,
    /// The most copies of a card that a hand can hold.
    pub(crate) most_held: usize,
    /// The cursor's column and row, and whether it is in the grid.
    pub(crate) pointed: (usize, usize),
    pub(crate) is_lit: bool,
}

impl DeckGrid {
    pub(crate) fn draw(&self, canvas: &mut Canvas, mut area: Rect) {
        let (rows, width) = (&self.rows, usize::from(area.width));
        let columns = rows.iter().map(Vec::len).max().unwrap_or(1);
        // A card that is alone in its row, such as the joker, may be wider than the others.
        let beside_others = rows.iter().filter(|row| row.len() > 1 || columns == 1).flatten();
        let widths = beside_others.map(|spot| spot.face.shown(false).map(|part| part.width()));
        let [ranks, suits] =
            widths.fold([1, 0], |most, own| [0, 1].map(|at| own[at].max(most[at])));
        let suits = suits.min(WIDEST_SUIT) + usize::from(suits > 1);
        let count = if self.most_held > 1 { self.most_held.to_string().len() } else { 0 };
        let least = (ranks + 2 + count).min(width.saturating_sub(suits + 1).max(1));
        let pitch = (width.saturating_sub(suits + 1) / columns).clamp(least, least + 2);
        let label = suits + pitch - least;
        cut_left(&mut area, (width.saturating_sub(label + pitch * columns) / 2) as u16);
        let fitting = (width.saturating_sub(label) / pitch).max(1);
        let first = self.pointed.0.saturating_sub(fitting / 2).min(columns.saturating_sub(fitting));

        let step = if usize::from(area.height) + 1 >= rows.len() * 2 { 2 } else { 1 };
        let shown = visible_rows(rows.len(), area.height.into(), Some(self.pointed.1));
        for (mut line, (row, beyond)) in area.rows().step_by(step).zip(shown) {
            let (spots, whole) = (&rows[row], line);
            let [_, suit] = spots[0].face.shown(false);
            let style = suit_style(&suit);
            canvas.line(cut_left(&mut line, label as u16), span(clip(&suit, WIDEST_SUIT), style));
            let first = first.min(spots.len().saturating_sub(fitting));
            for (column, spot) in spots.iter().enumerate().skip(first).take(fitting) {
                let [rank, _] = spot.face.shown(false);
                let (text, mark) = match spot.held {
                    0 if spot.is_taken => (format!("({rank})"), FAINT),
                    0 => (format!(" {rank} "), PLAIN),
                    1 => (format!("[{rank}]"), STRONG),
                    held => (format!("[{rank}]{held}"), STRONG),
                };
                let cursor =
                    if self.is_lit && (column, row) == self.pointed { CURSOR } else { PLAIN };
                let room = if spots.len() == 1 { padded(&text, pitch).width() } else { pitch };
                let cell = cut_left(&mut line, room.min(width) as u16);
                canvas.line(cell, span(text, style.patch(mark).patch(cursor)));
                canvas.clickable(cell, Click::Cell(column, row));
            }
            let signs =
                [(beyond != ' ' && beyond != '▶', beyond), (first + fitting < spots.len(), '›')];
            let right = signs.into_iter().find(|sign| sign.0);
            let margins = [
                (whole.right(), right.map(|it| it.1)),
                (whole.x.saturating_sub(1), (first > 0).then_some('‹')),
            ];
            for (x, sign) in margins.into_iter().filter_map(|(x, sign)| Some((x, sign?))) {
                canvas.line(Rect { x, width: 1, ..whole }, span(sign.to_string(), KEY));
            }
        }
    }
}
