//! Whether a game's ranking is in the order of rarity, and putting it in that order.

use std::sync::Arc;

use itertools::Itertools;

use super::design::Design;
use super::odds::{Odds, Start};
use super::rules::Game;
use crate::cards::equity::Method;
use crate::error::{Result, bail};
use crate::io::show::{clip, quoted};
use crate::resolver::Resolver;
use crate::rule::sentences::listed;

/// Sorting gives up after so many rounds.
const MOST_ROUNDS: usize = 30;

impl Odds {
    /// The deals of each hand, in the game's order.
    fn by_hand(&self, game: &Game) -> Vec<u128> {
        self.listed(game).into_iter().map(|row| row.1).take(game.patterns.len()).collect()
    }

    /// Each hand that ranks above a rarer one, with the rarest of those. In a sample, the two must
    /// differ by more than their margins.
    fn misplaced(&self, game: &Game) -> Vec<(usize, usize)> {
        let ways = self.by_hand(game);
        let doubt = |hand: usize| self.margin(ways[hand]).unwrap_or(0.0) * self.deals() as f64;
        let rarer = |hand: usize| {
            let below = (hand + 1..ways.len()).filter(|&other| ways[other] > 0);
            let rarest = below.min_by_key(|&other| ways[other])?;
            let lead = ways[hand].saturating_sub(ways[rarest]) as f64;
            (lead > doubt(hand) + doubt(rarest)).then_some((hand, rarest))
        };
        (0..ways.len()).filter_map(rarer).collect()
    }

    /// What a designer should know about the odds of all deals, a sentence for each thing.
    pub(crate) fn remarks(&self, game: &Game) -> Vec<String> {
        let name = |hand: usize| quoted(&clip(&game.design.hands[hand].name, 60));
        let (mut remarks, mut unmade) =
            (Vec::new(), self.made.iter().positions(|it| !it).collect_vec());
        if !game.is_total() {
            let sentence = |same: &[(usize, usize)]| {
                let hands = listed(same.iter().map(|pair| name(pair.0)), "and");
                let verb = if same.len() == 1 { "ranks" } else { "rank" };
                format!("{hands} {verb} above {}, which is rarer.", name(same[0].1))
            };
            remarks.extend(self.misplaced(game).chunk_by(|a, b| a.1 == b.1).map(sentence));
            unmade = self.by_hand(game).into_iter().positions(|ways| ways == 0).collect();
            if remarks.is_empty() && unmade.is_empty() && !self.is_estimate {
                remarks.push("The hands rank in the order of their rarity.".into());
            }
        }
        let why = match () {
            () if self.is_estimate => "did not come up in the sample",
            () if game.is_total() => "can never be made: no deal passes its rule",
            () => "can never be made: no deal passes its rule, or a hand above it takes them all",
        };
        remarks.extend(unmade.into_iter().map(|hand| format!("{} {why}.", name(hand))));
        remarks
    }
}

/// The design with its hands in the order of their rarity, and whether that order holds.
///
/// A deal counts only for the first hand that it makes, so moving a hand changes the counts. They
/// are therefore sorted and counted again until they agree. With jokers they may never agree, as
/// whichever of two hands ranks higher becomes the commoner. The order with the fewest hands out of
/// place is then taken.
pub(crate) fn by_rarity(
    mut design: Arc<Design>,
    method: Method,
    resolver: &Resolver,
) -> Result<(Arc<Design>, bool)> {
    let mut tried: Vec<(usize, Arc<Design>)> = Vec::new();
    while tried.len() < MOST_ROUNDS && tried.iter().all(|old| old.1 != design) {
        let game = Game::of(&design, resolver)?;
        if game.is_total() {
            bail!("in a total every hand counts, so their order changes nothing");
        }
        let odds = Odds::of(&game, Start::default(), method, resolver.progress)?;
        let ways = odds.by_hand(&game);
        let hands = design.hands.iter().zip(&ways).sorted_by_key(|hand| hand.1);
        let sorted =
            Design { hands: hands.map(|hand| hand.0.clone()).collect(), ..(*design).clone() };
        if sorted == *design {
            return Ok((design, true));
        }
        let unmade = ways.iter().filter(|&&ways| ways == 0).count();
        tried.push((unmade * ways.len() + odds.misplaced(&game).len(), design));
        design = Arc::new(sorted);
    }
    Ok((tried.into_iter().min_by_key(|old| old.0).map_or(design, |old| old.1), false))
}
