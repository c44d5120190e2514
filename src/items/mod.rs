//! Questions about a person's own items: a shape of row, and the rules that a row must pass.

mod best;
mod columns;
mod dealing;
mod deck;
mod figures;
mod find;
mod heads;
mod names;
mod numbers;
mod plain;
mod prepared;
mod rows;
mod rule;
mod search;
mod set;
mod sizes;
mod sort;
mod source;
mod spec;
#[cfg(test)]
mod tests;
mod totals;
mod typed;
mod values;
mod words;

pub(crate) use self::columns::{Column, numbered};
pub(crate) use self::dealing::deal;
pub(crate) use self::figures::{Figures, SizeFigures, SumChart};
pub(crate) use self::find::Finder;
pub(crate) use self::heads::{Heads, heads_of};
pub(crate) use self::names::Names;
pub(crate) use self::numbers::{Amounts, join_values, split_values};
pub(crate) use self::plain::choose_formula;
pub(crate) use self::prepared::Prepared;
pub(crate) use self::rows::{Engine, ItemRows};
pub(crate) use self::set::{ItemSet, Items, WIDEST_ITEM, shown_width};
pub(crate) use self::sizes::{Grouping, Shape, Sizes};
pub(crate) use self::sort::{Sort, SortBy};
pub(crate) use self::spec::ItemsSpec;
pub(crate) use self::typed::TypedItems;
pub(crate) use self::values::are_named;
pub(crate) use self::words::{ItemRule, ItemWord};
