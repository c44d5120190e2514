//! Columns as a person names them, and columns that only number the rows.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::table::Row;
use crate::error::{Error, Result, bail, fault};
use crate::io::show::{counted, quoted};

/// One column, or several that hold one value between them. Columns count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ColumnGroup(pub(crate) Vec<usize>);

impl ColumnGroup {
    /// The most columns in a group, which is the most digits that a lottery number has.
    const MOST: usize = 6;

    pub(crate) fn first(&self) -> usize {
        self.0[0]
    }
}

/// Column numbers from 1, as in `5+6+7`.
impl fmt::Display for ColumnGroup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.0.iter().map(|column| column + 1).format("+"))
    }
}

/// `2,3` is two values a row, and `5+6+7` one value in three cells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ColumnList(pub(crate) Vec<ColumnGroup>);

impl ColumnList {
    pub(crate) fn each(columns: impl IntoIterator<Item = usize>) -> Self {
        Self(columns.into_iter().map(|column| ColumnGroup(vec![column])).collect())
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = usize> + Clone {
        self.0.iter().flat_map(|group| &group.0).copied()
    }

    pub(crate) fn has(&self, column: usize) -> bool {
        self.all().contains(&column)
    }

    /// `column 2`, or `columns 5+6+7`.
    pub(crate) fn named(&self) -> String {
        format!("column{} {self}", if self.all().count() == 1 { "" } else { "s" })
    }

    /// Refuses a column that none of `rows` reaches.
    pub(crate) fn refuse_beyond<'a>(&self, rows: impl Iterator<Item = Row<'a>>) -> Result<()> {
        let width = rows.map(|row| row.len()).max().unwrap_or(0);
        if let Some(column) = self.all().find(|&column| column >= width) {
            let (number, all) = (column + 1, counted(width, "column"));
            bail!(Columns => "there is no column {number}, as the table has {all}: count from 1, and name others");
        }
        Ok(())
    }
}

impl FromStr for ColumnList {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let column = |word: &str| match word.trim().as_bytes() {
            // As a spreadsheet names it.
            [letter] if letter.is_ascii_alphabetic() => {
                Some(usize::from(letter.to_ascii_uppercase() - b'A'))
            }
            _ => word.trim().parse::<usize>().ok()?.checked_sub(1),
        };
        let group = |part: &str| {
            let columns: Vec<usize> = part.split('+').map(column).collect::<Option<_>>()?;
            (columns.len() <= ColumnGroup::MOST).then_some(ColumnGroup(columns))
        };
        let list = text.split(',').map(group).collect::<Option<_>>().map(Self);
        list.filter(|list| list.all().all_unique()).ok_or_else(|| {
            let cure =
                "give each one's number from 1, once, as in 2,3, or 5+6+7 for a number's digits";
            fault!("{} is not a list of columns: {cure}", quoted(text))
        })
    }
}

impl fmt::Display for ColumnList {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.0.iter().format(","))
    }
}

crate::named::stored_as_text!(ColumnList);

/// `3`, or `3 "Sum"` where the column has a header.
pub(crate) fn column_name(column: usize, header: &str) -> String {
    match header {
        "" => (column + 1).to_string(),
        _ => format!("{} {}", column + 1, quoted(header)),
    }
}

/// Whether the first filled column only counts three or more rows, from 0 or 1.
pub(crate) fn row_numbers<'a>(rows: impl Iterator<Item = Row<'a>> + Clone) -> bool {
    let number = |row: Row| row.first().trim_end_matches(['.', ')', ':']).parse::<usize>().ok();
    let counts_from =
        |first| (first..).zip(rows.clone()).all(|(place, row)| number(row) == Some(place));
    let is_padded = rows.clone().any(|row| row.first().len() > 1 && row.first().starts_with('0'));
    rows.clone().nth(2).is_some() && !is_padded && (counts_from(1) || counts_from(0))
}

/// The columns that hold the faces of Dobble symbols. They count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FaceColumns {
    /// Each line is one face as it stands, whatever it holds.
    WholeLines,
    One(usize),
    Two(usize, usize),
}

impl FromStr for FaceColumns {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let list = text.parse::<ColumnList>().ok().filter(|_| !text.contains('+'));
        match list.map(|list| list.all().collect_vec()).as_deref() {
            _ if text == "lines" => Ok(Self::WholeLines),
            Some(&[only]) => Ok(Self::One(only)),
            Some(&[first, second]) => Ok(Self::Two(first, second)),
            _ => Err(fault!(
                "{} does not name a symbol's faces: give two columns as in 1,2, one column, or lines",
                quoted(text)
            )),
        }
    }
}

impl fmt::Display for FaceColumns {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::WholeLines => write!(f, "lines"),
            Self::One(only) => write!(f, "{}", only + 1),
            Self::Two(first, second) => write!(f, "{},{}", first + 1, second + 1),
        }
    }
}

crate::named::stored_as_text!(FaceColumns);
