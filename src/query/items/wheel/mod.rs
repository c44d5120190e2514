//! A person's own items as a wheel.

mod spec;
mod summary;

pub(crate) use self::spec::{USUAL_EFFORT, WheelSpec};
pub(crate) use self::summary::SAME_RETURN;
pub(super) use self::summary::{describe, promise, report, sentence};
