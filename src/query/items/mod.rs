//! Groups and arrangements of a person's own items.

mod rows;
mod set;
mod spec;

pub(crate) use rows::{ItemRows, choose_formula};
pub(crate) use set::{ItemSet, WIDEST_ITEM};
pub(crate) use spec::{ItemsSpec, Shape};
