//! The text of a row's first items.

use super::chunk::WIDEST;
use crate::generate::GROUP_BREAK;
use crate::query::layout::Layout;

/// A head's text is copied in blocks of this many bytes, which is faster than a copy of any length.
const BLOCK: usize = 16;

/// Only the items that differ from the last head's are formatted again.
pub(super) struct HeadText {
    items: Vec<usize>,
    /// Where the text ends after each number of items.
    ends: Vec<usize>,
    /// The text, and then room for a copy of a fixed width to read.
    pub(super) bytes: Vec<u8>,
    /// Each name after a separator, then what parts two groups, and then room for a copy to read.
    pieces: Vec<u8>,
    /// Where each of those starts.
    starts: Vec<usize>,
}

impl HeadText {
    /// A head has at most `widest` bytes.
    pub(super) fn new(layout: &Layout, widest: usize) -> Self {
        let (mut pieces, mut starts) = (Vec::new(), vec![0]);
        for piece in layout.names.iter().chain([&*layout.between_groups]) {
            pieces.extend(layout.sep.bytes().chain(piece.bytes()));
            starts.push(pieces.len());
        }
        pieces.extend([0; BLOCK]);
        let bytes = layout.open.bytes().chain(vec![0; widest + WIDEST]).collect();
        Self { items: Vec::new(), ends: vec![layout.open.len()], bytes, pieces, starts }
    }

    pub(super) fn len(&self) -> usize {
        self.ends[self.items.len()]
    }

    #[inline]
    pub(super) fn set(&mut self, layout: &Layout, items: &[usize]) {
        let same = self.items.iter().zip(items).take_while(|(old, new)| old == new).count();
        self.items.truncate(same);
        self.ends.truncate(same + 1);
        let (mut len, mut last) = (self.len(), self.items.last().copied().unwrap_or(GROUP_BREAK));
        self.items.extend(&items[same..]);
        self.ends.extend(items[same..].iter().map(|&item| {
            let at = item.min(layout.names.len());
            let is_parted = item != GROUP_BREAK && last != GROUP_BREAK;
            let start = self.starts[at] + if is_parted { 0 } else { layout.sep.len() };
            let (width, mut done) = (self.starts[at + 1] - start, 0);
            while done < width {
                self.bytes[len + done..][..BLOCK]
                    .copy_from_slice(&self.pieces[start + done..][..BLOCK]);
                done += BLOCK;
            }
            (len, last) = (len + width, item);
            len
        }));
    }
}
