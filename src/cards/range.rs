//! A hold'em range: the two-card hands that a player may hold, such as `QQ+,AK`.

use std::fmt;
use std::sync::Arc;

use itertools::{Itertools, iproduct};

use super::hand::{is_gap, split_rank};
use super::{Card, CardSet, Hand};
use crate::error::{Error, Result};
use crate::io::show::quoted;

pub(crate) const RANDOM: &str = "random";

/// A square of the 13x13 grid: a pair, or two ranks that are suited or offsuit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Square {
    high: usize,
    low: usize,
    suited: bool,
}

impl Square {
    /// Aces come first both ways, and suited hands stand above the diagonal of pairs.
    pub(crate) fn at(row: usize, column: usize) -> Self {
        let (high, low) = (Card::ACE - row.min(column), Card::ACE - row.max(column));
        Self { high, low, suited: column > row }
    }

    pub(crate) fn hands(self) -> impl Iterator<Item = CardSet> {
        let fits = move |&(a, b): &(usize, usize)| match self.high == self.low {
            true => a < b,
            false => (a == b) == self.suited,
        };
        let hand = move |(a, b)| [Card::new(self.high, a), Card::new(self.low, b)].iter().collect();
        iproduct!(0..4, 0..4).filter(fits).map(hand)
    }
}

fn letter(rank: usize) -> char {
    Card::new(rank, 0).rank_letter()
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let suits = if self.high == self.low { "" } else { ["o", "s"][usize::from(self.suited)] };
        write!(f, "{}{}{suits}", letter(self.high), letter(self.low))
    }
}

/// `AK`, `AKs` or `AKo`.
#[derive(Clone, Copy)]
struct Term {
    high: usize,
    low: usize,
    /// None if the hand may be suited or offsuit.
    suited: Option<bool>,
}

const FORMS: &str = "write it like AKs, AKo, AK, 44+, A2s+, 33-JJ, JTs-76s, AsKs or random";

impl Term {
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

    /// Reads `AK`, `A2s+` or `33-JJ`, and gives its usual spelling too.
    fn parse_run(text: &str) -> Result<(Vec<Self>, String), &'static str> {
        if let Some(first) = text.strip_suffix('+').map(Self::parse).transpose()? {
            let (high, low) = match first.high == first.low {
                true => (Card::ACE, Card::ACE),
                false => (first.high, first.high - 1),
            };
            return Ok((first.up_to(Self { high, low, ..first })?, format!("{first}+")));
        }
        let Some((first, last)) = text.split_once(['-', '–']) else {
            return Self::parse(text).map(|term| (vec![term], term.to_string()));
        };
        let (first, last) = (Self::parse(first)?, Self::parse(last)?);
        let run = if first.low <= last.low { first.up_to(last) } else { last.up_to(first) };
        Ok((run?, format!("{first}-{last}")))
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

