//! Every state that the start of a row can be in, and the steps between them.
//!
//! A row is a path from [`START`] to [`END`]. The first step picks its size. In `choose` each
//! later step takes the next item or passes it over; in an ordered row it takes an item of one
//! class. A state does not hold the sum so far, which [`super::sums`] deals with.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::checks::{Checks, Prefix};
use super::classes::{Class, Classes};
use super::problem::{Form, Problem, Unit};
use crate::error::Result;
use crate::generate::BigUint;
use crate::generate::rule::Condition;
use crate::progress::Progress;

pub(super) const START: u32 = 0;
pub(super) const END: u32 = 1;
/// The state from which no row can be finished.
pub(super) const DEAD: u32 = 2;
const NO_ITEM: u32 = u32::MAX;
/// The bytes that a state takes beside its key and its steps: its share of the map and of the
/// arrays that are built later.
const STATE_BYTES: usize = 120;

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub(super) to: u32,
    item: u32,
    /// In an ordered row, the class of the item taken, and how often that item was used before.
    pub(super) label: (u32, u32),
    /// Which of [`Graph::weights`] says how many steps this one stands for.
    pub(super) weight: u32,
}

impl Edge {
    /// The item that it takes, or any item of the class.
    #[inline]
    pub(super) fn item(&self) -> Option<usize> {
        (self.item != NO_ITEM).then_some(self.item as usize)
    }
}

pub(super) struct Graph {
    edges: Vec<Edge>,
    /// Where each state's edges start.
    starts: Vec<u32>,
    /// The states, each before those that it leads to.
    pub(super) order: Vec<u32>,
    /// The edges' weights, each a big number in 64-bit digits, the lowest first.
    pub(super) weights: Vec<Vec<u64>>,
    /// None in `choose`.
    pub(super) classes: Option<Classes>,
}

impl Graph {
    /// None if it would take over `budget` bytes. `values` is empty if sums do not matter.
    pub(super) fn new(
        problem: &Problem,
        values: &[i64],
        unit: Unit,
        budget: usize,
        progress: &Progress,
    ) -> Result<Option<Self>> {
        // A cycle depends on the whole row, so no two starts would share a state.
        let has_cycles = problem.leaves().any(|leaf| matches!(leaf, Condition::Cycle(_)));
        if has_cycles || problem.items().saturating_add(*problem.sizes.end()) > budget / 40 {
            return Ok(None);
        }
        let classes = (problem.form != Form::Choose).then(|| Classes::new(problem, values, unit));
        let mut builder = Builder::new(problem, unit);
        let mut starts = vec![0];
        for size in problem.sizes.clone() {
            let mut state = State { left: size, slots: builder.checks.start(), ..State::default() };
            builder.add_edge(&mut state, None, (0, 0), 0);
            if builder.bytes() > budget {
                return Ok(None);
            }
        }
        starts.extend([builder.edges.len() as u32; 3]);
        let (mut state, mut next, mut available) =
            (State::default(), State::default(), HashMap::new());
        while let Some(key) = builder.keys.get(starts.len() - 1) {
            state.read(key, builder.slots);
            match &classes {
                None => builder.take_or_pass(&state, &mut next),
                Some(classes) => {
                    let available = available.entry(state.position).or_insert_with(|| {
                        let available = classes.available(problem, state.position);
                        builder.key_bytes += size_of_val(&available[..]);
                        available
                    });
                    builder.take_each(classes, available, &state, &mut next);
                }
            }
            starts.push(builder.edges.len() as u32);
            progress.check()?;
            if builder.bytes() > budget {
                return Ok(None);
            }
        }
        let Builder { keys, mut edges, weights, .. } = builder;
        let inner = (DEAD + 1..keys.len() as u32).sorted_by_cached_key(|&state| {
            let key = &keys[state as usize];
            (key[1], Reverse(key[0]))
        });
        let order = [START].into_iter().chain(inner).chain([END, DEAD]).collect();
        let weights = weights.into_iter().sorted_by_key(|weight| weight.1);
        let weights = weights.map(|weight| weight.0.to_u64_digits()).collect();
        edges.shrink_to_fit();
        Ok(Some(Self { edges, starts, order, weights, classes }))
    }

    #[inline]
    pub(super) fn edges(&self, state: u32) -> &[Edge] {
        let state = state as usize;
        &self.edges[self.starts[state] as usize..self.starts[state + 1] as usize]
    }

