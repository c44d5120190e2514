//! Playing cards, as words and as pictures.

use itertools::Itertools;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use super::{Canvas, cut_top, padded, row_of, span, spans_width};
use crate::card::Face;
use crate::tui::theme::{ACCENT, CURSOR, FAINT, MARK, PLAIN, STRONG, suit_style};

fn style_of(face: &Face) -> Style {
    suit_style(&face.shown(false)[1])
}

/// Whether some cards need their short names to fit in `width` columns.
fn are_cramped(cards: &[Face], width: usize) -> bool {
    cards.iter().map(|card| card.shown(false).concat()).join(Face::gap(cards)).width() > width
}

/// `A♠ K♠` in `width` columns, without the last cards if they do not fit.
pub(crate) fn in_a_row(cards: &[impl Into<Face> + Clone], width: usize) -> Vec<Span<'static>> {
    let cards = cards.iter().cloned().map_into().collect_vec();
    let (gap, last) = (Face::gap(&cards), cards.len().saturating_sub(1));
    let is_short = are_cramped(&cards, width);
    let word = |(at, card): (usize, &Face)| {
        span(card.shown(is_short).concat() + if at < last { gap } else { "" }, style_of(card))
    };
    let mut spans = cards.iter().enumerate().map(word).collect_vec();
    if spans_width(&spans) > width {
        while spans_width(&spans) >= width && spans.pop().is_some() {}
        spans.push(span("…", FAINT));
    }
    spans.extend(cards.is_empty().then(|| span("none", FAINT)));
    spans
}

/// A place in a drawn hand.
#[derive(Clone, Default)]
pub(crate) struct CardPlace {
    /// None while it is still to be picked.
    pub(crate) card: Option<Face>,
    pub(crate) raised: bool,
    /// What the game calls a card in this place, and a shorter word for that.
    pub(crate) role: Option<[&'static str; 2]>,
}

impl CardPlace {
    pub(crate) fn of(card: Option<impl Into<Face>>, raised: bool) -> Self {
        Self { card: card.map(Into::into), raised, role: None }
    }
}

/// The columns inside a card of some height. With two rows there, its rank and suit can have one each.
fn needed([rank, suit]: &[String; 2], height: u16) -> usize {
    if height > 3 { rank.width().max(suit.width()) } else { rank.width() + suit.width() }
}

/// Draws cards side by side, as large as fits. Those that are raised stand a row higher, or where
/// there is no such row have a heavy edge.
pub(crate) fn fan(canvas: &mut Canvas, mut area: Rect, places: &[CardPlace]) {
    let (count, lift) = (places.len().max(1) as u16, u16::from(area.height > 3));
    let sizes = [(11, 7), (9, 6), (7, 5), (6, 4), (5, 4), (5, 3), (4, 3)];
    let fits = |&(width, height): &(u16, u16)| {
        height + lift <= area.height && (width + 1) * count <= area.width + 1
    };
    let widened = |(width, height): (u16, u16)| {
        let faces = places.iter().flat_map(|place| &place.card);
        let needed = faces.map(|face| needed(&face.shown(true), height)).max().unwrap_or(0);
        (width.max(needed.min(99) as u16 + 2), height)
    };
    let Some((width, height)) = sizes.into_iter().map(widened).find(fits) else {
        if area.height < 6 || (widened((4, 3)).0 + 1) * count.div_ceil(2) > area.width + 1 {
            return names_only(canvas, area, places);
        }
        let ((top, bottom), half) = (places.split_at(places.len().div_ceil(2)), area.height / 2);
        fan(canvas, cut_top(&mut area, half), top);
        return fan(canvas, cut_top(&mut area, half), bottom);
    };
    let left = area.x + (area.width + 1 - (width + 1) * count) / 2;
    for (at, place) in (0..).zip(places) {
        let top = area.y + if place.raised { 0 } else { lift };
        picture(canvas, Rect::new(left + at * (width + 1), top, width, height), place, lift == 0);
    }
}

fn picture(canvas: &mut Canvas, area: Rect, place: &CardPlace, is_flat: bool) {
    const ROUND: [&str; 4] = ["╭", "╮", "╰", "╯"];
    let (inside, rows) = (usize::from(area.width) - 2, usize::from(area.height));
    let (edge, [level, upright], corners) = match place.card {
        None => (FAINT, ["╌", "┆"], ROUND),
        Some(_) if place.raised && is_flat => (ACCENT, ["━", "┃"], ["┏", "┓", "┗", "┛"]),
        Some(_) if place.raised => (ACCENT, ["─", "│"], ROUND),
        Some(_) => (PLAIN, ["─", "│"], ROUND),
    };
    let [top_left, top_right, bottom_left, bottom_right] = corners;
    let shown = |is_short| place.card.as_ref().map(|face| face.shown(is_short)).unwrap_or_default();
    let [rank, suit] = shown(false);
    let [rank, suit] = shown(needed(&[rank, suit], area.height) > inside);
    let style = place.card.as_ref().map_or(PLAIN, style_of).patch(STRONG);
    let is_short = rows == 3 || (suit.width() <= 1 && rank.width() + suit.width() <= inside);
    let label = if is_short { rank + &suit } else { rank };
    let indented =
        |text: &str, share: usize| " ".repeat(inside.saturating_sub(text.width()) / share) + text;
    let top = format!("{top_left}{}{top_right}", level.repeat(inside));
    canvas.line(row_of(area, 0), span(top, edge));
    for row in 1..rows - 1 {
        let face = match row {
            1 => label.clone(),
            _ if row == rows - 2 && (is_short || rows > 4) => indented(&label, 1),
            _ if row == rows / 2 => indented(&suit, 2),
            _ => String::new(),
        };
        let side = span(upright, edge);
        canvas
            .line(row_of(area, row), vec![side.clone(), span(padded(&face, inside), style), side]);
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
    let faces = places.iter().filter_map(|place| place.card.clone()).collect_vec();
    let (gap, is_short) =
        (Face::gap(&faces), are_cramped(&faces, (area.area() as usize).saturating_sub(1)));
    let word = |place: &CardPlace| match &place.card {
        Some(face) if place.raised => span(face.shown(is_short).concat(), CURSOR.patch(STRONG)),
        Some(face) => span(face.shown(is_short).concat(), style_of(face)),
        None => span("··", FAINT),
    };
    let mut words = places.iter().map(word).peekable();
    for row in area.rows() {
        let mut line = Vec::new();
        let fits = |line: &[Span], word: &Span| {
            line.is_empty() || spans_width(line) + word.width() < row.width.into()
        };
        while let Some(word) = words.next_if(|word| fits(&line, word)) {
            line.extend([word, span(gap, PLAIN)]);
        }
        line.pop();
        line.extend(
            (row.bottom() == area.bottom() && words.peek().is_some()).then(|| span("…", FAINT)),
        );
        canvas.line(row, line);
    }
}
