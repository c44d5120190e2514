//! A list of numbers and patterns to play.

use std::borrow::Cow;
use std::mem::replace;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::game::{Game, one_length};
use super::history;
use super::lines::{Lines, first_lines, holds_numbers};
use super::rows::{self, Purpose};
use super::tickets::Bets;
use super::words::{Word, cut};
use crate::digits::pattern::{Pattern, with_zeros};
use crate::digits::{Digits, restored_zeros};
use crate::error::{Result, bail};
use crate::io::format::is_digits;
use crate::io::show::{Skipped, counted};
use crate::progress::Progress;
use crate::read::draws::Draws;
use crate::read::text::Text;
use crate::read::{Reading, balls};

/// A longer line is cut into words a piece at a time, to save memory.
const LONGEST_PIECE: usize = 1 << 16;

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

impl NumberList {
    pub(crate) fn drawn_in(read: &Draws) -> Self {
        let numbers = read.draws.iter().map(|draw| draw.1).unique();
        let patterns = numbers.map(|number| Pattern::exactly(read.digits, number)).collect();
        Self { digits: read.digits, patterns, too_long: 0, were_drawn: true, has_bets: false }
    }

    pub(crate) fn read(reading: &mut Reading, game: Game) -> Result<Self> {
        balls::refuse(reading, game.digits)?;
        let list = match history::draws(reading, game)? {
            Some(read) => Self::drawn_in(&read),
            None => Self::of_text(rows::text_of(reading, game, Purpose::List)?.0, game, reading)?,
        };
        let has_bets = reading.columns.is_none() && Bets::of(reading, game, list.were_drawn).any;
        reading.progress.check()?;
        Ok(Self { has_bets, ..list })
    }

    fn of_text(text: Cow<Text>, game: Game, reading: &mut Reading) -> Result<Self> {
        let is_bare = |all: &[Word], is_prose: bool| !is_prose && all.iter().any(|it| it.len() > 0);
        let is_bare = first_lines(&text).any(|line| cut(line.1, game, is_bare));
        let lines = Lines::of(text, &|line| holds_numbers(line, game, is_bare), reading);
        let digits = game.digits.map_or_else(|| length_of(&lines, game, reading.progress), Ok)?;
        refuse_ranges(&lines, digits, reading.progress)?;

        let (mut patterns, mut seen) = (Vec::new(), FxHashSet::default());
        let (mut skipped, mut bets, mut too_long, mut restored) = (Skipped::default(), 0, 0, 0);
        // Most lines are one whole number, and one that came before needs no second look.
        let mut numbers = vec![false; digits.space()];
        let is_new = |line: &str| {
            let is_whole = line.len() == digits.get() && is_digits(line);
            !is_whole || line.parse().is_ok_and(|it: usize| !replace(&mut numbers[it], true))
        };
        let sized = Game { digits: Some(digits), ..game };
        each_word(&lines, sized, reading.progress, is_new, |line, word, is_prose| {
            let is_plain = !is_prose && word.text.bytes().all(|b| b.is_ascii_digit() || b == b'.');
            let pads = is_plain && game.digits.is_some() && word.len() < digits.get();
            bets += usize::from(game.apart(word.text, 3).is_some());
            too_long += usize::from(is_plain && word.len() > digits.get());
            match &word.slots {
                Some(slots) if pads || slots.len() == digits.get() => {
                    // A wildcard costs time for each number that it matches, so none is kept twice.
                    let pattern = Pattern::new(&with_zeros(slots, digits)).ok();
                    patterns.extend(pattern.filter(|&pattern| seen.insert(pattern)));
                    restored += usize::from(pads);
                }
                _ => skipped.add(line, word.text),
            }
        })?;
        let skipped = skipped.note("word", &format!("that cannot be a {digits}-digit number"));
        if let (true, Some(skipped)) = (patterns.is_empty(), &skipped) {
            bail!("no {digits}-digit number is in the list: {skipped}");
        }
        reading.is_doubtful = patterns.is_empty();
        reading.note(restored_zeros(restored, "number"));
        let bets = (bets > 0).then(|| counted(bets, "number"));
        reading.note(bets.map(|numbers| format!("left out the bet after {numbers}")));
        reading.note(skipped.or_else(|| patterns.is_empty().then(|| "the list is empty".into())));
        Ok(Self { digits, patterns: patterns.into(), too_long, were_drawn: false, has_bets: false })
    }
}

/// Visits the words of the lines that are `wanted`, each with its line and whether that is prose.
fn each_word(
    lines: &Lines,
    game: Game,
    progress: &Progress,
    mut wanted: impl FnMut(&str) -> bool,
    mut visit: impl FnMut(usize, &Word, bool),
) -> Result<()> {
    for line in lines.each(progress) {
        let (at, mut rest) = line?;
        while !rest.is_empty() && wanted(rest) {
            let most = &rest[..rest.floor_char_boundary(LONGEST_PIECE)];
            let gap = || most.rfind([',', ';']).or(most.rfind([' ', '\t', '.', '|']));
            let end = (most.len() < rest.len()).then(gap).flatten().map_or(most.len(), |at| at + 1);
            cut(&rest[..end], game, |words, prose| {
                words.iter().for_each(|it| visit(at, it, prose))
            });
            rest = &rest[end..];
            progress.check()?;
        }
    }
    Ok(())
}

/// The one length that the numbers have. Those in prose count only if there are no others.
fn length_of(lines: &Lines, game: Game, progress: &Progress) -> Result<Digits> {
    let (mut seen, mut last) = ([Vec::<(usize, String, usize)>::new(), Vec::new()], 0);
    let is_new = |line: &str| !is_digits(line) || replace(&mut last, line.len()) != line.len();
    each_word(lines, game, progress, is_new, |line, word, is_prose| {
        let (seen, least) = (&mut seen[usize::from(is_prose)], 1 + usize::from(is_prose));
        if (least..=Digits::MOST).contains(&word.len()) && seen.iter().all(|it| it.0 != word.len())
        {
            seen.push((word.len(), word.text.to_owned(), line));
        }
    })?;
    match seen.iter().find(|seen| !seen.is_empty()) {
        Some(seen) => one_length(seen, "to restore lost zeros, give the length"),
        None => bail!("no number is in the list: write them like 617, 1-2-3 or 43x"),
    }
}

pub(crate) fn has_words(line: &str) -> bool {
    line.contains(|c: char| c.is_alphabetic() && !"xX".contains(c))
}

/// Refuses `120-129`, which may be ten numbers or two. Where a dash also joins numbers that cannot
/// be a range, as in `617-117`, it is only a separator.
fn refuse_ranges(lines: &Lines, digits: Digits, progress: &Progress) -> Result<()> {
    let is_whole = |part: &str| part.len() == digits.get().max(3) && is_digits(part);
    let (mut first, has_dashes) = (None, lines.text.body().contains('-'));
    // Among words, it is more likely the years in a title.
    for line in lines.each(progress).take_while(|_| has_dashes).filter_ok(|it| !has_words(it.1)) {
        let (at, line) = line?;
        let joined = line.split([' ', ',']).filter(|word| word.split('-').all(is_whole));
        for (low, high) in joined.filter_map(|word| word.split_once('-')) {
            if low.len() != high.len() || low >= high {
                return Ok(());
            }
            first.get_or_insert((at, low, high));
        }
    }
    let Some((line, low, high)) = first else { return Ok(()) };
    bail!(
        "line {line}: {low}-{high} could be a range or two numbers: write a pattern such as 12x for a range, or else {low} {high}"
    )
}
