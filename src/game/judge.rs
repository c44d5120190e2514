//! Finds what a deal comes to.
//!
//! A subset is searched for card by card, and a start that is sure to fail is dropped. Jokers fill
//! its last places in the same way, with one card of each kind. Each answer is remembered for all
//! the deals that look alike to its rule.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::check::Check;
use super::design::{HandDesign, MOST_DEALT};
use super::rules::{Game, Outcome, Probe};
use super::views::{View, selections};
use crate::error::{Result, bail};
use crate::io::show::{counted, grouped};
use crate::items::ItemRule;
use crate::progress::Progress;
use crate::rule::Verb;

/// A total tries every set of cards that its jokers can stand for, up to this many.
const MOST_STAND_INS: f64 = 1e7;
/// A view forgets its answers once it has this many.
const MOST_ANSWERS: usize = 8 << 20;
const UNKNOWN: u16 = u16::MAX;

/// A few cards, which are cheap to copy.
#[derive(Clone, Copy, Default)]
pub(super) struct Cards {
    cards: [usize; MOST_DEALT],
    len: usize,
}

impl Cards {
    pub(super) fn push(&mut self, card: usize) {
        (self.cards[self.len], self.len) = (card, self.len + 1);
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.len = len;
    }
}

impl std::ops::Deref for Cards {
    type Target = [usize];

    fn deref(&self) -> &[usize] {
        &self.cards[..self.len]
    }
}

impl FromIterator<usize> for Cards {
    fn from_iter<I: IntoIterator<Item = usize>>(cards: I) -> Self {
        let mut all = Self::default();
        cards.into_iter().for_each(|card| all.push(card));
        all
    }
}

/// What is known of the deals of one view.
#[derive(Clone, Default)]
struct Memory {
    /// Where each deal's answers start. It has one for each probe.
    rows: FxHashMap<u128, usize>,
    answers: Vec<u16>,
    /// The last deal that was looked up, and its row.
    last: (u64, usize),
    /// The steps that its probes have taken.
    steps: u64,
}

pub(crate) struct Judge<'a> {
    game: &'a Game,
    progress: &'a Progress,
    memories: Vec<Memory>,
    /// How many deals it has judged, and how many verdicts that took.
    deals: u64,
    steps: u64,
    /// Once the work is cancelled, every search ends at once, and its answer means nothing.
    is_stopped: bool,
    /// In a total: which hands some deal has made.
    pub(super) made: Vec<bool>,
}

/// A deal that a probe is searching.
struct Search<'a> {
    probe: &'a Probe,
    cards: &'a [usize],
    jokers: usize,
    /// Whether every subset is wanted, and not just one.
    counts: bool,
}

/// The cards at these places of a deal, and its other cards.
pub(crate) fn parted(cards: &[usize], places: &[usize]) -> (Vec<usize>, Vec<usize>) {
    let others = (0..cards.len()).filter(|at| !places.contains(at));
    (places.iter().map(|&at| cards[at]).collect(), others.map(|at| cards[at]).collect())
}

impl Game {
    /// The cards that are no jokers, and the number of jokers.
    pub(super) fn apart(&self, cards: &[usize]) -> (Cards, usize) {
        let plain: Cards = cards.iter().copied().filter(|&it| it != self.deck.joker()).collect();
        (plain, cards.len() - plain.len())
    }

    /// How many sets of cards a deal with so many jokers is tried with.
    pub(super) fn stand_ins(&self, jokers: usize) -> Result<f64> {
        let kinds = if self.is_total() { self.whole.firsts.len() } else { 1 };
        let sets = selections(std::iter::repeat_n(jokers, kinds), jokers)[jokers];
        if sets > MOST_STAND_INS {
            let (jokers, most) = (counted(jokers, "joker"), grouped(MOST_STAND_INS));
            bail!(
                "in a total, {jokers} in one deal can stand for over {most} sets of cards, too many to try: use fewer jokers"
            );
        }
        Ok(sets)
    }
}

impl<'a> Judge<'a> {
    pub(crate) fn new(game: &'a Game, progress: &'a Progress) -> Self {
        let memories = vec![Memory::default(); game.views.len()];
        let made = vec![false; game.patterns.len()];
        Self { game, progress, memories, deals: 0, steps: 0, is_stopped: false, made }
    }

    pub(crate) fn outcome(&mut self, cards: &[usize]) -> Result<Outcome> {
        let (plain, jokers) = self.game.apart(cards);
        self.game.stand_ins(jokers)?;
        let outcome = self.outcome_with(&plain, jokers);
        self.progress.check().map(|()| outcome)
    }

