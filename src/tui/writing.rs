//! Writes a list or a workspace to a file, and opens a workspace again.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use super::jobs::JobSlot;
use super::overlay::{Entry, Menu, Prompt};
use super::pane::{Answer, Apply, Ctx, Pane, Tone, Wish};
use super::paths::{shown_path, typed_path};
use super::sharing::{excel_warning, list_and_range, refuse_hopeless};
use super::workspace::{self, Workspace};
use crate::error::{Result, bail};
use crate::io::file;
use crate::io::format::extension;
use crate::io::show::counted;
use crate::query::sink::{Format, Style};
use crate::query::{Resolver, export};

/// Writes some files, and gives the change to make afterwards. The `bool` says whether it may
/// replace old files.
type FileWork = Arc<dyn Fn(bool, &Resolver) -> Result<Apply> + Send + Sync>;

/// Reports a finished write.
pub(super) fn done(message: String) -> Apply {
    Apply::to_ctx(|ctx| ctx.status = Some((Tone::Done, message)))
}

/// Runs `work` in a job. If one of `files` exists, the person must first agree to replace it.
pub(super) fn start(files: Vec<PathBuf>, ctx: &mut Ctx, work: FileWork) -> Result<()> {
    if ctx.jobs.get(JobSlot::Write).is_some() {
        bail!("a file is still being written: wait, or cancel it with Esc");
    }
    ctx.spawn(JobSlot::Write, "writing", move |resolver| {
        let Some(taken) = files.into_iter().find(|file| file::is_taken(file)) else {
            return work(false, resolver);
        };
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
            ctx.ask(
                Menu::new("That file exists", entries)
                    .noting(format!("{} exists", shown_path(&taken))),
            );
        }))
    });
    Ok(())
}

/// Asks where to write the pane's list. `keep` gets the name.
pub(super) fn ask_where(
    pane: &mut dyn Pane,
    hint: &str,
    keep: Answer,
    ctx: &mut Ctx,
) -> Result<()> {
    refuse_hopeless(&*pane.shared(ctx)?)?;
    ctx.ask(Prompt::new("Write to", hint, keep).for_a_file());
    Ok(())
}

pub(super) fn ask_for_list(pane: &mut dyn Pane, ctx: &mut Ctx) -> Result<()> {
    ask_where(
        pane,
        &format!("the ending picks the format: {}", Format::endings()),
        Rc::new(write_list),
        ctx,
    )
}

pub(super) fn write_list(pane: &mut dyn Pane, typed: &str, ctx: &mut Ctx) -> Result<()> {
    let path = typed_path(typed)?;
    let style = Style { format: Format::for_file(&path)?, ..ctx.style.clone() };
    if extension(&path).contains(" --") {
        bail!(
            "type only the file's name, without flags; in Dobble, P has the choices for printing"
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
        // Saving again under the same name needs no question.
        let is_same = ctx.workspace_file.as_ref() == Some(&path);
        let others = Vec::from_iter((!is_same).then(|| path.clone()));
        start(
            others,
            ctx,
            Arc::new(move |replace, _| {
                workspace::file::save(&workspace, &path, replace || is_same)?;
                let path = path.clone();
                Ok(Apply::to_ctx(move |ctx| {
                    ctx.status = Some((
                        Tone::Done,
                        format!("Saved all four panes to {}", shown_path(&path)),
                    ));
                    ctx.workspace_file = Some(path);
                }))
            }),
        )
    });
    let old = ctx.workspace_file.as_deref().map(shown_path).unwrap_or_default();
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
        let (workspace, path) = workspace::file::open(&path)?;
        Ok(Apply::to_ctx(|ctx| ctx.wishes.push(Wish::Replace(Box::new(workspace), path))))
    });
}
