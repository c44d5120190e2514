//! Cuts a deck's lines into symbols, however people and programs set them apart.

use std::collections::HashSet;

use itertools::Itertools;
use unicode_segmentation::UnicodeSegmentation;

use super::MAX_ON_A_CARD;
use crate::error::Result;
use crate::io::table::{self, Table};
use crate::io::text::Text;

/// How many cards decide between two readings.
pub(super) const SAMPLE: usize = 30;

/// How many pairs of the first cards share exactly one symbol. Where a text has several readings,
/// the one that was meant has the most.
pub(super) fn good_pairs<'a>(cards: impl Iterator<Item = impl Iterator<Item = &'a str>>) -> usize {
    let cards = cards.take(SAMPLE).map(|card| card.take(MAX_ON_A_CARD).collect::<HashSet<_>>());
    let cards = cards.filter(|card| card.len() > 1).collect_vec();
    cards.iter().array_combinations().filter(|[a, b]| a.intersection(b).count() == 1).count()
}

/// The text without `Card 1:`, `2.` or a bullet, if every line under the title starts so.
pub(super) fn without_labels(text: &Text) -> Result<Option<Text>> {
    let Some(above) = text.lines().take(5).position(|line| label(line.1).is_some()) else {
        return Ok(None);
    };
    let labels = text.lines().skip(above).map(|line| label(line.1).map(|label| label.0));
    let Some(labels) = labels.collect::<Option<Vec<_>>>().filter(|labels| labels.len() > 2) else {
        return Ok(None);
    };
    // A lost card leaves a gap in the numbers, but symbols that look like labels come again.
    if !labels.iter().tuple_windows().all(|(a, b)| a < b || a.or(*b).is_none()) {
        return Ok(None);
    }
    let bare = text.body().lines().map(|line| label(line.trim()).map_or(line, |label| label.1));
    Text::pasted(&bare.collect_vec().join("\n")).map(Some)
}

/// A line's number, if its label has one, and the rest of it.
fn label(line: &str) -> Option<(Option<u32>, &str)> {
    if let Some(rest) = ["- ", "* ", "• "].iter().find_map(|bullet| line.strip_prefix(bullet)) {
        return Some((None, rest));
    }
    let after_word = line.trim_start_matches(char::is_alphabetic);
    let word = &line[..line.len() - after_word.len()];
    let numbered = after_word.trim_start_matches([' ', '#']);
    let rest = numbered.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = numbered[..numbered.len() - rest.len()].parse().ok()?;
    let marked = rest.trim_start_matches(' ').strip_prefix([':', '.', ')', '-', '=']);
    let rest = match (marked, rest.strip_prefix('\t')) {
        (Some(rest), _) if rest.starts_with([' ', '\t']) => rest,
        // As `nl` numbers lines.
        (_, Some(rest)) if !rest.contains('\t') && rest.contains([' ', ',']) => rest,
        _ if word.eq_ignore_ascii_case("card") && rest.starts_with(' ') => rest,
        _ => return None,
    };
    Some((Some(number), rest))
}

type Cut = for<'a> fn(&'a str) -> Box<dyn Iterator<Item = &'a str> + 'a>;

/// Each line's cells, and how they were cut if that was not at a separator or at every space.
pub(super) fn cells(text: &Text) -> (Table, Option<&'static str>) {
    if let Some(separator) = table::separator(text) {
        return (Table::delimited(text, separator), None);
    }
    let lines = || text.lines().map(|line| line.1);
    let is_bits = |line: &str| line.len() > 2 && line.bytes().all(|b| b"01.xX".contains(&b));
    let is_run = |line: &str| !line.contains(' ') && line.chars().any(|c| !c.is_ascii_digit());
    let letters: Cut = |line| Box::new(line.graphemes(true));
    let mut cuts: Vec<(Cut, _)> = vec![
        (|line| Box::new(line.split_whitespace()), None),
        (|line| Box::new(line.split("  ")), Some("read as aligned columns")),
        (|line| Box::new(line.split(" - ")), Some("read \" - \" as the gap between symbols")),
        (|line| Box::new(line.split(" / ")), Some("read \" / \" as the gap between symbols")),
    ];
    if lines().all(is_bits) {
        cuts = vec![(letters, None)];
    } else if lines().all(is_run) && lines().map(|line| letters(line).count()).all_equal() {
        cuts.push((letters, Some("read each character as a symbol")));
    }
    let pairs = |cut: Cut| {
        good_pairs(lines().map(|line| cut(line).map(str::trim).filter(|cell| !cell.is_empty())))
    };
    // On a tie the earlier wins.
    let (cut, how) = cuts.iter().rev().max_by_key(|cut| pairs(cut.0)).map_or(cuts[0], |cut| *cut);
    let mut table = Table::default();
    for (number, line) in text.lines() {
        table.push(number, cut(line).filter(|cell| !cell.trim().is_empty()));
    }
    (table, how)
}
