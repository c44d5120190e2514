//! A local search with no group. It drops the ticket that is needed least, and then swaps one
//! item of one ticket at a time until every draw is covered again.

use super::demand::{Demand, Patience, Reliance};
use super::guarantee::Guarantee;
use super::labour::Labour;
use super::numbering::Numbering;
use super::picks::{MOST_ITEMS, Picks, all_of, count_of, first, members};
use crate::error::Result;

/// These keep a search within 100 MB.
const MOST_WEIGHED: u64 = 2_500_000;
const MOST_LOSSES: usize = 4_000_000;

pub(super) fn can_polish(goal: Guarantee, tickets: usize) -> bool {
    goal.draws() <= MOST_WEIGHED && tickets * goal.size * goal.items <= MOST_LOSSES
}

/// The smallest wheel found from `start`, or None if its tables would be too large.
pub(super) fn polished(
    goal: Guarantee,
    start: &[Picks],
    patience: Patience,
    labour: &mut Labour,
) -> Result<Option<Vec<Picks>>> {
    if !can_polish(goal, start.len()) {
        return Ok(None);
    }
    let draws = Numbering::new(goal.items, goal.drawn);
    let mut search = SwapSearch {
        goal,
        sets: all_of(goal.items, goal.drawn).collect(),
        demand: Demand::new(draws.len()),
        draws,
        stakes: Stakes {
            goal,
            tickets: vec![0; start.len()],
            worth: vec![0; start.len()],
            losses: vec![0; start.len() * goal.size * goal.items],
        },
        latest: vec![(0, 0); start.len()],
        turn: 0,
    };
    labour.spend(50_000 + goal.draws() * 8 + search.stakes.losses.len() as u64)?;
    start.iter().enumerate().try_for_each(|(at, &ticket)| search.put(at, ticket, labour))?;
    search.run(patience, labour).map(Some)
}

/// The tickets, and what would be lost by changing each.
struct Stakes {
    goal: Guarantee,
    /// A ticket that has been dropped is empty.
    tickets: Vec<Picks>,
    /// The weight that each ticket alone covers.
    worth: Vec<i64>,
    /// For each item of each ticket, a row with an entry for every item. Take the draws that only
    /// this ticket covers, and with exactly `matched` items. The entry is the weight of those that
    /// hold both the row's item and its own.
    losses: Vec<i64>,
}

impl Stakes {
    fn row(&self, ticket: usize, slot: usize) -> usize {
        (ticket * self.goal.size + slot) * self.goal.items
    }

    #[inline]
    fn note(&mut self, draw: Picks, Reliance { owner, change }: Reliance) {
        let ticket = self.tickets[owner];
        self.worth[owner] += change;
        if count_of(draw & ticket) == self.goal.matched {
            for (slot, item) in members(ticket).enumerate().filter(|at| draw >> at.1 & 1 == 1) {
                let row = self.row(owner, slot);
                self.losses[row + item] += change;
                members(draw & !ticket).for_each(|other| self.losses[row + other] += change);
            }
        }
    }
}

struct SwapSearch {
    goal: Guarantee,
    draws: Numbering,
    sets: Vec<Picks>,
    demand: Demand,
    stakes: Stakes,
    /// For each ticket, the two items of its last swap, and the turn until which they stay put.
    latest: Vec<(Picks, u64)>,
    turn: u64,
}

impl SwapSearch {
    fn run(&mut self, patience: Patience, labour: &mut Labour) -> Result<Vec<Picks>> {
        let (mut best, began, mut found) = (Vec::new(), labour.spent(), labour.spent());
        loop {
            self.turn += 1;
            if let Some(draw) = self.demand.some_open(labour) {
                if let Some((at, swap)) = self.best_swap(self.sets[draw], labour)? {
                    self.put(at, self.stakes.tickets[at] ^ swap, labour)?;
                    self.latest[at] = (swap, self.turn + 3 + labour.below(5) as u64);
                }
                self.demand.press();
            } else {
                let Stakes { tickets, worth, .. } = &self.stakes;
                let kept = || (0..tickets.len()).filter(|&at| tickets[at] != 0);
                best = kept().map(|at| tickets[at]).collect();
                labour.spend(tickets.len() as u64 * 3)?;
                if let Some(at) = kept().min_by_key(|&at| worth[at]) {
                    self.put(at, 0, labour)?;
                }
                found = labour.spent();
            }
            if !patience.lasts(best.len(), labour.spent() - began, labour.spent() - found) {
                return Ok(best);
            }
        }
    }

    /// Replaces a ticket.
    fn put(&mut self, at: usize, ticket: Picks, labour: &mut Labour) -> Result<()> {
        let Self { goal, draws, demand, stakes, .. } = self;
        draws.each_near(stakes.tickets[at], goal.matched, |draw, number| {
            demand.uncover(number, at).into_iter().for_each(|change| stakes.note(draw, change));
        });
        let rows = stakes.row(at, 0)..stakes.row(at + 1, 0);
        stakes.losses[rows].fill(0);
        (stakes.tickets[at], stakes.worth[at]) = (ticket, 0);
        draws.each_near(ticket, goal.matched, |draw, number| {
            demand.cover(number, at).into_iter().for_each(|change| stakes.note(draw, change));
        });
        labour.spend(100 + goal.reach() * 2 * (draws.steps() + 12))
    }

    /// The ticket and the two items of the best swap that brings a ticket nearer to a draw.
    fn best_swap(&self, draw: Picks, labour: &mut Labour) -> Result<Option<(usize, Picks)>> {
        let Stakes { tickets, losses, .. } = &self.stakes;
        let (nearly, open) = (self.goal.matched - 1, self.demand.open());
        let shared = |ticket: &Picks| count_of(ticket & draw);
        let nearest = match tickets.iter().any(|ticket| shared(ticket) == nearly) {
            true => nearly,
            false => tickets.iter().map(shared).max().unwrap_or(0),
        };
        let (mut best, mut steps, mut helped) = (None, tickets.len() * 2, Vec::new());
        for (at, &ticket) in tickets.iter().enumerate().filter(|at| shared(at.1) == nearest) {
            let (last_swap, until) = self.latest[at];
            let free = first(MOST_ITEMS) ^ if until > self.turn { last_swap } else { 0 };
            let weighed = open.iter().map(|&open| (self.sets[open as usize], open));
            helped.clear();
            helped.extend(
                weighed
                    .filter(|(set, _)| count_of(set & ticket) == nearly)
                    .map(|(set, open)| (set, self.demand.gain(open))),
            );
            steps += 20 + open.len() * 2;
            let leaving = members(ticket).enumerate().filter(|at| (free & !draw) >> at.1 & 1 == 1);
            for (slot, out) in leaving {
                let row = &losses[self.stakes.row(at, slot)..];
                for into in members(draw & !ticket & free) {
                    let swap = 1 << out | 1 << into;
                    let gains =
                        helped.iter().map(|(set, gain)| gain * i64::from(set & swap == 1 << into));
                    let score = gains.sum::<i64>() - row[out] + row[into];
                    best = best.max(Some((score, !until, at, swap)));
                    steps += 6 + helped.len();
                }
            }
        }
        labour.spend(steps as u64)?;
        Ok(best.map(|(.., at, swap)| (at, swap)))
    }
}
