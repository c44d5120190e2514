//! A form: labelled lines with typed values, and the keys and the mouse that edit them.
//!
//! A pane makes its form anew from its value whenever it is needed, so a form holds no choice.

mod draw;
mod keys;
mod line;
pub(crate) mod rules;

pub(crate) use self::keys::HasForm;
pub(crate) use self::line::{Line, Press, Room};
use super::overlay::{Entry, Menu};
use super::pane::Answer;
use super::workspace::{FormPlace, LineName};
use crate::ring::around;
pub(super) use crate::tui::overlay::Typing;

pub(crate) struct Form<'a> {
    /// The lines that are shown, and those that are left out until they are set.
    lines: Vec<Line<'a>>,
    unset: Vec<Line<'a>>,
    /// The cursor. Its line is one of `lines` if there are any.
    place: FormPlace,
    /// The columns before a line's value.
    label_width: usize,
    /// Whether a sign in the margin marks the cursor's line too.
    has_a_pointer: bool,
}

impl<'a> Form<'a> {
    /// If the cursor's line has gone, the cursor goes to the first of `homes` that is there.
    pub(crate) fn new(
        lines: Vec<Line<'a>>,
        label_width: usize,
        place: &FormPlace,
        homes: &[LineName],
    ) -> Self {
        let (lines, unset): (Vec<_>, _) =
            lines.into_iter().partition(|line| line.is_set != Some(false));
        let near = match place.line {
            LineName::RuleValues(at) => vec![LineName::Rule(at), LineName::AddRule],
            LineName::Rule(_) => vec![LineName::AddRule],
            _ => Vec::new(),
        };
        let mut wanted = [&place.line].into_iter().chain(&near).chain(homes);
        let found = wanted.find(|&name| lines.iter().any(|line| line.name == *name));
        let line = found.unwrap_or(&place.line).clone();
        let place = FormPlace { line, has_focus: place.has_focus && found.is_some(), ..*place };
        Self { lines, unset, place, label_width, has_a_pointer: false }
    }

    pub(crate) fn with_a_pointer(self) -> Self {
        Self { has_a_pointer: true, ..self }
    }

    pub(crate) fn len(&self) -> usize {
        self.lines.len()
    }

    pub(crate) fn has(&self, name: &LineName) -> bool {
        self.lines.iter().any(|line| line.name == *name)
    }

    fn all(&self) -> impl Iterator<Item = &Line<'a>> {
        self.lines.iter().chain(&self.unset)
    }

    fn current(&self) -> Option<&Line<'a>> {
        self.lines.iter().find(|line| Some(&line.name) == self.place.focused())
    }

    fn column(&self) -> usize {
        self.place.column.min(self.current().map_or(0, |line| line.columns() - 1))
    }

    /// The line above or below the cursor's, going round at the ends.
    fn beside(&self, by: isize) -> LineName {
        let names = self.lines.iter().filter(|line| !line.is_heading()).map(|line| &line.name);
        let names: Vec<_> = names.collect();
        let at = names.iter().position(|&name| *name == self.place.line).unwrap_or(0);
        names[around(at, by, names.len())].clone()
    }

    /// What the cursor's line is for, unless the cursor is in the list.
    pub(crate) fn about(&self) -> Option<String> {
        self.current().map(|line| line.about.to_owned())
    }
}

/// A menu of lines that are shown only while they are set. Choosing one edits it.
pub(crate) fn menu_of_lines(title: &'static str, lines: Vec<Line>) -> Menu<Answer> {
    let entry = |line: Line| {
        let (act, state) = (line.act(Press::Edit)?, if line.is_set? { " (set)" } else { "" });
        let edit: Answer = std::rc::Rc::new(move |pane, _, ctx| act(pane, 0, ctx));
        Some(Entry::new(line.label.to_lowercase(), format!("{}{state}", line.about), edit))
    };
    Menu::new(title, lines.into_iter().filter_map(entry))
}
