//! Converts a HEIC photo with a program of the system's. Its codec is patented, and kombo has none.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::error::{Result, fault};
use crate::io::text::reason;
use crate::progress::Progress;

/// The programs to try. They work on a copy with a fixed name, so that no file's name can be taken
/// for a flag.
const CONVERTERS: [(&str, &[&str]); 3] = [
    ("heif-convert", &["-q", "95", "in.heic", "out.jpg"]),
    ("magick", &["in.heic[0]", "-quality", "95", "out.jpg"]),
    ("sips", &["-s", "format", "jpeg", "in.heic", "--out", "out.jpg"]),
];

const BY_HAND: &str = "save it as JPEG from your photo program";

pub(super) fn is_container(bytes: &[u8]) -> bool {
    bytes.get(4..8) == Some(b"ftyp")
}

pub(super) fn to_jpeg(heic: &[u8], progress: &Progress) -> Result<Vec<u8>> {
    let no_room =
        |error| fault!("cannot convert it in a temporary folder: {}; {BY_HAND}", reason(&error));
    let folder = tempfile::tempdir().map_err(no_room)?;
    fs::write(folder.path().join("in.heic"), heic).map_err(no_room)?;
    let mut failed = Vec::new();
    for (program, arguments) in CONVERTERS {
        let outcome = convert(Command::new(program).args(arguments), folder.path(), progress);
        progress.check()?;
        match outcome {
            Ok(jpeg) => return Ok(jpeg),
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(_) => failed.push(program),
        }
    }
    Err(match failed.is_empty() {
        true => fault!(
            "a HEIC photo needs heif-convert, magick or sips: install libheif or ImageMagick, or {BY_HAND}"
        ),
        false => fault!("{} could not convert this HEIC photo: {BY_HAND}", failed.join(" and ")),
    })
}

fn convert(command: &mut Command, folder: &Path, progress: &Progress) -> io::Result<Vec<u8>> {
    let quiet = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    let mut child = quiet.current_dir(folder).spawn()?;
    while child.try_wait()?.is_none() {
        if progress.check().is_err() {
            child.kill()?;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    // The pictures of a file that holds several are numbered.
    let jpeg = ["out.jpg", "out-1.jpg"].iter().find_map(|name| fs::read(folder.join(name)).ok());
    let succeeded = child.wait()?.success();
    jpeg.filter(|_| succeeded).ok_or_else(|| ErrorKind::InvalidData.into())
}
