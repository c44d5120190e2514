//! Arrangements of every item in which some items are barred from some positions, as in a Secret
//! Santa with last year's receivers, and perhaps with a rule about their shortest cycle.
//!
//! The ways to finish a row depend only on which items are used, so a table with an entry for each
//! set of items counts them, whatever the bars are.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::cursor::Tree;
use super::problem::{Problem, passing};
use crate::error::Result;
use crate::generate::rule::Condition;
use crate::generate::{BigUint, Ranges, members};
use crate::progress::Progress;

/// Counting cycles under bars takes 3 to the power of the items in steps.
const MOST_IN_CYCLES: usize = 17;

pub(super) struct Board {
    items: usize,
    /// The positions with the items that none of them may hold, beyond each one's own.
    bars: Vec<(Vec<usize>, Vec<usize>)>,
    bars_own: bool,
    /// The lengths that the shortest cycle may have, if a rule is about that.
    pub(super) cycles: Option<Ranges>,
}

impl Board {
    /// None if the problem has a shape or a rule that is not of this sort.
    pub(super) fn new(problem: &Problem) -> Option<Self> {
        let items = problem.items();
        let mut board = Self { items, bars: Vec::new(), bars_own: false, cycles: None };
        for (rule, keep) in &problem.rules {
            match (rule, keep) {
                (Condition::Fixed(many, homes), _) if homes.iter().copied().eq(0..items) => {
                    let many = passing(many, *keep);
                    board.bars_own =
                        (many.contains(0) && !many.meets(1, items as i64)).then_some(true)?;
                }
                (Condition::At(positions, barred), false) => {
                    board.bars.push((positions.clone(), barred.clone()))
                }
                (Condition::At(position, allowed), true)
                    if position.len() == 1 && position[0] < items =>
                {
                    board.bars.push((
                        position.clone(),
                        (0..items).filter(|it| !allowed.contains(it)).collect(),
                    ));
                }
                (Condition::Cycle(lengths), _) => {
                    board.cycles = Some(
                        passing(lengths, *keep).and(&board.cycles.unwrap_or_else(Ranges::all)),
                    );
                }
                _ => return None,
            }
        }
        (problem.is_permutation() && problem.sizes == (items..=items) && items > 0).then_some(board)
    }

    /// For each position, a bit for each item that it may hold.
    fn allowed(&self) -> Vec<usize> {
        let all = (1 << self.items) - 1;
        let mut allowed =
            (0..self.items).map(|own| all ^ usize::from(self.bars_own) << own).collect_vec();
        for (positions, barred) in &self.bars {
            for &position in positions.iter().filter(|&&position| position < self.items) {
                barred.iter().for_each(|item| allowed[position] &= !(1 << item));
            }
        }
        allowed
    }

    /// Whether a table of the ways for each set of items fits in so many bytes.
    pub(super) fn fits(&self, budget: usize) -> bool {
        self.items <= 22 && size_of::<u128>() << self.items <= budget
    }

    /// The rows, where a rule is about cycles. None if that would take a search.
    pub(super) fn count_cycles(
        &self,
        budget: usize,
        progress: &Progress,
    ) -> Result<Option<BigUint>> {
        let is_in_reach =
            self.bars.is_empty() || (self.items <= MOST_IN_CYCLES && self.fits(budget / 16));
        let Some(lengths) = self.cycles.as_ref().filter(|_| is_in_reach) else { return Ok(None) };
        let with_none_below = |least: i64| match self.bars.is_empty() {
            true => Ok(self.free_cycles(least as usize)),
            false => self.barred_cycles(least as usize, progress).map(BigUint::from),
        };
        let (most, mut count) = (self.items as i64, BigUint::ZERO);
        for (low, high) in lengths.spans_in(1, most) {
            count += with_none_below(low.max(1))? - with_none_below(high.min(most) + 1)?;
        }
        Ok(Some(count))
    }

    /// The last item is in a new cycle of just `least` items, or joins one after any earlier item.
    fn free_cycles(&self, least: usize) -> BigUint {
        let (least, mut ways) = (least.max(1 + usize::from(self.bars_own)), vec![BigUint::ONE]);
        for items in 1..=self.items {
            let new = items
                .checked_sub(least)
                .map(|rest| (rest + 1..items).fold(ways[rest].clone(), |all, it| all * it));
            ways.push(&ways[items - 1] * (items - 1) + new.unwrap_or_default());
        }
        ways.swap_remove(self.items)
    }

