//! Lines that each have a name and then an amount.

use itertools::Itertools;

use super::parts::named_amount;
use super::words::unquoted;
use crate::io::show::{counted, quoted};
use crate::read::amount::{is_amount, is_money};
use crate::read::listing::Listing;
use crate::read::values;

/// None unless all the amounts can be read with the same decimal mark.
pub(crate) fn valued(pairs: &[(&str, &str)]) -> Option<Listing> {
    let names = pairs.iter().map(|pair| unquoted(pair.0).replace('\t', " ")).collect_vec();
    let pairs = names.iter().zip(pairs).map(|(name, pair)| (name.as_str(), pair.1)).collect_vec();
    values::read(&pairs, None).ok()
}

/// Reads lines such as `Ann: 30`, perhaps under a header.
pub(crate) fn with_amounts(lines: &[&str]) -> Option<Listing> {
    if lines.iter().skip(1).all(|line| is_amount(line)) {
        return None;
    }
    ["\t", ";", "|", ": ", " - ", " ", ","].into_iter().find_map(|mark| {
        let has_header =
            named_amount(lines[0], mark).is_none() && lines[0].contains(mark) && lines.len() > 2;
        let pairs = lines[usize::from(has_header)..].iter().map(|line| named_amount(line, mark));
        let pairs: Vec<_> = pairs.collect::<Option<_>>()?;
        // With only a space before it, a number may be part of the name, as in `Room 101` and
        // `Room 102`. It is an amount if it looks like money, or if the names differ without it.
        let names = || pairs.iter().map(|pair| pair.0);
        let are_money = pairs.iter().all(|pair| is_money(pair.1)) && !names().all_equal();
        let is_likely = are_money || (names().all_unique() && !has_header);
        let mut listing = valued(&pairs).filter(|_| mark != " " || is_likely)?;
        let header = has_header.then(|| format!(", under the header {}", quoted(lines[0])));
        let (count, header) = (counted(listing.names.len(), "name"), header.unwrap_or_default());
        listing.notes.insert(0, format!("read {count} with amounts{header}").into());
        Some(listing)
    })
}
