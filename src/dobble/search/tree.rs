//! The search tree as a person walks it.

use std::sync::{Arc, Mutex};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::bits::Bits;
use super::path::{Effort, Path};
use super::{Goal, WIDE};
use crate::error::Result;
use crate::progress::Progress;

/// A *glance*: the steps allowed for finding what is only displayed, such as a node's siblings and
/// whether they are dead ends.
const GLANCE: u64 = 40_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    Open,
    Close,
    /// Among siblings; negative for earlier ones.
    Along(isize),
    Root,
    /// This many moves of the depth-first search.
    Steps(usize),
    /// On by this many complete sets.
    NextSet(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    /// It has children, or finding out would take too long for a glance.
    Opens,
    DeadEnd,
    Complete,
}

/// What the last move did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Happened {
    Moved,
    Backtracked,
    Blocked,
    Finished,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Tally {
    pub(crate) nodes: u64,
    pub(crate) dead_ends: u64,
    pub(crate) best_depth: usize,
    pub(crate) sets: u64,
}

/// How far a walk through the tree has come.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Bookmark {
    path: Vec<Vec<usize>>,
    returned: bool,
    tally: Tally,
}

#[derive(Clone, Debug)]
pub(crate) struct Tree {
    path: Path<WIDE>,
    /// Whether the search has come back up to this node, with all below it done.
    returned: bool,
    pub(crate) happened: Happened,
    pub(crate) tally: Tally,
    /// The tally of a move in progress. Clones share it, so the tree on the screen can show the
    /// progress of a clone that is making a long move.
    live: Arc<Mutex<Tally>>,
    pub(crate) siblings: Siblings,
    pub(crate) next: Children,
}

/// The node at the end of the path among its nearest siblings.
#[derive(Clone, Debug, Default)]
pub(crate) struct Siblings {
    pub(crate) cards: Vec<(Vec<usize>, Fate)>,
    /// The place of the path's own.
    pub(crate) place: usize,
    /// Whether there are, or may be, more after these.
    pub(crate) more: bool,
}

/// The cards that may follow the path.
#[derive(Clone, Debug, Default)]
pub(crate) struct Children {
    pub(crate) first: Vec<Vec<usize>>,
    /// As many as a glance finds, and whether those are all.
    pub(crate) count: usize,
    pub(crate) is_exact: bool,
}

impl Tree {
    /// The tree at a bookmark, or at its root if the bookmark is not in this goal's tree.
    pub(crate) fn at(goal: Goal, bookmark: &Bookmark, room: usize) -> Self {
        let Bookmark { path, returned, tally } = bookmark;
        let is_card = |card: &Vec<usize>| {
            card.len() == goal.size.get()
                && card.is_sorted_by(|a, b| a < b)
                && card.iter().all(|&symbol| symbol < goal.pool)
        };
        let fit =
            |[a, b]: [&Vec<usize>; 2]| a < b && a.iter().filter(|s| b.contains(s)).count() == 1;
        let mut tree = Self {
            path: Path::new(goal),
            returned: false,
            happened: Happened::Moved,
            tally: Tally::default(),
            live: Arc::default(),
            siblings: Siblings::default(),
            next: Children::default(),
        };
        if path.len() <= goal.cards
            && path.iter().all(is_card)
            && path.iter().array_combinations().all(fit)
            && [tally.nodes, tally.dead_ends, tally.sets].iter().all(|&count| count < 1 << 63)
        {
            path.iter().for_each(|card| tree.path.push(card.iter().copied().collect()));
            (tree.returned, tree.tally) = (*returned, *tally);
        }
        tree.look_around(room);
        tree
    }

    pub(crate) fn bookmark(&self) -> Bookmark {
        Bookmark { path: self.path(), returned: self.returned, tally: self.tally }
    }

    pub(crate) fn goal(&self) -> Goal {
        self.path.goal
    }

    /// How far a jump to the next set has got.
    pub(crate) fn live_tally(&self) -> Tally {
        let live = self.live.lock().map_or(self.tally, |live| *live);
        if live.nodes > self.tally.nodes { live } else { self.tally }
    }

    pub(crate) fn path(&self) -> Vec<Vec<usize>> {
        self.path.cards.iter().map(|card| card.iter().collect()).collect()
    }

    /// The tree after a move, showing up to `room` siblings.
    pub(crate) fn after(&self, action: Move, room: usize, effort: &mut Effort) -> Result<Self> {
        let mut tree = self.clone();
        tree.happened = Happened::Moved;
        let is_searching = matches!(action, Move::Steps(_) | Move::NextSet(_));
        tree.returned &= is_searching;
        let moved = match action {
            Move::Root => return Ok(Self::at(self.goal(), &Bookmark::default(), room)),
            Move::Open => tree.open(effort)?,
            Move::Close => tree.path.pop().is_some(),
            Move::Along(_) if tree.path.cards.is_empty() => tree.open(effort)?,
            Move::Along(steps) => tree.along(steps, effort)?,
            Move::Steps(count) => tree.steps(count, effort)?,
            Move::NextSet(count) => tree.next_sets(count, effort)?,
        };
        if !moved {
            tree.happened = if is_searching { Happened::Finished } else { Happened::Blocked };
            tree.returned = is_searching;
        }
        tree.look_around(room);
        Ok(tree)
    }

