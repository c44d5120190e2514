//! Whether a game's ranking is in the order of rarity, and putting it in that order.

use std::sync::Arc;

use itertools::Itertools;

use super::design::{Design, Scoring};
use super::odds::{Odds, Start};
use super::rules::Game;
use crate::cards::equity::Method;
use crate::error::{Result, bail};
use crate::io::show::{clip, quoted};
use crate::resolver::Resolver;
use crate::rule::sentences::listed;

/// Sorting gives up after so many rounds.
const MOST_ROUNDS: usize = 60;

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
    pub(crate) fn remarks(&self, game: &Game, resolver: &Resolver) -> Result<Vec<String>> {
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
        let is_sure = self.is_estimate || game.is_total();
        let impossible =
            if is_sure { unmade.clone() } else { impossible(game, &unmade, resolver)? };
        let why = |hand| match (self.is_estimate, impossible.contains(&hand)) {
            (true, _) => "did not come up in the sample",
            (false, true) => "can never be made: no deal passes its rule",
            (false, false) => "can never be made: the hands above it take all of its deals",
        };
        remarks.extend(unmade.into_iter().map(|hand| format!("{} {}.", name(hand), why(hand))));
        Ok(remarks)
    }
}

/// The design with only the hands at these places, in that order.
fn with_hands(design: &Design, places: &[usize]) -> Arc<Design> {
    let hands = places.iter().map(|&hand| design.hands[hand].clone()).collect();
    Arc::new(Design { hands, ..design.clone() })
}

/// Counts the deals of each of a design's hands.
fn count_hands(design: &Arc<Design>, method: Method, resolver: &Resolver) -> Result<Vec<u128>> {
    let game = Game::of(design, resolver)?;
    Ok(Odds::of(&game, Start::default(), method, resolver.progress)?.by_hand(&game))
}

/// Those of some hands that no deal makes, even with no other hand above them.
fn impossible(game: &Game, hands: &[usize], resolver: &Resolver) -> Result<Vec<usize>> {
    if hands.is_empty() {
        return Ok(Vec::new());
    }
    let method = Method { exact: true, seed: None };
    let ways = count_hands(&with_hands(&game.design, hands), method, resolver)?;
    let unmade =
        hands.iter().zip(ways).filter(|hand| hand.1 == 0).map(|hand| *hand.0).collect_vec();
    if unmade.len() == hands.len() { Ok(unmade) } else { impossible(game, &unmade, resolver) }
}

/// The design with its hands in the order of their rarity, and whether that order holds.
///
/// A deal counts only for the first hand that it makes, so moving a hand changes the counts. They
/// are therefore sorted and counted again until they agree. With jokers they may never agree, as
/// whichever of two hands ranks higher becomes the commoner. Neighbours in the order with the fewest
/// hands out of place are then swapped, for as long as that helps.
pub(crate) fn by_rarity(
    design: Arc<Design>,
    method: Method,
    resolver: &Resolver,
) -> Result<(Arc<Design>, bool)> {
    if design.score == Scoring::Total {
        bail!("in a total every hand counts, so their order changes nothing");
    }
    let mut order = (0..design.hands.len()).collect_vec();
    let mut tried: Vec<(usize, Vec<usize>)> = Vec::new();
    loop {
        let ordered = with_hands(&design, &order);
        let ways = count_hands(&ordered, method, resolver)?;
        if ways.is_sorted() {
            return Ok((ordered, true));
        }
        let unmade = ways.iter().filter(|&&ways| ways == 0).count();
        let misplaced = ways.iter().array_combinations().filter(|[above, below]| above > below);
        let sorted =
            order.iter().zip(&ways).sorted_by_key(|hand| hand.1).map(|hand| *hand.0).collect();
        tried.push((unmade * ways.len() + misplaced.count(), order));
        let best = tried.iter().min_by_key(|old| old.0).map_or(&[][..], |old| &old.1);
        let swapped = (1..best.len()).map(|at| {
            let mut order = best.to_vec();
            order.swap(at - 1, at);
            order
        });
        let mut next = [sorted].into_iter().chain(swapped);
        match next.find(|new| tried.iter().all(|old| old.1 != *new)) {
            Some(next) if tried.len() < MOST_ROUNDS => order = next,
            _ => return Ok((with_hands(&design, best), false)),
        }
    }
}
