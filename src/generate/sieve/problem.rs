//! A shape with its rules, as plain data, and what follows from that without any search.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use itertools::Itertools;

use super::weights::{Supply, Weights};
use crate::generate::count::{binomial, falling, product};
use crate::generate::rule::{Condition, Figure, Values};
use crate::generate::{BigUint, Ranges};

/// The groups that [`Sieve::split`](super::Sieve::split) makes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Groups {
    /// Any number of groups, of any sizes.
    Any,
    /// This many groups, of any sizes.
    Count(usize),
    /// One group of each of these sizes, in any order.
    Sizes(Vec<usize>),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Form {
    Choose,
    Arrange,
    /// The first item of each list, and then the number of items.
    Cross(Vec<usize>),
    Split(Groups),
}

/// What is counted: rows, or draws. Draws tell equal items apart, so from a, a, b the row `a b` is
/// two draws. With repeats they also tell orders apart, as with dice: the row `1 2` is the two
/// draws 1, 2 and 2, 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    Rows,
    Draws,
}

/// Only one that [`Sieve::checked`](super::Sieve::checked) gives may be listed or counted.
#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub(super) form: Form,
    /// How many there are of each item.
    pub(super) copies: Arc<[usize]>,
    /// How many items a row may have. The range ends at `usize::MAX` if there is no upper limit.
    pub(crate) sizes: RangeInclusive<usize>,
    pub(super) repeat: bool,
    /// The values whose sums a table keeps. It is empty if the items have no values.
    pub(super) values: Values,
    /// What the rules demand: conditions, each with true if it keeps rows and false if it drops them.
    pub(super) rules: Vec<(Condition, bool)>,
    /// For each rule as it was given, how many conditions came before its own.
    pub(super) starts: Vec<usize>,
    /// If each item stands for a kind of real items, how many draws there are of each.
    pub(super) weights: Option<Arc<Weights>>,
}

impl Problem {
    /// A shape with no rules.
    pub(super) fn new(form: Form, copies: &[usize], sizes: RangeInclusive<usize>) -> Self {
        let (copies, (values, rules, starts, weights)) = (copies.into(), Default::default());
        Self { form, copies, sizes, repeat: false, values, rules, starts, weights }
    }

    pub(super) fn items(&self) -> usize {
        self.copies.len()
    }

    /// The same shape and sizes with only the first `rules` rules.
    pub(crate) fn first_rules(&self, rules: usize) -> Self {
        let mut problem = self.clone();
        problem.rules.truncate(self.starts.get(rules).copied().unwrap_or(usize::MAX));
        problem.starts.truncate(rules);
        problem
    }

    /// The conditions that a row must meet, each with the verdict that it must get.
    pub(crate) fn demands(&self) -> &[(Condition, bool)] {
        &self.rules
    }

    /// The conditions that are no joins, of all rules.
    pub(super) fn leaves(&self) -> impl Iterator<Item = &Condition> + Clone {
        self.rules.iter().flat_map(|rule| rule.0.leaves())
    }

