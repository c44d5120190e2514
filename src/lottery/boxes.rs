//! A box is a number's digits without their order. Most questions about a number are questions
//! about its box, and a million six-digit numbers have only 5,005 of those.

use std::fmt;
use std::sync::OnceLock;

use itertools::Itertools;

use crate::digits::{DigitSet, Digits};
use crate::generate::{CombinationsWithRepetition, Generator};
use crate::rule::classes;

const FACTORIALS: [usize; Digits::MOST + 1] = [1, 1, 2, 6, 24, 120, 720];

/// How often each digit occurs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct BoxForm([u8; 10]);

impl BoxForm {
    pub(crate) fn of(digits: impl IntoIterator<Item = usize>) -> Self {
        let mut form = Self::default();
        digits.into_iter().for_each(|digit| form.0[digit] += 1);
        form
    }

    /// Ascending.
    fn digits(self) -> impl Iterator<Item = usize> {
        (0..10).flat_map(move |digit| std::iter::repeat_n(digit, self.0[digit].into()))
    }

    /// The lowest number with these digits, which stands for the box.
    pub(crate) fn number(self) -> usize {
        self.digits().fold(0, |number, digit| number * 10 + digit)
    }

    pub(crate) fn sum(self) -> usize {
        self.digits().sum()
    }

    /// The sum, summed down to one digit.
    pub(crate) fn root(self) -> usize {
        self.sum().checked_sub(1).map_or(0, |below| below % 9 + 1)
    }

    pub(crate) fn count_in(self, set: DigitSet) -> usize {
        set.digits().map(|digit| usize::from(self.0[digit])).sum()
    }

    pub(crate) fn width(self) -> usize {
        self.digits().minmax().into_option().map_or(0, |(low, high)| high - low)
    }

    /// How many numbers have these digits.
    pub(crate) fn ways(self) -> usize {
        let repeats: usize = self.0.iter().map(|&count| FACTORIALS[usize::from(count)]).product();
        FACTORIALS[usize::from(self.0.iter().sum::<u8>())] / repeats
    }

    pub(crate) fn holds(self, key: Self) -> bool {
        self.0.iter().zip(key.0).all(|(&held, wanted)| held >= wanted)
    }

    /// How many digits two boxes share. A repeated digit counts as often as both have it.
    pub(crate) fn shared_with(self, other: Self) -> usize {
        self.0.iter().zip(other.0).map(|(&own, theirs)| usize::from(own.min(theirs))).sum()
    }

    /// Whether the digits are consecutive. With `wrap`, 0 follows 9.
    pub(crate) fn is_run(self, wrap: bool) -> bool {
        let follows = |digit: usize| (wrap || digit > 0) && self.0[(digit + 9) % 10] == 1;
        let starts = (0..10).filter(|&digit| self.0[digit] == 1 && !follows(digit));
        self.0.iter().all(|&count| count <= 1) && starts.count() == 1
    }

    pub(crate) fn class(self) -> Class {
        Class::from_groups(self.0.map(usize::from))
    }
}

/// The sizes of the groups of equal digits, largest first. Lone digits are left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Class(pub(super) Vec<usize>);

impl Class {
    fn from_groups(groups: impl IntoIterator<Item = usize>) -> Self {
        Self(classes::of_groups(groups))
    }

    /// The classes of numbers with `length` digits, those with the most ways first.
    pub(crate) fn all(length: usize) -> Vec<Self> {
        let sizes =
            (0..=length / 2).flat_map(|count| (2..=length).combinations_with_replacement(count));
        let fitting = sizes.filter(|sizes| sizes.iter().sum::<usize>() <= length);
        let repeats =
            |class: &Self| class.0.iter().map(|&size| FACTORIALS[size]).product::<usize>();
        fitting.map(Self::from_groups).sorted_by_key(repeats).collect()
    }

    pub(crate) fn parse(text: &str) -> Option<Self> {
        classes::parse(text).filter(|class| class.1 <= Digits::MOST).map(|class| Self(class.0))
    }
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match classes::NAMES.iter().find(|name| name.1 == self.0) {
            Some((name, _)) => f.write_str(name),
            None => write!(f, "{}", self.0.iter().format("+")),
        }
    }
}

/// Every box of one length, ascending, and the box of every number.
#[derive(Debug)]
pub(crate) struct Boxes {
    pub(crate) forms: Vec<BoxForm>,
    /// The box of each number without its last digit, among the boxes one digit shorter.
    pub(super) fronts: Vec<u16>,
    /// The box that each shorter box makes with each last digit.
    pub(super) endings: Vec<[u16; 10]>,
}

impl Boxes {
    pub(crate) fn of(digits: Digits) -> &'static Self {
        static TABLES: [OnceLock<Boxes>; Digits::MOST + 1] = [const { OnceLock::new() }; _];
        TABLES[digits.get()].get_or_init(|| Self::build(digits.get()))
    }

    fn build(length: usize) -> Self {
        let (shorter, fronts) = if length == 1 {
            (vec![BoxForm::default()], vec![0])
        } else {
            let shorter = Self::build(length - 1);
            let fronts = shorter.decades().flatten().copied().collect();
            (shorter.forms, fronts)
        };
        let mut rows = CombinationsWithRepetition::new(10, length);
        let forms = std::iter::from_fn(|| Some(BoxForm::of(rows.next()?.iter().copied())));
        let forms = forms.collect_vec();
        let numbers = forms.iter().map(|form| form.number()).collect_vec();
        let ending = |front: &BoxForm| {
            std::array::from_fn(|digit| {
                let number = BoxForm::of(front.digits().chain([digit])).number();
                numbers.partition_point(|&lower| lower < number) as u16
            })
        };
        Self { forms, fronts, endings: shorter.iter().map(ending).collect() }
    }

    /// The place in `forms` of a number's box.
    pub(crate) fn index(&self, number: usize) -> usize {
        self.endings[usize::from(self.fronts[number / 10])][number % 10].into()
    }

    pub(crate) fn form(&self, number: usize) -> BoxForm {
        self.forms[self.index(number)]
    }

    /// [`Self::index`] for every number in order, ten at a time.
    pub(crate) fn decades(&self) -> impl Iterator<Item = &[u16; 10]> {
        self.fronts.iter().map(|&front| &self.endings[usize::from(front)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_classes_of_a_length_are_those_of_its_boxes() {
        for length in 2..=Digits::MOST {
            let forms = &Boxes::of(Digits::new(length).unwrap()).forms;
            let of_boxes = forms.iter().map(|form| form.class().0).sorted().dedup().collect_vec();
            assert_eq!(
                Class::all(length).into_iter().map(|class| class.0).sorted().collect_vec(),
                of_boxes
            );
        }
    }
}
