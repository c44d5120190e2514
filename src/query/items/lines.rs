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
use crate::query::typed::{MAX_ITEMS, refuse_too_many, too_many_items};
use crate::table::delimited;
use crate::table::header::Words;

/// A first line with only these words heads a list, unless the second line is like it.
const HEADERS: &str = "name item player student pupil person people guest member participant";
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
    let cells = match &table {
        Some(table) => table.rows().map(|row| row.get(0)).collect_vec(),
        None => lines().collect(),
    };
    let header = cells.first().filter(|_| has_header(&cells));
    let names = cells[header.iter().len()..].iter().map(|cell| unguarded(cell)).collect();
    let note =
        header.map(|header| format!("took the first line, {}, for a header", quoted(header)));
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
