//! What stands around a table's data: titles, a header, rules and footers.

use std::ops::{Range, RangeInclusive};

use itertools::Itertools;

use super::footer::Body;
use super::header::{self, Header, Layout, Wanted};
use super::remarks::is_rule;
use super::table::{Row, SAMPLE, Table, WIDEST, commonest};
use crate::io::show::{Skipped, quoted};
use crate::read::text::Text;

/// A header is looked for within this many rows above the data, as ruled lines and units may come
/// between.
const HEADER_REACH: usize = 20;

pub(crate) struct Frame<'a> {
    table: &'a Table,
    /// The rows from the first that holds data to the last.
    span: Range<usize>,
    /// A header may take several rows.
    headers: Range<usize>,
    names: Vec<String>,
    /// Rows above the header that a reader has a use for.
    taken: Vec<usize>,
    /// Otherwise a person may say that the header is data.
    is_header_sure: bool,
    /// A header that could be nothing else needs no note.
    is_header_expected: bool,
}

impl<'a> Frame<'a> {
    /// Frames a table by its looks alone, for a reader whose data may be any words.
    pub(crate) fn of(table: &'a Table, wanted: Wanted) -> Self {
        Self::below(table, header::find(table, wanted), wanted.layout)
    }

    /// The same table, with what was taken for a header as data.
    pub(crate) fn without_header(self) -> Self {
        let start = self.header().map_or(self.span.start, |header| header.at);
        Self::around(self.table, 0..0, start..self.span.end)
    }

    fn below(table: &'a Table, header: Option<Header>, layout: Layout) -> Self {
        let headers = header.map_or(0..0, |it| it.row.at..it.row.at + 1);
        let start = if header.is_some() { headers.end } else { header::titles(table) };
        let start =
            start + usize::from(header.is_some() && Body::from(table, start).starts_with_units());
        Self {
            is_header_sure: header.is_some_and(|it| it.is_sure),
            is_header_expected: layout == Layout::Lists && headers.start == 0,
            ..Self::around(table, headers, start..Body::from(table, start).end(layout))
        }
    }

    /// Frames the rows from the first that `is_data` accepts to the last. A row between those
    /// belongs to the body whatever it holds, so that a typo is reported instead of skipped.
    pub(crate) fn find(table: &'a Table, is_data: impl Fn(Row<'a>) -> bool) -> Self {
        let mut data = table.rows().filter(|&row| !is_rule(row) && is_data(row));
        let span = match (data.next(), data.next_back()) {
            (Some(first), last) => first.at..last.unwrap_or(first).at + 1,
            (None, _) => table.len()..table.len(),
        };
        Self::around(table, header_above(table, span.start), span)
    }

    fn around(table: &'a Table, headers: Range<usize>, span: Range<usize>) -> Self {
        let rows = headers.clone().map(|at| table.row(at)).collect_vec();
        let name = |column| rows.iter().map(|row| row.get(column)).join(" ").trim().to_owned();
        let names = (0..rows.iter().map(Row::len).max().unwrap_or(0)).map(name).collect();
        Self {
            table,
            span,
            headers,
            names,
            taken: Vec::new(),
            is_header_sure: false,
            is_header_expected: false,
        }
    }

    /// The data, without the rules and the repeated headers of a printed report.
    pub(crate) fn body(&self) -> impl Iterator<Item = Row<'a>> + Clone {
        self.span.clone().map(|at| self.table.row(at)).filter(|&row| !self.interrupts(row))
    }

    fn interrupts(&self, row: Row) -> bool {
        // A repeated header must have several cells, because one repeated word may well be data.
        let repeats = |header: Row| header.len() > 1 && header.cells().eq(row.cells());
        // In a list, `---` may be an entry.
        let is_a_rule =
            is_rule(row) && (row.len() > 1 || row.first().len() > 3 || self.names.len() > 1);
        is_a_rule || self.header().is_some_and(repeats)
    }

    pub(crate) fn is_header_sure(&self) -> bool {
        self.is_header_sure
    }

    /// Whether it has several columns.
    pub(crate) fn is_wide(&self) -> bool {
        let widths = self.body().take(SAMPLE).map(|row| row.filled().count());
        self.header().is_some_and(|row| row.filled().count() > 1) || commonest(widths) > Some(1)
    }

    /// The header's last row.
    pub(crate) fn header(&self) -> Option<Row<'a>> {
        self.headers().last()
    }

    pub(crate) fn headers(&self) -> impl Iterator<Item = Row<'a>> + use<'a> {
        let table = self.table;
        self.headers.clone().map(|at| table.row(at))
    }

    /// A column's header, or `""`.
    pub(crate) fn name(&self, column: usize) -> &str {
        self.names.get(column).map_or("", String::as_str)
    }

    pub(crate) fn names(&self) -> &[String] {
        &self.names
    }

    pub(crate) fn titles(&self) -> impl Iterator<Item = Row<'a>> {
        let is_title = |at: &usize| !self.headers.contains(at) && !self.taken.contains(at);
        (0..self.span.start).filter(is_title).map(|at| self.table.row(at))
    }

    /// Hands over the rows above the header that are not titles after all.
    pub(crate) fn without_titles(self, is_data: impl Fn(&Row) -> bool) -> (Vec<Row<'a>>, Self) {
        let rows = self.titles().filter(is_data).collect_vec();
        let taken = rows.iter().map(|row| row.at).collect();
        (rows, Self { taken, ..self })
    }

    /// The columns in which some row of the body has something.
    pub(crate) fn filled_columns(&self) -> Vec<usize> {
        let mut filled = Vec::new();
        for row in self.body() {
            filled.resize(filled.len().max(row.len()), false);
            row.cells().zip(&mut filled).for_each(|(cell, filled)| *filled |= !cell.is_empty());
        }
        filled.into_iter().positions(|filled| filled).collect()
    }

    /// Names every line that is not in the body.
    pub(crate) fn notes(&self) -> Vec<String> {
        let inside =
            self.span.clone().map(|at| self.table.row(at)).filter(|&row| self.interrupts(row));
        let inside = skipped(inside, "with only a rule or the header again");
        self.edge_notes().into_iter().chain(inside).collect()
    }

    fn edge_notes(&self) -> Vec<String> {
        let row = |at| self.table.row(at);
        let header = self
            .headers()
            .filter(|row| !row.is_marked_header() && !self.is_header_expected)
            .map(|header| {
                format!("took line {}, {}, for a header", header.line, quoted(&header.start()))
            });
        let below = skipped((self.span.end..self.table.len()).map(row), "below the data");
        header.chain(skipped(self.titles(), "above the data")).chain(below).collect()
    }
}

