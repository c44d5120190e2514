//! The values after a filter's `=`: `3`, `10-15`, `20..`, `1,4,7` or `10 12 14`.

use std::ops::{Range, RangeInclusive};

use crate::lottery::boxes::BoxForm;
use crate::lottery::number::{DigitSet, Digits};
use crate::lottery::pattern::Slot;

/// Some whole numbers. A range with an open end runs up to `usize::MAX`.
#[derive(Clone, Debug)]
pub(crate) struct Wanted(pub(super) Vec<RangeInclusive<usize>>);

impl Wanted {
    pub(crate) fn has(&self, value: usize) -> bool {
        self.0.iter().any(|range| range.contains(&value))
    }
}

/// Where each value stands. Commas set them apart, and so do spaces that are not beside a sign.
pub(super) fn spans(text: &str) -> Vec<Range<usize>> {
    let is_sign = |c: char| "-–+".contains(c);
    let (mut spans, mut offset) = (Vec::<Range<usize>>::new(), 0);
    for part in text.split(',') {
        let first = spans.len();
        for word in part.split_whitespace() {
            let start = offset + word.as_ptr().addr() - part.as_ptr().addr();
            let goes_on = |before: &&mut Range<usize>| {
                let before = &text[(*before).clone()];
                let is_open =
                    before.ends_with(is_sign) || (before.ends_with(" ..") && word != "..");
                is_open || word.starts_with(is_sign) || word == ".."
            };
            match spans[first..].last_mut().filter(goes_on) {
                Some(before) => before.end = start + word.len(),
                None => spans.push(start..start + word.len()),
            }
        }
        spans.extend((spans.len() == first).then_some(offset..offset + part.len()));
        offset += part.len() + 1;
    }
    spans
}

/// Reads `3`, `2-5`, `4..` or `..4`. A number above `most` is refused.
pub(super) fn parse_range(text: &str, most: usize) -> Option<RangeInclusive<usize>> {
    let end = |end: &str| end.trim().parse().ok().filter(|&end| end <= most);
    let (low, high) = match text.split_once("..") {
        Some(("", "")) => return None,
        Some(("", high)) => (0, end(high)?),
        Some((low, "")) => (end(low)?, usize::MAX),
        ends => {
            let (low, high) = ends.or(text.split_once(['-', '–'])).unwrap_or((text, text));
            (end(low)?, end(high)?)
        }
    };
    (low <= high).then_some(low..=high)
}

/// One key, or one for each digit of a range.
pub(super) fn parse_keys(text: &str) -> Option<Vec<BoxForm>> {
    if (1..=Digits::MOST).contains(&text.len()) && text.bytes().all(|b| b.is_ascii_digit()) {
        return Some(vec![BoxForm::of(text.bytes().map(|digit| usize::from(digit - b'0')))]);
    }
    let has_lone_digits = text.split(|c: char| !c.is_ascii_digit()).all(|end| end.len() < 2);
    let range = parse_range(text, 9).filter(|_| has_lone_digits)?;
    Some((0..10).filter(|digit| range.contains(digit)).map(|digit| BoxForm::of([digit])).collect())
}

/// The digits at each position of `123`, `v123` or `12x`. A digit's V-trac is the digit mod 5, plus
/// 1.
pub(super) fn parse_vtrac(text: &str) -> Option<Vec<Slot>> {
    let slot = |sign: char| match sign.to_ascii_lowercase() {
        'x' => Some(Slot::ANY),
        vtrac @ '1'..='5' => {
            let low = vtrac as usize - '1' as usize;
            Some(Slot::Set(DigitSet::only(low).union(DigitSet::only(low + 5))))
        }
        _ => None,
    };
    text.strip_prefix(['v', 'V']).unwrap_or(text).chars().map(slot).collect()
}
