//! Checks a deck, and reports on it.

mod cards;
mod cause;
mod faults;
mod missing;
mod tally;

#[cfg(test)]
mod tests;

use itertools::Itertools;

use self::cards::{Incidence, name};
use self::faults::Faults;
use super::read::ListedDeck;
use super::symbols::lookalikes;
use crate::error::Result;
use crate::io::show::{counted, first_few};
use crate::progress::Progress;

/// How many faults of one kind a short report spells out.
const FEW: usize = 5;

/// The report has the verdict and the likely causes, then the faults or else the outlook, and then
/// the missing cards.
#[derive(Debug)]
pub(crate) struct Findings {
    /// Its names include those of the symbols that only missing cards have.
    pub(crate) deck: ListedDeck,
    incidence: Incidence,
    head: Vec<String>,
    faults: Faults,
    /// Whether it is full or can be made so, for a valid deck.
    pub(crate) outlook: String,
    /// The cards that complete it, if any do, and a line for each.
    pub(crate) missing: Option<Vec<Vec<usize>>>,
    pub(crate) missing_lines: Vec<String>,
}

pub(crate) fn check(mut deck: ListedDeck, progress: &Progress) -> Result<Findings> {
    let incidence = Incidence::of(&deck);
    let faults = Faults::find(&incidence, progress)?;
    let mut head = vec![format!(
        "{}: {} of {}, with {}",
        if faults.count() == 0 { "valid" } else { "invalid" },
        counted(deck.cards.len(), "card"),
        incidence.size,
        counted(incidence.used().count(), "symbol")
    )];
    let (mut outlook, mut missing) = Default::default();
    if faults.count() == 0 {
        (outlook, missing) = missing::outlook(&incidence, progress)?;
        head.push(String::clone(&outlook));
    } else {
        let mends = cause::likely_mends(&incidence, &faults.by_card, progress)?;
        head.extend(mends.into_iter().map(|mend| mend.describe(&deck, faults.count())));
    }
    let cards = missing.as_deref().unwrap_or_default();
    missing::name_new_symbols(&mut deck, cards);
    let missing_lines = missing::format(&deck, cards);
    Ok(Findings { deck, incidence, head, faults, outlook, missing, missing_lines })
}

impl Findings {
    pub(crate) fn is_valid(&self) -> bool {
        self.faults.count() == 0
    }

    /// The verdict, and after it the likely causes or the outlook.
    pub(crate) fn head(&self) -> &[String] {
        &self.head
    }

    /// Each card's different symbols.
    #[cfg(feature = "print")]
    pub(crate) fn cards(&self) -> &[Vec<usize>] {
        &self.incidence.cards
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
            Some(at) => self.faults.line(at, most(all), &self.deck, &self.incidence),
        }
    }

    pub(crate) fn lines(&self, all: bool) -> impl Iterator<Item = String> {
        (0..self.len(all)).map(move |at| self.line(at, all))
    }

    pub(crate) fn warnings(&self) -> Vec<String> {
        let Self { deck, incidence: Incidence { cards, holders, .. }, .. } = self;
        let twice =
            deck.cards.iter().zip(cards).filter(|(written, card)| written.1.len() > card.len());
        let twice = twice
            .flat_map(|((line, written), _)| {
                written.iter().duplicates().map(move |&symbol| (*line, symbol))
            })
            .collect_vec();
        let examples = twice
            .iter()
            .map(|&(line, symbol)| format!("line {line} has {} twice", name(deck, symbol)));
        let twice = (!twice.is_empty())
            .then(|| format!("warning: {}; it counts once", first_few(examples, twice.len())));
        let everywhere = holders.iter().position(|on| on.len() == cards.len() && on.len() > 2);
        let everywhere = everywhere.filter(|_| self.is_valid()).map(|symbol| {
            format!("note: {} is on every card, so it is always the answer", name(deck, symbol))
        });
        let alike = lookalikes(deck.names.iter().map(String::as_str).enumerate());
        [twice, everywhere, alike].into_iter().flatten().collect()
    }
}

fn most(all: bool) -> usize {
    if all { usize::MAX } else { FEW }
}
