//! Digit games such as Pick 3 and Pick 4: patterns, filters, bets and draw histories.

mod account;
pub(crate) mod amount;
pub(crate) mod bet;
pub(crate) mod boxes;
pub(crate) mod charts;
pub(crate) mod drawn;
pub(crate) mod fairness;
mod files;
pub(crate) mod filter;
pub(crate) mod history;
pub(crate) mod money;
mod number_set;
mod numbers;
pub(crate) mod play;
pub(crate) mod prizes;
pub(crate) mod selection;
mod spec;
pub(crate) mod window;
mod written;

pub(crate) use self::account::{Account, PastWinnings};
pub(crate) use self::files::{HistorySpec, ListedSpec, PrizeSource, read_once};
pub(crate) use self::numbers::Numbers;
pub(crate) use self::spec::{ChartSpec, DrawsSpec, LotterySpec};
pub(crate) use self::written::{TicketList, game};
