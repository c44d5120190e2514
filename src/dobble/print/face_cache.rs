//! Draws each face once, for every preview and print that has it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use super::art::Art;
use super::fonts::Fonts;
use super::picture;
use super::silhouette::Silhouette;
use super::words::Lettering;
use crate::error::{Result, fault};
use crate::io::contained::contained;
use crate::io::show::quoted;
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
type Hook = Arc<Mutex<Option<Arc<DrawnFace>>>>;

#[derive(Default)]
pub(crate) struct FaceCache {
    room: Mutex<Option<(Vec<PathBuf>, Arc<FontFaces>)>>,
}

/// The faces that are drawn with one list of fonts.
pub(super) struct FontFaces {
    pub(super) fonts: Fonts,
    hooks: Mutex<HashMap<(FaceKey, FileStamp), Hook>>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn stamp(path: &Path) -> FileStamp {
    path.metadata().and_then(|about| Ok((about.len(), about.modified()?))).ok()
}

impl FaceCache {
    pub(super) fn font_faces(&self, fonts: &[PathBuf]) -> Result<Arc<FontFaces>> {
        let mut room = locked(&self.room);
        if let Some((_, font_faces)) = room.as_ref().filter(|room| room.0 == fonts) {
            return Ok(font_faces.clone());
        }
        let font_faces = Arc::new(FontFaces { fonts: Fonts::new(fonts)?, hooks: Mutex::default() });
        *room = Some((fonts.to_vec(), font_faces.clone()));
        Ok(font_faces)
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

impl FontFaces {
    pub(super) fn draw(&self, face_key: &FaceKey, progress: &Progress) -> Result<Arc<DrawnFace>> {
        let stamp = if let FaceKey::Picture { path, .. } = face_key { stamp(path) } else { None };
        let hook = {
            let mut hooks = locked(&self.hooks);
            if hooks.len() >= MOST_KEPT {
                hooks.clear();
            }
            hooks.entry((face_key.clone(), stamp)).or_default().clone()
        };
        let mut hook = locked(&hook);
        if let Some(drawn) = &*hook {
            return Ok(drawn.clone());
        }
        progress.check()?;
        let art = match face_key {
            FaceKey::Word(name, lettering) => lettering.draw(name, &self.fonts)?,
            FaceKey::Picture { name, path, pixels } => {
                picture::read(path, name, *pixels, &self.fonts, progress)?
            }
        };
        let silhouette = contained(|| Silhouette::of(&art))
            .ok_or_else(|| fault!("{} cannot be drawn: save it as PNG", face_key.label()))?
            .ok_or_else(|| fault!("{} is blank or white, and would not show on paper: give it a colour, or replace it", face_key.label()))?;
        Ok(hook.insert(Arc::new(DrawnFace { art: Arc::new(art), silhouette })).clone())
    }
}
