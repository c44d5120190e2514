//! Tests joined by `and`, `or`, `not` and brackets.
//!
//! `not` binds tightest, then `and`. Such a word joins only if a test follows it, so that
//! `has=Salt and Pepper` names one item. Likewise, brackets that pair up within a value belong to it.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::grammar::{Test, Word};
use crate::error::{Error, Result, bail, fault};

const DEEPEST: usize = 64;
const MOST_TESTS: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Formula<W> {
    Test(Test<W>),
    Not(Box<Self>),
    /// Each of these has two parts or more.
    All(Vec<Self>),
    Any(Vec<Self>),
}

impl<W> From<Test<W>> for Formula<W> {
    fn from(test: Test<W>) -> Self {
        Self::Test(test)
    }
}

impl<W: Word> Formula<W> {
    /// Its test, unless it joins any.
    pub(crate) fn single(&self) -> Option<&Test<W>> {
        if let Self::Test(test) = self { Some(test) } else { None }
    }

    pub(crate) fn tests(&self) -> Vec<&Test<W>> {
        match self {
            Self::Test(test) => vec![test],
            Self::Not(part) => part.tests(),
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::tests).collect(),
        }
    }

    pub(crate) fn tests_mut(&mut self) -> Vec<&mut Test<W>> {
        match self {
            Self::Test(test) => vec![test],
            Self::Not(part) => part.tests_mut(),
            Self::All(parts) | Self::Any(parts) => {
                parts.iter_mut().flat_map(Self::tests_mut).collect()
            }
        }
    }

    /// The first of its words that is `wanted`.
    pub(crate) fn find(&self, wanted: impl Fn(W) -> bool) -> Option<W> {
        self.tests().into_iter().map(|test| test.word).find(|&word| wanted(word))
    }

    /// Writes its tests with `write`, between the words and the brackets that join them. For a reader
    /// who `may_doubt` that `and` binds tighter than `or`, there are more brackets.
    pub(crate) fn written(&self, may_doubt: bool, write: &impl Fn(&Test<W>) -> String) -> String {
        let part = |part: &Self| match (self, part) {
            (_, Self::Test(_) | Self::Not(_)) => part.written(may_doubt, write),
            (Self::Any(_), Self::All(_)) if !may_doubt => part.written(may_doubt, write),
            _ => format!("({})", part.written(may_doubt, write)),
        };
        match self {
            Self::Test(test) => write(test),
            Self::Not(inner) => format!("not {}", part(inner)),
            Self::All(parts) => parts.iter().map(part).join(" and "),
            Self::Any(parts) => parts.iter().map(part).join(" or "),
        }
    }
}

/// What follows a joining word at the start of `text`.
fn after<'a>(word: &str, text: &'a str) -> Option<&'a str> {
    let (start, rest) = text.trim_start().split_at_checked(word.len())?;
    (start.eq_ignore_ascii_case(word) && rest.starts_with(|c: char| c.is_whitespace() || c == '('))
        .then_some(rest)
}

/// Whether a test starts here, perhaps after brackets and `not`.
fn starts_a_test<W: Word>(mut text: &str) -> bool {
    while let Some(rest) = after("not", text).or(text.trim_start().strip_prefix('(')) {
        text = rest;
    }
    let text = text.trim_start();
    let (word, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(0));
    rest.trim_start().starts_with(['=', '@']) && W::named(word).is_ok()
}

struct Parser<'a> {
    rest: &'a str,
    /// The brackets that are open, and those together with each `not` that is.
    brackets: usize,
    depth: usize,
    tests: usize,
}

impl Parser<'_> {
    fn take(&mut self, word: &str) -> bool {
        after(word, self.rest).inspect(|rest| self.rest = rest).is_some()
    }

    fn joined<W>(
        &mut self,
        word: &str,
        join: fn(Vec<Formula<W>>) -> Formula<W>,
        part: fn(&mut Self) -> Result<Formula<W>>,
    ) -> Result<Formula<W>> {
        let mut parts = vec![part(self)?];
        while self.take(word) {
            parts.push(part(self)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { join(parts) })
    }

    fn any<W: Word>(&mut self) -> Result<Formula<W>> {
        self.joined("or", Formula::Any, |all| all.joined("and", Formula::All, Self::one))
    }

    fn one<W: Word>(&mut self) -> Result<Formula<W>> {
        let inside = self.rest.trim_start().strip_prefix('(');
        if inside.is_none() && !self.take("not") {
            return self.test().map(Formula::Test);
        } else if self.depth == DEEPEST {
            bail!("a rule has a limit of {DEEPEST} brackets and nots inside each other: use fewer");
        }
        self.depth += 1;
        let formula = match inside {
            None => Formula::Not(self.one()?.into()),
            Some(inside) => {
                (self.rest, self.brackets) = (inside, self.brackets + 1);
                let formula = self.any()?;
                let closed = self.rest.trim_start().strip_prefix(')');
                self.rest = closed.ok_or_else(|| fault!("a bracket is not closed: add a )"))?;
                self.brackets -= 1;
                formula
            }
        };
        self.depth -= 1;
        Ok(formula)
    }

    fn test<W: Word>(&mut self) -> Result<Test<W>> {
        self.tests += 1;
        if self.tests > MOST_TESTS {
            bail!("a rule has a limit of 1,000 terms: use fewer, such as one count for many items");
        }
        let text = self.rest.trim_start();
        let (mut own_brackets, mut is_quoted, mut before) = (0, false, '=');
        let end = text.char_indices().find(|&(at, c)| {
            let is_after_a_word = !before.is_whitespace();
            is_quoted ^= c == '"' && (is_quoted || !is_after_a_word || ",=:\"".contains(before));
            before = c;
            let joins = |word| after(word, &text[at..]).is_some_and(starts_a_test::<W>);
            match c {
                _ if is_quoted => {}
                '(' => own_brackets += 1,
                ')' if own_brackets > 0 => own_brackets -= 1,
                ')' => return self.brackets > 0,
                _ => return c.is_whitespace() && is_after_a_word && (joins("and") || joins("or")),
            }
            false
        });
        let test;
        (test, self.rest) = text.split_at(end.map_or(text.len(), |end| end.0));
        if self.brackets > 0 { test.trim_end() } else { test }.parse()
    }
}

impl<W: Word> FromStr for Formula<W> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut parser = Parser { rest: text, brackets: 0, depth: 0, tests: 0 };
        let formula = parser.any()?;
        match parser.rest.trim_start().chars().next() {
            None => Ok(formula),
            Some(')') => bail!("a bracket is closed that was not opened: remove a )"),
            Some(_) => bail!("something follows a closing bracket: join it with and, or with or"),
        }
    }
}

impl<W: Word> fmt::Display for Formula<W> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.written(false, &Test::to_string))
    }
}

impl<W: Word> Serialize for Formula<W> {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(self)
    }
}

impl<'de, W: Word> Deserialize<'de> for Formula<W> {
    fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        String::deserialize(input)?.parse().map_err(serde::de::Error::custom)
    }
}

impl<W: Word> Test<W> {
    /// Adds a cure to the error for a test that seems to have a join with a part missing.
    pub(crate) fn explain(&self, error: Error) -> Error {
        let mut words = self.values.split_whitespace().skip(1);
        match words.find(|word| ["and", "or"].iter().any(|join| join.eq_ignore_ascii_case(word))) {
            Some(join) => {
                let (word, text) = (self.word.name(), error.to_string());
                let text = text.trim_end_matches(',');
                fault!("{text}. To join rules, write each in full: {word}=… {join} {word}=…")
            }
            None => error,
        }
    }
}
