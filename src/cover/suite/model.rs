//! What is to be covered, and what the rows must be like.

use super::rules::Rules;
use super::tuples::{Row, Tuples};

pub(super) struct Model {
    pub(super) tuples: Tuples,
    pub(super) rules: Rules,
    /// The tests that exist already, which come first. They may have open values.
    pub(super) included: Vec<Row>,
}
