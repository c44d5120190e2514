//! Lottery numbers: the choices that select them, their rows, and the files that they draw on.

mod files;
mod numbers;
mod spec;

pub(super) use files::draws_table;
pub(crate) use files::{HistorySpec, ListedSpec};
pub(crate) use numbers::Numbers;
pub(crate) use spec::{Criterion, FilterSpec, LotterySpec};
