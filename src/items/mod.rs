//! Questions about a person's own items: a shape of row, and the rules that a row must pass.

mod amounts;
mod dealing;
mod figures;
mod find;
mod guess;
pub(crate) mod heads;
mod lines;
mod names;
mod numbers;
mod outline;
mod parts;
mod plain;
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
pub(crate) use self::figures::{Figures, SumChart};
pub(crate) use self::find::Finder;
pub(crate) use self::names::Names;
pub(crate) use self::numbers::{CURRENCIES, parse_copies, parse_value, split_values};
pub(crate) use self::outline::Outline;
pub(crate) use self::plain::choose_formula;
pub(crate) use self::rows::{ChosenRows, Engine, ItemRows};
pub(crate) use self::rule::{ItemRule, ItemWord};
pub(crate) use self::set::{ItemSet, Items, WIDEST_ITEM, shown_width};
pub(crate) use self::sizes::{Grouping, Shape, Sizes};
pub(crate) use self::spec::ItemsSpec;
pub(crate) use self::table::{TableColumns, ValueUse, known_header, lists_in_columns};
pub(crate) use self::typed::TypedItems;
pub(crate) use self::words::{at_commas, items_of, named_list, run, with_quotes};
