//! The choices that make a list of lottery numbers.

use std::any::Any;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::files::{HistorySpec, ListedSpec, read_prizes};
use super::numbers::Numbers;
use crate::error::{Result, bail, fault};
use crate::lottery::filter::{Filter, FilterKind, Test};
use crate::lottery::list::NumberList;
use crate::lottery::matches::Matches;
use crate::lottery::money::{Bet, Stake};
use crate::lottery::number::{DigitSet, Digits};
use crate::lottery::pattern::Pattern;
use crate::lottery::selection::Recipe;
use crate::query::input::Input;
use crate::query::resolver::{Cost, Resolver};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct LotterySpec {
    pub(crate) digits: Digits,
    pub(crate) patterns: Vec<Pattern>,
    /// More numbers, beside those of the patterns.
    pub(crate) list: Option<ListedSpec>,
    pub(crate) any_order: bool,
    pub(crate) one_off: bool,
    pub(crate) mirror: bool,
    pub(crate) pool: DigitSet,
    pub(crate) filters: Vec<FilterSpec>,
    pub(crate) boxed: bool,
    pub(crate) bet: Bet,
    pub(crate) stake: Stake,
    pub(crate) prizes: Option<Input>,
    /// It counts only while its numbers are as long as the game's.
    pub(crate) history: Option<HistorySpec>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FilterSpec {
    /// Keep what passes the test, or else drop it.
    pub(crate) keep: bool,
    pub(crate) on: bool,
    pub(crate) test: Criterion,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Criterion {
    Values(Filter),
    /// Being one of the numbers in this list.
    List(Input),
}

impl Criterion {
    pub(crate) fn list(&self) -> Option<&Input> {
        if let Self::List(from) = self { Some(from) } else { None }
    }

    pub(crate) fn kind(&self) -> &'static FilterKind {
        match self {
            Self::Values(filter) => filter.kind,
            Self::List(_) => FilterKind::for_files(),
        }
    }
}

impl Default for LotterySpec {
    fn default() -> Self {
        Self {
            digits: Digits::THREE,
            patterns: vec![Pattern::any(Digits::THREE)],
            list: None,
            any_order: false,
            one_off: false,
            mirror: false,
            pool: DigitSet::ALL,
            filters: Vec::new(),
            boxed: false,
            bet: Bet::default(),
            stake: Stake::default(),
            prizes: None,
            history: None,
        }
    }
}

/// Numbers that are still to be worked out from their patterns.
enum Unmatched {
    Typed(Vec<Pattern>),
    Listed(ListedSpec, Arc<NumberList>),
}

impl LotterySpec {
    /// With no pattern and no list, a game starts from every number.
    pub(crate) fn start_somewhere(&mut self) {
        if self.patterns.is_empty() && self.list.is_none() {
            self.patterns.push(Pattern::any(self.digits));
        }
    }

    pub(crate) fn in_force(&self) -> Self {
        let mut spec = self.clone();
        spec.filters.retain(|filter| filter.on);
        spec.history.take_if(|history| history.digits != self.digits);
        spec
    }

    pub(crate) fn paths_mut(&mut self) -> Vec<&mut PathBuf> {
        let filters = self.filters.iter_mut().filter_map(|filter| match &mut filter.test {
            Criterion::List(from) => Some(from),
            Criterion::Values(_) => None,
        });
        let list = self.list.as_mut().map(|list| &mut list.from);
        let history = self.history.as_mut().map(|history| &mut history.from);
        let others = [list, history, self.prizes.as_mut()].into_iter().flatten();
        filters.chain(others).filter_map(Input::path_mut).collect()
    }

    /// Does without a file. A filter that reads it is only turned off.
    pub(crate) fn forget(&mut self, path: &Path) {
        let reads = |from: &Input| from.path() == Some(path);
        self.list.take_if(|list| reads(&list.from));
        self.history.take_if(|history| reads(&history.from));
        self.prizes.take_if(|from| reads(from));
        for filter in &mut self.filters {
            filter.on &= !filter.test.list().is_some_and(reads);
        }
        self.start_somewhere();
    }

    /// Every fault is found before the selecting, which may be slow, begins.
    pub(crate) fn resolve(&self, resolver: &Resolver) -> Result<Numbers> {
        let digits = self.digits;
        if let Some(other) = self.patterns.iter().find(|pattern| pattern.digits() != digits) {
            bail!("the pattern {other} is not for {digits} digits");
        } else if self.patterns.is_empty() && self.list.is_none() {
            bail!("there is no pattern and no list: give one, such as {}", Pattern::any(digits));
        }
        // Typed values come before any file, so that a workspace can be checked without its files.
        for filter in self.filters.iter().filter(|filter| filter.on) {
            if let Criterion::Values(filter) = &filter.test {
                filter.test(digits)?;
            }
        }
        let test = |filter: &FilterSpec| {
            Ok(match &filter.test {
                Criterion::Values(filter) => match filter.test(digits)? {
                    Test::Box(test) => Test::Box(test),
                    Test::Among(patterns) => Test::Among(Unmatched::Typed(patterns)),
                },
                Criterion::List(from) => {
                    let list = ListedSpec { from: from.clone(), digits: Some(digits) };
                    Test::Among(self.read_list(list, resolver)?)
                }
            })
        };
        let listed = self.list.clone().map(|list| self.read_list(list, resolver)).transpose()?;
        let history = self.history.as_ref().filter(|history| history.digits == digits);
        let history = history.map(|history| history.read(resolver)).transpose()?;
        let tests = self.filters.iter().map(|filter| filter.on.then(|| test(filter)).transpose());
        let tests: Vec<_> = tests.collect::<Result<_>>()?;
        let prizes = read_prizes(self.prizes.as_ref(), resolver)?;

        let Self { boxed, bet, stake, any_order, one_off, mirror, pool, .. } = *self;
        let count = match &listed {
            Some(Unmatched::Listed(_, list)) => list.patterns.len(),
            _ => 0,
        };
        let select = || {
            let start = [Unmatched::Typed(self.patterns.clone())].into_iter().chain(listed);
            let start = start.map(|numbers| self.matches(numbers, resolver)).try_collect()?;
            let mut filters = Vec::new();
            for (test, filter) in tests.into_iter().zip(&self.filters) {
                filters.push(match test {
                    None => None,
                    Some(Test::Box(test)) => Some((Test::Box(test), filter.keep)),
                    Some(Test::Among(numbers)) => {
                        Some((Test::Among(self.matches(numbers, resolver)?), filter.keep))
                    }
                });
            }
            Ok(Recipe { digits, start, any_order, one_off, mirror, pool, filters }.select())
        };
        let is_small = digits.space() * (self.filters.len() + 4) <= 1_000_000;
        let selection =
            resolver.cached(self.selecting(), Cost::Long.moment_or(is_small), select)?;
        Ok(Numbers { selection, listed: count, boxed, bet, stake, prizes, history })
    }

    /// Only the choices that decide which numbers are listed.
    fn selecting(&self) -> Self {
        let (bet, stake) = Default::default();
        Self { boxed: false, bet, stake, prizes: None, history: None, ..self.clone() }
    }

    fn read_list(&self, spec: ListedSpec, resolver: &Resolver) -> Result<Unmatched> {
        let list = spec.read(resolver)?;
        if list.digits != self.digits {
            let (wanted, found) = (self.digits, list.digits);
            return Err(spec.from.blame(fault!(
                Digits => "the patterns have {wanted} digits and the list {found}: to restore lost zeros, give the length"
            )));
        }
        Ok(Unmatched::Listed(spec, list))
    }

    fn matches(&self, numbers: Unmatched, resolver: &Resolver) -> Result<Arc<Matches>> {
        fn work_out(
            key: impl Any + PartialEq + Send,
            digits: Digits,
            patterns: &[Pattern],
            resolver: &Resolver,
        ) -> Result<Arc<Matches>> {
            let cost = Cost::Long.moment_or(patterns.len() * digits.space() <= 2_000_000);
            resolver
                .cached((key, digits), cost, || Matches::of(digits, patterns, resolver.progress))
        }
        match numbers {
            Unmatched::Typed(patterns) => {
                work_out(patterns.clone(), self.digits, &patterns, resolver)
            }
            Unmatched::Listed(spec, list) => work_out(spec, self.digits, &list.patterns, resolver),
        }
    }
}
