//! The Hand pane while it plays or designs a game of the person's own.

mod cards;
mod deck_lines;
mod draw;
mod files;
mod hand_lines;
mod odds;

use std::path::PathBuf;
use std::sync::Arc;

use super::list::{NOTHING_SCORES, none_passes, pick_more};
use super::{HandPane, SLOT};
use crate::error::{Error, Result};
use crate::game::{Aim, Design, Game, Outcome};
use crate::query::cards::SubsetOptions;
use crate::query::game::{Counted, CountedRows, DesignQuestion, DesignSpec, ScoreRows, ThrowRows};
use crate::query::order::Order;
use crate::query::{ListSpec, Spec};
use crate::tui::jobs::{JobSlot, Jobs};
use crate::tui::pane::Ctx;
use crate::tui::widgets::list::ListView;
use crate::tui::widgets::waiting;
use crate::tui::workspace::{HandView, Place};

/// What follows from the game.
#[derive(Default)]
pub(super) struct OwnLists {
    /// While a changed design is being read, this is the one before.
    game: Option<Arc<Game>>,
    /// What a whole hand comes to, and the list that it is taken from.
    outcome: Option<Outcome>,
    score: ListView,
    /// The game's file, and the game that it had when it was last read, as text.
    on_disk: Option<(PathBuf, String)>,
    /// Why that file cannot be read now.
    file_fault: Option<String>,
    /// The odds of all deals after the last finished edit, and before it.
    latest: Option<Counted>,
    earlier: Option<Counted>,
}

impl HandPane<'_> {
    pub(super) fn own_game(&self) -> Option<&Arc<Game>> {
        self.own.game.as_ref().filter(|_| self.state.own.is_on)
    }

    pub(super) fn is_designing(&self) -> bool {
        self.state.view() == HandView::Design
    }

    fn design(&self) -> &Design {
        &self.state.own.design
    }

    fn design_mut(&mut self) -> &mut Design {
        self.place.own.is_edited = true;
        self.state.own.design_mut()
    }

    /// The cards of the hand that the deck has and the deal has room for.
    pub(super) fn held(&self) -> Vec<usize> {
        let Some(game) = self.own_game() else { return Vec::new() };
        let mut held = game.deck.those_of(&self.state.own.cards);
        held.truncate(game.design.deal);
        held
    }

    fn own_to_pick(&self) -> usize {
        self.design().deal.saturating_sub(self.held().len())
    }

    /// Brings the game and the hand's score into line. Returns false if the game takes a job.
    pub(super) fn follow_design(&mut self, ctx: &mut Ctx) -> Result<bool> {
        self.hands.clear();
        self.compare_with_file();
        match ctx.at_once(|resolver| Game::of(&self.state.own.design, resolver)) {
            Err(Error::TooSlow) => {
                self.list.outdate();
                return Ok(false);
            }
            game => self.own.game = Some(game?),
        }
        self.follow_score(ctx);
        Ok(true)
    }

    fn listing(&self, cards: Vec<String>, question: DesignQuestion, order: Order) -> ListSpec {
        let own = &self.state.own;
        let is_written = !self.place.own.is_edited && self.own.file_fault.is_none();
        let (design, file) = (own.design.clone(), own.file.clone().filter(|_| is_written));
        ListSpec { spec: Spec::Game(DesignSpec { design, file, cards, question }), order }
    }

    /// Scores the hand. That can take a job, where jokers have many cards to stand for.
    fn follow_score(&mut self, ctx: &mut Ctx) {
        let wanted =
            self.own_list(HandView::Score, Order::default()).filter(|_| !self.is_designing());
        let own = &mut self.derived.own;
        // A hand that cannot be scored has no subsets either, and their list says why.
        let is_scored =
            ctx.follow(JobSlot::Hands, (&mut own.score, &mut Place::default()), wanted).is_ok();
        own.outcome = own.score.ready_as::<ScoreRows>().map(|rows| rows.data).filter(|_| is_scored);
    }

    /// A list that needs the game, and nothing more.
    pub(super) fn reading(&self) -> ListSpec {
        let question = DesignQuestion::Subsets(SubsetOptions::default(), Vec::new());
        self.listing(Vec::new(), question, Order::default())
    }

    /// The hand to aim at, unless the game has lost it.
    fn make(&self) -> Option<String> {
        let game = self.own_game()?;
        self.state.own.make.clone().filter(|name| Aim::named(game, name).is_ok())
    }

    /// The odds of a whole deal are those of all deals, to compare it with.
    pub(super) fn own_list(&self, view: HandView, order: Order) -> Option<ListSpec> {
        let (state, method) = (&self.state, self.state.method);
        let (mut cards, is_whole) =
            (self.own_game()?.deck.names(&self.held()), self.own_to_pick() == 0);
        let question = match view {
            HandView::Subsets => {
                let rules = state.subset_rules.iter().filter(|rule| self.applies(rule));
                DesignQuestion::Subsets(state.subsets(), rules.cloned().collect())
            }
            HandView::Score | HandView::Keep if !is_whole => return None,
            HandView::Score => DesignQuestion::Score,
            HandView::Keep => {
                let draw = state.own.draw.filter(|&draw| draw < self.design().deal);
                DesignQuestion::Keep { draw, make: self.make(), method }
            }
            _ => {
                cards.retain(|_| !is_whole && !self.is_designing());
                DesignQuestion::Odds(method)
            }
        };
        Some(self.listing(cards, question, order))
    }

    pub(super) fn own_notes(&self) -> Vec<String> {
        let odds = self.list.rows_as::<CountedRows>().map(|rows| &rows.data);
        let mut notes =
            odds.map_or(Vec::new(), |odds| [&odds.remarks[..], &[odds.basis()]].concat());
        notes.extend(self.list.rows_as::<ThrowRows>().map(|rows| rows.data.meaning.clone()));
        notes
    }

    pub(super) fn why_own_is_empty(&self, jobs: &Jobs) -> String {
        let (view, more) = (self.state.view(), self.own_to_pick());
        match self.list.rows() {
            _ if self.own_game().is_none() => waiting(jobs, SLOT).into(),
            None if self.list_needs_chart() => self.why_chart_is_missing(jobs),
            None if more == 0 || view == HandView::Subsets => waiting(jobs, SLOT).into(),
            _ if more > 0 => pick_more(more),
            _ if self.shown_rules().iter().any(|rule| self.applies(rule)) => none_passes(""),
            _ => NOTHING_SCORES.into(),
        }
    }

    pub(super) fn own_hint(&self) -> &'static str {
        match (self.is_designing(), self.on_hand()) {
            (true, _) => "Tab goes back to the game's lines, and Esc to its cards",
            (false, true) => "↑ reaches the line that changes this game, and m chooses another",
            (false, false) => "m shows the score, what to throw, or the odds",
        }
    }
}
