//! The Hand pane, which is on two tabs: the hand, and the list beside it.

mod beside;
mod edit;
mod games;
mod grids;
mod lists;
mod picker;
mod seats;
mod showdown;

use std::path::PathBuf;
use std::sync::Arc;

use ratatui::layout::Rect;

use super::rules::{self, Counting, HasRules};
use crate::cards::games::GameRef;
use crate::cards::{Card, Hand};
use crate::error::{Result, bail};
use crate::io::format::extension;
use crate::query::items::{RuleSpec, Shape};
use crate::query::order::Order;
use crate::query::{Input, List, ListSpec};
use crate::tui::commands::{Command, Scope};
use crate::tui::jobs::{JobSlot, Jobs};
use crate::tui::overlay::Menu;
use crate::tui::pane::{Answer, Ctx, Pane, menu_of};
use crate::tui::widgets::list::ListView;
use crate::tui::widgets::{Canvas, Click, cut_left};
use crate::tui::workspace::{HandState, HandView, PaneId, Tab, Workspace};

const SLOT: JobSlot = JobSlot::List(PaneId::Hand);

pub(super) struct HandPane {
    /// `state.place.list` and `state.place.hands` are out of date, because the lists hold the
    /// cursors.
    state: HandState,
    on_hand: bool,
    /// The game with its options.
    game: GameRef,
    /// Every hand of this size, with the cursor on this one.
    hands: ListView,
    /// The list beside the hand, and the one that the chart or the bars are drawn from.
    list: ListView,
    chart: ListView,
    /// What the list was last asked for. When that changes, the cursor goes to the best row.
    listed: Option<ListSpec>,
    /// A chart that could not be made, and why. The cards stay, so that they can be put right.
    refused: Option<(ListSpec, String)>,
    counting: Counting,
}

impl Default for HandPane {
    fn default() -> Self {
        let (on_hand, hands, list, chart, listed, refused) = Default::default();
        let (state, counting) = (HandState::default(), Counting::new(PaneId::Hand));
        Self {
            game: state.rules().clone(),
            state,
            on_hand,
            hands,
            list,
            chart,
            listed,
            refused,
            counting,
        }
    }
}

impl HandPane {
    /// Whether the list commands move through all hands.
    fn is_on_hands(&self) -> bool {
        self.on_hand && self.state.showdown().is_none()
    }

    fn edit_cards(&mut self, command: Command, ctx: &mut Ctx) -> Result<bool> {
        match self.state.showdown() {
            Some(rules) => self.edit_deal(rules, command, ctx),
            None => Ok(self.on_hand && self.edit_hand(command, ctx)?),
        }
    }

    /// Takes the hand, or in a showdown the row that is being filled.
    fn take_text(&mut self, text: &str) -> Result<()> {
        match self.state.showdown() {
            Some(rules) => self.set_row(rules, text),
            None => parse_hand(text).map(|hand| self.set_hand(hand)),
        }
    }

    fn draw_cards(&self, canvas: &mut Canvas, area: Rect, jobs: &Jobs) {
        canvas.clickable(area, Click::Run(Command::HandPane));
        match self.state.showdown() {
            Some(rules) => self.draw_showdown(canvas, area, rules, jobs),
            None => self.draw_hand(canvas, area, jobs),
        }
    }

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
        self.state.check_rule(&self.state.subset_rules[at])
    }

    fn counting(&mut self) -> (&mut Counting, &mut ListView) {
        (&mut self.counting, &mut self.list)
    }
}

