//! Opens a file or a paste. A table is first shown with each column's role, for the person to
//! change or accept.

use super::commands::Command;
use super::jobs::JobSlot;
use super::overlay::{Overlay, TableView};
use super::pane::{Answer, Apply, Ctx, Derived, Pane, View, answer};
use super::widgets::Click;
use crate::error::{Result, bail};
use crate::preview::{Draft, Preview};
use crate::resolver::Resolver;

/// Reads the draft that `make` gives in a job. `accept` gets it once it is settled.
pub(super) fn start<D: Derived>(
    ctx: &mut Ctx,
    make: impl FnOnce(&Resolver) -> Result<Draft> + Send + 'static,
    accept: impl Fn(&mut View<D>, Draft, &mut Ctx) -> Result<()> + Send + 'static,
) {
    let read = |resolver: &Resolver| Preview::first(make(resolver)?, resolver);
    ctx.start(JobSlot::Load, "reading", read, move |pane: &mut View<D>, preview, ctx| {
        if !preview.is_worth_showing {
            let Preview { draft, outcome, .. } = preview;
            outcome.map_err(|error| draft.from.blame(error))?;
            return accept(pane, draft, ctx);
        }
        let close = answer(move |pane: &mut View<D>, _, ctx| {
            match ctx.overlays.pop().map(|layer| layer.overlay) {
                Some(Overlay::Table(view)) => accept(pane, view.preview.draft, ctx),
                _ => Ok(()),
            }
        });
        ctx.ask(Overlay::Table(Box::new(TableView::new(preview, close))));
        Ok(())
    });
}

/// The table that is open, even under the help.
fn shown(ctx: &mut Ctx) -> Option<&mut TableView<Answer>> {
    ctx.overlays.iter_mut().rev().find_map(|layer| match &mut layer.overlay {
        Overlay::Table(view) => Some(&mut **view),
        _ => None,
    })
}

pub(super) fn run(command: Command, pane: &mut dyn Pane, ctx: &mut Ctx) -> Result<()> {
    let Some(view) = shown(ctx) else { return Ok(()) };
    match command {
        Command::Left => view.go(-1),
        Command::Right => view.go(1),
        Command::OtherSide => view.go_to_next_setting(),
        Command::Up => change(-1, ctx),
        Command::Down | Command::Switch => change(1, ctx),
        Command::Accept if view.is_stale => {
            bail!("the table is still being read: press Enter again when it shows")
        }
        Command::Accept if view.preview.outcome.is_err() => {
            bail!(
                "it cannot be opened like this: change a role or a setting with ↑ and ↓, or press Esc"
            )
        }
        Command::Accept => return view.accept.clone()(pane, "", ctx),
        Command::Back => {
            ctx.overlays.pop();
            ctx.jobs.stop(JobSlot::Preview);
        }
        _ => {}
    }
    Ok(())
}

/// A click puts the cursor on a column or a setting, and another changes it.
pub(super) fn click(click: Click, ctx: &mut Ctx) {
    let Some(view) = shown(ctx) else { return };
    let before = (view.column, view.setting);
    match click {
        Click::Column(column) => (view.column, view.setting) = (column, None),
        Click::TableSetting(setting) => view.setting = Some(setting),
        _ => return,
    }
    if (view.column, view.setting) == before {
        change(1, ctx);
    }
}

fn change(by: isize, ctx: &mut Ctx) {
    let Some(view) = shown(ctx) else { return };
    view.change(by);
    let draft = view.preview.draft.clone();
    ctx.spawn(JobSlot::Preview, "reading", move |resolver| {
        let read = Preview::of(draft, resolver);
        Ok(Apply::to_ctx(move |ctx| match (shown(ctx), read) {
            (Some(view), Ok(preview)) => view.show(preview),
            (Some(view), Err(error)) => (view.preview.outcome, view.is_stale) = (Err(error), false),
            (None, _) => {}
        }))
    });
}
