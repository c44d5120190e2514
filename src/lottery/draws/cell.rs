//! What one cell of a draw file holds.

use itertools::Itertools;

use crate::io::text::plain_text;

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
        if let Some((draw, bonus)) = cell.split_once(['+', '('])
            && draw.len() > 2
            && !draw.contains(char::is_alphabetic)
            && bonus.trim_matches([' ', ')']).len() == 1
        {
            // `7-0-5 + 9` and `705 (9)` end in a bonus digit.
            Self::of(draw.trim_end())
        } else if cell.contains(char::is_alphabetic) && spreadsheet_number(cell).is_none() {
            // Among words, as in `Day: 0,4,6` or `0-4-6 FB 1`, only separated digits are a draw.
            let parts = cell.split(|c: char| c.is_alphabetic() || c == ':');
            let draws = parts
                .filter_map(separated)
                .filter(|draw| matches!(draw, Self::Separated { length: 3.., .. }));
            draws.exactly_one().unwrap_or(Self::Other)
        } else if !cell.starts_with(|c: char| c.is_ascii_digit()) {
            Self::Other
        } else {
            let whole = digits(cell.bytes()).or_else(|| spreadsheet_number(cell));
            whole.map(plain).or_else(|| separated(cell)).unwrap_or(Self::Other)
        }
    }

    pub(super) fn number(self) -> Option<u32> {
        match self {
            Self::Plain { number, .. } => Some(number),
            _ => None,
        }
    }
}

fn separated(text: &str) -> Option<Value> {
    let pieces = text.split([' ', '-', '–', ',', ';', '/', '|', '.']).filter(|p| !p.is_empty());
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

/// The length that a name such as `Pick 3` or `DAILY4` gives its game.
pub(super) fn named_length(text: &str) -> Option<usize> {
    let text = text.to_lowercase();
    ["pick", "daily", "cash", "win", "play", "dc", "lucky"].iter().find_map(|word| {
        text.match_indices(word).find_map(|(at, _)| {
            let rest = text[at + word.len()..].trim_start_matches([' ', '-', '_']).as_bytes();
            let alone = !rest.get(1).is_some_and(u8::is_ascii_digit);
            rest.first()
                .filter(|digit| alone && (b'2'..=b'6').contains(digit))
                .map(|d| usize::from(d - b'0'))
        })
    })
}
