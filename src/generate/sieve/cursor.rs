//! A list as a tree of choices, and a way through it.
//!
//! Each node is the start of a row, and each leaf a whole row. Stepping is a depth-first walk.
//! Seeking goes straight down, if each node knows how many rows lie under it.

use std::ops::Range;

use crate::generate::BigUint;

/// What decides how a row can go on, such as the state of the rules and the sum so far.
pub(crate) type Situation = (u32, i64);

/// A tree, standing on one of its nodes. It starts at the root, which is never a row.
pub(super) trait Tree: CloneTree + Send + Sync {
    /// The row so far.
    fn row(&self) -> &[usize];

    fn is_row(&self) -> bool;

    /// The choices that may be tried here, in the list's order. A row has none.
    fn choices(&self) -> Range<usize>;

    /// Moves to the child `choice`. Returns false, without moving, if no row lies that way. At a
    /// counted node the answer is exact; elsewhere true means only that there may be a row.
    fn enter(&mut self, choice: usize) -> bool;

    /// Undoes the last choice, which was `choice`.
    fn leave(&mut self, choice: usize);

    /// The choice that leads toward `row`. That need not be a row of the list, and may hold any
    /// numbers.
    fn toward(&self, row: &[usize]) -> Option<usize>;

    /// Whether [`Self::count`] knows its answer. If so, it does at every node under this one. A
    /// tree that counts nothing knows it only at a row.
    fn is_counted(&self) -> bool {
        self.is_row()
    }

    /// The number of rows under this node.
    fn count(&mut self) -> BigUint {
        BigUint::ONE
    }

    /// Nodes with the same situation go on with the same endings. In an arrangement or a split they must also
    /// have used the same items, because a state knows how many of a class are left, but not which.
    fn situation(&self) -> Option<Situation> {
        None
    }
}

pub(super) trait CloneTree {
    fn fork(&self) -> Box<dyn Tree>;
}

impl<T: Tree + Clone + 'static> CloneTree for T {
    fn fork(&self) -> Box<dyn Tree> {
        Box::new(self.clone())
    }
}

pub(super) struct Cursor {
    pub(super) tree: Box<dyn Tree>,
    /// The choices that lead from the root to here. Paths sort in the order of the walk.
    pub(super) path: Vec<usize>,
}

impl Clone for Cursor {
    fn clone(&self) -> Self {
        Self { tree: self.tree.fork(), path: self.path.clone() }
    }
}

impl Cursor {
    fn enter(&mut self, choice: usize) -> bool {
        self.tree.enter(choice) && {
            self.path.push(choice);
            true
        }
    }

    pub(super) fn leave(&mut self) -> Option<usize> {
        self.path.pop().inspect(|&choice| self.tree.leave(choice))
    }

    fn enter_any(&mut self, mut choices: Range<usize>, forward: bool) -> bool {
        match forward {
            true => choices.any(|choice| self.enter(choice)),
            false => choices.rev().any(|choice| self.enter(choice)),
        }
    }

    /// Moves to the first child, or with `forward` false to the last.
    pub(super) fn down(&mut self, forward: bool) -> bool {
        self.enter_any(self.tree.choices(), forward)
    }

    /// Moves past everything under this node. It climbs no higher than `floor` choices from the
    /// root, and stands there if it returns false.
    pub(super) fn past(&mut self, forward: bool, floor: usize) -> bool {
        while self.path.len() > floor
            && let Some(choice) = self.leave()
        {
            let Range { start, end } = self.tree.choices();
            if self.enter_any(if forward { choice + 1..end } else { start..choice }, forward) {
                return true;
            }
        }
        false
    }

    /// Moves to the next node in depth-first order. Such a move is called a *hop*.
    pub(super) fn hop(&mut self, forward: bool) -> bool {
        self.down(forward) || self.past(forward, 0)
    }

    /// Moves to the next counted node that is not under this one.
    pub(super) fn next_counted(&mut self) -> bool {
        let mut has_moved = self.past(true, 0);
        while has_moved && !self.tree.is_counted() {
            has_moved = self.hop(true);
        }
        has_moved
    }

    /// Moves to the node at `path`, which must be known to exist.
    pub(super) fn go_to(&mut self, path: &[usize]) {
        let shared = self.path.iter().zip(path).take_while(|(a, b)| a == b).count();
        while self.path.len() > shared {
            self.leave();
        }
        path[shared..].iter().for_each(|&choice| _ = self.enter(choice));
    }

    /// Goes from the root as far toward `row` as it can. Returns the path, which ends with the
    /// choice that failed if one did, and whether it got there.
    pub(super) fn follow(&mut self, row: &[usize]) -> (Vec<usize>, bool) {
        self.go_to(&[]);
        while !self.tree.is_row() {
            let choice =
                self.tree.toward(row).filter(|choice| self.tree.choices().contains(choice));
            if !choice.is_some_and(|choice| self.enter(choice)) {
                return (self.path.iter().copied().chain(choice).collect(), false);
            }
        }
        (self.path.clone(), self.tree.row() == row)
    }

    /// Moves from a counted node to the row under it that has `rank` others before it.
    pub(super) fn descend(&mut self, mut rank: BigUint) {
        while rank != BigUint::ZERO && self.down(true) {
            let floor = self.path.len() - 1;
            let mut count = self.tree.count();
            while rank >= count && self.past(true, floor) {
                rank -= count;
                count = self.tree.count();
            }
            if &rank + 1u32 == count {
                return self.descend_to_end(false);
            }
        }
        self.descend_to_end(true);
    }

    /// Moves from a counted node to its first row, or with `first` false to its last.
    pub(super) fn descend_to_end(&mut self, first: bool) {
        while self.down(first) {}
    }

    /// Makes `choices` from a counted node, and counts the rows that it passes on the way.
    pub(super) fn count_along(&mut self, choices: &[usize]) -> BigUint {
        let mut passed = BigUint::ZERO;
        for &choice in choices {
            for earlier in self.tree.choices().start..choice {
                if self.enter(earlier) {
                    passed += self.tree.count();
                    self.leave();
                }
            }
            self.enter(choice);
        }
        passed
    }
}
