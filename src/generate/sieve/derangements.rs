//! The tree of arrangements whose only rules say how many items stay in place. It needs no table.
//! Derangements with further barred positions have the same tree, and [`super::rooks`] counts them.
//!
//! Call a position *homed* if it is still to fill and its own item is still unused. With m homed
//! positions, and e other items unused, the rest of a row can be filled with no item in place in
//! B(m) ways, where B(m) = (m + e - 1)·B(m - 1) + (m - 1)·B(m - 2). For e = 0 those are the
//! derangements 1, 0, 1, 2, 9. With exactly j in place there are C(m, j)·B(m - j) ways.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::cursor::{Situation, Tree};
use super::problem::{Problem, passing};
use super::rooks::{Families, RookNumbers, avoiding};
use crate::generate::count::falling;
use crate::generate::rule::Condition;
use crate::generate::{BigUint, Ranges};

/// The most items for which barred positions are counted by [`Families`], where seeking takes time
/// cubic in the number of items.
const MOST_IN_FAMILIES: usize = 120;

/// The first choice is a size, and each later one an item.
#[derive(Clone)]
pub(super) struct FixedWalk {
    wanted: Arc<Ranges>,
    families: Option<Arc<Families>>,
    sizes: RangeInclusive<usize>,
    row: Vec<usize>,
    is_used: Vec<bool>,
    /// What is left at each node on the path below the root.
    rests: Vec<Remainder>,
    /// A cache of the latest counts, because the children of one node have only a few different
    /// ones.
    recent: Vec<((Remainder, RookNumbers), BigUint)>,
}

#[derive(Clone, Copy, PartialEq)]
struct Remainder {
    positions: usize,
    items: usize,
    homed: usize,
    /// The items that are in place so far.
    fixed: usize,
}

impl FixedWalk {
    /// None if the problem has a shape or a rule that this tree cannot count.
    pub(super) fn new(problem: &Problem) -> Option<Self> {
        let (items, mut wanted, mut bars) = (problem.items(), None::<Ranges>, Vec::new());
        for rule in &problem.rules {
            match rule {
                (Condition::Fixed(many, homes), keep) if homes.iter().copied().eq(0..items) => {
                    wanted = Some(passing(many, *keep).and(&wanted.unwrap_or_else(Ranges::all)))
                }
                (Condition::At(positions, barred), false) => {
                    bars.push((&positions[..], &barred[..]))
                }
                _ => return None,
            }
        }
        let wanted = Arc::new(wanted?);
        let may_have_bars =
            items <= MOST_IN_FAMILIES && wanted.contains(0) && !wanted.meets(1, i64::MAX);
        let families = match bars.is_empty() {
            true => None,
            false if may_have_bars => Some(Arc::new(Families::new(items, &bars)?)),
            false => return None,
        };
        problem.is_permutation().then(|| Self {
            wanted,
            families,
            sizes: problem.sizes.clone(),
            row: Vec::new(),
            is_used: vec![false; items],
            rests: Vec::new(),
            recent: Vec::new(),
        })
    }

    /// Whether stepping may need to count rows, which makes it slower than stepping through a
    /// table.
    pub(super) fn counts_to_step(&self) -> bool {
        self.families.is_some()
    }

    /// The ways to finish the row, given what is left of it.
    fn ways(&mut self, rest: Remainder) -> BigUint {
        let open = self.row.len()..self.row.len() + rest.positions;
        let rooks =
            self.families.as_ref().map(|families| families.rook_numbers(open, &self.is_used));
        let key = (rest, rooks.unwrap_or_default());
        if let Some(known) = self.recent.iter().find(|known| known.0 == key) {
            return known.1.clone();
        }
        let count = match self.families {
            Some(_) => avoiding(&key.1, rest.positions, rest.items),
            None => self.endings(rest),
        };
        self.recent.truncate(11);
        self.recent.insert(0, (key, count.clone()));
        count
    }

    fn whole(&self, size: usize) -> Remainder {
        Remainder { positions: size, items: self.is_used.len(), homed: size, fixed: 0 }
    }

    fn is_open(&self, Remainder { items, homed, fixed, .. }: Remainder) -> bool {
        let (least, most) = (fixed as i64, (fixed + homed) as i64);
        match items == homed {
            // If only the homed positions' own items are left, no ending has just one out of place.
            true => self.wanted.contains(most) || (homed > 1 && self.wanted.meets(least, most - 2)),
            false => self.wanted.meets(least, most),
        }
    }

    fn endings(&self, Remainder { positions, items, homed, fixed }: Remainder) -> BigUint {
        let others = items - homed;
        let (mut earlier, mut free) = (BigUint::ZERO, falling(others, positions - homed));
        let (mut total, mut ways) = (BigUint::ZERO, BigUint::ONE);
        for m in 0..=homed {
            // Here `free` is B(m), and `ways` is C(homed, m).
            if self.wanted.contains((fixed + homed - m) as i64) {
                total += &free * &ways;
            }
            ways = ways * (homed - m) / (m + 1);
            earlier = earlier * m + &free * (m + others);
            std::mem::swap(&mut earlier, &mut free);
        }
        total
    }
}

impl Tree for FixedWalk {
    fn row(&self) -> &[usize] {
        &self.row
    }

    fn is_row(&self) -> bool {
        self.rests.last().is_some_and(|rest| rest.positions == 0)
    }

    fn choices(&self) -> Range<usize> {
        match self.rests.last() {
            None => *self.sizes.start()..self.sizes.end() + 1,
            Some(_) if self.is_row() => 0..0,
            Some(_) => 0..self.is_used.len(),
        }
    }

    fn enter(&mut self, choice: usize) -> bool {
        let position = self.row.len();
        let rest = match self.rests.last() {
            None => self.whole(choice),
            Some(_) if self.is_used[choice] => return false,
            Some(_) if self.families.as_ref().is_some_and(|all| all.bars(position, choice)) => {
                return false;
            }
            Some(&Remainder { positions, items, homed, fixed }) => {
                // This position may have been homed, and so may the item's own.
                let is_home_ahead = choice > position && choice < position + positions;
                let homed =
                    homed - usize::from(!self.is_used[position]) - usize::from(is_home_ahead);
                let fixed = fixed + usize::from(choice == position);
                Remainder { positions: positions - 1, items: items - 1, homed, fixed }
            }
        };
        if !self.is_open(rest) {
            return false;
        } else if !self.rests.is_empty() {
            self.row.push(choice);
            self.is_used[choice] = true;
        }
        self.rests.push(rest);
        let may_be_stuck =
            self.families.as_ref().is_some_and(|all| rest.items <= all.most_to_get_stuck());
        if may_be_stuck && self.ways(rest) == BigUint::ZERO {
            self.leave(choice);
            return false;
        }
        true
    }

    fn leave(&mut self, _: usize) {
        self.rests.pop();
        if let Some(item) = self.row.pop() {
            self.is_used[item] = false;
        }
    }

    fn toward(&self, row: &[usize]) -> Option<usize> {
        if self.rests.is_empty() { Some(row.len()) } else { row.get(self.row.len()).copied() }
    }

    fn is_counted(&self) -> bool {
        true
    }

    fn situation(&self) -> Option<Situation> {
        self.rests.last().map(|rest| (rest.positions as u32, rest.fixed as i64))
    }

    fn count(&mut self) -> BigUint {
        match self.rests.last() {
            None => self.sizes.clone().map(|size| self.ways(self.whole(size))).sum(),
            Some(&rest) => self.ways(rest),
        }
    }
}
