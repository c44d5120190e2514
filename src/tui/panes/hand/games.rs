//! Choosing the game and its options.

use itertools::Itertools;

use super::HandPane;
use crate::cards::advice::Advice;
use crate::cards::equity::{BOARD, MOST_PLAYERS, Showdown};
use crate::cards::games::GameId;
use crate::cards::machine::Machine;
use crate::cards::{DECK, GameSpec, Hand, Holding, Pays};
use crate::named::Named;
use crate::query::cards::SubsetOptions;
use crate::read::input::Input;
use crate::resolver::Resolver;
use crate::ring::stepped;
use crate::tui::jobs::JobSlot;
use crate::tui::overlay::{Entry, Menu};
use crate::tui::pane::{Answer, Ctx, asking, doing, file_prompt, menu_of};
use crate::tui::workspace::{HandState, HandView, usual_subsets};

/// Whether its hand is the best five of more cards, as one with a board is.
fn is_poker(game: GameId) -> bool {
    game.usual_rules().subset_size() == Some(5) && *game.usual_rules().sizes().end() > 5
}

impl HandPane<'_> {
    /// Changes the game, and keeps as much of the hand as the new game has room for. Games with a
    /// showdown keep their cards apart, in the deal. The deal starts from the hand the first time,
    /// and after that cards pass between the two only to or from poker.
    pub(super) fn set_game(&mut self, game: GameId, ctx: &mut Ctx) {
        let state = &mut **self.state;
        if !std::mem::take(&mut state.own.is_on) && game == state.game {
            return;
        }
        let (from, to) = (state.showdown(), game.usual_rules().showdown());
        // A range or a half-picked hand cannot be carried over, so it stays in the deal.
        let has_cards = |hole: usize| state.deal.hand().len() >= hole;
        let carried = match (from, to) {
            (None, Some(_)) if state.deal.players.is_empty() => Some(state.cards.clone()),
            (None, Some(_)) if is_poker(state.game) && has_cards(1) => Some(state.cards.clone()),
            (Some(rules), None) if is_poker(game) && has_cards(rules.hole()) => {
                Some(state.deal.cards())
            }
            _ => None,
        };
        let subsets = SubsetOptions { sorted: state.subsets.sorted, ..usual_subsets(game) };
        (state.game, state.subsets) = (game, subsets);
        let mut said = Vec::new();
        let left_over = match to {
            Some(rules) => self.seat_players(rules, carried, &mut said),
            None => self.fit_hand(carried),
        };
        said.extend((!left_over.is_empty()).then(|| format!("Put {left_over} back")));
        if !said.is_empty() {
            ctx.say(format!("{}: u undoes it", said.join(". ")));
        }
        self.set_view(None);
        // Whoever has chosen a game wants to give it cards next.
        self.place.form.line = "deck".into();
    }

    /// Gives the hand the nearest size that the game accepts. Returns the cards that do not fit.
    fn fit_hand(&mut self, carried: Option<Hand>) -> Hand {
        let state = &mut **self.state;
        if let Some(cards) = carried.filter(|cards| *cards != state.cards) {
            (state.size, state.cards) = (cards.len().max(1), cards);
        }
        let accepted = (1..=DECK).rev().filter(|&size| state.rules().accepts(size));
        let size = accepted.min_by_key(|size| size.abs_diff(state.size)).unwrap_or(state.size);
        let (kept, left_over) = state.cards.split(size);
        (state.cards, state.size, state.usual_size) = (kept, size, size);
        left_over
    }

    /// Adapts the deal to these rules. Returns the cards that do not fit.
    fn seat_players(
        &mut self,
        rules: Showdown,
        carried: Option<Hand>,
        said: &mut Vec<String>,
    ) -> Hand {
        let (deal, mut left_over) = (&mut self.state.deal, Vec::new());
        deal.players.resize(deal.players.len().clamp(2, MOST_PLAYERS), Holding::default());
        if let Some(cards) = carried {
            let (own, rest) = cards.split(rules.hole());
            let (board, rest) = rest.split(if rest.len() < 3 { 0 } else { BOARD });
            if !board.is_empty() {
                said.push(format!("{board} became the board, which x on its row clears"));
            }
            own.iter().chain(&*board).for_each(|&card| deal.remove(card));
            (deal.players[0], deal.board) = (Holding::Cards(own), board);
            left_over.extend(&*rest);
        }
        for player in &mut deal.players {
            match player {
                Holding::Cards(cards) => {
                    left_over.extend(cards.iter().skip(rules.hole()));
                    cards.truncate(rules.hole());
                }
                Holding::Range(range) if !rules.takes_ranges() => {
                    said.push(format!("The range {range} is now a random hand"));
                    *player = Holding::default();
                }
                Holding::Range(_) => {}
            }
        }
        self.state.size = self.state.cards.len().max(1);
        self.place.seat = 0;
        self.skip_full_rows(rules);
        left_over.into_iter().collect()
    }

    pub(super) fn game_menu(&self) -> Menu<Answer> {
        let choose = |pane: &mut HandPane, game, ctx: &mut Ctx| pane.set_game(game, ctx);
        let mut entries = menu_of("Game", self.state.game, choose).entries;
        entries.iter_mut().for_each(|entry| entry.is_current &= !self.state.own.is_on);
        Menu::new("Game", entries.into_iter().chain(self.own_entries()))
    }

    /// Goes on to the next of the game's settings at this size.
    pub(super) fn change_option(&mut self) {
        let (topic, game) = (self.state.topic(), self.state.rules());
        let next = stepped(&self.state.settings(topic), &self.state.setting(topic), 1);
        let on = &mut self.state.switches.0;
        on.retain(|&on| on.topic != topic || !game.switches().contains(on));
        on.extend(next);
        // A workspace file gives the switches back sorted by name, and the two must compare equal.
        on.sort_by_key(|switch| switch.name);
    }

    pub(super) fn pays_menu(&self) -> Menu<Answer> {
        let current = self.state.pays.clone().unwrap_or(Pays::Named(Machine::default()));
        let named = |machine: Machine| {
            let pays = Some(Pays::Named(machine)).filter(|_| machine != Machine::default());
            let choose = doing(move |pane: &mut HandPane, _| pane.state.pays.clone_from(&pays));
            Entry::new(machine.name(), machine.about(), choose)
                .current_if(current == Pays::Named(machine))
        };
        let open =
            |pane: &mut HandPane, path, ctx: &mut Ctx| pane.open_pays(Input::file(path), ctx);
        let ask = asking(file_prompt("Pay table", "a file's name", open));
        let own = Entry::new("file", "Open a pay table of your own", ask);
        let own = own.current_if(matches!(current, Pays::From(_)));
        Menu::new("Pay table", Machine::all().map(named).chain([own]))
    }

    /// Reads the table first, so that a fault in it changes nothing.
    pub(super) fn open_pays(&mut self, input: Input, ctx: &mut Ctx) {
        let id = GameId::all().find(|id| id.usual_rules().pays().is_some()).unwrap_or_default();
        let game = GameSpec { id, pays: Some(Pays::From(input)), ..GameSpec::default() };
        ctx.reread_files();
        let read = move |resolver: &Resolver| game.resolve(resolver).map(|_| game);
        ctx.start(JobSlot::Load, "reading", read, |pane: &mut HandPane, game: GameSpec, ctx| {
            pane.set_game(game.id, ctx);
            pane.state.pays = game.pays;
            Ok(())
        });
    }

    /// The keys that matter most in this game.
    pub(super) fn game_hint(&self) -> String {
        let (state, game) = (&self.state, self.state.rules());
        if state.own.is_on {
            return self.own_hint().into();
        } else if let Some(rules) = state.showdown() {
            let typed = if rules.takes_ranges() { "cards or a range" } else { "its cards" };
            return match self.on_hand() {
                _ if state.method.exact && self.chart.ready().is_err() => {
                    "Counting every showdown: Esc settles for an estimate".into()
                }
                true => format!("e types {typed} for the row at ▶ · ↑ or a click reaches others"),
                false => {
                    "Tab goes back to the cards · m shows the equities, your best five or your odds"
                        .into()
                }
            };
        }
        // The demo hand has no hint about advice, which leaves room for the one about own items.
        let is_demo = state.cards == HandState::default().cards && state.game == GameId::default();
        let advice = game.advice().filter(|_| state.view() != HandView::Keep && !is_demo);
        let advice =
            advice.map(|Advice { hand_size, question, .. }| match hand_size == state.size {
                true => format!("The view keep shows {question}"),
                false => format!("With {hand_size} cards, kombo shows {question}"),
            });
        let hints = [
            advice,
            (is_poker(state.game) && state.size > 5 && game.accepts(state.size)).then(|| {
                "If some of these cards are a shared board, choose the game holdem".into()
            }),
        ];
        match hints.into_iter().flatten().join(" · ") {
            none if none.is_empty() && state.game != GameId::default() => {
                "Tab goes to the other side, and a shows more settings".into()
            }
            none if none.is_empty() => {
                let keys = if self.on_hand() { "2, e" } else { "e" };
                format!("For your own items, such as names or 1-49, press {keys}")
            }
            hints => hints,
        }
    }
}
