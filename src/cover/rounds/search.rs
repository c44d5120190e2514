//! Shares the work between annealing the best rounds so far, and looking for symmetric ones.

use std::sync::Arc;

use itertools::Itertools;

use super::board::{Board, Round, Score};
use super::bounds::pairs_in;
use super::designs::{Shifts, by_algebra};
use super::terms::RoundsTerms;
use super::verified::Rounds;
use crate::cover::lanes::Lanes;
use crate::cover::search::{Cost, Found, Search, Terms};
use crate::cover::worker::Worker;
use crate::error::{Result, fault};
use crate::generate::{Search as Splits, groups_in, row_of_groups};
use crate::progress::Progress;
use crate::random::Seed;

/// The steps in which a first answer is to have all its rounds.
const STEPS_TO_FILL: u64 = 300_000_000;
/// The steps of one search among symmetric rounds.
const STEPS_FOR_SHIFTS: u64 = 10_000_000;
/// How hot annealing starts and ends. The first suits rounds that are to have no repeat, and the last
/// those that are far from settled.
const HEATS: [[u64; 2]; 5] = [[350, 200], [350, 200], [400, 20], [200, 20], [60, 0]];

/// New rounds, and the repeats that they bring.
#[derive(Clone)]
struct Plan {
    rounds: Vec<Round>,
    score: Score,
}

impl From<Board<'_>> for Plan {
    fn from(Board { rounds, score, .. }: Board) -> Self {
        Self { rounds, score }
    }
}

impl Terms for RoundsTerms {
    fn search(self: Arc<Self>, seed: Seed, progress: &Progress) -> Result<Box<dyn Search>> {
        Ok(Box::new(RoundsSearch::new(self, seed, progress)?))
    }

    fn verified(
        self: Arc<Self>,
        rows: Vec<Vec<usize>>,
        progress: &Progress,
    ) -> Result<Option<Arc<dyn Found>>> {
        let Some((played, new)) = rows.split_at_checked(self.played.rounds.len()) else {
            return Ok(None);
        };
        let is_same = played
            .iter()
            .map(|row| row_of_groups(groups_in(row).filter(|it| !it.is_empty())))
            .eq(self.played_rows());
        let new = new.iter().map(|row| self.seated(groups_in(row))).collect::<Option<_>>();
        new.filter(|_| is_same).map_or(Ok(None), |new| Rounds::verified(self, new, progress))
    }
}

impl RoundsTerms {
    /// Whether the groups differ in size by one at most.
    fn is_even(&self) -> bool {
        self.seats.groups.iter().all(|group| group.len() + 1 >= self.seats.largest())
    }

    /// The best score that so many rounds might have.
    fn least_score(&self, rounds: usize) -> Score {
        let (people, alone) = (self.people(), self.seats.alone());
        let repeats = self.bounds.repeats(rounds);
        let byes = Score::spread((alone * rounds).saturating_sub(people), people).cost;
        let meetings = Score::spread(repeats, pairs_in(people));
        Score { cost: meetings.cost + byes, ..meetings }
    }
}

#[derive(Clone)]
struct RoundsSearch {
    terms: Arc<RoundsTerms>,
    lanes: Lanes,
    /// The list of splits, which tells whether a round passes the rules.
    splits: Splits,
    /// A round that passes them.
    first: Round,
    /// The rounds of the largest design so far.
    designed: usize,
    best: Plan,
}

/// One thread's share of the work.
struct Lane<'a, 'p> {
    terms: &'a RoundsTerms,
    splits: Splits,
    first: &'a Round,
    worker: &'a mut Worker<'p>,
}

impl RoundsSearch {
    /// Makes first rounds.
    fn new(terms: Arc<RoundsTerms>, seed: Seed, progress: &Progress) -> Result<Self> {
        progress.start_stage(Some("making first rounds"), 0);
        let (splits, mut found) = (terms.problem.search(0, progress)?, None);
        splits.visit(None, u64::MAX, progress, &mut |row| {
            found = terms.seated(groups_in(row));
            Ok(std::ops::ControlFlow::Break(()))
        })?;
        let mut first = found.ok_or_else(|| {
            fault!("no split passes the rules, so there are no rounds: loosen one")
        })?;
        let mut lanes = Lanes::new(seed);
        let worker = &mut lanes.next(progress);
        // With no seed of a person's own, the first round has the people in their order.
        if seed != Seed(0) && terms.problem.demands().is_empty() {
            worker.shuffle(&mut first);
        }
        let mut lane = Lane { terms: &terms, splits: splits.clone(), first: &first, worker };
        let (groups, size) = (terms.seats.groups.len(), terms.seats.largest());
        let design = if terms.is_even() { by_algebra(groups, size) } else { Vec::new() };
        let (designed, best) = (design.len(), lane.around(design)?);
        Ok(Self { terms, lanes, splits, first, designed, best })
    }

