//! Digit games such as Pick 3 and Pick 4: patterns, filters, bets and draw histories.

mod account;
pub(crate) mod amount;
pub(crate) mod balls;
pub(crate) mod bet;
pub(crate) mod boxes;
pub(crate) mod charts;
pub(crate) mod drawn;
pub(crate) mod draws;
pub(crate) mod fairness;
mod files;
pub(crate) mod filter;
pub(crate) mod history;
pub(crate) mod list;
pub(crate) mod matches;
pub(crate) mod money;
pub(crate) mod number;
pub(crate) mod pattern;
pub(crate) mod play;
pub(crate) mod prizes;
mod selecting;
pub(crate) mod selection;
mod spec;
pub(crate) mod tickets;
pub(crate) mod window;

pub(crate) use self::account::{Account, PastWinnings, Unpriced};
pub(crate) use self::files::{HistorySpec, ListedSpec, PrizeSource};
pub(crate) use self::selecting::deciding;
pub(crate) use self::spec::LotterySpec;
