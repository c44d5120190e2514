//! Splits the text of a range into words, and finds the weight of each.

use super::weight::HandWeight;
use crate::card::is_gap;
use crate::error::{Error, Result};
use crate::io::show::quoted;

/// An error about `part`, which is a slice of `text`.
pub(super) fn fault_in(text: &str, part: &str, what: &str) -> Error {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    Error::at(text, start..start + part.len(), format!("{} {what}", quoted(part)))
}

/// Each word with its weight, which follows it as in `AKs:0.5`, or stands round it as in
/// `[50]AKs,QQ[/50]`.
pub(super) fn weighted_words(text: &str) -> Result<Vec<(&str, HandWeight)>> {
    let (mut words, mut rest) = (Vec::new(), text);
    let mut open: Option<(&str, HandWeight)> = None;
    while let Some(next) = rest.chars().next() {
        let taken = if let Some((tag, number)) = leading_tag(rest) {
            let weight = HandWeight::parse_percent(number)
                .map_err(|cure| fault_in(text, tag, &format!("is not a weight: {cure}")))?;
            open = match (open, tag.starts_with("[/")) {
                (None, false) => Some((tag, weight)),
                (Some((_, opened)), true) if opened == weight => None,
                (Some((first, _)), _) => return Err(unclosed(text, first)),
                (None, true) => {
                    return Err(fault_in(text, tag, &format!("closes nothing: {TAGS}")));
                }
            };
            tag.len()
        } else if is_gap(next) {
            next.len_utf8()
        } else {
            let (whole, name, number) = leading_word(rest);
            let weight = match (number, open) {
                (None, _) => open.map_or(HandWeight::FULL, |tag| tag.1),
                (Some(_), Some((tag, _))) => {
                    let what = format!("has a second weight inside {tag}: keep one of them");
                    return Err(fault_in(text, whole, &what));
                }
                (Some(number), None) => HandWeight::parse(number).map_err(|cure| {
                    fault_in(text, whole, &format!("has a wrong weight: {cure}"))
                })?,
            };
            words.push((name, weight));
            whole.len()
        };
        rest = &rest[taken..];
    }
    open.map_or(Ok(words), |(tag, _)| Err(unclosed(text, tag)))
}

const TAGS: &str = "write a pair of tags round the hands, as in [50]AKs,QQ[/50]";

fn unclosed(text: &str, tag: &str) -> Error {
    fault_in(text, tag, &format!("is not closed: {TAGS}"))
}

/// The `[50]` or `[/50]` that the text starts with, and its number.
fn leading_tag(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('[')?;
    let digits = inside.strip_prefix('/').unwrap_or(inside);
    let length = digits.find(|c: char| !c.is_ascii_digit() && c != '.')?;
    let (number, after) = (&digits[..length], digits[length..].strip_prefix(']')?);
    // Brackets may stand round any hand, so `[55]` by itself is a pair of fives.
    let is_a_tag = inside.starts_with('/')
        || after.starts_with(|c| !is_gap(c))
        || after.contains(&format!("[/{number}]"))
        || super::term::read(number).is_err();
    (is_a_tag && length > 0).then(|| (&text[..text.len() - after.len()], number))
}

/// The `AKs` or `AKs: 0.5` that the text starts with, and what stands before and after its colon.
fn leading_word(text: &str) -> (&str, &str, Option<&str>) {
    let (name, rest) = text.split_at(text.find(|c| is_gap(c) || c == ':').unwrap_or(text.len()));
    let Some(rest) = rest.trim_start().strip_prefix(':').map(str::trim_start) else {
        return (name, name, None);
    };
    let (number, after) = rest.split_at(rest.find(is_gap).unwrap_or(rest.len()));
    (&text[..text.len() - after.len()], name, Some(number))
}
