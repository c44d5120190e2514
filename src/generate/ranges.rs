//! Sets of whole numbers.

use std::ops::{RangeFrom, RangeInclusive, RangeToInclusive};

/// The whole numbers that a rule accepts: one number, a range, or several of those.
///
/// ```
/// use kombo::generate::Ranges;
///
/// let wanted = Ranges::from(3).or(10..=15).or(100..);
/// assert!(wanted.contains(12) && !wanted.contains(16));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Ranges {
    /// The lowest and highest number of each stretch. They ascend, and never touch.
    spans: Vec<(i64, i64)>,
}

impl Ranges {
    /// These numbers and the others too.
    pub fn or(self, others: impl Into<Self>) -> Self {
        self.spans.into_iter().chain(others.into().spans).map(|(low, high)| low..=high).collect()
    }

    /// Whether `number` is one of them.
    #[must_use]
    pub fn contains(&self, number: i64) -> bool {
        self.meets(number, number)
    }

    pub(super) fn all() -> Self {
        Self::from(i64::MIN..)
    }

    pub(super) fn and(self, others: &Self) -> Self {
        self.complement().or(others.complement()).complement()
    }

    pub(super) fn complement(&self) -> Self {
        let (mut gaps, mut from) = (Vec::new(), Some(i64::MIN));
        for &(low, high) in &self.spans {
            gaps.extend(from.zip(low.checked_sub(1)));
            from = high.checked_add(1);
        }
        gaps.extend(from.map(|from| (from, i64::MAX)));
        Self { spans: gaps }
    }

    /// The stretches that have a number from `low` to `high`.
    #[inline]
    pub(crate) fn spans_in(&self, low: i64, high: i64) -> impl Iterator<Item = (i64, i64)> {
        let first = self.spans.partition_point(|span| span.1 < low);
        self.spans[first..].iter().copied().take_while(move |span| span.0 <= high)
    }

    /// Whether it has any number from `low` to `high`.
    #[inline]
    pub(super) fn meets(&self, low: i64, high: i64) -> bool {
        self.spans_in(low, high).next().is_some()
    }

    /// The longest stretch around `number` of which it has either every number or none.
    pub(super) fn band(&self, number: i64) -> (i64, i64) {
        let at = self.spans.partition_point(|span| span.1 < number);
        match self.spans.get(at) {
            Some(&span) if span.0 <= number => span,
            next => (
                self.spans[..at].last().map_or(i64::MIN, |span| span.1 + 1),
                next.map_or(i64::MAX, |span| span.0 - 1),
            ),
        }
    }

    /// Whether it has a number that is only known to be from `low` to `high`, if that is certain.
    #[inline]
    pub(crate) fn verdict(&self, low: i64, high: i64) -> Option<bool> {
        match self.spans_in(low, high).next() {
            None => Some(false),
            Some(span) => (span.0 <= low && high <= span.1).then_some(true),
        }
    }

    pub(super) fn negated(&self) -> Self {
        let turned = |end: i64| if end == i64::MAX { i64::MIN } else { end.saturating_neg() };
        self.spans.iter().map(|&(low, high)| turned(high)..=turned(low)).collect()
    }

    /// Whether some stretch has two ends.
    pub(super) fn is_bounded_twice(&self) -> bool {
        self.spans.iter().any(|&(low, high)| low > i64::MIN && high < i64::MAX)
    }

    /// Its number, if it has just one.
    pub(crate) fn single(&self) -> Option<i64> {
        self.ends().filter(|ends| ends.0 == ends.1).map(|ends| ends.0)
    }

    /// Its lowest and highest number.
    pub(super) fn ends(&self) -> Option<(i64, i64)> {
        Some((self.spans.first()?.0, self.spans.last()?.1))
    }
}

impl FromIterator<RangeInclusive<i64>> for Ranges {
    fn from_iter<I: IntoIterator<Item = RangeInclusive<i64>>>(ranges: I) -> Self {
        let filled = ranges.into_iter().filter(|range| !range.is_empty());
        let mut spans: Vec<_> = filled.map(RangeInclusive::into_inner).collect();
        spans.sort_unstable();
        spans.dedup_by(|later, earlier| {
            let touches = later.0 <= earlier.1.saturating_add(1);
            earlier.1 = if touches { earlier.1.max(later.1) } else { earlier.1 };
            touches
        });
        Self { spans }
    }
}

impl From<RangeInclusive<i64>> for Ranges {
    fn from(range: RangeInclusive<i64>) -> Self {
        Self::from_iter([range])
    }
}

impl From<i64> for Ranges {
    fn from(number: i64) -> Self {
        Self::from(number..=number)
    }
}

impl From<RangeFrom<i64>> for Ranges {
    fn from(range: RangeFrom<i64>) -> Self {
        Self::from(range.start..=i64::MAX)
    }
}

impl From<RangeToInclusive<i64>> for Ranges {
    fn from(range: RangeToInclusive<i64>) -> Self {
        Self::from(i64::MIN..=range.end)
    }
}
