//! Turns a recipe into a set of numbers: union, widen, filter.

use std::sync::Arc;

use super::boxes::{BoxForm, Boxes};
use super::filter::BoxTest;
use super::matches::Matches;
use super::number::{DigitSet, Digits};
use super::play::Play;

/// A filter that is ready to apply.
#[derive(Debug)]
pub(crate) enum Test {
    Box(BoxTest),
    Among(Arc<Matches>),
}

#[derive(Debug)]
pub(crate) struct Recipe {
    pub(crate) digits: Digits,
    /// The numbers to start from are those in any of these.
    pub(crate) start: Vec<Arc<Matches>>,
    pub(crate) any_order: bool,
    pub(crate) one_off: bool,
    pub(crate) mirror: bool,
    pub(crate) pool: DigitSet,
    /// Each filter's test, and whether it keeps what passes. None for a filter that is off.
    pub(crate) filters: Vec<Option<(Test, bool)>>,
}

/// The straights that a recipe leaves.
#[derive(Debug)]
pub(crate) struct Selection {
    pub(crate) digits: Digits,
    pub(crate) straights: NumberSet,
    /// Each box that has a straight in the list, ascending, with how many it has.
    pub(crate) boxes: Vec<(BoxForm, usize)>,
    pub(crate) removed_by_pool: usize,
    /// How many straights each filter removed from what those before it left.
    pub(crate) removed: Vec<usize>,
}

impl Recipe {
    pub(crate) fn select(&self) -> Selection {
        let mut marks = Marks::of(self.digits, &self.start);
        if self.any_order {
            marks.any_order();
        }
        if self.one_off {
            marks.one_off();
        }
        if self.mirror {
            marks.mirror();
        }
        let outside = self.pool.complement();
        let removed_by_pool = marks.retain_boxes(|form| form.count_in(outside) == 0);
        let apply = |filter: &Option<(Test, bool)>| match filter {
            None => 0,
            Some((Test::Box(test), keep)) => marks.retain_boxes(|form| test.passes(form) == *keep),
            Some((Test::Among(matches), keep)) => {
                marks.retain(&Marks::of(self.digits, std::slice::from_ref(matches)), *keep)
            }
        };
        let removed = self.filters.iter().map(apply).collect();
        let boxes = marks.boxes.forms.iter().copied().zip(marks.per_box());
        Selection {
            digits: self.digits,
            boxes: boxes.filter(|&(_, listed)| listed > 0).collect(),
            straights: NumberSet::new(&marks.marks),
            removed_by_pool,
            removed,
        }
    }
}

impl Selection {
    /// How many drawn numbers the boxes win on.
    pub(crate) fn covered(&self) -> usize {
        self.boxes.iter().map(|(form, _)| form.ways()).sum()
    }

    /// One straight for each pair that the list has, in the order of the pairs.
    pub(crate) fn pairs(&self, pair: Play) -> impl Iterator<Item = usize> + use<> {
        let mut firsts = [None; 100];
        for number in self.straights.iter() {
            firsts[pair.key(self.digits, number)].get_or_insert(number);
        }
        firsts.into_iter().flatten()
    }
}

/// A flag for every number: a megabyte at most, and simple enough for the compiler to vectorise.
struct Marks {
    marks: Vec<bool>,
    boxes: &'static Boxes,
}

impl Marks {
    fn of(digits: Digits, sets: &[Arc<Matches>]) -> Self {
        let mut marks = vec![false; digits.space()];
        sets.iter().for_each(|matches| matches.mark(&mut marks));
        Self { marks, boxes: Boxes::of(digits) }
    }

    fn each_with_box(&mut self, mut visit: impl FnMut(&mut bool, usize)) {
        for (marks, boxes) in
            self.marks.as_chunks_mut::<10>().0.iter_mut().zip(self.boxes.decades())
        {
            marks.iter_mut().zip(boxes).for_each(|(mark, &index)| visit(mark, index.into()));
        }
    }

    fn per_box(&mut self) -> Vec<usize> {
        let mut counts = vec![0; self.boxes.forms.len()];
        self.each_with_box(|mark, index| counts[index] += usize::from(*mark));
        counts
    }

