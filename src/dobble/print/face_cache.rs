//! Draws each face once, for every preview and print that has it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use super::art::Art;
use super::fonts::Fonts;
use super::picture;
use super::silhouette::Silhouette;
use super::words::Lettering;
use crate::error::{Result, fault};
use crate::io::contained::contained;
use crate::io::show::quoted;
use crate::lock::locked;
use crate::progress::Progress;

/// The cache is emptied when it has this many faces, which bounds its memory.
const MOST_KEPT: usize = 300;

/// Everything that decides how a face looks, and so its key in the cache.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum FaceKey {
    Word(String, Lettering),
    /// `pixels` is the most that is kept along a side.
    Picture {
        name: String,
        path: PathBuf,
        pixels: u32,
    },
}

pub(super) struct DrawnFace {
    pub(super) art: Arc<Art>,
    pub(super) silhouette: Silhouette,
}

/// A file's length and time, which tell when it has been changed.
type FileStamp = Option<(u64, SystemTime)>;
/// One face's slot in the cache. It is locked while the face is drawn, so that a second job waits
/// instead of drawing it too.
type Slot = Arc<Mutex<Option<Arc<DrawnFace>>>>;

/// The drawer for the fonts that were last used.
#[derive(Default)]
pub(super) struct FaceCache(Mutex<Option<Arc<FaceDrawer>>>);

/// Draws faces with one list of fonts, and keeps them.
pub(super) struct FaceDrawer {
    paths: Vec<PathBuf>,
    pub(super) fonts: Fonts,
    slots: Mutex<HashMap<(FaceKey, FileStamp), Slot>>,
}

fn stamp(path: &Path) -> FileStamp {
    path.metadata().and_then(|about| Ok((about.len(), about.modified()?))).ok()
}

impl FaceCache {
    pub(super) fn drawer(&self, paths: &[PathBuf]) -> Result<Arc<FaceDrawer>> {
        let mut last = locked(&self.0);
        if let Some(drawer) = last.as_ref().filter(|drawer| drawer.paths == paths) {
            return Ok(drawer.clone());
        }
        let drawer =
            FaceDrawer { paths: paths.into(), fonts: Fonts::new(paths)?, slots: Mutex::default() };
        Ok(last.insert(Arc::new(drawer)).clone())
    }
}

impl FaceKey {
    /// What a message calls it.
    pub(super) fn label(&self) -> String {
        match self {
            Self::Word(name, _) => quoted(name),
            Self::Picture { path, .. } => path.display().to_string(),
        }
    }
}

impl FaceDrawer {
    pub(super) fn draw(&self, key: &FaceKey, progress: &Progress) -> Result<Arc<DrawnFace>> {
        let stamp = if let FaceKey::Picture { path, .. } = key { stamp(path) } else { None };
        let slot = {
            let mut slots = locked(&self.slots);
            if slots.len() >= MOST_KEPT {
                slots.clear();
            }
            slots.entry((key.clone(), stamp)).or_default().clone()
        };
        let mut slot = locked(&slot);
        if let Some(drawn) = &*slot {
            return Ok(drawn.clone());
        }
        progress.check()?;
        let art = match key {
            FaceKey::Word(name, lettering) => lettering.draw(name, &self.fonts)?,
            FaceKey::Picture { name, path, pixels } => {
                picture::read(path, name, *pixels, &self.fonts, progress)?
            }
        };
        let silhouette = contained(|| Silhouette::of(&art))
            .ok_or_else(|| fault!("{} cannot be drawn: save it as PNG", key.label()))?
            .ok_or_else(|| fault!("{} is blank or white, and would not show on paper: give it a colour, or replace it", key.label()))?;
        Ok(slot.insert(Arc::new(DrawnFace { art: Arc::new(art), silhouette })).clone())
    }
}
