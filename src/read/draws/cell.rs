//! What one cell of a history holds.

use itertools::Itertools;

use crate::read::remarks::is_an_error;
use crate::read::text::plain_text;
use crate::read::{ColumnGroup, Row};

const BRACKETS: [char; 6] = ['[', ']', '(', ')', '{', '}'];
/// What may stand between the draws in a cell, the strongest first.
const MARKS: [char; 7] = [']', '|', ';', '\n', '/', ',', ' '];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Number {
    pub(super) value: u32,
    /// How many digits it was written with.
    pub(super) length: usize,
    /// Whether its digits stand apart, as in `0-4-6`, so that its length is certain.
    pub(super) is_apart: bool,
}

impl Number {
    fn of(digits: impl Iterator<Item = u8>, is_apart: bool) -> Option<Self> {
        let (mut value, mut length) = (0, 0);
        for digit in digits {
            if !digit.is_ascii_digit() || length == 9 {
                return None;
            }
            (value, length) = (value * 10 + u32::from(digit - b'0'), length + 1);
        }
        (length > 0).then_some(Self { value, length, is_apart })
    }

    /// Whether it starts with a zero that a spreadsheet would have dropped.
    pub(super) fn keeps_a_zero(self) -> bool {
        !self.is_apart && self.length > 1 && self.value < 10u32.pow(self.length as u32 - 1)
    }

