//! The commands that move through any pane's list, or put it in another order.

use std::rc::Rc;
use std::sync::Arc;

use num_integer::Integer;

use super::commands::Command;
use super::jobs::JobSlot;
use super::overlay::{Entry, Menu, Prompt};
use super::pane::{Answer, Apply, Ctx, Pane, asking, step_list};
use super::widgets::list::ListView;
use crate::error::{Result, bail, fault};
use crate::generate::BigUint;
use crate::io::show::{counted, parse_whole, quoted};
use crate::query::List;
use crate::source::Sample;

const PARTIAL: &str = "a search has found only the first rows so far";

pub(super) fn run(pane: &mut dyn Pane, command: Command, ctx: &mut Ctx) -> Result<()> {
    let page = ctx.page.max(1) as isize;
    let is_partial =
        pane.list().is_some_and(|(list, _)| list.is_partial() && list.current().is_some());
    match command {
        // The rows that a search has found are no fair choice, and one row is no choice at all.
        Command::Random if is_partial || pane.order().sample.is_some_and(|it| it.rows == 1) => {
            sample(pane, "1", ctx)?;
            ctx.say("One row, drawn from them all: x on the line Sample shows the rest again");
        }
        Command::FindRow if is_partial => bail!("{PARTIAL}: to find others, add a has rule with f"),
        Command::Up => _ = step_list(pane, -1, ctx),
        Command::Down | Command::Switch => _ = step_list(pane, 1, ctx),
        Command::PageUp => _ = step_list(pane, -page, ctx),
        Command::PageDown => _ = step_list(pane, page, ctx),
        Command::FirstRow => jump(pane, ctx, |_, _| Ok(BigUint::ZERO))?,
        Command::LastRow => jump(pane, ctx, |len, _| Ok(len.clone()))?,
        Command::Random => jump(pane, ctx, |len, ctx| Ok(ctx.random.below_big(len)))?,
        Command::MarkRange => {
            let list = pane.list().filter(|(list, _)| list.current().is_some());
            let (_, place) = list.ok_or_else(|| fault!("there are no rows here"))?;
            place.anchor = place.anchor.take().xor(Some(place.cursor.clone()));
            if place.anchor.is_some() {
                ctx.say("Move to the range's other end, then y copies it and w writes it");
            }
        }
        Command::GoToRow => ctx.ask(Prompt::new(
            "Go to",
            "a row number of any size, or a share such as 50%",
            Rc::new(move |pane: &mut dyn Pane, text: &str, ctx: &mut Ctx| {
                jump(pane, ctx, |len, _| match parse_whole(text) {
                    row if is_partial && !row.as_ref().is_ok_and(|row| row <= len) => {
                        bail!("{PARTIAL}: give a row up to {len}, or press End for more")
                    }
                    _ => parse_place(text, len),
                })
            }) as _,
        )),
        Command::FindRow => ctx.ask(Prompt::new(
            "Find",
            "type a row's contents, or some of its items",
            Rc::new(find) as _,
        )),
        Command::Sort => ctx.ask(sort_menu(pane)),
        _ => {}
    }
    Ok(())
}

pub(super) fn sort_menu(pane: &mut dyn Pane) -> Menu<Answer> {
    let reverse: Answer = Rc::new(|pane, _, _| {
        pane.reverse();
        Ok(())
    });
    let about = match pane.order().reverse {
        true => "Put the first row first again",
        false => "Put the last row first",
    };
    let sample = asking(sample_prompt(pane));
    let general = [
        Entry::new("reverse", about, reverse),
        Entry::new("sample", "Shuffle: show some rows, drawn at random", sample),
    ];
    Menu::new("Sort", pane.sorts().into_iter().chain(general))
}

pub(super) fn sample_prompt(pane: &mut dyn Pane) -> Prompt<Answer> {
    let hint = "how many rows to draw at random; an empty line shows them all again";
    let old = pane.order().sample.map(|sample| sample.rows.to_string());
    Prompt::new("Sample", hint, Rc::new(sample) as _).prefilled(old.unwrap_or_default())
}

/// Goes as far down the list as `row` is down a scroll bar whose last row is `last`.
pub(super) fn scroll(pane: &mut dyn Pane, row: u16, last: u16, ctx: &mut Ctx) -> Result<()> {
    // Rounding up puts the thumb back under the pointer.
    jump(pane, ctx, |len, _| Ok(((len - 1u32) * row).div_ceil(&last.max(1).into())))
}

/// Goes to the rank that `choose` gives for the list's length.
fn jump(
    pane: &mut dyn Pane,
    ctx: &mut Ctx,
    choose: impl FnOnce(&BigUint, &mut Ctx) -> Result<BigUint>,
) -> Result<()> {
    let Some((view, _)) = pane.list() else { return Ok(()) };
    let list = view.ready()?;
    if view.current().is_none() {
        bail!("there are no rows here");
    }
    let rank = choose(view.len(), ctx)?.min(view.len() - 1u32);
    if !list.rows.is_heavy() {
        return landing(list, rank).0(pane, ctx);
    }
    ctx.spawn(JobSlot::Find, "seeking", move |_| Ok(landing(list, rank)));
    Ok(())
}

/// Seeks to a rank, and gives what then puts the cursor there.
pub(super) fn landing(list: Arc<List>, rank: BigUint) -> Apply {
    let mut walker = list.walker();
    walker.seek(&rank);
    Apply(Box::new(move |pane, ctx| {
        // The list may have been changed since.
        let is_shown = |view: &ListView| view.ready().is_ok_and(|shown| Arc::ptr_eq(&shown, &list));
        if let Some((view, place)) = pane.list().filter(|(view, _)| is_shown(view)) {
            view.land(rank, walker, ctx.page, place);
            pane.list_moved();
        }
        Ok(())
    }))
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
    let Some((view, _)) = pane.list() else { return Ok(()) };
    let (list, text, cursor) = (view.ready()?, text.to_owned(), view.cursor().clone());
    ctx.spawn(JobSlot::Find, "finding", move |resolver| {
        list.find_from(&text, &cursor, resolver).map(|rank| landing(list, rank))
    });
    Ok(())
}

fn sample(pane: &mut dyn Pane, text: &str, ctx: &mut Ctx) -> Result<()> {
    if text.trim().is_empty() {
        pane.order().sample = None;
        return Ok(());
    }
    let rows = usize::try_from(parse_whole(text)?).ok().filter(|&rows| rows > 0);
    let rows = rows.ok_or_else(|| fault!("{} is not a size for a sample: try 10", quoted(text)))?;
    // A command has only one seed, so reuse the spec's own. The sample of a shuffled deck can then
    // be copied as a command.
    let shuffled = pane.shared(ctx).ok().and_then(|list| list.spec.spec.own_seed()?);
    pane.order().sample =
        Some(Sample { rows, seed: shuffled.unwrap_or_else(|| ctx.random.seed()) });
    Ok(())
}
