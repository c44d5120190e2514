//! A wheel's choices, and the search that shrinks it while it is on the screen.
//!
//! The pane's value names the effort to reach. Until that has been spent, the list is the wheel for
//! the effort so far, and each job searches only as far as the next smaller one. If the search had
//! already ended, as in a saved workspace, only the final wheel is shown, so that nobody mistakes
//! an earlier one for it.

use itertools::Itertools;

use super::ItemsPane;
use crate::cover::{SEARCHING, USUAL_EFFORT, Wheel, WheelChoices, WheelSpec};
use crate::error::{Error, Result, bail, fault};
use crate::io::show::{counted, grouped, parse_whole, quoted};
use crate::items::{ItemRows, ItemsSpec, Shape};
use crate::query::Spec;
use crate::read::input::Input;
use crate::resolver::{Cache, Cost, Resolver};
use crate::tui::commands::Command::{Accept, Remove};
use crate::tui::form::{Line, Typing};
use crate::tui::jobs::{JobSlot, Jobs};
use crate::tui::pane::{Apply, Ctx, Pane, Tone, file_prompt, notes_text};
use crate::tui::theme::STRONG;
use crate::tui::widgets::span;
use crate::tui::widgets::values::shown;
use crate::tui::workspace::{Asked, ItemsState};

/// Most lottos have tickets of this size.
const LOTTO_SIZE: usize = 6;

