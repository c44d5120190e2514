//! How often each number has been drawn, and when last.

use std::collections::HashMap;

use jiff::civil::Date;

use super::boxes::Boxes;
use super::draws::Draws;
use super::number::Digits;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hits {
    pub(crate) count: usize,
    /// None in a history without dates.
    pub(crate) last: Option<Date>,
}

#[derive(Debug)]
pub(crate) struct History {
    pub(crate) digits: Digits,
    pub(crate) draws: usize,
    straights: HashMap<usize, Hits>,
    boxes: HashMap<usize, Hits>,
}

impl History {
    pub(crate) fn of(read: &Draws) -> Self {
        let (mut straights, mut boxes) = (HashMap::new(), HashMap::new());
        let table = Boxes::of(read.digits);
        for &(date, number) in &read.draws {
            for (hits, key) in [(&mut straights, number), (&mut boxes, table.index(number))] {
                let hits = hits.entry(key).or_insert(Hits { count: 0, last: date });
                *hits = Hits { count: hits.count + 1, last: hits.last.max(date) };
            }
        }
        Self { digits: read.digits, draws: read.draws.len(), straights, boxes }
    }

    /// With `boxed`, the draws of these digits in any order.
    pub(crate) fn hits(&self, number: usize, boxed: bool) -> Option<Hits> {
        if boxed {
            self.boxes.get(&Boxes::of(self.digits).index(number)).copied()
        } else {
            self.straights.get(&number).copied()
        }
    }

    pub(crate) fn straights(&self) -> impl Iterator<Item = (usize, Hits)> {
        self.straights.iter().map(|(&number, &hits)| (number, hits))
    }
}
