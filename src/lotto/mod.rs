//! Lotteries with balls, such as Powerball: their tickets, their odds, and what tickets have won.

mod chart;
mod check;
mod game;
mod list;
mod spec;
mod system;
#[cfg(test)]
mod tests;

pub(crate) use self::chart::BallChart;
pub(crate) use self::check::{Check, Win};
pub(crate) use self::game::{BuiltIn, Game, GameSource, Jackpot, Prize, Worth, is_a_game};
pub(crate) use self::list::TicketList;
pub(crate) use self::spec::{LottoHistory, LottoSpec, LottoView};
