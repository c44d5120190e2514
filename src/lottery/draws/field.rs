//! Where a row keeps one draw.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::cell::Value;
use crate::error::{Error, Result};
use crate::io::show::quoted;
use crate::io::table::Row;

/// One column, or a column for each digit. Columns count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct DrawCells(pub(super) Vec<usize>);

impl DrawCells {
    pub(super) fn read(&self, row: Row) -> Value {
        if let [column] = self.0[..] {
            return Value::of(row.get(column));
        }
        let (mut number, mut length) = (0, 0);
        for (place, &column) in (0..).zip(&self.0) {
            match Value::of(row.get(column)) {
                Value::Plain { number: digit @ ..10, .. } if place == length => {
                    (number, length) = (number * 10 + digit, length + 1);
                }
                Value::Blank => {}
                _ => return Value::Other,
            }
        }
        if length == 0 { Value::Blank } else { Value::Separated { number, length } }
    }
}

/// Column numbers from 1, as in `5+6+7`.
impl fmt::Display for DrawCells {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.0.iter().map(|column| column + 1).format("+"))
    }
}

/// `2,3` is two draws a row, and `5+6+7` one draw in three cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct DrawColumns(pub(super) Vec<DrawCells>);

impl FromStr for DrawColumns {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let column = |word: &str| word.trim().parse::<usize>().ok()?.checked_sub(1);
        let field = |part: &str| {
            part.split('+')
                .map(column)
                .collect::<Option<Vec<_>>>()
                .filter(|c| c.len() <= 6)
                .map(DrawCells)
        };
        let fields: Option<Vec<DrawCells>> = text.split(',').map(field).collect();
        let fields = fields.filter(|fields| fields.iter().flat_map(|field| &field.0).all_unique());
        fields.map(Self).ok_or_else(|| {
            let cure = "count from 1 and name each once, as in 2,3 for two draws or 5+6+7 for one";
            Error::Input(format!("{} is not a list of columns: {cure}", quoted(text)))
        })
    }
}

impl fmt::Display for DrawColumns {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.0.iter().format(","))
    }
}

crate::named::stored_as_text!(DrawColumns);
