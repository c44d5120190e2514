//! Rounds whose people change seats, to lower the repeats. It is simulated annealing: a change for
//! the worse is taken by a chance that falls as the work goes on.

use std::ops::Range;

use crate::cover::worker::Worker;
use crate::error::Result;

/// The person in each seat. Each group has a stretch of the seats.
pub(super) type Round = Vec<usize>;

/// What a pair's second meeting costs. Each later one costs one more, which spreads the repeats.
const REPEAT: i64 = 3;
/// As a number of earlier meetings, these keep a pair apart, and let it meet at no cost.
pub(super) const BARRED: i32 = 1 << 24;
pub(super) const FREE: i32 = -BARRED;
/// The chance that a change is taken, for each unit that it costs, is its heat out of this.
const FULL_HEAT: usize = 1024;

#[derive(Clone)]
pub(super) struct Seats {
    pub(super) groups: Vec<Range<usize>>,
    group_of: Vec<usize>,
}

impl Seats {
    pub(super) fn new(sizes: &[usize]) -> Self {
        let (mut groups, mut group_of) = (Vec::new(), Vec::new());
        for (group, &size) in sizes.iter().enumerate() {
            groups.push(group_of.len()..group_of.len() + size);
            group_of.resize(group_of.len() + size, group);
        }
        Self { groups, group_of }
    }

    pub(super) fn len(&self) -> usize {
        self.group_of.len()
    }

    /// The size of the first group, than which none is larger.
    pub(super) fn largest(&self) -> usize {
        self.groups[0].len()
    }

    /// How many groups have only one seat.
    pub(super) fn alone(&self) -> usize {
        self.groups.iter().filter(|group| group.len() == 1).count()
    }

    fn around(&self, seat: usize) -> Range<usize> {
        self.groups[self.group_of[seat]].clone()
    }
}

/// What the people are to each other.
#[derive(Clone)]
pub(super) struct Pairs {
    /// The kind of each ordered pair. To meet again is to meet in a pair of the same kind. A person
    /// who is alone in a group meets themselves, so that byes go round.
    pub(super) kinds: Vec<u32>,
    /// For each kind, how often it has met already.
    pub(super) met: Vec<i32>,
    /// For each person, the others who must share their group.
    pub(super) partners: Vec<Vec<usize>>,
}

/// The meetings after a pair's first, and their cost. Less is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Score {
    pub(super) repeats: i64,
    pub(super) cost: i64,
}

impl Score {
    /// The score of so many repeats, if they are spread evenly over the pairs.
    pub(super) fn spread(repeats: usize, pairs: usize) -> Self {
        let cost = (0..repeats.div_ceil(pairs)).map(|earlier| {
            (repeats - earlier * pairs).min(pairs) as i64 * (REPEAT + earlier as i64)
        });
        Self { repeats: repeats as i64, cost: cost.sum() }
    }
}

pub(super) type RoundTest<'a> = &'a mut dyn FnMut(&Round, &mut Worker) -> Result<bool>;

pub(super) struct Board<'a> {
    seats: &'a Seats,
    pairs: &'a Pairs,
    met: Vec<i32>,
    pub(super) rounds: Vec<Round>,
    pub(super) score: Score,
}

impl<'a> Board<'a> {
    pub(super) fn new(seats: &'a Seats, pairs: &'a Pairs) -> Self {
        Self { seats, pairs, met: pairs.met.clone(), rounds: Vec::new(), score: Score::default() }
    }

    pub(super) fn add(&mut self, round: Round, worker: &mut Worker) -> Result<()> {
        self.each_pair(&round, Self::meet);
        self.rounds.push(round);
        worker.spend(self.seats.groups.iter().map(|group| 2 * group.len().pow(2) as u64).sum())
    }

    pub(super) fn remove_last(&mut self) {
        self.rounds.pop().into_iter().for_each(|round| self.each_pair(&round, Self::part));
    }

    fn each_pair(&mut self, round: &Round, act: impl Fn(&mut Self, usize, usize)) {
        for group in self.seats.groups.iter().map(|group| &round[group.clone()]) {
            for (at, &person) in group.iter().enumerate() {
                group[..at].iter().for_each(|&other| act(self, person, other));
            }
            if let &[alone] = group {
                act(self, alone, alone);
            }
        }
    }

    #[inline]
    fn kind(&self, a: usize, b: usize) -> usize {
        self.pairs.kinds[a * self.seats.len() + b] as usize
    }

    #[inline]
    fn meet(&mut self, a: usize, b: usize) {
        let kind = self.kind(a, b);
        self.charge(self.met[kind], a != b, 1);
        self.met[kind] += 1;
    }

    #[inline]
    fn part(&mut self, a: usize, b: usize) {
        let kind = self.kind(a, b);
        self.met[kind] -= 1;
        self.charge(self.met[kind], a != b, -1);
    }

