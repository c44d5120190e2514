//! The Lottery pane: its state, and the commands that work on both of its sides.

mod choices;
mod editor;
mod figures;
mod files;
mod form;
mod history;
mod patterns;
mod results;

use std::path::PathBuf;

use ratatui::layout::Rect;

use crate::error::{Error, Result, Setting, bail};
use crate::generate::BigUint;
use crate::lottery::charts::Chart;
use crate::lottery::play::Play;
use crate::named::Named;
use crate::query::lottery::{Account, LotterySpec, Numbers, PrizeSource, account_of};
use crate::query::order::Order;
use crate::ring::around;
use crate::tui::commands::{Command, Scope};
use crate::tui::jobs::{JobSlot, Jobs};
use crate::tui::overlay::Menu;
use crate::tui::pane::{Answer, Ctx, Pane, Tone, notes_text, step_list};
use crate::tui::widgets::grid::Grid;
use crate::tui::widgets::list::ListView;
use crate::tui::widgets::{Canvas, Click, cut_left};
use crate::tui::workspace::{
    ChartState, FormLine, LotteryPlace, LotteryState, PaneId, Place, Workspace,
};

const SLOT: JobSlot = JobSlot::List(PaneId::Lottery);

#[derive(Default)]
pub(super) struct LotteryPane {
    spec: LotterySpec,
    order: Order,
    grid: bool,
    chart: Option<ChartState>,
    /// The editor's cursor. `place.list` and `place.chart` are out of date, because the lists hold
    /// those cursors.
    place: LotteryPlace,
    list: ListView,
    chart_list: ListView,
    layout: Grid,
    /// The notes from reading the files. They are shown until the next command.
    notes: String,
}

