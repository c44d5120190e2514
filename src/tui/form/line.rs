//! One line of a form: its label, its value, and what each command does to that value.

use std::any::Any;
use std::borrow::Cow;
use std::rc::Rc;
use std::time::Instant;

use ratatui::style::Style;
use ratatui::text::Span;

use crate::error::Result;
use crate::named::Named;
use crate::tui::commands::Command::{self, Accept, Larger, Remove, Smaller, Switch};
use crate::tui::jobs::Jobs;
use crate::tui::overlay::{Menu, Prompt, Typing};
use crate::tui::pane::{
    Action, Answer, Ctx, Derived, Pane, View, answer, asking, downcast, view_of,
};
use crate::tui::theme::{ACCENT, PLAIN, STRONG};
use crate::tui::widgets::span;
use crate::tui::workspace::{LineName, Shared};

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
    /// The pane draws it, in a place of its own.
    Apart,
}

pub(crate) struct Line<'a> {
    pub(super) name: LineName,
    pub(super) label: String,
    /// What the palette and undo call it, if its label would not do.
    title: &'static str,
    pub(super) about: Cow<'static, str>,
    pub(super) value: Value<'a>,
    /// Whether it is shown before all the settings are asked for.
    pub(super) is_shown: bool,
    /// Whether an empty row comes before it, where there is room.
    pub(super) starts_a_group: bool,
    /// What a click on one of its cells does.
    pub(super) click: Command,
    /// What Enter opens, if that is a menu.
    pub(super) menu: Option<Box<dyn Fn() -> Menu<Answer> + 'a>>,
    /// Each command that it takes, with its words for the footer.
    acts: Vec<(Command, &'static str, Act)>,
}

impl<'a> Line<'a> {
    /// `about` is for the status line.
    pub(crate) fn new(name: impl Into<LineName>, label: &str, about: &'static str) -> Self {
        Self {
            name: name.into(),
            label: label.into(),
            title: "",
            about: about.into(),
            value: Value::Apart,
            is_shown: true,
            starts_a_group: false,
            click: Command::Switch,
            menu: None,
            acts: Vec::new(),
        }
    }

    /// A line that has no value, and only does something. `text` starts with a sign.
    pub(crate) fn button(
        name: impl Into<LineName>,
        text: &'static str,
        about: &'static str,
    ) -> Self {
        let title = text.trim_start_matches(|sign: char| !sign.is_alphabetic());
        Self { title, ..Self::new(name, "", about).styled(text, ACCENT) }
    }

    pub(super) fn explained(self, about: String) -> Self {
        Self { about: about.into(), ..self }
    }

    pub(crate) fn titled(self, title: &'static str) -> Self {
        Self { title, ..self }
    }

    pub(crate) fn showing(self, text: impl ToString) -> Self {
        self.styled(text, STRONG)
    }

    /// Shows a value, or more quietly what stands for none.
    pub(crate) fn showing_or(self, text: Option<impl ToString>, none: &str) -> Self {
        match text.map(|text| text.to_string()).filter(|text| !text.is_empty()) {
            Some(text) => self.showing(text),
            None => self.styled(none, PLAIN),
        }
    }

    pub(crate) fn yes_or_no(self, is_on: bool) -> Self {
        self.showing_or(is_on.then_some("yes"), "no")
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

    pub(crate) fn clicking(self, click: Command) -> Self {
        Self { click, ..self }
    }

    /// Otherwise it waits behind `a`. A line whose value changes the answer must always be shown.
    pub(crate) fn shown_if(self, is_shown: bool) -> Self {
        Self { is_shown, ..self }
    }

    pub(crate) fn after_a_gap(self, starts_a_group: bool) -> Self {
        Self { starts_a_group, ..self }
    }

    /// Says what a command does, in place of what it did before. The footer shows its `words`.
    pub(crate) fn acting(
        mut self,
        command: Command,
        words: &'static str,
        act: impl Fn(&mut dyn Pane, usize, &mut Ctx) -> Result<()> + 'static,
    ) -> Self {
        self.acts.retain(|old| old.0 != command);
        self.acts.push((command, words, Rc::new(act)));
        self
    }

    /// Enter asks for a file to open.
    pub(crate) fn opening(self, prompt: Prompt<Answer>) -> Self {
        let ask = asking(prompt);
        self.acting(Accept, "open", move |pane, _, ctx| ask(pane, "", ctx))
    }

    pub(crate) fn on<D: Derived>(
        self,
        command: Command,
        words: &'static str,
        act: impl Fn(&mut View<D>, usize, &mut Ctx) -> Result<()> + 'static,
    ) -> Self {
        self.acting(command, words, move |pane, column, ctx| act(&mut view_of(pane), column, ctx))
    }

    pub(crate) fn asking_app(
        self,
        command: Command,
        words: &'static str,
        action: impl Fn() -> Action + 'static,
    ) -> Self {
        self.acting(command, words, move |_, _, ctx| {
            ctx.actions.push(action());
            Ok(())
        })
    }

    /// Enter does what that command does. The footer has the command already.
    pub(crate) fn running(self, command: Command) -> Self {
        self.asking_app(Accept, "", move || Action::Run(command))
    }

    /// For a command that only changes the pane's choices, and cannot fail.
    pub(crate) fn changing<S: Any + Clone>(
        self,
        command: Command,
        words: &'static str,
        change: impl Fn(&mut S, usize) + 'static,
    ) -> Self {
        self.acting(command, words, move |pane, column, _| {
            let ([state, ..], _) = pane.parts();
            change(downcast::<Shared<S>>(state), column);
            Ok(())
        })
    }

    /// `x` gives the field its default.
    pub(crate) fn resets<S: Any + Clone + Default, T: Clone + 'static>(
        self,
        field: Field<S, T>,
    ) -> Self {
        self.changing(Remove, "reset", move |state, _| {
            *field(state) = field(&mut S::default()).clone()
        })
    }

