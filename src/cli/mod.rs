//! The command line: flags become a query, and its rows are printed or opened.

mod cards;
mod dobble;
mod items;
mod list;
mod lottery;
mod output;
#[cfg(feature = "print")]
mod print;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use unicode_width::UnicodeWidthStr;

use crate::error::{Error, Result};
use crate::io::show::{clip, visible, visible_lines};
use crate::io::text::reason;
use crate::tui;

const EXAMPLES: &str = "\
Examples:
  kombo                                     open the interface
  kombo choose 3 As Ks Qs 7h 7d             the ten 3-card subsets
  kombo choose 50 --range 1-100 -i          browse 10^29 rows
  kombo cards keep video-poker Ts Js Qs Ks 2h
  kombo lottery 43x --bet box --summary
  kombo dobble deck 8 --symbols emoji

Exit status: 0 done; 1 the answer is no; 2 bad usage or input, or a failed write.";

/// Explore card hands, lottery numbers, Dobble decks and any combination from the terminal
///
/// With no command it opens the interface. A command prints a list; with -i it opens the same
/// list in the interface.
#[derive(Parser)]
#[command(name = "kombo", version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten, next_help_heading = "Interface")]
    screen: Screen,
}

#[derive(clap::Args, Clone, Copy)]
struct Screen {
    /// Draw with ASCII only
    #[arg(long, global = true)]
    ascii: bool,
    /// Leave the mouse to the terminal, for its own selection
    #[arg(long, global = true)]
    no_mouse: bool,
}

#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Groups of K items: order does not matter
    Choose(items::Choose),
    /// Arrangements of items: order matters
    Arrange(items::Arrange),
    /// Score a hand, count its odds, or ask what to keep
    #[command(subcommand)]
    Cards(cards::Cards),
    /// Numbers for Pick 3, Pick 4 and other digit games
    Lottery(lottery::Lottery),
    /// The draws in a lottery's history file, as read
    Draws(lottery::DrawFile),
    /// Decks in which every two cards share one symbol
    #[command(subcommand)]
    Dobble(dobble::Dobble),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  kombo completions bash > ~/.local/share/bash-completion/completions/kombo"
    )]
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    #[command(after_help = "Example:\n  kombo man > ~/.local/share/man/man1/kombo.1")]
    Man,
    #[command(name = tui::HOLD_CLIPBOARD, hide = true)]
    HoldClipboard,
}

/// What a command leaves to do.
enum Next {
    Done,
    /// The answer was no, and has been given.
    No,
    Open(Box<tui::Start>),
}

pub(crate) fn main() -> ExitCode {
    let Cli { command, screen } = Cli::parse();
    let outcome = run(command).and_then(|next| match next {
        Next::Done => Ok(0),
        Next::No => Ok(1),
        Next::Open(start) => {
            tui::run(*start, tui::Options { ascii: screen.ascii, mouse: !screen.no_mouse })
        }
    });
    ExitCode::from(outcome.unwrap_or_else(|error| report(&error)))
}

fn run(command: Option<Command>) -> Result<Next> {
    match command {
        None => Ok(Next::Open(Box::default())),
        Some(Command::Choose(args)) => args.run(),
        Some(Command::Arrange(args)) => args.run(),
        Some(Command::Cards(args)) => args.run(),
        Some(Command::Lottery(args)) => args.run(),
        Some(Command::Draws(args)) => args.run(),
        Some(Command::Dobble(args)) => args.run(),
        Some(Command::Completions { shell }) => {
            // Generators panic on a failed write, and list hidden commands too.
            let shown = Cli::command()
                .get_subcommands()
                .filter(|command| !command.is_hide_set())
                .cloned()
                .collect::<Vec<_>>();
            let mut command = <Screen as clap::Args>::augment_args(
                clap::Command::new("kombo").version(env!("CARGO_PKG_VERSION")),
            )
            .subcommands(shown);
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut command, "kombo", &mut script);
            output::print(&script)
        }
        Some(Command::Man) => output::print(&man_page()?),
        Some(Command::HoldClipboard) => tui::hold_clipboard().map(|()| Next::Done),
    }
}

/// One page, with a section for each command.
fn man_page() -> Result<Vec<u8>> {
    fn sections(parent: &clap::Command, page: &mut Vec<u8>) -> std::io::Result<()> {
        for command in parent.get_subcommands().filter(|command| !command.is_hide_set()) {
            if command.has_subcommands() {
                sections(command, page)?;
                continue;
            }
            let (man, mut text) = (clap_mangen::Man::new(command.clone()), Vec::new());
            man.render_synopsis_section(&mut text)?;
            man.render_description_section(&mut text)?;
            man.render_options_section(&mut text)?;
            let name = command.get_bin_name().unwrap_or(command.get_name()).to_uppercase();
            write!(
                page,
                ".SH \"{name}\"\n{}",
                String::from_utf8_lossy(&text).replace("\n.SH ", "\n.SS ")
            )?;
        }
        Ok(())
    }
    let (mut command, mut page) = (Cli::command().disable_help_subcommand(true), Vec::new());
    command.build();
    let man = clap_mangen::Man::new(command.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_description_section(&mut page)?;
    man.render_options_section(&mut page)?;
    write!(
        page,
        ".SH EXAMPLES\n.nf\n{}\n.fi\n",
        EXAMPLES.trim_start_matches("Examples:\n").replace('-', "\\-")
    )?;
    sections(&command, &mut page)?;
    Ok(page)
}

/// A line on stderr. A failure to write there has nowhere to be told.
fn say(message: &str) {
    let _ = writeln!(std::io::stderr(), "kombo: {}", visible_lines(message));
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
        Error::Input(message) | Error::No(message) => say(message),
    }
    match error {
        Error::No(_) => 1,
        Error::Cancelled => 130,
        _ => 2,
    }
}
