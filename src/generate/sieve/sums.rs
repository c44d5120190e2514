//! How many endings of a row have each sum.
//!
//! Only the sums that occur are kept, so amounts of money cost no more than small numbers. The
//! counts are running totals, so that those in any range of sums are one subtraction. For the
//! endings `1 2`, `1 3` and `2 2` the sums are 3 and 4, and the totals 0, 1 and 3.

use std::ops::Range;

use crate::generate::{BigUint, Ranges};

#[derive(Debug)]
pub(super) struct Sums {
    /// Ascending.
    sums: Box<[i64]>,
    /// The running totals, of which there is one more than there are sums. Each is `width` 64-bit
    /// digits, the lowest first. The first total need not be 0.
    totals: Box<[u64]>,
    width: usize,
}

/// A stretch of some [`Sums`], with `shift` added to every sum and every count times `weight`.
#[derive(Clone, Copy)]
pub(super) struct Slice<'a> {
    sums: &'a [i64],
    totals: &'a [u64],
    width: usize,
    shift: i64,
    weight: &'a [u64],
}

const NOTHING: Slice = Slice { sums: &[], totals: &[0], width: 1, shift: 0, weight: &[1] };

impl Sums {
    /// The one empty ending.
    pub(super) fn one() -> Self {
        Self { sums: [0].into(), totals: [0, 1].into(), width: 1 }
    }

    pub(super) fn len(&self) -> usize {
        self.sums.len()
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.sums) + size_of_val(&*self.totals)
    }

    /// Where the sums lie that come to `low..=high` once `shift` is added.
    #[inline]
    fn between(&self, shift: i64, low: i64, high: i64) -> Range<usize> {
        let start = self.sums.partition_point(|&sum| sum + shift < low);
        let rest = &self.sums[start..];
        match rest.first() {
            Some(&first) if first + shift == high => start..start + 1,
            Some(&first) if first + shift < high => {
                start..start + rest.partition_point(|&sum| sum + shift <= high)
            }
            _ => start..start,
        }
    }

    /// The stretches of sums that are `wanted` once `shift` is added.
    fn among(&self, shift: i64, wanted: &Ranges) -> impl Iterator<Item = Range<usize>> {
        let ends = self.sums.first().zip(self.sums.last());
        let spans = ends.into_iter().flat_map(move |(a, b)| wanted.spans_in(a + shift, b + shift));
        spans.map(move |(low, high)| self.between(shift, low, high)).filter(|at| !at.is_empty())
    }

    /// Whether some ending brings a start that adds up to `shift` to a wanted sum.
    #[inline]
    pub(super) fn reaches(&self, shift: i64, wanted: &Ranges) -> bool {
        match *self.sums {
            [only] => wanted.contains(only + shift),
            _ => self.among(shift, wanted).next().is_some(),
        }
    }

    /// How many endings bring a start that adds up to `shift` to a wanted sum.
    pub(super) fn count(&self, shift: i64, wanted: &Ranges) -> BigUint {
        self.among(shift, wanted).map(|at| self.count_in(at)).sum()
    }

    /// Each wanted sum, with its count.
    pub(super) fn each(&self, wanted: &Ranges) -> impl Iterator<Item = (i64, BigUint)> {
        self.among(0, wanted).flatten().map(|at| (self.sums[at], self.count_in(at..at + 1)))
    }

    fn count_in(&self, at: Range<usize>) -> BigUint {
        if self.width == 1 {
            return (self.totals[at.end] - self.totals[at.start]).into();
        }
        let total = |at: usize| {
            let digits = self.totals[at * self.width..][..self.width].iter();
            BigUint::new(digits.flat_map(|&digit| [digit as u32, (digit >> 32) as u32]).collect())
        };
        total(at.end) - total(at.start)
    }

    /// The sums that come to `low..=high` once `shift` is added, if there are any.
    pub(super) fn slice<'a>(
        &'a self,
        shift: i64,
        weight: &'a [u64],
        (low, high): (i64, i64),
    ) -> Option<Slice<'a>> {
        let (at, width) = (self.between(shift, low, high), self.width);
        let totals = &self.totals[at.start * width..(at.end + 1) * width];
        (!at.is_empty()).then(|| Slice { sums: &self.sums[at], totals, width, shift, weight })
    }

    fn whole(&self) -> Slice<'_> {
        Slice { sums: &self.sums, totals: &self.totals, width: self.width, ..NOTHING }
    }

    /// Merges `slices`. None if the result would take over `room` bytes.
    pub(super) fn of(slices: &[Slice], room: usize) -> Option<Self> {
        match *slices {
            [] => merged(NOTHING, NOTHING, room),
            [only] => merged(only, NOTHING, room),
            [a, b] => merged(a, b, room),
            _ => {
                let (a, b) = slices.split_at(slices.len() / 2);
                let a = Self::of(a, room)?;
                merged(a.whole(), Self::of(b, room - a.bytes())?.whole(), room)
            }
        }
    }
}

impl Slice<'_> {
    fn total(&self, at: usize) -> &[u64] {
        &self.totals[at * self.width..][..self.width]
    }

    /// Its last total, with the weight, has no more bits than this.
    fn bits(&self) -> usize {
        let bits = |digits: &[u64]| {
            let top = digits.iter().rposition(|&digit| digit != 0);
            top.map_or(0, |top| top * 64 + digits[top].ilog2() as usize + 1)
        };
        bits(self.total(self.sums.len())) + bits(self.weight)
    }
}

fn merged(a: Slice, b: Slice, room: usize) -> Option<Sums> {
    let (most, width) = (a.sums.len() + b.sums.len(), (a.bits().max(b.bits()) + 1).div_ceil(64));
    if (most + 1) * (width + 1) * 8 > room {
        return None;
    }
    let (mut sums, mut totals) = (Vec::with_capacity(most), Vec::with_capacity((most + 1) * width));
    let is_narrow = width == 1 && a.width == 1 && b.width == 1;
    let (mut in_a, mut in_b) = (0, 0);
    loop {
        if is_narrow {
            totals.push(a.totals[in_a] * a.weight[0] + b.totals[in_b] * b.weight[0]);
        } else {
            let start = totals.len();
            totals.resize(start + width, 0);
            add_product(&mut totals[start..], a.total(in_a), a.weight);
            add_product(&mut totals[start..], b.total(in_b), b.weight);
        }
        // `i64::MAX` marks a slice that has run out, as no real sum is that large.
        let next =
            |slice: &Slice, at| slice.sums.get(at).map_or(i64::MAX, |sum: &i64| sum + slice.shift);
        let (from_a, from_b) = (next(&a, in_a), next(&b, in_b));
        if from_a.min(from_b) == i64::MAX {
            return Some(Sums { sums: sums.into(), totals: totals.into(), width });
        }
        sums.push(from_a.min(from_b));
        in_a += usize::from(from_a <= from_b);
        in_b += usize::from(from_b <= from_a);
    }
}

/// Adds `a` times `b` to `sum`, which has room for the result. A big integer for each count would
/// take several times the memory, and most of the time.
fn add_product(sum: &mut [u64], a: &[u64], b: &[u64]) {
    for (place, &factor) in b.iter().enumerate() {
        let mut carry = 0;
        for (at, digit) in sum.iter_mut().skip(place).enumerate() {
            (*digit, carry) = a.get(at).unwrap_or(&0).carrying_mul_add(factor, *digit, carry);
        }
    }
}
