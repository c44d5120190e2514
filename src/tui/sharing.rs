//! Copies any pane's rows, or the command that prints them.

use std::io::{self, Write};
use std::rc::Rc;
use std::sync::Arc;

use super::clipboard::{self, Delivery};
use super::commands::Command;
use super::jobs::JobSlot;
use super::overlay::{Entry, Menu, Prompt};
use super::pane::{Action, Answer, Apply, Ctx, Effect, Pane, Tone, asking, asking_app};
use crate::error::{Error, Result, bail, fault};
use crate::flags::command_for;
use crate::io::format::unescaped;
use crate::io::show::{counted, quoted};
use crate::named::Named;
use crate::progress::Progress;
use crate::query::export::{self, Written};
use crate::query::sink::{Format, Style};
use crate::query::{List, Request, Stretch};
use crate::source::RowSource;

/// The pane's list, and its range if one is marked.
pub(super) fn list_and_range(pane: &mut dyn Pane, ctx: &Ctx) -> Result<(Arc<List>, Stretch)> {
    let range = pane.list().and_then(|(list, _)| list.range());
    Ok((pane.shared(ctx)?, range.unwrap_or_default()))
}

/// Refuses a stream that is known never to give a row.
pub(super) fn refuse_hopeless(list: &List) -> Result<()> {
    match &list.source {
        RowSource::Stream(stream) => {
            stream.warning().map_or(Ok(()), |why| bail!("there is no row to take: {why}"))
        }
        RowSource::Walker(_) => Ok(()),
    }
}

pub(super) fn copy(pane: &mut dyn Pane, style: &Style, ctx: &mut Ctx) -> Result<()> {
    let has_range = pane.list().is_some_and(|(list, _)| list.range().is_some());
    match (pane.selection().filter(|_| !has_range), pane.list()) {
        (Some((text, _)), _) if text.is_empty() => bail!("there is no card to copy yet"),
        (Some((text, what)), _) => {
            copy_text(text, what, ctx);
            Ok(())
        }
        (None, Some((view, place))) => {
            copy_rows(view.ready()?, view.take_selection(place), style, ctx)
        }
        (None, None) => bail!("there is no row to copy yet"),
    }
}

pub(super) fn copy_all(pane: &mut dyn Pane, style: &Style, ctx: &mut Ctx) -> Result<()> {
    let list = pane.shared(ctx)?;
    refuse_hopeless(&list)?;
    copy_rows(list, Stretch::default(), style, ctx)
}

/// What `c` spells: the list as it is shown, its range, and the way that rows are copied.
pub(super) fn request(pane: &mut dyn Pane, style: &Style, ctx: &Ctx) -> Result<Request> {
    let (list, stretch) = list_and_range(pane, ctx)?;
    Ok(Request { list: list.spec_in_force(), stretch, style: style.in_force() })
}

pub(super) fn copy_command(pane: &mut dyn Pane, style: &Style, ctx: &mut Ctx) -> Result<()> {
    match command_for(&request(pane, style, ctx)?) {
        Ok(command) => copy_text(command, "the command".into(), ctx),
        Err(why) => {
            let entries = [
                ("write the list", "Its rows go to a file", Command::Write),
                ("save the workspace", "kombo open brings this list back", Command::SaveWorkspace),
            ];
            let entries = entries.map(|(name, about, command)| {
                Entry::new(name, about, asking_app(move || Action::Run(command)))
            });
            ctx.ask(
                Menu::new("No command gives this list", entries)
                    .noting(format!("Nothing was copied: {why}")),
            );
        }
    }
    Ok(())
}

