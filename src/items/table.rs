//! Items as they were given, before equal ones are merged; and how to take them from a table.

use std::cmp::Reverse;

use itertools::Itertools;
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use super::amounts::{AmountColumn, Notation};
use super::guess::{self, HEADER_ROWS, has_amounts, header_of_words, header_over};
use super::lines;
use crate::error::{Note, Result, bail, fault};
use crate::io::format::unguarded;
use crate::io::show::{Skipped, counted, first_few, quoted};
use crate::io::strings::Strings;
use crate::table::header::Words;
use crate::table::typed::{MAX_ITEMS, too_many_items};
use crate::table::{
    ColumnList, Frame, LeftOut, Markup, Reading, Row, Schema, Sheet, Table, WIDEST, column_name,
    list_in, row_numbers,
};

/// In place of a column, it asks for every line just as it stands.
const LINES: &str = "lines";

#[derive(Default)]
pub(crate) struct Listing {
    pub(crate) names: Strings,
    pub(crate) values: Option<Vec<Decimal>>,
    /// For `cross`: each list's name, and how many of the names are its own.
    pub(crate) lists: Vec<(String, usize)>,
    pub(super) notes: Vec<Note>,
    /// How the values are written, or else the names.
    pub(super) notation: Notation,
}

impl Listing {
    pub(super) fn of(names: Strings) -> Self {
        Self { names, ..Self::default() }
    }
}

/// What a question does with its items' values.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ValueUse {
    Unused,
    Shown,
    /// A rule adds them up, so their column must not be in doubt.
    Summed,
}

/// Which columns of a table hold the items and their values: each a name, or a number from 1.
/// What is not named is guessed.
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

    /// No columns: each line is an item.
    pub(crate) fn lines() -> Self {
        Self { item: Some(LINES.to_owned()), value: None }
    }

    pub(crate) fn is_lines(&self) -> bool {
        *self == Self::lines()
    }

    /// The likeliest columns of a sheet, or none for a list. The flag says whether its first row
    /// may as well be a header as an item.
    pub(crate) fn guess(sheet: &Sheet) -> (Self, bool) {
        if guess::is_a_list(sheet) {
            return (Self::default(), false);
        }
        let table = sheet.upright();
        let item = guess::item_column(&table).unwrap_or(0);
        let number = |column: usize| (column + 1).to_string();
        let is_wide = guess::filled_columns(&table).count() > 1;
        if guess::filled_columns(&table).any(|column| has_amounts(&table, column)) {
            let value = guess::value_columns(&table, item).pop();
            let value = value.filter(|_| is_wide || header_over(&table, item).is_some());
            return (Self { item: Some(number(item)), value: value.map(number) }, false);
        }
        let is_header = |top: &Row| match is_wide {
            true => guess::stands_out(&table, *top),
            false => {
                !sheet.is_one_list()
                    && lines::has_header(&table.rows().take(2).map(Row::first).collect_vec())
            }
        };
        let header = header_of_words(&table).or(guess::top_row(&table).filter(is_header));
        let name = header.map(|row| row.get(item)).filter(|name| !["", LINES].contains(name));
        let name = name.filter(|name| name.parse::<usize>().is_err());
        let item = Some(name.map_or_else(|| number(item), str::to_owned));
        (Self { item, value: None }, is_wide && header.is_none())
    }

    /// Reads the items, and their values if they have any.
    pub(crate) fn read(&self, reading: &mut Reading, value_use: ValueUse) -> Result<Listing> {
        if self.is_lines() {
            bail!(ItemColumn => "this table has no lines of text: name its columns");
        } else if !self.is_empty() {
            return self.read_named(reading, value_use);
        }
        let (guessed, is_in_doubt) = Self::guess(reading.sheet);
        if let Some(text) = reading.sheet.plain().filter(|_| guessed.is_empty()) {
            let (names, note) = lines::list(text)?;
            reading.note(note);
            return Ok(Listing::of(names));
        }
        let table = reading.sheet.upright();
        if let Some(top) = guess::top_row(&table).filter(|_| is_in_doubt) {
            let item = guess::item_column(&table).unwrap_or(0);
            bail!(
                ItemColumn => "line {}, {}, may be a header or an item: give the column as {} if it is a header, as {} if it is not, or as {LINES} to take whole lines,",
                top.line, quoted(&top.start()), quoted(top.get(item)), item + 1
            );
        }
        let bare = Self { value: None, ..guessed.clone() };
        if value_use == ValueUse::Summed {
            return bare.read_named(reading, value_use);
        }
        // Values that nobody asked for show which lines are totals, but must not cause a refusal.
        match guessed.read_named(reading, value_use) {
            Ok(listing)
                if value_use == ValueUse::Shown && listing.notation.currencies.len() < 2 =>
            {
                note_values(reading);
                Ok(listing)
            }
            Ok(listing) => Ok(Listing { values: None, ..listing }),
            Err(_) => {
                reading.notes.clear();
                bare.read_named(reading, ValueUse::Unused)
            }
        }
    }

    fn read_named(&self, reading: &mut Reading, value_use: ValueUse) -> Result<Listing> {
        let table = reading.sheet.upright();
        let Some(first) = table.rows().next() else {
            bail!("there are no items: the table is empty")
        };
        let wanted = [&self.item, &self.value].map(|column| column.as_deref().map(str::trim));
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
                let (name, names) =
                    (quoted(name), first_few(header.cells().map(quoted), header.len()));
                fault!("there is no column {name}: use a number from 1, or one of {names}")
            }),
        };
        let [item, value] = wanted.map(|name| name.map(column).transpose());
        let (item, value) = (item?, value?);
        let item = item.or_else(|| guess::item_column(&table)).unwrap_or(0);
        let is_summed = value_use == ValueUse::Summed;
        let value = if value.is_none() && is_summed { summed_column(&table, item)? } else { value };
        let numeric =
            value.or_else(|| (0..width.min(WIDEST)).find(|&column| has_amounts(&table, column)));
        let header = by_name.or_else(|| header_over(&table, numeric?));
        let header = header.or_else(|| known_header(reading.sheet, &table));
        let frame = Frame::under(&table, header);
        reading.frame(&frame)?;
        (reading.schema.used, reading.schema.beside) =
            (ColumnList::each([item]), Vec::from_iter(value));

        let listing = listed(&frame, item, value, reading)?;
        if self.value.is_none() {
            note_values(reading);
        }
        if header.is_none() && numeric.is_none() && frame.filled_columns().len() > 1 {
            let (line, start) = (first.line, quoted(&first.start()));
            reading.note([format!("took line {line}, {start}, for an item: if it is a header, give the column by its name")]);
        }
        reading.account_for(&frame, LeftOut::default());
        Ok(listing)
    }
}

