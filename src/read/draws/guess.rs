//! Tells the draws from the sums, bonus digits, counters and prizes beside them. Every column
//! starts as a possible draw, and each rule in turn leaves some out.

use itertools::Itertools;

use super::cell::Value;
use super::column::{Column, FEWEST_SHORT, Sample, nearly_all};
use super::{derived, headers, runs};
use crate::digits::named_length;
use crate::error::{Result, bail};
use crate::read::balls::HIGHEST_BALL;
use crate::read::{ColumnGroup, LeftOut, WIDEST};

/// How surely a column that was left out holds no draws.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Verdict {
    /// It only lost to likelier ones.
    Passed,
    /// It counts the rows, or follows from the draws.
    Explained,
    /// Its header says that it holds something else.
    Aside,
    /// It is a copy, or holds nothing like this game's draws.
    Unrelated,
}

#[derive(Default)]
pub(super) struct Guess<'a> {
    pub(super) draws: Vec<Column<'a>>,
    pub(super) others: Vec<(Column<'a>, Verdict)>,
    pub(super) left_out: LeftOut,
}

impl<'a> Guess<'a> {
    pub(super) fn of(sample: Sample<'a>, dates: &[usize]) -> Result<Self> {
        let width = sample.rows.iter().map(|row| row.0.len()).max().unwrap_or(0).min(WIDEST);
        let columns = (0..width).filter(|at| !dates.contains(at));
        let columns = columns.map(|at| Column::new(ColumnGroup(vec![at]), sample));
        let has_failed = |it: &Column| {
            it.values.iter().filter(|&&value| value != Value::Blank).dedup().eq([&Value::Failed])
        };
        let (failed, draws): (Vec<_>, _) = columns.partition(has_failed);
        let mut guess = Self { draws, ..Self::default() };

        let are_prizes = guess.leave_by_header();
        for (at, what) in derived::among(&guess.draws, sample) {
            guess.leave(what, Verdict::Explained, |column| column.cells.first() == at);
        }
        guess.restore_lengths();
        guess.join_digits(sample)?;
        let held =
            guess.draws.iter().flat_map(|it| it.lengths.clone()).sorted().dedup().join(" and ");
        let is_another =
            |it: &Column| sample.wanted.is_some_and(|wanted| !it.lengths.contains(&wanted));
        guess.leave("of another length", Verdict::Unrelated, is_another);
        guess.keep_likeliest(sample, are_prizes)?;

        // A column of failed formulas was meant to be used if it is named like the draws, or
        // if two digits beside it lack their third.
        let is_missed = |failed: &Column| {
            let at = failed.cells.first();
            let is_kin = |draw: &Column| match draw.cells.0[..] {
                [first, second] if at + 1 == first || at == second + 1 => true,
                _ => headers::are_kin([draw.name, failed.name]),
            };
            held.is_empty() || guess.draws.iter().any(is_kin)
        };
        let missed = failed.into_iter().filter(is_missed).collect_vec();
        guess.draws.extend(missed);

        let is_ball = |column: &Column| {
            let are_low = column.numbers().all(|it| (1..=HIGHEST_BALL.into()).contains(&it));
            are_low && !is_solid(column) && !column.is_apart
        };
        let are_balls = guess.draws.len() > 2 && guess.draws.iter().all(is_ball);
        match sample.wanted {
            Some(wanted) if guess.draws.is_empty() && !held.is_empty() => bail!(
                Columns => "it holds draws of {held} digits, not {wanted}: choose that length, or name the columns"
            ),
            _ if guess.draws.is_empty() => {
                bail!(Columns => "no column holds draws: name them, as in 2,3 or 5+6+7,")
            }
            None if are_balls && sample.named != Some(2) => bail!(
                Digits => "its columns look like lotto balls, not digits: if they are 2-digit draws, give that length"
            ),
            _ => Ok(guess),
        }
    }

    fn leave(&mut self, why: &'static str, verdict: Verdict, test: impl Fn(&Column) -> bool) {
        for column in self.draws.extract_if(.., |column| test(column)) {
            self.left_out.add(&column.cells.0, why);
            self.others.push((column, verdict));
        }
    }

    /// If some column is `likely`, leaves out the others that are not `excused`.
    fn prefer(
        &mut self,
        why: &'static str,
        likely: impl Fn(&Column) -> bool,
        excused: impl Fn(&Column) -> bool,
    ) {
        if self.draws.iter().any(&likely) {
            self.leave(why, Verdict::Passed, |column| !likely(column) && !excused(column));
        }
    }

