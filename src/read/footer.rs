//! Finds where the data of a table ends, and the line of units that may stand before it.

use itertools::Itertools;

use super::amount::parse_value;
use super::header::{Layout, REACH, follows_a_gap};
use super::remarks::{Kind, is_nothing, is_remark, is_rule, is_summary, is_unit};
use super::table::{Row, Table, WIDEST, commonest};
use super::words::Words;

/// A footer has at most this many lines.
const LONGEST: usize = 20;
/// A lone cell of this many words is a sentence.
const SENTENCE: usize = 4;
/// A cell of only these words says where the table came from.
const STAMPS: &str = "page printed exported generated updated created source on at by date";

/// What the rows under a header look like.
pub(super) struct Body<'a> {
    table: &'a Table,
    start: usize,
    width: usize,
    /// Each column that is mostly of figures, with their kind.
    figures: Vec<(usize, Kind)>,
}

impl<'a> Body<'a> {
    pub(super) fn from(table: &'a Table, start: usize) -> Self {
        let rows = table.rows().skip(start).take(REACH).collect_vec();
        let usual = |column| {
            let kind = commonest(rows.iter().filter_map(|row| Kind::of(row.get(column))))?;
            kind.is_figure().then_some((column, kind))
        };
        let columns = rows.iter().map(Row::len).max().unwrap_or(0).min(WIDEST);
        let width = commonest(rows.iter().map(|row| row.filled().count())).unwrap_or(0);
        Self { table, start, width, figures: (0..columns).filter_map(usual).collect() }
    }

    /// Whether its first row only gives the units of its figures.
    pub(super) fn starts_with_units(&self) -> bool {
        self.table.rows().nth(self.start).is_some_and(|row| {
            let mut units = self.figures.iter().map(|&(at, _)| row.get(at));
            row.filled().all(|cell| is_unit(cell) || Kind::of(cell).is_none())
                && (units.any(is_unit) || (row.len() > 1 && row.filled().all(is_nothing)))
                && self.start + 2 < self.table.len()
        })
    }

    fn is_like_the_rest(&self, row: Row) -> bool {
        match self.figures.is_empty() {
            true => row.filled().count() > 1,
            false => self.figures.iter().any(|&(at, kind)| Kind::of(row.get(at)) == Some(kind)),
        }
    }

    /// The place of the footer's first row, or else of the table's end. A mistyped last row must
    /// stay, so that it is reported, and so a footer starts only for a positive reason.
    pub(super) fn end(&self, layout: Layout) -> usize {
        let (has_figures, last) = (!self.figures.is_empty(), self.table.len().saturating_sub(1));
        let is_total = |row: Row| is_summary(row) || (row.at == last && self.adds_up(row));
        let is_a_field =
            |row: Row| self.width > 1 && row.first().ends_with(':') && follows_a_gap(row);
        let starts_a_footer = |&row: &Row| {
            let is_narrow = row.filled().count() < self.width && layout != Layout::Lists;
            let is_sentence =
                row.filled().count() == 1 && row.first().split(' ').count() >= SENTENCE;
            let is_set_off = (follows_a_gap(row) && !row.above().is_some_and(follows_a_gap))
                || row.above().is_some_and(is_rule);
            is_total(row)
                || is_a_field(row)
                || (is_set_off && is_remark(row) && row.start().contains(' '))
                || (is_set_off && is_sentence && (has_figures || self.width > 1))
                || (is_narrow && (is_remark(row) || (has_figures && (is_set_off || is_sentence))))
                || (has_figures
                    && layout != Layout::Lists
                    && Words::of(row.first()).has_only(STAMPS))
        };
        // In a table of two rows, neither is a total.
        let tail = self.table.rows().skip(self.start + 2).rev().take(LONGEST);
        let tail = tail
            .take_while(|&row| is_total(row) || is_a_field(row) || !self.is_like_the_rest(row))
            .collect_vec();
        let is_a_list = !has_figures && (self.width == 1 || layout == Layout::Lists);
        // Any line of a list may be an entry, so its footer is no more than its last two.
        let tail = tail.into_iter().take(if is_a_list { 2 } else { LONGEST }).rev();
        { tail }.find(starts_a_footer).map_or(self.table.len(), |row| row.at)
    }

    /// Whether a row with no name has the sum, or else the count, of what is above each of its
    /// cells. One such cell could be chance, unless a rule sets it off.
    fn adds_up(&self, row: Row) -> bool {
        let above = || self.table.rows().take(row.at).skip(self.start).filter(|&it| !is_rule(it));
        let is_total = |(at, cell): (usize, &str)| {
            let cells = || above().map(|row| row.get(at)).filter(|cell| !cell.is_empty());
            let sum =
                || cells().try_fold(0.into(), |sum, cell| parse_value(cell)?.checked_add(sum));
            parse_value(cell)
                .is_some_and(|value| value == sum().unwrap_or_else(|| cells().count().into()))
        };
        let is_ruled = row.above().is_some_and(is_rule);
        row.at <= super::table::SAMPLE
            && (is_ruled || (row.filled().count() > 1 && above().count() > 2))
            && row.cells().enumerate().filter(|cell| !cell.1.is_empty()).all(is_total)
    }
}
