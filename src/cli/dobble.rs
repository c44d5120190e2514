//! The two Dobble commands that print no list: `check` and `print`.

use super::output::{self, say, say_notes};
use crate::error::{Error, Result};
use crate::query::Resolver;
use crate::query::dobble::CheckSpec;

/// Returns the exit status.
pub(super) fn check(deck: &CheckSpec, only_missing: bool, resolver: &Resolver) -> Result<u8> {
    let report = deck.resolve(resolver)?;
    say_notes(&resolver.take_notes());
    let lines = match (only_missing, &report.findings.missing) {
        (false, _) => &report.lines,
        (true, Some(cards)) => {
            say(&report.findings.outlook);
            cards
        }
        (true, None) => return Err(Error::No(report.lines.join("\n"))),
    };
    output::print(lines.iter().flat_map(|line| [line, "\n"]).collect::<String>().as_bytes())?;
    Ok(u8::from(!report.findings.valid))
}

#[cfg(feature = "print")]
pub(super) fn print(call: crate::flags::PrintCall, resolver: &Resolver) -> Result<()> {
    use crate::dobble::deck::Deck;
    use crate::dobble::plan;
    use crate::error::bail;

    let mut spec = call.deck;
    let (size, count) = (spec.size, spec.symbols.read(resolver)?.count());
    match (call.names_a_size, spec.pool, spec.cards, count) {
        (false, Some(pool), ..) | (false, .., Some(pool)) => spec.size = plan::largest(pool)?,
        // Paper is not spent on a short deck unless that was asked for.
        (true, None, None, Some(count)) => {
            let needed = Deck::build(size, size.full(), None, None)?.symbols();
            if count < needed {
                bail!(
                    "too few symbols: a deck of {size} a card needs {needed}, and there are {count}; add {}, leave out the {size}, or give --pool {count} for a shorter deck",
                    needed - count
                );
            }
        }
        _ => {}
    }
    // The deck gives the symbols' notes again.
    resolver.take_notes();
    let printing = spec.deck(resolver)?.printing(call.design)?;
    let done =
        output::with_progress(|progress| printing.write(&call.output, call.force, progress))?;
    say_notes(&resolver.take_notes());
    say(&done);
    Ok(())
}
