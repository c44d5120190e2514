//! How a format spells a row of items, as pieces that are the same in every row.

use crate::io::strings::Strings;

/// A row is `open`, its items with `sep` between them, and an ending.
#[derive(Default)]
pub(in crate::query) struct Layout {
    /// Each item, escaped for the format.
    pub(in crate::query) names: Strings,
    pub(in crate::query) open: String,
    pub(in crate::query) sep: String,
    /// A row with fewer items than this gets an empty field for each that it lacks.
    pub(in crate::query) fields: usize,
    /// What stands between the items and their sum, if the sum is written.
    pub(in crate::query) before_sum: Option<String>,
    pub(in crate::query) close: String,
    /// What follows every row but the last, and what follows the last.
    pub(in crate::query) join: String,
    pub(in crate::query) end: String,
}

impl Layout {
    /// All that follows the last item of a row with `len` items, as if another row came next.
    pub(in crate::query) fn push_ending(&self, len: usize, sum: &str, out: &mut Vec<u8>) {
        (len.max(1)..self.fields).for_each(|_| out.extend(self.sep.as_bytes()));
        if let Some(before) = &self.before_sum {
            out.extend(before.bytes().chain(sum.bytes()));
        }
        out.extend(self.close.bytes().chain(self.join.bytes()));
    }
}
