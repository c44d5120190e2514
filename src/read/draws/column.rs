//! A column, or a run of digit columns, that might hold draws, and what its values show.

use itertools::Itertools;
use jiff::civil::Date;

use super::cell::{Number, Value, several};
use super::headers;
use crate::digits::{Digits, named_length};
use crate::read::{ColumnGroup, Frame, Row};

/// A length counts as a game's if more than one cell in this many has it. Rarer lengths are typos.
const RARE_AS_A_TYPO: usize = 50;
/// Lost leading zeros shorten only a tenth of the draws. If more than one draw in this many is
/// short, the short ones belong to another game.
pub(super) const SHORT: usize = 3;
/// With fewer cells than this, the share [`SHORT`] could be reached by chance.
const ENOUGH: usize = 40;
/// So many draws that are all short are a shorter game. Fewer may all have lost their zeros.
pub(super) const FEWEST_SHORT: usize = 4;

/// Whether a part is at least nine tenths of the whole, which leaves room for mistakes.
pub(super) fn nearly_all(part: usize, whole: usize) -> bool {
    part * 10 >= whole * 9
}

pub(super) type Dated<'a> = (Row<'a>, Option<Date>);

/// The rows from which the columns are guessed.
#[derive(Clone, Copy)]
pub(super) struct Sample<'a> {
    pub(super) frame: &'a Frame<'a>,
    pub(super) rows: &'a [Dated<'a>],
    /// The length that the person gave, which counts however rare it is.
    pub(super) wanted: Option<usize>,
    /// The length that a title or the rows' game names give.
    pub(super) named: Option<usize>,
}

impl Sample<'_> {
    pub(super) fn are_alike(&self, cells: &ColumnGroup) -> bool {
        headers::are_alike(&cells.0.iter().map(|&at| self.frame.name(at)).collect_vec())
    }
}

pub(super) struct Column<'a> {
    pub(super) cells: ColumnGroup,
    /// The header of its first cell.
    pub(super) name: &'a str,
    /// One for each row of the sample.
    pub(super) values: Vec<Value>,
    /// Each length of game in it, the longest first: more than one where games share the column.
    pub(super) lengths: Vec<usize>,
    pub(super) is_apart: bool,
    pub(super) keeps_zeros: bool,
    /// Whether at least four in five of its cells hold one digit.
    pub(super) holds_digits: bool,
    /// Whether each cell ends in a bonus digit after the draw.
    pub(super) has_bonus: bool,
}

