//! One line of a form: its label, its value, and what each key does to that value.

use std::any::Any;
use std::rc::Rc;
use std::time::Instant;

use ratatui::style::Style;
use ratatui::text::Span;

use crate::error::Result;
use crate::named::Named;
use crate::tui::commands::Command;
use crate::tui::jobs::Jobs;
use crate::tui::overlay::{Prompt, Typing};
use crate::tui::pane::{Action, Ctx, Derived, Pane, View, answer, downcast, view_of};
use crate::tui::theme::{ACCENT, STRONG};
use crate::tui::widgets::span;
use crate::tui::workspace::{LineName, Shared};

/// What a person asks of a line.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Press {
    Edit,
    /// On a line that has nothing to switch, this edits.
    Switch,
    Reset,
    /// Changes a rule between keep and drop.
    Invert,
}

/// What a value may need to know when it is drawn.
pub(crate) struct Room<'a> {
    /// The columns after the label.
    pub(crate) width: usize,
    /// The rows that the form would leave empty.
    pub(crate) spare: usize,
    pub(crate) jobs: &'a Jobs,
    pub(crate) now: Instant,
}

/// It is given the cursor's column.
type Act = Rc<dyn Fn(&mut dyn Pane, usize, &mut Ctx) -> Result<()>>;
type Rows<'a> = Box<dyn Fn(&Room) -> Vec<Vec<Span<'static>>> + 'a>;
/// Where a line's value is among a pane's choices.
type Field<S, T> = fn(&mut S) -> &mut T;

pub(super) enum Value<'a> {
    Text(Rows<'a>),
    /// Cells that the cursor goes along, so far from the left. The function gives the columns for
    /// each, from the widths of the form and of the cell's text.
    Cells(Vec<Span<'static>>, u16, fn(u16, u16) -> u16),
}

pub(crate) struct Line<'a> {
    pub(super) name: LineName,
    pub(super) label: String,
    pub(super) about: &'static str,
    pub(super) value: Value<'a>,
    /// For a line that is shown only while it is set, whether it is.
    pub(super) is_set: Option<bool>,
    /// Whether an empty row comes before it, where there is room.
    pub(super) starts_a_group: bool,
    acts: Vec<(Press, Act)>,
}

impl<'a> Line<'a> {
    /// `about` is for the status line. Without it the line is a heading, which the cursor skips.
    pub(crate) fn new(name: impl Into<LineName>, label: &str, about: &'static str) -> Self {
        let (name, label, value) = (name.into(), label.into(), Value::Text(Box::new(|_| vec![])));
        Self { name, label, about, value, is_set: None, starts_a_group: false, acts: Vec::new() }
    }

    /// A line that only runs a command.
    pub(crate) fn button(
        name: impl Into<LineName>,
        text: &'static str,
        about: &'static str,
        command: Command,
    ) -> Self {
        Self::new(name, "", about).styled(text, ACCENT).running(Press::Edit, command)
    }

    pub(crate) fn showing(self, text: impl ToString) -> Self {
        self.styled(text, STRONG)
    }

    pub(crate) fn styled(self, text: impl ToString, style: Style) -> Self {
        let text = span(text.to_string(), style);
        self.drawn(move |_| vec![vec![text.clone()]])
    }

    /// For a value that depends on the room that it has, or on a job. It may take several rows.
    pub(crate) fn drawn(self, rows: impl Fn(&Room) -> Vec<Vec<Span<'static>>> + 'a) -> Self {
        Self { value: Value::Text(Box::new(rows)), ..self }
    }

    pub(crate) fn cells(
        self,
        cells: impl Iterator<Item = Span<'static>>,
        indent: u16,
        pitch: fn(u16, u16) -> u16,
    ) -> Self {
        Self { value: Value::Cells(cells.collect(), indent, pitch), ..self }
    }

    /// Shows `text`, and leaves the line out while that is empty.
    pub(crate) fn optional(self, text: &str) -> Self {
        Self { is_set: Some(!text.is_empty()), ..self.showing(text) }
    }

    pub(crate) fn after_a_gap(self, starts_a_group: bool) -> Self {
        Self { starts_a_group, ..self }
    }

    /// Says what a press does, in place of what it did before.
    pub(crate) fn on<D: Derived>(
        self,
        press: Press,
        act: impl Fn(&mut View<D>, usize, &mut Ctx) -> Result<()> + 'static,
    ) -> Self {
        self.acting(press, Rc::new(move |pane, column, ctx| act(&mut view_of(pane), column, ctx)))
    }

    pub(crate) fn running(self, press: Press, command: Command) -> Self {
        let run: Act = Rc::new(move |_, _, ctx| {
            ctx.actions.push(Action::Run(command));
            Ok(())
        });
        self.acting(press, run)
    }

    /// For a press that only changes the pane's choices, and cannot fail.
    pub(crate) fn changing<S: Any + Clone>(
        self,
        press: Press,
        change: impl Fn(&mut S, usize) + 'static,
    ) -> Self {
        let act: Act = Rc::new(move |pane, column, _| {
            let ([state, ..], _) = pane.parts();
            change(downcast::<Shared<S>>(state), column);
            Ok(())
        });
        self.acting(press, act)
    }

    fn acting(mut self, press: Press, act: Act) -> Self {
        self.acts.push((press, act));
        self
    }

    /// `x` gives the field its default.
    pub(crate) fn resets<S: Any + Clone + Default, T: Clone + 'static>(
        self,
        field: Field<S, T>,
    ) -> Self {
        self.changing(Press::Reset, move |state, _| {
            *field(state) = field(&mut S::default()).clone()
        })
    }

    /// A value that is on or off. It is shown as `yes` if `is_on`.
    pub(crate) fn switch<S: Any + Clone + Default>(
        self,
        is_on: bool,
        field: Field<S, bool>,
    ) -> Self {
        let line = self.showing(if is_on { "yes" } else { "no" }).resets(field);
        line.changing(Press::Edit, move |state, _| *field(state) ^= true)
    }

    /// One of a few values, which Enter goes round.
    pub(crate) fn choice<S: Any + Clone + Default, T: Named>(
        self,
        value: T,
        field: Field<S, T>,
    ) -> Self {
        let line = self.showing(value.name()).resets(field);
        line.changing(Press::Edit, move |state, _| *field(state) = value.following())
    }

    /// A value that Enter asks for. The prompt starts with `old`, and `set` reads its text.
    pub(crate) fn typed<D: Derived>(
        self,
        (typing, hint): (Typing, &'static str),
        old: impl Fn(&View<D>) -> String + 'static,
        set: impl Fn(&mut View<D>, &str, &mut Ctx) -> Result<()> + 'static,
    ) -> Self {
        let mut prompt = Prompt::new(&self.label, hint, answer(set));
        prompt.typing = typing;
        self.on(Press::Edit, move |pane, _, ctx| {
            ctx.ask(prompt.clone().prefilled(old(pane)));
            Ok(())
        })
    }

    pub(super) fn act(&self, press: Press) -> Option<Act> {
        let act = |press| self.acts.iter().rfind(|act| act.0 == press).map(|act| act.1.clone());
        act(press).or(act(Press::Edit).filter(|_| press == Press::Switch))
    }

    pub(super) fn is_heading(&self) -> bool {
        self.about.is_empty()
    }

    /// How many places the cursor can take on it.
    pub(super) fn columns(&self) -> usize {
        if let Value::Cells(cells, ..) = &self.value { cells.len() } else { 1 }
    }
}
