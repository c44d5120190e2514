//! Lists with rules.
//!
//! Each rule is a small automaton that reads a row (`checks`). Their joint states form a graph
//! (`graph`), and a table counts the ways to finish a row from each state (`table`). That makes a
//! tree of choices in which every node is *counted*: it knows how many rows lie under it
//! (`cursor`). A generator needs nothing more (`ruled`). Derangements and splits have trees of
//! their own, and `engine` chooses among them all.
//!
//! The sum is kept out of the state, because amounts in cents would make too many states. A table
//! that counts draws instead of rows also numbers them, so a random number gives one real draw.
//! Where a table would pass [`TABLE_BYTES`], a search takes its place (`search`). Counting alone
//! frees each state's sums once they are used, so a count often fits where a listing does not.
//!
//! Rules that ignore order are counted by kinds of item (`kinds`), which takes a far smaller table.
//! Many such counts can also stand in for a listing's table (`ranks`).
//!
//! The same trees give their rows best first, by a sum or a spread (`best`, `costs`).

mod barred;
mod best;
mod boards;
mod checks;
mod classes;
mod costs;
mod cursor;
mod derangements;
mod direct;
mod due;
mod engine;
mod figures;
mod graph;
mod groups;
mod join;
mod kinds;
mod problem;
mod ranks;
mod reach;
mod rooks;
mod ruled;
mod search;
mod splits;
mod sums;
mod table;
mod team_counts;
mod team_rules;
mod teams;
#[cfg(all(test, feature = "program"))]
mod tests;
mod weights;

use std::ops::RangeInclusive;

use itertools::Itertools;

pub(crate) use self::best::Ranking;
pub(crate) use self::costs::Goal;
pub(crate) use self::cursor::Situation;
pub(crate) use self::engine::{Sifted, TABLE_BYTES};
use self::problem::Form;
pub use self::problem::Groups;
pub(crate) use self::problem::{Problem, Unit};
pub(crate) use self::ruled::HeadWalk;
pub use self::ruled::Ruled;
pub(crate) use self::search::Search;
pub use self::splits::GROUP_BREAK;
pub(crate) use self::splits::MOST_NAMED;
pub(crate) use self::teams::{groups_in, row_of_groups};
use super::rule::{Condition, Rule};
use crate::progress::Progress;

/// The most items in a split. It is limited because counting recurses once for each group.
pub(crate) const MOST_TO_SPLIT: usize = 1000;

/// A shape of row, with the rules that a row must pass. [`Self::generator`] lists those that do.
///
/// Items are numbered from 0. Shorter rows come first, and rows of one size are in lexicographic
/// order.
///
/// ```
/// use kombo::generate::{Rule, Sieve};
///
/// // Three different digits that add up to 15, without the 5.
/// let cage = Sieve::choose(&[1; 9], 3..=3).values(1..=9).keep(Rule::sum(15)).drop(Rule::has([4]));
/// let digits = |row: Vec<usize>| row.iter().map(|item| item + 1).collect::<Vec<_>>();
/// let rows: Vec<_> = cage.generator()?.into_iter().map(digits).collect();
/// assert_eq!(rows, [[1, 6, 8], [2, 4, 9], [2, 6, 7], [3, 4, 8]]);
/// # Ok::<(), kombo::generate::SieveError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Sieve(Problem);

/// Why a [`Sieve`] gives no list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SieveError {
    /// A rule is for another shape.
    Misfit,
    /// A rule names an item that the sieve does not have.
    UnknownItem,
    /// A rule is about values, and the items do not have one each.
    NoValues,
    /// The values of a row could add up to more than 2^61, or to less than -2^61.
    Overflow,
    /// Items may repeat, and nothing bounds the size of a row.
    Endless,
    /// A split has over 1,000 items, or its rules name over 128.
    TooManyItems,
    /// The table would take over 256 MiB. [`Sieve::search`] still finds the rows.
    TooLarge,
}

impl std::fmt::Display for SieveError {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(match self {
            Self::Misfit => "a rule does not fit the shape",
            Self::UnknownItem => "a rule names an item that is not there",
            Self::NoValues => "a rule needs a value for each item",
            Self::Overflow => "the values are too large to add up exactly",
            Self::Endless => "nothing bounds the size of a row",
            Self::TooManyItems => "a split has too many items",
            Self::TooLarge => "the table of counts would take over 256 MiB",
        })
    }
}

impl std::error::Error for SieveError {}

