//! The cards that would make a valid deck a full one.

use itertools::Itertools;

use crate::dobble::complete::{Completion, complete};
use crate::dobble::incidence::Incidence;
use crate::dobble::listed::ListedDeck;
use crate::dobble::notation::{Notation, separator};
use crate::dobble::primes;
use crate::dobble::size::Size;
use crate::error::Result;
use crate::io::format::quoted_if_needed;
use crate::io::show::{counted, grouped};
use crate::progress::Progress;

type MissingCards = Option<Vec<Vec<usize>>>;

/// Whether the deck is full or can be made so, in words, and the cards that do it.
pub(super) fn outlook(deck: &Incidence, progress: &Progress) -> Result<(String, MissingCards)> {
    let none = |why: String| Ok((format!("no completion: {why}"), None));
    let size = match Size::new(deck.size) {
        Ok(size) => size,
        Err(error) => return none(error.to_string()),
    };
    // The search numbers the symbols in use from 0, and any that it must add after them.
    let mut order = deck.used().collect_vec();
    let symbols = order.len();
    if symbols > size.full() {
        return none(format!("a full deck has only {} symbols", grouped(size.full())));
    } else if deck.cards.len() == size.full() {
        let outlook = "complete: this is a full deck, and no card is missing";
        return Ok((outlook.into(), Some(Vec::new())));
    } else if let Some(obstacle) = size.obstacle() {
        return none(obstacle);
    }
    let renumber = |card: &Vec<usize>| {
        card.iter().map(|symbol| order.partition_point(|lower| lower < symbol)).collect()
    };
    let Completion { cards, has_another, gave_up } =
        complete(size, deck.cards.iter().map(renumber).collect(), symbols, progress)?;
    let is_free = |&symbol: &usize| deck.holders.get(symbol).is_none_or(Vec::is_empty);
    order.extend((0..).filter(is_free).take(size.full() - symbols));

    let missing = counted(size.full() - deck.cards.len(), "card");
    let outlook = match (&cards, gave_up) {
        (None, false) => return none("no set of cards makes this a full deck".into()),
        (None, true) => format!("completion unknown: with {missing} missing, the search gave up"),
        _ if has_another => {
            format!("{missing} missing; the completion is not unique, and this is one")
        }
        (_, false) => format!("{missing} missing, and only this completes the deck"),
        (_, true) => format!("{missing} missing; this completes the deck, but may not be unique"),
    };
    let as_listed = |card: &Vec<usize>| card.iter().map(|&symbol| order[symbol]).sorted().collect();
    Ok((outlook, cards.map(|cards| cards.iter().map(as_listed).collect())))
}

/// Names the symbols that only the missing cards have, with names that the deck does not use yet.
pub(super) fn name_new_symbols(deck: &mut ListedDeck, cards: &[Vec<usize>]) {
    let count = cards.iter().flatten().max().map_or(0, |top| top + 1).max(deck.names.len());
    if deck.notation == Notation::Primes {
        deck.names = primes::first(count).iter().map(u32::to_string).collect();
        return;
    }
    let prefix = if deck.is_numbered() { "" } else { "new" };
    let fresh = (1..).map(|n| format!("{prefix}{n}")).filter(|name| !deck.names.contains(name));
    let fresh = fresh.take(count - deck.names.len()).collect_vec();
    deck.names.extend(fresh);
}

/// A line for each card, written as the deck was.
pub(super) fn format(deck: &ListedDeck, cards: &[Vec<usize>]) -> Vec<String> {
    if deck.notation == Notation::Primes {
        let primes = primes::first(deck.names.len());
        let products = cards.iter().map(|card| primes::product(card, &primes));
        return products.sorted().map(|product| product.to_string()).collect();
    }
    let (gap, is_numbered) = (separator(&deck.names), deck.is_numbered());
    let sorted = |card: &Vec<usize>| {
        let names = card.iter().map(|&symbol| deck.names[symbol].as_str());
        names.map(|name| (if is_numbered { name.len() } else { 0 }, name)).sorted().collect_vec()
    };
    let line =
        |card: Vec<(usize, &str)>| card.iter().map(|named| quoted_if_needed(named.1)).join(gap);
    cards.iter().map(sorted).sorted().map(line).collect()
}
