//! Some libraries panic where they should fail, as on a damaged workbook or a full disk.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static IS_CONTAINED: Cell<bool> = const { Cell::new(false) };
}

/// What `work` gives, or None if it panics. The caller says what went wrong, so nothing is printed.
pub(crate) fn contained<T>(work: impl FnOnce() -> T) -> Option<T> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| on_real_panics(|| ()));
    let before = IS_CONTAINED.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CONTAINED.set(before);
    outcome.ok()
}

/// Runs `prepare` before a panic is reported. A contained panic is not reported at all.
pub(crate) fn on_real_panics(prepare: fn()) {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !IS_CONTAINED.get() {
            prepare();
            report(panic);
        }
    }));
}
