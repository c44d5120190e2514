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
        // A live prompt starts from its first workspace at each key, which would lose a result.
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
            // Items are taken first, because without them their tab shows the Hand pane.
            // A pane that is counting must learn if its list has gone, even from behind.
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

    /// Whether a spell of playing or a typed edit is under way. Each is one step of undo.
    fn is_mid_step(&mut self) -> bool {
        self.beat.is_some() || self.is_mid_edit()
    }

    fn is_mid_edit(&mut self) -> bool {
        self.ctx.prompt().is_some_and(|prompt| prompt.is_live && prompt.is_edited)
    }

    pub(super) fn sync(&mut self, id: PaneId) -> Result<()> {
        let (pane, ctx) = self.enter(id);
        pane.sync(ctx)?;
        // A text that was passed on the way to another is nothing to go back to.
        if !self.ctx.awaits_list(id) && !self.is_mid_edit() {
            self.resolved.insert(id, self.workspace());
        }
        Ok(())
    }

    /// Each round gives something up, and a pane's default cannot fail, so this ends.
    pub(super) fn sync_or_recover(&mut self, pane: PaneId) {
        while let Err(error) = self.sync(pane) {
            // Going back cures nothing if the file at fault was in use already, and read the same way.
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
