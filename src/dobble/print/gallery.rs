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
pub(super) enum Motif {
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
pub(crate) struct Gallery {
    room: Mutex<Option<(Vec<PathBuf>, Arc<Studio>)>>,
}

/// The faces that are drawn with one list of fonts.
pub(super) struct Studio {
    pub(super) fonts: Fonts,
    hooks: Mutex<HashMap<(Motif, FileStamp), Hook>>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn stamp(path: &Path) -> FileStamp {
    path.metadata().and_then(|about| Ok((about.len(), about.modified()?))).ok()
}

impl Gallery {
    pub(super) fn studio(&self, fonts: &[PathBuf]) -> Result<Arc<Studio>> {
        let mut room = locked(&self.room);
        if let Some((_, studio)) = room.as_ref().filter(|room| room.0 == fonts) {
            return Ok(studio.clone());
        }
        let studio = Arc::new(Studio { fonts: Fonts::new(fonts)?, hooks: Mutex::default() });
        *room = Some((fonts.to_vec(), studio.clone()));
        Ok(studio)
    }
}

impl Motif {
    /// What a message calls it.
    pub(super) fn label(&self) -> String {
        match self {
            Self::Word(name, _) => quoted(name),
            Self::Picture { path, .. } => path.display().to_string(),
        }
    }
}

impl Studio {
    pub(super) fn draw(&self, motif: &Motif, progress: &Progress) -> Result<Arc<DrawnFace>> {
        let stamp = if let Motif::Picture { path, .. } = motif { stamp(path) } else { None };
        let hook = {
            let mut hooks = locked(&self.hooks);
            if hooks.len() >= MOST_KEPT {
                hooks.clear();
            }
            hooks.entry((motif.clone(), stamp)).or_default().clone()
        };
        let mut hook = locked(&hook);
        if let Some(drawn) = &*hook {
            return Ok(drawn.clone());
        }
        progress.check()?;
        let art = match motif {
            Motif::Word(name, lettering) => lettering.draw(name, &self.fonts)?,
            Motif::Picture { name, path, pixels } => {
                picture::read(path, name, *pixels, &self.fonts, progress)?
            }
        };
        let silhouette = contained(|| Silhouette::of(&art))
            .ok_or_else(|| fault!("{} cannot be drawn: save it as PNG", motif.label()))?
            .ok_or_else(|| fault!("{} is blank or white, and would not show on paper: give it a colour, or replace it", motif.label()))?;
        Ok(hook.insert(Arc::new(DrawnFace { art: Arc::new(art), silhouette })).clone())
    }
}
