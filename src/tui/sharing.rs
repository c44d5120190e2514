//! Copies any pane's rows, or the command that prints them.

use std::io::{self, Write};
use std::rc::Rc;
use std::sync::Arc;

use super::clipboard::{self, deliver, too_large};
use super::commands::Command;
use super::jobs::JobSlot;
use super::overlay::{Entry, Menu, Prompt};
use super::pane::{Action, Answer, Ctx, Pane, asking, asking_app};
use crate::error::{Error, Result, bail};
use crate::flags::command_for;
use crate::io::format::unescaped;
use crate::io::show::{counted, quoted};
use crate::io::writer::WriteWith;
use crate::named::Named;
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

/// What `c` copies: the list as it is shown, its range, and the way that rows are copied.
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
    let is_plain = style.format == Format::Plain;
    let plain = Style { format: Format::Plain, bom: false, ..style.clone() };
    let mut entries = Vec::from(joins.map(|(name, about, join)| {
        let chosen = Style { join: join.map(String::from), ..plain.clone() };
        Entry::new(name, about, asking_app(move || Action::CopyAs(chosen.clone())))
            .current_if(is_plain && style.join.as_deref() == join)
    }));
    let typed: Answer = Rc::new(move |_, typed, ctx| {
        ctx.actions.push(Action::CopyAs(Style { join: Some(unescaped(typed)), ..plain.clone() }));
        Ok(())
    });
    let ask = asking(Prompt::new("Between rows", r"any text, spaces included; \t is a tab", typed));
    let is_other = is_plain && !entries.iter().any(|entry| entry.is_current);
    entries.push(Entry::new("other", "Type what goes between rows", ask).current_if(is_other));

    let table = |name: String, about, format, bom| {
        let choose = asking_app(move || Action::CopyAs(Style { format, bom, ..Style::default() }));
        Entry::new(name, about, choose).current_if((style.format, style.bom) == (format, bom))
    };
    for format in Format::all().filter(|&format| format != Format::Plain && format.is_text()) {
        entries.push(table(format.name().to_uppercase(), format.about(), format, false));
    }
    let marked = "Files start with the mark that Excel needs for accents";
    entries.push(table("CSV, BOM".into(), marked, Format::Csv, true));
    Menu::new("How rows are copied", entries)
}

/// What the status line says once `style` has been chosen.
pub(super) fn describe(style: &Style) -> String {
    match (style.format, style.join.as_deref().unwrap_or("\n")) {
        (Format::Plain, join) => format!("Copied rows will have {join:?} between them"),
        _ => "Copied rows will have every column".into(),
    }
}

pub(super) fn copy_text(text: String, what: String, ctx: &mut Ctx) {
    ctx.spawn(JobSlot::Copy, "copying", move |resolver| {
        deliver(text, &what, "", resolver.progress)
    });
}

const EMPTY: &str = "the list is empty, so nothing was copied";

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
        let mut size = 0;
        let mut meter = WriteWith(|bytes| {
            size += bytes.len();
            // The one byte more is the last line end, which is not copied.
            if size > clipboard::MAX_BYTES + 1 {
                Err(io::ErrorKind::FileTooLarge.into())
            } else {
                Ok(())
            }
        });
        match write(&mut meter) {
            Err(Error::Write(_)) => return Err(too_large()),
            Ok(Written { rows: 0, .. }) => bail!("{EMPTY}"),
            other => other?,
        };
        let mut bytes = Vec::with_capacity(size);
        let written = write(&mut bytes)?;
        bytes.pop();
        let text = String::from_utf8(bytes).map_err(io::Error::other)?;
        deliver(text, &counted(written.rows, "row"), &excel_warning(&written), resolver.progress)
    });
    Ok(())
}

/// What to add to a report on these rows if Excel would change them, or else nothing.
pub(super) fn excel_warning(written: &Written) -> String {
    let Some(value) = &written.fragile else { return String::new() };
    let harm =
        if value.starts_with('0') { "drop the zero at the start" } else { "keep only 15 digits" };
    format!("; Excel would {harm} of {}, so for Excel write .xlsx", quoted(value))
}
