//! Checks a deck, and reports on it.

use itertools::Itertools;

use super::complete::{Completion, complete};
use super::notation::Notation;
use super::primes;
use super::read::ListedDeck;
use super::size::Size;
use crate::error::Result;
use crate::io::show::{counted, first_few, grouped, quoted};
use crate::progress::Progress;

/// How many faults of one kind are spelled out.
const FEW: usize = 5;

#[derive(Debug)]
pub(crate) struct Findings {
    pub(crate) valid: bool,
    /// The verdict, then the details.
    pub(crate) lines: Vec<String>,
    /// Whether it is full or can be made so, for a valid deck.
    pub(crate) outlook: String,
    /// The cards that complete it, each as a line, if any do.
    pub(crate) missing: Option<Vec<String>>,
    pub(crate) warnings: Vec<String>,
}

impl Findings {
    /// The verdict, the faults or the outlook, and the missing cards.
    pub(crate) fn all_lines(&self) -> Vec<String> {
        let outlook = self.valid.then_some(&self.outlook);
        self.lines.iter().chain(outlook).chain(self.missing.iter().flatten()).cloned().collect()
    }
}

/// The faults of one kind.
#[derive(Default)]
struct Faults {
    count: usize,
    first: Vec<String>,
}

impl Faults {
    fn add(&mut self, count: usize, examples: impl IntoIterator<Item = String>) {
        self.count += count;
        self.first.extend(examples.into_iter().take(FEW - self.first.len()));
    }

    fn lines(self, noun: &str, what: &str) -> Vec<String> {
        let more = (self.count > FEW).then(|| format!("and {} more", grouped(self.count - FEW)));
        let heading = (self.count > 0).then(|| format!("{} {what}:", counted(self.count, noun)));
        heading
            .into_iter()
            .chain(self.first.into_iter().chain(more).map(|line| format!("  {line}")))
            .collect()
    }
}

struct Checker<'a> {
    deck: &'a ListedDeck,
    /// Each card's different symbols, ascending.
    cards: Vec<Vec<usize>>,
    /// Each symbol's cards, ascending.
    holders: Vec<Vec<u32>>,
    /// The commonest size of card.
    size: usize,
}

pub(crate) fn check(deck: &ListedDeck, progress: &Progress) -> Result<Findings> {
    let cards = deck
        .cards
        .iter()
        .map(|card| card.1.iter().copied().sorted_unstable().dedup().collect_vec())
        .collect_vec();
    let mut holders = vec![Vec::new(); deck.names.len()];
    for (card, symbols) in (0..).zip(&cards) {
        symbols.iter().for_each(|&symbol| holders[symbol].push(card));
    }
    let sizes = cards.iter().counts_by(Vec::len);
    let size =
        sizes.into_iter().max_by_key(|&(size, count)| (count, size)).map_or(0, |found| found.0);
    let checker = Checker { deck, cards, holders, size };

    let mut faults = checker.wrong_sizes();
    faults.extend(checker.bad_pairs(progress)?);
    let symbols = checker.holders.iter().filter(|cards| !cards.is_empty()).count();
    let valid = faults.is_empty();
    let verdict = if valid { "valid" } else { "invalid" };
    let mut lines = vec![format!(
        "{verdict}: {} of {size}, with {}",
        counted(deck.cards.len(), "card"),
        counted(symbols, "symbol")
    )];
    lines.extend(faults);
    let (outlook, missing) =
        if valid { checker.outlook(symbols, progress)? } else { Default::default() };
    Ok(Findings { valid, lines, outlook, missing, warnings: checker.warnings(valid) })
}

