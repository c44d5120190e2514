//! Copying and writing any pane's list.

use std::io::{self, Write};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use clap::ValueEnum;

use super::clipboard::{self, Delivery};
use super::jobs::Slot;
use super::keys::Action;
use super::pane::{Answer, Apply, Ctx, Effect, Pane, Tone};
use super::prompt::{Menu, Prompt, split_flags, typed_path};
use crate::error::{Error, Result, bail, fault};
use crate::io::file;
use crate::io::format::{Format, extension};
use crate::io::show::counted;
use crate::progress::Progress;
use crate::query::export::{self, Style};
use crate::query::scan::Span;
use crate::query::{Rows, Source};

pub(super) fn act(pane: &mut dyn Pane, action: Action, ctx: &mut Ctx) -> Result<()> {
    if action == Action::Separator {
        ctx.menu = Some(separator_menu());
        return Ok(());
    }
    let rows = pane.rows().ok_or_else(|| fault!("there is no list here yet"))?;
    if matches!(action, Action::CopyAll | Action::Write)
        && let Source::Search(goal) = rows.source()
        && let Some(warning) = goal.warning()
    {
        bail!("there is no complete set to take: {warning}");
    }
    let range = pane.list().and_then(|list| list.range());
    match (action, pane.selection().filter(|_| range.is_none())) {
        (Action::Copy, Some((text, _))) if text.is_empty() => bail!("there is no card to copy yet"),
        (Action::Copy, Some((text, what))) => copy_text(text, what, ctx),
        (Action::Copy, None) => {
            let row = pane.list().map(|list| list.take_selection());
            copy_rows(rows, row.ok_or_else(|| fault!("there is no row to copy yet"))?, ctx)?;
        }
        (Action::CopyAll, _) => copy_rows(rows, Span::default(), ctx)?,
        (Action::CopyCommand, _) => {
            let command = rows.command().option("--skip", range.as_ref().map(|span| &span.skip));
            let command = command.option("--limit", range.and_then(|span| span.limit));
            let command = command
                .option("--sep", ctx.style.sep.as_ref())
                .option("--join", ctx.style.join.as_ref());
            let format =
                ctx.style.format.to_possible_value().filter(|_| ctx.style.format != Format::Plain);
            let command =
                command.option("--format", format.as_ref().map(|format| format.get_name()));
            copy_text(command.to_string(), "the command".into(), ctx);
        }
        _ if ctx.jobs.get(Slot::Write).is_some() => {
            bail!("a file is still being written: wait, or press Esc to cancel it")
        }
        _ => {
            let hint = match pane.deck() {
                Some(_) => {
                    "for cards: deck.pdf --paper letter, or .svg; for a list: .txt, .csv, .json"
                }
                None => "the ending picks the format: .txt, .csv, .json",
            };
            ctx.prompt = Some(Prompt::new(
                "Write to",
                hint,
                Rc::new(|pane, typed, ctx| write(pane, typed, false, ctx)),
            ));
        }
    }
    Ok(())
}

fn separator_menu() -> Menu<Answer> {
    let fixed = |join: Option<&'static str>| -> Answer {
        Rc::new(move |_, _, ctx| set_separator(join, ctx))
    };
    let other: Answer = Rc::new(|_, _, ctx| {
        ctx.prompt = Some(Prompt::new(
            "Between rows",
            "any text, spaces included",
            Rc::new(|_, text, ctx| set_separator(Some(text), ctx)),
        ));
        Ok(())
    });
    let columns = |format: Format| -> Answer {
        Rc::new(move |_, _, ctx| {
            ctx.style = Style { format, ..Style::default() };
            ctx.say("Copied rows will have every column");
            Ok(())
        })
    };
    let entries = vec![
        ("new line", "A row a line", fixed(None)),
        ("comma", "123, 456, as for a forum post", fixed(Some(", "))),
        ("space", "123 456", fixed(Some(" "))),
        ("tab", "A row a cell, across a spreadsheet", fixed(Some("\t"))),
        ("other", "Type what goes between rows", other),
        ("CSV", "Every column, scores and sums too, with a header", columns(Format::Csv)),
        ("JSON", "Every column, as an object a row", columns(Format::Json)),
    ];
    Menu::new("How rows are copied", entries)
}

fn set_separator(join: Option<&str>, ctx: &mut Ctx) -> Result<()> {
    (ctx.style.format, ctx.style.join) = (Format::Plain, join.map(str::to_owned));
    ctx.say(format!("Copied rows will have {:?} between them", join.unwrap_or("\n")));
    Ok(())
}

fn copy_text(text: String, what: String, ctx: &mut Ctx) {
    ctx.spawn(Slot::Copy, "copying", move |progress| deliver(text, what, progress));
}

fn too_large() -> Error {
    fault!(
        "nothing was copied: that is over the clipboard's limit of 10 MB; press w to write a file"
    )
}

