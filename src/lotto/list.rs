//! A game's tickets: a list of its main balls under rules, crossed with the list of its extra balls.

use std::sync::Arc;

use itertools::Itertools;

use super::game::Game;
use super::system::every_ball;
use crate::error::Result;
use crate::generate::{BigUint, Generator};
use crate::items::{ItemRows, ItemRule, ItemSet, ItemWord, ItemsSpec};
use crate::read::lotto::{Pool, Slip};
use crate::resolver::{Cost, Resolver};
use crate::rule::{Test, Verb};
use crate::source::{RowSource, Walker};

pub(crate) struct TicketList {
    pub(crate) game: Arc<Game>,
    pub(crate) main: ItemRows,
    pub(crate) main_source: RowSource,
    /// Each choice of extra balls, by their numbers. A game with none has one empty choice.
    pub(crate) extras: Arc<Vec<Vec<usize>>>,
}

impl TicketList {
    /// Fewer `picks` than a ticket has are on every ticket. More are the only balls that are used.
    pub(super) fn new(
        game: Arc<Game>,
        picks: Slip,
        rules: &[ItemRule],
        resolver: &Resolver,
    ) -> Result<Self> {
        let Pool { pick, low, high } = game.drums.main;
        let count = format!("{}:{}", picks.main.len().min(pick), picks.main.iter().join(","));
        let picked = (picks.main.len() > 0)
            .then(|| ItemRule::new(Verb::Given, Test::typed(ItemWord::Count, &count)));
        let rules = picked.into_iter().chain(rules.iter().cloned()).collect();
        let mut main =
            ItemsSpec { rules, ..ItemsSpec::choose(pick, ItemSet::Range(format!("{low}-{high}"))) }
                .resolve(resolver)?;
        main.prepared.sums = None;
        let main_source = main.row_source();
        resolver.afford(Cost::Long.moment_or(main_source.known_len().is_some()))?;
        let main_source = main_source.seeking(resolver.progress)?;
        let (all, extras) = (every_ball(game.drums).extra, game.drums.extras_on_a_ticket());
        let fits = |own: &Vec<usize>| {
            own.iter().filter(|&&it| picks.extra.has(it)).count() == picks.extra.len().min(extras)
        };
        let extras = Arc::new(all.iter().combinations(extras).filter(fits).collect());
        Ok(Self { game, main, main_source, extras })
    }

    /// A row has the places of its main balls in their drum, and then the numbers of its extra balls.
    pub(crate) fn source(&self) -> RowSource {
        match self.main_source.clone() {
            RowSource::Walker(main) if self.game.drums.own_extras().is_some() => {
                let (len, extras) = (main.len() * self.extras.len(), self.extras.clone());
                RowSource::of(Crossed { main, extras, len, at: 0, row: Vec::new() })
            }
            main => main,
        }
    }

    pub(crate) fn ticket(&self, row: &[usize]) -> Slip {
        let (main, extra) = row.split_at(self.game.drums.main.pick);
        Slip {
            main: main.iter().map(|at| at + self.game.drums.main.low).collect(),
            extra: extra.iter().copied().collect(),
        }
    }

    pub(crate) fn row(&self, ticket: Slip) -> Vec<usize> {
        ticket
            .main
            .iter()
            .map(|ball| ball - self.game.drums.main.low)
            .chain(ticket.extra.iter())
            .collect()
    }
}

/// Each row of `main` with each of `extras`, the last changing fastest.
#[derive(Clone)]
struct Crossed {
    main: Box<dyn Walker>,
    extras: Arc<Vec<Vec<usize>>>,
    len: BigUint,
    at: usize,
    row: Vec<usize>,
}

impl Crossed {
    fn with(&mut self, at: usize) -> Option<&[usize]> {
        self.at = at;
        self.row.clear();
        self.row.extend(self.main.current()?.iter().chain(&self.extras[at]));
        Some(&self.row)
    }
}

impl Generator for Crossed {
    fn len(&self) -> &BigUint {
        &self.len
    }

    fn current(&self) -> Option<&[usize]> {
        Some(&self.row[..]).filter(|row| !row.is_empty())
    }

    fn next(&mut self) -> Option<&[usize]> {
        if self.current().is_some() && self.at + 1 < self.extras.len() {
            return self.with(self.at + 1);
        }
        self.main.next()?;
        self.with(0)
    }

    fn prev(&mut self) -> Option<&[usize]> {
        if self.at == 0 {
            self.main.prev()?;
        }
        self.with(self.at.checked_sub(1).unwrap_or(self.extras.len() - 1))
    }

    fn seek(&mut self, rank: &BigUint) -> Option<&[usize]> {
        self.main.seek(&(rank / self.extras.len()))?;
        self.with(usize::try_from(rank % self.extras.len()).ok()?)
    }

    fn rank(&self, row: &[usize]) -> Option<BigUint> {
        let (main, extra) = row.split_at(row.len().checked_sub(self.extras[0].len())?);
        Some(
            self.main.rank(main)? * self.extras.len()
                + self.extras.iter().position(|it| it == extra)?,
        )
    }
}
