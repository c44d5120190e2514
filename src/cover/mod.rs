//! Short lists that cover something. A wheel is a few tickets that guarantee a match whatever is drawn. Mathematicians call them covering
//! designs and lotto designs. docs/wheels.md outlines the search.

mod check;
mod coverage;
mod demand;
mod geometry;
mod greedy;
mod guarantee;
mod labour;
mod lane;
mod matches;
mod numbering;
mod orbits;
mod picks;
mod recipes;
mod search;
mod sentences;
mod set_cover;
mod spec;
mod supply;
mod swaps;
mod symmetry;
mod terms;
#[cfg(test)]
mod tests;
mod verified;

pub(crate) use self::matches::{MatchLine, match_table};
pub(crate) use self::picks::members;
pub(crate) use self::sentences::{SAME_RETURN, sentence};
pub(crate) use self::spec::{USUAL_EFFORT, WheelChoices, WheelSpec};
pub(crate) use self::terms::WheelTerms;
pub(crate) use self::verified::Wheel;
