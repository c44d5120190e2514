//! The Hand pane, which is on two tabs: the hand, and the list beside it.

mod beside;
mod edit;
mod picker;

use std::path::PathBuf;
use std::sync::Arc;

use ratatui::layout::Rect;

use super::rules::{self, Counting, HasRules};
use crate::cards::{Card, Hand};
use crate::error::{Result, bail};
use crate::query::items::{RuleSpec, Shape};
use crate::query::order::Order;
use crate::query::{Input, List};
use crate::tui::commands::{Command, Scope};
use crate::tui::jobs::{JobSlot, Jobs};
use crate::tui::overlay::Menu;
use crate::tui::pane::{Answer, Ctx, Pane, menu_of};
use crate::tui::widgets::list::ListView;
use crate::tui::widgets::{Canvas, Click, cut_left};
use crate::tui::workspace::{HandState, HandView, PaneId, Tab, Workspace};

const SLOT: JobSlot = JobSlot::List(PaneId::Hand);

pub(super) struct HandPane {
    /// Its places are out of date: the lists hold those.
    state: HandState,
    on_hand: bool,
    /// Every hand of this size, with the cursor on this one.
    hands: ListView,
    /// The list beside the hand, and the odds that the chart shows.
    list: ListView,
    odds: ListView,
    counting: Counting,
}

impl Default for HandPane {
    fn default() -> Self {
        let (state, on_hand, hands, list, odds) = Default::default();
        Self { state, on_hand, hands, list, odds, counting: Counting::new(PaneId::Hand) }
    }
}

impl HandPane {
    /// The rules that stand above the list.
    fn shown_rules(&self) -> &[RuleSpec] {
        if self.state.view() == HandView::Subsets { &self.state.subset_rules } else { &[] }
    }

    /// The rule that has the cursor.
    fn pointed_rule(&self) -> Option<usize> {
        self.state.place.rule.filter(|&at| !self.on_hand && at < self.shown_rules().len())
    }

    /// Moves between the rules and the list, or changes the rule that has the cursor.
    fn among_rules(&mut self, command: Command, ctx: &mut Ctx) -> bool {
        self.state.place.rule = match (command, self.pointed_rule()) {
            (Command::Left, None) if !self.on_hand && !self.shown_rules().is_empty() => Some(0),
            (_, None) => return false,
            (Command::Up, Some(at)) => Some(at.saturating_sub(1)),
            (Command::Down, Some(at)) => Some(at + 1).filter(|&at| at < self.shown_rules().len()),
            (Command::Right, _) => None,
            (_, Some(at)) => {
                self.state.place.rule.take_if(|_| command.is_about_rows());
                return rules::run(self, command, at, ctx);
            }
        };
        true
    }
}

impl HasRules for HandPane {
    fn rules(&mut self) -> &mut Vec<RuleSpec> {
        &mut self.state.subset_rules
    }

    fn take_rule(&mut self, at: usize) -> Result<()> {
        if self.state.view() != HandView::Subsets {
            self.set_view(Some(HandView::Subsets));
        }
        self.state.place.rule = Some(at);
        self.state.subsets().check_rule(&self.state.cards, &self.state.subset_rules[at].rule)
    }

    fn counting(&mut self) -> (&mut Counting, &mut ListView) {
        (&mut self.counting, &mut self.list)
    }
}

/// No spelling of a whole deck is this long.
fn parse_hand(text: &str) -> Result<Hand> {
    if text.len() > 4096 {
        bail!("that is too long for a hand: to list it as your own items, press 2 first");
    }
    Hand::parse(text)
}

impl Pane for HandPane {
    fn save(&self, workspace: &mut Workspace) {
        workspace.hand = self.state.clone();
        (workspace.hand.place.list, workspace.hand.place.hands) =
            (self.list.place(), self.hands.place());
    }

    fn restore(&mut self, workspace: &Workspace) {
        self.state = workspace.hand.clone();
        self.list.restore(&self.state.place.list);
        self.hands.restore(&self.state.place.hands);
    }

    fn sync(&mut self, ctx: &mut Ctx) -> Result<()> {
        let state = &self.state;
        ctx.follow(JobSlot::Hands, &mut self.hands, Some(state.all_hands()))?;
        if state.to_pick() == 0 {
            self.hands.go_to_row(&state.cards.to_row());
        }
        ctx.follow(JobSlot::Odds, &mut self.odds, state.list(HandView::Odds, Order::default()))?;
        // The list of odds waits for the chart, so that the hands are not counted twice.
        let is_due = state.view() != HandView::Odds || self.odds.ready().is_ok();
        ctx.follow(SLOT, &mut self.list, state.list(state.view(), state.order).filter(|_| is_due))?;
        if self.shown_rules().is_empty() {
            self.counting.stop(ctx);
        } else {
            ctx.add_notes(&self.list.take_new_notes());
            rules::follow(self, ctx);
        }
        Ok(())
    }

