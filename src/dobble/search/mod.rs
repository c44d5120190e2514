//! The tree of decks. A node is a card, its children are the later cards that share exactly one
//! symbol with every card above, and a path is a set of cards. Children are generated, never
//! stored.

mod bits;
mod path;
pub(crate) mod tree;

use itertools::Itertools;

pub(crate) use self::path::Effort;
use self::path::Path;
use super::size::Size;
use crate::error::{Result, bail};
use crate::generate::BigUint;
use crate::progress::Progress;
use crate::source::{Stream, Visitor};

/// How many 64-bit words the widest bitset has. A pool of up to 64 symbols needs only one.
const WIDE: usize = 4;
const MAX_SIZE: usize = 12;

/// Which sets of cards are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Goal {
    pub(crate) size: Size,
    pub(crate) pool: usize,
    pub(crate) cards: usize,
}

impl Goal {
    /// `pool` and `cards` default to those of a full deck.
    pub(crate) fn new(size: Size, pool: Option<usize>, cards: Option<usize>) -> Result<Self> {
        let (pool, cards) = (pool.unwrap_or(size.full()), cards.unwrap_or(size.full()));
        if size.get() > MAX_SIZE {
            bail!(
                "search takes 2 to {MAX_SIZE} symbols a card, not {size}: deck builds larger ones"
            );
        } else if !(size.get()..=WIDE * 64).contains(&pool) {
            bail!("search takes a pool of {size} to {} symbols, not {pool}", WIDE * 64);
        } else if !(1..=WIDE * 64).contains(&cards) {
            bail!("search takes sets of 1 to {} cards, not {cards}", WIDE * 64);
        }
        Ok(Self { size, pool, cards })
    }

    fn is_full_deck(&self) -> bool {
        self.pool == self.size.full() && self.cards == self.pool
    }

    /// Fisher's inequality: there are never more cards than symbols.
    fn is_possible(&self) -> bool {
        self.cards <= self.pool
    }
}

/// A row is a complete set: its cards' symbols end to end.
impl Stream for Goal {
    /// A warning, if the search is not going to reach a full deck.
    fn warning(&self) -> Option<String> {
        let size = self.size;
        match size.obstacle() {
            _ if self.cards < size.full() => None,
            Some(obstacle) => Some(format!("search will not reach a full deck: {obstacle}")),
            // Taking the first card that fits happens to build the plane of order 8.
            None if size.get() > 6 && size.get() != 9 => Some(format!(
                "search gets stuck long before {} cards; kombo dobble deck {size} builds them at once",
                size.full()
            )),
            None => None,
        }
    }

    fn visit(&self, after: &[usize], progress: &Progress, visitor: Visitor) -> Result<()> {
        match self.pool {
            ..=64 => Path::<1>::new(*self).visit_sets(after, progress, visitor),
            _ => Path::<WIDE>::new(*self).visit_sets(after, progress, visitor),
        }
    }

    fn count(&self, progress: &Progress) -> Result<BigUint> {
        Ok(BigUint::from(match self.pool {
            _ if !self.is_possible() => 0,
            ..=64 => Path::<1>::new(*self).count_sets(progress)?,
            _ => Path::<WIDE>::new(*self).count_sets(progress)?,
        }))
    }
}

/// The most cards that the start of a search finds, for sizes that have no plane. None for sizes
/// that are too large to search.
pub(super) fn deepest_path(size: Size) -> Option<Vec<Vec<usize>>> {
    const NODES: usize = 200;
    const STEPS: u64 = 3_000_000;
    let mut path = Path::<WIDE>::new(Goal::new(size, None, None).ok()?);
    let progress = Progress::default();
    let (mut effort, mut deepest, mut after) =
        (Effort::limited(&progress, STEPS), Vec::new(), None);
    for _ in 0..NODES {
        match path.child::<true>(after.take(), &mut effort) {
            Ok(Some(card)) => path.push(card),
            Ok(None) => after = path.pop(),
            Err(_) => break,
        }
        if path.cards.len() > deepest.len() {
            deepest.clone_from(&path.cards);
        }
    }
    Some(deepest.iter().map(|card| card.iter().collect_vec()).collect())
}
