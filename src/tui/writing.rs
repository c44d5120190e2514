//! Writes a list or a workspace to a file, and opens a workspace again.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::jobs::JobSlot;
use super::overlay::{Entry, Menu, Prompt};
use super::pane::{Action, Answer, Apply, Ctx, Pane, Tone, Writer};
use super::paths::{shown_path, typed_path};
use super::sharing::{excel_warning, list_and_range, refuse_hopeless};
use super::workspace::{self, Workspace};
use crate::error::{Result, bail};
use crate::io::file;
use crate::io::format::extension;
use crate::io::show::counted;
use crate::query::export;
use crate::query::sink::{Format, Style};
use crate::resolver::Resolver;

/// Writes some files, and gives the change to make afterwards. The `bool` says whether it may
/// replace old files.
type FileWork = Arc<dyn Fn(bool, &Resolver) -> Result<Apply> + Send + Sync>;

/// Reports a finished write.
pub(super) fn done(message: String) -> Apply {
    Apply::to_ctx(|ctx| ctx.status = Some((Tone::Done, message)))
}

/// Runs `work` in a job. If one of `files` exists, the person must first agree to replace it.
pub(super) fn start(files: Vec<PathBuf>, ctx: &mut Ctx, work: FileWork) -> Result<()> {
    let taken = move || files.into_iter().find(|file| file::is_taken(file));
    start_unless(move || taken().map(|path| (EXISTS, path)), ctx, work)
}

/// The reasons to ask before a file is replaced, each as a menu's title.
const EXISTS: &str = "That file exists";
const CHANGED: &str = "That file has changed";
const READ_ONLY: &str = "That file is read-only";

/// Runs `work` in a job, but first asks if `doubt` gives a reason to, and the file that it is about.
fn start_unless(
    doubt: impl FnOnce() -> Option<(&'static str, PathBuf)> + Send + 'static,
    ctx: &mut Ctx,
    work: FileWork,
) -> Result<()> {
    if ctx.jobs.get(JobSlot::Write).is_some() {
        bail!("a file is still being written: wait, or cancel it with Esc");
    }
    ctx.spawn(JobSlot::Write, "writing", move |resolver| {
        let Some((why, taken)) = doubt() else { return work(false, resolver) };
        Ok(Apply::to_ctx(move |ctx| {
            let keep: Answer = Rc::new(|_, _, _| bail!("nothing was written"));
            let replace: Answer = Rc::new(move |_, _, ctx| {
                let work = work.clone();
                start(Vec::new(), ctx, Arc::new(move |_, resolver| work(true, resolver)))
            });
            let entries = [
                Entry::new("keep it", "Write nothing", keep),
                Entry::new("replace it", "The old file is lost", replace),
            ];
            ctx.ask(Menu::new(why, entries).noting(format!(
                "{} {}",
                shown_path(&taken),
                why.trim_start_matches("That file ")
            )));
        }))
    });
    Ok(())
}

pub(super) fn is_for_cards(path: &Path) -> bool {
    matches!(extension(path).as_str(), "pdf" | "svg")
}

pub(super) fn ask_for_list(pane: &mut dyn Pane, style: &Style, ctx: &mut Ctx) -> Result<()> {
    let (writer, style, endings) = (pane.writer(), style.clone(), Format::endings());
    let proposal = writer.as_ref().and_then(|writer| writer.proposal.clone());
    if proposal.is_none() {
        refuse_hopeless(&*pane.shared(ctx)?)?;
    }
    let hint = match &writer {
        Some(Writer { hint, .. }) => format!("{hint}; for the list: {endings}"),
        None => format!("the ending picks the format: {endings}"),
    };
    let write: Answer = Rc::new(move |pane, typed, ctx| match (&writer, typed_path(typed)?) {
        (Some(writer), path) if (writer.takes)(&path) => (writer.write)(pane, typed, ctx),
        (_, path) => write_list(pane, path, &style, ctx),
    });
    ctx.ask(
        Prompt::new("Write to", &hint, write).for_a_file().prefilled(proposal.unwrap_or_default()),
    );
    Ok(())
}

fn write_list(pane: &mut dyn Pane, path: PathBuf, style: &Style, ctx: &mut Ctx) -> Result<()> {
    let style = Style { format: Format::for_file(&path)?, ..style.clone() };
    if extension(&path).contains(" --") {
        bail!(
            "type only the file's name, without flags; in Dobble, the view print has the choices for printing"
        );
    } else if workspace::file::is_workspace(&path) {
        bail!(
            "that name is for a workspace, which Ctrl-S saves: for the list use {}",
            Format::endings()
        );
    }
    let (list, stretch) = list_and_range(pane, ctx)?;
    export::refuse_endless(&list, &stretch, "mark a range with v first")?;
    start(
        vec![path.clone()],
        ctx,
        Arc::new(move |replace, resolver| {
            let written = file::write(&path, replace, |out| {
                export::write(&list, &stretch, &style, resolver.progress, out)
            })?;
            let (rows, warning) = (counted(written.rows, "row"), excel_warning(&written));
            Ok(done(format!("Wrote {rows} to {}{warning}", shown_path(&path))))
        }),
    )
}

pub(super) fn ask_to_save(workspace: Workspace, ctx: &mut Ctx) {
    let workspace = Arc::new(workspace);
    let save: Answer = Rc::new(move |_, typed, ctx| {
        if typed.trim_end().ends_with(std::path::is_separator) {
            bail!("that is a folder: add a name for the workspace");
        }
        let (path, workspace) =
            (workspace::file::with_ending(&typed_path(typed)?), workspace.clone());
        // Saving again needs no question, as long as the file is as this run left it.
        let seen = ctx.workspace_file.clone().filter(|seen| seen.path == path);
        let (is_same, target) = (seen.is_some(), path.clone());
        let doubt = move || match seen {
            _ if !file::is_taken(&target) => None,
            _ if file::is_read_only(&target) => Some((READ_ONLY, target)),
            Some(seen) if seen.is_unchanged() => None,
            Some(_) => Some((CHANGED, target)),
            None => Some((EXISTS, target)),
        };
        let save = move |replace, _: &Resolver| {
            let seen = workspace::file::save(&workspace, &path, replace || is_same)?;
            Ok(Apply::to_ctx(move |ctx| {
                let message = format!("Saved all four panes to {}", shown_path(&seen.path));
                (ctx.status, ctx.workspace_file) = (Some((Tone::Done, message)), Some(seen));
            }))
        };
        start_unless(doubt, ctx, Arc::new(save))
    });
    let old = ctx.workspace_file.as_ref().map(|seen| shown_path(&seen.path)).unwrap_or_default();
    let hint = "a name, to which .kombo is added; kombo open NAME.kombo brings it back";
    ctx.ask(Prompt::new("Save as", hint, save).for_a_file().prefilled(old));
}

pub(super) fn ask_to_open(ctx: &mut Ctx) {
    let open: Answer =
        Rc::new(|_, typed, ctx| typed_path(typed).map(|path| open_workspace(path, ctx)));
    ctx.ask(
        Prompt::new("Workspace", "a .kombo file; u brings the present panes back", open)
            .for_a_file(),
    );
}

pub(super) fn open_workspace(path: PathBuf, ctx: &mut Ctx) {
    ctx.spawn(JobSlot::Load, "opening", move |_| {
        let (workspace, seen) = workspace::file::open(&path)?;
        Ok(Apply::to_ctx(|ctx| ctx.actions.push(Action::Replace(Box::new(workspace), Some(seen)))))
    });
}
