//! The keys that move through any pane's list.

use std::rc::Rc;
use std::sync::Arc;

use super::jobs::Slot;
use super::keys::Action;
use super::pane::{Apply, Ctx, Pane};
use super::prompt::Prompt;
use crate::error::{Result, bail, fault};
use crate::generate::BigUint;
use crate::io::show::{counted, parse_whole, quoted};

pub(super) fn act(pane: &mut dyn Pane, action: Action, ctx: &mut Ctx) -> Result<()> {
    let Some(list) = pane.list().filter(|list| list.current().is_some()) else {
        if matches!(action, Action::GoTo | Action::Find | Action::Random | Action::Range) {
            bail!("there are no rows here");
        }
        return Ok(());
    };
    let page = ctx.page;
    match action {
        Action::Vertical(rows) | Action::Scroll(rows) => _ = list.step(rows, page),
        Action::Step => _ = list.step(1, page),
        Action::Page(pages) => _ = list.step(pages * page.max(1) as isize, page),
        Action::First => list.go_to(BigUint::ZERO, page),
        Action::Last => list.go_to(list.len().clone(), page),
        Action::Random => list.go_to(ctx.random.below_big(list.len()), page),
        Action::Range => {
            if list.toggle_range() {
                ctx.say("Move to the range's other end, then y copies it and w writes it");
            }
            return Ok(());
        }
        Action::GoTo => {
            ctx.prompt = Some(Prompt::new(
                "Go to",
                "a row number of any size, or a share such as 50%",
                Rc::new(go_to),
            ));
            return Ok(());
        }
        Action::Find => {
            ctx.prompt = Some(Prompt::new("Find", "type a row's contents", Rc::new(find)));
            return Ok(());
        }
        _ => return Ok(()),
    }
    pane.list_moved();
    Ok(())
}

fn go_to(pane: &mut dyn Pane, text: &str, ctx: &mut Ctx) -> Result<()> {
    if let Some(list) = pane.list() {
        list.go_to(parse_place(text, list.len())?, ctx.page);
        pane.list_moved();
    }
    Ok(())
}

/// The rank for a row number or a percentage.
fn parse_place(text: &str, len: &BigUint) -> Result<BigUint> {
    let row = match text.trim().strip_suffix('%') {
        Some(share) => {
            let (whole, decimals) = share.trim().split_once('.').unwrap_or((share, ""));
            let scale = BigUint::from(10u32).pow(decimals.len() as u32 + 2);
            let share =
                parse_whole(&format!("{whole}{decimals}")).ok().filter(|share| *share <= scale);
            let share =
                share.ok_or_else(|| fault!("{} is not a share from 0% to 100%", quoted(text)))?;
            (len * share / scale).max(BigUint::ONE)
        }
        None => parse_whole(text)?,
    };
    if row == BigUint::ZERO || row > *len {
        bail!("the list has {}, counted from 1", counted(len, "row"));
    }
    Ok(row - 1u32)
}

fn find(pane: &mut dyn Pane, text: &str, ctx: &mut Ctx) -> Result<()> {
    let (Some(rows), text) = (pane.rows(), text.to_owned()) else { return Ok(()) };
    ctx.spawn(Slot::Find, "finding", move |progress| {
        let rank = rows.find_typed(&text, progress)?;
        Ok(Apply::ToPane(Box::new(move |pane, ctx| {
            // The list may have been changed since.
            if let Some(list) = pane.list().filter(|list| Arc::ptr_eq(list.rows(), &rows)) {
                list.go_to(rank, ctx.page);
                pane.list_moved();
            }
            Ok(())
        })))
    });
    Ok(())
}
