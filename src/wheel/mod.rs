//! Wheels: few tickets that guarantee a match whatever is drawn. Mathematicians call them covering
//! designs and lotto designs. docs/wheels.md outlines the search.

mod cover;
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
mod supply;
mod swaps;
mod symmetry;
mod terms;
#[cfg(test)]
mod tests;
mod verified;

pub(crate) use self::coverage::Coverage;
pub(crate) use self::guarantee::Guarantee;
pub(crate) use self::matches::{MatchLine, match_table};
pub(crate) use self::picks::{Picks, gather, members};
pub(crate) use self::terms::WheelTerms;
pub(crate) use self::verified::Wheel;
