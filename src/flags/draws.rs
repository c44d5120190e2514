//! `draws`, and the flags about a history that `lottery` shares with it.

use std::num::NonZeroU32;
use std::path::PathBuf;

use super::choice::one_of;
use super::files::FileFlags;
use super::line::CommandLine;
use super::list::{Browsable, ListCall};
use crate::digits::Digits;
use crate::error::Result;
use crate::lottery::charts::Chart;
use crate::lottery::window::{Since, Window, parse_last};
use crate::lottery::{ChartSpec, DrawsSpec, HistorySpec};
use crate::named::Named;
use crate::query::Spec;
use crate::read::draws::{DateColumns, DateOrder, Hints};
use crate::resolver::Resolver;

#[derive(clap::Args)]
#[command(after_help = "\
A chart gives each count beside what chance alone would give. Past draws do not change the chances
of the next one.

Examples:
  kombo draws history.csv --digits 4 --dates mdy
  kombo draws history.csv --chart digits --last 100")]
pub(super) struct DrawsFlags {
    /// The history; - for stdin
    file: PathBuf,
    /// Count how often each of these fell, instead of listing the draws
    #[arg(long, value_parser = one_of::<Chart>())]
    chart: Option<Chart>,
    /// Sort by a column of the CSV, lowest first; --reverse puts the highest first
    #[arg(long, value_name = "COLUMN")]
    sort: Option<String>,
    #[command(flatten)]
    history: HistoryFlags,
    #[command(flatten)]
    files: FileFlags,
    #[command(flatten)]
    list: Browsable,
}

#[derive(clap::Args)]
pub(super) struct HistoryFlags {
    /// Only the latest N draws of a history
    #[arg(long, value_name = "N", value_parser = parse_last)]
    last: Option<NonZeroU32>,
    /// Only a history's draws from this day on, such as 2019-05-01
    #[arg(long, value_name = "DATE")]
    since: Option<Since>,
    /// Digits in a number, 2 to 6; restores zeros that a file has lost
    #[arg(long, value_name = "N")]
    digits: Option<Digits>,
    /// Whether a history's dates have the day, the month or the year first
    #[arg(long, value_parser = one_of::<DateOrder>())]
    dates: Option<DateOrder>,
    /// Where a history's dates are: a column from 1, three as in 2+3+4, or none
    #[arg(long, value_name = "COLUMN")]
    date_column: Option<DateColumns>,
}

impl HistoryFlags {
    pub(super) fn read(self) -> (Hints, Window) {
        let Self { last, since, digits, dates, date_column } = self;
        (Hints { digits, dates, date_columns: date_column }, Window { last, since })
    }
}

impl DrawsFlags {
    pub(super) fn call(self, resolver: &Resolver) -> Result<ListCall> {
        let (hints, window) = self.history.read();
        let history = HistorySpec::new(self.files.open(&self.file)?, hints, resolver)?;
        let draws = DrawsSpec { history, window, sort: self.sort };
        // The interface shows a history as its charts.
        let spec = match self.chart.or(self.list.interactive.then(Chart::default)) {
            Some(chart) => Spec::Chart(ChartSpec { draws, chart }),
            None => Spec::Draws(draws),
        };
        Ok(self.list.call(spec))
    }
}

pub(super) fn command(DrawsSpec { history, window, sort }: &DrawsSpec) -> CommandLine {
    let line = CommandLine::new(&[&"draws"]).reading(None, Some(&history.from));
    with_history(line, &history.hints(), *window).option("--sort", sort.as_ref())
}

pub(super) fn with_history(line: CommandLine, hints: &Hints, window: Window) -> CommandLine {
    let (Hints { digits, dates, date_columns }, Window { last, since }) = (hints, window);
    line.option("--digits", *digits)
        .option("--dates", dates.map(Named::name))
        .option("--date-column", date_columns.as_ref())
        .option("--last", last)
        .option("--since", since)
}
