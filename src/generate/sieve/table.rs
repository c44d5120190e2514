//! The table: for each state of the graph, the sums of the endings that complete a row from it.
//!
//! It is filled from the end of a row backwards. If memory runs out on the way, the states near the
//! end still have their sums, and a search through the earlier ones meets them in the middle.

use std::ops::Range;
use std::sync::Arc;

use num_integer::Integer;

use super::cursor::{Situation, Tree};
use super::graph::{DEAD, END, Edge, Graph, START};
use super::problem::{Problem, Unit};
use super::reach::{NO_SUMS, Summed, widened};
use super::sums::Sums;
use crate::error::Result;
use crate::generate::count::holding;
use crate::generate::rule::Values;
use crate::generate::{BigUint, Ranges};
use crate::progress::Progress;

/// A table of up to this many bytes is finished even if a search would be quicker.
const SMALL: usize = 32 << 20;
/// One step of a search takes about as long as filling in this many sums.
const SUMS_A_STEP: f64 = 8.0;

pub(super) struct Tables {
    problem: Problem,
    graph: Graph,
    /// Empty if sums do not matter.
    values: Arc<[i64]>,
    wanted: Ranges,
    /// The lowest and the highest sum of each state's endings.
    extremes: Vec<(i64, i64)>,
    sums: Vec<Option<Sums>>,
    /// An upper bound on the steps that a search must take. It is 0 if every state has its sums.
    pub(super) steps_left: f64,
    /// Whether the table was left unfinished only because a search is quicker.
    pub(super) prefers_search: bool,
}

/// What a table is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum TableUse {
    Listing,
    /// As for listing, with every draw counted.
    Drawing,
    /// Only the sums of whole rows are kept to the end, which takes far less memory.
    Counting(Unit),
    /// As for counting, with sums even if no rule is about them.
    Charting(Unit),
    /// Only the graph is wanted, with items of different values apart.
    Bounding,
}

#[inline]
fn value_of(edge: &Edge, values: &[i64]) -> i64 {
    edge.item().and_then(|item| values.get(item)).copied().unwrap_or(0)
}

impl Tables {
    /// None if the graph alone would take over `budget` bytes.
    pub(super) fn new(
        problem: &Problem,
        purpose: TableUse,
        budget: usize,
        progress: &Progress,
    ) -> Result<Option<Self>> {
        let (unit, wanted) = match (purpose, problem.sums()) {
            (TableUse::Listing, wanted) => (Unit::Rows, wanted),
            (TableUse::Drawing, wanted) => (Unit::Draws, wanted),
            (TableUse::Counting(unit), wanted) => (unit, wanted),
            (TableUse::Bounding, _) => (Unit::Rows, Some(Ranges::all())),
            (TableUse::Charting(unit), wanted) => (unit, wanted.or(Some(Ranges::all()))),
        };
        let values = if wanted.is_some() { problem.values.clone() } else { Arc::default() };
        let Some(graph) = Graph::new(problem, &values, unit, budget, progress)? else {
            return Ok(None);
        };
        let states = graph.order.len();
        let mut tables = Self {
            problem: problem.clone(),
            graph,
            values,
            wanted: wanted.unwrap_or_else(Ranges::all),
            extremes: Vec::new(),
            sums: std::iter::repeat_with(|| None).take(states).collect(),
            steps_left: 0.0,
            prefers_search: false,
        };
        tables.extremes = tables.extremes_of(&tables.values);
        tables.graph.bypass(|state| tables.extremes[state as usize] == NO_SUMS);
        if purpose != TableUse::Bounding {
            tables.fill(purpose, budget, progress)?;
        }
        Ok(Some(tables))
    }

    #[inline]
    fn value(&self, edge: &Edge) -> i64 {
        value_of(edge, &self.values)
    }

