//! Lines that each have a name and then an amount.

use itertools::Itertools;

use super::parts::named_amount;
use super::words::unquoted;
use crate::io::show::{counted, quoted};
use crate::read::amount::{DecimalMark, is_amount, is_money};
use crate::read::listing::Listing;
use crate::read::values;

/// None unless all the amounts can be read with the same decimal mark.
pub(crate) fn valued(pairs: &[(&str, &str)], decimal: Option<DecimalMark>) -> Option<Listing> {
    let names = pairs.iter().map(|pair| unquoted(pair.0).replace('\t', " ")).collect_vec();
    let pairs = names.iter().zip(pairs).map(|(name, pair)| (name.as_str(), pair.1)).collect_vec();
    values::read(&pairs, decimal).ok()
}

/// Reads lines such as `Ann: 30`, perhaps under a header.
pub(crate) fn with_amounts(lines: &[&str], decimal: Option<DecimalMark>) -> Option<Listing> {
    if lines.iter().skip(1).all(|line| is_amount(line)) {
        return None;
    }
    ["\t", ";", "|", ": ", " - ", " ", ","].into_iter().find_map(|mark| {
        // A title may end in its year.
        let has_money = |line: &&str| named_amount(line, mark).is_some_and(|pair| is_money(pair.1));
        let is_year = |amount: &str| {
            matches!(amount.parse(), Ok(1970..2070u16))
                && mark == " "
                && lines[1..].iter().all(has_money)
        };
        let has_header =
            lines.len() > 2 && named_amount(lines[0], mark).is_none_or(|pair| is_year(pair.1));
        let pairs = lines[usize::from(has_header)..].iter().map(|line| named_amount(line, mark));
        let pairs: Vec<_> = pairs.collect::<Option<_>>()?;
        // With only a space before it, a number may be part of the name, as in `Room 101` and
        // `Room 102`. It is an amount if it looks like money, or if the names differ without it.
        let names = || pairs.iter().map(|pair| pair.0);
        let are_money = pairs.iter().all(|pair| is_money(pair.1)) && !names().all_equal();
        let is_likely = are_money || (names().all_unique() && !has_header);
        let mut listing = valued(&pairs, decimal).filter(|_| mark != " " || is_likely)?;
        let header = has_header.then(|| format!(", under the header {}", quoted(lines[0])));
        let (count, header) = (counted(listing.names.len(), "name"), header.unwrap_or_default());
        listing.notes.insert(0, format!("read {count} with amounts{header}").into());
        Some(listing)
    })
}

/// The line that lacks the amount with which most of them end.
pub(crate) fn without_an_amount<'a>(lines: &[&'a str]) -> Option<&'a str> {
    let lacks = |line: &&&str| !named_amount(line, " ").is_some_and(|pair| is_money(pair.1));
    lines
        .iter()
        .find(lacks)
        .filter(|_| lines.iter().filter(lacks).count() * 2 < lines.len())
        .copied()
}

/// Whether the lines are like `Miete 850,00`, whose comma sets no cells apart.
pub(crate) fn have_decimal_commas<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let has_cents = |amount: &str| {
        amount
            .split_once(',')
            .is_some_and(|it| it.1.matches(char::is_numeric).count() < 3 && !it.1.contains('.'))
    };
    let name = |line| {
        named_amount(line, " ")
            .filter(|pair| has_cents(pair.1) && !pair.0.contains(','))
            .map(|pair| pair.0)
    };
    // In `Room 101,25` and `Room 102,30` the numbers are parts of the names.
    lines
        .filter(|line| line.contains(','))
        .map(name)
        .collect::<Option<Vec<_>>>()
        .is_some_and(|names| !names.iter().all_equal())
}
