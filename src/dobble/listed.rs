//! A deck as a person listed it, which may not be valid.

use num_bigint::BigUint;
use rayon::prelude::*;

use super::notation::Notation;
use super::primes;
use super::size::Size;
use super::symbols::MAX_SYMBOLS;
use crate::error::{Result, fault};
use crate::io::show::quoted;
use crate::read::Reading;
use crate::read::deck::WrittenDeck;

#[derive(Debug, Default)]
pub(crate) struct ListedDeck {
    /// Each card's line, and its symbols as written, repeats included.
    pub(crate) cards: Vec<(usize, Vec<usize>)>,
    pub(crate) names: Vec<String>,
    /// How the deck was written, so that missing cards can be printed in the same way.
    pub(crate) notation: Notation,
}

impl ListedDeck {
    pub(crate) fn read(reading: &mut Reading, as_primes: bool) -> Result<Self> {
        let WrittenDeck { cards, names, is_matrix, products } =
            WrittenDeck::read(reading, as_primes)?;
        if products.is_empty() {
            let notation = if is_matrix { Notation::Matrix } else { Notation::Symbols };
            return Ok(Self { cards, names, notation });
        }
        let (primes, progress) = (primes::first(MAX_SYMBOLS), reading.progress);
        let factor = |(line, word): &(usize, String)| {
            progress.check()?;
            // No card has more digits than its largest primes would give it.
            let number =
                (word.len() <= Size::MOST * 7).then(|| word.parse::<BigUint>().ok()).flatten();
            let card = number.and_then(|number| primes::factor(&number, &primes));
            card.map(|card| (*line, card)).ok_or_else(|| {
                fault!(
                    "line {line}: {} is not a product of the first 100,000 primes, as 6 or 15 is",
                    quoted(word)
                )
            })
        };
        let cards: Vec<_> = products.par_iter().map(factor).collect::<Result<_>>()?;
        let count = cards.iter().flat_map(|card| &card.1).max().map_or(0, |top| top + 1);
        let names = primes[..count].iter().map(u32::to_string).collect();
        Ok(Self { cards, names, notation: Notation::Primes })
    }

    pub(crate) fn is_numbered(&self) -> bool {
        self.names.iter().all(|name| name.parse::<u32>().is_ok())
    }
}