    /// The outcome of some cards that are no jokers, and of so many jokers.
    pub(super) fn outcome_with(&mut self, cards: &[usize], jokers: usize) -> Outcome {
        let game = self.game;
        if game.is_total() {
            return self.best_total(&mut cards.iter().copied().collect(), jokers, 0);
        }
        self.deals += 1;
        let first = (0..game.patterns.len()).find(|&hand| self.subsets(hand, cards, jokers) > 0);
        first.map_or(0, |hand| game.outcome_of(hand))
    }

    /// A joker is one card in all the subsets of a total, so each kind is tried for the whole deal.
    fn best_total(&mut self, cards: &mut Cards, jokers: usize, from: usize) -> Outcome {
        let (game, len) = (self.game, cards.len());
        if jokers == 0 {
            self.deals += 1;
            let points = |(hand, design): (usize, &HandDesign)| {
                let subsets = self.subsets(hand, cards, 0);
                self.made[hand] |= subsets > 0;
                i64::from(subsets) * design.points.unwrap_or(0)
            };
            return game.design.hands.iter().enumerate().map(points).sum();
        }
        let mut best = Outcome::MIN;
        for (kind, &card) in game.whole.firsts.iter().enumerate().skip(from) {
            cards.push(card);
            best = best.max(self.best_total(cards, jokers - 1, kind));
            cards.truncate(len);
            if jokers > 2 && self.progress.check().is_err() {
                break;
            }
        }
        best
    }

    /// How many subsets make a hand. Unless the game is a total, it stops at one.
    #[inline]
    fn subsets(&mut self, hand: usize, cards: &[usize], jokers: usize) -> u16 {
        let pattern = &self.game.patterns[hand];
        let search = |probe, counts| Search { probe, cards, jokers, counts };
        match pattern.gates.iter().all(|gate| self.answer(&search(gate, false)) > 0) {
            true => self.answer(&search(&pattern.whole, self.game.is_total())),
            false => 0,
        }
    }

    #[inline]
    fn answer(&mut self, search: &Search) -> u16 {
        let Probe { view, slot, sizes, .. } = search.probe;
        let place = self.row(*view, search).map(|row| row + slot);
        match place.map(|place| self.memories[*view].answers[place]) {
            None | Some(UNKNOWN) => {}
            Some(known) => return known,
        }
        let (before, mut found) = (self.steps, 0);
        for &size in sizes.iter().filter(|&&size| size <= search.cards.len() + search.jokers) {
            if search.counts || found == 0 {
                found += self.search(search, &mut Cards::default(), (0, 0), size);
            }
        }
        let memory = &mut self.memories[*view];
        memory.steps += self.steps - before;
        place.into_iter().for_each(|place| memory.answers[place] = found);
        found
    }

    /// Where a view's answers for this deal start, if it remembers any.
    #[inline]
    fn row(&mut self, view: usize, Search { cards, jokers, .. }: &Search) -> Option<usize> {
        let ((view, probes), memory) = (&self.game.views[view], &mut self.memories[view]);
        if memory.last.0 != self.deals {
            let key = view.keys.last()? * *jokers as u128;
            let key = cards.iter().fold(key, |key, &card| key + view.keys[card]);
            if memory.answers.len() > MOST_ANSWERS {
                (memory.rows, memory.answers) = Default::default();
            }
            let row = *memory.rows.entry(key).or_insert(memory.answers.len());
            memory.answers.resize(memory.answers.len().max(row + probes), UNKNOWN);
            memory.last = (self.deals, row);
        }
        Some(memory.last.1)
    }

    #[inline]
    fn verdict(&mut self, check: &Check, cards: &[usize], open: usize) -> Option<bool> {
        self.steps += 1;
        if self.steps.is_multiple_of(1 << 14) {
            self.is_stopped = self.progress.check().is_err();
        }
        if self.is_stopped { Some(false) } else { check.verdict(cards, open) }
    }

