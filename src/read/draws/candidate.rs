//! A column, or a run of digit columns, that might hold draws, and what its values show.

use itertools::Itertools;
use jiff::civil::Date;

use super::cell::{Value, are_draws, several};
use crate::digits::Digits;
use crate::read::{ColumnGroup, Row};

pub(super) type Dated<'a> = (Row<'a>, Option<Date>);

/// A length counts as a game's if more than one cell in this many has it. Rarer lengths are typos.
const RARE_AS_A_TYPO: usize = 50;
/// Lost leading zeros shorten only a tenth of the draws. If more than one draw in this many is
/// short, the short ones belong to another game.
pub(super) const SHORT: usize = 3;
/// With fewer cells than this, the share [`SHORT`] could be reached by chance.
const ENOUGH: usize = 40;

/// Whether a part is at least nine tenths of the whole, which leaves room for mistakes.
pub(super) fn nearly_all(part: usize, whole: usize) -> bool {
    part * 10 >= whole * 9
}

#[derive(Clone)]
pub(super) struct Candidate {
    pub(super) cells: ColumnGroup,
    /// One for each row of the sample.
    pub(super) values: Vec<Value>,
    /// Each length of game in it, the longest first: more than one where games share the column.
    pub(super) lengths: Vec<usize>,
    pub(super) separated: bool,
    pub(super) keeps_zeros: bool,
    /// Whether each cell ends in a bonus digit after the draw.
    pub(super) has_bonus: bool,
}

impl Candidate {
    /// A length that is `wanted` counts however rare it is.
    pub(super) fn new(cells: ColumnGroup, rows: &[Dated], wanted: Option<usize>) -> Self {
        let values = rows.iter().map(|row| Value::in_group(&cells, row.0)).collect_vec();
        let list = |row: &Dated| several(row.0.get(cells.first())).filter(|_| cells.0.len() == 1);
        let is_draws = |list: &Vec<Value>| are_draws(list, wanted);
        let may_be_a_list = |value| matches!(value, Value::Other | Value::Plain { length: 6, .. });
        let lists = rows
            .iter()
            .zip(&values)
            .map(|(row, &value)| may_be_a_list(value).then(|| list(row))?.filter(is_draws));
        let lists = lists.collect_vec();
        // `407,052` is one number, unless other cells in its column are surely lists.
        let has_lists =
            lists.iter().zip(&values).any(|(list, &value)| list.is_some() && value == Value::Other);
        let all = values.iter().zip(&lists).flat_map(|(value, list)| match list {
            Some(list) if has_lists => &list[..],
            _ => std::slice::from_ref(value),
        });
        let all = all.copied().filter(|&value| value != Value::Blank).collect_vec();

        let (mut plain, mut apart) = ([0; 10], [0; 10]);
        for &value in &all {
            match value {
                Value::Plain { length, .. } => plain[usize::from(length)] += 1,
                Value::Separated { length, .. } => apart[usize::from(length)] += 1,
                _ => {}
            }
        }
        let (plains, aparts): (usize, usize) = (plain.iter().sum(), apart.iter().sum());
        let (separated, keeps_zeros) =
            (aparts > plains, all.iter().any(|value| value.keeps_a_zero()));
        let counts = if separated { apart } else { plain };
        let is_common =
            |count: usize| count * RARE_AS_A_TYPO > all.len() && (count > 1 || all.len() < 5);
        let mut lengths = (2..10).rev().filter(|&length| is_common(counts[length])).collect_vec();
        let longest = lengths.first().copied();
        let is_game = |length: usize| {
            plain[length] * SHORT > plains && (plains >= ENOUGH || keeps_zeros && plain[length] > 1)
        };
        lengths.retain(|&length| separated || Some(length) == longest || is_game(length));
        let is_there =
            |&length: &usize| counts[length] > 0 && (separated || Some(length) > longest);
        lengths.extend(wanted.filter(|length| is_there(length) && !lengths.contains(length)));
        // A column of words with a few numbers among them is not a column of draws.
        if (plains + aparts) * 5 < all.len() || longest > Some(Digits::MOST) {
            lengths.clear();
        }
        let mut found = Self { cells, values, lengths, separated, keeps_zeros, has_bonus: false };
        if !has_lists && lists.iter().flatten().count() == all.len() && !found.is_like_money() {
            found.lengths.extend((!all.is_empty()).then_some(3));
        }
        found
    }

    pub(super) fn numbers(&self) -> impl Iterator<Item = u32> + Clone {
        self.values.iter().filter_map(|value| value.number())
    }

    /// Whether at least four in five of its cells hold one digit.
    pub(super) fn holds_digits(&self) -> bool {
        let filled = self.values.iter().filter(|&&value| value != Value::Blank);
        // `07` may be a padded digit, but `007` is a draw.
        let is_digit = |value: &&Value| matches!(value, Value::Plain { number: ..10, length: ..3 });
        let digits = filled.clone().filter(is_digit).count();
        digits > 0 && digits * 5 >= filled.count() * 4
    }

    /// Whether the numbers look like prize money, which is mostly round or repeats from row to row.
    /// Only a tenth of fair draws end in zero.
    pub(super) fn is_like_money(&self) -> bool {
        let count = self.numbers().count();
        let round = self.numbers().filter(|number| number % 10 == 0).count();
        let repeats = self.numbers().tuple_windows().filter(|(a, b)| a == b).count();
        !self.keeps_zeros && (round * 2 > count || repeats * 2 >= count.max(1))
    }

    /// Whether the column never changes, or counts up or down as draw numbers do. The test is
    /// stricter with few rows, unless the header makes the column a `suspect`.
    pub(super) fn is_counter(&self, suspect: bool) -> bool {
        let steps =
            self.numbers().tuple_windows().map(|(a, b)| i64::from(b) - i64::from(a)).collect_vec();
        let most = |test: fn(i64) -> bool| {
            nearly_all(steps.iter().filter(|&&step| test(step)).count(), steps.len())
        };
        // Two draws a day may be numbered in one series.
        let close = most(|step| step.abs() <= 2);
        match steps.len() {
            0 => false,
            1..3 => {
                (suspect && close)
                    || (matches!(steps[..], [1, 1] | [-1, -1]) && self.lengths.is_empty())
            }
            3..12 => close,
            _ => close || most(|step| step >= 0) || most(|step| step <= 0),
        }
    }

    /// Whether the column counts by ones for longer than the ten numbers of a pattern such as
    /// `12x`.
    pub(super) fn counts_rounds(&self) -> bool {
        let steps = self.numbers().tuple_windows().map(|(a, b)| a.abs_diff(b)).collect_vec();
        steps.len() > 10 && nearly_all(steps.iter().filter(|&&step| step == 1).count(), steps.len())
    }

    /// Whether `test` holds in nearly every row where both columns have a number, and in at least
    /// `least` rows.
    pub(super) fn mostly(
        &self,
        other: &Self,
        least: usize,
        test: impl Fn(u32, u32) -> bool,
    ) -> bool {
        let both =
            self.values.iter().zip(&other.values).filter_map(|(a, b)| a.written().zip(b.written()));
        let (mut agree, mut all) = (0, 0);
        for (a, b) in both {
            (agree, all) = (agree + usize::from(test(a.0, b.0)), all + 1);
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
