//! A list with an item on each line.

use itertools::Itertools;

use super::amounts::is_amount;
use super::set::ItemSet;
use super::table::Listing;
use super::typed::TypedItems;
use crate::error::Result;
use crate::io::format::unguarded;
use crate::io::show::quoted;
use crate::io::text::Text;
use crate::query::typed::{MAX_ITEMS, too_many_items};
use crate::table::delimited;
use crate::table::header::Words;

/// A first line with only these words heads a list, unless the second line is like it.
const HEADERS: &str = "name item player student pupil person people guest member participant";
/// No text has this separator, so the reader of CSV makes one cell of each line.
const NO_SEPARATOR: u8 = 0;

/// Every line just as it stands.
pub(super) fn whole_lines(text: &Text) -> Listing {
    let names = text.lines().take(MAX_ITEMS + 1).map(|line| line.1).collect();
    Listing { names, ..Listing::default() }
}

/// The lines without a header, and without the quotes that CSV gives them. A single line is read as
/// if it had been typed.
pub(super) fn list(text: &Text) -> Result<(Listing, Option<String>)> {
    let lines = || text.lines().map(|line| line.1);
    if lines().nth(MAX_ITEMS + 1).is_some() {
        return Err(too_many_items());
    } else if let Ok(line) = lines().exactly_one()
        && let Ok(Some(TypedItems {
            items: ItemSet::Words(words), are_lists: false, values, ..
        })) = TypedItems::read(line)
        && values.len() == 0
    {
        return Ok((Listing { names: words.iter().collect(), ..Listing::default() }, None));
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
    Ok((Listing { names, ..Listing::default() }, note))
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
