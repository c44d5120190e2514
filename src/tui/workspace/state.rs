//! The state folder. It holds the remembered workspace, and the last few that something replaced.

use std::fs::{self, File};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use etcetera::BaseStrategy;
use itertools::Itertools;

use super::Workspace;
use super::file::{self, Seen};
use crate::error::{Result, bail, fault};
use crate::io::bytes::reason;
use crate::io::file::clear_leftovers;

const MOST_EARLIER: usize = 10;

#[derive(Clone)]
pub(crate) struct StateFolder(pub(crate) PathBuf);

/// What the state file held.
#[derive(Default)]
pub(crate) struct Loaded {
    pub(crate) workspace: Workspace,
    /// None if there is no such file, and the workspace is the demo.
    pub(super) seen: Option<Seen>,
    /// Says so if a file that could not be opened was set aside.
    pub(crate) message: Option<String>,
}

impl StateFolder {
    pub(crate) fn find() -> Result<Self> {
        let folders = etcetera::choose_base_strategy()
            .map_err(|_| fault!("there is no home folder: set HOME"))?;
        Ok(Self(folders.state_dir().unwrap_or_else(|| folders.data_dir()).join("kombo")))
    }

    pub(super) fn file(&self) -> PathBuf {
        self.0.join("state.kombo")
    }

    /// The remembered workspace. A file that cannot be opened is set aside. An error means that the
    /// file must be left alone.
    pub(crate) fn load(&self) -> Result<Loaded> {
        let path = &self.file();
        match path.metadata() {
            Err(_) => return Ok(Loaded::default()),
            Ok(about) if !about.is_file() => bail!("{} is not a file: remove it", path.display()),
            Ok(_) => {}
        }
        let why = match file::read(path) {
            Ok((workspace, seen)) => {
                return Ok(Loaded { workspace, seen: Some(seen), message: None });
            }
            Err(why) => why,
        };
        let aside = self.set_aside().map_err(|error| {
            fault!("{} cannot be opened ({why}) or moved ({})", path.display(), reason(&error))
        })?;
        let message = format!(
            "The remembered panes cannot be opened, so their file was set aside as {} ({why})",
            aside.display()
        );
        Ok(Loaded { message: Some(message), ..Loaded::default() })
    }

    fn set_aside(&self) -> std::io::Result<PathBuf> {
        // Making the name first means that two kombos cannot choose the same one.
        let aside =
            tempfile::Builder::new().prefix("set-aside-").suffix(".kombo").tempfile_in(&self.0)?;
        fs::rename(self.file(), aside.path())?;
        Ok(aside.keep()?.1)
    }

    /// Makes the folder, and keeps other runs from writing in it until the result is dropped. Where
    /// a folder cannot be locked, they are not kept out.
    pub(super) fn lock(&self) -> Result<Option<File>> {
        let mut builder = fs::DirBuilder::new();
        // The state may hold pasted text.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        let made = builder.recursive(true).create(&self.0);
        made.map_err(|error| fault!("cannot make {}: {}", self.0.display(), reason(&error)))?;
        let folder = File::open(&self.0).ok();
        // A run that was suspended in the middle of a write must not hold up this one for good.
        for _ in 0..50 {
            match folder.as_ref().map(File::try_lock) {
                Some(Err(fs::TryLockError::WouldBlock)) => {
                    std::thread::sleep(Duration::from_millis(10))
                }
                _ => break,
            }
        }
        Ok(folder)
    }

    /// Only kombo writes here, so a temporary file of any ending is its own.
    pub(super) fn tidy(&self) {
        clear_leftovers(&self.0, "");
    }

    /// The files of the earlier workspaces with their numbers, the latest first.
    fn earlier_files(&self) -> Vec<(u64, PathBuf)> {
        let numbered = |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().ok()?;
            Some((
                name.strip_prefix("earlier-")?.strip_suffix(".kombo")?.parse().ok()?,
                entry.path(),
            ))
        };
        fs::read_dir(&self.0)
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(numbered)
            .sorted()
            .rev()
            .collect()
    }

    /// The workspaces that something replaced, each with how long ago, the latest first.
    pub(crate) fn earlier(&self) -> Vec<(Result<Workspace>, Duration)> {
        let read = |(_, path): (_, PathBuf)| {
            let time =
                path.metadata().and_then(|about| about.modified()).unwrap_or(SystemTime::now());
            (file::open(&path).map(|opened| opened.0), time.elapsed().unwrap_or_default())
        };
        self.earlier_files().into_iter().map(read).collect()
    }

    /// Keeps a workspace that is being replaced, in place of any earlier one with the same choices.
    pub(super) fn keep_earlier(&self, workspace: &Workspace) -> Result<()> {
        if workspace.has_same_choices(&Workspace::default()) {
            return Ok(());
        }
        let number = self.earlier_files().first().map_or(1, |last| last.0.saturating_add(1));
        file::save(workspace, &self.0.join(format!("earlier-{number}.kombo")), true)?;
        forget(self.earlier_files().into_iter().skip(1), workspace);
        self.earlier_files().iter().skip(MOST_EARLIER).for_each(|old| _ = fs::remove_file(&old.1));
        Ok(())
    }

    /// Drops the earlier workspaces that have the same choices as this one.
    pub(super) fn forget_earlier(&self, workspace: &Workspace) {
        forget(self.earlier_files().into_iter(), workspace);
    }
}

fn forget(files: impl Iterator<Item = (u64, PathBuf)>, like: &Workspace) {
    let is_twin = |path: &PathBuf| file::read(path).is_ok_and(|old| old.0.has_same_choices(like));
    files.map(|file| file.1).filter(is_twin).for_each(|path| _ = fs::remove_file(path));
}
