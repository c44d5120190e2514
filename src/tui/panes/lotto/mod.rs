//! The pane for lotteries with balls. A play slip is on the left, and its tickets, the odds or the
//! past draws are on the right.

mod draw;
mod files;
mod fitting;
mod form;

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use ratatui::layout::Rect;

use self::files::Kind;
pub(super) use self::files::game_entries;
use super::counting::Counting;
use crate::error::{Error, Result};
use crate::items::{ItemWord, Shape};
use crate::lotto::{Game, GameSource, LottoSpec, LottoView};
use crate::named::{Named, column_named};
use crate::query::order::Order;
use crate::query::{ListSpec, Spec};
use crate::read::input::Input;
use crate::read::lotto::{Slip, Written};
use crate::read::typed::refuse_huge_paste;
use crate::tui::commands::{Command, Scope};
use crate::tui::form::{HasForm, rules};
use crate::tui::jobs::{JobSlot, Jobs};
use crate::tui::overlay::{Entry, Menu, Prompt};
use crate::tui::pane::{Answer, Ctx, Derived, Menus, Pane, Tone, View, answer, doing};
use crate::tui::panes::history::ABOUT_A_CHART;
use crate::tui::widgets::list::ListView;
use crate::tui::widgets::{Canvas, cut_left};
use crate::tui::workspace::{LottoPlace, LottoState, PaneId, Place};

const SLOT: JobSlot = JobSlot::List(PaneId::Lotto);
const CHART_COLUMNS: [&str; 3] = ["ball", "draws", "skip"];

pub(in crate::tui) type LottoPane<'a> = View<'a, LottoLists>;

#[derive(Default)]
pub(in crate::tui) struct LottoLists {
    list: ListView,
    counting: Counting,
    /// None until the game's file has been read.
    game: Option<Arc<Game>>,
}

impl Derived for LottoLists {
    type State = LottoState;
    type Place = LottoPlace;
}

