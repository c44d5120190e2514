//! The Lottery pane: its state, and the commands that work on both of its sides.

mod editor;
mod files;
mod form;
mod results;

use std::path::PathBuf;

use itertools::Itertools;
use ratatui::layout::Rect;

use crate::error::{Result, bail};
use crate::io::show::first_few;
use crate::lottery::number::Digits;
use crate::lottery::pattern::{self, Pattern};
use crate::query::lottery::{Criterion, LotterySpec, Numbers};
use crate::query::order::Order;
use crate::tui::commands::{Command, Scope};
use crate::tui::jobs::{JobSlot, Jobs};
use crate::tui::overlay::{Menu, Prompt, around};
use crate::tui::pane::{Answer, Ctx, Pane, answer, menu_of};
use crate::tui::widgets::list::ListView;
use crate::tui::widgets::{Canvas, Click, cut_left};
use crate::tui::workspace::{FormLine, LotteryPlace, LotteryState, PaneId, Place, Workspace};

const SLOT: JobSlot = JobSlot::List(PaneId::Lottery);

#[derive(Default)]
pub(super) struct LotteryPane {
    spec: LotterySpec,
    order: Order,
    /// The list holds its own place.
    place: LotteryPlace,
    list: ListView,
}

impl LotteryPane {
    fn state(&self) -> LotteryState {
        let place = LotteryPlace { list: self.list.place(), ..self.place.clone() };
        LotteryState { spec: self.spec.clone(), order: self.order, place }
    }

    /// While a job makes the new numbers, these are the old ones.
    fn numbers(&self) -> Option<&Numbers> {
        self.list.rows_as()
    }

    /// The cursor stays with its number, unless it is still on the first row.
    fn switch_boxes(&mut self, ctx: &Ctx) {
        let row = self.list.current().filter(|row| row != &[0] && self.order.is_natural());
        let number = self.numbers().zip(row).map(|(numbers, row)| numbers.number(row));
        self.spec.boxed ^= true;
        let other = ctx.at_once(|resolver| self.spec.resolve(resolver)).ok();
        if let Some(rank) = other.zip(number).and_then(|(other, number)| other.rank(number)) {
            self.list.restore(&Place::new(rank.into(), None));
        }
    }

    /// Sets the game's length, and turns off the filters that were for another. Says which.
    fn set_digits(&mut self, digits: Digits) -> Vec<String> {
        if std::mem::replace(&mut self.spec.digits, digits) == digits {
            return Vec::new();
        }
        let unfit = self.spec.filters.iter_mut().filter(|filter| match &filter.test {
            Criterion::Values(values) => filter.on && values.test(digits).is_err(),
            Criterion::List(_) => filter.on,
        });
        let turn_off = unfit.map(|filter| {
            filter.on = false;
            format!(
                "turned off the {} filter, which is not for {digits} digits",
                filter.test.kind().name
            )
        });
        turn_off.collect()
    }

    /// The patterns that stay when numbers of `digits` digits come in. Beside `xxx` those would
    /// add nothing.
    fn patterns_to_keep(&self, digits: Digits) -> Vec<Pattern> {
        let stays =
            |pattern: &Pattern| pattern.digits() == digits && *pattern != Pattern::any(digits);
        self.spec.patterns.iter().copied().filter(stays).collect()
    }

    fn fate_of_patterns(&self, digits: Digits) -> Option<String> {
        let typed = self.patterns_to_keep(self.spec.digits);
        let named = first_few(&typed, typed.len());
        match (digits == self.spec.digits, typed.is_empty()) {
            (true, true) => None,
            (true, false) => Some(format!("beside {named}")),
            (false, true) => Some(format!("as a game of {digits} digits")),
            (false, false) => Some(format!("as a game of {digits} digits, in place of {named}")),
        }
    }

    fn set_patterns(&mut self, patterns: Vec<Pattern>, said: Option<String>, ctx: &mut Ctx) {
        let changes = self.set_digits(patterns.first().map_or(self.spec.digits, Pattern::digits));
        self.spec.patterns = patterns;
        self.spec.start_somewhere();
        ctx.say(said.into_iter().chain(changes).join("; "));
    }

    fn parse_patterns(&self, text: &str) -> Result<Vec<Pattern>> {
        pattern::parse_line(text, self.spec.list.as_ref().map(|_| self.spec.digits))
    }

    fn ask_for_patterns(&self, ctx: &mut Ctx) {
        let hint = "7 a digit, x any, E even, O odd, L low, H high, [0-4] a set, ABBA a shape";
        let keep = answer(|pane: &mut Self, text, ctx| {
            pane.parse_patterns(text).map(|patterns| pane.set_patterns(patterns, None, ctx))
        });
        ctx.ask(
            Prompt::new("Pattern", hint, keep)
                .prefilled(self.spec.patterns.iter().join(" "))
                .live(),
        );
    }

    fn resize(&mut self, by: isize, ctx: &mut Ctx) -> Result<()> {
        if self.spec.list.is_some() {
            bail!("your list has {} digits: remove it first, with x on its line", self.spec.digits);
        }
        let (digits, old) =
            (Digits::new(self.spec.digits.get().saturating_add_signed(by))?, &self.spec.patterns);
        let is_cut =
            old.iter().any(|&pattern| pattern.resized(digits).resized(pattern.digits()) != pattern);
        let said = is_cut.then(|| {
            format!("Cut the last position off {}: u undoes it", first_few(old, old.len()))
        });
        self.set_patterns(old.iter().map(|pattern| pattern.resized(digits)).collect(), said, ctx);
        Ok(())
    }

