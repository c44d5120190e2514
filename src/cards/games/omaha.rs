//! Omaha: exactly two of four hole cards, and three from the board.

use std::sync::Arc;

use super::game::GameRef;
use super::poker::Poker;
use crate::cards::equity::Showdown;

pub(super) fn game() -> GameRef {
    Arc::new(Poker {
        name: "omaha",
        title: "Omaha",
        about: "Who wins at Omaha, with four cards each",
        showdown: Some(Showdown::TwoOfFour),
    })
}
