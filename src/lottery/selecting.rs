//! From patterns, lists and filters to the numbers that they leave.

use std::any::Any;
use std::sync::Arc;

use itertools::Itertools;

use super::boxes::Boxes;
use super::draws::DateOrder;
use super::files::{HistorySpec, ListedSpec};
use super::filter::{BoxTest, Condition, Filter};
use super::history::History;
use super::list::NumberList;
use super::matches::Matches;
use super::number::Digits;
use super::pattern::Pattern;
use super::play::Play;
use super::selection::{Recipe, Selection, Test};
use super::spec::LotterySpec;
use crate::error::{Result, bail, fault};
use crate::named::Named;
use crate::resolver::{Cost, Resolver};

/// A spec whose filters have been parsed and whose files have been read, so selecting cannot find a
/// fault.
pub(crate) struct Selecting<'a> {
    spec: &'a LotterySpec,
    listed: Option<(ListedSpec, Arc<NumberList>)>,
    /// None for a filter that is off.
    filters: Vec<Option<Unapplied>>,
}

enum Unapplied {
    Typed(Condition),
    Listed(ListedSpec, Arc<NumberList>),
}

impl<'a> Selecting<'a> {
    /// Checks all that was typed. It reads no file, so a workspace can be checked without its
    /// files.
    pub(crate) fn check(spec: &LotterySpec) -> Result<()> {
        let digits = spec.digits;
        if let Some(other) = spec.patterns.iter().find(|pattern| pattern.digits() != digits) {
            bail!("the pattern {other} is not for {digits} digits");
        } else if spec.patterns.is_empty() && spec.list.is_none() {
            bail!("there is no pattern and no list: give one, such as {}", Pattern::any(digits));
        }
        for filter in spec.filters.iter().filter(|filter| filter.on) {
            let word = filter.test.word;
            if filter.file.is_none() {
                filter.test.condition(digits)?;
            }
            if word.needs_a_history() && spec.own_history().is_none() {
                bail!(History => "{} needs past draws of {digits} digits: open them", word.name());
            }
        }
        Ok(())
    }

    pub(crate) fn read(spec: &'a LotterySpec, resolver: &Resolver) -> Result<Self> {
        let listed = spec.list.clone().map(|list| read_list(spec, list, resolver)).transpose()?;
        let read = |filter: &Filter| match &filter.file {
            None => filter.test.condition(spec.digits).map(Unapplied::Typed),
            Some(from) => {
                let list = ListedSpec { from: from.clone(), digits: Some(spec.digits) };
                read_list(spec, list, resolver).map(|read| Unapplied::Listed(read.0, read.1))
            }
        };
        let filters = spec.filters.iter().map(|filter| filter.on.then(|| read(filter)).transpose());
        Ok(Self { spec, listed, filters: filters.try_collect()? })
    }

    /// How many different numbers and patterns the list file gave.
    pub(crate) fn listed(&self) -> usize {
        self.listed.as_ref().map_or(0, |list| list.1.patterns.len())
    }

    pub(crate) fn has_past_draws(&self) -> bool {
        let filters = self.filters.iter().flatten().filter_map(|filter| match filter {
            Unapplied::Listed(_, list) => Some(list),
            Unapplied::Typed(_) => None,
        });
        filters.chain(self.listed.as_ref().map(|list| &list.1)).any(|list| list.were_drawn)
    }

    /// A past draw counts as a hit if a ticket that wins by `play` would have won on it.
    pub(crate) fn select(
        &self,
        play: Play,
        history: Option<&History>,
        resolver: &Resolver,
    ) -> Result<Arc<Selection>> {
        let LotterySpec { digits, any_order, one_off, mirror, pool, ref filters, .. } = *self.spec;
        let select = || {
            let typed = &self.spec.patterns;
            let mut start = vec![matches(typed.clone(), digits, typed, resolver)?];
            for (list, read) in self.listed.iter() {
                start.push(self.matches_of(list, read, resolver)?);
            }
            let test = |(unapplied, filter): (&Option<Unapplied>, &Filter)| {
                let test =
                    unapplied.as_ref().map(|it| self.test(it, filter, play, history, resolver));
                test.transpose().map(|test| test.map(|test| (test, filter.keep)))
            };
            let filters = self.filters.iter().zip(filters).map(test).try_collect()?;
            Ok(Recipe { digits, start, any_order, one_off, mirror, pool, filters }.select())
        };
        let is_small = digits.space() * (filters.len() + 4) <= 1_000_000;
        let key = (deciding(self.spec), self.spec.filters_by_history().then_some(play));
        resolver.cached(key, Cost::Long.moment_or(is_small), select)
    }

