//! A list with one entry on each line, without its titles, its heading, its labels and its quotes.

use std::borrow::Cow;

use itertools::Itertools;
use serde_json::Value;

use super::amount::is_amount;
use super::frame::Frame;
use super::header::{NAMES, Wanted};
use super::reading::Reading;
use super::table::{Row, Table};
use super::text::Text;
use super::words::Words;
use super::{delimited, is_remark, labels};
use crate::error::Result;
use crate::io::format::unguarded;
use crate::io::show::Skipped;

/// No text has this separator, so the reader of CSV makes one cell of each line.
const NO_SEPARATOR: u8 = 0;
/// Any other word before a number is a part of its entry, as in `Week 1: Sets`.
const LABELS: &str = "no nr number item card symbol word";

/// Each line as one cell. If the lines were copied from CSV or from source code, they lose its
/// quotes and the commas at their ends.
pub(super) fn one_column(text: &Text) -> Table {
    let lines = || text.lines().map(|line| line.1);
    let count = |test: &dyn Fn(&str) -> bool| lines().filter(|line| test(line)).count();
    let all = count(&|_| true);
    let opened = count(&|line| line.starts_with('"'));
    // A title and a footer have neither the quotes nor the comma.
    let ended = count(&|line| line.ends_with([',', ';']) && (opened < 3 || line.starts_with('"')));
    let has_commas = all > 2 && ended + 1 >= if opened < 3 { all } else { opened };
    let is_indented = all > 1 && count(&|line| line.starts_with([',', ';'])) == all;
    let bare = |line| {
        let line = if is_indented { str::trim_start_matches(line, [',', ';']) } else { line };
        if has_commas { line.trim_end_matches([',', ';']) } else { line }
    };
    let text = Text::of_lines(text.lines().map(|(number, line)| (number, bare(line))));
    if opened > 0 && opened == text.lines().filter(|line| line.1.ends_with('"')).count() {
        return delimited(&text, NO_SEPARATOR);
    }
    let inside = |line| str::strip_prefix(line, ['\'', '“', '‘'])?.strip_suffix(['\'', '”', '’']);
    let are_quoted = text.lines().all(|line| inside(line.1).is_some());
    let mut table = Table::default();
    for (number, line) in text.lines() {
        table.push(number, [inside(line).filter(|_| are_quoted).unwrap_or(line)]);
    }
    table
}

/// The entries of a table of one column, each with its line.
pub(super) fn entries(
    table: &Table,
    wanted: Wanted,
    reading: &mut Reading,
) -> Result<Vec<(usize, String)>> {
    let text = Text::of_lines(table.rows().map(|row| (row.line, row.first())));
    let is_labelled = |found: &labels::Unlabelled| {
        let lines = text.lines().filter(|line| found.lines.contains(&line.0)).collect_vec();
        let word = lines[0].1.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        lines.len() * 2 >= table.len()
            && (word.is_empty() || Words::of(word).has(LABELS))
            && !lines.iter().all(|line| is_amount(line.1))
    };
    let bare;
    let frame = match labels::counting_up(&text).filter(is_labelled) {
        Some(found) => {
            reading.note(["left out the label before each line".to_owned()]);
            bare = one_column(&found.text);
            // The last label may have lost its mark.
            let is_next = |row: Row| {
                row.line == found.lines.end() + 1
                    && row.first().starts_with(char::is_numeric)
                    && !is_remark(row)
            };
            Frame::find(&bare, |row| found.lines.contains(&row.line) || is_next(row))
        }
        None => Frame::of(table, wanted),
    };
    reading.refuse_errors(&frame, &frame.filled_columns())?;
    reading.note(frame.notes());
    // Headings such as `Girls:` may divide a list, but where most lines are like them, they are entries.
    let is_heading = |row: &Row| row.first().ends_with(':') && row.first().len() > 3;
    let has_headings = frame.body().filter(is_heading).count() * 2 < frame.body().count();
    let (mut entries, mut headings) = (Vec::new(), Skipped::default());
    for row in frame.body() {
        match has_headings && is_heading(&row) {
            true => headings.add(row.line, row.first()),
            false => entries.push((row.line, unguarded(row.first()).to_owned())),
        }
    }
    reading.note(headings.note("heading", "within the list"));
    Ok(entries)
}

/// The name of a record such as `{"id": 4, "name": "plum"}`. Any other cell is its own name.
pub(super) fn name_in(cell: &str) -> Cow<'_, str> {
    let name = || {
        let record: serde_json::Map<String, Value> = serde_json::from_str(cell).ok()?;
        let value = &record[naming(record.keys().map(String::as_str))?];
        Some(value.as_str().map_or_else(|| value.to_string(), str::to_owned))
    };
    cell.starts_with('{').then(name).flatten().map_or(unguarded(cell).into(), Cow::from)
}

/// The key that says what a record is.
pub(super) fn naming<'a>(mut keys: impl Iterator<Item = &'a str> + Clone) -> Option<&'a str> {
    keys.clone().find(|key| Words::of(key).has_only(NAMES)).or_else(|| keys.next())
}
