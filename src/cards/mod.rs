//! Playing cards, the games that score them, their odds, and advice on what to keep.

pub(crate) mod advice;
mod card;
mod deal;
pub(crate) mod equity;
pub(crate) mod games;
mod hand;
pub(crate) mod machine;
pub(crate) mod odds;
mod poker;
pub(crate) mod range;
mod ranks;
mod score;

pub(crate) use card::{Card, CardSet, DECK};
pub(crate) use deal::{Deal, Holding};
pub(crate) use hand::Hand;
pub(crate) use score::Score;
