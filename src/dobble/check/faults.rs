//! Every fault of a deck. A deck can have billions, so each is found again when it is asked for.

use std::sync::Mutex;

use super::tally::{FaultKind, FaultTally};
use crate::dobble::incidence::Incidence;
use crate::dobble::listed::ListedDeck;
use crate::error::Result;
use crate::io::show::{counted, first_few, grouped, quoted};
use crate::lock::locked;
use crate::progress::Progress;

type CardFault = (usize, FaultKind);

#[derive(Debug)]
pub(super) struct Faults {
    pub(super) deck: Incidence,
    /// For each kind of fault, a running total by card. A pair's fault counts under its earlier
    /// card.
    running: [Vec<usize>; 4],
    /// How many faults each card has a part in.
    pub(super) by_card: Vec<usize>,
    /// A card and a kind of fault, and the later cards that it has that fault with. They are kept
    /// because neighbouring lines of the report mostly need the same ones.
    last_lookup: Mutex<(Option<CardFault>, Vec<usize>)>,
}

impl Faults {
    pub(super) fn find(deck: Incidence, progress: &Progress) -> Result<Self> {
        let (mut running, mut tally) = (<[Vec<usize>; 4]>::default(), FaultTally::new(&deck));
        progress.start(deck.cards.len() as u64);
        for card in 0..deck.cards.len() {
            progress.advance(1)?;
            tally.take(card);
            running.iter_mut().zip(tally.totals).for_each(|(running, total)| running.push(total));
        }
        Ok(Self { running, by_card: tally.by_card, last_lookup: Mutex::default(), deck })
    }

    fn count_of(&self, kind: FaultKind) -> usize {
        self.running[kind as usize].last().copied().unwrap_or(0)
    }

    pub(super) fn count(&self) -> usize {
        FaultKind::ALL.into_iter().map(|kind| self.count_of(kind)).sum()
    }

    /// The report's lines for one kind of fault: a heading, up to `most` faults, and one for the
    /// rest.
    fn lines_of(&self, kind: FaultKind, most: usize) -> usize {
        let count = self.count_of(kind);
        usize::from(count > 0) + count.min(most) + usize::from(count > most)
    }

    pub(super) fn lines(&self, most: usize) -> usize {
        FaultKind::ALL.into_iter().map(|kind| self.lines_of(kind, most)).sum()
    }

    pub(super) fn line(&self, mut at: usize, most: usize, listed: &ListedDeck) -> String {
        for kind in FaultKind::ALL {
            match at {
                _ if at >= self.lines_of(kind, most) => at -= self.lines_of(kind, most),
                0 => return kind.heading(self.count_of(kind)),
                _ if at > most => {
                    return format!("  and {} more", grouped(self.count_of(kind) - most));
                }
                _ => return format!("  {}", self.describe(kind, at - 1, listed)),
            }
        }
        String::new()
    }

    fn describe(&self, kind: FaultKind, nth: usize, listed: &ListedDeck) -> String {
        let (deck, running) = (&self.deck, &self.running[kind as usize]);
        let a = running.partition_point(|&total| total <= nth);
        let line = |card: usize| listed.cards[card].0;
        if kind == FaultKind::WrongSize {
            let has = counted(deck.cards[a].len(), "symbol");
            return format!("card {} (line {}) has {has}, not {}", a + 1, line(a), deck.size);
        }
        let b = self.other_card(a, kind, nth - running[..a].last().unwrap_or(&0));
        let common =
            deck.cards[a].iter().filter(|symbol| deck.cards[b].binary_search(symbol).is_ok());
        let what = match kind {
            FaultKind::Repeated => "are the same".to_owned(),
            FaultKind::NoneShared => "share nothing".to_owned(),
            _ => {
                let names = common.clone().map(|&symbol| quoted(&listed.names[symbol]));
                format!("share {}", first_few(names, common.count()))
            }
        };
        let lines = match (line(a), line(b)) {
            (first, second) if first == second => format!("line {first}"),
            (first, second) => format!("lines {first} and {second}"),
        };
        format!("cards {} and {} {what} ({lines})", a + 1, b + 1)
    }

    /// The `nth` later card with which `card` has this fault.
    fn other_card(&self, card: usize, kind: FaultKind, nth: usize) -> usize {
        let (key, others) = &mut *locked(&self.last_lookup);
        if key.replace((card, kind)) != Some((card, kind)) {
            let mut shared = vec![0; self.deck.cards.len()];
            self.deck.count_shared(card, card + 1, &mut shared);
            let is_at_fault =
                |&b: &usize| FaultKind::of_pair(&self.deck, card, b, shared[b]) == Some(kind);
            *others = (card + 1..shared.len()).filter(is_at_fault).collect();
        }
        others[nth]
    }
}
