//! Tells the draws from the sums, bonus digits, counters and prizes beside them.

use itertools::Itertools;

use super::candidate::{Candidate, Dated};
use super::runs::Runs;
use super::{derived, headers};
use crate::digits::{Digits, named_length};
use crate::error::{Result, bail};
use crate::read::balls::HIGHEST_BALL;
use crate::read::{ColumnGroup, ColumnList, Frame, LeftOut, WIDEST};

/// About this many rows decide which columns hold draws. They are spread over the whole file,
/// because a game may start late or be drawn seldom.
const SPREAD: usize = 4000;

/// What is known of a table before its draws are looked for.
pub(super) struct ColumnFinder<'a> {
    pub(super) frame: &'a Frame<'a>,
    pub(super) dates: &'a [usize],
    /// The length that a title or the rows' game names give.
    pub(super) named: Option<usize>,
}

pub(super) struct Chosen {
    pub(super) columns: ColumnList,
    pub(super) digits: Digits,
    /// The chosen columns whose cells each end in a bonus digit.
    pub(super) with_bonus: Vec<usize>,
    /// Columns that lost to likelier ones, though their numbers are as long as the draws.
    pub(super) lookalikes: Vec<ColumnGroup>,
    /// How the other columns of numbers compare with the draws.
    pub(super) others: OtherColumns,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum OtherColumns {
    None,
    /// They are plainly something else, such as rounds or sums.
    Unlike,
    /// One is written just as the draws are, and no header tells it from them.
    Alike,
}

#[derive(Default)]
pub(super) struct Detected {
    pub(super) draws: Vec<Candidate>,
    /// Columns that could hold draws, but lost to likelier ones.
    passed: Vec<Candidate>,
    /// Columns that count the rows, or follow from the draws.
    explained: Vec<Candidate>,
    /// Columns whose header says that they hold something else.
    aside: Vec<Candidate>,
}

pub(super) fn sample<'a>(rows: &[Dated<'a>]) -> Vec<Dated<'a>> {
    // An odd step, so that two games that alternate are both seen.
    rows.iter().step_by((rows.len() / SPREAD) | 1).copied().collect()
}