    /// The lowest and the highest sum of these values over each state's endings.
    fn extremes_of(&self, values: &[i64]) -> Vec<(i64, i64)> {
        let mut extremes = vec![NO_SUMS; self.sums.len()];
        extremes[END as usize] = (0, 0);
        for &state in self.graph.order.iter().rev() {
            for edge in self.graph.edges(state) {
                let (own, next) = (extremes[state as usize], extremes[edge.to as usize]);
                extremes[state as usize] = widened(own, next, value_of(edge, values));
            }
        }
        extremes
    }

    /// For each state, the starts of rows that lead to it: their lowest and highest sum, and
    /// roughly their number.
    fn starts(&self) -> Vec<((i64, i64), f64)> {
        let mut starts = vec![(NO_SUMS, 0.0); self.sums.len()];
        starts[START as usize] = ((0, 0), 1.0);
        for &state in &self.graph.order {
            let (sums, many) = starts[state as usize];
            for edge in self.graph.edges(state) {
                let (known, count) = starts[edge.to as usize];
                let items = self.graph.weights[edge.weight as usize][0] as f64;
                starts[edge.to as usize] =
                    (widened(known, sums, self.value(edge)), count + many * items);
            }
        }
        starts
    }

    fn fill(&mut self, purpose: TableUse, budget: usize, progress: &Progress) -> Result<()> {
        let (starts, order) = (self.starts(), &self.graph.order);
        let (lowest, highest) = self.wanted.ends().unwrap_or(NO_SUMS);
        let (mut steps, mut total, mut users) = (Vec::new(), 0.0, vec![0u32; order.len()]);
        for &state in order {
            total += starts[state as usize].1 * self.graph.edges(state).len() as f64;
            steps.push(total);
            self.graph.edges(state).iter().for_each(|edge| users[edge.to as usize] += 1);
        }

        let (mut bytes, mut filled) = (self.graph.bytes(), 0);
        self.sums[END as usize] = Some(Sums::one());
        progress.start(order.len() as u64);
        for (&state, &steps) in order.iter().zip(&steps).rev().filter(|pair| *pair.0 != END) {
            progress.advance(1)?;
            // An ending is of no use if no start can bring it to a wanted sum.
            let (low, high) = starts[state as usize].0;
            let useful = (lowest.saturating_sub(high), highest.saturating_sub(low));
            let edges = self.graph.edges(state);
            self.prefers_search = purpose == TableUse::Listing
                && bytes > SMALL
                && steps * SUMS_A_STEP < filled as f64;
            let slices = edges.iter().filter_map(|edge| {
                let weight = &self.graph.weights[edge.weight as usize];
                self.sums[edge.to as usize].as_ref()?.slice(self.value(edge), weight, useful)
            });
            let room = if self.prefers_search { 0 } else { budget.saturating_sub(bytes) };
            let Some(sums) = Sums::of(&slices.collect::<Vec<_>>(), room) else {
                self.steps_left = steps.max(1.0);
                break;
            };
            (bytes, filled) = (bytes + sums.bytes(), filled + sums.len());
            self.sums[state as usize] = Some(sums);
            let frees = matches!(purpose, TableUse::Counting(_) | TableUse::Charting(_));
            for edge in edges.iter().filter(|_| frees && state != START) {
                users[edge.to as usize] -= 1;
                let spent = self.sums[edge.to as usize].take_if(|_| users[edge.to as usize] == 0);
                bytes = bytes.saturating_sub(spent.map_or(0, |sums| sums.bytes()));
            }
        }
        Ok(())
    }

    /// As if memory had run out with `tenths` tenths of the states still to fill.
    #[cfg(test)]
    pub(super) fn cut_short(mut self, tenths: usize) -> Self {
        let unfilled = &self.graph.order[..((self.sums.len() - 2) * tenths).div_ceil(10)];
        unfilled.iter().for_each(|&state| self.sums[state as usize] = None);
        self
    }

