//! Writes a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::{NamedTempFile, TempPath};

use super::bytes::reason;
use crate::error::{Error, Result, bail, fault};

/// A finished temporary file next to its destination, ready to be moved there. Dropping it deletes
/// it.
#[must_use]
pub(crate) struct Staged {
    path: PathBuf,
    /// None for a device, a pipe or a descriptor, which was written directly.
    temporary: Option<TempPath>,
    replace: bool,
}

/// A temporary file's name starts with this, and has one of two endings. A lone file is locked until
/// it is in place. The parts of a set may be too many to hold open, so they have no lock.
const TEMPORARY: &str = ".kombo-";
const LONE: &str = ".tmp";
const PART: &str = ".part";

/// Where a name leads once its links are followed.
enum Destination {
    /// Something that this process has open, as `/dev/stdout` names it.
    Descriptor(i32),
    /// It need not exist yet.
    Path(PathBuf),
}

impl Destination {
    /// Links are followed one at a time, because the last may dangle, and because the one for a
    /// descriptor leads on to a file that must be added to, not replaced.
    fn of(path: &Path) -> io::Result<Self> {
        /// As many as Linux follows.
        const MOST_LINKS: usize = 40;
        let mut path = path.to_owned();
        for _ in 0..MOST_LINKS {
            if let Some(number) = descriptor(&path) {
                return Ok(Self::Descriptor(number));
            }
            let Ok(target) = fs::read_link(&path) else { return Ok(Self::Path(path)) };
            path = folder_of(&path).join(target);
        }
        Err(io::Error::other("its links go round in a circle"))
    }
}

fn descriptor(path: &Path) -> Option<i32> {
    let number = path.file_name()?.to_str()?.parse().ok()?;
    let folder = fs::canonicalize(folder_of(path)).ok()?;
    let is_own = |own| fs::canonicalize(own).is_ok_and(|own| own == folder);
    ["/dev/fd", "/proc/self/fd"].into_iter().any(is_own).then_some(number)
}

/// Stdout and stderr are written at their current position. Safe code can reach any other
/// descriptor only by opening it again, so that is opened for appending.
fn open_descriptor(number: i32, path: &Path) -> io::Result<Box<dyn Write>> {
    Ok(match number {
        1 => Box::new(io::stdout()),
        2 => Box::new(io::stderr()),
        _ => Box::new(File::options().append(true).open(path)?),
    })
}

/// Whether writing to `path` would destroy a file.
pub(crate) fn is_taken(path: &Path) -> bool {
    matches!(Destination::of(path), Ok(Destination::Path(path)) if path.is_file())
}

pub(crate) fn refuse_taken(path: &Path) -> Result<()> {
    if is_taken(path) {
        bail!(Replace => "{} exists: choose another name, or replace it", path.display());
    }
    Ok(())
}

/// Writes a file and puts it in place. It first clears what a killed run left in that folder.
pub(crate) fn write<T>(
    path: &Path,
    replace: bool,
    fill: impl FnOnce(&mut dyn Write) -> Result<T>,
) -> Result<T> {
    let (staged, _lock, value) = stage_as(LONE, path, replace, fill)?;
    staged.commit()?;
    Ok(value)
}

/// Writes one of a set of files, for [`commit_all`].
#[cfg(feature = "print")]
pub(crate) fn stage<T>(
    path: &Path,
    replace: bool,
    fill: impl FnOnce(&mut dyn Write) -> Result<T>,
) -> Result<(Staged, T)> {
    stage_as(PART, path, replace, fill).map(|(staged, _, value)| (staged, value))
}

/// The temporary file stays locked for as long as the `File` is kept.
fn stage_as<T>(
    ending: &str,
    path: &Path,
    replace: bool,
    fill: impl FnOnce(&mut dyn Write) -> Result<T>,
) -> Result<(Staged, Option<File>, T)> {
    if !replace {
        refuse_taken(path)?;
    }
    let attempt = || -> Result<_> {
        let old = fs::metadata(path).ok();
        let is_special = old.as_ref().is_some_and(|about| !about.is_file());
        let path = match Destination::of(path)? {
            Destination::Descriptor(number) => {
                return directly(open_descriptor(number, path)?, fill);
            }
            _ if is_special => {
                return directly(Box::new(File::options().write(true).open(path)?), fill);
            }
            Destination::Path(path) => path,
        };
        if ending == LONE {
            clear_leftovers(folder_of(&path), LONE);
        }
        let mut temporary = beside(&path, ending)?;
        if let Some(old) = old {
            temporary.as_file().set_permissions(old.permissions())?;
        }
        let value = fill(temporary.as_file_mut())?;
        temporary.as_file().sync_all()?;
        let (lock, temporary) = temporary.into_parts();
        Ok((Staged { path, temporary: Some(temporary), replace }, Some(lock), value))
    };
    attempt().map_err(|error| match error {
        Error::Write(error) if error.kind() != io::ErrorKind::BrokenPipe => failed(path, &error),
        other => other,
    })
}

fn directly<T>(
    mut out: Box<dyn Write>,
    fill: impl FnOnce(&mut dyn Write) -> Result<T>,
) -> Result<(Staged, Option<File>, T)> {
    let value = fill(&mut out)?;
    out.flush()?;
    Ok((Staged { path: PathBuf::new(), temporary: None, replace: false }, None, value))
}

