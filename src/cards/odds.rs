//! Counts every way that a hand can end.

use itertools::Itertools;
use rayon::prelude::*;

use super::ranks::{self, RankCounts, sets_without, ways};
use super::{CardSet, Score};
use crate::error::Result;
use crate::progress::Progress;

/// How many hands reach each score, tie-breaks included.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Odds(Vec<u32>);

impl Odds {
    fn none(results: usize) -> Self {
        Self(vec![0; Score::new(results, 0).index()])
    }

    /// The hands with each result.
    pub(crate) fn by_result(&self) -> Vec<u64> {
        self.0.chunks(Score::new(1, 0).index()).map(sum).collect()
    }

    pub(crate) fn hands_below(&self, score: Score) -> u64 {
        sum(&self.0[..score.index()])
    }

    /// Moves `hands` from the score `from` to `to`. It wraps, because a count may be negative until
    /// every move has been made.
    #[inline]
    fn shift(&mut self, hands: u32, from: Score, to: Score) {
        self.0[from.index()] = self.0[from.index()].wrapping_sub(hands);
        self.0[to.index()] = self.0[to.index()].wrapping_add(hands);
    }

    fn plus(mut self, other: Self) -> Self {
        self.0.iter_mut().zip(other.0).for_each(|(a, b)| *a = a.wrapping_add(b));
        self
    }
}

fn sum(counts: &[u32]) -> u64 {
    counts.iter().copied().map(u64::from).sum()
}

/// A hand that is still to be finished.
#[derive(Clone, Copy)]
pub(crate) struct Unfinished {
    /// The player's own cards and those on the board, each with the number still to come.
    pub(super) own: (CardSet, usize),
    pub(super) board: (CardSet, usize),
}

impl Unfinished {
    /// The ways that it can end.
    pub(super) fn endings(self) -> u64 {
        let stock = super::DECK - self.own.0.len() - self.board.0.len();
        (ways(stock, self.own.1) * ways(stock - self.own.1, self.board.1)) as u64
    }

    /// All the known cards, and the number still to come, for a game in which the player's own
    /// cards and the board count alike.
    pub(super) fn pooled(self) -> (CardSet, usize) {
        (self.own.0.and(self.board.0), self.own.1 + self.board.1)
    }

    /// Scores every ending, of which there must be fewer than 2^32.
    pub(super) fn one_by_one(
        self,
        results: usize,
        score: impl Fn(CardSet, CardSet) -> Score + Sync,
        progress: &Progress,
    ) -> Result<Odds> {
        let stock = self.pooled().0.others();
        let ((own, own_draw), (board, board_draw)) = (self.own, self.board);
        progress.start(self.endings());
        // The work is shared out by the first card drawn.
        let share = |mut odds: Odds, first: usize| -> Result<Odds> {
            progress.check()?;
            let (card, rest, mut done) = (stock[first], &stock[first + 1..], 0);
            let mut tally = |own, board| {
                odds.0[score(own, board).index()] += 1;
                done += 1;
            };
            match (own_draw, board_draw) {
                (0, _) => {
                    board.and(card).each_draw(rest, board_draw - 1, &mut |all| tally(own, all))
                }
                (_, 0) => own.and(card).each_draw(rest, own_draw - 1, &mut |all| tally(all, board)),
                _ => {
                    let mut left = Vec::new();
                    own.and(card).each_draw(rest, own_draw - 1, &mut |own| {
                        left.clear();
                        left.extend(stock.iter().filter(|card| !card.overlaps(own)));
                        board.each_draw(&left, board_draw, &mut |board| tally(own, board));
                    })
                }
            }
            progress.advance(done).map(|()| odds)
        };
        (0..stock.len())
            .into_par_iter()
            .with_max_len(1)
            .try_fold(|| Odds::none(results), share)
            .try_reduce(|| Odds::none(results), |a, b| Ok(a.plus(b)))
    }

    /// Counts the endings for a game in which a hand is worth the better of its ranks alone and its
    /// best flush. A flush takes `flush` cards, and the hand must be too small to hold three
    /// flushes.
    ///
    /// Seven cards have 133,784,560 hands but only 49,205 sets of ranks. Those are counted first,
    /// as if there were no flushes. Then the hands with a flush in each suit move to its score.
    /// Hands with two flushes have moved twice by then, so the move to the lesser is taken back.
    pub(super) fn by_ranks(
        self,
        results: usize,
        flush: usize,
        unsuited: impl Fn(RankCounts) -> Score + Sync,
        suited: impl Fn(usize) -> Score + Sync,
    ) -> Odds {
        let ((held, draw), mut odds) = (self.pooled(), Odds::none(results));
        let counts = RankCounts::of(held);
        for (all, hands) in counts.draws(&counts.left_of(4), draw) {
            odds.0[unsuited(all).index()] += hands;
        }

        let in_suits = held.suits();
        // The draws that give a suit a flush, by their size, each with the score of that flush.
        let flushes = |suit: usize, most: usize| {
            let (has, suited) = (in_suits[suit], &suited);
            let scored = move |set| (set, suited(set | has));
            let of_size = move |size| sets_without(has, size).into_iter().map(scored).collect_vec();
            (flush.saturating_sub(ranks::size(has))..=most).map(move |size| (size, of_size(size)))
        };
        let draws_outside = |suits: &[usize], draw| {
            let inside = suits.iter().map(|&suit| CardSet::in_suit(in_suits[suit], suit));
            let outside = RankCounts::of(inside.fold(held, CardSet::without));
            counts.draws(&outside.left_of(4 - suits.len()), draw)
        };
        let moves = |(suits, times): (Vec<usize>, u32)| {
            let mut odds = Odds::none(results);
            for (size, sets) in flushes(suits[0], draw) {
                let Some(&second) = suits.get(1) else {
                    for (rest, hands) in draws_outside(&suits, draw - size) {
                        for &(set, score) in &sets {
                            let plain = unsuited(rest.with(set));
                            odds.shift(hands * times, plain, plain.max(score));
                        }
                    }
                    continue;
                };
                for (other_size, others) in flushes(second, draw - size) {
                    for (rest, hands) in draws_outside(&suits, draw - size - other_size) {
                        for &(set, score) in &sets {
                            for &(other, other_score) in &others {
                                let plain = unsuited(rest.with(set).with(other));
                                odds.shift(hands * times, plain.max(score.min(other_score)), plain);
                            }
                        }
                    }
                }
            }
            odds
        };
        // Suits in which the same ranks are held make the same moves.
        let ranks_in =
            |suits: &Vec<usize>| suits.iter().map(|&suit| in_suits[suit]).sorted().collect_vec();
        let groups = (1..=2).flat_map(|size| (0..4).combinations(size)).into_group_map_by(ranks_in);
        let groups = groups.into_values().map(|alike| (alike[0].clone(), alike.len() as u32));
        let moved: Vec<Odds> = groups.collect_vec().into_par_iter().map(moves).collect();
        moved.into_iter().fold(odds, Odds::plus)
    }
}
