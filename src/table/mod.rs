//! The one reader behind every file and paste.
//!
//! Bytes become a [`Document`] of one or more sheets, and each [`Sheet`] gives a [`Table`] of text
//! cells, whatever the format was. A [`Frame`] tells the data from the titles, headers and footers
//! around it. The reader for a subject, such as draws or decks, then says which columns it will
//! use, which is the [`Schema`], and parses those strictly. It does both through a [`Reading`].

mod columns;
mod document;
mod frame;
mod grid;
pub(crate) mod header;
pub(crate) mod labels;
mod plain;
mod reading;
mod sheet;
mod source;
pub(crate) mod typed;

#[cfg(test)]
mod format_tests;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use self::columns::{ColumnGroup, ColumnList, FaceColumns, column_name, row_numbers};
pub(crate) use self::document::{Attempt, Document};
pub(crate) use self::frame::{Frame, data_lines, is_remark, is_rule, named_header, shape_of};
pub(crate) use self::grid::{Row, SAMPLE, TOP, Table, WIDEST, commonest};
pub(crate) use self::plain::{delimited, separator};
pub(crate) use self::reading::{LeftOut, Reading, Schema};
pub(crate) use self::sheet::{Markup, Sheet};
pub(crate) use self::source::list_in;
