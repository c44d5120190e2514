//! The Hand pane, which is on two tabs: the hand, and the list beside it.

mod edit;
mod games;
mod grids;
mod list;
mod picker;
mod seats;
mod showdown;
mod sync;

use std::path::PathBuf;
use std::sync::Arc;

use ratatui::layout::Rect;

use super::counting::Counting;
use crate::cards::games::GameRef;
use crate::cards::{Card, Hand};
use crate::error::{Result, bail};
use crate::io::format::extension;
use crate::io::show::counted;
use crate::items::{ItemRule, ItemWord, Shape};
use crate::query::order::Order;
use crate::query::{List, ListSpec};
use crate::read::input::Input;
use crate::resolver::Resolver;
use crate::tui::commands::{Command, Scope};
use crate::tui::form::rules::{self, Effect, HasRules};
use crate::tui::form::{Form, HasForm, Room};
use crate::tui::jobs::{JobSlot, Jobs};
use crate::tui::pane::{Ctx, Derived, Menus, Pane, View, menu_of};
use crate::tui::widgets::list::ListView;
use crate::tui::widgets::{Canvas, Click, cut_left};
use crate::tui::workspace::{
    FormPlace, HandPlace, HandState, HandView, LineName, PaneId, Place, Tab,
};

const SLOT: JobSlot = JobSlot::List(PaneId::Hand);

pub(super) type HandPane<'a> = View<'a, HandLists>;

#[derive(Default)]
pub(in crate::tui) struct HandLists {
    /// The game with its options, once its pay table has been read.
    game: Option<GameRef>,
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

impl Derived for HandLists {
    type State = HandState;
    type Place = HandPlace;
}

impl HandPane<'_> {
    fn on_hand(&self) -> bool {
        self.tab == Tab::Hand
    }

    fn game(&self) -> &GameRef {
        self.game.as_ref().unwrap_or(self.state.rules())
    }

    /// Whether the list commands move through all hands.
    fn is_on_hands(&self) -> bool {
        self.on_hand() && self.state.showdown().is_none()
    }

    fn edit_cards(&mut self, command: Command, ctx: &mut Ctx) -> Result<bool> {
        match self.state.showdown() {
            Some(rules) => self.edit_deal(rules, command, ctx),
            None => Ok(self.on_hand() && self.edit_hand(command, ctx)?),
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
    fn shown_rules(&self) -> &[ItemRule] {
        if self.state.view() == HandView::Subsets { &self.state.subset_rules } else { &[] }
    }

    /// The rule that has the cursor.
    fn pointed_rule(&self) -> Option<usize> {
        let &LineName::Rule(at) = self.place.form.focused()? else { return None };
        (!self.on_hand() && at < self.shown_rules().len()).then_some(at)
    }

    /// The rules stand right above the list, so the cursor goes down into that, and not round.
    fn among_rules(&mut self, command: Command, ctx: &mut Ctx) -> Result<bool> {
        let count = self.shown_rules().len();
        match (command, self.pointed_rule()) {
            (Command::Left, None) if !self.on_hand() && count > 0 => {
                self.place.form = FormPlace::on(LineName::Rule(0))
            }
            (_, None) => return Ok(false),
            (Command::Up, Some(0)) => {}
            (Command::Down, Some(at)) if at + 1 == count => self.place.form.has_focus = false,
            _ => return self.run_in_form(command, ctx),
        }
        Ok(true)
    }
}

impl HasForm for HandPane<'_> {
    fn form(&self) -> Form<'_> {
        let all = self.shown_rules();
        let line = |(at, rule): (usize, _)| {
            let in_force = move || all[..at].iter().filter(|it| self.state.applies(it)).count();
            let effect = move |room: &Room| match self.state.applies(rule) {
                true => self.counting.effect(in_force(), room),
                false => Effect::Idle("not this hand"),
            };
            rules::line::<HandLists>((at, rule), &all[at].test.values, effect)
        };
        let place =
            FormPlace { has_focus: self.pointed_rule().is_some(), ..self.place.form.clone() };
        Form::new(all.iter().enumerate().map(line).collect(), 0, &place, &[])
    }

