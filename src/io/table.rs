//! Splits text into cells: at commas, semicolons, tabs or bars, as aligned columns, or as JSON Lines.

use std::ops::Range;

use itertools::Itertools;
use serde_json::{Map, Value};

use super::strings::Strings;
use super::text::Text;

/// How many lines decide the separator.
const SAMPLE: usize = 400;

#[derive(Debug, Default)]
pub(crate) struct Table {
    cells: Strings,
    /// Each row's line number, and where its cells end.
    rows: Vec<(u32, u32)>,
}

/// One row that is not blank. Its cells are trimmed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Row<'a> {
    pub(crate) line: usize,
    cells: &'a Strings,
    start: usize,
    len: usize,
}

impl<'a> Row<'a> {
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// A cell, or `""` beyond the row's end.
    pub(crate) fn get(&self, column: usize) -> &'a str {
        if column < self.len { self.cells.get(self.start + column) } else { "" }
    }

    pub(crate) fn cells(self) -> impl Iterator<Item = &'a str> + Clone {
        (0..self.len).map(move |column| self.get(column))
    }

    pub(crate) fn filled(self) -> impl Iterator<Item = &'a str> + Clone {
        self.cells().filter(|cell| !cell.is_empty())
    }
}

impl Table {
    /// Finds the separator by itself.
    pub(crate) fn split(text: &Text) -> Self {
        if let Some(table) = Self::json_lines(text) {
            return table;
        }
        let commas = usual_width(text, |line| delimited_width(line, ','));
        match separator(text) {
            // A date such as `Jun 08, 2019` puts a comma on every line of an aligned table.
            Some(b',') if usual_width(text, |line| spans(line).len()) > commas => {
                Self::aligned(text)
            }
            Some(separator) => Self::delimited(text, separator),
            None => Self::aligned(text),
        }
    }

    pub(crate) fn delimited(text: &Text, separator: u8) -> Self {
        let mut table = Self::default();
        let body = tight_quotes(text.body(), separator.into());
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(body.as_bytes());
        let mut record = csv::StringRecord::new();
        // Reading cannot fail: the text is valid and rows may have any length.
        while reader.read_record(&mut record).unwrap_or(false) {
            // A record's position is before the blank lines that lead up to it.
            let (line, byte) = record.position().map_or((1, 0), |at| (at.line(), at.byte()));
            let blank = body.as_bytes()[byte as usize..].iter().take_while(|&&b| b == b'\n');
            if !record.get(0).is_some_and(|cell| is_separator_line(cell) && table.rows.is_empty()) {
                table.push(line as usize + blank.count(), &record);
            }
        }
        table
    }

    /// An object a line, under the first one's keys as a header. Any other line is one cell.
    fn json_lines(text: &Text) -> Option<Self> {
        let object = |line| serde_json::from_str::<Map<String, Value>>(line).ok();
        let (first, line) = text.lines().next()?;
        let keys = object(line)?.into_iter().map(|entry| entry.0).take(SAMPLE).collect_vec();
        let mut table = Self::default();
        table.push(first, keys.iter().map(String::as_str));
        for (number, line) in text.lines() {
            let Some(object) = object(line) else {
                table.push(number, [line]);
                continue;
            };
            let cells = keys.iter().map(|key| match object.get(key) {
                Some(Value::String(text)) => text.clone(),
                Some(Value::Null) | None => String::new(),
                Some(other) => other.to_string(),
            });
            table.push(number, cells.collect_vec().iter().map(String::as_str));
        }
        Some(table)
    }

    /// Columns set apart by two or more spaces. A row with gaps is placed by position.
    fn aligned(text: &Text) -> Self {
        let width = usual_width(text, |line| spans(line).len());
        let lines = || (1..).zip(text.body().lines());
        let mut columns: Vec<Range<usize>> = Vec::new();
        for (_, line) in lines().take(SAMPLE) {
            let found = positions(line);
            if found.len() == width {
                let widened = columns.iter().zip(&found);
                let widened = widened.map(|(a, b)| a.start.min(b.start)..a.end.max(b.end));
                columns = if columns.is_empty() { found } else { widened.collect() };
            }
        }
        let mut table = Self::default();
        for (number, line) in lines() {
            let cells = spans(line).into_iter().map(|span| &line[span]).collect_vec();
            let placed = (cells.len() < width).then(|| place(line, &cells, &columns)).flatten();
            table.push(number, placed.unwrap_or(cells));
        }
        table
    }

