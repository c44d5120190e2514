//! Questions about a person's own items: a shape of row, and the rules that a row must pass.

mod amounts;
mod dealing;
mod figures;
mod find;
mod guess;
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
mod summary;
mod table;
#[cfg(test)]
mod tests;
mod tickets;
mod totals;
mod typed;
mod version_1;
mod wheel;
mod words;

pub(crate) use figures::{Figures, SumChart};
pub(crate) use numbers::{parse_copies, parse_value, split_values};
pub(super) use plain::Unruled;
pub(crate) use plain::choose_formula;
pub(super) use rows::Engine;
pub(crate) use rows::ItemRows;
pub(crate) use rule::{NO_RULES, RuleKind, RuleSpec, RuleText};
pub(crate) use set::{ItemSet, Items, WIDEST_ITEM};
pub(crate) use sizes::{Grouping, Shape, Sizes};
pub(crate) use spec::ItemsSpec;
pub(crate) use table::TableColumns;
pub(super) use table::{ValueUse, known_header, lists_in_columns};
pub(crate) use typed::TypedItems;
pub(crate) use version_1::respell_amounts;
pub(crate) use wheel::{SAME_RETURN, USUAL_EFFORT, WheelSpec};
pub(crate) use words::with_quotes;
