//! A game with its options.

use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::games::{GameId, GameRef, Switch};
use super::machine::{Machine, PayTable};
use crate::error::{Error, Result, bail};
use crate::io::show::quoted;
use crate::named::Named;
use crate::read::input::Input;
use crate::resolver::{Cost, Resolver};

/// Where a pay table comes from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Pays {
    Named(Machine),
    From(Input),
}

impl Pays {
    pub(crate) fn path_mut(&mut self) -> Option<&mut PathBuf> {
        match self {
            Self::Named(_) => None,
            Self::From(input) => input.path_mut(),
        }
    }

    fn table(&self, resolver: &Resolver) -> Result<Arc<PayTable>> {
        match self {
            Self::Named(machine) => {
                resolver.cached(*machine, Cost::Nothing, || Ok(machine.table()))
            }
            Self::From(input) => resolver.cached(self.clone(), Cost::Short, || {
                input.read_text(resolver, |text| PayTable::parse(text.body()))
            }),
        }
    }
}

/// The switches that are on. They are stored as a list of their names.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<&'static str>")]
pub(crate) struct Switches(pub(crate) Vec<&'static Switch>);

impl Switches {
    /// Every game's switches, each with its game.
    pub(crate) fn known() -> impl Iterator<Item = (GameId, &'static Switch)> {
        GameId::all()
            .flat_map(|id| id.usual_rules().switches().iter().map(move |switch| (id, switch)))
    }
}

impl TryFrom<Vec<String>> for Switches {
    type Error = Error;

    fn try_from(names: Vec<String>) -> Result<Self> {
        let switch = |name: String| match Self::known().find(|known| known.1.name == name) {
            Some((_, switch)) => Ok(switch),
            None => bail!("no game has the switch {}", quoted(&name)),
        };
        names.into_iter().map(switch).try_collect().map(Self)
    }
}

impl From<Switches> for Vec<&'static str> {
    fn from(switches: Switches) -> Self {
        switches.0.iter().map(|switch| switch.name).collect()
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct GameSpec {
    pub(crate) id: GameId,
    pub(crate) switches: Switches,
    /// None for the game's usual table, if it has one.
    pub(crate) pays: Option<Pays>,
}

impl GameSpec {
    /// Refuses options that the game does not have, or that contradict each other.
    pub(crate) fn check(&self) -> Result<()> {
        let (game, on) = (self.id.usual_rules(), &self.switches.0);
        if let Some(&switch) = on.iter().find(|&switch| !game.switches().contains(switch)) {
            let games = GameId::those(|game| game.switches().contains(switch));
            bail!("the option {} is for {games}, not {}: drop it", switch.name, game.name());
        } else if let Some([a, b]) =
            on.iter().array_combinations().find(|[a, b]| a.topic == b.topic)
        {
            bail!("{} and {} are opposites: choose one", a.name, b.name);
        } else if self.pays.is_some() && game.pays().is_none() {
            let games = GameId::those(|game| game.pays().is_some());
            bail!("a pay table is for {games}, not {}: drop it", game.name());
        }
        Ok(())
    }

    pub(crate) fn resolve(&self, resolver: &Resolver) -> Result<GameRef> {
        let usual = self.id.usual_rules();
        let table = self.pays.as_ref().map(|pays| pays.table(resolver)).transpose()?;
        Ok(usual.with_options(&self.switches.0, table).unwrap_or_else(|| usual.clone()))
    }
}
