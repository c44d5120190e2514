//! Reads the draw histories that lotteries publish.
//!
//! It finds the dates, keeps the rows of one game, chooses the columns that hold draws, and only
//! then parses those columns. Each step is a file here.

mod cell;
mod choice;
mod column;
mod dates;
mod derived;
mod games;
mod guess;
mod headers;
mod lines;
mod order;
mod rows;
mod runs;
mod sequence;
mod strict;
mod tiers;

use std::borrow::Cow;

use itertools::Itertools;
use jiff::civil::Date;

pub(super) use self::choice::OtherColumns;
use self::column::Sample;
use self::dates::DateCells;
pub(crate) use self::dates::DateColumns;
use self::rows::Rows;
pub(crate) use self::sequence::DrawPlace;
use self::sequence::Sequence;
pub(crate) use self::tiers::TIERS;
use self::tiers::Tiers;
use super::balls;
pub(crate) use super::date::{DateOrder, month_named, plain_date};
use super::remarks::{is_an_error, is_summary};
use crate::digits::Digits;
use crate::error::{Note, Result, Setting, bail};
use crate::io::show::counted;
use crate::progress::Progress;
use crate::read::{Frame, Reading, Row, SAMPLE, Sheet, Table, shape_of};

/// What the user has settled, beside the columns of the draws. The rest is worked out from the
/// file.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Hints {
    pub(crate) digits: Option<Digits>,
    pub(crate) dates: Option<DateOrder>,
    pub(crate) date_columns: Option<DateColumns>,
}

#[derive(Debug)]
pub(crate) struct Draws {
    pub(crate) digits: Digits,
    /// The numbers, in file order. A history that is numbered by round has no dates.
    pub(crate) draws: Vec<(Option<Date>, usize)>,
    /// The draw and the tier of each number in `draws`.
    pub(crate) places: Vec<DrawPlace>,
    /// What had to be assumed to put them in order.
    pub(crate) assumed_order: Option<&'static str>,
    /// Whether nothing was left out that could as well be a number of this game.
    pub(crate) is_whole: bool,
    pub(crate) is_dated: bool,
    pub(crate) others: OtherColumns,
}

impl Draws {
    /// The number of draws. In 4D that is less than the count of numbers.
    pub(crate) fn count(&self) -> usize {
        self.places.iter().map(|place| place.draw as usize + 1).max().unwrap_or(0)
    }

    /// `60 draws`, or `30 draws with 690 numbers`.
    pub(crate) fn size(&self) -> String {
        let (draws, numbers) = (counted(self.count(), "draw"), counted(self.draws.len(), "number"));
        if self.count() == self.draws.len() { draws } else { format!("{draws} with {numbers}") }
    }

    pub(crate) fn read(reading: &mut Reading, hints: &Hints) -> Result<Self> {
        balls::refuse(reading, hints.digits)?;
        Self::read_with(reading, hints, true)
    }

    /// Reads the numbers without their dates, so it does not matter whether the day or the month
    /// comes first.
    pub(super) fn numbers(reading: &mut Reading, digits: Option<Digits>) -> Result<Self> {
        Self::read_with(reading, &Hints { digits, ..Hints::default() }, false)
    }

