//! kombo explores spaces of combinations from the terminal.
//!
//! The library is [`generate`]: lists of combinations, permutations and products that are never
//! built. Leave out the default feature `print` if you need no printed Dobble decks.

mod cards;
mod cli;
mod dobble;
mod error;
mod field;
mod flags;
pub mod generate;
mod io;
mod lottery;
mod named;
#[cfg(test)]
mod parser_tests;
mod progress;
mod query;
mod random;
mod ring;
mod stdin;
mod table;
mod tui;
mod wheel;

/// Runs the `kombo` program on this process's arguments, and gives its exit status.
#[must_use]
pub fn run() -> std::process::ExitCode {
    cli::main()
}