    pub(crate) fn push<'a>(&mut self, line: usize, cells: impl IntoIterator<Item = &'a str>) {
        let (mut blanks, mut any) = (0, false);
        for cell in cells.into_iter().map(str::trim) {
            if cell.is_empty() && !any {
                blanks += 1;
                continue;
            }
            (0..std::mem::take(&mut blanks)).for_each(|_| self.cells.push(""));
            self.cells.push(cell);
            any = true;
        }
        if any {
            self.rows.push((line as u32, self.cells.len() as u32));
        }
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        (0..self.rows.len()).map(|index| {
            let start = if index == 0 { 0 } else { self.rows[index - 1].1 as usize };
            let (line, end) = self.rows[index];
            Row { line: line as usize, cells: &self.cells, start, len: end as usize - start }
        })
    }
}

/// Drops the spaces before a quote that opens a cell, as the CSV reader honours no other.
fn tight_quotes(text: &str, separator: char) -> String {
    let (mut tight, mut inside) = (String::with_capacity(text.len()), false);
    for (place, part) in text.split('"').enumerate() {
        if place > 0 {
            let before = tight.trim_end_matches(' ');
            let opens = !inside && (before.is_empty() || before.ends_with([separator, '\n']));
            tight.truncate(if opens { before.len() } else { tight.len() });
            // Two quotes in a row stand for one, inside the cell.
            inside = opens || (!inside && tight.ends_with('"'));
            tight.push('"');
        }
        tight.push_str(part);
    }
    tight
}

/// The character that sets cells apart on most lines, if there is one.
pub(crate) fn separator(text: &Text) -> Option<u8> {
    let first = text.lines().next()?.1;
    if let Some(&[named @ (b',' | b';' | b'|')]) = first.strip_prefix("sep=").map(str::as_bytes) {
        return Some(named);
    }
    let splits = |c: &u8| usual_width(text, |line| delimited_width(line, char::from(*c))) > 1;
    [b'\t', b';', b'|', b','].into_iter().find(splits)
}

/// Excel's `sep=;`, which the separator itself cuts down to `sep=`.
fn is_separator_line(first_cell: &str) -> bool {
    first_cell.trim() == "sep="
}

fn delimited_width(line: &str, separator: char) -> usize {
    line.split('"').step_by(2).map(|bare| bare.matches(separator).count()).sum::<usize>() + 1
}

/// The commonest number of cells on a line; the larger on a tie.
fn usual_width(text: &Text, width: impl Fn(&str) -> usize) -> usize {
    let lines = text.body().lines().filter(|line| !line.trim().is_empty());
    let counts = lines.take(SAMPLE).map(width).counts();
    counts.into_iter().max_by_key(|&(width, count)| (count, width)).map_or(0, |(width, _)| width)
}

/// The bytes of each stretch of text between runs of two or more spaces.
fn spans(line: &str) -> Vec<Range<usize>> {
    let mut at = 0;
    let parts = line.split("  ").filter_map(|part| {
        let start = at + part.len() - part.trim_start().len();
        at += part.len() + 2;
        (!part.trim().is_empty()).then(|| start..start + part.trim().len())
    });
    parts.collect()
}

/// [`spans`], counted in characters.
fn positions(line: &str) -> Vec<Range<usize>> {
    let (mut byte, mut column) = (0, 0);
    let mut reach = |to: usize| {
        column += line[std::mem::replace(&mut byte, to)..to].chars().count();
        column
    };
    spans(line).into_iter().map(|span| reach(span.start)..reach(span.end)).collect()
}

/// Puts each cell under the column that it overlaps, if each has one of its own.
fn place<'a>(line: &str, cells: &[&'a str], columns: &[Range<usize>]) -> Option<Vec<&'a str>> {
    let mut placed = Vec::new();
    for (cell, at) in cells.iter().zip(positions(line)) {
        let mut later = columns.iter().skip(placed.len());
        let gap = later.position(|column| column.start < at.end && at.start < column.end)?;
        placed.extend(std::iter::repeat_n("", gap).chain([*cell]));
    }
    Some(placed)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells(text: &str) -> Vec<String> {
        let table = Table::split(&Text::pasted(text).unwrap());
        table.rows().map(|row| format!("{}:{}", row.line, row.cells().join("/"))).collect()
    }

    #[test]
    fn every_separator_gives_the_same_cells() {
        for text in [
            "day,a,b\n\n\"May 1, 2020\",,2\n\"May 2, 2020\", 3, 4\n,,",
            "day;a;b\n\nMay 1, 2020;;2\nMay 2, 2020;3;4",
            "day\ta\tb\n\nMay 1, 2020\t\t2\nMay 2, 2020\t3\t4",
            "day           a   b\n\nMay 1, 2020       2\nMay 2, 2020   3   4",
        ] {
            assert_eq!(cells(text), ["1:day/a/b", "3:May 1, 2020//2", "4:May 2, 2020/3/4"]);
        }
    }

    #[test]
    fn excel_may_name_the_separator() {
        assert_eq!(cells("sep=;\na,b;c"), ["2:a,b/c"]);
    }
}
