//! Playing cards, as words and as pictures.

use itertools::Itertools;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use super::{Canvas, cut_top, row_of, span};
use crate::cards::Card;
use crate::tui::theme::{ACCENT, CURSOR, FAINT, MARK, PLAIN, RED_SUIT, STRONG};

pub(crate) fn suit_style(card: Card) -> Style {
    if card.is_red() { RED_SUIT } else { PLAIN }
}

fn name(card: Card) -> String {
    format!("{}{}", card.rank_letter(), card.suit_sign())
}

/// `A♠ K♠` in `width` columns, without the last cards if they do not fit.
pub(crate) fn in_a_row(cards: &[Card], width: usize) -> Vec<Span<'static>> {
    let shown =
        if cards.len() * 3 > width + 1 { &cards[..width.saturating_sub(1) / 3] } else { cards };
    let gap = |at: usize| if at + 1 == cards.len() { "" } else { " " };
    let word = |(at, &card): (usize, &Card)| span(name(card) + gap(at), suit_style(card));
    let mut spans = shown.iter().enumerate().map(word).collect_vec();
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
    /// What the game calls a card in this place, and a shorter word for that.
    pub(crate) role: Option<[&'static str; 2]>,
}

/// Draws cards side by side, as large as fits. Those that are raised stand a row higher, or where
/// there is no such row have a heavy edge.
pub(crate) fn fan(canvas: &mut Canvas, mut area: Rect, places: &[CardPlace]) {
    let (count, lift) = (places.len().max(1) as u16, u16::from(area.height > 3));
    let sizes = [(11, 7), (9, 6), (7, 5), (6, 4), (5, 4), (5, 3), (4, 3)];
    let fits = |&(width, height): &(u16, u16)| {
        height + lift <= area.height && (width + 1) * count <= area.width + 1
    };
    let Some((width, height)) = sizes.into_iter().find(fits) else {
        if area.height < 6 || 5 * count.div_ceil(2) > area.width + 1 {
            return names_only(canvas, area, places);
        }
        let ((top, bottom), half) = (places.split_at(places.len().div_ceil(2)), area.height / 2);
        fan(canvas, cut_top(&mut area, half), top);
        return fan(canvas, cut_top(&mut area, half), bottom);
    };
    let left = area.x + (area.width + 1 - (width + 1) * count) / 2;
    for (at, place) in (0..).zip(places) {
        let top = area.y + if place.raised { 0 } else { lift };
        picture(canvas, Rect::new(left + at * (width + 1), top, width, height), *place, lift == 0);
    }
}

fn picture(canvas: &mut Canvas, area: Rect, place: CardPlace, is_flat: bool) {
    const ROUND: [&str; 4] = ["╭", "╮", "╰", "╯"];
    let (inside, rows) = (usize::from(area.width) - 2, usize::from(area.height));
    let (edge, [level, upright], corners) = match place.card {
        None => (FAINT, ["╌", "┆"], ROUND),
        Some(_) if place.raised && is_flat => (ACCENT, ["━", "┃"], ["┏", "┓", "┗", "┛"]),
        Some(_) if place.raised => (ACCENT, ["─", "│"], ROUND),
        Some(_) => (PLAIN, ["─", "│"], ROUND),
    };
    let [top_left, top_right, bottom_left, bottom_right] = corners;
    let label = place.card.map_or(String::new(), name);
    let suit = place.card.map_or(' ', Card::suit_sign);
    let style = place.card.map_or(PLAIN, suit_style).patch(STRONG);
    let top = format!("{top_left}{}{top_right}", level.repeat(inside));
    canvas.line(row_of(area, 0), span(top, edge));
    for row in 1..rows - 1 {
        let face = match row {
            1 => format!("{label:<inside$}"),
            _ if row == rows - 2 => format!("{label:>inside$}"),
            _ if row == rows / 2 => format!("{suit:^inside$}"),
            _ => " ".repeat(inside),
        };
        let side = span(upright, edge);
        canvas.line(row_of(area, row), vec![side.clone(), span(face, style), side]);
    }
    let mut marks = place.role.into_iter().flat_map(|[long, short]| [long, short, "◆"]);
    let mark = marks.find(|mark| mark.chars().count() <= inside).unwrap_or_default();
    let rest = inside - mark.chars().count();
    let before = span(format!("{bottom_left}{}", level.repeat(rest / 2)), edge);
    let after = span(format!("{}{bottom_right}", level.repeat(rest.div_ceil(2))), edge);
    canvas.line(row_of(area, rows - 1), vec![before, span(mark, MARK), after]);
}

/// Lists the cards by name, for a hand that is too large to draw. The raised ones are highlighted.
pub(crate) fn names_only(canvas: &mut Canvas, area: Rect, places: &[CardPlace]) {
    let word = |place: &CardPlace| match place.card {
        Some(card) if place.raised => [span(name(card), CURSOR.patch(STRONG)), span(" ", PLAIN)],
        Some(card) => [span(name(card), suit_style(card)), span(" ", PLAIN)],
        None => [span("··", FAINT), span(" ", PLAIN)],
    };
    for (row, places) in area.rows().zip(places.chunks(usize::from(area.width / 3).max(1))) {
        canvas.line(row, places.iter().flat_map(word).collect_vec());
    }
}
