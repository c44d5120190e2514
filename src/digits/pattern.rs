//! The pattern language: `[0-4]xE`, `ABBA`, `1-2-3`.

use std::fmt;
use std::ops::Range;

use itertools::Itertools;

use super::{DigitSet, Digits};
use crate::error::{Error, Result, bail};
use crate::io::format::is_digits;
use crate::io::show::{counted, quoted};
use crate::named::stored_as_text;

const LETTERS: [(char, DigitSet); 5] = [
    ('x', DigitSet::ALL),
    ('E', DigitSet::EVEN),
    ('O', DigitSet::ODD),
    ('L', DigitSet::LOW),
    ('H', DigitSet::HIGH),
];

/// What one position matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Slot {
    Set(DigitSet),
    /// A letter from A (0) to D (3): one letter, one digit; different letters, different digits.
    Shape(u8),
}

impl Slot {
    pub(crate) const ANY: Self = Self::Set(DigitSet::ALL);

    pub(crate) fn digits(self) -> DigitSet {
        match self {
            Self::Set(set) => set,
            Self::Shape(_) => DigitSet::ALL,
        }
    }

    /// The digit that it stands for, if it allows only one.
    pub(crate) fn only_digit(self) -> Option<usize> {
        self.digits().digits().exactly_one().ok()
    }