impl LotteryPane {
    fn state(&self) -> LotteryState {
        let (list, chart) = (self.list.place(), self.chart_list.place());
        let place = LotteryPlace { list, chart, ..self.place.clone() };
        let (spec, chart) = (self.spec.clone(), self.chart.clone());
        LotteryState { spec, order: self.order, grid: self.grid, chart, place }
    }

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
        self.spec.bet.play().or(in_the_table).unwrap_or_default()
    }

    fn set_prizes(&mut self, prizes: Option<PrizeSource>) {
        self.spec.set_prizes(prizes, self.unit());
    }

    fn shown(&mut self) -> &mut ListView {
        if self.chart.is_some() { &mut self.chart_list } else { &mut self.list }
    }

    fn shows_a_grid(&self) -> bool {
        self.grid && self.chart.is_none() && self.numbers().is_some()
    }

    fn refuse_with_tickets(&self) -> Result<()> {
        if self.spec.tickets.is_some() {
            bail!(
                "that is for a list of numbers: first put your tickets away, with x on their line"
            );
        }
        Ok(())
    }

    fn on_either_side(&mut self, command: Command, ctx: &mut Ctx) -> Result<bool> {
        let pattern = |by| around(self.place.pattern, by, self.spec.patterns.len());
        match command {
            Command::TypePatterns | Command::TypeDigits => self.ask_for_patterns(ctx)?,
            Command::CheckTickets => self.ask_for_draw(ctx),
            Command::NarrowHistory => self.ask_for_window(ctx)?,
            Command::OtherSide => self.place.in_editor ^= true,
            Command::Left => self.place.in_editor = true,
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
        let at = self.chart.as_ref().map_or(0, |state| state.chart as usize);
        let beside = |by| around(at, by, Chart::all().count());
        match command {
            Command::Left => self.show_chart(beside(-1)),
            Command::Right => self.show_chart(beside(1)),
            Command::CloseReport => self.chart = None,
            Command::NarrowHistory => self.ask_for_window(ctx)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn show_chart(&mut self, at: usize) {
        self.chart =
            Chart::all().nth(at).map(|chart| ChartState { chart, ..ChartState::default() });
        self.chart_list.restore(&Place::default());
    }

    /// Moves the editor's cursor off a pattern or a line that has gone.
    fn keep_cursor_in_form(&mut self) {
        self.place.pattern = self.place.pattern.min(self.spec.patterns.len().saturating_sub(1));
        let lines = self.lines();
        let instead = match self.place.line {
            FormLine::Toggles(at) if lines.contains(&FormLine::Filter(at)) => FormLine::Filter(at),
            FormLine::Filter(_) | FormLine::Toggles(_) => FormLine::AddFilter,
            // Avoid the Pattern line, where the keys 1 to 4 type digits instead of changing panes.
            _ if self.spec.list.is_some() => FormLine::Listed,
            _ => FormLine::Position(0),
        };
        let mut wanted = [self.place.line, instead].into_iter();
        self.place.line = wanted.find(|line| lines.contains(line)).unwrap_or(FormLine::Tickets);
    }
}

impl Pane for LotteryPane {
    fn save(&self, workspace: &mut Workspace) {
        workspace.lottery = self.state();
    }

    fn restore(&mut self, workspace: &Workspace) {
        LotteryState {
            spec: self.spec,
            order: self.order,
            grid: self.grid,
            chart: self.chart,
            place: self.place,
        } = workspace.lottery.clone();
        self.list.restore(&self.place.list);
        self.chart_list.restore(&self.place.chart);
        self.notes.clear();
        self.keep_cursor_in_form();
    }

    fn sync(&mut self, ctx: &mut Ctx) -> Result<()> {
        self.chart.take_if(|_| self.spec.history.is_none());
        for name in self.spec.drop_what_needs_more() {
            ctx.add(Tone::Note, format!("turned off the {name} filter, which needs a history"));
        }
        self.keep_cursor_in_form();
        let wanted = self.state().list();
        ctx.follow(SLOT, self.shown(), Some(wanted))?;
        // Leave out notes on prizes, which the figures cover, and notes that the other view has
        // shown.
        let other = if self.chart.is_some() { &self.list } else { &self.chart_list };
        let said = other.ready().map(|list| list.notes.clone()).unwrap_or_default();
        let mut notes = self.shown().take_new_notes();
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
        let line: &[Scope] = match self.place.line {
            _ if self.chart.is_some() || !self.place.in_editor => &[],
            FormLine::Filter(_) => &[Scope::Filter],
            FormLine::Toggles(_) => &[Scope::Editor, Scope::Filter],
            FormLine::Patterns => &[Scope::PatternLine, Scope::Editor],
            _ => &[Scope::Editor],
        };
        let view = if self.chart.is_some() { Scope::History } else { Scope::Lottery };
        [line, &[view, Scope::List, Scope::Playing, Scope::Sharing, Scope::Everywhere]].concat()
    }

    fn run(&mut self, command: Command, ctx: &mut Ctx) -> Result<bool> {
        self.notes.clear();
        if self.chart.is_some() {
            return self.in_history(command, ctx);
        }
        self.place.in_editor &= !command.is_about_rows();
        let is_taken = match self.place.in_editor {
            true => self.in_form(command, ctx)?,
            false => self.shows_a_grid() && self.in_grid(command, ctx),
        };
        Ok(is_taken || self.on_either_side(command, ctx)?)
    }

    fn click(&mut self, click: Click, ctx: &mut Ctx) -> Result<bool> {
        self.notes.clear();
        let by = match click {
            Click::Cell(at, _) if self.chart.is_some() => {
                self.show_chart(at);
                return Ok(true);
            }
            Click::Cell(column, line) => {
                let line = self.lines().get(line).copied().unwrap_or(self.place.line);
                (self.place.in_editor, self.place.line, self.place.column) = (true, line, column);
                let is_filter = matches!(line, FormLine::Filter(_));
                return self
                    .in_form(if is_filter { Command::SwitchFilter } else { Command::Switch }, ctx);
            }
            Click::Along(by) => by,
            Click::Rows(by) if self.shows_a_grid() => by * self.layout.columns() as isize,
            Click::Rows(by) => by,
            _ => 0,
        };
        self.place.in_editor &= self.chart.is_some();
        step_list(self, by, ctx);
        Ok(true)
    }

    fn paste(&mut self, text: String, ctx: &mut Ctx) -> Result<()> {
        self.take_paste(text, ctx)
    }

    fn open(&mut self, path: PathBuf, ctx: &mut Ctx) -> Result<()> {
        self.open_any(path, ctx);
        Ok(())
    }

    fn list(&mut self) -> Option<&mut ListView> {
        Some(self.shown())
    }

    fn order(&mut self) -> &mut Order {
        self.chart.as_mut().map_or(&mut self.order, |chart| &mut chart.order)
    }

    fn draw(&self, canvas: &mut Canvas, mut area: Rect, jobs: &Jobs) {
        if self.chart.is_some() {
            return self.draw_history(canvas, area, jobs);
        }
        let width = (area.width * 2 / 5).clamp(40, 60);
        self.draw_editor(canvas, cut_left(&mut area, width), jobs);
        self.draw_results(canvas, area, jobs);
    }

    fn menus(&self) -> Vec<(Command, Menu<Answer>)> {
        let mut menus = vec![
            (Command::ChooseView, self.view_menu()),
            (Command::OpenFile, files::menu()),
            (Command::SortRows, self.sort_menu()),
        ];
        if self.chart.is_none() {
            menus.extend([
                (Command::AddFilter, form::filter_menu()),
                (Command::ChooseBet, self.bet_menu()),
            ]);
        }
        menus
    }

    fn hint(&self) -> String {
        match self.place.in_editor {
            _ if self.chart.is_some() => {
                "skip: draws since it last fell. Past draws do not change the next one's odds."
                    .to_owned()
            }
            true => self.explanation(),
            false => "← or s goes back to the editor, and m shows a grid or the history's charts"
                .to_owned(),
        }
    }
}
