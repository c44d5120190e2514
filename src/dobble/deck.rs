//! Builds the largest valid deck that we can for a size and a number of symbols.

use std::cmp::Ordering;
use std::sync::Arc;

use itertools::Itertools;

use super::base::Base;
use super::size::Size;
use crate::error::{Result, bail};
use crate::io::show::{counted, grouped};
use crate::random::Random;

/// A base deck, brought up to size by adding *private* symbols to each card, which no other card
/// has.
#[derive(Clone, Debug)]
struct Family {
    base: Arc<Base>,
    private: usize,
}

impl Family {
    /// The families for `size` that might hold `at_least()` cards. The deck of pairs comes first
    /// and wins ties, so a deck with the same symbol on every card, which needs more symbols, is
    /// never chosen.
    fn each(size: Size, at_least: impl Fn() -> usize) -> impl Iterator<Item = Self> {
        let pairs = Self { base: Base::pairs(size), private: 0 };
        let smaller = Size::all().rev().filter(move |&base| base <= size);
        let others = smaller.take_while(move |base| base.full() >= at_least());
        let padded = move |base: Size| {
            Some(Self { base: Base::best(base)?, private: size.get() - base.get() })
        };
        std::iter::once(pairs).chain(others.filter_map(padded))
    }

    fn symbols_for(&self, cards: usize) -> Option<usize> {
        let (all, symbols) = self.base.extent();
        let shared = match cards.cmp(&all) {
            Ordering::Less => self.base.order()[cards - 1].1,
            Ordering::Equal => symbols,
            Ordering::Greater => return None,
        };
        Some(shared + self.private * cards)
    }

    /// The most cards that `pool` symbols allow, or None if that is no more than `beyond`.
    fn most_cards(&self, pool: usize, beyond: usize) -> Option<usize> {
        let fits = |cards: &usize| self.symbols_for(*cards).is_some_and(|symbols| symbols <= pool);
        (beyond + 1..=self.base.extent().0).rfind(fits)
    }
}

/// The most cards of `size` that we can make from `pool` symbols.
pub(crate) fn most_cards(size: Size, pool: usize) -> usize {
    let best = std::cell::Cell::new(0);
    for family in Family::each(size, || best.get() + 1) {
        best.set(family.most_cards(pool, best.get()).unwrap_or(best.get()));
        // More than n + 1 cards need more symbols than the whole deck of pairs.
        if best.get() <= size.get() {
            break;
        }
    }
    best.get()
}

/// The family that makes `cards` cards, at least one, from the fewest symbols.
fn fewest_symbols(size: Size, cards: usize) -> Option<(usize, Family)> {
    let families =
        Family::each(size, || cards).take(if cards <= size.get() + 1 { 1 } else { usize::MAX });
    families.filter_map(|family| Some((family.symbols_for(cards)?, family))).min_by_key(|f| f.0)
}

/// The fewest symbols from which we can make `cards` cards, if we can at all.
pub(crate) fn symbols_needed(size: Size, cards: usize) -> Option<usize> {
    fewest_symbols(size, cards).map(|found| found.0)
}

/// A valid deck. Cards are computed when asked for.
#[derive(Debug)]
pub(crate) struct Deck {
    pub(crate) size: Size,
    family: Family,
    /// Each card's number in the base deck.
    cards: Vec<usize>,
    /// The number of each symbol of the base deck, and then of each private one.
    numbers: Vec<usize>,
    symbols: usize,
}

impl Deck {
    /// `cards` defaults to as many as we can make.
    pub(crate) fn build(
        size: Size,
        pool: usize,
        cards: Option<usize>,
        seed: Option<u64>,
    ) -> Result<Self> {
        if pool < size.get() {
            bail!(
                "a card of {size} needs {size} symbols, and there are only {pool}: add symbols, or make the cards smaller"
            );
        }
        let count = cards.unwrap_or_else(|| most_cards(size, pool));
        if count == 0 {
            bail!("a deck has at least 1 card");
        }
        let (symbols, family) = match fewest_symbols(size, count) {
            Some(found) if found.0 <= pool => found,
            found => bail!("{}", too_many(size, pool, count, found.map(|found| found.0))),
        };
        let base = &family.base;
        let (all, shared) = base.extent();
        let mut used = vec![false; shared];
        let mut cards = (0..all).collect_vec();
        if count < all {
            cards = family.base.order()[..count].iter().map(|entry| entry.0).sorted().collect();
        }
        cards.iter().flat_map(|&card| base.card(card)).for_each(|symbol| used[symbol] = true);
        used.resize(shared + family.private * count, true);

        let mut fresh = (0..symbols).collect_vec();
        if let Some(mut random) = seed.map(Random::new) {
            random.shuffle(&mut cards);
            random.shuffle(&mut fresh);
        }
        let mut fresh = fresh.into_iter();
        let numbers = used.iter().map(|&used| if used { fresh.next().unwrap_or(0) } else { 0 });
        Ok(Self { size, numbers: numbers.collect(), family, cards, symbols })
    }

    /// Whether [`Self::build`] takes only a moment: a whole plane, or a small deck.
    pub(crate) fn is_quick(size: Size, pool: usize, cards: Option<usize>) -> bool {
        let is_whole = size.has_full_deck() && pool >= size.full() && cards.is_none();
        size.get() <= if is_whole { 32 } else { 10 }
    }

    pub(crate) fn len(&self) -> usize {
        self.cards.len()
    }

    /// How many different symbols it uses.
    pub(crate) fn symbols(&self) -> usize {
        self.symbols
    }

    pub(crate) fn is_full(&self) -> bool {
        self.len() == self.size.full()
    }

    /// A card's symbols, ascending from 0.
    pub(crate) fn card(&self, index: usize) -> Vec<usize> {
        let Family { base, private } = &self.family;
        let first_private = base.extent().1 + index * private;
        let shared = base.card(self.cards[index]).into_iter();
        let symbols = shared.chain(first_private..first_private + private);
        symbols.map(|symbol| self.numbers[symbol]).sorted_unstable().collect()
    }

    pub(crate) fn cards(&self) -> impl Iterator<Item = Vec<usize>> {
        (0..self.len()).map(|index| self.card(index))
    }

    /// The symbol that two cards share. None for a card and itself.
    pub(crate) fn shared(&self, first: usize, second: usize) -> Option<usize> {
        let others = self.card(second);
        self.card(first).into_iter().find(|symbol| first != second && others.contains(symbol))
    }

    /// Whether it is full, and if not why.
    pub(crate) fn verdict(&self) -> String {
        let have =
            format!("{} on {}", counted(self.len(), "card"), counted(self.symbols, "symbol"));
        match self.size.obstacle() {
            _ if self.is_full() => format!("{have}: a full deck"),
            Some(obstacle) => format!("{have}, not full: {obstacle}"),
            None => {
                format!("{have}, not full: a full deck has {} of each", grouped(self.size.full()))
            }
        }
    }
}

fn too_many(size: Size, pool: usize, wanted: usize, needed: Option<usize>) -> String {
    let roomy = Size::all().find(|larger| larger.has_full_deck() && larger.full() >= wanted);
    let cure = match (needed, roomy) {
        (Some(needed), _) => format!("{} would allow them", counted(needed, "symbol")),
        (None, Some(larger)) => {
            format!("{larger} symbols a card allow up to {}", grouped(larger.full()))
        }
        (None, None) => "no size allows so many".to_owned(),
    };
    format!(
        "cannot build {} of {size} from {}: the most is {}; {cure}",
        counted(wanted, "card"),
        counted(pool, "symbol"),
        grouped(most_cards(size, pool)),
    )
}
