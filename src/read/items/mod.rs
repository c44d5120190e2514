//! A person's items, and their values, from a list or a table.

mod columns;
mod deck_line;
mod deck_list;
mod others;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use self::columns::Columns;
pub(crate) use self::deck_list::is_one as is_a_deck_list;
use super::amount::{Notation, is_amount};
use super::header::{NAMES, Wanted};
use super::listing::Listing;
use super::text::Text;
use super::typed::{self, MAX_ITEMS, too_many_items};
use super::{
    ColumnGroup, ColumnList, Frame, LeftOut, Reading, Row, Sheet, Table, column_name, list,
    separator, values,
};
use crate::error::{Result, Setting, bail, fault};
use crate::io::format::unguarded;
use crate::io::show::{Skipped, counted, quoted};
use crate::io::strings::Strings;
use crate::progress::Progress;

/// In place of a column, it asks for every line just as it stands.
const LINES: &str = "lines";
/// In place of the column of copies, it says that there is none.
pub(crate) const NO_COPIES: &str = "none";
/// These head a list, and any of them or of [`HEADINGS`] a table.
const PEOPLE: &str = "name item player student pupil person people guest member participant";
const HEADINGS: &str = "id employee product card team group role position email city country \
    category type description notes surname amount date copies qty quantity";
/// Beside the most items, a list may have this many lines of titles and footers.
const MOST_AROUND: usize = 10;
/// A table may have many rows with no item, but one with more lines than this is not even split.
const MOST_LINES: usize = MAX_ITEMS * 10;

/// What a question does with its items' values.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ValueUse {
    Unused,
    Shown,
    /// A rule adds them up, so their column must not be in doubt.
    Summed,
}

/// Which columns of a table hold the items and their values: each a name, or a number from 1. An
/// item may be in several, as in `First+Last`. What is not named is guessed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct TableColumns {
    pub(crate) item: Option<String>,
    pub(crate) value: Option<String>,
    /// Here a number has a `#` before it, because a bare one gives every item that many copies.
    pub(crate) copies: Option<String>,
}

impl TableColumns {
    pub(crate) fn is_empty(&self) -> bool {
        self.item.is_none() && self.value.is_none() && self.copies_column().is_none()
    }

    /// No columns: each line is an item.
    pub(crate) fn lines() -> Self {
        Self { item: Some(LINES.to_owned()), ..Self::default() }
    }

    pub(crate) fn is_lines(&self) -> bool {
        Self { copies: self.copies_column().map(str::to_owned), ..self.clone() } == Self::lines()
    }

    fn copies_column(&self) -> Option<&str> {
        self.copies.as_deref().filter(|name| *name != NO_COPIES)
    }

