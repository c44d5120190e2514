//! The bytes of a file or of stdin, up to a limit.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::error::{Result, bail, fault};
use crate::stdin::is_stdin;

pub(crate) const MAX_BYTES: usize = 64 << 20;

/// An I/O error without its `(os error 2)`.
pub(crate) fn reason(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or(&text).to_lowercase()
}

/// Refuses a pipe or a device, which could not be read again and might never end.
pub(crate) fn refuse_special(path: &Path) -> Result<()> {
    if is_special(path) {
        bail!("it is a pipe or a device, not a file: save its text in a file first");
    }
    Ok(())
}

pub(crate) fn is_special(path: &Path) -> bool {
    // Under these, a name leads to whatever the process has open, which may be a plain file.
    is_stdin(path)
        || ["/dev/stdin", "/dev/fd", "/proc/self/fd"].iter().any(|folder| path.starts_with(folder))
        || path.metadata().is_ok_and(|about| !about.is_file() && !about.is_dir())
}

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let unreadable = |error: io::Error| fault!("cannot read it: {}", reason(&error));
    let too_long = || fault!("it is over the limit of 64 MiB for a file: use a part of it");
    let mut source: Box<dyn Read> = if is_stdin(path) {
        Box::new(io::stdin().lock())
    } else {
        let file = File::open(path).map_err(unreadable)?;
        if file.metadata().is_ok_and(|about| about.len() > MAX_BYTES as u64) {
            return Err(too_long());
        }
        Box::new(file)
    };
    let mut bytes = Vec::new();
    // Growing by hand keeps an endless stream from taking twice the limit.
    loop {
        let room = bytes.len().clamp(1 << 16, 8 << 20).min(MAX_BYTES + 1 - bytes.len());
        bytes.try_reserve_exact(room + 32).map_err(|_| {
            fault!("out of memory while reading it (the limit is 64 MiB): use a part of it")
        })?;
        let read = source.by_ref().take(room as u64).read_to_end(&mut bytes).map_err(unreadable)?;
        if bytes.len() > MAX_BYTES {
            return Err(too_long());
        }
        if read < room {
            return Ok(bytes);
        }
    }
}
