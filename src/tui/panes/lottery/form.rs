//! The editor's lines, and the commands that change them.

use itertools::Itertools;

use super::LotteryPane;
use crate::error::{Result, bail};
use crate::lottery::filter::{Filter, FilterKind, KINDS};
use crate::lottery::number::DigitSet;
use crate::lottery::pattern::Slot;
use crate::query::Input;
use crate::query::lottery::{Criterion, FilterSpec};
use crate::query::preview::{Draft, Purpose};
use crate::ring::around;
use crate::tui::commands::Command;
use crate::tui::opening;
use crate::tui::overlay::{Entry, Menu, Prompt};
use crate::tui::pane::{Answer, Ctx, answer};
use crate::tui::paths::{shown_path, typed_path};
use crate::tui::workspace::FormLine;

/// Each widening's name and explanation, in the order of [`LotteryPane::widenings`].
pub(super) const WIDENINGS: [(&str, &str); 3] = [
    ("any order", "Adds every order of each number's digits"),
    ("one-off", "Adds the numbers with each digit within one; 9 is next to 0"),
    ("mirror", "Adds each number with 5 added to every digit: 123 adds 678"),
];

pub(super) fn filter_menu() -> Menu<Answer> {
    let entry = |kind: &'static FilterKind| {
        let add = answer(move |pane: &mut LotteryPane, _, ctx| pane.add_filter(kind, ctx));
        Entry::new(kind.name, kind.explanation, add)
    };
    Menu::new("Filter", KINDS.iter().map(entry))
}

impl LotteryPane {
    pub(super) fn lines(&self) -> Vec<FormLine> {
        let spec = &self.spec;
        let mut lines = Vec::from_iter(spec.drawn.as_ref().map(|_| FormLine::Drawn));
        if spec.tickets.is_some() {
            lines.push(FormLine::Tickets);
            return lines;
        }
        lines.push(FormLine::Patterns);
        lines.extend(spec.list.as_ref().map(|_| FormLine::Listed));
        lines.extend(
            (0..spec.digits.get()).filter(|_| !spec.patterns.is_empty()).map(FormLine::Position),
        );
        lines.extend([FormLine::Pool, FormLine::Widen]);
        for at in 0..spec.filters.len() {
            lines.push(FormLine::Filter(at));
            lines.extend((!self.toggles(at).is_empty()).then_some(FormLine::Toggles(at)));
        }
        lines.push(FormLine::AddFilter);
        lines
    }

    /// The values of a filter that has few, and whether each is on.
    pub(super) fn toggles(&self, at: usize) -> Vec<(String, bool)> {
        match &self.spec.filters[at].test {
            Criterion::Values(filter) => filter.toggles(self.spec.digits).unwrap_or_default(),
            Criterion::List(_) => Vec::new(),
        }
    }

    /// How many places the cursor can take on a line.
    fn columns(&self, line: FormLine) -> usize {
        match line {
            FormLine::Position(_) | FormLine::Pool => 10,
            FormLine::Widen => WIDENINGS.len(),
            FormLine::Toggles(at) => self.toggles(at).len(),
            _ => 1,
        }
    }

    /// The cursor's column, limited to its line. `place.column` keeps the full value for the next
    /// longer line.
    pub(super) fn column(&self) -> usize {
        self.place.column.min(self.columns(self.place.line) - 1)
    }

    fn widenings(&mut self) -> [&mut bool; 3] {
        [&mut self.spec.any_order, &mut self.spec.one_off, &mut self.spec.mirror]
    }

    /// What the grid's pattern has at a position.
    pub(super) fn slot(&self, position: usize) -> Slot {
        self.spec.patterns[self.place.pattern].slots()[position]
    }

