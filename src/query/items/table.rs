//! Items as they were given, before equal ones are merged; and how to take them from a table.

use std::cmp::Reverse;

use itertools::Itertools;
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use super::amounts::{AmountColumn, is_amount};
use crate::error::{Result, bail, fault};
use crate::io::format::unguarded;
use crate::io::show::{Skipped, counted, first_few, quoted};
use crate::io::strings::Strings;
use crate::io::table::{Row, Table};
use crate::io::text::Text;
use crate::query::typed::{MAX_ITEMS, too_many_items};

/// A header is looked for among so many rows, because titles may stand above it.
const HEADER_ROWS: usize = 20;
/// A column with one of these in its header is the likeliest to have the amounts.
const AMOUNT_WORDS: [&str; 6] = ["amount", "total", "price", "cost", "value", "balance"];

#[derive(Default)]
pub(super) struct Listing {
    pub(super) names: Strings,
    pub(super) values: Option<Vec<Decimal>>,
    /// For `cross`: each list's name, and how many of the names are its own.
    pub(super) lists: Vec<(String, usize)>,
    pub(super) notes: Vec<String>,
    /// Whether whole lines were taken from what looks like a table.
    pub(super) may_have_columns: bool,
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

    /// For a table with amounts: its first column, and the one most likely to be the amounts.
    pub(crate) fn guess(text: &Text) -> Option<Self> {
        let table = Table::split(text);
        let is_one_column = text.lines().skip(1).all(|line| is_amount(line.1));
        let width = table.rows().take(HEADER_ROWS).map(|row| row.len()).max()?;
        let value = match is_one_column {
            // Only under a header is a lone column worth reading as a table.
            true => Some(0).filter(|_| width == 1 && header_over(&table, 0).is_some()),
            false => {
                (1..width).filter(|&column| has_amounts(&table, column)).max_by_key(|&column| {
                    let name =
                        header_over(&table, column).map(|row| row.get(column).to_lowercase());
                    let is_named = name
                        .is_some_and(|name| AMOUNT_WORDS.iter().any(|word| name.contains(word)));
                    (
                        is_named,
                        table.rows().take(HEADER_ROWS).any(|row| {
                            is_amount(row.get(column)) && row.get(column).contains(['.', ','])
                        }),
                    )
                })
            }
        };
        value.map(|value| Self { item: Some("1".into()), value: Some((value + 1).to_string()) })
    }

    pub(super) fn read(&self, text: &Text) -> Result<Listing> {
        let table = Table::split(text);
        let Some(first) = table.rows().next() else {
            bail!("there are no items: the table is empty")
        };
        let wanted = [&self.item, &self.value].map(|column| column.as_deref().map(str::trim));
        let named = wanted.iter().flatten().find(|column| column.parse::<usize>().is_err());
        let width = table.rows().map(|row| row.len()).max().unwrap_or(0);
        let widest =
            || table.rows().take(HEADER_ROWS).min_by_key(|row| Reverse(row.len())).unwrap_or(first);
        let with_name =
            |name| table.rows().take(HEADER_ROWS).find(|row| place_of(name, *row).is_some());
        let named_header = named.map(|name| with_name(name).unwrap_or_else(widest));
        let column = |name: &str| match (name.parse::<usize>(), named_header.unwrap_or(first)) {
            (Ok(number), _) if (1..=width).contains(&number) => Ok(number - 1),
            (Ok(number), _) => bail!(
                "there is no column {number}: the table has {}, counted from 1",
                counted(width, "column")
            ),
            (Err(_), header) => place_of(name, header).ok_or_else(|| {
                let names = first_few(header.cells().map(quoted), header.len());
                fault!(
                    "there is no column {}: use a number from 1, or one of {names}",
                    quoted(name)
                )
            }),
        };
        let [item, value] = wanted.map(|name| name.map(column).transpose());
        let (item, value) = (item?, value?);
        let numeric =
            value.or_else(|| (0..width.min(100)).find(|&column| has_amounts(&table, column)));
        let header = named_header.or_else(|| header_over(&table, numeric?));

        let mut listing = listed(&table, header, item.or(value).unwrap_or(0), value)?;
        let start = |row: Row| quoted(&row.filled().take(4).join(" "));
        listing.notes.extend(match (header, numeric) {
            (Some(row), _) if named.is_none() => {
                Some(format!("took line {}, {}, for a header", row.line, start(row)))
            }
            (None, None) => Some(format!(
                "took line {}, {}, for an item: if it is a header, give the column by its name",
                first.line,
                start(first)
            )),
            _ => None,
        });
        Ok(listing)
    }
}

