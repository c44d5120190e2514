//! How a format writes a row of items, as pieces that are the same in every row.

use std::ops::Range;

use crate::io::strings::Strings;

/// What the rows of a list are put together from.
pub(super) struct Pieces<'a> {
    pub(super) names: &'a Strings,
    /// If each column has names of its own: the column's title, and which names those are.
    pub(super) lists: &'a [(String, Range<usize>)],
    /// Whether each row ends with a sum.
    pub(super) has_sums: bool,
}

/// A row is `open`, its items with `sep` between them, and an ending.
#[derive(Default)]
pub(crate) struct Layout {
    /// Each item, escaped for the format.
    pub(super) names: Strings,
    pub(super) open: String,
    pub(super) sep: String,
    /// A row with fewer items than this gets an empty field for each that it lacks.
    pub(super) fields: usize,
    /// What stands between the items and their sum, if the sum is written.
    pub(super) before_sum: Option<String>,
    pub(super) close: String,
    /// What follows every row but the last, and what follows the last.
    pub(super) join: String,
    pub(super) end: String,
}

impl Layout {
    /// All that follows the last item of a row with `len` items, as if another row came next.
    pub(super) fn push_ending(&self, len: usize, sum: &str, out: &mut Vec<u8>) {
        (len.max(1)..self.fields).for_each(|_| out.extend(self.sep.as_bytes()));
        if let Some(before) = &self.before_sum {
            out.extend(before.bytes().chain(sum.bytes()));
        }
        out.extend(self.close.bytes().chain(self.join.bytes()));
    }
}
