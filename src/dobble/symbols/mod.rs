//! The symbols of a deck, and the files and folders that they are read from.

mod emoji;
mod folder;
mod own;
mod set;
mod spec;

pub(crate) use self::emoji::ALL_EMOJI;
#[cfg(any(test, feature = "print"))]
pub(crate) use self::emoji::EMOJI;
pub(crate) use self::folder::pictures_in;
pub(crate) use self::own::{Face, OwnSymbol};
pub(crate) use self::set::{FaceId, MAX_SYMBOLS, Symbols, lookalikes};
pub(crate) use self::spec::SymbolSet;
pub(crate) use crate::read::symbols::identity;
