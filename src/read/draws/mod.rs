//! Reads the draw histories that lotteries publish.
//!
//! It finds the dates, keeps the rows of one game, chooses the columns that hold draws, and only
//! then parses those columns. Each step is a file here.

mod cell;
mod choice;
mod column;
mod dates;
mod derived;
mod fireballs;
mod framing;
mod games;
mod guess;
mod headers;
mod lines;
mod lotto;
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
use self::framing::{frame, framed};
pub(crate) use self::lotto::{LottoDraw, read_lotto};
use self::rows::Rows;
pub(crate) use self::sequence::DrawPlace;
use self::sequence::Sequence;
pub(crate) use self::tiers::TIERS;
use self::tiers::Tiers;
use super::balls;
pub(crate) use super::date::{DateOrder, month_named, plain_date};
use crate::digits::Digits;
use crate::error::{Result, Setting, bail};
use crate::io::show::counted;
use crate::progress::Progress;
use crate::read::{ColumnList, Reading, Row, SAMPLE, Sheet};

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
    /// The Fireball digit of each number in `draws`, where it has one.
    pub(crate) fireballs: Vec<Option<u8>>,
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
        let (frame, source) = framed(&table, reading, hints.date_columns.as_ref())?;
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
        let beside = fireballs::columns(&frame, &guess.draws);
        let (draws, fireballs) = strict::parse(
            &mut rows,
            (&guess.draws, &beside, digits),
            (&blocks, order),
            &mut sequence,
        )?;
        let (named, others) = (columns.named(), choice::others(&guess, digits));
        if draws.is_empty() {
            bail!(DigitsOrColumns => "no {digits}-digit draw is in {named}: choose another length or other columns");
        }
        let (places, assumed_order) = sequence.places(&draws);
        let is_whole = others != OtherColumns::Alike && rows.is_whole;
        let read =
            Self { digits, draws, places, fireballs, assumed_order, is_whole, is_dated, others };

        let blocks = blocks.into_iter().flatten().dedup().collect_vec();
        let dates = source.map_or("with no dates".to_owned(), |it| it.describe(&blocks, order));
        let summary = format!("{} of {digits} digits from {named}, {dates}", read.size());
        let beside = beside.into_iter().flatten().collect_vec();
        let of_fireballs = ColumnList::each(beside.iter().copied()).named();
        let summary = if beside.is_empty() {
            summary
        } else {
            format!("{summary}, Fireballs from {of_fireballs}")
        };
        reading.schema.kept = beside;
        reading.schema.beside.extend(blocks);
        reading.note_roles([summary]);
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

#[cfg(test)]
mod tests;