    /// Counts the single cycles on each set, and then the ways to cut all the items into such sets.
    fn barred_cycles(&self, least: usize, progress: &Progress) -> Result<u64> {
        let (allowed, items) = (self.allowed(), self.items);
        // A path starts at its set's lowest item, and is known by that set and its last item.
        let (mut paths, mut rings) = (vec![0u64; items << items], vec![0u64; 1 << items]);
        (0..items).for_each(|first| paths[(items << first) + first] = 1);
        for (set, last) in
            (1usize..1 << items).cartesian_product(0..items).filter(|_| least <= items)
        {
            let (ways, lowest) = (paths[set * items + last], set & set.wrapping_neg());
            if ways > 0 {
                let is_a_ring = allowed[last] & lowest != 0 && set.count_ones() as usize >= least;
                rings[set] += if is_a_ring { ways } else { 0 };
                for next in members(allowed[last] & !set & !(lowest - 1)) {
                    paths[(set | 1 << next) * items + next] += ways;
                }
            }
        }
        let mut ways = vec![1u64; 1 << items];
        // Once the first item has its cycle, no set that is left holds it.
        for set in (2usize..1 << items).step_by(2).chain([(1 << items) - 1]) {
            progress.check()?;
            let (lowest, others) = (set & set.wrapping_neg(), set & (set - 1));
            let parts = std::iter::successors(Some(others), |&part| {
                part.checked_sub(1).map(|it| it & others)
            });
            ways[set] = parts.map(|part| rings[part | lowest] * ways[others ^ part]).sum();
        }
        Ok(ways[(1 << items) - 1])
    }
}

/// The length of the shortest cycle that the start of a row has closed.
pub(super) fn shortest_cycle(row: &[usize]) -> Option<usize> {
    let (mut is_seen, mut shortest) = (vec![false; row.len()], None::<usize>);
    for first in 0..row.len() {
        let (mut at, mut length) = (first, 0);
        while is_seen.get(at) == Some(&false) {
            (is_seen[at], at, length) = (true, row[at], length + 1);
        }
        if at == first && length > 0 {
            shortest = Some(shortest.map_or(length, |known| known.min(length)));
        }
    }
    shortest
}

/// The first choice is the size, and each later one an item.
#[derive(Clone)]
pub(super) struct BoardWalk {
    /// The items that each position may hold, and the ways to finish a row from each set of used items.
    table: Arc<(Vec<usize>, Vec<u128>)>,
    has_size: bool,
    row: Vec<usize>,
    used: usize,
}

impl BoardWalk {
    pub(super) fn new(board: &Board, progress: &Progress) -> Result<Self> {
        let (allowed, mut ways) = (board.allowed(), vec![1u128; 1 << board.items]);
        for used in (0..ways.len() - 1).rev() {
            progress.check()?;
            let free = allowed[used.count_ones() as usize] & !used;
            ways[used] = members(free).map(|item| ways[used | 1 << item]).sum();
        }
        Ok(Self { table: Arc::new((allowed, ways)), has_size: false, row: Vec::new(), used: 0 })
    }
}

impl Tree for BoardWalk {
    fn row(&self) -> &[usize] {
        &self.row
    }

    fn is_row(&self) -> bool {
        self.row.len() == self.table.0.len()
    }

    fn choices(&self) -> Range<usize> {
        let items = self.table.0.len();
        if self.has_size { 0..if self.is_row() { 0 } else { items } } else { items..items + 1 }
    }

    fn enter(&mut self, item: usize) -> bool {
        let (allowed, ways) = &*self.table;
        if !self.has_size {
            self.has_size = ways[0] > 0;
            return self.has_size;
        }
        let is_open = (allowed[self.row.len()] & !self.used) >> item & 1 == 1
            && ways[self.used | 1 << item] > 0;
        if is_open {
            self.used |= 1 << item;
            self.row.push(item);
        }
        is_open
    }

    fn leave(&mut self, _: usize) {
        match self.row.pop() {
            Some(item) => self.used ^= 1 << item,
            None => self.has_size = false,
        }
    }

    fn toward(&self, row: &[usize]) -> Option<usize> {
        if self.has_size { row.get(self.row.len()).copied() } else { Some(row.len()) }
    }

    fn is_counted(&self) -> bool {
        true
    }

    fn count(&mut self) -> BigUint {
        self.table.1[self.used].into()
    }
}
