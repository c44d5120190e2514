//! Lists of numbers, tickets, draw histories and prize tables, each read once.

use std::any::Any;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::history::History;
use super::prizes::{Prizes, Shipped};
use super::window::Window;
use super::written::{TicketList, game};
use crate::digits::Digits;
use crate::error::{Note, Result, fault};
use crate::read::Reading;
use crate::read::draws::{DateColumns, DateOrder, Draws, Hints};
use crate::read::input::{Input, Noted};
use crate::read::numbers::NumberList;
use crate::resolver::{Cost, Resolver};

/// A list of numbers to play, or of tickets.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ListedSpec {
    pub(crate) from: Input,
    /// The length of its numbers, if the person gave it. Only then are lost zeros restored.
    pub(crate) digits: Option<Digits>,
}

impl ListedSpec {
    pub(crate) fn read(&self, resolver: &Resolver) -> Result<Arc<NumberList>> {
        let parse = |reading: &mut Reading| NumberList::read(reading, game(self.digits));
        read_once(&self.from, self.clone(), resolver, parse)
    }

    /// Whether its numbers have bets of their own, and none is lost by reading it as tickets.
    pub(crate) fn is_of_tickets(&self, resolver: &Resolver) -> bool {
        self.read(resolver).is_ok_and(|list| {
            let loses_some = |read: Arc<TicketList>| read.tickets.len() < list.patterns.len();
            list.has_bets && !self.read_tickets(resolver).is_ok_and(loses_some)
        })
    }

    /// Refuses to say what a list won or is worth while its own bets are left out.
    pub(crate) fn refuse_own_bets(&self, resolver: &Resolver) -> Result<()> {
        if self.read(resolver)?.has_bets {
            return Err(self.from.blame(fault!(
                "its numbers have bets or stakes of their own, which a list leaves out: open it as tickets, with no pattern or filter"
            )));
        }
        Ok(())
    }

    pub(crate) fn read_tickets(&self, resolver: &Resolver) -> Result<Arc<TicketList>> {
        let parse = |reading: &mut Reading| TicketList::read(reading, game(self.digits));
        read_once(&self.from, self.clone(), resolver, parse)
    }
}

/// Parses a table once for each `key`, and gives its notes every time.
pub(crate) fn read_once<T: Send + Sync + 'static>(
    from: &Input,
    key: impl Any + PartialEq + Send,
    resolver: &Resolver,
    parse: impl Fn(&mut Reading) -> Result<T>,
) -> Result<Arc<T>> {
    let read = || from.read(resolver, |reading| parse(reading).map(Arc::new));
    resolver.cached(key, Cost::Short, read).map(|noted| pass_on_notes(&noted, resolver))
}

fn pass_on_notes<T>(noted: &Noted<Arc<T>>, resolver: &Resolver) -> Arc<T> {
    resolver.note(noted.notes.clone());
    noted.value.clone()
}

/// Past draws of one game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HistorySpec {
    pub(crate) from: Input,
    pub(crate) digits: Digits,
    pub(crate) dates: Option<DateOrder>,
    pub(crate) date_columns: Option<DateColumns>,
}

impl HistorySpec {
    /// Reads the file at once if `hints` does not give the length of its numbers.
    pub(crate) fn new(from: Input, hints: Hints, resolver: &Resolver) -> Result<Self> {
        let Hints { digits, dates, date_columns } = hints.clone();
        let spec = |digits| Self { from: from.clone(), digits, dates, date_columns };
        if let Some(digits) = digits {
            return Ok(spec(digits));
        }
        let file = from.read(resolver, |reading| Draws::read(reading, &hints).map(Arc::new))?;
        let spec = spec(file.value.digits);
        resolver.remember(spec.clone(), Arc::new(file));
        Ok(spec)
    }

    pub(crate) fn hints(&self) -> Hints {
        let Self { digits, dates, ref date_columns, .. } = *self;
        Hints { digits: Some(digits), dates, date_columns: date_columns.clone() }
    }

    /// The draws within `window`. Where `order_matters`, a note says if that had to be assumed.
    pub(crate) fn draws(
        &self,
        window: Window,
        order_matters: bool,
        resolver: &Resolver,
    ) -> Result<Arc<Draws>> {
        let parse = |reading: &mut Reading| Draws::read(reading, &self.hints());
        let all = read_once(&self.from, self.clone(), resolver, parse)?;
        if let Some(text) = all.assumed_order.filter(|_| order_matters || !window.is_whole()) {
            resolver.note(self.from.own(vec![text.to_owned().into()]));
        }
        if window.is_whole() {
            return Ok(all);
        }
        let narrow = || {
            let (draws, note) = window.narrow(&all).map_err(|error| self.from.blame(error))?;
            Ok(Noted { value: Arc::new(draws), notes: self.from.own(vec![Note::from(note)]) })
        };
        let narrowed = resolver.cached((self.clone(), window), cost_of(&all), narrow)?;
        Ok(pass_on_notes(&narrowed, resolver))
    }

    pub(crate) fn read(&self, window: Window, resolver: &Resolver) -> Result<Arc<History>> {
        let draws = self.draws(window, true, resolver)?;
        resolver.cached((self.clone(), window), cost_of(&draws), || Ok(History::of(&draws)))
    }
}

/// The cost of one pass over the draws.
fn cost_of(draws: &Draws) -> Cost {
    Cost::Short.moment_or(draws.draws.len() <= 50_000)
}

/// A prize table other than the default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "the name of one of kombo's prize tables, or a file")]
pub(crate) enum PrizeSource {
    Shipped(Shipped),
    File(Input),
}

impl PrizeSource {
    pub(crate) fn file(&self) -> Option<&Input> {
        if let Self::File(from) = self { Some(from) } else { None }
    }

    /// Reads the prize table, or gives the default one if `source` is None.
    pub(crate) fn read(source: Option<&Self>, resolver: &Resolver) -> Result<Arc<Prizes>> {
        let cost = Cost::Short.moment_or(source.and_then(Self::file).is_none());
        resolver.cached(source.cloned(), cost, || match source {
            Some(Self::File(from)) => from.read_text(resolver, |text| Prizes::parse(text.body())),
            Some(&Self::Shipped(table)) => Ok(Prizes::built_in(Some(table))),
            None => Ok(Prizes::built_in(None)),
        })
    }
}
