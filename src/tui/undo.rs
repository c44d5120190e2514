//! The workspaces that came before this one, and those that were undone.

use std::collections::VecDeque;

use super::workspace::{Tab, Workspace};

const MOST_STEPS: usize = 1000;

struct Step {
    /// What the person did, for the status line.
    what: String,
    /// The tab that was in front after the step.
    tab: Tab,
    /// The workspace on the other side of the step.
    workspace: Workspace,
}

pub(super) struct Undo {
    past: VecDeque<Step>,
    future: Vec<Step>,
    /// The workspace as last noted. It lags behind the screen while a step is under way.
    current: Workspace,
}

impl Undo {
    pub(super) fn new(current: Workspace) -> Self {
        Self { past: VecDeque::new(), future: Vec::new(), current }
    }

    pub(super) fn current(&self) -> &Workspace {
        &self.current
    }

    /// A changed choice makes a step. A moved cursor makes one only with `moves_count`.
    pub(super) fn note(&mut self, now: &Workspace, what: &str, moves_count: bool) {
        let (tab, before) = (now.tab, std::mem::replace(&mut self.current, now.clone()));
        let is_step = if moves_count {
            before != self.current
        } else {
            !before.has_same_choices(&self.current)
        };
        if is_step {
            self.future.clear();
            self.past.push_back(Step { what: what.to_owned(), tab, workspace: before });
            self.past.drain(..self.past.len().saturating_sub(MOST_STEPS));
        }
    }

    /// Takes in a change that the person did not make. If it only takes their last step back,
    /// that step is forgotten.
    pub(super) fn amend(&mut self, now: &Workspace) {
        if !now.has_same_choices(&self.current) {
            self.past.pop_back_if(|step| step.workspace.has_same_choices(now));
        }
        self.current = now.clone();
    }

    /// Goes back a step, and says what that step was.
    pub(super) fn undo(&mut self) -> Option<String> {
        let mut step = self.past.pop_back()?;
        std::mem::swap(&mut step.workspace, &mut self.current);
        Some(self.future.push_mut(step).what.clone())
    }

    pub(super) fn redo(&mut self) -> Option<String> {
        let mut step = self.future.pop()?;
        std::mem::swap(&mut step.workspace, &mut self.current);
        if self.current.tab != step.tab {
            self.current.turn_to(step.tab);
        }
        Some(self.past.push_back_mut(step).what.clone())
    }
}
