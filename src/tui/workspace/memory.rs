//! Remembers the workspace from one run to the next, without undoing the work of another run.

use std::sync::mpsc::{self, Sender};
use std::thread::JoinHandle;

use super::state::{Loaded, StateFolder};
use super::{Workspace, file};
use crate::error::Result;

pub(crate) fn not_remembered(why: impl std::fmt::Display) -> String {
    format!("The panes will not be remembered: {why}")
}

/// What there is to write.
#[derive(Default)]
struct Update {
    /// The workspaces that something has replaced since the last update.
    replaced: Vec<Workspace>,
    /// The workspace to remember, and whether any choice in it is new.
    latest: Option<(Workspace, bool)>,
}

impl Update {
    fn then(mut self, later: Self) -> Self {
        self.replaced.extend(later.replaced);
        let was_changed = self.latest.as_ref().is_some_and(|latest| latest.1);
        let later =
            later.latest.map(|(workspace, is_changed)| (workspace, is_changed || was_changed));
        Self { latest: later.or(self.latest), ..self }
    }
}

/// The half of [`Memory`] that runs on a thread of its own.
struct Writer {
    folder: StateFolder,
    /// The state file as this run last read or wrote it.
    known: Loaded,
    /// Whether this run wrote that workspace, and has only changed it since.
    is_own: bool,
}

impl Writer {
    /// Returns the message about a file that had to be set aside, if there is one.
    fn write(&mut self, Update { replaced, latest }: Update) -> Result<Option<String>> {
        let Self { folder, known, is_own } = self;
        let _lock = folder.lock()?;
        replaced.iter().try_for_each(|workspace| folder.keep_earlier(workspace))?;
        *is_own &= replaced.is_empty();
        let Some((workspace, is_changed)) = latest else { return Ok(None) };
        let is_known = known.seen.as_ref().is_some_and(file::Seen::is_unchanged);
        let found = if is_known { Loaded::default() } else { folder.load()? };
        if found.seen.is_some() && !found.workspace.has_same_choices(&known.workspace) {
            // Another run has changed it. That counts for more than a move of the cursor.
            if !is_changed {
                return Ok(None);
            }
            // Two runs that take turns would otherwise fill the list with their own old steps.
            if *is_own {
                folder.forget_earlier(&known.workspace);
            }
            folder.keep_earlier(&found.workspace)?;
        }
        let seen = Some(file::save(&workspace, &folder.file(), true)?);
        (*known, *is_own) = (Loaded { workspace, seen, message: None }, *is_own || is_changed);
        Ok(found.message)
    }
}

/// Keeps the state folder up to date.
pub(crate) struct Memory {
    /// What was last loaded or handed to the writer.
    stored: Workspace,
    sender: Sender<Update>,
    writer: JoinHandle<Option<String>>,
}

impl Memory {
    /// `stored` is the loaded workspace with its cursors settled, which is not worth a write.
    /// `tell` is given each new problem once.
    pub(crate) fn start(
        folder: StateFolder,
        known: Loaded,
        stored: Workspace,
        tell: impl Fn(String) + Send + 'static,
    ) -> Self {
        let (sender, receiver) = mpsc::channel::<Update>();
        let writer = std::thread::spawn(move || {
            folder.tidy();
            let (mut writer, mut last) = (Writer { folder, known, is_own: false }, None);
            while let Ok(next) = receiver.recv() {
                let written = writer.write(receiver.try_iter().fold(next, Update::then));
                let problem = written.unwrap_or_else(|error| Some(not_remembered(error)));
                problem.iter().filter(|_| problem != last).for_each(|text| tell(text.clone()));
                last = problem;
            }
            last
        });
        Self { stored, sender, writer }
    }

    /// Keeps a workspace that another has replaced.
    pub(crate) fn keep_earlier(&self, workspace: Workspace) {
        let _ = self.sender.send(Update { replaced: vec![workspace], latest: None });
    }

    /// Stores the workspace if it differs from the last.
    pub(crate) fn keep(&mut self, workspace: Workspace) {
        if workspace != self.stored {
            let is_changed = !workspace.has_same_choices(&self.stored);
            self.stored = workspace.clone();
            let _ = self
                .sender
                .send(Update { latest: Some((workspace, is_changed)), ..Update::default() });
        }
    }

    /// Stores the last workspace and waits for that. Returns the problem, if there was one.
    pub(crate) fn finish(mut self, workspace: Workspace) -> Option<String> {
        self.keep(workspace);
        drop(self.sender);
        self.writer.join().ok()?
    }
}
