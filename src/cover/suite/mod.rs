//! Test suites: a few rows of a cross, which between them hold every pair of values, or every
//! triple and so on. Mathematicians call them covering arrays.

mod algebra;
mod audit;
mod check;
mod draft;
mod greedy;
mod model;
mod order;
mod rules;
mod search;
mod shrink;
mod terms;
#[cfg(test)]
mod tests;
mod tuples;
mod verified;

pub(super) use self::terms::SuiteTerms;
pub(crate) use self::terms::{SuiteChoices, tuple_noun};
pub(crate) use self::verified::Suite;
