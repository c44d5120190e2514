//! Counts every showdown.
//!
//! A **matchup** gives each player one hand. Matchups that look the same in a view of the boards
//! have the same result there, so each view is shown such matchups once. AsAh has 1,225 matchups
//! against a random hand, but only 91 in the view that sees no suits.

use itertools::Itertools;
use num_bigint::{BigInt, BigUint};
use num_traits::Zero;
use rayon::prelude::*;

use super::STEPS;
use super::boards::{Pattern, RankView, SuitView};
use super::matchups::{EarlySeats, MatchupCount, MatchupCounts, PATTERNS, Seats};
use super::outcome::Equity;
use super::showdown::Showdown;
use super::winners::Tallies;
use crate::cards::range::Range;
use crate::cards::{CardSet, Deal, Holding};
use crate::error::Result;
use crate::progress::Progress;

/// When the counts of matchups fill this many machine words, they are played and then dropped.
const MOST_HELD: usize = 1 << 20;

/// The counts that a thread takes at a time.
const CHUNK: usize = 128;

/// The work of trying a hand for a seat, of noting a matchup in a view, and of finding its row.
const WORK_TO_TRY: f64 = 2.5;
const WORK_TO_NOTE: f64 = 1.0;
const WORK_TO_FIND: f64 = 20.0;

/// The work between checks of the budget, and the most work between reports of progress.
const WORK_BETWEEN_CHECKS: f64 = 5e6;
const WORK_BETWEEN_REPORTS: f64 = 1e10;

struct Counter<'a, N> {
    by_ranks: &'a RankView,
    /// The suit views. View 0 is `by_ranks`, and view n is `by_suit[n - 1]`.
    by_suit: Vec<SuitView<'a>>,
    /// The view for each of a hand's patterns. Suits share a view if the same ranks of them are on
    /// the board and dead.
    views: Vec<usize>,
    seats: &'a Seats,
    /// The matchups that wait to be played, for each view.
    held: Vec<MatchupCounts<N>>,
    /// The kinds of the last seat's hands that fit with those in the earlier seats, each with
    /// the weight of that matchup.
    fitting: Vec<([u16; PATTERNS], N)>,
    by_winners: Vec<BigInt>,
    work: f64,
    most_work: f64,
    /// The work at the last check, and at the last report.
    checked: f64,
    reported: f64,
    /// The shares of all matchups that have been noted in `held`, and played on the boards. Each
    /// makes up half of the progress.
    noted: f64,
    played: f64,
    progress: &'a Progress,
}

/// The exact equity, or None if counting would take more than `most_work`.
pub(super) fn count(
    rules: Showdown,
    deal: &Deal,
    most_work: f64,
    progress: &Progress,
) -> Result<Option<Equity>> {
    let places = deal.players.iter().filter_map(Holding::range).map(Range::places).sum();
    // Only hold'em has weights. There, up to 16 of a player's hands look alike, and up to four
    // patterns share a view.
    let most_alike = 4 * 16u64.pow(deal.players.len() as u32);
    let count = match 10u64.checked_pow(places).and_then(|most| most.checked_mul(most_alike)) {
        Some(_) => count_in::<u64>,
        None => count_in::<BigUint>,
    };
    let by_winners = count(rules, deal, most_work, progress)?;
    Ok(by_winners.map(|by_winners| Equity { by_winners, places, is_estimate: false }))
}

/// The showdowns that each set of players wins.
fn count_in<N: MatchupCount>(
    rules: Showdown,
    deal: &Deal,
    most_work: f64,
    progress: &Progress,
) -> Result<Option<Vec<BigUint>>> {
    let by_ranks = RankView::new(rules, deal);
    let gone = |&suit: &usize| (deal.board.set().suits()[suit], deal.dead.set().suits()[suit]);
    let can_flush =
        |&suit: &usize| deal.board.iter().filter(|card| card.suit() != suit).count() <= 2;
    let (mut suits, mut views, mut by_suit) = (vec![None], vec![0], Vec::new());
    let flush_suits = (0..4).filter(can_flush).sorted_by_key(gone).collect_vec();
    for alike in flush_suits.chunk_by(|a, b| gone(a) == gone(b)) {
        by_suit.push(SuitView::new(&by_ranks, deal, alike[0]));
        suits.extend(alike.iter().copied().map(Some));
        views.resize(suits.len(), by_suit.len());
    }
    let mut count = Counter {
        by_ranks: &by_ranks,
        held: vec![MatchupCounts::default(); by_suit.len() + 1],
        by_suit,
        views,
        seats: &Seats::new(rules, deal, &suits),
        fitting: Vec::new(),
        by_winners: vec![BigInt::ZERO; 1 << deal.players.len()],
        work: 0.0,
        most_work,
        checked: 0.0,
        reported: 0.0,
        noted: 0.0,
        played: 0.0,
        progress,
    };
    let is_done = count.deal_to(0, CardSet::NONE, Default::default(), N::one(), (0.0, 1.0))?
        && count.play(1.0)?;
    Ok(is_done.then(|| count.by_winners.into_iter().map(|won| won.into_parts().1).collect()))
}

