//! A deck as some rules see it. Cards that those cannot tell apart are of one **kind**, so to a rule
//! about suits a standard deck has four kinds.

use itertools::Itertools;

use super::check::Facet;
use crate::items::numbered;

/// Answers are remembered for a view that has at most this many different deals.
const MOST_REMEMBERED: f64 = 1e6;

#[derive(PartialEq)]
pub(super) struct View {
    /// Each card's kind, and the first card of each kind. Jokers are in neither.
    pub(super) kinds: Vec<usize>,
    pub(super) firsts: Vec<usize>,
    /// About how many different deals it sees.
    pub(super) deals: f64,
    /// A number for each card, the joker last, such that two deals have the same sum exactly if
    /// they have as many of each kind. It is empty if the deals are too many to remember.
    pub(super) keys: Vec<u128>,
}

/// The kind of each of so many cards.
pub(super) fn kinds<'a>(facets: impl Iterator<Item = &'a Facet>, cards: usize) -> Vec<usize> {
    facets.fold(vec![0; cards], |kinds, facet| {
        let finer = numbered(kinds.iter().zip(&facet.labels).map(Some));
        finer.into_iter().flatten().map(|kind| kind as usize).collect()
    })
}

/// For each size up to `most`, the ways to take so many things from piles of like things.
pub(super) fn selections(piles: impl Iterator<Item = usize>, most: usize) -> Vec<f64> {
    let none = (0..=most).map(|size| f64::from(size == 0)).collect_vec();
    piles.fold(none, |ways, pile| {
        (0..=most).map(|size| ways[size.saturating_sub(pile)..=size].iter().sum()).collect()
    })
}

impl View {
    /// `copies` has those of each card, and then the jokers.
    pub(super) fn new(facets: &[Facet], copies: &[usize], deal: usize) -> Self {
        let (cards, wild) = (copies.len() - 1, copies[copies.len() - 1]);
        let kinds = kinds(facets.iter(), cards);
        let firsts = (0..cards).unique_by(|&card| kinds[card]).collect_vec();
        // A joker may stand for one more of any kind.
        let mut piles = vec![wild; firsts.len() + 1];
        kinds.iter().zip(copies).for_each(|(&kind, copies)| piles[kind] += copies);
        let deals = selections(piles.iter().copied(), deal)[deal];
        // A key is a number with a digit for each kind.
        let mut units = vec![Some(1u128)];
        for pile in piles {
            units.push(
                units[units.len() - 1].and_then(|it| it.checked_mul(pile.min(deal) as u128 + 1)),
            );
        }
        let units =
            units.into_iter().collect::<Option<Vec<_>>>().filter(|_| deals <= MOST_REMEMBERED);
        let keys =
            |units: Vec<_>| kinds.iter().chain([&firsts.len()]).map(|&it| units[it]).collect();
        Self { keys: units.map(keys).unwrap_or_default(), kinds, firsts, deals }
    }
}