    fn any_order(&mut self) {
        let counts = self.per_box();
        self.each_with_box(|mark, index| *mark = counts[index] > 0);
    }

    /// Spreading along one position at a time reaches every mix of steps up and down.
    fn one_off(&mut self) {
        let strides =
            std::iter::successors(Some(self.marks.len() / 10), |&s| (s > 1).then_some(s / 10));
        let mut before = Vec::new();
        for stride in strides {
            for block in self.marks.chunks_mut(stride * 10) {
                before.clear();
                before.extend_from_slice(block);
                for turn in [stride, stride * 9] {
                    let (front, back) = block.split_at_mut(turn);
                    let (start, end) = before.split_at(before.len() - turn);
                    front.iter_mut().zip(end).for_each(|(mark, near)| *mark |= near);
                    back.iter_mut().zip(start).for_each(|(mark, near)| *mark |= near);
                }
            }
        }
    }

    fn mirror(&mut self) {
        // Adding 5 to a digit swaps the two halves of every block at its position.
        let mut mirrored = self.marks.clone();
        let mut block = mirrored.len();
        while block > 1 {
            for part in mirrored.chunks_mut(block) {
                let (low, high) = part.split_at_mut(block / 2);
                low.swap_with_slice(high);
            }
            block /= 10;
        }
        self.marks.iter_mut().zip(mirrored).for_each(|(mark, mirror)| *mark |= mirror);
    }

    /// Returns how many it removed.
    fn retain_boxes(&mut self, keep: impl Fn(BoxForm) -> bool) -> usize {
        let kept: Vec<bool> = self.boxes.forms.iter().map(|&form| keep(form)).collect();
        let mut removed = 0;
        self.each_with_box(|mark, index| {
            removed += usize::from(*mark & !kept[index]);
            *mark &= kept[index];
        });
        removed
    }

    /// Keeps the numbers whose mark in `other` is `wanted`, and returns how many it removed.
    fn retain(&mut self, other: &Self, wanted: bool) -> usize {
        let mut removed = 0;
        for (mark, &theirs) in self.marks.iter_mut().zip(&other.marks) {
            removed += usize::from(*mark & (theirs != wanted));
            *mark &= theirs == wanted;
        }
        removed
    }
}

/// A bitset that also finds its n-th member, so that the rows never need listing.
#[derive(Debug)]
pub(crate) struct NumberSet {
    words: Vec<u64>,
    /// How many members come before each word, and then their total.
    before: Vec<u32>,
}

impl NumberSet {
    fn new(marks: &[bool]) -> Self {
        let word =
            |marks: &[bool]| marks.iter().rfold(0, |word, &mark| word << 1 | u64::from(mark));
        let words: Vec<u64> = marks.chunks(64).map(word).collect();
        let mut before = vec![0];
        words.iter().for_each(|word| before.push(before[before.len() - 1] + word.count_ones()));
        Self { words, before }
    }

    pub(crate) fn len(&self) -> usize {
        self.before[self.words.len()] as usize
    }

    /// Ascending.
    pub(crate) fn iter(&self) -> impl Iterator<Item = usize> + Clone {
        self.words.iter().enumerate().flat_map(|(at, &word)| {
            let rests =
                std::iter::successors(Some(word), |&rest| Some(rest & rest.wrapping_sub(1)));
            rests
                .take_while(|&rest| rest != 0)
                .map(move |rest| at * 64 + rest.trailing_zeros() as usize)
        })
    }

    pub(crate) fn nth(&self, rank: usize) -> usize {
        let at = self.before.partition_point(|&before| before as usize <= rank) - 1;
        let word =
            (self.before[at] as usize..rank).fold(self.words[at], |word, _| word & (word - 1));
        at * 64 + word.trailing_zeros() as usize
    }

    pub(crate) fn rank(&self, number: usize) -> Option<usize> {
        let (word, bit) = (self.words[number / 64], 1 << (number % 64));
        let below = self.before[number / 64] + (word & (bit - 1)).count_ones();
        (word & bit != 0).then_some(below as usize)
    }
}
