//! The ways to look at a deck.

use super::DobblePane;
use crate::dobble::notation::Notation;
use crate::error::Error;
use crate::named::named_enum;
use crate::query::order::Order;
use crate::tui::overlay::Menu;
use crate::tui::pane::{Answer, Ctx, menu_of};
use crate::tui::workspace::{FormPlace, Panel, Place};

named_enum! {
    pub(super) enum DobbleView as "view" {
        Cards = "cards": "Two round cards, and the symbol that they share",
        Matrix = "matrix": "A row for each card, with a 1 for each of its symbols",
        Primes = "primes": "Each card as a product, with a prime for each symbol",
        Search = "search": "The tree of all decks, walked by hand or played",
        Symbols = "symbols": "Every symbol, to add, replace, remove and reorder",
        Print = "print": "The choices for printing a PDF, and the pages that they give",
        Game = "game": "Play: find the symbol that two cards share",
    }
}

impl DobblePane<'_> {
    pub(super) fn view(&self) -> DobbleView {
        match self.state.deck.notation {
            _ if self.is_in(Panel::Print) => DobbleView::Print,
            _ if self.is_in(Panel::Symbols) => DobbleView::Symbols,
            _ if self.state.search => DobbleView::Search,
            Notation::Symbols => DobbleView::Cards,
            Notation::Matrix => DobbleView::Matrix,
            Notation::Primes => DobbleView::Primes,
        }
    }

    pub(super) fn view_menu(&self) -> Menu<Answer> {
        menu_of("Dobble view", self.view(), |pane: &mut DobblePane, view, ctx| {
            pane.set_view(view, ctx)
        })
    }

    pub(super) fn set_view(&mut self, view: DobbleView, ctx: &mut Ctx) {
        self.end_game(ctx);
        self.wants_a_game = view == DobbleView::Game;
        let had_symbols = self.is_in(Panel::Symbols);
        let (state, is_search) = (&mut **self.state, view == DobbleView::Search);
        (state.deck.notation, state.panel) = match view {
            DobbleView::Cards | DobbleView::Search | DobbleView::Game => (Notation::Symbols, None),
            DobbleView::Matrix => (Notation::Matrix, None),
            DobbleView::Primes => (Notation::Primes, None),
            DobbleView::Symbols => (Notation::Symbols, Some(Panel::Symbols)),
            DobbleView::Print => (Notation::Symbols, Some(Panel::Print)),
        };
        let has_focus = view == DobbleView::Print;
        (self.place.form, self.place.page) = (FormPlace { has_focus, ..FormPlace::default() }, 0);
        // The form prints the checked deck, if one is open.
        if view == DobbleView::Print && state.check.is_some() {
            return;
        }
        let was_search = std::mem::replace(&mut state.search, is_search);
        // A search may have wanted more cards than can be built.
        if was_search
            && !is_search
            && let Err(error) = ctx.at_once(|resolver| state.deck.deck(resolver))
            && !matches!(error, Error::TooSlow)
        {
            state.deck.cards = None;
            ctx.say(format!("Back to the most cards: {error}"));
        }
        if state.check.take().is_some()
            || was_search != is_search
            || had_symbols != (view == DobbleView::Symbols)
        {
            self.start_other_list();
        }
    }

    /// Resets the order and the cursor, for a change to another kind of list.
    pub(super) fn start_other_list(&mut self) {
        self.state.order = Order::default();
        self.place.list = Place::default();
    }
}
