//! Carries out a command: here if it concerns the whole app, and else in the pane that is in front.

use itertools::Itertools;

use super::{App, SPEEDS};
use crate::error::{Result, bail};
use crate::flags::request_in;
use crate::query::sink::Format;
use crate::ring::around;
use crate::tui::commands::{Command, Scope, bindings};
use crate::tui::jobs::JobSlot;
use crate::tui::pane::{Action, Effect, Tone, view_of};
use crate::tui::panes::{DobblePane, ItemsPane, LottoPane};
use crate::tui::paths::shown_path;
use crate::tui::workspace::file::is_workspace;
use crate::tui::workspace::{PaneId, Tab, Workspace};
use crate::tui::{earlier, form, listing, palette, sharing, writing};

impl App {
    /// Does what a command's key does: the line under the cursor gets it first.
    pub(super) fn press(&mut self, command: Command) -> Result<()> {
        let is_playing = self.next_move.is_some();
        if is_playing && matches!(command, Command::Larger | Command::Smaller) {
            return self.act(Action::Speed(command.step()));
        }
        let title = self.front_pane().form().title();
        let Some(title) = title.filter(|_| self.ctx.overlays.is_empty()) else {
            return self.run(command);
        };
        self.as_a_step(|app| {
            app.doing = title;
            let is_taken = app.with(app.front(), |pane, ctx| form::press(pane, command, ctx))?;
            if is_taken {
                app.ctx.retry_lists();
                return Ok(());
            }
            app.run_uncovered(command)
        })
    }

    pub(super) fn run(&mut self, command: Command) -> Result<()> {
        use Command::*;
        match command {
            _ if self.ctx.overlays.is_empty() => {}
            Quit | Redraw | Help => {}
            HandPane | SubsetsPane | LotteryPane | DobblePane | Palette => self.close_overlays()?,
            _ => return self.run_in_overlay(command),
        }
        self.as_a_step(|app| app.run_uncovered(command))
    }

    /// A change that is made while a list is playing is a step of undo of its own.
    fn as_a_step(&mut self, change: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.end_playing();
        change(self)?;
        if self.next_move.is_some() {
            self.sync_or_recover(self.front());
            self.undo.note(&self.workspace, &self.doing, false);
        }
        Ok(())
    }

    fn run_uncovered(&mut self, command: Command) -> Result<()> {
        let (scopes, front) = (self.scopes(), self.front());
        let has_stopped = self.stop_search_for(command);
        let named = bindings(&scopes).into_iter().find(|binding| binding.command == command);
        self.doing = named.map_or("", |binding| binding.name).into();
        self.ctx.pane = front;
        match command {
            Command::Quit => self.ctx.effects.push(Effect::Quit(0)),
            Command::Redraw => {
                self.painter.note_resize();
                self.ctx.effects.push(Effect::Redraw);
            }
            Command::Suspend => self.ctx.effects.push(Effect::Suspend),
            Command::Help => self.ctx.ask(palette::help(&scopes)),
            Command::HandPane => self.turn_to(Tab::Hand),
            Command::SubsetsPane => self.turn_to(Tab::Subsets),
            Command::LotteryPane => self.turn_to(Tab::Lottery),
            Command::DobblePane => self.turn_to(Tab::Dobble),
            Command::Undo => match self.undo.undo() {
                Some(what) => self.travel(format!("Undid: {what} · U redoes it")),
                None => bail!("there is nothing to undo"),
            },
            Command::Redo => match self.undo.redo() {
                Some(what) => self.travel(format!("Redid: {what}")),
                None => bail!("there is nothing to redo"),
            },
            Command::Palette => self.open_palette(),
            Command::SaveWorkspace => writing::ask_to_save(self.workspace.clone(), &mut self.ctx),
            Command::OpenWorkspace => writing::ask_to_open(&mut self.ctx),
            Command::EarlierWorkspaces => earlier::offer(&mut self.ctx),
            Command::StartAfresh => {
                self.keep_before(&Workspace::default());
                self.replace(&Workspace::default());
                self.ctx.say("Back to the demo: u brings your panes back");
            }
            Command::Play => self.next_move = self.next_move.xor(Some(self.ctx.now)),
            Command::Back if has_stopped => {
                self.ctx.say("Stopped: + on the Effort line searches on")
            }
            Command::Back if self.back_out() => {}
            Command::Type | Command::Open if scopes.contains(&Scope::Subsets) => {
                self.turn_to(Tab::Subsets);
                self.run_in_pane(PaneId::Items, command)?
            }
            _ => self.run_in_pane(front, command)?,
        }
        Ok(())
    }

