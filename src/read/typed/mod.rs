//! Items as people type or paste them.

mod pairs;
mod parts;
mod words;

use itertools::Itertools;

pub(crate) use self::pairs::valued;
pub(super) use self::pairs::{have_decimal_commas, with_amounts, without_an_amount};
pub(crate) use self::parts::{are_numbers, named_amount, parts};
pub(crate) use self::words::{
    as_typed, at_commas, at_dash, cut, in_quotes, is_run, items_of, named_list, parse_range, run,
    unquoted,
};
use crate::error::{Result, fault};
use crate::io::format::quoted_if_needed;
use crate::io::strings::Strings;
use crate::read::delimited;
pub(crate) use crate::read::listing::{MAX_ITEMS, too_many_items};
use crate::read::text::Text;

/// Whether [`split_typed`] would find more names than the limit. This takes no memory, and stops
/// counting at the limit, so that a huge paste is refused at once.
fn is_over_the_limit(text: &str) -> bool {
    let mut lines = text.split(['\r', '\n']).filter(|line| !line.trim().is_empty());
    let (Some(line), None) = (lines.next(), lines.next()) else {
        // Two lines have been read already, which leaves room for the two lines of a code fence.
        return lines.nth(MAX_ITEMS).is_some();
    };
    if !line.trim().contains([',', '\t']) {
        return line.split_whitespace().nth(MAX_ITEMS).is_some();
    }
    let unquoted = line.split('"').step_by(2);
    unquoted.flat_map(|part| part.matches([',', '\t'])).nth(MAX_ITEMS).is_some()
}

pub(crate) fn refuse_too_many(text: &str) -> Result<()> {
    if is_over_the_limit(text) { Err(too_many_items()) } else { Ok(()) }
}

/// The parts of a text that has only one line.
pub(super) fn only_line(text: &Text) -> Result<Option<Vec<&str>>> {
    let Ok((_, line)) = text.lines().exactly_one() else { return Ok(None) };
    refuse_too_many(line).map(|()| parts(line).ok())
}

/// Refuses a paste of numbers or cards that would take gigabytes to split into its words. The
/// limit leaves room for every six-digit number.
pub(crate) fn refuse_huge_paste(text: &str) -> Result<()> {
    let mut words = text.split([' ', ',', ';', '\t', '\r', '\n']).filter(|word| !word.is_empty());
    match words.nth(1_000_000) {
        Some(_) => Err(fault!(
            "the paste has more than the limit of 1,000,000 words: save it in a file, and open that"
        )),
        None => Ok(()),
    }
}

/// Names on lines of their own; or on one line between tabs or commas (quoted as in CSV) or spaces.
pub(crate) fn split_typed(text: &str) -> Result<Strings> {
    refuse_too_many(text)?;
    let text = Text::pasted(text)?;
    // A line that ends in a comma is a list with commas, whatever its items hold.
    let marks = if text.body().ends_with(',') { [b',', b'\t'] } else { [b'\t', b','] };
    let separator = marks.into_iter().find(|&mark| text.body().trim().contains(char::from(mark)));
    Ok(match separator {
        _ if text.lines().nth(1).is_some() => text.lines().map(|line| line.1).collect(),
        Some(separator) => {
            delimited(&text, separator).rows().flat_map(|row| row.filled()).collect()
        }
        None => text.body().split_whitespace().collect(),
    })
}

/// One line that [`split_typed`] reads back.
pub(crate) fn join_typed<'a>(mut names: impl Iterator<Item = &'a str> + Clone) -> String {
    if names.clone().any(|name| {
        name.contains(|c: char| c.is_whitespace() || ",\"".contains(c))
            || parse_range(name).is_some()
    }) {
        names.map(|name| format!("{}, ", quoted_if_needed(name))).collect()
    } else {
        names.join(" ")
    }
}