    /// The table's columns, with the one of copies marked.
    fn with_copies<'a>(&self, frame: &'a Frame, reading: &mut Reading) -> Result<Columns<'a>> {
        let mut columns = Columns::of(frame);
        let is_taken = |at: &usize| {
            let mut named = [&self.item, &self.value].into_iter().flatten();
            named.any(|name| columns.named(name).is_ok_and(|group| group.0.contains(at)))
        };
        let headed = columns.headed_copies().filter(|at| self.copies.is_none() && !is_taken(at));
        columns.copies = match (self.copies_column(), headed) {
            (Some(name), _) => Some(columns.copies_named(name)?),
            (None, Some(at)) if columns.is_of_amounts() => {
                let column = column_name(at, frame.name(at));
                let text = format!(
                    "each row is one item, as the table has amounts: to take copies from column {column}, name it"
                );
                reading.advise(text, Setting::Copies);
                None
            }
            (None, headed) => headed,
        };
        Ok(columns)
    }

    /// The columns that a reading with none named would take, or none for a list. A header that a
    /// person may overrule is named by its words.
    pub(crate) fn guess(reading: &mut Reading) -> Result<Self> {
        if is_a_list(reading.sheet) || reading.sheet.plain().is_some_and(is_a_deck_list) {
            return Ok(Self::default());
        }
        let table = table_of(reading)?;
        let frame = Self::default().frame(&table, reading.sheet);
        let columns = Self::default().with_copies(&frame, reading)?;
        let (item, has_amounts) = (columns.item(), columns.has_amounts());
        let name = |&at: &usize| match frame.name(at) {
            name if has_amounts || ["", LINES].contains(&name) || is_amount(name) => {
                (at + 1).to_string()
            }
            name => name.to_owned(),
        };
        let value = columns.values(item.first()).pop();
        let value = value.filter(|_| frame.is_wide() || frame.header().is_some());
        Ok(Self {
            item: Some(item.0.iter().map(name).join("+")),
            value: value.map(|at| name(&at)),
            copies: None,
        })
    }

    /// Reads the items, and their values if they have any.
    pub(crate) fn read(&self, reading: &mut Reading, value_use: ValueUse) -> Result<Listing> {
        if self.is_lines() {
            bail!(ItemColumn => "this table has no lines of text: name its columns");
        } else if let Some(text) =
            reading.sheet.plain().filter(|text| *self == Self::default() && is_a_deck_list(text))
        {
            return deck_list::read(text, reading, Some(Setting::ItemLines));
        } else if let Some(text) =
            reading.sheet.plain().filter(|_| self.is_empty() && is_a_list(reading.sheet))
        {
            let listing = of_lines(text, reading, value_use)?;
            let needs_values = value_use == ValueUse::Summed && listing.values.is_none();
            let lines = listing.names.iter().filter(|_| needs_values).collect_vec();
            if let Some(line) = typed::without_an_amount(&lines) {
                bail!(
                    "{} does not end in an amount, as other lines do: put its amount last",
                    quoted(line)
                );
            }
            return Ok(listing);
        }
        let table = table_of(reading)?;
        if table.len() == 0 {
            bail!("there are no items: the table is empty");
        } else if self.is_empty() && table.rows().all(|row| row.filled().count() == 1) {
            return of_list(&table, reading, &[PEOPLE, NAMES]);
        }
        let frame = self.frame(&table, reading.sheet);
        reading.frame(&frame)?;
        let columns = self.with_copies(&frame, reading)?;
        reading.schema.copies = columns.copies;
        let item =
            self.item.as_deref().map_or_else(|| Ok(columns.item()), |name| columns.named(name))?;
        let first = frame.body().next().filter(|_| frame.header().is_none() && frame.is_wide());
        if let Some(top) = first.filter(|_| !columns.has_amounts()) {
            let (line, start, name) =
                (top.line, quoted(&top.start()), quoted(top.get(item.first())));
            if self.is_empty() {
                bail!(
                    ItemColumn => "line {line}, {start}, may be a header or an item: give the column as {name} if it is a header, as {item} if it is not, or as {LINES} to take whole lines,"
                );
            }
            reading.note([format!("took line {line}, {start}, for an item: if it is a header, give the column by its name")]);
        }
        let value = match (&self.value, value_use) {
            (Some(name), _) => Some(columns.one_named(name)?),
            (None, ValueUse::Summed) => columns.summed(item.first())?,
            (None, _) => columns.values(item.first()).pop().filter(|_| self.is_empty()),
        };
        // Values that nobody asked for show which lines are totals, but must not cause a refusal.
        let is_asked = self.value.is_some() || value_use == ValueUse::Summed;
        let notes = reading.notes.len();
        let mut listing = match of_table(&frame, &item, value, is_asked, reading) {
            Err(_) if !is_asked && value.is_some() => {
                reading.notes.truncate(notes);
                of_table(&frame, &item, None, false, reading)?
            }
            listing => listing?,
        };
        let is_shown = value_use == ValueUse::Shown && listing.notation.currencies.len() < 2;
        listing.values = listing.values.filter(|_| is_asked || is_shown);
        if let Some(at) = value
            .filter(|at| listing.values.is_some() && self.value.is_none() && !item.0.contains(at))
        {
            reading.note_roles([format!(
                "took the values from column {}",
                column_name(at, frame.name(at))
            )]);
        }
        reading.note_roles(others::notes(&frame, &reading.schema));
        reading.account_for(&frame, LeftOut::default())?;
        Ok(listing)
    }

    fn frame<'a>(&self, table: &'a Table, sheet: &Sheet) -> Frame<'a> {
        let given = [self.item.as_deref(), self.value.as_deref(), self.copies_column()];
        let names = given
            .into_iter()
            .flatten()
            .filter(|name| !name.starts_with('#') || *name == "#")
            .flat_map(|name| [name].into_iter().chain(name.split('+')));
        let is_a_name = |name: &&str| name.contains(|c: char| !c.is_ascii_digit() && c != '+');
        let names = names.map(str::trim).filter(is_a_name).collect_vec();
        // A plain list such as `first`, `second` has no header.
        let headings: &[&str] = match (table.usual_width() > 1, sheet.is_a_table()) {
            (true, _) => &[PEOPLE, NAMES, HEADINGS],
            (false, true) => &[PEOPLE, NAMES],
            (false, false) => &[PEOPLE],
        };
        let frame = Frame::of(table, Wanted { headings, named: &names, ..Wanted::default() });
        // Naming a column by its number says that a row which may be a header is none.
        match self.item.is_some() && !frame.is_header_sure() {
            true => frame.without_header(),
            false => frame,
        }
    }
}

