//! Dobble: the choices that make a deck, and decks, searches, plans and checks as rows.

mod print_spec;
#[cfg(feature = "print")]
mod printing;
mod reports;
mod rows;
mod spec;
mod symbol_rows;

pub(crate) use print_spec::{CardSource, PrintSpec};
#[cfg(feature = "print")]
pub(crate) use printing::face_cache;
pub(super) use reports::plan_table;
pub(crate) use reports::{CheckRows, CheckSpec};
pub(crate) use rows::{DeckRows, SearchRows};
pub(crate) use spec::{DeckSpec, SymbolSet};
pub(crate) use symbol_rows::SymbolRows;
