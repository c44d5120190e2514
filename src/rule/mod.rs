//! The language of rules, such as `sum=10-15 or has=7`. A test is a word, for some subjects an `@`
//! and positions, then `=` and the values. Each subject lists its own words, and says what they mean.

pub(crate) mod classes;
mod formula;
mod grammar;
pub(crate) mod numbers;
pub(crate) mod sentences;
mod verbs;

pub(crate) use self::formula::Formula;
pub(crate) use self::grammar::{Test, Word, words};
pub(crate) use self::verbs::{Rule, Verb};
