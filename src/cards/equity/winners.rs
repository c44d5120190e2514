//! Compares the players' scores on many boards at once.
//!
//! These loops take nearly all the time of an exact count. They avoid branches, so that the
//! compiler can do eight boards in a step.

use super::showdown::MOST_PLAYERS;
use crate::cards::Score;

/// A score in 16 bits. It is signed because the baseline x86-64 compares only such numbers in bulk.
pub(super) type Packed = i16;

pub(super) fn packed(score: Score) -> Packed {
    (score.index() as i32 + i32::from(i16::MIN)) as i16
}

/// Each player's score on some boards.
pub(super) type Scores<'a> = [&'a [Packed]; MOST_PLAYERS];

/// Boards, counted by their winners.
pub(super) struct Tallies {
    players: usize,
    /// Bit p of an index says that player p is among the winners.
    pub(super) boards: Vec<i64>,
    best: Vec<Packed>,
    /// Each board's winners without the flushes, and with them.
    winners: [Vec<u16>; 2],
}

impl Tallies {
    pub(super) fn new(players: usize) -> Self {
        Self {
            players,
            boards: vec![0; 1 << players],
            best: Vec::new(),
            winners: Default::default(),
        }
    }

    /// Fills one list of winners. A player scores the better of `a` and `b`.
    fn find_winners(&mut self, list: usize, a: &Scores, b: &Scores, boards: usize) {
        let (best, winners) = (&mut self.best, &mut self.winners[list]);
        let scores = |player: usize| a[player].iter().zip(b[player]).map(|(a, b)| *a.max(b));
        best.clear();
        best.extend(scores(0).take(boards));
        for player in 1..self.players {
            best.iter_mut().zip(scores(player)).for_each(|(best, score)| *best = score.max(*best));
        }
        winners.clear();
        winners.resize(boards, 0);
        for player in 0..self.players {
            for ((winners, best), score) in winners.iter_mut().zip(&*best).zip(scores(player)) {
                *winners |= if score == *best { 1 << player } else { 0 };
            }
        }
    }

    /// Counts each board as often as `ways` says.
    pub(super) fn add(&mut self, scores: &Scores, ways: impl ExactSizeIterator<Item = i64>) {
        self.find_winners(0, scores, scores, ways.len());
        for (&winners, ways) in self.winners[0].iter().zip(ways) {
            self.boards[usize::from(winners)] += ways;
        }
    }

    /// Moves each board, `ways` times, from its winners without the flushes to its winners with
    /// them. A board is skipped if it needs a rank of the suit that is in `held`, as a player has
    /// that card.
    pub(super) fn shift(
        &mut self,
        plain: &Scores,
        flushes: &Scores,
        sets: &[u16],
        held: u16,
        ways: i64,
    ) {
        match self.players {
            2 => self.shift_few::<2, 4>(plain, flushes, sets, held, ways),
            3 => self.shift_few::<3, 8>(plain, flushes, sets, held, ways),
            _ => {
                self.find_winners(0, plain, plain, sets.len());
                self.find_winners(1, plain, flushes, sets.len());
                let [before, after] = &self.winners;
                for ((&before, &after), set) in before.iter().zip(after).zip(sets) {
                    if (before != after) & (set & held == 0) {
                        self.boards[usize::from(before)] -= ways;
                        self.boards[usize::from(after)] += ways;
                    }
                }
            }
        }
    }

    /// With few players, every set of winners can have a counter in a register.
    fn shift_few<const PLAYERS: usize, const SETS: usize>(
        &mut self,
        plain: &Scores,
        flushes: &Scores,
        sets: &[u16],
        held: u16,
        ways: i64,
    ) {
        let plain: [_; PLAYERS] = std::array::from_fn(|player| &plain[player][..sets.len()]);
        let flushes: [_; PLAYERS] = std::array::from_fn(|player| &flushes[player][..sets.len()]);
        let mut gains = [0i16; SETS];
        for (board, set) in sets.iter().enumerate() {
            let (mut before, mut after) = ([0; PLAYERS], [0; PLAYERS]);
            for player in 0..PLAYERS {
                let flush = flushes[player][board];
                before[player] = plain[player][board];
                after[player] =
                    before[player].max(if set & held == 0 { flush } else { Packed::MIN });
            }
            let [before, after] = [winners_of(before), winners_of(after)];
            for (winners, gain) in gains.iter_mut().enumerate().skip(1) {
                let is_them = |found: i16| i16::from(found == winners as i16);
                *gain = gain.wrapping_add(is_them(after)).wrapping_sub(is_them(before));
            }
        }
        self.boards
            .iter_mut()
            .zip(gains)
            .for_each(|(boards, gain)| *boards += ways * i64::from(gain));
    }
}

#[inline(always)]
fn winners_of<const PLAYERS: usize>(scores: [Packed; PLAYERS]) -> i16 {
    let best = scores.into_iter().fold(Packed::MIN, Ord::max);
    (0..PLAYERS).fold(0, |winners, player| winners | i16::from(scores[player] == best) << player)
}
