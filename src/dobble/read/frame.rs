//! What stands around a deck's names: titles, a header, and a column of card numbers.

use std::collections::HashSet;

use itertools::Itertools;

use super::MAX_ON_A_CARD;
use super::lines::{SAMPLE, good_pairs};
use crate::io::table::Row;

pub(super) fn is_symbol_column(name: &str) -> bool {
    ["symbol", "product"].iter().any(|known| numbered(name).0.eq_ignore_ascii_case(known))
}

/// `symbol1,symbol2,…` or `product`, perhaps beside a column or two more.
pub(super) fn is_own_header(row: Row) -> bool {
    let named = row.filled().filter(|name| is_symbol_column(name)).count();
    let first = row.filled().any(|name| is_symbol_column(name) && numbered(name).1 == Some(1));
    let product = row.filled().exactly_one().is_ok_and(|name| name.eq_ignore_ascii_case("product"));
    product || (first && named > 1 && named + 2 >= row.filled().count())
}

/// How many rows at the top are titles or headers. Such a row counts up, or has the wrong width
/// and words that are on no card, where a miscopied card would still have some.
pub(super) fn titles(rows: &[Row]) -> usize {
    let is_title = |&at: &usize| {
        let (row, below) = (rows[at], &rows[at + 1..]);
        let cards = below.iter().take(SAMPLE).map(names).collect_vec();
        let width = cards.iter().map(HashSet::len).counts().into_iter().max_by_key(|w| (w.1, w.0));
        let on_line = names(&row);
        let heads_an_index = row.get(0).is_empty() && !below[0].get(0).is_empty();
        let stem = numbered(row.get(1)).0;
        let is_like_cards =
            cards.iter().flatten().any(|name| numbered(name).0 == stem.to_lowercase());
        if counts_up(row) {
            heads_an_index || !is_like_cards
        } else {
            let words =
                on_line.iter().filter(|name| name.contains(char::is_alphabetic)).collect_vec();
            let is_foreign =
                words.iter().all(|word| cards.iter().all(|card| !card.contains(*word)));
            is_foreign
                && words.len() * 3 >= on_line.len()
                && width.is_some_and(|width| width.0 != on_line.len())
        }
    };
    (0..rows.len().saturating_sub(3).min(5)).take_while(is_title).count()
}

fn names(row: &Row) -> HashSet<String> {
    row.filled().take(MAX_ON_A_CARD).map(str::to_lowercase).collect()
}

/// `Bild 1, Bild 2, Bild 3` or `0, 1, 2`, perhaps after a name for the card.
fn counts_up(row: Row) -> bool {
    let mut steps = row.cells().skip(1).map(numbered).tuple_windows();
    row.len() > 2 && steps.all(|(a, b)| a.0 == b.0 && a.1.is_some() && a.1.map(|n| n + 1) == b.1)
}

/// Whether the first column numbers the cards. It rises in some decks of numbers too, so there
/// the deck must also be broken with it and all but valid without.
pub(super) fn has_card_numbers(rows: &[Row]) -> bool {
    let firsts = || rows.iter().map(|row| numbered(row.get(0)));
    let rises = firsts().tuple_windows().all(|(a, b)| a.0 == b.0 && a.1.is_some() && a.1 < b.1);
    if rows.len() < 3 || rows[0].len() < 3 || !rises {
        return false;
    }
    let stem = numbered(rows[0].get(0)).0;
    let mut symbols = rows.iter().flat_map(|row| row.filled().skip(1));
    let pairs = |skip| good_pairs(rows.iter().map(|row| row.filled().skip(skip)));
    let sample = rows.len().min(SAMPLE);
    let is_plain = stem.is_empty() || stem.eq_ignore_ascii_case("card");
    (is_plain && symbols.all(|name| numbered(name).0 != stem))
        || (sample > 4 && pairs(1) > pairs(0) && pairs(1) * 5 > sample * (sample - 1) * 2)
}

/// `Card 12` as `Card` and 12.
fn numbered(name: &str) -> (&str, Option<u64>) {
    let name = name.trim_end_matches([':', '.', ')']);
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    (stem.trim_end_matches([' ', '_', '#']), name[stem.len()..].parse::<u32>().ok().map(u64::from))
}
