//! Makes the cards of a print spec ready to print.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;

use super::print_spec::{CardSource, PrintSpec};
use super::reports::CheckSpec;
use crate::dobble::check::Findings;
use crate::dobble::design::Design;
use crate::dobble::edition::Edition;
use crate::dobble::notation::Notation;
use crate::dobble::print::{FaceCache, Printing};
use crate::dobble::read::ListedDeck;
use crate::dobble::symbols::{EMOJI, OwnSymbol, Symbols, identity};
use crate::error::{Error, Result, bail};
use crate::io::show::{first_few, quoted};
use crate::resolver::{Cost, Resolver};

/// The cache of drawn symbols. Previews and prints share it until the files are read again.
pub(crate) fn face_cache(resolver: &Resolver) -> Result<Arc<FaceCache>> {
    resolver.cached((), Cost::Nothing, || Ok(FaceCache::default()))
}

impl PrintSpec {
    pub(crate) fn printing(&self, resolver: &Resolver) -> Result<Printing> {
        let mut printing = self.source.printing(self.design.clone(), resolver)?;
        if let Some(only) = &self.only {
            printing.keep_only(|card| only.binary_search(&card).is_ok());
        }
        Ok(printing)
    }
}

impl CardSource {
    fn printing(&self, design: Design, resolver: &Resolver) -> Result<Printing> {
        match self {
            Self::Built(spec) => {
                let rows = spec.deck(resolver)?;
                // A size that cannot be printed is refused before its cards are listed.
                design.check(spec.size.get())?;
                Printing::new(spec.edition(&rows, resolver)?, design, spec.seed)
            }
            Self::Checked { deck, symbols, only_missing, seed } => {
                let findings = &deck.resolve(resolver)?.findings;
                refuse_unprintable(findings, *only_missing)?;
                let given = symbols.as_ref().map(|set| set.read(resolver)).transpose()?;
                let edition = resolver.cached(self.clone(), Cost::Short, || {
                    let (symbols, places) = match given {
                        Some(symbols) => {
                            places_in(&symbols, &findings.deck).map(|places| (symbols, places))?
                        }
                        None => as_named(&findings.deck, deck)?,
                    };
                    let missing = findings.missing.iter().flatten().filter(|_| *only_missing);
                    let cards = findings.cards().iter().chain(missing);
                    Ok(Edition::new(
                        symbols,
                        cards.map(|card| card.iter().map(|&at| places[at]).sorted().collect()),
                    ))
                })?;
                resolver.note(edition.note_on_faces());
                let mut printing = Printing::new(edition, design, *seed)?;
                if *only_missing {
                    resolver.note([findings.outlook.clone()]);
                    printing.keep_only(|card| card >= findings.cards().len());
                }
                Ok(printing)
            }
        }
    }
}

fn refuse_unprintable(findings: &Findings, only_missing: bool) -> Result<()> {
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
fn as_named(deck: &ListedDeck, spec: &CheckSpec) -> Result<(Symbols, Vec<usize>)> {
    if let (false, Ok(places)) = (deck.is_numbered(), places_in(&Symbols::Words, deck)) {
        return Ok((Symbols::Words, places));
    }
    let symbols = deck.names.iter().map(|name| OwnSymbol::parse(name, spec.from.folder()));
    Ok((Symbols::listed(symbols)?, (0..deck.names.len()).collect()))
}

/// Finds each of a deck's symbols among `symbols`: by its name, or else by its number.
fn places_in(symbols: &Symbols, deck: &ListedDeck) -> Result<Vec<usize>> {
    let mut known = HashMap::new();
    for symbol in 0..symbols.count().unwrap_or(EMOJI.len()) {
        known.insert(identity(&symbols.name(symbol)).into_owned(), symbol);
        known.extend(
            symbols
                .caption(symbol)
                .filter(|word| !known.contains_key(*word))
                .map(|word| (word.to_owned(), symbol)),
        );
    }
    let by_name = deck.names.iter().map(|name| known.get(&*identity(name)).copied()).collect_vec();
    let first = usize::from(!deck.names.iter().any(|name| name == "0"));
    let by_number = |(at, name): (usize, &String)| {
        let place = match deck.notation {
            Notation::Primes => at,
            _ => name.parse::<usize>().ok()?.checked_sub(first)?,
        };
        (place < symbols.count().unwrap_or(crate::dobble::symbols::MAX_SYMBOLS)).then_some(place)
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
