//! A wheel's choices, and the search that shrinks it while it is on the screen.
//!
//! The pane's value names the effort to reach. Until that has been spent, the list is the wheel for
//! the effort so far, and each job searches only as far as the next smaller one. If the search had
//! already ended, as in a saved workspace, only the final wheel is shown, so that nobody mistakes
//! an earlier one for it.

use itertools::Itertools;

use super::ItemsPane;
use crate::error::{Error, Result, bail, fault};
use crate::io::show::{counted, parse_whole, quoted};
use crate::query::items::{ItemRows, ItemsSpec, NO_RULES, Shape, USUAL_EFFORT, WheelSpec};
use crate::query::{Cache, Cost, Input, Resolver};
use crate::tui::commands::Command;
use crate::tui::jobs::JobSlot;
use crate::tui::overlay::Prompt;
use crate::tui::pane::{Apply, Ctx, Pane, Tone, answer, notes_text};
use crate::tui::paths::typed_path;

/// Most lottos have tickets of this size.
const LOTTO_SIZE: usize = 6;

fn with_effort(spec: &ItemsSpec, effort: u32) -> ItemsSpec {
    ItemsSpec { wheel: WheelSpec { effort, ..spec.wheel.clone() }, ..spec.clone() }
}

impl ItemsPane {
    pub(super) fn is_wheel(&self) -> bool {
        self.has_items && self.spec.shape == Shape::Wheel
    }

    /// Decides which effort's wheel to show for now.
    pub(super) fn note_search(&mut self, ctx: &mut Ctx) {
        let is_due = self.searching
            && self.is_wheel()
            && matches!(ctx.at_once(|resolver| self.spec.resolve(resolver)), Err(Error::TooSlow));
        self.searching = is_due;
        let is_on_the_way = |searched: &ItemsSpec| {
            let effort = searched.wheel.effort;
            effort < self.spec.wheel.effort && *searched == with_effort(&self.spec, effort)
        };
        if !is_due || !self.searched.as_ref().is_some_and(is_on_the_way) {
            let shown = self.rows().map(|rows| with_effort(&self.spec, rows.spec().wheel.effort));
            let is_shown =
                |spec: &ItemsSpec| self.rows().is_some_and(|rows| *rows.spec() == spec.in_force());
            let start = shown.filter(|spec| is_shown(spec) && is_on_the_way(spec));
            let start = start.unwrap_or_else(|| with_effort(&self.spec, 0));
            self.searched = Some(start).filter(|start| is_due && is_on_the_way(start));
            ctx.jobs.stop(JobSlot::Wheel);
        }
    }

    /// Starts the job that finds the next smaller wheel, once the last one is on the screen.
    pub(super) fn search_on(&mut self, ctx: &mut Ctx) {
        let shown = self.list.ready_as().and_then(ItemRows::wheel);
        let Some((wheel, searched)) = shown.zip(self.searched.as_ref()) else { return };
        if ctx.jobs.get(JobSlot::Wheel).is_some() {
            return;
        }
        let (wanted, terms, reached) = (self.spec.clone(), wheel.terms(), searched.wheel.effort);
        let search = move |resolver: &Resolver| {
            let effort = wanted.wheel.search_on(terms, reached, resolver)?;
            Ok(with_effort(&wanted, effort))
        };
        ctx.start(JobSlot::Wheel, "searching", search, |pane: &mut Self, searched, ctx| {
            pane.searched = Some(searched);
            // The search goes on while another pane is in front.
            pane.sync(ctx)?;
            let wheel = pane.rows().and_then(ItemRows::wheel).filter(|_| !pane.searching);
            if let Some(wheel) = wheel.filter(|wheel| !wheel.is_optimal()) {
                let tickets = counted(wheel.tickets().len(), "ticket");
                ctx.add(Tone::Note, format!("The search has ended at {tickets}"));
            }
            Ok(())
        });
    }

    fn search_up_to(&mut self, effort: u32) {
        (self.spec.wheel.effort, self.searching) = (effort, true);
    }

    /// Settles for the wheel that is shown. Returns whether a search was under way.
    pub(in crate::tui) fn stop_search(&mut self, ctx: &mut Ctx) -> bool {
        let is_shown = self.list.ready().is_ok();
        let Some(searched) = self.searched.take_if(|_| is_shown) else { return false };
        (self.spec, self.searching) = (searched, false);
        ctx.jobs.stop(JobSlot::Wheel);
        true
    }

    /// Picks a size and a match for a new wheel. The default size of 3 with a match of 3 would need
    /// every possible ticket.
    pub(super) fn start_wheel(&mut self, ctx: &Ctx) {
        let Some(items) = self.read_items(ctx) else { return };
        let ItemsSpec { size, wheel, .. } = &mut self.spec;
        if *wheel == WheelSpec::default() {
            let chosen = size.single().filter(|&size| size > wheel.matched);
            let fitting = chosen.unwrap_or(LOTTO_SIZE.min(items.len().div_ceil(2)));
            (*size, wheel.matched) =
                (fitting.into(), wheel.matched.min(fitting.saturating_sub(1)).max(1));
        }
    }

