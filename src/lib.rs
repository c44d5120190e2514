//! kombo explores spaces of combinations from the terminal.

pub mod generate;
