//! A round Dobble card, with its symbols scattered on it.

use std::f64::consts::TAU;

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Color;
use ratatui::text::Line;
use ratatui::widgets::canvas::{self, Points};
use unicode_width::UnicodeWidthStr;

use super::picture::Picture;
use super::{Canvas, Click, row_of, span};
use crate::io::show::{clip, counted};
use crate::tui::theme::{FAINT, KEY, MARK, PLAIN};

#[derive(Default)]
pub(crate) struct Symbol {
    pub(crate) text: String,
    /// Shown under it where there is room.
    pub(crate) caption: Option<&'static str>,
    pub(crate) marked: bool,
    /// Placed first, as a marked one is, so that it shows however crowded the card is.
    pub(crate) vital: bool,
    /// What a click on it presses, and whether that key is shown.
    pub(crate) key: Option<(char, bool)>,
}

pub(crate) struct RoundCard {
    pub(crate) symbols: Vec<Symbol>,
    /// Varies where its symbols lie.
    pub(crate) turn: usize,
    pub(crate) picture: Option<Picture>,
}

/// Draws cards as large as fits: side by side, or one above the other. Returns a caption if some
/// symbols found no room.
pub(crate) fn draw_all(canvas: &mut Canvas, area: Rect, cards: Vec<RoundCard>) -> Option<String> {
    let count = cards.len().max(1) as u16;
    // A cell is twice as high as it is wide.
    let (beside, stacked) =
        (area.height.min(area.width / count / 2), (area.height / count).min(area.width / 2));
    let (height, shares) = (beside.max(stacked), vec![Constraint::Fill(1); cards.len()]);
    let places =
        if beside >= stacked { Layout::horizontal(shares) } else { Layout::vertical(shares) }
            .split(area);
    let mut hidden = 0;
    for (place, card) in places.iter().zip(cards) {
        canvas.picture(*place, card.picture);
        let area = place.centered(Constraint::Length(height * 2), Constraint::Length(height));
        hidden += draw(canvas, area, &card.symbols, card.turn);
    }
    (hidden > 0).then(|| format!("no room here for {}", counted(hidden, "symbol")))
}

/// Returns how many symbols found no room.
fn draw(canvas: &mut Canvas, area: Rect, symbols: &[Symbol], turn: usize) -> usize {
    if area.width < 4 || area.height < 2 {
        return symbols.len();
    }
    let dots = usize::from(area.width) * 12;
    let rim: Vec<_> = (0..dots).map(|dot| (TAU * dot as f64 / dots as f64).sin_cos()).collect();
    let circle = canvas::Canvas::default().x_bounds([-1.0, 1.0]).y_bounds([-1.0, 1.0]);
    canvas.render(
        circle.paint(|paint| paint.draw(&Points { coords: &rim, color: Color::Reset })),
        area,
    );

    let captioned = usize::from(area.width) * usize::from(area.height) >= symbols.len() * 75;
    let mut order: Vec<_> = symbols.iter().enumerate().collect();
    order.sort_by_key(|(_, symbol)| !(symbol.vital || symbol.marked));
    let mut taken: Vec<Rect> = Vec::new();
    for (at, symbol) in order {
        let text = clip(&symbol.text, usize::from(area.width / 2).max(4));
        let mut line = Line::from(span(&text, if symbol.marked { MARK } else { PLAIN }));
        if symbol.marked {
            line.spans = [vec![span("[", MARK)], line.spans, vec![span("]", MARK)]].concat();
        }
        if let Some((key, true)) = symbol.key {
            line.spans.insert(0, span(format!("{key} "), KEY));
        }
        let caption = symbol.caption.filter(|_| captioned);
        let size = (
            line.width().max(caption.map_or(0, UnicodeWidthStr::width)) as u16,
            1 + u16::from(caption.is_some()),
        );
        let Some(place) = nearest_free(area, size, ideal(at, symbols.len(), turn), &taken) else {
            continue;
        };
        canvas.line(row_of(place, 0), line.centered());
        let caption = span(caption.unwrap_or(""), if symbol.marked { MARK } else { FAINT });
        canvas.line(row_of(place, 1), Line::from(caption).centered());
        symbol.key.into_iter().for_each(|(key, _)| canvas.clickable(place, Click::Symbol(key)));
        taken.push(place);
    }
    symbols.len() - taken.len()
}

/// Where symbol `at` of `count` would best sit in a unit circle: a ring round a middle one, or
/// for many the seeds of a sunflower.
fn ideal(at: usize, count: usize, turn: usize) -> (f64, f64) {
    const GOLDEN_ANGLE: f64 = 2.399_963;
    let at = (at + turn * 3) % count;
    let (radius, angle) = match count {
        ..=5 => (0.5, TAU * at as f64 / count as f64),
        6..=9 if at == 0 => (0.0, 0.0),
        6..=9 => (0.62, TAU * at as f64 / (count - 1) as f64),
        _ => (0.8 * ((at as f64 + 0.4) / count as f64).sqrt(), GOLDEN_ANGLE * at as f64),
    };
    let (sin, cos) = (angle + turn as f64 * GOLDEN_ANGLE).sin_cos();
    (radius * cos, radius * sin)
}

fn nearest_free(
    area: Rect,
    (width, height): (u16, u16),
    ideal: (f64, f64),
    taken: &[Rect],
) -> Option<Rect> {
    let unit = |x: f64, y: f64| {
        (2.0 * x / f64::from(area.width) - 1.0, 2.0 * y / f64::from(area.height) - 1.0)
    };
    let inside = 1.0 - 2.4 / f64::from(area.width);
    let mut best: Option<(f64, Rect)> = None;
    for (y, x) in itertools::iproduct!(0..area.height, 0..area.width) {
        let (middle_x, middle_y) =
            unit(f64::from(x) + f64::from(width) / 2.0, f64::from(y) + f64::from(height) / 2.0);
        let distance = (middle_x - ideal.0).powi(2) + (middle_y - ideal.1).powi(2);
        let reach = (
            middle_x.abs() + f64::from(width) / f64::from(area.width),
            middle_y.abs() + f64::from(height) / f64::from(area.height),
        );
        if best.is_none_or(|best| distance < best.0)
            && reach.0.powi(2) + reach.1.powi(2) <= inside * inside
        {
            let place = Rect::new(area.x + x, area.y + y, width, height);
            let padded = Rect { x: place.x - 1, width: width + 2, ..place };
            if !taken.iter().any(|other| other.intersects(padded)) {
                best = Some((distance, place));
            }
        }
    }
    best.map(|best| best.1)
}