/// Names the column that was guessed to have the values, unless it is that of the items.
fn note_values(reading: &mut Reading) {
    let Schema { names, used, beside, .. } = &reading.schema;
    let Some(&value) = beside.first().filter(|&&value| !used.all().contains(&value)) else {
        return;
    };
    let name = column_name(value, names.get(value).map_or("", String::as_str));
    let note = format!("took the values from column {name}");
    reading.notes.push(Note { is_about_roles: true, ..note.into() });
}

/// A header that is one however the columns are named. A plain list such as `first`, `second` has
/// none.
pub(crate) fn known_header<'a>(sheet: &Sheet, table: &'a Table) -> Option<Row<'a>> {
    header_of_words(table).filter(|_| sheet.is_a_table())
}

/// The column of amounts for a sum. With none, the items are their own values.
fn summed_column(table: &Table, item: usize) -> Result<Option<usize>> {
    let columns = guess::value_columns(table, item);
    if columns.len() > 1 {
        let name = |&at: &usize| column_name(at, guess::heading(table, at));
        let names = first_few(columns.iter().sorted().map(name), columns.len());
        bail!(ValueColumn => "the sum could be of the columns {names}: say which has the values");
    }
    let column = columns.first().copied().or_else(|| guess::headed_like_amounts(table));
    if column.is_none() && guess::has_serial_numbers(table, item) {
        bail!(ValueColumn => "column {} has serial numbers, and no other has amounts: say which has the values", item + 1);
    }
    Ok(column)
}

/// The likeliest header: a row that is marked as one, or else the first of the top rows that fills
/// the most cells.
fn fullest(table: &Table) -> Option<Row<'_>> {
    let top = || table.rows().take(HEADER_ROWS);
    top().find(Row::is_marked_header).or(top().min_by_key(|row| Reverse(row.filled().count())))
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
    let is_empty = |&at: &usize| rows.iter().all(|row| row.get(at).is_empty());
    if let Some(at) =
        [item].into_iter().chain(value).find(is_empty).filter(|_| frame.body().next().is_some())
    {
        let column = column_name(at, frame.name(at));
        let text =
            format!("column {column} is empty, or has formulas with no saved value: name another");
        return Err(if at == item {
            fault!(ItemColumn => "{text}")
        } else {
            fault!(ValueColumn => "{text}")
        });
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
        listing.notation = column.notation;
        let is_currency =
            |name: &String| Words::of(name).has_only("currency ccy währung devise moneda");
        if let Some(at) = frame.names().iter().position(is_currency) {
            let codes =
                rows.iter().map(|row| row.get(at).to_uppercase()).filter(|code| !code.is_empty());
            let codes = codes.unique().collect_vec();
            if codes.len() > 1 {
                listing.notation.currencies = codes;
            }
        }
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

/// A list in each column, under its name. The lists may differ in length.
pub(crate) fn lists_in_columns(reading: &mut Reading) -> Result<Listing> {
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
            match list_in(cell).filter(|_| reading.sheet.markup == Markup::Json) {
                Some(names) => names.iter().for_each(|name| listing.names.push(name)),
                None => listing.names.push(unguarded(cell)),
            }
        }
        listing.lists.push((unguarded(header.get(at)).to_owned(), listing.names.len() - before));
    }
    if header.at > 0 || is_numbered || reading.columns.is_some() {
        reading.account_for(&frame, LeftOut::default());
    }
    Ok(listing)
}