/// Whether a sheet has an item on each line, and no columns. In a list such as `Doe, Jane` a space
/// follows every comma, and there is neither a header nor a column of amounts.
fn is_a_list(sheet: &Sheet) -> bool {
    let (Some(text), table) = (sheet.top().plain(), sheet.top().table()) else { return false };
    let is_prose = |line: &str| line.split(',').skip(1).all(|rest| rest.starts_with(' '));
    let frame = TableColumns::default().frame(table, sheet);
    match separator(text) {
        _ if has_only_amounts(text) || !frame.is_wide() || text.lines().nth(1).is_none() => true,
        Some(b',') if typed::have_decimal_commas(text.lines().map(|line| line.1)) => true,
        _ if Columns::of(&frame).has_amounts_after_the_first() => false,
        None => true,
        Some(b',') => text.lines().all(|line| is_prose(line.1)) && !frame.is_header_sure(),
        Some(_) => false,
    }
}

/// Whether its lines are amounts with commas of their own, under a header of one cell or none.
fn has_only_amounts(text: &Text) -> bool {
    let table = list::one_column(text);
    let frame = Frame::of(&table, Wanted::default());
    frame.header().is_none_or(|header| !header.first().contains([',', ';', '\t']))
        && frame.body().all(|row| is_amount(row.first()))
}

/// The sheet's table, in which an amount such as `12,50` under one heading stays whole.
pub(super) fn table_of<'a>(reading: &Reading<'a>) -> Result<Cow<'a, Table>> {
    let is_headed = |text: &Text| text.lines().next().is_some_and(|line| !is_amount(line.1));
    let is_one_column =
        reading.sheet.top().plain().is_some_and(|it| is_headed(it) && has_only_amounts(it));
    match reading.sheet.plain() {
        Some(text) if text.lines().nth(MOST_LINES).is_some() => Err(too_many_items()),
        Some(text) if is_one_column => Ok(Cow::Owned(list::one_column(text))),
        _ => Ok(reading.table()?.upright()),
    }
}

/// The items on several lines that were typed or pasted, with any amounts that end the lines.
pub(crate) fn pasted(text: &Text) -> Result<Listing> {
    let (sheet, progress) = (Sheet::of_text(Arc::default(), None), Progress::default());
    let mut reading = Reading::new(&sheet, &progress);
    match is_a_deck_list(text) {
        true => deck_list::read(text, &mut reading, None),
        false => of_lines(text, &mut reading, ValueUse::Summed),
    }
    .map(|listing| Listing { notes: reading.notes, ..listing })
}

