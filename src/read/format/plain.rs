//! Text whose cells stand between commas, semicolons, tabs or bars, or in aligned columns.

use std::ops::Range;

use itertools::Itertools;

use crate::error::Result;
use crate::io::format::is_digits;
use crate::progress::Progress;
use crate::read::table::{SAMPLE, Table, commonest};
use crate::read::text::Text;

/// In order of preference: the rarer a character is in ordinary text, the likelier it is to be the
/// separator when every line has one.
const SEPARATORS: [char; 4] = ['\t', ';', '|', ','];

/// Splits text at the separator that it seems to use, or else into aligned columns.
pub(crate) fn split(text: &Text, progress: &Progress) -> Result<Table> {
    progress.check()?;
    let commas = usual_width(text, |line| delimited_width(line, ','));
    Ok(match separator(text) {
        // A date such as `Jun 08, 2019` puts a comma on every line of an aligned table.
        Some(b',') if usual_width(text, |line| spans(line).len()) > commas => aligned(text),
        Some(separator) => delimited(text, separator),
        None => aligned(text),
    })
}

pub(crate) fn delimited(text: &Text, separator: u8) -> Table {
    let mut table = Table::default();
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
        if !record.get(0).is_some_and(|cell| is_separator_line(cell) && table.len() == 0) {
            table.push(line as usize + blank.count(), &record);
        }
    }
    table
}

/// Columns set apart by two or more spaces. A row with gaps is placed by position.
fn aligned(text: &Text) -> Table {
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
    let mut table = Table::default();
    for (number, line) in lines() {
        let cells = spans(line).into_iter().map(|span| &line[span]).collect_vec();
        let placed = (cells.len() < width).then(|| place(line, &cells, &columns)).flatten();
        table.push(number, placed.unwrap_or(cells));
    }
    table
}

/// Drops the spaces before a cell's opening quote, because the CSV reader honours a quote only as
/// the cell's first character.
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
    let widths =
        SEPARATORS.map(|mark| (mark, usual_width(text, |line| delimited_width(line, mark))));
    let found = widths.into_iter().filter(|found| found.1 > 1).collect_vec();
    let is_outer = |at: &usize| {
        !found[at + 1..]
            .iter()
            .any(|&(outer, width)| is_within_cells(text, found[*at].0, outer, width))
    };
    (0..found.len()).find(is_outer).map(|at| found[at].0 as u8)
}

/// Whether `inner` only makes lists within the cells that `outer` sets apart, as the bar does in
/// `2029-11-20,4185,0475|7628`. A header without it shows that, and so do lists of like numbers.
fn is_within_cells(text: &Text, inner: char, outer: char, width: usize) -> bool {
    let lines = || text.lines().take(SAMPLE).map(|line| line.1);
    let fits = |line: &&str| delimited_width(line, outer) == width;
    let above = lines().take_while(|line| !line.contains(inner)).last();
    let is_list = |cell: &str| {
        let parts = cell.split(inner).map(str::trim);
        let length = parts.clone().map(str::len).all_equal_value().unwrap_or(0);
        // Two short numbers are more likely the ends of `12,50;13,75`.
        parts.clone().all(is_digits) && (length > 2 || (length == 1 && parts.count() > 2))
    };
    let mut cells = lines().flat_map(|line| line.split(outer)).filter(|cell| cell.contains(inner));
    let are_all_as_wide = lines().filter(|line| line.contains(inner)).all(|line| fits(&line));
    (above.filter(fits).is_some() && are_all_as_wide) || cells.all(is_list)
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
    commonest(lines.take(SAMPLE).map(width)).unwrap_or(0)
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
