//! A folder of pictures as symbols.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::own::Face;
use super::set::Symbols;
use crate::error::{Result, bail, fault};
use crate::io::bytes::reason;
use crate::io::format::{is_heic, is_picture};
use crate::io::show::{first_few, quoted};

const FORMATS: &str = "PNG, JPEG, WebP, GIF, BMP, HEIC or SVG";

fn file_name(path: impl AsRef<Path>) -> String {
    path.as_ref().file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn stem(path: impl AsRef<Path>) -> String {
    path.as_ref().file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// A symbol for each picture, and notes on the files that were passed over.
pub(crate) fn pictures_in(folder: &Path) -> Result<Symbols> {
    let entries =
        folder.read_dir().and_then(|entries| entries.map_ok(|entry| entry.path()).collect());
    let mut entries: Vec<PathBuf> =
        entries.map_err(|error| fault!("cannot read it: {}", reason(&error)))?;
    entries.retain(|path| !file_name(path).starts_with('.'));
    entries.sort();
    let (mut pictures, others): (Vec<_>, Vec<_>) =
        entries.into_iter().partition(|path| is_picture(path) && !path.is_dir());
    if pictures.is_empty() {
        bail!("it holds no {FORMATS} picture: convert others to one of those");
    }
    // A person who converts HEIC photos leaves the originals beside the copies.
    let copies: HashSet<String> = pictures.iter().filter(|path| !is_heic(path)).map(stem).collect();
    let originals =
        pictures.extract_if(.., |path| is_heic(path) && copies.contains(&stem(path))).collect_vec();
    let note = |what: &str, files: &[PathBuf]| {
        let names = first_few(files.iter().map(|path| quoted(&file_name(path))), files.len());
        (!files.is_empty()).then(|| format!("passed over {what}: {names}"))
    };
    let notes = [
        note(&format!("what is not {FORMATS}"), &others),
        note("HEIC photos that have a converted copy", &originals),
    ];
    // `cat.png` is `cat`, unless there is a `cat.jpg` too.
    let stems = pictures.iter().counts_by(stem);
    let symbol = |path: PathBuf| {
        let name = if stems[&stem(&path)] > 1 { file_name(&path) } else { stem(&path) };
        (file_name(&path), Face::picture(&name, path).into())
    };
    Symbols::placed(&mut pictures.into_iter().map(symbol), notes.into_iter().flatten().collect())
}