    pub(super) fn explanation(&self) -> String {
        match self.place.line {
            FormLine::Drawn => {
                "Only the tickets that win on this draw are listed; x lists them all"
            }
            FormLine::Tickets => {
                "Your own tickets: D checks them against a draw, and x puts them away"
            }
            FormLine::Patterns => {
                "Type a number, or press Enter for patterns such as x43; a paste brings a list"
            }
            FormLine::Toggles(_) => {
                "Space turns a value on or off, Enter keeps it alone, x removes the filter"
            }
            FormLine::Listed => "The numbers that you pasted or opened; x removes them",
            FormLine::Position(_) => {
                "The digits at this position: Space turns one on or off, Enter keeps it alone"
            }
            FormLine::Pool => "The digits that may appear at all: Space turns one on or off",
            FormLine::Widen => WIDENINGS[self.column()].1,
            FormLine::Filter(at) => self.spec.filters[at].test.kind().explanation,
            FormLine::AddFilter => "Enter adds a filter: sums, repeats, key digits and more",
        }
        .to_owned()
    }

    pub(super) fn in_form(&mut self, command: Command, ctx: &mut Ctx) -> Result<bool> {
        use Command::{EditLine, ResetLine, Switch};
        use FormLine::{Pool, Position, Toggles};
        let (lines, line, column) = (self.lines(), self.place.line, self.column());
        let beside = |by| {
            lines[around(
                lines.iter().position(|&other| other == line).unwrap_or(0),
                by,
                lines.len(),
            )]
        };
        match (command, line) {
            (Command::Up, _) => self.place.line = beside(-1),
            (Command::Down, _) => self.place.line = beside(1),
            (Command::Right, _) if column + 1 == self.columns(line) => self.place.in_editor = false,
            (Command::Right, _) => self.place.column = column + 1,
            (Command::Left, _) => self.place.column = column.saturating_sub(1),
            (Switch | EditLine, FormLine::Patterns) => self.ask_for_patterns(ctx)?,
            (Switch | EditLine, FormLine::Drawn | FormLine::Tickets) => self.ask_for_draw(ctx),
            (ResetLine, FormLine::Drawn) => self.spec.drawn = None,
            (ResetLine, FormLine::Tickets) => self.spec.tickets = None,
            (Switch, Toggles(at)) => self.toggle(at, |place, on| on != (place == column))?,
            (EditLine, Toggles(at)) => self.toggle(at, |place, _| place == column)?,
            (Switch | EditLine, FormLine::AddFilter) => ctx.ask(filter_menu()),
            (Switch | EditLine, FormLine::Widen) => *self.widenings()[column] ^= true,
            (Switch | EditLine, Position(at)) if matches!(self.slot(at), Slot::Shape(_)) => {
                bail!("this position is a letter of a shape: x frees it, and e edits the pattern")
            }
            (Switch, Position(_) | Pool) => self.allow(self.digits_of(line).toggled(column))?,
            (EditLine, Position(_) | Pool) => self.allow(DigitSet::only(column))?,
            (ResetLine, Position(_) | Pool) => self.allow(DigitSet::ALL)?,
            (ResetLine, FormLine::Patterns) => self.set_patterns(Vec::new(), None, ctx),
            (ResetLine, FormLine::Widen) => self.widenings().into_iter().for_each(|on| *on = false),
            (ResetLine, FormLine::Listed) => {
                self.spec.list = None;
                self.spec.start_somewhere();
            }
            (Command::SwitchFilter, FormLine::Filter(at)) => match &mut self.spec.filters[at] {
                FilterSpec { test: Criterion::Values(values), .. }
                    if values.test(self.spec.digits).is_err() =>
                {
                    bail!("this filter is not for {} digits: Enter edits it", self.spec.digits)
                }
                filter => filter.on ^= true,
            },
            (Command::KeepOrDrop, FormLine::Filter(at) | Toggles(at)) => {
                self.spec.filters[at].keep ^= true
            }
            (Command::EditFilter, FormLine::Filter(at)) => {
                self.ask_for_filter(self.spec.filters[at].test.kind(), at, ctx)
            }
            (Command::RemoveFilter | ResetLine, FormLine::Filter(at) | Toggles(at)) => {
                _ = self.spec.filters.remove(at)
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// The digits that are on in a line of the grid.
    pub(super) fn digits_of(&self, line: FormLine) -> DigitSet {
        match line {
            FormLine::Position(position) => self.slot(position).digits(),
            _ => self.spec.pool,
        }
    }

    /// Sets the digits of the cursor's line of the grid.
    fn allow(&mut self, digits: DigitSet) -> Result<()> {
        match self.place.line {
            _ if digits == DigitSet::NONE => {
                bail!("at least one digit must stay on: turn another on first, or press x for all")
            }
            FormLine::Position(position) => {
                self.spec.patterns[self.place.pattern].set(position, digits)
            }
            _ => self.spec.pool = digits,
        }
        Ok(())
    }

    /// `is_on` takes each value's place, and whether it is on now.
    fn toggle(&mut self, at: usize, is_on: impl Fn(usize, bool) -> bool) -> Result<()> {
        let toggles = self.toggles(at).into_iter().enumerate();
        let values =
            toggles.filter(|(place, toggle)| is_on(*place, toggle.1)).map(|(_, it)| it.0).join(",");
        if values.is_empty() {
            bail!(
                "at least one value must stay on: turn another on first, or press x to remove the filter"
            );
        } else if let Criterion::Values(filter) = &mut self.spec.filters[at].test {
            filter.values = values;
        }
        Ok(())
    }

    /// A filter with few values starts with them all on, as the digits of the grid do.
    fn add_filter(&mut self, kind: &'static FilterKind, ctx: &mut Ctx) -> Result<()> {
        self.refuse_with_tickets()?;
        let (at, digits) = (self.spec.filters.len(), self.spec.digits);
        if kind.needs_a_history() && self.spec.own_history().is_none() {
            bail!("{} needs past draws of {digits} digits: o opens a history", kind.name);
        }
        let Some(choices) = kind.choices(digits.get()) else {
            self.ask_for_filter(kind, at, ctx);
            return Ok(());
        };
        self.put_filter(Criterion::Values(Filter::typed(kind, &choices.join(","))), at);
        (self.place.line, self.place.column) = (FormLine::Toggles(at), 0);
        Ok(())
    }

    /// Asks for the values of the filter at `at`, which may be a new last one.
    fn ask_for_filter(&self, kind: &'static FilterKind, at: usize, ctx: &mut Ctx) {
        let mut hint = format!("{}. Try {}", kind.explanation, kind.example);
        hint += if kind.takes_positions() {
            ". Start with @12= to test only positions 1 and 2"
        } else {
            ""
        };
        let keep = answer(move |pane: &mut Self, text, ctx| {
            if !kind.reads_a_file() {
                pane.put_filter(Criterion::Values(Filter::typed(kind, text)), at);
                return Ok(());
            }
            let mut draft = Draft::new(Input::file(typed_path(text)?), Purpose::Numbers);
            draft.hints.digits = Some(pane.spec.digits);
            ctx.reread_files();
            opening::start(
                ctx,
                |_| Ok(draft),
                move |pane: &mut Self, draft, _| {
                    pane.put_filter(Criterion::List(draft.from), at);
                    Ok(())
                },
            );
            Ok(())
        });
        let old = self.spec.filters.get(at).map(|filter| match &filter.test {
            Criterion::Values(filter) => filter.as_typed(),
            Criterion::List(from) => from.path().map(shown_path).unwrap_or_default(),
        });
        let prompt = Prompt::new(kind.name, &hint, keep).prefilled(old.unwrap_or_default());
        ctx.ask(if kind.reads_a_file() { prompt.for_a_file() } else { prompt.live() });
    }

    fn put_filter(&mut self, test: Criterion, at: usize) {
        let filters = &mut self.spec.filters;
        match filters.get_mut(at) {
            Some(old) => (old.test, old.on) = (test, true),
            None => filters.push(FilterSpec { keep: true, on: true, test }),
        }
        (self.place.line, self.place.in_editor) =
            (FormLine::Filter(at.min(filters.len() - 1)), true);
    }
}