    /// In `choose`, lets each step go straight past the items that no row takes from there. Without
    /// this, a step between two rows may pass over every item.
    pub(super) fn bypass(&mut self, is_dead: impl Fn(u32) -> bool) {
        for &state in self.order.iter().rev().filter(|_| self.classes.is_none()) {
            for at in self.starts[state as usize]..self.starts[state as usize + 1] {
                if let [take, pass] = *self.edges(self.edges[at as usize].to)
                    && is_dead(take.to)
                    && pass.weight == 0
                {
                    self.edges[at as usize].to = pass.to;
                }
            }
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.edges[..]) + self.order.len() * STATE_BYTES
    }
}

#[derive(Default)]
struct State {
    left: usize,
    /// The lowest item that may still come, and in `choose` how often that item has been taken.
    from: usize,
    used: usize,
    /// The position in the row, capped at [`Checks::horizon`] so that later positions share states.
    position: usize,
    slots: Vec<u32>,
    /// In `choose`, the row so far if a rule needs it. In an ordered row, sorted triples of a
    /// class, a number of uses, and how many of the class's items have been used that often.
    taken: Vec<usize>,
}

impl State {
    fn write(&self, key: &mut Vec<u32>) {
        key.clear();
        key.extend([self.left, self.from, self.used, self.position].map(|number| number as u32));
        key.extend(&self.slots);
        key.extend(self.taken.iter().map(|&number| number as u32));
    }

    fn read(&mut self, key: &[u32], slots: usize) {
        [self.left, self.from, self.used, self.position] = [0, 1, 2, 3].map(|at| key[at] as usize);
        key[4..4 + slots].clone_into(&mut self.slots);
        self.taken.clear();
        self.taken.extend(key[4 + slots..].iter().map(|&number| number as usize));
    }

    /// Like `clone_from`, with no allocation.
    fn copy(&mut self, other: &Self) {
        Self { left: self.left, from: self.from, used: self.used, position: self.position, .. } =
            *other;
        self.slots.clone_from(&other.slots);
        self.taken.clone_from(&other.taken);
    }

    fn triples(&self) -> &[[usize; 3]] {
        self.taken.as_chunks().0
    }

    /// Changes how many items of `class` have been used `uses` times.
    fn add(&mut self, class: usize, uses: usize, items: isize) {
        match self.triples().binary_search_by_key(&[class, uses], |triple| [triple[0], triple[1]]) {
            Ok(at) => match self.taken[at * 3 + 2].wrapping_add_signed(items) {
                0 => _ = self.taken.drain(at * 3..at * 3 + 3),
                items => self.taken[at * 3 + 2] = items,
            },
            Err(at) => _ = self.taken.splice(at * 3..at * 3, [class, uses, items as usize]),
        }
    }
}

struct Builder<'a> {
    problem: &'a Problem,
    unit: Unit,
    checks: Checks,
    slots: usize,
    horizon: usize,
    /// How often a row may take each item and those after it.
    most_uses_from: Vec<usize>,
    keys: Vec<Rc<[u32]>>,
    states: FxHashMap<Rc<[u32]>, u32>,
    key: Vec<u32>,
    key_bytes: usize,
    edges: Vec<Edge>,
    weights: HashMap<BigUint, u32>,
}

impl<'a> Builder<'a> {
    fn new(problem: &'a Problem, unit: Unit) -> Self {
        let checks = Checks::new(problem);
        Self {
            problem,
            unit,
            slots: checks.start().len(),
            horizon: if let Form::Cross(_) = problem.form { usize::MAX } else { checks.horizon() },
            checks,
            most_uses_from: problem.most_uses_from(0..problem.items()),
            keys: vec![Rc::default(); DEAD as usize + 1],
            states: FxHashMap::default(),
            key: Vec::new(),
            key_bytes: 0,
            edges: Vec::new(),
            weights: HashMap::from([(BigUint::ONE, 0)]),
        }
    }

    fn bytes(&self) -> usize {
        // A growing vector takes up to twice its length.
        self.key_bytes + 2 * size_of_val(&self.edges[..]) + self.keys.len() * STATE_BYTES
    }

    fn weight(&mut self, weight: BigUint) -> u32 {
        if weight == BigUint::ONE {
            return 0;
        }
        let (next, bytes) = (self.weights.len() as u32, 80 + weight.bits() as usize / 4);
        let at = *self.weights.entry(weight).or_insert(next);
        self.key_bytes += if at == next { bytes } else { 0 };
        at
    }

    fn add_edge(&mut self, to: &mut State, item: Option<usize>, label: (u32, u32), weight: u32) {
        let (to, item) = (self.number(to), item.map_or(NO_ITEM, |item| item as u32));
        if to != DEAD || item == NO_ITEM || self.problem.form == Form::Choose {
            self.edges.push(Edge { to, item, label, weight });
        }
    }

