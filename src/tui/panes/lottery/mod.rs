//! The Lottery pane: its state, and the keys that work on both of its sides.

mod editor;
mod files;
mod form;
mod results;

use std::sync::Arc;

use itertools::Itertools;
use ratatui::layout::Rect;

use self::form::Field;
use crate::error::{Result, bail};
use crate::io::show::first_few;
use crate::lottery::money::Bet;
use crate::lottery::number::Digits;
use crate::lottery::pattern::{self, Pattern};
use crate::lottery::selection::Recipe;
use crate::progress::Progress;
use crate::query::Rows;
use crate::query::lottery::{LotteryQuery, Numbers};
use crate::tui::jobs::Jobs;
use crate::tui::keys::{Action, Scope, around};
use crate::tui::pane::{Ctx, Pane, answer};
use crate::tui::prompt::Prompt;
use crate::tui::widgets::list::ListView;
use crate::tui::widgets::{Canvas, cut_left};

#[derive(Clone)]
pub(super) struct Lottery {
    numbers: Arc<Numbers>,
    list: ListView,
    in_editor: bool,
    /// The editor's cursor.
    field: Field,
    column: usize,
    /// The pattern that the grid shows.
    pattern: usize,
}

impl Lottery {
    pub(super) fn new() -> Self {
        let all = Self::of(LotteryQuery::new(Recipe::everything(Digits::THREE)));
        Self { in_editor: true, field: Field::Position(0), ..all }
    }

    pub(super) fn of(query: LotteryQuery) -> Self {
        let numbers = Arc::new(query.numbers());
        Self {
            list: ListView::new(numbers.clone()),
            numbers,
            in_editor: false,
            field: Field::Patterns,
            column: 0,
            pattern: 0,
        }
    }

    fn query(&self) -> &LotteryQuery {
        &self.numbers.query
    }

    fn recipe(&self) -> &Recipe {
        &self.query().recipe
    }

    /// Edits which numbers are listed.
    fn change(&mut self, edit: impl FnOnce(&mut LotteryQuery)) {
        let mut query = self.query().clone();
        edit(&mut query);
        self.list_numbers(query.numbers());
        self.pattern = self.pattern.min(self.recipe().patterns.len().saturating_sub(1));
        if !self.fields().contains(&self.field) {
            self.field = if matches!(self.field, Field::Filter(_)) {
                Field::AddFilter
            } else {
                Field::Patterns
            };
        }
    }

    /// Edits how the same numbers are shown or priced.
    fn restate(&mut self, edit: impl FnOnce(&mut LotteryQuery)) {
        let mut query = self.query().clone();
        edit(&mut query);
        self.list_numbers(Numbers { query, selection: self.numbers.selection.clone() });
    }

    /// The cursor stays with its number, unless it is still on the first row.
    fn switch_boxes(&mut self, ctx: &Ctx) {
        let row = self.list.current().filter(|row| row != &[0]);
        let number = row.map(|row| self.recipe().digits.spell(self.numbers.number(row)));
        self.restate(|query| query.boxed ^= true);
        if let Some(Ok(rank)) =
            number.map(|number| self.numbers.find(&number, &Progress::default()))
        {
            self.list.go_to(rank, ctx.page);
        }
    }

    fn list_numbers(&mut self, numbers: Numbers) {
        self.numbers = Arc::new(numbers);
        self.list.replace(self.numbers.clone());
    }

    /// Edits the numbers, which then have `digits` digits. Returns what else that changed.
    fn change_game(&mut self, digits: Digits, edit: impl FnOnce(&mut LotteryQuery)) -> Vec<String> {
        let mut notes = Vec::new();
        self.change(|query| {
            query.recipe.digits = digits;
            edit(query);
            for filter in
                query.recipe.filters.iter_mut().filter(|filter| filter.on && !filter.fits(digits))
            {
                filter.on = false;
                notes.push(format!(
                    "turned off the {} filter, which is not for {digits} digits",
                    filter.kind.name
                ));
            }
        });
        notes
    }

    /// The patterns that stay when numbers of `digits` digits come in. Beside `xxx` those would
    /// add nothing.
    fn patterns_to_keep(&self, digits: Digits) -> Vec<Pattern> {
        self.recipe()
            .patterns
            .iter()
            .copied()
            .filter(|pattern| pattern.digits() == digits && *pattern != Pattern::any(digits))
            .collect()
    }

    fn fate_of_patterns(&self, digits: Digits) -> Option<String> {
        let typed = self.patterns_to_keep(self.recipe().digits);
        let named = first_few(&typed, typed.len());
        match (digits == self.recipe().digits, typed.is_empty()) {
            (true, true) => None,
            (true, false) => Some(format!("beside {named}")),
            (false, true) => Some(format!("as a game of {digits} digits")),
            (false, false) => Some(format!("as a game of {digits} digits, in place of {named}")),
        }
    }

    fn set_patterns(&mut self, mut patterns: Vec<Pattern>, said: Option<String>, ctx: &mut Ctx) {
        let digits = patterns.first().map_or(self.recipe().digits, Pattern::digits);
        if patterns.is_empty() && self.recipe().listed.is_none() {
            patterns.push(Pattern::any(digits));
        }
        let changes = self.change_game(digits, |query| query.recipe.patterns = patterns);
        ctx.say(said.into_iter().chain(changes).join("; "));
    }

