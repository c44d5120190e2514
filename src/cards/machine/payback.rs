//! A machine's exact return with best play.
//!
//! Drawing to each of the 32 holds of each hand would score 6.8 trillion hands. Instead every
//! hand is scored once, and its pay is added to each set of its cards. The pay of a hold is then
//! that of the hands which contain it, less those which contain a discard too. Hands that differ
//! only by suit are worth the same, which leaves 134,459 to decide.

use itertools::Itertools;
use rayon::prelude::*;

use super::table::{CENTS, PayTable};
use crate::cards::ranks::{sets_without, ways};
use crate::cards::{CardSet, DECK};
use crate::error::Result;
use crate::progress::Progress;

/// A common denominator: it is a multiple of the number of draws for each of the six sizes of hold.
const ALL_DRAWS: u128 = 7_669_695;

/// For each size of set up to four, the pay of all the hands that contain each set.
struct PaySums {
    pays: [Vec<i64>; 5],
    /// C(card, i + 1). Summed over a set's cards in rising order, it gives the set's place.
    terms: [[usize; DECK]; 4],
}

impl PaySums {
    fn new(table: &PayTable, progress: &Progress) -> Result<Self> {
        let terms = std::array::from_fn(|i| std::array::from_fn(|card| ways(card, i + 1)));
        let mut all = Self { pays: std::array::from_fn(|size| vec![0; ways(DECK, size)]), terms };
        let deck = CardSet::NONE.others();
        for [b, c, d, e] in (1..DECK).array_combinations() {
            let four = deck[b].and(deck[c]).and(deck[d]).and(deck[e]);
            // The place of a set with the lowest card is that card plus the terms of the others.
            let [_, second, third, fourth] = &all.terms;
            let starts = [[c, d, e], [b, d, e], [b, c, e], [b, c, d]]
                .map(|[x, y, z]| second[x] + third[y] + fourth[z]);
            let own = all.place([b, c, d, e]);
            for (a, &card) in deck[..b].iter().enumerate() {
                let pay = table.cents(table.score(four.and(card)).result()) as i64;
                starts.iter().for_each(|start| all.pays[4][start + a] += pay);
                all.pays[4][own] += pay;
            }
            progress.check()?;
        }
        all.add_smaller::<4>();
        all.add_smaller::<3>();
        all.add_smaller::<2>();
        all.add_smaller::<1>();
        Ok(all)
    }

    fn place(&self, cards: impl IntoIterator<Item = usize>) -> usize {
        cards.into_iter().zip(&self.terms).map(|(card, terms)| terms[card]).sum()
    }

    /// Fills in the sets of `SIZE - 1` cards from those of `SIZE`. A hand is added to a set once
    /// for each of its cards outside the set, so the totals are then divided by that number.
    fn add_smaller<const SIZE: usize>(&mut self) {
        for set in (0..DECK).array_combinations::<SIZE>() {
            let pay = self.pays[SIZE][self.place(set)];
            for left_out in set {
                let place = self.place(set.into_iter().filter(|&card| card != left_out));
                self.pays[SIZE - 1][place] += pay;
            }
        }
        self.pays[SIZE - 1].iter_mut().for_each(|pay| *pay /= 6 - SIZE as i64);
    }

    /// The mean pay of the best hold, times [`ALL_DRAWS`].
    fn best_hold(&self, hand: CardSet, table: &PayTable) -> u128 {
        let mut cards = [0; 5];
        cards.iter_mut().zip(hand.cards()).for_each(|(index, card)| *index = card.index());
        cards.sort_unstable();
        // Bit i of a hold says that it has the i-th card.
        let (mut pays, mut places) = ([self.pays[0][0]; 32], [0; 32]);
        for hold in 1..31usize {
            let (top, size) = (hold.ilog2() as usize, hold.count_ones() as usize);
            places[hold] = places[hold ^ 1 << top] + self.terms[size - 1][cards[top]];
            pays[hold] = self.pays[size][places[hold]];
        }
        pays[31] = table.cents(table.score(hand).result()) as i64;
        for discard in [1, 2, 4, 8, 16] {
            (0..32)
                .filter(|hold| hold & discard == 0)
                .for_each(|hold| pays[hold] -= pays[hold | discard]);
        }
        let scales = [5, 4, 3, 2, 1, 0].map(|draw| ALL_DRAWS as usize / ways(DECK - 5, draw));
        let mean = |hold: usize| pays[hold] as u128 * scales[hold.count_ones() as usize] as u128;
        (0..32).map(mean).max().unwrap_or(0)
    }
}

/// One hand of each kind that differs by more than suit, and how many hands are of that kind. Its
/// suits come longest first, and equally long ones in the order of their ranks.
pub(super) fn suit_classes() -> Vec<(CardSet, u32)> {
    fn extend(
        sets: &[Vec<usize>],
        so_far: &mut Vec<(usize, usize)>,
        found: &mut Vec<(CardSet, u32)>,
    ) {
        let left = 5 - so_far.iter().map(|suit| suit.0).sum::<usize>();
        if so_far.len() == 4 {
            let suits = so_far.iter().zip(0..).map(|(ranks, suit)| CardSet::in_suit(ranks.1, suit));
            let alike = so_far.chunk_by(|a, b| a == b).flat_map(|run| 1..=run.len() as u32);
            return found
                .push((suits.fold(CardSet::NONE, CardSet::and), 24 / alike.product::<u32>()));
        }
        let last = so_far.last().copied().unwrap_or((5, usize::MAX));
        for size in left.div_ceil(4 - so_far.len())..=left.min(last.0) {
            for &set in sets[size].iter().filter(|&&set| (size, set) <= last) {
                so_far.push((size, set));
                extend(sets, so_far, found);
                so_far.pop();
            }
        }
    }
    let mut found = Vec::new();
    extend(&(0..=5).map(|size| sets_without(0, size)).collect_vec(), &mut Vec::new(), &mut found);
    found
}

impl PayTable {
    /// The coins paid for each coin bet, as a numerator and a denominator.
    pub(crate) fn payback(&self, progress: &Progress) -> Result<(u128, u128)> {
        let sums = PaySums::new(self, progress)?;
        let worth = |(hand, hands): (CardSet, u32)| sums.best_hold(hand, self) * hands as u128;
        let paid = suit_classes().into_par_iter().map(worth).sum();
        Ok((paid, ways(DECK, 5) as u128 * ALL_DRAWS * u128::from(CENTS)))
    }
}
