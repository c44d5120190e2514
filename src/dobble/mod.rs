//! Dobble: decks in which every two cards share exactly one symbol.

mod base;
pub(crate) mod check;
mod complete;
pub(crate) mod deck;
#[cfg_attr(not(feature = "print"), expect(dead_code, reason = "a workspace still holds a design"))]
pub(crate) mod design;
pub(crate) mod faces;
mod incidence;
pub(crate) mod listed;
mod net;
pub(crate) mod notation;
pub(crate) mod plan;
mod primes;
#[cfg(feature = "print")]
pub(crate) mod print;
mod print_spec;
pub(crate) mod search;
pub(crate) mod size;
mod spec;
pub(crate) mod symbols;

#[cfg(test)]
mod tests;

pub(crate) use self::check::CheckSpec;
pub(crate) use self::print_spec::{CardSource, Page, PictureOf, PrintSpec};
pub(crate) use self::spec::{BuiltDeck, DeckSpec, Search};
pub(crate) use self::symbols::SymbolSet;