fn skipped<'a>(rows: impl Iterator<Item = Row<'a>>, why: &str) -> Option<String> {
    let mut skipped = Skipped::default();
    rows.for_each(|row| skipped.add_with(row.line, || row.start()));
    skipped.note("line", why)
}

/// The header is the lowest of the fullest rows above the data, and any as full just above it.
fn header_above(table: &Table, first: usize) -> Range<usize> {
    let above = (first.saturating_sub(HEADER_REACH)..first).map(|at| table.row(at));
    if let Some(marked) = above.clone().find(Row::is_marked_header) {
        return marked.at..marked.at + 1;
    }
    let data = table.rows().skip(first).take(SAMPLE).map(|row| row.filled().count());
    let width = data.max().unwrap_or(0);
    let words = |row: &Row| row.cells().filter(|cell| cell.contains(char::is_alphanumeric)).count();
    let Some(last) = above.max_by_key(|row| words(row).min(width)) else { return 0..0 };
    match words(&last) {
        // Over several columns, one cell is a title.
        count if count == 0 || (count == 1 && width > 1) => 0..0,
        1 => last.at..last.at + 1,
        count => {
            let upper = (0..last.at).rev().take(2).take_while(|&at| words(&table.row(at)) == count);
            last.at - upper.count()..last.at + 1
        }
    }
}

/// A test of whether a row has numbers where most rows do. A header has words there, and a title
/// nothing.
pub(crate) fn shape_of(
    table: &Table,
    is_number: impl Fn(&str) -> bool + Copy,
) -> impl Fn(Row) -> bool {
    let rows = table.rows().take(SAMPLE).filter(|row| !row.is_marked_header());
    let numbers = |row: &Row| row.cells().take(WIDEST).any(is_number);
    let rows = rows.filter(numbers).collect_vec();
    let is_numeric = |&column: &usize| {
        rows.iter().filter(|row| is_number(row.get(column))).count() * 2 > rows.len()
    };
    let numeric = (0..WIDEST).filter(is_numeric).collect_vec();
    let least = table.usual_width().div_ceil(2);
    move |row| {
        let is_word =
            |&&at: &&usize| !is_number(row.get(at)) && row.get(at).contains(char::is_alphabetic);
        let (words, others): (Vec<usize>, Vec<usize>) = numeric.iter().partition(is_word);
        // `round,1,2,3` is a header, and a row with one `n/a` further on is not.
        !row.is_marked_header()
            && row.filled().count() >= least
            && words.first() != numeric.first().or(Some(&WIDEST))
            && others.iter().filter(|&&at| is_number(row.get(at))).count() > words.len()
    }
}

/// [`Frame::find`] for text that is read line by line: the lines of the data, and notes on the
/// others. If no line looks like data, they all count as data.
pub(crate) fn data_lines(
    text: &Text,
    is_data: impl Fn(usize, &str) -> bool,
) -> (RangeInclusive<usize>, Vec<String>) {
    // Titles and footers are near the ends, so a long text need not be copied.
    let count = text.lines().count();
    let is_near_an_end = |at: usize| at <= HEADER_REACH || at + HEADER_REACH >= count;
    let mut ends = Table::default();
    for (_, (number, line)) in text.lines().enumerate().filter(|line| is_near_an_end(line.0)) {
        ends.push(number, [&line[..line.floor_char_boundary(1000)]]);
    }
    let is_inner =
        |row: Row| count > HEADER_REACH * 2 && (HEADER_REACH..=HEADER_REACH + 1).contains(&row.at);
    let frame = Frame::find(&ends, |row| is_inner(row) || is_data(row.line, row.get(0)));
    match frame.span.clone().minmax().into_option() {
        Some((first, last)) => (ends.row(first).line..=ends.row(last).line, frame.edge_notes()),
        None => (0..=usize::MAX, Vec::new()),
    }
}