    /// The totals of a rule, if it is a sum that the table keeps.
    pub(super) fn tabled<'a>(&self, rule: &'a Condition) -> Option<&'a Ranges> {
        match rule {
            Condition::Sum(totals, values) if *values == self.values => Some(totals),
            _ => None,
        }
    }

    /// Whether a row's sum of these values could pass 2^61.
    pub(super) fn overflows(&self, values: &[i64]) -> bool {
        let largest = values.iter().map(|value| value.unsigned_abs()).max().unwrap_or(0);
        u128::from(largest) * *self.sizes.end().max(&1) as u128 > 1 << 61
    }

    pub(super) fn all_copies(&self) -> usize {
        self.copies.iter().fold(0, |sum, &copies| sum.saturating_add(copies))
    }

    /// Whether it arranges different items, each at most once.
    pub(super) fn is_permutation(&self) -> bool {
        self.form == Form::Arrange && !self.repeat && self.copies.iter().all(|&copies| copies == 1)
    }

    /// Whether it is a split that has equal items, or a rule about each group.
    pub(crate) fn is_for_teams(&self) -> bool {
        let is_plain = self.copies.iter().all(|&copies| copies == 1)
            && self.leaves().all(|leaf| matches!(leaf, Condition::Together(_)));
        matches!(self.form, Form::Split(_)) && !is_plain
    }

    /// The same without its rules about cycles, if it has any. That is far easier to count.
    pub(crate) fn without_cycles(&self) -> Option<Self> {
        let mut looser = self.clone();
        looser.rules.retain(|rule| !matches!(rule.0, Condition::Cycle(_)));
        (looser.rules.len() < self.rules.len()).then_some(looser)
    }

    /// How often a row may take an item.
    pub(super) fn most_uses(&self, item: usize) -> usize {
        if self.repeat && self.copies[item] > 0 { usize::MAX } else { self.copies[item] }
    }

    /// For each of `items`, how often a row may take it and those after it; and then 0.
    pub(super) fn most_uses_from(
        &self,
        items: impl DoubleEndedIterator<Item = usize>,
    ) -> Vec<usize> {
        let mut totals = vec![0usize];
        for item in items.rev() {
            totals.push(totals[totals.len() - 1].saturating_add(self.most_uses(item)));
        }
        totals.reverse();
        totals
    }

    /// The items that may stand at a position of an ordered row.
    pub(super) fn offered(&self, position: usize) -> Range<usize> {
        match &self.form {
            Form::Cross(starts) => starts[position]..starts[(position + 1).min(starts.len() - 1)],
            _ => 0..self.items(),
        }
    }

    /// The sums that pass every sum rule that the table keeps, if there is such a rule.
    pub(super) fn sums(&self) -> Option<Ranges> {
        let each = self.rules.iter();
        let each = each.filter_map(|(rule, keep)| Some(passing(self.tabled(rule)?, *keep)));
        each.reduce(|all, totals| all.and(&totals))
    }

    /// No row that passes is longer than this. None if nothing bounds a row.
    pub(super) fn longest(&self) -> Option<usize> {
        // Each cap is some items, and how many of them a row can hold.
        let mut caps: Vec<(Vec<usize>, usize)> = Vec::new();
        let most = |many: Ranges| many.ends().map_or(0, |ends| ends.1.max(0));
        for (condition, keep) in &self.rules {
            match condition {
                Condition::Count(items, many) => {
                    let most = Some(most(passing(many, *keep))).filter(|&most| most < i64::MAX);
                    caps.extend(most.map(|most| (items.clone(), most as usize)));
                }
                Condition::Grouped(Figure::Same(many), groups) => {
                    let most = Some(most(passing(many, *keep))).filter(|&most| most < i64::MAX);
                    let all = groups.iter().flatten().unique().count();
                    let items = groups.iter().positions(Option::is_some).collect();
                    caps.extend(most.map(|most| (items, all.saturating_mul(most as usize))));
                }
                Condition::Gap(steps, _) if *keep && !steps.contains(0) => {
                    caps.push(((0..self.items()).collect(), self.items()));
                }
                _ => {}
            }
        }
        caps.extend(self.sums().into_iter().flat_map(|sums| self.caps_from(&sums)));

        let is_capped = |caps: &[(Vec<usize>, usize)]| {
            let mut free = self.copies.iter().map(|&copies| copies > 0).collect_vec();
            caps.iter().flat_map(|cap| &cap.0).for_each(|&item| free[item] = false);
            let total = caps.iter().fold(0usize, |sum, cap| sum.saturating_add(cap.1));
            (!free.contains(&true)).then_some(total)
        };
        let by_rules = caps.chunks(1).chain([&caps[..]]).filter_map(is_capped);
        let by_stock = (!self.repeat).then(|| self.all_copies());
        by_rules.chain(by_stock).chain([*self.sizes.end()]).min().filter(|&most| most < usize::MAX)
    }

    /// The items whose value is not 0, and how many of them fit in a wanted sum. None if values
    /// have both signs, because they can then cancel out.
    fn caps_from(&self, sums: &Ranges) -> Option<(Vec<usize>, usize)> {
        let (low, high) = sums.ends().unwrap_or((0, 0));
        let room = match self.values.iter().minmax().into_option()? {
            (0.., _) => high,
            (_, ..=0) => low.saturating_neg(),
            _ => return None,
        };
        let nonzero = self.values.iter().positions(|&value| value != 0).collect_vec();
        let least = nonzero.iter().map(|&item| self.values[item].unsigned_abs()).min()?;
        (room < i64::MAX).then(|| (nonzero, (room.max(0) as u64 / least) as usize))
    }

    /// Whether the same items in another order count again.
    pub(super) fn counts_orders(&self, unit: Unit) -> bool {
        self.form == Form::Arrange || (self.repeat && unit == Unit::Draws)
    }

    /// The count of each size without rules, if a formula gives it. The sizes must have an end.
    pub(super) fn by_formula(&self, unit: Unit) -> Option<impl Iterator<Item = BigUint>> {
        let weight = move |item: usize| match unit {
            Unit::Rows => self.copies[item].min(1),
            Unit::Draws => self.copies[item],
        };
        let stock = move |items: Range<usize>| items.map(weight).fold(0, usize::saturating_add);
        let n = stock(0..self.items());
        if matches!(self.form, Form::Split(_))
            || (!self.repeat && n < self.all_copies() && !matches!(self.form, Form::Cross(_)))
        {
            return None;
        }
        let supply = if self.repeat { Supply::Endless(n) } else { Supply::Once(n) };
        let growth = move |size: usize| match self.form {
            Form::Cross(_) => (stock(self.offered(size)), 1),
            _ => supply.growth(size, self.counts_orders(unit)),
        };
        let grown = (0..*self.sizes.end()).map(growth).scan(BigUint::ONE, |count, (by, over)| {
            *count = &*count * by / over;
            Some(count.clone())
        });
        Some(std::iter::once(BigUint::ONE).chain(grown).skip(*self.sizes.start()))
    }

    /// How many draws give `row`.
    pub(crate) fn ways(&self, row: &[usize]) -> BigUint {
        if let Form::Split(_) = self.form {
            return BigUint::ONE;
        }
        let (mut ways, mut taken) = (BigUint::ONE, 0);
        for (times, &item) in row.iter().sorted_unstable().dedup_with_count() {
            ways *= self.ways_to_take(item, times, taken);
            taken += times;
        }
        ways
    }

    /// The factor by which taking `item` `times` times multiplies the draws of a row that has
    /// `others` other items.
    pub(super) fn ways_to_take(&self, item: usize, times: usize, others: usize) -> BigUint {
        if let Some(weights) = &self.weights {
            return weights.of(item, times, others);
        }
        let copies = self.copies[item];
        let again = || product(std::iter::repeat_n(copies, times));
        match (&self.form, self.repeat) {
            (Form::Choose, false) => binomial(copies, times),
            (Form::Choose, true) => binomial(others + times, times) * again(),
            (Form::Arrange, false) => falling(copies, times),
            _ => again(),
        }
    }

    /// Whether some row stands for more than one draw.
    pub(crate) fn has_weights(&self) -> bool {
        let has_copies = self.copies.iter().any(|&copies| copies > 1);
        (has_copies && !matches!(self.form, Form::Split(_)))
            || (self.repeat && self.form == Form::Choose)
    }
}

/// The numbers with which a row passes a rule about `numbers`.
pub(super) fn passing(numbers: &Ranges, keep: bool) -> Ranges {
    if keep { numbers.clone() } else { numbers.complement() }
}