    /// A value that is on or off. It is shown as `yes` if `is_on`.
    pub(crate) fn switch<S: Any + Clone + Default>(
        self,
        is_on: bool,
        field: Field<S, bool>,
    ) -> Self {
        let line = self.yes_or_no(is_on).resets(field);
        line.changing(Accept, "switch", move |state, _| *field(state) ^= true)
    }

    /// One of a few values, which Enter goes round.
    pub(crate) fn choice<S: Any + Clone + Default, T: Named>(
        self,
        value: T,
        field: Field<S, T>,
    ) -> Self {
        let line = self.showing(value.name()).resets(field);
        line.changing(Accept, "switch", move |state, _| *field(state) = value.following())
    }

    /// One of the values in a menu, which Enter opens.
    pub(crate) fn menu<D: Derived>(
        self,
        pane: &'a View<D>,
        menu: impl Fn(&View<D>) -> Menu<Answer> + Copy + 'static,
    ) -> Self {
        let line = self.on(Accept, "choose", move |pane, _, ctx| {
            ctx.ask(menu(pane));
            Ok(())
        });
        Self { menu: Some(Box::new(move || menu(pane))), ..line }
    }

    /// Like [`Self::menu`], for a menu that does not depend on the pane.
    pub(super) fn choosing(self, menu: impl Fn() -> Menu<Answer> + Copy + 'static) -> Self {
        let line = self.acting(Accept, "choose", move |_, _, ctx| {
            ctx.ask(menu());
            Ok(())
        });
        Self { menu: Some(Box::new(menu)), ..line }
    }

    /// A number that `+` and `-` change. `step` is given 1 or -1.
    pub(crate) fn stepping<D: Derived>(
        self,
        step: impl Fn(&mut View<D>, isize, &mut Ctx) -> Result<()> + Copy + 'static,
    ) -> Self {
        self.on(Larger, "change", move |pane, _, ctx| step(pane, 1, ctx)).on(
            Smaller,
            "change",
            move |pane, _, ctx| step(pane, -1, ctx),
        )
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
        self.on(Accept, "type", move |pane, _, ctx| {
            ctx.ask(prompt.clone().prefilled(old(pane)));
            Ok(())
        })
    }

    /// On a line that has nothing to switch, Space does what Enter does.
    pub(super) fn act(&self, command: Command) -> Option<Act> {
        let act = |command| self.acts.iter().find(|act| act.0 == command).map(|act| act.2.clone());
        act(command).or(act(Accept).filter(|_| command == Switch))
    }

    pub(super) fn takes(&self, command: Command) -> bool {
        self.acts.iter().any(|act| act.0 == command)
    }

    pub(super) fn offers(&self) -> Vec<(Command, &'static str)> {
        let offer = |command| self.acts.iter().find(|act| act.0 == command);
        let acts = [Accept, Switch, Larger, Smaller, Remove].into_iter().filter_map(offer);
        acts.map(|act| (act.0, act.1)).collect()
    }

    pub(super) fn title(&self) -> String {
        match (self.title, self.label.as_str()) {
            ("", "") => "Edit a line".into(),
            ("", label) => label.into(),
            (title, _) => title[..1].to_uppercase() + &title[1..],
        }
    }

    /// A line whose Enter only runs a command is there as that command.
    pub(super) fn is_in_palette(&self) -> bool {
        let is_named = !self.label.is_empty() || !self.title.is_empty();
        let has_own_act = self.acts.iter().any(|act| act.0 == Accept && !act.1.is_empty());
        is_named && has_own_act && matches!(self.value, Value::Text(_))
    }

    pub(super) fn takes_a_row(&self) -> bool {
        !matches!(self.value, Value::Apart)
    }

    /// How many places the cursor can take on it.
    pub(super) fn columns(&self) -> usize {
        if let Value::Cells(cells, ..) = &self.value { cells.len() } else { 1 }
    }
}
