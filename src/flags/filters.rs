//! `--keep` and `--drop`, for a lottery's filters and for the rules of items.

use clap::{Arg, ArgAction, ArgMatches};
use itertools::Itertools;

use super::line::CommandLine;
use crate::error::Result;
use crate::query::items::RuleSpec;

pub(super) fn keep_or_drop(keep: bool) -> &'static str {
    if keep { "--keep" } else { "--drop" }
}

impl FilterFlags {
    pub(super) fn rules(self) -> Result<Vec<RuleSpec>> {
        let rule =
            |(text, keep): (String, bool)| Ok(RuleSpec { keep, on: true, rule: text.parse()? });
        self.0.into_iter().map(rule).collect()
    }
}

pub(super) fn spell_rules(line: CommandLine, rules: &[RuleSpec]) -> CommandLine {
    rules.iter().fold(line, |line, RuleSpec { keep, on: _, rule }| {
        line.option(keep_or_drop(*keep), Some(rule))
    })
}

/// Each filter, and whether it keeps. The derived parser would lose the order of keeps and drops.
pub(super) struct FilterFlags(pub(super) Vec<(String, bool)>);

impl clap::Args for FilterFlags {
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

impl clap::FromArgMatches for FilterFlags {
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
