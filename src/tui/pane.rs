//! What a pane is, and what it may ask of the program around it.

use std::any::Any;
use std::collections::HashMap;
use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use itertools::Itertools;
use ratatui::layout::Rect;

use super::commands::{Command, Scope};
use super::jobs::{JobSlot, Jobs, Task};
use super::overlay::{Entry, Layer, Menu, Overlay, Prompt};
use super::painter::PainterWork;
use super::paths::typed_path;
use super::widgets::list::ListView;
use super::widgets::{Canvas, Click};
use super::workspace::file::Seen;
use super::workspace::state::StateFolder;
use super::workspace::{PaneId, Place, Shared, Tab, Workspace};
use crate::dobble::design::Paper;
use crate::error::{Error, Note, Result, fault};
use crate::flags::{Reader, note_text};
use crate::named::Named;
use crate::progress::Progress;
use crate::query::order::Order;
use crate::query::sink::Style;
use crate::query::{List, ListSpec};
use crate::random::{Random, Seed};
use crate::resolver::{Cache, Cost, Resolver};

/// What a pane works out from its part of the workspace, such as its rows. It is all that the pane
/// keeps, and it can be made again at any time.
pub(super) trait Derived: Any {
    type State: Any + Clone;
    type Place: Any;
}

/// A pane at work. It borrows its choices and its cursors from the workspace, which the app owns.
pub(super) struct View<'a, D: Derived> {
    pub(super) state: &'a mut Shared<D::State>,
    pub(super) place: &'a mut D::Place,
    pub(super) derived: &'a mut D,
    /// The tab that is in front.
    pub(super) tab: Tab,
}

impl<D: Derived> Deref for View<'_, D> {
    type Target = D;

    fn deref(&self) -> &D {
        self.derived
    }
}

impl<D: Derived> DerefMut for View<'_, D> {
    fn deref_mut(&mut self) -> &mut D {
        self.derived
    }
}

/// Lets a callback get the [`View`] back from a `dyn Pane`.
pub(super) trait Parts {
    fn parts(&mut self) -> ([&mut dyn Any; 3], Tab);
}

impl<D: Derived> Parts for View<'_, D> {
    fn parts(&mut self) -> ([&mut dyn Any; 3], Tab) {
        ([self.state, self.place, self.derived], self.tab)
    }
}

/// What every pane can do.
///
/// A command changes only the pane's value, and never reads a file or makes a list. After every
/// event [`Self::sync`] brings the rows into line with the value. If a change makes that fail, the
/// value is put back as it was, so a command need not check what resolving will check. A value that
/// fails for another reason, such as a file that has changed, stays until the person mends it.
pub(super) trait Pane: Parts {
    /// Called when undo or a file has replaced its value.
    fn restored(&mut self) {}

    fn sync(&mut self, ctx: &mut Ctx) -> Result<()>;

    /// Drops its rows, because its value stays although it gives this error.
    fn show_fault(&mut self, _error: &Error, _ctx: &mut Ctx) {
        self.list().into_iter().for_each(|(list, _)| list.clear());
    }

    /// Its parts of the command table, the most particular first.
    fn scopes(&self) -> Vec<Scope>;

    /// Returns false to leave the command to the list.
    fn run(&mut self, command: Command, ctx: &mut Ctx) -> Result<bool>;

    /// Returns false to leave the click to the list.
    fn click(&mut self, _click: Click, _ctx: &mut Ctx) -> Result<bool> {
        Ok(false)
    }

    fn paste(&mut self, text: String, ctx: &mut Ctx) -> Result<()>;

    /// Takes a file that was dropped on it.
    fn open(&mut self, path: PathBuf, ctx: &mut Ctx) -> Result<()>;

    /// The list that the list commands move through, and the cursor in it.
    fn list(&mut self) -> Option<(&mut ListView, &mut Place)>;

    fn order(&mut self) -> &mut Order;

    fn draw(&self, canvas: &mut Canvas, area: Rect, jobs: &Jobs);

    /// The menus that a command opens, so that the palette can offer their entries too.
    fn menus(&self) -> Menus {
        Vec::new()
    }

    /// For the status line, while that has nothing else to say.
    fn hint(&self) -> String {
        String::new()
    }

    /// Called after the cursor of the pane's list has moved.
    fn list_moved(&mut self) {}

    /// Moves on by `steps` while the list is playing. Returns false at the end.
    fn play(&mut self, steps: isize, ctx: &mut Ctx) -> Result<bool> {
        Ok(step_list(self, steps, ctx))
    }

