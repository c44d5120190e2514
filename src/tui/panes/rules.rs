//! The rules for a person's own items and for a hand's subsets: their commands, their lines, and
//! the figures that a job works out beside the list.

use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use ratatui::text::Line;

use crate::error::Result;
use crate::generate::BigUint;
use crate::io::show::fitted;
use crate::named::Named;
use crate::query::Rows;
use crate::query::items::{Figures, RuleKind, RuleSpec, RuleText, Shape};
use crate::tui::commands::Command;
use crate::tui::jobs::{Job, JobSlot, Jobs};
use crate::tui::overlay::{Entry, Menu, Prompt};
use crate::tui::pane::{Answer, Ctx, Pane, answer, doing};
use crate::tui::theme::{FAINT, MARK, PLAIN};
use crate::tui::widgets::list::ListView;
use crate::tui::widgets::{span, spread};
use crate::tui::workspace::PaneId;

/// The last list's figures stay this long, so that they do not flicker at every key.
const BLINK: Duration = Duration::from_millis(90);

pub(super) trait HasRules: Pane + Sized {
    fn rules(&mut self) -> &mut Vec<RuleSpec>;

    /// Takes up the rule that has just been typed, or says why not.
    fn take_rule(&mut self, at: usize) -> Result<()>;

    fn counting(&mut self) -> (&mut Counting, &mut ListView);
}

pub(super) fn menu<P: HasRules>(shape: Shape) -> Menu<Answer> {
    let entry = |kind: RuleKind| {
        let ask = doing(move |pane: &mut P, ctx| {
            let last = pane.rules().len();
            ask(pane, kind, last, ctx)
        });
        Entry::new(kind.name(), kind.about(), ask)
    };
    Menu::new("Rule", RuleKind::all().filter(|kind| kind.fits(shape)).map(entry))
}

/// Asks for the values of the rule at `at`, which may be a new last one.
fn ask<P: HasRules>(pane: &mut P, kind: RuleKind, at: usize, ctx: &mut Ctx) {
    let keep = answer(move |pane: &mut P, text, _| {
        let (rules, rule) = (pane.rules(), RuleText { kind, values: text.to_owned() });
        match rules.get_mut(at) {
            Some(old) => (old.rule, old.on) = (rule, true),
            None => rules.push(RuleSpec { keep: true, on: true, rule }),
        }
        let at = at.min(rules.len() - 1);
        pane.take_rule(at)
    });
    let old = pane.rules().get(at).map(|old| old.rule.values.clone()).unwrap_or_default();
    let hint = format!("{}. Try {}", kind.about(), kind.example());
    ctx.ask(Prompt::new(kind.name(), &hint, keep).prefilled(old).live());
}

/// Returns false if the command is not one for a rule.
pub(super) fn run<P: HasRules>(pane: &mut P, command: Command, at: usize, ctx: &mut Ctx) -> bool {
    let Some(rule) = pane.rules().get_mut(at) else { return false };
    match (command, rule.rule.kind) {
        (Command::SwitchRule, _) => rule.on ^= true,
        (Command::KeepOrDrop, _) => rule.keep ^= true,
        (Command::EditRule, kind) => ask(pane, kind, at, ctx),
        (Command::RemoveRule, _) => _ = pane.rules().remove(at),
        _ => return false,
    }
    true
}

/// `effect` is the rule's place among those in force, or else why it is not in force.
pub(super) fn line(
    rule: &RuleSpec,
    effect: Result<usize, &str>,
    figures: Option<&Figures>,
    width: usize,
) -> Line<'static> {
    let verb = if rule.keep { "keep" } else { "drop" };
    let text = format!("{verb} {:5} {}", rule.rule.kind.name(), rule.rule.values);
    let removed = match effect.map(|at| figures.and_then(|figures| figures.removed.get(at))) {
        Err(why) => span(why, FAINT),
        Ok(Some(Some(count))) => span(format!("−{}", fitted(count, width / 3)), MARK),
        Ok(Some(None)) => span("uncounted", FAINT),
        Ok(None) => span("…", FAINT),
    };
    spread(span(text, if effect.is_ok() { PLAIN } else { FAINT }), removed, width)
}

/// The figures of a pane's list. A job counts the rows if the list does not know their number,
/// and another then works out the rest.
pub(super) struct Counting {
    slot: JobSlot,
    rows: Option<Weak<dyn Rows>>,
    pub(super) count: Option<BigUint>,
    /// Until `is_done`, these are the figures of an earlier list.
    figures: Option<Figures>,
    is_started: bool,
    is_done: bool,
}

impl Counting {
    pub(super) fn new(pane: PaneId) -> Self {
        let slot = JobSlot::Figures(pane);
        Self { slot, rows: None, count: None, figures: None, is_started: false, is_done: false }
    }

    pub(super) fn job<'a>(&self, jobs: &'a Jobs) -> Option<&'a Job> {
        jobs.get(self.slot)
    }

    pub(super) fn figures(&self, jobs: &Jobs, now: Instant) -> Option<&Figures> {
        let is_young = self.job(jobs).is_some_and(|job| now - job.started < BLINK);
        self.figures.as_ref().filter(|_| self.is_done || is_young)
    }

    /// Lets a job that was cancelled start again.
    pub(super) fn retry(&mut self, jobs: &Jobs) {
        self.is_started &= self.is_done || self.job(jobs).is_some();
    }

    pub(super) fn stop(&mut self, ctx: &mut Ctx) {
        (self.rows, self.count, self.is_done) = (None, None, false);
        ctx.jobs.stop(self.slot);
    }
}

/// Starts whatever the figures of the pane's list still need.
pub(super) fn follow<P: HasRules>(pane: &mut P, ctx: &mut Ctx) {
    let (counting, view) = pane.counting();
    view.take_up_finished();
    let Ok(list) = view.ready() else { return counting.stop(ctx) };
    let rows = Arc::downgrade(&list.rows);
    if !counting.rows.as_ref().is_some_and(|old| old.ptr_eq(&rows)) {
        counting.count = list.len_before_sampling();
        (counting.rows, counting.is_started, counting.is_done) = (Some(rows), false, false);
    }
    if std::mem::replace(&mut counting.is_started, true) {
        return;
    }
    match counting.count.clone() {
        None => ctx.start(
            counting.slot,
            "counting",
            move |resolver| list.rows.source().count(resolver.progress),
            |pane: &mut P, count, _| {
                let counting = pane.counting().0;
                (counting.count, counting.figures, counting.is_started) =
                    (Some(count), None, false);
                Ok(())
            },
        ),
        Some(count) => ctx.start(
            counting.slot,
            "counting",
            move |resolver| list.figures(count, resolver),
            |pane: &mut P, figures, _| {
                let counting = pane.counting().0;
                (counting.figures, counting.is_done) = (figures, true);
                Ok(())
            },
        ),
    }
}