    /// Those that might beat the rounds in hand. No design knows of parties or of a long past.
    fn kinds_of_shifts(&self) -> Vec<Shifts> {
        let terms = &self.terms;
        let (groups, size) = (terms.seats.groups.len(), terms.seats.largest());
        let has_parties = terms.pairs.partners.iter().any(|own| !own.is_empty());
        if !terms.is_even() || has_parties || terms.played.rounds.len() > 1 || size > groups {
            return Vec::new();
        }
        let (most, clean) =
            ((groups * size - 1) / (size - 1), self.best.rounds.len() + terms.played.rounds.len());
        let least = if terms.wanted.is_none() { clean + 1 } else { clean.min(most) * 2 / 3 };
        Shifts::all(groups, size, least.max(self.designed + 1)..=most)
    }
}

impl Search for RoundsSearch {
    fn boxed(&self) -> Box<dyn Search> {
        Box::new(self.clone())
    }

    fn spent(&self) -> u64 {
        self.lanes.spent
    }

    fn work(&mut self, quota: u64, progress: &Progress) -> Result<()> {
        let (terms, kinds) = (&*self.terms, self.kinds_of_shifts());
        let lanes =
            self.lanes.run(&[false, !kinds.is_empty()], quota, progress, |&designs, worker| {
                let mut lane =
                    Lane { terms, splits: self.splits.clone(), first: &self.first, worker };
                match designs {
                    true => lane.design(&kinds, quota),
                    false => Ok(Some((lane.improve(&self.best, quota)?, 0))),
                }
            })?;
        for (plan, designed) in lanes.into_iter().filter_map(|lane| lane.0) {
            self.designed = self.designed.max(designed);
            if terms.cost(plan.rounds.len(), plan.score) < self.cost() {
                self.best = plan;
            }
        }
        Ok(())
    }

    fn cost(&self) -> Cost {
        self.terms.cost(self.best.rounds.len(), self.best.score)
    }

    fn is_finished(&self) -> bool {
        let (terms, Plan { rounds, score }) = (&self.terms, &self.best);
        match terms.wanted {
            _ if terms.seats.groups.len() == 1 => true,
            Some(wanted) => wanted == 0 || *score <= terms.least_score(wanted),
            None => rounds.len() >= terms.most_rounds(),
        }
    }

    fn found(&self, progress: &Progress) -> Result<Option<Arc<dyn Found>>> {
        Rounds::verified(self.terms.clone(), self.best.rounds.clone(), progress)
    }
}

impl Lane<'_, '_> {
    fn passes(&mut self, round: &Round) -> Result<bool> {
        passes(self.terms, &mut self.splits, round, self.worker)
    }

    /// Anneals the rounds from `first` on, and leaves the best on the board.
    fn anneal(&mut self, board: &mut Board, first: usize, schedule: (u64, [u64; 2])) -> Result<()> {
        let Self { terms, splits, worker, .. } = self;
        let enough = if terms.wanted.is_some() {
            terms.least_score(board.rounds.len())
        } else {
            Score::default()
        };
        let mut test = |round: &Round, worker: &mut Worker| {
            Ok(!terms.has_other_rules || passes(terms, splits, round, worker)?)
        };
        board.anneal((first, enough), schedule, &mut test, worker)
    }

    /// Adds rounds one at a time, each as good as a short search makes it, until there are enough or
    /// the worker has spent `until`. Where there must be no repeats, the last may have some.
    fn fill(&mut self, board: &mut Board, until: u64) -> Result<()> {
        let (people, size) = (self.terms.people() as u64, self.terms.seats.largest() as u64);
        let wanted = self.terms.wanted.unwrap_or(self.terms.most_rounds());
        let steps = (people * size * 3000).min(STEPS_TO_FILL / wanted.max(1) as u64);
        while board.rounds.len() < wanted
            && (self.terms.wanted.is_some()
                || (board.score.repeats == 0 && self.worker.spent() < until))
        {
            let mut round = self.first.clone();
            if !board.rounds.is_empty() {
                self.worker.shuffle(&mut round);
            }
            if !self.passes(&round)? {
                round.clone_from(board.rounds.last().unwrap_or(self.first));
            }
            board.add(round, self.worker)?;
            self.anneal(board, board.rounds.len() - 1, (steps, [100, 0]))?;
        }
        Ok(())
    }

