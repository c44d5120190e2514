//! Tells a list's titles and footers from its numbers.

use std::ops::RangeInclusive;

use super::words::{each_word, is_year};
use crate::digits::Digits;
use crate::read::text::Text;
use crate::read::words::Words;
use crate::read::{SAMPLE, data_lines};

/// A number after one of these counts something.
const COUNTING: &str = "draw week issue round page top total list edition version pick daily cash";
/// With this many other words on its line, a lone number is part of a sentence.
const SENTENCE: usize = 2;

/// The lines that hold the numbers, and notes on those above and below.
pub(super) fn between(text: &Text, digits: Option<Digits>) -> (RangeInclusive<usize>, Vec<String>) {
    let mut has_bare_lines = false;
    let lines =
        text.lines().take(SAMPLE).map(|(at, line)| (at, &line[..line.floor_char_boundary(1000)]));
    each_word(lines, digits, |word| has_bare_lines |= !word.in_prose && word.slots.is_some());
    data_lines(text, |_, line| {
        // For each word: its text, and whether it could be a ticket.
        let (mut words, mut is_prose) = (Vec::new(), false);
        each_word([(0, line)].into_iter(), digits, |word| {
            words.push((word.text.to_owned(), word.slots.is_some_and(|slots| slots.len() > 1)));
            is_prose = word.in_prose;
        });
        let numbers = words.iter().filter(|word| word.1).count();
        let is_ticket = |at: usize| {
            let (word, before) = (&words[at].0, at.checked_sub(1).map_or("", |at| &words[at].0));
            let is_announced = line.split_once(':').is_some_and(|(_, rest)| rest.contains(word));
            let is_counted = Words::of(before).has_only(COUNTING)
                && (!is_announced || before.eq_ignore_ascii_case("total"));
            let dates = is_year(word)
                && (Words::of(before).has("for of in")
                    || (has_bare_lines && numbers == 1 && (at > 0 || words.len() > SENTENCE)));
            let is_in_a_sentence =
                has_bare_lines && numbers == 1 && at > 0 && words.len() > SENTENCE;
            words[at].1
                && !(is_counted && has_bare_lines)
                && (is_announced || !(dates || is_in_a_sentence))
        };
        !is_prose || (0..words.len()).any(is_ticket)
    })
}
