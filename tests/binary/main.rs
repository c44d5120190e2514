//! The binary as users meet it: on the command line, in a terminal, and through the clipboard.

mod cards;
#[cfg(target_os = "linux")]
mod clipboard;
mod dobble;
#[cfg(unix)]
mod docs;
#[cfg(target_os = "linux")]
mod limits;
mod lists;
mod lottery;
#[cfg(feature = "print")]
mod print;
#[cfg(unix)]
mod pty;
mod run;
#[cfg(unix)]
mod terminal;
