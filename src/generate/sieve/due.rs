//! The groups of a split that are still due.

use itertools::Itertools;

use super::problem::{Form, Groups, Problem};

/// With [`Groups::Count`], their number. With [`Groups::Sizes`], how many of each size there are,
/// as the digits of one number.
pub(super) type Due = u128;

pub(super) struct Plan {
    groups: Groups,
    /// With [`Groups::Sizes`], each size with the place value and the base of its digit.
    digits: Vec<(usize, u128, u128)>,
    /// What is due before any group is made.
    pub(super) whole: Due,
}

impl Problem {
    pub(super) fn plan(&self) -> Plan {
        let groups = if let Form::Split(groups) = &self.form { groups } else { &Groups::Any };
        Plan::new(groups, self.all_copies())
    }
}

impl Plan {
    fn new(groups: &Groups, items: usize) -> Self {
        let (mut digits, mut whole, mut place) = (Vec::new(), 0, 1);
        let adds_up = |sizes: &[usize]| {
            sizes.iter().try_fold(items, |left, &size| left.checked_sub(size)) == Some(0)
        };
        match groups {
            Groups::Any => {}
            Groups::Count(count) => whole = *count as u128,
            // One group is due, and it can have no size, so there is no split.
            Groups::Sizes(sizes) if sizes.contains(&0) || !adds_up(sizes) => whole = 1,
            Groups::Sizes(sizes) => {
                for (many, &size) in sizes.iter().sorted().dedup_with_count() {
                    digits.push((size, place, many as u128 + 1));
                    (whole, place) = (whole + place * many as u128, place * (many as u128 + 1));
                }
            }
        }
        Self { groups: groups.clone(), digits, whole }
    }

    /// The sizes that the next group of so many items may have, each with what is due after it.
    pub(super) fn sizes(&self, items: usize, due: Due) -> impl Iterator<Item = (usize, Due)> {
        let free = match (&self.groups, due as usize) {
            (Groups::Any, _) => 1..items + 1,
            (Groups::Count(_), 1) => items..items + 1,
            (Groups::Count(_), due @ 2..) => 1..(items + 2).saturating_sub(due),
            _ => 0..0,
        };
        let set = self.digits.iter().filter(move |digit| !(due / digit.1).is_multiple_of(digit.2));
        let free = free.map(move |size| (size, due.saturating_sub(1)));
        free.chain(set.map(move |digit| (digit.0, due - digit.1)))
    }

    /// The fewest and the most groups that so many items can still make.
    pub(super) fn groups(&self, items: usize, due: Due) -> (usize, usize) {
        let many = match self.groups {
            Groups::Any => return (items.min(1), items),
            Groups::Count(_) => due,
            Groups::Sizes(_) => self.digits.iter().map(|digit| due / digit.1 % digit.2).sum(),
        };
        (many as usize, many as usize)
    }
}
