//! Asks the terminal which pictures it shows.
//!
//! The answers arrive among the keys. crossterm would drop some and take others for keys, so this
//! module reads the input until the last answer. If the terminal never answers, this module goes on
//! reading its keys for the whole run.

use std::env::var;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::os::fd::AsFd;
use std::time::Duration;

use crossterm::event::{self as input, Event as Typed};
use ratatui_image::picker::cap_parser::{Parser, QueryStdioOptions, Response};
use ratatui_image::picker::{Picker, ProtocolType};

use super::graphics::{Graphics, Protocol};

const ESCAPE: u8 = 0x1b;

/// Runs on the thread that reads input. `send` writes to the terminal, and `typed` gets each key.
pub(super) fn probe(
    send: impl FnOnce(String),
    mut typed: impl FnMut(Typed),
) -> io::Result<Graphics> {
    let [term, program] = ["TERM", "TERM_PROGRAM"].map(|name| var(name).unwrap_or_default());
    // This also lets tmux pass the question, and pictures, through to the terminal around it.
    let is_in_tmux = Picker::halfblocks().tmux_detected();
    // These terminals would print the question instead of answering it.
    if !is_in_tmux && (term == "linux" || term.starts_with("screen") || program == "Apple_Terminal")
    {
        return Ok(Graphics::default());
    }
    let Ok(mut terminal) = keyboard() else { return Ok(Graphics::default()) };
    while input::poll(Duration::from_millis(5))? {
        typed(input::read()?);
    }
    // tmux does not know which cells a sixel covers. Konsole and WezTerm claim protocols that they
    // cannot draw properly.
    let prefers_iterm2 = ["iTerm", "WezTerm", "mintty"].iter().any(|name| program.contains(name))
        || var("LC_TERMINAL").is_ok_and(|name| name.contains("iTerm"))
        || var("KONSOLE_VERSION").is_ok();
    let refused = [
        (prefers_iterm2, ProtocolType::Kitty),
        (prefers_iterm2 || is_in_tmux, ProtocolType::Sixel),
    ];
    let blacklist_protocols =
        refused.into_iter().filter(|refused| refused.0).map(|refused| refused.1).collect();
    send(Parser::query(
        is_in_tmux,
        QueryStdioOptions { blacklist_protocols, kitty_compression: true, ..Default::default() },
    ));

    let (mut filter, mut bytes) = (AnswerFilter::default(), [0; 4096]);
    while !filter.is_done() {
        match terminal.read(&mut bytes) {
            Ok(0) => return Err(io::ErrorKind::UnexpectedEof.into()),
            Ok(count) => filter.take(&bytes[..count], &mut typed),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    let has = |answer| filter.answers.contains(&answer);
    let protocol = match () {
        () if has(Response::Kitty) => {
            Some(Protocol::Kitty { compresses: has(Response::KittyCompression), is_in_tmux })
        }
        () if is_in_tmux => None,
        () if prefers_iterm2 => Some(Protocol::Iterm2),
        () => has(Response::Sixel).then_some(Protocol::Sixel),
    };
    let reported_cell = filter.answers.iter().find_map(|answer| match answer {
        Response::CellSize(size) => size.map(Into::into),
        _ => None,
    });
    Ok(Graphics { protocol, reported_cell })
}

/// The terminal that crossterm reads keys from.
fn keyboard() -> io::Result<File> {
    match io::stdin().is_terminal() {
        true => io::stdin().as_fd().try_clone_to_owned().map(File::from),
        false => File::open("/dev/tty"),
    }
}

/// Tells answers from keys.
#[derive(Default)]
struct AnswerFilter {
    /// The start of a sequence.
    pending: Vec<u8>,
    answers: Vec<Response>,
}

impl AnswerFilter {
    fn is_done(&self) -> bool {
        self.pending.is_empty() && self.answers.contains(&Response::Status)
    }

    fn take(&mut self, bytes: &[u8], typed: &mut impl FnMut(Typed)) {
        for (at, &byte) in bytes.iter().enumerate() {
            self.pending.push(byte);
            let is_answer = match (&self.pending[..], bytes.get(at + 1)) {
                ([ESCAPE], Some(next)) if *next != ESCAPE => continue,
                ([ESCAPE, b'_', b'G', .., ESCAPE, b'\\'], _) => true,
                ([ESCAPE, b'_'], Some(b'G')) | ([ESCAPE, b'_', b'G', ..], _) => continue,
                ([ESCAPE, b'[', numbers @ .., b'c' | b't' | b'n'], _) => {
                    numbers.iter().all(|byte| byte.is_ascii_digit() || b";?".contains(byte))
                }
                _ => false,
            };
            if is_answer {
                let mut parser = Parser::new();
                self.answers.extend(self.pending.iter().flat_map(|&byte| parser.push(byte.into())));
            } else {
                match terminput::Event::parse_from(&self.pending) {
                    Ok(None) => continue,
                    Ok(Some(event)) => {
                        terminput_crossterm::to_crossterm(event).into_iter().for_each(&mut *typed)
                    }
                    Err(_) => {}
                }
            }
            self.pending.clear();
        }
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::KeyCode;

    use super::*;

    #[test]
    fn keys_between_the_answers_are_kept_wherever_a_read_ends() {
        let bytes = "é\x1b_Gi=31;OK\x1b\\\x1b[B\x1b\x1b[?62;4;22c\x1b[200~[0n\x1b[201~\x1b[6;20;10t\x1b[Z\x1b[0nq".as_bytes();
        // A read that ends on an escape ends on the Esc key, as it does in crossterm.
        let ends = (0..bytes.len())
            .filter(|&end| !bytes[..end].ends_with(b"\x1b") && !bytes[..end].ends_with(b"_"));
        for end in ends {
            let (mut filter, mut keys) = (AnswerFilter::default(), Vec::new());
            for part in [&bytes[..end], &bytes[end..]] {
                filter.take(part, &mut |typed| {
                    keys.push(typed.as_key_event().map(|key| key.code).ok_or(typed))
                });
            }
            let (paste, [accent, quit]) =
                (Typed::Paste("[0n".into()), ['é', 'q'].map(KeyCode::Char));
            assert_eq!(
                keys,
                [
                    Ok(accent),
                    Ok(KeyCode::Down),
                    Ok(KeyCode::Esc),
                    Err(paste),
                    Ok(KeyCode::BackTab),
                    Ok(quit)
                ]
            );
            assert_eq!(
                filter.answers,
                [
                    Response::Kitty,
                    Response::Sixel,
                    Response::CellSize(Some((10, 20))),
                    Response::Status
                ]
            );
            assert!(filter.is_done());
        }
    }
}
