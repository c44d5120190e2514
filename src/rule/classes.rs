//! The values of a `class` rule. A class is the sizes of the groups that share a value, largest
//! first. Groups of one are left out, so `3+2` is also 3+2+1+1.

use itertools::Itertools;

pub(crate) const TAKES: &str =
    "single, double, double-double, triple, quad, or group sizes like 3+2 or 4+3+3+3";
pub(crate) const NAMES: [(&str, &[usize]); 5] = [
    ("single", &[]),
    ("double", &[2]),
    ("double-double", &[2, 2]),
    ("triple", &[3]),
    ("quad", &[4]),
];

pub(crate) fn of_groups(sizes: impl IntoIterator<Item = usize>) -> Vec<usize> {
    sizes.into_iter().filter(|&size| size > 1).sorted().rev().collect()
}

/// A class, and how many items its text accounts for.
pub(crate) fn parse(text: &str) -> Option<(Vec<usize>, usize)> {
    let singular = text.strip_suffix(['s', 'S']).unwrap_or(text);
    let sizes: Vec<usize> = match NAMES.iter().find(|name| name.0.eq_ignore_ascii_case(singular)) {
        Some(name) => name.1.to_vec(),
        None => text
            .split('+')
            .map(|it| it.trim().parse::<u16>().map(usize::from))
            .try_collect()
            .ok()?,
    };
    // Bridge players write a void, as in 5+4+4+0.
    (sizes.first() != Some(&0)).then(|| (of_groups(sizes.iter().copied()), sizes.iter().sum()))
}
