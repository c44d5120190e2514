//! A number for each tuple, so that facts about tuples fit in plain arrays. A **tuple** is one
//! value from each of a few lists, and the **strength** says how many: at 2, the tuples are pairs.
//!
//! The values of all the lists are numbered in one run, and a tuple's ascend. Tuples are counted in
//! the order of their last values, so a tuple's number is a sum with one term for each value: the
//! tuples of that length that end in an earlier value. For lists a,b and c,d and e,f the pair `d e`
//! has the terms 3 (a, b and c come before d) and 4 (the pairs that end in c or d), and is number 7.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;

pub(super) const MOST_STRENGTH: usize = 6;

/// A value of some list.
pub(super) type Item = u32;
/// Stands in a row for a value that is still to be chosen.
pub(super) const OPEN: Item = Item::MAX;
/// A value from each list.
pub(super) type Row = Vec<Item>;
/// Only as many of its first values count as the strength says.
pub(super) type Tuple = [Item; MOST_STRENGTH];

pub(super) struct Tuples {
    pub(super) strength: usize,
    pub(super) lists: Vec<Range<Item>>,
    pub(super) len: usize,
    /// The tuples in one row.
    pub(super) in_a_row: usize,
    list_of: Vec<u16>,
    /// For each place in a tuple, the term of each value.
    terms: Vec<Vec<usize>>,
}

/// How many tuples there are of each strength from 0, in lists of these sizes.
pub(super) fn counts(sizes: impl Iterator<Item = usize>) -> [u128; MOST_STRENGTH + 1] {
    let mut counts = std::array::from_fn(|strength| u128::from(strength == 0));
    for size in sizes {
        (0..MOST_STRENGTH).rev().for_each(|at| counts[at + 1] += counts[at] * size as u128);
    }
    counts
}

impl Tuples {
    pub(super) fn new(sizes: &[usize], strength: usize) -> Self {
        let (mut lists, mut list_of) = (Vec::new(), Vec::new());
        let (mut terms, mut before) = (vec![Vec::new(); strength], vec![0; strength + 1]);
        before[0] = 1;
        for (list, &size) in (0..).zip(sizes) {
            lists.push(list_of.len() as Item..(list_of.len() + size) as Item);
            list_of.resize(list_of.len() + size, list);
            for at in (0..strength).rev() {
                terms[at].extend((0..size).map(|value| before[at + 1] + value * before[at]));
                before[at + 1] += size * before[at];
            }
        }
        let in_a_row = counts(sizes.iter().map(|_| 1))[strength] as usize;
        Self { strength, lists, len: before[strength], in_a_row, list_of, terms }
    }

    /// The lists from the longest to the shortest, and their sizes in that order.
    pub(super) fn longest_first(&self) -> (Vec<usize>, Vec<usize>) {
        self.lists.iter().map(Range::len).enumerate().sorted_by_key(|it| Reverse(it.1)).unzip()
    }

    #[inline]
    pub(super) fn list_of(&self, item: Item) -> usize {
        self.list_of[item as usize].into()
    }

    #[inline]
    pub(super) fn term(&self, place: usize, item: Item) -> usize {
        self.terms[place][item as usize]
    }

    pub(super) fn tuple(&self, mut number: usize) -> Vec<Item> {
        let mut tuple = vec![0; self.strength];
        for (item, terms) in tuple.iter_mut().zip(&self.terms).rev() {
            *item = terms.partition_point(|&term| term <= number) as Item - 1;
            number -= terms[*item as usize];
        }
        tuple
    }

    /// Visits each tuple among `items`, which ascend, and its number.
    #[inline]
    pub(super) fn each(&self, items: &[Item], mut visit: impl FnMut(usize, &Tuple)) {
        let mut visit = |number, tuple: &mut Tuple| visit(number, tuple);
        self.fill(items, 0..self.strength, 0, &mut Tuple::default(), &mut visit);
    }

    /// Visits each tuple that has a gap for a list between the items `below` and those `above`. The
    /// visitor gets the sum of the other terms, and the place of the gap.
    #[inline]
    pub(super) fn each_around(
        &self,
        (below, above): (&[Item], &[Item]),
        mut visit: impl FnMut(usize, usize, &mut Tuple),
    ) {
        for gap in 0..self.strength {
            let mut with_lower = |sum, tuple: &mut Tuple| {
                self.fill(below, 0..gap, sum, tuple, &mut |sum, tuple| visit(sum, gap, tuple));
            };
            self.fill(above, gap + 1..self.strength, 0, &mut Tuple::default(), &mut with_lower);
        }
    }

    /// Fills some places of `tuple` from `items` in every way.
    #[inline]
    fn fill(
        &self,
        items: &[Item],
        places: Range<usize>,
        sum: usize,
        tuple: &mut Tuple,
        visit: &mut impl FnMut(usize, &mut Tuple),
    ) {
        let Some(last) = places.clone().last() else { return visit(sum, tuple) };
        let terms = &self.terms[last];
        for (at, &item) in items.iter().enumerate().skip(places.len() - 1) {
            tuple[last] = item;
            let sum = sum + terms[item as usize];
            match places.len() {
                1 => visit(sum, tuple),
                _ => self.fill(&items[..at], places.start..last, sum, tuple, visit),
            }
        }
    }
}

/// The values that a row has so far.
pub(super) fn chosen(row: &[Item]) -> Vec<Item> {
    row.iter().copied().filter(|&item| item != OPEN).collect()
}
