//! Draws the deck's figures, its list of cards and the two round cards.

use itertools::Itertools;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::DobblePane;
use crate::dobble::notation::Notation;
use crate::dobble::symbols::{FaceId, Symbols};
use crate::dobble::{BuiltDeck, PictureOf};
use crate::io::show::{counted, grouped};
use crate::tui::theme::{MARK, PLAIN, STRONG};
use crate::tui::widgets::round::{self, RoundCard, Symbol};
use crate::tui::widgets::{Canvas, cut_bottom, span};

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
    /// The figures go on the left, under the lines.
    pub(super) fn draw_deck(
        &self,
        canvas: &mut Canvas,
        mut left: Rect,
        right: Rect,
        rows: &BuiltDeck,
    ) {
        if rows.writer.notation != Notation::Symbols {
            canvas.flow(&mut left, &self.sharing(rows).to_string(), STRONG);
        }
        figures(rows).iter().for_each(|figure| canvas.flow(&mut left, figure, PLAIN));
        match rows.writer.notation {
            Notation::Symbols => self.draw_cards(canvas, right, rows),
            Notation::Matrix => self.draw_matrix(canvas, right, rows),
            Notation::Primes => self.draw_primes(canvas, right, rows),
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

    /// The pair, and under it the list of cards.
    fn draw_cards(&self, canvas: &mut Canvas, area: Rect, rows: &BuiltDeck) {
        let (first, second) = self.pair(rows);
        let shared = rows.deck.shared(first, second);
        let emphasis = |row: &[usize]| {
            let symbol = shared.filter(|_| row[0] == first || row[0] == second)?;
            Some((rows.deck.card(row[0]).binary_search(&symbol).ok()?, MARK.underlined()))
        };
        let whole = self.right_side(canvas, area, "Cards");
        let (mut inner, symbols) = (whole, &rows.writer.symbols);
        // The pair is as large as the width allows, but leaves the list a third of the room.
        let pair = (whole.width / 4).min(whole.height * 2 / 3 - 1) + 1;
        self.draw_list(canvas, cut_bottom(&mut inner, whole.height - pair), emphasis);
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
        let place = self.list.position("card", whole.width);
        let caption = match self.place.pinned.filter(|&card| card < rows.deck.len()) {
            Some(card) => format!("{place} · {} is pinned: Enter frees it", grouped(card + 1)),
            None => format!("{place} · [ ] change the second"),
        };
        canvas.caption(whole, &no_room.map_or(caption, |no_room| format!("{place} · {no_room}")));
    }
}
