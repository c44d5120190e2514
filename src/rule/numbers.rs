//! The values after a rule's `=`, and the sets of numbers that they stand for: `3`, `10-15`, `20..`,
//! `-5..5`, `1,4,7` or `10 12 14`.

use std::ops::{Range, RangeInclusive};

use rust_decimal::Decimal;

use crate::error::{Error, Result, bail};
use crate::generate::Ranges;
use crate::io::show::quoted;
use crate::read::typed::at_dash;

/// Reads each of a rule's values. One that `read` refuses is pointed at, with what `word` `takes`.
pub(crate) fn each<T>(
    (word, takes): (&str, &str),
    text: &str,
    read: impl Fn(&str) -> Option<T>,
) -> Result<Vec<T>> {
    let value = |place: Range<usize>| {
        let value = &text[place.clone()];
        let refuse =
            || Error::at(text, place, format!("{word} takes {takes}, not {}", quoted(value)));
        read(value).ok_or_else(refuse)
    };
    places_of_values(text).into_iter().map(value).collect()
}

/// Where each value stands. Commas set them apart, and so do spaces that are not beside a sign.
fn places_of_values(text: &str) -> Vec<Range<usize>> {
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

/// The two ends of `3`, `10-15`, `2..` or `..5`, where an open end is None. `read` reads each end.
pub(crate) fn ends<T>(text: &str, read: impl Fn(&str) -> Option<T>) -> Option<[Option<T>; 2]> {
    let (low, high) = text.split_once("..").or(at_dash(text)).unwrap_or((text, text));
    let end = |end: &str| match end.trim() {
        "" if text.contains("..") && text != ".." => Some(None),
        end => read(end).map(Some),
    };
    Some([end(low)?, end(high)?])
}

fn refuse_backwards(text: &str, [low, high]: [Option<Decimal>; 2]) -> Result<()> {
    if let Some((low, high)) = low.zip(high).filter(|(low, high)| low > high) {
        bail!("{} runs backwards: write {high}..{low}", quoted(text));
    }
    Ok(())
}

/// A range of whole numbers from 0 to `most`.
pub(crate) fn whole_range(text: &str, most: i64) -> Option<RangeInclusive<i64>> {
    let [low, high] = ends(text, |end| end.parse().ok().filter(|end| (0..=most).contains(end)))?;
    Some(low.unwrap_or(0)..=high.unwrap_or(i64::MAX)).filter(|range| !range.is_empty())
}

/// The values of a rule that counts something, which can be `most` at most.
pub(crate) fn wholes(word: &str, text: &str, most: i64) -> Result<Ranges> {
    let reach = if most == i64::MAX { String::new() } else { format!(" to {most}") };
    let takes = format!("whole numbers from 0{reach}, as in 3, 2-5, 4.. or 1,4,7");
    for place in places_of_values(text) {
        let value = &text[place.clone()];
        let ends = ends(value, |end| end.parse::<u64>().ok().map(Decimal::from));
        if let Some(Err(error)) = ends.map(|ends| refuse_backwards(value, ends)) {
            return Err(Error::at(text, place, error.to_string()));
        }
    }
    Ok(each((word, &takes), text, |value| whole_range(value, most))?.into_iter().collect())
}

/// A range of amounts, as whole numbers of `places` decimals. `read` reads each end.
pub(crate) fn amount_range(
    text: &str,
    places: u32,
    read: impl Fn(&str) -> Option<Decimal>,
) -> Result<RangeInclusive<i64>> {
    let text = text.trim();
    let Some([low, high]) = ends(text, read) else {
        bail!("{} is not a number or a range: write 3, 10-15, 1,4,7, 2.. or -5..5", quoted(text))
    };
    refuse_backwards(text, [low, high])?;
    let bounded = |units: i128| units.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
    let low = low.map_or(i64::MIN, |low| bounded(in_units(low, places).1));
    Ok(low..=high.map_or(i64::MAX, |high| bounded(in_units(high, places).0)))
}

/// Converts a value to units of `places` decimals. Returns it rounded down, and rounded up.
pub(crate) fn in_units(value: Decimal, places: u32) -> (i128, i128) {
    let units = value.mantissa().saturating_mul(10i128.pow(places.saturating_sub(value.scale())));
    let finer = 10i128.pow(value.scale().saturating_sub(places));
    (units.div_euclid(finer), units.div_euclid(finer) + i128::from(units.rem_euclid(finer) > 0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_are_rounded_inwards_to_the_values_own_places() {
        let read = |text| amount_range(text, 2, |end| end.parse().ok()).ok();
        assert_eq!(read("4-5"), Some(400..=500));
        assert_eq!(read("7.."), Some(700..=i64::MAX));
        assert_eq!([read("-5..5"), read("-5-5")], [Some(-500..=500), Some(-500..=500)]);
        assert_eq!(read("..-0.015"), Some(i64::MIN..=-2));
        assert!(read("0.005").unwrap().is_empty());
        assert_eq!(["", "..", "5-", "9-3", "a"].map(read), [const { None }; 5]);
    }

    #[test]
    fn whole_numbers_stand_between_commas_or_spaces() {
        let wanted = Ranges::from(1).or(4..=5).or(7..);
        for text in ["1,4-5,7..", "1 4 - 5 7..", "1, 4..5, 7 .."] {
            assert_eq!(wholes("odd", text, 9).unwrap(), wanted, "{text}");
        }
        for bad in ["", "..", "5-", "9-3", "1,,2", "-1", "1.5", "10"] {
            assert!(wholes("odd", bad, 9).is_err(), "{bad}");
        }
        let message = |text| wholes("odd", text, 9).unwrap_err().to_string();
        assert!(message("0,3-1").contains("\"3-1\" runs backwards: write 1..3"));
        assert!(message("1.5").contains("whole numbers"));
    }
}
