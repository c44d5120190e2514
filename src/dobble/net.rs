//! Families of parallel lines on a q by q grid, where lines of two families always meet once.
//! A field gives all q slopes, and so a projective plane. Other orders give only some.

use itertools::iproduct;

use crate::field::FiniteField;

/// Four more slopes for order 12, after the rises 0 and x: the six rows of a difference matrix over
/// GF(4) × GF(3), where the product of those fields has three. Any two rows differ by every element
/// once.
const RISES_OF_12: [[u8; 12]; 4] = [
    [0, 2, 4, 6, 1, 3, 10, 8, 7, 5, 11, 9],
    [0, 3, 8, 11, 10, 9, 7, 4, 5, 6, 1, 2],
    [0, 4, 11, 1, 8, 6, 2, 9, 3, 7, 5, 10],
    [0, 5, 7, 10, 3, 11, 4, 1, 9, 2, 6, 8],
];

#[derive(Debug)]
pub(super) struct Net {
    order: usize,
    /// The rise m·x at each x, in a row for each slope m.
    rises: Vec<u8>,
    differences: Vec<u8>,
}

impl Net {
    /// Computes in one field for each prime of `order`, with a digit for each (MacNeish). There are
    /// as many slopes as the smallest field has elements. None for order 1, which has no field.
    pub(super) fn new(order: usize) -> Option<Self> {
        let fields = FiniteField::factors(order)?;
        let slopes = fields.iter().map(FiniteField::order).min()?;
        let by_digit = |digit: &dyn Fn(&FiniteField, usize) -> usize| {
            let add = |(sum, place), field: &FiniteField| {
                (sum + digit(field, place) * place, place * field.order())
            };
            fields.iter().fold((0, 1), add).0 as u8
        };
        let mut rises: Vec<u8> = iproduct!(0..slopes, 0..order)
            .map(|(m, x)| by_digit(&|field, place| field.multiply(m, x / place % field.order())))
            .collect();
        if order == 12 {
            rises.splice(2 * order.., RISES_OF_12.into_iter().flatten());
        }
        let differences = iproduct!(0..order, 0..order).map(|(a, b)| {
            by_digit(&|field, place| {
                field.subtract(a / place % field.order(), b / place % field.order())
            })
        });
        Some(Self { order, rises, differences: differences.collect() })
    }

    pub(super) fn is_plane(&self) -> bool {
        self.slopes() == self.order
    }

    fn slopes(&self) -> usize {
        self.rises.len() / self.order
    }

    /// Point 0 is where the vertical lines meet, 1 + m where those of slope m do, and
    /// 1 + q + x·q + y is (x, y).
    pub(super) fn points(&self) -> usize {
        1 + self.order * (1 + self.order)
    }

    /// Line 0 holds the points where parallels meet, 1 + x is a vertical, and 1 + q + m·q + c is
    /// y = m·x - c.
    pub(super) fn lines(&self) -> usize {
        1 + self.order * (1 + self.slopes())
    }

    /// Ascending.
    pub(super) fn points_on(&self, line: usize) -> Vec<usize> {
        self.incident(line, self.order, |m, x| self.rise(m, x))
    }

    /// The lines through a point. As c = m·x - y, they are found in the same way as a line's
    /// points.
    pub(super) fn lines_through(&self, point: usize) -> Vec<usize> {
        let mut lines = self.incident(point, self.slopes(), |x, m| self.rise(m, x));
        lines.retain(|&line| line < self.lines());
        lines
    }

    /// Points of a plane of which no three share a line: the parabola y = x² and its point at
    /// infinity.
    pub(super) fn arc(&self) -> Vec<usize> {
        let q = self.order;
        (0..q).map(|x| 1 + q + x * q + self.rise(x, x)).chain([0]).collect()
    }

    fn rise(&self, slope: usize, x: usize) -> usize {
        self.rises[slope * self.order + x].into()
    }

    fn incident(
        &self,
        index: usize,
        groups: usize,
        rise: impl Fn(usize, usize) -> usize,
    ) -> Vec<usize> {
        let q = self.order;
        if index <= q {
            return std::iter::once(0).chain(1 + index * q..=q + index * q).collect();
        }
        let (group, offset) = ((index - 1) / q - 1, (index - 1) % q);
        let within = |other| usize::from(self.differences[rise(group, other) * q + offset]);
        let others = (0..groups).map(|other| 1 + q + other * q + within(other));
        std::iter::once(1 + group).chain(others).collect()
    }
}
