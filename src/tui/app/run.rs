//! Carries out a command: here if it concerns the whole app, and else in the pane that is in front.

use super::{App, SPEEDS};
use crate::error::{Result, bail};
use crate::flags::request_in;
use crate::ring::around;
use crate::tui::commands::Command;
use crate::tui::jobs::JobSlot;
use crate::tui::overlay::Overlay;
use crate::tui::palette::palette;
use crate::tui::pane::{Action, Effect, Tone, view_of};
use crate::tui::panes::{DobblePane, ItemsPane};
use crate::tui::paths::shown_path;
use crate::tui::workspace::file::is_workspace;
use crate::tui::workspace::{PaneId, Tab, Workspace};
use crate::tui::{earlier, listing, sharing, writing};

impl App {
    pub(super) fn run(&mut self, command: Command) -> Result<()> {
        let top = self.ctx.overlays.last().map(|layer| &layer.overlay);
        match command {
            Command::Quit => self.ctx.effects.push(Effect::Quit(0)),
            Command::Redraw => {
                self.painter.note_resize();
                self.ctx.effects.push(Effect::Redraw);
            }
            Command::Suspend => self.ctx.effects.push(Effect::Suspend),
            Command::Help if matches!(top, Some(Overlay::Help(..))) => _ = self.ctx.overlays.pop(),
            Command::Help => {
                let scopes = self.scopes();
                self.ctx.ask(Overlay::Help(0, scopes))
            }
            _ if top.is_some() => return self.run_in_overlay(command),
            Command::Slower | Command::Faster => {
                let by = if command == Command::Faster { 1 } else { -1 };
                self.speed = self.speed.saturating_add_signed(by).min(SPEEDS.len() - 1);
                self.ctx.say(format!("Speed: {} a second", SPEEDS[self.speed]));
            }
            _ => {
                self.end_playing();
                self.run_uncovered(command)?;
                // A change that is made while playing is a step of its own.
                if self.next_move.is_some() {
                    self.sync_or_recover(self.front());
                    self.undo.note(&self.workspace, &self.doing, false);
                }
            }
        }
        Ok(())
    }

    fn run_uncovered(&mut self, command: Command) -> Result<()> {
        let (scopes, front) = (self.scopes(), self.front());
        let has_stopped = self.stop_wheel_for(command);
        self.doing = command.name();
        self.ctx.pane = front;
        let tab = self.workspace.tab;
        let beside = |by| Tab::ALL[around(tab as usize, by, Tab::ALL.len())];
        match command {
            Command::HandPane => self.turn_to(Tab::Hand),
            Command::SubsetsPane => self.turn_to(Tab::Subsets),
            Command::LotteryPane => self.turn_to(Tab::Lottery),
            Command::DobblePane => self.turn_to(Tab::Dobble),
            Command::NextPane => self.turn_to(beside(1)),
            Command::PreviousPane => self.turn_to(beside(-1)),
            Command::Undo => match self.undo.undo() {
                Some(what) => self.travel(format!("Undid: {what} · U redoes it")),
                None => bail!("there is nothing to undo"),
            },
            Command::Redo => match self.undo.redo() {
                Some(what) => self.travel(format!("Redid: {what}")),
                None => bail!("there is nothing to redo"),
            },
            Command::Palette => {
                let menus =
                    PaneId::ALL.map(|id| (id, self.panes.lend(id, &mut self.workspace).menus()));
                self.ctx.ask(palette(menus, front, &scopes))
            }
            Command::SaveWorkspace => writing::ask_to_save(self.workspace.clone(), &mut self.ctx),
            Command::OpenWorkspace => writing::ask_to_open(&mut self.ctx),
            Command::EarlierWorkspaces => earlier::offer(&mut self.ctx),
            Command::StartAfresh => {
                self.keep_before(&Workspace::default());
                self.replace(&Workspace::default());
                self.ctx.say("Back to the demo: u brings your panes back");
            }
            Command::CopyFormat => self.ctx.ask(sharing::format_menu(&self.workspace.copying)),
            Command::SwitchPictures => self.ctx.say(self.painter.switch()?),
            Command::Play => self.next_move = self.next_move.xor(Some(self.ctx.now)),
            Command::Back if has_stopped => self.ctx.say("Stopped: H searches on"),
            Command::Back | Command::CloseReport if self.back_out() => {}
            Command::TypeItems | Command::OpenItems => {
                self.turn_to(Tab::Subsets);
                self.run_in_pane(PaneId::Items, command)?
            }
            _ => self.run_in_pane(front, command)?,
        }
        Ok(())
    }

    /// Stops the search for a wheel on Esc, and before a command that marks, copies or saves its
    /// tickets, so that it gets those on the screen. Returns whether there was a search to stop.
    fn stop_wheel_for(&mut self, command: Command) -> bool {
        use Command::*;
        let is_meant = match command {
            SaveWorkspace => true,
            Back | MarkRange | Copy | CopyAll | CopyCommand | Write => {
                self.front() == PaneId::Items
            }
            _ => false,
        };
        let stops = is_meant && self.stop_search();
        if stops {
            self.next_move = None;
            self.undo.note(&self.workspace, "Stop the search", false);
        }
        stops
    }

