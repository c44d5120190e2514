//! The choices that make a list of lottery numbers, tickets or past draws.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::amount::Stake;
use super::bet::BetName;
use super::charts::Chart;
use super::drawn::Drawn;
use super::files::{HistorySpec, ListedSpec, PrizeSource};
use super::filter::Filter;
use super::window::Window;
use crate::digits::pattern::Pattern;
use crate::digits::{DigitSet, Digits};
use crate::error::{Result, bail};
use crate::named::Named;
use crate::read::draws::DateOrder;
use crate::read::input::Input;
use crate::rule::Verb;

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
    pub(crate) filters: Vec<Filter>,
    /// Tickets with bets of their own. While they are set, every field above but `digits` is
    /// ignored.
    pub(crate) tickets: Option<ListedSpec>,
    /// It also says what a row is: a straight, a box or a pair.
    pub(crate) bet: BetName,
    pub(crate) stake: Stake,
    pub(crate) fireball: bool,
    pub(crate) prizes: Option<PrizeSource>,
    /// Past draws. They are ignored unless their numbers have `digits` digits.
    pub(crate) history: Option<HistorySpec>,
    /// Which draws to use, of the history and of any list that is read from a history.
    pub(crate) window: Window,
    /// The order of day, month and year in such a list, if there is no history to give it.
    pub(crate) list_dates: Option<DateOrder>,
    /// With a draw, the rows are the tickets that win on it.
    pub(crate) drawn: Option<Drawn>,
    /// The name of a column.
    pub(crate) sort: Option<String>,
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
            tickets: None,
            bet: BetName::default(),
            stake: Stake::default(),
            fireball: false,
            prizes: None,
            history: None,
            window: Window::default(),
            list_dates: None,
            drawn: None,
            sort: None,
        }
    }
}

impl LotterySpec {
    /// With no pattern and no list, a game starts from every number.
    pub(crate) fn start_somewhere(&mut self) {
        if self.patterns.is_empty() && self.list.is_none() {
            self.patterns.push(Pattern::any(self.digits));
        }
    }

    /// The history, if it is of this game.
    pub(crate) fn own_history(&self) -> Option<&HistorySpec> {
        self.history.as_ref().filter(|history| history.digits == self.digits)
    }

    /// Whether a filter that is on asks about the history.
    pub(crate) fn filters_by_history(&self) -> bool {
        self.filters.iter().any(|filter| filter.on && filter.history_word().is_some())
    }

    /// Whether it reads a list of numbers, which may be a history.
    pub(crate) fn has_lists(&self) -> bool {
        self.list.is_some() || self.filters.iter().any(|filter| filter.file.is_some())
    }

    /// The order of day, month and year in a list that is a history.
    pub(super) fn dates_of_lists(&self) -> Option<DateOrder> {
        self.own_history().map_or(self.list_dates, |history| history.dates)
    }

    /// Checks the patterns and the filters. It reads no file.
    pub(super) fn check_typed(&self) -> Result<()> {
        let digits = self.digits;
        if let Some(other) = self.patterns.iter().find(|pattern| pattern.digits() != digits) {
            bail!("the pattern {other} is not for {digits} digits");
        } else if self.patterns.is_empty() && self.list.is_none() {
            bail!("there is no pattern and no list: give one, such as {}", Pattern::any(digits));
        }
        for filter in self.filters.iter().filter(|filter| filter.on) {
            filter.check_values(digits, "")?;
            if filter.verb == Verb::Given {
                bail!("a lottery's filters keep or drop numbers: none can be given");
            } else if let (Some(word), None) = (filter.history_word(), self.own_history()) {
                let name = word.name();
                bail!(History => "{name} needs past draws of {digits} digits: open them");
            }
        }
        Ok(())
    }

    /// Only the choices that decide which numbers are listed, apart from the way that the bet wins.
    pub(super) fn selection_key(&self) -> Self {
        let Self { bet, stake, fireball, prizes, drawn, sort, .. } = Self::default();
        let history = self.history.clone().filter(|_| self.filters_by_history());
        let spec = Self { history, list_dates: self.dates_of_lists(), ..self.clone() };
        Self { bet, stake, fireball, prizes, drawn, sort, ..spec }
    }

    /// The columns that its rows can be sorted by.
    pub(crate) fn sortable(&self) -> Vec<&'static str> {
        let mut names = match (&self.tickets, &self.drawn) {
            (None, None) => vec!["number", "sum", "root", "class", "ways", "box"],
            (_, None) => vec!["number", "bet", "stake"],
            (_, Some(_)) => vec!["number", "bet", "stake", "prize"],
        };
        names.extend(self.own_history().iter().flat_map(|_| ["hits", "last", "skip"]));
        names
    }

    pub(crate) fn in_force(&self) -> Self {
        let mut spec = self.clone();
        if spec.tickets.is_some() {
            let Self { any_order, one_off, mirror, pool, .. } = Self::default();
            let (patterns, filters) = (vec![Pattern::any(spec.digits)], Vec::new());
            spec = Self { patterns, list: None, any_order, one_off, mirror, pool, filters, ..spec };
        }
        spec.filters.retain(|filter| filter.on);
        spec.history = self.own_history().cloned();
        if spec.history.is_none() && !spec.has_lists() {
            spec.window = Window::default();
        }
        spec.list_dates.take_if(|_| spec.history.is_some() || spec.window.is_whole());
        spec
    }

    pub(crate) fn paths_mut(&mut self) -> Vec<&mut PathBuf> {
        let filters = self.filters.iter_mut().filter_map(|filter| filter.file.as_mut());
        let lists = self.list.iter_mut().chain(&mut self.tickets).map(|list| &mut list.from);
        let history = self.history.as_mut().map(|history| &mut history.from);
        let prizes =
            if let Some(PrizeSource::File(from)) = &mut self.prizes { Some(from) } else { None };
        filters.chain(lists).chain(history).chain(prizes).filter_map(Input::path_mut).collect()
    }

    /// Turns off the filters that have no history, and stops sorting by a column that has gone.
    /// Returns the names of those filters.
    pub(crate) fn drop_what_needs_more(&mut self) -> Vec<&'static str> {
        let (sortable, has_history) = (self.sortable(), self.own_history().is_some());
        self.sort.take_if(|name| !sortable.iter().any(|column| column.eq_ignore_ascii_case(name)));
        let turn_off = |filter: &mut Filter| {
            filter.history_word().filter(|_| std::mem::take(&mut filter.on)).map(Named::name)
        };
        self.filters.iter_mut().filter(|_| !has_history).filter_map(turn_off).collect()
    }
}

/// A history by itself.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DrawsSpec {
    pub(crate) history: HistorySpec,
    pub(crate) window: Window,
    /// The name of a column.
    pub(crate) sort: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ChartSpec {
    pub(crate) draws: DrawsSpec,
    pub(crate) chart: Chart,
}