impl Staged {
    fn commit(self) -> Result<()> {
        let Some(temporary) = self.temporary else { return Ok(()) };
        let placed = if self.replace {
            temporary.persist(&self.path)
        } else {
            temporary.persist_noclobber(&self.path)
        };
        placed.map_err(|error| failed(&self.path, &error.error))
    }
}

/// Puts every file in place, or else leaves all as they were.
#[cfg(feature = "print")]
pub(crate) fn commit_all(mut all: Vec<Staged>) -> Result<()> {
    let set_aside = |path: &Path| {
        let aside = beside(path, PART)?.into_temp_path();
        fs::rename(path, &aside).map(|()| aside)
    };
    all.retain(|staged| staged.temporary.is_some());
    all.first().inspect(|first| clear_leftovers(folder_of(&first.path), PART));
    // Nothing can fail after the last, so its old file need not be kept.
    let (last, mut changed) = (all.pop(), Vec::new());
    let mut commit = |staged: Staged| {
        let path = staged.path.clone();
        let old = (staged.replace && path.is_file()).then(|| set_aside(&path)).transpose();
        let old = old.map_err(|error| failed(&path, &error))?;
        let outcome = staged.commit();
        changed.extend((outcome.is_ok() || old.is_some()).then_some((path, old)));
        outcome
    };
    let outcome = all.into_iter().try_for_each(&mut commit);
    outcome.and_then(|()| last.map_or(Ok(()), Staged::commit)).inspect_err(|_| {
        for (path, old) in changed {
            match old.map(|old| old.persist(&path)) {
                None => _ = fs::remove_file(path),
                Some(Err(unplaced)) => _ = unplaced.path.keep(),
                Some(Ok(())) => {}
            }
        }
    })
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A new temporary file, locked so that no other run takes it for a leftover.
fn beside(path: &Path, ending: &str) -> io::Result<NamedTempFile> {
    let open = |name: &Path| {
        // Opened as any new file is, so that the umask sets its mode.
        let file = File::options().write(true).create_new(true).open(name)?;
        // Another run may have cleared it before it was locked. This error gets a new name tried.
        match file.lock().is_ok() && !name.exists() {
            true => Err(io::ErrorKind::AlreadyExists.into()),
            false => Ok(file),
        }
    };
    tempfile::Builder::new().prefix(TEMPORARY).suffix(ending).make_in(folder_of(path), open)
}

/// Deletes the temporary files with this ending that a killed run left in a folder.
pub(crate) fn clear_leftovers(folder: &Path, ending: &str) {
    const DAY: Duration = Duration::from_secs(24 * 60 * 60);
    let clear = |entry: fs::DirEntry| {
        entry.file_name().to_str()?.strip_prefix(TEMPORARY)?.strip_suffix(ending)?;
        let about = entry.metadata().ok().filter(fs::Metadata::is_file)?;
        let is_due = ending != PART || about.modified().ok()?.elapsed().ok()? > DAY;
        let file = File::open(entry.path()).ok().filter(|_| is_due)?;
        file.try_lock().ok().and_then(|()| fs::remove_file(entry.path()).ok())
    };
    fs::read_dir(folder).into_iter().flatten().flatten().for_each(|entry| _ = clear(entry));
}

/// Whether a file's mode or its owner forbids changing it.
pub(crate) fn is_read_only(path: &Path) -> bool {
    let is_denied = |error: io::Error| error.kind() == io::ErrorKind::PermissionDenied;
    fs::metadata(path).is_ok_and(|about| about.permissions().readonly())
        || File::options().write(true).open(path).is_err_and(is_denied)
}

fn failed(path: &Path, error: &io::Error) -> Error {
    let cure = match error.kind() {
        io::ErrorKind::NotFound => "make its folder first",
        io::ErrorKind::StorageFull | io::ErrorKind::FileTooLarge => "free some space or write less",
        _ => "choose another place",
    };
    fault!("cannot write {}: {}; {cure}", path.display(), reason(error))
}

#[cfg(all(test, feature = "print"))]
mod tests {
    use super::*;

    #[test]
    fn a_write_clears_what_a_killed_run_left_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name: &str| folder.path().join(name);
        let names = [".kombo-a1B2c3.tmp", ".kombo-config", ".kombo-a1B2c3.part"];
        names.iter().for_each(|name| fs::write(at(name), "half").unwrap());
        // The inner write must leave the outer one's file alone, or that cannot be put in place.
        write(&at("outer"), false, |_| write(&at("inner"), false, |_| Ok(()))).unwrap();
        assert_eq!(names.map(|name| at(name).exists()), [false, true, true]);
    }

    #[test]
    fn files_go_back_as_they_were_when_a_later_one_cannot_be_placed() {
        let folder = tempfile::tempdir().unwrap();
        let [old, new, blocked] = ["old", "new", "blocked"].map(|name| folder.path().join(name));
        fs::write(&old, "before").unwrap();
        let staged = [&old, &new, &blocked]
            .map(|path| stage(path, true, |out| Ok(out.write_all(b"after")?)).unwrap().0);
        fs::create_dir(&blocked).unwrap();
        assert!(commit_all(staged.into()).unwrap_err().to_string().contains("blocked"));
        assert_eq!(fs::read_to_string(old).unwrap(), "before");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