    fn open_palette(&mut self) {
        // The lottery's bets are known only once it has its list.
        if !self.resolved.contains_key(&PaneId::Lottery) {
            self.sync_or_recover(PaneId::Lottery);
        }
        let front = self.front();
        let panes = PaneId::ALL.into_iter().sorted_by_key(|&id| id != front);
        let entries = panes.flat_map(|id| {
            palette::entries_of(id, &mut *self.panes.lend(id, &mut self.workspace), id == front)
        });
        let palette = palette::palette(entries.collect());
        self.ctx.pane = front;
        self.ctx.ask(palette);
    }

    /// Brings a pane to the front, with its rows.
    pub(super) fn visit(&mut self, id: PaneId) {
        if id != self.front() {
            self.turn_to_pane(id);
            self.sync_or_recover(id);
        }
    }

    /// Stops the search in the Items pane on Esc, and before a command that marks, copies or saves its
    /// rows, so that it gets those on the screen. Returns whether there was a search to stop.
    fn stop_search_for(&mut self, command: Command) -> bool {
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
            _ if pane.run(command, ctx)? || form::go(pane, command, ctx) => Ok(()),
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
            Action::Press(command) => self.press(command)?,
            Action::Reach(id, scope, command) => {
                self.visit(id);
                self.with(id, |pane, ctx| pane.reach(scope, ctx));
                self.workspace.follow_side();
                self.sync_or_recover(id);
                self.run(command)?
            }
            Action::Edit(id, line) => {
                self.visit(id);
                self.with(id, |pane, ctx| {
                    let is_hidden = !pane.form().has(&line);
                    pane.form_place().shows_all |= is_hidden;
                    pane.form_place().go_to(line.clone());
                    form::edit_line(pane, &line, ctx)
                })?
            }
            Action::WriteList => {
                let style = self.workspace.copying.clone();
                self.with(self.front(), |pane, ctx| writing::ask_for_list(pane, &style, ctx))?
            }
            Action::TurnTo(tab) => self.turn_to(tab),
            Action::Speed(by) => {
                let speed = &mut self.panes.general.speed;
                let at = SPEEDS.iter().position(|usual| usual == speed).unwrap_or(0);
                *speed = match by {
                    0 => SPEEDS[around(at, 1, SPEEDS.len())],
                    _ => SPEEDS[at.saturating_add_signed(by).min(SPEEDS.len() - 1)],
                };
            }
            Action::SwitchPictures => {
                self.ctx.say(self.painter.switch()?);
                self.panes.general.has_pictures = self.painter.is_on();
            }
            Action::CopyAs(style) => {
                self.ctx.say(sharing::describe(&style));
                // What stands between the items of a row is another choice, which plain text keeps.
                let old = std::mem::replace(&mut self.workspace.copying, style);
                let style = &mut self.workspace.copying;
                style.sep = old.sep.filter(|_| style.format == Format::Plain);
            }
            Action::Show(command) => {
                let mut workspace = self.workspace.clone();
                workspace.show(self.ctx.at_once(|resolver| request_in(command, resolver))?)?;
                self.keep_before(&workspace);
                self.restore(&workspace);
                self.example = Some(self.workspace.clone());
                self.ctx.say("u brings back what was here, and c copies the command for this list");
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
                self.turn_to_pane(id);
                self.doing = "Open a dropped file".into();
                self.with(id, |pane, ctx| pane.open(path, ctx))?;
            }
            Action::Balls(from) => {
                self.turn_to_pane(PaneId::Lotto);
                self.with(PaneId::Lotto, |pane, ctx| {
                    LottoPane::take_file(&view_of(pane), from, None, ctx)
                })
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
