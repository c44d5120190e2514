//! The keys and the mouse that move in a form and edit it.

use super::HasForm;
use crate::error::{Result, bail};
use crate::tui::commands::Command;
use crate::tui::pane::Ctx;
use crate::tui::workspace::{FormPlace, LineName};

/// Gives a command to the line under the cursor. Returns false if it is not for that line.
pub(crate) fn press(pane: &mut dyn HasForm, command: Command, ctx: &mut Ctx) -> Result<bool> {
    let form = pane.form();
    let Some(line) = form.current() else { return Ok(false) };
    let (act, column) = (line.act(command), form.column());
    drop(form);
    match (act, command) {
        (Some(act), _) => act(pane, column, ctx).map(|()| true),
        (None, Command::Remove) => bail!("this line has nothing to remove or reset"),
        (None, _) => Ok(matches!(command, Command::Accept | Command::Switch)),
    }
}

/// Moves in the form, or between it and the list. Returns false if the list should get the command.
pub(crate) fn go(pane: &mut dyn HasForm, command: Command, ctx: &mut Ctx) -> bool {
    use Command::*;
    let form = pane.form();
    let (mut place, column) = (form.place.clone(), form.column());
    match (command, form.current()) {
        (Settings, _) if form.is_tall => {
            ctx.say("This window has room for every setting, so all are shown");
            place.has_focus = true;
        }
        (Settings, _) => {
            place.line = form.hidden.first().map_or(place.line, |line| line.name.clone());
            (place.shows_all, place.has_focus) = (!place.shows_all, true);
        }
        (Back, _) if place.shows_all => place.shows_all = false,
        (OtherSide, _) | (Left, None) => place.has_focus ^= true,
        (Up | Down, Some(_)) => place.line = form.beside(command.step()),
        (Left, Some(_)) => place.column = column.saturating_sub(1),
        (Right, Some(line)) if column + 1 < line.columns() => place.column = column + 1,
        (Right, Some(_)) => place.has_focus = false,
        _ => {
            drop(form);
            pane.form_place().has_focus &= !(command.is_about_rows() || command == Random);
            return false;
        }
    }
    drop(form);
    *pane.form_place() = place;
    true
}

/// Puts the cursor where the mouse was clicked.
pub(crate) fn click(pane: &mut dyn HasForm, line: usize, column: usize) {
    let Some(line) = pane.form().lines.get(line).map(|line| line.name.clone()) else { return };
    let place = pane.form_place();
    *place = FormPlace { has_focus: true, line, column, ..*place };
}

/// Does what Enter does on the line of this name, with the cursor where it is.
pub(crate) fn edit_line(pane: &mut dyn HasForm, name: &LineName, ctx: &mut Ctx) -> Result<()> {
    let act = pane.form().all().find(|line| line.name == *name).map(|it| it.act(Command::Accept));
    match act.flatten() {
        Some(act) => act(pane, 0, ctx),
        None => bail!("that setting does not apply here"),
    }
}
