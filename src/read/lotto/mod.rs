//! The balls of a lotto game, and its tickets as people write them.

mod balls;
mod columns;
mod line;
mod rows;
mod tickets;

pub(crate) use self::balls::{Balls, Drums, Extra, Pool, Slip};
pub(crate) use self::line::Written;
pub(super) use self::line::{EXTRAS, Word, numbers_in, words_in};
pub(crate) use self::tickets::{Entry, read_tickets};