    fn on_either_side(&mut self, command: Command, ctx: &mut Ctx) -> Result<bool> {
        let pattern = |by| around(self.place.pattern, by, self.spec.patterns.len());
        match command {
            Command::TypePatterns => self.ask_for_patterns(ctx),
            Command::OtherSide => self.place.in_editor ^= true,
            Command::Left => self.place.in_editor = true,
            Command::ListBoxes => self.switch_boxes(ctx),
            Command::SetStake => {
                let keep = answer(|pane: &mut Self, text, _| {
                    text.parse().map(|stake| pane.spec.stake = stake)
                });
                let prompt = Prompt::new("Stake", "the money on each ticket, such as 0.50", keep);
                ctx.ask(prompt.prefilled(self.spec.stake).live());
            }
            Command::MoreDigits => self.resize(1, ctx)?,
            Command::FewerDigits => self.resize(-1, ctx)?,
            Command::PreviousPattern => self.place.pattern = pattern(-1),
            Command::NextPattern => self.place.pattern = pattern(1),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Moves the editor's cursor off a pattern or a line that has gone.
    fn keep_cursor_in_form(&mut self) {
        self.place.pattern = self.place.pattern.min(self.spec.patterns.len().saturating_sub(1));
        self.place.line = match self.place.line {
            line if self.lines().contains(&line) => line,
            FormLine::Filter(_) => FormLine::AddFilter,
            _ => FormLine::Patterns,
        };
    }
}

impl Pane for LotteryPane {
    fn save(&self, workspace: &mut Workspace) {
        workspace.lottery = self.state();
    }

    fn restore(&mut self, workspace: &Workspace) {
        LotteryState { spec: self.spec, order: self.order, place: self.place } =
            workspace.lottery.clone();
        self.list.restore(&self.place.list);
        self.keep_cursor_in_form();
    }

    fn sync(&mut self, ctx: &mut Ctx) -> Result<()> {
        self.keep_cursor_in_form();
        let wanted = self.state().list();
        ctx.follow(SLOT, &mut self.list, Some(wanted))?;
        ctx.add_notes(&self.list.take_new_notes());
        Ok(())
    }

    fn scopes(&self) -> Vec<Scope> {
        let line = if matches!(self.place.line, FormLine::Filter(_)) {
            Scope::Filter
        } else {
            Scope::Editor
        };
        let rest = [Scope::Lottery, Scope::List, Scope::Playing, Scope::Sharing, Scope::Everywhere];
        self.place.in_editor.then_some(line).into_iter().chain(rest).collect()
    }

    fn run(&mut self, command: Command, ctx: &mut Ctx) -> Result<bool> {
        self.place.in_editor &= !command.is_about_rows();
        Ok((self.place.in_editor && self.in_form(command, ctx)?)
            || self.on_either_side(command, ctx)?)
    }

    fn click(&mut self, click: Click, ctx: &mut Ctx) -> Result<bool> {
        let Click::Cell(column, line) = click else {
            self.place.in_editor = false;
            return Ok(false);
        };
        let line = self.lines().get(line).copied().unwrap_or(self.place.line);
        (self.place.in_editor, self.place.line, self.place.column) = (true, line, column);
        self.in_form(
            if let FormLine::Filter(_) = line { Command::SwitchFilter } else { Command::Switch },
            ctx,
        )
    }

    fn paste(&mut self, text: String, ctx: &mut Ctx) -> Result<()> {
        let is_short = text.trim().len() <= 30 && !text.trim().contains(['\r', '\n']);
        match is_short.then(|| self.parse_patterns(&text)) {
            Some(Ok(patterns)) if !patterns.is_empty() => {
                let digits = patterns[0].digits();
                let fate = self.fate_of_patterns(digits).unwrap_or("onto the Pattern line".into());
                let said = Some(format!("Pasted {fate}"));
                let kept = self.patterns_to_keep(digits);
                self.set_patterns(kept.into_iter().chain(patterns).unique().collect(), said, ctx);
            }
            _ => self.paste_table(text, ctx),
        }
        Ok(())
    }

    fn open(&mut self, path: PathBuf, ctx: &mut Ctx) -> Result<()> {
        self.open_any(path, ctx);
        Ok(())
    }

    fn list(&mut self) -> Option<&mut ListView> {
        Some(&mut self.list)
    }

    fn order(&mut self) -> &mut Order {
        &mut self.order
    }

    fn draw(&self, canvas: &mut Canvas, mut area: Rect, jobs: &Jobs) {
        let width = (area.width * 2 / 5).clamp(40, 60);
        self.draw_editor(canvas, cut_left(&mut area, width));
        self.draw_results(canvas, area, jobs);
    }

    fn menus(&self) -> Vec<(Command, Menu<Answer>)> {
        vec![
            (Command::AddFilter, form::filter_menu()),
            (Command::OpenFile, files::menu()),
            (
                Command::ChooseBet,
                menu_of("Bet", self.spec.bet, |pane: &mut Self, bet, _| pane.spec.bet = bet),
            ),
        ]
    }

    fn hint(&self) -> String {
        if self.place.in_editor {
            self.explanation()
        } else {
            "← or s goes back to the editor".to_owned()
        }
    }
}
