//! The three screens. Hand and Subsets share the first, because each key in one changes the other.

mod dobble;
mod lottery;
mod table;

use self::dobble::Dobble;
use self::lottery::Lottery;
use self::table::Table;
use super::pane::Pane;
use super::theme::Theme;
use crate::error::Result;
use crate::query::Query;

/// The screens, with `query` in its own, and the pane that has the focus.
pub(super) fn open(query: Option<Query>, theme: Theme) -> Result<(Vec<Box<dyn Pane>>, usize)> {
    let (mut table, mut lottery, mut dobble) = (Table::new()?, Lottery::new(), Dobble::new(theme)?);
    let focus = match query {
        None => 0,
        Some(Query::Items(query)) => {
            table.show_items(query);
            1
        }
        Some(Query::Cards(query)) => table.show_cards(query).map(|()| 1)?,
        Some(Query::Lottery(query)) => {
            lottery.show(query);
            2
        }
        Some(Query::Deck(query)) => dobble.open(query, false).map(|()| 3)?,
        Some(Query::Search(query)) => dobble.open(query, true).map(|()| 3)?,
    };
    Ok((vec![Box::new(table), Box::new(lottery), Box::new(dobble)], focus))
}