    /// Leaves out the counters, and the columns whose header says that they hold something else. In
    /// 4D the draws are themselves called prizes, and it returns whether that is so here.
    fn leave_by_header(&mut self) -> bool {
        let is_named = |it: &Column| match headers::names_a_tier(it.name) {
            true => !it.is_like_money(),
            false => headers::names_a_draw(it.name) && !headers::rules_out(it.name),
        };
        let is_rival =
            |it: &Column| !it.lengths.is_empty() && is_solid(it) && !headers::is_a_serial(it.name);
        let has_rival = self.draws.iter().any(|column| is_rival(column) && is_named(column));
        let filled = self.draws.iter().filter(|column| column.has_numbers());
        let (aside, mut open): (Vec<_>, Vec<_>) =
            filled.partition(|it| headers::rules_out(it.name));
        open.retain(|column| !is_counter(column, has_rival));
        let prizes = drawn_prizes(&aside, &open);
        let is_aside = |it: &Column| headers::rules_out(it.name) && !prizes.contains(&it.cells);
        let are_prizes = !prizes.is_empty() || starters(&open).is_some();
        self.leave("", Verdict::Aside, is_aside);
        self.leave("a running number", Verdict::Explained, |it| is_counter(it, has_rival));
        are_prizes
    }

    /// In a short history, all the draws of a column may have lost their zeros. Its kin then show
    /// the length.
    fn restore_lengths(&mut self) {
        /// With no headers, only a whole row of 4D prizes is sure to be of one game.
        const UNNAMED: std::ops::RangeInclusive<usize> = 20..=23;
        let filled = self.draws.iter().filter(|column| column.has_numbers() && !column.is_apart);
        let is_one_game = UNNAMED.contains(&filled.clone().count());
        let full = filled.filter(|it| it.lengths == [4]).map(|it| it.name).collect_vec();
        let is_one_game = is_one_game && full.len() * 2 > *UNNAMED.end();
        for column in &mut self.draws {
            let is_few = (1..FEWEST_SHORT).contains(&column.numbers().count());
            // Outside the prizes, a digit or two is more likely a weekday or a bonus.
            let least =
                if column.name.is_empty() || headers::names_a_tier(column.name) { 0 } else { 100 };
            let is_short = column.numbers().max().is_some_and(|it| (least..1000).contains(&it));
            let is_kin = |&name: &&str| {
                headers::are_kin([name, column.name]) || (is_one_game && column.name.is_empty())
            };
            if is_few && is_short && !column.keeps_zeros && full.iter().any(is_kin) {
                (column.lengths, column.holds_digits) = (vec![4], false);
            }
        }
    }

    /// Puts the draws that neighbouring columns of digits make in the place of those columns.
    fn join_digits(&mut self, sample: Sample<'a>) -> Result<()> {
        let digits = self.draws.extract_if(.., |column| column.holds_digits).collect_vec();
        // Stray digit columns do not matter beside a column that is surely the draw.
        let is_settled = self.draws.iter().any(|it| {
            let is_wanted = sample.wanted.is_none_or(|wanted| it.lengths.contains(&wanted));
            is_wanted && !matches!(it.lengths[..], [] | [2]) && (it.keeps_zeros || it.is_apart)
        });
        for cells in runs::draws(&digits, sample, &mut self.left_out) {
            if cells.is_ok() || !is_settled {
                self.draws.push(Column::new(cells?, sample));
            }
        }
        self.leave("", Verdict::Unrelated, |column| column.lengths.is_empty());
        let markers = digits.iter().filter(|digit| runs::is_marker(digit, sample));
        let markers = markers.map(|digit| digit.cells.first()).collect_vec();
        let is_regular = |it: &Column| {
            it.cells.0.iter().filter(|at| markers.contains(at)).count() * 2 > it.cells.0.len()
        };
        if self.draws.iter().any(|column| is_solid(column) && !is_regular(column)) {
            self.leave(runs::TOO_REGULAR, Verdict::Unrelated, is_regular);
        }
        Ok(())
    }

