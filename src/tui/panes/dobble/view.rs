//! The ways to look at a deck.

use super::DobblePane;
use crate::dobble::notation::Notation;
use crate::error::Error;
use crate::named::named_enum;
use crate::query::order::Order;
use crate::tui::pane::Ctx;
use crate::tui::workspace::Place;

named_enum! {
    pub(super) enum DobbleView as "view" {
        Cards = "cards": "Two round cards, and the symbol that they share",
        Matrix = "matrix": "A row for each card, with a 1 for each of its symbols",
        Primes = "primes": "Each card as a product, with a prime for each symbol",
        Search = "search": "The tree of all decks, walked by hand or played",
    }
}

impl DobblePane {
    pub(super) fn view(&self) -> DobbleView {
        match self.state.deck.notation {
            _ if self.state.search => DobbleView::Search,
            Notation::Symbols => DobbleView::Cards,
            Notation::Matrix => DobbleView::Matrix,
            Notation::Primes => DobbleView::Primes,
        }
    }

    pub(super) fn set_view(&mut self, view: DobbleView, ctx: &mut Ctx) {
        self.end_game(ctx);
        let (state, is_search) = (&mut self.state, view == DobbleView::Search);
        state.deck.notation = match view {
            DobbleView::Cards | DobbleView::Search => Notation::Symbols,
            DobbleView::Matrix => Notation::Matrix,
            DobbleView::Primes => Notation::Primes,
        };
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
        if state.check.take().is_some() || was_search != is_search {
            self.start_other_list();
        }
    }

    /// Another kind of list starts at its top, in its own order.
    pub(super) fn start_other_list(&mut self) {
        self.state.order = Order::default();
        self.list.restore(&Place::default());
    }
}
