//! The tree of a list that has too many states even for a graph. It runs the rules on each partial
//! row, and turns back as soon as a rule has failed or no wanted sum is in reach.

use std::ops::Range;
use std::sync::Arc;

use super::checks::{Checks, Prefix};
use super::cursor::Tree;
use super::problem::{Form, Problem};
use super::reach::{Extremes, Grid, Reach, Rest, Summed};
use crate::generate::Ranges;
use crate::generate::rule::Values;

struct Given {
    problem: Problem,
    checks: Checks,
    /// The sums that are wanted and those that there are, if sums matter.
    sums: Option<(Ranges, Extremes, Grid)>,
    /// How often a row may take each item and those after it.
    most_uses_from: Vec<usize>,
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
    /// With `is_prepared` it takes some milliseconds to make, and finds an exact sum far sooner.
    pub(super) fn new(problem: &Problem, is_prepared: bool) -> Self {
        let (checks, values) = (Checks::new(problem), &problem.values);
        let sums = problem.sums().map(|wanted| {
            let grid = Grid::new(problem, values, is_prepared && wanted.is_bounded_twice());
            (wanted, Extremes::new(problem, values, is_prepared), grid)
        });
        let (width, uses) = (checks.start().len(), vec![0; problem.items()]);
        let (problem, most_uses_from) =
            (problem.clone(), problem.most_uses_from(0..problem.items()));
        let given = Arc::new(Given { problem, checks, sums, most_uses_from });
        Self { given, size: None, row: Vec::new(), uses, slots: Vec::new(), width }
    }

    /// A tree with no rows.
    pub(super) fn empty() -> Self {
        Self::new(&Problem::new(Form::Choose, &[], 1..=1), false)
    }

    /// No later item is lower than this.
    fn lowest(&self) -> usize {
        match self.given.problem.form {
            Form::Choose => self.row.last().copied().unwrap_or(0),
            _ => self.given.problem.offered(self.row.len()).start,
        }
    }

    fn rest(&self) -> Rest<'_> {
        let (position, lowest) = (self.row.len(), self.lowest());
        let problem = &self.given.problem;
        let is_spent = problem.form == Form::Choose
            && self.uses.get(lowest).is_some_and(|&uses| uses == problem.most_uses(lowest));
        let left = self.size.unwrap_or(position) - position;
        Rest { position, left, from: lowest + usize::from(is_spent), uses: &self.uses }
    }

    fn reaches(&self) -> bool {
        let Given { problem, sums: Some((wanted, extremes, grid)), .. } = &*self.given else {
            return true;
        };
        let (rest, sum) = (self.rest(), self.row.iter().map(|&item| problem.values[item]).sum());
        Reach { grid, sum, ends: extremes.of(problem, rest), left: rest.left, from: rest.from }
            .meets(wanted)
    }

    fn is_open(&mut self, size: usize) -> bool {
        let (given, position, from) = (&*self.given, self.row.len(), self.lowest());
        let (left, newest) = (size - position, self.slots.len() - self.width);
        let spent = self.uses.get(from).filter(|_| given.problem.form == Form::Choose);
        let prefix = Prefix { position, left, from, row: &self.row };
        given.most_uses_from[from] >= left + spent.unwrap_or(&0)
            && given.checks.settle(&mut self.slots[newest..], &prefix)
            && self.reaches()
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
}

impl Summed for DirectWalk {
    type Extremes = Extremes;

    fn extremes(&self, values: &Values, is_tabled: bool) -> Extremes {
        Extremes::new(&self.given.problem, values, is_tabled)
    }

    fn ends(&self, extremes: &Extremes) -> (i64, i64) {
        extremes.of(&self.given.problem, self.rest())
    }

    fn left_and_from(&self) -> (usize, usize) {
        let Rest { left, from, .. } = self.rest();
        (left, from)
    }
}
