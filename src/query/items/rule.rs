//! Rules as people write them, such as `sum=15`, and what they mean for some items.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use super::names::Names;
use super::numbers::parse_ranges;
use super::set::Items;
use super::sizes::Shape;
use crate::error::{Error, Result, bail, fault};
use crate::generate::{Ranges, Rule};
use crate::io::show::{clip, counted, quoted, visible};
use crate::named::{Named, named_enum, stored_as_text};

named_enum! {
    pub(crate) enum RuleKind as "rule" {
        Sum = "sum": "The items' values add up to this",
        Odd = "odd": "So many values are odd",
        Gap = "gap": "Neighbouring values are this far apart",
        Has = "has": "The row holds all of these items",
        Count = "count": "The row holds so many of these items",
        At = "at": "A position holds one of these items",
        Fixed = "fixed": "So many items are where they were given",
        Next = "next": "Two items are side by side",
        Before = "before": "One item comes earlier than another",
        Together = "together": "These items share a group",
    }
}

impl RuleKind {
    pub(crate) fn example(self) -> &'static str {
        match self {
            Self::Sum => "15, 10-15 or 100..",
            Self::Odd => "3 or 2-4",
            Self::Gap => "2..",
            Self::Has | Self::Next | Self::Before | Self::Together => "a,b",
            Self::Count => "2-3:a,b,c or 3:1-24",
            Self::At => "1:a,b",
            Self::Fixed => "0",
        }
    }

    pub(crate) fn fits(self, shape: Shape) -> bool {
        match self {
            Self::Gap => shape == Shape::Choose,
            Self::Fixed | Self::Next | Self::Before => shape == Shape::Arrange,
            Self::Together => shape == Shape::Split,
            Self::Sum | Self::Odd | Self::Has | Self::Count | Self::At => shape != Shape::Split,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RuleText {
    pub(crate) kind: RuleKind,
    /// As the person wrote them.
    pub(crate) values: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RuleSpec {
    pub(crate) keep: bool,
    pub(crate) on: bool,
    pub(crate) rule: RuleText,
}

impl FromStr for RuleText {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, values) = text.split_once('=').unwrap_or((text, ""));
        Ok(Self { kind: RuleKind::named(name.trim())?, values: values.to_owned() })
    }
}

impl fmt::Display for RuleText {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}={}", self.kind.name(), self.values)
    }
}

stored_as_text!(RuleText);

/// What a rule is read against.
pub(super) struct Subject<'a> {
    pub(super) items: &'a Items,
    pub(super) names: Names<'a>,
    pub(super) shape: Shape,
    /// The most positions that a row may have.
    pub(super) positions: usize,
    /// Whether the items are a range, so that a run with a number missing must be a slip.
    pub(super) is_range: bool,
}

impl Subject<'_> {
    /// A fault names the rule.
    pub(super) fn read(&self, rule: &RuleText) -> Result<Rule> {
        let name = clip(&visible(&rule.to_string()), 30).into_owned();
        self.meaning(rule.kind, rule.values.trim()).map_err(|error| match error {
            Error::Unsettled(text, setting) => Error::Unsettled(format!("{name}: {text}"), setting),
            other => fault!("{name}: {other}"),
        })
    }

    fn meaning(&self, kind: RuleKind, text: &str) -> Result<Rule> {
        let misspelled = || fault!("write its values like {}", kind.example());
        if !kind.fits(self.shape) {
            let fitting =
                RuleKind::all().filter(|kind| kind.fits(self.shape)).map(Named::name).join(", ");
            let shapes = Shape::all().filter(|&shape| kind.fits(shape)).map(Named::name).join(", ");
            bail!(
                "this rule is for {shapes}; it does not fit {}, which takes {fitting}",
                self.shape.name()
            );
        } else if text.is_empty() {
            return Err(misspelled());
        }
        let amounts = || parse_ranges(text, self.items.amounts()?.places);
        let halves = || text.split_once(':').ok_or_else(misspelled);
        let pair = || {
            let pair = <[_; 2]>::try_from(self.names.each(text, true)?);
            pair.map_err(|_| fault!("it takes two items, as in {}", kind.example()))
        };
        Ok(match kind {
            RuleKind::Sum => Rule::sum(amounts()?),
            RuleKind::Gap => Rule::gap(amounts()?),
            RuleKind::Odd => Rule::count(how_many(text)?, self.odd_items()?),
            RuleKind::Has => Rule::has_one_of_each(self.names.each(text, true)?),
            RuleKind::Count => {
                let (many, items) = halves()?;
                Rule::count(how_many(many)?, self.names.each(items, self.is_range)?.concat())
            }
            RuleKind::At => {
                halves().and_then(|(position, items)| self.at(position.trim(), items))?
            }
            RuleKind::Fixed => Rule::fixed(how_many(text)?, self.items.in_order()),
            RuleKind::Next => pair().map(|[a, b]| Rule::any_next(a, b))?,
            RuleKind::Before => match pair()? {
                [a, b] if a == b => bail!("an item cannot come before itself: name two"),
                [a, b] => Rule::any_before(a, b),
            },
            RuleKind::Together => match self.names.each(text, true)?.concat() {
                items if items.iter().all_equal() => bail!("it takes two items or more"),
                items => Rule::together(items),
            },
        })
    }

    fn odd_items(&self) -> Result<Vec<usize>> {
        let values = self.items.all_values()?;
        if let Some(value) = values.iter().find(|value| !value.is_integer()) {
            bail!("{value} is neither odd nor even: this rule needs whole values");
        }
        Ok(values.iter().positions(|value| !(value % Decimal::TWO).is_zero()).collect())
    }

    /// In `cross`, a list's name stands for its position.
    fn at(&self, position: &str, items: &str) -> Result<Rule> {
        let lists = &self.items.lists;
        let place =
            match (position.parse::<usize>(), lists.iter().position(|list| list.0 == position)) {
                (Ok(number), _) if (1..=self.positions).contains(&number) => number - 1,
                (_, Some(place)) => place,
                (Ok(1..), _) => bail!("a row has only {}", counted(self.positions, "position")),
                _ => bail!("{} is not a position: they are counted from 1", quoted(position)),
            };
        let sets = self.names.each(items, self.is_range)?;
        if let Some((name, list)) = lists.get(place)
            && let Some(stranger) =
                sets.iter().find(|set| !set.iter().any(|item| list.contains(item)))
        {
            bail!(
                "{} is not in the list {}",
                quoted(self.items.names.get(stranger[0])),
                quoted(name)
            );
        }
        Ok(Rule::at(place, sets.concat()))
    }
}

fn how_many(text: &str) -> Result<Ranges> {
    if text.replace("..", "").contains('.')
        || text.split(',').any(|part| part.trim().starts_with('-'))
    {
        bail!("{} is not a number of items: use whole numbers from 0", quoted(text));
    }
    parse_ranges(text, 0)
}
