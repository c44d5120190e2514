//! Finds the cards that make a valid deck full. In a full deck every two symbols meet on exactly
//! one card, so the missing cards must cover the pairs that have not met.

use itertools::Itertools;

use super::size::Size;
use crate::error::Result;
use crate::progress::Progress;

/// Steps before the search gives up: a count, so that every machine gives the same answer.
const BUDGET: u64 = 150_000_000;
/// The most cards tried for one pair of symbols.
const BREADTH: usize = 24;

type Cards = Vec<Vec<usize>>;

pub(super) struct Completion {
    /// The first set of cards that was found.
    pub(super) cards: Option<Cards>,
    pub(super) has_another: bool,
    /// Whether the search gave up before it had tried everything.
    pub(super) gave_up: bool,
}

struct Search {
    size: usize,
    cards: Cards,
    holders: Cards,
    /// For each symbol, a bitset of the symbols that it shares a card with.
    met: Vec<Vec<u64>>,
    work: u64,
    /// Whether any possibility has been passed over.
    partial: bool,
}

/// `cards` use the symbols below `used`. The rest, up to a full deck's, are new.
pub(super) fn complete(
    size: Size,
    cards: Cards,
    used: usize,
    progress: &Progress,
) -> Result<Completion> {
    let (full, given) = (size.full(), cards.len());
    let mut search = Search {
        size: size.get(),
        cards: Vec::new(),
        holders: vec![Vec::new(); full],
        met: vec![vec![0; full.div_ceil(64)]; full],
        work: 0,
        partial: false,
    };
    cards.into_iter().for_each(|card| search.push(card));
    let (mut first, mut has_another) = (None, false);
    // The cards still to try at each depth. A stack, since thousands may be missing.
    let mut untried = vec![search.options()];
    while !has_another && let Some(options) = untried.last_mut() {
        progress.check()?;
        let Some(card) = options.pop().filter(|_| search.work < BUDGET) else {
            untried.pop();
            if !untried.is_empty() {
                search.pop();
            }
            continue;
        };
        search.push(card);
        if search.cards.len() == full {
            let found = &search.cards[given..];
            let first = first.get_or_insert_with(|| found.to_vec());
            has_another = first != found && shape(first, used) != shape(found, used);
        }
        untried.push(search.options());
    }
    Ok(Completion { cards: first, has_another, gave_up: search.partial || search.work >= BUDGET })
}

/// A completion without the names of its new symbols, as swapping those changes nothing.
fn shape(cards: &[Vec<usize>], used: usize) -> (Cards, Vec<Cards>) {
    let old = |card: &Vec<usize>| {
        card.iter().copied().filter(|&symbol| symbol < used).sorted().collect_vec()
    };
    let new = cards.iter().flat_map(|card| {
        card.iter().filter(|&&symbol| symbol >= used).map(move |&symbol| (symbol, old(card)))
    });
    let through =
        new.into_group_map().into_values().map(|cards| cards.into_iter().sorted().collect());
    (cards.iter().map(old).sorted().collect(), through.sorted().collect())
}

impl Search {
    fn flip(&mut self, card: &[usize]) {
        for (&a, &b) in card.iter().cartesian_product(card) {
            self.met[a][b / 64] ^= u64::from(a != b) << (b % 64);
        }
    }

    fn push(&mut self, card: Vec<usize>) {
        self.flip(&card);
        card.iter().for_each(|&symbol| self.holders[symbol].push(self.cards.len()));
        self.cards.push(card);
    }

    fn pop(&mut self) {
        let card = self.cards.pop().unwrap_or_default();
        self.flip(&card);
        card.iter().for_each(|&symbol| _ = self.holders[symbol].pop());
    }

    fn strangers(&self, symbol: usize, among: impl Iterator<Item = usize>) -> Vec<usize> {
        among
            .filter(|&other| {
                other != symbol && self.met[symbol][other / 64] >> (other % 64) & 1 == 0
            })
            .collect()
    }

    /// The cards that could hold the most constrained pair that has not met.
    fn options(&mut self) -> Cards {
        let busiest = |among: &mut dyn Iterator<Item = usize>| {
            among
                .filter(|&s| self.holders[s].len() < self.size)
                .min_by_key(|&s| self.size - self.holders[s].len())
        };
        let mut options = Vec::new();
        self.work += self.holders.len() as u64;
        if let Some(a) = busiest(&mut (0..self.holders.len())) {
            let free = self.strangers(a, 0..self.holders.len());
            if let Some(b) = busiest(&mut free.iter().copied()) {
                let free = self.strangers(b, free.into_iter());
                self.grow(&mut vec![a, b], &free, &mut options);
            }
        }
        options.reverse();
        options
    }

    /// Extends `card` until it meets every card of the deck. `free` holds the symbols that share no
    /// card with any of its own. Each step meets the card that has the fewest symbols in `free`.
    fn grow(&mut self, card: &mut Vec<usize>, free: &[usize], options: &mut Cards) {
        if card.len() + free.len() < self.size {
            return;
        } else if options.len() == BREADTH || self.work >= BUDGET {
            self.partial = true;
            return;
        }
        const MET: usize = usize::MAX / 2;
        let mut offers = vec![0; self.cards.len()];
        for (symbols, weight) in [(&card[..], MET), (free, 1)] {
            symbols
                .iter()
                .flat_map(|&symbol| &self.holders[symbol])
                .for_each(|&at| offers[at] += weight);
        }
        self.work += (20 + self.cards.len() / 4 + free.len() * self.size / 2) as u64;
        let neediest = offers.iter().position_min().filter(|&at| offers[at] < MET);
        let choices = match neediest {
            None if card.len() == self.size => return options.push(card.clone()),
            Some(_) if card.len() == self.size => return,
            // Only symbols on no card are left, and any one is as good as another.
            None => vec![free[0]],
            Some(at) => {
                free.iter().copied().filter(|symbol| self.cards[at].contains(symbol)).collect()
            }
        };
        for symbol in choices {
            card.push(symbol);
            self.grow(card, &self.strangers(symbol, free.iter().copied()), options);
            card.pop();
        }
    }
}
