//! Rows in the order of a cost, by branch and bound.
//!
//! Each **pass** walks the tree for the next few rows, the most promising child first. It keeps the
//! best so far, and turns back wherever no row can beat the worst of those. When a pass ends, its rows
//! are proved. Rows of equal cost come in the tree's own order. The first pass wants one row, so it
//! always has a best so far. Later ones want more, and look only a little above the last cost.

use std::collections::{BinaryHeap, VecDeque};
use std::ops::Range;

use super::cursor::Tree;
use crate::error::Result;
use crate::progress::Progress;

/// A pass keeps at most this many rows, or fewer if those would have more choices than this in all.
const MOST_KEPT: usize = 16_384;
const MOST_CHOICES: usize = 1 << 20;

/// A tree whose rows have costs.
pub(super) trait Costed: Send + Sync {
    fn tree(&mut self) -> &mut dyn Tree;

    /// No row under this node has a cost from `floor` up to this. None if all are below `floor`. At
    /// a row it is the cost itself.
    fn least(&self, floor: i64) -> Option<i64>;

    fn row(&self) -> Vec<usize>;

    fn fork(&self) -> Box<dyn Costed>;
}

/// A row's cost and its path, by which rows are ordered, and then the row.
type Found = (i64, Vec<usize>, Vec<usize>);

/// A search that can be stopped, copied and taken up again.
pub(crate) struct Ranking {
    tree: Box<dyn Costed>,
    state: State,
}

#[derive(Clone, Default)]
struct State {
    path: Vec<usize>,
    /// For each node on the path, its children that are still to try, with the best last.
    children: Vec<Vec<(i64, usize)>>,
    /// This pass is for rows after this cost and path, up to the cost `cap`.
    after: (i64, Vec<usize>),
    cap: i64,
    /// How far above the last cost the next pass looks, and the lowest bound that was over the cap.
    stride: i64,
    beyond: Option<i64>,
    wanted: usize,
    kept: BinaryHeap<Found>,
    proved: VecDeque<Vec<usize>>,
    is_done: bool,
}

impl Clone for Ranking {
    fn clone(&self) -> Self {
        Self { tree: self.tree.fork(), state: self.state.clone() }
    }
}

impl Ranking {
    pub(super) fn new(tree: Box<dyn Costed>) -> Self {
        let after = (i64::MIN / 2, Vec::new());
        Self { tree, state: State { after, cap: i64::MAX, wanted: 1, ..State::default() } }
    }

    /// The next row, once it is proved. None at the end, or if `steps` run out first.
    pub(crate) fn next(
        &mut self,
        steps: &mut u64,
        progress: &Progress,
    ) -> Result<Option<Vec<usize>>> {
        while self.state.proved.is_empty() && !self.state.is_done && *steps > 0 {
            progress.check()?;
            *steps = steps.saturating_sub(self.step());
        }
        Ok(self.state.proved.pop_front())
    }

    /// Whether every row has been given.
    pub(crate) fn is_done(&self) -> bool {
        self.state.is_done && self.state.proved.is_empty()
    }

    /// The best that has been found for the next row.
    pub(crate) fn best_so_far(&self) -> Option<&[usize]> {
        let State { proved, kept, .. } = &self.state;
        proved.front().or(kept.iter().min().map(|found| &found.2)).map(Vec::as_slice)
    }

    /// Whether a row under the node at `path` could be kept, if none costs less than `least`.
    fn is_promising(&mut self, least: i64) -> bool {
        let State { path, cap, beyond, wanted, kept, .. } = &mut self.state;
        match kept.peek().filter(|_| kept.len() == *wanted) {
            Some(worst) => (least, &*path) < (worst.0, &worst.1),
            None if least <= *cap => true,
            None => {
                *beyond = Some(least.min(beyond.unwrap_or(least)));
                false
            }
        }
    }

    /// Tries each child of this node. Rows are kept, and other nodes are returned.
    fn expand(&mut self, choices: Range<usize>) -> Vec<(i64, usize)> {
        let mut children = Vec::new();
        for choice in choices {
            if !self.tree.tree().enter(choice) {
                continue;
            }
            let State { path, after: (cost, last), .. } = &mut self.state;
            path.push(choice);
            // Rows of the last cost have been given, up to the last path.
            let is_row = self.tree.tree().is_row();
            let is_passed = *path <= *last && (is_row || !last.starts_with(path));
            let least = self.tree.least(*cost + i64::from(is_passed));
            match least.filter(|&least| self.is_promising(least)) {
                Some(cost) if is_row => {
                    let State { path, kept, wanted, .. } = &mut self.state;
                    kept.push((cost, path.clone(), self.tree.row()));
                    if kept.len() > *wanted {
                        kept.pop();
                    }
                }
                Some(least) => children.push((least, choice)),
                None => {}
            }
            self.state.path.pop();
            self.tree.tree().leave(choice);
        }
        children.sort_unstable_by(|a, b| b.cmp(a));
        children
    }

    /// Moves by one node, and returns the work that it took.
    fn step(&mut self) -> u64 {
        if self.state.children.len() == self.state.path.len() {
            let choices = self.tree.tree().choices();
            let (work, children) = (choices.len() as u64, self.expand(choices));
            self.state.children.push(children);
            return work + 1;
        }
        match self.state.children.last_mut().and_then(Vec::pop) {
            Some((least, choice)) => {
                self.state.path.push(choice);
                match self.is_promising(least) {
                    true => _ = self.tree.tree().enter(choice),
                    false => _ = self.state.path.pop(),
                }
            }
            None => {
                self.state.children.pop();
                match self.state.path.pop() {
                    Some(choice) => self.tree.tree().leave(choice),
                    None => self.state.end_pass(),
                }
            }
        }
        1
    }
}

impl State {
    fn end_pass(&mut self) {
        let (found, beyond) =
            (std::mem::take(&mut self.kept).into_sorted_vec(), self.beyond.take());
        match (found.last().filter(|_| found.len() == self.wanted), beyond) {
            (Some((cost, path, _)), _) => {
                self.stride = (cost - found[0].0).saturating_mul(4);
                (self.after, self.cap) = ((*cost, path.clone()), cost.saturating_add(self.stride));
                self.wanted =
                    (self.wanted * 8).min(MOST_KEPT).min(MOST_CHOICES.div_ceil(path.len()));
            }
            (None, Some(beyond)) => {
                self.stride = self.stride.saturating_mul(4).max(beyond - self.cap);
                (self.after, self.cap) = ((beyond, Vec::new()), beyond.saturating_add(self.stride));
            }
            (None, None) => self.is_done = true,
        }
        self.proved.extend(found.into_iter().map(|found| found.2));
    }
}