impl<N: MatchupCount> Counter<'_, N> {
    /// Notes every matchup that starts with the hands dealt before `seat`, which together have
    /// `weight`. Among all matchups, these run from the fraction `start` to `start + width`.
    /// Returns false to give up.
    fn deal_to(
        &mut self,
        seat: usize,
        used: CardSet,
        earlier: [EarlySeats; PATTERNS],
        weight: N,
        (start, width): (f64, f64),
    ) -> Result<bool> {
        let hands = &self.seats.all[seat].hands;
        let fitting = hands.iter().enumerate().filter(|(_, hand)| !hand.0.overlaps(used));
        self.work += WORK_TO_FIND + WORK_TO_TRY * hands.len() as f64;
        if seat + 1 == self.seats.all.len() {
            self.fitting.clear();
            self.fitting.extend(fitting.map(|(_, hand)| (hand.1, weight.clone() * hand.2)));
            for (nth, &view) in self.views.iter().enumerate().filter(|_| !self.fitting.is_empty()) {
                let row = self.held[view].row(earlier[nth], self.seats.last_kinds);
                self.fitting
                    .iter()
                    .for_each(|(kinds, weight)| row[usize::from(kinds[nth])] += weight);
                self.work += WORK_TO_FIND + WORK_TO_NOTE * (N::COST * self.fitting.len()) as f64;
            }
        } else {
            let width = width / hands.len() as f64;
            for (at, (hand, kinds, units)) in fitting {
                let earlier = std::array::from_fn(|nth| earlier[nth].then(kinds[nth]));
                let share = (start + at as f64 * width, width);
                let weight = weight.clone() * *units;
                if !self.deal_to(seat + 1, used.and(*hand), earlier, weight, share)? {
                    return Ok(false);
                }
            }
        }
        self.go_on(start + width)
    }

    /// Whether the whole count will fit in the work allowed, to judge by the fraction `done`. It
    /// also plays the held matchups when that is due.
    fn go_on(&mut self, done: f64) -> Result<bool> {
        let is_full = self.held.iter().map(MatchupCounts::size).sum::<usize>() > MOST_HELD;
        if is_full || self.work - self.reported > WORK_BETWEEN_REPORTS {
            return self.play(done);
        } else if self.work - self.checked < WORK_BETWEEN_CHECKS {
            return Ok(true);
        }
        self.checked = self.work;
        self.report_noted(done).map(|()| self.work <= self.most_work * done)
    }

    fn report_noted(&mut self, done: f64) -> Result<()> {
        let [before, now] = [self.noted, done].map(|share| (share * STEPS as f64 / 2.0) as u64);
        self.noted = done;
        self.progress.advance(now.saturating_sub(before))
    }

    /// Visits the matchups of one chunk of a view's counts, each with how many it stands for.
    fn each_in(&self, view: usize, chunk: usize, mut visit: impl FnMut(&[Pattern], &N)) {
        let (MatchupCounts { earlier, counts, .. }, width) =
            (&self.held[view], self.seats.last_kinds);
        for (at, alike) in counts.iter().enumerate().skip(chunk * CHUNK).take(CHUNK) {
            if !alike.is_zero() {
                let hands = self.seats.hands(earlier[at / width], at % width);
                visit(&hands[..self.seats.all.len()], alike);
            }
        }
    }

    fn work_in(&self, view: usize, chunk: usize) -> f64 {
        let mut work = 0.0;
        self.each_in(view, chunk, |hands, _| {
            work += match view {
                0 => self.by_ranks.work(hands.len()),
                _ => self.by_suit[view - 1].work(hands),
            }
        });
        work
    }

    fn play_chunk(&self, view: usize, chunk: usize) -> Vec<BigInt> {
        let (mut tallies, mut totals) =
            (Tallies::new(self.seats.all.len()), vec![N::Showdowns::zero(); self.by_winners.len()]);
        self.each_in(view, chunk, |hands, alike| {
            match view {
                0 => self.by_ranks.count(hands, &mut tallies),
                _ => self.by_suit[view - 1].correct(hands, &mut tallies),
            }
            for (total, boards) in totals.iter_mut().zip(&mut tallies.boards) {
                *total += alike.on_boards(std::mem::take(boards));
            }
        });
        totals.into_iter().map(Into::into).collect()
    }

    /// Plays the held matchups on every board. Returns false instead if their cost shows that the
    /// whole count would be too much work.
    fn play(&mut self, done: f64) -> Result<bool> {
        let chunks = |view: usize| 0..self.held[view].counts.len().div_ceil(CHUNK);
        let in_view = |view| chunks(view).map(|chunk| self.work_in(view, chunk)).collect_vec();
        let works = (0..self.held.len()).map(in_view).collect_vec();
        let work: f64 = works.iter().flatten().sum();
        self.work += work;
        if self.work > self.most_work * done {
            return Ok(false);
        }

        self.report_noted(done)?;
        let steps_per_work = (done - self.played) * STEPS as f64 / 2.0 / work;
        let add =
            |a: Vec<BigInt>, b: Vec<BigInt>| a.into_iter().zip(b).map(|(a, b)| a + b).collect();
        for (view, works) in works.into_iter().enumerate() {
            let play = |(chunk, work): (usize, &f64)| {
                self.progress.advance((work * steps_per_work).round() as u64)?;
                Ok(self.play_chunk(view, chunk))
            };
            let none = || vec![BigInt::ZERO; self.by_winners.len()];
            let totals: Result<_> = match &works[..] {
                // Starting the threads would take longer than a few matchups do.
                [only] => play((0, only)),
                _ => works.par_iter().enumerate().map(play).try_reduce(none, |a, b| Ok(add(a, b))),
            };
            self.by_winners = add(totals?, std::mem::take(&mut self.by_winners));
            self.held[view] = MatchupCounts::default();
            if view > 0 {
                self.by_suit[view - 1].forget_rows();
            }
        }
        (self.played, self.reported) = (done, self.work);
        Ok(true)
    }
}
