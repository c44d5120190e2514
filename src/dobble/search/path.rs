//! A path down the tree, and the children at its end.

use std::ops::ControlFlow;

use rayon::prelude::*;

use super::Goal;
use super::bits::Bits;
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::source::Visitor;

/// Counts steps, and stops a search that is cancelled or has used its allowance.
pub(crate) struct Effort<'a> {
    progress: &'a Progress,
    left: u64,
}

impl<'a> Effort<'a> {
    pub(crate) fn limited(progress: &'a Progress, steps: u64) -> Self {
        Self { progress, left: steps }
    }

    pub(crate) fn unlimited(progress: &'a Progress) -> Self {
        Self::limited(progress, u64::MAX)
    }

    #[inline]
    fn spend(&mut self) -> bool {
        const BATCH: u64 = 1 << 12;
        self.left = self.left.saturating_sub(1);
        if self.left % BATCH == 1 && self.progress.check().is_err() {
            self.left = 0;
        }
        self.left > 0
    }

    fn outcome<T>(&self, value: T) -> Result<T> {
        if self.left == 0 { Err(Error::Cancelled) } else { Ok(value) }
    }
}

/// Cards that pairwise share one symbol, in lexicographic order.
#[derive(Clone, Debug)]
pub(super) struct Path<const W: usize> {
    pub(super) goal: Goal,
    pub(super) cards: Vec<Bits<W>>,
    /// For each symbol, the symbols that it shares a card with.
    met: Vec<Bits<W>>,
    /// For each symbol, the cards that hold it.
    holders: Vec<Bits<W>>,
    pool: Bits<W>,
}

/// A card being built, lowest symbol first.
#[derive(Clone, Copy)]
struct Partial<const W: usize> {
    card: Bits<W>,
    room: usize,
    /// Higher symbols that have met none of the card's.
    free: Bits<W>,
    /// The path's cards that it does not meet yet.
    unmet: Bits<W>,
}

impl<const W: usize> Path<W> {
    pub(super) fn new(goal: Goal) -> Self {
        let (empty, pool) = (vec![Bits::NONE; goal.pool], Bits::below(goal.pool));
        Self { goal, cards: Vec::new(), met: empty.clone(), holders: empty, pool }
    }

    pub(super) fn is_complete(&self) -> bool {
        self.cards.len() == self.goal.cards
    }