impl Sieve {
    /// Groups in which order does not matter, with any of `sizes` items. There are `copies[i]` of
    /// item `i`, so `&[1; 9]` is nine different items. End `sizes` at `usize::MAX` for no upper
    /// limit.
    pub fn choose(copies: &[usize], sizes: RangeInclusive<usize>) -> Self {
        Self(Problem::new(Form::Choose, copies, sizes))
    }

    /// Like [`Self::choose`], for rows in which order matters.
    ///
    /// ```
    /// use kombo::generate::{Generator, Rule, Sieve};
    ///
    /// let derangements = Sieve::arrange(&[1; 20], 20..=20).keep(Rule::fixed(0, 0..20));
    /// assert_eq!(derangements.generator()?.len().to_string(), "895014631192902121");
    /// # Ok::<(), kombo::generate::SieveError>(())
    /// ```
    pub fn arrange(copies: &[usize], sizes: RangeInclusive<usize>) -> Self {
        Self(Problem::new(Form::Arrange, copies, sizes))
    }

    /// One item from each of several lists. `lists` gives their lengths, and the numbering of the
    /// items runs on from one list to the next.
    ///
    /// ```
    /// use kombo::generate::{Rule, Sieve};
    ///
    /// let matrix = Sieve::cross(&[2, 2]).drop(Rule::has([1, 3]));
    /// assert_eq!(matrix.generator()?.into_iter().collect::<Vec<_>>(), [[0, 2], [0, 3], [1, 2]]);
    /// # Ok::<(), kombo::generate::SieveError>(())
    /// ```
    pub fn cross(lists: &[usize]) -> Self {
        Self::cross_with_copies(lists, &vec![1; lists.iter().sum()])
    }

    pub(crate) fn cross_with_copies(lists: &[usize], copies: &[usize]) -> Self {
        let mut starts = vec![0];
        lists.iter().for_each(|items| starts.push(starts[starts.len() - 1] + items));
        Self(Problem::new(Form::Cross(starts), copies, lists.len()..=lists.len()))
    }

    /// Every item in one of several groups, which have no order. A row has the groups in the
    /// order of their lowest items, with [`GROUP_BREAK`] between them. Rows are in the
    /// lexicographic order of their lists of groups. A rule about items, such as a sum, is kept if
    /// every group passes it, and dropped if any does.
    ///
    /// ```
    /// use kombo::generate::{GROUP_BREAK, Groups, Rule, Sieve};
    ///
    /// let pairs = Sieve::split(4, Groups::Sizes(vec![2, 2])).drop(Rule::together([0, 1]));
    /// let rows: Vec<_> = pairs.generator()?.into_iter().collect();
    /// assert_eq!(rows, [[0, 2, GROUP_BREAK, 1, 3], [0, 3, GROUP_BREAK, 1, 2]]);
    /// # Ok::<(), kombo::generate::SieveError>(())
    /// ```
    pub fn split(items: usize, groups: Groups) -> Self {
        Self::split_with_copies(&vec![1; items], groups)
    }

    pub(crate) fn split_with_copies(copies: &[usize], groups: Groups) -> Self {
        let items = copies.iter().sum();
        Self(Problem::new(Form::Split(groups), copies, items..=items))
    }

    /// Lets [`Self::choose`] or [`Self::arrange`] take an item any number of times.
    pub fn repeat(mut self) -> Self {
        self.0.repeat = matches!(self.0.form, Form::Choose | Form::Arrange);
        self
    }

    /// Gives each item a value, for [`Rule::sum`] and [`Rule::gap`]. Give money in cents.
    pub fn values(mut self, values: impl IntoIterator<Item = i64>) -> Self {
        self.0.values = values.into_iter().collect();
        self
    }

    /// Only the rows of which `rule` is true.
    pub fn keep(mut self, rule: Rule) -> Self {
        self.0.starts.push(self.0.rules.len());
        let is_split = matches!(self.0.form, Form::Split(_));
        self.0.rules.extend(if is_split { rule.0.of_every_group() } else { rule.0 }.demands(true));
        self
    }

    /// Only the rows of which `rule` is false.
    pub fn drop(self, rule: Rule) -> Self {
        self.keep(rule.not())
    }

    /// Counts the rows, and gives a generator that steps and seeks among them.
    ///
    /// # Errors
    /// If the rules do not fit the items or the shape, or if counting takes too much memory.
    pub fn generator(&self) -> Result<Ruled, SieveError> {
        match self.checked()?.sift(TABLE_BYTES, &Progress::default()) {
            Ok(Sifted::Counted(ruled)) => Ok(ruled),
            _ => Err(SieveError::TooLarge),
        }
    }

