//! Reads a list of numbers as forums and spreadsheets give it.

mod cells;
mod titles;
mod words;

use std::sync::Arc;

use itertools::Itertools;

use self::words::{each_word, without_bet};
use super::draws::Draws;
use super::{balls, tickets};
use crate::digits::pattern::{Pattern, Slot};
use crate::digits::{DigitSet, Digits, restored_zeros};
use crate::error::{Result, bail};
use crate::io::format::is_digits;
use crate::io::show::{Skipped, counted, quoted};
use crate::read::text::Text;
use crate::read::{Reading, Sheet, labels};

#[derive(Debug)]
pub(crate) struct NumberList {
    pub(crate) digits: Digits,
    pub(crate) patterns: Arc<[Pattern]>,
    /// How many numbers were skipped for having more digits.
    pub(crate) too_long: usize,
    /// Whether they are the draws of a history.
    pub(crate) were_drawn: bool,
    /// Whether bets or stakes stood beside the numbers, and were left out.
    pub(crate) has_bets: bool,
}

/// Whether a sheet holds past draws, and not tickets.
pub(crate) fn is_a_history(sheet: &Sheet) -> bool {
    !matches!(cells::as_history(&mut Reading::new(sheet, &Default::default()), None), Ok(None))
}

impl NumberList {
    pub(crate) fn drawn_in(read: &Draws) -> Self {
        let numbers = read.draws.iter().map(|draw| draw.1).unique();
        let patterns = numbers.map(|number| Pattern::exactly(read.digits, number)).collect();
        Self { digits: read.digits, patterns, too_long: 0, were_drawn: true, has_bets: false }
    }

    /// Lost zeros are restored only if `known` gives the length.
    pub(crate) fn read(reading: &mut Reading, known: Option<Digits>) -> Result<Self> {
        balls::refuse(reading, known)?;
        let list = match cells::as_history(reading, known)? {
            Some(read) => Self::drawn_in(&read),
            None => {
                let (cells, empty, mut notes) =
                    (cells::as_text(reading)?, Text::default(), Vec::new());
                let text = cells.as_ref().or(reading.sheet.text()).unwrap_or(&empty);
                let list = Self::of_text(text, known, &mut notes)?;
                reading.is_doubtful = list.patterns.is_empty();
                reading.note(notes);
                list
            }
        };
        let has_bets =
            reading.columns.is_none() && tickets::has_a_bet(reading.sheet, list.were_drawn);
        Ok(Self { has_bets, ..list })
    }

    fn of_text(text: &Text, known: Option<Digits>, notes: &mut Vec<String>) -> Result<Self> {
        let unlabelled = labels::counting_up(text);
        notes.extend(unlabelled.as_ref().map(|_| "left out the label before each line".to_owned()));
        let text = unlabelled.as_ref().map_or(text, |found| &found.text);
        let (span, around) = titles::between(text, known);
        notes.extend(around);
        let lines = text.lines().filter(|line| span.contains(&line.0));
        let digits = known.map_or_else(|| length_of(lines.clone()), Ok)?;
        refuse_ranges(lines.clone(), digits)?;

        let (mut patterns, mut skipped, mut restored) = (Vec::new(), Skipped::default(), 0);
        let (mut bets, mut too_long) = (0, 0);
        each_word(lines, Some(digits), |word| {
            bets += usize::from(without_bet(word.text).is_some());
            let plain = word.text.bytes().all(|b| b.is_ascii_digit() || b == b'.');
            let is_plain_number = plain && !word.in_prose;
            let may_pad = known.is_some() && is_plain_number;
            match word.slots {
                Some(slots) if slots.len() == digits.get() => patterns.extend(Pattern::new(slots)),
                Some(slots) if slots.len() < digits.get() && may_pad => {
                    let zeros = vec![Slot::Set(DigitSet::only(0)); digits.get() - slots.len()];
                    patterns.extend(Pattern::new(&[&zeros, slots].concat()));
                    restored += 1;
                }
                slots => {
                    let is_long = slots.is_some_and(|slots| slots.len() > digits.get());
                    too_long += usize::from(is_plain_number && is_long);
                    skipped.add(word.line, word.text)
                }
            }
        });
        let skipped = skipped.note("word", &format!("that cannot be a {digits}-digit number"));
        if let (true, Some(skipped)) = (patterns.is_empty(), &skipped) {
            bail!("no {digits}-digit number is in the list: {skipped}");
        }
        notes.extend(restored_zeros(restored, "number"));
        if bets > 0 {
            notes.push(format!("left out the bet after {}", counted(bets, "number")));
        }
        notes.extend(skipped.or_else(|| patterns.is_empty().then(|| "the list is empty".into())));
        // A wildcard costs time for each number that it matches, so none is kept twice.
        let patterns = patterns.into_iter().unique().collect();
        Ok(Self { digits, patterns, too_long, were_drawn: false, has_bets: false })
    }
}

/// The one length that the numbers have. Those in prose count only if there are no others.
fn length_of<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Result<Digits> {
    let mut seen: Vec<(bool, usize, String)> = Vec::new();
    each_word(lines, None, |word| {
        if let Some(slots) = word.slots.filter(|slots| slots.len() <= Digits::MOST)
            && (slots.len() > 1 || !word.in_prose)
            && !seen.iter().any(|old| (old.0, old.1) == (word.in_prose, slots.len()))
        {
            seen.push((
                word.in_prose,
                slots.len(),
                format!("{} (line {})", quoted(word.text), word.line),
            ));
        }
    });
    match &seen.into_iter().min_set_by_key(|entry| entry.0)[..] {
        [] => bail!("no number is in the list: write them like 617, 1-2-3 or 43x"),
        [(_, 1, word)] => bail!(Digits => "{word} has one digit: give the length"),
        [(_, length, _)] => Digits::new(*length),
        [(_, _, first), (_, _, second), ..] => {
            bail!(Digits => "{first} and {second} differ in length: to restore lost zeros, give the length")
        }
    }
}

pub(crate) fn has_words(line: &str) -> bool {
    line.contains(|c: char| c.is_alphabetic() && !"xX".contains(c))
}

/// Refuses `120-129`, which may be ten numbers or two. Where a dash also joins numbers that cannot
/// be a range, as in `617-117`, it is only a separator.
fn refuse_ranges<'a>(lines: impl Iterator<Item = (usize, &'a str)>, digits: Digits) -> Result<()> {
    let is_whole = |part: &str| part.len() == digits.get().max(3) && is_digits(part);
    // Among words, it is more likely the years in a title.
    let lines = lines.filter(|line| !has_words(line.1));
    let words = lines.flat_map(|(at, line)| line.split([' ', ',']).map(move |word| (at, word)));
    let joined = words.filter(|(_, word)| word.contains('-') && word.split('-').all(is_whole));
    let mut first = None;
    for (line, word) in joined {
        match word.split_once('-') {
            Some((low, high)) if low.len() == high.len() && low < high => {
                first.get_or_insert((line, low, high));
            }
            _ => return Ok(()),
        }
    }
    let Some((line, low, high)) = first else { return Ok(()) };
    bail!(
        "line {line}: {low}-{high} could be a range or two numbers: write a pattern such as 12x for a range, or else {low} {high}"
    )
}

#[cfg(test)]
mod tests;
