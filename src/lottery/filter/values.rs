//! The values that only lottery filters have.

use crate::lottery::boxes::BoxForm;
use crate::lottery::number::{DigitSet, Digits};
use crate::lottery::pattern::Slot;
use crate::rule::numbers::whole_range;

/// One key, or one for each digit of a range.
pub(super) fn parse_keys(text: &str) -> Option<Vec<BoxForm>> {
    if (1..=Digits::MOST).contains(&text.len()) && text.bytes().all(|b| b.is_ascii_digit()) {
        return Some(vec![BoxForm::of(text.bytes().map(|digit| usize::from(digit - b'0')))]);
    }
    let has_lone_digits = text.split(|c: char| !c.is_ascii_digit()).all(|end| end.len() < 2);
    let range = whole_range(text, 9).filter(|_| has_lone_digits)?;
    Some(range.take_while(|&digit| digit < 10).map(|digit| BoxForm::of([digit as usize])).collect())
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
