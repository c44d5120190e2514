//! Reads lists of numbers and of tickets, as forums and spreadsheets give them. A table's rows are
//! written as the lines that a person would type, so every format has the same grammar.

mod columns;
mod game;
mod history;
mod lines;
mod list;
mod rows;
mod ticket;
mod tickets;
mod words;

pub(crate) use self::game::{Game, stake_in};
pub(crate) use self::history::is_a_history;
pub(crate) use self::list::{NumberList, has_words};
pub(crate) use self::ticket::Ticket;
pub(crate) use self::tickets::{Bets, read_tickets};

#[cfg(test)]
mod tests;
