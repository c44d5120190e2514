//! Gets a history's table. Lines that have no columns are cut at their dates, or at their spaces.

use std::borrow::Cow;
use std::iter::from_fn;
use std::ops::Range;

use itertools::Itertools;

use super::dates::DateCells;
use crate::error::Result;
use crate::read::date::{WrittenDate, month_named};
use crate::read::table::refuse_wide;
use crate::read::text::Text;
use crate::read::{Reading, Table, WIDEST};

const GAPS: [char; 4] = [' ', '\t', ',', ';'];

pub(super) fn table<'a>(reading: &Reading<'a>) -> Result<Cow<'a, Table>> {
    let top = reading.sheet.top();
    let (Some(text), Some(start)) = (reading.sheet.plain(), top.plain()) else {
        let table = reading.table()?;
        // A lone list such as `[5, 0, 8, 1]` is one draw.
        let is_one_draw = table.len() == 1 && table.row(0).cells().all(|cell| cell.len() == 1);
        return Ok(if is_one_draw { Cow::Borrowed(table) } else { table.upright() });
    };
    // Lines with no columns are split only here, so that a huge file is not held twice.
    let is_wide = top.table().usual_width() > 1;
    let guide = if is_wide { reading.table()? } else { top.table() };
    let lines = || reading.progress.over(text.body().matches('\n').count(), text.lines());
    let table = match DateCells::find(guide, None) {
        None if has_dates(start) => lines().process_results(|lines| at_dates(lines))?,
        None if !is_wide => lines().process_results(|lines| at_gaps(lines))?,
        _ => return reading.table().map(Cow::Borrowed),
    };
    table.rows().try_for_each(|row| refuse_wide(row.len(), row.line))?;
    table.refuse_huge().map(|()| Cow::Owned(table))
}

fn at_gaps<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Table {
    let mut table = Table::default();
    lines.for_each(|(at, line)| table.push(at, line.split(GAPS).filter(|word| !word.is_empty())));
    table
}

/// Makes a row of each line: first its date, wherever that stands, and then each other word.
fn at_dates<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Table {
    let (mut table, mut lines) = (Table::default(), lines.peekable());
    while let Some((number, line)) = lines.next() {
        let mut cells = words(line);
        let is_date = |span: &Range<usize>| match cells.get(span.clone()) {
            Some([word]) => WrittenDate::parse(word).is_some(),
            Some(span @ [.., last]) if last.starts_with(|c: char| c.is_ascii_digit()) => {
                span.iter().any(|word| month_named(word.trim_end_matches('.')).is_some())
                    && WrittenDate::parse(&span.join(" ")).is_some()
            }
            _ => false,
        };
        // A date may take up to five words, as `1 de enero de 2024` does.
        let spans = (0..8).cartesian_product(1..=5).map(|(start, length)| start..start + length);
        let Some(span) = { spans }.find(is_date) else {
            table.push(number, [line]);
            continue;
        };
        let date = cells.drain(span).join(" ");
        // A web page may put the digits under their date.
        if !cells.iter().any(|word| word.contains(|c: char| c.is_ascii_digit())) {
            let is_digits = |line: &(usize, &str)| {
                WrittenDate::parse(line.1).is_none() && !line.1.contains(char::is_alphabetic)
            };
            let below = from_fn(|| lines.next_if(is_digits)).take(WIDEST);
            cells = below.flat_map(|line| words(line.1)).collect();
        }
        table.push(number, [date.as_str()].into_iter().chain(cells));
    }
    table
}

fn words(line: &str) -> Vec<&str> {
    let words = line.split(GAPS).map(|word| word.trim_end_matches(['-', ':']));
    words.filter(|word| !word.is_empty()).take(WIDEST).collect()
}

/// Whether its lines have dates among their words. One date above many lines is a title's.
fn has_dates(text: &Text) -> bool {
    /// The most lines that one draw takes: a date, a line for each of six digits, and a few more.
    const LONGEST_ENTRY: usize = 10;
    let table = at_dates(text.lines());
    let is_a_row = |it: &str| it.starts_with(|c: char| c.is_ascii_digit()) && words(it).len() > 1;
    let is_one_entry = text.lines().count() <= LONGEST_ENTRY
        && text.lines().filter(|line| is_a_row(line.1)).count() < 2;
    let dates = table.rows().filter(|it| it.len() > 1 && WrittenDate::parse(it.get(0)).is_some());
    dates.count() > usize::from(!is_one_entry)
}
