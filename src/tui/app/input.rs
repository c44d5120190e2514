//! Keys, pastes, dropped files and the mouse.

use std::time::Duration;

use crossterm::event::{
    Event as Typed, KeyCode, KeyEvent, KeyEventKind, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;

use super::App;
use crate::error::{Result, bail};
use crate::io::format::is_picture;
use crate::tui::commands::{Command, Key, Scope};
use crate::tui::jobs::JobSlot;
use crate::tui::keys::binding_for;
use crate::tui::opening;
use crate::tui::pane::{Action, Apply, step_list};
use crate::tui::paths::dropped;
use crate::tui::widgets::Click;
use crate::tui::workspace::{PaneId, Tab};

/// How long a key may wait for a job that it depends on.
const LONGEST_WAIT: Duration = Duration::from_millis(250);

impl App {
    /// The next input, unless it should wait. A key that is typed straight after Enter or Tab is
    /// meant for what those give, which a job may take a moment to deliver.
    pub(super) fn next_input(&mut self) -> Option<Typed> {
        use Command::*;
        let command = match *self.typed_ahead.front()? {
            Typed::Key(key) => binding_for(&self.scopes(), key).map(|binding| binding.command),
            _ => None,
        };
        let needs_rows = matches!(
            command,
            Some(
                Copy | CopyAll
                    | CopyCommand
                    | Write
                    | FirstRow
                    | LastRow
                    | RandomRow
                    | MarkRange
                    | PlayDobble
                    | NextSet
                    | AddSymbol
                    | ReplaceSymbol
                    | SecondFace
                    | RemoveSymbol
                    | MoveSymbolUp
                    | MoveSymbolDown
                    | MoveSymbolToTop
            )
        );
        let answers_a_question =
            command == Some(Accept) && self.ctx.prompt().is_some_and(|prompt| !prompt.is_live());
        let mut young = self.ctx.jobs.all().filter(|job| self.ctx.now - job.started < LONGEST_WAIT);
        let must_wait = young.any(|job| match job.slot {
            JobSlot::Load | JobSlot::Complete | JobSlot::Find | JobSlot::Preview => true,
            _ if job.pane != self.front() => false,
            JobSlot::List(_) => needs_rows || answers_a_question,
            JobSlot::Odds => matches!(command, Some(CopyAll | CopyCommand | Write)),
            _ => false,
        });
        if must_wait { None } else { self.typed_ahead.pop_front() }
    }

    pub(super) fn take_input(&mut self, typed: Typed) -> Result<()> {
        match typed {
            Typed::Key(key) if key.kind != KeyEventKind::Release => self.key(key),
            Typed::Paste(text) => self.paste(text),
            Typed::Mouse(mouse) => self.mouse(mouse),
            _ => Ok(()),
        }
    }

    /// Clears what the last input left on the screen.
    pub(super) fn begin_input(&mut self) {
        (self.ctx.status, self.accepted) = (None, None);
    }

    fn key(&mut self, key: KeyEvent) -> Result<()> {
        self.begin_input();
        let scopes = self.scopes();
        match (binding_for(&scopes, key), Key::of(key)) {
            (Some(binding), _) if binding.command == Command::TypeDigits => {
                self.run(binding.command).and_then(|()| self.type_in_overlay(key))
            }
            (Some(binding), _) => self.run(binding.command),
            (None, Some(Key::Plain(KeyCode::Char(letter)))) if scopes.contains(&Scope::Game) => {
                self.click(Click::Symbol(letter))
            }
            (None, _) => self.type_in_overlay(key),
        }
    }

    fn paste(&mut self, text: String) -> Result<()> {
        self.begin_input();
        if self.paste_in_overlay(&text)? || text.trim_start().is_empty() {
            return Ok(());
        }
        self.end_playing();
        (self.next_move, self.doing) = (None, "Paste".into());
        let id = if self.workspace.tab == Tab::Subsets { PaneId::Items } else { self.front() };
        let Some(paths) = dropped(&text) else { return self.act(Action::Paste(id, text)) };
        self.ctx.pane = id;
        self.ctx.spawn(JobSlot::Load, "opening", move |_| {
            let action = match &paths[..] {
                // Only Dobble has a use for a folder.
                [folder] if folder.is_dir() => Action::Open(PaneId::Dobble, folder.clone()),
                [file] if file.exists() || !text.trim().contains(' ') => {
                    Action::Open(id, file.clone())
                }
                several if id != PaneId::Items && several.iter().all(|path| path.exists()) => {
                    if !several.iter().all(|path| is_picture(path)) {
                        bail!("drop one file at a time, unless all of them are pictures");
                    }
                    Action::Pictures(paths)
                }
                _ => Action::Paste(id, text),
            };
            Ok(Apply::to_ctx(|ctx| ctx.actions.push(action)))
        });
        Ok(())
    }

    fn mouse(&mut self, mouse: MouseEvent) -> Result<()> {
        let is_covered = !self.ctx.overlays.is_empty();
        match mouse.kind {
            _ if self.scopes().contains(&Scope::Typing) => Ok(()),
            MouseEventKind::ScrollUp if is_covered => self.run(Command::Up),
            MouseEventKind::ScrollDown if is_covered => self.run(Command::Down),
            MouseEventKind::ScrollUp => self.click(Click::Rows(-3)),
            MouseEventKind::ScrollDown => self.click(Click::Rows(3)),
            MouseEventKind::Down(MouseButton::Left) => {
                self.begin_input();
                let place = Position::new(mouse.column, mouse.row);
                // The hits belong to the last frame, which this click may change, so use them only
                // once.
                let hits = std::mem::take(&mut self.shown.hits);
                hits.into_iter()
                    .filter(|hit| hit.area.contains(place))
                    .try_for_each(|hit| self.click(hit.click))
            }
            _ => Ok(()),
        }
    }

    fn click(&mut self, click: Click) -> Result<()> {
        match click {
            Click::Entry(place) => self.choose(Some(place)),
            Click::Column(_) | Click::TableSetting(_) => {
                opening::click(click, &mut self.ctx);
                Ok(())
            }
            _ if !self.ctx.overlays.is_empty() => Ok(()),
            Click::Run(command) => self.run(command),
            _ => {
                self.doing = "Click".into();
                self.with(self.front(), |pane, ctx| {
                    if let (false, Click::Rows(rows)) = (pane.click(click, ctx)?, click) {
                        step_list(pane, rows, ctx);
                    }
                    Ok(())
                })
            }
        }
    }
}
