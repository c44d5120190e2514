//! Finds a font for some text: the user's, then the embedded one, then the system's.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};

use itertools::Itertools;
use resvg::usvg::fontdb::{self, Database};
use rustybuzz::ttf_parser::Face;

use crate::error::{Result, fault};
use crate::io::bytes::read_bytes;
use crate::lock::locked;

#[derive(Clone)]
pub(super) struct Font {
    pub(super) data: Arc<Vec<u8>>,
    pub(super) index: u32,
}

pub(super) struct Fonts {
    first: Vec<Font>,
    /// Read only when a word or a picture needs it.
    system: OnceLock<(Arc<Database>, Vec<fontdb::ID>)>,
    loaded: Mutex<HashMap<fontdb::ID, Font>>,
}

/// Joiners, direction marks and variation selectors steer shaping, and need no glyph.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}')
}

/// Whether the font has outlines, and a glyph for all of `text`.
fn covers(data: &[u8], index: u32, text: &str) -> bool {
    Face::parse(data, index).is_ok_and(|face| {
        let tables = face.tables();
        let has_glyph = |c| is_invisible(c) || face.glyph_index(c).is_some_and(|id| id.0 != 0);
        (tables.glyf.is_some() || tables.cff.is_some() || tables.cff2.is_some())
            && text.chars().all(has_glyph)
    })
}

impl Fonts {
    pub(super) fn new(paths: &[PathBuf]) -> Result<Self> {
        let read = |path: &PathBuf| {
            let data = read_bytes(path).map_err(|error| error.in_file(path))?;
            covers(&data, 0, "").then_some(data).ok_or_else(|| {
                fault!("this is not a font with outlines: give a TTF or OTF file").in_file(path)
            })
        };
        let all = paths.iter().map(read).chain([Ok(dejavu::sans::bold().to_vec())]);
        let first =
            all.map_ok(|data| Font { data: Arc::new(data), index: 0 }).collect::<Result<_>>()?;
        Ok(Self { first, system: OnceLock::new(), loaded: Mutex::default() })
    }

    /// The system's fonts with ours, and the order to try them in: bold and plain ones first.
    fn system(&self) -> &(Arc<Database>, Vec<fontdb::ID>) {
        self.system.get_or_init(|| {
            let mut all = Database::new();
            self.first.iter().for_each(|font| {
                _ = all.load_font_source(fontdb::Source::Binary(font.data.clone()))
            });
            all.load_system_fonts();
            all.set_serif_family("DejaVu Sans");
            let rank = |face: &&fontdb::FaceInfo| {
                let name = face.post_script_name.clone();
                let is_slanted = face.style != fontdb::Style::Normal;
                (
                    is_slanted,
                    !name.contains("Sans"),
                    face.monospaced,
                    face.weight.0.abs_diff(700),
                    name,
                )
            };
            let order = all.faces().sorted_by_cached_key(rank).map(|face| face.id).collect();
            (Arc::new(all), order)
        })
    }

    /// For the text inside an SVG picture.
    pub(super) fn database(&self) -> Arc<Database> {
        self.system().0.clone()
    }

    pub(super) fn covering(&self, text: &str) -> Option<Font> {
        if let Some(font) = self.first.iter().find(|font| covers(&font.data, font.index, text)) {
            return Some(font.clone());
        }
        let (all, order) = self.system();
        let &id = order.iter().find(|&&id| {
            all.with_face_data(id, |data, index| covers(data, index, text)) == Some(true)
        })?;
        let mut loaded = locked(&self.loaded);
        let font = loaded.get(&id).cloned().or_else(|| {
            all.with_face_data(id, |data, index| Font { data: Arc::new(data.to_vec()), index })
        })?;
        loaded.insert(id, font.clone());
        Some(font)
    }
}
