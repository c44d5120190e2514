//! Random lists and tables, in which no row may be lost in silence.

use itertools::Itertools;

use crate::digits::Digits;
use crate::error::{Error, Result};
use crate::lottery::{TicketList, game};
use crate::progress::Progress;
use crate::random::Random;
use crate::read::Reading;
use crate::read::numbers::NumberList;
use crate::read::tests::read_text;

const HEADERS: &str = "Number|Ticket|Bet|Stake|Qty|Who|Box|Price|Hot|#";
const CELLS: &str = "box|str|Ann|$2|0.50|1,00 €|USD 1|50c|2|7|fb|yes||12x|Total|#N/A|é|1)|-|Dec 25";
const OTHERS: &str = "My picks|Pick 3, Dec 25, 2026|Total: 9|Box:|Page 1 of 1|Good luck";

/// Some lines, with the number that each one has to itself. They are so few that a note can name
/// them all.
fn sample(random: &mut Random) -> (String, Vec<(usize, String)>) {
    let pick = |random: &mut Random, list: &'static str| {
        list.split('|').nth(random.below(list.split('|').count())).unwrap().to_owned()
    };
    let (gap, width) = ([",", ";", "\t", " ", "  "][random.below(5)], 1 + random.below(3));
    let (place, mut lines, mut numbers) = (random.below(width), Vec::new(), Vec::new());
    lines.extend((random.below(3) == 0).then(|| pick(random, OTHERS)));
    if random.below(2) == 0 {
        lines.push((0..width).map(|_| pick(random, HEADERS)).join(gap));
    }
    for row in 0..1 + random.below(4) {
        let number = (300 + random.below(60) * 10 + row).to_string();
        let cell = |at| if at == place { number.clone() } else { pick(random, CELLS) };
        lines.push((0..width).map(cell).join(gap));
        numbers.push((lines.len(), number));
    }
    lines.extend((random.below(3) == 0).then(|| pick(random, OTHERS)));
    (lines.join("\n"), numbers)
}

fn list(reading: &mut Reading, digits: Option<Digits>) -> Result<String> {
    Ok(NumberList::read(reading, game(digits))?.patterns.iter().join(" "))
}

fn tickets(reading: &mut Reading, digits: Option<Digits>) -> Result<String> {
    let list = TicketList::read(reading, game(digits))?;
    Ok(list.tickets.iter().map(|ticket| ticket.to_text(list.digits)).join(" "))
}

#[test]
fn every_row_is_used_or_named() {
    let (mut random, mut read) = (Random::new(26), 0);
    for _ in 0..500 {
        let (text, numbers) = sample(&mut random);
        let digits = (random.below(2) == 0).then_some(Digits::THREE);
        for reader in [list, tickets] {
            let Ok((used, notes)) = read_text(&text, None, |it| reader(it, digits)) else {
                continue;
            };
            for (line, number) in &numbers {
                let named = [format!("line {line}"), "left out column".into(), " more".into()];
                let is_named = named.iter().any(|words| notes.contains(words));
                assert!(used.contains(number) || is_named, "{text}\n{used}\n{notes}");
            }
            read += 1;
        }
    }
    assert!(read > 400, "{read}");
}

#[test]
fn reading_stops_when_it_is_cancelled() {
    let progress = Progress::default();
    progress.cancel();
    for (reader, text) in
        [list, tickets].into_iter().cartesian_product(["123", "Number,Bet\n123,box"])
    {
        let cancelled = |it: &mut Reading| reader(&mut Reading::new(it.sheet, &progress), None);
        assert!(matches!(read_text(text, None, cancelled), Err(Error::Cancelled)), "{text}");
    }
}
