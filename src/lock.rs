//! Locks that outlast a panic in another thread.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// kombo locks only caches and counts, which are still of use after a panic.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
