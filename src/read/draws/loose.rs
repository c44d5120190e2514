//! Cuts lines that have no columns.

use std::iter::from_fn;
use std::ops::Range;

use itertools::Itertools;

use crate::read::date::{WrittenDate, month_named};
use crate::read::text::Text;
use crate::read::{Row, Table, WIDEST};

/// Makes a row of each line: first its date, wherever that stands, and then each other word.
pub(super) fn split(text: &Text) -> Table {
    let mut table = Table::default();
    let mut lines = text.lines().peekable();
    while let Some((number, line)) = lines.next() {
        let mut cells = words(line);
        let is_date = |span: &Range<usize>| {
            let span = &cells[span.clone()];
            match span {
                [word] => WrittenDate::parse(word).is_some(),
                [.., last] if last.starts_with(|c: char| c.is_ascii_digit()) => {
                    span.iter().any(|word| month_named(word.trim_end_matches('.')).is_some())
                        && WrittenDate::parse(&span.join(" ")).is_some()
                }
                _ => false,
            }
        };
        // A date may take up to five words, as `1 de enero de 2024` does.
        let spans = (0..8).cartesian_product(1..=5).map(|(start, length)| start..start + length);
        let Some(span) = spans.filter(|span| span.end <= cells.len()).find(is_date) else {
            table.push(number, [line]);
            continue;
        };
        let date = cells.drain(span).join(" ");
        // A web page may put the digits under their date.
        if !cells.iter().any(|word| word.contains(|c: char| c.is_ascii_digit())) {
            let is_digits = |line: &(usize, &str)| {
                WrittenDate::parse(line.1).is_none() && !line.1.contains(char::is_alphabetic)
            };
            cells = from_fn(|| lines.next_if(is_digits))
                .take(WIDEST)
                .flat_map(|line| words(line.1))
                .collect();
        }
        table.push(number, [date.as_str()].into_iter().chain(cells));
    }
    table
}

fn words(line: &str) -> Vec<&str> {
    let words = line.split([' ', '\t', ',', ';']).map(|word| word.trim_end_matches(['-', ':']));
    words.filter(|word| !word.is_empty()).take(WIDEST).collect()
}

/// Cuts lines that have no dates at every space, tab, comma or semicolon.
pub(super) fn at_spaces(text: &Text) -> Table {
    let mut table = Table::default();
    for (number, line) in text.lines() {
        table.push(number, line.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()));
    }
    table
}

/// Whether a lone list is `[5, 0, 8, 1]`, and not a list of draws.
pub(super) fn is_one_draw(row: Row) -> bool {
    row.cells().all(|cell| cell.len() == 1)
}

/// Whether its lines have dates among their words. One date above many lines is a title's.
pub(super) fn has_dates(text: &Text) -> bool {
    /// The most lines that one draw takes: a date, a line for each of six digits, and a few more.
    const LONGEST_ENTRY: usize = 10;
    let table = split(text);
    let dates =
        table.rows().filter(|row| row.len() > 1 && WrittenDate::parse(row.get(0)).is_some());
    match dates.take(2).count() {
        1 => {
            text.lines().nth(LONGEST_ENTRY).is_none() && {
                let is_a_row = |line: &(usize, &str)| {
                    line.1.starts_with(|c: char| c.is_ascii_digit()) && words(line.1).len() > 1
                };
                text.lines().filter(is_a_row).count() < 2
            }
        }
        count => count > 1,
    }
}
