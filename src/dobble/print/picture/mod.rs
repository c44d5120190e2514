//! Reads a picture's file as art.

mod drawing;
mod heic;
mod links;
mod photo;

use std::path::Path;
use std::sync::Mutex;

use image::DynamicImage;
use resvg::usvg::Tree;

use self::photo::Turn;
use super::art::{self, Art};
use super::fonts::Fonts;
use super::pixels;
use crate::error::{Result, fault};
use crate::io::bytes::{read_bytes, reason, refuse_special};
use crate::io::contained::contained;
use crate::io::format::extension;
use crate::lock::locked;
use crate::progress::Progress;

/// `pixels` is the most that is kept along a side.
pub(super) fn read(
    path: &Path,
    name: &str,
    pixels: u32,
    fonts: &Fonts,
    progress: &Progress,
) -> Result<Art> {
    // However many cores there are, only this many whole pictures are in memory.
    static TURNS: [Mutex<()>; 4] = [const { Mutex::new(()) }; _];
    let turn = &TURNS[rayon::current_thread_index().unwrap_or(0) % TURNS.len()];
    let _turn = locked(turn);
    progress.check()?;
    let tree = contained(|| tree(path, pixels, fonts, progress))
        .unwrap_or_else(|| Err(fault!("cannot read it as a picture: save it again, or remove it")));
    tree.map(|tree| Art::picture(name, tree)).map_err(|error| error.in_file(path))
}

fn tree(path: &Path, pixels: u32, fonts: &Fonts, progress: &Progress) -> Result<Tree> {
    refuse_special(path)?;
    if extension(path) == "svg" {
        let drawing = drawing::read(&read_bytes(path)?, fonts)?;
        let flattened = pixels::drawn_part(&drawing.tree).filter(|_| drawing.needs_pixels);
        let fine = match (drawing.has_photos, drawing.tree.filters().is_empty()) {
            // Photos would look grainy, unless they are drawn at twice the size and then shrunk.
            (true, _) => pixels * 2,
            // A blur is slow to work out, and three quarters of the side is about half the work.
            (false, false) => (pixels * 3).div_ceil(4),
            (false, true) => pixels,
        };
        return match flattened.and_then(|part| pixels::render(&drawing.tree, part, fine)) {
            Some(pixmap) => of_pixels(&photo::shrunk_clear(pixels::to_picture(pixmap), pixels)),
            None => Ok(drawing.tree),
        };
    }
    let bytes = std::fs::read(path)
        .map_err(|error| fault!("cannot read it: {}; check its name", reason(&error)))?;
    of_pixels(&match heic::is_container(&bytes) {
        true => heic::decode(&bytes, pixels, progress)?,
        false => photo::decode(&bytes, Some(pixels), Turn::ByExif)?,
    })
}

fn of_pixels(picture: &DynamicImage) -> Result<Tree> {
    let size = [picture.width() as f32, picture.height() as f32];
    art::tree(size, &pixels::element(picture, size)?)
}
