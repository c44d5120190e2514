//! Rows that algebra gives with no search. They need not be a whole suite: they only start one.

use itertools::{Itertools, iproduct};

use super::tuples::{OPEN, Row, Tuples};
use crate::field::FiniteField;
use crate::generate::binomial;

/// A way to start a suite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Start {
    Empty,
    /// All the tuples of the longest lists, and their sum in the next list.
    Sums,
    /// For pairs of lists with two values.
    Halves,
    /// Polynomials over the field of this order, in so many blocks.
    Polynomials(usize, u32),
}

/// The fewest rows that hold every pair of values from so many lists of two. Kleitman and Spencer,
/// and Katona, showed that [`Start::Halves`] cannot be bettered.
pub(super) fn rows_for_halves(lists: usize) -> usize {
    (4..).find(|&rows: &usize| binomial(rows - 1, rows.div_ceil(2)) >= lists.into()).unwrap_or(0)
}

impl Start {
    /// Those that may do better than a suite of so many rows, the likeliest first.
    pub(super) fn all(tuples: &Tuples, to_beat: usize) -> Vec<Self> {
        let (lists, strength) = (tuples.lists.len(), tuples.strength);
        let (_, sizes) = tuples.longest_first();
        let mut starts = Vec::new();
        let orders = (sizes[strength - 1].max(2)..=256).filter_map(FiniteField::new).take(3);
        for order in orders.map(|field| field.order()).filter(|_| strength > 1) {
            let enough = (1..).find(|&blocks| (order + 1).pow(blocks) >= lists).unwrap_or(1);
            for blocks in if strength == 2 { vec![enough, enough + 1, 1] } else { vec![1] } {
                let rows = (order.pow(strength as u32) - order) * blocks as usize + order;
                starts.extend((rows < to_beat * 9 / 8).then_some(Self::Polynomials(order, blocks)));
            }
        }
        let halves = (strength == 2 && sizes[0] == 2).then_some(Self::Halves);
        let sums =
            (sizes[..strength].iter().product::<usize>() * 3 > to_beat * 2).then_some(Self::Sums);
        halves.into_iter().chain(sums).chain(starts).unique().collect()
    }

    pub(super) fn rows(self, tuples: &Tuples) -> Vec<Row> {
        let (lists, strength) = (&tuples.lists, tuples.strength);
        let (by_size, sizes) = tuples.longest_first();
        // The values go to the longest lists first. One that a list does not have leaves it open.
        let row = |values: &mut dyn Iterator<Item = usize>| {
            let mut row = vec![OPEN; lists.len()];
            for (&list, value) in by_size.iter().zip(values) {
                row[list] = lists[list].clone().nth(value).unwrap_or(OPEN);
            }
            row
        };
        match self {
            Self::Empty => Vec::new(),
            Self::Sums => {
                let sizes = &sizes[..strength];
                let with_sum = |values: Vec<usize>| {
                    let sum = values.iter().sum::<usize>() % sizes[strength - 1];
                    row(&mut values.into_iter().chain([sum]))
                };
                sizes.iter().map(|&size| 0..size).multi_cartesian_product().map(with_sum).collect()
            }
            Self::Halves => {
                // Each list has its second value in its own half of the rows, and not in the first.
                let rows = rows_for_halves(lists.len());
                let halves =
                    (1..rows).combinations(rows.div_ceil(2)).take(lists.len()).collect_vec();
                (0..rows)
                    .map(|at| row(&mut halves.iter().map(|it| it.contains(&at).into())))
                    .collect()
            }
            Self::Polynomials(order, blocks) => {
                let Some(field) = FiniteField::new(order) else { return Vec::new() };
                let points = points(order, blocks, strength, lists.len());
                let all = std::iter::repeat_n(0..order, strength).multi_cartesian_product();
                // Every block would have the same constants.
                let is_new = |(block, terms): &(usize, Vec<usize>)| {
                    *block == 0 || terms[..strength - 1].iter().any(|&term| term > 0)
                };
                let values = |(block, terms): (usize, Vec<usize>)| {
                    row(&mut points.iter().map(|point| value_at(point[block], &terms, &field)))
                };
                iproduct!(0..blocks as usize, all).filter(is_new).map(values).collect()
            }
        }
    }
}

/// For each of the first lists, its point in each block. A polynomial with as many terms as the
/// strength can take any values at so many points, so a block covers the lists whose points differ.
fn points(order: usize, blocks: u32, strength: usize, lists: usize) -> Vec<Vec<usize>> {
    let beyond = if strength == 3 && order.is_power_of_two() { 2 } else { 1 };
    let all = (0..blocks).map(|_| 0..order + beyond).multi_cartesian_product();
    // The constants are of no use to a point beyond the field, so those come last.
    let mut all = all.take(100_000).collect_vec();
    all.sort_by_key(|point| point.iter().filter(|&&at| at >= order).count());
    all.truncate(lists);
    all
}

/// The first term is of the highest power. Beyond the field, the value is one of the terms.
fn value_at(point: usize, terms: &[usize], field: &FiniteField) -> usize {
    match point.checked_sub(field.order()) {
        Some(beyond) => terms[beyond],
        None => terms.iter().fold(0, |sum, &term| field.add(field.multiply(sum, point), term)),
    }
}
