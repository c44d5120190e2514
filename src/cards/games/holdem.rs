//! Texas hold'em: the best five of two hole cards and the board.

use std::sync::Arc;

use super::game::GameRef;
use super::poker::Poker;
use crate::cards::equity::Showdown;

pub(super) fn game() -> GameRef {
    Arc::new(Poker {
        name: "holdem",
        title: "Hold'em",
        about: "Who wins at Texas hold'em, by cards or ranges",
        showdown: Some(Showdown::AnyFive),
    })
}
