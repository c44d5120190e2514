//! Reads the draw histories that lotteries publish.
//!
//! It finds the dates, keeps the rows of one game, chooses the columns that hold draws, and only
//! then parses those columns. Each step is a file here.

mod candidate;
mod cell;
mod columns;
mod dates;
mod derived;
mod games;
mod headers;
mod loose;
mod runs;
mod sequence;
mod strict;
mod tiers;

use std::borrow::Cow;

use itertools::Itertools;
use jiff::civil::Date;

use self::candidate::Dated;
pub(super) use self::columns::OtherColumns;
use self::columns::{Chosen, ColumnFinder};
use self::dates::DateCells;
pub(crate) use self::dates::{DateColumns, DateOrder, plain_date};
pub(crate) use self::sequence::DrawPlace;
pub(crate) use self::tiers::TIERS;
use self::tiers::Tiers;
use super::balls;
pub(crate) use super::date::month_named;
use crate::digits::Digits;
use crate::error::{Note, Result, Setting, bail};
use crate::io::show::counted;
use crate::read::{
    ColumnList, Frame, LeftOut, Reading, Row, SAMPLE, Sheet, Table, commonest, shape_of,
};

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
        let (table, guessed) = cut(reading.sheet, reading.columns);
        let given = hints.date_columns.as_ref().map_or(Ok(guessed), |given| given.cells(&table));
        // The table is shown even if the dates are not where they were said to be.
        let source = *given.as_ref().unwrap_or(&guessed);
        let frame = frame(&table, source);
        reading.is_doubtful = source.is_none();
        reading.schema.beside = source.map(DateCells::columns).unwrap_or_default();
        reading.frame(&frame).and(given)?;
        if frame.body().next().is_none() {
            reading.schema.show(&[], table.rows());
            bail!("no row holds a draw: write one a line, as in 2019-04-01,269");
        }
        let dating = dates::of_rows(&frame, source, hints.dates, needs_dates);
        let (mut left_out, mut notes) = (LeftOut::default(), Vec::new());
        // Columns are chosen even if the dates are unclear, so that a person can see them.
        let mut rows: Vec<Dated> = match &dating {
            Ok(dating) => dating.rows.clone(),
            Err(_) => frame.body().map(|row| (row, None)).collect(),
        };
        let beside = reading.schema.beside.clone();
        let named =
            games::keep_one(&mut rows, &frame, &beside, reading.columns, hints.digits, &mut notes);
        let finder =
            ColumnFinder { frame: &frame, dates: &beside, named: *named.as_ref().unwrap_or(&None) };
        let chosen = finder.choose(
            &rows,
            reading.columns,
            hints.digits,
            &mut left_out,
            &mut reading.schema.used,
        );
        // Another sheet may have the game that was asked for.
        reading.is_doubtful |= chosen.is_err() && hints.digits.is_some();
        let (dating, _, chosen) = (dating?, named?, chosen?);

        let blocks = dates::of_blocks(&frame, source, &chosen.columns);
        let parsed = strict::parse(&rows, &chosen, &blocks, dating.order);
        let Chosen { columns, digits, lookalikes, others, .. } = chosen;
        if parsed.draws.is_empty() {
            let named = columns.named();
            bail!(DigitsOrColumns => "no {digits}-digit draw is in {named}: choose another length or other columns");
        }
        let later = blocks.iter().flatten().dedup().copied().collect_vec();
        let dates = match source {
            None => "with no dates".to_owned(),
            Some(_) => {
                let first = beside.iter().map(|column| column + 1).join("+");
                let all = std::iter::once(first).chain(later.iter().map(|at| (at + 1).to_string()));
                format!("dates from {}{}", { all }.join(","), dating.how)
            }
        };
        reading.schema.beside.extend(later);
        let rows = parsed.origins.chunk_by(|a, b| a.row.at == b.row.at).take(SAMPLE);
        let each_row = commonest(rows.map(<[_]>::len)).unwrap_or(1);
        let is_dated = source.is_some();
        let tiers = (digits.get() == 4).then(|| Tiers::find(&frame, &columns, each_row, is_dated));
        let (places, assumed_order) = sequence::places(
            &parsed.draws,
            &parsed.origins,
            &frame,
            &columns,
            tiers.flatten().as_ref(),
        );
        let is_whole =
            others != OtherColumns::Alike && notes.is_empty() && dating.is_whole && parsed.is_whole;
        let draws = parsed.draws;
        let read = Self { digits, draws, places, assumed_order, is_whole, is_dated, others };
        let summary =
            format!("{} of {digits} digits from {}, {dates}", read.size(), columns.named());
        reading.notes.push(Note { is_about_roles: true, ..summary.into() });
        reading.note(dating.notes.into_iter().chain(notes).chain(parsed.notes));
        reading.account_for(&frame, left_out)?;
        if !lookalikes.is_empty() {
            let all =
                columns.0.iter().chain(&lookalikes).sorted_by_key(|group| group.first()).join(",");
            let text = format!("if {} holds draws too, name {all}", lookalikes.iter().join(" or "));
            reading.advise(text, Setting::Columns);
        }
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
        let (table, source) = cut(sheet.top(), None);
        let (frame, source) = (frame(&table, source), source?);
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

/// The table, and where its dates are. Text with no columns of its own is cut at its dates, or
/// else at its spaces.
fn cut<'a>(sheet: &'a Sheet, draws: Option<&ColumnList>) -> (Cow<'a, Table>, Option<DateCells>) {
    let mut table = sheet.upright();
    let mut source = DateCells::find(&table, draws);
    if let (None, Some(text)) = (source, sheet.plain()) {
        let is_taken = draws.is_some() && DateCells::find(&table, None).is_some();
        if !is_taken && sheet.top().plain().is_some_and(loose::has_dates) {
            table = Cow::Owned(loose::split(text));
            source = DateCells::find(&table, draws);
        } else if table.usual_width() == 1 {
            table = Cow::Owned(loose::at_spaces(text));
        }
    } else if source.is_none()
        && sheet.is_one_list()
        && sheet.table().len() == 1
        && loose::is_one_draw(sheet.table().row(0))
    {
        table = Cow::Borrowed(sheet.table());
    }
    (table, source)
}

fn frame(table: &Table, source: Option<DateCells>) -> Frame<'_> {
    let Some(source) = source else {
        return Frame::find(table, shape_of(table, cell::holds_numbers));
    };
    // A title may hold the day of the download, but it holds no draw.
    let is_dated = |row: Row| row.filled().count() > 1 && source.read(row).is_some();
    let first = table.rows().position(is_dated).unwrap_or(0);
    let carries = source.is_merged(table.rows());
    // The last days may still be waiting for their draws.
    Frame::find(table, |row| {
        row.at >= first
            && (source.read(row).is_some()
                || (carries && source.is_blank(row) && row.cells().any(cell::holds_numbers)))
    })
}

#[cfg(test)]
mod tests;
