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
    let name = pane.list_name();
    match (pane.selection().filter(|_| !has_range), pane.list()) {
        (Some((text, _)), _) if text.is_empty() => bail!("there is no card to copy yet"),
        (Some((text, what)), _) => {
            copy_text(text, what, ctx);
            Ok(())
        }
        (None, Some((view, place))) => {
            copy_rows(view.ready()?, view.take_selection(place), name, style, ctx)
        }
        (None, None) => bail!("there is no row to copy yet"),
    }
}

pub(super) fn copy_all(pane: &mut dyn Pane, style: &Style, ctx: &mut Ctx) -> Result<()> {
    let list = pane.shared(ctx)?;
    refuse_hopeless(&list)?;
    copy_rows(list, Stretch::default(), pane.list_name(), style, ctx)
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
            let save = asking_app(|| Action::Run(Command::SaveWorkspace));
            let entries = [
                Entry::new(
                    "write the list",
                    "Its rows go to a file",
                    asking_app(|| Action::WriteList),
                ),
                Entry::new("save the workspace", "kombo open brings this list back", save),
            ];
            ctx.ask(
                Menu::new("No command gives this list", entries)
                    .noting(format!("Nothing was copied: {why}")),
            );
        }
    }
    Ok(())
}

/// The ways to copy rows, each with its name and a few words.
fn formats() -> Vec<(&'static str, &'static str, Style)> {
    let joined = |join: Option<&str>| Style { join: join.map(String::from), ..Style::default() };
    let table = |format, bom| Style { format, bom, ..Style::default() };
    vec![
        ("new line", "A row a line", joined(None)),
        ("comma", "123, 456, as for a forum post", joined(Some(", "))),
        ("space", "123 456", joined(Some(" "))),
        ("tab", "A row a cell, across a spreadsheet", joined(Some("\t"))),
        ("CSV", Format::Csv.about(), table(Format::Csv, false)),
        ("TSV", Format::Tsv.about(), table(Format::Tsv, false)),
        ("JSON", Format::Json.about(), table(Format::Json, false)),
        (
            "CSV, BOM",
            "Files start with the mark that Excel needs for accents",
            table(Format::Csv, true),
        ),
    ]
}

pub(super) fn format_name(style: &Style) -> &'static str {
    let way = |style: Style| (style.format, style.bom, style.join);
    let same = formats().into_iter().find(|it| way(it.2.clone()) == way(style.in_force()));
    same.map_or("other", |same| same.0)
}

pub(super) fn format_menu(current: &'static str) -> Menu<Answer> {
    let entry = |(name, about, style): (&str, &str, Style)| {
        Entry::new(name, about, asking_app(move || Action::CopyAs(style.clone())))
            .current_if(name == current)
    };
    let typed: Answer = Rc::new(move |_, typed, ctx| {
        let style = Style { join: Some(unescaped(typed)), ..Style::default() };
        ctx.actions.push(Action::CopyAs(style));
        Ok(())
    });
    let ask = asking(Prompt::new("Between rows", r"any text, spaces included; \t is a tab", typed));
    let other = Entry::new("other", "Type what goes between rows", ask);
    Menu::new(
        "Copy format",
        formats().into_iter().map(entry).chain([other.current_if(current == "other")]),
    )
}

/// What the status line says once `style` has been chosen.
pub(super) fn describe(style: &Style) -> String {
    match (style.format, style.join.as_deref().unwrap_or("\n")) {
        (Format::Plain, join) => format!("Y now copies the rows with {join:?} between them"),
        _ => "Y now copies the rows with every column".into(),
    }
}

pub(super) fn copy_text(text: String, what: String, ctx: &mut Ctx) {
    ctx.spawn(JobSlot::Copy, "copying", move |resolver| {
        deliver(text, &what, "", resolver.progress)
    });
}

const EMPTY: &str = "the list is empty, so nothing was copied";

fn copy_rows(
    list: Arc<List>,
    stretch: Stretch,
    name: &'static str,
    style: &Style,
    ctx: &mut Ctx,
) -> Result<()> {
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
        let what = match counted(written.rows, "row") {
            rows if stretch.limit.is_none() => format!("{name} ({rows})"),
            rows => format!("{rows} of {name}"),
        };
        let mut remark = excel_warning(&written);
        if written.rows > 1 && style == Style::default() {
            remark += " · for commas or CSV, press a, then Copy as";
        }
        deliver(text, &what, &remark, resolver.progress)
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
