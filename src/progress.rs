//! How slow work reports on itself and learns that it should stop.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use crate::error::{Error, Result};

#[derive(Debug, Default)]
pub(crate) struct Progress {
    cancelled: Arc<AtomicBool>,
    done: AtomicU64,
    total: AtomicU64,
}

impl Progress {
    pub(crate) fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// The flag behind [`Self::cancel`], for a signal handler to set.
    #[cfg(unix)]
    pub(crate) fn flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.cancelled)
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.cancelled.load(Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// Starts counting towards `total`; 0 means that the end is not known.
    pub(crate) fn start(&self, total: u64) {
        self.done.store(0, Relaxed);
        self.total.store(total, Relaxed);
    }

    pub(crate) fn advance(&self, steps: u64) -> Result<()> {
        self.done.fetch_add(steps, Relaxed);
        self.check()
    }

    pub(crate) fn done(&self) -> u64 {
        self.done.load(Relaxed)
    }

    pub(crate) fn percent(&self) -> Option<u64> {
        let share = (u128::from(self.done()) * 100).checked_div(self.total.load(Relaxed).into())?;
        Some(share.min(100) as u64)
    }
}
