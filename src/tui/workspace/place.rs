//! Where the cursor stands in a list, or in a form.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::generate::BigUint;
use crate::io::show::parse_whole;
use crate::named::stored_as_text;
use crate::query::Stretch;

/// How many rows come before a row. It is stored as text, because it may have any size.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Rank(pub(crate) BigUint);

stored_as_text!(Rank, |rank: &Rank| rank.0.to_string(), |text: &str| {
    parse_whole(&text[..text.floor_char_boundary(10_000)]).map(Rank)
});

/// A rank beyond the list's end stands for its last row.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Place {
    pub(crate) cursor: Rank,
    /// The other end of a range.
    pub(crate) anchor: Option<Rank>,
}

impl Place {
    pub(crate) fn new(cursor: BigUint, anchor: Option<BigUint>) -> Self {
        Self { cursor: Rank(cursor), anchor: anchor.map(Rank) }
    }

    /// On a stretch's first row, with the stretch marked if it has an end.
    pub(super) fn of(Stretch { skip, limit }: &Stretch) -> Self {
        let limit = limit.as_ref().filter(|limit| **limit != BigUint::ZERO);
        Self::new(skip.clone(), limit.map(|limit| skip + limit - 1u32))
    }
}

/// What tells a line of a form from the others, as lines come and go.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum LineName {
    Rule(usize),
    /// The values of that rule, if they are few enough to switch on and off.
    RuleValues(usize),
    #[default]
    AddRule,
    #[serde(untagged)]
    Setting(Cow<'static, str>),
}

impl From<&'static str> for LineName {
    fn from(name: &'static str) -> Self {
        Self::Setting(name.into())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct FormPlace {
    /// Whether the form gets the keys, and not the list beside it.
    pub(crate) has_focus: bool,
    pub(crate) line: LineName,
    /// It is kept while the cursor passes over shorter lines.
    pub(crate) column: usize,
    /// Whether the lines that wait behind `a` are shown.
    pub(crate) shows_all: bool,
}

impl FormPlace {
    pub(crate) fn on(line: impl Into<LineName>) -> Self {
        Self { has_focus: true, line: line.into(), ..Self::default() }
    }

    /// Puts the cursor on a line.
    pub(crate) fn go_to(&mut self, line: impl Into<LineName>) {
        *self = Self { shows_all: self.shows_all, ..Self::on(line) };
    }

    /// The cursor's line, unless the cursor is in the list.
    pub(crate) fn focused(&self) -> Option<&LineName> {
        self.has_focus.then_some(&self.line)
    }
}
