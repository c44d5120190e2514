//! What one cell of a draw file holds.

use itertools::Itertools;

use crate::read::text::plain_text;
use crate::read::{ColumnGroup, Row};

const BRACKETS: [char; 6] = ['[', ']', '(', ')', '{', '}'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Value {
    Blank,
    /// A whole number, and how many digits it was written with.
    Plain {
        number: u32,
        length: u8,
    },
    /// `0-4-6`, whose length is certain.
    Separated {
        number: u32,
        length: u8,
    },
    Other,
}

impl Value {
    pub(super) fn of(cell: &str) -> Self {
        let plain = |(number, length)| Self::Plain { number, length };
        if let Some(found) = digits(cell.bytes()) {
            return plain(found);
        }
        // Spreadsheets protect zeros with '012 or ="012".
        let cell = plain_text(cell);
        let cell = cell.trim_matches(['\'', '"', '=', ' ']);
        if cell.chars().all(|c| c == '-' || c == '–') {
            return Self::Blank;
        }
        if let Some(draw) = without_bonus(cell) {
            Self::of(draw)
        } else if cell.contains(char::is_alphabetic) && spreadsheet_number(cell).is_none() {
            // Among words, as in `Day: 0,4,6` or `0-4-6 FB 1`, only separated digits are a draw.
            let parts = cell.split(|c: char| c.is_alphabetic() || c == ':');
            let draws = parts
                .filter_map(separated)
                .filter(|draw| matches!(draw, Self::Separated { length: 3.., .. }));
            draws.exactly_one().unwrap_or(Self::Other)
        } else if cell.starts_with(BRACKETS) || cell.ends_with(BRACKETS) {
            let inside = cell.trim_matches(|c| BRACKETS.contains(&c) || "'\" ".contains(c));
            let whole =
                digits(inside.bytes()).map(plain).or(inside.is_empty().then_some(Self::Blank));
            whole.or_else(|| one_draw(inside)).unwrap_or(Self::Other)
        } else if !cell.starts_with(|c: char| c.is_ascii_digit()) {
            Self::Other
        } else {
            let whole = digits(cell.bytes()).or_else(|| spreadsheet_number(cell));
            whole.map(plain).or_else(|| one_draw(cell)).unwrap_or(Self::Other)
        }
    }

    /// The draw in one cell of a row, or in a cell for each digit.
    pub(super) fn in_group(group: &ColumnGroup, row: Row) -> Self {
        if let [column] = group.0[..] {
            return Self::of(row.get(column));
        }
        let (mut number, mut length) = (0, 0);
        for (place, &column) in (0..).zip(&group.0) {
            match Self::of(row.get(column)) {
                Self::Plain { number: digit @ ..10, .. } if place == length => {
                    (number, length) = (number * 10 + digit, length + 1);
                }
                Self::Blank => {}
                _ => return Self::Other,
            }
        }
        if length == 0 { Self::Blank } else { Self::Separated { number, length } }
    }

    /// Drops the last of separated digits, if there is one more than `full`.
    pub(super) fn cut_to(self, full: usize) -> Self {
        match self {
            Self::Separated { number, length } if usize::from(length) == full + 1 => {
                Self::Separated { number: number / 10, length: length - 1 }
            }
            other => other,
        }
    }

    /// Its number and its length, however it was written.
    pub(super) fn written(self) -> Option<(u32, usize)> {
        match self {
            Self::Plain { number, length } | Self::Separated { number, length } => {
                Some((number, length.into()))
            }
            _ => None,
        }
    }

    /// Whether it starts with a zero that a spreadsheet would have dropped.
    pub(super) fn keeps_a_zero(self) -> bool {
        matches!(self, Self::Plain { number, length: length @ 2.. } if number < 10u32.pow(u32::from(length) - 1))
    }

    pub(super) fn number(self) -> Option<u32> {
        match self {
            Self::Plain { number, .. } => Some(number),
            _ => None,
        }
    }
}

/// The draw of `7-0-5 + 9` or `705 (9)`, which end in a bonus digit.
pub(super) fn without_bonus(cell: &str) -> Option<&str> {
    let (draw, bonus) = cell.split_once(['+', '('])?;
    let is_draw = draw.len() > 2 && !draw.contains(char::is_alphabetic);
    (is_draw && bonus.trim_matches([' ', ')']).len() == 1).then(|| draw.trim_end())
}

pub(super) fn holds_numbers(cell: &str) -> bool {
    Value::of(cell).written().is_some() || several(cell).is_some()
}

/// The draws of a cell that lists several: `0475|7628`, `[475, 7628]` or `4-0-7, 1-2-3`.
pub(super) fn several(cell: &str) -> Option<Vec<Value>> {
    let cell = plain_text(cell);
    let inside = cell.trim_matches(|c| BRACKETS.contains(&c) || c == ' ');
    let split = |mark: &str| {
        let values = inside.split(mark).map(|part| Value::of(part.trim_matches([' ', ',', '\n'])));
        let values = values.filter(|&value| value != Value::Blank).collect_vec();
        let lengths: Vec<usize> =
            values.iter().map(|value| Some(value.written()?.1)).collect::<Option<_>>()?;
        // Without brackets or bars, uneven numbers are more likely a date or an amount.
        let is_sure = mark == "|" || inside.len() < cell.trim().len();
        let is_even = lengths.iter().all_equal() || is_sure;
        // `407,052` alone reads as one number, but within a longer list it is two.
        let is_flat = !inside
            .split(mark)
            .any(|part| Value::of(part).number().is_some() && part.trim().contains([',', ' ']));
        (inside.contains(mark) && is_even && is_flat && lengths.iter().max() > Some(&1))
            .then_some(values)
    };
    inside
        .starts_with(|c: char| c.is_ascii_digit() || "'\"-".contains(c))
        .then(|| MARKS.into_iter().find_map(split))?
}

/// Whether a cell's list may be of draws of this length. One- and two-digit numbers are otherwise a
/// lotto draw.
pub(super) fn are_draws(list: &[Value], length: Option<usize>) -> bool {
    list.iter().filter_map(|value| value.written()).any(|value| value.1 > 2 || length == Some(2))
}

/// What may stand between the draws in a cell, the strongest first.
const MARKS: [&str; 7] = ["]", "|", ";", "\n", "/", ",", " "];

/// Reads separated digits as one draw, unless they fall into groups that are each a draw.
fn one_draw(text: &str) -> Option<Value> {
    let is_grouped = |mark: &&str| {
        let lengths = text.split(mark).map(|part| Some(separated(part)?.written()?.1));
        text.contains(mark) && matches!({ lengths }.all_equal_value(), Ok(Some(3..)))
    };
    separated(text).filter(|draw| {
        draw.written().is_some_and(|draw| draw.1 < 6) || !MARKS.iter().any(is_grouped)
    })
}

fn separated(text: &str) -> Option<Value> {
    let pieces = text
        .split(|c| " -–,;/|.\n'\"".contains(c) || BRACKETS.contains(&c))
        .filter(|p| !p.is_empty());
    let (number, length) = digits(pieces.map(lone_digit))?;
    (length > 1).then_some(Value::Separated { number, length })
}

fn digits(bytes: impl Iterator<Item = u8>) -> Option<(u32, u8)> {
    let (mut number, mut length) = (0, 0);
    for byte in bytes {
        if !byte.is_ascii_digit() || length == 9 {
            return None;
        }
        (number, length) = (number * 10 + u32::from(byte - b'0'), length + 1);
    }
    (length > 0).then_some((number, length))
}

/// The digit of `4` or `04`; for anything else a byte that is no digit.
fn lone_digit(piece: &str) -> u8 {
    match *piece.as_bytes() {
        [digit] | [b'0', digit] => digit,
        _ => b'?',
    }
}

/// `5,081`, `5081.0` or `5.081E+03`.
fn spreadsheet_number(cell: &str) -> Option<(u32, u8)> {
    if cell.contains(['e', 'E']) {
        let number: f64 = cell.replace(',', ".").parse().ok()?;
        return digits(number.to_string().bytes());
    }
    let (whole, rest) = cell.split_once([',', '.', ' ', '\''])?;
    if rest.len() == 3 && whole.len() <= 3 && !whole.starts_with('0') {
        return digits(whole.bytes().chain(rest.bytes()));
    }
    let has_point = matches!(cell.as_bytes()[whole.len()], b'.' | b',');
    (has_point && matches!(rest, "0" | "00")).then(|| digits(whole.bytes())).flatten()
}