fn copy_rows(rows: Arc<dyn Rows>, span: Span, ctx: &mut Ctx) -> Result<()> {
    match rows.source().known_len().map(|len| span.size(len)) {
        Some(size) if size > clipboard::MAX_BYTES.into() => return Err(too_large()),
        Some(size) if size.bits() == 0 => bail!("the list is empty, so nothing was copied"),
        _ => {}
    }
    let style = ctx.style.clone();
    ctx.spawn(Slot::Copy, "copying", move |progress| {
        // A dry run finds the size before any memory is spent on the text.
        let mut meter = Meter(0);
        export::write(&*rows, &span, &style, progress, &mut meter).map_err(
            |error| match error {
                Error::Write(_) => too_large(),
                other => other,
            },
        )?;
        let mut bytes = Vec::with_capacity(meter.0);
        let count = export::write(&*rows, &span, &style, progress, &mut bytes)?;
        bytes.pop();
        deliver(
            String::from_utf8(bytes).map_err(io::Error::other)?,
            counted(count, "row"),
            progress,
        )
    });
    Ok(())
}

/// Counts bytes, and fails beyond the clipboard's limit and a last line end.
struct Meter(usize);

impl Write for Meter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 += bytes.len();
        if self.0 > clipboard::MAX_BYTES + 1 {
            Err(io::ErrorKind::FileTooLarge.into())
        } else {
            Ok(bytes.len())
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn deliver(text: String, what: String, progress: &Progress) -> Result<Apply> {
    if text.len() > clipboard::MAX_BYTES {
        return Err(too_large());
    }
    let delivery = clipboard::deliver(text, progress)?;
    Ok(Apply::ToCtx(Box::new(move |ctx| {
        let status = match delivery {
            Delivery::Clipboard => format!("Copied {what} to the clipboard"),
            Delivery::Tmux => format!("No clipboard here: copied {what} to tmux's paste buffer"),
            Delivery::Terminal(text) => {
                ctx.effects.push(Effect::SendToTerminal(text));
                format!("No clipboard here: sent {what} to the terminal, which may not accept it")
            }
        };
        ctx.status = Some((Tone::Done, status));
    })))
}

fn write(pane: &mut dyn Pane, typed: &str, replace: bool, ctx: &mut Ctx) -> Result<()> {
    let (name, flags) = split_flags(typed);
    let path = typed_path(name)?;
    if matches!(extension(&path).as_str(), "pdf" | "svg") {
        return print(pane, typed, replace, ctx);
    } else if !flags.is_empty() {
        bail!("flags are for printing a deck: type only the file's name");
    }
    let Some(rows) = pane.rows() else { return Ok(()) };
    let span = pane.list().and_then(|list| list.range()).unwrap_or_default();
    export::refuse_endless(&*rows, &span, "mark a range with v first")?;
    let style = Style { format: Format::for_file(&path)?, ..ctx.style.clone() };
    start_writing(typed, vec![path.clone()], replace, ctx, move |progress| {
        let count =
            file::write(&path, replace, |out| export::write(&*rows, &span, &style, progress, out))?;
        Ok(format!("Wrote {} to {}", counted(count, "row"), path.display()))
    });
    Ok(())
}

#[cfg(feature = "print")]
fn print(pane: &mut dyn Pane, typed: &str, replace: bool, ctx: &mut Ctx) -> Result<()> {
    let rows = pane.deck().ok_or_else(|| {
        fault!("only a Dobble deck can be printed: end the name in .txt, .csv or .json")
    })?;
    let (path, design) = super::prompt::path_and_flags(typed)?;
    let mut printing = rows.printing(design)?;
    if let Some(span) = pane.list().and_then(|list| list.range()) {
        printing.keep_only(|card| span.holds(&card.into()));
    }
    start_writing(typed, printing.files(&path)?, replace, ctx, move |progress| {
        let done = printing.write(&path, replace, progress)?;
        Ok([done].into_iter().chain(rows.unused()).collect::<Vec<_>>().join("; "))
    });
    Ok(())
}

#[cfg(not(feature = "print"))]
fn print(_: &mut dyn Pane, _: &str, _: bool, _: &mut Ctx) -> Result<()> {
    bail!("this kombo was built without the feature print: end the name in .txt, .csv or .json");
}

/// Runs `work`, which writes `files` for what was `typed`, unless the user must first agree to
/// replace one.
fn start_writing(
    typed: &str,
    files: Vec<PathBuf>,
    replace: bool,
    ctx: &mut Ctx,
    work: impl FnOnce(&Progress) -> Result<String> + Send + 'static,
) {
    let typed = typed.to_owned();
    ctx.spawn(Slot::Write, "writing", move |progress| {
        let Some(taken) = files.into_iter().find(|file| !replace && file::is_taken(file)) else {
            let done = work(progress)?;
            return Ok(Apply::ToCtx(Box::new(|ctx| ctx.status = Some((Tone::Done, done)))));
        };
        Ok(Apply::ToCtx(Box::new(move |ctx| {
            let keep: Answer = Rc::new(|_, _, _| bail!("nothing was written"));
            let replace: Answer = Rc::new(move |pane, _, ctx| write(pane, &typed, true, ctx));
            ctx.say(format!("{} exists", taken.display()));
            ctx.menu = Some(Menu::new(
                "That file exists",
                vec![
                    ("keep it", "Write nothing", keep),
                    ("replace it", "The old file is lost", replace),
                ],
            ));
        })))
    });
}
