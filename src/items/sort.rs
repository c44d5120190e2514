//! The order of a list whose best rows come first.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::numbers::Amounts;
use super::set::Items;
use super::sizes::Shape;
use crate::error::{Error, Result, bail};
use crate::generate::{Goal, groups_in};
use crate::io::show::quoted;
use crate::named::stored_as_text;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SortBy {
    Sum,
    /// The distance from a sum, which is as it was written.
    Near(String),
    Spread,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sort {
    pub(crate) by: SortBy,
    /// None for the items' values.
    pub(crate) column: Option<String>,
    /// Whether the worst row comes first. A workspace has this as the list's reverse.
    pub(crate) is_reversed: bool,
}

impl Sort {
    /// Reads a sum to be near, such as `3000` or `3000:amount`.
    pub(crate) fn near(text: &str) -> Self {
        let (sum, column) = with_column(text);
        Self { by: SortBy::Near(sum.into()), column, is_reversed: false }
    }

    pub(crate) fn fits(&self, shape: Shape) -> bool {
        (self.by == SortBy::Spread) == (shape == Shape::Split)
    }

    /// What follows its word: any sum to be near, and then any column.
    pub(crate) fn values(&self) -> String {
        let sum = if let SortBy::Near(sum) = &self.by { sum } else { "" };
        sum.to_owned() + &self.column.as_ref().map_or(String::new(), |column| format!(":{column}"))
    }

    /// Says why these items cannot be put in this order, if they cannot.
    pub(crate) fn check(&self, items: &Items) -> Result<()> {
        self.goal(items).map(drop)
    }

    /// The amounts that it goes by, and what makes a row good.
    pub(super) fn goal(&self, items: &Items) -> Result<(Amounts, Goal)> {
        let column = self.column.as_deref();
        let sum = match &self.by {
            SortBy::Sum => return Ok((items.amounts(column)?, Goal::Sum)),
            SortBy::Spread => return Ok((items.amounts(column)?, Goal::Spread)),
            SortBy::Near(sum) => sum,
        };
        let (mut values, notation) = items.values_in(column)?;
        notation.refuse_mixed_with(sum)?;
        // The sum may have more decimals than the items.
        values.push(notation.read(sum)?);
        let mut amounts = Amounts::new(&values)?;
        let target = amounts.units.pop().unwrap_or(0);
        Ok((amounts, Goal::Near(target)))
    }
}

impl Amounts {
    /// The sum of each group of a split, or of the whole of any other row.
    pub(crate) fn totals(&self, row: &[usize]) -> Vec<i64> {
        groups_in(row).map(|group| self.total(group)).collect()
    }

    /// A row's sum, its difference from the goal's, or its spread.
    pub(crate) fn figure(&self, goal: Goal, row: &[usize]) -> i64 {
        let (least, most) = self.totals(row).into_iter().minmax().into_option().unwrap_or((0, 0));
        match goal {
            Goal::Sum => most,
            Goal::Near(target) => most - target,
            Goal::Spread => most - least,
        }
    }
}

fn with_column(text: &str) -> (&str, Option<String>) {
    let (start, column) = text.split_once(':').unwrap_or((text, ""));
    (start.trim(), Some(column.trim().to_owned()).filter(|column| !column.is_empty()))
}

impl FromStr for Sort {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (word, column) = with_column(text);
        let by = match &*word.to_lowercase() {
            "sum" => SortBy::Sum,
            "spread" => SortBy::Spread,
            _ if let Some(sum) = word.strip_prefix("near ") => SortBy::Near(sum.into()),
            _ => bail!(
                "{} is no order: write sum, or in a split spread, and after a colon any column, as in sum:points",
                quoted(word)
            ),
        };
        Ok(Self { by, column, is_reversed: false })
    }
}

impl fmt::Display for Sort {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let word = match self.by {
            SortBy::Sum => "sum",
            SortBy::Near(_) => "near ",
            SortBy::Spread => "spread",
        };
        write!(f, "{word}{}", self.values())
    }
}

stored_as_text!(Sort);
