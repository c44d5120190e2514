//! Draws the settings, the card list and the two round cards.

use itertools::Itertools;
use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use super::DobblePane;
use crate::dobble::notation::Notation;
use crate::dobble::symbols::{FaceId, Symbols};
use crate::dobble::{BuiltDeck, PictureOf};
use crate::io::show::{counted, grouped};
use crate::tui::jobs::Jobs;
use crate::tui::paths::file_name;
use crate::tui::theme::{KEY, MARK, PLAIN, STRONG};
use crate::tui::widgets::round::{self, RoundCard, Symbol};
use crate::tui::widgets::{Canvas, cut_bottom, cut_left, cut_top, span};
use crate::tui::workspace::PaneId;

/// `🍎 apple`.
pub(super) fn full_name(symbols: &Symbols, symbol: usize) -> String {
    let name = symbols.get(symbol).label();
    [&name[..name.floor_char_boundary(200)]].into_iter().chain(symbols.caption(symbol)).join(" ")
}

fn figures(BuiltDeck { deck, .. }: &BuiltDeck) -> [String; 3] {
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
        let title = format!("Dobble · {}", self.shown_symbols().name());
        let mut inner = canvas.panel(cut_left(&mut area, width), &title, true);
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
            let (name, value) = (format!("{name:14}"), format!("{value:>7}  "));
            canvas.line(place, vec![span(name, PLAIN), span(value, STRONG), span(keys, KEY)]);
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
        rows: &BuiltDeck,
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

    fn sharing(&self, rows: &BuiltDeck) -> Line<'static> {
        let (first, second) = self.pair(rows);
        let Some(symbol) = rows.deck.shared(first, second) else {
            return span("One card has no pair", PLAIN).into();
        };
        let cards = format!("Cards {} and {} share ", grouped(first + 1), grouped(second + 1));
        vec![span(cards, STRONG), span(full_name(&rows.writer.symbols, symbol), MARK)].into()
    }

    /// The list of cards on the left, and the pair on the right.
    pub(super) fn draw_cards(&self, canvas: &mut Canvas, left: Rect, area: Rect, rows: &BuiltDeck) {
        let (first, second) = self.pair(rows);
        let shared = rows.deck.shared(first, second);
        let emphasis = |row: &[usize]| {
            let symbol = shared.filter(|_| row[0] == first || row[0] == second)?;
            Some((rows.deck.card(row[0]).binary_search(&symbol).ok()?, MARK.underlined()))
        };
        canvas.caption(left, &self.list.position("card", left.width));
        self.draw_list(canvas, left, emphasis);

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
            let symbol = |face: FaceId| Symbol {
                text: symbols.face(face).label().into_owned(),
                caption: symbols.caption(face.symbol),
                marked: shared == Some(face.symbol),
                ..Symbol::default()
            };
            let symbols = rows.faces(card).into_iter().map(symbol).collect();
            let of = PictureOf::Card { card, halo: shared, keys: Vec::new(), shows_keys: false };
            RoundCard { symbols, turn: card, picture: self.picture(of) }
        };
        let cards = [first, second].into_iter().dedup().map(round_card).collect();
        let no_room = round::draw_all(canvas, inner, cards);
        let caption = match self.place.pinned.filter(|&card| card < rows.deck.len()) {
            Some(card) => format!("card {} is pinned: Enter frees it", grouped(card + 1)),
            None => "← → change the second card".to_owned(),
        };
        canvas.caption(area.inner(Margin::new(2, 1)), &no_room.unwrap_or(caption));
    }
}
