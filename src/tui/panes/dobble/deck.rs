//! Draws the settings, the card list and the two round cards.

use itertools::Itertools;
use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use super::DobblePane;
use crate::dobble::notation::Notation;
use crate::dobble::symbols::{FaceId, Symbols};
use crate::io::show::{counted, grouped};
use crate::query::dobble::DeckRows;
use crate::tui::jobs::Jobs;
use crate::tui::paths::file_name;
use crate::tui::theme::{KEY, MARK, PLAIN, STRONG};
use crate::tui::widgets::picture::PictureOf;
use crate::tui::widgets::round::{self, RoundCard, Symbol};
use crate::tui::widgets::table::{self, Look};
use crate::tui::widgets::{Canvas, cut_bottom, cut_left, cut_top, span};
use crate::tui::workspace::PaneId;

/// `🍎 apple`.
pub(super) fn full_name(symbols: &Symbols, symbol: usize) -> String {
    let name = symbols.get(symbol).label();
    [&name[..name.floor_char_boundary(200)]].into_iter().chain(symbols.caption(symbol)).join(" ")
}

pub(super) fn shared(first: &[usize], second: &[usize]) -> Option<usize> {
    first.iter().copied().find(|symbol| second.contains(symbol))
}

fn figures(DeckRows { deck, .. }: &DeckRows) -> [String; 3] {
    let pictures = counted(deck.size.get() * deck.len(), "picture");
    let printed = format!("{pictures} printed ({}×{})", deck.size, grouped(deck.len()));
    [deck.verdict(), format!("{} needed", counted(deck.symbols(), "different symbol")), printed]
}

impl DobblePane<'_> {
    /// Returns the room left under the settings, and that to their right.
    pub(super) fn draw_settings(
        &self,
        canvas: &mut Canvas,
        mut area: Rect,
        jobs: &Jobs,
    ) -> (Rect, Rect) {
        let width = (area.width * 3 / 10).clamp(30, 60);
        let mut inner = canvas.panel(
            cut_left(&mut area, width),
            &format!("Dobble · {}", self.shown_symbols().name()),
            true,
        );
        let (pool, cards) = self.numbers();
        let settings = [
            ("symbols a card", self.state.deck.size.to_string(), "- +"),
            ("symbols to use", grouped(pool), "[ ]"),
            ("cards", cards.map_or("…".to_owned(), grouped), "{ }"),
        ];
        // Without a file at fault, it is the numbers that were set which the symbols no longer allow.
        let (fault, deck) = (jobs.fault(PaneId::Dobble), &self.state.deck);
        let are_set =
            [deck.pool.or(deck.cards).is_none(), deck.pool.is_some(), deck.cards.is_some()];
        for ((name, value, keys), is_set) in settings.into_iter().zip(are_set) {
            let place = cut_top(&mut inner, 1);
            canvas.line(
                place,
                vec![
                    span(format!("{name:14}"), PLAIN),
                    span(format!("{value:>7}  "), STRONG),
                    span(keys, KEY),
                ],
            );
            if is_set && fault.is_some_and(|fault| fault.file.is_none()) {
                canvas.mark_fault(place);
            }
        }
        if let Some(file) = fault.and_then(|fault| fault.file.as_deref()) {
            canvas.faulty(&mut inner, &file_name(file), "o opens");
        }
        canvas.rule(cut_top(&mut inner, 1));
        (inner, area)
    }

    /// The matrix or the primes, with the deck's figures on the left.
    pub(super) fn draw_as_numbers(
        &self,
        canvas: &mut Canvas,
        mut left: Rect,
        right: Rect,
        rows: &DeckRows,
    ) {
        canvas.flow(&mut left, &self.sharing(rows).to_string(), STRONG);
        for figure in figures(rows) {
            cut_top(&mut left, 1);
            canvas.flow(&mut left, &figure, PLAIN);
        }
        if rows.writer.notation == Notation::Matrix {
            self.draw_matrix(canvas, right, rows)
        } else {
            self.draw_primes(canvas, right, rows)
        }
    }

    /// The symbol that the pair shares.
    pub(super) fn shared_symbol(&self, rows: &DeckRows) -> Option<usize> {
        let (first, second) = self.pair(rows);
        shared(&rows.deck.card(first), &rows.deck.card(second)).filter(|_| first != second)
    }

    fn sharing(&self, rows: &DeckRows) -> Line<'static> {
        let (first, second) = self.pair(rows);
        let Some(symbol) = self.shared_symbol(rows) else {
            return span("One card has no pair", PLAIN).into();
        };
        let cards = format!("Cards {} and {} share ", grouped(first + 1), grouped(second + 1));
        vec![span(cards, STRONG), span(full_name(&rows.writer.symbols, symbol), MARK)].into()
    }

    /// The list of cards on the left, and the pair on the right.
    pub(super) fn draw_cards(&self, canvas: &mut Canvas, left: Rect, area: Rect, rows: &DeckRows) {
        let ((first, second), shared) = (self.pair(rows), self.shared_symbol(rows));
        let emphasis = |row: &[usize]| {
            let symbol = shared.filter(|_| row[0] == first || row[0] == second)?;
            Some((rows.deck.card(row[0]).binary_search(&symbol).ok()?, MARK.underlined()))
        };
        canvas.caption(left, &self.list.position("card", left.width));
        table::draw(
            canvas,
            left,
            &self.list,
            &Look { focused: true, emphasis: Some(&emphasis), ..Look::default() },
        );

        let mut inner = canvas.panel(area, "Cards", false);
        let symbols = &rows.writer.symbols;
        // In a low window the cards come first.
        if inner.height >= 15 {
            for figure in figures(rows).iter().rev() {
                canvas.footnote(&mut inner, figure, PLAIN);
            }
        }
        let gap = u16::from(inner.height > 12);
        cut_bottom(&mut inner, gap);
        canvas.line(cut_bottom(&mut inner, 1), self.sharing(rows).centered());
        let round_card = |card: usize| {
            let symbol = |face: FaceId| {
                let marked = shared == Some(face.symbol);
                Symbol {
                    text: symbols.face(face).label().into_owned(),
                    caption: symbols.caption(face.symbol),
                    marked,
                    vital: marked,
                    key: None,
                }
            };
            let picture = self.picture(PictureOf::Card {
                card,
                halo: shared,
                keys: Vec::new(),
                shows_keys: false,
            });
            RoundCard {
                symbols: rows.faces(card).into_iter().map(symbol).collect(),
                turn: card,
                picture,
            }
        };
        let hidden = round::draw_all(
            canvas,
            inner,
            [first, second].into_iter().dedup().map(round_card).collect(),
        );
        let caption = match self.place.pinned.filter(|&card| card < rows.deck.len()) {
            _ if hidden > 0 => format!("no room here for {}", counted(hidden, "symbol")),
            Some(card) => format!("card {} is pinned: Enter frees it", grouped(card + 1)),
            None => "← → change the second card".to_owned(),
        };
        canvas.caption(area.inner(Margin::new(2, 1)), &caption);
    }
}
