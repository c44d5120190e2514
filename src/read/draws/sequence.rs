//! Puts the numbers of a history in the order of time, and gathers those of one draw.

use itertools::Itertools;
use jiff::civil::Date;

use super::rows::Rows;
use super::tiers::Tiers;
use crate::read::date::time_in;
use crate::read::{ColumnList, Frame, Row, SAMPLE, WIDEST};

/// Where a number stands in a history.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct DrawPlace {
    /// Counted from the oldest draw.
    pub(crate) draw: u32,
    /// In 4D, which prize it won. Otherwise 0.
    pub(crate) tier: u8,
}

pub(super) struct Sequence {
    tiers: Option<Tiers>,
    /// Whether the latest row is at the top, if its dates or its rounds show that.
    falls: Option<bool>,
    has_rounds: bool,
    /// The column that gives each row's time of day.
    clock: Option<usize>,
    /// Otherwise each column of draws has the time that its header gives.
    minutes: Vec<u16>,
    /// For each number: its row's place in the table, its minute of the day, and its tier.
    numbers: Vec<(u32, u16, u8)>,
}

impl Sequence {
    pub(super) fn new(
        rows: &Rows,
        frame: &Frame,
        columns: &ColumnList,
        tiers: Option<Tiers>,
    ) -> Self {
        let top = frame.body().take(SAMPLE).collect_vec();
        let mut others = (0..WIDEST).filter(|&at| !columns.has(at));
        let by_rounds = others.clone().find_map(|at| rounds_fall(&top, at));
        let falls = falling(rows.iter().filter_map(|row| row.1)).or(by_rounds);
        let clock = others.find(|&at| !top.iter().map(|row| minute_of(row.get(at))).all_equal());
        let minutes = columns.0.iter().map(|it| minute_of(frame.name(it.first()))).collect();
        let numbers = Vec::with_capacity(rows.len());
        Self { tiers, falls, has_rounds: by_rounds.is_some(), clock, minutes, numbers }
    }

    /// `column` counts among the columns of draws, and `within` among the numbers of its cell.
    pub(super) fn push(&mut self, row: Row, column: usize, within: usize) {
        let (minute, tier) = match (&self.tiers, self.clock) {
            (Some(tiers), _) => (0, tiers.of(row, column, within)),
            (None, Some(at)) => (minute_of(row.get(at)), 0),
            (None, None) => (self.minutes[column], 0),
        };
        self.numbers.push((row.at as u32, minute, tier));
    }

    /// A place for each of the `draws`, and what had to be assumed about their order.
    pub(super) fn places(
        self,
        draws: &[(Option<Date>, usize)],
    ) -> (Vec<DrawPlace>, Option<&'static str>) {
        let number = |at: &u32| self.numbers[*at as usize];
        let moment = |at: &u32| draws[*at as usize].0.map(|day| (day, number(at).1));
        // Most files are in order already, or in reverse, so these sorts have little to do.
        let mut order = (0..draws.len() as u32).collect_vec();
        if self.falls == Some(true) {
            order.reverse();
        }
        for row in order.chunk_by_mut(|a, b| number(a).0 == number(b).0) {
            row.sort_unstable_by_key(|at| (number(at).1, *at));
        }
        order.sort_by_key(moment);
        let is_one_draw = |a: &u32, b: &u32| match self.tiers {
            Some(Tiers::OnRows(_)) => moment(a) == moment(b),
            Some(_) => moment(a) == moment(b) && number(a).0 == number(b).0,
            None => false,
        };
        let mut places = vec![DrawPlace::default(); draws.len()];
        for (draw, same) in (0..).zip(order.chunk_by(is_one_draw)) {
            same.iter()
                .for_each(|at| places[*at as usize] = DrawPlace { draw, tier: number(at).2 });
        }
        let is_tied = order.iter().tuple_windows().any(|(a, b)| {
            moment(a) == moment(b) && number(a).0 != number(b).0 && !is_one_draw(a, b)
        });
        let assumed = match (self.falls, draws.iter().any(|draw| draw.0.is_some())) {
            _ if !is_tied || self.has_rounds => None,
            (None, false) => {
                Some("it has no dates or rounds, so its last row is taken for the latest draw")
            }
            (Some(true), true) => {
                Some("it gives no times of day, so a day's top row is taken for its latest draw")
            }
            _ => None,
        };
        (places, assumed)
    }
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
fn minute_of(name: &str) -> u16 {
    let lower = name.to_ascii_lowercase();
    // `United` has those letters too.
    let is_nite = lower.split(|c: char| !c.is_alphabetic()).any(|word| word == "nite");
    let (hour, minute) = match lower.as_str() {
        it if it.contains("night") || is_nite || it == "n" => (22, 0),
        it if it.contains("evening") || matches!(it, "eve" | "e" | "pm") => (18, 0),
        it if it.contains("morning") => (9, 0),
        _ => time_in(name).map_or((12, 0), |time| (time.hour(), time.minute())),
    };
    hour as u16 * 60 + minute as u16
}
