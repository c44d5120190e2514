//! What follows every event: finished jobs are taken in, each pane's rows catch up with its value,
//! and undo notes the result.

use super::App;
use crate::error::{Error, Result};
use crate::flags::{Reader, error_text};
use crate::tui::jobs::JobSlot;
use crate::tui::pane::Tone;
use crate::tui::workspace::{PaneId, Workspace};

impl App {
    pub(super) fn settle(&mut self) {
        // Most results wait while an overlay is open. A live prompt restores its first workspace at
        // each key, which would lose them.
        let is_covered = !self.ctx.overlays.is_empty();
        let ready =
            self.held_back.extract_if(.., |(job, _)| !is_covered || job.slot.may_interrupt());
        for (job, outcome) in ready.collect::<Vec<_>>() {
            let (pane, ctx) = self.enter(job.pane);
            let outcome = outcome.and_then(|apply| apply.to(pane, ctx));
            self.report(outcome);
        }
        while let Some(wish) = self.ctx.wishes.pop() {
            let outcome = self.grant(wish);
            self.report(outcome);
        }
        for pane in PaneId::ALL.into_iter().rev() {
            // The order is reversed so that Items comes before Hand, which takes over the Subsets
            // tab if the items have gone. A pane that is counting is synced even when hidden, so
            // that its job stops if its list has gone.
            let is_counting = self.ctx.jobs.all().any(|job| {
                job.pane == pane && matches!(job.slot, JobSlot::Figures(_) | JobSlot::Wheel)
            });
            if pane == self.front() || self.ctx.awaits_list(pane) || is_counting {
                self.sync_or_recover(pane);
            }
        }
        if !self.ctx.overlays.is_empty() {
            self.end_spell();
            self.beat = None;
        }
        if !self.is_mid_step() {
            self.undo.note(self.workspace(), &self.doing, false);
        }
    }

    /// Whether a list is playing or a live prompt is being edited. Each of those is one step of
    /// undo.
    fn is_mid_step(&mut self) -> bool {
        self.beat.is_some() || self.is_mid_edit()
    }

    fn is_mid_edit(&mut self) -> bool {
        self.ctx.prompt().is_some_and(|prompt| prompt.is_live && prompt.is_edited)
    }

    pub(super) fn sync(&mut self, id: PaneId) -> Result<()> {
        let (pane, ctx) = self.enter(id);
        pane.sync(ctx)?;
        // Half-typed text in a live prompt is not a value to go back to.
        if !self.ctx.awaits_list(id) && !self.is_mid_edit() {
            self.resolved.insert(id, self.workspace());
        }
        Ok(())
    }

    /// Syncs a pane. After a failure it takes back the last change, or else gives up a file or the
    /// whole pane, and tries again. A pane's default cannot fail, so the loop ends.
    pub(super) fn sync_or_recover(&mut self, pane: PaneId) {
        while let Err(error) = self.sync(pane) {
            // Going back cannot help if the old value read the faulty file in the same way.
            let refused = self.workspace();
            let was_in_use = |resolved: &mut Workspace| {
                let Error::InFile { path, .. } = &error else { return false };
                resolved.reads_alike(pane, &refused)
                    && resolved.paths_mut(pane).iter().any(|used| *used == path)
            };
            if !self.resolved.get_mut(&pane).is_some_and(was_in_use) && self.take_back(pane) {
                self.report(Err(error));
                continue;
            }
            self.resolved.remove(&pane);
            let (mut before, mut after) = (self.workspace(), self.workspace());
            let outcome = after.salvage(pane, &error);
            self.panes[pane].restore(&after);
            self.undo.amend(after.clone());
            if let Some([first, last]) = self.salvaged.remove(&pane)
                && before.has_same_choices_in(pane, &last)
            {
                before = first;
            }
            if matches!(error, Error::InFile { .. }) {
                self.salvaged.insert(pane, [before, after]);
            }
            self.ctx.add(Tone::Fault, format!("{error}; {outcome}"));
        }
    }

    /// Puts a pane back to the value that its rows were made from. Returns whether that changed it.
    pub(super) fn take_back(&mut self, pane: PaneId) -> bool {
        let Some(resolved) = self.resolved.get(&pane).cloned() else { return false };
        let refused = self.workspace();
        self.panes[pane].restore(&resolved);
        let restored = self.workspace();
        let changed = !restored.has_same_choices(&refused);
        if !self.is_mid_step() {
            self.undo.amend(restored);
        }
        changed
    }

    /// Shows a fault under the prompt that caused it, or else on the status line.
    pub(super) fn report(&mut self, outcome: Result<()>) {
        let error = match outcome {
            Ok(()) => return,
            Err(Error::Cancelled) => return self.ctx.say("Cancelled"),
            Err(error) => error,
        };
        // Keys that were typed ahead are meant for the pane, not for a prompt that reopens.
        if self.ctx.overlays.is_empty() && self.typed_ahead.is_empty() {
            self.ctx.overlays.extend(self.accepted.take());
        }
        match self.ctx.prompt() {
            Some(prompt) => prompt.blame(&error),
            None => self.ctx.status = Some((Tone::Fault, error_text(&error, Reader::Screen))),
        }
    }
}
