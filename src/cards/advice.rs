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

/// How often each outcome comes.
#[derive(Clone, Debug)]
pub(crate) struct Chart {
    /// Each outcome's name. It is empty if the outcomes are numbers of points, from 0.
    pub(crate) names: Vec<String>,
    pub(crate) counts: Vec<u64>,
    /// The outcome to highlight.
    pub(crate) marked: Option<usize>,
}

/// One thing that the player can do.
#[derive(Clone, Debug)]
pub(crate) struct Choice {
    /// The better choice is worth more.
    pub(crate) worth: Mean,
    pub(crate) kept: Vec<Card>,
    /// The choice's row in the table of advice, with each column's name. The last column is its
    /// worth.
    pub(crate) details: Vec<(&'static str, Detail)>,
    /// A few words on what the choice leads to, and a chart of the outcomes if there are several.
    pub(crate) outlook: (String, Option<Chart>),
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
