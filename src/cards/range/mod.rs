//! A hold'em range: the two-card hands that a player may hold, such as `QQ+,AK:0.5`.

mod class;
mod term;
mod weight;
mod words;

use std::fmt;
use std::sync::Arc;

use itertools::{Itertools, iproduct};
use rust_decimal::Decimal;
use rustc_hash::FxHashMap;

pub(crate) use self::class::HandClass;
pub(crate) use self::term::RANDOM;
pub(crate) use self::weight::HandWeight;
use self::words::{fault_in, weighted_words};
use super::CardSet;
use crate::error::{Result, bail};
use crate::io::show::{counted, quoted};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Range {
    text: String,
    /// Each once, in the order of their bits. None has a weight of 0.
    hands: Arc<[(CardSet, HandWeight)]>,
}

/// How much of a range is left when some cards are out.
pub(crate) struct RangeSize {
    pub(crate) hands: usize,
    /// The sum of their weights.
    pub(crate) weight: Decimal,
}

impl RangeSize {
    fn of(weights: impl Iterator<Item = HandWeight>) -> Self {
        let held = weights.filter(|&weight| weight != HandWeight::NONE);
        let (hands, weight) =
            held.fold((0, Decimal::ZERO), |(n, sum), weight| (n + 1, sum + weight.get()));
        Self { hands, weight: weight.normalize() }
    }

    pub(crate) fn is_weighted(&self) -> bool {
        self.weight != self.hands.into()
    }
}

/// `10 hands`, or `10 hands, 8.5 by weight`.
impl fmt::Display for RangeSize {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&counted(self.hands, "hand"))?;
        if self.is_weighted() { write!(f, ", {} by weight", self.weight) } else { Ok(()) }
    }
}