fn of_lines(text: &Text, reading: &mut Reading, value_use: ValueUse) -> Result<Listing> {
    if text.lines().nth(MAX_ITEMS + MOST_AROUND).is_some() {
        return Err(too_many_items());
    } else if let Some(items) = typed::only_line(text)? {
        let items = typed::items_of(&items)?;
        // Two parts are more likely one name, such as `New York` or `Doe, Jane`.
        if items.len() > 2 {
            reading.note([format!("took the only line for {}", counted(items.len(), "item"))]);
            return Ok(Listing::of(items));
        }
    }
    let listing = of_list(&list::one_column(text), reading, &[PEOPLE])?;
    // Only a sum shows that the number in `Ann 30` is no part of the name.
    let lines = listing.names.iter().collect_vec();
    let valued = (value_use == ValueUse::Summed)
        .then(|| typed::with_amounts(&lines, reading.decimal))
        .flatten();
    let Some(mut valued) = valued else { return Ok(listing) };
    reading.notes.append(&mut valued.notes);
    Ok(valued)
}

fn of_list(table: &Table, reading: &mut Reading, headings: &[&str]) -> Result<Listing> {
    let entries = list::entries(table, Wanted { headings, ..Wanted::default() }, reading)?;
    let names: Strings = entries.into_iter().map(|entry| entry.1).collect();
    if names.iter().all(is_amount) {
        reading.notes.extend(values::notes(&Notation::of(names.iter(), reading.decimal)));
    }
    Ok(Listing::of(names))
}

/// The items in some columns, and their values in another. If those were `asked` for, a row that has
/// its amount in another column is left out.
fn of_table(
    frame: &Frame,
    item: &ColumnGroup,
    value: Option<usize>,
    is_asked: bool,
    reading: &mut Reading,
) -> Result<Listing> {
    (reading.schema.used, reading.schema.beside) =
        (ColumnList(vec![item.clone()]), Vec::from_iter(value));
    reading.refuse_errors(frame, &[&item.0[..], value.as_slice()].concat())?;
    let name = |row: &Row| {
        item.0.iter().map(|&at| unguarded(row.get(at))).filter(|it| !it.is_empty()).join(" ")
    };
    let (mut blanks, mut rows) = (Skipped::default(), Vec::new());
    let width = frame.header().or(frame.body().next()).map_or(0, |row| row.len());
    for row in frame.body() {
        // A word past the last column is a remark, but a number there was cut from its amount.
        let is_cut = row.filled().count() > width
            && reading.sheet.plain().is_some()
            && (value.is_none() || row.cells().skip(width).any(is_amount));
        match () {
            () if name(&row).is_empty() => blanks.add_with(row.line, || row.start()),
            () if rows.len() == MAX_ITEMS => return Err(too_many_items()),
            () if is_cut => bail!(
                "line {} has more cells than the lines above it: put quotes around an amount that has a comma",
                row.line
            ),
            () => rows.push(row),
        }
    }
    let is_empty = |&at: &usize| rows.iter().all(|row| row.get(at).is_empty());
    let empty = Some(item.first()).filter(|_| rows.is_empty()).or(value.filter(is_empty));
    if let Some(at) = empty.filter(|_| frame.body().next().is_some()) {
        let column = column_name(at, frame.name(at));
        let text =
            format!("column {column} is empty, or has formulas with no saved value: name another");
        return Err(if rows.is_empty() {
            fault!(ItemColumn => "{text}")
        } else {
            fault!(ValueColumn => "{text}")
        });
    }
    reading.note(blanks.note("row", "with no item"));
    if let Some(value) = value.filter(|_| is_asked) {
        reading.note(values::drop_other_side(&mut rows, value, frame));
    }
    let copies = others::copies(&mut rows, frame, reading)?;
    let columns = others::columns(&rows, frame, &mut reading.schema);
    let Some(value) = value else {
        return Ok(Listing { copies, columns, ..Listing::of(rows.iter().map(name).collect()) });
    };
    let names = rows.iter().map(name).collect_vec();
    let amounts = values::with_sides(&rows, value, frame);
    let lines =
        names.iter().zip(&amounts).map(|(name, amount)| (name.as_str(), &**amount)).collect_vec();
    let mut listing = values::read(&lines, reading.decimal)
        .map_err(|(at, error)| error.on_line(rows[at].line))?;
    listing.notation.currencies =
        values::currencies(&rows, frame).unwrap_or(listing.notation.currencies);
    reading.notes.append(&mut listing.notes);
    Ok(Listing { copies, columns, ..listing })
}
