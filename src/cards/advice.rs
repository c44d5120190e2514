//! What a game says about a decision, such as which cards to keep.

use super::Card;
use crate::io::ratio::Mean;

/// One entry in a row of advice.
#[derive(Clone, Debug)]
pub(crate) enum Detail {
    Word(&'static str),
    Cards(Vec<Card>),
    Whole(u64),
    /// A mean, and how many decimals it takes to tell the choices apart.
    Mean(Mean, u32),
}

/// Counts for a chart.
#[derive(Clone, Debug)]
pub(crate) enum Spread {
    Named(Vec<(String, u64)>),
    /// A count for each number of points, from 0.
    Points(Vec<u64>),
}

/// One choice that the player has: a course of action.
#[derive(Clone, Debug)]
pub(crate) struct Course {
    /// The better choice is worth more.
    pub(crate) worth: Mean,
    pub(crate) kept: Vec<Card>,
    /// The choice's row in the table of advice, with each column's name. The last column is its
    /// worth.
    pub(crate) details: Vec<(&'static str, Detail)>,
    /// A few words on what the choice leads to, and a chart of the outcomes if there are several.
    pub(crate) outlook: (String, Option<Spread>),
}

/// A decision that a game can advise on.
#[derive(Clone, Debug)]
pub(crate) struct Advice {
    pub(crate) hand_size: usize,
    /// What is being decided, such as `what to throw`.
    pub(crate) question: &'static str,
    /// What a choice's worth measures.
    pub(crate) meaning: String,
}