/// Parses a hand, but first refuses a text that is longer than any spelling of a whole deck.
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
        self.listed = self.state.list(self.state.view(), self.state.order);
    }

    fn sync(&mut self, ctx: &mut Ctx) -> Result<()> {
        if !self.follow_lists(ctx)? {
            return Ok(());
        }
        if self.shown_rules().is_empty() {
            self.counting.stop(ctx);
        } else {
            ctx.add_notes(&self.list.take_new_notes());
            rules::follow(self, ctx);
        }
        Ok(())
    }

    fn scopes(&self) -> Vec<Scope> {
        let half: &[_] = match (self.on_hand, self.state.showdown()) {
            (true, None) => &[Scope::Hand],
            (true, Some(_)) => &[Scope::Showdown, Scope::Seats],
            (false, None) => &[Scope::Subsets],
            (false, Some(_)) => &[Scope::Subsets, Scope::Seats],
        };
        let rest =
            [half, &[Scope::Cards, Scope::List, Scope::Playing, Scope::Sharing, Scope::Everywhere]]
                .concat();
        self.pointed_rule().map(|_| Scope::Rule).into_iter().chain(rest).collect()
    }

    fn run(&mut self, command: Command, ctx: &mut Ctx) -> Result<bool> {
        if command != Command::Back {
            self.counting.retry(&ctx.jobs);
        }
        Ok(self.among_rules(command, ctx)
            || self.edit_cards(command, ctx)?
            || self.edit_list(command, ctx)?)
    }

    fn click(&mut self, click: Click, ctx: &mut Ctx) -> Result<bool> {
        match click {
            Click::Cell(rank, suit) => {
                self.state.place.pointed = Card::new(rank, suit);
                self.edit_cards(Command::PickCard, ctx)?;
            }
            Click::Square(row, column) => {
                self.state.place.square = (row, column);
                self.edit_cards(Command::PickCard, ctx)?;
            }
            Click::Seat(seat) => self.state.place.seat = seat,
            Click::Rule(at) => _ = rules::run(self, Command::SwitchRule, at, ctx),
            // The wheel moves the list that can be seen, on either tab.
            Click::Rows(rows) => _ = self.list.step(rows, ctx.page),
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn paste(&mut self, text: String, ctx: &mut Ctx) -> Result<()> {
        if text.contains("[pays]") {
            self.open_pays(Input::pasted(&text)?, ctx);
            return Ok(());
        }
        self.take_text(&text)
    }

    fn open(&mut self, path: PathBuf, ctx: &mut Ctx) -> Result<()> {
        if extension(&path) == "toml" {
            self.open_pays(Input::file(path), ctx);
            return Ok(());
        }
        ctx.reread_files();
        let read = move |resolver: &crate::query::Resolver| {
            Input::file(path).read_text(resolver, |text| parse_hand(text.body()))
        };
        ctx.start(JobSlot::Load, "reading", read, |pane: &mut Self, hand, _| {
            pane.take_text(&hand.to_string())
        });
        Ok(())
    }

    fn list(&mut self) -> Option<&mut ListView> {
        Some(if self.is_on_hands() { &mut self.hands } else { &mut self.list })
    }

    fn order(&mut self) -> &mut Order {
        &mut self.state.order
    }

    fn draw(&self, canvas: &mut Canvas, mut area: Rect, jobs: &Jobs) {
        const HAND: u16 = 44;
        if area.width >= HAND + 24 {
            let width = (area.width / 20 * 11).max(HAND);
            self.draw_cards(canvas, cut_left(&mut area, width), jobs);
            self.draw_list(canvas, area, jobs);
        } else if self.on_hand {
            self.draw_cards(canvas, area, jobs);
        } else {
            self.draw_list(canvas, area, jobs);
        }
    }

    fn menus(&self) -> Vec<(Command, Menu<Answer>)> {
        let games = menu_of("Game", self.state.game, Self::set_game);
        let rules = (!self.on_hand).then(|| (Command::AddRule, rules::menu::<Self>(Shape::Choose)));
        let pays = self.game.pays().map(|_| (Command::GameOption, self.pays_menu()));
        [(Command::ChooseGame, games)].into_iter().chain(rules).chain(pays).collect()
    }

    fn focus(&mut self, tab: Tab) {
        self.on_hand = tab == Tab::Hand;
    }

    fn hint(&self) -> String {
        if self.pointed_rule().is_some() {
            "→ goes back to the subsets".to_owned()
        } else if !self.on_hand && !self.shown_rules().is_empty() {
            "← goes to the rules".to_owned()
        } else {
            self.game_hint()
        }
    }

    fn list_moved(&mut self) {
        if self.is_on_hands() {
            self.follow_hands();
        }
    }

    fn shared(&mut self, ctx: &Ctx) -> Result<Arc<List>> {
        self.answer_on_show(ctx)
    }

    fn selection(&self) -> Option<(String, String)> {
        let cards = self.state.own_deal().cards();
        self.on_hand.then(|| {
            (
                cards.to_string(),
                format!("1 row ({})", crate::io::show::counted(cards.len(), "card")),
            )
        })
    }
}
