//! Stepping through choices that go round, so that the first follows the last.

/// The place that is `by` steps on from `place`, among `len` places.
pub(crate) fn around(place: usize, by: isize, len: usize) -> usize {
    (place as isize + by).rem_euclid(len.max(1) as isize) as usize
}

/// The choice that is `by` steps on from `current`. There must be at least one choice.
pub(crate) fn stepped<T: Clone + PartialEq>(choices: &[T], current: &T, by: isize) -> T {
    let at = choices.iter().position(|choice| choice == current).unwrap_or(0);
    choices[around(at, by, choices.len())].clone()
}
