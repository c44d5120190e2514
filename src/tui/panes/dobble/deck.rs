//! Draws the settings, the card list and the two round cards.

use itertools::Itertools;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};

use super::Dobble;
use crate::dobble::symbols::Symbols;
use crate::io::show::{counted, grouped};
use crate::query::dobble::View;
use crate::tui::theme::{KEY, MARK, PLAIN, STRONG};
use crate::tui::widgets::round::{self, Symbol};
use crate::tui::widgets::{Canvas, cut_bottom, cut_left, cut_top, span};

/// A card's symbols on one line of `width` columns. Emoji need no space between them.
pub(super) fn spell(
    symbols: &Symbols,
    card: &[usize],
    marked: Option<usize>,
    width: usize,
) -> Vec<Span<'static>> {
    let is_tight = card.len() * 3 > width + 1;
    let name = |&symbol: &usize| {
        let name = symbols.name(symbol);
        let gap = if is_tight && symbols.caption(symbol).is_some() {
            ""
        } else if name.contains(' ') {
            ", "
        } else {
            " "
        };
        let short = &name[..name.floor_char_boundary(width * 4)];
        [
            span(short, if marked == Some(symbol) { MARK.underlined() } else { PLAIN }),
            span(gap, PLAIN),
        ]
    };
    let mut spans = card.iter().take(width).flat_map(name).collect_vec();
    spans.pop();
    spans
}

/// `🍎 apple`.
pub(super) fn full_name(symbols: &Symbols, symbol: usize) -> String {
    let name = symbols.name(symbol);
    [&name[..name.floor_char_boundary(200)]].into_iter().chain(symbols.caption(symbol)).join(" ")
}

pub(super) fn shared(first: &[usize], second: &[usize]) -> Option<usize> {
    first.iter().copied().find(|symbol| second.contains(symbol))
}

impl Dobble {
    /// Returns the room left under the settings, and that to their right.
    pub(super) fn draw_settings(&self, canvas: &mut Canvas, mut area: Rect) -> (Rect, Rect) {
        let width = (area.width * 3 / 10).clamp(30, 60);
        let mut inner = canvas.panel(
            cut_left(&mut area, width),
            &format!("Dobble · {}", self.query.symbols.title()),
            true,
        );
        let cards = if self.building && self.query.cards.is_none() {
            "…".to_owned()
        } else {
            grouped(self.cards())
        };
        let settings = [
            ("symbols a card", self.query.size.to_string(), "- +"),
            ("symbols to use", grouped(self.pool()), "[ ]"),
            ("cards", cards, "{ }"),
        ];
        for (name, value, keys) in settings {
            canvas.line(
                cut_top(&mut inner, 1),
                vec![
                    span(format!("{name:14}"), PLAIN),
                    span(format!("{value:>7}  "), STRONG),
                    span(keys, KEY),
                ],
            );
        }
        canvas.rule(cut_top(&mut inner, 1));
        (inner, area)
    }

    pub(super) fn draw_deck(&self, canvas: &mut Canvas, area: Rect) {
        let (mut left, right) = self.draw_settings(canvas, area);
        if self.query.view == View::Symbols {
            self.draw_card_list(canvas, left);
            return self.draw_pair(canvas, right);
        }
        canvas.flow(&mut left, &self.sharing().to_string(), STRONG);
        for figure in self.figures() {
            cut_top(&mut left, 1);
            canvas.flow(&mut left, &figure, PLAIN);
        }
        if self.query.view == View::Matrix {
            self.draw_matrix(canvas, right)
        } else {
            self.draw_primes(canvas, right)
        }
    }

    /// The symbol that the pair shares.
    pub(super) fn shared(&self) -> Option<usize> {
        let (first, second) = self.pair();
        shared(&self.rows.deck.card(first), &self.rows.deck.card(second))
            .filter(|_| first != second)
    }

    fn sharing(&self) -> Line<'static> {
        let (first, second) = self.pair();
        let Some(symbol) = self.shared() else { return span("One card has no pair", PLAIN).into() };
        let cards = format!("Cards {} and {} share ", grouped(first + 1), grouped(second + 1));
        vec![span(cards, STRONG), span(full_name(&self.rows.query.symbols, symbol), MARK)].into()
    }

    fn figures(&self) -> [String; 3] {
        let deck = &self.rows.deck;
        let printed = format!(
            "{} printed ({}×{})",
            counted(deck.size.get() * deck.len(), "picture"),
            deck.size,
            grouped(deck.len())
        );
        [deck.verdict(), format!("{} needed", counted(deck.symbols(), "different symbol")), printed]
    }

    fn draw_card_list(&self, canvas: &mut Canvas, area: Rect) {
        let ((first, second), shared) = (self.pair(), self.shared());
        canvas.caption(area, &self.list.position("card", area.width));
        self.list.draw(canvas, area, true, |row, width| {
            let marked = shared.filter(|_| row[0] == first || row[0] == second);
            spell(&self.rows.query.symbols, &self.rows.deck.card(row[0]), marked, width)
        });
    }

    fn draw_pair(&self, canvas: &mut Canvas, area: Rect) {
        let mut inner = canvas.panel(area, "Cards", false);
        let ((first, second), shared, symbols) =
            (self.pair(), self.shared(), &self.rows.query.symbols);
        // In a low window the cards come first.
        if inner.height >= 15 {
            for figure in self.figures().iter().rev() {
                canvas.footnote(&mut inner, figure, PLAIN);
            }
        }
        let gap = u16::from(inner.height > 12);
        cut_bottom(&mut inner, gap);
        canvas.line(cut_bottom(&mut inner, 1), self.sharing().centered());
        let face = |card: usize| {
            let symbol = |symbol: usize| {
                let marked = shared == Some(symbol);
                Symbol {
                    text: symbols.name(symbol).into_owned(),
                    caption: symbols.caption(symbol),
                    marked,
                    vital: marked,
                    key: None,
                }
            };
            (self.rows.deck.card(card).into_iter().map(symbol).collect_vec(), card)
        };
        let hidden = round::draw_all(
            canvas,
            inner,
            &[first, second].into_iter().dedup().map(face).collect_vec(),
        );
        let caption = match self.pinned {
            _ if hidden > 0 => format!("no room here for {}", counted(hidden, "symbol")),
            Some(card) => format!("card {} is pinned: Enter frees it", grouped(card + 1)),
            None => "← → change the second card".to_owned(),
        };
        canvas.caption(area.inner(Margin::new(2, 1)), &caption);
    }
}
