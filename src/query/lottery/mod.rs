//! Lottery numbers, tickets, draws and their money as rows.

mod hits;
mod numbers;
mod past;
mod summary;
mod tickets;

use std::any::Any;
use std::sync::Arc;

pub(crate) use self::past::ChartRows;
pub(super) use self::past::dated;
use self::tickets::TicketRows;
use super::rows::Rows;
use crate::error::Result;
use crate::lottery::{Account, LotterySpec, Numbers};
use crate::resolver::Resolver;

/// The numbers of the list, or else its tickets.
pub(crate) fn rows_of(spec: &LotterySpec, resolver: &Resolver) -> Result<Arc<dyn Rows>> {
    let account = Account::of(spec, resolver)?;
    Ok(match account.selection.clone().filter(|_| spec.drawn.is_none()) {
        Some(selection) => Arc::new(Numbers::new(spec, selection, account, resolver)?),
        None => Arc::new(TicketRows::new(spec, account, resolver)?),
    })
}

/// The money behind what [`rows_of`] gave.
pub(crate) fn account_of(rows: &dyn Rows) -> Option<&Account> {
    let rows = rows as &dyn Any;
    let of_numbers = rows.downcast_ref::<Numbers>().map(|numbers| &numbers.account);
    of_numbers.or(rows.downcast_ref::<TicketRows>().map(|tickets| &tickets.account))
}