    /// The list that is copied whole, written, or given as a command.
    fn shared(&mut self, _ctx: &Ctx) -> Result<Arc<List>> {
        self.list().ok_or_else(|| fault!("there is no list here"))?.0.ready()
    }

    /// What takes the name of a PDF or an SVG, if the list can be printed as cards.
    fn printer(&self) -> Option<Answer> {
        None
    }

    /// What to copy instead of the list's row, and what to call it.
    fn selection(&self) -> Option<(String, String)> {
        None
    }

    fn shows_a_clock(&self) -> bool {
        false
    }
}

/// Moves through a pane's list, and returns whether there was a row to move to.
pub(super) fn step_list<P: Pane + ?Sized>(pane: &mut P, steps: isize, ctx: &Ctx) -> bool {
    let moved = pane.list().is_some_and(|(list, place)| list.step(steps, ctx.page, place));
    if moved {
        pane.list_moved();
    }
    moved
}

/// A callback is only ever given the pane that made it.
pub(super) fn downcast<T: Any>(part: &mut dyn Any) -> &mut T {
    part.downcast_mut().expect("a callback returns to the pane that made it")
}

pub(super) fn view_of<D: Derived>(pane: &mut dyn Pane) -> View<'_, D> {
    let ([state, place, derived], tab) = pane.parts();
    View { state: downcast(state), place: downcast(place), derived: downcast(derived), tab }
}

/// What a prompt does with its text, or a menu's entry when it is chosen.
pub(super) type Answer = Rc<dyn Fn(&mut dyn Pane, &str, &mut Ctx) -> Result<()>>;

pub(super) fn answer<D: Derived>(
    act: impl Fn(&mut View<D>, &str, &mut Ctx) -> Result<()> + 'static,
) -> Answer {
    Rc::new(move |pane, text, ctx| act(&mut view_of(pane), text, ctx))
}

/// Menus, each with the command that opens it.
pub(super) type Menus = Vec<(Command, Menu<Answer>)>;

/// For a menu's entry that cannot fail.
pub(super) fn doing<D: Derived>(act: impl Fn(&mut View<D>, &mut Ctx) + 'static) -> Answer {
    answer(move |pane, _, ctx| {
        act(pane, ctx);
        Ok(())
    })
}

/// For a menu's entry that opens a prompt.
pub(super) fn asking(prompt: Prompt<Answer>) -> Answer {
    Rc::new(move |_, _, ctx| {
        ctx.ask(prompt.clone());
        Ok(())
    })
}

/// A prompt for the name of a file.
pub(super) fn file_prompt<D: Derived>(
    label: &str,
    hint: &str,
    open: impl Fn(&mut View<D>, PathBuf, &mut Ctx) + 'static,
) -> Prompt<Answer> {
    let open = answer(move |pane, text, ctx| typed_path(text).map(|path| open(pane, path, ctx)));
    Prompt::new(label, hint, open).for_a_file()
}

/// For a menu's entry that asks something of the app.
pub(super) fn asking_app(action: impl Fn() -> Action + 'static) -> Answer {
    Rc::new(move |_, _, ctx| {
        ctx.actions.push(action());
        Ok(())
    })
}

/// A menu of every choice of one kind.
pub(super) fn menu_of<D: Derived, T: Named>(
    title: &'static str,
    current: T,
    choose: fn(&mut View<D>, T, &mut Ctx),
) -> Menu<Answer> {
    let entry = |choice: T| {
        Entry::new(choice.name(), choice.about(), doing(move |pane, ctx| choose(pane, choice, ctx)))
            .current_if(choice == current)
    };
    Menu::new(title, T::all().map(entry))
}

type Change = dyn FnOnce(&mut dyn Pane, &mut Ctx) -> Result<()> + Send;

/// What a finished job does to the pane that asked for it.
pub(super) struct Apply(pub(super) Box<Change>);

impl Apply {
    pub(super) fn to_ctx(apply: impl FnOnce(&mut Ctx) + Send + 'static) -> Self {
        Self(Box::new(|_, ctx| {
            apply(ctx);
            Ok(())
        }))
    }
}

