//! The Hand pane, which is on two tabs: the hand, and the list beside it.

mod edit;
mod form;
mod games;
mod grids;
mod list;
mod own;
mod picker;
mod seats;
mod showdown;
mod sync;

use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;
use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use self::own::OwnLists;
use super::counting::Counting;
use crate::card::Face;
use crate::cards::games::GameRef;
use crate::cards::{Card, Hand};
use crate::error::{Result, bail};
use crate::game::file::is_a_game;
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
use crate::tui::pane::{Answer, Ctx, Derived, Menus, Pane, View, Writer, answer};
use crate::tui::widgets::list::ListView;
use crate::tui::widgets::{Canvas, Click, cut_left, cut_top};
use crate::tui::workspace::{FormPlace, HandPlace, HandState, HandView, PaneId, Place};

const SLOT: JobSlot = JobSlot::List(PaneId::Hand);

pub(in crate::tui) type HandPane<'a> = View<'a, HandLists>;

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
    own: OwnLists,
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
        self.on_hand() && self.state.showdown().is_none() && !self.state.own.is_on
    }

    fn edit_cards(&mut self, command: Command, ctx: &mut Ctx) -> Result<bool> {
        match self.state.showdown() {
            _ if self.state.own.is_on => self.run_own(command, ctx),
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
            _ if self.state.own.is_on => self.set_own_cards(text),
            Some(rules) => self.set_row(rules, text),
            None => parse_hand(text).map(|hand| self.set_hand(hand)),
        }
    }

    fn draw_cards(&self, canvas: &mut Canvas, area: Rect, jobs: &Jobs) {
        match self.state.showdown() {
            _ if self.state.own.is_on => self.draw_own_hand(canvas, area, jobs),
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
        let faulty = Vec::from_iter(
            jobs.fault(PaneId::Hand)
                .map(|_| if self.state.own.is_on { "game" } else { "pays" }.into()),
        );
        form.draw(canvas, &mut cut_top(&mut inner, rows), jobs, &faulty);
        let gap = u16::from(inner.height > 24);
        cut_top(&mut inner, gap);
        inner
    }

    /// The player's own cards, and any on the board.
    fn faces(&self) -> Vec<Face> {
        match self.own_game() {
            Some(game) => game.deck.faces(&self.held()),
            None if self.state.own.is_on => Vec::new(),
            None => self.state.own_deal().cards().iter().copied().map_into().collect(),
        }
    }

    /// Says why a rule cannot apply to the subsets, if it cannot.
    fn check_rule(&self, rule: &ItemRule) -> Result<()> {
        match self.own_game() {
            Some(game) => game.check_rule(&rule.formula),
            None => self.state.check_rule(rule),
        }
    }

    fn applies(&self, rule: &ItemRule) -> bool {
        rule.on && self.check_rule(rule).is_ok()
    }

    /// The rows of a view, unless it has none for these cards.
    fn wanted(&self, view: HandView, order: Order) -> Option<ListSpec> {
        if self.state.own.is_on { self.own_list(view, order) } else { self.state.list(view, order) }
    }

    /// The rules that apply to the list.
    fn shown_rules(&self) -> &[ItemRule] {
        if self.state.view() == HandView::Subsets { &self.state.subset_rules } else { &[] }
    }
}

impl HasRules for HandLists {
    type Word = ItemWord;

