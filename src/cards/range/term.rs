//! The hands that one word of a range names.

use itertools::Itertools;

use super::class::HandClass;
use crate::card::split_rank;
use crate::cards::{Card, CardSet, Hand};

pub(crate) const RANDOM: &str = "random";

/// The hands that a word names, each once, and the word's usual form.
pub(super) fn read(word: &str) -> Result<(Vec<CardSet>, String), &'static str> {
    match Hand::parse(word) {
        // A dash in a range stands between the ends of a run.
        Ok(hand) if hand.len() == 2 && !word.contains(['-', '–']) => {
            Ok((vec![hand.set()], hand.iter().join("")))
        }
        _ if word.eq_ignore_ascii_case(RANDOM) => {
            let mut hands = Vec::new();
            CardSet::NONE.each_draw(&CardSet::NONE.others(), 2, &mut |hand| hands.push(hand));
            Ok((hands, RANDOM.to_owned()))
        }
        _ => {
            let (run, written) = HandClass::parse_run(word)?;
            Ok((run.into_iter().flat_map(HandClass::hands).unique().collect(), written))
        }
    }
}

const FORMS: &str =
    "write it like AKs, AKo, AK, 44+, A2s+, Kx, 33-JJ, JTs-76s, AsKs, AKs:0.5 or random";

impl HandClass {
    fn parse(text: &str) -> Result<Self, &'static str> {
        let (first, rest) = split_rank(text).ok_or(FORMS)?;
        let (second, rest) = split_rank(rest).ok_or(FORMS)?;
        let suited = match rest {
            "" => None,
            "s" | "S" | "o" | "O" if first == second => return Err("a pair takes no s or o"),
            "s" | "S" => Some(true),
            "o" | "O" => Some(false),
            _ => return Err(FORMS),
        };
        Ok(Self { high: first.max(second), low: first.min(second), suited })
    }

    /// Reads `AK`, `A2s+` or `33-JJ`, and gives its usual form too.
    fn parse_run(text: &str) -> Result<(Vec<Self>, String), &'static str> {
        if let Some((high, rest)) = split_rank(text)
            && let Some(rest) = rest.strip_prefix(['x', 'X'])
        {
            return Self::with_any_lower(high, rest);
        } else if let Some(first) = text.strip_suffix('+').map(Self::parse).transpose()? {
            let up_to = |high, low| first.up_to(Self { high, low, ..first });
            return Ok(match first.high - first.low {
                0 => (up_to(Card::ACE, Card::ACE)?, format!("{first}+")),
                1 if first.high == Card::ACE => (vec![first], first.to_string()),
                // Programs differ over this plus, so the run is written by its ends.
                1 => {
                    let top = Self { high: Card::ACE, low: Card::ACE - 1, ..first };
                    (first.up_to(top)?, format!("{top}-{first}"))
                }
                _ => (up_to(first.high, first.high - 1)?, format!("{first}+")),
            });
        }
        let Some((first, last)) = text.split_once(['-', '–']) else {
            return Self::parse(text).map(|term| (vec![term], term.to_string()));
        };
        let (first, last) = (Self::parse(first)?, Self::parse(last)?);
        let run = if first.low <= last.low { first.up_to(last) } else { last.up_to(first) };
        Ok((run?, format!("{first}-{last}")))
    }

    /// Reads what follows the `Kx` of `Kxs` or `Kx+`. The x is any lower card, and the plus adds
    /// the hands with a higher top card.
    fn with_any_lower(high: usize, rest: &str) -> Result<(Vec<Self>, String), &'static str> {
        let (suits, top) = rest.strip_suffix('+').map_or((rest, high), |suits| (suits, Card::ACE));
        let like = Self::parse(&format!("A2{suits}"))?;
        let all =
            (high..=top).flat_map(|high| (0..high).map(move |low| Self { high, low, ..like }));
        let written = format!("{}x{}", Card::new(high, 0).rank_letter(), rest.to_lowercase());
        Some((all.collect_vec(), written))
            .filter(|run| !run.0.is_empty())
            .ok_or("no card is lower than a 2")
    }

    fn up_to(self, last: Self) -> Result<Vec<Self>, &'static str> {
        let gap = self.high - self.low;
        let keeps_gap = gap == last.high - last.low;
        if self.suited != last.suited {
            return Err("both ends need the same s or o");
        } else if !keeps_gap && (self.high != last.high || last.high == last.low) {
            return Err(
                "both ends need the same gap, as in JTs-76s, or the same top card, as in A5s-A2s",
            );
        }
        let term = |low| Self { high: if keeps_gap { low + gap } else { self.high }, low, ..self };
        Ok((self.low..=last.low).map(term).collect())
    }
}
