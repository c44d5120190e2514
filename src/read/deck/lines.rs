//! Cuts a deck's lines into symbols, however people and programs set them apart.

use std::collections::HashSet;

use itertools::Itertools;
use unicode_segmentation::UnicodeSegmentation;

use super::MAX_ON_A_CARD;
use crate::error::Result;
use crate::read::table::refuse_wide;
use crate::read::text::Text;
use crate::read::{self, Row, Table, commonest};

/// How many cards decide between two readings.
pub(super) const CARDS_COMPARED: usize = 30;

fn first_cards<'a>(
    cards: impl Iterator<Item = impl Iterator<Item = &'a str>>,
) -> Vec<HashSet<&'a str>> {
    cards.take(CARDS_COMPARED).map(|card| card.take(MAX_ON_A_CARD).collect()).collect()
}

/// How many pairs share exactly one symbol. Where a text has several readings, the one that was
/// meant has the most.
fn good_pairs(cards: &[HashSet<&str>]) -> usize {
    let pairs = cards.iter().filter(|card| card.len() > 1).array_combinations();
    pairs.filter(|[a, b]| a.intersection(b).count() == 1).count()
}

/// The share of the first cards' pairs that have exactly one symbol in common, from 0 to 1.
pub(super) fn validity<'a>(cards: impl Iterator<Item = impl Iterator<Item = &'a str>>) -> f64 {
    let cards = first_cards(cards);
    good_pairs(&cards) as f64 / (cards.len() * cards.len().saturating_sub(1) / 2).max(1) as f64
}

pub(super) fn validity_of<'a>(rows: impl Iterator<Item = Row<'a>>) -> f64 {
    validity(rows.map(Row::filled))
}

type Cut = for<'a> fn(&'a str) -> Box<dyn Iterator<Item = &'a str> + 'a>;

/// Each line's cells, and how they were cut if that was not at a separator or at every space.
pub(super) fn cells(text: &Text) -> Result<(Table, Option<&'static str>)> {
    if let Some(separator) = read::separator(text) {
        return Ok((read::delimited(text, separator), None));
    }
    let lines = || text.lines().map(|line| line.1);
    let is_bits = |line: &str| line.len() > 2 && line.bytes().all(|b| b"01.xX".contains(&b));
    let is_run = |line: &str| !line.contains(' ') && line.chars().any(|c| !c.is_ascii_digit());
    let letters: Cut = |line| match line.contains(' ') {
        true => Box::new(line.split_whitespace()),
        false => Box::new(line.graphemes(true)),
    };
    let mut cuts: Vec<(Cut, _)> = vec![
        (|line| Box::new(line.split_whitespace()), None),
        (|line| Box::new(line.split("  ")), Some("read as aligned columns")),
        (|line| Box::new(line.split(" - ")), Some("read \" - \" as the gap between symbols")),
        (|line| Box::new(line.split(" / ")), Some("read \" / \" as the gap between symbols")),
    ];
    // A title or a footer is not written as the cards are.
    let is_usual = |test: &dyn Fn(&str) -> bool| {
        let sample = || lines().take(read::SAMPLE);
        sample().filter(|line| test(line)).count() * 3 > sample().count() * 2
    };
    let length = |line: &str| letters(line).take(MAX_ON_A_CARD).count();
    let usual = commonest(lines().take(read::SAMPLE).map(length));
    if is_usual(&is_bits) {
        cuts = vec![(letters, None)];
    } else if is_usual(&|line| is_run(line) && Some(length(line)) == usual) {
        cuts.push((letters, Some("read each character as a symbol")));
    }
    let pairs = |cut: Cut| {
        let cells = |line| cut(line).map(str::trim).filter(|cell| !cell.is_empty());
        good_pairs(&first_cards(lines().map(cells)))
    };
    // On a tie the earlier wins.
    let (cut, how) = cuts.iter().rev().max_by_key(|cut| pairs(cut.0)).map_or(cuts[0], |cut| *cut);
    let mut table = Table::default();
    for (number, line) in text.lines() {
        let cells = || cut(line).filter(|cell| !cell.trim().is_empty());
        refuse_wide(cells().count(), number)?;
        table.push(number, cells());
        table.refuse_huge()?;
    }
    Ok((table, how))
}