    /// Counts the subsets that are `picked` and `open` more cards. Those come from the place `next`
    /// on, and `taken` has a bit for each place that was picked.
    fn search(
        &mut self,
        search: &Search,
        picked: &mut Cards,
        (next, taken): (usize, u16),
        open: usize,
    ) -> u16 {
        let &Search { probe, cards, jokers, counts } = search;
        let verdict = self.verdict(&probe.when, picked, open);
        if verdict == Some(false) {
            return 0;
        }
        let kinds = &self.game.views[probe.view].0.firsts;
        let others = || (0..cards.len()).filter(|at| taken >> at & 1 == 0).map(|at| cards[at]);
        if open <= jokers
            && (verdict.is_some() || self.can_pass(&probe.when, picked, open, kinds))
            && probe.rest.as_ref().is_none_or(|rest| {
                self.can_pass(rest, &mut others().collect(), jokers - open, kinds)
            })
        {
            return 1;
        } else if open == 0 {
            return 0;
        }
        let (len, mut found) = (picked.len(), 0);
        let end = (cards.len() + jokers + 1).saturating_sub(open);
        for (at, &card) in cards.iter().enumerate().take(end).skip(next) {
            picked.push(card);
            found += self.search(search, picked, (at + 1, taken | 1 << at), open - 1);
            picked.truncate(len);
            if found > 0 && !counts {
                break;
            }
        }
        found
    }

    /// Whether some cards pass if so many jokers stand for cards among `kinds`.
    fn can_pass(
        &mut self,
        check: &Check,
        cards: &mut Cards,
        jokers: usize,
        kinds: &[usize],
    ) -> bool {
        let len = cards.len();
        self.verdict(check, cards, jokers).unwrap_or_else(|| {
            (0..kinds.len()).any(|at| {
                cards.push(kinds[at]);
                let passes = self.can_pass(check, cards, jokers - 1, &kinds[at..]);
                cards.truncate(len);
                passes
            })
        })
    }

    /// The work of judging so many deals like those that it has judged, in steps.
    pub(super) fn work_for(&self, deals: f64) -> f64 {
        let spent = |((view, probes), memory): (&(View, usize), &Memory)| {
            let fresh = if view.keys.is_empty() { deals } else { deals.min(view.deals) };
            let seen = if view.keys.is_empty() { self.deals } else { memory.rows.len() as u64 };
            // Looking an answer up is a small part of a step.
            deals * (1.0 + *probes as f64 / 8.0) + fresh * memory.steps as f64 / seen.max(1) as f64
        };
        self.game.views.iter().zip(&self.memories).map(spent).sum()
    }

    /// The cards, with each joker as the card that it stands for. Of cards that serve alike, that is
    /// the highest that is not held already.
    pub(crate) fn stood_for(&mut self, cards: &[usize]) -> Result<Vec<usize>> {
        let (game, best, mut cards) = (self.game, self.outcome(cards)?, cards.to_vec());
        while let Some(at) = cards.iter().position(|&card| card == game.deck.joker()) {
            let wanted = (0..game.deck.joker()).rev().sorted_by_key(|card| cards.contains(card));
            for card in wanted.unique_by(|&card| game.whole.kinds[card]) {
                cards[at] = card;
                if self.outcome(&cards)? == best {
                    break;
                }
            }
        }
        Ok(cards)
    }

    /// The hands that a subset makes, best first, where `others` are the deal's other cards. A hand
    /// that asks about those needs a whole deal.
    pub(crate) fn hands_of(&mut self, subset: &[usize], others: &[usize]) -> Vec<usize> {
        let (game, is_whole) = (self.game, subset.len() + others.len() == self.game.design.deal);
        let makes = |probe: &Probe| {
            let kinds = &game.views[probe.view].0.firsts;
            probe.sizes.contains(&subset.len())
                && self.passes(&probe.when, subset, kinds)
                && probe
                    .rest
                    .as_ref()
                    .is_none_or(|rest| is_whole && self.passes(rest, others, kinds))
        };
        let hands = game.patterns.iter().map(|pattern| &pattern.whole).positions(makes);
        hands.take(if game.is_total() { usize::MAX } else { 1 }).collect()
    }

    fn passes(&mut self, check: &Check, cards: &[usize], kinds: &[usize]) -> bool {
        let (mut plain, jokers) = self.game.apart(cards);
        self.can_pass(check, &mut plain, jokers, kinds)
    }

    /// A test of whether some cards can pass all of these rules at once.
    pub(crate) fn sieve(mut self, rules: &[ItemRule]) -> Result<impl FnMut(&[usize]) -> bool + 'a> {
        let check = |rule: &ItemRule| {
            let check = self.game.check(&rule.formula)?;
            Ok(if rule.verb == Verb::Drop { Check::Not(check.into()) } else { check })
        };
        let check = Check::All(rules.iter().map(check).collect::<Result<_>>()?);
        let view = View::new(&check.facets(), &self.game.deck.copies, 0);
        Ok(move |cards: &[usize]| self.passes(&check, cards, &view.firsts))
    }
}
