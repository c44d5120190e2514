//! Items as they were given, before equal ones are merged; and how to take them from a table.

use std::cmp::Reverse;

use itertools::Itertools;
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use super::amounts::{AmountColumn, is_amount};
use crate::error::{Note, Result, bail, fault};
use crate::io::format::unguarded;
use crate::io::show::{Skipped, counted, first_few, quoted};
use crate::io::strings::Strings;
use crate::io::text::Text;
use crate::query::typed::{MAX_ITEMS, too_many_items};
use crate::table::header::Words;
use crate::table::{
    ColumnList, Frame, LeftOut, Markup, Reading, Row, Sheet, Table, WIDEST, column_name, list_in,
    named_header, row_numbers,
};

/// A header is looked for among so many rows, because titles may stand above it.
const HEADER_ROWS: usize = 20;
/// A column with one of these in its header is the likeliest to have the amounts.
const AMOUNT_WORDS: &str = "amount total price cost value balance";

#[derive(Default)]
pub(in crate::query) struct Listing {
    pub(in crate::query) names: Strings,
    pub(in crate::query) values: Option<Vec<Decimal>>,
    /// For `cross`: each list's name, and how many of the names are its own.
    pub(in crate::query) lists: Vec<(String, usize)>,
    pub(super) notes: Vec<Note>,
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
    pub(in crate::query) fn with_amounts(sheet: &Sheet) -> Option<Self> {
        let table = sheet.upright();
        let is_one_column = sheet.plain().map_or(table.usual_width() == 1, |text| {
            text.lines().skip(1).all(|line| is_amount(line.1))
        });
        let width = table.rows().take(HEADER_ROWS).map(|row| row.len()).max()?;
        let item = (0..width).find(|&column| {
            table.rows().take(HEADER_ROWS).filter(|row| !row.get(column).is_empty()).count() * 2
                > table.len().min(HEADER_ROWS)
        })?;
        let value = match is_one_column {
            // A single column is read as a table only if it has a header.
            true => Some(item).filter(|_| {
                width == item + 1
                    && has_amounts(&table, item)
                    && header_over(&table, item).is_some()
            }),
            false => (item + 1..width.min(WIDEST))
                .filter(|&column| has_amounts(&table, column))
                .max_by_key(|&column| {
                    let is_named = header_over(&table, column)
                        .is_some_and(|row| Words::of(row.get(column)).has(AMOUNT_WORDS));
                    let has_cents = |row: Row| {
                        is_amount(row.get(column)) && row.get(column).contains(['.', ','])
                    };
                    (is_named, table.rows().take(HEADER_ROWS).any(has_cents))
                }),
        };
        let number = |column: usize| Some((column + 1).to_string());
        value.map(|value| Self { item: number(item), value: number(value) })
    }

    /// Reads the items and their values. If no column is named, it takes the only column, or else
    /// guesses a column of names and one of amounts.
    pub(in crate::query) fn read(&self, reading: &mut Reading) -> Result<Listing> {
        let table = reading.sheet.upright();
        let Some(first) = table.rows().next() else {
            bail!("there are no items: the table is empty")
        };
        let guessed = self.is_empty().then(|| Self::with_amounts(reading.sheet)).flatten();
        let Self { item, value } = guessed.as_ref().unwrap_or(self);
        let wanted = [item, value].map(|column| column.as_deref().map(str::trim));
        let named = wanted.iter().flatten().find(|column| column.parse::<usize>().is_err());
        let width = table.rows().map(|row| row.len()).max().unwrap_or(0);
        let with_name =
            |name| table.rows().take(HEADER_ROWS).find(|row| place_of(name, *row).is_some());
        let by_name = named.and_then(|name| with_name(name).or(fullest(&table)));
        let column = |name: &str| match (name.parse::<usize>(), by_name.unwrap_or(first)) {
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
            value.or_else(|| (0..width.min(WIDEST)).find(|&column| has_amounts(&table, column)));
        let by_words = named_header(&table).filter(|_| reading.sheet.plain().is_none());
        let header = by_name.or_else(|| header_over(&table, numeric?)).or(by_words);
        let frame = Frame::under(&table, header);
        reading.frame(&frame)?;
        let item = item.or(value).map_or_else(|| only_column(&frame), Ok)?;
        (reading.schema.used, reading.schema.beside) =
            (ColumnList::each([item]), Vec::from_iter(value));

        let listing = listed(&frame, item, value, reading)?;
        reading.note(guessed.zip(value).map(|(_, value)| {
            format!(
                "took the items from column {} and their values from column {}",
                item + 1,
                value + 1
            )
        }));
        reading.note((header.is_none() && numeric.is_none() && !reading.sheet.is_one_list()).then(|| {
            let (line, start) = (first.line, quoted(&first.start()));
            format!("took line {line}, {start}, for an item: if it is a header, give the column by its name")
        }));
        reading.account_for(&frame, LeftOut::default());
        Ok(listing)
    }
}

/// The one column that has anything but the rows' numbers.
fn only_column(frame: &Frame) -> Result<usize> {
    let filled = frame.filled_columns();
    match &filled[usize::from(filled.len() > 1 && row_numbers(frame.body()))..] {
        [] => bail!("there are no items: the table has only its header"),
        &[column] => Ok(column),
        columns => {
            let names =
                first_few(columns.iter().map(|&at| column_name(at, frame.name(at))), columns.len());
            bail!(ItemColumns => "the items could be in any of the columns {names}: say which column has them")
        }
    }
}

/// The likeliest header: a row that is marked as one, or else the first of the top rows that fills
/// the most cells.
pub(in crate::query) fn fullest(table: &Table) -> Option<Row<'_>> {
    let top = || table.rows().take(HEADER_ROWS);
    top().find(Row::is_marked_header).or(top().min_by_key(|row| Reverse(row.filled().count())))
}

