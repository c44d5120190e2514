//! Video-poker machines: their pay tables, and what they return.

mod lines;
mod payback;
mod table;

pub(crate) use self::table::{CENTS, PayTable};
use crate::named::{Named, stored_by_name};

/// Each name is a file in `assets/pays`.
macro_rules! machines {
    ($($name:literal $about:literal)+) => {
        &[$(($name, $about, include_str!(concat!("../../../assets/pays/", $name, ".toml")))),+]
    };
}

static MACHINES: &[(&str, &str, &str)] = machines! {
    "jacks-9-6" "Jacks or Better: full house 9, flush 6"
    "jacks-8-5" "Jacks or Better: full house 8, flush 5"
    "bonus-8-5" "Bonus Poker: four aces 80"
    "double-bonus-10-7" "Double Bonus: full house 10, flush 7"
    "double-bonus-9-7" "Double Bonus: full house 9, flush 7"
    "double-double-9-6" "Double Double Bonus: full house 9, flush 6"
    "double-double-10-6" "Double Double Bonus: full house 10, flush 6"
    "deuces-full" "Deuces Wild, full pay: four of a kind 5"
    "deuces-nsud" "Not So Ugly Deuces Wild: five of a kind 16"
};

/// A pay table that comes with kombo.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Machine(usize);

impl Machine {
    pub(crate) fn table(self) -> PayTable {
        PayTable::parse(MACHINES[self.0].2).expect("a test reads every table")
    }
}

impl Named for Machine {
    const NOUN: &str = "pay table";

    fn all() -> impl Iterator<Item = Self> + Clone {
        (0..MACHINES.len()).map(Self)
    }

    fn name(self) -> &'static str {
        MACHINES[self.0].0
    }

    fn about(self) -> &'static str {
        MACHINES[self.0].1
    }
}

stored_by_name!(Machine);

#[cfg(test)]
mod tests;