    fn from_char(c: char) -> Option<Self> {
        match c.to_ascii_uppercase() {
            digit @ '0'..='9' => Some(Self::Set(DigitSet::only(digit as usize - '0' as usize))),
            letter @ 'A'..='D' => Some(Self::Shape(letter as u8 - b'A')),
            'X' | '?' | '*' | 'R' => Some(Self::ANY),
            letter => {
                LETTERS.iter().find(|named| named.0 == letter).map(|named| Self::Set(named.1))
            }
        }
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let set = match *self {
            Self::Shape(letter) => return write!(f, "{}", char::from(b'A' + letter)),
            Self::Set(set) => set,
        };
        // Low and high are clearer as ranges.
        if let Some((letter, _)) = LETTERS[..3].iter().find(|named| named.1 == set) {
            return write!(f, "{letter}");
        }
        match set.digits().collect_vec()[..] {
            [digit] => write!(f, "{digit}"),
            [low, .., high] if set.len() == high - low + 1 && (4..=8).contains(&set.len()) => {
                write!(f, "[{low}-{high}]")
            }
            ref digits if digits.len() > 6 => write!(f, "[^{}]", set.complement()),
            _ => write!(f, "[{set}]"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pattern {
    /// The slots beyond `digits` match anything.
    slots: [Slot; Digits::MOST],
    digits: Digits,
}

impl Pattern {
    pub(crate) fn any(digits: Digits) -> Self {
        Self { slots: [Slot::ANY; _], digits }
    }

    /// The pattern that only this number matches.
    pub(crate) fn exactly(digits: Digits, mut number: usize) -> Self {
        let mut pattern = Self::any(digits);
        for position in (0..digits.get()).rev() {
            pattern.set(position, DigitSet::only(number % 10));
            number /= 10;
        }
        pattern
    }

    pub(crate) fn new(slots: &[Slot]) -> Result<Self> {
        let mut pattern = Self::any(Digits::new(slots.len())?);
        pattern.slots[..slots.len()].copy_from_slice(slots);
        Ok(pattern)
    }

    pub(crate) fn digits(&self) -> Digits {
        self.digits
    }

    pub(crate) fn slots(&self) -> &[Slot] {
        &self.slots[..self.digits.get()]
    }

    /// The number that it stands for, if it matches only one.
    pub(crate) fn number(&self) -> Option<usize> {
        self.slots().iter().try_fold(0, |number, slot| Some(number * 10 + slot.only_digit()?))
    }

    pub(crate) fn set(&mut self, position: usize, digits: DigitSet) {
        self.slots[position] = Slot::Set(digits);
    }

    /// The pattern cut short, or padded with `x`, to the length `digits`.
    pub(crate) fn resized(mut self, digits: Digits) -> Self {
        self.slots[digits.get()..].fill(Slot::ANY);
        Self { digits, ..self }
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.slots().iter().try_for_each(|slot| slot.fmt(f))
    }
}

stored_as_text!(Pattern, ToString::to_string, |text| Pattern::new(&parse_slots(text)?));

/// A number's slots, after the zeros that it lacks to have `digits`.
pub(crate) fn with_zeros(slots: &[Slot], digits: Digits) -> Vec<Slot> {
    let zeros = (slots.len()..digits.get()).map(|_| Slot::Set(DigitSet::only(0)));
    zeros.chain(slots.iter().copied()).collect()
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

/// Reads patterns set apart by spaces or commas. They must all have one length: `digits`, if given.
pub(crate) fn parse_line(text: &str, mut digits: Option<Digits>) -> Result<Vec<Pattern>> {
    refuse_balls(text)?;
    // Each word's place, its slots, and whether it is still gathering lone positions: `1 2 3`.
    let mut found: Vec<(Range<usize>, Vec<Slot>, bool)> = Vec::new();
    for span in words(text, is_gap) {
        let slots = parse_slots(&text[span.clone()]).map_err(|e| e.within(text, span.start))?;
        let lone = slots.len() == 1;
        match found.last_mut() {
            Some((place, gathered, true))
                if lone && !text[place.end..span.start].contains(", ") =>
            {
                place.end = span.end;
                gathered.extend(slots);
            }
            _ => found.push((span, slots, lone)),
        }
    }
    let pattern = |(span, slots, _): (Range<usize>, Vec<Slot>, bool)| {
        let has =
            format!("{} has {}", quoted(&text[span.clone()]), counted(slots.len(), "position"));
        let Ok(pattern) = Pattern::new(&slots) else {
            return Err(Error::at(text, span, format!("{has}: a number has 2 to 6 digits")));
        };
        match *digits.get_or_insert(pattern.digits) {
            wanted if wanted == pattern.digits => Ok(pattern),
            wanted => Err(Error::at(text, span, format!("{has}: this game needs {wanted}"))),
        }
    };
    found.into_iter().map(pattern).collect()
}

/// Refuses `1 9 14 26`, whose lone digits would otherwise join into a number that nobody meant.
pub(crate) fn refuse_balls(text: &str) -> Result<()> {
    let numbers = |text| str::split(text, is_gap).filter(|word| !word.is_empty()).collect_vec();
    let are_balls = |text| {
        let balls = numbers(text);
        balls.iter().all(|ball| ball.len() <= 2 && is_digits(ball))
            && !balls.iter().map(|ball| ball.len()).all_equal()
    };
    // In `1 2, 34` the comma shows that the lone digits belong together.
    let are_apart = text.split(", ").all(|part| numbers(part).len() < 2);
    let found = if are_apart {
        Some(text).filter(|&all| are_balls(all))
    } else {
        text.split(", ").find(|&part| are_balls(part))
    };
    let Some(balls) = found.map(numbers) else { return Ok(()) };
    let (size, balls) = ((balls.len() - 1).min(6), balls.iter().take(20).join(" "));
    bail!(
        "{balls} look like lotto balls, and this is for digit games such as Pick 3. For every ticket \
         of {size}, run: kombo choose {size} {balls}. See also kombo lotto and kombo wheel"
    )
}

/// The stretches between gaps. Nothing inside brackets is a gap.
pub(crate) fn words(text: &str, is_gap: impl Fn(char) -> bool) -> Vec<Range<usize>> {
    let (mut words, mut start, mut inside) = (Vec::new(), 0, false);
    for (at, c) in text.char_indices() {
        inside = (inside || c == '[') && c != ']';
        if !inside && is_gap(c) {
            words.push(start..at);
            start = at + c.len_utf8();
        }
    }
    words.push(start..text.len());
    words.retain(|word| !word.is_empty());
    words
}

pub(crate) fn parse_slots(word: &str) -> Result<Vec<Slot>> {
    let (mut slots, mut dashes, mut at) = (Vec::new(), Vec::new(), 0);
    while let Some(c) = word[at..].chars().next() {
        let mut end = at + c.len_utf8();
        if c == '[' {
            let Some(length) = word[end..].find(']') else {
                return Err(Error::at(
                    word,
                    at..word.len(),
                    "this set is not closed: end it with ]",
                ));
            };
            let set = DigitSet::parse(&word[end..end + length]);
            slots.push(Slot::Set(set.map_err(|error| error.within(word, end))?));
            end += length + 1;
        } else if c == '-' || c == '–' {
            dashes.push((at..end, slots.len()));
        } else {
            slots.push(Slot::from_char(c).ok_or_else(|| {
                let cure = "use a digit, x, E, O, L, H, A to D, or a set like [0-4]";
                let message = format!("{} is not in a pattern: {cure}", quoted(&c.to_string()));
                Error::at(word, at..end, message)
            })?);
        }
        at = end;
    }
    // `10-15` is not the number 1015.
    match dashes.first() {
        Some((dash, _)) if slots.len() < 2 || !dashes.iter().map(|d| d.1).eq(1..slots.len()) => {
            Err(Error::at(
                word,
                dash.clone(),
                "a dash goes between every two positions, as in 1-2-3",
            ))
        }
        _ => Ok(slots),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn to_text(text: &str) -> String {
        parse_line(text, None).unwrap().iter().join(" ")
    }

    #[test]
    fn forms_of_one_pattern_are_equal() {
        assert_eq!(
            to_text("1-2-3, 4 5 6, 7?* r[^0]e [0-4][2-6][1,3]"),
            "123 456 7xx x[^0]E [0-4][2-6][13]"
        );
        assert_eq!(to_text("1,2,3"), "123");
    }

    #[test]
    fn every_set_reads_back() {
        for digits in (0..10).powerset().skip(1) {
            let mut pattern = Pattern::any(Digits::THREE);
            pattern.set(1, digits.into_iter().fold(DigitSet::NONE, DigitSet::toggled));
            assert_eq!(parse_line(&pattern.to_string(), None).unwrap(), [pattern]);
        }
    }

    #[test]
    fn errors_point_at_the_fault() {
        for (text, fault) in
            [("12x 1234", "1234"), ("1[5-2]x", "5-2"), ("12é", "é"), ("10-15", "-")]
        {
            let Err(Error::At { span, .. }) = parse_line(text, None) else { panic!("{text}") };
            assert_eq!(&text[span], fault);
        }
    }
}
