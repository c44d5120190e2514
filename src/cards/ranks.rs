//! Look-ups on a set of ranks held as 13 bits, shared by the poker-like games.

use super::CardSet;
use crate::card::Card;

const SETS: usize = 1 << 13;

/// Fills a table, at compile time, with `$value` for each set of ranks.
macro_rules! table {
    ($kind:ty, |$set:ident| $value:expr) => {{
        let mut table = [0; SETS];
        let mut $set = 0;
        while $set < SETS {
            table[$set] = $value as $kind;
            $set += 1;
        }
        table
    }};
}

// A table, because the baseline x86-64 has no instruction that counts bits.
static SIZE: [u8; SETS] = table!(u8, |set| set.count_ones());
static BEST_2: [u16; SETS] = table!(u16, |set| order_of_best(set, 2));
static BEST_3: [u16; SETS] = table!(u16, |set| order_of_best(set, 3));
static BEST_5: [u16; SETS] = table!(u16, |set| order_of_best(set, 5));

/// The place of the `keep` highest ranks among all sets of that many, compared from the top.
const fn order_of_best(mut set: usize, keep: u32) -> usize {
    while set.count_ones() > keep {
        set &= set - 1;
    }
    // The combinatorial number system: the i-th lowest rank r adds C(r, i).
    let (mut order, mut i) = (0, 0);
    while set != 0 {
        i += 1;
        order += ways(set.trailing_zeros() as usize, i);
        set &= set - 1;
    }
    order
}

#[inline]
pub(super) fn size(set: usize) -> usize {
    SIZE[set % SETS].into()
}

/// Orders sets by their two highest ranks. The result is below 78.
#[inline]
pub(super) fn best_two(set: usize) -> usize {
    BEST_2[set % SETS].into()
}

/// Orders sets by their three highest ranks. The result is below 286.
#[inline]
pub(super) fn best_three(set: usize) -> usize {
    BEST_3[set % SETS].into()
}

/// Orders sets by their five highest ranks. The result is below 1,287.
#[inline]
pub(super) fn best_five(set: usize) -> usize {
    BEST_5[set % SETS].into()
}

#[inline]
pub(super) fn highest(set: usize) -> usize {
    (set | 1).ilog2() as usize
}

/// The set with the ace copied below the two, which moves every rank up one bit.
#[inline]
pub(super) fn with_low_ace(set: usize) -> usize {
    set << 1 | set >> 12
}

/// The set with the ace below the two, and only there.
#[inline]
pub(super) fn ace_low(set: usize) -> usize {
    with_low_ace(set) % SETS
}

/// A bit at the low end of each `length` ranks in a row.
#[inline]
pub(super) fn runs(set: usize, length: usize) -> usize {
    (1..length).fold(set, |starts, step| starts & set >> step)
}

/// The ranks that are in some run of three, as [`ace_low`] has them.
#[inline]
pub(super) fn in_runs(set: usize) -> usize {
    let starts = runs(ace_low(set), 3);
    starts | starts << 1 | starts << 2
}

/// The highest rank in the set of `size` ranks to which [`order_of_best`] gives the place `order`.
pub(super) fn top_of(order: usize, size: usize) -> usize {
    (0..13).rfind(|&rank| ways(rank, size) <= order).unwrap_or(0)
}

/// C(n, k), for numbers no larger than a deck's.
#[inline]
pub(super) const fn ways(n: usize, k: usize) -> usize {
    let (mut ways, mut taken) = (1, 0);
    while taken < k {
        ways = ways * n.saturating_sub(taken) / (taken + 1);
        taken += 1;
    }
    ways
}

/// A rank's name, such as `ace`.
pub(super) fn name(rank: usize) -> &'static str {
    Card::RANK_NAMES[rank]
}

/// A rank's name in the plural, such as `sixes`.
pub(super) fn plural(rank: usize) -> String {
    format!("{}{}", name(rank), if name(rank).ends_with('x') { "es" } else { "s" })
}

/// Cards without their suits: the ranks held at least once, twice, three times and four times.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct RankCounts(u64);

impl RankCounts {
    #[inline]
    pub(super) fn of(cards: CardSet) -> Self {
        let [c, d, h, s] = cards.suits().map(|suit| suit as u64);
        let (both, either) = ((c & d, h & s), (c | d, h | s));
        let twice = both.0 | both.1 | (either.0 & either.1);
        let thrice = (both.0 & either.1) | (both.1 & either.0);
        Self(either.0 | either.1 | twice << 16 | thrice << 32 | (both.0 & both.1) << 48)
    }

    #[inline]
    pub(super) fn repeats(self) -> [usize; 4] {
        self.as_cards().suits()
    }

    /// Some cards that have these ranks.
    #[inline]
    pub(super) fn as_cards(self) -> CardSet {
        CardSet(self.0)
    }

    /// With one more card of each rank in `set`. A fifth of a kind is ignored.
    #[inline]
    pub(super) fn with(self, set: usize) -> Self {
        Self(self.0 | (self.0 << 16 | 0xffff) & (set as u64 * 0x0001_0001_0001_0001))
    }

    #[inline]
    pub(super) fn copies(self, rank: usize) -> usize {
        ((self.0 >> rank & 0x0001_0001_0001_0001).wrapping_mul(0x0001_0001_0001_0001) >> 48)
            as usize
    }

    /// The copies of each rank that these cards leave in a deck of `suits` suits.
    pub(super) fn left_of(self, suits: usize) -> [usize; 13] {
        std::array::from_fn(|rank| suits.saturating_sub(self.copies(rank)))
    }

    /// Each result of adding `draw` cards from a stock that has `stock[rank]` of each rank, and
    /// the number of draws that give it. Two cards from a whole deck give 13 pairs in 6 ways
    /// each, and 78 other results in 16.
    pub(super) fn draws(self, stock: &[usize; 13], draw: usize) -> Vec<(Self, u32)> {
        let mut found = Vec::new();
        self.gather(stock, 0, draw, 1, &mut found);
        found
    }

    fn gather(
        self,
        stock: &[usize; 13],
        from: usize,
        draw: usize,
        so_far: usize,
        found: &mut Vec<(Self, u32)>,
    ) {
        if draw == 0 {
            return found.push((self, so_far as u32));
        }
        for rank in from..13 {
            let mut held = self;
            for (copies, &ways) in (1..=draw.min(stock[rank])).zip(&FEW_WAYS[stock[rank]][1..]) {
                held = held.with(1 << rank);
                let so_far = so_far * usize::from(ways);
                held.gather(stock, rank + 1, draw - copies, so_far, found);
            }
        }
    }
}

/// C(n, k) for the copies of one rank.
pub(super) const FEW_WAYS: [[u8; 5]; 5] =
    [[1, 0, 0, 0, 0], [1, 1, 0, 0, 0], [1, 2, 1, 0, 0], [1, 3, 3, 1, 0], [1, 4, 6, 4, 1]];

/// Every set of `size` ranks that has none of those in `taken`.
pub(super) fn sets_without(taken: usize, size: usize) -> Vec<usize> {
    let stock = std::array::from_fn(|rank| !taken >> rank & 1);
    RankCounts::default().draws(&stock, size).iter().map(|set| set.0.repeats()[0]).collect()
}
