//! Seeded random tables, of which no row may be lost in silence.

use itertools::Itertools;

use super::deck::WrittenDeck;
use super::items::{TableColumns, ValueUse};
use super::symbols::{self, Written};
use super::tests::read_text;
use super::wheel::Wheel;
use super::{Listing, Reading, lists};
use crate::error::{Result, fault};
use crate::random::Random;

/// None is a part of another, so finding one in a result shows that its row was used.
const CELLS: &str = "Name|Amount|Total|Balance|Printed by Jo|Ann|Bob|Cy|Dee|Eli|Fay|Acme Ltd|kg|(cm)|\
    Guests:|-----|#REF!|2031-04-09|17.25|$88|(64)|73 DR|5'551|46|99|é|🦊|a@b|x.png|=====|Page 7x|Word";

/// A few rows, so that a note names every one that it is about.
fn table(random: &mut Random) -> (String, Vec<(usize, Vec<&'static str>)>) {
    let mut cells = CELLS.split('|').collect_vec();
    let (separator, width) = ([",", ";", "\t"][random.below(3)], 1 + random.below(4));
    let (mut lines, mut rows) = (Vec::new(), Vec::new());
    for _ in 0..1 + random.below(5) {
        lines.extend((random.below(6) == 0).then(String::new));
        let len = if random.below(4) == 0 { 1 + random.below(width) } else { width };
        let row = (0..len).map(|_| cells.swap_remove(random.below(cells.len()))).collect_vec();
        lines.push(row.join(separator));
        rows.push((lines.len(), row));
    }
    (lines.join("\n"), rows)
}

/// Each reader gives the text that it used, and the lines that it used.
type Reader = fn(&mut Reading) -> Result<(String, Vec<usize>)>;

fn used(listing: Listing) -> (String, Vec<usize>) {
    let lists = listing.lists.iter().map(|list| list.0.as_str());
    (listing.names.iter().chain(lists).join("\n"), Vec::new())
}

const READERS: [Reader; 6] = [
    |reading| TableColumns::default().read(reading, ValueUse::Shown).map(used),
    |reading| TableColumns::default().read(reading, ValueUse::Summed).map(used),
    |reading| lists::read(reading).map(used),
    |reading| {
        let symbols: Vec<(usize, Written)> = symbols::read(reading, None)?;
        Ok((String::new(), symbols.iter().map(|symbol| symbol.0).collect()))
    },
    |reading| {
        let deck = WrittenDeck::read(reading, false)?;
        let lines = deck.cards.iter().map(|card| card.0).chain(deck.products.iter().map(|it| it.0));
        Ok((deck.names.join("\n"), lines.collect()))
    },
    |reading| {
        let names = ["Ann", "Bob", "Cy", "Dee", "Eli", "Fay", "46", "99"];
        let items_in = |text: &str| {
            let items = text.split(' ').map(|word| names.iter().position(|&name| name == word));
            Ok(vec![items.collect::<Option<_>>().ok_or_else(|| fault!("no item"))?])
        };
        let tickets = Wheel { size: 1, names: names.to_vec(), items_in: &items_in }
            .read(reading, |items| items)?;
        Ok((tickets.concat().iter().map(|&at| names[at]).join("\n"), Vec::new()))
    },
];

#[test]
fn every_row_is_used_or_named() {
    let (mut random, mut reads) = (Random::new(1), [0; READERS.len()]);
    for _ in 0..3000 {
        let (text, rows) = table(&mut random);
        for (at, reader) in READERS.iter().enumerate() {
            let Ok(((used, lines), notes)) = read_text(&text, None, reader) else { continue };
            reads[at] += 1;
            for (line, cells) in &rows {
                let is_used = lines.contains(line)
                    || cells
                        .iter()
                        .any(|cell| used.contains(cell.split([' ', ':']).next().unwrap()));
                let is_named = notes.contains(&format!("line {line}"))
                    || cells.iter().any(|cell| notes.contains(&format!("\"{cell}")));
                assert!(is_used || is_named, "reader {at} lost line {line} of\n{text}\n{notes}");
            }
        }
    }
    assert!(reads.iter().all(|&reads| reads > 100), "{reads:?}");
}
