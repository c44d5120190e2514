//! What a local search knows of its needs, which are the draws or rows that it must cover. A need
//! is open while nothing covers it. Its weight grows while it is open, so that the search cannot
//! settle for missing the same few.

use super::labour::Labour;

/// A set of small numbers with quick insertion, removal and random choice.
pub(super) struct Bag {
    members: Vec<u32>,
    places: Vec<u32>,
}

impl Bag {
    pub(super) fn empty(bound: usize) -> Self {
        Self { members: Vec::new(), places: vec![0; bound] }
    }

    pub(super) fn members(&self) -> &[u32] {
        &self.members
    }

    /// `member` must not be in the bag yet.
    pub(super) fn insert(&mut self, member: usize) {
        self.places[member] = self.members.len() as u32;
        self.members.push(member as u32);
    }

    /// `member` must be in the bag.
    pub(super) fn remove(&mut self, member: usize) {
        let place = self.places[member];
        self.members.swap_remove(place as usize);
        if let Some(&moved) = self.members.get(place as usize) {
            self.places[moved as usize] = place;
        }
    }
}

/// The state of one need. A choice is a ticket or a column that the search has chosen.
#[derive(Clone, Copy)]
struct Burden {
    /// How many choices cover it.
    times: u32,
    /// The indices of those choices, joined by exclusive or. If `times` is 1, this is the only one.
    owners: u32,
    weight: u32,
}

/// A change in the weight that one choice alone covers.
pub(super) struct Reliance {
    pub(super) owner: usize,
    pub(super) change: i64,
}

pub(super) struct Demand {
    needs: Vec<Burden>,
    open: Bag,
}

impl Demand {
    pub(super) fn new(len: usize) -> Self {
        let all = || (0..len as u32).collect();
        let needs = vec![Burden { times: 0, owners: 0, weight: 1 }; len];
        Self { needs, open: Bag { members: all(), places: all() } }
    }

    pub(super) fn open(&self) -> &[u32] {
        self.open.members()
    }

    pub(super) fn some_open(&self, labour: &mut Labour) -> Option<usize> {
        labour.pick(self.open()).map(|&need| need as usize)
    }

    /// The weight that covering `need` would gain, which is 0 unless it is open.
    #[inline]
    pub(super) fn gain(&self, need: u32) -> i64 {
        let Burden { times, weight, .. } = self.needs[need as usize];
        i64::from(times == 0) * i64::from(weight)
    }

    /// Raises the weight of every open need.
    pub(super) fn press(&mut self) {
        for &need in &self.open.members {
            let weight = &mut self.needs[need as usize].weight;
            *weight = weight.saturating_add(1);
        }
    }

    #[inline]
    pub(super) fn cover(&mut self, need: usize, by: usize) -> Option<Reliance> {
        let Burden { times, owners, weight } = self.needs[need];
        self.needs[need] = Burden { times: times + 1, owners: owners ^ by as u32, weight };
        match times {
            0 => self.open.remove(need),
            1 => return Some(Reliance { owner: owners as usize, change: -i64::from(weight) }),
            _ => return None,
        }
        Some(Reliance { owner: by, change: weight.into() })
    }

    /// Takes the choice `by` off a need. The change for `by` itself is not reported, because the
    /// caller is removing that choice.
    #[inline]
    pub(super) fn uncover(&mut self, need: usize, by: usize) -> Option<Reliance> {
        let Burden { times, owners, weight } = &mut self.needs[need];
        (*times, *owners) = (*times - 1, *owners ^ by as u32);
        if *times == 0 {
            self.open.insert(need);
        }
        (*times == 1).then(|| Reliance { owner: *owners as usize, change: (*weight).into() })
    }
}

/// When a local search gives up.
#[derive(Clone, Copy)]
pub(super) struct Patience {
    /// The steps that one attempt is meant to take.
    pub(super) budget: u64,
    /// The size of the smallest wheel so far.
    pub(super) rival: usize,
    pub(super) lower_bound: usize,
}

impl Patience {
    /// Whether to keep searching from a wheel of `size` tickets, given the steps since the start
    /// and since that wheel was found. A wheel that is far behind its rival gets few steps.
    pub(super) fn lasts(self, size: usize, since_start: u64, since_found: u64) -> bool {
        let share = match size.saturating_sub(1) * 100 / self.rival {
            0..=101 => 2,
            102..=109 => 8,
            110..=124 => 32,
            _ => 128,
        };
        size > self.lower_bound
            && since_start < 2 * self.budget
            && since_found < self.budget / share
    }
}
