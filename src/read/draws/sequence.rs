//! Puts the numbers of a history in the order of time, and gathers those of one draw.

use itertools::Itertools;
use jiff::civil::Date;

use super::tiers::Tiers;
use crate::read::{ColumnList, Frame, Row, SAMPLE, WIDEST};

/// Where a number stands in a history.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct DrawPlace {
    /// Counted from the oldest draw.
    pub(crate) draw: u32,
    /// In 4D, which prize it won. Otherwise 0.
    pub(crate) tier: u8,
}

/// Where a number stood in its table.
#[derive(Clone, Copy)]
pub(super) struct CellPlace<'a> {
    pub(super) row: Row<'a>,
    /// Its index among the columns of draws.
    pub(super) column: u32,
    /// Its index among the numbers of its cell.
    pub(super) within: u32,
}

/// The key that sorts numbers by time: the day, the minute, the row, the column and the place in
/// the cell. All the numbers of a 4D draw have the same key.
type Moment = (Option<Date>, u16, u32, u32, u32);

/// A place for each number, and what had to be assumed about their order.
pub(super) fn places(
    numbers: &[(Option<Date>, usize)],
    origins: &[CellPlace],
    frame: &Frame,
    columns: &ColumnList,
    tiers: Option<&Tiers>,
) -> (Vec<DrawPlace>, Option<&'static str>) {
    let rows = frame.body().take(SAMPLE).collect_vec();
    let others = || (0..WIDEST).filter(|&column| !columns.has(column));
    // Blocks side by side each have their own dates, so only the first is followed.
    let days = numbers.iter().zip(origins).filter(|(_, origin)| origin.column == 0);
    let by_rounds = || others().find_map(|column| rounds_fall(&rows, column));
    let falls = falling(days.filter_map(|(number, _)| number.0)).or_else(by_rounds);
    let by_header = columns.0.iter().map(|cells| time_of_day(frame.name(cells.first())));
    let by_header = by_header.collect_vec();
    let by_cell = others().find(|&at| !rows.iter().map(|row| time_of_day(row.get(at))).all_equal());

    let moment = |at: usize| -> Moment {
        let (date, CellPlace { row, column, within }) = (numbers[at].0, origins[at]);
        let line = if falls == Some(true) { !(row.at as u32) } else { row.at as u32 };
        let time = by_cell.map_or(by_header[column as usize], |at| time_of_day(row.get(at)));
        match tiers {
            Some(Tiers::OnRows(_)) => (date, 0, 0, 0, 0),
            Some(_) => (date, 0, line, 0, 0),
            None => (date, date.map_or(0, |_| time), line, u32::from(time) << 20 | column, within),
        }
    };
    let mut order = (0..numbers.len()).map(|at| (moment(at), at)).collect_vec();
    order.sort();
    let mut places = vec![DrawPlace::default(); numbers.len()];
    for (draw, same) in (0..).zip(order.chunk_by(|a, b| a.0 == b.0)) {
        for &(_, at) in same {
            let CellPlace { row, column, within } = origins[at];
            places[at] =
                DrawPlace { draw, tier: tiers.map_or(0, |tiers| tiers.of(row, column, within)) };
        }
    }
    let is_undated = numbers.iter().all(|number| number.0.is_none());
    let is_tied = |pair: &[(Moment, usize)]| {
        let (a, b) = (pair[0].0, pair[1].0);
        (a.0, a.1) == (b.0, b.1) && a.2 != b.2
    };
    let assumed = match falls {
        None if is_undated && rows.len() > 1 => {
            Some("it has no dates or rounds, so its last row is taken for the latest draw")
        }
        Some(true) if !is_undated && order.windows(2).any(is_tied) && by_rounds().is_none() => {
            Some("it gives no times of day, so a day's top row is taken for its latest draw")
        }
        _ => None,
    };
    (places, assumed)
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

/// The minute of the day that a draw's name or time suggests. Any other text counts as noon.
fn time_of_day(name: &str) -> u16 {
    let has = |word: &str| {
        name.as_bytes().windows(word.len()).any(|part| part.eq_ignore_ascii_case(word.as_bytes()))
    };
    let is = |words: &[&str]| words.iter().any(|word| name.eq_ignore_ascii_case(word));
    // `United` has those letters too.
    let is_nite =
        name.split(|c: char| !c.is_alphabetic()).any(|at| at.eq_ignore_ascii_case("nite"));
    let hour = match () {
        () if has("night") || is_nite || is(&["n"]) => 22,
        () if has("evening") || is(&["eve", "e", "pm"]) => 18,
        () if has("morning") => 9,
        () => return on_the_clock(name).unwrap_or(12 * 60),
    };
    hour * 60
}

/// `18:59`, `6:59 PM` or `7pm`, perhaps after a date.
fn on_the_clock(text: &str) -> Option<u16> {
    let (start, half) = text.split_at_checked(text.len().saturating_sub(2)).unwrap_or((text, ""));
    let is_late = ["am", "pm"].iter().position(|known| half.eq_ignore_ascii_case(known));
    let time = if is_late.is_some() { start.trim_end() } else { text };
    let (hour, rest) = time.split_once(':').or(is_late.map(|_| (time, "00")))?;
    let hour: u16 = hour
        .rsplit(|c: char| !c.is_ascii_digit())
        .next()?
        .parse()
        .ok()
        .filter(|&hour| hour < 24)?;
    let minute: u16 = rest.get(..2)?.parse().ok()?;
    Some(is_late.map_or(hour, |late| hour % 12 + 12 * late as u16) * 60 + minute)
}
