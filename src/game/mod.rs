//! A card game that a person describes: a deck, a deal, and a list of named hands.
//!
//! A [`Design`] is the description, as a file or a workspace holds it. A [`Game`] is that with its
//! deck made and its rules understood. A **deal** is the cards that one player gets, and a **hand**
//! is one of the named things that a deal can make.

mod check;
mod deals;
mod deck;
mod design;
mod examples;
pub(crate) mod file;
mod judge;
mod keep;
mod odds;
mod rarity;
mod rules;
#[cfg(test)]
mod tests;
mod views;

pub(crate) use self::design::{DeckDesign, Design, HandDesign, Scoring, list_of, list_text};
pub(crate) use self::examples::{Example, like_built_in};
pub(crate) use self::judge::{Judge, parted};
pub(crate) use self::keep::{Aim, Throw, throws};
pub(crate) use self::odds::{Odds, Start};
pub(crate) use self::rarity::by_rarity;
pub(crate) use self::rules::{Game, Outcome};
