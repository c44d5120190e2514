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
use crate::tui::pane::{Ctx, Derived, Menus, Pane, Tone, View, notes_text, step_list};
use crate::tui::widgets::grid::Grid;
use crate::tui::widgets::list::ListView;
use crate::tui::widgets::{Canvas, Click, cut_left};
use crate::tui::workspace::{ChartState, LineName, LotteryPlace, LotteryState, PaneId, Place};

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

    fn on_either_side(&mut self, command: Command, ctx: &mut Ctx) -> Result<bool> {
        let pattern = |by| around(self.place.pattern, by, self.state.spec.patterns.len());
        match command {
            Command::TypePatterns | Command::TypeDigits => self.ask_for_patterns(ctx)?,
            Command::CheckTickets => self.ask_for_draw(ctx),
            Command::NarrowHistory => self.ask_for_window(ctx)?,
            Command::OtherSide => self.place.form.has_focus ^= true,
            Command::Left => self.place.form.has_focus = true,
            Command::ListBoxes => self.switch_boxes(ctx),
            Command::SetStake => self.ask_for_stake(ctx),
            Command::MoreDigits => self.resize(1, ctx)?,
            Command::FewerDigits => self.resize(-1, ctx)?,
            Command::PreviousPattern => self.place.pattern = pattern(-1),
            Command::NextPattern => self.place.pattern = pattern(1),
            _ => return Ok(false),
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

    fn in_history(&mut self, command: Command, ctx: &mut Ctx) -> Result<bool> {
        let at = self.state.chart.as_ref().map_or(0, |state| state.chart as usize);
        let beside = |by| around(at, by, Chart::all().count());
        match command {
            Command::Left => self.show_chart(beside(-1)),
            Command::Right => self.show_chart(beside(1)),
            Command::CloseReport => self.state.chart = None,
            Command::NarrowHistory => self.ask_for_window(ctx)?,
            _ => return Ok(false),
        }
        Ok(true)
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
        let line: &[Scope] = match self.place.form.focused().filter(|_| self.state.chart.is_none())
        {
            None => &[],
            Some(LineName::Rule(_)) => &[Scope::Filter],
            Some(LineName::RuleValues(_)) => &[Scope::Editor, Scope::Filter],
            Some(line) if *line == "patterns".into() => &[Scope::PatternLine, Scope::Editor],
            _ => &[Scope::Editor],
        };
        let view = if self.state.chart.is_some() { Scope::History } else { Scope::Lottery };
        [line, &[view, Scope::List, Scope::Playing, Scope::Sharing, Scope::Everywhere]].concat()
    }

    fn run(&mut self, command: Command, ctx: &mut Ctx) -> Result<bool> {
        self.notes.clear();
        if self.state.chart.is_some() {
            return self.in_history(command, ctx);
        }
        let is_in_grid = !self.place.form.has_focus && self.shows_a_grid();
        Ok(self.run_in_form(command, ctx)?
            || (is_in_grid && self.in_grid(command, ctx))
            || self.on_either_side(command, ctx)?)
    }

    fn click(&mut self, click: Click, ctx: &mut Ctx) -> Result<bool> {
        self.notes.clear();
        let by = match click {
            Click::Cell(at, _) if self.state.chart.is_some() => {
                self.show_chart(at);
                return Ok(true);
            }
            Click::Line(line, column) => return self.click_in_form(line, column, ctx),
            Click::Along(by) => by,
            Click::Rows(by) if self.shows_a_grid() => by * self.layout.columns() as isize,
            Click::Rows(by) => by,
            _ => 0,
        };
        self.place.form.has_focus &= self.state.chart.is_some();
        step_list(self, by, ctx);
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

    fn draw(&self, canvas: &mut Canvas, mut area: Rect, jobs: &Jobs) {
        if self.state.chart.is_some() {
            return self.draw_history(canvas, area, jobs);
        }
        let width = (area.width * 2 / 5).clamp(40, 60);
        self.draw_editor(canvas, cut_left(&mut area, width), jobs);
        self.draw_results(canvas, area, jobs);
    }

    fn menus(&self) -> Menus {
        let mut menus = vec![
            (Command::ChooseView, self.view_menu()),
            (Command::OpenFile, files::menu()),
            (Command::SortRows, self.sort_menu()),
        ];
        if self.state.chart.is_none() {
            menus.extend([
                (Command::AddFilter, rules::menu::<LotteryLists>("Filter", |_| true)),
                (Command::ChooseBet, self.bet_menu()),
            ]);
        }
        menus
    }

    fn hint(&self) -> String {
        if self.state.chart.is_some() {
            return "skip: draws since it last fell. Past draws do not change the next one's odds."
                .into();
        }
        let in_the_list =
            "← or s goes back to the editor, and m shows a grid or the history's charts";
        self.form().about().unwrap_or(in_the_list.into())
    }
}
