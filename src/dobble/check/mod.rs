//! Checks a deck, and reports on it.

mod correction;
mod faults;
mod missing;
mod tally;

#[cfg(test)]
mod tests;

use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use self::faults::Faults;
use super::incidence::Incidence;
use super::symbols::lookalikes;
use crate::dobble::listed::ListedDeck;
use crate::error::{Note, Result};
use crate::io::show::{counted, first_few, quoted};
use crate::progress::Progress;
use crate::read::input::Input;
use crate::resolver::{Cost, Resolver};

/// How many faults of one kind a short report lists.
const FEW: usize = 5;

/// A deck to check.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CheckSpec {
    pub(crate) from: Input,
    /// Whether each number is a card, as a product of primes.
    #[serde(default)]
    pub(crate) primes: bool,
}

impl CheckSpec {
    pub(crate) fn resolve(&self, resolver: &Resolver) -> Result<Arc<Findings>> {
        let findings = resolver.cached(self.clone(), Cost::Short, || {
            let read =
                self.from.read(resolver, |reading| ListedDeck::read(reading, self.primes))?;
            let mut findings =
                Findings { notes: read.notes, ..check(read.value, resolver.progress)? };
            findings.notes.extend(findings.warnings().into_iter().map(Note::from));
            Ok(findings)
        })?;
        resolver.note(findings.notes.clone());
        Ok(findings)
    }
}

/// The report has the verdict and the likely causes, then the faults or else the outlook, and then
/// the missing cards.
#[derive(Debug)]
pub(crate) struct Findings {
    /// Its names include those of the symbols that only missing cards have.
    pub(crate) deck: ListedDeck,
    /// The verdict, and after it the likely causes or the outlook.
    pub(crate) head: Vec<String>,
    faults: Faults,
    /// Whether it is full or can be made so, for a valid deck.
    pub(crate) outlook: String,
    /// The cards that complete it, if any do, and a line for each.
    pub(crate) missing: Option<Vec<Vec<usize>>>,
    pub(crate) missing_lines: Vec<String>,
    notes: Vec<Note>,
}

pub(crate) fn check(mut deck: ListedDeck, progress: &Progress) -> Result<Findings> {
    let distinct = |written: &[usize]| written.iter().copied().sorted_unstable().dedup().collect();
    let cards = deck.cards.iter().map(|card| distinct(&card.1)).collect();
    let faults = Faults::find(Incidence::new(cards), progress)?;
    let mut head = vec![format!(
        "{}: {} of {}, with {}",
        if faults.count() == 0 { "valid" } else { "invalid" },
        counted(deck.cards.len(), "card"),
        faults.deck.size,
        counted(faults.deck.used().count(), "symbol")
    )];
    let (mut outlook, mut missing) = Default::default();
    if faults.count() == 0 {
        (outlook, missing) = missing::outlook(&faults.deck, progress)?;
        head.push(String::clone(&outlook));
    } else {
        let likely = correction::likely(&faults.deck, &faults.by_card, progress)?;
        head.extend(likely.into_iter().map(|change| change.describe(&deck, faults.count())));
    }
    let cards = missing.as_deref().unwrap_or_default();
    missing::name_new_symbols(&mut deck, cards);
    let missing_lines = missing::format(&deck, cards);
    Ok(Findings { deck, head, faults, outlook, missing, missing_lines, notes: Vec::new() })
}

impl Findings {
    pub(crate) fn is_valid(&self) -> bool {
        self.faults.count() == 0
    }

    /// Each card's different symbols.
    pub(crate) fn cards(&self) -> &[Vec<usize>] {
        &self.faults.deck.cards
    }

    /// How many lines the report has. With `all` it lists every fault, and otherwise only the first
    /// few.
    pub(crate) fn len(&self, all: bool) -> usize {
        self.head.len() + self.faults.lines(most(all)) + self.missing_lines.len()
    }

    pub(crate) fn line(&self, at: usize, all: bool) -> String {
        match at.checked_sub(self.head.len()) {
            None => self.head[at].clone(),
            Some(at) if self.is_valid() => self.missing_lines[at].clone(),
            Some(at) => self.faults.line(at, most(all), &self.deck),
        }
    }

    pub(crate) fn lines(&self, all: bool) -> impl Iterator<Item = String> {
        (0..self.len(all)).map(move |at| self.line(at, all))
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        let (cards, name) = (self.cards(), |symbol: usize| quoted(&self.deck.names[symbol]));
        let mut twice = Vec::new();
        for ((line, written), card) in self.deck.cards.iter().zip(cards) {
            if written.len() > card.len() {
                twice.extend(written.iter().duplicates().map(|&symbol| (line, symbol)));
            }
        }
        let examples =
            twice.iter().map(|&(line, symbol)| format!("line {line} has {} twice", name(symbol)));
        let twice = (!twice.is_empty())
            .then(|| format!("warning: {}; it counts once", first_few(examples, twice.len())));
        let everywhere = self.faults.deck.holders.iter().position(|on| on.len() == cards.len());
        let everywhere = everywhere.filter(|_| self.is_valid() && cards.len() > 2).map(|symbol| {
            format!("note: {} is on every card, so it is always the answer", name(symbol))
        });
        let alike = lookalikes(self.deck.names.iter().map(String::as_str).enumerate());
        [twice, everywhere, alike].into_iter().flatten().collect()
    }
}

fn most(all: bool) -> usize {
    if all { usize::MAX } else { FEW }
}
