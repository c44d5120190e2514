//! Rules joined by and, or and not, over leaves whose outcomes may still be open.

use crate::generate::rule::Condition;

/// The shape of a [`Condition`], with its leaves numbered.
#[derive(Debug)]
pub(super) enum Join {
    Leaf(usize),
    Not(Box<Self>),
    /// It has this outcome if any part has, and else the other: true for or, and false for and.
    Either(bool, Vec<Self>),
}

/// What is known of each leaf.
pub(super) trait Outcomes {
    fn get(&self, leaf: usize) -> Option<bool>;

    /// Gives an outcome to a leaf that no longer matters.
    fn fix(&mut self, _leaf: usize, _outcome: bool) {}
}

impl Join {
    /// `number` is given each leaf in turn.
    pub(super) fn new(condition: &Condition, number: &mut dyn FnMut(&Condition) -> usize) -> Self {
        match condition {
            Condition::Not(part) => Self::Not(Self::new(part, number).into()),
            Condition::All(parts) | Condition::Any(parts) => Self::Either(
                matches!(condition, Condition::Any(_)),
                parts.iter().map(|part| Self::new(part, number)).collect(),
            ),
            leaf => Self::Leaf(number(leaf)),
        }
    }

    /// Its outcome, if that is certain. The leaves of a part that is certain are then fixed, so
    /// that rows which came to the same outcome in different ways share a state.
    pub(super) fn settle(&self, leaves: &mut impl Outcomes) -> Option<bool> {
        match self {
            Self::Leaf(leaf) => leaves.get(*leaf),
            Self::Not(part) => part.settle(leaves).map(|outcome| !outcome),
            Self::Either(decisive, parts) => {
                let mut outcome = Some(!decisive);
                for part in parts {
                    match part.settle(leaves) {
                        Some(own) if own == *decisive => {
                            self.fix(own, leaves);
                            return Some(own);
                        }
                        Some(_) => {}
                        None => outcome = None,
                    }
                }
                outcome
            }
        }
    }

    fn fix(&self, outcome: bool, leaves: &mut impl Outcomes) {
        match self {
            Self::Leaf(leaf) => leaves.fix(*leaf, outcome),
            Self::Not(part) => part.fix(!outcome, leaves),
            Self::Either(_, parts) => parts.iter().for_each(|part| part.fix(outcome, leaves)),
        }
    }
}