impl<'a> Column<'a> {
    pub(super) fn new(cells: ColumnGroup, sample: Sample<'a>) -> Self {
        let (mut values, mut lists) = (Vec::new(), Vec::new());
        for &(row, _) in sample.rows {
            let value = Value::in_group(&cells, row);
            let is_open = value == Value::Other || matches!(value.whole(), Some(100_000..));
            let cell = (is_open && cells.0.len() == 1).then(|| row.get(cells.first()));
            lists.push(cell.and_then(|cell| several(cell, sample.wanted)));
            values.push(value);
        }
        // `407,052` is one number, unless other cells in its column are surely lists.
        let has_lists = values.iter().zip(&lists).any(|it| matches!(it, (Value::Other, Some(_))));
        let (mut numbers, mut words) = (Vec::new(), 0);
        for (&value, list) in values.iter().zip(&lists) {
            match list {
                Some(list) if has_lists => numbers.extend(list),
                _ if value == Value::Other => words += 1,
                _ => numbers.extend(value.number()),
            }
        }
        let all = numbers.len() + words;
        let is_apart = numbers.iter().filter(|it| it.is_apart).count() * 2 > numbers.len();
        let keeps_zeros = numbers.iter().any(|number| number.keeps_a_zero());
        // `07` may be a padded digit, but `007` is a draw.
        let is_digit = |it: &&Number| it.value < 10 && it.length < 3 && !it.is_apart;
        let holds_digits = numbers.iter().filter(is_digit).count() * 5 >= all.max(1) * 4;

        let usual = numbers.iter().filter(|number| number.is_apart == is_apart);
        let (total, counts) = (usual.clone().count(), usual.counts_by(|number| number.length));
        let count = |length: usize| counts.get(&length).copied().unwrap_or(0);
        let is_common =
            |&it: &usize| count(it) * RARE_AS_A_TYPO > all && (count(it) > 1 || all < 5);
        let mut lengths = (2..10).rev().filter(is_common).collect_vec();
        let longest = lengths.first().copied();
        let is_game =
            |count| count * SHORT > total && (total >= ENOUGH || keeps_zeros && count > 1);
        lengths.retain(|&length| is_apart || Some(length) == longest || is_game(count(length)));
        let is_there = |&length: &usize| count(length) > 0 && (is_apart || Some(length) > longest);
        lengths.extend(sample.wanted.filter(|it| is_there(it) && !lengths.contains(it)));
        // A column of words with a few numbers among them is not a column of draws.
        if numbers.len() * 5 < all || longest > Some(Digits::MOST) {
            lengths.clear();
        }

        // Under the header `Pick 3`, the cell `9 4 5 8` is a draw and its bonus digit.
        let name = sample.frame.name(cells.first());
        let is_one_short = |&length: &usize| {
            let is_longer = lengths.first() == Some(&(length + 1));
            is_longer && is_apart && cells.0.len() == 1 && sample.wanted != Some(length + 1)
        };
        let cut = named_length(name).filter(is_one_short);
        if let Some(length) = cut {
            lengths = vec![length];
            for value in &mut values {
                *value = value.number().map_or(*value, |it| Value::Number(it.cut_to(length)));
            }
        }
        let has_bonus = cut.is_some();
        let mut column =
            Self { cells, name, values, lengths, is_apart, keeps_zeros, holds_digits, has_bonus };
        let are_pairs = !has_lists && lists.iter().flatten().count() == all.max(1);
        column.lengths.extend((are_pairs && !column.is_like_money()).then_some(3));
        column
    }

    /// Its cells that are written as one whole number.
    pub(super) fn numbers(&self) -> impl Iterator<Item = u32> + Clone {
        self.values.iter().filter_map(|value| value.whole())
    }

    /// The difference between each of its numbers and the next.
    pub(super) fn steps(&self) -> Vec<i64> {
        self.numbers().tuple_windows().map(|(a, b)| i64::from(b) - i64::from(a)).collect()
    }

    pub(super) fn has_numbers(&self) -> bool {
        self.holds_digits || !self.lengths.is_empty()
    }

    /// Whether the numbers look like prize money, which is mostly round or repeats from row to row.
    /// Only a tenth of fair draws end in zero.
    pub(super) fn is_like_money(&self) -> bool {
        let count = self.numbers().count();
        let round = self.numbers().filter(|number| number % 10 == 0).count();
        let repeats = self.numbers().tuple_windows().filter(|(a, b)| a == b).count();
        !self.keeps_zeros && (round * 2 > count || repeats * 2 >= count.max(1))
    }

    /// Whether `test` holds in nearly every row where both columns have a number, and in at least
    /// `least` rows.
    pub(super) fn mostly(
        &self,
        other: &Self,
        least: usize,
        test: impl Fn(u32, u32) -> bool,
    ) -> bool {
        let both = self.values.iter().zip(&other.values);
        let (mut agree, mut all) = (0, 0);
        for (a, b) in both.filter_map(|(a, b)| a.number().zip(b.number())) {
            (agree, all) = (agree + usize::from(test(a.value, b.value)), all + 1);
            // Most pairs of columns have nothing to do with each other, and soon show it.
            if all - agree > 3 + agree {
                return false;
            }
        }
        agree >= least && nearly_all(agree, all)
    }

    pub(super) fn repeats(&self, other: &Self) -> bool {
        self.mostly(other, 1, |a, b| a == b)
    }
}