    /// The rows of [`Self::generator`] in the same order, even where they cannot be counted.
    /// Finding the next row may then take arbitrarily long.
    ///
    /// # Errors
    /// If the rules do not fit the items or the shape.
    pub fn search(&self) -> Result<impl Iterator<Item = Vec<usize>> + use<>, SieveError> {
        let search = self.checked()?.search(TABLE_BYTES, &Progress::default());
        Ok(search.map_err(|_| SieveError::TooLarge)?.fuse())
    }

    /// Validates the problem, and gives it with a finite largest size.
    pub(crate) fn checked(&self) -> Result<Problem, SieveError> {
        let mut problem = self.0.clone();
        let with_values = |leaf: &Condition| match leaf {
            Condition::Sum(_, own) | Condition::Gap(_, own) if own.is_empty() => {
                Rule(leaf.clone()).of_values(&self.0.values).0
            }
            _ => leaf.clone(),
        };
        problem.rules.iter_mut().for_each(|rule| rule.0 = rule.0.map(&with_values));
        problem.refuse_misfits()?;
        // A table keeps one sum, and the others go into its states, so it takes the most varied.
        let summed = problem.rules.iter().filter_map(|rule| match &rule.0 {
            Condition::Sum(_, values) => Some(values),
            _ => None,
        });
        let summed = summed.dedup().collect_vec();
        let varied = match summed[..] {
            [only] => Some(only),
            _ => summed.into_iter().max_by_key(|values| values.iter().unique().count()),
        };
        problem.values = varied.unwrap_or(&problem.values).clone();
        problem.sizes = *problem.sizes.start()..=problem.longest().ok_or(SieveError::Endless)?;
        let overflows = problem.overflows(&self.0.values)
            || problem.leaves().any(|leaf| match leaf {
                Condition::Sum(_, values) | Condition::Gap(_, values) => problem.overflows(values),
                _ => false,
            });
        if overflows { Err(SieveError::Overflow) } else { Ok(problem) }
    }

    /// The same shape with only its first `rules` rules, unless those leave its rows without an end.
    pub(crate) fn under_first_rules(&self, rules: usize) -> Option<Problem> {
        Self(self.0.first_rules(rules)).checked().ok()
    }
}

impl Problem {
    fn refuse_misfits(&self) -> Result<(), SieveError> {
        let mut named = self.leaves().flat_map(Condition::sets).flatten();
        let is_split = matches!(self.form, Form::Split(_));
        let fits = |leaf: &Condition| match leaf {
            Condition::Together(_) => is_split,
            Condition::Gap(..) => self.form == Form::Choose || is_split,
            Condition::Fixed(..)
            | Condition::Alike(..)
            | Condition::Next(..)
            | Condition::Before(..) => self.form == Form::Arrange,
            Condition::Cycle(_) => {
                self.is_permutation() && self.sizes == (self.items()..=self.items())
            }
            Condition::At(..) => !is_split,
            _ => true,
        };
        let has_values = |leaf: &Condition| match leaf {
            Condition::Sum(_, values) | Condition::Gap(_, values) => values.len() == self.items(),
            Condition::Grouped(_, groups) => groups.len() == self.items(),
            _ => true,
        };
        let is_a_join = |rule: &&(Condition, bool)| match &rule.0 {
            Condition::Every(_) => !rule.1,
            Condition::Together(items) => items.iter().any(|&it| self.copies.get(it) > Some(&1)),
            _ => true,
        };
        let joined = self.rules.iter().filter(is_a_join).map(|rule| rule.0.leaves().len());
        let is_too_large = || {
            let named = if self.is_for_teams() { 0 } else { named.clone().unique().count() };
            self.all_copies() > MOST_TO_SPLIT || named.max(joined.sum()) > MOST_NAMED
        };
        if !self.leaves().all(fits) {
            Err(SieveError::Misfit)
        } else if is_split && is_too_large() {
            Err(SieveError::TooManyItems)
        } else if named.any(|&item| item >= self.items()) {
            Err(SieveError::UnknownItem)
        } else if ![0, self.items()].contains(&self.values.len()) || !self.leaves().all(has_values)
        {
            Err(SieveError::NoValues)
        } else {
            Ok(())
        }
    }
}