    fn enter(&mut self, card: Bits<WIDE>) {
        self.path.push(card);
        self.tally.visit(&self.path);
    }

    fn open(&mut self, effort: &mut Effort) -> Result<bool> {
        let child =
            if self.path.is_complete() { None } else { self.path.child::<true>(None, effort)? };
        self.tally.dead_ends += u64::from(child.is_none() && !self.path.is_complete());
        Ok(child.map(|card| self.enter(card)).is_some())
    }

    fn along(&mut self, steps: isize, effort: &mut Effort) -> Result<bool> {
        let Some(start) = self.path.pop() else { return Ok(false) };
        let mut card = start;
        for _ in 0..steps.unsigned_abs() {
            let next = if steps > 0 {
                self.path.child::<true>(Some(card), effort)
            } else {
                self.path.child::<false>(Some(card), effort)
            };
            let Some(next) = next? else { break };
            card = next;
        }
        if card == start {
            self.path.push(card);
        } else {
            self.enter(card);
        }
        Ok(card != start)
    }

    fn steps(&mut self, count: usize, effort: &mut Effort) -> Result<bool> {
        for _ in 0..count {
            let went_on = (!self.returned && self.open(effort)?) || self.along(1, effort)?;
            self.returned = !went_on;
            self.happened = if went_on { Happened::Moved } else { Happened::Backtracked };
            if !went_on && self.path.pop().is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn next_sets(&mut self, count: u64, effort: &mut Effort) -> Result<bool> {
        let mut returned = std::mem::take(&mut self.returned);
        while returned && !self.along(1, effort)? {
            if self.path.pop().is_none() {
                return Ok(false);
            }
        }
        let mut last = (self.path.cards.len(), self.path.is_complete());
        let mut visit = |path: &Path<WIDE>| {
            // If this node is no deeper than the last one, the last had no child worth trying.
            let (depth, was_complete) =
                std::mem::replace(&mut last, (path.cards.len(), path.is_complete()));
            self.tally.dead_ends += u64::from(path.cards.len() <= depth && !was_complete);
            self.tally.visit(path);
            let _ = self.live.try_lock().map(|mut live| *live = self.tally);
        };
        for _ in 0..count {
            // Moving along may itself have completed a set.
            if std::mem::take(&mut returned) && self.path.is_complete() {
                continue;
            } else if !self.path.next_set(0, effort, &mut visit)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn next_cards(&self, room: usize, mut effort: Effort) -> Children {
        let (mut next, mut last) = (Children { is_exact: true, ..Children::default() }, None);
        while !self.path.is_complete() {
            match self.path.child::<true>(last, &mut effort) {
                Ok(Some(card)) => {
                    next.first.extend((next.count < 2 * room).then(|| card.iter().collect()));
                    (next.count, last) = (next.count + 1, Some(card));
                }
                outcome => return Children { is_exact: outcome.is_ok(), ..next },
            }
        }
        next
    }

    fn look_around(&mut self, room: usize) {
        let progress = Progress::default();
        let glance = || Effort::limited(&progress, GLANCE);
        (self.siblings, self.next) = (Siblings::default(), self.next_cards(room, glance()));
        let Some(current) = self.path.pop() else { return };
        let (mut cards, mut effort) = (vec![current], glance());
        while cards.len() <= room / 3
            && let Ok(Some(earlier)) = self.path.child::<false>(Some(cards[0]), &mut effort)
        {
            cards.insert(0, earlier);
        }
        (self.siblings.place, self.siblings.more, effort) = (cards.len() - 1, true, glance());
        while cards.len() < room {
            match self.path.child::<true>(cards.last().copied(), &mut effort) {
                Ok(Some(later)) => cards.push(later),
                outcome => {
                    self.siblings.more = outcome.is_err();
                    break;
                }
            }
        }
        for &card in &cards {
            self.path.push(card);
            let steps = if card == current { GLANCE } else { GLANCE / room as u64 };
            let fate = match self.path.child::<true>(None, &mut Effort::limited(&progress, steps)) {
                _ if self.path.is_complete() => Fate::Complete,
                Ok(None) => Fate::DeadEnd,
                _ => Fate::Opens,
            };
            self.siblings.cards.push((card.iter().collect(), fate));
            self.path.pop();
        }
        self.path.push(current);
    }
}

impl Tally {
    fn visit(&mut self, path: &Path<WIDE>) {
        self.nodes += 1;
        self.best_depth = self.best_depth.max(path.cards.len());
        self.sets += u64::from(path.is_complete());
    }
}
