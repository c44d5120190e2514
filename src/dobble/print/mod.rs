//! Cards to print and cut, and to see on the screen. Each face of a symbol becomes a piece of art
//! with a silhouette, the silhouettes are packed on each card, and a page is a list of placed art.

mod art;
mod blank;
mod card;
mod face_cache;
mod files;
mod fonts;
mod listed;
mod pack;
mod pdf;
mod picture;
mod pixels;
mod preview;
mod printing;
mod sheets;
mod silhouette;
mod svg;
mod upside_down;
mod words;

pub(crate) use self::preview::Preview;
pub(crate) use self::printing::Printing;