    fn finish(&self, mut board: Board) -> Plan {
        if self.terms.wanted.is_none() && board.score.repeats > 0 {
            board.remove_last();
        }
        board.into()
    }

    /// Seats the people in a design, keeps its rounds that suit them, and adds the rest.
    fn around(&mut self, design: Vec<Round>) -> Result<Plan> {
        let (terms, size) = (self.terms, self.terms.seats.largest());
        // A design may have a few more people, who are left out.
        let seated = |round: &Round| terms.seated(terms.present(round.chunks(size)));
        let design = design.iter().filter_map(seated).collect_vec();
        // Its first round becomes the first that was played, so that the others can follow that.
        let played = terms.played_rows().next().and_then(|row| terms.seated(groups_in(&row)));
        let mut people = self.first.clone();
        let seats = design.first().into_iter().flatten().zip(played.as_ref().unwrap_or(self.first));
        seats.for_each(|(&place, &person)| people[place] = person);
        let (mut board, mut clean) = (terms.board(Vec::new(), self.worker)?, Vec::new());
        for round in &design {
            let round = round.iter().map(|&place| people[place]).collect();
            if board.rounds.len() < terms.wanted.unwrap_or(terms.most_rounds())
                && self.passes(&round)?
            {
                board.add(round, self.worker)?;
                match board.score.repeats {
                    0 => clean.push(board.rounds[board.rounds.len() - 1].clone()),
                    _ => board.remove_last(),
                }
            }
        }
        // Once everyone has met, the same rounds again spread the repeats evenly.
        if terms.bounds.unmet() == clean.len() * terms.bounds.meetings
            && terms.played.rounds.is_empty()
        {
            let more =
                clean.iter().cycle().take(terms.wanted.map_or(0, |wanted| wanted - clean.len()));
            more.cloned().try_for_each(|round| board.add(round, self.worker))?;
        }
        self.fill(&mut board, u64::MAX)?;
        Ok(self.finish(board))
    }

    /// Tries kinds of symmetry until one gives a design. With the plan come the design's rounds.
    fn design(&mut self, kinds: &[Shifts], quota: u64) -> Result<Option<(Plan, usize)>> {
        while self.worker.spent() < quota {
            let kind = kinds[self.worker.below(kinds.len())];
            let steps = STEPS_FOR_SHIFTS.max(quota / 8).min(quota);
            if let Some(design) = kind.search((steps, HEATS[0]), self.worker)? {
                let rounds = design.len();
                return Ok(Some((self.around(design)?, rounds)));
            }
        }
        Ok(None)
    }

    fn improve(&mut self, best: &Plan, quota: u64) -> Result<Plan> {
        let mut board = self.terms.board(best.rounds.clone(), self.worker)?;
        let (heat, mut clean) = (HEATS[self.worker.below(HEATS.len())], best.clone());
        if self.terms.wanted.is_some() {
            self.anneal(&mut board, 0, (quota, heat))?;
            return Ok(self.finish(board));
        }
        while self.worker.spent() < quota && clean.rounds.len() < self.terms.most_rounds() {
            self.fill(&mut board, quota)?;
            let whole = board.rounds.len() - usize::from(board.score.repeats > 0);
            if whole > clean.rounds.len() {
                clean = self.terms.board(board.rounds[..whole].to_vec(), self.worker)?.into();
            }
            self.anneal(&mut board, 0, (quota.saturating_sub(self.worker.spent()), heat))?;
        }
        Ok(if board.score.repeats == 0 { self.finish(board) } else { clean })
    }
}

fn passes(
    terms: &RoundsTerms,
    splits: &mut Splits,
    round: &Round,
    worker: &mut Worker,
) -> Result<bool> {
    let rules = terms.problem.demands().len();
    if rules == 0 {
        return Ok(true);
    }
    worker.spend((round.len() * (100 + 20 * rules)) as u64)?;
    Ok(splits.has(&terms.row(round)))
}