    /// Drops the last of its digits, if they stand apart and there is one more than `full`.
    pub(super) fn cut_to(self, full: usize) -> Self {
        let has_one_more = self.is_apart && self.length == full + 1;
        if has_one_more { Self { value: self.value / 10, length: full, ..self } } else { self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Value {
    Blank,
    /// A formula's error, which could stand for any value.
    Failed,
    Number(Number),
    Other,
}

impl Value {
    pub(super) fn of(cell: &str) -> Self {
        if let Some(number) = Number::of(cell.bytes(), false) {
            return Self::Number(number);
        }
        let cell = plain_text(cell);
        // Spreadsheets protect zeros with '012 or ="012".
        let cell = cell.trim_matches(['\'', '"', '=', ' ']);
        let cell = without_bonus(cell).unwrap_or(cell);
        let inside = cell.trim_matches(|c| BRACKETS.contains(&c) || "'\" ".contains(c));
        if inside.chars().all(|c| c == '-' || c == '–') {
            return Self::Blank;
        } else if is_an_error(cell) {
            return Self::Failed;
        }
        let whole = Number::of(inside.bytes(), false).or_else(|| spreadsheet_number(cell));
        whole.or_else(|| one_draw(inside)).map_or(Self::Other, Self::Number)
    }

    /// The draw in one cell of a row, or in a cell for each digit.
    pub(super) fn in_group(group: &ColumnGroup, row: Row) -> Self {
        if let [column] = group.0[..] {
            return Self::of(row.get(column));
        }
        let (mut value, mut length) = (0, 0);
        for (place, &column) in group.0.iter().enumerate() {
            let cell = Self::of(row.get(column));
            match (cell, cell.whole()) {
                (_, Some(digit @ ..10)) if place == length && length < 9 => {
                    (value, length) = (value * 10 + digit, length + 1);
                }
                (Self::Blank, _) => {}
                (Self::Failed, _) => return cell,
                _ => return Self::Other,
            }
        }
        if length == 0 {
            Self::Blank
        } else {
            Self::Number(Number { value, length, is_apart: true })
        }
    }

    pub(super) fn number(self) -> Option<Number> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }

    /// Its value, if it is written as one whole number.
    pub(super) fn whole(self) -> Option<u32> {
        self.number().filter(|number| !number.is_apart).map(|number| number.value)
    }
}

/// The draw of `7-0-5 + 9` or `705 (9)`, which end in a bonus digit.
pub(super) fn without_bonus(cell: &str) -> Option<&str> {
    let (draw, bonus) = cell.split_once(['+', '('])?;
    let is_draw = draw.len() > 2 && !draw.contains(char::is_alphabetic);
    (is_draw && bonus.trim_matches([' ', ')']).len() == 1).then(|| draw.trim_end())
}

pub(super) fn holds_numbers(cell: &str) -> bool {
    matches!(Value::of(cell), Value::Number(_) | Value::Failed) || several(cell, Some(2)).is_some()
}

/// The draws of a cell that lists several: `0475|7628`, `[475, 7628]` or `4-0-7, 1-2-3`. Short
/// numbers are lotto balls, unless the game's `length` is two.
pub(super) fn several(cell: &str, length: Option<usize>) -> Option<Vec<Number>> {
    let cell = plain_text(cell);
    let inside = cell.trim_matches(|c| BRACKETS.contains(&c) || c == ' ');
    let split = |mark: char| {
        let mut numbers = Vec::new();
        for part in inside.split(mark).map(|part| part.trim_matches([' ', ',', '\n'])) {
            match Value::of(part) {
                Value::Blank => {}
                // `407,052` alone reads as one number, but within a longer list it is two.
                Value::Number(it) if it.is_apart || !part.contains([',', ' ']) => numbers.push(it),
                _ => return None,
            }
        }
        // Without brackets or bars, uneven numbers are more likely a date or an amount.
        let is_sure = mark == '|' || inside.len() < cell.trim().len();
        let (shortest, longest) = numbers.iter().map(|it| it.length).minmax().into_option()?;
        (longest > 1 && (is_sure || shortest == longest)).then_some((longest, numbers))
    };
    let may_be_a_list = inside.starts_with(|c: char| c.is_ascii_digit() || "'\"-".contains(c));
    let mut marks = MARKS.into_iter().filter(|&mark| may_be_a_list && inside.contains(mark));
    let (longest, numbers) = marks.find_map(split)?;
    (longest > 2 || length == Some(2)).then_some(numbers)
}

/// Reads digits that stand apart as one draw, unless they fall into groups that are each a draw.
fn one_draw(text: &str) -> Option<Number> {
    if text.contains(char::is_alphabetic) {
        // Such as `Day: 0,4,6` or `0-4-6 FB 1`.
        let draws = text.split(|c: char| c.is_alphabetic() || c == ':').filter_map(apart);
        return draws.filter(|draw| draw.length > 2).exactly_one().ok();
    }
    let is_grouped = |&mark: &char| {
        let mut lengths = text.split(mark).map(|part| Some(apart(part)?.length));
        text.contains(mark) && matches!(lengths.all_equal_value(), Ok(Some(3..)))
    };
    let draw = apart(text).filter(|_| text.starts_with(|c: char| c.is_ascii_digit()));
    draw.filter(|draw| draw.length < 6 || !MARKS.iter().any(is_grouped))
}

fn apart(text: &str) -> Option<Number> {
    let pieces = text.split(|c| " -–,;/|.\n'\"".contains(c) || BRACKETS.contains(&c));
    let digits = pieces.filter_map(|piece| match *piece.as_bytes() {
        [] => None,
        [digit] | [b'0', digit] => Some(digit),
        _ => Some(b'?'),
    });
    Number::of(digits, true).filter(|number| number.length > 1)
}

/// `5,081`, `5081.0` or `5.081E+03`.
fn spreadsheet_number(cell: &str) -> Option<Number> {
    if cell.contains(['e', 'E']) {
        let number: f64 = cell.replace(',', ".").parse().ok()?;
        return Number::of(number.to_string().bytes(), false);
    }
    let (whole, rest) = cell.split_once([',', '.', ' ', '\''])?;
    if rest.len() == 3 && (1..=3).contains(&whole.len()) && !whole.starts_with('0') {
        return Number::of(whole.bytes().chain(rest.bytes()), false);
    }
    let has_point = matches!(cell.as_bytes()[whole.len()], b'.' | b',');
    Number::of(whole.bytes(), false).filter(|_| has_point && matches!(rest, "0" | "00"))
}