/// What the event loop must do, because it needs the terminal or a thread.
pub(super) enum Effect {
    Spawn(Task<Apply>),
    Painter(PainterWork),
    /// Frees large lists on a thread.
    Discard(Vec<Arc<List>>),
    /// Keeps a workspace that has been replaced, for later runs too.
    KeepEarlier(Box<Workspace>),
    /// Sends text to the terminal's clipboard, as OSC 52.
    SendToTerminal(String),
    /// Clears the screen, in case something else has written on it.
    Redraw,
    /// Asks the whole process group to stop, as Ctrl-Z does outside raw mode.
    Suspend,
    /// Stops this process until it is continued.
    Stop,
    Quit(u8),
}

/// What the app must do, because it reaches beyond one pane.
pub(super) enum Action {
    Run(Command),
    /// Sets how rows are copied.
    CopyAs(Style),
    /// Fills a pane from a command line.
    Show(&'static str),
    /// Puts a workspace in place of the present one. It is from that file, or else an earlier one.
    Replace(Box<Workspace>, Option<Seen>),
    /// Hands a pane a dropped file or folder.
    Open(PaneId, PathBuf),
    Paste(PaneId, String),
    /// Hands the Dobble pane several dropped pictures.
    Pictures(Vec<PathBuf>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tone {
    Note,
    Done,
    Fault,
}

/// Joins notes for the status line. Each file is named once, and without its folder.
pub(super) fn notes_text(notes: &[Note]) -> String {
    let mut texts = notes.chunk_by(|a, b| a.file == b.file).flat_map(|same| {
        let name = same[0].file.as_deref().map(|path| path.file_name().map_or(path, Path::new));
        same.iter()
            .enumerate()
            .map(move |(at, note)| note_text(note, name.filter(|_| at == 0), Reader::Screen))
    });
    texts.join("; ")
}

/// A list that a job is making, and then its outcome. With no outcome and no job, it was cancelled.
type Awaited = (ListSpec, Option<Result<List>>);

/// The state that all panes share.
pub(super) struct Ctx {
    pub(super) status: Option<(Tone, String)>,
    pub(super) overlays: Vec<Layer<Answer>>,
    pub(super) jobs: Jobs,
    pub(super) effects: Vec<Effect>,
    pub(super) actions: Vec<Action>,
    pub(super) random: Random,
    /// The workspace file that was last opened or saved.
    pub(super) workspace_file: Option<Seen>,
    pub(super) state_folder: Option<StateFolder>,
    /// The pane whose latest change is to stay even if the rest of its value does not fit that.
    pub(super) insisting: Option<PaneId>,
    /// How many rows of the list fitted in the last frame.
    pub(super) page: usize,
    pub(super) now: Instant,
    /// The pane that is being updated.
    pub(super) pane: PaneId,
    /// The paper to print on, unless the person chooses another.
    pub(super) paper: Paper,
    pub(super) cache: Cache,
    /// How often the cache has been emptied. A list from before that is out of date.
    pub(super) epoch: u64,
    awaited: HashMap<JobSlot, Awaited>,
}

impl Ctx {
    pub(super) fn new(cache: Cache, seed: Seed) -> Self {
        Self {
            status: None,
            overlays: Vec::new(),
            jobs: Jobs::default(),
            effects: Vec::new(),
            actions: Vec::new(),
            random: Random::new(seed.0),
            workspace_file: None,
            state_folder: None,
            insisting: None,
            page: 16,
            now: Instant::now(),
            pane: PaneId::Hand,
            paper: Paper::default(),
            cache,
            epoch: 0,
            awaited: HashMap::new(),
        }
    }

    pub(super) fn say(&mut self, text: impl Into<String>) {
        self.status = Some((Tone::Note, text.into())).filter(|status| !status.1.is_empty());
    }

    /// Adds to what the status line says already. A mere note gives way to a fault.
    pub(super) fn add(&mut self, tone: Tone, text: String) {
        self.status = match (self.status.take(), tone) {
            (old, _) if text.is_empty() => old,
            (old @ Some((Tone::Fault, _)), Tone::Note) => old,
            (None, _) | (Some((Tone::Note, _)), Tone::Fault) => Some((tone, text)),
            (Some((_, old)), _) => Some((tone, format!("{old}; {text}"))),
        };
    }

    pub(super) fn add_notes(&mut self, notes: &[Note]) {
        self.add(Tone::Note, notes_text(notes));
    }

    /// Opens a prompt or a menu, whose answer comes back to the pane that is being updated.
    pub(super) fn ask(&mut self, overlay: impl Into<Overlay<Answer>>) {
        self.overlays.push(Layer { pane: self.pane, overlay: overlay.into() });
    }

    /// The prompt that is open, even under the help.
    pub(super) fn prompt(&mut self) -> Option<&mut Prompt<Answer>> {
        self.overlays.iter_mut().rev().find_map(|layer| match &mut layer.overlay {
            Overlay::Prompt(prompt) => Some(prompt),
            _ => None,
        })
    }

    pub(super) fn spawn(
        &mut self,
        slot: JobSlot,
        label: &'static str,
        work: impl FnOnce(&Resolver) -> Result<Apply> + Send + 'static,
    ) {
        let cache = self.cache.clone();
        let work = move |progress: &Progress| work(&Resolver::new(&cache, Cost::Long, progress));
        let task = self.jobs.start(slot, self.pane, label, self.now, Box::new(work));
        self.effects.push(Effect::Spawn(task));
    }

    /// Runs `work` on a thread, and then hands its result to the pane.
    pub(super) fn start<D: Derived, T: Send + 'static>(
        &mut self,
        slot: JobSlot,
        label: &'static str,
        work: impl FnOnce(&Resolver) -> Result<T> + Send + 'static,
        apply: impl FnOnce(&mut View<D>, T, &mut Ctx) -> Result<()> + Send + 'static,
    ) {
        self.spawn(slot, label, move |resolver| {
            let value = work(resolver)?;
            Ok(Apply(Box::new(move |pane, ctx| apply(&mut view_of(pane), value, ctx))))
        });
    }

    /// Does `work` now. It fails with [`Error::TooSlow`] at a step that would not fit in a frame.
    pub(super) fn at_once<T>(&self, work: impl FnOnce(&Resolver) -> Result<T>) -> Result<T> {
        work(&Resolver::new(&self.cache, Cost::Moment, &Progress::default()))
    }

    /// Forgets what was read, for a person who opens a file again after changing it.
    pub(super) fn reread_files(&mut self) {
        (self.cache, self.epoch) = (Cache::default(), self.epoch + 1);
    }

    /// Makes `view` show the list that `wanted` gives: at once if that is quick, and else when
    /// its job has finished. Until then the view keeps its old rows.
    pub(super) fn follow(
        &mut self,
        slot: JobSlot,
        (view, place): (&mut ListView, &mut Place),
        wanted: Option<ListSpec>,
    ) -> Result<()> {
        let awaited =
            self.awaited.remove(&slot).filter(|awaited| Some(&awaited.0) == wanted.as_ref());
        let outcome = match (wanted, awaited) {
            (None, _) => {
                view.clear();
                Ok(())
            }
            (Some(_), Some((_, Some(made)))) => made.map(|list| view.show(list, self.epoch, place)),
            (Some(_), Some(unfinished)) => {
                self.awaited.insert(slot, unfinished);
                if self.jobs.get(slot).is_none() {
                    view.clear();
                }
                return Ok(());
            }
            (Some(spec), None) if view.shows(&spec, self.epoch) => {
                view.confirm(place);
                Ok(())
            }
            (Some(spec), None) => match self.at_once(|resolver| spec.resolve(resolver)) {
                Err(Error::TooSlow) => {
                    view.outdate();
                    self.make_in_a_job(slot, spec);
                    return Ok(());
                }
                made => made.map(|list| view.show(list, self.epoch, place)),
            },
        };
        self.jobs.stop(slot);
        self.effects
            .extend(Some(view.take_retired()).filter(|old| !old.is_empty()).map(Effect::Discard));
        outcome
    }

    fn make_in_a_job(&mut self, slot: JobSlot, spec: ListSpec) {
        self.awaited.insert(slot, (spec.clone(), None));
        let label = if slot == JobSlot::Odds { "counting" } else { "working" };
        self.spawn(slot, label, move |resolver| {
            let made = spec.resolve(resolver).and_then(|list| list.opened(resolver.progress));
            Ok(Apply::to_ctx(move |ctx| {
                ctx.awaited.entry(slot).and_modify(|awaited| awaited.1 = Some(made));
            }))
        });
    }

    /// Whether a pane's list has yet to catch up with its value.
    pub(super) fn awaits_list(&self, pane: PaneId) -> bool {
        self.awaited.contains_key(&JobSlot::List(pane))
    }

    /// Lets the lists that were cancelled start again.
    pub(super) fn retry_lists(&mut self) {
        self.awaited.retain(|&slot, awaited| awaited.1.is_some() || self.jobs.get(slot).is_some());
    }
}
