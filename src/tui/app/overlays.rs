//! Keys and commands for the overlay that is on top.

use crossterm::event::{KeyCode, KeyEvent};

use super::App;
use crate::error::Result;
use crate::ring::around;
use crate::tui::commands::Command;
use crate::tui::jobs::JobSlot;
use crate::tui::opening;
use crate::tui::overlay::{Layer, Layout, Overlay};
use crate::tui::pane::Apply;
use crate::tui::paths::complete;

/// A live prompt with a longer text than this applies it only on Enter.
const MOST_LIVE_BYTES: usize = 1 << 14;
/// How many earlier entries each prompt keeps.
const MOST_ENTRIES: usize = 100;

impl App {
    fn top(&mut self) -> Option<&mut Overlay<crate::tui::pane::Answer>> {
        self.ctx.overlays.last_mut().map(|layer| &mut layer.overlay)
    }

    pub(super) fn type_in_overlay(&mut self, key: KeyEvent) -> Result<()> {
        if let Some(Overlay::Menu(menu)) = self.top() {
            match (menu.layout, menu.search.value(), key.code) {
                (Layout::Keys, "", KeyCode::Char('?')) => _ = self.ctx.overlays.pop(),
                _ => menu.key(key),
            }
        } else if let Some(Overlay::Prompt(prompt)) = self.top()
            && prompt.key(key)
        {
            self.follow_text()?;
        }
        Ok(())
    }

    /// Gives a paste to the top overlay that takes text, closing any above it. Returns whether one
    /// took it.
    pub(super) fn paste_in_overlay(&mut self, text: &str) -> Result<bool> {
        loop {
            match self.top() {
                None => return Ok(false),
                Some(Overlay::Prompt(prompt)) => {
                    return prompt.paste(text).and_then(|()| self.follow_text()).map(|()| true);
                }
                Some(Overlay::Menu(menu)) if menu.layout == Layout::Search => {
                    menu.paste(text);
                    return Ok(true);
                }
                Some(_) => _ = self.ctx.overlays.pop(),
            }
        }
    }

    pub(super) fn run_in_overlay(&mut self, command: Command) -> Result<()> {
        let by = match command {
            Command::Up => -1,
            Command::Down => 1,
            Command::PageUp => -10,
            Command::PageDown => 10,
            _ => 0,
        };
        let asker = self.ctx.overlays.last().map_or(self.front(), |layer| layer.pane);
        match (self.top(), command) {
            (Some(Overlay::Prompt(_)), _) => return self.run_in_prompt(command),
            (Some(Overlay::Table(_)), _) => {
                return self.with(asker, |pane, ctx| opening::run(command, pane, ctx));
            }
            (Some(Overlay::Menu(_)), Command::Accept) => return self.choose(None),
            (_, Command::Back) => _ = self.ctx.overlays.pop(),
            (Some(Overlay::Menu(menu)), Command::Up | Command::Down) => {
                menu.chosen = around(menu.chosen, by, menu.shown.len())
            }
            (Some(Overlay::Menu(menu)), _) => {
                menu.chosen =
                    menu.chosen.saturating_add_signed(by).min(menu.shown.len().saturating_sub(1))
            }
            (None, _) => {}
        }
        Ok(())
    }

    /// Closes them all, for a person who has turned to something else. What a live prompt shows
    /// already is kept, and other typed text can be recalled.
    pub(super) fn close_overlays(&mut self) -> Result<()> {
        while !self.ctx.overlays.is_empty() {
            let prompt = self.ctx.prompt().filter(|prompt| prompt.is_edited);
            match prompt.map(|it| (it.is_live(), it.label.clone(), it.text().to_owned())) {
                Some((true, ..)) => self.run_in_overlay(Command::Accept)?,
                typed => {
                    typed.into_iter().for_each(|(_, label, text)| self.remember_entry(label, text));
                    self.run_in_overlay(Command::Back)?;
                }
            }
        }
        self.accepted = None;
        self.settle();
        Ok(())
    }

