//! The two Dobble commands that print no list: `check` and `print`.

use std::io::{BufWriter, Write};

use itertools::Itertools;

use super::output::{self, say, say_notes};
use crate::dobble::CheckSpec;
use crate::error::{Error, Result};
use crate::resolver::Resolver;

/// Returns the exit status.
pub(super) fn check(
    deck: &CheckSpec,
    only_missing: bool,
    all: bool,
    resolver: &Resolver,
) -> Result<u8> {
    let findings = output::reporting(resolver.progress, || None, || deck.resolve(resolver))?;
    say_notes(&resolver.take_notes());
    let mut out = BufWriter::new(output::stdout());
    let mut print = |line: String| out.write_all((line + "\n").as_bytes());
    match (only_missing, &findings.missing) {
        (false, _) => findings.lines(all).try_for_each(&mut print)?,
        (true, Some(_)) => {
            say(&findings.outlook);
            findings.missing_lines.iter().cloned().try_for_each(&mut print)?;
        }
        (true, None) => return Err(Error::No(findings.lines(false).join("\n"))),
    }
    out.flush()?;
    Ok(u8::from(!findings.is_valid()))
}

#[cfg(feature = "print")]
pub(super) fn print(call: crate::flags::PrintCall, resolver: &Resolver) -> Result<()> {
    let printing = crate::dobble::print::Printing::new(&call.spec, resolver)?;
    let done = output::with_progress(|progress| {
        printing.write(&call.output, call.force, progress, |path| path.display().to_string())
    })?;
    say_notes(&resolver.take_notes());
    done.iter().for_each(|line| say(line));
    Ok(())
}
