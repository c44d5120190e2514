//! A hand, and the ways that people write one.

use std::fmt;
use std::ops::Deref;

use itertools::Itertools;

use super::{Card, CardSet};
use crate::error::{Error, Result, fault};
use crate::io::show::quoted;
use crate::named::stored_as_text;

/// What may stand between a rank and its suit, or between two cards.
pub(crate) const JOINS: [char; 8] = ['-', '–', '—', '_', '/', '|', '.', ':'];

/// Different cards, in the order given.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Hand(Vec<Card>);

impl Hand {
    /// Reads `As`, `AS`, `10h`, `Th`, `A♠`, `A-S`, `0H`, `D5`, `♥2` and `🂡`. Spaces, commas, dashes,
    /// quotes, brackets or nothing may stand between them.
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let mut hand = Self::default();
        let mut rest = text.trim_start_matches(is_gap);
        while !rest.is_empty() {
            let start = text.len() - rest.len();
            let Some((card, after)) = split_card(rest) else {
                let word = rest.split(is_gap).next().unwrap_or(rest);
                return Err(Error::at(text, start..start + word.len(), not_a_card(word)));
            };
            if hand.contains(&card) {
                let message = format!("{card} is there twice: a deck has each card once");
                return Err(Error::at(text, start..text.len() - after.len(), message));
            }
            hand.0.push(card);
            rest = after.trim_start_matches(|c| is_gap(c) || JOINS.contains(&c));
        }
        Ok(hand)
    }

    /// The cards at these places in the deck, highest first.
    pub(crate) fn from_row(row: &[usize]) -> Self {
        Self(row.iter().sorted().rev().dedup().map(|&index| Card::at(index)).collect())
    }

    /// The inverse of [`Self::from_row`].
    pub(crate) fn to_row(&self) -> Vec<usize> {
        self.iter().map(|card| card.index()).sorted().collect()
    }

    pub(crate) fn set(&self) -> CardSet {
        self.iter().collect()
    }

    /// The cards at these places in the hand.
    pub(crate) fn pick(&self, places: &[usize]) -> Vec<Card> {
        places.iter().map(|&place| self[place]).collect()
    }

    pub(crate) fn remove(&mut self, card: Card) {
        self.0.retain(|&held| held != card);
    }

    /// Makes `card` the last card, whether or not it was held.
    pub(crate) fn push(&mut self, card: Card) {
        self.remove(card);
        self.0.push(card);
    }

    pub(crate) fn truncate(&mut self, size: usize) {
        self.0.truncate(size);
    }

    /// The first `size` cards, and the rest.
    pub(crate) fn split(&self, size: usize) -> (Self, Self) {
        let (first, rest) = self.split_at(size.min(self.len()));
        (Self(first.to_vec()), Self(rest.to_vec()))
    }
}

impl FromIterator<Card> for Hand {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        Self(cards.into_iter().unique().collect())
    }
}

impl Deref for Hand {
    type Target = [Card];

    fn deref(&self) -> &[Card] {
        &self.0
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.iter().format(" "))
    }
}

stored_as_text!(Hand, ToString::to_string, Hand::parse);

stored_as_text!(Card, ToString::to_string, |text| match split_card(text) {
    Some((card, "")) => Ok(card),
    _ => Err(fault!("{}", not_a_card(text))),
});

pub(crate) fn is_gap(c: char) -> bool {
    c.is_whitespace() || ",;[](){}\"'‘’“”\u{fe0e}\u{fe0f}\u{feff}\u{200b}".contains(c)
}

/// Splits off the first card. No letter is both a rank and a suit, so either may come first.
fn split_card(text: &str) -> Option<(Card, &str)> {
    let joined = |rest| str::strip_prefix(rest, JOINS).unwrap_or(rest);
    // Some programs write the ten as 0, so that every card has two characters.
    let split_rank =
        |text| split_rank(text).or_else(|| Some((split_rank("T")?.0, text.strip_prefix('0')?)));
    let mut chars = text.chars();
    if let Some(card) = from_picture(chars.next()?) {
        return Some((card, chars.as_str()));
    } else if let Some((suit, rest)) = split_suit(text) {
        return split_rank(joined(rest)).map(|(rank, rest)| (Card::new(rank, suit), rest));
    }
    let (rank, rest) = split_rank(text)?;
    // Some programs print `A ♥`. A letter after a space would be the start of the next card.
    let rest = rest
        .strip_prefix(' ')
        .filter(|sign| !sign.starts_with(|c: char| c.is_ascii()))
        .unwrap_or(joined(rest));
    split_suit(rest).map(|(suit, rest)| (Card::new(rank, suit), rest))
}

fn split_suit(text: &str) -> Option<(usize, &str)> {
    let mut chars = text.chars();
    let suit = match chars.next()? {
        '♣' | '♧' => 0,
        '♦' | '♢' => 1,
        '♥' | '♡' | '❤' => 2,
        '♠' | '♤' => 3,
        letter => Card::SUITS.find(letter.to_ascii_lowercase())?,
    };
    Some((suit, chars.as_str().trim_start_matches(['\u{fe0e}', '\u{fe0f}'])))
}

pub(crate) fn split_rank(text: &str) -> Option<(usize, &str)> {
    let mut chars = text.chars();
    let (letter, rest) = match text.strip_prefix("10") {
        Some(rest) => ('T', rest),
        None => (chars.next()?.to_ascii_uppercase(), chars.as_str()),
    };
    Some((Card::RANKS.find(letter)?, rest))
}

/// Unicode has a row of sixteen for each suit, spades first, with a knight after the jack.
fn from_picture(c: char) -> Option<Card> {
    let place = (c as usize).checked_sub(0x1f0a0).filter(|&place| place < 64)?;
    let rank = match place % 16 {
        1 => Card::ACE,
        face @ 2..=11 => face - 2,
        face @ 13..=14 => face - 3,
        _ => return None,
    };
    Some(Card::new(rank, 3 - place / 16))
}

fn not_a_card(word: &str) -> String {
    let cure = match split_rank(word) {
        Some(_) => "suits are s, h, d, c or ♠ ♥ ♦ ♣",
        None => "ranks are 2-9, T or 10, J, Q, K, A",
    };
    format!("{} is not a card: {cure}", quoted(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_reads_the_same() {
        for text in [
            "As Th Qd",
            "AS, 10h,qD",
            "AsThQd",
            "A♠\u{fe0f}10♥ Q♦\u{fe0f}",
            "🂡🂺 🃍",
            "[As Th] (Qd)",
            "[\n\"As\", 'Th', “Qd”\n]",
            "SA H10 dq",
            "A-S 10-H Q-D",
            "S_A H_0 D_Q",
            "AS-0H-QD",
            "A/s | T/h | Q/d",
            "[ A ♠ ] , [ T ♥ ] , [ Q ♦ ]",
            "♠\u{fe0f}A♥10♦Q",
        ] {
            assert_eq!(Hand::parse(text).unwrap().to_string(), "As Th Qd");
        }
    }

    #[test]
    fn the_card_at_fault_is_named() {
        let message = |text| Hand::parse(text).unwrap_err().to_string();
        assert!(message("As 1s").starts_with("\"1s\" is not a card: ranks"));
        assert!(message("AsKx").starts_with("\"Kx\" is not a card: suits"));
        assert!(message("D1").starts_with("\"D1\" is not a card: ranks"));
        assert!(message("🂬").contains("is not a card"));
        assert!(message("As Kd a♠").starts_with("As is there twice"));
    }
}
