//! What the tests need to see and do that a person does by looking.

use super::App;
use crate::error::Result;
use crate::query::Request;
use crate::tui::commands::Command;
use crate::tui::overlay::Overlay;
use crate::tui::sharing;
use crate::tui::workspace::{FormPlace, LineName};

impl App {
    pub(crate) fn request(&mut self) -> Result<Request> {
        let style = self.workspace.copying.clone();
        self.with(self.front(), |pane, ctx| sharing::request(pane, &style, ctx))
    }

    /// The lines of the front pane's form that the cursor can be on, and the one that it is on.
    pub(crate) fn lines(&mut self) -> (Vec<LineName>, Option<usize>) {
        let pane = self.front_pane();
        let (form, names) = (pane.form(), pane.form().names());
        let at = names.iter().position(|name| form.is_on(name));
        (names, at)
    }

    /// Gives a command to a line of the front pane's form, and leaves the cursor where it was.
    pub(crate) fn give(&mut self, line: &'static str, command: Command) {
        let before = self.front_pane().form_place().clone();
        let on = FormPlace::on(line);
        *self.front_pane().form_place() = FormPlace { shows_all: true, ..on };
        assert!(self.front_pane().form().is_on(&line.into()), "there is no line {line}");
        self.begin_input();
        let (id, tab) = (self.front(), self.workspace.tab);
        let outcome = self.press(command);
        *self.panes.lend(id, &mut self.workspace).form_place() = before;
        self.workspace.tab = tab;
        self.report(outcome);
        self.settle();
    }

    /// The names of the open menu's entries, as they are listed, and the cursor's place among them.
    pub(crate) fn menu(&self) -> Option<(Vec<String>, usize)> {
        let Overlay::Menu(menu) = &self.ctx.overlays.last()?.overlay else { return None };
        Some((menu.shown.iter().map(|&at| menu.entries[at].name.clone()).collect(), menu.chosen))
    }
}
