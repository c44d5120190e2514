//! What a pane is, and what it may ask of the program around it.

use std::any::Any;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use ratatui::layout::Rect;

use super::jobs::{Jobs, Slot, Task};
use super::keys::{Action, Scope};
use super::prompt::{Menu, Prompt};
use super::widgets::Canvas;
use super::widgets::list::ListView;
use crate::error::Result;
use crate::generate::BigUint;
use crate::progress::Progress;
use crate::query::Rows;
use crate::query::dobble::DeckRows;
use crate::query::export::Style;
use crate::random::Random;

pub(super) trait Pane: Any {
    /// Its parts of the key table, the most particular first.
    fn scopes(&self) -> Vec<Scope>;

    /// Returns false to leave the action to the list.
    fn act(&mut self, action: Action, ctx: &mut Ctx) -> Result<bool>;

    fn paste(&mut self, text: String, ctx: &mut Ctx) -> Result<()>;

    /// The list that the list keys act on.
    fn list(&mut self) -> Option<&mut ListView>;

    fn draw(&self, canvas: &mut Canvas, area: Rect, jobs: &Jobs);

    /// A copy, to go back to when an edit is cancelled.
    fn fork(&self) -> Box<dyn Pane>;

    /// Takes the focus, on one of its halves if it has two.
    fn focus(&mut self, _half: usize) {}

    /// Starts on a row, as the command line asked.
    fn open_at(&mut self, rank: BigUint, ctx: &mut Ctx) -> Result<()> {
        self.list().into_iter().for_each(|list| list.go_to(rank.clone(), ctx.page));
        Ok(())
    }

    /// For the status line, while that has nothing else to say.
    fn hint(&self) -> String {
        String::new()
    }

    /// Follows its list's cursor.
    fn list_moved(&mut self) {}

    /// Starts the jobs for whatever it shows and does not have yet.
    fn sync(&mut self, _ctx: &mut Ctx) {}

    /// One beat of playing. Returns false at the end.
    fn play(&mut self, steps: isize, ctx: &mut Ctx) -> Result<bool> {
        let moved = self.list().is_some_and(|list| list.step(steps, ctx.page));
        if moved {
            self.list_moved();
        }
        Ok(moved)
    }

    /// The rows that are copied whole and written.
    fn rows(&mut self) -> Option<Arc<dyn Rows>> {
        self.list().map(|list| list.rows().clone())
    }

    /// What to copy instead of the list's row, and what to call it.
    fn selection(&self) -> Option<(String, String)> {
        None
    }

    fn deck(&self) -> Option<Arc<DeckRows>> {
        None
    }

    fn shows_a_clock(&self) -> bool {
        false
    }
}

/// The pane behind a callback, which is only ever given the pane that made it.
pub(super) fn own<P: Pane>(pane: &mut dyn Pane) -> &mut P {
    (pane as &mut dyn Any).downcast_mut().expect("a callback returns to its own pane")
}

/// What a prompt or a menu does with its answer.
pub(super) type Answer = Rc<dyn Fn(&mut dyn Pane, &str, &mut Ctx) -> Result<()>>;

pub(super) fn answer<P: Pane>(
    act: impl Fn(&mut P, &str, &mut Ctx) -> Result<()> + 'static,
) -> Answer {
    Rc::new(move |pane, text, ctx| act(own(pane), text, ctx))
}

/// For a menu: an entry that goes on to ask for a line of text.
pub(super) fn asking<P: Pane>(
    label: &'static str,
    hint: &'static str,
    act: impl Fn(&mut P, &str, &mut Ctx) -> Result<()> + 'static,
) -> Answer {
    let act = answer(act);
    Rc::new(move |_, _, ctx| {
        ctx.prompt = Some(Prompt::new(label, hint, act.clone()));
        Ok(())
    })
}

type PaneChange = Box<dyn FnOnce(&mut dyn Pane, &mut Ctx) -> Result<()> + Send>;

/// What a finished job does to the state.
pub(super) enum Apply {
    ToPane(PaneChange),
    ToCtx(Box<dyn FnOnce(&mut Ctx) + Send>),
}

impl Apply {
    pub(super) fn to(self, pane: &mut dyn Pane, ctx: &mut Ctx) -> Result<()> {
        match self {
            Self::ToPane(apply) => apply(pane, ctx),
            other => other.without_pane(ctx),
        }
    }

    pub(super) fn without_pane(self, ctx: &mut Ctx) -> Result<()> {
        if let Self::ToCtx(apply) = self {
            apply(ctx);
        }
        Ok(())
    }
}

pub(super) enum Effect {
    Spawn(Task<Apply>),
    /// As OSC 52.
    SendToTerminal(String),
    /// Asks the whole process group to stop, as Ctrl-Z does outside raw mode.
    Suspend,
    /// Stops this process until it is continued.
    Stop,
    Quit(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tone {
    Note,
    Done,
    Fault,
}

/// The state that all panes share.
pub(super) struct Ctx {
    pub(super) status: Option<(Tone, String)>,
    pub(super) prompt: Option<Prompt<Answer>>,
    pub(super) menu: Option<Menu<Answer>>,
    pub(super) jobs: Jobs,
    pub(super) effects: Vec<Effect>,
    pub(super) random: Random,
    pub(super) style: Style,
    /// The rows of the list in the last frame.
    pub(super) page: usize,
    pub(super) now: Instant,
    /// The screen that is being updated.
    pub(super) screen: usize,
}

impl Ctx {
    pub(super) fn new(style: Style, seed: Option<u64>) -> Self {
        Self {
            status: None,
            prompt: None,
            menu: None,
            jobs: Jobs::default(),
            effects: Vec::new(),
            random: Random::seeded_or_fresh(seed),
            style,
            page: 16,
            now: Instant::now(),
            screen: 0,
        }
    }

    pub(super) fn say(&mut self, text: impl Into<String>) {
        self.status = Some((Tone::Note, text.into())).filter(|status| !status.1.is_empty());
    }

    pub(super) fn spawn(
        &mut self,
        slot: Slot,
        label: &'static str,
        work: impl FnOnce(&Progress) -> Result<Apply> + Send + 'static,
    ) {
        let task = self.jobs.start(slot, self.screen, label, self.now, Box::new(work));
        self.effects.push(Effect::Spawn(task));
    }

    /// Runs `work` on a thread, and then hands its result to the pane.
    pub(super) fn start<P: Pane, T: Send + 'static>(
        &mut self,
        slot: Slot,
        label: &'static str,
        work: impl FnOnce(&Progress) -> Result<T> + Send + 'static,
        apply: impl FnOnce(&mut P, T, &mut Ctx) -> Result<()> + Send + 'static,
    ) {
        self.spawn(slot, label, move |progress| {
            let value = work(progress)?;
            Ok(Apply::ToPane(Box::new(move |pane, ctx| apply(own(pane), value, ctx))))
        });
    }
}
