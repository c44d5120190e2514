//! The state of the interface, and the one place where it changes.

use std::time::{Duration, Instant};

use crossterm::event::{
    Event as Input, KeyEvent, KeyEventKind, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::Frame;
use ratatui::layout::Position;

use super::events::Event;
use super::jobs::Job;
use super::keys::{self, Action, Scope, around};
use super::pane::{Apply, Ctx, Effect, Pane, Tone};
use super::panes::{Screens, screen_of};
use super::theme::Theme;
use super::widgets::Hit;
use super::{Start, draw, listing, sharing};
use crate::error::{Error, Result};

/// Rows a second.
const SPEEDS: [u32; 9] = [1, 2, 4, 8, 15, 30, 60, 240, 960];

pub(super) struct App {
    screens: Screens,
    /// One of the four panes.
    focus: usize,
    ctx: Ctx,
    theme: Theme,
    /// The screen as it was before the live edit that is open.
    before_edit: Option<Box<dyn Pane>>,
    /// Results that wait for a prompt or a menu to close.
    held_back: Vec<(Job, Result<Apply>)>,
    /// How far the help is scrolled, if it is open.
    help: Option<usize>,
    /// When the next beat is due, while playing.
    beat: Option<Instant>,
    speed: usize,
    shown: draw::Shown,
}

impl App {
    pub(super) fn new(start: Start, theme: Theme) -> Result<Self> {
        let (screens, focus) = Screens::open(start.query, theme)?;
        let ctx = Ctx::new(start.style, start.seed);
        let shown = draw::Shown::default();
        let mut app = Self {
            screens,
            focus,
            ctx,
            theme,
            before_edit: None,
            held_back: Vec::new(),
            help: None,
            beat: None,
            speed: 2,
            shown,
        };
        app.set_focus(focus);
        if let Some(row) = start.row {
            app.screens[screen_of(focus)].open_at(row, &mut app.ctx)?;
        }
        if let Some((rows, list)) = start.marked.zip(app.pane().list()) {
            list.mark(rows);
        }
        app.ctx.say(start.notes.join("; "));
        app.settle();
        Ok(app)
    }

    /// Draws, and remembers where things were drawn.
    pub(super) fn show(&mut self, frame: &mut Frame) {
        let view = draw::View {
            pane: &*self.screens[screen_of(self.focus)],
            focus: self.focus,
            ctx: &self.ctx,
            scopes: self.scopes(),
            help: self.help.map(|scroll| (scroll, self.scopes_under_help())),
            playing: self.beat.map(|_| SPEEDS[self.speed]),
        };
        self.shown = draw::draw(&view, frame);
        self.ctx.page = self.shown.page.unwrap_or(self.ctx.page);
        self.theme.finish(frame.buffer_mut());
    }

    pub(super) fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.ctx.effects)
    }

    pub(super) fn into_ctx(self) -> Ctx {
        self.ctx
    }

    /// How soon the screen changes by itself, if it does.
    pub(super) fn wake_in(&self) -> Option<Duration> {
        let ticking =
            self.ctx.jobs.latest().is_some() || self.screens[screen_of(self.focus)].shows_a_clock();
        let beat = self.beat.map(|due| due.saturating_duration_since(self.ctx.now));
        beat.into_iter().chain(ticking.then_some(Duration::from_millis(100))).min()
    }

    /// Returns whether there is anything new to draw.
    pub(super) fn update(&mut self, event: Event, now: Instant) -> bool {
        if matches!(event, Event::Tick) && self.wake_in().is_none() {
            return false;
        }
        self.ctx.now = now;
        let outcome = match event {
            Event::Input(Input::Key(key)) if key.kind != KeyEventKind::Release => self.key(key),
            Event::Input(Input::Paste(text)) => self.paste(text),
            Event::Input(Input::Mouse(mouse)) => self.mouse(mouse),
            Event::Input(_) | Event::Tick => Ok(()),
            Event::Finished(id, outcome) => {
                self.held_back
                    .extend(self.ctx.jobs.finish(id, outcome.is_ok()).map(|job| (job, outcome)));
                Ok(())
            }
            Event::Stop => {
                self.ctx.effects.push(Effect::Stop);
                Ok(())
            }
            Event::End(status) => {
                self.ctx.effects.push(Effect::Quit(status));
                Ok(())
            }
        };
        let outcome = outcome.and_then(|()| self.keep_playing());
        self.report(outcome);
        self.settle();
        true
    }

    fn report(&mut self, outcome: Result<()>) {
        match (outcome, &mut self.ctx.prompt) {
            (Ok(()), _) => {}
            (Err(error), Some(prompt)) => prompt.blame(&error),
            (Err(Error::Cancelled), None) => self.ctx.say("Cancelled"),
            (Err(error), None) => self.ctx.status = Some((Tone::Fault, error.to_string())),
        }
    }

    /// Takes in finished work, and starts what the screen now needs.
    fn settle(&mut self) {
        // An edit works on a copy of its pane, which would lose a result that cannot be had again.
        let is_busy = self.ctx.prompt.is_some() || self.ctx.menu.is_some();
        let ready: Vec<_> =
            self.held_back.extract_if(.., |(job, _)| !is_busy || job.slot.is_derived()).collect();
        for (job, outcome) in ready {
            self.ctx.screen = job.screen;
            let outcome =
                outcome.and_then(|apply| apply.to(&mut *self.screens[job.screen], &mut self.ctx));
            if self.ctx.menu.is_some() && job.screen != screen_of(self.focus) && !is_busy {
                self.set_focus(job.screen + 1);
            }
            self.report(outcome);
        }
        self.ctx.screen = screen_of(self.focus);
        let pane = &mut self.screens[self.ctx.screen];
        pane.sync(&mut self.ctx);
        match &self.ctx.prompt {
            Some(prompt) if prompt.live && self.before_edit.is_none() => {
                self.before_edit = Some(pane.fork())
            }
            _ => {}
        }
        if self.ctx.prompt.is_some() || self.ctx.menu.is_some() {
            self.beat = None;
        }
    }

    fn scopes(&self) -> Vec<Scope> {
        if self.help.is_some() {
            vec![Scope::Help, Scope::Always]
        } else {
            self.scopes_under_help()
        }
    }

    fn scopes_under_help(&self) -> Vec<Scope> {
        let mut scopes = match (&self.ctx.prompt, &self.ctx.menu) {
            (Some(_), _) => vec![Scope::Typing],
            (_, Some(_)) => vec![Scope::Menu],
            _ => self.screens[screen_of(self.focus)].scopes(),
        };
        scopes.push(Scope::Always);
        scopes
    }

    fn set_focus(&mut self, focus: usize) {
        (self.focus, self.beat) = (focus, None);
        self.ctx.screen = screen_of(focus);
        self.screens[self.ctx.screen].focus(focus.min(1));
    }

    fn key(&mut self, key: KeyEvent) -> Result<()> {
        self.ctx.status = None;
        if let Some(action) = keys::action(&self.scopes(), key) {
            return self.act(action);
        }
        let edited =
            self.help.is_none() && self.ctx.prompt.as_mut().is_some_and(|prompt| prompt.key(key));
        if edited { self.text_changed() } else { Ok(()) }
    }

    fn paste(&mut self, text: String) -> Result<()> {
        (self.help, self.ctx.menu, self.ctx.status, self.beat) = (None, None, None, None);
        match &mut self.ctx.prompt {
            Some(_) if text.len() > 1 << 20 => Err(Error::Input(
                "that is too long for a line: press Esc, then paste it again".into(),
            )),
            Some(prompt) => {
                prompt.paste(&text);
                self.text_changed()
            }
            None if text.trim().is_empty() => Ok(()),
            None => self.screens[self.ctx.screen].paste(text, &mut self.ctx),
        }
    }

    fn mouse(&mut self, mouse: MouseEvent) -> Result<()> {
        let covered = self.help.is_some() || self.ctx.menu.is_some();
        let wheel = |rows| if covered { Action::Vertical(rows) } else { Action::Scroll(rows * 3) };
        match mouse.kind {
            _ if self.ctx.prompt.is_some() => Ok(()),
            MouseEventKind::ScrollUp => self.act(wheel(-1)),
            MouseEventKind::ScrollDown => self.act(wheel(1)),
            MouseEventKind::Down(MouseButton::Left) => {
                let place = Position::new(mouse.column, mouse.row);
                let hits: Vec<Hit> = self
                    .shown
                    .hits
                    .iter()
                    .filter(|hit| hit.area.contains(place))
                    .copied()
                    .collect();
                // They describe the last frame, which this click is about to outdate.
                self.shown.hits.clear();
                self.ctx.status = None;
                hits.into_iter().try_for_each(|hit| self.act(hit.action))
            }
            _ => Ok(()),
        }
    }

    fn text_changed(&mut self) -> Result<()> {
        let Some(prompt) = &mut self.ctx.prompt else { return Ok(()) };
        prompt.fault = None;
        if let Some(before) = &self.before_edit {
            let (answer, text) = (prompt.answer.clone(), prompt.input.value().to_owned());
            let mut trial = before.fork();
            answer(&mut *trial, &text, &mut self.ctx)?;
            self.screens[self.ctx.screen] = trial;
        }
        Ok(())
    }

    fn act(&mut self, action: Action) -> Result<()> {
        match action {
            Action::Quit => self.ctx.effects.push(Effect::Quit(0)),
            Action::Suspend => self.ctx.effects.push(Effect::Suspend),
            Action::Help => self.help = self.help.xor(Some(0)),
            _ if self.help.is_some() => self.in_help(action),
            _ if self.ctx.prompt.is_some() => return self.in_prompt(action),
            _ if self.ctx.menu.is_some() => return self.in_menu(action),
            Action::Focus(pane) => self.set_focus(pane),
            Action::Cycle(by) => self.set_focus(around(self.focus, by, 4)),
            Action::Play => self.beat = self.beat.xor(Some(self.ctx.now)),
            Action::Speed(by) => {
                self.speed = self.speed.saturating_add_signed(by).min(SPEEDS.len() - 1);
                self.ctx.say(format!("Speed: {} a second", SPEEDS[self.speed]));
            }
            Action::Back if self.beat.take().is_some() => {}
            Action::Back if self.pane().list().is_some_and(|list| list.end_range()) => {}
            Action::Back if self.ctx.jobs.latest().is_some() => {
                self.ctx.jobs.ask_all_to_stop();
                self.ctx.say("Cancelled");
            }
            _ => return self.in_pane(action),
        }
        Ok(())
    }

    fn pane(&mut self) -> &mut dyn Pane {
        &mut *self.screens[self.ctx.screen]
    }

    fn in_pane(&mut self, action: Action) -> Result<()> {
        let (pane, ctx) = (&mut *self.screens[self.ctx.screen], &mut self.ctx);
        match action {
            Action::Copy
            | Action::CopyAll
            | Action::CopyCommand
            | Action::Separator
            | Action::Write => sharing::act(pane, action, ctx),
            _ if pane.act(action, ctx)? => Ok(()),
            _ => listing::act(pane, action, ctx),
        }
    }

    fn in_help(&mut self, action: Action) {
        let scroll = |by: isize| {
            self.help.map(|at| at.saturating_add_signed(by).min(self.shown.help_overflow))
        };
        self.help = match action {
            Action::Vertical(by) => scroll(by),
            Action::Page(by) => scroll(by * 10),
            _ => None,
        };
    }

    fn in_prompt(&mut self, action: Action) -> Result<()> {
        if action == Action::Accept {
            self.text_changed()?;
        }
        let Some(prompt) = self.ctx.prompt.take() else { return Ok(()) };
        match (action, self.before_edit.take()) {
            (Action::Accept, None) => {
                let outcome = (prompt.answer)(
                    &mut *self.screens[self.ctx.screen],
                    prompt.input.value(),
                    &mut self.ctx,
                );
                return outcome.inspect_err(|_| self.ctx.prompt = Some(prompt));
            }
            (Action::Back, Some(before)) => self.screens[self.ctx.screen] = before,
            _ => {}
        }
        Ok(())
    }

    fn in_menu(&mut self, action: Action) -> Result<()> {
        let Some(mut menu) = self.ctx.menu.take() else { return Ok(()) };
        let chosen = match action {
            Action::Vertical(by) => {
                menu.chosen = around(menu.chosen, by, menu.entries.len());
                self.ctx.menu = Some(menu);
                return Ok(());
            }
            Action::Accept => menu.chosen,
            Action::Cell(_, row) => row,
            _ => return Ok(()),
        };
        menu.entries.get(chosen).map_or(Ok(()), |entry| {
            (entry.2)(&mut *self.screens[self.ctx.screen], "", &mut self.ctx)
        })
    }

    fn keep_playing(&mut self) -> Result<()> {
        if self.beat.is_some_and(|due| due <= self.ctx.now) {
            let speed = SPEEDS[self.speed];
            self.beat = None;
            if self.screens[self.ctx.screen].play(speed.div_ceil(60) as isize, &mut self.ctx)? {
                self.beat = Some(self.ctx.now + Duration::from_secs(1) / speed.min(60));
            } else {
                self.ctx.say("That was the end: g goes back to the start");
            }
        }
        Ok(())
    }
}