/// Whether its first lines have several columns, or a header over one.
pub(super) fn is_like_a_table(text: &Text) -> bool {
    let top = text
        .lines()
        .take(HEADER_ROWS)
        .map(|line| &line.1[..line.1.floor_char_boundary(1000)])
        .collect_vec();
    let [first, rest @ ..] = &top[..] else { return false };
    let is_header = ["name", "names", "item", "items"].contains(&&*first.to_lowercase());
    let has_columns = |mark| top.iter().all(|line| line.contains(mark) && !is_amount(line));
    let is_over_amounts = !is_amount(first) && rest.iter().all(|line| is_amount(line));
    rest.len() > 1
        && (is_header || is_over_amounts || [',', ';', '\t'].into_iter().any(has_columns))
}

/// The items in one column of the rows under `header`, and their values in another.
fn listed(
    table: &Table,
    header: Option<Row>,
    item: usize,
    value: Option<usize>,
) -> Result<Listing> {
    let (mut titles, mut blanks, mut rows) = (Skipped::default(), Skipped::default(), Vec::new());
    let width = header.or(table.rows().next()).map_or(0, |row| row.len());
    for row in table.rows() {
        let whole = || row.filled().take(4).join(" ");
        match header.map(|header| header.line) {
            Some(line) if row.line < line => titles.add(row.line, &whole()),
            Some(line) if row.line == line => {}
            _ if row.get(item).is_empty() => blanks.add(row.line, &whole()),
            _ if rows.len() == MAX_ITEMS => return Err(too_many_items()),
            _ if row.filled().count() > width => {
                bail!(
                    "line {} has more cells than the lines above it: put quotes around an amount that has a comma",
                    row.line
                )
            }
            _ => rows.push(row),
        }
    }
    let mut listing = Listing::default();
    if let Some(value) = value {
        let lines = rows.iter().map(|row| (row.get(item), row.get(value))).collect_vec();
        let column = AmountColumn::read(&lines)
            .map_err(|(at, error)| fault!("line {}: {error}", rows[at].line))?;
        rows.truncate(column.values.len());
        (listing.values, listing.notes) = (Some(column.values), column.notes);
    }
    listing.names = rows.iter().map(|row| unguarded(row.get(item))).collect();
    listing.notes.extend(titles.note("line", "above the header"));
    listing.notes.extend(blanks.note("row", "with no item"));
    Ok(listing)
}

fn place_of(name: &str, row: Row) -> Option<usize> {
    let exact = row.cells().position(|cell| cell == name);
    exact.or_else(|| row.cells().position(|cell| cell.to_lowercase() == name.to_lowercase()))
}

/// Whether at least half of a column's first cells are amounts, so that one slip does not hide it.
fn has_amounts(table: &Table, column: usize) -> bool {
    let cells = table
        .rows()
        .take(HEADER_ROWS * 2)
        .map(|row| row.get(column))
        .filter(|cell| !cell.is_empty());
    let amounts = cells.clone().filter(|cell| is_amount(cell)).count();
    amounts > 0 && amounts * 2 >= cells.count()
}

/// The first full row above a column's first amount that has words in that column.
fn header_over(table: &Table, column: usize) -> Option<Row<'_>> {
    let first = table.rows().take(HEADER_ROWS).find(|row| is_amount(row.get(column)))?;
    let mut above = table.rows().take_while(|row| row.line < first.line);
    let worded = |row: &Row| !row.get(column).is_empty();
    above
        .clone()
        .find(|row| worded(row) && row.filled().count() >= first.filled().count())
        .or_else(|| above.find(worded))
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