    fn read_with(reading: &mut Reading, hints: &Hints, needs_dates: bool) -> Result<Self> {
        let table = lines::table(reading)?;
        let guessed = DateCells::find(&table, reading.columns);
        let given = hints.date_columns.as_ref().map_or(Ok(guessed), |given| given.cells(&table));
        // The table is shown even if the dates are not where they were said to be.
        let source = *given.as_ref().unwrap_or(&guessed);
        let frame = frame(&table, source);
        reading.is_doubtful = source.is_none();
        reading.schema.beside = source.map(DateCells::columns).unwrap_or_default();
        reading.frame(&frame).and(given)?;
        reading.refuse_errors(&frame, &reading.schema.beside)?;
        let mut rows = Rows::new(&table, &frame, reading.progress)?;
        if rows.len() == 0 {
            reading.schema.show(&[], table.rows());
            bail!("no row holds a draw: write one a line, as in 2019-04-01,269");
        }

        // Columns are chosen even if the dates or the game are unclear, so that a person sees them.
        let order = source.map_or(Ok(None), |source| rows.date(source, hints.dates, needs_dates));
        let wanted = hints.digits.map(Digits::get);
        let game = games::keep_one(&mut rows, &frame, wanted, reading);
        let named = *game.as_ref().unwrap_or(&None);
        let spread = rows.sample(wanted.is_some())?;
        let sample = Sample { frame: &frame, rows: &spread, wanted, named };
        let guess = choice::columns(reading, sample);
        // Another sheet may have the game that was asked for.
        reading.is_doubtful |= guess.is_err() && wanted.is_some();
        let (order, _, guess) = (order?, game?, guess?);
        let digits = choice::length(reading, sample, &guess.draws)?;

        let (columns, is_dated) = (reading.schema.used.clone(), source.is_some());
        let blocks =
            source.map_or(vec![None; columns.0.len()], |it| it.of_blocks(&frame, &columns));
        let tiers = (digits.get() == 4).then(|| Tiers::find(sample, &columns, is_dated)).flatten();
        let mut sequence = Sequence::new(&rows, &frame, &columns, tiers);
        let draws =
            strict::parse(&mut rows, (&guess.draws, digits), (&blocks, order), &mut sequence)?;
        let (named, others) = (columns.named(), choice::others(&guess, digits));
        if draws.is_empty() {
            bail!(DigitsOrColumns => "no {digits}-digit draw is in {named}: choose another length or other columns");
        }
        let (places, assumed_order) = sequence.places(&draws);
        let is_whole = others != OtherColumns::Alike && rows.is_whole;
        let read = Self { digits, draws, places, assumed_order, is_whole, is_dated, others };

        let blocks = blocks.into_iter().flatten().dedup().collect_vec();
        let dates = source.map_or("with no dates".to_owned(), |it| it.describe(&blocks, order));
        let summary = format!("{} of {digits} digits from {named}, {dates}", read.size());
        reading.schema.beside.extend(blocks);
        reading.notes.push(Note { is_about_roles: true, ..summary.into() });
        reading.note(rows.notes);
        let advice = choice::lookalikes(&guess, digits);
        reading.account_for(&frame, guess.left_out)?;
        advice.into_iter().for_each(|text| reading.advise(text, Setting::Columns));
        Ok(read)
    }
}

/// How a sheet's first rows are dated, if most of them are.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Dates {
    InAColumn,
    /// Somewhere on each line, or on a line above the numbers.
    AmongWords,
}

impl Dates {
    pub(crate) fn of(sheet: &Sheet) -> Option<Self> {
        let progress = Progress::default();
        let table = lines::table(&Reading::new(sheet.top(), &progress)).ok()?;
        let source = DateCells::find(&table, None)?;
        let frame = frame(&table, Some(source));
        let rows = frame.body().take(SAMPLE).collect_vec();
        let dated = rows.iter().filter(|&&row| source.read(row).is_some()).count();
        let is_bare = |row: &&Row| source.is_blank(**row);
        // With no header, a spreadsheet's day numbers could as well be five-digit tickets.
        let is_sure = !matches!(source, DateCells::Serial(_)) || frame.header().is_some();
        let how = if let Cow::Borrowed(_) = table { Self::InAColumn } else { Self::AmongWords };
        // One date may be a title's, unless its row is the last and has the numbers too.
        let is_last = rows.first().is_some_and(|row| row.at + 1 == table.len());
        let are_enough = dated > 1 || (how == Self::InAColumn && is_last);
        (is_sure && are_enough && (dated + rows.iter().filter(is_bare).count()) * 2 > rows.len())
            .then_some(how)
    }
}

fn frame(table: &Table, source: Option<DateCells>) -> Frame<'_> {
    let numbers_in = |row: Row| row.cells().filter(|it| cell::holds_numbers(it)).count();
    let has_draws = shape_of(table, cell::holds_numbers);
    // A failed formula is kept, so that it is reported.
    let is_data = |row: Row| match source {
        Some(source) => source.read(row).is_some() || source.any(row, is_an_error),
        None => has_draws(row) && !is_summary(row),
    };
    // A title may hold the day of the download, but it holds no draw.
    let mut top = table.rows().take(SAMPLE);
    let first = top.find(|&row| is_data(row) && (source.is_none() || row.filled().count() > 1));
    // A first row with a slip in it would pass for the header. Only `1, 2, 3` may be a part of one.
    let slip = first.and_then(Row::above).filter(|&row| {
        let (width, numbers) = (row.filled().count(), numbers_in(row));
        row.above().is_some_and(|it| it.filled().count() == width && numbers_in(it) == 0)
            && numbers > if source.is_some() { 0 } else { width / 2 }
            && !row.cells().tuple_windows().any(|(a, b)| (a, b) == ("1", "2"))
    });
    let start = slip.or(first).map_or(table.len(), |row| row.at);
    let merged = source.filter(|source| source.is_merged(table.rows()));
    let is_carried = |row: Row| merged.is_some_and(|it| it.is_blank(row)) && numbers_in(row) > 0;
    // The last days may still be waiting for their draws.
    Frame::find(table, |row| {
        row.at == start || (row.at > start && (is_data(row) || is_carried(row)))
    })
}

#[cfg(test)]
mod tests;
