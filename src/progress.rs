//! How slow work reports on itself and learns that it should stop.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex};

use crate::error::{Error, Result};
use crate::lock::locked;

/// Its copies share one count, and stop together.
#[derive(Clone, Debug, Default)]
pub(crate) struct Progress {
    cancelled: Arc<AtomicBool>,
    counts: Arc<Counts>,
}

#[derive(Debug, Default)]
struct Counts {
    done: AtomicU64,
    total: AtomicU64,
    /// While a file is being read, one more than the percentage of its rows that are done.
    read: AtomicU64,
    /// What is being counted, in work that has several stages.
    stage: Mutex<Option<&'static str>>,
}

/// Ends the report on reading, however the reading ends.
struct Pass<'a>(&'a Progress);

impl Drop for Pass<'_> {
    fn drop(&mut self) {
        self.0.counts.read.store(0, Relaxed);
    }
}

impl Progress {
    pub(crate) fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// The flag behind [`Self::cancel`], for a signal handler to set.
    pub(crate) fn flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.cancelled)
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.cancelled.load(Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// Starts counting towards `total`; 0 means that the end is not known.
    pub(crate) fn start(&self, total: u64) {
        self.start_stage(None, total);
    }

    /// Like [`Self::start`], with a few words on what is being done.
    pub(crate) fn start_stage(&self, stage: Option<&'static str>, total: u64) {
        *locked(&self.counts.stage) = stage;
        self.counts.done.store(0, Relaxed);
        self.counts.total.store(total, Relaxed);
    }

    pub(crate) fn stage(&self) -> Option<&'static str> {
        *locked(&self.counts.stage)
    }

    pub(crate) fn advance(&self, steps: u64) -> Result<()> {
        self.counts.done.fetch_add(steps, Relaxed);
        self.check()
    }

    pub(crate) fn done(&self) -> u64 {
        self.counts.done.load(Relaxed)
    }

    pub(crate) fn percent(&self) -> Option<u64> {
        let share =
            (u128::from(self.done()) * 100).checked_div(self.counts.total.load(Relaxed).into())?;
        Some(share.min(100) as u64)
    }

    /// Reports on one pass over the `total` rows of a file, and stops it when cancelled.
    pub(crate) fn over<T>(
        &self,
        total: usize,
        rows: impl Iterator<Item = T>,
    ) -> impl Iterator<Item = Result<T>> {
        let pass = Pass(self);
        rows.enumerate().map(move |(at, row)| {
            let Pass(progress) = &pass;
            if at % 256 == 0 {
                progress.counts.read.store((at * 100 / total.max(1)).min(99) as u64 + 1, Relaxed);
                progress.check()?;
            }
            Ok(row)
        })
    }

    /// The percentage of a file that has been read, while one is.
    pub(crate) fn read(&self) -> Option<u64> {
        self.counts.read.load(Relaxed).checked_sub(1)
    }

    /// Runs work that may spend long inside a library, where it cannot check whether to stop. Once
    /// cancelled it has a moment to clear up, and is then left behind, so it must write no file.
    #[cfg(feature = "print")]
    pub(crate) fn abandonable<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Self) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        use std::sync::mpsc::{self, RecvTimeoutError};
        use std::time::Duration;

        let (progress, (sender, receiver)) = (self.clone(), mpsc::channel());
        let builder = std::thread::Builder::new().stack_size(16 << 20);
        let thread = builder.spawn(move || drop(sender.send(work(&progress))))?;
        loop {
            let is_cancelled = self.check().is_err();
            match receiver.recv_timeout(Duration::from_millis(if is_cancelled { 150 } else { 20 }))
            {
                _ if is_cancelled => return Err(Error::Cancelled),
                Ok(outcome) => return outcome,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                    return Err(Error::Cancelled);
                }
            }
        }
    }
}
