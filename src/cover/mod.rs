//! Wheels: a few tickets that guarantee a match whatever is drawn. Mathematicians call them
//! covering designs and lotto designs. docs/wheels.md describes the search.

mod check;
mod families;
mod geometry;
mod greedy;
mod guarantee;
mod lane;
mod matches;
mod needs;
mod numbering;
mod orbits;
mod picks;
mod recipes;
mod search;
mod sentences;
mod set_cover;
mod spec;
mod swaps;
mod symmetry;
mod terms;
#[cfg(test)]
mod tests;
mod verified;
mod worker;

pub(crate) use self::matches::MatchLine;
pub(crate) use self::search::SEARCHING;
pub(crate) use self::sentences::{SAME_RETURN, sentence};
pub(crate) use self::spec::{USUAL_EFFORT, WheelChoices, WheelSpec};
pub(crate) use self::verified::Wheel;
