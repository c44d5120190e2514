//! kombo explores spaces of combinations from the terminal.
//!
//! The library is [`generate`]: lists of combinations, permutations and products that are never
//! built. With `default-features = false` it is all that is compiled. The feature `program` adds
//! the `kombo` command, and `print` adds its printed Dobble decks.

// The generators have some parts that only the program uses.
#![cfg_attr(not(feature = "program"), allow(unused))]

mod error;
pub mod generate;
mod lock;
mod progress;
mod stdin;

#[cfg(feature = "program")]
mod card;
#[cfg(feature = "program")]
mod cards;
#[cfg(feature = "program")]
mod cli;
#[cfg(feature = "program")]
mod cover;
#[cfg(feature = "program")]
mod digits;
#[cfg(feature = "program")]
mod dobble;
#[cfg(feature = "program")]
mod field;
#[cfg(feature = "program")]
mod flags;
#[cfg(feature = "program")]
mod game;
#[cfg(feature = "program")]
mod io;
#[cfg(feature = "program")]
mod items;
#[cfg(feature = "program")]
mod lottery;
#[cfg(feature = "program")]
mod lotto;
#[cfg(feature = "program")]
mod named;
#[cfg(all(test, feature = "program"))]
mod parser_tests;
#[cfg(feature = "program")]
mod preview;
#[cfg(feature = "program")]
mod query;
#[cfg(feature = "program")]
mod random;
#[cfg(feature = "program")]
mod read;
#[cfg(feature = "program")]
mod resolver;
#[cfg(feature = "program")]
mod ring;
#[cfg(feature = "program")]
mod rule;
#[cfg(feature = "program")]
mod source;
#[cfg(feature = "program")]
mod tui;

/// Runs the `kombo` program on this process's arguments, and gives its exit status.
#[cfg(feature = "program")]
#[must_use]
pub fn run() -> std::process::ExitCode {
    cli::main()
}
