//! Plays random deals, where there are too many to count.

use itertools::Itertools;
use num_bigint::BigUint;
use rayon::prelude::*;

use super::STEPS;
use super::outcome::Equity;
use super::showdown::{BOARD, MOST_PLAYERS, Showdown};
use crate::cards::range::Range;
use crate::cards::{CardSet, Deal, Score};
use crate::error::Result;
use crate::progress::Progress;
use crate::random::{Random, Seed};

/// Each batch has its own random stream, so the number of threads changes nothing.
const BATCHES: usize = 100;

/// Ranges that nearly always clash give a smaller sample, instead of an endless wait.
const TRIES_PER_DEAL: usize = 60;

/// A range's hands, laid end to end, each as long as its weight.
struct WeightedHands {
    hands: Vec<CardSet>,
    ends: Vec<u128>,
}

impl WeightedHands {
    /// Some hand of the range must need no card that is `out`.
    fn new(range: &Range, out: CardSet) -> Self {
        let mut end = 0;
        let laid = range.in_units(out).into_iter().map(|(hand, weight)| {
            end += u128::from(weight);
            (hand, end)
        });
        let (hands, ends) = laid.unzip();
        Self { hands, ends }
    }

    fn draw(&self, random: &mut Random) -> CardSet {
        let length = self.ends[self.ends.len() - 1];
        let point = match u32::try_from(length) {
            Ok(length) => random.below_small(length as usize) as u128,
            Err(_) => random.below_big(&length.into()).try_into().unwrap_or(0),
        };
        // Where every hand is one unit long, there is nothing to search.
        match length == self.hands.len() as u128 {
            true => self.hands[point as usize],
            false => self.hands[self.ends.partition_point(|&end| end <= point)],
        }
    }
}

/// Plays up to `deals` showdowns, each as likely as its weight says.
pub(super) fn play(
    rules: Showdown,
    deal: &Deal,
    deals: usize,
    seed: Seed,
    progress: &Progress,
) -> Result<Equity> {
    let (seen, players) = (deal.seen(), deal.players.len());
    let (stock, board) = (seen.others(), deal.board.set());
    let known = deal.players.iter().map(|player| CardSet::from_iter(player.known())).collect_vec();
    let ranges = deal.players.iter().enumerate();
    let ranges =
        ranges.filter_map(|(at, player)| Some((at, WeightedHands::new(player.range()?, seen))));
    // The narrowest are the likeliest to clash, so they are tried first.
    let ranges = ranges.sorted_by_key(|range| range.1.hands.len()).collect_vec();

    // A clash starts the whole deal again. Drawing only that hand again would favour some deals.
    let one_deal = |random: &mut Random| {
        let (mut hands, mut used) = ([CardSet::NONE; MOST_PLAYERS], seen);
        hands[..players].copy_from_slice(&known);
        for (at, range) in &ranges {
            hands[*at] = Some(range.draw(random)).filter(|hand| !hand.overlaps(used))?;
            used = used.and(hands[*at]);
        }
        let mut filled = |mut cards: CardSet, size: usize| {
            let mut wanted = size - cards.len();
            while wanted > 0 {
                let card = stock[random.below_small(stock.len())];
                if !card.overlaps(used) {
                    (cards, used, wanted) = (cards.and(card), used.and(card), wanted - 1);
                }
            }
            cards
        };
        let board = filled(board, BOARD);
        let (mut best, mut winners) = (Score::NOTHING, 0);
        for (player, &hand) in hands[..players].iter().enumerate() {
            let score = rules.score(filled(hand, rules.hole()), board);
            winners = if score > best { 0 } else { winners } | usize::from(score >= best) << player;
            best = best.max(score);
        }
        Some(winners)
    };
    let batch = |batch: usize| {
        let (mut random, mut counts) = (Random::stream(seed, batch as u64), vec![0; 1 << players]);
        let tries = (0..deals / BATCHES * TRIES_PER_DEAL).filter_map(|_| one_deal(&mut random));
        tries.take(deals / BATCHES).for_each(|winners| counts[winners] += 1);
        progress.advance(STEPS / BATCHES as u64).map(|()| counts)
    };
    let batches: Vec<Vec<u64>> = (0..BATCHES).into_par_iter().map(batch).collect::<Result<_>>()?;
    let total = |winners: usize| batches.iter().map(|counts| counts[winners]).sum::<BigUint>();
    Ok(Equity { by_winners: (0..1 << players).map(total).collect(), places: 0, is_estimate: true })
}
