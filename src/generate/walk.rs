//! What all generators share: a position, and what happens at the ends of the list.

use super::BigUint;

/// The mathematics of one kind of list. Never called on an empty one.
pub(super) trait Scheme {
    fn first(&mut self, row: &mut [usize]);
    fn last(&mut self, row: &mut [usize]);
    /// Returns false, and leaves `row` as it was, on the last row.
    fn successor(&mut self, row: &mut [usize]) -> bool;
    /// Returns false, and leaves `row` as it was, on the first row.
    fn predecessor(&mut self, row: &mut [usize]) -> bool;
    /// `rank` is below `len`.
    fn unrank(&mut self, len: &BigUint, rank: &BigUint, row: &mut [usize]);
    /// `row` has the right length, but need not be a row of the list.
    fn rank(&self, len: &BigUint, row: &[usize]) -> Option<BigUint>;
}

#[derive(Clone, Debug)]
pub(super) struct Walk<R> {
    scheme: R,
    len: BigUint,
    row: Box<[usize]>,
    started: bool,
}

impl<R: Scheme> Walk<R> {
    pub(super) fn new(scheme: R, len: BigUint, width: usize) -> Self {
        // An empty list may have any width, and needs no room for it.
        let width = if len == BigUint::ZERO { 0 } else { width };
        Self { scheme, len, row: vec![0; width].into(), started: false }
    }

    pub(super) fn len(&self) -> &BigUint {
        &self.len
    }

    #[inline]
    pub(super) fn current(&self) -> Option<&[usize]> {
        self.started.then_some(&self.row)
    }

    #[inline]
    pub(super) fn next(&mut self) -> Option<&[usize]> {
        let moved = if self.started { self.scheme.successor(&mut self.row) } else { self.start() };
        moved.then_some(&self.row)
    }

    #[inline]
    fn start(&mut self) -> bool {
        self.started = self.len != BigUint::ZERO;
        if self.started {
            self.scheme.first(&mut self.row);
        }
        self.started
    }

    #[inline]
    pub(super) fn prev(&mut self) -> Option<&[usize]> {
        (self.started && self.scheme.predecessor(&mut self.row)).then_some(&self.row)
    }

    pub(super) fn seek(&mut self, rank: &BigUint) -> Option<&[usize]> {
        if *rank >= self.len {
            return None;
        }
        if *rank == BigUint::ZERO {
            self.scheme.first(&mut self.row);
        } else if rank + 1u32 == self.len {
            self.scheme.last(&mut self.row);
        } else {
            self.scheme.unrank(&self.len, rank, &mut self.row);
        }
        self.started = true;
        Some(&self.row)
    }

    pub(super) fn rank(&self, row: &[usize]) -> Option<BigUint> {
        if self.len == BigUint::ZERO || row.len() != self.row.len() {
            return None;
        }
        self.scheme.rank(&self.len, row)
    }
}

/// Makes a newtype around a [`Walk`] a public generator, keeping its scheme private.
macro_rules! generator {
    ($name:ident) => {
        impl super::Generator for $name {
            fn len(&self) -> &BigUint {
                self.0.len()
            }
            #[inline]
            fn current(&self) -> Option<&[usize]> {
                self.0.current()
            }
            #[inline]
            fn next(&mut self) -> Option<&[usize]> {
                self.0.next()
            }
            #[inline]
            fn prev(&mut self) -> Option<&[usize]> {
                self.0.prev()
            }
            fn seek(&mut self, rank: &BigUint) -> Option<&[usize]> {
                self.0.seek(rank)
            }
            fn rank(&self, row: &[usize]) -> Option<BigUint> {
                self.0.rank(row)
            }
        }

        impl IntoIterator for $name {
            type Item = Vec<usize>;
            type IntoIter = super::IntoIter<Self>;

            fn into_iter(self) -> Self::IntoIter {
                super::IntoIter(self)
            }
        }
    };
}
pub(super) use generator;
