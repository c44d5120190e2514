//! Decides what stands between the items on one line.

use super::words::{cut, parse_range};
use crate::error::Result;
use crate::read::amount::{LONGEST_AMOUNT, is_amount, parse_value};

/// Cuts a line at tabs or semicolons, or else at commas, or else at spaces. The parts keep their quotes.
pub(crate) fn parts(line: &str) -> Result<Vec<&str>> {
    let words = cut(line, |_, c| c.is_whitespace())?;
    // A comma as in `1,250` is part of an amount, unless nothing else sets the items apart.
    let has_amounts = words.len() > 1 || (parse_value(line).is_some() && line.contains(['.', '$']));
    let in_amount = |at: usize| {
        let digits = line[at + 1..].bytes().take_while(u8::is_ascii_digit).count();
        has_amounts && digits == 3 && line[..at].ends_with(|c: char| c.is_ascii_digit())
    };
    let has_tabs = line.contains('\t');
    let by_tabs =
        cut(line, |at, c| c == '\t' || (c == ';' && !has_tabs && line[at..].starts_with("; ")))?;
    let by_commas = cut(line, |at, c| c == ',' && !in_amount(at))?;
    let is_a_pair =
        |pair: &[&str]| matches!(pair, [name, amount] if name.ends_with(':') && is_amount(amount));
    Ok(match () {
        () if by_tabs.len() > 1 => by_tabs,
        // In `12,50 3,75` the spaces set the items apart, and the commas are decimal marks.
        () if words.len() > 1
            && words.iter().all(|word| is_amount(word) && !word.ends_with(',')) =>
        {
            words
        }
        () if by_commas != [line] && are_numbers(&by_commas) => {
            by_commas.iter().flat_map(|part| part.split(' ')).collect()
        }
        () if by_commas != [line]
            || named_amount(line, ": ").is_some_and(|pair| !pair.0.contains(": ")) =>
        {
            by_commas
        }
        // Here the pairs of `Ann: 30 Bob: 25` have no commas between them.
        () if words.len() > 2 && words.chunks(2).all(is_a_pair) => {
            let is_gap =
                |at: usize, c: char| c.is_whitespace() && !line[..at].trim_end().ends_with(':');
            cut(line, is_gap)?
        }
        () => words,
    })
}

/// Whether there are only numbers and runs in these parts, with spaces between.
pub(crate) fn are_numbers(parts: &[&str]) -> bool {
    let mut words = parts.iter().flat_map(|part| part.split(' '));
    words.all(|word| parse_value(word).is_some() || parse_range(word).is_some())
}

/// Cuts at the first `mark` after which there is only an amount.
pub(crate) fn named_amount<'a>(text: &'a str, mark: &str) -> Option<(&'a str, &'a str)> {
    let mut marks = text.match_indices(mark).filter(|(at, _)| text.len() - at < LONGEST_AMOUNT);
    marks.find_map(|(at, _)| {
        let (name, rest) =
            (text[..at].trim_end_matches([',', ' ', '\t']), text[at + mark.len()..].trim());
        let amount = rest.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(rest);
        // After a mere space, the first number of `Inv 12 980.50` belongs to the name.
        let is_spread = mark == " "
            && amount.split(' ').filter(|it| is_amount(it)).count() > 1
            && !amount.contains(',');
        (is_amount(amount) && !name.is_empty() && !is_spread).then_some((name, amount))
    })
}