impl Checker<'_> {
    fn name(&self, symbol: usize) -> String {
        quoted(&self.deck.names[symbol])
    }

    fn line(&self, card: usize) -> usize {
        self.deck.cards[card].0
    }

    fn warnings(&self, valid: bool) -> Vec<String> {
        let twice = self
            .deck
            .cards
            .iter()
            .zip(&self.cards)
            .filter(|(written, card)| written.1.len() > card.len());
        let twice = twice
            .flat_map(|((line, written), _)| {
                written.iter().duplicates().map(move |&symbol| (*line, symbol))
            })
            .collect_vec();
        let mut warnings = Vec::new();
        if !twice.is_empty() {
            let examples = twice
                .iter()
                .map(|&(line, symbol)| format!("line {line} has {} twice", self.name(symbol)));
            warnings.push(format!("warning: {}; it counts once", first_few(examples, twice.len())));
        }
        if let Some(symbol) = self.on_every_card().filter(|_| valid) {
            warnings.push(format!(
                "note: {} is on every card, so it is always the answer",
                self.name(symbol)
            ));
        }
        warnings
    }

    fn on_every_card(&self) -> Option<usize> {
        self.holders.iter().position(|cards| cards.len() == self.cards.len() && cards.len() > 2)
    }

    fn wrong_sizes(&self) -> Vec<String> {
        let mut faults = Faults::default();
        for (card, symbols) in
            self.cards.iter().enumerate().filter(|card| card.1.len() != self.size)
        {
            let describe = || {
                format!(
                    "card {} (line {}) has {}, not {}",
                    card + 1,
                    self.line(card),
                    counted(symbols.len(), "symbol"),
                    self.size
                )
            };
            faults.add(1, std::iter::once_with(describe));
        }
        faults.lines("card", "of the wrong size")
    }

    /// Counts, for one card at a time, what each later card shares with it. That takes a step for
    /// each shared symbol, where comparing cards would take one for each symbol of each pair.
    fn bad_pairs(&self, progress: &Progress) -> Result<Vec<String>> {
        let [mut repeated, mut none, mut several] = Default::default();
        let mut shared = vec![0u16; self.cards.len()];
        let mut passed = vec![0; self.holders.len()];
        progress.start(self.cards.len() as u64);
        for (a, card) in self.cards.iter().enumerate() {
            progress.advance(1)?;
            shared[a..].fill(0);
            for &symbol in card {
                passed[symbol] += 1;
                self.holders[symbol][passed[symbol]..]
                    .iter()
                    .for_each(|&b| shared[b as usize] += 1);
            }
            if card.len() > 1 && shared[a + 1..].iter().fold(0, |bad, count| bad | (count ^ 1)) == 0
            {
                continue;
            }
            for (b, &count) in shared.iter().enumerate().skip(a + 1) {
                let same = usize::from(count) == card.len() && card.len() == self.cards[b].len();
                let faults: &mut Faults = match count {
                    _ if same => &mut repeated,
                    0 => &mut none,
                    1 => continue,
                    _ => &mut several,
                };
                faults.add(1, std::iter::once_with(|| self.describe_pair(a, b, same)));
            }
        }
        let kinds = [
            (repeated, "of the same card twice"),
            (none, "with no shared symbol"),
            (several, "with several shared symbols"),
        ];
        Ok(kinds.into_iter().flat_map(|(faults, what)| faults.lines("pair", what)).collect())
    }

    fn describe_pair(&self, a: usize, b: usize, same: bool) -> String {
        let common =
            self.cards[a].iter().filter(|symbol| self.cards[b].contains(symbol)).collect_vec();
        let what = match common.len() {
            _ if same => "are the same".to_owned(),
            0 => "share nothing".to_owned(),
            count => format!(
                "share {}",
                first_few(common.iter().map(|&&symbol| self.name(symbol)), count)
            ),
        };
        match (self.line(a), self.line(b)) {
            (first, second) if first == second => {
                format!("cards {} and {} {what} (line {first})", a + 1, b + 1)
            }
            (first, second) => {
                format!("cards {} and {} {what} (lines {first} and {second})", a + 1, b + 1)
            }
        }
    }

    fn outlook(
        &self,
        symbols: usize,
        progress: &Progress,
    ) -> Result<(String, Option<Vec<String>>)> {
        let none = |why: String| Ok((format!("no completion: {why}"), None));
        let size = match Size::new(self.size) {
            Ok(size) => size,
            Err(error) => return none(error.to_string()),
        };
        if symbols > size.full() {
            return none(format!("a full deck has only {} symbols", grouped(size.full())));
        } else if self.cards.len() == size.full() {
            return Ok((
                "complete: this is a full deck, and no card is missing".into(),
                Some(Vec::new()),
            ));
        } else if let Some(obstacle) = size.obstacle() {
            return none(obstacle);
        }
        // The search numbers the symbols in use from 0, and any that it must add after them.
        let mut order = (0..self.holders.len())
            .filter(|&symbol| !self.holders[symbol].is_empty())
            .collect_vec();
        let renumber = |card: &Vec<usize>| {
            card.iter().map(|symbol| order.partition_point(|lower| lower < symbol)).collect()
        };
        let found = complete(size, self.cards.iter().map(renumber).collect(), symbols, progress)?;
        order.extend(
            (0..)
                .filter(|&symbol| self.holders.get(symbol).is_none_or(Vec::is_empty))
                .take(size.full() - symbols),
        );

        let missing = counted(size.full() - self.cards.len(), "card");
        let (outlook, cards) = match found {
            Completion::None => return none("no set of cards makes this a full deck".into()),
            Completion::Unknown => {
                return Ok((
                    format!("completion unknown: with {missing} missing, the search gave up"),
                    None,
                ));
            }
            Completion::Only(cards) => {
                (format!("{missing} missing, and only this completes the deck"), cards)
            }
            Completion::Several(cards) => {
                (format!("{missing} missing; the completion is not unique, and this is one"), cards)
            }
            Completion::AtLeast(cards) => (
                format!("{missing} missing; this completes the deck, but may not be unique"),
                cards,
            ),
        };
        let cards = cards
            .into_iter()
            .map(|card| card.into_iter().map(|symbol| order[symbol]).sorted().collect_vec());
        Ok((outlook, Some(self.spell(&cards.collect_vec()))))
    }

    fn spell(&self, cards: &[Vec<usize>]) -> Vec<String> {
        let count = cards.iter().flatten().max().map_or(0, |top| top + 1);
        if self.deck.notation == Notation::Primes {
            let primes = primes::first(count);
            return cards
                .iter()
                .map(|card| primes::product(card, &primes))
                .sorted()
                .map(|n| n.to_string())
                .collect();
        }
        // Symbols that no card shows get names that the deck does not use.
        let known = &self.deck.names;
        let numbered = known.iter().all(|name| name.parse::<u32>().is_ok());
        let fresh = (1..).map(|n| if numbered { format!("{n}") } else { format!("new{n}") });
        let fresh = fresh
            .filter(|name| !known.contains(name))
            .take(count.saturating_sub(known.len()))
            .collect_vec();
        let name = |symbol: usize| {
            known.get(symbol).unwrap_or_else(|| &fresh[symbol - known.len()]).as_str()
        };
        let gap = if known.iter().any(|name| name.contains(' ')) { ", " } else { " " };
        let sorted = |card: &Vec<usize>| {
            card.iter()
                .map(|&symbol| name(symbol))
                .map(|name| (if numbered { name.len() } else { 0 }, name))
                .sorted()
                .collect_vec()
        };
        cards
            .iter()
            .map(sorted)
            .sorted()
            .map(|card| card.iter().map(|named| named.1).join(gap))
            .collect()
    }
}
