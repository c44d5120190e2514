//! A whole rule: a formula, and what is done with the rows that pass it.

use serde::{Deserialize, Serialize};

use super::formula::Formula;
use super::grammar::Word;
use crate::error::{Result, bail};
use crate::named::named_enum;
use crate::read::input::Input;

named_enum! {
    pub(crate) enum Verb as "verb" {
        Keep = "keep": "Keep only the rows that pass this test, such as sum=10-15",
        Drop = "drop": "Drop the rows that pass this test",
        Given = "given": "Take the chance among only the draws that pass this test",
    }
}

/// Some tests, and what is done with the rows that pass them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, bound = "W: Word")]
pub(crate) struct Rule<W> {
    #[serde(rename = "keep", with = "stored_verb")]
    pub(crate) verb: Verb,
    pub(crate) on: bool,
    #[serde(rename = "rule")]
    pub(crate) formula: Formula<W>,
    /// For a word that reads a file, of which a rule has one at most. That test has no values.
    pub(crate) file: Option<Input>,
}

/// A verb is stored as true, false or `given`.
mod stored_verb {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Verb;

    pub(super) fn serialize<S: Serializer>(verb: &Verb, out: S) -> Result<S::Ok, S::Error> {
        if *verb == Verb::Given {
            verb.serialize(out)
        } else {
            out.serialize_bool(*verb == Verb::Keep)
        }
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Verb, D::Error> {
        match toml::Value::deserialize(input)? {
            toml::Value::Boolean(keeps) => Ok(if keeps { Verb::Keep } else { Verb::Drop }),
            other => Verb::deserialize(other).map_err(serde::de::Error::custom),
        }
    }
}

impl<W: Word> Rule<W> {
    pub(crate) fn new(verb: Verb, formula: impl Into<Formula<W>>) -> Self {
        Self { verb, on: true, formula: formula.into(), file: None }
    }

    /// Opens the file that one of its tests names, if one does.
    pub(crate) fn open_file(&mut self, open: impl FnOnce(&str) -> Result<Input>) -> Result<()> {
        let mut tests = self.formula.tests_mut();
        tests.retain(|test| test.word.reads_a_file());
        match &mut tests[..] {
            [test] if test.positions.is_none() && !test.values.trim().is_empty() => {
                self.file = Some(open(&std::mem::take(&mut test.values))?);
            }
            [_, _, ..] => bail!("a rule reads one file at most: give each file a rule of its own"),
            _ => {}
        }
        Ok(())
    }

    /// Its formula as it is typed, with this name for its file.
    pub(crate) fn with_file(&self, name: &str) -> Formula<W> {
        let mut formula = self.formula.clone();
        let reading = formula.tests_mut().into_iter().filter(|test| test.word.reads_a_file());
        reading.filter(|_| self.file.is_some()).for_each(|test| test.values = name.into());
        formula
    }

    /// A stored rule may have been edited by hand.
    pub(crate) fn check(&self) -> Result<()> {
        let reading = self.formula.tests().into_iter().filter(|test| test.word.reads_a_file());
        if self.file.is_some() && reading.count() != 1 {
            bail!(
                "the rule {} reads no file: remove its file",
                self.formula.tests()[0].word.name()
            );
        }
        Ok(())
    }
}
