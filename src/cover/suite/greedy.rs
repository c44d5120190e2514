//! Makes a suite one row at a time. A row starts from a tuple that is missing, and then each list
//! gives the value that covers the most.

use std::cmp::Reverse;

use itertools::Itertools;

use super::draft::Draft;
use super::model::Model;
use super::tuples::{Item, OPEN, Row, Tuples, chosen};
use crate::cover::bit_set::BitSet;
use crate::cover::worker::Worker;
use crate::error::Result;

/// With more tuples, a second choice of each value would take too long.
const MOST_FOR_TWO_PASSES: usize = 10_000_000;

/// Completes the `included` rows, and then the `hints` without any value that the rules do not allow.
/// It adds rows until every tuple that can be in a row is in one.
pub(super) fn completed(
    Model { tuples, rules, included }: &Model,
    hints: &[Row],
    worker: &mut Worker,
) -> Result<Vec<Row>> {
    let mut draft = Draft::new(tuples, rules, worker)?;
    let (mut done, mut starts, mut rows) = (BitSet::new(tuples.len), Vec::new(), Vec::new());
    starts.extend(included.iter().map(|row| chosen(row)));
    for row in hints {
        draft.clear();
        if !draft.try_to_fix(&chosen(row), worker)? {
            for item in chosen(row) {
                draft.try_to_fix(&[item], worker)?;
            }
        }
        starts.push(chosen(&draft.fixed));
    }
    starts.iter().try_for_each(|items| cover(items, tuples, &mut done, worker))?;
    let mut starts = starts.into_iter();
    loop {
        let first = match starts.next() {
            Some(items) => items,
            None => {
                let from = worker.below(tuples.len);
                let Some(missing) = done.gaps(from).chain(done.gaps(0)).next() else { break };
                done.insert(missing);
                worker.cover(1)?;
                tuples.tuple(missing)
            }
        };
        draft.clear();
        if draft.fix(&first, worker)? {
            fill(&mut draft, tuples, &done, worker)?;
            cover(&draft.row, tuples, &mut done, worker)?;
            rows.push(draft.row.clone());
        }
    }
    Ok(rows)
}

fn cover(items: &[Item], tuples: &Tuples, done: &mut BitSet, worker: &mut Worker) -> Result<()> {
    let before = done.missing();
    tuples.each(items, |number, _| _ = done.insert(number));
    worker.cover(before - done.missing())?;
    worker.spend(tuples.in_a_row as u64 * 3 + 100)
}

/// The longest lists choose first, because their tuples are the hardest to cover. Then each chooses
/// again, now that it knows the values of all the others.
fn fill(draft: &mut Draft, tuples: &Tuples, done: &BitSet, worker: &mut Worker) -> Result<()> {
    let mut open = draft.fixed.iter().positions(|&item| item == OPEN).collect_vec();
    worker.shuffle(&mut open);
    open.sort_by_key(|&list| Reverse(tuples.lists[list].len()));
    let mut items = chosen(&draft.fixed);
    let passes = if tuples.len > MOST_FOR_TWO_PASSES { 1 } else { 2 };
    for &list in open.iter().cycle().take(open.len() * passes) {
        let own = tuples.lists[list].clone();
        items.retain(|item| !own.contains(item));
        draft.fixed[list] = OPEN;
        let (mut gains, mut looks) = (vec![0; own.len()], 10);
        let place = items.partition_point(|&item| item < own.start);
        tuples.each_around(items.split_at(place), |sum, gap, _| {
            for (gain, item) in gains.iter_mut().zip(own.clone()) {
                *gain += i32::from(!done.has(sum + tuples.term(gap, item)));
            }
            looks += 1;
        });
        worker.spend(looks * (2 + 2 * own.len() as u64))?;
        let from = worker.below(own.len());
        // This ends, because the value in the whole row is always allowed.
        while let Some(best) = (from..own.len()).chain(0..from).max_by_key(|&at| gains[at]) {
            let item = own.start + best as Item;
            if draft.try_to_fix(&[item], worker)? {
                items.insert(place, item);
                break;
            }
            gains[best] = -1;
        }
    }
    Ok(())
}