    fn parse_patterns(&self, text: &str) -> Result<Vec<Pattern>> {
        pattern::parse_line(text, self.recipe().listed.as_ref().map(|_| self.recipe().digits))
    }

    fn edit_patterns(&self, ctx: &mut Ctx) {
        let hint = "7 a digit, x any, E even, O odd, L low, H high, [0-4] a set, ABBA a shape";
        let keep = answer(|pane: &mut Self, text, ctx| {
            pane.parse_patterns(text).map(|patterns| pane.set_patterns(patterns, None, ctx))
        });
        ctx.prompt = Some(
            Prompt::new("Pattern", hint, keep)
                .holding(self.recipe().patterns.iter().join(" "))
                .live(),
        );
    }

    fn on_either_side(&mut self, action: Action, ctx: &mut Ctx) -> Result<bool> {
        match action {
            Action::Edit => self.edit_patterns(ctx),
            Action::AddFilter => ctx.menu = Some(form::filter_menu()),
            Action::Open => ctx.menu = Some(files::menu()),
            Action::Side => self.in_editor ^= true,
            Action::Horizontal(..0) => self.in_editor = true,
            Action::Boxes => self.switch_boxes(ctx),
            Action::Bet => {
                let mut bets = Bet::ALL.into_iter().circular_tuple_windows();
                self.restate(|query| {
                    query.bet =
                        bets.find(|(bet, _)| *bet == query.bet).map_or(query.bet, |(_, next)| next)
                });
            }
            Action::Stake => {
                let keep = answer(|pane: &mut Self, text, _| {
                    text.parse().map(|stake| pane.restate(|query| query.stake = stake))
                });
                ctx.prompt = Some(
                    Prompt::new("Stake", "the money on each ticket, such as 0.50", keep)
                        .holding(self.query().stake)
                        .live(),
                );
            }
            Action::Size(_) if self.recipe().listed.is_some() => {
                bail!(
                    "your list has {} digits: remove it first, with x on its line",
                    self.recipe().digits
                )
            }
            Action::Size(by) => {
                let digits = Digits::new(self.recipe().digits.get().saturating_add_signed(by))?;
                let old = &self.recipe().patterns;
                let is_cut = old
                    .iter()
                    .any(|&pattern| pattern.resized(digits).resized(pattern.digits()) != pattern);
                let said = is_cut
                    .then(|| format!("Cut the last position off {}", first_few(old, old.len())));
                self.set_patterns(
                    old.iter().map(|pattern| pattern.resized(digits)).collect(),
                    said,
                    ctx,
                );
            }
            Action::Pattern(by) => {
                self.pattern = around(self.pattern, by, self.recipe().patterns.len().max(1));
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}

impl Pane for Lottery {
    fn scopes(&self) -> Vec<Scope> {
        let line =
            if matches!(self.field, Field::Filter(_)) { Scope::Filter } else { Scope::Editor };
        self.in_editor
            .then_some(line)
            .into_iter()
            .chain([Scope::Lottery, Scope::List, Scope::Everywhere])
            .collect()
    }

    fn act(&mut self, action: Action, ctx: &mut Ctx) -> Result<bool> {
        // What is done to the list is meant to be seen, and the arrows should then go on with it.
        self.in_editor = match action {
            Action::Cell(..) => true,
            Action::Scroll(_)
            | Action::Page(_)
            | Action::First
            | Action::Last
            | Action::GoTo
            | Action::Find
            | Action::Random
            | Action::Range => false,
            _ => self.in_editor,
        };
        Ok((self.in_editor && self.in_form(action, ctx)?) || self.on_either_side(action, ctx)?)
    }

    fn paste(&mut self, text: String, ctx: &mut Ctx) -> Result<()> {
        let is_short = text.trim().len() <= 30 && text.trim().lines().count() == 1;
        match is_short.then(|| self.parse_patterns(&text)) {
            Some(Ok(patterns)) if !patterns.is_empty() => {
                let digits = patterns[0].digits();
                let said = self.fate_of_patterns(digits).map(|fate| format!("Pasted {fate}"));
                let kept = self.patterns_to_keep(digits);
                self.set_patterns(kept.into_iter().chain(patterns).unique().collect(), said, ctx);
            }
            _ => self.paste_list(text, ctx),
        }
        Ok(())
    }

    fn list(&mut self) -> Option<&mut ListView> {
        Some(&mut self.list)
    }

    fn draw(&self, canvas: &mut Canvas, mut area: Rect, _: &Jobs) {
        let width = (area.width * 2 / 5).clamp(40, 60);
        self.draw_editor(canvas, cut_left(&mut area, width));
        self.draw_results(canvas, area);
    }

    fn fork(&self) -> Box<dyn Pane> {
        Box::new(self.clone())
    }

    fn hint(&self) -> String {
        if self.in_editor {
            self.explanation()
        } else {
            "← or s goes back to the editor".to_owned()
        }
    }
}
