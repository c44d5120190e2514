//! What a check of rows that were made elsewhere found.

use crate::io::show::grouped;

pub(crate) struct Verdict {
    pub(crate) is_kept: bool,
    pub(crate) sentence: String,
    pub(crate) details: Vec<String>,
}

/// A line for each of the first `most` of so many things, and one that says how many more there are.
pub(crate) fn first_named(
    most: usize,
    things: impl Iterator<Item = String>,
    count: usize,
) -> Vec<String> {
    let more = (count > most).then(|| format!("and {} more", grouped(count - most)));
    things.take(most).chain(more).collect()
}
