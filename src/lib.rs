//! kombo explores spaces of combinations from the terminal.

mod cards;
mod dobble;
mod error;
pub mod generate;
mod io;
mod lottery;
mod progress;
mod random;