impl ColumnFinder<'_> {
    /// Chooses the columns of draws and their length. It fills in `used` as soon as the columns are
    /// known, so that they can be shown even if finding the length then fails.
    pub(super) fn choose(
        &self,
        rows: &[Dated],
        given: Option<&ColumnList>,
        digits: Option<Digits>,
        left_out: &mut LeftOut,
        used: &mut ColumnList,
    ) -> Result<Chosen> {
        let (wanted, sample) = (digits.map(Digits::get), sample(rows));
        let Detected { draws, passed, explained, aside } = match given {
            Some(columns) => {
                let draws =
                    columns.0.iter().map(|cells| self.candidate(cells.clone(), &sample, wanted));
                Detected { draws: draws.collect(), ..Detected::default() }
            }
            None => match self.detect(&sample, wanted, left_out) {
                // A rare game may be in none of the sample's rows.
                Err(_) if wanted.is_some() && sample.len() < rows.len() => {
                    self.detect(rows, wanted, left_out)?
                }
                detected => detected?,
            },
        };
        *used = ColumnList(draws.iter().map(|found| found.cells.clone()).collect());
        let lengths = draws.iter().flat_map(|found| &found.lengths).copied().sorted().dedup();
        let digits = match (digits, draws.iter().find(|found| found.lengths.is_empty())) {
            (Some(digits), _) => digits,
            (None, Some(empty)) if empty.holds_digits() => bail!(
                Columns => "column {} holds single digits: join those of one draw, as in 5+6+7,", empty.cells
            ),
            (None, Some(empty)) => {
                bail!(Columns => "column {} holds no draws: count from 1, and name another", empty.cells)
            }
            (None, None) => match lengths.exactly_one() {
                Ok(length) => Digits::new(length)?,
                Err(lengths) => {
                    let place = |length| {
                        let holders = draws.iter().filter(|found| found.lengths.contains(&length));
                        format!(
                            "{length} digits in {}",
                            holders.map(|found| &found.cells).join(",")
                        )
                    };
                    bail!(Digits => "its columns hold games of {}: choose one", lengths.map(place).join(" and of "))
                }
            },
        };
        let is_as_long = |column: &&Candidate| column.lengths.contains(&digits.get());
        let prizes = aside.iter().filter(|column| headers::ranks_a_prize(self.header(column)));
        let lookalikes =
            passed.iter().chain(prizes).filter(is_as_long).map(|column| column.cells.clone());
        let is_written_alike =
            |column: &Candidate| draws.iter().any(|draw| draw.separated == column.separated);
        let unsure = explained.iter().filter(|column| !column.counts_rounds());
        let only_passed = explained.is_empty() && aside.is_empty();
        let others = match passed.iter().chain(unsure).filter(is_as_long).any(is_written_alike) {
            true => OtherColumns::Alike,
            false if only_passed && passed.iter().all(is_written_alike) => OtherColumns::None,
            false => OtherColumns::Unlike,
        };
        let with_bonus = draws.iter().filter(|draw| draw.has_bonus).map(|draw| draw.cells.first());
        let (with_bonus, lookalikes) = (with_bonus.collect(), lookalikes.collect());
        Ok(Chosen { columns: used.clone(), digits, with_bonus, lookalikes, others })
    }

    /// Under the header `Pick 3`, the cell `9 4 5 8` is a draw and its bonus digit.
    fn candidate(&self, cells: ColumnGroup, rows: &[Dated], wanted: Option<usize>) -> Candidate {
        let mut found = Candidate::new(cells, rows, wanted);
        if let Some(length) = named_length(self.header(&found))
            && found.separated
            && found.cells.0.len() == 1
            && found.lengths.first() == Some(&(length + 1))
            && wanted != Some(length + 1)
        {
            found.values.iter_mut().for_each(|value| *value = value.cut_to(length));
            (found.lengths, found.has_bonus) = (vec![length], true);
        }
        found
    }

    fn header(&self, column: &Candidate) -> &str {
        self.frame.name(column.cells.first())
    }

    fn headers(&self, column: &Candidate) -> Vec<&str> {
        column.cells.0.iter().map(|&at| self.frame.name(at)).collect()
    }

    pub(super) fn detect(
        &self,
        rows: &[Dated],
        wanted: Option<usize>,
        left_out: &mut LeftOut,
    ) -> Result<Detected> {
        let width = rows.iter().map(|row| row.0.len()).max().unwrap_or(0).min(WIDEST);
        let columns = (0..width).filter(|column| !self.dates.contains(column));
        let columns = columns.map(|column| self.candidate(ColumnGroup(vec![column]), rows, wanted));
        let (mut open, mut aside, are_prizes) = self.by_header(columns);
        aside.retain(|column| column.numbers().next().is_some());
        let mut explained = open
            .extract_if(.., |column| !column.holds_digits() && self.is_counter(column))
            .collect_vec();
        explained.iter().for_each(|column| left_out.add(&column.cells.0, "a running number"));
        explained.extend(derived::remove(&mut open, rows, left_out));

        let (digits, mut found): (Vec<_>, Vec<_>) =
            open.into_iter().partition(Candidate::holds_digits);
        found.retain(|column| !column.lengths.is_empty());
        let runs = Runs { frame: self.frame, rows, wanted, named: self.named };
        let is_marker = |column: &usize| {
            digits.iter().any(|digit| digit.cells.first() == *column && runs.is_marker(digit))
        };
        // Stray digit columns do not matter beside a column that is surely the draw.
        let is_settled = found.iter().any(|column| {
            self.is_sure(column) && wanted.is_none_or(|wanted| column.lengths.contains(&wanted))
        });
        for cells in
            runs.draws(&digits, left_out).into_iter().filter(|cells| cells.is_ok() || !is_settled)
        {
            found.push(Candidate::new(cells?, rows, wanted));
        }
        found.retain(|column| !column.lengths.is_empty());
        let is_regular = |column: &Candidate| {
            column.cells.0.iter().filter(|at| is_marker(at)).count() * 2 > column.cells.0.len()
        };
        if found.iter().any(|column| self.is_solid(column) && !is_regular(column)) {
            let regular = found.extract_if(.., |column| is_regular(column));
            regular.for_each(|column| left_out.add(&column.cells.0, "too regular to be drawn"));
        }

        let held =
            found.iter().flat_map(|column| column.lengths.clone()).sorted().dedup().collect_vec();
        let others = found.extract_if(.., |column| {
            wanted.is_some_and(|wanted| !column.lengths.contains(&wanted))
        });
        let others = others
            .inspect(|column| left_out.add(&column.cells.0, "of another length"))
            .collect_vec();
        let passed = self.keep_likeliest(&mut found, are_prizes, left_out)?;

        let is_ball = |column: &Candidate| {
            !self.is_solid(column)
                && !column.separated
                && column.numbers().all(|number| (1..=HIGHEST_BALL.into()).contains(&number))
        };
        match (wanted, others.first()) {
            (Some(wanted), Some(_)) if found.is_empty() => bail!(
                Columns => "it holds draws of {} digits, not {wanted}: choose that length, or name the columns",
                held.iter().join(" and ")
            ),
            _ if found.is_empty() => {
                bail!(Columns => "no column holds draws: name them, as in 2,3 or 5+6+7,")
            }
            (None, _) if found.len() > 2 && found.iter().all(is_ball) && self.named != Some(2) => {
                bail!(
                    Digits => "its columns look like lotto balls, not digits: if they are 2-digit draws, give that length"
                )
            }
            _ => Ok(Detected { draws: found, passed, explained, aside }),
        }
    }

    /// Keeps in `found` the columns that look most like draws, without copies. Returns the others
    /// that might hold draws.
    fn keep_likeliest(
        &self,
        found: &mut Vec<Candidate>,
        are_prizes: bool,
        left_out: &mut LeftOut,
    ) -> Result<Vec<Candidate>> {
        // Of two copies, the one with its digits apart has lost no zeros.
        found.sort_by_key(|column| !column.separated);
        let mut unique: Vec<Candidate> = Vec::new();
        for column in found.drain(..) {
            match unique
                .iter()
                .any(|earlier| earlier.repeats(&column) && earlier.separated >= column.separated)
            {
                true => left_out.add(&column.cells.0, "a copy"),
                false => unique.push(column),
            }
        }
        *found = unique;
        // A count or an amount never starts with a zero.
        let is_padded = |column: &Candidate| column.keeps_zeros && column.lengths != [2];
        let is_named = |column: &Candidate| headers::names_a_draw(self.header(column));
        if let Some(whole) = found.iter().find(|column| is_padded(column) && !is_named(column))
            && let Some(run) = found.iter().find(|column| {
                column.cells.0.len() > 1 && !is_named(column) && column.lengths == whole.lengths
            })
        {
            bail!(Columns => "the draws could be in column {} or in {}: name one, or both,", whole.cells, run.cells);
        }
        let is_run_named = found.iter().any(|column| {
            column.separated
                && (is_named(column)
                    || column.cells.0.len() == 1
                    || headers::are_alike(&self.headers(column)))
        });
        let mut passed = Vec::new();
        let mut keep =
            |why, test: &dyn Fn(&Candidate) -> bool, excused: &dyn Fn(&Candidate) -> bool| {
                let (any, lost) = (found.iter().any(test), |column: &mut Candidate| {
                    !test(column) && !excused(column)
                });
                let lost = found.extract_if(.., |column| any && lost(column));
                passed.extend(lost.inspect(|column| left_out.add(&column.cells.0, why)));
            };
        keep("only two digits", &|column| self.is_solid(column), &|_| false);
        let is_surely_a_draw = |column: &Candidate| {
            is_padded(column) || (!is_run_named && is_named(column) && !column.is_like_money())
        };
        keep("not written as the draws are", &|column| column.separated, &is_surely_a_draw);
        if !are_prizes {
            keep("not named as a draw", &is_named, &is_padded);
        }
        found
            .sort_by_key(|column| (column.cells.0.len() > 1, column.cells.0.iter().min().copied()));
        Ok(passed)
    }

    fn is_sure(&self, column: &Candidate) -> bool {
        column.lengths != [2] && (column.keeps_zeros || column.separated)
    }

    /// Whether a column is long enough, or clearly enough marked, to be trusted as draws. Two-digit
    /// columns are mostly ages, counts and sums, and two lone digits are mostly statistics.
    fn is_solid(&self, column: &Candidate) -> bool {
        column.lengths != [2]
            || (column.separated && column.cells.0.len() == 1)
            || (column.separated && headers::names_a_draw(self.header(column)))
            || named_length(self.header(column)) == Some(2)
    }

    /// Returns the columns that may hold draws, and those whose header says that they hold
    /// something else. In 4D the draws are themselves called prizes, and the flag says whether that
    /// is so here.
    fn by_header(
        &self,
        columns: impl Iterator<Item = Candidate>,
    ) -> (Vec<Candidate>, Vec<Candidate>, bool) {
        let (mut aside, mut open): (Vec<_>, Vec<_>) =
            columns.partition(|column| headers::rules_out(self.header(column)));
        let is_prize = |column: &Candidate| headers::ranks_a_prize(self.header(column));
        let is_draw = |column: &&Candidate| {
            column.holds_digits() || !(column.lengths.is_empty() || self.is_counter(column))
        };
        let (prizes, draws) = (
            aside.iter().filter(|column| is_prize(column)).collect_vec(),
            open.iter().filter(is_draw).collect_vec(),
        );
        // Money differs in length from one rank to the next, and from the draws.
        let are_like_draws = prizes.iter().all(|prize| !prize.is_like_money())
            && prizes.iter().chain(&draws).filter_map(|column| column.lengths.first()).all_equal()
            && (prizes.len() > 1
                || !draws.iter().any(|draw| headers::names_a_draw(self.header(draw))))
            && !draws.iter().any(|draw| draw.holds_digits() || draw.separated);
        let are_prizes = !prizes.is_empty()
            && (draws.is_empty() || are_like_draws || prizes.iter().any(|prize| prize.keeps_zeros));
        if are_prizes {
            let has_fair = prizes.iter().any(|prize| !prize.is_like_money());
            let is_amount = |column: &Candidate| {
                has_fair && column.is_like_money() && column.numbers().count() > 3
            };
            open.extend(aside.extract_if(.., |column| is_prize(column) && !is_amount(column)));
            open.sort_by_key(|column| column.cells.first());
        }
        (open, aside, are_prizes)
    }

    fn is_counter(&self, column: &Candidate) -> bool {
        let name = self.header(column);
        let suspect = headers::may_number_the_draws(name);
        column.is_counter(suspect)
            || (suspect && name.contains('#') && column.numbers().count() == 1)
    }
}
