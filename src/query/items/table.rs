//! Items as they were given, before equal ones are merged; and how to take them from a table.

use itertools::Itertools;
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use super::numbers::{parse_value, read_value};
use crate::error::{Result, bail, fault};
use crate::io::format::unguarded;
use crate::io::show::{Skipped, counted, first_few, quoted};
use crate::io::strings::Strings;
use crate::io::table::{Row, Table};
use crate::io::text::Text;
use crate::query::typed::{MAX_ITEMS, too_many_items};

/// A header is looked for among so many rows, because titles may stand above it.
const HEADER_ROWS: usize = 20;

#[derive(Default)]
pub(super) struct Listing {
    pub(super) names: Strings,
    pub(super) values: Option<Vec<Decimal>>,
    /// For `cross`: each list's name, and how many of the names are its own.
    pub(super) lists: Vec<(String, usize)>,
    pub(super) notes: Vec<String>,
}

/// Which columns of a table hold the items and their values: each a name, or a number from 1.
/// With neither, a file has an item on each line.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct TableColumns {
    pub(crate) item: Option<String>,
    pub(crate) value: Option<String>,
}

impl TableColumns {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The first column and the last that has only amounts, if the text is a table with those.
    pub(crate) fn guess(text: &Text) -> Option<Self> {
        let table = Table::split(text);
        let first = table.rows().next().filter(|_| table.rows().nth(1).is_some())?;
        let value = (1..first.len()).rfind(|&column| has_only_values(&table, column))?;
        // The commas of `1,250.00` make no columns.
        let is_amounts = text.lines().skip(1).all(|line| parse_value(line.1).is_some());
        (!is_amounts).then(|| Self { item: Some("1".into()), value: Some((value + 1).to_string()) })
    }

    pub(super) fn read(&self, text: &Text) -> Result<Listing> {
        let table = Table::split(text);
        let wanted = [&self.item, &self.value].map(|column| column.as_deref().map(str::trim));
        let named = wanted.iter().flatten().find(|column| column.parse::<usize>().is_err());
        let Some(first) = table.rows().next() else {
            bail!("there are no items: the table is empty")
        };
        let header = match named {
            Some(name) => {
                let mut top = table.rows().take(HEADER_ROWS);
                Some(top.find(|row| place_of(name, *row).is_some()).unwrap_or(first))
            }
            // Words over a column of numbers are a header.
            None => Some(first).filter(|row| {
                table.rows().nth(1).is_some()
                    && (0..row.len())
                        .any(|at| parse_value(row.get(at)).is_none() && has_only_values(&table, at))
            }),
        };
        let width = table.rows().map(|row| row.len()).max().unwrap_or(0);
        let column = |name: &str| match name.parse::<usize>() {
            Ok(number) if (1..=width).contains(&number) => Ok(number - 1),
            Ok(number) => bail!(
                "there is no column {number}: the table has {}, counted from 1",
                counted(width, "column")
            ),
            Err(_) => header.and_then(|row| place_of(name, row)).ok_or_else(|| {
                let names = first_few(
                    header.unwrap_or(first).cells().map(quoted),
                    header.unwrap_or(first).len(),
                );
                fault!(
                    "there is no column {}: use a number from 1, or one of {names}",
                    quoted(name)
                )
            }),
        };
        let [item, value] = wanted.map(|name| name.map(column).transpose());
        let (item, value) = (item?, value?);
        let item = item.or(value).unwrap_or(0);

        let mut listing = Listing { values: value.map(|_| Vec::new()), ..Listing::default() };
        let (mut titles, mut blanks) = (Skipped::default(), Skipped::default());
        for row in table.rows() {
            let whole = || row.filled().take(4).join(" ");
            match header.map(|header| header.line) {
                Some(line) if row.line < line => titles.add(row.line, &whole()),
                Some(line) if row.line == line && named.is_some() => {}
                Some(line) if row.line == line => listing
                    .notes
                    .push(format!("took line {line}, {}, for a header", quoted(&whole()))),
                _ if row.get(item).is_empty() => blanks.add(row.line, &whole()),
                _ if listing.names.len() == MAX_ITEMS => return Err(too_many_items()),
                _ if row.len() > header.unwrap_or(first).len()
                    && row.filled().count() > header.unwrap_or(first).len() =>
                {
                    bail!(
                        "line {} has more cells than the lines above it: put quotes around an amount that has a comma",
                        row.line
                    )
                }
                _ => {
                    listing.names.push(unguarded(row.get(item)));
                    if let Some((values, at)) = listing.values.as_mut().zip(value) {
                        values.push(
                            read_value(row.get(at))
                                .map_err(|error| fault!("line {}: {error}", row.line))?,
                        );
                    }
                }
            }
        }
        listing.notes.extend(titles.note("line", "above the header"));
        listing.notes.extend(blanks.note("row", "with no item"));
        Ok(listing)
    }
}

fn place_of(name: &str, row: Row) -> Option<usize> {
    let exact = row.cells().position(|cell| cell == name);
    exact.or_else(|| row.cells().position(|cell| cell.to_lowercase() == name.to_lowercase()))
}

/// Whether a column has a number in every row below the first.
fn has_only_values(table: &Table, column: usize) -> bool {
    table.rows().skip(1).all(|row| parse_value(row.get(column)).is_some())
}

/// A list in each column, under its name. The lists may differ in length.
pub(super) fn lists_in_columns(text: &Text) -> Result<Listing> {
    let table = Table::split(text);
    let Some(header) = table.rows().next() else {
        bail!("there are no lists: write each in a column, under its name");
    };
    if let Some(row) = table.rows().find(|row| {
        row.cells().enumerate().any(|(at, cell)| !cell.is_empty() && header.get(at).is_empty())
    }) {
        bail!(
            "line {} has a value under no name: name every column in line {}",
            row.line,
            header.line
        );
    } else if header.len() > 1000 {
        bail!("a row has a limit of 1,000 items: use fewer lists");
    }
    let mut listing = Listing::default();
    for (at, name) in header.cells().enumerate().filter(|(_, name)| !name.is_empty()) {
        let before = listing.names.len();
        let cells = table.rows().skip(1).map(|row| row.get(at)).filter(|cell| !cell.is_empty());
        cells.for_each(|cell| listing.names.push(unguarded(cell)));
        listing.lists.push((unguarded(name).to_owned(), listing.names.len() - before));
    }
    Ok(listing)
}