    /// The endings from `state` that suit a start with this sum. None if the state has no sums yet.
    fn count_from(&self, state: u32, sum: i64) -> Option<BigUint> {
        Some(self.sums[state as usize].as_ref()?.count(sum, &self.wanted))
    }

    /// None unless the table is finished.
    pub(super) fn count(&self) -> Option<BigUint> {
        self.count_from(START, 0)
    }

    /// The count of each size, smallest first. None unless the table is finished.
    pub(super) fn count_of_each_size(&self) -> Option<impl Iterator<Item = BigUint>> {
        self.sums[START as usize].as_ref()?;
        Some(self.graph.edges(START).iter().map(|to| self.count_from(to.to, 0).unwrap_or_default()))
    }

    /// The row that draw `number` gives, in a finished table for drawing.
    ///
    /// A step stands for as many draws as its weight, times the endings after it. So the number
    /// picks a step, and dividing it gives one of the weight's ways and the number of an ending.
    pub(super) fn row_of_draw(&self, mut number: BigUint) -> Vec<usize> {
        let (mut state, mut sum, mut row) = (START, 0, Vec::new());
        let mut uses = vec![0; self.graph.classes.as_ref().map_or(0, |_| self.problem.items())];
        while let Some((edge, way)) = self.step_of_draw(state, sum, &mut number) {
            let item = match (edge.item(), &self.graph.classes) {
                (Some(like), Some(classes)) => {
                    // Each item that fits the label has a way for every copy that it has left.
                    let place = way / (self.problem.copies[like] - edge.label.1 as usize);
                    let mut fitting = self.problem.offered(row.len()).filter(|&item| {
                        self.problem.copies[item] > 0
                            && (classes.of(item, row.len()), uses[item]) == edge.label
                    });
                    let item = fitting.nth(place.try_into().unwrap_or(0)).unwrap_or(like);
                    uses[item] += u32::from(classes.is_scarce(item));
                    Some(item)
                }
                (item, _) => item,
            };
            row.extend(item);
            (state, sum) = (edge.to, sum + self.value(edge));
        }
        row
    }

    /// The step that a draw takes, and which of that step's ways. `number` becomes its ending's.
    fn step_of_draw(&self, state: u32, sum: i64, number: &mut BigUint) -> Option<(&Edge, BigUint)> {
        let steps = self.graph.edges(state).iter().map(|edge| {
            let endings = self.count_from(edge.to, sum + self.value(edge)).unwrap_or_default();
            let digits = self.graph.weights[edge.weight as usize].iter().rev();
            let draws = digits.fold(BigUint::ZERO, |high, &digit| (high << 64) + &endings * digit);
            ((edge, endings), draws)
        });
        let (edge, endings) = holding(number, steps)?;
        let (way, ending) = number.div_rem(&endings);
        *number = ending;
        Some((edge, way))
    }

    /// Each sum that some row has, ascending, with its count. None unless the table is finished.
    pub(super) fn each_sum(&self) -> Option<impl Iterator<Item = (i64, BigUint)>> {
        Some(self.sums[START as usize].as_ref()?.each(&self.wanted))
    }

    /// Whether a row may go on from `state`, after a start that adds up to `sum`.
    #[inline]
    fn is_open(&self, state: u32, sum: i64) -> bool {
        let (low, high) = self.extremes[state as usize];
        low <= high
            && self.wanted.meets(sum + low, sum + high)
            && self.sums[state as usize].as_ref().is_none_or(|sums| sums.reaches(sum, &self.wanted))
    }
}

/// Walks the graph with real items instead of classes. In an ordered row, each choice after the
/// first is an item. Any other choice is an index into the current state's edges.
#[derive(Clone)]
pub(super) struct TableWalk {
    tables: Arc<Tables>,
    here: Stop,
    earlier: Vec<Stop>,
    row: Vec<usize>,
    /// How often the row has each scarce item.
    uses: Vec<u32>,
    /// The size that the first choice picked.
    size: usize,
}

