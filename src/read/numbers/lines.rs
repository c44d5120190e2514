//! Finds the lines that hold numbers, without their labels, their titles and their footer.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use itertools::Itertools;

use super::game::Game;
use super::words::{cut, is_year};
use crate::error::Result;
use crate::progress::Progress;
use crate::read::labels::{counting_up, marked};
use crate::read::remarks::{Kind, names_a_summary};
use crate::read::text::Text;
use crate::read::words::Words;
use crate::read::{Reading, SAMPLE, data_lines};

/// A number after one of these counts something.
const COUNTING: &str = "draw week issue round page top total list edition version pick daily cash";
/// With this many other words on its line, a lone number is part of a sentence.
const SENTENCE: usize = 2;

pub(super) struct Lines<'a> {
    pub(super) text: Cow<'a, Text>,
    span: RangeInclusive<usize>,
}

impl<'a> Lines<'a> {
    pub(super) fn of(
        text: Cow<'a, Text>,
        holds: &dyn Fn(&str) -> bool,
        reading: &mut Reading,
    ) -> Self {
        let top = Text::of_lines(first_lines(&text));
        let bare = counting_up(&top).and_then(|_| counting_up(&text));
        reading.note(bare.as_ref().map(|_| "left out the label before each line".to_owned()));
        let text = bare.map_or(text, |found| Cow::Owned(found.text));
        let (span, notes) = data_lines(&text, |_, line| holds(line));
        reading.note(notes);
        Self { text, span }
    }

    pub(super) fn each(&self, progress: &Progress) -> impl Iterator<Item = Result<(usize, &str)>> {
        let total = self.text.body().bytes().filter(|&byte| byte == b'\n').count();
        progress.over(total, self.text.lines().filter(|line| self.span.contains(&line.0)))
    }
}

/// As much of a text as a guess needs.
pub(super) fn first_lines(text: &Text) -> impl Iterator<Item = (usize, &str)> {
    text.lines().take(SAMPLE).map(|(at, line)| (at, start(line)))
}

pub(super) fn start(line: &str) -> &str {
    &line[..line.floor_char_boundary(1000)]
}

/// Whether a line holds numbers to play, where a title or a footer only mentions one. In a list
/// that `is_bare` of words on its other lines, a number among words is less likely to be played.
pub(super) fn holds_numbers(line: &str, game: Game, is_bare: bool) -> bool {
    cut(start(line), game, |words, is_prose| {
        let is_alone = is_bare && words.iter().filter(|word| word.len() > 1).count() == 1;
        let is_played = |at: usize| {
            let (word, before) = (words[at].text, words[..at].last().map_or("", |it| it.text));
            let is_announced = line.split_once(':').is_some_and(|(_, rest)| rest.contains(word));
            let is_a_cell = line.split([',', ';', '\t']).any(|cell| cell.trim() == word);
            let is_long = words.len() > SENTENCE && !is_a_cell;
            let is_inner = at > 0 && marked(before).is_none();
            let is_mentioned = (is_bare && Words::of(before).has_only(COUNTING))
                || (is_year(word) && Words::of(before).has("for of in"))
                || (is_year(word) && is_alone && (is_inner || is_long))
                || (is_alone && is_inner && is_long);
            !names_a_summary(before) && (is_announced || !is_mentioned)
        };
        match is_prose {
            true => words.iter().positions(|word| word.len() > 1).any(is_played),
            false => words.iter().any(|it| it.len() > 0 || Kind::of(it.text) != Some(Kind::Date)),
        }
    })
}
