//! Playing cards, as words and as pictures.

use itertools::Itertools;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use super::{Canvas, row_of, span};
use crate::cards::Card;
use crate::tui::theme::{ACCENT, FAINT, MARK, PLAIN, RED_SUIT, STRONG};

pub(crate) fn ink(card: Card) -> Style {
    if card.is_red() { RED_SUIT } else { PLAIN }
}

fn name(card: Card) -> String {
    format!("{}{}", card.rank_letter(), card.suit_sign())
}

/// `A♠ K♠` in `width` columns: with no spaces if `tight`, and without the last if they do not fit.
pub(super) fn in_a_row(cards: &[Card], width: usize, tight: bool) -> Vec<Span<'static>> {
    let shown = if cards.len() * 2 > width { &cards[..width.saturating_sub(1) / 2] } else { cards };
    let gap = |at: usize| if tight || at + 1 == shown.len() { "" } else { " " };
    let mut spans = shown
        .iter()
        .enumerate()
        .map(|(at, &card)| span(name(card) + gap(at), ink(card)))
        .collect_vec();
    spans.extend(cards.is_empty().then(|| span("none", FAINT)));
    spans.extend((shown.len() < cards.len()).then(|| span("…", FAINT)));
    spans
}

/// A place in a drawn hand.
#[derive(Clone, Copy, Default)]
pub(crate) struct CardPlace {
    /// None while it is still to be picked.
    pub(crate) card: Option<Card>,
    pub(crate) raised: bool,
    pub(crate) starter: bool,
}

/// Draws cards side by side, as large as fits, with a row above for the raised ones.
pub(crate) fn fan(canvas: &mut Canvas, area: Rect, places: &[CardPlace]) {
    let (count, room) = (places.len().max(1) as u16, area.height.saturating_sub(1));
    let sizes = [(11, 7), (9, 6), (7, 5), (6, 4), (5, 4), (5, 3), (4, 3)];
    let Some((width, height)) =
        sizes.into_iter().find(|&(width, height)| height <= room && width * count <= area.width)
    else {
        return crowd(canvas, area, places);
    };
    let pitch = if (width + 1) * count <= area.width + 1 { width + 1 } else { width };
    let left = area.x + (area.width + pitch - width - pitch * count) / 2;
    for (at, place) in (0..).zip(places) {
        picture(
            canvas,
            Rect::new(left + at * pitch, area.y + u16::from(!place.raised), width, height),
            *place,
        );
    }
}

fn picture(canvas: &mut Canvas, area: Rect, place: CardPlace) {
    let (inside, rows) = (usize::from(area.width) - 2, usize::from(area.height));
    let (edge, [level, upright]) = match place.card {
        None => (FAINT, ["╌", "┆"]),
        Some(_) if place.raised => (ACCENT, ["─", "│"]),
        Some(_) => (PLAIN, ["─", "│"]),
    };
    let label = place.card.map_or(String::new(), name);
    let suit = place.card.map_or(' ', Card::suit_sign);
    let style = place.card.map_or(PLAIN, ink).patch(STRONG);
    canvas.line(row_of(area, 0), span(format!("╭{}╮", level.repeat(inside)), edge));
    for row in 1..rows - 1 {
        let face = match row {
            1 => format!("{label:<inside$}"),
            _ if row == rows - 2 => format!("{label:>inside$}"),
            _ if row == rows / 2 => format!("{suit:^inside$}"),
            _ => " ".repeat(inside),
        };
        canvas.line(
            row_of(area, row),
            vec![span(upright, edge), span(face, style), span(upright, edge)],
        );
    }
    let mark = [("starter", 7), ("cut", 3), ("◆", 1)]
        .into_iter()
        .find(|mark| place.starter && mark.1 <= inside);
    let (mark, length) = mark.unwrap_or(("", 0));
    let (before, after) =
        (level.repeat((inside - length) / 2), level.repeat((inside - length).div_ceil(2)));
    canvas.line(
        row_of(area, rows - 1),
        vec![span(format!("╰{before}"), edge), span(mark, MARK), span(format!("{after}╯"), edge)],
    );
}

/// Too many to draw: their names in rows, the raised ones marked.
fn crowd(canvas: &mut Canvas, area: Rect, places: &[CardPlace]) {
    let spell = |place: &CardPlace| match place.card {
        Some(card) if place.raised => {
            [span(name(card), ink(card).patch(STRONG).reversed()), span(" ", PLAIN)]
        }
        Some(card) => [span(name(card), ink(card)), span(" ", PLAIN)],
        None => [span("··", FAINT), span(" ", PLAIN)],
    };
    for (row, places) in area.rows().zip(places.chunks(usize::from(area.width / 3).max(1))) {
        canvas.line(row, places.iter().flat_map(spell).collect_vec());
    }
}
