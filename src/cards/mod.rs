//! Playing cards, the games that score them, their odds, and advice on what to keep.

pub(crate) mod advice;
mod deal;
pub(crate) mod equity;
pub(crate) mod games;
pub(crate) mod machine;
pub(crate) mod odds;
mod poker;
pub(crate) mod range;
mod ranks;
mod score;
mod spec;

pub(crate) use deal::{Deal, Holding};
pub(crate) use score::Score;
pub(crate) use spec::{GameSpec, Pays, Switches};

pub(crate) use crate::card::{Card, CardSet, DECK, Hand};
