//! A spec with its items read and its rules understood: everything short of counting.

use std::sync::Arc;

use itertools::Itertools;

use super::numbers::{Amounts, too_many_digits};
use super::set::{FEW_ITEMS, ItemSet, Items};
use super::sizes::Shape;
use super::spec::{ItemsSpec, MAX_ROW};
use super::words::ItemRule;
use crate::error::{Error, Result, bail, fault};
use crate::generate::{
    BigUint, Goal, MOST_NAMED, MOST_TO_SPLIT, Problem, Sieve, SieveError, TABLE_BYTES, Unit,
};
use crate::io::show::{grouped, quoted};
use crate::resolver::{Cost, Resolver};
use crate::rule::Verb;

/// The rows before rules are counted only if none has more items than this.
const MAX_ROW_COUNTED: usize = 10_000;
/// A table of this many bytes is made within a frame.
const QUICK_BYTES: usize = 400_000;

#[derive(Clone)]
pub(crate) struct Prepared {
    /// The spec, without the choices that have no effect, and with any rules that came with its items.
    pub(crate) spec: ItemsSpec,
    pub(crate) items: Arc<Items>,
    pub(super) sieve: Sieve,
    /// The sieve as checked, which has the sizes that a row of the list may have.
    pub(crate) problem: Problem,
    /// How many of the first rules are given. Chances are taken among the draws that pass those.
    pub(crate) given: usize,
    /// The most items in a row.
    pub(crate) longest: usize,
    /// The columns that CSV gives to a row's items or groups.
    pub(crate) width: usize,
    /// The values, if each row shows its sum.
    pub(crate) sums: Option<Amounts>,
    /// What puts a row first, if the best come first.
    pub(crate) goal: Option<Goal>,
}

impl Prepared {
    /// What stands between a row's items in plain text.
    pub(crate) fn separator(&self) -> &'static str {
        if matches!(self.spec.items, ItemSet::Chars(_)) { "" } else { self.items.gap() }
    }

    /// Calls `make` with the bytes that its table may use. If the resolver allows only quick work,
    /// that budget is small, and a result that fails `is_whole` becomes [`Error::TooSlow`].
    pub(super) fn within_budget<T>(
        &self,
        resolver: &Resolver,
        make: impl FnOnce(usize) -> Result<T>,
        is_whole: impl FnOnce(&T) -> bool,
    ) -> Result<T> {
        if resolver.afford(Cost::Long).is_ok() {
            return make(TABLE_BYTES);
        }
        resolver.afford(Cost::Long.moment_or(self.items.len() <= 1000 && self.longest <= 100))?;
        Some(make(QUICK_BYTES)?).filter(is_whole).ok_or(Error::TooSlow)
    }

    /// The rows under only the first `rules` rules. None if those leave the rows without an end,
    /// or if it would take a search.
    pub(crate) fn count(&self, rules: usize, resolver: &Resolver) -> Result<Option<BigUint>> {
        let problem = self.sieve.under_first_rules(rules);
        let Some(problem) = problem.filter(|problem| *problem.sizes.end() <= MAX_ROW_COUNTED)
        else {
            return Ok(None);
        };
        let count = |budget| problem.count(budget, resolver.progress);
        self.within_budget(resolver, count, Option::is_some)
    }

    /// The rows, if a small table counts them.
    pub(crate) fn count_if_quick(&self, resolver: &Resolver) -> Result<Option<BigUint>> {
        self.problem.count(TABLE_BYTES / 16, resolver.progress)
    }

    /// Like [`Self::count`], in either unit and for each size that a row of the list may have.
    pub(super) fn count_each_size(
        &self,
        rules: usize,
        unit: Unit,
        resolver: &Resolver,
    ) -> Result<Option<Vec<BigUint>>> {
        let problem = self.problem.first_rules(rules);
        let count = |budget| problem.count_each_size(unit, budget, resolver.progress);
        self.within_budget(resolver, count, Option::is_some)
    }
}