    /// Brings a state to its plainest form, and gives it a number if it has none.
    fn number(&mut self, state: &mut State) -> u32 {
        let State { left, from, used, position, .. } = *state;
        let is_choose = self.problem.form == Form::Choose;
        let prefix =
            Prefix { position, left, from, row: if is_choose { &state.taken } else { &[] } };
        if self.most_uses_from[from] < left.saturating_add(used)
            || !self.checks.settle(&mut state.slots, &prefix)
        {
            return DEAD;
        } else if left == 0 {
            return END;
        } else if is_choose && !self.checks.needs_row(&state.slots) {
            state.taken.clear();
        }
        state.position = position.min(self.horizon);
        state.write(&mut self.key);
        if let Some(&known) = self.states.get(&self.key[..]) {
            return known;
        }
        let (key, number) = (Rc::<[u32]>::from(&self.key[..]), self.keys.len() as u32);
        self.key_bytes += size_of_val(&*key);
        self.keys.push(key.clone());
        self.states.insert(key, number);
        number
    }

    fn take(&self, state: &State, item: usize, next: &mut State) {
        next.copy(state);
        self.checks.read(&mut next.slots, state.position, item);
        (next.left, next.position) = (state.left - 1, state.position + 1);
    }

    /// Adds the two steps of `choose`: take the item, or pass it over. When draws are counted, an
    /// item's weight goes on the step that leaves it, because only then is it known how often the
    /// row took it.
    fn take_or_pass(&mut self, state: &State, next: &mut State) {
        let (problem, item, is_weighed) = (self.problem, state.from, self.unit == Unit::Draws);
        let spare = problem.most_uses(item) - state.used;
        let mut ways = if spare == 0 { BigUint::ZERO } else { BigUint::ONE };
        if spare > 0 {
            self.take(state, item, next);
            next.taken.push(item);
            next.used += 1;
            if is_weighed && (spare == 1 || next.left == 0) {
                ways = problem.ways_to_take(item, next.used, next.left);
            }
            if spare == 1 || (!is_weighed && spare >= state.left) {
                (next.from, next.used) = (item + usize::from(spare == 1), 0);
            }
        }
        self.add_choice(next, Some(item), ways);
        next.copy(state);
        (next.from, next.used) = (item + 1, 0);
        let ways = is_weighed.then(|| problem.ways_to_take(item, state.used, state.left));
        self.add_choice(next, None, ways.unwrap_or(BigUint::ONE));
    }

    /// Adds a step of `choose` that stands for so many ways.
    fn add_choice(&mut self, to: &mut State, item: Option<usize>, ways: BigUint) {
        if ways == BigUint::ZERO {
            let item = item.map_or(NO_ITEM, |item| item as u32);
            return self.edges.push(Edge { to: DEAD, item, label: (0, 0), weight: 0 });
        }
        let weight = self.weight(ways);
        self.add_edge(to, item, (0, 0), weight);
    }

    /// The steps of an ordered row, in the order of their labels.
    fn take_each(
        &mut self,
        classes: &Classes,
        available: &[Class],
        state: &State,
        next: &mut State,
    ) {
        let (problem, mut triples) = (self.problem, state.triples());
        let is_cross = matches!(problem.form, Form::Cross(_));
        for &Class { class, item, items } in available {
            let own = triples.iter().take_while(|triple| triple[0] == class as usize).count();
            let (own, later) = triples.split_at(own);
            triples = later;
            let unused = items - own.iter().map(|triple| triple[2]).sum::<usize>();
            let uses =
                [(0, unused)].into_iter().chain(own.iter().map(|triple| (triple[1], triple[2])));
            for (uses, items) in
                uses.filter(|&(uses, items)| items > 0 && uses < problem.most_uses(item))
            {
                self.take(state, item, next);
                next.from = if is_cross { problem.offered(next.position).start } else { 0 };
                if classes.is_scarce(item) {
                    if uses > 0 {
                        next.add(class as usize, uses, -1);
                    }
                    next.add(class as usize, uses + 1, 1);
                }
                // An item that was in a class of its own may now join its usual one.
                let later = |class: usize| classes.later(class as u32, state.position + 1) as usize;
                while let Some(&[old, uses, _]) =
                    next.triples().iter().find(|t| later(t[0]) != t[0])
                {
                    next.add(old, uses, -1);
                    next.add(later(old), uses, 1);
                }
                let copies = if self.unit == Unit::Draws { problem.copies[item] - uses } else { 1 };
                let weight = self.weight(BigUint::from(items) * copies);
                self.add_edge(next, Some(item), (class, uses as u32), weight);
            }
        }
    }
}