impl LottoPane<'_> {
    fn picks(&self) -> Slip {
        self.game.as_ref().and_then(|game| self.state.spec.picked(game).ok()).unwrap_or_default()
    }

    /// Whether there are particular tickets, which a draw could be checked against.
    fn has_tickets(&self) -> bool {
        let LottoSpec { tickets, rules, .. } = &self.state.spec;
        let is_whole = self.game.as_ref().is_none_or(|game| game.tickets_in(self.picks()) > 0);
        tickets.is_some() || (is_whole && !rules.iter().any(|rule| rule.on))
    }

    /// A draw waits until there is a ticket to check, and a file of tickets sets the main picks aside.
    fn question(&self) -> LottoSpec {
        let mut spec = self.state.spec.clone();
        if spec.view == LottoView::Tickets && !self.has_tickets() {
            (spec.drawn, spec.history) = (None, None);
        } else if spec.tickets.is_some() {
            spec.picks = Slip { main: Default::default(), ..self.picks() }.to_string();
        }
        spec.in_force()
    }

    fn show(&mut self, view: LottoView, ctx: &mut Ctx) {
        if view.is_of_draws() && self.state.spec.history.is_none() {
            return ctx.ask(files::prompt(Kind::History(Some(view))));
        }
        (self.state.spec.view, self.state.order, self.place.list) =
            (view, Order::default(), Place::default());
    }

    /// Numbers and files that were for other balls go, and the rules stay.
    fn set_game(&mut self, source: GameSource, game: Arc<Game>, ctx: &mut Ctx) {
        let spec = &mut self.state.spec;
        let old = std::mem::replace(&mut spec.game, source).read_if_quick(ctx);
        if old.is_none_or(|old| old.drums != game.drums) {
            let fresh = LottoSpec { rules: spec.rules.clone(), ..LottoSpec::of(spec.game.clone()) };
            let view = if spec.view == LottoView::Odds { spec.view } else { fresh.view };
            if *spec != (LottoSpec { view: spec.view, ..fresh.clone() }) {
                ctx.add(
                    Tone::Note,
                    "The numbers and files of the last game are put away: u brings them back"
                        .into(),
                );
            }
            (*spec, self.place.list) = (LottoSpec { view, ..fresh }, Place::default());
            ctx.insisting = Some(PaneId::Lotto);
        }
        self.game = Some(game);
    }

    fn ask_for_picks(&self, ctx: &mut Ctx) {
        let keep = answer(|pane: &mut LottoPane, text, _| pane.type_picks(text));
        let hint = "your numbers, with any extra balls after a +, as in 3 17 22 41 60 + 9";
        ctx.ask(Prompt::new("Numbers", hint, keep).prefilled(&self.state.spec.picks).live());
    }

    fn type_picks(&mut self, text: &str) -> Result<()> {
        let picks = self.game.as_ref().map(|game| Written::picks(text, game.drums)).transpose()?;
        self.set_picks(picks.unwrap_or_default(), Written::times_in(text));
        Ok(())
    }

    fn set_picks(&mut self, picks: Slip, times: Option<u32>) {
        // A ticket's worth and one more would be read back as a ticket with its extra ball.
        let open = picks.extra.len() == 0
            && self.game.as_ref().is_some_and(|game| {
                game.drums.own_extras().is_some() && picks.main.len() > game.drums.main.pick
            });
        let is_whole = self.game.as_ref().is_some_and(|game| game.tickets_in(picks) > 0);
        let times =
            times.filter(|_| is_whole).map(|times| format!(" x{times}")).unwrap_or_default();
        self.state.spec.picks = format!("{picks}{}{times}", if open { " +" } else { "" });
        self.state.spec.tickets.take_if(|_| picks.main.len() > 0);
        self.state.spec.view = LottoView::Tickets;
    }

    fn view_entries(&self) -> impl Iterator<Item = Entry<Answer>> {
        let entry = |view: LottoView| {
            let show = doing(move |pane: &mut LottoPane, ctx| pane.show(view, ctx));
            Entry::new(view.name(), view.about(), show).current_if(view == self.state.spec.view)
        };
        LottoView::all().filter(|&view| view != LottoView::Summary).map(entry)
    }

    fn game_menu(&self) -> Menu<Answer> {
        let stay: Answer = Rc::new(|_, _, _| Ok(()));
        let digits = Entry::new("digit games", "Pick 3, Pick 4 and 4D", stay);
        let digits = Entry { pane: Some(PaneId::Lottery), ..digits };
        Menu::new(
            "Lottery game",
            game_entries(Some(&self.state.spec.game)).into_iter().chain([digits]),
        )
    }
}

impl GameSource {
    fn read_if_quick(&self, ctx: &Ctx) -> Option<Arc<Game>> {
        ctx.at_once(|resolver| self.read(resolver)).ok()
    }
}