    /// Takes the menu's entry at `place`, or else the one under its cursor.
    pub(super) fn choose(&mut self, place: Option<usize>) -> Result<()> {
        let Some(Layer { pane, overlay: Overlay::Menu(menu) }) = self.ctx.overlays.last() else {
            return Ok(());
        };
        let Some(&at) = menu.shown.get(place.unwrap_or(menu.chosen)) else { return Ok(()) };
        let (answer, elsewhere, asker) =
            (menu.entries[at].answer.clone(), menu.entries[at].pane, *pane);
        let title =
            if menu.layout != Layout::Fitted { String::new() } else { format!("{}: ", menu.title) };
        self.doing = title + &menu.entries[at].name;
        let text = menu.text().unwrap_or_default().to_owned();
        self.ctx.overlays.pop();
        elsewhere.into_iter().for_each(|pane| self.visit(pane));
        self.with(elsewhere.unwrap_or(asker), |pane, ctx| answer(pane, &text, ctx))
    }

    fn run_in_prompt(&mut self, command: Command) -> Result<()> {
        let Some(prompt) = self.ctx.prompt() else { return Ok(()) };
        let (text, is_live, is_edited) =
            (prompt.text().to_owned(), prompt.is_live(), prompt.is_edited);
        match command {
            Command::Up | Command::Down => {
                let earlier = self.entries.get(&prompt.label).map_or(&[][..], Vec::as_slice);
                if prompt.recall(earlier, command == Command::Up) {
                    self.follow_text()?;
                }
            }
            Command::OtherSide => self.ctx.spawn(JobSlot::Complete, "looking", move |_| {
                let (completed, matches) = complete(&text);
                Ok(Apply::to_ctx(move |ctx| {
                    if let Some(prompt) = ctx.prompt().filter(|prompt| prompt.text() == text) {
                        prompt.set_text(completed);
                        prompt.matches = matches;
                    }
                }))
            }),
            Command::Back => {
                self.ctx.overlays.pop();
                if is_live && is_edited {
                    self.drop_live_edit();
                }
            }
            Command::Accept => {
                let label = prompt.label.clone();
                let place = self.ctx.overlays.len() - 1;
                // Old text that was not touched is what the pane holds already.
                if !is_live || is_edited || text.is_empty() {
                    self.give_text()?;
                }
                self.accepted = Some(self.ctx.overlays.remove(place));
                self.remember_entry(label, text);
            }
            _ => {}
        }
        Ok(())
    }

    /// Goes back to the workspace from before a live prompt opened.
    fn drop_live_edit(&mut self) {
        self.restore(&self.undo.current().clone());
        self.ctx.status = None;
    }

    fn remember_entry(&mut self, label: String, text: String) {
        let entries = self.entries.entry(label).or_default();
        entries.retain(|old| *old != text);
        entries.extend((!text.trim().is_empty()).then_some(text));
        entries.drain(..entries.len().saturating_sub(MOST_ENTRIES));
    }

    /// Lets the pane follow a live prompt's new text.
    fn follow_text(&mut self) -> Result<()> {
        match self.ctx.prompt() {
            Some(prompt) if prompt.is_live() && prompt.text().len() <= MOST_LIVE_BYTES => {
                self.give_text()
            }
            _ => Ok(()),
        }
    }

    /// Gives the prompt's text to its pane. A text that is refused changes nothing.
    fn give_text(&mut self) -> Result<()> {
        let Some(Layer { pane: id, overlay: Overlay::Prompt(prompt) }) = self.ctx.overlays.last()
        else {
            return Ok(());
        };
        let (id, answer, text, is_live) =
            (*id, prompt.answer.clone(), prompt.text().to_owned(), prompt.is_live());
        let shown = self.workspace.clone();
        // Each text is tried on the workspace from before the prompt, so what was typed on the
        // way, such as a pattern that was too short, leaves no trace.
        if is_live {
            self.drop_live_edit();
        }
        let outcome = self.with(id, |pane, ctx| answer(pane, &text, ctx));
        outcome.and_then(|()| self.sync(id)).inspect_err(|_| self.restore(&shown))
    }
}
