//! A form: labelled lines with typed values, and the keys and the mouse that edit them.
//!
//! A pane makes its form anew from its value whenever it is needed, so a form holds no choice.

mod draw;
mod general;
mod keys;
mod line;
pub(crate) mod rules;

use unicode_width::UnicodeWidthStr;

pub(crate) use self::general::general_lines;
pub(crate) use self::keys::{click, edit_line, go, press};
pub(crate) use self::line::{Line, Room};
use super::commands::Command;
use super::overlay::Entry;
use super::pane::{Answer, General, Pane};
use super::workspace::{FormPlace, LineName};
use crate::ring::around;
pub(super) use crate::tui::overlay::Typing;

/// A pane with its form, which is the side that asks the question.
pub(crate) trait HasForm: Pane {
    fn form(&self) -> Form<'_>;

    fn form_place(&mut self) -> &mut FormPlace;

    /// Moves the cursor off a line that has gone.
    fn keep_cursor_in_form(&mut self) {
        let place = self.form().place;
        *self.form_place() = place;
    }
}

pub(crate) struct Form<'a> {
    /// The lines that are shown, and those that are left out until they are set or asked for.
    lines: Vec<Line<'a>>,
    hidden: Vec<Line<'a>>,
    /// The cursor. Its line is one of `lines` if there are any.
    place: FormPlace,
    /// Whether every line is shown because the window is tall.
    is_tall: bool,
}

impl<'a> Form<'a> {
    /// If the cursor's line has gone, the cursor goes to the first of `homes` that is there.
    pub(crate) fn new(
        lines: Vec<Line<'a>>,
        place: &FormPlace,
        homes: &[LineName],
        General { is_tall, .. }: General,
    ) -> Self {
        let (lines, hidden): (Vec<_>, _) =
            lines.into_iter().partition(|line| line.is_shown || place.shows_all || is_tall);
        let near = match place.line {
            LineName::RuleValues(at) => vec![LineName::Rule(at), LineName::AddRule],
            LineName::Rule(_) => vec![LineName::AddRule],
            _ => Vec::new(),
        };
        let mut wanted = [&place.line].into_iter().chain(&near).chain(homes);
        let found = wanted.find(|&name| lines.iter().any(|line| line.name == *name));
        let line = found.unwrap_or(&place.line).clone();
        let place = FormPlace { line, has_focus: place.has_focus && found.is_some(), ..*place };
        Self { lines, hidden, place, is_tall }
    }

    /// The rows that it takes at the least.
    pub(crate) fn len(&self) -> usize {
        self.lines.iter().filter(|line| line.takes_a_row()).count()
    }

    pub(crate) fn has(&self, name: &LineName) -> bool {
        self.position(name).is_some()
    }

    /// The place of a line among those that are shown.
    pub(crate) fn position(&self, name: &LineName) -> Option<usize> {
        self.lines.iter().position(|line| line.name == *name)
    }

    pub(crate) fn has_focus(&self) -> bool {
        self.place.has_focus
    }

    pub(crate) fn is_on(&self, name: &LineName) -> bool {
        self.place.focused() == Some(name)
    }

    fn all(&self) -> impl Iterator<Item = &Line<'a>> {
        self.lines.iter().chain(&self.hidden)
    }

    fn current(&self) -> Option<&Line<'a>> {
        self.lines.iter().find(|line| self.is_on(&line.name))
    }

    fn column(&self) -> usize {
        self.place.column.min(self.current().map_or(0, |line| line.columns() - 1))
    }

    /// The columns before a line's value.
    fn label_width(&self) -> usize {
        self.lines.iter().map(|line| line.label.width() + 2).fold(8, usize::max)
    }

    /// The lines that are shown.
    pub(crate) fn names(&self) -> Vec<LineName> {
        self.lines.iter().map(|line| line.name.clone()).collect()
    }

    /// The line above or below the cursor's, going round at the ends.
    fn beside(&self, by: isize) -> LineName {
        let mut names = self.names();
        let at = names.iter().position(|name| *name == self.place.line).unwrap_or(0);
        names.swap_remove(around(at, by, names.len()))
    }

    /// What the cursor's line is for, unless the cursor is in the list.
    pub(crate) fn about(&self) -> Option<String> {
        self.current().map(|line| line.about.to_string())
    }

    /// The commands of the cursor's line, each with its words for the footer.
    pub(crate) fn offers(&self) -> Vec<(Command, &'static str)> {
        self.current().map_or(Vec::new(), Line::offers)
    }

    /// The name of the cursor's line, for undo.
    pub(crate) fn title(&self) -> Option<String> {
        self.current().map(Line::title)
    }

    /// Every setting, and every choice in a line's menu, as the palette offers them. `edit` gives
    /// what a line's own entry does.
    pub(crate) fn entries(&self, edit: impl Fn(LineName) -> Answer) -> Vec<Entry<Answer>> {
        let lines = self.all().filter(|line| line.is_in_palette());
        let entries = lines.flat_map(|line| {
            let own = Entry::new(line.title(), line.about.clone(), edit(line.name.clone()));
            [own].into_iter().chain(line.menu.iter().flat_map(|menu| menu().titled_entries()))
        });
        entries.collect()
    }
}