/// Whether its first lines have markup, several columns, or a header over one.
pub(in crate::query) fn is_like_a_table(text: &Text) -> bool {
    let top = text
        .lines()
        .take(HEADER_ROWS)
        .map(|line| &line.1[..line.1.floor_char_boundary(1000)])
        .collect_vec();
    let [first, rest @ ..] = &top[..] else { return false };
    let is_header = ["name", "names", "item", "items"].contains(&&*first.to_lowercase());
    let has_columns = |mark| top.iter().all(|line| line.contains(mark) && !is_amount(line));
    let is_over_amounts = !is_amount(first) && rest.iter().all(|line| is_amount(line));
    let is_marked = ["[", "{"].contains(first)
        || ["[{", "[\"", "{\"", "| ", "<table", "<!"].iter().any(|start| first.starts_with(start));
    is_marked
        || rest.len() > 1
            && (is_header || is_over_amounts || [',', ';', '\t'].into_iter().any(has_columns))
}

/// The items in one column, and their values in another.
fn listed(
    frame: &Frame,
    item: usize,
    value: Option<usize>,
    reading: &mut Reading,
) -> Result<Listing> {
    let (mut blanks, mut rows) = (Skipped::default(), Vec::new());
    let width = frame.header().or(frame.body().next()).map_or(0, |row| row.len());
    for row in frame.body() {
        match () {
            () if row.get(item).is_empty() => blanks.add_with(row.line, || row.start()),
            () if rows.len() == MAX_ITEMS => return Err(too_many_items()),
            () if row.filled().count() > width && reading.sheet.plain().is_some() => {
                bail!(
                    "line {} has more cells than the lines above it: put quotes around an amount that has a comma",
                    row.line
                )
            }
            () => rows.push(row),
        }
    }
    if rows.is_empty() && !blanks.is_empty() {
        let column = column_name(item, frame.name(item));
        bail!(ItemColumns => "column {column} is empty, or has formulas with no saved value: name another");
    }
    let mut listing = Listing::default();
    if let Some(value) = value {
        if let Some(row) = rows.iter().find(|row| row.get(value).is_empty()) {
            let (line, name) = (row.line, quoted(row.get(item)));
            bail!("line {line}: {name} has no value: give it one, or delete its row");
        }
        let lines = rows.iter().map(|row| (row.get(item), row.get(value))).collect_vec();
        let column = AmountColumn::read(&lines)
            .map_err(|(at, error)| fault!("line {}: {error}", rows[at].line))?;
        rows = column.values.iter().map(|value| rows[value.0]).collect();
        listing.values = Some(column.values.iter().map(|value| value.1).collect());
        reading.note(column.notes);
    }
    listing.names = rows.iter().map(|row| unguarded(row.get(item))).collect();
    reading.note(blanks.note("row", "with no item"));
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

/// The header above a column's first amount.
fn header_over(table: &Table, column: usize) -> Option<Row<'_>> {
    let frame = Frame::find(table, |row| is_amount(row.get(column)) && !row.is_marked_header());
    // Take the upper candidate. A first row of data with a mistyped amount looks like a header too,
    // but stands under the real one.
    frame.body().next().and(frame.headers().find(|row| !row.get(column).is_empty()))
}

/// A list in each column, under its name. The lists may differ in length.
pub(in crate::query) fn lists_in_columns(reading: &mut Reading) -> Result<Listing> {
    let table = reading.sheet.table();
    // Above the fullest row, only a single cell is a title. A row with more is the header, and
    // lacks a name for some list.
    let header = fullest(table)
        .and_then(|full| table.rows().find(|row| row.at == full.at || row.filled().count() > 1));
    let Some(header) = header else {
        bail!("there are no lists: write each in a column, under its name");
    };
    let frame = Frame::up_to_the_end(table, header);
    reading.frame(&frame)?;
    let named = header.cells().positions(|name| !name.is_empty());
    let is_numbered = Words::of(header.first()).has_only("# no nr id") && row_numbers(frame.body());
    let filled = || named.merge(frame.filled_columns()).dedup().skip(is_numbered.into());
    reading.schema.used = reading.columns.cloned().unwrap_or_else(|| ColumnList::each(filled()));
    let columns = reading.schema.used.all().collect_vec();
    if let Some(&column) = columns.iter().find(|&&column| header.get(column).is_empty()) {
        let line = frame.body().find(|row| !row.get(column).is_empty()).unwrap_or(header).line;
        bail!("line {line} has a value under no name: name every column in line {}", header.line);
    } else if columns.len() > 1000 {
        bail!("a row has a limit of 1,000 items: use fewer lists");
    }
    let mut listing = Listing::default();
    for at in columns {
        let before = listing.names.len();
        for cell in frame.body().map(|row| row.get(at)).filter(|cell| !cell.is_empty()) {
            let list = list_in(cell).filter(|_| reading.sheet.markup == Markup::Json);
            list.unwrap_or_else(|| vec![unguarded(cell).to_owned()])
                .iter()
                .for_each(|name| listing.names.push(name));
        }
        listing.lists.push((unguarded(header.get(at)).to_owned(), listing.names.len() - before));
    }
    if header.at > 0 || is_numbered || reading.columns.is_some() {
        reading.account_for(&frame, LeftOut::default());
    }
    Ok(listing)
}
