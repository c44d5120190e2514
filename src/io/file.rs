//! Writes a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::text::reason;
use crate::error::{Error, Result, bail, fault};

/// A file that has been written beside its place. Dropping it leaves nothing behind.
#[must_use]
pub(crate) struct Staged {
    path: PathBuf,
    /// None for a device or a pipe, which was written directly.
    temporary: Option<NamedTempFile>,
    replace: bool,
}

/// Whether writing to `path` would destroy a file.
pub(crate) fn is_taken(path: &Path) -> bool {
    path.is_file()
}

pub(crate) fn refuse_taken(path: &Path) -> Result<()> {
    if is_taken(path) {
        bail!(Replace => "{} exists: choose another name, or replace it", path.display());
    }
    Ok(())
}

/// Stages a file and puts it in place.
pub(crate) fn write<T>(
    path: &Path,
    replace: bool,
    fill: impl FnOnce(&mut dyn Write) -> Result<T>,
) -> Result<T> {
    let (staged, value) = stage(path, replace, fill)?;
    staged.commit()?;
    Ok(value)
}

pub(crate) fn stage<T>(
    path: &Path,
    replace: bool,
    fill: impl FnOnce(&mut dyn Write) -> Result<T>,
) -> Result<(Staged, T)> {
    if !replace {
        refuse_taken(path)?;
    }
    let attempt = || -> Result<_> {
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|about| !about.is_file()) {
            let value = fill(&mut File::options().write(true).open(path)?)?;
            return Ok((Staged { path: path.into(), temporary: None, replace }, value));
        }
        // A link is followed, so that it still leads to the new file.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let mut temporary = beside(&path)?;
        if let Some(old) = old {
            temporary.as_file().set_permissions(old.permissions())?;
        }
        let value = fill(temporary.as_file_mut())?;
        temporary.as_file().sync_all()?;
        Ok((Staged { path, temporary: Some(temporary), replace }, value))
    };
    attempt().map_err(|error| match error {
        Error::Write(error) if error.kind() != io::ErrorKind::BrokenPipe => failed(path, &error),
        other => other,
    })
}

impl Staged {
    pub(crate) fn commit(self) -> Result<()> {
        let Some(temporary) = self.temporary else { return Ok(()) };
        let placed = if self.replace {
            temporary.persist(&self.path)
        } else {
            temporary.persist_noclobber(&self.path)
        };
        placed.map(drop).map_err(|error| failed(&self.path, &error.error))
    }
}

fn beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    // Opened as any new file is, so that the umask sets its mode.
    let open = |name: &Path| File::options().write(true).create_new(true).open(name);
    tempfile::Builder::new().prefix(".kombo-").make_in(folder.unwrap_or(Path::new(".")), open)
}

fn failed(path: &Path, error: &io::Error) -> Error {
    let cure = match error.kind() {
        io::ErrorKind::NotFound => "make its folder first",
        io::ErrorKind::StorageFull | io::ErrorKind::FileTooLarge => "free some space or write less",
        _ => "choose another place",
    };
    fault!("cannot write {}: {}; {cure}", path.display(), reason(error))
}