    fn form_place(&mut self) -> &mut FormPlace {
        &mut self.place.form
    }
}

impl HasRules for HandLists {
    type Word = ItemWord;

    fn rules<'a>(pane: &'a mut HandPane) -> (&'a mut Vec<ItemRule>, &'a mut FormPlace) {
        (&mut pane.state.subset_rules, &mut pane.place.form)
    }

    fn take_up(pane: &mut HandPane, at: usize) -> Result<()> {
        if pane.state.view() != HandView::Subsets {
            pane.set_view(Some(HandView::Subsets));
        }
        pane.state.check_rule(&pane.state.subset_rules[at])
    }
}

/// Parses a hand, but first refuses a text that is longer than any way to write a whole deck.
fn parse_hand(text: &str) -> Result<Hand> {
    if text.len() > 4096 {
        bail!("that is too long for a hand: to list it as your own items, press 2 first");
    }
    Hand::parse(text)
}

impl Pane for HandPane<'_> {
    fn restored(&mut self) {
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
            let HandLists { list, counting, .. } = self.derived;
            list.take_up_finished(&mut self.place.list);
            counting.follow(list, ctx, |own: &mut HandLists| &mut own.counting);
        }
        Ok(())
    }

    fn scopes(&self) -> Vec<Scope> {
        let half: &[_] = match (self.on_hand(), self.state.showdown()) {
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
        Ok(self.among_rules(command, ctx)?
            || self.edit_cards(command, ctx)?
            || self.edit_list(command, ctx)?)
    }

    fn click(&mut self, click: Click, ctx: &mut Ctx) -> Result<bool> {
        match click {
            Click::Cell(rank, suit) => {
                self.place.pointed = Card::new(rank, suit);
                self.edit_cards(Command::PickCard, ctx)?;
            }
            Click::Square(row, column) => {
                self.place.square = (row, column);
                self.edit_cards(Command::PickCard, ctx)?;
            }
            Click::Seat(seat) => self.place.seat = seat,
            Click::Line(at, _) => {
                self.state.subset_rules.iter_mut().skip(at).take(1).for_each(|rule| rule.on ^= true)
            }
            // The wheel moves the list that can be seen, on either tab.
            Click::Rows(rows) => _ = self.derived.list.step(rows, ctx.page, &mut self.place.list),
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
        let read = move |resolver: &Resolver| {
            Input::file(path).read_text(resolver, |text| parse_hand(text.body()))
        };
        ctx.start(JobSlot::Load, "reading", read, |pane: &mut HandPane, hand, _| {
            pane.take_text(&hand.to_string())
        });
        Ok(())
    }

    fn list(&mut self) -> Option<(&mut ListView, &mut Place)> {
        Some(match self.is_on_hands() {
            true => (&mut self.derived.hands, &mut self.place.hands),
            false => (&mut self.derived.list, &mut self.place.list),
        })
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
        } else if self.on_hand() {
            self.draw_cards(canvas, area, jobs);
        } else {
            self.draw_list(canvas, area, jobs);
        }
    }

    fn menus(&self) -> Menus {
        let games = menu_of("Game", self.state.game, |pane: &mut HandPane, game, ctx| {
            pane.set_game(game, ctx)
        });
        let menu = || rules::menu::<HandLists>("Rule", |word| word.fits(Shape::Choose));
        let rules = (!self.on_hand()).then(|| (Command::AddRule, menu()));
        let pays = self.game().pays().map(|_| (Command::GameOption, self.pays_menu()));
        [(Command::ChooseGame, games)].into_iter().chain(rules).chain(pays).collect()
    }

    fn hint(&self) -> String {
        if self.pointed_rule().is_some() {
            "→ goes back to the subsets".to_owned()
        } else if !self.on_hand() && !self.shown_rules().is_empty() {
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
        let what = format!("1 row ({})", counted(cards.len(), "card"));
        self.on_hand().then(|| (cards.to_string(), what))
    }
}
