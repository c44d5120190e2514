//! Cards to print and cut, and to see on the screen. Each face of a symbol becomes a piece of art
//! with a silhouette, the silhouettes are packed on each card, and a page is a list of placed art.

mod art;
mod blank;
mod card;
mod face_cache;
mod files;
mod fonts;
mod pack;
mod pdf;
mod picture;
mod pixels;
mod printing;
mod proof;
mod sheets;
mod silhouette;
mod svg;
mod upside_down;
mod words;

pub(crate) use self::face_cache::FaceCache;
pub(crate) use self::printing::{PageContents, Printing};
pub(crate) use self::proof::{Markings, Proof, Proofer};
