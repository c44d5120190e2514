//! Plain values that say which list is wanted, and the one path from a list to its text.

pub(crate) mod cards;
mod command;
pub(crate) mod dobble;
pub(crate) mod export;
mod fast;
pub(crate) mod items;
pub(crate) mod lottery;
mod report;
mod rows;
pub(crate) mod scan;
pub(crate) mod typed;

pub(crate) use command::Command;
pub(crate) use report::Report;
pub(crate) use rows::{ItemColumns, Layout, Rows, Source, Walker, not_listed};

/// A list that the interface can open.
pub(crate) enum Query {
    Items(items::ItemsQuery),
    Cards(cards::CardsQuery),
    Lottery(lottery::LotteryQuery),
    Deck(dobble::DeckQuery),
    Search(dobble::DeckQuery),
}
