//! What all panes share: the status line, the overlays, the jobs and the cache.

use std::collections::HashMap;
use std::path::Path;
use std::time::Instant;

use itertools::Itertools;

use super::{Action, Answer, Apply, Derived, Effect, View, view_of};
use crate::dobble::design::Paper;
use crate::error::{Error, Note, Result};
use crate::flags::{Reader, note_text};
use crate::progress::Progress;
use crate::query::{List, ListSpec};
use crate::random::{Random, Seed};
use crate::resolver::{Cache, Cost, Resolver};
use crate::tui::jobs::{JobSlot, Jobs};
use crate::tui::overlay::{Layer, Overlay, Prompt};
use crate::tui::widgets::list::ListView;
use crate::tui::workspace::file::Seen;
use crate::tui::workspace::state::StateFolder;
use crate::tui::workspace::{PaneId, Place};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tui) enum Tone {
    Note,
    Done,
    Fault,
}

/// Joins notes for the status line. Each file is named once, and without its folder.
pub(in crate::tui) fn notes_text(notes: &[Note]) -> String {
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
pub(in crate::tui) struct Ctx {
    pub(in crate::tui) status: Option<(Tone, String)>,
    pub(in crate::tui) overlays: Vec<Layer<Answer>>,
    pub(in crate::tui) jobs: Jobs,
    pub(in crate::tui) effects: Vec<Effect>,
    pub(in crate::tui) actions: Vec<Action>,
    pub(in crate::tui) random: Random,
    /// The workspace file that was last opened or saved.
    pub(in crate::tui) workspace_file: Option<Seen>,
    pub(in crate::tui) state_folder: Option<StateFolder>,
    /// The pane whose latest change is to stay even if the rest of its value does not fit that.
    pub(in crate::tui) insisting: Option<PaneId>,
    /// How many rows of the list fitted in the last frame.
    pub(in crate::tui) page: usize,
    pub(in crate::tui) now: Instant,
    /// The pane that is being updated.
    pub(in crate::tui) pane: PaneId,
    /// The paper to print on, unless the person chooses another.
    pub(in crate::tui) paper: Paper,
    pub(in crate::tui) cache: Cache,
    /// How often the cache has been emptied. A list from before that is out of date.
    pub(in crate::tui) epoch: u64,
    awaited: HashMap<JobSlot, Awaited>,
}

impl Ctx {
    pub(in crate::tui) fn new(cache: Cache, seed: Seed) -> Self {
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

    pub(in crate::tui) fn say(&mut self, text: impl Into<String>) {
        self.status = Some((Tone::Note, text.into())).filter(|status| !status.1.is_empty());
    }

    /// Adds to what the status line says already. A mere note gives way to a fault.
    pub(in crate::tui) fn add(&mut self, tone: Tone, text: String) {
        self.status = match (self.status.take(), tone) {
            (old, _) if text.is_empty() => old,
            (old @ Some((Tone::Fault, _)), Tone::Note) => old,
            (None, _) | (Some((Tone::Note, _)), Tone::Fault) => Some((tone, text)),
            (Some((_, old)), _) => Some((tone, format!("{old}; {text}"))),
        };
    }

    pub(in crate::tui) fn add_notes(&mut self, notes: &[Note]) {
        self.add(Tone::Note, notes_text(notes));
    }

    /// Opens a prompt or a menu, whose answer comes back to the pane that is being updated.
    pub(in crate::tui) fn ask(&mut self, overlay: impl Into<Overlay<Answer>>) {
        self.overlays.push(Layer { pane: self.pane, overlay: overlay.into() });
    }

    /// The prompt that is open.
    pub(in crate::tui) fn prompt(&mut self) -> Option<&mut Prompt<Answer>> {
        self.overlays.iter_mut().rev().find_map(|layer| match &mut layer.overlay {
            Overlay::Prompt(prompt) => Some(prompt),
            _ => None,
        })
    }

    pub(in crate::tui) fn spawn(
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
    pub(in crate::tui) fn start<D: Derived, T: Send + 'static>(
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
    pub(in crate::tui) fn at_once<T>(
        &self,
        work: impl FnOnce(&Resolver) -> Result<T>,
    ) -> Result<T> {
        work(&Resolver::new(&self.cache, Cost::Moment, &Progress::default()))
    }

    /// Forgets what was read, for a person who opens a file again after changing it.
    pub(in crate::tui) fn reread_files(&mut self) {
        (self.cache, self.epoch) = (Cache::default(), self.epoch + 1);
    }

    /// Makes `view` show the list that `wanted` gives: at once if that is quick, and else when
    /// its job has finished. Until then the view keeps its old rows.
    pub(in crate::tui) fn follow(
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
    pub(in crate::tui) fn awaits_list(&self, pane: PaneId) -> bool {
        self.awaited.contains_key(&JobSlot::List(pane))
    }

    /// Lets the lists that were cancelled start again.
    pub(in crate::tui) fn retry_lists(&mut self) {
        self.awaited.retain(|&slot, awaited| awaited.1.is_some() || self.jobs.get(slot).is_some());
    }
}