    /// Lowers what no longer fits, and says so. A changed wheel gets the usual search again.
    pub(super) fn fit_wheel(&mut self, ctx: &mut Ctx) {
        if !self.is_wheel() {
            return;
        }
        self.search_up_to(USUAL_EFFORT);
        let Some(items) = self.read_items(ctx) else { return };
        let ItemsSpec { size, wheel, .. } = &mut self.spec;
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

    pub(super) fn on_wheel(&mut self, command: Command, ctx: &mut Ctx) -> Result<bool> {
        match command {
            _ if !self.is_wheel() => return Ok(false),
            Command::SetGuarantee => self.ask_for_guarantee(ctx),
            Command::SearchHarder => {
                if self.list.ready_as().and_then(ItemRows::wheel).is_some_and(|at| at.is_optimal())
                {
                    bail!("this wheel is optimal: no smaller one exists");
                }
                let effort = self.spec.wheel.effort;
                self.search_up_to(if effort < USUAL_EFFORT {
                    USUAL_EFFORT
                } else {
                    effort.saturating_mul(4)
                });
            }
            Command::CheckWheel => self.ask_for_tickets(ctx),
            Command::AddRule => bail!("{NO_RULES}"),
            Command::MoreOptions => bail!("a wheel of these items has no more options"),
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn ask_for_guarantee(&self, ctx: &mut Ctx) {
        let keep = answer(|pane: &mut Self, text, _| {
            let wheel = &mut pane.spec.wheel;
            (wheel.matched, wheel.drawn) = parse_guarantee(text)?;
            pane.search_up_to(USUAL_EFFORT);
            Ok(())
        });
        let hint = "4 if 5 means that a ticket has 4 right whenever 5 of your items are drawn";
        let old = format!("{} if {}", self.spec.wheel.matched, self.spec.wheel.drawn());
        ctx.ask(Prompt::new("Match", hint, keep).prefilled(old).live());
    }

    pub(super) fn set_keys(&mut self, keys: &str) {
        self.spec.wheel.keys = keys.trim().to_owned();
        self.search_up_to(USUAL_EFFORT);
    }

    pub(super) fn ask_for_keys(&self, ctx: &mut Ctx) {
        let keep = answer(|pane: &mut Self, text, _| {
            pane.set_keys(text);
            Ok(())
        });
        let hint = "items that go on every ticket, such as 7, 23; an empty line for no keys";
        ctx.ask(Prompt::new("Keys", hint, keep).prefilled(&self.spec.wheel.keys).live());
    }

    pub(super) fn ask_for_effort(&self, ctx: &mut Ctx) {
        let keep = answer(|pane: &mut Self, text, _| {
            let effort = u32::try_from(parse_whole(text)?);
            pane.search_up_to(effort.map_err(|_| fault!("that would take years: try 1000"))?);
            Ok(())
        });
        let hint = "how hard to search: 100 takes about 3 seconds";
        ctx.ask(Prompt::new("Effort", hint, keep).prefilled(self.spec.wheel.effort));
    }

    fn ask_for_tickets(&self, ctx: &mut Ctx) {
        let check = answer(|pane: &mut Self, text, ctx| {
            typed_path(text).map(|path| pane.check_tickets(Input::file(path), ctx))
        });
        let hint = "a file with a ticket on each line; or press Esc and paste the tickets";
        ctx.ask(Prompt::new("Check", hint, check).for_a_file());
    }

    /// Whether a paste has at least three lines with as many words as a ticket. A line needs three
    /// words or more, because two may well be one name.
    pub(super) fn is_like_tickets(&self, text: &str) -> bool {
        let size = self.spec.size.least.max(3);
        let is_long = |line: &&str| {
            line.split([' ', ',', '-', '\t'])
                .filter(|word| !word.is_empty())
                .nth(size - 1)
                .is_some()
        };
        self.is_wheel() && text.split(['\n', '\r']).filter(is_long).nth(2).is_some()
    }

    pub(super) fn check_tickets(&self, tickets: Input, ctx: &mut Ctx) {
        let spec = self.spec.clone();
        let whose = if tickets.path().is_some() { "That file's" } else { "The pasted" };
        ctx.spawn(JobSlot::Load, "checking", move |resolver| {
            // A file that has been mended must be read again.
            let cache = Cache::default();
            let resolver = Resolver::new(&cache, Cost::Long, resolver.progress);
            let found = spec.check_wheel(&tickets, &resolver)?;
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
