//! Dobble: decks in which every two cards share exactly one symbol.

mod base;
pub(crate) mod check;
mod complete;
pub(crate) mod deck;
#[cfg_attr(not(feature = "print"), expect(dead_code, reason = "a workspace still holds a design"))]
pub(crate) mod design;
pub(crate) mod edition;
mod net;
pub(crate) mod notation;
pub(crate) mod plan;
pub(crate) mod primes;
#[cfg(feature = "print")]
pub(crate) mod print;
pub(crate) mod read;
pub(crate) mod search;
pub(crate) mod size;
pub(crate) mod symbols;

#[cfg(test)]
mod tests;
