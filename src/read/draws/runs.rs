//! Finds the draws in a run of columns that each hold one digit. A *marker* is a column of digits
//! that were not drawn, such as the weekday, or 1 and 2 for midday and evening.

use itertools::Itertools;

use super::candidate::{Candidate, Dated};
use super::cell::Value;
use super::headers;
use crate::digits::Digits;
use crate::error::{Result, bail};
use crate::read::{ColumnGroup, Frame, LeftOut};

/// A column is a marker if the chance that fair digits look so orderly is below this.
const SURE: f64 = 1.0 / 500.0;
/// Below this chance, a column is taken for a marker only if the run is too long for the game.
const DOUBTFUL: f64 = 1.0 / 20.0;
/// Markers such as weekdays go no higher. Some games do lack an 8, a 9 or a 0, but not all three.
const HIGHEST_MARKER: u32 = 7;
/// The fewest columns that a run must keep after losing its markers, as a common game has three.
const FEWEST_LEFT: usize = 3;

pub(super) struct Runs<'a> {
    pub(super) frame: &'a Frame<'a>,
    pub(super) rows: &'a [Dated<'a>],
    /// The length that the person gave, and the one that the game's name gives.
    pub(super) wanted: Option<usize>,
    pub(super) named: Option<usize>,
}

impl Runs<'_> {
    pub(super) fn draws(
        &self,
        digits: &[Candidate],
        left_out: &mut LeftOut,
    ) -> Vec<Result<ColumnGroup>> {
        let runs = digits.chunk_by(|a, b| self.continues(a, b));
        let split = |run| self.without_markers(run, left_out).and_then(|run| self.split(run));
        runs.map(split).flatten_ok().collect()
    }

    /// Whether `b` holds the digit after `a` of one draw.
    fn continues(&self, a: &Candidate, b: &Candidate) -> bool {
        let (left, right) = (a.cells.first(), b.cells.first());
        // `8 - 2 - 8` may be split at every space.
        let between = || self.rows.iter().map(|row| row.0.get(left + 1));
        let dashed = between().all(|cell| matches!(cell, "-" | "–" | ""))
            && between().any(|cell| !cell.is_empty());
        let pairs = a.values.iter().zip(&b.values);
        let uneven = pairs.filter(|(a, b)| (**a == Value::Blank) != (**b == Value::Blank)).count();
        let around =
            [left.wrapping_sub(2), left.wrapping_sub(1), left, right, right + 1, right + 2];
        let names = around.map(|column| self.frame.name(column));
        // A column with gaps is the last digit of a longer game if it is named like its neighbour,
        // and otherwise a bonus digit.
        right == left + 1 + usize::from(dashed)
            && headers::join(names).unwrap_or(uneven <= 1.max(self.rows.len() / 10))
    }

    /// The chance that fair digits would look as much like a marker: the 1 and 2 of midday and
    /// evening, a weekday, or a count of the rows.
    pub(super) fn chance_of(&self, column: &Candidate) -> f64 {
        let dated = column
            .values
            .iter()
            .zip(self.rows)
            .filter_map(|(value, row)| Some((value.number()?, row.1)));
        let (count, (low, high)) = (
            dated.clone().count() as i32,
            column.numbers().minmax().into_option().unwrap_or((0, 9)),
        );
        let days = dated.clone().filter_map(|(value, day)| Some((value, day?)));
        let is_weekday = days.clone().count() as i32 == count
            && high <= HIGHEST_MARKER
            && days
                .clone()
                .map(|(value, day)| (value + 7 - day.weekday().to_monday_zero_offset() as u32) % 7)
                .all_equal();
        let counts = column.numbers().tuple_windows().all(|(a, b)| a + 1 == b);
        // A marker of midday and evening: some day has both 1 and 2, and no day has either twice.
        let tells_days_apart = (low, high) == (1, 2)
            && days.clone().all_unique()
            && !days.map(|day| day.1).all_unique();
        match () {
            () if tells_days_apart => 0.0,
            () if is_weekday || counts => 0.1f64.powi(count - 1),
            () if high <= HIGHEST_MARKER => {
                // Any highest value up to 7 would have raised suspicion, so the chance is scaled
                // up, except for the usual marker of 1 and 2.
                let tries = if high > 2 { 100.0 } else { 1.0 };
                (f64::from(high + 1 - low.min(1)) / 10.0).powi(count) * tries
            }
            () => 1.0,
        }
    }

    pub(super) fn is_marker(&self, column: &Candidate) -> bool {
        self.chance_of(column) < SURE
    }

    /// The run without the markers at its ends.
    fn without_markers<'r>(
        &self,
        run: &'r [Candidate],
        left_out: &mut LeftOut,
    ) -> Result<&'r [Candidate]> {
        let names = run.iter().map(|column| self.frame.name(column.cells.first())).collect_vec();
        let length = self.wanted.or(self.named);
        if headers::are_alike(&names) || length.is_some_and(|length| run.len() == length) {
            return Ok(run);
        }
        let is_too_long = length.is_some_and(|length| !run.len().is_multiple_of(length));
        let trimmed = |limit: f64| {
            let is_marker = |column: &&Candidate| self.chance_of(column) < limit;
            let start = run.iter().take_while(is_marker).count();
            let rest =
                &run[start..run.len() - run[start..].iter().rev().take_while(is_marker).count()];
            let is_a_game = rest.len() >= length.unwrap_or(FEWEST_LEFT)
                && !rest.iter().any(|column| self.is_marker(column));
            if is_a_game { rest } else { run }
        };
        let rest = match (trimmed(SURE), trimmed(DOUBTFUL)) {
            (sure, _) if sure.len() < run.len() => sure,
            (_, likely) if is_too_long => likely,
            _ => run,
        };
        let is_session =
            |column: &Candidate| column.numbers().minmax().into_option() == Some((1, 2));
        if rest.len() == run.len()
            && length.is_none()
            && run.len() > FEWEST_LEFT
            && self.rows.len() > 2
            && is_session(&run[0])
            && !run[1..].iter().any(is_session)
        {
            let (whole, rest) = (group(run), group(&run[1..]));
            bail!(Columns => "column {} holds only 1 and 2, so the draw could be {whole} or {rest}: name one", run[0].cells);
        }
        let markers = group(run).0.into_iter().filter(|column| !group(rest).0.contains(column));
        left_out.add(&markers.collect_vec(), "too regular to be drawn");
        Ok(rest)
    }

    fn split(&self, run: &[Candidate]) -> Result<Vec<ColumnGroup>> {
        let mut columns = group(run).0;
        let place = |&column: &usize| self.frame.name(column).chars().rfind(char::is_ascii_digit);
        let places: Vec<char> =
            columns.iter().map(place).collect::<Option<_>>().unwrap_or_default();
        // Headers such as `N3, N2, N1` give the order, and `1, 2, 3, 1, 2, 3` the length.
        let per_draw = places.iter().unique().count();
        let is_placed = per_draw == columns.len();
        let repeats = per_draw > 1 && places.chunks(per_draw).all_equal();
        if is_placed {
            columns.sort_by_key(place);
        }
        let length = match self.wanted.or(self.named) {
            _ if is_placed || repeats => per_draw,
            length => length.unwrap_or(columns.len()),
        };
        let (whole, count) = (ColumnGroup(columns.clone()), columns.len());
        let part =
            |start: usize, length: usize| ColumnGroup(columns[start..start + length].to_vec());
        if count < 2 {
            Ok(Vec::new())
        } else if count == length + 1 && self.named == Some(length) {
            // The game's own name says that the last one is a bonus digit.
            Ok(vec![part(0, length)])
        } else if (count, length) == (6, 6) && !is_placed && self.wanted.or(self.named).is_none() {
            bail!(Columns => "the draws could be one in {whole} or two in {},{}: name one of those", part(0, 3), part(3, 3));
        } else if count.is_multiple_of(length) && length <= Digits::MOST {
            Ok(columns.chunks(length).map(|draw| ColumnGroup(draw.to_vec())).collect())
        } else if count < length {
            Ok(vec![whole])
        } else {
            let length = if length > Digits::MOST { FEWEST_LEFT } else { length };
            let (first, last) = (part(0, length), part(count - length, length));
            bail!(Columns => "columns {whole} all hold digits, so the draw could be {first} or {last}: name the columns of the draw");
        }
    }
}

fn group(run: &[Candidate]) -> ColumnGroup {
    ColumnGroup(run.iter().map(|column| column.cells.first()).collect())
}
