//! The way from a person's choices to text: a [`Spec`] resolves to [`Rows`], an order makes those
//! a [`List`], and a sink writes the list.

pub(crate) mod cards;
mod column;
pub(crate) mod dobble;
pub(crate) mod export;
mod fast;
mod input;
pub(crate) mod items;
mod list;
pub(crate) mod lottery;
pub(crate) mod order;
pub(crate) mod preview;
mod report;
mod resolver;
mod rows;
pub(crate) mod sink;
mod sorting;
mod spec;
pub(crate) mod typed;

pub(crate) use column::{Cell, Column, ColumnKind};
pub(crate) use input::{Contents, HowToRead, Input, Origin};
pub(crate) use list::{List, ListSpec, Request, Shard, Stretch};
pub(crate) use resolver::{Cache, Cost, Resolver};
pub(crate) use rows::{RowSource, Rows, Walker};
pub(crate) use spec::Spec;