    fn test(
        &self,
        unapplied: &Unapplied,
        filter: &Filter,
        play: Play,
        history: Option<&History>,
        resolver: &Resolver,
    ) -> Result<Test> {
        let (spec, digits) = (self.spec, self.spec.digits);
        let passing = |test: &dyn Fn(usize) -> bool| {
            let play = filter.test.word.needs_a_history().then_some(play);
            let key = (filter.test.clone(), digits, spec.history.clone(), spec.window, play);
            resolver
                .cached(key, Cost::Moment, || Ok(Matches::passing(digits, test)))
                .map(Test::Among)
        };
        let on_digits = |test: BoxTest, positions: &[usize]| match positions.len() == digits.get() {
            true => Ok(Test::Box(test)),
            false => passing(&test.at(positions, digits)),
        };
        let history = || history.ok_or_else(|| fault!("there is no history"));
        match unapplied {
            Unapplied::Listed(list, read) => self.matches_of(list, read, resolver).map(Test::Among),
            Unapplied::Typed(Condition::Patterns(patterns)) => {
                matches(patterns.clone(), digits, patterns, resolver).map(Test::Among)
            }
            Unapplied::Typed(Condition::Digits(test, positions)) => {
                on_digits(test.clone(), positions)
            }
            Unapplied::Typed(Condition::Repeat(wanted, positions)) => {
                let latest = Boxes::of(digits).form(history()?.latest().unwrap_or(0));
                on_digits(BoxTest::Shared(latest, wanted.clone()), positions)
            }
            Unapplied::Typed(Condition::Past(test)) => {
                let history = history()?;
                passing(&|number| test.passes(number, play, history))
            }
        }
    }

    fn matches_of(
        &self,
        list: &ListedSpec,
        read: &NumberList,
        resolver: &Resolver,
    ) -> Result<Arc<Matches>> {
        let key = (list.clone(), self.spec.window, dates_of_lists(self.spec));
        matches(key, self.spec.digits, &read.patterns, resolver)
    }
}

/// Only the choices that decide which numbers are listed, apart from the way that the bet wins.
pub(crate) fn deciding(spec: &LotterySpec) -> LotterySpec {
    let LotterySpec { bet, stake, fireball, prizes, drawn, sort, .. } = LotterySpec::default();
    let mut spec = LotterySpec { bet, stake, fireball, prizes, drawn, sort, ..spec.clone() };
    spec.list_dates = dates_of_lists(&spec);
    if !spec.filters_by_history() {
        spec.history = None;
    }
    spec
}

fn dates_of_lists(spec: &LotterySpec) -> Option<DateOrder> {
    spec.own_history().map_or(spec.list_dates, |history| history.dates)
}

fn read_list(
    spec: &LotterySpec,
    list: ListedSpec,
    resolver: &Resolver,
) -> Result<(ListedSpec, Arc<NumberList>)> {
    let read = list.read(resolver)?;
    let (digits, found) = (spec.digits, read.digits);
    if found != digits {
        return Err(list.from.blame(fault!(
            Digits => "the patterns have {digits} digits and the list {found}: to restore lost zeros, give the length"
        )));
    } else if !read.were_drawn || spec.window.is_whole() {
        return Ok((list, read));
    }
    let (from, dates) = (list.from.clone(), dates_of_lists(spec));
    let history = HistorySpec { from, digits, dates, date_columns: None };
    let draws = history.draws(spec.window, true, resolver)?;
    let numbers = || Ok(NumberList::drawn_in(&draws));
    Ok((list, resolver.cached((history, spec.window), Cost::Short, numbers)?))
}

fn matches(
    key: impl Any + PartialEq + Send,
    digits: Digits,
    patterns: &[Pattern],
    resolver: &Resolver,
) -> Result<Arc<Matches>> {
    let cost = Cost::Long.moment_or(patterns.len() * digits.space() <= 2_000_000);
    resolver.cached((key, digits), cost, || Matches::of(digits, patterns, resolver.progress))
}
