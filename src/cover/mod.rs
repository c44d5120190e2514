//! Short lists that cover something: a wheel's tickets, a test suite, and rounds in which everyone
//! meets. Each kind has its own search. They share how effort is counted, how a search goes on, and
//! how its rows are stored. docs/wheels.md, docs/suites.md and docs/rounds.md describe the searches.

mod bit_set;
mod lanes;
mod picks;
mod rounds;
mod search;
mod spec;
mod stored;
mod suite;
#[cfg(test)]
mod tests;
mod verdict;
mod wheel;
mod worker;

pub(crate) use self::rounds::{HowMany, Rounds, RoundsChoices};
pub(crate) use self::search::{Found, SEARCHING};
pub(crate) use self::spec::{Aim, CoverSpec, Effort, USUAL_EFFORT};
pub(crate) use self::stored::{Known, Stored};
pub(crate) use self::suite::{Suite, SuiteChoices, tuple_noun};
pub(crate) use self::verdict::{Verdict, first_named};
pub(crate) use self::wheel::{MatchLine, SAME_RETURN, Wheel, WheelChoices, sentence};
