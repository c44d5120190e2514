//! The generator for a list with rules.

use std::sync::Arc;

use super::trail::Trail;
use crate::generate::{BigUint, Generator, IntoIter};

/// The rows that pass a [`Sieve`](super::Sieve).
///
/// Clones share one table. Unlike the plain generators, it may allocate as it steps.
///
/// ```
/// use kombo::generate::{Generator, Rule, Sieve};
///
/// let lotto = Sieve::choose(&[1; 49], 6..=6).values(1..=49).keep(Rule::sum(115..=185));
/// let mut tickets = lotto.generator()?;
/// assert_eq!(tickets.len().to_string(), "9972578");
/// assert_eq!(tickets.seek(&4_999_999u32.into()), Some(&[5, 6, 18, 26, 31, 34][..]));
/// # Ok::<(), kombo::generate::SieveError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Ruled {
    trail: Trail,
    len: BigUint,
    /// None before the first move.
    rank: Option<BigUint>,
    checkpoints: Arc<[Checkpoint]>,
    /// How many hops a step tries before it seeks instead.
    patience: usize,
}

/// A place to seek from: the path to a counted node, and the number of rows before that node. A
/// tree that is counted throughout needs one only at its root. In any other, a search has left one
/// a short way before every row.
pub(super) struct Checkpoint {
    pub(super) rank: BigUint,
    pub(super) path: Box<[usize]>,
}

impl Ruled {
    /// The generator of a tree that is counted throughout. `trail` must stand on the root.
    pub(super) fn counted(mut trail: Trail) -> Self {
        let (len, root) = (trail.tree.count(), Checkpoint { rank: BigUint::ZERO, path: [].into() });
        Self::searched(trail, len, vec![root], usize::MAX)
    }

    pub(super) fn searched(
        trail: Trail,
        len: BigUint,
        posts: Vec<Checkpoint>,
        patience: usize,
    ) -> Self {
        Self { trail, len, rank: None, checkpoints: posts.into(), patience }
    }

    fn step(&mut self, forward: bool) -> Option<&[usize]> {
        let rank = self.rank.as_mut()?;
        match forward {
            true => *rank += 1u32,
            false if *rank == BigUint::ZERO => return None,
            false => *rank -= 1u32,
        }
        if *rank == self.len {
            *rank -= 1u32;
            return None;
        }
        let trail = &mut self.trail;
        if (0..self.patience).any(|_| trail.hop(forward) && trail.tree.is_row()) {
            return Some(self.trail.tree.row());
        }
        let rank = rank.clone();
        self.seek(&rank)
    }

    /// How many rows come before `row`, and whether it is in the list. `row` may be one that a rule
    /// removed.
    pub(crate) fn place(&self, row: &[usize]) -> (BigUint, bool) {
        let mut trail = self.trail.clone();
        let (path, is_listed) = trail.follow(row);
        let passed = self.checkpoints.partition_point(|post| *post.path <= *path);
        let Some(post) = self.checkpoints[..passed].last() else { return (BigUint::ZERO, false) };
        let mut rank = post.rank.clone();
        trail.go_to(&post.path);
        while trail.path <= path {
            if let Some(rest) = path.strip_prefix(&trail.path[..]) {
                return (rank + trail.count_along(rest), is_listed);
            }
            rank += trail.tree.count();
            if !trail.next_counted() {
                break;
            }
        }
        (rank, false)
    }

    /// Walks forward or back from the current row, with the last `tail` items of each row set
    /// apart. None for a list that was found by search, where one step may take long.
    pub(crate) fn heads(&self, tail: usize, forward: bool) -> Option<Heads> {
        self.current().filter(|_| self.patience == usize::MAX)?;
        Some(Heads { trail: self.trail.clone(), tail, forward, size: 0, first: None })
    }
}

impl Generator for Ruled {
    fn len(&self) -> &BigUint {
        &self.len
    }

    fn current(&self) -> Option<&[usize]> {
        self.rank.as_ref().map(|_| self.trail.tree.row())
    }

    fn next(&mut self) -> Option<&[usize]> {
        if self.rank.is_some() { self.step(true) } else { self.seek(&BigUint::ZERO) }
    }

    fn prev(&mut self) -> Option<&[usize]> {
        self.step(false)
    }

    fn seek(&mut self, rank: &BigUint) -> Option<&[usize]> {
        if *rank >= self.len {
            return None;
        }
        let post =
            &self.checkpoints[self.checkpoints.partition_point(|post| post.rank <= *rank) - 1];
        let mut rest = rank - &post.rank;
        self.trail.go_to(&post.path);
        let mut count = self.trail.tree.count();
        while rest >= count && self.trail.next_counted() {
            rest -= count;
            count = self.trail.tree.count();
        }
        self.trail.descend(rest);
        self.rank = Some(rank.clone());
        self.current()
    }

    fn rank(&self, row: &[usize]) -> Option<BigUint> {
        let (rank, is_listed) = self.place(row);
        is_listed.then_some(rank)
    }
}

impl IntoIterator for Ruled {
    type Item = Vec<usize>;
    type IntoIter = IntoIter<Self>;

    fn into_iter(self) -> Self::IntoIter {
        IntoIter(self)
    }
}

impl std::fmt::Debug for Ruled {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut fields = f.debug_struct("Ruled");
        fields.field("len", &self.len).field("current", &self.current()).finish_non_exhaustive()
    }
}

/// Walks the heads of rows, so that a printer can format each head once. A row's *tail* is its last
/// few items, and its *head* is the rest. It does not work for splits.
pub(crate) struct Heads {
    trail: Trail,
    tail: usize,
    forward: bool,
    /// The size of the current rows, and the choice at the root that picked that size.
    size: usize,
    first: Option<usize>,
}

impl Heads {
    /// Moves to the next head. The first call gives the head of the row that the walk started on.
    pub(crate) fn advance(&mut self) -> bool {
        if self.first.is_some() && !self.trail.past(self.forward, 0) {
            return false;
        } else if self.first != self.trail.path.first().copied() {
            self.trail.descend_to_end(self.forward);
            (self.first, self.size) = (self.trail.path.first().copied(), self.head().len());
            let (path, cut) = (self.trail.path.clone(), self.cut());
            self.trail.go_to(&path[..1]);
            while self.head().len() < cut {
                self.trail.go_to(&path[..=self.trail.path.len()]);
            }
        }
        while self.head().len() < self.cut() && self.trail.down(self.forward) {}
        true
    }

    fn cut(&self) -> usize {
        self.size.saturating_sub(self.tail)
    }

    pub(crate) fn head(&self) -> &[usize] {
        self.trail.tree.row()
    }

    /// A key for caching tails: heads with the same key have the same tails. In an arrangement they
    /// must also have used the same items.
    pub(crate) fn situation(&self) -> Option<(u32, i64)> {
        self.trail.tree.situation()
    }

    pub(crate) fn each_tail(&mut self, each: &mut dyn FnMut(&[usize])) {
        let (floor, cut) = (self.trail.path.len(), self.cut());
        loop {
            self.trail.descend_to_end(self.forward);
            each(&self.head()[cut..]);
            if !self.trail.past(self.forward, floor) {
                return;
            }
        }
    }
}
