//! Text whose cells stand between commas, semicolons, tabs or bars, or in aligned columns.

use std::ops::Range;

use itertools::Itertools;

use crate::error::Result;
use crate::io::format::{MOST_COLUMNS, is_digits};
use crate::progress::Progress;
use crate::read::table::{MOST_CELLS, SAMPLE, Size, Table, commonest};
use crate::read::text::Text;

/// In order of preference: the rarer a character is in ordinary text, the likelier it is to be the
/// separator when every line has one.
const SEPARATORS: [char; 4] = ['\t', ';', '|', ','];

/// Refuses text with too many cells before any reader takes the time and the memory to split it.
pub(super) fn refuse_huge(text: &Text) -> Result<()> {
    if text.body().len() < MOST_CELLS {
        return Ok(());
    }
    let ends = [b'\n', separator(text).unwrap_or(b'\n')];
    let bare = text.body().split('"').step_by(2).flat_map(str::bytes);
    Size::default().add(bare.filter(|&byte| byte == ends[0] || byte == ends[1]).count() + 1, 0)
}

/// Splits text at the separator that it seems to use, or else into aligned columns.
pub(crate) fn split(text: &Text, progress: &Progress) -> Result<Table> {
    let width = usual_width(text, |line| spans(line).count());
    match separator(text) {
        // A date such as `Jun 08, 2019` puts a comma on every line of an aligned table.
        Some(b',') if width > usual_width(text, |line| delimited_width(line, ',')) => {
            aligned(text, width, progress)
        }
        Some(separator) => {
            let table = delimited_while(text, separator, progress);
            progress.check().and(table.refuse_huge()).map(|()| table)
        }
        None => aligned(text, width, progress),
    }
}

pub(crate) fn delimited(text: &Text, separator: u8) -> Table {
    delimited_while(text, separator, &Progress::default())
}

/// The rows up to where `progress` is cancelled.
fn delimited_while(text: &Text, separator: u8, progress: &Progress) -> Table {
    let mut table = Table::default();
    let body = tight_quotes(text.body(), separator.into());
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(body.as_bytes());
    let mut record = csv::StringRecord::new();
    let mut steps = progress.over(text.line_count(), std::iter::repeat(()));
    // Reading cannot fail: the text is valid and rows may have any length.
    while matches!(steps.next(), Some(Ok(()))) && reader.read_record(&mut record).unwrap_or(false) {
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
fn aligned(text: &Text, width: usize, progress: &Progress) -> Result<Table> {
    let lines = || (1..).zip(text.body().lines());
    let mut columns: Vec<Range<usize>> = Vec::new();
    for (_, line) in lines().take(SAMPLE) {
        let found = positions(line).take(MOST_COLUMNS).collect_vec();
        if found.len() == width {
            let widened = columns.iter().zip(&found);
            let widened = widened.map(|(a, b)| a.start.min(b.start)..a.end.max(b.end));
            columns = if columns.is_empty() { found } else { widened.collect() };
        }
    }
    let mut table = Table::default();
    for line in progress.over(text.line_count(), lines()) {
        let (number, line) = line?;
        let has_gaps = columns.len() > 1 && spans(line).nth(width - 1).is_none();
        match has_gaps.then(|| place(line, &columns)).flatten() {
            Some(placed) => table.push(number, placed),
            None => table.push(number, spans(line).map(|span| &line[span])),
        }
        table.refuse_huge()?;
    }
    Ok(table)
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
fn spans(line: &str) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let rest = line[at..].trim_start();
        let length = rest.as_bytes().windows(2).position(|pair| pair == b"  ");
        let (start, cell) =
            (line.len() - rest.len(), rest[..length.unwrap_or(rest.len())].trim_end());
        at = start + cell.len();
        (!cell.is_empty()).then_some(start..at)
    })
}

/// [`spans`], counted in characters.
fn positions(line: &str) -> impl Iterator<Item = Range<usize>> {
    let (mut byte, mut column) = (0, 0);
    let mut reach = move |to: usize| {
        column += line[std::mem::replace(&mut byte, to)..to].chars().count();
        column
    };
    spans(line).map(move |span| reach(span.start)..reach(span.end))
}

/// Puts each cell under the column that it overlaps, if each has one of its own.
fn place<'a>(line: &'a str, columns: &[Range<usize>]) -> Option<Vec<&'a str>> {
    let mut placed = Vec::new();
    for (span, at) in spans(line).zip(positions(line)) {
        let mut later = columns.iter().skip(placed.len());
        let gap = later.position(|column| column.start < at.end && at.start < column.end)?;
        placed.extend(std::iter::repeat_n("", gap).chain([&line[span]]));
    }
    Some(placed)
}