    #[inline]
    fn charge(&mut self, earlier: i32, is_a_pair: bool, sign: i64) {
        let sign = sign * i64::from(earlier > 0);
        self.score.cost += sign * (REPEAT - 1 + i64::from(earlier));
        self.score.repeats += sign * i64::from(is_a_pair);
    }

    /// The people whom the person in this seat meets.
    #[inline]
    fn neighbours(&self, seat: usize) -> impl Iterator<Item = usize> + use<> {
        let group = self.seats.around(seat);
        let is_alone = group.len() == 1;
        group.filter(move |&other| other != seat || is_alone)
    }

    fn swap(&mut self, round: &mut Round, (a, b): (usize, usize)) {
        for seat in [a, b] {
            self.neighbours(seat).for_each(|other| self.part(round[seat], round[other]));
        }
        round.swap(a, b);
        for seat in [a, b] {
            self.neighbours(seat).for_each(|other| self.meet(round[seat], round[other]));
        }
    }

    /// The swaps that exchange the people in two seats of different groups, with their partners, and
    /// with as many others as keep the sizes. It is empty if there are none.
    fn exchange(
        &self,
        round: &Round,
        seats: [usize; 2],
        swaps: &mut Vec<(usize, usize)>,
        worker: &mut Worker,
    ) {
        swaps.clear();
        let partners = &self.pairs.partners;
        if seats.iter().all(|&seat| partners[round[seat]].is_empty()) {
            return swaps.push(seats.into());
        }
        let party = |seat: usize| {
            let is_with = move |&other: &usize| partners[round[seat]].contains(&round[other]);
            self.seats.around(seat).filter(is_with).chain([seat])
        };
        let mut sides = seats.map(|seat| party(seat).collect::<Vec<_>>());
        while sides[0].len() != sides[1].len() {
            let short = usize::from(sides[1].len() < sides[0].len());
            let others = self.seats.around(seats[short]).filter(|it| !sides[short].contains(it));
            let Some(&other) = worker.pick(&others.collect::<Vec<_>>()) else { return };
            sides[short].extend(party(other));
        }
        swaps.extend(sides[0].iter().copied().zip(sides[1].iter().copied()));
    }

    /// Changes the rounds from `first` on for so many steps, while the heat falls from one figure to
    /// the other, or until the score is `enough`. A changed round must pass `test`. It ends at the
    /// best rounds that it passed.
    pub(super) fn anneal(
        &mut self,
        (first, enough): (usize, Score),
        (steps, [hot, cold]): (u64, [u64; 2]),
        test: RoundTest,
        worker: &mut Worker,
    ) -> Result<()> {
        let (mut best, mut swaps) = ((self.score, self.rounds[first..].to_vec()), Vec::new());
        let (start, people) = (worker.spent(), self.seats.len());
        let can_change = first < self.rounds.len() && self.seats.groups.len() > 1;
        while can_change && self.score > enough && worker.spent() - start < steps {
            let (at, a) = (first + worker.below(self.rounds.len() - first), worker.below(people));
            let (round, size) = (&self.rounds[at], self.seats.around(a).len() as u64);
            worker.spend(8 + size)?;
            // Someone who meets nobody again seldom needs to move.
            let repeats = |other| self.met[self.kind(round[a], round[other])] > 1;
            if !self.neighbours(a).any(repeats) && !worker.one_in(50) {
                continue;
            }
            let b = (self.seats.around(a).end + worker.below(people - size as usize)) % people;
            let (mut round, before) = (std::mem::take(&mut self.rounds[at]), self.score);
            self.exchange(&round, [a, b], &mut swaps, worker);
            swaps.iter().for_each(|&swap| self.swap(&mut round, swap));
            worker.spend(16 + 13 * size * swaps.len().max(1) as u64)?;
            let heat = (hot - (hot - cold) * (worker.spent() - start).min(steps) / steps) as usize;
            let is_taken = (before.cost..self.score.cost).all(|_| worker.below(FULL_HEAT) < heat)
                && test(&round, worker)?;
            if !is_taken {
                swaps.iter().for_each(|&swap| self.swap(&mut round, swap));
            } else if before < self.score && before < best.0 {
                // The best is copied only as it is left, which is far less often than it is bettered.
                best = (before, self.rounds[first..].to_vec());
                best.1[at - first] = round.clone();
                swaps.iter().for_each(|&(a, b)| best.1[at - first].swap(a, b));
                worker.spend((people * best.1.len()) as u64 / 2)?;
            }
            self.rounds[at] = round;
        }
        if best.0 < self.score {
            (first..self.rounds.len()).for_each(|_| self.remove_last());
            best.1.into_iter().try_for_each(|round| self.add(round, worker))?;
        }
        Ok(())
    }
}
