//! The language of rules, such as `sum=10-15`. A rule is a word, for some subjects an `@` and
//! positions, then `=` and the values. Each subject lists its own words, and says what they mean.

mod grammar;
pub(crate) mod numbers;
pub(crate) mod sentences;

pub(crate) use self::grammar::{Rule, Test, Word, words};
