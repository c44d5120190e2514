//! How a format writes a row of items, as pieces that are the same in every row.

use std::ops::Range;

use crate::generate::GROUP_BREAK;
use crate::io::strings::Strings;

/// What the rows of a list are put together from.
pub(super) struct Pieces<'a> {
    pub(super) names: &'a Strings,
    /// If each column has names of its own: the column's title, and which names those are.
    pub(super) lists: &'a [(String, Range<usize>)],
    /// Whether each row ends with a sum.
    pub(super) has_sums: bool,
    /// Whether it then has its ways and its chance.
    pub(super) has_ways: bool,
    /// In a split, what stands between the items of a group in one cell.
    pub(super) within_groups: Option<&'a str>,
}

/// A row is `open`, its items with `sep` between them, and an ending.
#[derive(Default)]
pub(crate) struct Layout {
    /// Each item, escaped for the format.
    pub(super) names: Strings,
    pub(super) open: String,
    pub(super) sep: String,
    pub(super) between_groups: String,
    /// A row with fewer items than this gets an empty field for each that it lacks.
    pub(super) fields: usize,
    /// What stands between the items and their sum, if the sum is written.
    pub(super) before_sum: Option<String>,
    /// What stands before its ways and before its chance, and the decimals of that chance.
    pub(super) before_ways: ([String; 2], usize),
    pub(super) close: String,
    /// What follows every row but the last, and what follows the last.
    pub(super) join: String,
    pub(super) end: String,
}

impl Layout {
    /// The most bytes in an item and the separator before it.
    pub(super) fn widest_item(&self) -> usize {
        self.sep.len() + self.names.iter().map(str::len).max().unwrap_or(0)
    }

    /// An item, or a break between groups, with what parts it from the `last` one.
    #[inline]
    pub(super) fn pieces(&self, last: Option<usize>, item: usize) -> [&str; 2] {
        match last {
            _ if item == GROUP_BREAK => [&self.between_groups, ""],
            None | Some(GROUP_BREAK) => ["", self.names.get(item)],
            Some(_) => [&self.sep, self.names.get(item)],
        }
    }

    /// All that follows the last item of a row with `len` items, as if another row came next.
    pub(super) fn push_ending(&self, len: usize, sum: &str, ways: &str, out: &mut Vec<u8>) {
        (len.max(1)..self.fields).for_each(|_| out.extend(self.sep.as_bytes()));
        if let Some(before) = &self.before_sum {
            out.extend(before.bytes().chain(sum.bytes()));
        }
        [ways, &self.close, &self.join].iter().for_each(|part| out.extend(part.as_bytes()));
    }
}
