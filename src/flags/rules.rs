//! `--keep`, `--drop` and `--given`, for a lottery's filters and for the rules of items.

use clap::{Arg, ArgAction, ArgMatches};
use itertools::Itertools;

use super::line::CommandLine;
use crate::error::Result;
use crate::named::Named;
use crate::rule::{Formula, Rule, Verb, Word};

/// Each rule with its verb. The derived parser would lose their order. Only a list that has a chance
/// takes `--given`.
pub(super) struct RuleFlags<const HAS_CHANCE: bool = false>(pub(super) Vec<(String, Verb)>);

impl<const HAS_CHANCE: bool> RuleFlags<HAS_CHANCE> {
    pub(super) fn rules<W: Word>(&self) -> Result<Vec<Rule<W>>> {
        self.0
            .iter()
            .map(|(text, verb)| Ok(Rule::new(*verb, text.parse::<Formula<W>>()?)))
            .collect()
    }

    fn verbs() -> impl Iterator<Item = Verb> {
        Verb::all().filter(|&verb| HAS_CHANCE || verb != Verb::Given)
    }
}

pub(super) fn with_rules<W: Word>(line: CommandLine, rules: &[Rule<W>]) -> CommandLine {
    rules.iter().fold(line, |line, rule @ Rule { verb, on: _, formula, file }| {
        let flag = format!("--{}", verb.name());
        match file {
            None => line.option(&flag, Some(formula)),
            file => {
                line.reading_as(Some(&flag), |name| rule.with_file(name).to_string(), file.as_ref())
            }
        }
    })
}

impl<const HAS_CHANCE: bool> clap::Args for RuleFlags<HAS_CHANCE> {
    fn augment_args(command: clap::Command) -> clap::Command {
        let flag = |name| Arg::new(name).long(name).value_name("RULE").action(ArgAction::Append);
        command.args(Self::verbs().map(|verb| flag(verb.name()).help(verb.about())))
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}

impl<const HAS_CHANCE: bool> clap::FromArgMatches for RuleFlags<HAS_CHANCE> {
    fn from_arg_matches(found: &ArgMatches) -> Result<Self, clap::Error> {
        let placed = |verb: Verb| {
            let texts = found.get_many::<String>(verb.name()).into_iter().flatten();
            let places = found.indices_of(verb.name()).into_iter().flatten();
            places.zip(texts.map(move |text| (text.clone(), verb)))
        };
        let rules = Self::verbs().flat_map(placed).sorted_by_key(|rule| rule.0);
        Ok(Self(rules.map(|rule| rule.1).collect()))
    }

    fn update_from_arg_matches(&mut self, found: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(found).map(|filters| *self = filters)
    }
}
