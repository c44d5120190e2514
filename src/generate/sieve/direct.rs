//! The tree of a list that has too many states even for a graph. It runs the rules on each partial
//! row, and turns back as soon as a rule has failed or no wanted sum is in reach.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::checks::{Checks, Prefix};
use super::cursor::Tree;
use super::problem::{Form, Problem};
use crate::generate::{BigUint, Ranges};

struct Given {
    problem: Problem,
    checks: Checks,
    sums: Option<Ranges>,
    /// The items from the lowest value to the highest, if sums matter.
    by_value: Vec<usize>,
    /// How often a row may take each item and those after it.
    most_uses_from: Vec<usize>,
    /// In `cross`, the lowest and highest sum of each list and those after it.
    extremes_from: Vec<(i64, i64)>,
}

/// The first choice is a size, and each later one an item.
#[derive(Clone)]
pub(super) struct DirectWalk {
    given: Arc<Given>,
    /// The size of the row, or None at the root.
    size: Option<usize>,
    row: Vec<usize>,
    uses: Vec<usize>,
    /// The slots of every node on the path below the root, end to end. Each node has `width` of
    /// them.
    slots: Vec<u32>,
    width: usize,
}

impl DirectWalk {
    pub(super) fn new(problem: &Problem) -> Self {
        let (checks, sums, values) = (Checks::new(problem), problem.sums(), &problem.values);
        let by_value = (0..values.len()).sorted_by_key(|&item| values[item]).collect();
        let mut extremes_from = Vec::new();
        if let (Form::Cross(starts), Some(_)) = (&problem.form, &sums) {
            let mut rest = (0, 0);
            for (&end, &start) in starts.iter().rev().tuple_windows() {
                let list = values[start..end].iter();
                let (low, high) = list.minmax().into_option().unwrap_or((&0, &0));
                rest = (rest.0 + low, rest.1 + high);
                extremes_from.push(rest);
            }
            extremes_from.reverse();
        }
        let (width, uses) = (checks.start().len(), vec![0; problem.items()]);
        let (problem, most_uses_from) =
            (problem.clone(), problem.most_uses_from(0..problem.items()));
        let given =
            Arc::new(Given { problem, checks, sums, by_value, most_uses_from, extremes_from });
        Self { given, size: None, row: Vec::new(), uses, slots: Vec::new(), width }
    }

    /// No later item is lower than this.
    fn lowest(&self) -> usize {
        match self.given.problem.form {
            Form::Choose => self.row.last().copied().unwrap_or(0),
            _ => self.given.problem.offered(self.row.len()).start,
        }
    }

    /// The sum of the first `left` copies that may still be taken, going through `items`.
    fn sum_of_first<'a>(&self, items: impl Iterator<Item = &'a usize>, mut left: usize) -> i64 {
        let (problem, from, mut sum) = (&self.given.problem, self.lowest(), 0);
        for &item in items.filter(|&&item| item >= from) {
            let times = (problem.most_uses(item) - self.uses[item]).min(left);
            (sum, left) = (sum + problem.values[item] * times as i64, left - times);
            if left == 0 {
                break;
            }
        }
        sum
    }

    fn reaches(&self, sums: &Ranges, left: usize) -> bool {
        let Given { problem, by_value, extremes_from, .. } = &*self.given;
        let (low, high) = match problem.form {
            _ if left == 0 => (0, 0),
            Form::Cross(_) => extremes_from[self.row.len()],
            _ => (
                self.sum_of_first(by_value.iter(), left),
                self.sum_of_first(by_value.iter().rev(), left),
            ),
        };
        let sum: i64 = self.row.iter().map(|&item| problem.values[item]).sum();
        sums.meets(sum + low, sum + high)
    }

    fn is_open(&mut self, size: usize) -> bool {
        let (given, position, from) = (&*self.given, self.row.len(), self.lowest());
        let (left, newest) = (size - position, self.slots.len() - self.width);
        let spent = self.uses.get(from).filter(|_| given.problem.form == Form::Choose);
        let prefix = Prefix { position, left, from, row: &self.row };
        given.most_uses_from[from] >= left + spent.unwrap_or(&0)
            && given.checks.settle(&mut self.slots[newest..], &prefix)
            && given.sums.as_ref().is_none_or(|sums| self.reaches(sums, left))
    }
}

impl Tree for DirectWalk {
    fn row(&self) -> &[usize] {
        &self.row
    }

    fn is_row(&self) -> bool {
        self.size == Some(self.row.len())
    }

    fn choices(&self) -> Range<usize> {
        let problem = &self.given.problem;
        match self.size {
            None => *problem.sizes.start()..problem.sizes.end() + 1,
            Some(_) if self.is_row() => 0..0,
            Some(_) => self.lowest()..problem.offered(self.row.len()).end,
        }
    }

    fn enter(&mut self, choice: usize) -> bool {
        if self.size.is_none() {
            self.slots = self.given.checks.start();
        } else if self.uses[choice] == self.given.problem.most_uses(choice) {
            return false;
        } else {
            let end = self.slots.len();
            self.slots.extend_from_within(end - self.width..);
            self.given.checks.read(&mut self.slots[end..], self.row.len(), choice);
            self.row.push(choice);
            self.uses[choice] += 1;
        }
        let size = *self.size.get_or_insert(choice);
        self.is_open(size) || {
            self.leave(choice);
            false
        }
    }

    fn leave(&mut self, _: usize) {
        self.slots.truncate(self.slots.len() - self.width);
        match self.row.pop() {
            Some(item) => self.uses[item] -= 1,
            None => self.size = None,
        }
    }

    fn toward(&self, row: &[usize]) -> Option<usize> {
        if self.size.is_none() { Some(row.len()) } else { row.get(self.row.len()).copied() }
    }

    fn is_counted(&self) -> bool {
        self.is_row()
    }

    fn count(&mut self) -> BigUint {
        BigUint::ONE
    }
}
