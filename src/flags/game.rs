//! The flags for a card game's own options.

use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches};
use itertools::Itertools;

use super::line::CommandLine;
use crate::cards::games::{GameId, Topic};
use crate::cards::machine::Machine;
use crate::cards::{GameSpec, Pays, Switches};
use crate::error::{Result, bail};
use crate::named::Named;
use crate::read::input::Input;
use crate::stdin::is_stdin;

/// A flag for each switch that any game has.
pub(super) struct SwitchFlags(Switches);

impl clap::FromArgMatches for SwitchFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let known = Switches::known().map(|known| known.1);
        Ok(Self(Switches(known.filter(|switch| matches.get_flag(switch.name)).collect())))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

impl clap::Args for SwitchFlags {
    fn augment_args(command: clap::Command) -> clap::Command {
        command.args(Switches::known().map(|(game, switch)| {
            let help = format!("In {}: {}", game.name(), switch.about);
            Arg::new(switch.name).long(switch.name).action(ArgAction::SetTrue).help(help)
        }))
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}

#[derive(clap::Args)]
pub(super) struct PaysFlag {
    #[arg(long, value_name = "NAME|FILE", help = pays_help())]
    pays: Option<PathBuf>,
}

fn pays_help() -> String {
    let names = Machine::all().map(Machine::name).join(", ");
    let usual = Machine::default().name();
    format!("In video poker: a pay table's file, or one of {names} [default: {usual}]")
}

/// Whether a word that is no known name was meant as a file.
pub(super) fn is_a_file(path: &Path) -> bool {
    path.exists() || is_stdin(path) || path.extension().is_some() || path.components().count() > 1
}

impl PaysFlag {
    pub(super) fn pays(self) -> Result<Option<Pays>> {
        let Some(given) = self.pays else { return Ok(None) };
        match Machine::named(&given.to_string_lossy()) {
            Ok(machine) => Ok(Some(Pays::Named(machine))),
            Err(_) if is_a_file(&given) => {
                Ok(Some(Pays::From(Input::named(&given, Default::default())?)))
            }
            Err(error) => bail!("{error}, or name a file"),
        }
    }
}

impl SwitchFlags {
    /// The first of these flags that was given, which only a built-in game can have.
    pub(super) fn first(&self, pays: &PaysFlag) -> Option<&'static str> {
        self.0.0.first().map(|switch| switch.name).or(pays.pays.as_ref().map(|_| "pays"))
    }

    /// The game, with only the switches that affect `topic`. The hints name any switch that was
    /// dropped, and those that would list every choice.
    pub(super) fn game(
        self,
        id: GameId,
        pays: PaysFlag,
        topic: Topic,
    ) -> Result<(GameSpec, Vec<String>)> {
        let mut game = GameSpec { id, switches: self.0, pays: pays.pays()? };
        game.check()?;
        let idle = game.switches.0.extract_if(.., |switch| switch.topic != topic);
        let mut hints =
            idle.map(|switch| format!("--{} does nothing here", switch.name)).collect_vec();
        let wanted =
            id.usual_rules().switches().iter().filter(|switch| switch.topic == Topic::Advice);
        let wanted =
            wanted.map(|switch| format!("--{} ({})", switch.name, switch.about)).join(" or ");
        if topic == Topic::Advice && game.switches.0.is_empty() && !wanted.is_empty() {
            hints.push(format!("to list every choice, add {wanted}"));
        }
        Ok((game, hints))
    }
}

pub(super) fn command(mut line: CommandLine, game: &GameSpec) -> CommandLine {
    let GameSpec { id: _, switches, pays } = game;
    for switch in &switches.0 {
        line = line.switch(&format!("--{}", switch.name), true);
    }
    match pays {
        Some(Pays::Named(machine)) => line.option("--pays", Some(machine.name())),
        Some(Pays::From(input)) => line.reading(Some("--pays"), Some(input)),
        None => line,
    }
}
