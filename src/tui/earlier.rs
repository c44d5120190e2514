//! The menu of remembered workspaces that something replaced.

use std::rc::Rc;
use std::time::Duration;

use super::jobs::JobSlot;
use super::overlay::{Entry, Menu};
use super::pane::{Action, Answer, Apply, Ctx, asking_app};
use super::workspace::Workspace;
use crate::error::{Result, bail};
use crate::io::show::{clip, counted};

pub(super) fn offer(ctx: &mut Ctx) {
    let folder = ctx.state_folder.clone();
    ctx.spawn(JobSlot::Load, "looking", move |_| {
        let earlier = folder.map(|folder| folder.earlier()).unwrap_or_default();
        if earlier.is_empty() {
            bail!(
                "there is none yet: only a remembered workspace is kept when another replaces it"
            );
        }
        Ok(Apply::to_ctx(|ctx| {
            let menu = Menu::new("Earlier workspaces", earlier.into_iter().map(entry));
            ctx.ask(menu.noting("The latest is first. The present panes are kept too.".into()));
        }))
    });
}

fn entry((workspace, age): (Result<Workspace>, Duration)) -> Entry<Answer> {
    match workspace.map_err(|error| error.to_string()) {
        Ok(workspace) => Entry::new(
            ago(age),
            clip(&workspace.gist(), 200),
            asking_app(move || Action::Replace(Box::new(workspace.clone()), None)),
        ),
        Err(why) => {
            Entry::new(ago(age), "It cannot be opened", Rc::new(move |_, _, _| bail!("{why}")))
        }
    }
}

fn ago(age: Duration) -> String {
    let units = [(24 * 60 * 60, "day"), (60 * 60, "hour"), (60, "minute")];
    match units.into_iter().find(|unit| age.as_secs() >= unit.0) {
        Some((seconds, unit)) => format!("{} ago", counted(age.as_secs() / seconds, unit)),
        None => "just now".into(),
    }
}