impl ItemsSpec {
    /// The shape with no rules, and the most parts that a row has if that is known already.
    fn unruled(&self, items: &Items) -> Result<(Sieve, Option<usize>)> {
        let copies = items.copies();
        let width = self.size.single().map(|size| size.min(MAX_ROW));
        let repeating = |sieve: Sieve| (if self.repeat { sieve.repeat() } else { sieve }, width);
        Ok(match self.shape {
            Shape::Choose => repeating(Sieve::choose(&copies, self.size.range())),
            Shape::Arrange => repeating(Sieve::arrange(&copies, self.size.range())),
            Shape::Cross => {
                let lists = items.lists.iter().map(|list| list.1.len()).collect_vec();
                (Sieve::cross_with_copies(&lists, &copies), Some(lists.len()))
            }
            Shape::Split => {
                let count = items.len();
                if count > MOST_TO_SPLIT {
                    bail!("a split has a limit of 1,000 items, not {}: use fewer", grouped(count));
                }
                let (groups, most) = self.groups.of(count)?;
                (Sieve::split_with_copies(&copies, groups), Some(most))
            }
        })
    }

    /// Reads the items and the rules. Every fault in the spec is found here, before any counting.
    pub(crate) fn prepare(&self, resolver: &Resolver) -> Result<Prepared> {
        self.prepare_with(self.read_items(resolver)?, resolver)
    }

    pub(crate) fn prepare_with(&self, items: Arc<Items>, resolver: &Resolver) -> Result<Prepared> {
        let mut spec = self.in_force();
        spec.rules.extend(items.rules.iter().cloned());
        let refuse_long = |size: usize| match size > MAX_ROW {
            true => bail!("a row has a limit of 1,000 items, not {}: choose fewer", grouped(size)),
            false => Ok(()),
        };
        if spec.shape.takes_some() && (spec.repeat || spec.size.least <= items.len()) {
            refuse_long(spec.size.least)?;
        }
        let (mut sieve, width) = spec.unruled(&items)?;
        if !spec.rules.is_empty() {
            let tests: usize = spec.rules.iter().map(|rule| rule.formula.tests().len()).sum();
            resolver.afford(
                Cost::Short.moment_or(items.names.len() * tests.div_ceil(8) <= FEW_ITEMS),
            )?;
            let subject = spec.subject(&items);
            for ItemRule { verb, formula, .. } in &spec.rules {
                let meaning = subject.read(formula)?;
                sieve = if *verb == Verb::Drop { sieve.drop(meaning) } else { sieve.keep(meaning) };
            }
        }
        let (sums, goal) = match spec.sort.as_ref().map(|sort| sort.goal(&items)).transpose()? {
            Some((sums, goal)) => (Some(sums), Some(goal)),
            None => (spec.shown_sums(&items)?, None),
        };
        let shows_sums = sums.is_some();
        sieve = sieve.values(sums.iter().flat_map(|amounts| amounts.units.iter().copied()));
        let problem = sieve.checked().map_err(explained)?;
        let longest = *problem.sizes.end();
        if spec.size.least <= longest {
            refuse_long(longest)?;
        }
        if spec.places && longest > items.len() {
            bail!(
                "a row of {longest} has more places than the {} items: make it shorter, or leave out the places",
                items.len()
            );
        }
        if let Some(name) = spec.places.then(|| items.names.iter().duplicates().next()).flatten() {
            bail!("two items are named {}, so a place could be either's: rename one", quoted(name));
        }
        let added = [
            ("sum", shows_sums),
            ("difference", matches!(goal, Some(Goal::Near(_)))),
            ("ways", spec.ways),
            ("chance", spec.ways),
        ];
        if let Some((name, _)) = items.lists.iter().find(|list| added.contains(&(&list.0, true))) {
            bail!("a list is named {name}, like a column that is added: rename the list");
        }
        let given = spec.rules.iter().filter(|rule| rule.verb == Verb::Given).count();
        let width = width.unwrap_or(longest);
        Ok(Prepared { spec, items, sieve, problem, given, longest, width, sums, goal })
    }

    /// The values whose sum each row shows.
    fn shown_sums(&self, items: &Items) -> Result<Option<Amounts>> {
        let has_sums = !self.summed().is_empty() || items.values.is_some();
        has_sums.then(|| items.amounts(self.shown_column())).transpose()
    }
}

fn explained(error: SieveError) -> Error {
    match error {
        SieveError::Endless => fault!(
            "when items repeat, rows of every size never end: give a largest size, or a rule that bounds it, such as sum=100 over values above 0"
        ),
        SieveError::Overflow => too_many_digits(),
        SieveError::TooManyItems => {
            fault!(
                "the rules of a split can name at most {MOST_NAMED} items, and join as many terms: use fewer rules"
            )
        }
        other => fault!("{other}"),
    }
}
