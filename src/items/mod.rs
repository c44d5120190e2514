//! Questions about a person's own items: a shape of row, and the rules that a row must pass.

mod dealing;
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
mod spec;
#[cfg(test)]
mod tests;
mod totals;
mod typed;

pub(crate) use self::dealing::deal;
pub(crate) use self::figures::{Figures, SizeFigures, SumChart};
pub(crate) use self::find::Finder;
pub(crate) use self::heads::{Heads, heads_of};
pub(crate) use self::names::Names;
pub(crate) use self::numbers::{Amounts, parse_copies, split_values};
pub(crate) use self::plain::choose_formula;
pub(crate) use self::prepared::Prepared;
pub(crate) use self::rows::{Engine, ItemRows};
pub(crate) use self::rule::{ItemRule, ItemWord};
pub(crate) use self::set::{ItemSet, Items, WIDEST_ITEM, shown_width};
pub(crate) use self::sizes::{Grouping, Shape, Sizes};
pub(crate) use self::spec::ItemsSpec;
pub(crate) use self::typed::TypedItems;