pub(super) fn format_menu(style: &Style) -> Menu<Answer> {
    let joins = [
        ("new line", "A row a line", None),
        ("comma", "123, 456, as for a forum post", Some(", ")),
        ("space", "123 456", Some(" ")),
        ("tab", "A row a cell, across a spreadsheet", Some("\t")),
    ];
    let is_plain = style.format == Format::PLAIN;
    // It joins rows with `join`, or else with what is typed.
    let joining = |join: Option<Option<&'static str>>| -> Answer {
        let plain = Style { format: Format::PLAIN, bom: false, ..style.clone() };
        Rc::new(move |_, typed, ctx| {
            let join = join.map_or(Some(unescaped(typed)), |join| join.map(String::from));
            ctx.say(format!(
                "Copied rows will have {:?} between them",
                join.as_deref().unwrap_or("\n")
            ));
            ctx.actions.push(Action::CopyAs(Style { join, ..plain.clone() }));
            Ok(())
        })
    };
    let joined = joins.map(|(name, about, join)| {
        Entry::new(name, about, joining(Some(join)))
            .current_if(is_plain && style.join.as_deref() == join)
    });
    let ask = asking(Prompt::new(
        "Between rows",
        r"any text, spaces included; \t is a tab",
        joining(None),
    ));
    let is_other = is_plain && !joined.iter().any(|entry| entry.is_current);
    let other = Entry::new("other", "Type what goes between rows", ask).current_if(is_other);
    let table = |name: String, about, format, bom| {
        let choose: Answer = Rc::new(move |_, _, ctx| {
            ctx.actions.push(Action::CopyAs(Style { format, bom, ..Style::default() }));
            ctx.say("Copied rows will have every column");
            Ok(())
        });
        Entry::new(name, about, choose).current_if((style.format, style.bom) == (format, bom))
    };
    let formats = Format::all().filter(|&format| format != Format::PLAIN && format.is_text());
    let marked = "Files start with the mark that Excel needs for accents";
    let tables = formats
        .map(|format| table(format.name().to_uppercase(), format.about(), format, false))
        .chain([table("CSV, BOM".into(), marked, Format::CSV, true)]);
    Menu::new("How rows are copied", joined.into_iter().chain([other]).chain(tables))
}

pub(super) fn copy_text(text: String, what: String, ctx: &mut Ctx) {
    ctx.spawn(JobSlot::Copy, "copying", move |resolver| {
        deliver(text, what, String::new(), resolver.progress)
    });
}

const EMPTY: &str = "the list is empty, so nothing was copied";

fn too_large() -> Error {
    fault!(
        "nothing was copied: that is over the clipboard's limit of 10 MB; press w to write a file"
    )
}

fn copy_rows(list: Arc<List>, stretch: Stretch, style: &Style, ctx: &mut Ctx) -> Result<()> {
    match list.source.known_len().map(|len| stretch.size(len)) {
        Some(size) if size > clipboard::MAX_BYTES.into() => return Err(too_large()),
        Some(size) if size.bits() == 0 => bail!("{EMPTY}"),
        _ => {}
    }
    // A byte order mark is only for files: a paste would put it in the first cell.
    let style = Style { bom: false, ..style.clone() };
    ctx.spawn(JobSlot::Copy, "copying", move |resolver| {
        let write =
            |out: &mut dyn Write| export::write(&list, &stretch, &style, resolver.progress, out);
        // A dry run finds the size before any memory is spent on the text.
        let mut meter = Meter(0);
        match write(&mut meter) {
            Err(Error::Write(_)) => return Err(too_large()),
            Ok(Written { rows: 0, .. }) => bail!("{EMPTY}"),
            other => other?,
        };
        let mut bytes = Vec::with_capacity(meter.0);
        let written = write(&mut bytes)?;
        bytes.pop();
        let text = String::from_utf8(bytes).map_err(io::Error::other)?;
        deliver(text, counted(written.rows, "row"), excel_warning(&written), resolver.progress)
    });
    Ok(())
}

/// Counts bytes, and fails once they pass the clipboard's limit. It allows one more for the last
/// line end, which is not copied.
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

/// What to add to a report on these rows if Excel would change them, or else nothing.
pub(super) fn excel_warning(written: &Written) -> String {
    let Some(value) = &written.fragile else { return String::new() };
    let harm =
        if value.starts_with('0') { "drop the zero at the start" } else { "keep only 15 digits" };
    format!("; Excel would {harm} of {}, so for Excel write .xlsx", quoted(value))
}

fn deliver(text: String, what: String, warning: String, progress: &Progress) -> Result<Apply> {
    if text.len() > clipboard::MAX_BYTES {
        return Err(too_large());
    }
    let delivery = clipboard::deliver(text, progress)?;
    Ok(Apply::to_ctx(move |ctx| {
        let status = match delivery {
            Delivery::Clipboard => format!("Copied {what} to the clipboard"),
            Delivery::Tmux => format!("No clipboard here: copied {what} to tmux's paste buffer"),
            Delivery::Terminal(text) => {
                ctx.effects.push(Effect::SendToTerminal(text));
                format!("No clipboard here: sent {what} to the terminal, which may not accept it")
            }
        };
        ctx.status = Some((Tone::Done, status + &warning));
    }))
}
