//! Playing cards, the games that score them, their odds, and advice on what to keep.

mod card;
pub(crate) mod games;
mod hand;
pub(crate) mod odds;
mod ranks;
mod score;

pub(crate) use card::{Card, CardSet, DECK};
pub(crate) use hand::Hand;
pub(crate) use score::Score;