impl Pane for LottoPane<'_> {
    fn sync(&mut self, ctx: &mut Ctx) -> Result<()> {
        // Which question is asked depends on the game, so its file is read first.
        self.game = self.state.spec.game.read_if_quick(ctx);
        if self.state.spec.history.is_none() && self.state.spec.view.is_of_draws() {
            self.state.spec.view = LottoView::Tickets;
        }
        let game =
            LottoSpec { view: LottoView::Odds, ..LottoSpec::of(self.state.spec.game.clone()) };
        if let Some(game) = &self.game {
            self.state.spec.picked(game).and(self.state.spec.draw(game))?;
        }
        self.keep_cursor_in_form();
        let spec = Spec::Lotto(if self.game.is_some() { self.question() } else { game });
        let wanted = ListSpec { spec, order: self.state.order };
        ctx.follow(SLOT, (&mut self.derived.list, &mut self.place.list), Some(wanted))?;
        let LottoLists { list, counting, .. } = self.derived;
        let mut notes = list.take_new_notes();
        notes.retain(|note| !note.is_about_roles || note.file.is_some());
        ctx.add_notes(&notes);
        counting.follow(list, ctx, |own: &mut LottoLists| &mut own.counting);
        Ok(())
    }

    fn show_fault(&mut self, _: &Error, ctx: &mut Ctx) {
        self.list.clear();
        self.counting.stop(ctx);
    }

    fn scopes(&self) -> Vec<Scope> {
        vec![Scope::Lotto, Scope::List, Scope::Sharing, Scope::Everywhere]
    }

    fn scopes_within_reach(&self) -> Vec<Scope> {
        vec![Scope::Lotto]
    }

    fn run(&mut self, command: Command, ctx: &mut Ctx) -> Result<bool> {
        if command == Command::Type {
            self.ask_for_picks(ctx);
        }
        Ok(command == Command::Type)
    }

    fn paste(&mut self, text: String, ctx: &mut Ctx) -> Result<()> {
        let is_one_line = text.len() < 200 && !text.trim().contains(['\r', '\n']);
        if !is_one_line || self.type_picks(&text).is_err() {
            refuse_huge_paste(&text)?;
            self.take_file(Input::pasted(&text)?, None, ctx);
        }
        Ok(())
    }

    fn open(&mut self, path: PathBuf, ctx: &mut Ctx) -> Result<()> {
        self.open_file(path, None, ctx);
        Ok(())
    }

    fn list(&mut self) -> Option<(&mut ListView, &mut Place)> {
        Some((&mut self.derived.list, &mut self.place.list))
    }

    fn order(&mut self) -> &mut Order {
        &mut self.state.order
    }

    fn list_name(&self) -> &'static str {
        ["the tickets", "the odds", "the chart", "the draws", "the summary"]
            [self.state.spec.view as usize]
    }

    fn sorts(&self) -> Vec<Entry<Answer>> {
        let entry = |name: &'static str| {
            Entry::new(
                name,
                "Lowest first",
                answer(move |pane: &mut LottoPane, _, _| pane.sort_by(name)),
            )
        };
        CHART_COLUMNS
            .into_iter()
            .filter(|_| self.state.spec.view == LottoView::Chart)
            .map(entry)
            .collect()
    }

    fn sort_by(&mut self, column: &str) -> Result<()> {
        if self.state.spec.view != LottoView::Chart {
            return self.sort_by_first(column);
        }
        let sort = (column_named(&CHART_COLUMNS, column)? > 0).then(|| column.to_owned());
        self.state.order.reverse = sort == self.state.spec.sort && !self.state.order.reverse;
        (self.state.spec.sort, self.place.list) = (sort, Place::default());
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, mut area: Rect, jobs: &Jobs) {
        let width =
            if self.shows_the_slip() { 44 } else { 30 }.max(area.width / 3).min(area.width * 3 / 5);
        self.draw_question(canvas, cut_left(&mut area, width), jobs);
        self.draw_rows(canvas, area, jobs);
    }

    fn menus(&self) -> Menus {
        let choose = Menu::new("Lotto", self.view_entries().chain(self.game_menu().entries));
        let rules = rules::menu::<LottoLists>("Ball rule", |word: ItemWord| {
            word.fits(Shape::Choose) && !matches!(word, ItemWord::Same | ItemWord::Class)
        });
        vec![(Command::Choose, choose), (Command::Open, files::menu()), (Command::AddRule, rules)]
    }

    fn hint(&self) -> String {
        let spec = &self.state.spec;
        let in_the_list = match spec.view {
            LottoView::Chart => ABOUT_A_CHART,
            LottoView::Tickets if !self.question().is_a_check() => {
                "r is a quick pick, and Sample, under a, gives several. All are equally likely."
            }
            _ => "Tab goes to the question, and m chooses another view or game",
        };
        self.form().about().unwrap_or(in_the_list.into())
    }
}