#[derive(Clone, Copy)]
struct Stop {
    state: u32,
    sum: i64,
    /// The items in the row so far.
    len: usize,
}

impl TableWalk {
    pub(super) fn new(tables: Tables) -> Self {
        let uses = vec![0; tables.graph.classes.as_ref().map_or(0, |_| tables.problem.items())];
        let here = Stop { state: START, sum: 0, len: 0 };
        Self { tables: Arc::new(tables), here, earlier: Vec::new(), row: Vec::new(), uses, size: 0 }
    }

    fn picks_items(&self) -> bool {
        self.tables.graph.classes.is_some() && self.here.state != START
    }
}

impl Tree for TableWalk {
    fn row(&self) -> &[usize] {
        &self.row
    }

    fn is_row(&self) -> bool {
        self.here.state == END
    }

    fn choices(&self) -> Range<usize> {
        match self.picks_items() && !self.is_row() {
            true => self.tables.problem.offered(self.row.len()),
            false => 0..self.tables.graph.edges(self.here.state).len(),
        }
    }

    fn enter(&mut self, choice: usize) -> bool {
        let Tables { graph, .. } = &*self.tables;
        let edges = graph.edges(self.here.state);
        let classes = graph.classes.as_ref().filter(|_| self.here.state != START);
        let (edge, item) = match classes {
            None => (&edges[choice], edges[choice].item()),
            Some(classes) => {
                let label = (classes.of(choice, self.row.len()), self.uses[choice]);
                let Ok(at) = edges.binary_search_by_key(&label, |edge| edge.label) else {
                    return false;
                };
                (&edges[at], Some(choice))
            }
        };
        let sum = self.here.sum + self.tables.value(edge);
        if edge.to == DEAD || !self.tables.is_open(edge.to, sum) {
            return false;
        } else if classes.is_some_and(|classes| classes.is_scarce(choice)) {
            self.uses[choice] += 1;
        }
        if self.here.state == START {
            self.size = self.tables.problem.sizes.start() + choice;
        }
        self.row.extend(item);
        self.earlier.push(self.here);
        self.here = Stop { state: edge.to, sum, len: self.row.len() };
        true
    }

    fn leave(&mut self, choice: usize) {
        self.here = self.earlier.pop().unwrap_or(self.here);
        self.row.truncate(self.here.len);
        if self.picks_items() {
            self.uses[choice] = self.uses[choice].saturating_sub(1);
        }
    }

    fn toward(&self, row: &[usize]) -> Option<usize> {
        if self.here.state == START {
            return row.len().checked_sub(*self.tables.problem.sizes.start());
        }
        let wanted = *row.get(self.row.len())?;
        if self.picks_items() {
            return Some(wanted);
        }
        let offered = self.tables.graph.edges(self.here.state)[0].item()?;
        (wanted >= offered).then_some(usize::from(wanted > offered))
    }

    fn is_counted(&self) -> bool {
        self.tables.sums[self.here.state as usize].is_some()
    }

    fn count(&mut self) -> BigUint {
        self.tables.count_from(self.here.state, self.here.sum).unwrap_or_default()
    }

    fn situation(&self) -> Option<Situation> {
        Some((self.here.state, self.here.sum))
    }
}

impl Summed for TableWalk {
    type Extremes = Vec<(i64, i64)>;

    fn extremes(&self, values: &Values, _: bool) -> Self::Extremes {
        self.tables.extremes_of(values)
    }

    fn ends(&self, extremes: &Self::Extremes) -> (i64, i64) {
        extremes[self.here.state as usize]
    }

    fn left_and_from(&self) -> (usize, usize) {
        let Tables { graph, problem, .. } = &*self.tables;
        let offered = graph.edges(self.here.state).first().and_then(Edge::item);
        let from = offered.filter(|_| graph.classes.is_none());
        (self.size - self.row.len(), from.unwrap_or(problem.offered(self.row.len()).start))
    }
}