    fn keep_likeliest(&mut self, sample: Sample, are_prizes: bool) -> Result<()> {
        // Of two copies, the one with its digits apart has lost no zeros.
        self.draws.sort_by_key(|column| !column.is_apart);
        let mut unique: Vec<&Column> = Vec::new();
        for column in &self.draws {
            // Two prizes of one draw may be the same number.
            let is_a_tier = are_prizes && column.numbers().count() == 1;
            if is_a_tier || !unique.iter().any(|earlier| earlier.repeats(column)) {
                unique.push(column);
            }
        }
        let unique = unique.iter().map(|column| column.cells.clone()).collect_vec();
        self.leave("a copy", Verdict::Unrelated, |column| !unique.contains(&column.cells));

        // A count or an amount never starts with a zero.
        let is_padded = |column: &Column| column.keeps_zeros && column.lengths != [2];
        let is_named = |column: &Column| headers::names_a_draw(column.name);
        let mut unnamed = self.draws.iter().filter(|column| !is_named(column));
        if let Some(whole) = unnamed.clone().find(|column| is_padded(column))
            && let Some(run) =
                unnamed.find(|it| it.cells.0.len() > 1 && it.lengths == whole.lengths)
        {
            bail!(Columns => "the draws could be in column {} or in {}: name one, or both,", whole.cells, run.cells);
        }
        let is_sure =
            |it: &Column| is_named(it) || it.cells.0.len() == 1 || sample.are_alike(&it.cells);
        let is_run_sure = self.draws.iter().any(|column| column.is_apart && is_sure(column));
        let is_a_draw =
            |it: &Column| is_padded(it) || (!is_run_sure && is_named(it) && !it.is_like_money());
        self.prefer("only two digits", is_solid, |_| false);
        self.prefer("not written as the draws are", |column| column.is_apart, is_a_draw);
        self.prefer("not named as a draw", is_named, |column| are_prizes || is_padded(column));
        self.draws.sort_by_key(|it| (it.cells.0.len() > 1, it.cells.0.iter().min().copied()));
        Ok(())
    }
}

/// Whether a column is long enough, or clearly enough marked, to be trusted as draws. Two-digit
/// columns are mostly ages, counts and sums, and two lone digits are mostly statistics.
fn is_solid(column: &Column) -> bool {
    column.lengths != [2]
        || (column.is_apart && (column.cells.0.len() == 1 || headers::names_a_draw(column.name)))
        || named_length(column.name) == Some(2)
}

/// Whether a column never changes, or counts up or down as draw numbers do. With few rows its
/// header must say so too, which is plainest if it `has_rival` that is named as the draw.
fn is_counter(column: &Column, has_rival: bool) -> bool {
    /// A few draws that a person picked from a series are at most this far apart.
    const NEAR: i64 = 30;
    let steps = column.steps();
    let most = |test: fn(i64) -> bool| {
        nearly_all(steps.iter().filter(|&&step| test(step)).count(), steps.len())
    };
    let is_serial = headers::is_a_serial(column.name) && column.numbers().next().is_some();
    match steps.len() {
        // Runs of digits have their own test, which does not go by headers.
        _ if column.holds_digits => is_serial && has_rival && most(|step| step.abs() == 1),
        _ if is_serial && has_rival && most(|step| step.abs() <= NEAR) => true,
        0 => is_serial && column.name.contains('#'),
        1..3 if !is_serial => matches!(steps[..], [1, 1] | [-1, -1]) && column.lengths.is_empty(),
        // Two draws a day may be numbered in one series.
        _ if most(|step| step.abs() <= 2) => true,
        count => count >= 12 && (most(|step| step >= 0) || most(|step| step <= 0)),
    }
}

/// The first column of 4D's lesser tiers, unless some other is named as the draw.
fn starters(open: &[&Column]) -> Option<usize> {
    let is_the_draw =
        |it: &&Column| headers::names_a_draw(it.name) && !headers::names_a_tier(it.name);
    let first = open.iter().find(|it| headers::tier(it.name) >= Some(headers::STARTER));
    first.filter(|_| !open.iter().any(is_the_draw)).map(|column| column.cells.first())
}

/// Those of the columns `aside` whose prizes are winning numbers, and not money.
fn drawn_prizes(aside: &[&Column], open: &[&Column]) -> Vec<ColumnGroup> {
    let (starters, is_named) =
        (starters(open), open.iter().any(|it| headers::names_a_draw(it.name)));
    let is_prize = |it: &&Column| {
        let is_ranked = !is_named && headers::tier(it.name).is_some();
        headers::ranks_a_prize(it.name)
            || (headers::names_a_prize(it.name) && (is_ranked || Some(it.cells.first()) < starters))
    };
    let mut prizes = aside.iter().copied().filter(is_prize).collect_vec();
    // Money differs in length from one rank to the next, and from the draws.
    let are_like_draws = !prizes.iter().any(|prize| prize.is_like_money())
        && prizes.iter().chain(open).filter_map(|column| column.lengths.first()).all_equal()
        && (prizes.len() > 1 || !is_named)
        && !open.iter().any(|column| column.holds_digits || column.is_apart);
    let are_drawn = open.is_empty()
        || starters.is_some()
        || are_like_draws
        || prizes.iter().any(|prize| prize.keeps_zeros);
    let has_fair = prizes.iter().chain(open).any(|column| !column.is_like_money());
    prizes.retain(|it| are_drawn && !(has_fair && it.is_like_money() && it.numbers().count() > 3));
    prizes.iter().map(|prize| prize.cells.clone()).collect()
}
