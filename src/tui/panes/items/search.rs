//! The search that betters a wheel, a suite or rounds while they are on the screen.
//!
//! The pane's value names the effort to reach. Until that has been spent, the list is the answer for
//! the effort so far, and each job searches only as far as the next better one. If the search had
//! already ended, only the final answer is shown, so that nobody mistakes an earlier one for it.
//! The workspace keeps that answer's rows.

use std::sync::Arc;

use super::ItemsPane;
use crate::cover::{CoverSpec, Effort, Found, Known, SEARCHING, USUAL_EFFORT, Verdict};
use crate::error::{Result, bail, fault};
use crate::io::show::{grouped, parse_whole};
use crate::query::Spec;
use crate::random::Seed;
use crate::read::input::Input;
use crate::resolver::{Cache, Cost, Resolver};
use crate::tui::commands::Command::{Accept, Random, Remove};
use crate::tui::form::{Line, Typing};
use crate::tui::jobs::{JobSlot, Jobs};
use crate::tui::pane::{Apply, Ctx, Pane, Tone, file_prompt, notes_text};
use crate::tui::theme::STRONG;
use crate::tui::widgets::span;
use crate::tui::workspace::{Asked, Kept};

impl ItemsPane<'_> {
    /// Decides which effort's answer to show for now, and gives its question.
    pub(super) fn note_search(&mut self, ctx: &mut Ctx) -> Option<CoverSpec> {
        let asked = self.state.cover();
        let outdated = self.place.found.take_if(|kept| kept.of.as_deref() != asked.as_ref());
        // A rule is changed by code that knows of no search, so that change is noticed here.
        if let Some((old, new)) = outdated.and_then(|kept| kept.of).zip(asked)
            && (&old.list, &old.aim) != (&new.list, &new.aim)
        {
            self.search_anew();
        }
        let wanted = self.state.cover();
        let is_slow = |wanted: &&CoverSpec| {
            self.place.searching && ctx.at_once(|resolver| wanted.found(resolver)).is_err()
        };
        let due = wanted.as_ref().filter(is_slow);
        let is_on_the_way = |searched: &CoverSpec| {
            let effort = searched.search.effort;
            due.is_some_and(|due| {
                effort < due.search.effort && *searched == due.with_effort(effort)
            })
        };
        if !self.searched.as_ref().is_some_and(is_on_the_way) {
            self.derived.searched = match self.list.spec().map(|list| &list.spec) {
                Some(Spec::Cover(shown))
                    if let shown = (CoverSpec { drawn: None, ..shown.clone() })
                        && is_on_the_way(&shown) =>
                {
                    Some(shown)
                }
                _ => due.map(|due| due.with_effort(0)).filter(is_on_the_way),
            };
            ctx.jobs.stop(JobSlot::Search);
        }
        self.place.searching = due.is_some();
        let known = Known(self.place.found.as_ref().map(|kept| kept.rows.clone()));
        self.searched.clone().or(wanted.map(|wanted| CoverSpec { known, ..wanted }))
    }

    /// Puts a final answer that is on the screen into the workspace. Starts the job that betters any
    /// other.
    pub(super) fn search_on(&mut self, ctx: &mut Ctx) {
        let Some(wanted) = self.state.cover().filter(|_| self.list.ready().is_ok()) else { return };
        let Some(searched) = self.searched.clone() else {
            // Rows that were stored may have failed their check, so each new list is stored anew.
            let is_new = !self.stored.as_ref().is_some_and(|old| self.shows(old));
            if let Some(Ok(rows)) = (is_new || self.place.found.is_none())
                .then(|| ctx.at_once(|resolver| wanted.stored(resolver)))
            {
                self.place.found =
                    rows.map(|rows| Kept { rows: rows.into(), of: Some(wanted.into()) });
                self.stored = self.list.ready().ok().as_ref().map(Arc::downgrade);
            }
            return;
        };
        if ctx.jobs.get(JobSlot::Search).is_some() {
            return;
        }
        let search =
            move |resolver: &Resolver| searched.searched_on(wanted.search.effort, resolver);
        ctx.start(JobSlot::Search, "searching", search, |pane: &mut ItemsPane, searched, ctx| {
            pane.searched = Some(searched);
            // The search goes on while another pane is in front.
            pane.sync(ctx)?;
            if let Some(found) =
                pane.found(ctx).filter(|it| !pane.place.searching && !it.is_optimal())
            {
                ctx.add(Tone::Note, format!("The search has ended at {}", found.size()));
            }
            Ok(())
        });
    }

    /// The answer that is on the screen.
    fn found(&self, ctx: &Ctx) -> Option<Arc<dyn Found>> {
        let Spec::Cover(shown) = &self.list.ready().ok()?.spec.spec else { return None };
        ctx.at_once(|resolver| shown.found(resolver)).ok()
    }

    fn search_up_to(&mut self, effort: u32) {
        (self.state.search.effort, self.place.searching) = (effort, true);
    }

    /// A changed question gets the usual search again.
    pub(super) fn search_anew(&mut self) {
        if self.state.is_a_search() {
            self.search_up_to(USUAL_EFFORT);
        }
    }

    /// Settles for the answer that is shown. Returns whether a search was under way.
    pub(in crate::tui) fn stop_search(&mut self, ctx: &mut Ctx) -> bool {
        let is_shown = self.list.ready().is_ok();
        let Some(searched) = self.searched.take_if(|_| is_shown) else { return false };
        (self.state.search, self.place.searching) = (searched.search, false);
        ctx.jobs.stop(JobSlot::Search);
        self.search_on(ctx);
        true
    }

    /// Goes to four times the effort or to a quarter of it, by way of the usual effort.
    fn step_effort(&mut self, by: isize, ctx: &Ctx) -> Result<()> {
        if by > 0 && self.found(ctx).is_some_and(|found| found.is_optimal()) {
            bail!("this is optimal: no better answer exists");
        }
        self.search_up_to(match self.state.search.effort {
            effort if by < 0 => effort / 4,
            ..USUAL_EFFORT => USUAL_EFFORT,
            effort => effort.saturating_mul(4),
        });
        Ok(())
    }

    fn set_seed(&mut self, seed: Seed) -> Result<()> {
        self.state.search.seed = seed;
        self.search_anew();
        Ok(())
    }

    /// The lines that follow a search's own choices.
    pub(super) fn search_lines(&self) -> Vec<Line<'_>> {
        let set_effort = |pane: &mut ItemsPane, text: &str, _: &mut Ctx| {
            let effort = u32::try_from(parse_whole(text)?);
            pane.search_up_to(effort.map_err(|_| fault!("that would take years: try 1000"))?);
            Ok(())
        };
        let about = "Search harder with +, for a better answer: 100 takes about 3 seconds";
        let hint = "how hard to search: 100 takes about 3 seconds";
        let effort = Line::new("effort", "Effort", about)
            .drawn(|room| vec![vec![span(self.effort_text(room.jobs), STRONG)]])
            .typed((Typing::AtEnter, hint), |pane| pane.state.search.effort.to_string(), set_effort)
            .stepping(|pane: &mut ItemsPane, by, ctx| pane.step_effort(by, ctx));

        let (seed, usual) = (self.state.search.seed, Effort::default().seed);
        let set_seed = |pane: &mut ItemsPane, text: &str, _: &mut Ctx| {
            pane.set_seed(Seed(
                text.trim().parse().map_err(|_| fault!("a seed is a whole number, such as 7"))?,
            ))
        };
        let seed =
            Line::new("seed", "Seed", "Another seed makes other random choices in the search")
                .showing(seed.0)
                .shown_if(seed != usual)
                .typed((Typing::AtEnter, "any whole number"), move |_| seed.0.to_string(), set_seed)
                .on(Random, "another", |pane: &mut ItemsPane, _, ctx| {
                    pane.set_seed(ctx.random.seed())
                })
                .on(Remove, "reset", move |pane: &mut ItemsPane, _, _| pane.set_seed(usual));

        let (text, about, hint) = match self.state.asked {
            Asked::Wheel => (
                "▸ check your own wheel",
                "Check whether a file of tickets keeps this guarantee",
                "a file with a ticket on each line; or press Esc and paste the tickets",
            ),
            Asked::Suite => (
                "▸ check your own suite",
                "Say what a file of tests misses",
                "a file with a test on each line",
            ),
            _ => return vec![effort, seed],
        };
        let ask = move |_: &mut ItemsPane, _, ctx: &mut Ctx| {
            let check =
                |pane: &mut ItemsPane, path, ctx: &mut Ctx| pane.check_rows(Input::file(path), ctx);
            ctx.ask(file_prompt("Check", hint, check));
            Ok(())
        };
        vec![effort, seed, Line::button("check", text, about).on(Accept, "open", ask)]
    }

    fn effort_text(&self, jobs: &Jobs) -> String {
        let wanted = grouped(self.state.search.effort);
        let Some(searched) = &self.searched else { return wanted };
        let job = jobs.get(JobSlot::Search).filter(|job| job.progress.stage() == Some(SEARCHING));
        let percent = job.and_then(|job| job.progress.percent()).unwrap_or(0).min(99);
        let spent = percent * u64::from(self.state.search.effort) / 100;
        format!("{} of {wanted}", grouped(spent.max(searched.search.effort.into())))
    }

    pub(super) fn check_rows(&self, rows: Input, ctx: &mut Ctx) {
        let Some(spec) = self.state.cover() else { return };
        let whose = if rows.path().is_some() { "That file's" } else { "The pasted" };
        ctx.spawn(JobSlot::Load, "checking", move |resolver| {
            // A file that has been mended must be read again.
            let cache = Cache::default();
            let resolver = Resolver::new(&cache, Cost::Long, resolver.progress);
            let Verdict { is_kept, sentence, details } = spec.check(&rows, false, &resolver)?;
            let named = (!details.is_empty())
                .then(|| format!(": {}", details[..details.len().min(5)].join("; ")));
            let more = if details.len() > 5 { "; …" } else { "" };
            let notes = notes_text(&resolver.take_notes());
            Ok(Apply::to_ctx(move |ctx| {
                let tone = if is_kept { Tone::Done } else { Tone::Fault };
                ctx.status =
                    Some((tone, format!("{whose} {sentence}{}{more}", named.unwrap_or_default())));
                ctx.add(tone, notes);
            }))
        });
    }
}
