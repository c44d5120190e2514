//! Cuts a list's line into words, each of which is a number, a pattern, or neither.

use std::borrow::Cow;

use itertools::Itertools;

use super::game::{Game, QUOTES, with_plain_stakes};
use crate::digits::Digits;
use crate::digits::pattern::{Slot, parse_slots, words};
use crate::io::format::is_digits;
use crate::io::show::{grouped, parse_whole};
use crate::read::amount::is_currency;
use crate::read::date::month_named;
use crate::read::text::plain_text;

/// One word, which is a number or a pattern if it has slots.
pub(super) struct Word<'a> {
    pub(super) text: &'a str,
    pub(super) slots: Option<Vec<Slot>>,
}

impl Word<'_> {
    /// How many positions it has, or 0 if it is no number.
    pub(super) fn len(&self) -> usize {
        self.slots.as_ref().map_or(0, Vec::len)
    }
}

/// Calls `take` with a line's words, and with whether it holds prose, as the title `Pick 3` does.
pub(super) fn cut<T>(line: &str, game: Game, take: impl FnOnce(&[Word], bool) -> T) -> T {
    let line = plain_line(line, game.digits);
    let line = if line.contains(is_currency) {
        with_plain_stakes(&line, None, false).into()
    } else {
        line
    };
    let mut found = split(&line, game);
    let is_prose = found.iter().any(|it| it.len() == 0 && it.text.contains(char::is_alphabetic));
    if is_prose {
        dates_among(&line, &found).into_iter().for_each(|at| found[at].slots = None);
    }
    take(&found, is_prose)
}

/// The places of the day and the year in `Dec 25, 2026` or `25 December 2026`.
fn dates_among(line: &str, words: &[Word]) -> Vec<usize> {
    let text = |at: usize| words.get(at).map_or("", |word| word.text);
    let is_day = |&at: &usize| {
        let day = text(at).trim_end_matches(char::is_alphabetic);
        day.len() < 3 && matches!(day.parse(), Ok(1..=31u8))
    };
    let date = |month: usize| {
        let day = [month + 1, month.wrapping_sub(1)].into_iter().find(is_day);
        let last = day.unwrap_or(month).max(month);
        // After `Dec 25:` come that day's numbers.
        let end = text(last).as_ptr().addr() + text(last).len() - line.as_ptr().addr();
        let has_year = is_year(text(last + 1)) && !line[end..].starts_with(':');
        day.into_iter().chain(has_year.then_some(last + 1))
    };
    words.iter().positions(|word| month_named(word.text).is_some()).flat_map(date).collect()
}

/// Whether a word is a year from 1970 to 2069. Other four-digit numbers are more likely tickets.
pub(super) fn is_year(word: &str) -> bool {
    matches!(word.parse(), Ok(1970..2070u16)) && word.len() == 4
}

/// A line without wide digits, the brackets of `[012, 345]`, or the comma in a quoted `"1,234"`.
pub(super) fn plain_line(raw: &str, digits: Option<Digits>) -> Cow<'_, str> {
    let inside = raw.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let line = inside.filter(|list| list.contains(',') && !list.contains(']')).unwrap_or(raw);
    if !line.contains('"') {
        return plain_text(line);
    }
    let is_thousands = |cell: &str| {
        cell.len() <= digits.map_or(Digits::MOST, |digits| digits.get() + 1)
            && parse_whole(cell).is_ok_and(|number| grouped(number) == cell)
    };
    let mut cells = line.split('"').enumerate().map(|(at, cell)| {
        if at % 2 == 1 && is_thousands(cell) { cell.replace(',', "") } else { cell.to_owned() }
    });
    plain_text(&cells.join("\"")).into_owned().into()
}

fn split(line: &str, game: Game) -> Vec<Word<'_>> {
    let spaced = |text| Some(Word { text, slots: Some(spaced_digits(text, game.digits)?) });
    if let Some(whole) = spaced(line) {
        return vec![whole];
    }
    let mut found = Vec::new();
    for part in words(line, |c| matches!(c, ',' | ';' | '|' | '\t')) {
        let part = line[part].trim();
        // Two spaces set `1 2 3  4 5 6` apart, unless they stand between one number's digits.
        let most = if part.contains("  ") && spaced(part).is_none() { usize::MAX } else { 1 };
        for half in part.splitn(most, "  ").map(str::trim) {
            match spaced(half) {
                Some(word) => found.push(word),
                None => found.extend(split_at_spaces(half, game)),
            }
        }
    }
    found
}

fn split_at_spaces(text: &str, game: Game) -> impl Iterator<Item = Word<'_>> {
    let is_gap = |c: char| !c.is_ascii_digit() && (" •·".contains(c) || QUOTES.contains(c));
    let pieces = move |span| {
        let word = str::trim_matches(&text[span], ['.', ':', '-', '–']);
        let word = word.strip_suffix(".0").or(word.strip_suffix(".00")).unwrap_or(word);
        // A star is a wildcard, except between the numbers of a word too long for one pattern.
        let starred = word.len() > Digits::MOST && is_digits(&word.replace('*', "0"));
        let marks: &[char] = if starred { &['*'] } else { &['.', '-', '/', '–'] };
        // `617.117` and `617-117` are two numbers, but a date's pieces are uneven or short.
        let each = word.split(marks).map(str::len).filter(|&len| len > 0).all_equal_value();
        let least = game.digits.map_or(3, |digits| digits.get().min(3));
        word.splitn(if each.is_ok_and(|each| each >= least) { usize::MAX } else { 1 }, marks)
    };
    let pieces = words(text, is_gap).into_iter().flat_map(pieces).filter(|it| !it.is_empty());
    // The letters of `123box` would make a pattern.
    pieces.map(move |text| Word {
        text,
        slots: slots_of(game.apart(text, 3).map_or(text, |it| it.0)),
    })
}

/// A pattern must have a digit, or the words `bad` and `here` would be patterns too.
pub(super) fn slots_of(word: &str) -> Option<Vec<Slot>> {
    word.contains(|c: char| c.is_ascii_digit()).then(|| parse_slots(word).ok())?
}

/// `1 2 3`, `1 - 2 - 3`, or a column for each digit.
fn spaced_digits(text: &str, digits: Option<Digits>) -> Option<Vec<Slot>> {
    // If the text has dashes or separators, spaces are only padding: `6-1-7 1-1-7` is two numbers.
    let marks: [&[char]; 2] = [&['-', '–'], &['\t', ',', ';', '|']];
    let gaps = marks.into_iter().find(|&marks| text.contains(marks)).unwrap_or(&[' ']);
    let pieces = text.split(gaps).map(|it| it.trim_matches([' ', '"', '\'']));
    let pieces = pieces.filter(|it| !it.is_empty());
    let lone: String = pieces.map(|it| (it.len() == 1).then_some(it)).collect::<Option<_>>()?;
    digits.map_or(lone.len() > 1, |digits| lone.len() == digits.get()).then(|| slots_of(&lone))?
}
