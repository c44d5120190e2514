//! `--keep` and `--drop`, for a lottery's filters and for the rules of items.

use clap::{Arg, ArgAction, ArgMatches};
use itertools::Itertools;

use super::line::CommandLine;
use crate::error::Result;
use crate::rule::{Rule, Word};

impl RuleFlags {
    pub(super) fn rules<W: Word>(&self) -> Result<Vec<Rule<W>>> {
        self.0.iter().map(|(text, keep)| Ok(Rule::new(*keep, text.parse()?))).collect()
    }
}

pub(super) fn with_rules<W: Word>(line: CommandLine, rules: &[Rule<W>]) -> CommandLine {
    rules.iter().fold(line, |line, Rule { keep, on: _, test, file }| {
        let flag = if *keep { "--keep" } else { "--drop" };
        match file {
            None => line.option(flag, Some(test)),
            file => line.reading(Some(flag), &test.to_string(), file.as_ref()),
        }
    })
}

/// Each rule, and whether it keeps. The derived parser would lose the order of keeps and drops.
pub(super) struct RuleFlags(pub(super) Vec<(String, bool)>);

impl clap::Args for RuleFlags {
    fn augment_args(command: clap::Command) -> clap::Command {
        let flag = |name| Arg::new(name).long(name).value_name("RULE").action(ArgAction::Append);
        command
            .arg(flag("keep").help("Keep only the rows that pass this test, such as sum=10-15"))
            .arg(flag("drop").help("Drop the rows that pass this test"))
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for RuleFlags {
    fn from_arg_matches(found: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |name: &'static str| {
            let texts = found.get_many::<String>(name).into_iter().flatten();
            let filters = texts.map(move |text| (text.clone(), name == "keep"));
            found.indices_of(name).into_iter().flatten().zip(filters)
        };
        Ok(Self(given("keep").merge(given("drop")).map(|placed| placed.1).collect()))
    }

    fn update_from_arg_matches(&mut self, found: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(found).map(|filters| *self = filters)
    }
}
