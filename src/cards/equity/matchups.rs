//! The hands that the players may hold, and a count of the matchups that look alike.

use std::ops::{AddAssign, Mul};
use std::sync::Arc;

use itertools::Itertools;
use num_bigint::{BigInt, BigUint};
use num_traits::{One, Zero};
use rustc_hash::FxHashMap;

use super::boards::Pattern;
use super::showdown::{MOST_PLAYERS, Showdown};
use crate::cards::{CardSet, Deal, Holding};

/// A hand has five patterns: its ranks alone, and its ranks with each of the four suits picked out.
/// Each different pattern gets a number, which is called its **kind**.
pub(super) const PATTERNS: usize = 5;

/// One player's possible hands, each with the kinds of its patterns, and its weight in the
/// units of its range.
#[derive(Clone)]
pub(super) struct Seat {
    pub(super) player: usize,
    pub(super) hands: Arc<Vec<(CardSet, [u16; PATTERNS], u64)>>,
}

pub(super) struct Seats {
    /// The seats with the fewest hands come first, so that two hands that need the same card are
    /// found early.
    pub(super) all: Vec<Seat>,
    /// The pattern of each kind.
    kinds: Vec<Pattern>,
    /// The last seat's kinds come first, and are this many.
    pub(super) last_kinds: usize,
}

impl Seats {
    /// `suits` has the suit that each of a hand's patterns picks out.
    pub(super) fn new(rules: Showdown, deal: &Deal, suits: &[Option<usize>]) -> Self {
        let hands_of = |player: &Holding| match player {
            Holding::Range(range) => range.in_units(deal.seen()),
            Holding::Cards(known) => {
                let (mut hands, stock) = (Vec::new(), deal.seen().others());
                let draw = rules.hole() - known.len();
                known.set().each_draw(&stock, draw, &mut |hand| hands.push((hand, 1)));
                hands
            }
        };
        // A random Omaha player has 270,725 hands, so equal players share theirs.
        let first_alike =
            |player: &usize| deal.players.iter().position(|other| *other == deal.players[*player]);
        let groups = (0..deal.players.len()).into_group_map_by(first_alike).into_values().sorted();
        let groups = groups.map(|players| (hands_of(&deal.players[players[0]]), players));

        let (mut all, mut kinds, mut last_kinds) = (Vec::new(), Vec::new(), 0);
        let mut places = FxHashMap::default();
        for (hands, players) in groups.sorted_by_key(|group| group.0.len()).rev() {
            let with_kinds = |(hand, weight): (CardSet, u64)| {
                let mut own = [0; PATTERNS];
                for (kind, &suit) in own.iter_mut().zip(suits) {
                    *kind = *places.entry(Pattern::new(hand, suit)).or_insert_with_key(|&new| {
                        kinds.push(new);
                        kinds.len() as u16 - 1
                    });
                }
                (hand, own, weight)
            };
            let hands = Arc::new(hands.into_iter().map(with_kinds).collect_vec());
            if all.is_empty() {
                last_kinds = kinds.len();
            }
            all.extend(players.into_iter().map(|player| Seat { player, hands: hands.clone() }));
        }
        all.reverse();
        Self { all, kinds, last_kinds }
    }

    /// Each player's hand, given the kinds of all seats but the last, and that seat's.
    pub(super) fn hands(&self, start: EarlySeats, last: usize) -> [Pattern; MOST_PLAYERS] {
        let mut hands = [Pattern::default(); MOST_PLAYERS];
        for (at, seat) in self.all.iter().rev().enumerate() {
            let kind =
                at.checked_sub(1).map_or(last, |at| usize::from((start.0 >> (16 * at)) as u16));
            hands[seat.player] = self.kinds[kind];
        }
        hands
    }
}

/// The kinds of hand in up to eight seats.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct EarlySeats(u128);

impl EarlySeats {
    pub(super) fn then(self, kind: u16) -> Self {
        Self(self.0 << 16 | u128::from(kind))
    }
}

/// A number of matchups, each counted by its weight. It is a machine word where that is sure to
/// hold it, and a big integer for many ranges or finely weighted ones.
pub(super) trait MatchupCount:
    Clone + Default + Send + Sync + Zero + One + for<'a> AddAssign<&'a Self> + Mul<u64, Output = Self>
{
    /// Holds the showdowns of a chunk of counts.
    type Showdowns: Clone + Zero + AddAssign + Into<BigInt>;

    /// The memory that one takes, and the work of adding to it, as multiples of a machine word's.
    const COST: usize;

    fn on_boards(&self, boards: i64) -> Self::Showdowns;
}

impl MatchupCount for u64 {
    type Showdowns = i128;
    const COST: usize = 1;

    fn on_boards(&self, boards: i64) -> i128 {
        i128::from(*self) * i128::from(boards)
    }
}

impl MatchupCount for BigUint {
    type Showdowns = BigInt;
    const COST: usize = 16;

    fn on_boards(&self, boards: i64) -> BigInt {
        if boards == 0 { BigInt::ZERO } else { BigInt::from(self.clone()) * boards }
    }
}

/// How many matchups look alike in one view: a row for the kinds in the earlier seats, with a
/// count for each kind of hand in the last seat.
#[derive(Clone, Default)]
pub(super) struct MatchupCounts<N> {
    rows: FxHashMap<EarlySeats, usize>,
    pub(super) earlier: Vec<EarlySeats>,
    pub(super) counts: Vec<N>,
}

impl<N: MatchupCount> MatchupCounts<N> {
    pub(super) fn row(&mut self, early: EarlySeats, width: usize) -> &mut [N] {
        let start = *self.rows.entry(early).or_insert_with(|| {
            self.earlier.push(early);
            self.counts.resize(self.counts.len() + width, N::zero());
            self.counts.len() - width
        });
        &mut self.counts[start..][..width]
    }

    /// The memory that it takes, in machine words.
    pub(super) fn size(&self) -> usize {
        N::COST * self.counts.len() + 8 * self.earlier.len()
    }
}
