//! Slow work, as the state sees it. Dropping a job cancels it.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Instant;

use crate::error::Result;
use crate::progress::Progress;

/// What a job is for. A new job takes the place of the last in its slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Slot {
    Odds,
    Advice,
    Deck,
    Tree,
    Find,
    Load,
    Copy,
    Write,
}

impl Slot {
    /// Whether its result follows from a pane's state, and can be asked for again.
    pub(super) fn is_derived(self) -> bool {
        matches!(self, Self::Odds | Self::Advice | Self::Deck)
    }

    pub(super) fn is_output(self) -> bool {
        matches!(self, Self::Copy | Self::Write)
    }
}

type Work<T> = Box<dyn FnOnce(&Progress) -> Result<T> + Send>;

/// The half of a job that goes to a thread.
pub(super) struct Task<T> {
    pub(super) id: u64,
    #[cfg(test)]
    pub(super) slot: Slot,
    progress: Arc<Progress>,
    work: Work<T>,
}

impl<T> Task<T> {
    pub(super) fn run(self) -> Result<T> {
        (self.work)(&self.progress)
    }
}

pub(super) struct Job {
    id: u64,
    pub(super) slot: Slot,
    /// The screen that asked for it.
    pub(super) screen: usize,
    pub(super) label: &'static str,
    pub(super) started: Instant,
    pub(super) progress: Arc<Progress>,
}

impl Drop for Job {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

#[derive(Default)]
pub(super) struct Jobs {
    running: Vec<Job>,
    /// What each slot was last asked for and has not delivered, so that work which was cancelled
    /// or failed does not start again by itself.
    asked: HashMap<Slot, String>,
    last_id: u64,
}

impl Jobs {
    pub(super) fn start<T>(
        &mut self,
        slot: Slot,
        screen: usize,
        label: &'static str,
        started: Instant,
        work: Work<T>,
    ) -> Task<T> {
        self.running.retain(|job| job.slot != slot);
        self.last_id += 1;
        let (id, progress) = (self.last_id, Arc::<Progress>::default());
        self.running.push(Job { id, slot, screen, label, started, progress: progress.clone() });
        Task {
            id,
            #[cfg(test)]
            slot,
            progress,
            work,
        }
    }

    /// Notes that `key` is wanted, and says whether that is news.
    pub(super) fn is_new(&mut self, slot: Slot, key: String) -> bool {
        self.asked.insert(slot, key.clone()) != Some(key)
    }

    pub(super) fn stop(&mut self, slot: Slot) {
        self.running.retain(|job| job.slot != slot);
        self.asked.remove(&slot);
    }

    /// None if the job has been replaced since.
    pub(super) fn finish(&mut self, id: u64, delivered: bool) -> Option<Job> {
        let job = self.running.remove(self.running.iter().position(|job| job.id == id)?);
        if delivered {
            self.asked.remove(&job.slot);
        }
        Some(job)
    }

    /// They stay listed until they answer, as a write has a file to remove.
    pub(super) fn ask_all_to_stop(&mut self) {
        self.running.iter().for_each(|job| job.progress.cancel());
        self.running.retain(|job| job.slot.is_output());
    }

    pub(super) fn get(&self, slot: Slot) -> Option<&Job> {
        self.running.iter().find(|job| job.slot == slot)
    }

    pub(super) fn latest(&self) -> Option<&Job> {
        self.running.last()
    }

    pub(super) fn has_output(&self) -> bool {
        self.running.iter().any(|job| job.slot.is_output())
    }
}
