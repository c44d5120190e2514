//! Dobble: the choices that make a deck, and decks, searches, plans and checks as rows.

mod reports;
mod rows;
mod spec;

pub(super) use reports::plan_table;
pub(crate) use reports::{CheckRows, CheckSpec};
pub(crate) use rows::{DeckRows, SearchRows};
pub(crate) use spec::{DeckSpec, SymbolSet};
