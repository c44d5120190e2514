//! Visits each deal that the rules can tell from the others once, with the number that it stands for.
//!
//! Cards of one kind are alike, so only their number matters. If the rules ask which cards share a
//! suit but never name one, two suits can also swap their cards. Such suits are the **blocks** of a
//! **family**, and a **pick** is the cards that a deal takes from one block. A deal is then a set of
//! picks, whichever block gave each: the 2,598,960 deals of five playing cards become 134,459.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use itertools::Itertools;

use super::judge::Cards;
use super::rules::Game;
use super::views::{kinds, selections};
use crate::error::Result;

/// Blocks that have more picks than this are not swapped, as the picks are held in memory.
const MOST_PICKS: f64 = 300_000.0;

pub(super) fn choose(n: usize, k: usize) -> u128 {
    (0..k).fold(1, |ways, at| ways * n.saturating_sub(at) as u128 / (at as u128 + 1))
}

/// Blocks that can swap their cards. A kind that has no like is a family of one block.
struct Family {
    /// Each block's kinds, each as one of its cards. Kinds at the same place correspond.
    blocks: Vec<Vec<usize>>,
    /// How many cards are left of the kind at each place.
    left: Vec<usize>,
    /// For each size, every pick's places in a row, and the ways to take each pick.
    picks: Vec<(Vec<u16>, Vec<u128>)>,
}

impl Family {
    fn new(blocks: Vec<Vec<usize>>, left: Vec<usize>) -> Self {
        Self { blocks, left, picks: Vec::new() }
    }

    /// The most cards that one block can give.
    fn depth(&self) -> usize {
        self.left.iter().sum()
    }

    /// For each size up to `most`, the number of sets of picks that have so many cards.
    fn sets(&self, most: usize) -> Vec<f64> {
        let picks = selections(self.left.iter().copied(), most);
        let blocks = self.blocks.len().min(most);
        // These are by the number of blocks that are used, and then by the number of cards.
        let mut sets = vec![vec![0.0; most + 1]; blocks + 1];
        sets[0][0] = 1.0;
        for size in 1..=most.min(self.depth()) {
            for (used, cards) in (1..=blocks).rev().cartesian_product(size..=most) {
                let mut ways = 1.0;
                for times in 1..=used.min(cards / size) {
                    ways *= (picks[size] + times as f64 - 1.0) / times as f64;
                    sets[used][cards] += ways * sets[used - times][cards - times * size];
                }
            }
        }
        (0..=most).map(|cards| sets.iter().map(|sets| sets[cards]).sum()).collect()
    }

    fn add_picks(&mut self, places: &mut Vec<u16>, from: usize, ways: u128) {
        let len = places.len();
        self.picks[len].0.extend(&*places);
        self.picks[len].1.push(ways);
        for place in from..self.left.len() {
            for times in 1..=self.left[place].min(self.picks.len() - 1 - len) {
                places.push(place as u16);
                self.add_picks(places, place + 1, ways * choose(self.left[place], times));
            }
            places.truncate(len);
        }
    }
}

/// The ways to draw from what is left of a deck, without its jokers.
pub(super) struct Deals {
    families: Vec<Family>,
    /// How many cards the families from each one on can give.
    room: Vec<usize>,
    /// For each number of cards, how many draws are visited.
    pub(super) visits: Vec<f64>,
}

/// Where a walk stands: the family and the pick that it took last, how many of that family's blocks
/// it has used, and how many of those took that same pick.
#[derive(Clone, Copy, Default)]
struct Stand {
    family: usize,
    size: usize,
    pick: usize,
    used: usize,
    alike: usize,
}

/// Takes a deal's cards, and the number of deals that it stands for.
type Visit<'a> = dyn FnMut(&[usize], u128) -> Result<()> + 'a;

