//! Does what the command line asks: prints a list, or opens the interface.

mod dobble;
mod list;
mod manual;
mod output;
mod wheel;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::Parser;
use clap::error::ErrorKind::InvalidSubcommand;
use unicode_width::UnicodeWidthStr;

use self::output::say;
use crate::error::{Error, Result};
use crate::flags::{Cli, Invocation, Reader, error_text, hint_for_arguments};
use crate::io::show::{clip, visible};
use crate::io::text::reason;
use crate::progress::Progress;
use crate::query::{Cache, Cost, Resolver};
use crate::tui::{self, Opening, Options};

pub(crate) fn main() -> ExitCode {
    // Building the parser is a tenth of the time to the first frame, and `kombo` alone needs none.
    let parsed = if std::env::args_os().len() == 1 { Ok(Cli::default()) } else { Cli::try_parse() };
    let cli = parsed.unwrap_or_else(|error| {
        let first = std::env::args_os().nth(1).unwrap_or_default();
        if error.kind() == InvalidSubcommand && first.as_encoded_bytes().ends_with(b".kombo") {
            say(&format!("to open that workspace, run: kombo open {}", first.display()));
        }
        if error.use_stderr() {
            let arguments: Vec<_> =
                std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
            hint_for_arguments(&arguments).inspect(|hint| say(hint));
        }
        error.exit()
    });
    ExitCode::from(run(cli).unwrap_or_else(|error| report(&error)))
}

/// Returns the exit status.
fn run(cli: Cli) -> Result<u8> {
    let (cache, progress, screen) = (Cache::default(), Progress::default(), cli.screen);
    let resolver = Resolver::new(&cache, Cost::Long, &progress);
    let open = |opening, seed| {
        let options = Options {
            ascii: screen.ascii,
            mouse: !screen.no_mouse,
            pictures: !screen.no_pictures,
            fresh: screen.fresh,
            seed,
        };
        tui::run(opening, options, cache.clone(), &say)
    };
    match cli.invocation(&resolver)? {
        Invocation::Open(file) => return open(file.map_or(Opening::AsLeft, Opening::File), None),
        Invocation::List(call) if call.interactive => {
            return open(Opening::List(Box::new(list::to_open(&call, &cache)?)), call.seed);
        }
        Invocation::List(call) => list::print(*call, &resolver)?,
        Invocation::Check { deck, missing, all } => {
            return dobble::check(&deck, missing, all, &resolver);
        }
        Invocation::CheckWheel(call) => return wheel::check(&call, &resolver),
        #[cfg(feature = "print")]
        Invocation::Print(call) => dobble::print(*call, &resolver)?,
        Invocation::Completions(shell) => output::print(&manual::completions(shell))?,
        Invocation::Man => output::print(&manual::man_page()?)?,
        Invocation::HoldClipboard => tui::hold_clipboard()?,
    }
    Ok(0)
}

/// Tells the user, and gives the exit status.
fn report(error: &Error) -> u8 {
    match error {
        Error::Write(error) if error.kind() == ErrorKind::BrokenPipe => return 0,
        Error::Write(error) => say(&format!("cannot write the output: {}", reason(error))),
        Error::Cancelled => say("interrupted, and nothing was written"),
        Error::At { message, text, span } => {
            let before: Vec<char> = visible(&text[..span.start]).chars().collect();
            let before: String = before[before.len().saturating_sub(40)..].iter().collect();
            let marks = "^".repeat(visible(&text[span.clone()]).width().clamp(1, 40));
            let rest = visible(&text[span.start..]);
            say(&format!(
                "{message}\n  {before}{}\n  {}{marks}",
                clip(&rest, 40),
                " ".repeat(before.width())
            ));
        }
        _ => say(&error_text(error, Reader::Shell)),
    }
    match error {
        Error::No(_) => 1,
        Error::Cancelled => 130,
        _ => 2,
    }
}
