//! Columns that follow from a draw, such as its sum or its highest digit. They are never a game.

use std::cmp::Reverse;

use itertools::Itertools;

use super::column::{Column, Sample};
use crate::digits::Digits;
use crate::read::ColumnGroup;

/// A digit agrees with one of the [`FIGURES`] by chance in about one row in ten, and there are some
/// twenty figures, so it takes this many rows to rule chance out. A longer number takes fewer.
const ROWS_FOR_A_DIGIT: usize = 4;
const ROWS_FOR_A_NUMBER: usize = 3;
/// More rows than this add nothing to the evidence.
const ROWS: usize = 200;

type Figure = fn(&[u32]) -> u32;

fn count(digits: &[u32], test: fn(u32) -> bool) -> u32 {
    digits.iter().filter(|&&digit| test(digit)).count() as u32
}

fn number_of(digits: impl Iterator<Item = u32>) -> u32 {
    digits.fold(0, |number, digit| number * 10 + digit)
}

/// The digit at `place` once the digits are sorted. Past the end it is 10, which matches no digit.
fn in_order(digits: &[u32], place: usize) -> u32 {
    digits.iter().copied().sorted().nth(place).unwrap_or(10)
}

const SUM: &str = "the sum of the digits";
const IN_ORDER: &str = "the digits in order";
const COUNT: &str = "a count of some digits";

static FIGURES: &[(&str, Figure)] = &[
    (SUM, |digits| digits.iter().sum()),
    ("the root of the sum", |digits| {
        (digits.iter().sum::<u32>().max(1) - 1) % 9 + digits.iter().sum::<u32>().min(1)
    }),
    ("the last digit of the sum", |digits| digits.iter().sum::<u32>() % 10),
    ("the highest digit", |digits| in_order(digits, digits.len() - 1)),
    ("the lowest digit", |digits| in_order(digits, 0)),
    ("the highest digit less the lowest", |digits| {
        in_order(digits, digits.len() - 1) - in_order(digits, 0)
    }),
    (IN_ORDER, |digits| in_order(digits, 1)),
    (IN_ORDER, |digits| in_order(digits, 2)),
    (IN_ORDER, |digits| in_order(digits, 3)),
    (IN_ORDER, |digits| number_of(digits.iter().copied().sorted())),
    (IN_ORDER, |digits| number_of(digits.iter().copied().sorted().rev())),
    ("the digits backwards", |digits| number_of(digits.iter().copied().rev())),
    ("the mirror of the digits", |digits| number_of(digits.iter().map(|digit| (digit + 5) % 10))),
    ("the V-trac of the digits", |digits| number_of(digits.iter().map(|digit| digit % 5 + 1))),
    ("a pair of the digits", |digits| number_of(digits.iter().copied().take(2))),
    ("a pair of the digits", |digits| number_of(digits.iter().copied().skip(digits.len() - 2))),
    ("the product of the digits", |digits| digits.iter().product()),
    (COUNT, |digits| count(digits, |digit| digit % 2 == 1)),
    (COUNT, |digits| count(digits, |digit| digit % 2 == 0)),
    (COUNT, |digits| count(digits, |digit| digit >= 5)),
    (COUNT, |digits| count(digits, |digit| digit < 5)),
    (COUNT, |digits| digits.iter().unique().count() as u32),
];

/// The name of the figure of `draw` that `column` holds, if any. A column of single digits must
/// agree in `rows` rows.
fn figure(column: &Column, draw: &Column, rows: usize) -> Option<&'static str> {
    let length = draw.lengths.first().copied()?.min(Digits::MOST);
    if draw.cells.0.contains(&column.cells.first()) || column.repeats(draw) {
        return None;
    }
    let holds = |&&(name, figure): &&(&str, Figure)| {
        let least = match (name, column.holds_digits) {
            (SUM, false) if column.lengths == [2] => 1,
            (SUM, _) | (_, false) => ROWS_FOR_A_NUMBER,
            _ => rows,
        };
        column.mostly(draw, least, |value, number| {
            let digits = (0..length as u32).rev().map(|place| number / 10u32.pow(place) % 10);
            value == figure(&digits.collect_vec())
        })
    };
    FIGURES.iter().find(holds).map(|figure| figure.0)
}

/// The columns that follow from others, each with what it holds. Statistics also follow from each
/// other, so the draw is the one from which the most follow.
pub(super) fn among(columns: &[Column], sample: Sample) -> Vec<(usize, &'static str)> {
    let rows = sample.rows.iter().step_by((sample.rows.len() / ROWS) | 1).copied().collect_vec();
    let briefly = |cells| Column::new(cells, Sample { rows: &rows, wanted: None, ..sample });
    let open = columns.iter().map(|column| briefly(column.cells.clone()));
    let open = open.filter(Column::has_numbers).collect_vec();
    let digits = open.iter().filter(|it| it.holds_digits).map(|it| it.cells.first()).collect_vec();
    let runs = (2..=Digits::MOST).flat_map(|length| digits.windows(length));
    let runs = runs.filter(|run| run[run.len() - 1] - run[0] < run.len());
    let runs = runs.map(|run| briefly(ColumnGroup(run.to_vec()))).collect_vec();
    let following = |draw: &Column| {
        let within = |rows| {
            let found = |it: &Column| Some((it.cells.first(), figure(it, draw, rows)?));
            open.iter().filter_map(found).collect_vec()
        };
        // Runs give many more possible draws, so they need one more row of evidence. In a very
        // short history, several columns that all agree are as good as more rows.
        match (draw.cells.0.len(), rows.len()) {
            (1, few @ ..ROWS_FOR_A_DIGIT) if within(few.max(2)).len() > 1 => within(few.max(2)),
            (cells, _) => within(ROWS_FOR_A_DIGIT + usize::from(cells > 1)),
        }
    };
    let draws = open.iter().filter(|column| !column.holds_digits).chain(&runs);
    let draws = draws.map(|draw| (&draw.cells.0, following(draw)));
    let (mut gone, mut kept) = (Vec::<(usize, &str)>::new(), Vec::new());
    for (draw, mut derived) in draws.sorted_by_key(|found| Reverse(found.1.len())) {
        derived.retain(|(at, _)| !kept.contains(at) && !gone.iter().any(|it| it.0 == *at));
        if !derived.is_empty() && !gone.iter().any(|it| draw.contains(&it.0)) {
            gone.extend(derived);
            kept.extend(draw.iter().copied());
        }
    }
    gone
}