impl Deals {
    /// For drawing at most `most` cards from the `stock`, to go with those that are `held`. Of the
    /// ways to form blocks, it takes the one with the fewest visits.
    pub(super) fn new(game: &Game, held: &[usize], stock: &[usize], most: usize) -> Self {
        let view = &game.whole;
        let of_each_kind = |cards: &[usize]| {
            let mut counts = vec![0; view.firsts.len()];
            cards
                .iter()
                .filter_map(|&card| view.kinds.get(card))
                .for_each(|&kind| counts[kind] += 1);
            counts
        };
        let (held, left) = (of_each_kind(held), of_each_kind(stock));
        let single = |kind: usize| Family::new(vec![vec![view.firsts[kind]]], vec![left[kind]]);
        let by_facet = |at: usize| {
            let others = game.facets.iter().enumerate().filter(|facet| facet.0 != at);
            let looks = kinds(others.map(|facet| facet.1), view.kinds.len());
            let shape = |&kind: &usize| (looks[view.firsts[kind]], held[kind], left[kind]);
            let label = |&kind: &usize| game.facets[at].labels[view.firsts[kind]];
            let all =
                (0..left.len()).sorted_by_key(|kind| (label(kind), shape(kind))).collect_vec();
            // Cards with no label are in no group, so they swap with none.
            let outline = |block: &&[usize]| {
                (label(&block[0]).is_some(), block.iter().map(shape).collect_vec())
            };
            let blocks = all
                .chunk_by(|a, b| label(a) == label(b))
                .sorted_by_cached_key(outline)
                .collect_vec();
            let mut families = Vec::new();
            for blocks in blocks.chunk_by(|a, b| outline(a) == outline(b)) {
                let left = blocks[0].iter().map(|&kind| left[kind]).collect_vec();
                let picks: f64 = selections(left.iter().copied(), most).iter().sum();
                let cards =
                    |block: &&[usize]| block.iter().map(|&kind| view.firsts[kind]).collect();
                match blocks.len() > 1 && picks <= MOST_PICKS {
                    true => families.push(Family::new(blocks.iter().map(cards).collect(), left)),
                    false => families.extend(blocks.concat().into_iter().map(single)),
                }
            }
            families
        };
        let nominal = game.facets.iter().positions(|facet| facet.is_nominal).take(8);
        let plain = Self::of((0..left.len()).map(single).collect(), most);
        nominal.map(|at| Self::of(by_facet(at), most)).fold(plain, |best, other| {
            if other.visits[most] < best.visits[most] { other } else { best }
        })
    }

    fn of(mut families: Vec<Family>, most: usize) -> Self {
        families.retain(|family| family.depth() > 0);
        let mut room = vec![0; families.len() + 1];
        let mut visits = selections([].into_iter(), most);
        for (at, family) in families.iter().enumerate().rev() {
            room[at] = room[at + 1] + family.depth() * family.blocks.len();
            let sets = family.sets(most);
            let with = |size: usize| (0..=size).map(|own| sets[own] * visits[size - own]).sum();
            visits = (0..=most).map(with).collect();
        }
        Self { families, room, visits }
    }

    /// Lists the picks, which a walk needs.
    pub(super) fn ready(mut self) -> Self {
        for family in &mut self.families {
            family.picks = vec![Default::default(); family.depth().min(self.visits.len() - 1) + 1];
            family.add_picks(&mut Vec::new(), 0, 1);
        }
        self
    }

    /// Visits the ways to add `draw` cards to those that are `held`. Several threads can share the
    /// walk: each takes its next first pick by a number from `tickets`.
    pub(super) fn walk(
        &self,
        mut held: Cards,
        draw: usize,
        tickets: &AtomicUsize,
        visit: &mut Visit,
    ) -> Result<()> {
        let (mut ticket, mut passed) = (tickets.fetch_add(1, Relaxed), 0);
        if draw == 0 {
            return if ticket == 0 { visit(&held, 1) } else { Ok(()) };
        }
        let start = Stand { size: draw, ..Stand::default() };
        self.steps(start, draw, |next| {
            passed += 1;
            if passed > ticket {
                self.take(next, &mut held, (draw, 1), visit)?;
                ticket = tickets.fetch_add(1, Relaxed);
            }
            Ok(())
        })
    }

    /// Each pick that can follow. Within a family, picks come largest first and then in their order.
    #[inline]
    fn steps(
        &self,
        from: Stand,
        draw: usize,
        mut step: impl FnMut(Stand) -> Result<()>,
    ) -> Result<()> {
        for (at, family) in self.families.iter().enumerate().skip(from.family) {
            let from =
                if at == from.family { from } else { Stand { size: draw, ..Stand::default() } };
            let free = family.blocks.len() - from.used;
            if self.room[at] < draw {
                break;
            } else if free == 0 {
                continue;
            }
            let least = draw.saturating_sub(self.room[at + 1]).div_ceil(free).max(1);
            for size in least..=from.size.min(draw).min(family.picks.len() - 1) {
                let first = if size == from.size { from.pick } else { 0 };
                for pick in first..family.picks[size].1.len() {
                    let alike = if (size, pick) == (from.size, from.pick) { from.alike } else { 0 };
                    step(Stand { family: at, size, pick, used: from.used + 1, alike: alike + 1 })?;
                }
            }
        }
        Ok(())
    }

    fn take(
        &self,
        stand: Stand,
        cards: &mut Cards,
        (draw, ways): (usize, u128),
        visit: &mut Visit,
    ) -> Result<()> {
        let Stand { family, size, pick, used, alike } = stand;
        let (Family { blocks, picks, .. }, len) = (&self.families[family], cards.len());
        let places = &picks[size].0[pick * size..][..size];
        places.iter().for_each(|&place| cards.push(blocks[used - 1][usize::from(place)]));
        // Any free block could have given this pick, but equal picks have no order.
        let mut ways = ways * picks[size].1[pick] * (blocks.len() + 1 - used) as u128;
        if alike > 1 {
            ways /= alike as u128;
        }
        match draw - size {
            0 => visit(cards, ways)?,
            draw => self.steps(stand, draw, |next| self.take(next, cards, (draw, ways), visit))?,
        }
        cards.truncate(len);
        Ok(())
    }
}
