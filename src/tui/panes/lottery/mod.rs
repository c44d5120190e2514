//! The Lottery pane: its state, and the commands that work on both of its sides.

mod choices;
mod editor;
mod figures;
mod files;
mod filters;
mod form;
mod history;
mod patterns;
mod results;
mod settings;

use std::path::PathBuf;

use ratatui::layout::Rect;

use crate::error::{Error, Result, Setting, bail};
use crate::generate::BigUint;
use crate::io::format::extension;
use crate::lottery::charts::Chart;
use crate::lottery::play::Play;
use crate::lottery::{Account, Numbers, PrizeSource};
use crate::named::Named;
use crate::query::lottery::account_of;
use crate::query::order::Order;
use crate::ring::around;
use crate::tui::commands::{Command, Scope};
use crate::tui::form::{HasForm, rules};
use crate::tui::jobs::{JobSlot, Jobs};
use crate::tui::overlay::Entry;
use crate::tui::pane::{Answer, Ctx, Derived, Menus, Pane, Tone, View, notes_text, step_list};
use crate::tui::panes::history::ABOUT_A_CHART;
use crate::tui::widgets::grid::Grid;
use crate::tui::widgets::list::ListView;
use crate::tui::widgets::{Canvas, Click, cut_left};
use crate::tui::workspace::{ChartState, LotteryPlace, LotteryState, PaneId, Place};

const SLOT: JobSlot = JobSlot::List(PaneId::Lottery);

pub(super) type LotteryPane<'a> = View<'a, LotteryLists>;

#[derive(Default)]
pub(in crate::tui) struct LotteryLists {
    list: ListView,
    chart_list: ListView,
    layout: Grid,
    /// The notes from reading the files. They are shown until the next command.
    notes: String,
}

impl Derived for LotteryLists {
    type State = LotteryState;
    type Place = LotteryPlace;
}

impl LotteryPane<'_> {
    /// While a job makes the new numbers, these are the old ones.
    fn numbers(&self) -> Option<&Numbers> {
        self.list.rows_as()
    }

    fn account(&self) -> Option<&Account> {
        self.list.rows().and_then(account_of)
    }

    /// What one ticket of the bet stands for. For a bet with a name of its own, only the prize
    /// table knows.
    fn unit(&self) -> Play {
        let in_the_table = self.account().map(|account| account.bet.unit());
        self.state.spec.bet.play().or(in_the_table).unwrap_or_default()
    }

    /// Changes the prize table, and drops the choices that the new table may not support.
    fn set_prizes(&mut self, prizes: Option<PrizeSource>) {
        self.state.spec.prizes = prizes;
        self.state.spec.drawn.take_if(|drawn| drawn.has_several());
        self.use_a_usual_bet();
    }

    /// A bet that only its prize table knows gives way to the usual one that wins as it does.
    fn use_a_usual_bet(&mut self) {
        self.state.spec.fireball = false;
        if !self.state.spec.bet.is_usual() {
            self.state.spec.bet = self.unit().into();
        }
    }

    fn shown(&mut self) -> (&mut ListView, &mut Place) {
        match self.state.chart {
            Some(_) => (&mut self.derived.chart_list, &mut self.place.chart),
            None => (&mut self.derived.list, &mut self.place.list),
        }
    }

    fn shows_a_grid(&self) -> bool {
        self.state.grid && self.state.chart.is_none() && self.numbers().is_some()
    }

    fn refuse_with_tickets(&self) -> Result<()> {
        if self.state.spec.tickets.is_some() {
            bail!(
                "that is for a list of numbers: first put your tickets away, with x on their line"
            );
        }
        Ok(())
    }

    fn in_numbers(&mut self, command: Command, ctx: &mut Ctx) -> Result<bool> {
        match command {
            Command::Type => self.ask_for_patterns(ctx)?,
            Command::Larger | Command::Smaller => self.resize(command.step(), ctx)?,
            Command::Previous | Command::Next => {
                let patterns = self.state.spec.patterns.len();
                self.place.pattern = around(self.place.pattern, command.step(), patterns)
            }
            _ => {
                return Ok(!self.place.form.has_focus
                    && self.shows_a_grid()
                    && self.in_grid(command, ctx));
            }
        }
        Ok(true)
    }

    /// Moves the cursor in the grid of numbers. Returns false if the command is not such a move.
    fn in_grid(&mut self, command: Command, ctx: &Ctx) -> bool {
        let columns = self.layout.columns();
        let is_at_the_left = self.list.cursor() % columns == BigUint::ZERO;
        let by = match command {
            Command::Up if *self.list.cursor() < columns.into() => 0,
            Command::Up => -(columns as isize),
            Command::Down => columns as isize,
            Command::Left if !is_at_the_left => -1,
            Command::Right => 1,
            _ => return false,
        };
        step_list(self, by, ctx);
        true
    }

    fn in_history(&mut self, command: Command) -> bool {
        let at = self.state.chart.as_ref().map_or(0, |state| state.chart as usize);
        match command {
            Command::Left | Command::Right if self.place.form.has_focus => return false,
            Command::Previous | Command::Next | Command::Left | Command::Right => {
                self.show_chart(around(at, command.step(), Chart::all().count()))
            }
            Command::Back if self.place.form.has_focus => self.place.form.has_focus = false,
            Command::Back => self.state.chart = None,
            _ => return false,
        }
        true
    }

    /// The charts take the whole pane until their settings are asked for.
    fn open_charts(&mut self) {
        self.state.chart.get_or_insert_default();
        self.place.form.has_focus = false;
    }

    /// Moves the grid off a pattern that has gone.
    fn keep_to_a_pattern(&mut self) {
        self.place.pattern =
            self.place.pattern.min(self.state.spec.patterns.len().saturating_sub(1));
    }

    fn show_chart(&mut self, at: usize) {
        self.state.chart =
            Chart::all().nth(at).map(|chart| ChartState { chart, ..ChartState::default() });
        self.place.chart = Place::default();
    }
}