    fn hands(self) -> impl Iterator<Item = CardSet> {
        let Self { high, low, suited } = self;
        let kinds = [true, false].into_iter().filter(move |&kind| suited != Some(!kind));
        kinds.flat_map(move |suited| Square { high, low, suited }.hands())
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { high, low, suited } = *self;
        match suited {
            Some(suited) => Square { high, low, suited }.fmt(f),
            None => write!(f, "{}{}", letter(high), letter(low)),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Range {
    text: String,
    /// Each once, in the order of their bits.
    hands: Arc<[CardSet]>,
}

impl Range {
    /// Reads terms with commas or spaces between them.
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let (mut terms, mut hands) = (Vec::new(), Vec::new());
        for word in text.split(is_gap).filter(|word| !word.is_empty()).unique() {
            match Hand::parse(word) {
                Ok(hand) if hand.len() == 2 => {
                    hands.push(hand.set());
                    terms.push(hand.iter().join(""));
                }
                _ if word.eq_ignore_ascii_case(RANDOM) => {
                    CardSet::NONE
                        .each_draw(&CardSet::NONE.others(), 2, &mut |hand| hands.push(hand));
                    terms.push(RANDOM.to_owned());
                }
                _ => {
                    let start = word.as_ptr().addr() - text.as_ptr().addr();
                    let (run, spelled) = Term::parse_run(word).map_err(|cure| {
                        let message = format!("{} is not a hand or a range: {cure}", quoted(word));
                        Error::at(text, start..start + word.len(), message)
                    })?;
                    hands.extend(run.into_iter().flat_map(Term::hands));
                    terms.push(spelled);
                }
            }
        }
        Ok(Self { text: terms.into_iter().unique().join(","), hands: in_order(hands) })
    }

    pub(crate) fn hands(&self) -> &[CardSet] {
        &self.hands
    }

    fn has(&self, hand: CardSet) -> bool {
        self.hands.binary_search_by_key(&hand.0, |hand| hand.0).is_ok()
    }

    /// How many of a square's hands it has, and how many there are.
    pub(crate) fn share_of(&self, square: Square) -> (usize, usize) {
        (square.hands().filter(|&hand| self.has(hand)).count(), square.hands().count())
    }

    /// The range with a square's hands added, or with them removed if it had them all.
    pub(crate) fn toggled(&self, square: Square) -> Self {
        let ((has, all), theirs) = (self.share_of(square), square.hands().collect_vec());
        let others = self.hands.iter().filter(|hand| !theirs.contains(hand));
        let hands = others.chain(theirs.iter().filter(|_| has < all)).copied().collect();
        let range = Self { text: String::new(), hands: in_order(hands) };
        Self { text: range.shortest_text(), ..range }
    }

    /// Runs of whole squares, and then the hands that are left over.
    fn shortest_text(&self) -> String {
        let pairs = (0..13).map(|at| Square::at(at, at)).collect_vec();
        let kickers = iproduct!([true, false], (1..13).rev()).map(|(suited, high)| {
            (0..high).rev().map(|low| Square { high, low, suited }).collect_vec()
        });
        let is_whole = |square: &Square| square.hands().all(|hand| self.has(hand));
        let (mut terms, mut singles) = (Vec::new(), Vec::new());
        for line in [pairs].into_iter().chain(kickers) {
            for run in line.chunk_by(|a, b| is_whole(a) && is_whole(b)) {
                match run {
                    [only] if !is_whole(only) => singles.extend(only.hands()),
                    [first, .., last] if *first == line[0] => terms.push(format!("{last}+")),
                    [first, .., last] if first.high == first.low => {
                        terms.push(format!("{last}-{first}"))
                    }
                    [first, .., last] => terms.push(format!("{first}-{last}")),
                    _ => terms.push(run[0].to_string()),
                }
            }
        }
        // `AKs` and `AKo` together are `AK`.
        let has_twin = |term: &String| {
            ["s", "o"].iter().all(|suits| terms.contains(&term.replace(['s', 'o'], suits)))
        };
        let merged = |term: &String| {
            if has_twin(term) { term.replace(['s', 'o'], "") } else { term.clone() }
        };
        let terms = terms.iter().map(merged).unique();
        let singles = singles.into_iter().filter(|&hand| self.has(hand));
        terms.chain(singles.map(|hand| hand.cards().sorted().rev().join(""))).join(",")
    }
}

fn in_order(hands: Vec<CardSet>) -> Arc<[CardSet]> {
    hands.into_iter().sorted_by_key(|hand| hand.0).dedup().collect()
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    fn range(text: &str) -> Range {
        Range::parse(text).unwrap()
    }

    #[test]
    fn each_form_means_what_players_take_it_to() {
        let forms = [
            ("AK", "AKs,AKo", 16),
            ("44+", "44,55,66,77,88,99,TT,JJ,QQ,KK,AA", 66),
            ("K9s+", "K9s,KTs,KJs,KQs", 16),
            ("T9o+", "T9o", 12),
            ("33-55", "55,44,33", 18),
            ("JTs-87s", "JTs,T9s,98s,87s", 16),
            ("a2s-a4s", "A4s,A3s,A2s", 12),
            ("1010, KA, AsKs", "TT,AK", 22),
            ("AKs", "AsKs AhKh AdKd AcKc", 4),
            ("random", "22+,A2+,K2+,Q2+,J2+,T2+,92+,82+,72+,62+,52+,42+,32", 1326),
        ];
        for (form, spelled_out, hands) in forms {
            assert_eq!(range(form).hands, range(spelled_out).hands, "{form}");
            assert_eq!(range(form).hands.len(), hands, "{form}");
        }
        for bad in ["AAs", "AKx", "A", "JTs-76o", "JTs-75s", "A2-AA", "AK++", "AsAs", "22-"] {
            assert!(Range::parse(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn a_toggled_range_reads_back() {
        assert_eq!(range("KK+").toggled(Square::at(2, 2)).to_string(), "QQ+");
        assert_eq!(range("JJ+,AsKs").toggled(Square::at(0, 0)).to_string(), "JJ-KK,AsKs");
        assert_eq!(range("AQ+,76s").toggled(Square::at(0, 0)).to_string(), "AA,AQ+,76s");
        let (mut random, mut now) = (Random::new(1), range("AsKh,7c7d,T2+"));
        for _ in 0..300 {
            now = now.toggled(Square::at(random.below(13), random.below(13)));
            assert_eq!(range(&now.text), now);
        }
    }
}