impl Range {
    /// Reads terms with commas or spaces between them.
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let mut terms = Vec::new();
        for (word, weight) in weighted_words(text)?.into_iter().unique() {
            let (hands, written) = term::read(word).map_err(|cure| {
                fault_in(text, word, &format!("is not a hand or a range: {cure}"))
            })?;
            terms.push((word, hands, weight, written));
        }
        // The narrowest term that names a hand gives it its weight, so `QQ+,AA:0.5` and
        // `AA:0.5,QQ+` both halve the aces.
        let mut claims = FxHashMap::default();
        for (word, hands, weight, _) in terms.iter().sorted_by_key(|term| term.1.len()) {
            for &hand in hands {
                let (first, size) = *claims.entry(hand).or_insert((*weight, hands.len()));
                if size == hands.len() && first != *weight {
                    let (hand, weights) = (hand_text(hand), [first, *weight].map(HandWeight::get));
                    let weights = weights.iter().join(" and ");
                    let what = format!("gives {hand} two weights, {weights}: keep one of them");
                    return Err(fault_in(text, word, &what));
                }
            }
        }
        let hands = in_order(claims.into_iter().map(|(hand, claim)| (hand, claim.0)));
        if hands.is_empty() && !terms.is_empty() {
            bail!("every hand of {} has a weight of 0: give one of them more", quoted(text));
        }
        let written = terms.iter().map(|(.., weight, written)| format!("{written}{weight}"));
        Ok(Self { text: written.unique().join(","), hands })
    }

    /// The hands that need none of the cards that are `out`.
    pub(crate) fn hands(&self, out: CardSet) -> impl Iterator<Item = (CardSet, HandWeight)> {
        self.hands.iter().copied().filter(move |hand| !hand.0.overlaps(out))
    }

    /// The most decimals that a weight has, which is 0 if every hand has the full weight.
    pub(crate) fn places(&self) -> u32 {
        self.hands.iter().map(|hand| hand.1.places()).max().unwrap_or(0)
    }

    /// Like [`Self::hands`], with each weight as a whole number of `10^-places`.
    pub(super) fn in_units(&self, out: CardSet) -> Vec<(CardSet, u64)> {
        let places = self.places();
        self.hands(out).map(|(hand, weight)| (hand, weight.in_units(places))).collect()
    }

    pub(crate) fn size(&self, out: CardSet) -> RangeSize {
        RangeSize::of(self.hands(out).map(|hand| hand.1))
    }

    /// The size of the part of the range that is in one square.
    pub(crate) fn size_in(&self, square: HandClass, out: CardSet) -> RangeSize {
        let open = square.hands().filter(|hand| !hand.overlaps(out));
        RangeSize::of(open.map(|hand| self.weight_of(hand)))
    }

    fn weight_of(&self, hand: CardSet) -> HandWeight {
        let found = self.hands.binary_search_by_key(&hand.0, |hand| hand.0.0);
        found.map_or(HandWeight::NONE, |at| self.hands[at].1)
    }

    /// The weight that all of a square's hands have, if they have the same.
    fn even_weight(&self, square: HandClass) -> Option<HandWeight> {
        square.hands().map(|hand| self.weight_of(hand)).all_equal_value().ok()
    }

    /// The range with a square's hands at their full weight, or without them if they had that.
    pub(crate) fn toggled(&self, square: HandClass) -> Self {
        let was_full = self.even_weight(square) == Some(HandWeight::FULL);
        let weight = if was_full { HandWeight::NONE } else { HandWeight::FULL };
        let others = self.hands(CardSet::NONE).filter(|hand| !square.hands().contains(&hand.0));
        let hands = in_order(others.chain(square.hands().map(|hand| (hand, weight))));
        let range = Self { text: String::new(), hands };
        Self { text: range.shortest_text(), ..range }
    }

    /// Runs of whole squares that have one weight, and then the hands that are left over.
    fn shortest_text(&self) -> String {
        let pairs = (0..13).map(|at| HandClass::at(at, at)).collect_vec();
        let kickers = iproduct!([Some(true), Some(false)], (1..13).rev()).map(|(suited, high)| {
            (0..high).rev().map(|low| HandClass { high, low, suited }).collect_vec()
        });
        let (mut terms, mut singles) = (Vec::new(), Vec::new());
        for line in [pairs].into_iter().chain(kickers) {
            for run in line.chunk_by(|&a, &b| self.even_weight(a) == self.even_weight(b)) {
                let whole = self.even_weight(run[0]).filter(|&weight| weight != HandWeight::NONE);
                let Some(weight) = whole else {
                    singles.extend(run.iter().flat_map(|square| square.hands()));
                    continue;
                };
                terms.push(match run {
                    [first, .., last] if *first == line[0] => format!("{last}+{weight}"),
                    [first, .., last] if first.high == first.low => {
                        format!("{last}-{first}{weight}")
                    }
                    [first, .., last] => format!("{first}-{last}{weight}"),
                    _ => format!("{}{weight}", run[0]),
                });
            }
        }
        // `AKs` and `AKo` together are `AK`.
        let has_twin = |term: &String| {
            ["s", "o"].iter().all(|suits| terms.contains(&term.replace(['s', 'o'], suits)))
        };
        let merged = |term: &String| {
            if has_twin(term) { term.replace(['s', 'o'], "") } else { term.clone() }
        };
        let singles = singles.into_iter().map(|hand| (hand, self.weight_of(hand)));
        let singles = singles.filter(|hand| hand.1 != HandWeight::NONE);
        let singles = singles.map(|(hand, weight)| format!("{}{weight}", hand_text(hand)));
        terms.iter().map(merged).unique().chain(singles).join(",")
    }
}

fn hand_text(hand: CardSet) -> String {
    hand.cards().sorted().rev().join("")
}

fn in_order(hands: impl Iterator<Item = (CardSet, HandWeight)>) -> Arc<[(CardSet, HandWeight)]> {
    hands.filter(|hand| hand.1 != HandWeight::NONE).sorted_by_key(|hand| hand.0.0).collect()
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

#[cfg(test)]
mod tests;
