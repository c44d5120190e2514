//! Text and numbers as people read them.

use std::borrow::Cow;
use std::fmt::Display;

use itertools::Itertools;
use num_bigint::BigUint;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::error::{Result, fault};

/// What stands between the groups of a split.
pub(crate) const BETWEEN_GROUPS: &str = " | ";

/// Whether a terminal would act on `c`, or reorder the line for it, instead of showing it.
pub(crate) fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A control character's picture, such as `␛`, where it has one.
fn marked(c: char) -> char {
    match c {
        ..' ' => char::from_u32(0x2400 + u32::from(c)).unwrap_or('␦'),
        c if is_control(c) => '␦',
        c => c,
    }
}

/// `text` with a mark in place of each control character.
pub(crate) fn visible(text: &str) -> Cow<'_, str> {
    if text.contains(is_control) { text.chars().map(marked).collect() } else { text.into() }
}

/// Like [`visible`], but keeps the line ends and tabs that lay out a report.
pub(crate) fn visible_lines(text: &str) -> String {
    text.chars().map(|c| if matches!(c, '\n' | '\t') { c } else { marked(c) }).collect()
}

/// At most `width` columns of `text`, ending in `…` if it was cut.
pub(crate) fn clip(text: &str, width: usize) -> Cow<'_, str> {
    let (mut used, mut keep) = (0, 0);
    for (at, grapheme) in text.grapheme_indices(true) {
        if used < width {
            keep = at;
        }
        used += grapheme.width();
        if used > width {
            return if width == 0 { "".into() } else { format!("{}…", &text[..keep]).into() };
        }
    }
    text.into()
}

/// Users' text in a message: short, harmless and in quotes.
pub(crate) fn quoted(text: &str) -> String {
    let start: String = text.chars().take(200).collect();
    format!("\"{}\"", clip(&visible(&start), 40))
}

/// `2598960` as `2,598,960`.
pub(crate) fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect_vec().join(",")
}

/// The inverse of [`grouped`], for a number of any size.
pub(crate) fn parse_whole(text: &str) -> Result<BigUint> {
    let digits = text.trim().replace([',', '_'], "");
    digits
        .parse()
        .map_err(|_| fault!("{} is not a whole number: write digits, as in 1000000", quoted(text)))
}

/// A whole number that counts things which are held in memory.
pub(crate) fn parse_count(text: &str) -> Result<usize> {
    parse_whole(text)?.try_into().map_err(|_| fault!("{} is far too large", quoted(text)))
}

/// A whole number in at most `width` columns where it can be: grouped, bare, or as `1.01e29`.
pub(crate) fn fitted(number: impl Display, width: usize) -> String {
    let digits = number.to_string();
    if digits.len() + (digits.len() - 1) / 3 <= width {
        grouped(digits)
    } else if digits.len() <= width.max(6) {
        digits
    } else {
        format!("{}.{}e{}", &digits[..1], &digits[1..3], digits.len() - 1)
    }
}

/// `1 row`, `2,000 rows`, `3 boxes`.
pub(crate) fn counted(number: impl Display, noun: &str) -> String {
    let number = fitted(number, 45);
    let ending = match () {
        () if number == "1" => "",
        () if noun.ends_with('x') => "es",
        () => "s",
    };
    format!("{number} {noun}{ending}")
}

/// `numerator / denominator` rounded half up to `places` decimals, without floats.
pub(crate) fn decimal(numerator: u64, denominator: u64, places: u32) -> String {
    let (scale, denominator) = (10u128.pow(places), u128::from(denominator.max(1)));
    let scaled = (u128::from(numerator) * scale * 2 + denominator) / (denominator * 2);
    format!("{}.{:0places$}", scaled / scale, scaled % scale, places = places as usize)
}

/// A percentage with two decimals, or with as many more as keep it from reading 0 or 100.
pub(crate) fn percent(part: u64, whole: u64) -> String {
    let nearest = part.min(whole.saturating_sub(part));
    let telling = |places: &u32| nearest == 0 || nearest * 10u64.pow(places + 2) >= whole;
    format!("{}%", decimal(part * 100, whole, (2..7).find(telling).unwrap_or(7)))
}

/// The first few of `total` things, and how many more there are.
pub(crate) fn first_few(things: impl IntoIterator<Item = impl Display>, total: usize) -> String {
    at_most(5, things, total)
}

/// Names up to `most` of the `total` things, and says how many more there are.
pub(crate) fn at_most(
    most: usize,
    things: impl IntoIterator<Item = impl Display>,
    total: usize,
) -> String {
    let shown = things.into_iter().take(most).join(", ");
    if total > most { format!("{shown} and {} more", grouped(total - most)) } else { shown }
}

/// Counts things that were left out, and remembers the first few by line.
#[derive(Clone, Debug, Default)]
pub(crate) struct Skipped {
    count: usize,
    first: Vec<String>,
}

impl Skipped {
    pub(crate) fn add(&mut self, line: usize, text: &str) {
        self.add_with(line, || text);
    }

    /// For a text that takes some work to make, and is seldom needed.
    pub(crate) fn add_with<T: AsRef<str>>(&mut self, line: usize, text: impl FnOnce() -> T) {
        self.count += 1;
        if self.first.len() < 5 {
            self.first.push(format!("{} (line {line})", quoted(text().as_ref())));
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// `skipped 2 rows with no date: "Total" (line 9), …`, if there were any.
    pub(crate) fn note(&self, noun: &str, why: &str) -> Option<String> {
        let examples = first_few(&self.first, self.count);
        (self.count > 0).then(|| format!("skipped {} {why}: {examples}", counted(self.count, noun)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well() {
        assert_eq!(grouped(2_598_960), "2,598,960");
        assert_eq!(fitted("100891344545564193334812497256", 10), "1.00e29");
        assert_eq!(decimal(925, 47, 2), "19.68");
        assert_eq!(decimal(1, 8, 2), "0.13");
        assert_eq!(percent(4, 2_598_960), "0.0002%");
        assert_eq!(percent(2_598_956, 2_598_960), "99.9998%");
        assert_eq!(percent(0, 0), "0.00%");
    }

    #[test]
    fn clipping_counts_columns() {
        assert_eq!(clip("日本語", 5), "日本…");
        assert_eq!(clip("日本語", 4), "日…");
        assert_eq!(clip("e\u{301}te\u{301}", 3), "e\u{301}te\u{301}");
        assert_eq!(visible("a\x1b[2Jb"), "a␛[2Jb");
    }
}
