//! Takes a row out of a suite, and changes values one at a time until nothing is missing again.
//!
//! Each change covers a missing tuple where that loses the least. A tuple gains weight while it is
//! missing, so the search turns to those that are hard to cover.

use super::draft::Draft;
use super::model::Model;
use super::rules::Rules;
use super::tuples::{Item, MOST_STRENGTH, OPEN, Row, Tuple, Tuples, chosen};
use crate::cover::worker::Worker;
use crate::error::Result;

/// A suite with more rows is left as it is.
pub(super) const MOST_SHRUNK: usize = u16::MAX as usize;
/// A value that has changed stays for so many changes.
const TABU: u64 = 3;

#[derive(Clone, Copy)]
struct Slot {
    /// How many rows hold the tuple.
    rows: u16,
    weight: u16,
    /// The places of those rows, joined by xor, which names the row if there is only one. If there is
    /// none, the tuple's place among the missing.
    place: u32,
}

/// Rows that are being worked on, and the numbers of the tuples that they still miss.
#[derive(Clone)]
pub(super) struct Attempt {
    pub(super) rows: Vec<Row>,
    missing: Vec<usize>,
}

impl Attempt {
    pub(super) fn from_suite(rows: Vec<Row>) -> Self {
        Self { rows, missing: Vec::new() }
    }
}

pub(super) struct Shrinker<'a> {
    tuples: &'a Tuples,
    rules: &'a Rules,
    /// The values that the first rows must keep.
    included: &'a [Row],
    rows: Vec<Row>,
    slots: Vec<Slot>,
    missing: Vec<(usize, Tuple)>,
    /// For each value of each row, the weight of the tuples that only it holds, and when it changed.
    losses: Vec<Vec<i64>>,
    changed: Vec<Vec<u64>>,
    changes: u64,
}

impl<'a> Shrinker<'a> {
    /// The steps that it takes to make one.
    pub(super) fn steps_to_start(rows: usize, tuples: &Tuples) -> u64 {
        (rows * tuples.in_a_row) as u64 * steps_to_look(tuples) + tuples.len as u64
    }

    pub(super) fn new(
        attempt: Attempt,
        Model { tuples, rules, included }: &'a Model,
        worker: &mut Worker,
    ) -> Result<Self> {
        let (count, lists) = (attempt.rows.len(), tuples.lists.len());
        let mut new = Self {
            tuples,
            rules,
            included,
            rows: attempt.rows,
            slots: vec![Slot { rows: 0, weight: 1, place: u32::MAX }; tuples.len],
            missing: Vec::new(),
            losses: vec![vec![0; lists]; count],
            changed: vec![vec![0; lists]; count],
            changes: TABU,
        };
        for at in 0..count {
            tuples.each(&new.rows[at].clone(), |number, tuple| new.hold(at, number, tuple));
            worker.spend(Self::steps_to_start(count, tuples) / count as u64)?;
        }
        for number in attempt.missing {
            let mut tuple = Tuple::default();
            tuple[..tuples.strength].copy_from_slice(&tuples.tuple(number));
            new.miss(number, &tuple);
        }
        Ok(new)
    }

    /// Works until the worker has spent `until`, or there are only `fewest` rows. Returns the
    /// smallest whole suite on the way, if it made one, and where it stopped.
    pub(super) fn run(
        mut self,
        fewest: usize,
        until: u64,
        worker: &mut Worker,
    ) -> Result<(Option<Vec<Row>>, Attempt)> {
        let (mut smallest, mut is_new) = (None, false);
        loop {
            if self.missing.is_empty() {
                smallest = is_new.then(|| self.rows.clone());
                if self.rows.len() <= fewest.max(self.included.len()).max(1) {
                    break;
                }
                self.drop_a_row(worker)?;
            } else if worker.spent() < until {
                self.cover_one(worker)?;
            } else {
                break;
            }
            is_new = true;
        }
        let missing = self.missing.iter().map(|it| it.0).collect();
        Ok((smallest, Attempt { rows: self.rows, missing }))
    }

    fn miss(&mut self, number: usize, tuple: &Tuple) {
        self.slots[number].place = self.missing.len() as u32;
        self.missing.push((number, *tuple));
    }

    #[inline]
    fn charge(&mut self, row: usize, tuple: &Tuple, weight: i64) {
        let losses = &mut self.losses[row];
        for &item in &tuple[..self.tuples.strength] {
            losses[self.tuples.list_of(item)] += weight;
        }
    }

    #[inline]
    fn hold(&mut self, row: usize, number: usize, tuple: &Tuple) {
        let Slot { rows, weight, place } = self.slots[number];
        let others = if rows == 0 { 0 } else { place };
        self.slots[number] = Slot { rows: rows + 1, weight, place: others ^ row as u32 };
        if rows == 1 {
            self.charge(place as usize, tuple, -i64::from(weight));
        } else if rows == 0 {
            self.charge(row, tuple, weight.into());
            if (place as usize) < self.missing.len() {
                self.missing.swap_remove(place as usize);
                if let Some(moved) = self.missing.get(place as usize) {
                    self.slots[moved.0].place = place;
                }
            }
        }
    }

