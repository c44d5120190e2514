//! `wheel --check`, which prints a verdict and no list.

use super::output::{self, say_notes};
use crate::error::Result;
use crate::flags::CheckCall;
use crate::resolver::Resolver;

/// Returns the exit status.
pub(super) fn check(call: &CheckCall, resolver: &Resolver) -> Result<u8> {
    let status = || Some("still checking; Ctrl-C stops it".to_owned());
    let found =
        output::reporting(resolver.progress, status, || call.spec.check(&call.tickets, resolver));
    say_notes(&resolver.take_notes());
    let found = found?;
    let mut lines = vec![found.verdict.clone()];
    if call.summary {
        lines.extend(output::reporting(resolver.progress, status, || {
            found.summary(resolver.progress)
        })?);
    }
    output::print((lines.join("\n") + "\n").as_bytes())?;
    Ok(u8::from(!found.is_kept))
}
