//! The set of numbers that match some patterns, or pass a test.

use super::number::{DigitSet, Digits};
use super::pattern::{Pattern, Slot};
use crate::error::Result;
use crate::progress::Progress;

/// For each ten numbers that differ only in their last digit, the last digits that match. A
/// pattern therefore costs one step for each ten numbers.
#[derive(Debug)]
pub(crate) struct Matches(Vec<DigitSet>);

impl Matches {
    pub(crate) fn of(digits: Digits, patterns: &[Pattern], progress: &Progress) -> Result<Self> {
        let mut tens = vec![DigitSet::NONE; digits.space() / 10];
        progress.start(patterns.len() as u64);
        for pattern in patterns {
            mark(pattern.slots(), Letters::FREE, &mut tens);
            progress.advance(1)?;
        }
        Ok(Self(tens))
    }

    pub(crate) fn passing(digits: Digits, test: impl Fn(usize) -> bool) -> Self {
        let last_digits = |tens: usize| {
            let passed = (0..10).filter(|digit| test(tens * 10 + digit));
            passed.fold(DigitSet::NONE, DigitSet::toggled)
        };
        Self((0..digits.space() / 10).map(last_digits).collect())
    }

    /// Sets `marks[n]` for each number n that matches.
    pub(super) fn mark(&self, marks: &mut [bool]) {
        for (marks, last) in marks.as_chunks_mut::<10>().0.iter_mut().zip(&self.0) {
            marks.iter_mut().enumerate().for_each(|(digit, mark)| *mark |= last.contains(digit));
        }
    }
}

/// The digits that each letter of a shape may still stand for.
#[derive(Clone, Copy)]
struct Letters([DigitSet; 4]);

impl Letters {
    const FREE: Self = Self([DigitSet::ALL; 4]);

    fn allowed(self, slot: Slot) -> DigitSet {
        match slot {
            Slot::Set(set) => set,
            Slot::Shape(letter) => self.0[usize::from(letter)],
        }
    }

    /// Once a letter stands for a digit, no other letter can.
    fn after(self, slot: Slot, digit: usize) -> Self {
        let Slot::Shape(letter) = slot else { return self };
        let mut letters = self.0.map(|set| set.without(digit));
        letters[usize::from(letter)] = DigitSet::only(digit);
        Self(letters)
    }
}

/// Marks in `tens` the numbers that `slots` can spell. There must be at least two slots.
fn mark(slots: &[Slot], letters: Letters, tens: &mut [DigitSet]) {
    let part = tens.len() / 10;
    for digit in letters.allowed(slots[0]).digits() {
        let letters = letters.after(slots[0], digit);
        match slots[1..] {
            [last] => tens[digit] = tens[digit].union(letters.allowed(last)),
            ref rest => mark(rest, letters, &mut tens[digit * part..][..part]),
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::lottery::pattern::parse_line;

    #[test]
    fn a_pattern_matches_what_a_digit_by_digit_test_accepts() {
        for slots in itertools::repeat_n(["A", "B", "C", "x", "[^3]", "7"], 3)
            .multi_cartesian_product()
            .chain([vec!["A", "B"], vec!["A", "B", "E", "A"], vec!["D", "C", "B", "A"]])
        {
            let pattern = parse_line(&slots.concat(), None).unwrap()[0];
            let mut marks = vec![false; pattern.digits().space()];
            Matches::of(pattern.digits(), &[pattern], &Progress::default())
                .unwrap()
                .mark(&mut marks);
            for (number, marked) in marks.into_iter().enumerate() {
                let digits = pattern.digits().format(number).into_bytes();
                let places = || pattern.slots().iter().zip(&digits);
                let in_sets =
                    places().all(|(slot, digit)| slot.digits().contains((digit - b'0').into()));
                let letters = places().filter(|(slot, _)| matches!(slot, Slot::Shape(_)));
                let in_shape =
                    letters.array_combinations().all(|[a, b]| (a.0 == b.0) == (a.1 == b.1));
                assert_eq!(marked, in_sets && in_shape, "{pattern} on {number}");
            }
        }
    }
}