    #[inline]
    pub(super) fn push(&mut self, card: Bits<W>) {
        let card_bit = Bits::one(self.cards.len());
        for symbol in card.iter() {
            self.met[symbol] = self.met[symbol] | card;
            self.holders[symbol] = self.holders[symbol] | card_bit;
        }
        self.cards.push(card);
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<Bits<W>> {
        let card = self.cards.pop()?;
        let card_bit = Bits::one(self.cards.len());
        for symbol in card.iter() {
            self.met[symbol] = self.met[symbol] - card;
            self.holders[symbol] = self.holders[symbol] - card_bit;
        }
        Some(card)
    }

    /// The first child after `bound`, or with `FORWARD` false the last one before it.
    pub(super) fn child<const FORWARD: bool>(
        &self,
        bound: Option<Bits<W>>,
        effort: &mut Effort,
    ) -> Result<Option<Bits<W>>> {
        let parent = self.cards.last().copied();
        let bound = if FORWARD { bound.or(parent) } else { bound };
        let found = self.extend::<FORWARD>(self.start(), bound, effort).break_value().flatten();
        let is_later = |card: &Bits<W>| parent.is_none_or(|parent| card.iter().gt(parent.iter()));
        effort.outcome(found.filter(is_later))
    }

    /// Like [`Self::child`], but skips children that cannot lead to a complete set. In a full deck
    /// every two symbols meet, so the next card starts with the first pair that has not.
    #[inline]
    fn useful_child(&self, after: Option<Bits<W>>, effort: &mut Effort) -> Result<Option<Bits<W>>> {
        if !self.goal.is_full_deck() {
            return self.child::<true>(after, effort);
        }
        let lowest = self.cards.last().and_then(|card| card.first()).unwrap_or(0);
        let unmet =
            |a: usize| (self.pool - Bits::below(a + 1) - self.met[a]).first().map(|b| (a, b));
        let Some((a, b)) = (lowest..self.goal.pool).find_map(unmet) else { return Ok(None) };
        let pair = Bits::one(a) | Bits::one(b);
        if after.is_some_and(|after| after & pair != pair) {
            return Ok(None);
        }
        let partial = self.with(self.with(self.start(), a), b);
        let found = self.extend::<true>(partial, after.map(|after| after - pair), effort);
        effort.outcome(found.break_value().flatten())
    }

    #[inline]
    fn start(&self) -> Partial<W> {
        Partial {
            card: Bits::NONE,
            room: self.goal.size.get(),
            free: self.pool,
            unmet: Bits::below(self.cards.len()),
        }
    }

    #[inline]
    fn with(&self, partial: Partial<W>, symbol: usize) -> Partial<W> {
        Partial {
            card: partial.card | Bits::one(symbol),
            room: partial.room - 1,
            free: partial.free - Bits::below(symbol + 1) - self.met[symbol],
            unmet: partial.unmet - self.holders[symbol],
        }
    }

    /// Completes `partial` to a card that lies beyond a bounding card. While `partial` equals the
    /// start of that card, `bound` holds the rest of it; once they differ it is None. Breaks with
    /// the card, or with None when the effort is spent.
    fn extend<const FORWARD: bool>(
        &self,
        partial: Partial<W>,
        bound: Option<Bits<W>>,
        effort: &mut Effort,
    ) -> ControlFlow<Option<Bits<W>>> {
        if !effort.spend() {
            return ControlFlow::Break(None);
        } else if partial.room == 0 {
            return match bound.is_none() && partial.unmet.is_empty() {
                true => ControlFlow::Break(Some(partial.card)),
                false => ControlFlow::Continue(()),
            };
        }
        let mut choices = partial.free;
        // Symbols only rise, so the next may not pass the last one that could meet an unmet card.
        for card in partial.unmet.iter() {
            let Some(last) = (self.cards[card] & partial.free).last() else {
                return ControlFlow::Continue(());
            };
            choices = choices & Bits::below(last + 1);
        }
        // The next symbol must also leave enough higher ones for the rest of the card.
        choices = choices & Bits::below(self.goal.pool + 1 - partial.room);
        let edge = bound.and_then(Bits::first);
        if let Some(edge) = edge {
            choices =
                if FORWARD { choices - Bits::below(edge) } else { choices & Bits::below(edge + 1) };
        }
        while let Some(symbol) = if FORWARD { choices.first() } else { choices.last() } {
            choices = choices - Bits::one(symbol);
            let bound = bound.filter(|_| Some(symbol) == edge).map(Bits::without_first);
            self.extend::<FORWARD>(self.with(partial, symbol), bound, effort)?;
        }
        ControlFlow::Continue(())
    }

    /// Moves on, depth first, to the next complete set, and returns false if there is none. It
    /// never leaves the first `floor` cards. `visit` is told of each node that it enters.
    #[inline]
    pub(super) fn next_set(
        &mut self,
        floor: usize,
        effort: &mut Effort,
        mut visit: impl FnMut(&Self),
    ) -> Result<bool> {
        let mut after = None;
        let mut exhausted = self.is_complete() || !self.goal.is_possible();
        loop {
            if exhausted {
                if self.cards.len() <= floor {
                    return Ok(false);
                }
                after = self.pop();
            }
            let child = self.useful_child(after.take(), effort)?;
            exhausted = child.is_none();
            if let Some(child) = child {
                self.push(child);
                visit(self);
                if self.is_complete() {
                    return Ok(true);
                }
            }
        }
    }

    /// From the root, visits in order the complete sets that follow the set `after`.
    pub(super) fn visit_sets(
        mut self,
        after: &[usize],
        progress: &Progress,
        visitor: Visitor,
    ) -> Result<()> {
        let (mut effort, mut row) = (Effort::unlimited(progress), Vec::new());
        for card in after.chunks(self.goal.size.get()) {
            self.push(card.iter().copied().collect());
        }
        while self.next_set(0, &mut effort, |_| ())? {
            row.clear();
            row.extend(self.cards.iter().flat_map(|card| card.iter()));
            if visitor(&row)?.is_break() {
                break;
            }
        }
        Ok(())
    }

    /// From the root, counts the complete sets one by one, sharing the first cards among the cores.
    pub(super) fn count_sets(&self, progress: &Progress) -> Result<u64> {
        let next = |after| self.useful_child(after, &mut Effort::unlimited(progress)).ok()?;
        let below = |first: Bits<W>| {
            let (mut path, mut effort) = (self.clone(), Effort::unlimited(progress));
            path.push(first);
            let mut sets = u64::from(path.is_complete());
            while path.next_set(1, &mut effort, |_| ())? {
                sets += 1;
            }
            progress.check().map(|()| sets)
        };
        std::iter::successors(next(None), |&card| next(Some(card))).par_bridge().map(below).sum()
    }
}
