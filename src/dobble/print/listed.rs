//! Finds the symbols that the names in a person's own deck stand for.

use std::collections::HashMap;
use std::path::Path;

use itertools::Itertools;

use crate::dobble::check::Findings;
use crate::dobble::faces::DeckFaces;
use crate::dobble::listed::ListedDeck;
use crate::dobble::notation::Notation;
use crate::dobble::symbols::{EMOJI, MAX_SYMBOLS, OwnSymbol, Symbols, identity};
use crate::error::{Error, Result, bail};
use crate::io::show::{first_few, quoted};

/// The listed cards, and after them the missing ones if those are wanted.
pub(super) fn faces(
    findings: &Findings,
    given: Option<Symbols>,
    with_missing: bool,
    folder: &Path,
) -> Result<DeckFaces> {
    let (places, symbols) = match given {
        Some(symbols) => (places_in(&symbols, &findings.deck)?, symbols),
        None => as_named(&findings.deck, folder)?,
    };
    let missing = findings.missing.iter().flatten().filter(|_| with_missing);
    let renumber = |card: &Vec<usize>| card.iter().map(|&at| places[at]).sorted().collect();
    Ok(DeckFaces::new(symbols, findings.cards().iter().chain(missing).map(renumber)))
}

pub(super) fn refuse_unprintable(findings: &Findings, only_missing: bool) -> Result<()> {
    let why = match &findings.missing {
        _ if !findings.is_valid() => {
            format!("mend the deck first\n{}", findings.lines(false).join("\n"))
        }
        Some(cards) if !cards.is_empty() => return Ok(()),
        _ if only_missing => findings.outlook.clone(),
        _ => return Ok(()),
    };
    Err(Error::No(format!("nothing to print; {why}")))
}

/// Makes symbols of the deck's own names. If all are built-in words, they keep their places in that
/// set, and so their colours.
fn as_named(deck: &ListedDeck, folder: &Path) -> Result<(Vec<usize>, Symbols)> {
    if let (false, Ok(places)) = (deck.is_numbered(), places_in(&Symbols::Words, deck)) {
        return Ok((places, Symbols::Words));
    }
    let symbols = deck.names.iter().map(|name| OwnSymbol::parse(name, folder));
    Ok(((0..deck.names.len()).collect(), Symbols::listed(symbols)?))
}

/// Finds each of a deck's symbols among `symbols`: by its name, or else by its number.
fn places_in(symbols: &Symbols, deck: &ListedDeck) -> Result<Vec<usize>> {
    let mut known = HashMap::new();
    for symbol in 0..symbols.count().unwrap_or(EMOJI.len()) {
        known.insert(identity(&symbols.name(symbol)).into_owned(), symbol);
        if let Some(word) = symbols.caption(symbol) {
            known.entry(word.to_owned()).or_insert(symbol);
        }
    }
    let by_name = deck.names.iter().map(|name| known.get(&*identity(name)).copied()).collect_vec();
    let first = usize::from(!deck.names.iter().any(|name| name == "0"));
    let by_number = |(at, name): (usize, &String)| {
        let place = match deck.notation {
            Notation::Primes => at,
            _ => name.parse::<usize>().ok()?.checked_sub(first)?,
        };
        (place < symbols.count().unwrap_or(MAX_SYMBOLS)).then_some(place)
    };
    let places = match deck.is_numbered()
        && (by_name.contains(&None) || deck.notation == Notation::Primes)
    {
        true => deck.names.iter().enumerate().map(by_number).collect(),
        false => by_name,
    };
    let unknown = places.iter().positions(Option::is_none).collect_vec();
    if !unknown.is_empty() {
        let names = first_few(unknown.iter().map(|&at| quoted(&deck.names[at])), unknown.len());
        bail!("the deck has {names}, and the symbols do not: add or rename them");
    }
    Ok(places.into_iter().flatten().collect())
}
