//! Looks for the mistakes behind a deck's faults. One wrong symbol breaks many pairs, all with the
//! same card, so the cards with the most faults are tried with one symbol changed.

use std::cmp::Reverse;

use itertools::{Itertools, izip};

use crate::dobble::incidence::Incidence;
use crate::dobble::listed::ListedDeck;
use crate::error::Result;
use crate::io::show::{counted, grouped, quoted};
use crate::progress::Progress;

const MOST_CORRECTIONS: usize = 12;
/// How many cards are tried for each correction, and how many symbols of each.
const CARDS_TRIED: usize = 4;
const SYMBOLS_TRIED: usize = 3;

/// A change of one symbol on one card.
#[derive(Clone, Copy, Debug)]
pub(super) struct Correction {
    pub(super) card: usize,
    pub(super) out: Option<usize>,
    pub(super) instead: Option<usize>,
    /// Whether the symbol that goes is on no other card.
    is_stray: bool,
    /// How many fewer faults there are afterwards.
    pub(super) gain: usize,
}

/// `by_card` is how many faults each card has a part in.
pub(super) fn likely(
    deck: &Incidence,
    by_card: &[usize],
    progress: &Progress,
) -> Result<Vec<Correction>> {
    let (mut deck, mut by_card, mut changes) = (deck.clone(), by_card.to_vec(), Vec::new());
    while changes.len() < MOST_CORRECTIONS && deck.size > 1 {
        progress.check()?;
        let worst = (0..by_card.len()).filter(|&card| by_card[card] > 0);
        let worst = worst.k_smallest_by_key(CARDS_TRIED, |&card| (Reverse(by_card[card]), card));
        // A change that mends under a quarter of its card's faults is a coincidence.
        let tried = worst.filter_map(|card| best_for(&deck, card));
        let telling = tried.filter(|change| change.gain * 4 >= by_card[change.card]);
        let Some(change) = telling.min_by_key(|change| Reverse((change.gain, change.is_stray)))
        else {
            break;
        };
        let before = shared_with(&deck, change.card);
        apply(&mut deck, change);
        for (faults, old, new) in izip!(&mut by_card, before, shared_with(&deck, change.card)) {
            *faults = (*faults + usize::from(new != 1)).saturating_sub(usize::from(old != 1));
        }
        by_card[change.card] = by_card[change.card].saturating_sub(change.gain);
        changes.push(change);
    }
    changes.sort_by_key(|change| change.card);
    Ok(changes)
}

/// How many symbols `card` shares with each card. Its own entry is 1, so that it never counts as a
/// fault.
fn shared_with(deck: &Incidence, card: usize) -> Vec<u16> {
    let mut shared = vec![0; deck.cards.len()];
    deck.count_shared(card, 0, &mut shared);
    shared[card] = 1;
    shared
}

fn best_for(deck: &Incidence, card: usize) -> Option<Correction> {
    let (symbols, shared) = (&deck.cards[card], shared_with(deck, card));
    let others = |symbol: usize| {
        deck.holders[symbol].iter().map(|&other| other as usize).filter(|&other| other != card)
    };
    // The pairs that are mended, less those that are broken, when the symbol comes or goes.
    let effect = |symbol: usize, shared: &[u16], mended_at: u16| {
        let each = |other: usize| {
            isize::from(shared[other] == mended_at) - isize::from(shared[other] == 1)
        };
        others(symbol).map(each).sum::<isize>()
    };
    let suspects = symbols.iter().map(|&symbol| (Some(symbol), effect(symbol, &shared, 2)));
    let suspects = match symbols.len() < deck.size {
        true => vec![(None, 0)],
        false => suspects.k_largest_by_key(SYMBOLS_TRIED, |suspect| suspect.1).collect(),
    };
    let changes = suspects.into_iter().filter_map(|(out, lost)| {
        let mut without = shared.clone();
        out.into_iter().flat_map(others).for_each(|other| without[other] -= 1);
        let strangers = deck.used().filter(|symbol| symbols.binary_search(symbol).is_err());
        let (instead, won) = match symbols.len() > deck.size {
            true => (None, 0),
            false => strangers
                .map(|symbol| (Some(symbol), effect(symbol, &without, 0)))
                .max_by_key(|found| found.1)?,
        };
        let gain = lost + won + isize::from(symbols.len().abs_diff(deck.size) == 1);
        let is_stray = out.is_some_and(|symbol| others(symbol).next().is_none());
        let gain = gain.try_into().ok().filter(|&gain| gain > 0)?;
        Some(Correction { card, out, instead, is_stray, gain })
    });
    changes.max_by_key(|change| (change.gain, change.is_stray))
}

fn apply(deck: &mut Incidence, Correction { card, out, instead, .. }: Correction) {
    if let Some(symbol) = out {
        deck.cards[card].retain(|&other| other != symbol);
        deck.holders[symbol].retain(|&other| other as usize != card);
    }
    if let Some(symbol) = instead {
        deck.cards[card].push(symbol);
        deck.cards[card].sort_unstable();
        deck.holders[symbol].push(card as u32);
        deck.holders[symbol].sort_unstable();
    }
}

impl Correction {
    pub(super) fn describe(self, deck: &ListedDeck, faults: usize) -> String {
        let [out, instead] =
            [self.out, self.instead].map(|symbol| symbol.map(|symbol| quoted(&deck.names[symbol])));
        let typo = match out {
            None => "a symbol is missing".to_owned(),
            Some(out) if self.is_stray => format!("{out} is on no other card"),
            Some(out) if instead.is_none() => format!("{out} is one too many"),
            Some(out) => format!("{out} does not fit"),
        };
        let share = match faults {
            1 => "the fault".to_owned(),
            2 if self.gain == 2 => "both faults".to_owned(),
            _ if self.gain == faults => format!("all {}", counted(faults, "fault")),
            _ => format!("{} of the {}", grouped(self.gain), counted(faults, "fault")),
        };
        let cure = instead.unwrap_or("leaving it out".to_owned());
        format!("card {}: {typo}; {cure} would mend {share}", self.card + 1)
    }
}
