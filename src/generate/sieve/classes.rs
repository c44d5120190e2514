//! Classes: items that no rule tells apart.
//!
//! In an ordered row it matters only how many of each class have been used, not which. So the
//! arrangements of 52 cards with a rule about two of them have hundreds of states, not 2^52.

use std::collections::HashMap;
use std::hash::Hash;

use itertools::Itertools;

use super::problem::{Form, Problem, Unit};
use crate::generate::rule::Condition;

#[derive(Debug)]
pub(super) struct Classes {
    usual: Vec<u32>,
    /// A `fixed` rule puts an item in a class of its own before this position.
    alone_before: Vec<usize>,
    /// Whether the uses of each item must be counted, because it can run out.
    is_scarce: Vec<bool>,
}

/// A class that may stand at some position.
pub(super) struct Class {
    pub(super) class: u32,
    /// Any one item of the class, and the number of items in the class.
    pub(super) item: usize,
    pub(super) items: usize,
}

impl Classes {
    pub(super) fn new(problem: &Problem, values: &[i64], unit: Unit) -> Self {
        let (items, longest) = (0..problem.items(), *problem.sizes.end());
        let copies = |item: usize| match unit {
            Unit::Rows => problem.most_uses(item).min(longest),
            Unit::Draws => problem.copies[item],
        };
        let runs_out = problem.form == Form::Arrange && !problem.repeat;
        let is_scarce = |item| runs_out && (unit == Unit::Draws || copies(item) < longest);

        let usual = alike(problem, |item| (copies(item), values.get(item)));
        let mut alone_before = vec![0; items.len()];
        for leaf in problem.leaves() {
            let Condition::Fixed(_, homes) = leaf else { continue };
            for (position, &item) in homes.iter().enumerate().take(longest) {
                alone_before[item] = alone_before[item].max(position + 1);
            }
        }
        Self { usual, alone_before, is_scarce: items.map(is_scarce).collect() }
    }

    #[inline]
    pub(super) fn of(&self, item: usize, position: usize) -> u32 {
        if position < self.alone_before[item] { u32::MAX - item as u32 } else { self.usual[item] }
    }

    /// What `class` has become by `position`. Only a class that a `fixed` rule made for one item
    /// changes, when that item rejoins its usual class.
    pub(super) fn later(&self, class: u32, position: usize) -> u32 {
        let item = (u32::MAX - class) as usize;
        if item < self.usual.len() { self.of(item, position) } else { class }
    }

    #[inline]
    pub(super) fn is_scarce(&self, item: usize) -> bool {
        self.is_scarce[item]
    }

    /// The classes that may stand at `position`, in ascending order.
    pub(super) fn available(&self, problem: &Problem, position: usize) -> Vec<Class> {
        let stocked = problem.offered(position).filter(|&item| problem.copies[item] > 0);
        let sorted = stocked.map(|item| (self.of(item, position), item)).sorted_unstable();
        let classes = sorted.dedup_by_with_count(|a, b| a.0 == b.0);
        classes.map(|(items, (class, item))| Class { class, item, items }).collect()
    }
}

/// A number for each item. Two share one if they have the same `key` and no rule tells them apart.
/// A `fixed` rule is left to the caller.
pub(super) fn alike<K: Hash + Eq>(problem: &Problem, key: impl Fn(usize) -> K) -> Vec<u32> {
    let (items, mut known) = (0..problem.items(), HashMap::new());
    let mut classes = items.clone().map(|item| number(&mut known, key(item))).collect_vec();
    let mut unused = known.len() as u32;
    let mut divide = |items: &mut dyn Iterator<Item = (usize, i64)>| {
        let mut known = HashMap::new();
        for (item, value) in items {
            classes[item] = unused + number(&mut known, (classes[item], value));
        }
        unused += known.len() as u32;
    };
    for leaf in problem.leaves() {
        match leaf {
            Condition::Fixed(..) => {}
            Condition::Sum(_, values)
            | Condition::Gap(_, values)
            | Condition::Alike(_, _, values) => divide(&mut values.iter().copied().enumerate()),
            Condition::Grouped(_, groups) => {
                divide(&mut groups.iter().map(|group| group.map_or(-1, i64::from)).enumerate())
            }
            _ => leaf.sets().iter().for_each(|set| divide(&mut set.iter().map(|&item| (item, 0)))),
        }
    }
    classes
}

/// Numbers keys from 0, in the order in which they first come.
fn number<K: Hash + Eq>(known: &mut HashMap<K, u32>, key: K) -> u32 {
    let next = known.len() as u32;
    *known.entry(key).or_insert(next)
}
