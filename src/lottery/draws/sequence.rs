//! Puts the numbers of a history in the order of time, and gathers those of one draw.

use itertools::Itertools;
use jiff::civil::Date;

use super::tiers::Tiers;
use crate::table::{ColumnList, Frame, Row, SAMPLE, WIDEST};

/// Where a number stands in a history.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Standing {
    /// Counted from the oldest draw.
    pub(crate) draw: u32,
    /// In 4D, which prize it won. Otherwise 0.
    pub(crate) tier: u8,
}

/// Where a number stood in its table.
#[derive(Clone, Copy)]
pub(super) struct Spot<'a> {
    pub(super) row: Row<'a>,
    /// Among the columns of draws.
    pub(super) column: u32,
    /// Among the numbers of its cell.
    pub(super) within: u32,
}

/// A place for each number, and whether it had to be assumed that the last row is the latest.
pub(super) fn places(
    numbers: &[(Option<Date>, usize)],
    spots: &[Spot],
    frame: &Frame,
    columns: &ColumnList,
    tiers: Option<&Tiers>,
) -> (Vec<Standing>, bool) {
    let rows = frame.body().take(SAMPLE).collect_vec();
    let others = || (0..WIDEST).filter(|&column| !columns.has(column));
    // Blocks side by side each have their own dates, so only the first is followed.
    let days = numbers.iter().zip(spots).filter(|(_, spot)| spot.column == 0);
    let falls = falling(days.filter_map(|(number, _)| number.0))
        .or_else(|| others().find_map(|column| rounds_fall(&rows, column)));
    let by_header = columns.0.iter().map(|cells| time_of_day(frame.name(cells.first())));
    let by_header = by_header.collect_vec();
    let by_cell = others().find(|&at| !rows.iter().map(|row| time_of_day(row.get(at))).all_equal());

    let moment = |at: usize| {
        let (date, Spot { row, column, within }) = (numbers[at].0, spots[at]);
        let line = if falls == Some(true) { !(row.at as u32) } else { row.at as u32 };
        let time = by_cell.map_or(by_header[column as usize], |at| time_of_day(row.get(at)));
        match tiers {
            Some(Tiers::OnRows(_)) => (date, 0, 0, 0, 0),
            Some(_) => (date, 0, line, 0, 0),
            None => (date, date.map_or(0, |_| time), line, u32::from(time) << 24 | column, within),
        }
    };
    let mut order = (0..numbers.len()).map(|at| (moment(at), at)).collect_vec();
    order.sort();
    let mut places = vec![Standing::default(); numbers.len()];
    for (draw, same) in (0..).zip(order.chunk_by(|a, b| a.0 == b.0)) {
        for &(_, at) in same {
            let Spot { row, column, within } = spots[at];
            places[at] =
                Standing { draw, tier: tiers.map_or(0, |tiers| tiers.of(row, column, within)) };
        }
    }
    let is_undated = numbers.iter().all(|number| number.0.is_none());
    (places, is_undated && falls.is_none() && rows.len() > 1)
}

/// Whether more steps go down than up. None if as many go each way.
fn falling<T: Ord + Clone>(values: impl Iterator<Item = T>) -> Option<bool> {
    let balance: isize = values.tuple_windows().map(|(a, b)| a.cmp(&b) as isize).sum();
    (balance != 0).then_some(balance > 0)
}

/// Whether the rounds count down, if the column numbers them, as in `6430` or `No. 6430`.
fn rounds_fall(rows: &[Row], column: usize) -> Option<bool> {
    let round = |row: &Row| {
        let digits = row.get(column).chars().filter(char::is_ascii_digit).take(18);
        digits.collect::<String>().parse::<u64>().ok()
    };
    let rounds: Vec<u64> = rows.iter().map(round).collect::<Option<_>>()?;
    // Rows that are numbered from the top say nothing of time.
    let counts_rows = rounds.first().is_some_and(|&first| first <= 1);
    let is_steady = rounds.is_sorted_by(|a, b| a < b) || rounds.is_sorted_by(|a, b| a > b);
    falling(rounds.into_iter()).filter(|_| is_steady && !counts_rows)
}

/// The order of a day's draws, by what they are called. Any other name counts as midday.
fn time_of_day(name: &str) -> u8 {
    let has = |word: &str| {
        name.as_bytes().windows(word.len()).any(|part| part.eq_ignore_ascii_case(word.as_bytes()))
    };
    match () {
        () if has("night") || has("nite") => 3,
        () if has("evening") || name.eq_ignore_ascii_case("eve") => 2,
        () if has("morning") => 0,
        () => 1,
    }
}
