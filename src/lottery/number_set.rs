//! A set of the numbers of one game.

use super::boxes::{BoxForm, Boxes};
use crate::digits::pattern::{Pattern, Slot};
use crate::digits::{DigitSet, Digits};
use crate::error::Result;
use crate::progress::Progress;

#[derive(Clone, Debug)]
pub(crate) struct NumberSet {
    digits: Digits,
    /// For each ten numbers that differ only in their last digit, the last digits that are in the
    /// set. A pattern or a filter therefore costs one step for each ten numbers.
    pub(super) tens: Vec<DigitSet>,
}

impl NumberSet {
    pub(super) fn of(digits: Digits, patterns: &[Pattern], progress: &Progress) -> Result<Self> {
        let mut tens = vec![DigitSet::NONE; digits.space() / 10];
        progress.start(patterns.len() as u64);
        for pattern in patterns {
            mark(pattern.slots(), Letters::FREE, &mut tens);
            progress.advance(1)?;
        }
        Ok(Self { digits, tens })
    }

    pub(super) fn passing(digits: Digits, test: &dyn Fn(usize) -> bool) -> Self {
        let last_digits = |tens: usize| DigitSet::passing(|digit| test(tens * 10 + digit));
        Self { digits, tens: (0..digits.space() / 10).map(last_digits).collect() }
    }

    /// Every number of the boxes that pass `test`, which is also told the box's place.
    pub(super) fn of_boxes(digits: Digits, test: &dyn Fn(BoxForm, usize) -> bool) -> Self {
        let Boxes { forms, fronts, endings } = Boxes::of(digits);
        let passes: Vec<bool> = forms.iter().zip(0..).map(|(&form, at)| test(form, at)).collect();
        let ending = |boxes: &[u16; 10]| DigitSet::passing(|last| passes[usize::from(boxes[last])]);
        let endings: Vec<DigitSet> = endings.iter().map(ending).collect();
        Self { digits, tens: fronts.iter().map(|&front| endings[usize::from(front)]).collect() }
    }

    pub(super) fn contains(&self, number: usize) -> bool {
        self.tens[number / 10].contains(number % 10)
    }

    /// Ascending.
    pub(super) fn iter(&self) -> impl Iterator<Item = usize> {
        let tens = self.tens.iter().enumerate();
        tens.flat_map(|(tens, last)| last.digits().map(move |digit| tens * 10 + digit))
    }

    /// How many numbers it has of each box.
    pub(super) fn per_box(&self) -> Vec<usize> {
        let boxes = Boxes::of(self.digits);
        let mut counts = vec![0; boxes.forms.len()];
        for (last, boxes) in self.tens.iter().zip(boxes.decades()) {
            last.digits().for_each(|digit| counts[usize::from(boxes[digit])] += 1);
        }
        counts
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.tens.iter_mut().zip(&other.tens).for_each(|(own, &more)| *own = own.union(more));
    }

    /// Keeps the numbers that are in `other`, or without `are_in` those that are not. Returns how
    /// many it removed.
    pub(super) fn retain(&mut self, other: &Self, are_in: bool) -> usize {
        let mut removed = 0;
        for (own, &theirs) in self.tens.iter_mut().zip(&other.tens) {
            let kept = if are_in { theirs } else { theirs.complement() };
            removed += own.intersection(kept.complement()).len();
            *own = own.intersection(kept);
        }
        removed
    }

    /// The numbers with `by` added to the digit that is worth `stride`. After 9 comes 0.
    pub(super) fn shifted(mut self, stride: usize, by: usize) -> Self {
        match stride {
            1 => self.tens.iter_mut().for_each(|last| *last = last.shifted(by)),
            _ => self.tens.chunks_mut(stride).for_each(|part| part.rotate_right(stride / 10 * by)),
        }
        self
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
        let mut letters = self.0.map(|set| set.intersection(DigitSet::only(digit).complement()));
        letters[usize::from(letter)] = DigitSet::only(digit);
        Self(letters)
    }
}

/// Marks in `tens` the numbers that `slots` match. There must be at least two slots.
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
    use crate::digits::pattern::parse_line;

    #[test]
    fn a_pattern_matches_what_a_digit_by_digit_test_accepts() {
        for slots in itertools::repeat_n(["A", "B", "C", "x", "[^3]", "7"], 3)
            .multi_cartesian_product()
            .chain([vec!["A", "B"], vec!["A", "B", "E", "A"], vec!["D", "C", "B", "A"]])
        {
            let pattern = parse_line(&slots.concat(), None).unwrap()[0];
            let set = NumberSet::of(pattern.digits(), &[pattern], &Progress::default()).unwrap();
            for number in 0..pattern.digits().space() {
                let digits = pattern.digits().format(number).into_bytes();
                let places = || pattern.slots().iter().zip(&digits);
                let in_sets =
                    places().all(|(slot, digit)| slot.digits().contains((digit - b'0').into()));
                let letters = places().filter(|(slot, _)| matches!(slot, Slot::Shape(_)));
                let in_shape =
                    letters.array_combinations().all(|[a, b]| (a.0 == b.0) == (a.1 == b.1));
                assert_eq!(set.contains(number), in_sets && in_shape, "{pattern} on {number}");
            }
        }
    }

    #[test]
    fn a_shift_changes_one_digit_of_every_number() {
        let digits = Digits::THREE;
        let set = NumberSet::passing(digits, &|number| number % 7 == 2);
        for (stride, by) in digits.strides().cartesian_product([1, 5, 9]) {
            let shift = |n: usize| n - n / stride % 10 * stride + (n / stride + by) % 10 * stride;
            assert!(set.clone().shifted(stride, by).iter().eq(set.iter().map(shift).sorted()));
        }
    }
}
