//! The search for a list whose table is too large. It finds the rows in order, and learns their
//! number only at its end.

use std::ops::ControlFlow;

use num_traits::ToPrimitive;

use super::cursor::{Cursor, Tree};
use super::ruled::{Checkpoint, Ruled};
use crate::error::Result;
use crate::generate::BigUint;
use crate::progress::Progress;

/// The hops between checkpoints at first. It doubles whenever they outgrow [`CHECKPOINT_BYTES`].
const SPACING: u64 = 128;
const CHECKPOINT_BYTES: usize = 48 << 20;

#[derive(Clone)]
pub(crate) struct Search {
    /// The walk through the tree, which starts at the root.
    pub(super) cursor: Cursor,
    /// Whether it is known to end within seconds.
    pub(crate) is_short: bool,
    /// Whether its table was left unfinished only because searching is quicker.
    pub(super) beats_table: bool,
    /// The number of rows, if that was counted apart from the tree.
    pub(crate) len: Option<BigUint>,
}

impl Search {
    pub(super) fn new(tree: impl Tree + 'static) -> Self {
        let cursor = Cursor { tree: Box::new(tree), path: Vec::new() };
        Self { cursor, is_short: false, beats_table: false, len: None }
    }

    /// Visits the rows that follow the row `after`, or all of them. It gives up after `hops` hops.
    pub(crate) fn visit(
        &self,
        after: Option<&[usize]>,
        hops: u64,
        progress: &Progress,
        visitor: &mut dyn FnMut(&[usize]) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let mut cursor = self.cursor.clone();
        after.into_iter().for_each(|row| _ = cursor.follow(row));
        for _ in 0..hops {
            if !cursor.hop(true) || (cursor.tree.is_row() && visitor(cursor.tree.row())?.is_break())
            {
                break;
            }
            progress.check()?;
        }
        Ok(())
    }

    /// Whether `row` passes the rules. This moves the cursor off the root.
    pub(crate) fn has(&mut self, row: &[usize]) -> bool {
        self.cursor.follow(row).1
    }

    /// Searches to the end, and leaves checkpoints by which a generator can seek. `progress`
    /// counts the rows as they are found.
    pub(crate) fn finish(&self, progress: &Progress) -> Result<Ruled> {
        let (mut cursor, mut len) = (self.cursor.clone(), BigUint::ZERO);
        // Each checkpoint has the hop at which it was set.
        let mut points: Vec<(u64, Checkpoint)> = Vec::new();
        let (mut spacing, mut hops, mut bytes) = (SPACING, 0, 0);
        let cost = |point: &Checkpoint| size_of_val(&*point.path) + 80;
        progress.start(0);
        let mut has_moved = cursor.hop(true);
        while has_moved {
            hops += 1;
            if !cursor.tree.is_counted() {
                progress.check()?;
                has_moved = cursor.hop(true);
                continue;
            }
            if points.last().is_none_or(|last| hops - last.0 >= spacing) {
                let point = Checkpoint { rank: len.clone(), path: cursor.path[..].into() };
                bytes += cost(&point);
                points.push((hops, point));
            }
            if bytes > CHECKPOINT_BYTES {
                spacing *= 2;
                points.dedup_by(|later, earlier| later.0 - earlier.0 < spacing);
                bytes = points.iter().map(|point| cost(&point.1)).sum();
            }
            len += cursor.tree.count();
            progress.advance(len.to_u64().unwrap_or(u64::MAX) - progress.done())?;
            has_moved = cursor.past(true, 0);
        }
        let points = points.into_iter().map(|point| point.1).collect();
        Ok(Ruled::new(cursor, len, points, SPACING as usize * 2))
    }
}

impl Iterator for Search {
    type Item = Vec<usize>;

    fn next(&mut self) -> Option<Vec<usize>> {
        while self.cursor.hop(true) {
            if self.cursor.tree.is_row() {
                return Some(self.cursor.tree.row().to_vec());
            }
        }
        None
    }
}
