//! The Hand pane, which is on two tabs: the hand, and the list beside it.

mod edit;
mod form;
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
use unicode_width::UnicodeWidthStr;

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
use crate::tui::form::HasForm;
use crate::tui::form::rules::{self, HasRules};
use crate::tui::jobs::{JobSlot, Jobs};
use crate::tui::listing;
use crate::tui::overlay::{Entry, Menu};
use crate::tui::pane::{Answer, Ctx, Derived, Menus, Pane, View, answer};
use crate::tui::widgets::list::ListView;
use crate::tui::widgets::{Canvas, Click, cut_left, cut_top};
use crate::tui::workspace::{FormPlace, HandPlace, HandState, HandView, PaneId, Place};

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
        self.place.form.has_focus
    }

    fn is_in_grid(&self) -> bool {
        self.place.form.focused() == Some(&"deck".into())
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
            _ if self.move_in_grid(command) => Ok(true),
            Some(rules)
                if self.on_hand() || matches!(command, Command::Previous | Command::Next) =>
            {
                self.edit_deal(rules, command, ctx)
            }
            None if self.on_hand() => self.edit_hand(command, ctx),
            _ => Ok(false),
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
        match self.state.showdown() {
            Some(rules) => self.draw_showdown(canvas, area, rules, jobs),
            None => self.draw_hand(canvas, area, jobs),
        }
    }

    /// Draws the left side's panel and its lines, and returns the room under those. It leaves
    /// `least` rows there.
    fn draw_lines(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        [title, caption]: [&str; 2],
        least: u16,
        jobs: &Jobs,
    ) -> Rect {
        let (mut inner, form) = (canvas.side(area, title, true, self.on_hand()), self.form());
        canvas.caption(inner, caption);
        form.draw_more(canvas, inner, caption.width() + 1);
        let rows = (form.len() as u16).min(inner.height.saturating_sub(least).max(1));
        let faulty = Vec::from_iter(jobs.fault(PaneId::Hand).map(|_| "pays".into()));
        form.draw(canvas, &mut cut_top(&mut inner, rows), jobs, &faulty);
        let gap = u16::from(inner.height > 24);
        cut_top(&mut inner, gap);
        inner
    }

    /// The rules that apply to the list.
    fn shown_rules(&self) -> &[ItemRule] {
        if self.state.view() == HandView::Subsets { &self.state.subset_rules } else { &[] }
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
        self.keep_cursor_in_form();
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
        [half, &[Scope::Cards, Scope::List, Scope::Sharing, Scope::Everywhere]].concat()
    }

    fn scopes_within_reach(&self) -> Vec<Scope> {
        let own = if self.state.showdown().is_some() { Scope::Showdown } else { Scope::Hand };
        vec![own, Scope::Subsets]
    }

    fn reach(&mut self, scope: Scope, _: &mut Ctx) {
        self.place.form.has_focus = scope != Scope::Subsets;
    }

    fn run(&mut self, command: Command, ctx: &mut Ctx) -> Result<bool> {
        if command != Command::Back {
            self.counting.retry(&ctx.jobs);
        }
        if self.edit_cards(command, ctx)? || self.edit_list(command, ctx)? {
            return Ok(true);
        }
        // Beside the hand these move through all hands, so the cursor stays on this side.
        let is_for_hands = self.is_on_hands() && command.is_about_rows();
        if is_for_hands { listing::run(self, command, ctx).map(|()| true) } else { Ok(false) }
    }

    fn click(&mut self, click: Click, ctx: &mut Ctx) -> Result<bool> {
        match click {
            Click::Cell(rank, suit) => {
                self.place.pointed = Card::new(rank, suit);
                self.place.form.go_to("deck");
                self.pick(ctx);
            }
            Click::Square(row, column) => {
                self.place.square = (row, column);
                self.place.form.go_to("deck");
                self.pick(ctx);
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

    fn list_name(&self) -> &'static str {
        match self.state.view() {
            _ if self.is_on_hands() && self.hands.range().is_some() => "all hands",
            HandView::Subsets => "the subsets",
            HandView::Score => "the score",
            HandView::Keep => "the advice",
            HandView::Odds => "the odds",
            HandView::Return => "the machine's return",
            HandView::Equity => "the wins and ties",
            HandView::NextCard => "the next cards",
        }
    }

    fn sorts(&self) -> Vec<Entry<Answer>> {
        let entry = |(name, about, sorted): (_, _, bool)| {
            let choose = answer(move |pane: &mut HandPane, _, _| {
                pane.change_scored(|options| options.sorted = sorted)
            });
            Entry::new(name, about, choose).current_if(self.state.subsets().sorted == sorted)
        };
        let orders = [
            ("best first", "The subsets by their score", true),
            ("as dealt", "The subsets in the order of the hand's cards", false),
        ];
        orders.into_iter().filter(|_| self.state.view() == HandView::Subsets).map(entry).collect()
    }

    /// Advice and next cards are ranked by a later column, and not by their first.
    fn sort_by(&mut self, column: &str) -> Result<()> {
        if !["expected", "equity", "change", "player"].contains(&column) {
            bail!("this list is ranked, and that column cannot sort it: s turns it round");
        }
        self.reverse();
        Ok(())
    }

    fn reverse(&mut self) {
        self.state.order.reverse ^= true;
        self.place.list = Place::default();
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
        let mut rules = rules::menu::<HandLists>("Rule", |word| word.fits(Shape::Choose));
        let scoring = answer(|pane: &mut HandPane, _, _| {
            pane.change_scored(|options| options.only_scoring = true)
        });
        rules.entries.push(Entry::new("scoring", "Only the subsets that score", scoring));
        let rules = Menu::new(rules.title, rules.entries).noting(rules.note);
        let choose = if self.on_hand() { self.game_menu() } else { self.view_menu() };
        vec![(Command::Choose, choose), (Command::AddRule, rules)]
    }

    fn hint(&self) -> String {
        self.form().about().filter(|_| !self.is_in_grid()).unwrap_or_else(|| self.game_hint())
    }

    fn list_moved(&mut self) {
        if self.is_on_hands() {
            self.follow_hands();
        }
    }

    fn shared(&mut self, ctx: &Ctx) -> Result<Arc<List>> {
        match self.list.rows() {
            _ if self.is_on_hands() && self.hands.range().is_some() => self.hands.ready(),
            None if ctx.jobs.all().all(|job| job.pane != PaneId::Hand) => {
                bail!("there is no list here: {}", self.why_empty(&ctx.jobs))
            }
            _ => self.list.ready(),
        }
    }

    fn selection(&self) -> Option<(String, String)> {
        let cards = self.state.own_deal().cards();
        let what = format!("the hand (1 row of {})", counted(cards.len(), "card"));
        self.on_hand().then(|| (cards.to_string(), what))
    }
}