    fn rules<'a>(pane: &'a mut HandPane) -> (&'a mut Vec<ItemRule>, &'a mut FormPlace) {
        match pane.open_current_hand() {
            Some(hand) => (&mut pane.state.own.design_mut().hands[hand].when, &mut pane.place.form),
            None => (&mut pane.state.subset_rules, &mut pane.place.form),
        }
    }

    fn take_up(pane: &mut HandPane, at: usize) -> Result<()> {
        match pane.state.view() {
            HandView::Design => return Ok(()),
            HandView::Subsets => {}
            _ => pane.set_view(Some(HandView::Subsets)),
        }
        pane.check_rule(&pane.state.subset_rules[at])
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
        self.listed = self.wanted(self.state.view(), self.state.order);
    }

    fn sync(&mut self, ctx: &mut Ctx) -> Result<()> {
        self.keep_cursor_in_form();
        if !self.follow_lists(ctx)? {
            return Ok(());
        }
        if self.shown_rules().is_empty() || self.state.own.is_on {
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
            _ if self.is_designing() => &[Scope::Design],
            (true, None) => &[Scope::Hand],
            (true, Some(_)) => &[Scope::Showdown, Scope::Seats],
            (false, None) => &[Scope::Subsets],
            (false, Some(_)) => &[Scope::Subsets, Scope::Seats],
        };
        let both = if self.state.own.is_on { Scope::OwnGame } else { Scope::Cards };
        [half, &[both, Scope::List, Scope::Sharing, Scope::Everywhere]].concat()
    }

    fn scopes_within_reach(&self) -> Vec<Scope> {
        let own = if self.state.showdown().is_some() { Scope::Showdown } else { Scope::Hand };
        vec![own, Scope::Subsets]
    }

    fn reach(&mut self, scope: Scope, _: &mut Ctx) {
        if self.is_designing() {
            self.set_view(None);
        }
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
            Click::Cell(column, row) => {
                match self.state.own.is_on {
                    true => self.place.own.pointed = (column, row),
                    false => self.place.pointed = Card::new(column, 3 - row),
                }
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
        if is_a_game(&text) {
            self.open_game(Input::pasted(&text)?, ctx);
        } else if text.contains("[pays]") {
            self.open_pays(Input::pasted(&text)?, ctx);
        } else {
            self.take_text(&text)?;
        }
        Ok(())
    }

    fn open(&mut self, path: PathBuf, ctx: &mut Ctx) -> Result<()> {
        ctx.reread_files();
        let (is_toml, input) = (extension(&path) == "toml", Input::file(path));
        let read = move |resolver: &Resolver| {
            Ok((input.read_text(resolver, |text| Ok(text.body().to_owned()))?, input))
        };
        ctx.start(
            JobSlot::Load,
            "reading",
            read,
            move |pane: &mut HandPane, (text, input), ctx| {
                match is_toml {
                    _ if is_a_game(&text) => pane.open_game(input, ctx),
                    true if text.contains("deal") && !text.contains("pays") => {
                        pane.open_game(input, ctx)
                    }
                    true => pane.open_pays(input, ctx),
                    false => pane.take_text(&text).map_err(|error| input.blame(error))?,
                }
                Ok(())
            },
        );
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
            HandView::Odds | HandView::Design => "the odds",
            HandView::Return => "the machine's return",
            HandView::Equity => "the wins and ties",
            HandView::NextCard => "the next cards",
        }
    }

    fn sorts(&self) -> Vec<Entry<Answer>> {
        if self.is_designing() {
            return self.hand_sorts();
        }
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
        if !["expected", "chance", "equity", "change", "player"].contains(&column) {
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
        if self.is_designing() {
            self.draw_design(canvas, area, jobs);
        } else if area.width >= HAND + 24 {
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
        let is_in_order = |word| word == ItemWord::At && self.state.own.is_on;
        let mut rules =
            rules::menu::<HandLists>("Rule", |word| word.fits(Shape::Choose) && !is_in_order(word));
        if self.is_designing() {
            let rules = self.current_hand().map(|_| (Command::AddRule, rules));
            return rules.into_iter().chain([(Command::Choose, self.game_menu())]).collect();
        }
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
        let cards = self.faces();
        let what = format!("the hand (1 row of {})", counted(cards.len(), "card"));
        (self.on_hand() && !self.is_designing())
            .then(|| (cards.iter().join(Face::gap(&cards)), what))
    }

    fn writer(&self) -> Option<Writer> {
        self.state.own.is_on.then(|| self.game_writer())
    }
}
