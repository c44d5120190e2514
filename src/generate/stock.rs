//! Stepping through arrangements of a limited stock, shared by both kinds of permutation.

/// How many of each kind the current row leaves unused.
#[derive(Clone, Debug)]
pub(super) struct Stock {
    left: Box<[usize]>,
    /// False until there is a row whose items have been taken out.
    lent: bool,
}

impl Stock {
    pub(super) fn new(counts: Box<[usize]>) -> Self {
        Self { left: counts, lent: false }
    }

    /// Replaces `row` by what `fill` writes, keeping the stock in step.
    pub(super) fn replace(&mut self, row: &mut [usize], fill: impl FnOnce(&mut [usize])) {
        self.take_back(row);
        fill(row);
        row.iter().for_each(|&kind| self.left[kind] -= 1);
    }

    fn take_back(&mut self, row: &[usize]) {
        if std::mem::replace(&mut self.lent, true) {
            row.iter().for_each(|&kind| self.left[kind] += 1);
        }
    }

    /// Moves to the first row, or with `FORWARD` false to the last.
    pub(super) fn restart<const FORWARD: bool>(&mut self, row: &mut [usize]) {
        self.take_back(row);
        self.fill::<FORWARD>(row);
    }

    /// Fills with the lowest kinds left, or with `FORWARD` false the highest.
    fn fill<const FORWARD: bool>(&mut self, slots: &mut [usize]) {
        let mut kind = if FORWARD { 0 } else { self.left.len().saturating_sub(1) };
        for slot in slots {
            while self.left[kind] == 0 {
                kind = if FORWARD { kind + 1 } else { kind - 1 };
            }
            self.left[kind] -= 1;
            *slot = kind;
        }
    }

    /// Moves to the next or the previous row. It returns items to the stock from the right, until
    /// one can be swapped for the next higher or lower kind that is left.
    #[inline]
    pub(super) fn step<const FORWARD: bool>(&mut self, row: &mut [usize]) -> bool {
        for place in (0..row.len()).rev() {
            let old = row[place];
            self.left[old] += 1;
            let new = if FORWARD {
                (old + 1..self.left.len()).find(|&kind| self.left[kind] > 0)
            } else {
                (0..old).rfind(|&kind| self.left[kind] > 0)
            };
            if let Some(new) = new {
                self.left[new] -= 1;
                row[place] = new;
                self.fill::<FORWARD>(&mut row[place + 1..]);
                return true;
            }
        }
        row.iter().for_each(|&kind| self.left[kind] -= 1);
        false
    }
}

/// The stepping half of a [`Scheme`](super::walk::Scheme) that has a `stock` field.
macro_rules! steps_through_stock {
    () => {
        fn first(&mut self, row: &mut [usize]) {
            self.stock.restart::<true>(row);
        }
        fn last(&mut self, row: &mut [usize]) {
            self.stock.restart::<false>(row);
        }
        #[inline]
        fn successor(&mut self, row: &mut [usize]) -> bool {
            self.stock.step::<true>(row)
        }
        fn predecessor(&mut self, row: &mut [usize]) -> bool {
            self.stock.step::<false>(row)
        }
    };
}
pub(super) use steps_through_stock;
