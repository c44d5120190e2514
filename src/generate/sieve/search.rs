//! The search for a list whose table is too large. It finds the rows in order, and learns their
//! number only at its end.

use std::ops::ControlFlow;

use num_traits::ToPrimitive;

use super::ruled::{Checkpoint, Ruled};
use super::trail::Trail;
use crate::error::Result;
use crate::generate::BigUint;
use crate::progress::Progress;

/// The hops between signposts at first. It doubles whenever they outgrow [`CHECKPOINT_BYTES`].
const SPACING: u64 = 128;
const CHECKPOINT_BYTES: usize = 48 << 20;

#[derive(Clone)]
pub(crate) struct Search {
    /// The walk through the tree, which starts at the root.
    pub(super) trail: Trail,
    /// An upper bound on the hops needed to find every row, if one is known.
    pub(super) steps: Option<f64>,
}

impl Search {
    /// Visits the rows that follow the row `after`, or all of them. It gives up after `hops`
    /// hops, and returns whether it came to the end.
    pub(crate) fn visit(
        &self,
        after: Option<&[usize]>,
        hops: u64,
        progress: &Progress,
        visitor: &mut dyn FnMut(&[usize]) -> Result<ControlFlow<()>>,
    ) -> Result<bool> {
        let mut trail = self.trail.clone();
        after.into_iter().for_each(|row| _ = trail.follow(row));
        for _ in 0..hops {
            if !trail.hop(true) {
                return Ok(true);
            } else if trail.tree.is_row() && visitor(trail.tree.row())?.is_break() {
                break;
            }
            progress.check()?;
        }
        Ok(false)
    }

    /// Whether `row` passes the rules. This moves the trail off the root.
    pub(crate) fn has(&mut self, row: &[usize]) -> bool {
        self.trail.follow(row).1
    }

    /// Searches to the end, and leaves signposts by which a generator can seek. `progress`
    /// counts the rows as they are found.
    pub(crate) fn finish(&self, progress: &Progress) -> Result<Ruled> {
        let (mut trail, mut len) = (self.trail.clone(), BigUint::ZERO);
        // Each signpost has the hop at which it was set.
        let mut posts: Vec<(u64, Checkpoint)> = Vec::new();
        let (mut spacing, mut hops, mut bytes) = (SPACING, 0, 0);
        let cost = |post: &Checkpoint| size_of_val(&*post.path) + 80;
        progress.start(0);
        let mut has_moved = trail.hop(true);
        while has_moved {
            hops += 1;
            if !trail.tree.is_counted() {
                progress.check()?;
                has_moved = trail.hop(true);
                continue;
            }
            if posts.last().is_none_or(|last| hops - last.0 >= spacing) {
                let post = Checkpoint { rank: len.clone(), path: trail.path[..].into() };
                bytes += cost(&post);
                posts.push((hops, post));
            }
            if bytes > CHECKPOINT_BYTES {
                spacing *= 2;
                posts.dedup_by(|later, earlier| later.0 - earlier.0 < spacing);
                bytes = posts.iter().map(|post| cost(&post.1)).sum();
            }
            len += trail.tree.count();
            progress.advance(len.to_u64().unwrap_or(u64::MAX) - progress.done())?;
            has_moved = trail.past(true, 0);
        }
        let posts = posts.into_iter().map(|post| post.1).collect();
        Ok(Ruled::searched(trail, len, posts, SPACING as usize * 2))
    }
}

impl Iterator for Search {
    type Item = Vec<usize>;

    fn next(&mut self) -> Option<Vec<usize>> {
        while self.trail.hop(true) {
            if self.trail.tree.is_row() {
                return Some(self.trail.tree.row().to_vec());
            }
        }
        None
    }
}
