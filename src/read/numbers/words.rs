//! Cuts a list's lines into words, each of which is a number, a pattern, or neither.

use std::borrow::Cow;

use itertools::Itertools;

use crate::digits::Digits;
use crate::digits::pattern::{Slot, parse_slots, words};
use crate::io::show::{grouped, parse_whole};
use crate::read::draws::month_named;
use crate::read::text::plain_text;

/// One word of the list, which is a number or a pattern if it has slots.
pub(super) struct Word<'a> {
    pub(super) line: usize,
    pub(super) text: &'a str,
    pub(super) slots: Option<&'a [Slot]>,
    /// Whether its line also holds prose, as in the title `Pick 3`.
    pub(super) in_prose: bool,
}

pub(super) fn each_word<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
    digits: Option<Digits>,
    mut visit: impl FnMut(Word),
) {
    for (line, raw) in lines {
        let plain = plain_line(raw, digits);
        let mut found = split(&plain, digits);
        let in_prose =
            found.iter().any(|(text, slots)| slots.is_none() && text.contains(char::is_alphabetic));
        if in_prose {
            for at in dates_among(&plain, &found.iter().map(|word| word.0).collect_vec()) {
                found[at].1 = None;
            }
        }
        for (text, slots) in &found {
            visit(Word { line, text, slots: slots.as_deref(), in_prose });
        }
    }
}

/// The places of the day and the year in `Dec 25, 2026` or `25 December 2026`.
fn dates_among(line: &str, words: &[&str]) -> Vec<usize> {
    let is_day = |at: &usize| {
        let day = words.get(*at).map(|word| word.trim_end_matches(char::is_alphabetic));
        day.is_some_and(|day| day.len() < 3 && matches!(day.parse(), Ok(1..=31u8)))
    };
    let mut places = Vec::new();
    for month in words.iter().positions(|word| month_named(word).is_some()) {
        let day = [month + 1, month.wrapping_sub(1)].into_iter().find(is_day);
        let last = day.unwrap_or(month).max(month);
        // After `Dec 25:` come that day's numbers.
        let end = words[last].as_ptr().addr() + words[last].len() - line.as_ptr().addr();
        let has_year =
            words.get(last + 1).is_some_and(|word| is_year(word)) && !line[end..].starts_with(':');
        places.extend(day.into_iter().chain(has_year.then_some(last + 1)));
    }
    places
}

/// Whether a word is a year from 1970 to 2069. Other four-digit numbers are more likely tickets.
pub(super) fn is_year(word: &str) -> bool {
    matches!(word.parse(), Ok(1970..2070u16)) && word.len() == 4
}

/// A line without wide digits, the brackets of `[012, 345]`, or the comma in a quoted `"1,234"`.
fn plain_line(raw: &str, digits: Option<Digits>) -> Cow<'_, str> {
    let inside = raw.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let line = inside.filter(|list| list.contains(',') && !list.contains(']')).unwrap_or(raw);
    if !line.contains('"') {
        return plain_text(line);
    }
    let is_thousands = |cell: &str| {
        let fits = digits.map_or(cell.len() < 7, |digits| cell.len() <= digits.get() + 1);
        fits && cell.parse::<u32>().is_err() && parse_whole(cell).is_ok_and(|n| grouped(n) == cell)
    };
    let cells = line.split('"').enumerate().map(|(at, cell)| {
        if at % 2 == 1 && is_thousands(cell) {
            cell.replace(',', "").into()
        } else {
            Cow::from(cell)
        }
    });
    plain_text(&cells.format("\"").to_string()).into_owned().into()
}

fn split(line: &str, digits: Option<Digits>) -> Vec<(&str, Option<Vec<Slot>>)> {
    if let Some(slots) = spaced_digits(line, digits) {
        return vec![(line, Some(slots))];
    }
    let mut found = Vec::new();
    let parts = words(line, |c| ",;|\t".contains(c)).into_iter().map(|span| line[span].trim());
    // Two spaces set `1 2 3  4 5 6` apart, unless they stand between one number's digits.
    let halves = |part| {
        if spaced_digits(part, digits).is_some() {
            vec![part]
        } else {
            str::split(part, "  ").map(str::trim).collect()
        }
    };
    for part in parts.flat_map(halves) {
        if let Some(slots) = spaced_digits(part, digits) {
            found.push((part, Some(slots)));
            continue;
        }
        for word in words(part, |c| " \"'=()•·".contains(c)).into_iter().map(|span| &part[span])
        {
            let word = word.trim_matches(['.', ':', '-', '–']);
            let word = word.strip_suffix(".0").or(word.strip_suffix(".00")).unwrap_or(word);
            // A star is a wildcard, except between the numbers of a word too long for one pattern.
            let starred =
                word.len() > Digits::MOST && word.bytes().all(|b| b.is_ascii_digit() || b == b'*');
            let marks: &[char] = if starred { &['*'] } else { &['.', '-', '/', '–'] };
            let pieces = word.split(marks).filter(|piece| !piece.is_empty());
            // `617.117` and `617-117` are two numbers; a date's pieces are uneven or short.
            let length = digits.map_or(3, |digits| digits.get().min(3));
            if pieces.clone().map(str::len).all_equal_value().is_ok_and(|each| each >= length) {
                found.extend(pieces.map(|piece| (piece, slots_of(piece))));
            } else if !word.is_empty() {
                found.push((word, slots_of(word)));
            }
        }
    }
    found
}

/// The number of `123box`, whose letters would otherwise make a pattern.
pub(super) fn without_bet(word: &str) -> Option<&str> {
    let bet = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = &word[..word.len() - bet.len()];
    let known = ["b", "bx", "box", "boxed", "s", "st", "str", "straight", "sb", "s/b"];
    (number.len() > 2 && known.iter().any(|name| name.eq_ignore_ascii_case(bet))).then_some(number)
}

/// The positions of a number or a pattern. It must have a digit, or the words `bad` and `here`
/// would be patterns too.
fn slots_of(word: &str) -> Option<Vec<Slot>> {
    let word = without_bet(word).unwrap_or(word);
    word.contains(|c: char| c.is_ascii_digit()).then(|| parse_slots(word).ok()).flatten()
}

/// `1 2 3`, `1 - 2 - 3`, or a column for each digit.
fn spaced_digits(text: &str, digits: Option<Digits>) -> Option<Vec<Slot>> {
    // If the text has dashes or separators, spaces are only padding: `6-1-7 1-1-7` is two numbers.
    let gaps = ["-–", "\t,;|"]
        .into_iter()
        .find(|marks| text.contains(|c| marks.contains(c)))
        .unwrap_or(" ");
    let pieces = text
        .split(|c| gaps.contains(c))
        .map(|piece| piece.trim_matches([' ', '"']))
        .filter(|piece| !piece.is_empty());
    let lone: String =
        pieces.map(|piece| (piece.len() == 1).then_some(piece)).collect::<Option<_>>()?;
    let fits = digits.map_or(lone.len() > 1, |digits| lone.len() == digits.get());
    fits.then(|| slots_of(&lone)).flatten()
}