    #[inline]
    fn let_go(&mut self, row: usize, number: usize, tuple: &Tuple) {
        let slot = &mut self.slots[number];
        (slot.rows, slot.place) = (slot.rows - 1, slot.place ^ row as u32);
        let Slot { rows, weight, place } = *slot;
        if rows == 1 {
            self.charge(place as usize, tuple, weight.into());
        } else if rows == 0 {
            self.charge(row, tuple, -i64::from(weight));
            self.miss(number, tuple);
        }
    }

    /// The last row takes the place of the one that loses the least.
    fn drop_a_row(&mut self, worker: &mut Worker) -> Result<()> {
        let (tuples, last) = (self.tuples, self.rows.len() - 1);
        let loss = |&at: &usize| self.losses[at].iter().sum::<i64>();
        let at = (self.included.len()..=last).min_by_key(loss).unwrap_or(last);
        let (dropped, moved) = (self.rows.swap_remove(at), self.rows.get(at).cloned());
        tuples.each(&dropped, |number, tuple| self.let_go(at, number, tuple));
        tuples.each(&moved.unwrap_or_default(), |number, tuple| {
            self.hold(at, number, tuple);
            self.let_go(last, number, tuple);
        });
        worker.spend(
            3 * tuples.in_a_row as u64 * steps_to_look(tuples) + (last * dropped.len()) as u64,
        )
    }

    fn set(&mut self, at: usize, item: Item, worker: &mut Worker) -> Result<()> {
        let (tuples, list) = (self.tuples, self.tuples.list_of(item));
        let mut row = std::mem::take(&mut self.rows[at]);
        let old = std::mem::replace(&mut row[list], item);
        tuples.each_around((&row[..list], &row[list + 1..]), |sum, gap, tuple| {
            tuple[gap] = item;
            self.hold(at, sum + tuples.term(gap, item), tuple);
            tuple[gap] = old;
            self.let_go(at, sum + tuples.term(gap, old), tuple);
        });
        let looks = 2 * tuples.in_a_row * tuples.strength / row.len();
        (self.rows[at], self.changed[at][list]) = (row, self.changes);
        worker.spend(20 + looks as u64 * steps_to_look(tuples))
    }

    fn is_kept(&self, row: usize, list: usize) -> bool {
        self.included.get(row).is_some_and(|row| row[list] != OPEN)
    }

    fn cover_one(&mut self, worker: &mut Worker) -> Result<()> {
        let (tuples, strength) = (self.tuples, self.tuples.strength);
        self.changes += 1;
        let (number, wanted) = self.missing[worker.below(self.missing.len())];
        self.slots[number].weight = self.slots[number].weight.saturating_add(1);
        let (mut best, mut steps) = (None, 40 + (self.rows.len() * strength) as u64);
        let lists = wanted.map(|item| tuples.list_of(item));
        // For each value of the tuple, the missing tuples that have it.
        let mut sharing: [Vec<_>; MOST_STRENGTH] = Default::default();
        for (number, tuple) in &self.missing {
            for place in (0..strength).filter(|&place| tuple[..strength].contains(&wanted[place])) {
                sharing[place].push((i64::from(self.slots[*number].weight), *tuple));
            }
        }
        steps += (40 + self.missing.len() * 3) as u64 * strength as u64;
        for at in 0..self.rows.len() {
            let row = &self.rows[at];
            let differs = (0..strength)
                .fold(0u32, |bits, it| bits | u32::from(row[lists[it]] != wanted[it]) << it);
            if !differs.is_power_of_two() {
                continue;
            }
            let place = differs.trailing_zeros() as usize;
            let (list, item) = (lists[place], wanted[place]);
            if self.is_kept(at, list) || self.changed[at][list] + TABU > self.changes {
                continue;
            }
            let row = &mut self.rows[at];
            let old = std::mem::replace(&mut row[list], item);
            let is_held =
                |tuple: &Tuple| tuple[..strength].iter().all(|&it| row[tuples.list_of(it)] == it);
            let gain: i64 = sharing[place].iter().filter(|it| is_held(&it.1)).map(|it| it.0).sum();
            let choice = Some((gain - self.losses[at][list], !self.changed[at][list], at, item));
            steps += 9 + 3 * sharing[place].len() as u64;
            let mut rules = self.rules.of(list).inspect(|rule| steps += rule.steps);
            if choice > best && !rules.any(|rule| rule.bars(row)) {
                best = choice;
            }
            row[list] = old;
        }
        worker.spend(steps)?;
        match best {
            Some((_, _, at, item)) if !worker.one_in(1000) => self.set(at, item, worker),
            _ => self.force(&wanted[..strength], worker),
        }
    }

    /// Puts a tuple in some row, and changes whatever else the rules then ask for.
    fn force(&mut self, wanted: &[Item], worker: &mut Worker) -> Result<()> {
        let at = worker.below(self.rows.len());
        let mut draft = Draft::around(&self.rows[at], self.tuples, self.rules);
        let kept = self.included.get(at).map_or(Vec::new(), |row| chosen(row));
        worker.spend(100 + draft.row.len() as u64)?;
        if draft.try_to_fix(&kept, worker)? && draft.try_to_fix(wanted, worker)? {
            for (list, &item) in draft.row.iter().enumerate() {
                if self.rows[at][list] != item {
                    self.set(at, item, worker)?;
                }
            }
        }
        Ok(())
    }
}

/// The steps that it takes to change what is known of one tuple. A long array misses the cache.
fn steps_to_look(tuples: &Tuples) -> u64 {
    if tuples.len > 1 << 18 { 7 } else { 5 }
}