    fn scopes(&self) -> Vec<Scope> {
        let half = if self.on_hand { Scope::Hand } else { Scope::Subsets };
        let rest =
            [half, Scope::Cards, Scope::List, Scope::Playing, Scope::Sharing, Scope::Everywhere];
        self.pointed_rule().map(|_| Scope::Rule).into_iter().chain(rest).collect()
    }

    fn run(&mut self, command: Command, ctx: &mut Ctx) -> Result<bool> {
        if command != Command::Back {
            self.counting.retry(&ctx.jobs);
        }
        Ok(self.among_rules(command, ctx)
            || (self.on_hand && self.edit_hand(command, ctx)?)
            || self.edit_list(command, ctx)?)
    }

    fn click(&mut self, click: Click, ctx: &mut Ctx) -> Result<bool> {
        match click {
            Click::Cell(rank, suit) => {
                self.state.place.pointed = Card::new(rank, suit);
                self.edit_hand(Command::PickCard, ctx)?;
            }
            Click::Rule(at) => _ = rules::run(self, Command::SwitchRule, at, ctx),
            // The wheel moves the list that can be seen, on either tab.
            Click::Rows(rows) => _ = self.list.step(rows, ctx.page),
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn paste(&mut self, text: String, _: &mut Ctx) -> Result<()> {
        parse_hand(&text).map(|hand| self.set_hand(hand))
    }

    fn open(&mut self, path: PathBuf, ctx: &mut Ctx) -> Result<()> {
        let read = move |_: &crate::query::Resolver| {
            Input::File(path).read(|text| parse_hand(text.body()))
        };
        ctx.start(JobSlot::Load, "reading", read, |pane: &mut Self, hand, _| {
            pane.set_hand(hand);
            Ok(())
        });
        Ok(())
    }

    fn list(&mut self) -> Option<&mut ListView> {
        Some(if self.on_hand { &mut self.hands } else { &mut self.list })
    }

    fn order(&mut self) -> &mut Order {
        &mut self.state.order
    }

    fn draw(&self, canvas: &mut Canvas, mut area: Rect, jobs: &Jobs) {
        const HAND: u16 = 44;
        if area.width >= HAND + 24 {
            let width = (area.width / 20 * 11).max(HAND);
            self.draw_hand(canvas, cut_left(&mut area, width), jobs);
            self.draw_list(canvas, area, jobs);
        } else if self.on_hand {
            self.draw_hand(canvas, area, jobs);
        } else {
            self.draw_list(canvas, area, jobs);
        }
    }

    fn menus(&self) -> Vec<(Command, Menu<Answer>)> {
        let games =
            menu_of("Game", self.state.game, |pane: &mut Self, game, _| pane.set_game(game));
        let rules = (!self.on_hand).then(|| (Command::AddRule, rules::menu::<Self>(Shape::Choose)));
        [(Command::ChooseGame, games)].into_iter().chain(rules).collect()
    }

    fn focus(&mut self, tab: Tab) {
        self.on_hand = tab == Tab::Hand;
    }

    fn hint(&self) -> String {
        let advice = self.state.rules().advice().filter(|_| self.state.view() != HandView::Keep);
        match advice.map(|advice| advice.hand_size) {
            _ if self.pointed_rule().is_some() => "→ goes back to the subsets".to_owned(),
            _ if !self.on_hand && !self.shown_rules().is_empty() => {
                "← goes to the rules".to_owned()
            }
            Some(size) if size == self.state.size => "a shows what to keep".to_owned(),
            Some(size) => format!("A hand of {size} shows what to keep: + and - set its size"),
            None => "Press i for your own items, such as names, amounts or 1-49".to_owned(),
        }
    }

    fn list_moved(&mut self) {
        if self.on_hand {
            self.follow_hands();
        }
    }

    /// On the Hand tab it is a marked range of hands, or else what the pane says about this hand:
    /// its score, or how it can end. A hand that has neither leaves the list beside it.
    fn shared(&mut self, ctx: &Ctx) -> Result<Arc<List>> {
        let list = |view| self.state.list(view, Order::default()).filter(|_| self.on_hand);
        match list(HandView::Score) {
            _ if self.on_hand && self.hands.range().is_some() => self.hands.ready(),
            _ if self.state.to_pick() > 0 && list(HandView::Odds).is_some() => self.odds.ready(),
            Some(score) => ctx.at_once(|resolver| score.resolve(resolver)).map(Arc::new),
            None => self.list.ready(),
        }
    }

    fn selection(&self) -> Option<(String, String)> {
        let cards = &self.state.cards;
        self.on_hand.then(|| {
            (
                cards.to_string(),
                format!("1 row ({})", crate::io::show::counted(cards.len(), "card")),
            )
        })
    }
}