impl ItemsPane<'_> {
    /// Decides which effort's wheel to show for now.
    pub(super) fn note_search(&mut self, ctx: &mut Ctx) {
        let wanted = || self.state.wheel_spec(self.state.wheel.effort);
        let is_slow =
            || matches!(ctx.at_once(|resolver| wanted().wheel(resolver)), Err(Error::TooSlow));
        let is_due = self.place.searching && self.state.is_wheel() && is_slow();
        let is_on_the_way = |searched: &WheelSpec| {
            let effort = searched.choices.effort;
            is_due && effort < self.state.wheel.effort && *searched == self.state.wheel_spec(effort)
        };
        if !self.searched.as_ref().is_some_and(is_on_the_way) {
            self.derived.searched = match self.list.spec().map(|list| &list.spec) {
                Some(Spec::Wheel(shown)) if is_on_the_way(shown) => Some(shown.clone()),
                _ => Some(self.state.wheel_spec(0)).filter(is_on_the_way),
            };
            ctx.jobs.stop(JobSlot::Wheel);
        }
        self.place.searching = is_due;
    }

    /// Starts the job that finds the next smaller wheel, once the last one is on the screen.
    pub(super) fn search_on(&mut self, ctx: &mut Ctx) {
        let is_due = self.list.ready().is_ok() && ctx.jobs.get(JobSlot::Wheel).is_none();
        let Some(mut searched) = self.searched.clone().filter(|_| is_due) else { return };
        let wanted = self.state.wheel_spec(self.state.wheel.effort);
        let search = move |resolver: &Resolver| {
            searched.choices.effort = wanted.search_on(searched.choices.effort, resolver)?;
            Ok(searched)
        };
        ctx.start(JobSlot::Wheel, "searching", search, |pane: &mut ItemsPane, searched, ctx| {
            pane.searched = Some(searched);
            // The search goes on while another pane is in front.
            pane.sync(ctx)?;
            let wheel =
                pane.rows().and_then(ItemRows::chosen::<Wheel>).filter(|_| !pane.place.searching);
            if let Some(wheel) = wheel.filter(|wheel| !wheel.is_optimal()) {
                let tickets = counted(wheel.tickets().len(), "ticket");
                ctx.add(Tone::Note, format!("The search has ended at {tickets}"));
            }
            Ok(())
        });
    }

    fn search_up_to(&mut self, effort: u32) {
        (self.state.wheel.effort, self.place.searching) = (effort, true);
    }

    /// Settles for the wheel that is shown. Returns whether a search was under way.
    pub(in crate::tui) fn stop_search(&mut self, ctx: &mut Ctx) -> bool {
        let is_shown = self.list.ready().is_ok();
        let Some(searched) = self.searched.take_if(|_| is_shown) else { return false };
        (self.state.wheel, self.place.searching) = (searched.choices, false);
        ctx.jobs.stop(JobSlot::Wheel);
        true
    }

    /// Asks for a wheel. A first one gets a size and a match, because the default size of 3 with a
    /// match of 3 would need every possible ticket.
    pub(super) fn start_wheel(&mut self, ctx: &mut Ctx) {
        let items = self.read_items(ctx).filter(|_| !self.state.is_wheel());
        let ItemsState { asked, spec: ItemsSpec { shape, size, .. }, wheel, .. } =
            &mut **self.state;
        (*asked, *shape) = (Asked::Wheel, Shape::Choose);
        if let Some(items) = items.filter(|_| *wheel == WheelChoices::default()) {
            let chosen = size.single().filter(|&size| size > wheel.matched);
            let fitting = chosen.unwrap_or(LOTTO_SIZE.min(items.len().div_ceil(2)));
            if size.single() != Some(fitting) {
                ctx.add(Tone::Note, format!("It is now {fitting} a ticket: u undoes that"));
            }
            (*size, wheel.matched) =
                (fitting.into(), wheel.matched.min(fitting.saturating_sub(1)).max(1));
        }
        self.fit_the_rest(ctx);
    }

    /// Lowers what no longer fits, and says so. A changed wheel gets the usual search again.
    pub(super) fn fit_wheel(&mut self, ctx: &mut Ctx) {
        if !self.state.is_wheel() {
            return;
        }
        self.search_up_to(USUAL_EFFORT);
        let Some(items) = self.read_items(ctx) else { return };
        let ItemsState { spec: ItemsSpec { size, .. }, wheel, .. } = &mut **self.state;
        let (before, most) = ((*size, wheel.matched, wheel.drawn()), items.len().max(1));
        let fitting = size.single().unwrap_or(size.least.max(LOTTO_SIZE)).clamp(1, most);
        (*size, wheel.matched) = (fitting.into(), wheel.matched.min(fitting));
        wheel.drawn = wheel.drawn.map(|drawn| drawn.min(most));
        if before != (*size, wheel.matched, wheel.drawn()) {
            let (matched, drawn) = (wheel.matched, wheel.drawn());
            ctx.add(
                Tone::Note,
                format!(
                    "To fit, it is now {size} a ticket, and {matched} if {drawn}: u undoes that"
                ),
            );
        }
    }

    /// Goes to four times the effort or to a quarter of it, by way of the usual effort.
    fn step_effort(&mut self, by: isize) -> Result<()> {
        let wheel = self.list.ready_as().and_then(ItemRows::chosen::<Wheel>);
        if by > 0 && wheel.is_some_and(|wheel| wheel.is_optimal()) {
            bail!("this wheel is optimal: no smaller one exists");
        }
        self.search_up_to(match self.state.wheel.effort {
            effort if by < 0 => effort / 4,
            ..USUAL_EFFORT => USUAL_EFFORT,
            effort => effort.saturating_mul(4),
        });
        Ok(())
    }

    pub(super) fn wheel_lines(&self) -> [Line<'_>; 4] {
        let (wheel, drawn) = (&self.state.wheel, self.state.wheel.drawn());
        let set_keys = |pane: &mut ItemsPane, keys: &str, _: &mut Ctx| {
            pane.state.wheel.keys = keys.trim().to_owned();
            pane.search_up_to(USUAL_EFFORT);
            Ok(())
        };
        let set_guarantee = |pane: &mut ItemsPane, text: &str, _: &mut Ctx| {
            (pane.state.wheel.matched, pane.state.wheel.drawn) = parse_guarantee(text)?;
            pane.search_up_to(USUAL_EFFORT);
            Ok(())
        };
        let set_effort = |pane: &mut ItemsPane, text: &str, _: &mut Ctx| {
            let effort = u32::try_from(parse_whole(text)?);
            pane.search_up_to(effort.map_err(|_| fault!("that would take years: try 1000"))?);
            Ok(())
        };
        let matched = wheel.matched;
        let about = "Enter sets the guarantee, such as 4 right if 5 are drawn";
        let hint = "4 if 5 means that a ticket has 4 right whenever 5 of your items are drawn";
        let guarantee = Line::new("guarantee", "Match", about)
            .showing(format!("{matched} right if {drawn} drawn"))
            .typed(
                (Typing::AtEachKey, hint),
                move |_| format!("{matched} if {drawn}"),
                set_guarantee,
            );

        let hint = "items that go on every ticket, such as 7, 23; an empty line for no keys";
        let keys = Line::new("keys", "Keys", "Enter names items that go on every ticket")
            .showing(if wheel.keys.is_empty() { "none".into() } else { shown(&wheel.keys) })
            .typed((Typing::AtEachKey, hint), |pane| pane.state.wheel.keys.clone(), set_keys)
            .on(Remove, "reset", move |pane, _, ctx| set_keys(pane, "", ctx));

        let about = "Search harder with +, for a smaller wheel: 100 takes about 3 seconds";
        let hint = "how hard to search: 100 takes about 3 seconds";
        let effort = Line::new("effort", "Effort", about)
            .drawn(|room| vec![vec![span(self.effort_text(room.jobs), STRONG)]])
            .typed((Typing::AtEnter, hint), |pane| pane.state.wheel.effort.to_string(), set_effort)
            .stepping(|pane: &mut ItemsPane, by, _| pane.step_effort(by));

        let ask = |_: &mut ItemsPane, _, ctx: &mut Ctx| {
            let hint = "a file with a ticket on each line; or press Esc and paste the tickets";
            let check = |pane: &mut ItemsPane, path, ctx: &mut Ctx| {
                pane.check_tickets(Input::file(path), ctx)
            };
            ctx.ask(file_prompt("Check", hint, check));
            Ok(())
        };
        let about = "Check whether a file of tickets keeps this guarantee";
        let check = Line::button("check", "▸ check your own wheel", about);
        [guarantee, keys, effort, check.on(Accept, "open", ask)]
    }

    fn effort_text(&self, jobs: &Jobs) -> String {
        let wanted = grouped(self.state.wheel.effort);
        let Some(searched) = &self.searched else { return wanted };
        let job = jobs.get(JobSlot::Wheel).filter(|job| job.progress.stage() == Some(SEARCHING));
        let percent = job.and_then(|job| job.progress.percent()).unwrap_or(0).min(99);
        let spent = percent * u64::from(self.state.wheel.effort) / 100;
        format!("{} of {wanted}", grouped(spent.max(searched.choices.effort.into())))
    }

    /// Whether a paste has at least three lines with as many words as a ticket. A line needs three
    /// words or more, because two may well be one name.
    pub(super) fn is_like_tickets(&self, text: &str) -> bool {
        let size = self.state.spec.size.least.max(3);
        let is_long = |line: &&str| {
            line.split([' ', ',', '-', '\t'])
                .filter(|word| !word.is_empty())
                .nth(size - 1)
                .is_some()
        };
        self.state.is_wheel() && text.split(['\n', '\r']).filter(is_long).nth(2).is_some()
    }

    pub(super) fn check_tickets(&self, tickets: Input, ctx: &mut Ctx) {
        let spec = self.state.wheel_spec(0);
        let whose = if tickets.path().is_some() { "That file's" } else { "The pasted" };
        ctx.spawn(JobSlot::Load, "checking", move |resolver| {
            // A file that has been mended must be read again.
            let cache = Cache::default();
            let resolver = Resolver::new(&cache, Cost::Long, resolver.progress);
            let found = spec.check(&tickets, &resolver)?;
            let notes = notes_text(&resolver.take_notes());
            Ok(Apply::to_ctx(move |ctx| {
                let tone = if found.is_kept { Tone::Done } else { Tone::Fault };
                ctx.status = Some((tone, format!("{whose} {}", found.verdict)));
                ctx.add(tone, notes);
            }))
        });
    }
}

/// `4 if 5`, or `4` for 4 if 4.
fn parse_guarantee(text: &str) -> Result<(usize, Option<usize>)> {
    let lower = text.to_lowercase().replace("if", " ");
    let numbers: Result<Vec<usize>, _> = lower.split_whitespace().map(str::parse).try_collect();
    match numbers.as_deref() {
        Ok(&[matched]) => Ok((matched, None)),
        Ok(&[matched, drawn]) => Ok((matched, Some(drawn).filter(|&drawn| drawn != matched))),
        _ => bail!("{} is not a guarantee: write it like 4 if 5", quoted(text)),
    }
}
