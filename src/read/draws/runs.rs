//! Finds the draws in a run of columns that each hold one digit. A *marker* is a column of digits
//! that were not drawn, such as the weekday, or 1 and 2 for midday and evening.

use itertools::Itertools;

use super::cell::Value;
use super::column::{Column, Sample};
use super::headers;
use crate::digits::Digits;
use crate::error::{Result, bail};
use crate::read::{ColumnGroup, LeftOut};

pub(super) const TOO_REGULAR: &str = "too regular to be drawn";
/// A column is a marker if the chance that fair digits look so orderly is below this.
const SURE: f64 = 1.0 / 500.0;
/// Below this chance, a column is taken for a marker only if the run is too long for the game.
const DOUBTFUL: f64 = 1.0 / 20.0;
/// Markers such as weekdays go no higher. Some games do lack an 8, a 9 or a 0, but not all three.
const HIGHEST_MARKER: u32 = 7;
/// The fewest columns that a run must keep after losing its markers, as a common game has three.
const FEWEST_LEFT: usize = 3;

pub(super) fn draws(
    digits: &[Column],
    sample: Sample,
    left_out: &mut LeftOut,
) -> Vec<Result<ColumnGroup>> {
    let draws_in = |run| {
        let rest = group(without_markers(run, sample)?);
        let markers = group(run).0.into_iter().filter(|at| !rest.0.contains(at));
        left_out.add(&markers.collect_vec(), TOO_REGULAR);
        split(rest, sample)
    };
    digits.chunk_by(|a, b| continues(a, b, sample)).map(draws_in).flatten_ok().collect()
}

/// Whether `b` holds the digit after `a` of one draw.
fn continues(a: &Column, b: &Column, Sample { frame, rows, .. }: Sample) -> bool {
    let (left, right) = (a.cells.first(), b.cells.first());
    // `8 - 2 - 8` may be split at every space.
    let between = rows.iter().map(|row| row.0.get(left + 1)).filter(|cell| !cell.is_empty());
    let is_dashed = matches!({ between }.all_equal_value(), Ok("-" | "–"));
    let pairs = a.values.iter().zip(&b.values);
    let uneven = pairs.filter(|(a, b)| (**a == Value::Blank) != (**b == Value::Blank)).count();
    let around = [left.wrapping_sub(2), left.wrapping_sub(1), left, right, right + 1, right + 2];
    // A column with gaps is the last digit of a longer game if it is named like its neighbour, and
    // otherwise a bonus digit.
    right == left + 1 + usize::from(is_dashed)
        && headers::join(around.map(|at| frame.name(at)))
            .unwrap_or(uneven <= 1.max(rows.len() / 10))
}

/// The chance that fair digits would look as much like a marker: the 1 and 2 of midday and evening,
/// a weekday, or a count of the rows.
fn chance_of(column: &Column, sample: Sample) -> f64 {
    let count = column.numbers().count() as i32;
    let (low, high) = column.numbers().minmax().into_option().unwrap_or((0, 9));
    let days = column.values.iter().zip(sample.rows).filter_map(|(it, row)| it.whole().zip(row.1));
    let shifts = days.clone().map(|(it, day)| (it + 7 - day.weekday() as u32) % 7);
    let is_weekday = high <= HIGHEST_MARKER && count == days.clone().count() as i32;
    // A marker of midday and evening: some day has both 1 and 2, and no day has either twice.
    if (low, high) == (1, 2) && days.clone().all_unique() && !days.map(|it| it.1).all_unique() {
        0.0
    } else if (is_weekday && { shifts }.all_equal()) || column.steps().iter().all(|&it| it == 1) {
        0.1f64.powi(count - 1)
    } else if high <= HIGHEST_MARKER {
        // Any highest value up to 7 would have raised suspicion, so the chance is scaled up, except
        // for the usual marker of 1 and 2.
        let tries = if high > 2 { 100.0 } else { 1.0 };
        (f64::from(high + 1 - low.min(1)) / 10.0).powi(count) * tries
    } else {
        1.0
    }
}

pub(super) fn is_marker(column: &Column, sample: Sample) -> bool {
    chance_of(column, sample) < SURE
}

/// The run without the markers at its ends.
fn without_markers<'r, 'a>(run: &'r [Column<'a>], sample: Sample) -> Result<&'r [Column<'a>]> {
    let length = sample.wanted.or(sample.named);
    if sample.are_alike(&group(run)) || length == Some(run.len()) {
        return Ok(run);
    }
    let trimmed = |limit: f64| {
        let is_drawn = |column: &Column| chance_of(column, sample) >= limit;
        let rest = &run[run.iter().position(is_drawn)?..=run.iter().rposition(is_drawn)?];
        let is_a_game = (length.unwrap_or(FEWEST_LEFT)..run.len()).contains(&rest.len());
        (is_a_game && !rest.iter().any(|column| is_marker(column, sample))).then_some(rest)
    };
    let is_too_long = length.is_some_and(|length| !run.len().is_multiple_of(length));
    let rest = trimmed(SURE).or_else(|| trimmed(DOUBTFUL).filter(|_| is_too_long));
    let is_session = |column: &Column| column.numbers().minmax().into_option() == Some((1, 2));
    let is_unsettled = rest.is_none() && length.is_none() && run.len() > FEWEST_LEFT;
    if is_unsettled && sample.rows.len() > 2 && run.iter().positions(is_session).eq([0]) {
        let (whole, rest) = (group(run), group(&run[1..]));
        bail!(Columns => "column {} holds only 1 and 2, so the draw could be {whole} or {rest}: name one", run[0].cells);
    }
    Ok(rest.unwrap_or(run))
}

fn split(mut run: ColumnGroup, sample: Sample) -> Result<Vec<ColumnGroup>> {
    let place = |&column: &usize| sample.frame.name(column).chars().rfind(char::is_ascii_digit);
    let places: Vec<char> = run.0.iter().map(place).collect::<Option<_>>().unwrap_or_default();
    // Headers such as `N3, N2, N1` give the order, and `1, 2, 3, 1, 2, 3` the length.
    let (count, per_draw) = (run.0.len(), places.iter().unique().count());
    if per_draw == count {
        run.0.sort_by_key(place);
    }
    let by_headers = (per_draw > 1 && places.chunks(per_draw).all_equal()).then_some(per_draw);
    let part = |start: usize, length: usize| ColumnGroup(run.0[start..start + length].to_vec());
    match by_headers.or(sample.wanted).or(sample.named) {
        _ if count < 2 => Ok(Vec::new()),
        // The game's own name says that the last one is a bonus digit.
        Some(length) if count == length + 1 && sample.named == Some(length) => {
            Ok(vec![part(0, length)])
        }
        None if count == 6 => {
            bail!(Columns => "the draws could be one in {run} or two in {},{}: name one of those", part(0, 3), part(3, 3))
        }
        Some(length @ ..=Digits::MOST) if count.is_multiple_of(length) || count < length => {
            Ok(run.0.chunks(length).map(|draw| ColumnGroup(draw.to_vec())).collect())
        }
        None if count <= Digits::MOST => Ok(vec![run]),
        length => {
            let length = length.filter(|&length| length <= Digits::MOST).unwrap_or(FEWEST_LEFT);
            let length = length.min(count);
            let (first, last) = (part(0, length), part(count - length, length));
            bail!(Columns => "columns {run} all hold digits, so the draw could be {first} or {last}: name the columns of the draw")
        }
    }
}

fn group(run: &[Column]) -> ColumnGroup {
    ColumnGroup(run.iter().map(|column| column.cells.first()).collect())
}
