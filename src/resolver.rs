//! What a spec may do on its way to rows: take time, remember slow results, and leave notes.

use std::any::Any;
use std::cell::RefCell;
use std::sync::{Arc, Mutex};

use crate::error::{Error, Note, Result};
use crate::lock::locked;
use crate::progress::Progress;

/// How long one step of resolving may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cost {
    /// It only checks the choices against each other.
    Nothing,
    /// It fits inside a frame.
    Moment,
    /// It reads a file or builds something, and may find a fault there.
    Short,
    /// It may take any time, and finds no fault.
    Long,
}

impl Cost {
    /// [`Self::Moment`] for a small input, and otherwise this cost.
    pub(crate) fn moment_or(self, is_small: bool) -> Self {
        if is_small { Self::Moment } else { self }
    }
}

/// How many results are kept for each type of key.
const KEPT: usize = 12;

/// A key, and what it gave.
type Remembered = (Box<dyn Any + Send>, Arc<dyn Any + Send + Sync>);

/// The latest results of slow steps, so that an edit repeats only the steps that it changes.
#[derive(Clone, Default)]
pub(crate) struct Cache(Arc<Mutex<Vec<Remembered>>>);

impl Cache {
    fn get<K: Any + PartialEq, V: Any + Send + Sync>(&self, key: &K) -> Option<Arc<V>> {
        let mut all = locked(&self.0);
        let at = all
            .iter()
            .position(|(old, value)| old.downcast_ref() == Some(key) && value.is::<V>())?;
        // The most recently used stand last.
        all[at..].rotate_left(1);
        all.last()?.1.clone().downcast().ok()
    }

    fn put<K: Any + Send, V: Any + Send + Sync>(&self, key: K, value: Arc<V>) {
        let mut all = locked(&self.0);
        let oldest = all.iter().position(|entry| entry.0.is::<K>());
        let is_full = all.iter().filter(|entry| entry.0.is::<K>()).count() >= KEPT;
        let evicted = oldest.filter(|_| is_full).map(|oldest| all.remove(oldest));
        all.push((Box::new(key), value));
        // Freeing a large result must not hold up another thread.
        drop(all);
        drop(evicted);
    }
}

pub(crate) struct Resolver<'a> {
    cache: &'a Cache,
    allowed: Cost,
    pub(crate) progress: &'a Progress,
    notes: RefCell<Vec<Note>>,
}

impl<'a> Resolver<'a> {
    /// A step that costs more than `allowed` fails with [`Error::TooSlow`], unless it is cached.
    pub(crate) fn new(cache: &'a Cache, allowed: Cost, progress: &'a Progress) -> Self {
        Self { cache, allowed, progress, notes: RefCell::default() }
    }

    pub(crate) fn afford(&self, cost: Cost) -> Result<()> {
        if cost > self.allowed { Err(Error::TooSlow) } else { self.progress.check() }
    }

    /// The cached value for `key`, or else what `make` gives. That must depend on `key` alone.
    pub(crate) fn cached<K: Any + PartialEq + Send, V: Any + Send + Sync>(
        &self,
        key: K,
        cost: Cost,
        make: impl FnOnce() -> Result<V>,
    ) -> Result<Arc<V>> {
        if let Some(known) = self.cache.get(&key) {
            return Ok(known);
        }
        self.afford(cost)?;
        let value = Arc::new(make()?);
        self.remember(key, value.clone());
        Ok(value)
    }

    pub(crate) fn remember<K: Any + Send, V: Any + Send + Sync>(&self, key: K, value: Arc<V>) {
        self.cache.put(key, value);
    }

    pub(crate) fn note(&self, notes: impl IntoIterator<Item = impl Into<Note>>) {
        // A table may be read twice for one list, and what was assumed is said once.
        let notes: Vec<Note> = notes.into_iter().map(Into::into).collect();
        let new: Vec<_> =
            notes.into_iter().filter(|it| !self.notes.borrow().contains(it)).collect();
        self.notes.borrow_mut().extend(new);
    }

    pub(crate) fn take_notes(&self) -> Vec<Note> {
        self.notes.take()
    }
}