impl Pane for LotteryPane<'_> {
    fn restored(&mut self) {
        self.notes.clear();
        self.keep_to_a_pattern();
    }

    fn sync(&mut self, ctx: &mut Ctx) -> Result<()> {
        let wanted = self.state.list();
        if !self.shown().0.shows(&wanted, ctx.epoch) {
            let LotteryState { spec, chart, .. } = &mut **self.state;
            chart.take_if(|_| spec.history.is_none());
            for name in spec.drop_what_needs_more() {
                ctx.add(Tone::Note, format!("turned off the {name} filter, which needs a history"));
            }
        }
        self.keep_to_a_pattern();
        self.keep_cursor_in_form();
        let wanted = self.state.list();
        ctx.follow(SLOT, self.shown(), Some(wanted))?;
        // Leave out notes on prizes, which the figures cover, and notes that the other view has
        // shown.
        let other = if self.state.chart.is_some() { &self.list } else { &self.chart_list };
        let said = other.ready().map(|list| list.notes.clone()).unwrap_or_default();
        let mut notes = self.shown().0.take_new_notes();
        notes.retain(|note| note.setting != Some(Setting::Prizes) && !said.contains(note));
        if !notes.is_empty() {
            self.notes = notes_text(&notes);
        }
        Ok(())
    }

    fn show_fault(&mut self, _: &Error, _: &mut Ctx) {
        self.list.clear();
        self.chart_list.clear();
    }

    fn scopes(&self) -> Vec<Scope> {
        let view = if self.state.chart.is_some() { Scope::History } else { Scope::Lottery };
        vec![view, Scope::List, Scope::Sharing, Scope::Everywhere]
    }

    fn scopes_within_reach(&self) -> Vec<Scope> {
        vec![Scope::Lottery]
    }

    fn reach(&mut self, _: Scope, _: &mut Ctx) {
        self.state.chart = None;
    }

    fn run(&mut self, command: Command, ctx: &mut Ctx) -> Result<bool> {
        self.notes.clear();
        match self.state.chart {
            Some(_) => Ok(self.in_history(command)),
            None => self.in_numbers(command, ctx),
        }
    }

    fn click(&mut self, click: Click, ctx: &mut Ctx) -> Result<bool> {
        self.notes.clear();
        match click {
            Click::Cell(at, _) => self.show_chart(at),
            Click::Along(by) => _ = step_list(self, by, ctx),
            Click::Rows(by) if self.shows_a_grid() => {
                step_list(self, by * self.layout.columns() as isize, ctx);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn paste(&mut self, text: String, ctx: &mut Ctx) -> Result<()> {
        self.take_paste(text, ctx)
    }

    fn open(&mut self, path: PathBuf, ctx: &mut Ctx) -> Result<()> {
        // A dropped file is a prize table by its ending.
        match extension(&path) == "toml" {
            true => self.open_prizes(path, ctx),
            false => self.open_file(path, None, false, ctx),
        }
        Ok(())
    }

    fn list(&mut self) -> Option<(&mut ListView, &mut Place)> {
        Some(self.shown())
    }

    fn order(&mut self) -> &mut Order {
        let LotteryState { chart, order, .. } = &mut **self.state;
        chart.as_mut().map_or(order, |chart| &mut chart.order)
    }

    fn list_name(&self) -> &'static str {
        match &self.state.spec {
            _ if self.state.chart.is_some() => "the chart",
            spec if spec.drawn.is_some() => "the winners",
            spec if spec.tickets.is_some() => "the tickets",
            _ => "the numbers",
        }
    }

    fn sorts(&self) -> Vec<Entry<Answer>> {
        self.sort_entries()
    }

    fn sort_by(&mut self, column: &str) -> Result<()> {
        self.sort_by_column(column)
    }

    fn draw(&self, canvas: &mut Canvas, mut area: Rect, jobs: &Jobs) {
        let has_chart = self.state.chart.is_some();
        if !has_chart || self.place.form.has_focus || area.width >= 150 {
            let width = if has_chart { 34 } else { (area.width * 2 / 5).clamp(40, 60) };
            self.draw_editor(canvas, cut_left(&mut area, width), jobs);
        }
        if has_chart {
            self.draw_history(canvas, area, jobs)
        } else {
            self.draw_results(canvas, area, jobs)
        }
    }

    fn menus(&self) -> Menus {
        let mut menus = vec![(Command::Choose, self.view_menu()), (Command::Open, files::menu())];
        if self.state.chart.is_none() {
            menus.push((Command::AddRule, rules::menu::<LotteryLists>("Filter", |_| true)));
        }
        menus
    }

    fn hint(&self) -> String {
        let in_the_list = match self.state.chart {
            Some(_) => ABOUT_A_CHART,
            None => "Tab goes back to the editor, and m shows a grid or the history's charts",
        };
        self.form().about().unwrap_or(in_the_list.into())
    }
}
