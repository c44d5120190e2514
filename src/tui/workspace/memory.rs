//! The state file, which holds the workspace from one run to the next.

use std::fs;
use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};
use std::thread::JoinHandle;

use etcetera::BaseStrategy;

use super::{Workspace, file};
use crate::error::{Result, bail, fault};
use crate::io::text::{read_bytes, reason};

#[derive(Clone)]
pub(crate) struct StateFile(PathBuf);

impl StateFile {
    pub(crate) fn find() -> Result<Self> {
        let folders = etcetera::choose_base_strategy()
            .map_err(|_| fault!("there is no home folder: set HOME"))?;
        Ok(Self(
            folders.state_dir().unwrap_or_else(|| folders.data_dir()).join("kombo/state.kombo"),
        ))
    }

    /// The remembered workspace, if there is one. A file that is not one of this version is set
    /// aside, and the message says so. An error means that the file must be left alone.
    pub(crate) fn load(&self) -> Result<(Option<Workspace>, Option<String>)> {
        let path = &self.0;
        match path.metadata() {
            Err(_) => return Ok((None, None)),
            Ok(about) if !about.is_file() => bail!("{} is not a file: remove it", path.display()),
            Ok(_) => {}
        }
        match read_bytes(path).and_then(|bytes| file::parse(bytes, path)) {
            Ok(workspace) => Ok((Some(workspace), None)),
            Err(why) => {
                let aside = self.set_aside().map_err(|error| {
                    fault!(
                        "{} cannot be opened ({why}) or moved ({})",
                        path.display(),
                        reason(&error)
                    )
                })?;
                Ok((
                    None,
                    Some(format!(
                        "The remembered panes cannot be opened, so their file was set aside as {} ({why})",
                        aside.display()
                    )),
                ))
            }
        }
    }

    fn set_aside(&self) -> std::io::Result<PathBuf> {
        // Making the name first means that two kombos cannot choose the same one.
        let folder = self.0.parent().unwrap_or(&self.0);
        let aside =
            tempfile::Builder::new().prefix("set-aside-").suffix(".kombo").tempfile_in(folder)?;
        fs::rename(&self.0, aside.path())?;
        Ok(aside.keep()?.1)
    }

    /// Writes the state file. A newer kombo may have written it since this one started, so it is
    /// loaded again first, which sets such a file aside. Returns the message about that, if there
    /// is one.
    fn store(&self, workspace: &Workspace) -> Result<Option<String>> {
        let (_, set_aside) = self.load()?;
        let folder = self.0.parent().unwrap_or(&self.0);
        let mut builder = fs::DirBuilder::new();
        // The state may hold pasted text.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder
            .recursive(true)
            .create(folder)
            .map_err(|error| fault!("cannot make {}: {}", folder.display(), reason(&error)))?;
        file::save(workspace, &self.0, true).map(|()| set_aside)
    }
}

pub(crate) fn not_remembered(why: impl std::fmt::Display) -> String {
    format!("The panes will not be remembered: {why}")
}

/// Keeps the state file up to date from a thread of its own.
pub(crate) struct Memory {
    file: StateFile,
    /// What was last loaded or stored. A run that changes nothing writes nothing, and so cannot
    /// undo the work of another kombo.
    stored: Workspace,
    writer: Option<(Sender<Workspace>, JoinHandle<Option<String>>)>,
}

impl Memory {
    pub(crate) fn new(file: StateFile, stored: Workspace) -> Self {
        Self { file, stored, writer: None }
    }

    /// Treats this workspace as already stored. It is the loaded one with its cursors settled,
    /// which is not worth a write.
    pub(crate) fn assume(&mut self, stored: Workspace) {
        self.stored = stored;
    }

    /// Stores the workspace if it has changed. `tell` is given each new problem once.
    pub(crate) fn keep(&mut self, workspace: Workspace, tell: impl Fn(String) + Send + 'static) {
        if workspace == self.stored {
            return;
        }
        self.stored = workspace.clone();
        let file = self.file.clone();
        let (sender, _) = self.writer.get_or_insert_with(|| {
            let (sender, receiver) = mpsc::channel::<Workspace>();
            let write = move || {
                let mut last = None;
                while let Ok(next) = receiver.recv() {
                    let latest = receiver.try_iter().last().unwrap_or(next);
                    let problem =
                        file.store(&latest).unwrap_or_else(|error| Some(not_remembered(error)));
                    problem.iter().filter(|_| problem != last).for_each(|text| tell(text.clone()));
                    last = problem;
                }
                last
            };
            (sender, std::thread::spawn(write))
        });
        let _ = sender.send(workspace);
    }

    /// Stores the last workspace and waits for that. Returns the problem, if there was one.
    pub(crate) fn finish(mut self, workspace: Workspace) -> Option<String> {
        self.keep(workspace, drop);
        let (sender, thread) = self.writer?;
        drop(sender);
        thread.join().ok()?
    }
}
