//! A list with an item on each line.

use itertools::Itertools;

use super::amounts::is_amount;
use super::parts::parts;
use super::words::items_of;
use crate::error::Result;
use crate::io::format::unguarded;
use crate::io::show::{counted, quoted};
use crate::io::strings::Strings;
use crate::io::text::Text;
use crate::table::delimited;
use crate::table::header::Words;
use crate::table::typed::{MAX_ITEMS, refuse_too_many, too_many_items};

/// A first line with only these words heads a list, unless the second line is like it.
const HEADERS: &str = "name item player student pupil person people guest member participant";
const MOST_TITLES: usize = 3;
/// No text has this separator, so the reader of CSV makes one cell of each line.
const NO_SEPARATOR: u8 = 0;

/// The lines without a header, and without the quotes that CSV gives them. The note says what was
/// assumed.
pub(super) fn list(text: &Text) -> Result<(Strings, Option<String>)> {
    let lines = || text.lines().map(|line| line.1);
    if lines().nth(MAX_ITEMS + 1).is_some() {
        return Err(too_many_items());
    } else if let Ok(line) = lines().exactly_one() {
        refuse_too_many(line)?;
        // Two parts are more likely one name, such as `New York` or `Doe, Jane`.
        let items = items_of(&parts(line).unwrap_or_default())?;
        if items.len() > 2 {
            let note = format!("took the only line for {}", counted(items.len(), "item"));
            return Ok((items, Some(note)));
        }
    }
    let opened = lines().filter(|line| line.starts_with('"')).count();
    let is_csv = opened > 0 && opened == lines().filter(|line| line.ends_with('"')).count();
    let table = is_csv.then(|| delimited(text, NO_SEPARATOR));
    let (numbers, cells): (Vec<usize>, Vec<&str>) = match &table {
        Some(table) => table.rows().map(|row| (row.line, row.get(0))).unzip(),
        None => text.lines().unzip(),
    };
    // Only a gap or a comment sign tells a title above the header from an item.
    let is_under_titles = |at: usize| {
        let are_comments = cells[..at].iter().all(|cell| cell.starts_with('#'));
        are_comments || (numbers[at] > numbers[at - 1] + 1 && !is_amount(cells[at + 1]))
    };
    let mut places = 0..cells.len().min(MOST_TITLES + 1);
    let header = places.find(|&at| has_header(&cells[at..]) && is_under_titles(at));
    let names = cells[header.map_or(0, |at| at + 1)..].iter().map(|cell| unguarded(cell)).collect();
    let note = header.map(|at| {
        let above = if at > 0 { ", and skipped what stands above it" } else { "" };
        format!("took line {}, {}, for a header{above}", numbers[at], quoted(cells[at]))
    });
    Ok((names, note))
}

pub(super) fn has_header(cells: &[&str]) -> bool {
    let is_heading = |cell: &str| {
        let words = Words::of(cell);
        words.has(HEADERS) && words.has_only(&format!("{HEADERS} first last full"))
    };
    match cells {
        [first, rest @ ..] if rest.len() > 1 && rest.iter().all(|cell| is_amount(cell)) => {
            first.contains(char::is_alphabetic) && first.chars().count() > 1 && !is_amount(first)
        }
        [first, second, ..] => is_heading(first) && !Words::of(second).has(HEADERS),
        _ => false,
    }
}
