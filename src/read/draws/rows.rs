//! The rows of a history that are read, and the day of each.

use itertools::Itertools;
use jiff::civil::Date;

use super::column::Dated;
use super::dates::DateCells;
use super::order;
use crate::error::Result;
use crate::io::show::{Skipped, counted};
use crate::progress::Progress;
use crate::read::date::DateOrder;
use crate::read::{Frame, Row, Table, WIDEST};

/// About this many rows decide which columns hold draws. They are spread over the whole file,
/// because a game may start late or be drawn seldom.
const SPREAD: usize = 4000;

pub(super) struct Rows<'a> {
    table: &'a Table,
    progress: &'a Progress,
    /// One for each row of the table.
    is_kept: Vec<bool>,
    count: usize,
    /// The same, or none if no dates are needed.
    days: Vec<Option<Date>>,
    pub(super) notes: Vec<String>,
    /// Whether no row was left out.
    pub(super) is_whole: bool,
}

impl<'a> Rows<'a> {
    pub(super) fn new(table: &'a Table, frame: &Frame, progress: &'a Progress) -> Result<Self> {
        let (mut is_kept, mut count) = (vec![false; table.len()], 0);
        for row in progress.over(table.len(), frame.body()) {
            (is_kept[row?.at], count) = (true, count + 1);
        }
        let (days, notes) = Default::default();
        Ok(Self { table, progress, is_kept, count, days, notes, is_whole: true })
    }

    pub(super) fn len(&self) -> usize {
        self.count
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Dated<'a>> + Clone {
        let kept = self.is_kept.iter().positions(|&is_kept| is_kept);
        kept.map(|at| (self.table.row(at), self.days.get(at).copied().flatten()))
    }

    /// [`Self::iter`] for slow work, which reports on itself and can be stopped.
    pub(super) fn pass(&self) -> impl Iterator<Item = Result<Dated<'a>>> {
        self.progress.over(self.count, self.iter())
    }

    /// Leaves out, with a note, each row for which `fault` gives the text to show.
    pub(super) fn skip(&mut self, why: &str, fault: impl Fn(Row) -> Option<String>) -> Result<()> {
        let mut skipped = Skipped::default();
        for row in self.progress.over(self.table.len(), self.table.rows()) {
            let row = row?;
            if let Some(text) = self.is_kept[row.at].then(|| fault(row)).flatten() {
                skipped.add(row.line, &text);
                (self.is_kept[row.at], self.count) = (false, self.count - 1);
            }
        }
        self.is_whole &= skipped.is_empty();
        self.notes.extend(skipped.note("row", why));
        Ok(())
    }

    /// Rows from all over the file. A rare game may be in none of those, so `with_rarities` adds
    /// each row that is the first to have so many digits in one of its columns.
    pub(super) fn sample(&self, with_rarities: bool) -> Result<Vec<Dated<'a>>> {
        // An odd step, so that two games that alternate are both seen.
        let (step, mut seen, mut sample) = ((self.count / SPREAD) | 1, [0u32; WIDEST], Vec::new());
        for (at, dated) in self.pass().enumerate() {
            let (dated, mut is_taken) = (dated?, at % step == 0);
            for (cell, seen) in dated.0.cells().zip(&mut seen).take_while(|_| with_rarities) {
                let digits = 1 << cell.bytes().filter(u8::is_ascii_digit).take(31).count();
                is_taken |= *seen & digits == 0;
                *seen |= digits;
            }
            sample.extend(is_taken.then_some(dated));
        }
        Ok(sample)
    }

    /// Leaves out the rows that have no date. If dates `are_needed`, it gives each row its day, and
    /// returns the order of their parts where that makes a difference.
    pub(super) fn date(
        &mut self,
        source: DateCells,
        given: Option<DateOrder>,
        are_needed: bool,
    ) -> Result<Option<DateOrder>> {
        let carries = source.is_merged(self.iter().map(|dated| dated.0));
        let (mut written, mut last, mut carried) = (vec![None; self.table.len()], None, 0);
        for dated in self.pass() {
            let row = dated?.0;
            let above = last.filter(|_| carries && source.is_blank(row));
            carried += usize::from(above.is_some());
            written[row.at] = above.or_else(|| source.read(row));
            last = written[row.at].or(last);
        }
        self.notes.extend((carried > 0).then(|| {
            format!("used the date from the row above for {} without one", counted(carried, "row"))
        }));
        let place =
            |at| format!("{} on line {}", source.text(self.table.row(at)), self.table.row(at).line);
        let order = if are_needed { order::of(&written, given, place)? } else { None };
        self.days = written.iter().map(|date| date.filter(|_| are_needed)?.day(order)).collect();
        self.skip("with no readable date", |row| match written[row.at] {
            None => Some(row.start()),
            Some(date) => (are_needed && date.day(order).is_none()).then(|| source.text(row)),
        })?;
        Ok(order)
    }
}
