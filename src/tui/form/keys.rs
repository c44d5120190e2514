//! The keys and the mouse that move in a form and edit it.

use super::Form;
use super::line::Press;
use crate::error::Result;
use crate::tui::commands::Command;
use crate::tui::pane::{Ctx, Pane};
use crate::tui::workspace::FormPlace;

/// A pane that has a form.
pub(crate) trait HasForm: Pane + Sized {
    fn form(&self) -> Form<'_>;

    fn form_place(&mut self) -> &mut FormPlace;

    /// Moves the cursor off a line that has gone.
    fn keep_cursor_in_form(&mut self) {
        let place = self.form().place;
        *self.form_place() = place;
    }

    /// Moves in the form or edits it. Returns false if the command is not for the form.
    fn run_in_form(&mut self, command: Command, ctx: &mut Ctx) -> Result<bool> {
        use Command::*;
        let form = self.form();
        let (mut place, column) = (form.place.clone(), form.column());
        let Some(line) = form.current() else { return Ok(false) };
        let press = match command {
            EditLine | EditRule | EditFilter => Some(Press::Edit),
            Switch | SwitchRule | SwitchFilter => Some(Press::Switch),
            ResetLine | RemoveRule | RemoveFilter => Some(Press::Reset),
            KeepOrDrop => Some(Press::Invert),
            _ => None,
        };
        let act = press.and_then(|press| line.act(press));
        match command {
            Up => place.line = form.beside(-1),
            Down => place.line = form.beside(1),
            Left => place.column = column.saturating_sub(1),
            Right if column + 1 < line.columns() => place.column = column + 1,
            _ => {
                place.has_focus = !(matches!(command, Right | OtherSide) || command.is_about_rows())
            }
        }
        drop(form);
        *self.form_place() = place;
        match act {
            Some(act) => act(self, column, ctx).map(|()| true),
            None => Ok(matches!(command, Up | Down | Left | Right | OtherSide)),
        }
    }

    /// Puts the cursor where the mouse was clicked, and does what Space does there.
    fn click_in_form(&mut self, line: usize, column: usize, ctx: &mut Ctx) -> Result<bool> {
        let Some(line) = self.form().lines.get(line).map(|line| line.name.clone()) else {
            return Ok(true);
        };
        *self.form_place() = FormPlace { has_focus: true, line, column };
        self.run_in_form(Command::Switch, ctx).map(|_| true)
    }

    /// Does what Enter does on the line of this name, for a key that is a shortcut to it.
    fn edit_line(&mut self, name: &'static str, ctx: &mut Ctx) -> Result<()> {
        let act = self
            .form()
            .all()
            .find(|line| line.name == name.into())
            .and_then(|line| line.act(Press::Edit));
        act.map_or(Ok(()), |act| act(self, 0, ctx))
    }
}
