//! Questions about a person's own items: a shape of row, and the rules that a row must pass.

mod amounts;
mod dealing;
mod figures;
mod find;
mod guess;
mod heads;
mod lines;
mod names;
mod numbers;
mod parts;
mod plain;
mod prepared;
mod rows;
mod rule;
mod search;
mod set;
mod sizes;
mod spec;
mod table;
#[cfg(test)]
mod tests;
mod totals;
mod typed;
mod words;

pub(crate) use self::dealing::deal;
pub(crate) use self::figures::{Figures, SizeFigures, SumChart};
pub(crate) use self::find::Finder;
pub(crate) use self::heads::{Heads, heads_of};
pub(crate) use self::names::Names;
pub(crate) use self::numbers::{Amounts, CURRENCIES, parse_copies, parse_value, split_values};
pub(crate) use self::plain::choose_formula;
pub(crate) use self::prepared::Prepared;
pub(crate) use self::rows::{Engine, ItemRows};
pub(crate) use self::rule::{ItemRule, ItemWord};
pub(crate) use self::set::{ItemSet, Items, WIDEST_ITEM, shown_width};
pub(crate) use self::sizes::{Grouping, Shape, Sizes};
pub(crate) use self::spec::ItemsSpec;
pub(crate) use self::table::{TableColumns, ValueUse, known_header, lists_in_columns};
pub(crate) use self::typed::TypedItems;
pub(crate) use self::words::{at_commas, items_of, named_list, run};
