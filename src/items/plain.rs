//! Rows of one size with no rules, which have generators and formulas of their own.

use std::sync::Arc;

use itertools::Itertools;

use super::set::Items;
use crate::generate::{
    Combinations, CombinationsWithRepetition, MultisetCombinations, MultisetPermutations,
    Permutations, Product,
};
use crate::source::Walker;

pub(crate) struct Unruled {
    pub(super) items: Arc<Items>,
    /// The items in a row.
    pub(crate) k: usize,
    pub(crate) ordered: bool,
    pub(crate) repeat: bool,
}

impl Unruled {
    /// Whether the generator for rows of `k` is quick to make and to seek in. With many equal items
    /// it may not be, and a sieve does better.
    pub(crate) fn is_practical(&self, k: usize) -> bool {
        let Some(counts) = self.items.counts.as_ref().filter(|_| !self.repeat) else { return true };
        let usable: usize = counts.iter().map(|&count| count.min(k)).sum();
        match self.ordered {
            true => usable <= 200 || usable <= k.saturating_add(4),
            false => counts.len().saturating_mul(k) <= 100_000 || usable < k,
        }
    }

    /// The same list with rows of `k` items.
    pub(crate) fn walker_of(&self, k: usize) -> Box<dyn Walker> {
        let n = self.items.names.len();
        match (self.ordered, self.repeat, &self.items.counts) {
            (false, true, _) => Box::new(CombinationsWithRepetition::new(n, k)),
            (true, true, _) => Box::new(Product::power(n, k)),
            (false, false, None) => Box::new(Combinations::new(n, k)),
            (true, false, None) => Box::new(Permutations::new(n, k)),
            (false, false, Some(counts)) => Box::new(MultisetCombinations::new(counts, k)),
            (true, false, Some(counts)) => Box::new(MultisetPermutations::new(counts, k)),
        }
    }

    /// The rows without their last `tail` items. If some items are equal, a head may lead to no
    /// row.
    pub(crate) fn heads(&self, tail: usize) -> Box<dyn Walker> {
        match self.ordered || self.repeat || self.items.counts.is_some() {
            true => self.walker_of(self.k - tail),
            false => Box::new(Combinations::new(self.items.names.len() - tail, self.k - tail)),
        }
    }

    /// The formula for the number of rows, without its value.
    pub(super) fn formula(&self) -> String {
        let (n, k) = (self.items.names.len(), self.k);
        match (self.ordered, self.repeat, &self.items.counts) {
            (false, true, _) => format!("C({n}+{k}-1,{k})"),
            (true, true, _) => format!("{n}^{k}"),
            (false, false, None) => choose_formula(n, k),
            (true, false, None) if k > n => format!("P({n},{k})"),
            (true, false, None) => format!("P({n},{k}) = {n}!/{}!", n - k),
            (true, false, Some(counts)) if k == self.items.len() => {
                let repeated = counts.iter().filter(|&&count| count > 1);
                format!("{k}!/({})", repeated.map(|count| format!("{count}!")).join("·"))
            }
            (_, false, Some(_)) => "equal items give no row twice".to_owned(),
        }
    }
}

pub(crate) fn choose_formula(n: usize, k: usize) -> String {
    match n.checked_sub(k) {
        Some(rest) => format!("C({n},{k}) = {n}!/({k}!·{rest}!)"),
        None => format!("C({n},{k})"),
    }
}
