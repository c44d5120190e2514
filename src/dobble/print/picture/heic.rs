//! Converts a HEIC photo with a program of the system's. Its codec is patented, and kombo has none.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use image::DynamicImage;

use super::photo::{self, Turn};
use crate::error::{Result, fault};
use crate::io::bytes::reason;
use crate::progress::Progress;

/// A program that works on a copy with a fixed name, so that no file's name can be taken for a flag.
struct Converter {
    program: &'static str,
    /// The name of the file to write follows these. `FORMAT` stands for its format.
    arguments: &'static str,
    /// libheif turns the pixels upright, and may still pass on the EXIF tag that asks for the turn.
    turn: Turn,
}

const CONVERTERS: &[Converter] = &[
    Converter { program: "heif-convert", arguments: "-q 95 in.heic", turn: Turn::Done },
    Converter { program: "magick", arguments: "in.heic[0] -quality 95", turn: Turn::Done },
    // This is ImageMagick 6. On Windows a program of this name converts disks.
    #[cfg(not(windows))]
    Converter { program: "convert", arguments: "in.heic[0] -quality 95", turn: Turn::Done },
    Converter { program: "sips", arguments: "-s format FORMAT in.heic --out", turn: Turn::ByExif },
];

/// What HEVC and the other codecs call the layer that holds a picture's transparency.
const ALPHA_LAYERS: [&[u8]; 2] =
    [b"urn:mpeg:hevc:2015:auxid:1", b"urn:mpeg:mpegB:cicp:systems:auxiliary:alpha"];

pub(super) fn is_container(bytes: &[u8]) -> bool {
    bytes.get(4..8) == Some(b"ftyp")
}

/// As [`photo::decode`].
pub(super) fn decode(heic: &[u8], pixels: u32, progress: &Progress) -> Result<DynamicImage> {
    let is_clear =
        ALPHA_LAYERS.iter().any(|name| heic.windows(name.len()).any(|bytes| bytes == *name));
    // Only PNG keeps transparency, but it takes several times as long to write.
    let format = if is_clear { "png" } else { "jpeg" };
    let by_hand = format!("save it as {} from your photo program", format.to_uppercase());
    let no_room =
        |error| fault!("cannot convert it in a temporary folder: {}; {by_hand}", reason(&error));
    let mut failures = Vec::new();
    for Converter { program, arguments, turn } in CONVERTERS {
        // Each has its own folder, so that what one leaves behind is not taken for another's work.
        let folder = tempfile::tempdir().map_err(no_room)?;
        fs::write(folder.path().join("in.heic"), heic).map_err(no_room)?;
        let mut command = Command::new(program);
        command.args(arguments.replace("FORMAT", format).split(' '));
        let outcome =
            convert(command, folder.path(), if is_clear { "png" } else { "jpg" }, progress);
        progress.check()?;
        match outcome {
            Ok(bytes) if is_clear && !photo::has_alpha(&bytes) => {
                failures.push(format!("{program} loses its transparency"))
            }
            Ok(bytes) => return photo::decode(&bytes, Some(pixels), *turn),
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(_) => failures.push(format!("{program} failed")),
        }
    }
    Err(match failures.is_empty() {
        true => fault!(
            "a HEIC photo needs heif-convert, magick, convert or sips: install libheif or ImageMagick, or {by_hand}"
        ),
        false => fault!("cannot convert this HEIC photo, as {}: {by_hand}", failures.join(" and ")),
    })
}

fn convert(
    mut command: Command,
    folder: &Path,
    ending: &str,
    progress: &Progress,
) -> io::Result<Vec<u8>> {
    // The pictures of a file that holds several are numbered.
    let names = [format!("out.{ending}"), format!("out-1.{ending}")];
    let quiet = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    let mut child = quiet.arg(&names[0]).current_dir(folder).spawn()?;
    while child.try_wait()?.is_none() {
        if progress.check().is_err() {
            child.kill()?;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    let bytes = names.iter().find_map(|name| fs::read(folder.join(name)).ok());
    let succeeded = child.wait()?.success();
    bytes.filter(|_| succeeded).ok_or_else(|| ErrorKind::InvalidData.into())
}