    fn stop_search(&mut self) -> bool {
        let mut pane = self.panes.lend(PaneId::Items, &mut self.workspace);
        ItemsPane::stop_search(&mut view_of(&mut *pane), &mut self.ctx)
    }

    fn run_in_pane(&mut self, id: PaneId, command: Command) -> Result<()> {
        let (style, ctx) = (&self.workspace.copying.clone(), &mut self.ctx);
        let pane = &mut *self.panes.lend(id, &mut self.workspace);
        ctx.pane = id;
        if command != Command::Back {
            ctx.retry_lists();
        }
        let needs_rows =
            matches!(command, Command::CopyAll | Command::CopyCommand | Command::Write);
        if needs_rows && ctx.jobs.fault(id).is_some() {
            bail!("there are no rows: first mend what is marked with ✗");
        } else if let Some((_, menu)) = pane.menus().into_iter().find(|menu| menu.0 == command) {
            ctx.ask(menu);
            return Ok(());
        }
        match command {
            _ if pane.run(command, ctx)? => Ok(()),
            Command::Copy => sharing::copy(pane, style, ctx),
            Command::CopyAll => sharing::copy_all(pane, style, ctx),
            Command::CopyCommand => sharing::copy_command(pane, style, ctx),
            Command::Write => writing::ask_for_list(pane, style, ctx),
            _ => listing::run(pane, command, ctx),
        }
    }

    /// Shows the workspace that undo or redo has come to.
    fn travel(&mut self, message: String) {
        // A file that is still being read would change the restored workspace when it arrived.
        self.ctx.jobs.stop(JobSlot::Load);
        self.ctx.say(message);
        self.replace(&self.undo.current().clone());
    }

    /// Pauses, ends a range, or cancels the jobs. Returns false if there was none of those to do.
    fn back_out(&mut self) -> bool {
        let front = self.front();
        if self.next_move.take().is_some()
            || self.front_pane().list().is_some_and(|(_, place)| place.anchor.take().is_some())
        {
            return true;
        } else if self.ctx.jobs.all().all(|job| job.slot == JobSlot::Odds && job.pane != front) {
            // Esc is not meant for the job behind a chart in another pane, so leave that running.
            return false;
        }
        self.stop_search();
        self.ctx.jobs.ask_all_to_stop();
        for pane in PaneId::ALL {
            if self.ctx.awaits_list(pane) {
                self.take_back(pane);
            }
        }
        self.ctx.say("Cancelled");
        true
    }

    pub(super) fn act(&mut self, action: Action) -> Result<()> {
        match action {
            Action::Run(command) => self.run(command)?,
            Action::CopyAs(style) => {
                self.ctx.say(sharing::describe(&style));
                self.workspace.copying = style;
            }
            Action::Show(command) => {
                let mut workspace = self.workspace.clone();
                workspace.show(self.ctx.at_once(|resolver| request_in(command, resolver))?)?;
                self.keep_before(&workspace);
                self.restore(&workspace);
                self.example = Some(self.workspace.clone());
                self.ctx.say(format!(
                    "u brings back what was here. As a command, this list is: {command}"
                ));
            }
            Action::Replace(workspace, seen) => {
                let name = seen.as_ref().map(|seen| shown_path(&seen.path));
                let name = name.unwrap_or("the earlier workspace".into());
                self.ctx.status = Some((Tone::Done, format!("Opened {name}")));
                self.ctx.workspace_file = seen;
                self.keep_before(&workspace);
                self.ctx.reread_files();
                self.undo.note(&workspace, "Open workspace", true);
                self.replace(&workspace);
            }
            Action::Open(_, path) if is_workspace(&path) => {
                writing::open_workspace(path, &mut self.ctx)
            }
            Action::Open(id, path) => {
                self.turn_to(id.tab());
                self.doing = "Open a dropped file".into();
                self.with(id, |pane, ctx| pane.open(path, ctx))?;
            }
            Action::Pictures(paths) => {
                self.turn_to(PaneId::Dobble.tab());
                self.doing = "Take dropped pictures".into();
                self.with(PaneId::Dobble, |pane, ctx| {
                    DobblePane::take_pictures(&mut view_of(pane), paths, ctx)
                })?;
            }
            Action::Paste(id, text) => self.with(id, |pane, ctx| pane.paste(text, ctx))?,
        }
        Ok(())
    }
}

#[cfg(test)]
impl App {
    pub(crate) fn request(&mut self) -> Result<crate::query::Request> {
        let style = self.workspace.copying.clone();
        self.with(self.front(), |pane, ctx| sharing::request(pane, &style, ctx))
    }

    /// The names of the open menu's entries, as they are listed, and the cursor's place among them.
    pub(crate) fn menu(&self) -> Option<(Vec<String>, usize)> {
        let Overlay::Menu(menu) = &self.ctx.overlays.last()?.overlay else { return None };
        Some((menu.shown.iter().map(|&at| menu.entries[at].name.clone()).collect(), menu.chosen))
    }
}
