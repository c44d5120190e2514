//! The rules of a split, as tests of one group at a time.

use std::sync::Arc;

use itertools::Itertools;

use super::checks::{Checks, Prefix};
use super::join::{Join, Outcomes};
use super::problem::{Form, Problem, passing};
use crate::generate::Ranges;
use crate::generate::rule::{Condition, Rule, Values};

/// A bit for each test in a join, which is on once some group has failed it.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Failed(u128);

impl Outcomes for Failed {
    fn get(&self, leaf: usize) -> Option<bool> {
        Some(self.0 >> leaf & 1 == 0)
    }
}

/// A sum that every group must have. It is known to fail long before the group is full.
pub(super) struct Quota {
    pub(super) values: Values,
    pub(super) wanted: Ranges,
}

pub(super) struct TeamRules {
    pub(super) quotas: Vec<Quota>,
    /// The other tests that every group must pass, and those in joins.
    musts: Vec<Checks>,
    tests: Vec<Checks>,
    joins: Vec<(Join, bool)>,
}

impl Condition {
    /// The same condition of a split, where each part that is about a group is said of every group.
    pub(super) fn of_every_group(self) -> Self {
        fn is_of_a_group(condition: &Condition) -> bool {
            match condition {
                Condition::Together(_) | Condition::Every(_) => false,
                Condition::Not(part) => is_of_a_group(part),
                Condition::All(parts) | Condition::Any(parts) => parts.iter().all(is_of_a_group),
                _ => true,
            }
        }
        let each = |parts: Vec<Self>| parts.into_iter().map(Self::of_every_group).collect();
        match self {
            part if is_of_a_group(&part) => Self::Every(part.into()),
            Self::Not(part) => Self::Not(part.of_every_group().into()),
            Self::All(parts) => Self::All(each(parts)),
            Self::Any(parts) => Self::Any(each(parts)),
            leaf => leaf,
        }
    }
}

impl TeamRules {
    pub(super) fn new(problem: &Problem) -> Self {
        let checks = |test: &Condition| {
            let rules = vec![(test.clone(), true)];
            Checks::new(&Problem {
                form: Form::Choose,
                values: Arc::default(),
                rules,
                ..problem.clone()
            })
        };
        let marks = |items: &[usize]| {
            (0..problem.items()).map(|it| items.binary_search(&it).is_ok().into()).collect()
        };
        let are_single = |items: &[usize]| items.iter().all(|&item| problem.copies[item] == 1);
        let (mut quotas, mut musts, mut tests, mut joins) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (rule, keep) in &problem.rules {
            match (rule, keep) {
                (Condition::Together(items), _) if are_single(items) => {
                    let all = items.len() as i64;
                    let wanted = if *keep { Ranges::from(0).or(all) } else { (0..=all - 1).into() };
                    quotas.push(Quota { values: marks(items), wanted });
                }
                (Condition::Every(test), true) => {
                    for (test, keep) in (**test).clone().demands(true) {
                        match test {
                            Condition::Sum(sums, values) => {
                                quotas.push(Quota { values, wanted: passing(&sums, keep) })
                            }
                            Condition::Count(items, many) => quotas.push(Quota {
                                values: marks(&items),
                                wanted: passing(&many, keep),
                            }),
                            test if keep => musts.push(checks(&test)),
                            test => musts.push(checks(&Rule(test).not().0)),
                        }
                    }
                }
                _ => {
                    // Some group holds these items unless every group lacks one of them.
                    let rule = rule.map_joined(&|leaf| match leaf {
                        Condition::Together(items) => Condition::Not(
                            Condition::Every(Rule::has(items.clone()).not().0.into()).into(),
                        ),
                        other => other.clone(),
                    });
                    let mut add = |leaf: &Condition| {
                        tests.extend(if let Condition::Every(test) = leaf {
                            Some(checks(test))
                        } else {
                            None
                        });
                        tests.len() - 1
                    };
                    joins.push((Join::new(&rule, &mut add), *keep));
                }
            }
        }
        Self { quotas, musts, tests, joins }
    }

    /// What has failed once this group is made too. None if the split can then not pass.
    pub(super) fn after(
        &self,
        Failed(failed): Failed,
        group: impl Iterator<Item = usize> + Clone,
    ) -> Option<Failed> {
        let has =
            |quota: &Quota| quota.wanted.contains(group.clone().map(|it| quota.values[it]).sum());
        if !self.quotas.iter().all(has) {
            return None;
        } else if self.musts.is_empty() && self.tests.is_empty() {
            return Some(Failed(failed));
        }
        let group = group.sorted_unstable().collect_vec();
        let passes = |checks: &Checks| {
            let mut slots = checks.start();
            (0..=group.len()).all(|position| {
                let (row, left) = (&group[..position], group.len() - position);
                row.last()
                    .into_iter()
                    .for_each(|&item| checks.read(&mut slots, position - 1, item));
                checks.settle(
                    &mut slots,
                    &Prefix { position, left, from: row.last().map_or(0, |&it| it), row },
                )
            })
        };
        let fails = self.tests.iter().positions(|test| !passes(test));
        self.musts
            .iter()
            .all(passes)
            .then(|| Failed(fails.fold(failed, |all, leaf| all | 1 << leaf)))
    }

    /// Whether a whole split passes the joins.
    pub(super) fn pass(&self, mut failed: Failed) -> bool {
        self.joins.iter().all(|(join, keep)| join.settle(&mut failed) == Some(*keep))
    }
}

impl Quota {
    /// The sums that a group may have if what it leaves of `total` must fill so many more groups.
    pub(super) fn window(&self, total: i64, (fewest, most): (usize, usize)) -> (i64, i64) {
        let (low, high) = self.wanted.ends().unwrap_or((0, 0));
        let times = |end: i64| [fewest, most].map(|groups| end.saturating_mul(groups as i64));
        let ([a, b], [c, d]) = (times(low), times(high));
        (total.saturating_sub(c.max(d)), total.saturating_sub(a.min(b)))
    }
}
