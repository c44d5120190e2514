//! Puts a suite's rows in the order that covers the most soonest.

use std::cmp::Reverse;

use itertools::Itertools;

use super::tuples::{Row, Tuples};
use crate::cover::bit_set::BitSet;
use crate::cover::picks::members;
use crate::error::Result;
use crate::progress::Progress;

/// A suite that would take more steps keeps the order in which it was made, which is nearly as good.
const MOST_STEPS: usize = 1_500_000_000;

/// After the first `kept` rows, each is the one that adds the most tuples to those before it.
pub(super) fn best_first(
    rows: &[Row],
    kept: usize,
    tuples: &Tuples,
    progress: &Progress,
) -> Result<Vec<Row>> {
    let words = rows.len().div_ceil(64);
    if tuples.len * words * tuples.strength + rows.len().pow(2) > MOST_STEPS {
        return Ok(rows.to_vec());
    }
    // For each value, a bit for each row that has it.
    let mut having =
        vec![vec![0u64; words]; tuples.lists.last().map_or(0, |list| list.end as usize)];
    for (at, row) in rows.iter().enumerate() {
        row.iter().for_each(|&item| having[item as usize][at / 64] |= 1 << (at % 64));
    }
    let (mut held, mut gains) = (BitSet::new(tuples.len), vec![tuples.in_a_row; rows.len()]);
    let (mut left, mut ordered) = ((0..rows.len()).collect_vec(), Vec::new());
    progress.start_stage(Some("putting the suite in order"), rows.len() as u64);
    while let Some(best) = left.iter().position_min_by_key(|&at| Reverse(gains[at])) {
        let row = &rows[left.remove(if ordered.len() < kept { 0 } else { best })];
        tuples.each(row, |number, tuple| {
            for word in 0..if held.insert(number) { words } else { 0 } {
                let values =
                    tuple[..tuples.strength].iter().map(|&item| having[item as usize][word]);
                members(values.fold(!0, |all, bits| all & bits))
                    .for_each(|bit| gains[word * 64 + bit] -= 1);
            }
        });
        ordered.push(row.clone());
        progress.advance(1)?;
    }
    Ok(ordered)
}
