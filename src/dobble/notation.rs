//! The ways to write a card down.

use std::borrow::Cow;

use super::primes;
use super::symbols::Symbols;
use crate::generate::BigUint;
use crate::io::format::{needs_quotes, quoted_if_needed};
use crate::named::named_enum;

named_enum! {
    pub(crate) enum Notation as "notation" {
        Symbols = "symbols": "Each card's symbols",
        Matrix = "matrix": "A 0 or 1 for each symbol",
        Primes = "primes": "The product of a prime for each symbol",
    }
}

/// What stands between these names on a line: a space, unless that would be ambiguous.
pub(super) fn separator(names: &[String]) -> &'static str {
    if names.iter().any(|name| name.contains(' ') || needs_quotes(name)) { ", " } else { " " }
}

/// Writes a card in one notation.
#[derive(Clone)]
pub(crate) struct CardWriter {
    pub(crate) symbols: Symbols,
    pub(crate) notation: Notation,
    pub(crate) primes: Vec<u32>,
    /// What stands between a card's symbols.
    pub(crate) sep: &'static str,
}

impl CardWriter {
    /// For cards that use the first `count` symbols.
    pub(super) fn new(symbols: Symbols, notation: Notation, count: usize) -> Self {
        let sep = match (notation, symbols.custom()) {
            (Notation::Symbols, Some(custom)) => separator(&custom.names[..count]),
            _ => " ",
        };
        Self { symbols, notation, primes: primes::first(count), sep }
    }

    pub(crate) fn product(&self, card: &[usize]) -> BigUint {
        primes::product(card, &self.primes)
    }

    pub(crate) fn parts(&self, card: &[usize]) -> Vec<Cow<'_, str>> {
        match self.notation {
            Notation::Symbols => card.iter().map(|&symbol| self.symbols.name(symbol)).collect(),
            Notation::Primes => vec![self.product(card).to_string().into()],
            Notation::Matrix => {
                let mut bits = vec![Cow::from("0"); self.primes.len()];
                card.iter().for_each(|&symbol| bits[symbol] = "1".into());
                bits
            }
        }
    }

    pub(crate) fn push_line(&self, card: &[usize], sep: &str, out: &mut String) {
        let (mut gap, quotes) = ("", sep == ", ");
        for part in self.parts(card) {
            let part = if quotes { quoted_if_needed(&part) } else { Cow::from(&*part) };
            out.extend([std::mem::replace(&mut gap, sep), &part]);
        }
    }

    pub(crate) fn line(&self, card: &[usize]) -> String {
        let mut line = String::new();
        self.push_line(card, self.sep, &mut line);
        line
    }
}
